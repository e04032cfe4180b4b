#include "passes/structured/processors.h"

#include "dialects/scf/fold/hooks.h"
#include "ir/entries/parameters.h"

enum {
    WARPS_IN_GROUP = 4,
    MOST_THREADS = 1024,
    MOST_THREADS_IN_Z = 64,
    MOST_BLOCKS_IN_Y_OR_Z = 65535,
    UNSIGNED_LESS = 6, /* A predicate of `arith.cmpi`. */
};

static const char *read_entry(irk_mapped_loop *loop, irk_attribute entry, uint32_t counter) {
    static const char *const names[] = {
        [IRK_BLOCKS] = "#gpu.block",   [IRK_WARPGROUPS] = "#gpu.warpgroup", [IRK_WARPS] = "#gpu.warp",
        [IRK_THREADS] = "#gpu.thread", [IRK_LANES] = "#gpu.lane",
    };
    irk_module *module = irk_op_module(loop->forall);
    uint32_t kind = 0;
    while (kind < IRK_COUNT_OF(names) && !irk_node_is(irk_attribute_node(module, entry), names[kind])) {
        kind++;
    }
    uint64_t id = 0;
    if (kind == IRK_COUNT_OF(names) || !irk_attribute_enum(module, entry, &id) ||
        id >= IRK_GPU_AXES + IRK_MOST_MAPPED_LOOPS) {
        return "the mapping has an entry that is no block, warpgroup, warp, thread or lane";
    }
    bool is_linear = id >= IRK_GPU_AXES;
    if (counter && (loop->kind != kind || loop->is_linear != is_linear)) {
        return "the mapping mixes kinds of processors, or linear entries with others";
    }
    loop->kind = (irk_processor_kind)kind;
    loop->is_linear = is_linear;
    loop->axis_of[counter] = (uint32_t)id - (is_linear ? IRK_GPU_AXES : 0);
    for (uint32_t i = 0; i < counter; i++) {
        if (loop->axis_of[i] == loop->axis_of[counter]) {
            return "the mapping names one axis twice";
        }
    }
    return kind == IRK_LANES && !is_linear ? "lanes have only linear mappings" : NULL;
}

static const char *read_trips(irk_mapped_loop *loop, uint32_t counter) {
    irk_nest_range range = irk_nest_range_of(loop->forall, counter);
    int64_t trips = irk_mixed_static(range.upper);
    if (irk_mixed_static(range.lower) || irk_mixed_static(range.step) != 1 || trips < 1) {
        return "the scf.forall must count from 0 in steps of 1 to positive constants";
    }
    loop->trips[loop->axis_of[counter]] = trips;
    return __builtin_mul_overflow(loop->total, trips, &loop->total) ? "the scf.forall has too many trips"
                                                                    : NULL;
}

const char *irk_read_mapping(irk_op forall, irk_mapped_loop *loop) {
    irk_module *module = irk_op_module(forall);
    irk_attribute mapping = irk_op_attribute(forall, "mapping");
    uint32_t count = irk_attribute_count(module, mapping);
    *loop = (irk_mapped_loop){forall, .total = 1};
    for (uint32_t i = 0; i < IRK_MOST_MAPPED_LOOPS; i++) {
        loop->trips[i] = 1;
    }
    if (irk_op_result_count(forall)) {
        return "the scf.forall has tensors as outputs; only one on memrefs can be mapped";
    }
    for (uint32_t i = 0; i < count; i++) {
        if (irk_node_is(irk_attribute_node(module, irk_array_element(module, mapping, i)), "#gpu.mask")) {
            return "#gpu.mask is not implemented";
        }
    }
    if (!count || count != irk_nest_rank(forall) || count > IRK_MOST_MAPPED_LOOPS) {
        return "the scf.forall needs a mapping with an entry for each of its counters";
    }
    const char *refusal = NULL;
    for (uint32_t i = 0; i < count && !refusal; i++) {
        refusal = read_entry(loop, irk_array_element(module, mapping, i), i);
        refusal = refusal ? refusal : read_trips(loop, i);
    }
    return refusal;
}

static int64_t total_of(const irk_processors *available) {
    return available->sizes[0] * available->sizes[1] * available->sizes[2];
}

const char *irk_check_processors(const irk_processors *available, bool are_blocks) {
    static const int64_t limits[2][IRK_GPU_AXES] = {
        {MOST_THREADS, MOST_THREADS, MOST_THREADS_IN_Z},
        {INT32_MAX, MOST_BLOCKS_IN_Y_OR_Z, MOST_BLOCKS_IN_Y_OR_Z}};
    bool fits = true;
    for (uint32_t i = 0; i < IRK_GPU_AXES; i++) {
        fits = fits && available->sizes[i] > 0 && available->sizes[i] <= limits[are_blocks][i];
    }
    if (fits && total_of(available) <= limits[are_blocks][0]) {
        return are_blocks || (available->warp_size > 0 && available->warp_size <= MOST_THREADS)
                   ? NULL
                   : "a warp has from 1 to 1024 threads";
    }
    return are_blocks ? "a grid has from 1 to 2147483647 blocks, and at most 65535 along y and along z"
                      : "a block has from 1 to 1024 threads, and at most 64 along z";
}

/* How many threads act as one processor. */
static int64_t width_of(const irk_mapped_loop *loop, const irk_processors *available) {
    if (loop->kind == IRK_WARPS || loop->kind == IRK_WARPGROUPS) {
        return available->warp_size * (loop->kind == IRK_WARPS ? 1 : WARPS_IN_GROUP);
    }
    return 1;
}

/* A linear mapping has all processors along one axis. */
static uint32_t axis_count(const irk_mapped_loop *loop) {
    return loop->is_linear ? 1 : IRK_GPU_AXES;
}

static int64_t wanted_along(const irk_mapped_loop *loop, uint32_t axis) {
    return loop->is_linear ? loop->total : loop->trips[axis];
}

static int64_t threads_along(const irk_mapped_loop *loop, const irk_processors *available, uint32_t axis) {
    return loop->is_linear ? total_of(available) : available->sizes[axis];
}

const char *irk_check_capacity(const irk_mapped_loop *loop, const irk_processors *available,
                               bool *has_spare) {
    *has_spare = false;
    if (!loop->is_linear && available->sizes[0] % width_of(loop, available)) {
        return "the threads along x are no whole number of the warps or warpgroups that the mapping names";
    }
    for (uint32_t axis = 0; axis < axis_count(loop); axis++) {
        int64_t width = axis ? 1 : width_of(loop, available);
        int64_t threads = threads_along(loop, available, axis);
        if (wanted_along(loop, axis) > threads / width ||
            (loop->kind == IRK_LANES && loop->total > available->warp_size)) {
            return loop->kind == IRK_BLOCKS ? "the scf.forall has more trips than the grid has blocks for"
                                            : "the scf.forall has more trips than the block has threads for";
        }
        *has_spare |= wanted_along(loop, axis) * width < threads;
    }
    return NULL;
}

static irk_linear build_id(const irk_builder *builder, const irk_mapped_loop *loop,
                           const irk_processors *available, uint32_t axis) {
    if (available->sizes[axis] == 1) {
        return irk_index_constant(0);
    }
    irk_module *module = irk_builder_module(builder);
    const irk_entry_definition *axes = irk_entry_definition_find(module->context, IRK_LITERAL("#gpu.dim"));
    irk_attribute along = axes ? irk_enum_attribute(module, axes, axis) : (irk_attribute){0};
    irk_value id = irk_build_value(
        builder, loop->kind == IRK_BLOCKS ? "gpu.block_id" : "gpu.thread_id",
        (irk_op_parts){IRK_RESULTS(irk_index_type(module)), IRK_ATTRIBUTES(IRK_NAMED("dimension", along))});
    return irk_index_of(irk_mixed_of_value(id));
}

static irk_linear build_linear_id(const irk_builder *builder, const irk_mapped_loop *loop,
                                  const irk_processors *available) {
    irk_linear id = irk_index_constant(0);
    int64_t stride = 1;
    for (uint32_t axis = 0; axis < IRK_GPU_AXES; stride *= available->sizes[axis++]) {
        id = irk_index_add(builder, id, stride, build_id(builder, loop, available, axis));
    }
    return id;
}

/* `condition`, which may be none, and that the id is below the bound. */
static irk_value narrow(const irk_builder *builder, irk_value condition, irk_linear id, int64_t bound) {
    irk_module *module = irk_builder_module(builder);
    irk_value left = irk_build_index_value(builder, irk_build_index(builder, id));
    irk_value right = irk_build_index_value(builder, irk_mixed_constant(bound));
    irk_attribute less =
        irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), UNSIGNED_LESS);
    irk_value is_below = irk_build_value(
        builder, "arith.cmpi",
        (irk_op_parts){IRK_OPERANDS(left, right), IRK_RESULTS(irk_integer_type(module, 1, IRK_SIGNLESS)),
                       IRK_ATTRIBUTES(IRK_NAMED("predicate", less))});
    return condition.index ? irk_build_binary(builder, "arith.andi", condition, is_below) : is_below;
}

static irk_linear divided(const irk_builder *builder, irk_affine_kind kind, irk_linear id, int64_t divisor) {
    return irk_index_combine(builder, kind, id, irk_index_constant(divisor));
}

static irk_linear digit_of(const irk_builder *builder, const irk_mapped_loop *loop, irk_linear id,
                           uint32_t axis) {
    int64_t stride = 1;
    for (uint32_t i = 0; i < axis; i++) {
        stride *= loop->trips[i];
    }
    irk_linear rest = divided(builder, IRK_AFFINE_FLOOR_DIV, id, stride);
    return stride * loop->trips[axis] == loop->total && loop->trips[axis] > 1
               ? rest
               : divided(builder, IRK_AFFINE_MOD, rest, loop->trips[axis]);
}

static void guard(irk_builder *builder, irk_value condition) {
    irk_op branch = irk_build(builder, "scf.if", (irk_op_parts){IRK_OPERANDS(condition), .region_count = 2});
    builder->position = irk_at_end(irk_block_create(irk_op_region(branch, 0), (irk_block){0}));
    builder->position = irk_before(irk_build(builder, "scf.yield", (irk_op_parts){0}));
}

void irk_distribute(const irk_mapped_loop *loop, const irk_processors *available, bool is_in_warp) {
    irk_builder builder = irk_builder_before(loop->forall);
    irk_linear ids[IRK_GPU_AXES];
    irk_value condition = {0};
    for (uint32_t axis = 0; axis < axis_count(loop); axis++) {
        int64_t width = axis ? 1 : width_of(loop, available);
        int64_t threads = is_in_warp ? available->warp_size : threads_along(loop, available, axis);
        irk_linear id = loop->is_linear ? build_linear_id(&builder, loop, available)
                                        : build_id(&builder, loop, available, axis);
        id = is_in_warp ? divided(&builder, IRK_AFFINE_MOD, id, available->warp_size) : id;
        if (wanted_along(loop, axis) * width < threads) {
            condition = narrow(&builder, condition, id, wanted_along(loop, axis) * width);
        }
        ids[axis] = divided(&builder, IRK_AFFINE_FLOOR_DIV, id, width);
    }
    for (uint32_t i = 0; i < irk_nest_rank(loop->forall); i++) {
        irk_linear trip =
            loop->is_linear ? digit_of(&builder, loop, ids[0], loop->axis_of[i]) : ids[loop->axis_of[i]];
        irk_value_replace_uses(irk_nest_counter(loop->forall, i),
                               irk_build_index_value(&builder, irk_build_index(&builder, trip)));
    }
    if (condition.index) {
        guard(&builder, condition);
    }
    irk_move_body(irk_op_entry_block(loop->forall, 0), builder.position);
    irk_op_erase(loop->forall);
}
