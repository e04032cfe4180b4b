#include "fuzz/common/trial.h"

#include "dialects/vhlo/artifact.h"
#include "ir/ops/copy.h"
#include "ir/support/context.h"

enum {
    MOST_OPS_SEARCHED = 256,
};

irk_silence irk_silence_begin(irk_context *context) {
    irk_silence silence = {context, context->handler, context->failed_allocations};
    context->handler = NULL;
    return silence;
}

void irk_silence_end(irk_silence silence) {
    silence.context->handler = silence.handler;
    if (silence.context->failed_allocations != silence.failed_allocations) {
        irk_report_out_of_memory(silence.context);
    }
}

bool irk_is_valid(irk_op_checker *checker, uint32_t flags) {
    irk_module *module = checker->module;
    irk_silence silence = irk_silence_begin(module->context);
    irk_status status = irk_module_status(module);
    IRK_FOR_EACH_OP(op, irk_module_top_block(module)) {
        status = status == IRK_OK ? irk_verify_with(op, flags, checker) : status;
    }
    irk_silence_end(silence);
    return status == IRK_OK;
}

void irk_open_if_sound(irk_module *module) {
    if (module->stored_form || !irk_artifact_is_known(module) || !irk_module_can_be_copied(module)) {
        return;
    }
    irk_module *copy = irk_module_copy(module);
    if (copy) {
        copy->is_quiet = true;
    }
    bool is_sound = copy && irk_artifact_open(copy) == IRK_OK;
    irk_module_destroy(copy);
    if (is_sound) {
        irk_artifact_open(module);
    }
}

static void offer(irk_nearby_values *values, irk_type type, irk_value value) {
    if (values->count < IRK_NEARBY_COUNT &&
        (!type.id || irk_type_equal(value.body->module, type, irk_value_type(value)))) {
        values->items[values->count++] = value;
    }
}

/* Offers the results of the ops before `op`, and the arguments of its block. */
static void offer_earlier(irk_nearby_values *values, irk_type type, irk_op op) {
    irk_op earlier = irk_op_previous(op);
    for (uint32_t i = 0; i < MOST_OPS_SEARCHED && earlier.index && values->count < IRK_NEARBY_COUNT; i++) {
        for (uint32_t result = 0; result < irk_op_result_count(earlier); result++) {
            offer(values, type, irk_op_result(earlier, result));
        }
        earlier = irk_op_previous(earlier);
    }
    irk_block block = irk_op_block(op);
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        offer(values, type, irk_block_argument(block, i));
    }
}

void irk_find_nearby_values(irk_op op, irk_type type, irk_nearby_values *values) {
    values->count = 0;
    while (op.index && values->count < IRK_NEARBY_COUNT) {
        offer_earlier(values, type, op);
        irk_block entry = irk_region_first_block(irk_block_region(irk_op_block(op)));
        if (entry.index != irk_op_block(op).index && irk_block_last_op(entry).index) {
            offer_earlier(values, type, irk_block_last_op(entry));
        }
        irk_op parent = irk_op_parent(op);
        if (!parent.index || parent.body != op.body || !irk_op_kind_of(parent)->definition) {
            return;
        }
        op = parent;
    }
}

bool irk_op_may_terminate(irk_op op) {
    if (irk_op_kind_of(op)->definition) {
        return irk_op_has_trait(op, IRK_TRAIT_TERMINATOR);
    }
    irk_op parent = irk_op_parent(op);
    return !irk_op_next(op).index && parent.index && !irk_op_has_trait(parent, IRK_TRAIT_NO_TERMINATOR);
}
