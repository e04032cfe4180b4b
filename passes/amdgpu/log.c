/* Keeps the reports on scheduled loops, whose graphs are gone by the time that anybody asks. */
#include "passes/amdgpu/report.h"

typedef struct {
    irk_scheduled_loop facts;
    irk_loop_order tried[IRK_COUNT_OF((irk_loop_report){0}.attempts)];
    irk_loop_stall stalls[IRK_STALL_COUNT];
} logged_loop;

struct irk_schedule_log {
    irk_module *module;
    IRK_VECTOR(logged_loop *) loops;
    irk_buffer text;
    irk_picture picture;
};

irk_schedule_log *irk_schedule_log_create(irk_module *module) {
    irk_context *context = module->context;
    irk_schedule_log *log = module->schedule_log ? NULL : irk_allocate(context, 1, sizeof *log);
    if (log) {
        *log =
            (irk_schedule_log){.module = module, .text.context = context, .picture.shapes.context = context};
        module->schedule_log = log;
    }
    return log;
}

void irk_schedule_log_destroy(irk_schedule_log *log) {
    if (!log) {
        return;
    }
    irk_context *context = log->module->context;
    log->module->schedule_log = NULL;
    while (log->loops.count) {
        irk_free(context, irk_vector_pop(&log->loops));
    }
    irk_vector_free(context, &log->loops);
    irk_buffer_free(&log->text);
    irk_buffer_free(&log->picture.shapes);
    irk_free(context, log);
}

static irk_loop_order order_of(const char *strategy, const irk_rating *rating, uint32_t occupancy) {
    return (irk_loop_order){strategy, rating->cycles.under[IRK_EXPECTED_TIMING],
                            rating->cycles.under[IRK_LLVM_TIMING], rating->registers.peak, occupancy};
}

static void copy_facts(const irk_loop_report *report, logged_loop *loop) {
    loop->facts = (irk_scheduled_loop){
        .place = irk_place_of_op(report->loop),
        .cpu = report->machine->name,
        .left_alone = report->left_alone,
        .op_count = report->op_count,
        .mfma_bound = report->mfma_bound,
        .register_budget = report->register_budget,
        .before = order_of(NULL, &report->before.rating, report->before.occupancy),
        .after = order_of(report->strategy, &report->after.rating, report->after.occupancy),
        .tried = loop->tried,
        .tried_count = report->attempt_count,
        .stalls = loop->stalls,
        .stall_count = irk_report_stalls(report, loop->stalls),
    };
    for (uint32_t i = 0; i < report->attempt_count; i++) {
        loop->tried[i] = order_of(report->attempts[i].name, &report->attempts[i].rating, 0);
    }
}

void irk_schedule_log_add(irk_schedule_log *log, const irk_loop_report *report) {
    irk_context *context = log->module->context;
    logged_loop *loop =
        irk_vector_reserve(context, &log->loops, 1U) ? irk_allocate(context, 1, sizeof *loop) : NULL;
    if (loop) {
        copy_facts(report, loop);
        log->loops.items[log->loops.count++] = loop;
        irk_report_text(report, &log->text);
        irk_picture_add(&log->picture, report);
    }
}

const irk_scheduled_loop *irk_schedule_log_loop(const irk_schedule_log *log, uint32_t position) {
    return position < log->loops.count ? &log->loops.items[position]->facts : NULL;
}

static irk_status hand_over(const irk_schedule_log *log, irk_string text, irk_sink *sink, void *user) {
    irk_status status = irk_module_status(log->module);
    return status != IRK_OK || sink(user, text.data, text.size) ? status : IRK_IO;
}

irk_status irk_schedule_log_print(const irk_schedule_log *log, irk_sink *sink, void *user) {
    return hand_over(log, irk_buffer_string(&log->text), sink, user);
}

irk_status irk_schedule_log_draw(const irk_schedule_log *log, irk_sink *sink, void *user) {
    irk_buffer document = {.context = log->module->context};
    irk_picture_write(&log->picture, &document);
    irk_status status = hand_over(log, irk_buffer_string(&document), sink, user);
    irk_buffer_free(&document);
    return status;
}
