#include "passes/structured/gpu_mapping.h"

#include "ir/analysis/access.h"
#include "ir/analysis/effects.h"
#include "ir/analysis/structured.h"

enum {
    /* The ids and the sizes of blocks and of threads. */
    LAUNCH_ARGUMENT_COUNT = 4 * IRK_GPU_AXES,
};

static bool is_forall(irk_op op) {
    return irk_op_is(op, "scf.forall");
}

/* Steps through the ops under `root`, without entering an `scf.forall`. */
static irk_op next_outside_loops(irk_op op, irk_op root) {
    return is_forall(op) && !IRK_SAME(op, root) ? irk_walk_skip(op, root) : irk_walk_next_pre_order(op, root);
}

static irk_op enclosing(irk_op op, const char *name) {
    do {
        op = irk_op_parent(op);
    } while (op.index && !irk_op_is(op, name));
    return op;
}

static uint32_t size_position(irk_op launch, bool of_blocks, uint32_t axis) {
    return irk_op_span(launch, of_blocks ? "gridSizeX" : "blockSizeX").start + axis;
}

static bool has_sizes(irk_op launch, bool of_blocks, const irk_processors *wanted) {
    bool has = true;
    for (uint32_t axis = 0; axis < IRK_GPU_AXES; axis++) {
        irk_value size = irk_op_operand(launch, size_position(launch, of_blocks, axis));
        has = has && irk_mixed_static(irk_mixed_of_value(size)) == wanted->sizes[axis];
    }
    return has;
}

static void set_sizes(irk_op launch, bool of_blocks, const irk_processors *wanted) {
    irk_builder builder = irk_builder_before(launch);
    for (uint32_t axis = 0; axis < IRK_GPU_AXES; axis++) {
        irk_op_set_operand(launch, size_position(launch, of_blocks, axis),
                           irk_build_index_value(&builder, irk_mixed_constant(wanted->sizes[axis])));
    }
}

/* By convention all threads of a block get the same buffer from an allocation in workgroup memory. */
static void add_effect(void *kinds, const irk_effect *effect) {
    bool is_shared = effect->kind != IRK_EFFECT_READ && effect->kind != IRK_EFFECT_WRITE &&
                     effect->value.index && irk_root_of(effect->value).spaces == IRK_SPACE_WORKGROUP;
    *(uint32_t *)kinds |= is_shared ? 0 : effect->kind;
}

/* The kinds of effect of the op itself that differ if more processors run it. */
static uint32_t repeated_effects(irk_op op) {
    uint32_t kinds = 0;
    return irk_op_facts_of(op)->barrier || irk_op_visit_effects(op, add_effect, &kinds) ? kinds
                                                                                        : IRK_ALL_EFFECTS;
}

/* The first op under `root` and outside its loops, from behind `after`, with one of these kinds of effect. */
static irk_op next_with_effects(irk_op root, irk_op after, uint32_t kinds) {
    irk_op op = next_outside_loops(after, root);
    while (op.index && !(repeated_effects(op) & kinds)) {
        op = next_outside_loops(op, root);
    }
    return op;
}

static const char *refuse_unless_assumed(irk_gpu_mapping *mapping, irk_op obstacle, const char *refusal) {
    if (!obstacle.index || mapping->proof.is_assumed) {
        return NULL;
    }
    mapping->proof.obstacles[0] = obstacle;
    return refusal;
}

static const char *find_block_loop(irk_gpu_mapping *mapping, irk_mapped_loop *loop) {
    irk_op target = mapping->target;
    irk_op forall = {target.body, 0};
    mapping->culprit = target;
    for (irk_op op = target; op.index;
         op = is_forall(op) ? irk_walk_skip(op, target) : irk_walk_next_pre_order(op, target)) {
        if (is_forall(op) && forall.index) {
            return "there is more than one outermost scf.forall";
        }
        forall = is_forall(op) ? op : forall;
    }
    if (!forall.index || enclosing(forall, "scf.forall").index) {
        return "there is no outermost scf.forall";
    }
    mapping->culprit = forall;
    const char *refusal = irk_read_mapping(forall, loop);
    return refusal || loop->kind == IRK_BLOCKS ? refusal : "the outermost scf.forall is not mapped to blocks";
}

static irk_processors grid_for(const irk_gpu_mapping *mapping, const irk_mapped_loop *loop) {
    if (mapping->has_sizes) {
        return mapping->processors;
    }
    bool has_three_axes = true;
    for (uint32_t axis = IRK_GPU_AXES; axis < IRK_MOST_MAPPED_LOOPS; axis++) {
        has_three_axes = has_three_axes && loop->trips[axis] == 1;
    }
    return has_three_axes ? (irk_processors){.sizes = {loop->trips[0], loop->trips[1], loop->trips[2]}}
                          : (irk_processors){.sizes = {loop->total, 1, 1}};
}

/* Blocks cannot wait for each other, so nothing may come before or after the loop, not even itself. */
static irk_op obstacle_to_blocks(irk_op launch, irk_op forall) {
    for (irk_op around = irk_op_parent(forall); !IRK_SAME(around, launch); around = irk_op_parent(around)) {
        if (irk_op_has_trait(around, IRK_TRAIT_LOOP)) {
            return around;
        }
    }
    return next_with_effects(launch, launch, IRK_ALL_EFFECTS);
}

const char *irk_check_block_mapping(irk_gpu_mapping *mapping) {
    mapping->culprit = mapping->target;
    if (!mapping->makes_launch && !irk_op_is(mapping->target, "gpu.launch")) {
        return "the payload op is not a gpu.launch; add generate_gpu_launch to make one";
    }
    if (!mapping->makes_launch && !mapping->has_sizes) {
        return "grid_dims is needed unless the op has generate_gpu_launch";
    }
    irk_mapped_loop loop;
    const char *refusal = find_block_loop(mapping, &loop);
    if (refusal) {
        return refusal;
    }
    irk_processors grid = grid_for(mapping, &loop);
    bool has_spare = false;
    refusal = irk_check_processors(&grid, true);
    refusal = refusal ? refusal : irk_check_capacity(&loop, &grid, &has_spare);
    if (refusal || mapping->makes_launch) {
        return refusal || !enclosing(loop.forall, "gpu.launch").index
                   ? refusal
                   : "the scf.forall is in a gpu.launch already";
    }
    return refuse_unless_assumed(mapping, obstacle_to_blocks(mapping->target, loop.forall),
                                 "cannot prove that all blocks may run what stands beside the scf.forall");
}

static irk_op wrap_in_launch(irk_op forall) {
    irk_module *module = irk_op_module(forall);
    irk_builder builder = irk_builder_before(forall);
    irk_value one = irk_build_index_value(&builder, irk_mixed_constant(1));
    const int64_t segments[] = {0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0};
    irk_op launch = irk_build(
        &builder, "gpu.launch",
        (irk_op_parts){
            IRK_OPERANDS(one, one, one, one, one, one), .region_count = 1,
            IRK_ATTRIBUTES(
                IRK_NAMED("operandSegmentSizes",
                          irk_dense_array_attribute(module, 32, segments, IRK_COUNT_OF(segments))),
                IRK_NAMED("workgroup_attributions",
                          irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), 0)))});
    irk_block body = irk_block_create(irk_op_region(launch, 0), (irk_block){0});
    for (uint32_t i = 0; i < LAUNCH_ARGUMENT_COUNT; i++) {
        irk_block_add_argument(body, irk_index_type(module), builder.location);
    }
    builder.position = irk_at_end(body);
    irk_op_move(forall, builder.position, NULL);
    irk_build(&builder, "gpu.terminator", (irk_op_parts){0});
    return launch;
}

irk_op irk_map_to_blocks(irk_gpu_mapping *mapping) {
    irk_mapped_loop loop;
    if (find_block_loop(mapping, &loop)) {
        return (irk_op){mapping->target.body, 0};
    }
    irk_processors grid = grid_for(mapping, &loop);
    irk_op launch = mapping->makes_launch ? wrap_in_launch(loop.forall) : mapping->target;
    set_sizes(launch, true, &grid);
    irk_distribute(&loop, &grid, false);
    return launch;
}

/* An op that only stores what follows from its inputs gives the same, however many lanes run it. */
static bool may_repeat(irk_op op) {
    irk_structured view;
    bool may = !irk_structured_view(op, &view) && view.body.index;
    for (uint32_t output = may ? view.input_count : 0; may && output < view.operand_count; output++) {
        irk_affine map = irk_structured_map(&view, output);
        irk_root written = irk_root_of(irk_op_operand(op, output));
        may = !irk_value_is_used(irk_block_argument(view.body, output)) && irk_affine_is_permutation(&map);
        for (uint32_t i = 0; may && i < view.input_count; i++) {
            irk_root read = irk_root_of(irk_op_operand(op, i));
            may = !irk_roots_are_same(&read, &written);
        }
    }
    return may;
}

/* All lanes of a warp run the body of a loop over warps. */
static irk_op obstacle_to_warps(irk_op forall) {
    irk_op first = next_with_effects(forall, forall, IRK_ALL_EFFECTS);
    bool is_alone = first.index && IRK_SAME(irk_op_parent(first), forall);
    for (irk_op op = forall; op.index && is_alone; op = next_outside_loops(op, forall)) {
        is_alone = IRK_SAME(op, forall) || IRK_SAME(op, first) || (!is_forall(op) && !repeated_effects(op));
    }
    return is_alone && may_repeat(first)
               ? (irk_op){forall.body, 0}
               : next_with_effects(forall, forall, IRK_ALL_EFFECTS & ~IRK_EFFECT_READ);
}

/* The loop around it in the same launch, or none. */
static irk_op outer_loop(const irk_gpu_mapping *mapping, irk_op forall) {
    irk_op outer = enclosing(forall, "scf.forall");
    return irk_op_contains(mapping->target, outer) ? outer : (irk_op){forall.body, 0};
}

static const char *check_nesting(const irk_gpu_mapping *mapping, const irk_mapped_loop *loop, irk_op around) {
    irk_mapped_loop outer;
    bool has_spare = false;
    if (irk_read_mapping(around, &outer) || outer.kind != IRK_WARPS || loop->kind != IRK_LANES) {
        return "only an scf.forall over lanes may stand inside another, which must be over warps";
    }
    irk_check_capacity(&outer, &mapping->processors, &has_spare);
    return has_spare && mapping->synchronizes
               ? "the spare warps would never reach the barrier behind this scf.forall"
               : NULL;
}

static const char *check_thread_loop(irk_gpu_mapping *mapping, irk_op forall) {
    irk_mapped_loop loop;
    bool has_spare = false;
    const char *refusal = irk_read_mapping(forall, &loop);
    if (refusal || loop.kind == IRK_BLOCKS) {
        return refusal ? refusal : "the scf.forall is mapped to blocks; map those first";
    }
    refusal = irk_check_capacity(&loop, &mapping->processors, &has_spare);
    if (!refusal && outer_loop(mapping, forall).index) {
        refusal = check_nesting(mapping, &loop, outer_loop(mapping, forall));
    }
    if (refusal || loop.kind == IRK_THREADS || loop.kind == IRK_LANES) {
        return refusal;
    }
    return refuse_unless_assumed(mapping, obstacle_to_warps(forall),
                                 "cannot prove that all lanes may run the body of an scf.forall over warps");
}

const char *irk_check_thread_mapping(irk_gpu_mapping *mapping) {
    irk_op launch = mapping->target;
    mapping->culprit = launch;
    const char *refusal = irk_op_is(launch, "gpu.launch") ? irk_check_processors(&mapping->processors, false)
                                                          : "the payload op is not a gpu.launch";
    for (irk_op op = launch; op.index && !refusal; op = irk_walk_next_pre_order(op, launch)) {
        if (is_forall(op)) {
            mapping->culprit = op;
            refusal = check_thread_loop(mapping, op);
        }
    }
    if (refusal || has_sizes(launch, false, &mapping->processors)) {
        return refusal;
    }
    mapping->culprit = launch;
    return refuse_unless_assumed(
        mapping, next_with_effects(launch, launch, IRK_ALL_EFFECTS & ~IRK_EFFECT_READ),
        "cannot prove that all threads may run what stands beside the scf.forall ops");
}

static void map_thread_loop(const irk_gpu_mapping *mapping, irk_op forall, bool waits_for_readers) {
    irk_mapped_loop loop;
    irk_read_mapping(forall, &loop);
    irk_builder before = irk_builder_before(forall);
    irk_builder after = irk_builder_after(forall);
    if (mapping->synchronizes && waits_for_readers) {
        irk_build(&before, "gpu.barrier", (irk_op_parts){0});
    }
    if (mapping->synchronizes) {
        irk_build(&after, "gpu.barrier", (irk_op_parts){0});
    }
    irk_distribute(&loop, &mapping->processors, outer_loop(mapping, forall).index);
}

irk_op irk_map_to_threads(irk_gpu_mapping *mapping) {
    irk_op launch = mapping->target;
    /* A thread that is ahead must not overwrite what the others have yet to read beside the loops. */
    bool is_read = next_with_effects(launch, launch, IRK_EFFECT_READ).index;
    for (irk_op op = irk_walk_first_post_order(launch), next; op.index; op = next) {
        next = irk_walk_next_post_order(op, launch);
        if (is_forall(op) && irk_module_status(irk_op_module(op)) == IRK_OK) {
            irk_op outer = outer_loop(mapping, op);
            map_thread_loop(mapping, op,
                            outer.index ? next_with_effects(outer, outer, IRK_EFFECT_READ).index != 0
                                        : is_read);
        }
    }
    set_sizes(launch, false, &mapping->processors);
    return launch;
}
