#include "passes/structured/padding.h"

#include "ir/entries/affine_evaluate.h"
#include "passes/structured/bounds.h"

const char *irk_pad_loop(const irk_structured *view, irk_padding *padding, int64_t loop, int64_t multiple) {
    irk_growth *growth = &padding->growth;
    if (loop < 0 || loop >= view->loop_count || (growth->loops & irk_loop_bit((uint32_t)loop))) {
        return "padding_dimensions must list distinct loops of the op";
    }
    if (multiple < 1) {
        return "an entry of pad_to_multiple_of is not positive";
    }
    irk_interval old = irk_extent_interval(view, (uint32_t)loop);
    int64_t extent = IRK_DYNAMIC;
    if (old.least == old.most || (old.most != INT64_MAX && !padding->keeps_dynamic)) {
        extent = irk_affine_compute(IRK_AFFINE_MUL,
                                    irk_affine_compute(IRK_AFFINE_CEIL_DIV, old.most, multiple), multiple);
        if (extent == IRK_DYNAMIC) {
            return "a padded size does not fit 64 bits";
        }
    } else if (multiple == 1) {
        return padding->keeps_dynamic ? NULL : "a loop that is padded has no constant bound; tile it first";
    }
    growth->loops |= irk_loop_bit((uint32_t)loop);
    growth->growing |= irk_interval_is(old, extent) ? 0 : irk_loop_bit((uint32_t)loop);
    growth->extents[loop] = extent;
    growth->multiples[loop] = multiple;
    return NULL;
}

static bool is_kept(const irk_structured *view, const irk_padding *padding, uint32_t operand) {
    return irk_array_integer(view->module, padding->nofold, operand) &&
           irk_structured_map(view, operand).result_count;
}

const char *irk_check_padding(const irk_structured *view, const irk_padding *padding) {
    const char *refusal = view->is_on_tensors ? irk_check_plain(view) : "only an op on tensors can be padded";
    for (uint32_t i = 0; i < view->operand_count && !refusal; i++) {
        if (irk_value_is_memref(irk_op_operand(view->op, i))) {
            refusal = "only an op on tensors can be padded";
        } else if (is_kept(view, padding, i) && !irk_padding_of(view, &padding->growth, i).id) {
            refusal = "an operand that is padded has no padding value";
        }
    }
    return refusal ? refusal : irk_check_growth(view, &padding->growth);
}

static irk_op build_pad(const irk_builder *builder, irk_value source, irk_type type,
                        const irk_split_sizes *high, irk_value value, bool is_nofold) {
    static const int64_t zeros[IRK_MAX_LOOPS];
    irk_module *module = irk_builder_module(builder);
    uint32_t rank = irk_type_rank(module, type);
    irk_value operands[1 + IRK_MAX_LOOPS] = {source};
    memcpy(operands + 1, high->values, high->value_count * sizeof *operands);
    irk_attribute segments = irk_dense_array_attribute(module, 32, (int64_t[]){1, 0, high->value_count}, 3);
    irk_op pad = irk_build(
        builder, "tensor.pad",
        (irk_op_parts){
            IRK_RESULTS(type),
            IRK_ATTRIBUTES(
                IRK_NAMED("static_low", irk_dense_array_attribute(module, 64, zeros, rank)),
                IRK_NAMED("static_high", irk_dense_array_attribute(module, 64, high->numbers, rank)),
                IRK_NAMED("operandSegmentSizes", segments),
                IRK_NAMED("nofold", is_nofold ? irk_unit_attribute(module) : (irk_attribute){0})),
            .operands = operands, .operand_count = 1 + high->value_count, .region_count = 1});
    irk_block body = irk_block_create(irk_op_region(pad, 0), (irk_block){0});
    for (uint32_t i = 0; i < rank; i++) {
        irk_block_add_argument(body, irk_index_type(module), builder->location);
    }
    irk_build(&(irk_builder){irk_at_end(body), builder->location}, "tensor.yield",
              (irk_op_parts){IRK_OPERANDS(value)});
    return pad;
}

/* None if the operand, of which `old` is all, stays as it is. */
static irk_op pad_operand(const irk_structured *view, const irk_padding *padding,
                          const irk_mixed_number *extents, uint32_t operand, const irk_box *old) {
    irk_builder builder = irk_builder_before(view->op);
    irk_mixed_number sizes[IRK_MAX_LOOPS];
    memcpy(sizes, old->sizes, old->rank * sizeof *sizes);
    uint64_t changed = irk_grow_sizes(&builder, view, &padding->growth, extents, operand, sizes);
    if (!changed && !is_kept(view, padding, operand)) {
        return (irk_op){0};
    }
    irk_mixed_number added[IRK_MAX_LOOPS] = {0};
    for (uint32_t i = 0; i < old->rank; i++) {
        if (changed & irk_loop_bit(i)) {
            added[i] = irk_build_index(
                &builder, irk_index_add(&builder, irk_index_of(sizes[i]), -1, irk_index_of(old->sizes[i])));
        }
    }
    irk_value source = irk_op_operand(view->op, operand);
    irk_type type = irk_type_with_sizes(view->module, irk_value_type(source),
                                        irk_split_mixed(sizes, old->rank).numbers, old->rank);
    irk_split_sizes high = irk_split_mixed(added, old->rank);
    irk_value value = irk_build_padding(&builder, irk_padding_of(view, &padding->growth, operand),
                                        irk_operand_element(view, operand));
    return build_pad(&builder, source, type, &high, value, is_kept(view, padding, operand));
}

/* Gives the users of a result its old part, and returns the op that copies that back, or none. */
static irk_op cut_back(irk_value result, irk_value destination, const irk_box *old, irk_copy_back copy_back) {
    irk_builder builder = irk_builder_after(irk_value_defining_op(result));
    irk_value part = irk_build_slice(&builder, result, old, 0);
    irk_op copy = {0};
    if (copy_back == IRK_COPY_BY_LINALG) {
        copy = irk_build_named(&builder, "linalg.copy", part, destination);
    } else if (copy_back == IRK_COPY_BY_MATERIALIZING) {
        copy = irk_build(
            &builder, "bufferization.materialize_in_destination",
            (irk_op_parts){IRK_OPERANDS(part, destination), IRK_RESULTS(irk_value_type(destination))});
    }
    irk_value_replace_uses(result, copy.index ? irk_op_result(copy, 0) : part);
    irk_op_set_operand(irk_value_defining_op(part), 0, result);
    return copy;
}

static void append_if_any(irk_op_vector *ops, irk_op op) {
    if (op.index) {
        (void)irk_vector_push(irk_op_context(op), ops, op);
    }
}

void irk_pad(const irk_structured *view, const irk_padding *padding, irk_op_vector *pads,
             irk_op_vector *copies) {
    irk_builder builder = irk_builder_before(view->op);
    irk_mixed_number extents[IRK_MAX_LOOPS];
    irk_build_grown_extents(&builder, view, &padding->growth, extents);
    for (uint32_t i = 0; i < view->operand_count && irk_module_status(view->module) == IRK_OK; i++) {
        irk_value operand = irk_op_operand(view->op, i);
        if (!irk_value_is_tensor(operand)) {
            continue;
        }
        irk_box old;
        irk_build_whole_box(&builder, operand, &old);
        irk_op pad = pad_operand(view, padding, extents, i, &old);
        append_if_any(pads, pad);
        if (pad.index) {
            irk_op_set_operand(view->op, i, irk_op_result(pad, 0));
        }
        if (i >= view->input_count) {
            irk_value result = irk_op_result(view->op, i - view->input_count);
            irk_value_set_type(result, irk_op_operand_type(view->op, i));
            append_if_any(copies, cut_back(result, operand, &old, padding->copy_back));
        }
    }
}
