#include "passes/amdgpu/schedule.h"

#include "ir/ops/require.h"
#include "passes/amdgpu/pin.h"
#include "passes/amdgpu/report.h"
#include "passes/amdgpu/split.h"
#include "passes/amdgpu/target.h"
#include "passes/amdgpu/workgroup.h"

static const irk_schedule_options default_options;

static irk_status check_strategy(const irk_schedule_options *options, irk_buffer *why) {
    if (!options->strategy) {
        return IRK_OK;
    }
    if (options->group_count) {
        irk_buffer_append_text(why, "a strategy and a pipeline of groups exclude each other");
        return IRK_INVALID;
    }
    if (irk_strategy_find(options->strategy) || strcmp(options->strategy, "auto") == 0) {
        return IRK_OK;
    }
    irk_buffer_format(why, "there is no scheduling strategy called '%s'; there are auto", options->strategy);
    for (size_t i = 0; i < IRK_STRATEGY_COUNT; i++) {
        irk_buffer_format(why, ", %s", irk_strategies[i].name);
    }
    return IRK_INVALID;
}

irk_status irk_schedule_check(const irk_schedule_options *options, irk_buffer *why) {
    if (options->cpu && !irk_target_take_id(&(irk_gpu_target){0}, irk_string_of(options->cpu), why)) {
        return IRK_UNSUPPORTED;
    }
    for (uint32_t i = 0; i < options->group_count; i++) {
        uint32_t mask = options->groups[i].mask;
        if (!mask || mask >= 2 * IRK_CLASS_TRANS) {
            irk_buffer_format(why, "the mask 0x%x of group %u is no set of classes", mask, i);
            return IRK_INVALID;
        }
        if (!irk_rules_check(options->groups[i].rules, why)) {
            irk_buffer_format(why, " (in group %u)", i);
            return IRK_INVALID;
        }
    }
    return check_strategy(options, why);
}

/* Leaves the order's events in `events`. */
static irk_timeline time_order(irk_search *search, const uint32_t *order, irk_event *events) {
    irk_graph *graph = search->graph;
    irk_timed_op *ops = irk_graph_allocate(graph, graph->nodes.count, sizeof *ops);
    irk_timeline timeline = {.rating = irk_search_rate(search, order), .ops = ops};
    timeline.occupancy = irk_occupancy(graph, timeline.rating.registers.peak);
    irk_model_measure(search->model, order, events);
    for (uint32_t i = 0; i < graph->nodes.count && ops; i++) {
        const irk_instruction *instruction = irk_graph_instruction(graph, order[i]);
        ops[i] = (irk_timed_op){irk_op_name(instruction->op), instruction->unit, instruction->classes,
                                events[order[i]]};
    }
    return timeline;
}

static irk_status schedule_graph(irk_graph *graph, const irk_schedule_options *options, irk_buffer *why,
                                 irk_loop_report *report) {
    irk_search search;
    uint32_t *order = irk_graph_new_order(graph);
    irk_event *events = irk_graph_allocate(graph, graph->nodes.count, sizeof *events);
    if (!irk_search_create(&search, graph) || !order || !events) {
        return IRK_NO_MEMORY;
    }
    *report =
        (irk_loop_report){.loop = graph->loop, .machine = graph->machine, .op_count = graph->nodes.count};
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        report->mfma_bound += irk_graph_is(graph, node, IRK_CLASS_MFMA) * irk_model_busy(search.model, node);
    }
    irk_order_like_source(&search, order);
    report->before = time_order(&search, order, events);
    if (!irk_choose_order(&search, options, order, report, why)) {
        return graph->failed ? IRK_NO_MEMORY : IRK_FAILED;
    }
    if (report->left_alone) {
        report->after = report->before;
        return graph->failed ? IRK_NO_MEMORY : irk_module_status(irk_op_module(graph->loop));
    }
    report->after = time_order(&search, order, events);
    return graph->failed ? IRK_NO_MEMORY : irk_pin_order(graph, order, events);
}

static bool is_loop(irk_op op) {
    return irk_op_is(op, "scf.for") && irk_op_kind_of(op)->definition &&
           irk_op_is(irk_block_last_op(irk_op_entry_block(op, 0)), "scf.yield");
}

static bool is_innermost_loop(irk_op loop) {
    if (!is_loop(loop)) {
        return false;
    }
    irk_op op = irk_walk_next_pre_order(loop, loop);
    while (op.index && !irk_op_is(op, "scf.for")) {
        op = irk_walk_next_pre_order(op, loop);
    }
    return !op.index;
}

static uint32_t count_ops(irk_block block) {
    uint32_t count = 0;
    IRK_FOR_EACH_OP(op, block) {
        count++;
    }
    return count;
}

/* NULL, with `why`, if the options and the loop's module disagree. */
static const irk_machine *machine_for(irk_op loop, const irk_schedule_options *options, irk_buffer *why) {
    irk_gpu_target target = {0};
    if ((options->cpu && !irk_target_take_id(&target, irk_string_of(options->cpu), why)) ||
        !irk_target_take_module(&target, loop, why)) {
        return NULL;
    }
    return target.machine ? target.machine : irk_default_machine();
}

static bool has_own_floats(irk_op loop, const irk_machine *machine, irk_buffer *why) {
    IRK_WALK_PRE_ORDER(op, loop) {
        if (irk_op_facts_of(op)->unit == IRK_ON_MATRIX && !irk_machine_takes_floats(machine, op, why)) {
            irk_buffer_append_text(why, ", so the loop is not scheduled");
            return false;
        }
    }
    return true;
}

static irk_schedule_result result_of(const irk_loop_report *report) {
    return (irk_schedule_result){
        .cycles_before = (uint32_t)report->before.rating.cycles.under[IRK_EXPECTED_TIMING],
        .cycles_after = (uint32_t)report->after.rating.cycles.under[IRK_EXPECTED_TIMING],
        .mfma_bound = report->mfma_bound,
        .registers = (uint32_t)report->after.rating.registers.peak,
    };
}

irk_status irk_schedule_try_loop(irk_op loop, const irk_schedule_options *options, irk_buffer *why,
                                 irk_schedule_result *result) {
    if (!is_innermost_loop(loop)) {
        irk_buffer_append_text(why, "only an 'scf.for' that holds no other can be scheduled");
        return IRK_INVALID;
    }
    if (count_ops(irk_op_entry_block(loop, 0)) > IRK_MAX_SCHEDULED_OPS) {
        irk_buffer_format(why, "the loop is too long to schedule: it has more than %d ops",
                          IRK_MAX_SCHEDULED_OPS);
        return IRK_FAILED;
    }
    irk_module *module = irk_op_module(loop);
    const irk_machine *machine = machine_for(loop, options, why);
    if (!machine) {
        return IRK_INVALID;
    }
    if (!has_own_floats(loop, machine, why)) {
        return IRK_FAILED;
    }
    /* Whether the loop is to change shows only once it is split. */
    if (!irk_module_checkpoint(module)) {
        return IRK_NO_MEMORY;
    }
    irk_graph graph = {.context = module->context};
    irk_loop_report report = {0};
    irk_status status = irk_split_block(irk_op_entry_block(loop, 0), machine, IRK_MAX_SCHEDULED_OPS);
    status = status == IRK_OK ? irk_graph_build(&graph, loop, machine) : status;
    status = status == IRK_OK ? schedule_graph(&graph, options, why, &report) : status;
    if (status == IRK_OK && result) {
        *result = result_of(&report);
    }
    if (status == IRK_OK && module->schedule_log) {
        irk_schedule_log_add(module->schedule_log, &report);
    }
    (status == IRK_OK && !report.left_alone ? irk_module_commit : irk_module_rollback)(module);
    irk_graph_free(&graph);
    return status;
}

static irk_status check_options(irk_op op, const irk_schedule_options *options) {
    if (irk_check_root(op, "schedule") != IRK_OK) {
        return IRK_INVALID;
    }
    irk_buffer why = {.context = irk_op_context(op)};
    irk_status status = irk_schedule_check(options, &why);
    if (status != IRK_OK) {
        irk_op_report(op, IRK_ERROR, "%s", irk_buffer_text(&why));
    }
    irk_buffer_free(&why);
    return status;
}

irk_status irk_schedule_loop(irk_op loop, const irk_schedule_options *options, irk_schedule_result *result) {
    options = options ? options : &default_options;
    irk_status status = check_options(loop, options);
    if (status != IRK_OK) {
        return status;
    }
    irk_buffer why = {.context = irk_op_context(loop)};
    status = irk_schedule_try_loop(loop, options, &why, result);
    if (status == IRK_FAILED) {
        irk_op_report(loop, IRK_ERROR, "%s", irk_buffer_text(&why));
    } else if (status == IRK_INVALID && why.size) {
        irk_op_error(loop, status, "cannot be scheduled: %s", irk_buffer_text(&why));
    }
    irk_buffer_free(&why);
    return status;
}

static bool is_worth_scheduling(irk_op loop) {
    irk_op kernel = irk_kernel_of(loop);
    bool is_on_gpu = irk_op_facts_of(kernel)->arguments.kernel_attribute || irk_workgroup_of(kernel).sizes[0];
    uint32_t classes = IRK_CLASS_MFMA | (is_on_gpu ? IRK_CLASS_VMEM | IRK_CLASS_DS : 0);
    IRK_FOR_EACH_OP(op, irk_op_entry_block(loop, 0)) {
        if (irk_op_is_hint(op) || irk_instruction_of(op, irk_default_machine()).classes & classes) {
            return true;
        }
    }
    return false;
}

irk_status irk_schedule(irk_op root, const irk_schedule_options *options) {
    options = options ? options : &default_options;
    irk_status status = check_options(root, options);
    if (status != IRK_OK) {
        return status;
    }
    irk_buffer why = {.context = irk_op_context(root)};
    bool has_loop = false;
    irk_op op = root;
    while (op.index && status == IRK_OK) {
        why.size = 0;
        if (options->cpu && irk_op_is(op, "gpu.module") && !machine_for(op, options, &why)) {
            status = irk_op_error(op, IRK_INVALID, "cannot be scheduled: %s", irk_buffer_text(&why));
            break;
        }
        if (!is_innermost_loop(op) || !is_worth_scheduling(op)) {
            op = irk_walk_next_pre_order(op, root);
            continue;
        }
        has_loop = true;
        status = irk_schedule_try_loop(op, options, &why, NULL);
        if (status == IRK_FAILED) {
            irk_op_report(op, IRK_WARNING, "%s", irk_buffer_text(&why));
            status = IRK_OK;
        } else if (status == IRK_INVALID && why.size) {
            irk_op_error(op, status, "cannot be scheduled: %s", irk_buffer_text(&why));
        }
        op = irk_walk_skip(op, root);
    }
    if (status == IRK_OK && !has_loop) {
        irk_op_report(root, IRK_REMARK,
                      "no loop to schedule: no innermost 'scf.for' holds an MFMA or a scheduling hint, or "
                      "accesses memory in a 'gpu.func'");
    }
    irk_buffer_free(&why);
    return status == IRK_OK ? irk_module_status(irk_op_module(root)) : status;
}
