/* Fusion of chosen producers, which have no effects, into an op that is there. */
#include "dialects/scf/fold/hooks.h"
#include "ir/analysis/effects.h"
#include "ir/ops/uses.h"
#include "passes/structured/fusion.h"
#include "passes/structured/nest.h"
#include "passes/structured/partition.h"
#include "passes/structured/producer.h"

typedef struct {
    irk_op op;
    uint32_t position;
} use_site;

typedef struct {
    irk_op container;
    IRK_VECTOR(use_site) sites;
} use_list;

static void add_if_inside(void *user, irk_op op, uint32_t position) {
    use_list *list = user;
    if (irk_op_contains(list->container, op)) {
        (void)irk_vector_push(irk_op_context(op), &list->sites, (use_site){op, position});
    }
}

/* The uses by the container and by the ops in it, in program order. */
static use_list uses_in(irk_op container, irk_value value) {
    use_list list = {.container = container};
    irk_value_visit_uses(value, add_if_inside, &list);
    return list;
}

static bool is_used_in(irk_op container, irk_op producer) {
    for (uint32_t i = 0; i < irk_op_result_count(producer); i++) {
        IRK_FOR_EACH_USE(use, irk_op_result(producer, i)) {
            if (irk_op_contains(container, irk_use_op(use))) {
                return true;
            }
        }
    }
    return false;
}

/* The argument of an `scf.forall` that one of its operands starts; none for any other operand or op. */
static irk_value shared_argument(irk_op container, uint32_t operand) {
    uint32_t first = irk_nest_init_position(container, 0);
    return irk_op_is(container, "scf.forall") && operand >= first
               ? irk_nest_carried(container, operand - first)
               : (irk_value){container.body, 0};
}

/* The one insertion into a shared output, or none. */
static irk_op only_insertion(irk_op forall, irk_value shared) {
    irk_op found = {forall.body, 0};
    IRK_FOR_EACH_OP(op, irk_forall_insertions(forall)) {
        if (!irk_op_is(op, "tensor.parallel_insert_slice") ||
            (found.index && IRK_SAME(irk_op_operand(op, 1), shared))) {
            return (irk_op){forall.body, 0};
        }
        found = IRK_SAME(irk_op_operand(op, 1), shared) ? op : found;
    }
    return found;
}

static bool has_box(irk_op op, const irk_box *wanted) {
    irk_box box;
    return irk_box_of(op, &box) && irk_same_box(&box, wanted);
}

/* Whether each thread reads only the part of a shared output that it writes, and these are all of it. Then
 * nothing is left of what the output starts as. */
static bool is_replaced_by_parts(irk_op forall, irk_value shared, irk_value produced) {
    irk_op insertion = only_insertion(forall, shared);
    irk_box box;
    if (!insertion.index || !irk_box_of(insertion, &box)) {
        return false;
    }
    IRK_FOR_EACH_USE(use, shared) {
        irk_op user = irk_use_op(use);
        bool is_target = IRK_SAME(user, insertion) && irk_use_position(use) == 1;
        if (!is_target && !(irk_can_compute_slice(produced, user) && has_box(user, &box))) {
            return false;
        }
    }
    return irk_box_partitions(&box, shared, irk_op_parent(insertion), forall);
}

static void add_fused(irk_fusion *fusion, irk_op op) {
    (void)irk_vector_push(irk_op_context(fusion->container), &fusion->fused, op);
}

static void fuse_shared_output(irk_fusion *fusion, irk_value produced, uint32_t operand) {
    irk_op forall = fusion->container;
    irk_value shared = shared_argument(forall, operand);
    bool is_replaced = irk_destination_of(produced).index && is_replaced_by_parts(forall, shared, produced);
    use_list uses = uses_in(forall, shared);
    for (uint32_t i = 0; i < uses.sites.count; i++) {
        irk_op slice = uses.sites.items[i].op;
        if (irk_can_compute_slice(produced, slice)) {
            add_fused(fusion, irk_compute_slice(produced, slice, is_replaced ? shared : (irk_value){0}));
            irk_op_erase(slice);
        }
    }
    if (is_replaced) {
        irk_op_set_operand(forall, operand, irk_destination_of(produced));
    }
    irk_vector_free(irk_op_context(forall), &uses.sites);
}

static bool stands_behind(irk_op op, irk_op container) {
    while (op.index && !IRK_SAME(irk_op_block(op), irk_op_block(container))) {
        op = irk_op_parent(op);
    }
    return op.index && irk_op_is_before(container, op);
}

/* As in mlir-opt, only an op that lists its iterators has its result gathered from the tiles. */
static bool can_gather(irk_op forall, irk_value produced, irk_op slice, const irk_box *box) {
    bool is_wanted = false;
    IRK_FOR_EACH_USE(use, produced) {
        is_wanted |= stands_behind(irk_use_op(use), forall);
    }
    const irk_structured_fact *fact = irk_op_facts_of(irk_value_defining_op(produced))->structured;
    return is_wanted && fact && fact->iterators.kind && irk_op_is(forall, "scf.forall") &&
           IRK_SAME(irk_op_parent(slice), forall) && irk_box_partitions(box, produced, slice, forall);
}

/* Returns the new argument. */
static irk_value add_shared_output(irk_fusion *fusion, irk_value init) {
    irk_op old = fusion->container;
    irk_context *context = irk_op_context(old);
    irk_type_vector types = {0};
    irk_value_vector inits = {0};
    irk_value shared = {old.body, 0};
    if (irk_append_result_types(old, &types) && irk_vector_push(context, &types, irk_value_type(init)) &&
        irk_append_operands(old, irk_nest_init_position(old, 0), irk_op_result_count(old), &inits) &&
        irk_vector_push(context, &inits, init)) {
        fusion->container = irk_rebuild_with_results(old, &types);
        irk_op_set_operand_group(fusion->container, "outputs", inits.items, inits.count);
        irk_replace_by_results(old, fusion->container, 0);
        shared = irk_block_add_argument(irk_op_entry_block(fusion->container, 0), irk_value_type(init),
                                        irk_value_location(init));
    }
    irk_vector_free(context, &types);
    irk_vector_free(context, &inits);
    return shared;
}

typedef struct {
    irk_op forall;
    irk_value gathered;
} redirection;

static void redirect_if_behind(void *user, irk_op op, uint32_t position) {
    const redirection *to = user;
    if (stands_behind(op, to->forall)) {
        irk_op_set_operand(op, position, to->gathered);
    }
}

/* Has the loop hand out the whole result, so that the users behind it need no second computation. */
static irk_op compute_and_gather(irk_fusion *fusion, irk_value produced, irk_op slice, const irk_box *box) {
    irk_value shared = add_shared_output(fusion, irk_destination_of(produced));
    irk_op forall = fusion->container;
    irk_op tile = irk_compute_slice(produced, slice, shared);
    irk_builder builder = {irk_at_end(irk_forall_insertions(forall)), irk_op_location(slice)};
    if (irk_module_status(irk_op_module(forall)) == IRK_OK) {
        irk_build_insertion(&builder, irk_op_result(tile, irk_value_position(produced)), shared, box);
        irk_value_visit_uses(produced, redirect_if_behind,
                             &(redirection){forall, irk_op_result(forall, irk_op_result_count(forall) - 1)});
    }
    return tile;
}

/* A producer that overwrites the tensor that the loop shares may as well work in the thread's own part of
 * that, which saves a buffer later. Gives that argument, or none. */
static irk_value scratch_for(irk_op forall, irk_value produced, const irk_box *box) {
    irk_op producer = irk_value_defining_op(produced);
    irk_block body = irk_op_entry_block(producer, 0);
    uint32_t output = irk_nest_init_position(producer, irk_value_position(produced));
    bool overwrites = irk_op_is(forall, "scf.forall") && irk_op_is_structured(producer) && body.index &&
                      !irk_value_is_used(irk_block_argument(body, output));
    for (uint32_t i = 0; overwrites && i < irk_op_result_count(forall); i++) {
        irk_op insertion = only_insertion(forall, irk_nest_carried(forall, i));
        if (IRK_SAME(irk_op_operand(forall, irk_nest_init_position(forall, i)),
                     irk_destination_of(produced)) &&
            insertion.index && has_box(insertion, box)) {
            return irk_nest_carried(forall, i);
        }
    }
    return (irk_value){forall.body, 0};
}

static void fuse_slice(irk_fusion *fusion, irk_value produced, irk_op slice) {
    irk_box box;
    irk_box_of(slice, &box);
    add_fused(fusion,
              can_gather(fusion->container, produced, slice, &box)
                  ? compute_and_gather(fusion, produced, slice, &box)
                  : irk_compute_slice(produced, slice, scratch_for(fusion->container, produced, &box)));
    irk_op_erase(slice);
}

static void fuse_copy(irk_fusion *fusion, irk_value produced, use_site use) {
    irk_op parent = irk_op_parent(use.op);
    irk_op before = irk_op_is(parent, "scf.forall.in_parallel") ? parent : use.op;
    irk_op copy = irk_op_clone(irk_value_defining_op(produced), irk_before(before), NULL);
    irk_op_set_operand(use.op, use.position, irk_op_result(copy, irk_value_position(produced)));
    add_fused(fusion, copy);
}

static void fuse_result(irk_fusion *fusion, irk_value produced) {
    irk_op first_container = fusion->container;
    use_list uses = uses_in(first_container, produced);
    for (uint32_t i = 0; i < uses.sites.count && irk_module_status(produced.body->module) == IRK_OK; i++) {
        use_site use = uses.sites.items[i];
        if (IRK_SAME(use.op, first_container)) {
            fuse_shared_output(fusion, produced, use.position);
        } else if (irk_can_compute_slice(produced, use.op)) {
            fuse_slice(fusion, produced, use.op);
        } else {
            fuse_copy(fusion, produced, use);
        }
    }
    irk_vector_free(irk_op_context(first_container), &uses.sites);
}

static bool has_computable_slice(irk_value shared, irk_value produced) {
    IRK_FOR_EACH_USE(use, shared) {
        if (irk_can_compute_slice(produced, irk_use_op(use))) {
            return true;
        }
    }
    return false;
}

static const char *check_producer(irk_op container, irk_op producer, bool feeds_another) {
    if (!feeds_another && !is_used_in(container, producer)) {
        return "the containing op does not use the producer";
    }
    if (!irk_op_is_effect_free(producer)) {
        return "the producer may have memory effects, so it cannot run later or more often";
    }
    for (uint32_t i = 0; i < irk_op_operand_count(container); i++) {
        irk_value operand = irk_op_operand(container, i);
        irk_value shared = shared_argument(container, i);
        if (IRK_SAME(irk_value_defining_op(operand), producer) &&
            !(shared.index && has_computable_slice(shared, operand))) {
            return "the producer's result is an operand of the containing op, and no shared output of an "
                   "scf.forall whose slices it can compute";
        }
    }
    return NULL;
}

/* The producers, each once. One's turn comes when all that use it have had theirs. */
typedef struct {
    irk_context *context;
    irk_op_vector ops;
    irk_map numbers;          /* Counted from 1. */
    irk_index_vector waiting; /* For each, its uses by those whose turn is still to come. */
} schedule;

/* Counts the producer's uses of others in or out. Returns the first whose count that brings to 0. */
static uint32_t count_uses(schedule *turns, irk_op producer, bool adds) {
    uint32_t first_ready = turns->ops.count;
    IRK_WALK_PRE_ORDER(op, producer) {
        for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
            uint32_t number = (uint32_t)irk_map_get(
                &turns->numbers, IRK_HANDLE_KEY(irk_value_defining_op(irk_op_operand(op, i))));
            if (number) {
                turns->waiting.items[number - 1] += adds ? 1 : UINT32_MAX;
                first_ready =
                    turns->waiting.items[number - 1] ? first_ready : IRK_MIN(first_ready, number - 1);
            }
        }
    }
    return first_ready;
}

static bool plan_turns(schedule *turns, const irk_op *producers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!irk_map_get(&turns->numbers, IRK_HANDLE_KEY(producers[i])) &&
            !(irk_vector_push(turns->context, &turns->ops, producers[i]) &&
              irk_map_set(turns->context, &turns->numbers, IRK_HANDLE_KEY(producers[i]), turns->ops.count))) {
            return false;
        }
    }
    if (!irk_vector_resize(turns->context, &turns->waiting, turns->ops.count)) {
        return false;
    }
    for (uint32_t i = 0; i < turns->ops.count; i++) {
        count_uses(turns, turns->ops.items[i], true);
    }
    return true;
}

static void take_turns(irk_fusion *fusion, schedule *turns) {
    for (uint32_t next = 0; next < turns->ops.count;) {
        if (turns->waiting.items[next]) {
            next++;
            continue;
        }
        irk_op producer = turns->ops.items[next];
        for (uint32_t i = 0; i < irk_op_result_count(producer); i++) {
            fuse_result(fusion, irk_op_result(producer, i));
        }
        turns->waiting.items[next] = UINT32_MAX;
        uint32_t ready = count_uses(turns, producer, false);
        next = IRK_MIN(next, ready);
    }
}

const char *irk_fuse_into(irk_fusion *fusion, const irk_op *producers, uint32_t count) {
    schedule turns = {.context = irk_op_context(fusion->container)};
    const char *refusal = plan_turns(&turns, producers, count) ? NULL : "memory ran out";
    for (uint32_t i = 0; i < turns.ops.count && !refusal; i++) {
        fusion->culprit = turns.ops.items[i];
        refusal = check_producer(fusion->container, fusion->culprit, turns.waiting.items[i]);
    }
    if (!refusal) {
        take_turns(fusion, &turns);
    }
    irk_vector_free(turns.context, &turns.ops);
    irk_vector_free(turns.context, &turns.waiting);
    irk_map_free(turns.context, &turns.numbers);
    return refusal;
}
