/* Unroll-and-jam: each run of ops between inner loops is repeated in place, and the inner loops carry the
 * values of all copies. */
#include "passes/loop/dependence.h"
#include "passes/loop/internal.h"

typedef struct {
    irk_op loop;
    int64_t step;
    irk_mapping *copies; /* For each copy but the original. */
    uint32_t copy_count;
} jam;

static bool is_loop(irk_op op) {
    return irk_op_is(op, "scf.for");
}

static void advance_counter(const jam *work, uint32_t copy, irk_position position) {
    irk_builder builder = {position, irk_op_location(work->loop)};
    irk_value counter = irk_loop_counter(work->loop);
    irk_value offset = irk_loop_constant(&builder, work->loop, work->step * (copy + 1));
    irk_mapping_set_value(&work->copies[copy], counter,
                          irk_build_binary(&builder, "arith.addi", counter, offset));
}

/* Lists the last `count` operands of `op`, and then what each copy has in their place. */
static bool list_for_all_copies(const jam *work, irk_op op, uint32_t count, irk_value_vector *values) {
    bool is_whole = irk_append_operands(op, irk_op_operand_count(op) - count, count, values);
    for (uint32_t copy = 0; copy < work->copy_count; copy++) {
        for (uint32_t i = 0; i < count && is_whole; i++) {
            if (IRK_SAME(values->items[i], irk_loop_counter(work->loop))) {
                advance_counter(work, copy, irk_before(op));
            }
            irk_value value = irk_mapping_value(&work->copies[copy], values->items[i]);
            is_whole = irk_vector_push(irk_op_context(op), values, value);
        }
    }
    return is_whole;
}

static irk_op carry_for_all_copies(const jam *work, irk_op inner) {
    uint32_t count = irk_op_result_count(inner);
    irk_value_vector inits = {0};
    irk_builder builder = irk_builder_before(inner);
    list_for_all_copies(work, inner, count, &inits);
    irk_op wide = irk_loop_create_like(&builder, inner, &inits);
    irk_vector_free(irk_op_context(inner), &inits);
    irk_op_set_attributes(wide, irk_op_attributes_of(inner));
    irk_block_move_ops(irk_loop_body(inner), irk_at_end(irk_loop_body(wide)));
    for (uint32_t i = 0; i <= count; i++) {
        irk_value_replace_uses(irk_block_argument(irk_loop_body(inner), i),
                               irk_block_argument(irk_loop_body(wide), i));
    }
    irk_replace_by_results(inner, wide, 0);
    for (uint32_t i = count; i < irk_op_result_count(wide); i++) {
        irk_mapping *copy = &work->copies[(i / count) - 1];
        irk_mapping_set_value(copy, irk_loop_carried(wide, i % count), irk_loop_carried(wide, i));
        irk_mapping_set_value(copy, irk_op_result(wide, i % count), irk_op_result(wide, i));
    }
    return wide;
}

/* Repeats the ops from `first` up to the next loop or terminator, and returns that. */
static irk_op repeat_run(const jam *work, irk_op first, bool is_counter_used) {
    irk_op end = first;
    while (!is_loop(end) && irk_op_next(end).index) {
        end = irk_op_next(end);
    }
    irk_op last = irk_op_previous(end);
    for (uint32_t copy = 0; copy < work->copy_count && !IRK_SAME(first, end); copy++) {
        if (is_counter_used) {
            advance_counter(work, copy, irk_before(end));
        }
        irk_clone_ops(first, last, irk_before(end), &work->copies[copy]);
    }
    return end;
}

static void jam_bodies(const jam *work) {
    bool is_counter_used = irk_value_is_used(irk_loop_counter(work->loop));
    irk_op op = irk_block_first_op(irk_loop_body(work->loop));
    while (irk_module_status(irk_op_module(work->loop)) == IRK_OK) {
        op = repeat_run(work, op, is_counter_used);
        if (is_loop(op)) {
            op = irk_block_first_op(
                irk_loop_body(irk_op_result_count(op) ? carry_for_all_copies(work, op) : op));
            continue;
        }
        irk_op finished = irk_op_parent(op);
        if (IRK_SAME(finished, work->loop)) {
            return;
        }
        irk_value_vector yielded = {0};
        list_for_all_copies(work, op, irk_op_operand_count(op), &yielded);
        irk_op_set_operands(op, yielded.items, yielded.count);
        irk_vector_free(irk_op_context(op), &yielded);
        op = irk_op_next(finished);
    }
}

static bool has_invariant_inner_bounds(irk_op loop) {
    IRK_WALK_PRE_ORDER(op, loop) {
        for (uint32_t i = 0; is_loop(op) && i < IRK_CONTROL_COUNT; i++) {
            if (irk_is_defined_inside(irk_op_operand(op, i), loop)) {
                return false;
            }
        }
    }
    return true;
}

/* Where an access stands: in which run of ops, counted in program order, and directly in which jammed loop.
 */
typedef struct {
    uint32_t run;
    uint32_t depth; /* Of that loop; 0 for the unrolled one. */
    irk_op loop;
} site;

typedef struct {
    irk_level copies; /* The first op is in an earlier copy than the second. */
    irk_access_vector accesses;
    IRK_VECTOR(site) sites;
} jam_survey;

static bool list_sites(jam_survey *survey, irk_op loop) {
    site here = {.loop = loop};
    irk_op op = irk_block_first_op(irk_loop_body(loop));
    bool is_whole = true;
    while (is_whole && (irk_op_next(op).index || here.depth)) {
        if (is_loop(op)) {
            here = (site){here.run + 1, here.depth + 1, op};
            op = irk_block_first_op(irk_loop_body(op));
        } else if (!irk_op_next(op).index) {
            op = irk_op_next(here.loop);
            here = (site){here.run + 1, here.depth - 1, irk_op_parent(here.loop)};
        } else {
            is_whole = irk_list_accesses(op, &survey->accesses);
            while (is_whole && survey->sites.count < survey->accesses.count) {
                is_whole = irk_vector_push(irk_op_context(op), &survey->sites, here);
            }
            op = irk_op_next(op);
        }
    }
    return is_whole;
}

/* Lists the inner loops around both sites, as many of the outermost as there is room for, and returns how
 * many there are. */
static uint32_t list_shared_loops(site left, site right, irk_op *loops) {
    while (!IRK_SAME(left.loop, right.loop)) {
        site *deeper = left.depth > right.depth ? &left : &right;
        *deeper = (site){deeper->run, deeper->depth - 1, irk_op_parent(deeper->loop)};
    }
    for (uint32_t depth = left.depth; depth > 0; depth--, left.loop = irk_op_parent(left.loop)) {
        if (depth < IRK_MOST_LEVELS) {
            loops[depth] = left.loop;
        }
    }
    return left.depth;
}

/* A later copy gets ahead of an earlier one in an earlier trip of a loop that they share, or else in an
 * earlier run. */
static bool may_overtake(irk_prover *prover, const void *user, const irk_access *first,
                         const irk_access *second) {
    const jam_survey *survey = user;
    site earlier = survey->sites.items[first - survey->accesses.items];
    site later = survey->sites.items[second - survey->accesses.items];
    irk_op loops[IRK_MOST_LEVELS];
    uint32_t depth = list_shared_loops(earlier, later, loops);
    irk_instances instances = {{survey->copies}, .level_count = 1};
    if (!irk_may_meet(prover, first, second, &instances)) {
        return false;
    }
    while (instances.level_count <= depth && instances.level_count < IRK_MOST_LEVELS) {
        irk_op inner = loops[instances.level_count];
        irk_level *level = &instances.levels[instances.level_count++];
        *level = irk_level_of(inner, inner, 1, IRK_ANY_TRIPS);
        if (irk_may_meet(prover, first, second, &instances)) {
            return true;
        }
        *level = irk_level_of(inner, inner, 0, 0);
    }
    return (later.run < earlier.run || depth >= IRK_MOST_LEVELS) &&
           irk_may_meet(prover, first, second, &instances);
}

static const char *check_dependences(irk_op loop, int64_t factor, irk_proof *proof) {
    irk_prover prover = {.proof = proof};
    jam_survey survey = {.copies = irk_level_of(loop, loop, 1 - factor, -1)};
    if (list_sites(&survey, loop)) {
        irk_prove_pairs(&prover, &survey.accesses, &survey.accesses, may_overtake, &survey);
    }
    irk_vector_free(irk_op_context(loop), &survey.accesses);
    irk_vector_free(irk_op_context(loop), &survey.sites);
    return irk_prover_finish(&prover, loop);
}

static const char *check_jamming(irk_op loop, irk_trip_range range, int64_t factor) {
    int64_t step = 0;
    if (irk_op_result_count(loop)) {
        return "the loop has results";
    }
    if (!has_invariant_inner_bounds(loop)) {
        return "the bounds of an inner loop are defined inside the loop";
    }
    if (range.trips % factor) {
        return "the factor does not divide the trip count";
    }
    if (__builtin_mul_overflow(range.step, factor, &step) || !irk_loop_can_count_to(loop, step)) {
        return "the new step would not fit the loop's type";
    }
    return irk_loop_check_budget(loop, factor);
}

const char *irk_loop_unroll_and_jam(irk_op loop, int64_t factor, irk_proof *proof) {
    irk_trip_range range;
    if (factor == 1 && is_loop(loop)) {
        return NULL;
    }
    if (factor < 1 || !is_loop(loop) || !irk_loop_constant_range(loop, &range)) {
        return "only an scf.for with constant bounds can be unrolled and jammed by a positive factor";
    }
    factor = IRK_MIN(factor, IRK_MAX(range.trips, 1));
    const char *refusal = check_jamming(loop, range, factor);
    refusal = refusal ? refusal : check_dependences(loop, factor, proof);
    if (refusal || !irk_op_previous(irk_loop_terminator(loop)).index) {
        return refusal;
    }
    irk_context *context = irk_op_context(loop);
    jam work = {loop, range.step, irk_allocate(context, (size_t)factor, sizeof *work.copies),
                (uint32_t)factor - 1};
    if (!work.copies) {
        return NULL;
    }
    for (uint32_t i = 0; i < work.copy_count; i++) {
        work.copies[i].context = context;
    }
    irk_builder builder = irk_builder_before(loop);
    irk_loop_constant(&builder, loop, factor); /* Unused, but part of what mlir-opt gives. */
    irk_op_set_operand(loop, IRK_STEP, irk_loop_constant(&builder, loop, range.step * factor));
    jam_bodies(&work);
    for (uint32_t i = 0; i < work.copy_count; i++) {
        irk_mapping_clear(&work.copies[i]);
    }
    irk_free(context, work.copies);
    irk_loop_promote(loop);
    return NULL;
}
