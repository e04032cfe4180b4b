#include "passes/structured/promotion.h"

#include "irkit/entry.h"
#include "passes/structured/bounds.h"

static bool is_promoted(const irk_structured *view, const irk_promotion *promotion, uint32_t operand) {
    uint32_t count = irk_attribute_count(view->module, promotion->operands);
    bool is_listed = !count;
    for (uint32_t i = 0; i < count && !is_listed; i++) {
        is_listed = irk_array_integer(view->module, promotion->operands, i) == operand;
    }
    return is_listed && irk_op_is(irk_value_defining_op(irk_op_operand(view->op, operand)), "memref.subview");
}

static bool is_full(const irk_structured *view, const irk_promotion *promotion, uint32_t operand) {
    bool is_listed = operand < irk_attribute_count(view->module, promotion->full_tiles);
    return is_promoted(view, promotion, operand) &&
           (is_listed ? irk_array_integer(view->module, promotion->full_tiles, operand) != 0
                      : promotion->is_full_by_default);
}

/* The size of a buffer, or IRK_DYNAMIC for that of the subview. */
static int64_t buffer_size(const irk_promotion *promotion, irk_value subview, uint32_t dimension) {
    irk_interval size = irk_size_interval(subview, dimension);
    return size.most == INT64_MAX || (promotion->keeps_sizes && size.least != size.most) ? IRK_DYNAMIC
                                                                                         : size.most;
}

static const char *check_operand(const irk_structured *view, const irk_promotion *promotion,
                                 uint32_t operand) {
    irk_affine map = irk_structured_map(view, operand);
    if (operand >= view->input_count && !irk_affine_is_projected_permutation(&map, true)) {
        return "copying an output back would write elements that the op may leave alone";
    }
    for (uint32_t i = 0; i < map.result_count && promotion->is_for_gpu; i++) {
        if (buffer_size(promotion, irk_op_operand(view->op, operand), i) == IRK_DYNAMIC) {
            return "with a mapping, each size of a buffer needs a constant bound";
        }
    }
    return NULL;
}

static const char *check_operands(const irk_structured *view, const irk_promotion *promotion) {
    for (uint32_t i = 0; i < irk_attribute_count(view->module, promotion->operands); i++) {
        int64_t operand = irk_array_integer(view->module, promotion->operands, i);
        if (operand < 0 || operand >= view->operand_count) {
            return "operands_to_promote lists an operand that the op does not have";
        }
    }
    const char *refusal = NULL;
    bool has_any = false;
    for (uint32_t i = 0; i < view->operand_count && !refusal; i++) {
        if (is_promoted(view, promotion, i)) {
            has_any = true;
            refusal = check_operand(view, promotion, i);
        }
    }
    return has_any ? refusal : "no operand to promote is a memref.subview";
}

/* A loop along a full buffer runs to its end, so all other operands along it must reach as far. */
static const char *plan_growth(const irk_structured *view, irk_promotion *promotion) {
    irk_loop_set along_full = 0;
    irk_loop_set along_others = 0;
    for (uint32_t i = 0; i < view->operand_count; i++) {
        *(is_full(view, promotion, i) ? &along_full : &along_others) |= irk_loops_of_operand(view, i);
    }
    irk_growth *growth = &promotion->growth;
    *growth = (irk_growth){0};
    for (uint32_t i = 0; i < view->loop_count && !promotion->keeps_sizes; i++) {
        irk_interval extent = along_full & irk_loop_bit(i) ? irk_extent_interval(view, i) : (irk_interval){0};
        if (extent.most != INT64_MAX && extent.least != extent.most) {
            growth->loops = growth->growing |= irk_loop_bit(i);
            growth->extents[i] = extent.most;
        }
    }
    return growth->growing & along_others
               ? "a full tile buffer may be larger than another operand along the same loop, which is not one"
               : irk_check_growth(view, growth);
}

static bool runs_on_one_thread(irk_op op) {
    irk_module *module = irk_op_module(op);
    for (irk_op loop = irk_op_parent(op); loop.index; loop = irk_op_parent(loop)) {
        irk_attribute first = irk_array_element(module, irk_op_attribute(loop, "mapping"), 0);
        if (irk_op_is(loop, "scf.forall") && first.id &&
            !irk_string_is(irk_attribute_name(module, first), "#gpu.block")) {
            return true;
        }
    }
    return false;
}

const char *irk_check_promotion(const irk_structured *view, irk_promotion *promotion) {
    int64_t alignment = irk_attribute_integer(view->module, promotion->alignment);
    if (promotion->alignment.id && (alignment < 1 || (alignment & (alignment - 1)))) {
        return "the alignment is no power of two";
    }
    if (promotion->space.id && !irk_memref_type(view->module, NULL, 0, irk_index_type(view->module),
                                                (irk_attribute){0}, promotion->space)
                                    .id) {
        return "the memory_space is none that a memref can have";
    }
    if (promotion->is_shared && runs_on_one_thread(view->op)) {
        return "the threads of the loop around it would race for a buffer in workgroup memory";
    }
    const char *refusal =
        view->is_on_tensors ? "only an op on memrefs can be promoted" : irk_check_plain(view);
    refusal = refusal ? refusal : check_operands(view, promotion);
    return refusal ? refusal : plan_growth(view, promotion);
}

static irk_value build_buffer(const irk_structured *view, const irk_promotion *promotion, irk_type element,
                              const irk_mixed_number *sizes, uint32_t rank) {
    irk_module *module = view->module;
    irk_split_sizes split = irk_split_mixed(sizes, rank);
    irk_builder builder = irk_builder_before(view->op);
    /* The stack would grow with each trip. */
    while (promotion->is_on_stack && !split.value_count &&
           irk_op_is(irk_op_parent(builder.position.before), "scf.for")) {
        builder.position = irk_before(irk_op_parent(builder.position.before));
    }
    irk_attribute segments = irk_dense_array_attribute(module, 32, (int64_t[]){split.value_count, 0}, 2);
    return irk_build_value(&builder, promotion->is_on_stack ? "memref.alloca" : "memref.alloc",
                           (irk_op_parts){IRK_RESULTS(irk_memref_type(module, split.numbers, rank, element,
                                                                      (irk_attribute){0}, promotion->space)),
                                          IRK_ATTRIBUTES(IRK_NAMED("operandSegmentSizes", segments),
                                                         IRK_NAMED("alignment", promotion->alignment)),
                                          .operands = split.values, .operand_count = split.value_count});
}

static void build_barrier(const irk_builder *builder, const irk_promotion *promotion) {
    if (promotion->is_shared) {
        irk_build(builder, "gpu.barrier", (irk_op_parts){0});
    }
}

static void build_copy(const irk_builder *builder, const irk_promotion *promotion, irk_value from,
                       irk_value to) {
    build_barrier(builder, promotion);
    if (promotion->is_for_gpu) {
        irk_build(builder, "memref.copy", (irk_op_parts){IRK_OPERANDS(from, to)});
    } else {
        irk_build_named(builder, "linalg.copy", from, to);
    }
    build_barrier(builder, promotion);
}

static void promote_operand(const irk_structured *view, const irk_promotion *promotion,
                            const irk_mixed_number *extents, uint32_t operand, const irk_builder *behind) {
    irk_builder builder = irk_builder_before(view->op);
    irk_value subview = irk_op_operand(view->op, operand);
    irk_type element = irk_operand_element(view, operand);
    irk_box copied;
    irk_build_whole_box(&builder, subview, &copied);
    irk_box used = copied;
    uint64_t grown = irk_grow_sizes(&builder, view, &promotion->growth, extents, operand, used.sizes);
    irk_mixed_number sizes[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < used.rank; i++) {
        int64_t size = buffer_size(promotion, subview, i);
        sizes[i] =
            size == IRK_DYNAMIC || (grown & irk_loop_bit(i)) ? used.sizes[i] : irk_mixed_constant(size);
    }
    irk_value buffer = build_buffer(view, promotion, element, sizes, used.rank);
    irk_value copy = irk_build_slice(&builder, buffer, &copied, 0);
    if (grown) {
        irk_value zero =
            irk_build_padding(&builder, irk_padding_of(view, &promotion->growth, operand), element);
        build_barrier(&builder, promotion);
        irk_build_named(&builder, "linalg.fill", zero, buffer);
    }
    build_copy(&builder, promotion, subview, copy);
    irk_op_set_operand(view->op, operand, grown ? irk_build_slice(&builder, buffer, &used, 0) : copy);
    if (operand >= view->input_count) {
        build_copy(behind, promotion, copy, subview);
    }
    if (!promotion->is_on_stack && !promotion->is_for_gpu) {
        irk_build(behind, "memref.dealloc", (irk_op_parts){IRK_OPERANDS(buffer)});
    }
}

void irk_promote(const irk_structured *view, const irk_promotion *promotion) {
    irk_builder builder = irk_builder_before(view->op);
    irk_builder behind = irk_builder_after(view->op);
    irk_mixed_number extents[IRK_MAX_LOOPS] = {0};
    if (promotion->growth.loops) {
        irk_build_grown_extents(&builder, view, &promotion->growth, extents);
    }
    for (uint32_t i = 0; i < view->operand_count && irk_module_status(view->module) == IRK_OK; i++) {
        if (is_promoted(view, promotion, i)) {
            promote_operand(view, promotion, extents, i, &behind);
        }
    }
}

irk_value irk_promote_tensor(irk_value tensor, irk_attribute space) {
    irk_op producer = irk_value_defining_op(tensor);
    irk_builder builder = {producer.index ? irk_after(producer) : irk_at_start(irk_value_block(tensor)),
                           irk_value_location(tensor)};
    irk_type type = irk_value_type(tensor);
    /* It takes the users first, so that the ops which ask for the sizes are not among them. */
    irk_op copy =
        irk_build(&builder, "bufferization.materialize_in_destination", (irk_op_parts){IRK_RESULTS(type)});
    irk_value_replace_uses(tensor, irk_op_result(copy, 0));
    builder.position = irk_before(copy);
    irk_box box;
    irk_build_whole_box(&builder, tensor, &box);
    irk_value buffer =
        irk_build_empty(&builder, box.sizes, box.rank, irk_type_element(tensor.body->module, type), true);
    irk_op_set_attribute(irk_value_defining_op(buffer), IRK_LITERAL("memory_space"), space);
    irk_op_set_operands(copy, (irk_value[]){tensor, buffer}, 2);
    return irk_op_result(copy, 0);
}
