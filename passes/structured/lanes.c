#include "passes/structured/lanes.h"

#include "dialects/arith/fold/constant.h"
#include "irkit/type.h"

void irk_add_axis(irk_axes *axes, uint32_t loop) {
    axes->loops[axes->count++] = loop;
    axes->set |= irk_loop_bit(loop);
}

irk_axes irk_axes_of(irk_loop_set loops) {
    irk_axes axes = {0};
    for (; loops; loops &= loops - 1) {
        irk_add_axis(&axes, (uint32_t)__builtin_ctzll(loops));
    }
    return axes;
}

typedef struct {
    irk_loop_set ignored;
    irk_loop_set loops;
    int64_t constant;
    bool is_plain;
} index_sum;

static void add_summand(void *user, irk_affine_term leaf, int64_t factor) {
    index_sum *sum = user;
    if (leaf.kind == IRK_AFFINE_CONSTANT) {
        int64_t term = 0;
        sum->is_plain &= factor != IRK_DYNAMIC && !__builtin_mul_overflow(leaf.left, factor, &term) &&
                         !__builtin_add_overflow(sum->constant, term, &sum->constant);
    } else if (leaf.kind != IRK_AFFINE_DIMENSION) {
        sum->is_plain = false;
    } else if (!(sum->ignored & irk_loop_bit((uint32_t)leaf.left))) {
        sum->is_plain &= factor == 1 && !sum->loops;
        sum->loops = irk_loop_bit((uint32_t)leaf.left);
    }
}

bool irk_place_operand(const irk_structured *view, uint32_t operand, irk_loop_set single,
                       irk_placement *placement) {
    irk_affine map = irk_structured_map(view, operand);
    *placement = (irk_placement){.rank = map.result_count};
    for (uint32_t i = 0; i < map.result_count; i++) {
        bool is_loop = irk_affine_result_term(&map, i).kind == IRK_AFFINE_DIMENSION;
        index_sum sum = {.ignored = is_loop ? 0 : single, .is_plain = true};
        if (!irk_affine_flatten(&map, i, &(irk_affine_summer){.add = add_summand, .user = &sum}) ||
            !sum.is_plain || (sum.loops & placement->axes.set)) {
            return false;
        }
        placement->start[i] = sum.constant;
        if (sum.loops) {
            placement->dimensions[placement->axes.count] = i;
            irk_add_axis(&placement->axes, (uint32_t)__builtin_ctzll(sum.loops));
        }
    }
    return true;
}

irk_type irk_lanes_type(const irk_lanes *lanes, const irk_axes *axes, irk_type element) {
    int64_t sizes[IRK_MAX_LOOPS];
    bool scalable[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < axes->count; i++) {
        sizes[i] = lanes->sizes[axes->loops[i]];
        scalable[i] = lanes->scalable & irk_loop_bit(axes->loops[i]);
    }
    return axes->count ? irk_scalable_vector_type(irk_builder_module(&lanes->builder), sizes, scalable,
                                                  axes->count, element)
                       : element;
}

irk_value irk_build_mask(const irk_lanes *lanes, const irk_axes *axes) {
    irk_value extents[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < axes->count; i++) {
        extents[i] = irk_build_index_value(&lanes->builder, lanes->extents[axes->loops[i]]);
    }
    irk_type flag = irk_integer_type(irk_builder_module(&lanes->builder), 1, IRK_SIGNLESS);
    return irk_build_value(&lanes->builder, "vector.create_mask",
                           (irk_op_parts){IRK_RESULTS(irk_lanes_type(lanes, axes, flag)), .operands = extents,
                                          .operand_count = axes->count});
}

irk_value irk_build_masked(const irk_lanes *lanes, const irk_axes *axes, const char *name,
                           irk_op_parts parts) {
    if (!(axes->set & lanes->masked)) {
        return irk_build_value(&lanes->builder, name, parts);
    }
    irk_op mask = irk_build(&lanes->builder, "vector.mask",
                            (irk_op_parts){IRK_OPERANDS(irk_build_mask(lanes, axes)),
                                           .result_types = parts.result_types,
                                           .result_count = parts.result_count, .region_count = 1});
    irk_builder inside = {irk_at_end(irk_block_create(irk_op_region(mask, 0), (irk_block){0})),
                          lanes->builder.location};
    irk_value result = irk_build_value(&inside, name, parts);
    irk_build(&inside, "vector.yield",
              (irk_op_parts){.operands = &result, .operand_count = parts.result_count});
    return irk_op_result(mask, 0);
}

irk_value irk_build_aligned(const irk_lanes *lanes, irk_value value, const irk_axes *from,
                            const irk_axes *to) {
    irk_module *module = irk_builder_module(&lanes->builder);
    irk_type element = irk_type_element(module, irk_value_type(value));
    irk_axes wide = {0};
    for (uint32_t i = 0; i < to->count; i++) {
        if (!(from->set & irk_loop_bit(to->loops[i]))) {
            irk_add_axis(&wide, to->loops[i]);
        }
    }
    for (uint32_t i = 0; i < from->count; i++) {
        irk_add_axis(&wide, from->loops[i]);
    }
    if (wide.count > from->count) {
        value = irk_build_value(
            &lanes->builder, "vector.broadcast",
            (irk_op_parts){IRK_OPERANDS(value), IRK_RESULTS(irk_lanes_type(lanes, &wide, element))});
    }
    if (!memcmp(wide.loops, to->loops, to->count * sizeof *to->loops)) {
        return value;
    }
    int64_t places[IRK_MAX_LOOPS] = {0};
    int64_t order[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < wide.count; i++) {
        places[wide.loops[i]] = i;
    }
    for (uint32_t i = 0; i < to->count; i++) {
        order[i] = places[to->loops[i]];
    }
    return irk_build_value(
        &lanes->builder, "vector.transpose",
        (irk_op_parts){IRK_OPERANDS(value), IRK_RESULTS(irk_lanes_type(lanes, to, element)),
                       IRK_ATTRIBUTES(IRK_NAMED("permutation",
                                                irk_dense_array_attribute(module, 64, order, to->count)))});
}

irk_value irk_build_contraction(const irk_lanes *lanes, uint32_t loop_count, const irk_value *values,
                                const irk_axes *axes) {
    irk_module *module = irk_builder_module(&lanes->builder);
    irk_attribute maps[3];
    for (uint32_t i = 0; i < 3; i++) {
        maps[i] = irk_projection_map(module, loop_count, axes[i].loops, axes[i].count);
    }
    irk_attribute iterators[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < loop_count; i++) {
        iterators[i] = irk_case_attribute(module, "#vector.iterator_type",
                                          axes[2].set & irk_loop_bit(i) ? "parallel" : "reduction");
    }
    irk_axes all = irk_axes_of(irk_first_loops(loop_count));
    return irk_build_masked(
        lanes, &all, "vector.contract",
        (irk_op_parts){
            IRK_RESULTS(irk_value_type(values[2])),
            IRK_ATTRIBUTES(IRK_NAMED("indexing_maps", irk_array_attribute(module, maps, 3)),
                           IRK_NAMED("iterator_types", irk_array_attribute(module, iterators, loop_count))),
            .operands = values, .operand_count = 3});
}

static void build_start(const irk_lanes *lanes, const irk_placement *placement, irk_value *indices) {
    for (uint32_t i = 0; i < placement->rank; i++) {
        indices[i] = i && placement->start[i] == placement->start[i - 1]
                         ? indices[i - 1]
                         : irk_build_index_value(&lanes->builder, irk_mixed_constant(placement->start[i]));
    }
}

/* `parts` lacks the attributes. */
static irk_value build_transfer(const irk_lanes *lanes, const irk_placement *placement, const char *name,
                                irk_op_parts parts, const int64_t *segments, bool is_in_bounds) {
    irk_module *module = irk_builder_module(&lanes->builder);
    uint32_t count = placement->axes.count;
    irk_attribute flags[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < count; i++) {
        flags[i] = irk_bool_attribute(module, is_in_bounds);
    }
    irk_named_attribute attributes[] = {
        IRK_NAMED("in_bounds", irk_array_attribute(module, flags, count)),
        IRK_NAMED("permutation_map",
                  irk_projection_map(module, placement->rank, placement->dimensions, count)),
        IRK_NAMED("operandSegmentSizes", irk_dense_array_attribute(module, 32, segments, 4))};
    parts.attributes = attributes;
    parts.attribute_count = IRK_COUNT_OF(attributes);
    return irk_build_masked(lanes, &placement->axes, name, parts);
}

/* arith has no constants of signed and unsigned types. */
irk_value irk_build_filler(const irk_builder *builder, irk_type element) {
    return irk_type_signedness(irk_builder_module(builder), element) == IRK_SIGNLESS
               ? irk_build_constant(builder, irk_uniform_attribute(builder->position.block.body, element, 0))
               : irk_build_value(builder, "ub.poison", (irk_op_parts){IRK_RESULTS(element)});
}

irk_value irk_build_read(const irk_lanes *lanes, irk_value source, const irk_placement *placement,
                         irk_value padding) {
    irk_type element = irk_structured_element(source.body->module, irk_value_type(source));
    irk_value operands[2 + IRK_MAX_LOOPS] = {source};
    build_start(lanes, placement, operands + 1);
    irk_op_parts parts = {IRK_RESULTS(irk_lanes_type(lanes, &placement->axes, element)), .operands = operands,
                          .operand_count = 1 + placement->rank};
    if (!placement->axes.count) {
        return irk_build_value(&lanes->builder,
                               irk_value_is_memref(source) ? "memref.load" : "tensor.extract", parts);
    }
    operands[parts.operand_count++] = padding.index ? padding : irk_build_filler(&lanes->builder, element);
    return build_transfer(lanes, placement, "vector.transfer_read", parts,
                          (int64_t[]){1, placement->rank, 1, 0}, !padding.index);
}

irk_value irk_build_write(const irk_lanes *lanes, irk_value value, irk_value destination,
                          const irk_placement *placement) {
    irk_value operands[2 + IRK_MAX_LOOPS] = {value, destination};
    build_start(lanes, placement, operands + 2);
    bool is_tensor = irk_value_is_tensor(destination);
    irk_op_parts parts = {.result_types = (irk_type[]){irk_value_type(destination)},
                          .result_count = is_tensor,
                          .operands = operands,
                          .operand_count = 2 + placement->rank};
    if (!placement->axes.count) {
        return irk_build_value(&lanes->builder, is_tensor ? "tensor.insert" : "memref.store", parts);
    }
    return build_transfer(lanes, placement, "vector.transfer_write", parts,
                          (int64_t[]){1, 1, placement->rank, 0}, true);
}
