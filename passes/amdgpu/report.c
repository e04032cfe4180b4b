#include "passes/amdgpu/report.h"

#include "irkit/escape.h"

uint32_t irk_report_stalls(const irk_loop_report *report, irk_loop_stall totals[IRK_STALL_COUNT]) {
    static const char *const causes[IRK_STALL_COUNT] = {
        [IRK_STALL_LDS_RESULT] = "LDS latency", [IRK_STALL_VMEM_RESULT] = "global memory latency",
        [IRK_STALL_HAZARD] = "hazard nops",     [IRK_STALL_MFMA] = "MFMA pipe busy",
        [IRK_STALL_VALU] = "vector ALU busy",   [IRK_STALL_QUEUE] = "memory queue full",
    };
    uint32_t count = 0;
    for (uint32_t cause = 0; cause < IRK_STALL_COUNT; cause++) {
        irk_loop_stall total = {.cause = causes[cause]};
        for (const irk_timed_op *op = report->after.ops; op < report->after.ops + report->op_count; op++) {
            if (op->event.stalled && op->event.cause == cause) {
                total.cycles += op->event.stalled;
                total.count++;
                if (op->event.stalled > total.longest_cycles) {
                    total.longest_op = op->name;
                    total.longest_cycles = op->event.stalled;
                    total.longest_until = op->event.issued;
                }
            }
        }
        uint32_t place = count;
        for (; place > 0 && totals[place - 1].cycles < total.cycles; place--) {
            totals[place] = totals[place - 1];
        }
        totals[place] = total;
        count += total.count != 0;
    }
    return count;
}

void irk_report_place(const irk_loop_report *report, irk_buffer *out) {
    irk_place place = irk_place_of_op(report->loop);
    irk_buffer_append_escaped(out, place.file);
    if (place.line) {
        irk_buffer_format(out, ":%u:%u", place.line, place.column);
    }
}

void irk_report_text(const irk_loop_report *report, irk_buffer *out) {
    const irk_rating *before = &report->before.rating;
    const irk_rating *after = &report->after.rating;
    irk_report_place(report, out);
    irk_buffer_format(out, ": loop of %u ops on %s\n", report->op_count, report->machine->name);
    irk_buffer_format(out, "  strategy         %s\n", report->strategy);
    if (report->left_alone) {
        irk_buffer_format(out, "  left alone       %s\n", report->left_alone);
    }
    irk_buffer_format(out, "  modelled cycles  %d -> %d (with LLVM's latencies %d -> %d)\n",
                      before->cycles.under[IRK_EXPECTED_TIMING], after->cycles.under[IRK_EXPECTED_TIMING],
                      before->cycles.under[IRK_LLVM_TIMING], after->cycles.under[IRK_LLVM_TIMING]);
    irk_buffer_format(out, "  MFMA bound       %u\n", report->mfma_bound);
    irk_buffer_format(out, "  registers        %d -> %d estimated, of a budget of %d; occupancy %u -> %u\n",
                      before->registers.peak, after->registers.peak, report->register_budget,
                      report->before.occupancy, report->after.occupancy);
    irk_buffer_append_text(out, "  tried           ");
    for (uint32_t i = 0; i < report->attempt_count; i++) {
        const irk_attempt *attempt = &report->attempts[i];
        irk_buffer_format(out, "%s %s %d%s", i ? "," : "", attempt->name,
                          attempt->rating.cycles.under[IRK_EXPECTED_TIMING],
                          attempt->rating.registers.excess ? " (over budget)" : "");
    }
    irk_buffer_append_byte(out, '\n');
    irk_loop_stall totals[IRK_STALL_COUNT];
    uint32_t count = irk_report_stalls(report, totals);
    for (uint32_t i = 0; i < count; i++) {

        irk_buffer_format(out, "  %-16s %s: %d cycles, at most %d before %.*s in cycle %d\n",
                          i ? "" : "stalls", totals[i].cause, totals[i].cycles, totals[i].longest_cycles,
                          IRK_SPELL(totals[i].longest_op), totals[i].longest_until);
    }
}
