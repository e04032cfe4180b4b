#include "ir/ops/uses.h"
#include "passes/loop/dependence.h"
#include "passes/loop/internal.h"

/* The op itself or its ancestor that stands in `block`; none if there is neither. */
static irk_op ancestor_in(irk_block block, irk_op op) {
    while (op.index && !IRK_SAME(irk_op_block(op), block)) {
        op = irk_op_parent(op);
    }
    return op;
}

static bool can_sink(irk_op target, irk_op source) {
    for (uint32_t i = 0; i < irk_op_result_count(target); i++) {
        IRK_FOR_EACH_USE(use, irk_op_result(target, i)) {
            irk_op user = ancestor_in(irk_op_block(source), irk_use_op(use));
            if (user.index && !irk_op_is_before(source, user)) {
                return false;
            }
        }
    }
    return true;
}

static bool can_rise(irk_op target, irk_op source) {
    irk_value_vector captures = {0};
    bool is_possible = irk_list_captures(target, &captures);
    for (uint32_t i = 0; i < captures.count && is_possible; i++) {
        irk_op definition = irk_value_defining_op(captures.items[i]);
        is_possible =
            !IRK_SAME(irk_op_block(definition), irk_op_block(source)) || irk_op_is_before(definition, source);
    }
    irk_vector_free(irk_op_context(target), &captures);
    return is_possible;
}

static bool have_same_control(irk_op left, irk_op right) {
    static const char *const attributes[] = {"unsignedCmp", "staticLowerBound", "staticUpperBound",
                                             "staticStep", "mapping"};
    uint32_t count = irk_loop_init_position(left, 0);
    bool is_same = (irk_op_is(left, "scf.for") || irk_op_is(left, "scf.forall")) &&
                   irk_string_equal(irk_op_name(left), irk_op_name(right)) &&
                   count == irk_loop_init_position(right, 0);
    for (uint32_t i = 0; i < count && is_same; i++) {
        is_same = IRK_SAME(irk_op_operand(left, i), irk_op_operand(right, i));
    }
    for (size_t i = 0; i < IRK_COUNT_OF(attributes) && is_same; i++) {
        is_same = irk_attribute_equal(irk_op_module(left), irk_op_attribute(left, attributes[i]),
                                      irk_op_attribute(right, attributes[i]));
    }
    return is_same;
}

/* The two loops in program order, and the accesses of their bodies. */
typedef struct {
    irk_op loops[2];
    irk_access_vector accesses[2];
    bool is_assumed;
} siblings;

/* Compares runs in one trip, or for `scf.forall` at one point. */
static irk_instances same_trip(const siblings *pair) {
    const irk_op *loops = pair->loops;
    if (irk_op_is(loops[0], "scf.for")) {
        return (irk_instances){{irk_level_of(loops[0], loops[1], 0, 0)}, .level_count = 1};
    }
    uint32_t rank = irk_block_argument_count(irk_loop_body(loops[0])) - irk_op_result_count(loops[0]);
    irk_instances instances = {.level_count = rank <= IRK_MOST_LEVELS ? rank : 0};
    for (uint32_t i = 0; i < instances.level_count; i++) {
        int64_t step = irk_mixed_entry(loops[0], "staticStep", "dynamicStep", i).number;
        instances.levels[i] = (irk_level){
            {irk_block_argument(irk_loop_body(loops[0]), i), irk_block_argument(irk_loop_body(loops[1]), i)},
            .step = IRK_MAX(step, 0)};
    }
    return instances;
}

/* The points of an `scf.forall` run in any order, so none of one loop may meet another of the other. */
static bool may_meet_elsewhere(irk_prover *prover, const irk_access *first, const irk_access *second,
                               irk_instances instances) {
    for (uint32_t i = 0; i < instances.level_count; i++) {
        instances.levels[i].least = -IRK_ANY_TRIPS;
        instances.levels[i].most = IRK_ANY_TRIPS;
    }
    for (uint32_t i = 0; i < 2 * instances.level_count; i++) {
        irk_instances apart = instances;
        *(i % 2 ? &apart.levels[i / 2].least : &apart.levels[i / 2].most) = i % 2 ? 1 : -1;
        if (irk_may_meet(prover, first, second, &apart)) {
            return true;
        }
    }
    return !instances.level_count && irk_may_meet(prover, first, second, &instances);
}

/* A trip of the later loop gets ahead of the later trips of the earlier loop. */
static bool may_overtake(irk_prover *prover, const void *user, const irk_access *first,
                         const irk_access *second) {
    const siblings *pair = user;
    if (!irk_op_is(pair->loops[0], "scf.for")) {
        return may_meet_elsewhere(prover, first, second, same_trip(pair));
    }
    irk_instances later = {{irk_level_of(pair->loops[0], pair->loops[1], 1, IRK_ANY_TRIPS)},
                           .level_count = 1};
    return irk_may_meet(prover, first, second, &later);
}

/* What irkit can see to be one buffer is not taken on trust. */
static bool may_meet_in_trip(irk_prover *prover, const void *user, const irk_access *first,
                             const irk_access *second) {
    const siblings *pair = user;
    irk_instances instances = same_trip(pair);
    return (!pair->is_assumed || (first->memory.index && irk_roots_are_same(&first->root, &second->root))) &&
           irk_may_meet(prover, first, second, &instances);
}

static bool may_meet_at_all(irk_prover *prover, const void *user, const irk_access *first,
                            const irk_access *second) {
    (void)user;
    return irk_may_meet(prover, first, second, &(irk_instances){0});
}

/* The target passes the ops between the loops. */
static void check_move(irk_prover *prover, const siblings *pair, irk_op target) {
    irk_access_vector moving = {0};
    irk_access_vector passed = {0};
    irk_list_accesses(target, &moving);
    for (irk_op op = irk_op_next(pair->loops[0]); !IRK_SAME(op, pair->loops[1]); op = irk_op_next(op)) {
        irk_list_accesses(op, &passed);
    }
    irk_prove_pairs(prover, &moving, &passed, may_meet_at_all, NULL);
    irk_vector_free(irk_op_context(target), &moving);
    irk_vector_free(irk_op_context(target), &passed);
}

/* mlir-opt runs the target's body first even if the source stood first. `*source_leads` is set where that
 * would swap what depends on each other. */
static const char *check_dependences(irk_op target, irk_op source, irk_proof *proof, bool *source_leads) {
    bool rises = irk_op_is_before(source, target);
    siblings pair = {{rises ? source : target, rises ? target : source}, .is_assumed = proof->is_assumed};
    for (size_t i = 0; i < IRK_COUNT_OF(pair.loops); i++) {
        IRK_FOR_EACH_OP(op, irk_loop_body(pair.loops[i])) {
            irk_list_accesses(op, &pair.accesses[i]);
        }
    }
    irk_prover prover = {.proof = proof};
    check_move(&prover, &pair, target);
    irk_prove_pairs(&prover, &pair.accesses[0], &pair.accesses[1], may_overtake, &pair);
    irk_prover order = {.proof = &(irk_proof){0}};
    if (rises && !prover.refusal) {
        irk_prove_pairs(&order, &pair.accesses[0], &pair.accesses[1], may_meet_in_trip, &pair);
    }
    *source_leads = irk_prover_finish(&order, target) != NULL;
    irk_vector_free(irk_op_context(target), &pair.accesses[0]);
    irk_vector_free(irk_op_context(target), &pair.accesses[1]);
    return irk_prover_finish(&prover, target);
}

/* Moves the body of `loop`, whose carried values are those of `fused` from `first` on, to the end of that. */
static void take_body(irk_op fused, irk_op loop, uint32_t first) {
    irk_block body = irk_loop_body(loop);
    uint32_t counter_count = irk_block_argument_count(body) - irk_op_result_count(loop);
    for (uint32_t i = 0; i < irk_block_argument_count(body); i++) {
        irk_value_replace_uses(irk_block_argument(body, i),
                               irk_block_argument(irk_loop_body(fused), i < counter_count ? i : first + i));
    }
    irk_block_move_ops(body, irk_at_end(irk_loop_body(fused)));
}

/* An `scf.yield` holds what it passes on as operands, and an `scf.forall.in_parallel` as ops. */
static void merge_terminators(irk_op first, irk_op second) {
    irk_value_vector yielded = {0};
    irk_append_operands(first, 0, irk_op_operand_count(first), &yielded);
    irk_append_operands(second, 0, irk_op_operand_count(second), &yielded);
    irk_op_set_operands(second, yielded.items, yielded.count);
    irk_vector_free(irk_op_context(first), &yielded);
    if (irk_op_region_count(first)) {
        irk_block_move_ops(irk_op_entry_block(first, 0), irk_at_start(irk_op_entry_block(second, 0)));
    }
    irk_op_erase(first);
}

const char *irk_loop_fuse_siblings(irk_op target, irk_op source, irk_proof *proof, irk_op *fused) {
    if (IRK_SAME(target, source) || !IRK_SAME(irk_op_block(target), irk_op_block(source))) {
        return "target and source must be different loops of one block";
    }
    if (!have_same_control(target, source)) {
        return "both must be scf.for or scf.forall, with the same values as bounds and steps";
    }
    if (irk_op_is_before(target, source) && !can_sink(target, source)) {
        return "a result of the target is used before the source has ended";
    }
    if (irk_op_is_before(source, target) && !can_rise(target, source)) {
        return "the target uses a value that is not defined before the source";
    }
    bool source_leads = false;
    const char *refusal = check_dependences(target, source, proof, &source_leads);
    if (refusal) {
        return refusal;
    }
    irk_builder builder = irk_builder_after(source);
    irk_value_vector inits = {0};
    irk_loop_list_inits(target, &inits);
    irk_loop_list_inits(source, &inits);
    *fused = irk_loop_create_like(&builder, source, &inits);
    irk_vector_free(irk_op_context(source), &inits);
    irk_op terminators[] = {irk_loop_terminator(target), irk_loop_terminator(source)};
    if (source_leads) {
        take_body(*fused, source, irk_op_result_count(target));
        take_body(*fused, target, 0);
        irk_op_move(terminators[1], irk_at_end(irk_loop_body(*fused)), NULL);
    } else {
        take_body(*fused, target, 0);
        take_body(*fused, source, irk_op_result_count(target));
    }
    merge_terminators(terminators[0], terminators[1]);
    irk_replace_by_results(source, *fused, irk_op_result_count(target));
    irk_replace_by_results(target, *fused, 0);
    return NULL;
}
