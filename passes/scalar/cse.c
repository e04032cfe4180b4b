/* Walks the dominator trees of a body with a table of the ops that dominate the current one. */
#include "ir/analysis/dominance.h"
#include "ir/analysis/effects.h"
#include "ir/analysis/facts.h"
#include "ir/ops/uses.h"
#include "passes/driver/bodies.h"
#include "passes/driver/equivalence.h"
#include "passes/scalar/standard.h"

typedef struct {
    uint32_t op;
    uint32_t hash;
    uint32_t shadowed; /* The entry that was first in its bucket before it. */
    uint32_t writes;   /* How many ops that may write had been passed. */
} known_op;

typedef struct {
    uint32_t dominator;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t height; /* Of the table when the block was entered. */
    uint32_t floor;  /* Entries below it lie outside an opaque op, which may be isolated from above. */
} block_scope;

typedef struct {
    irk_op root;
    irk_dominance dominance;
    uint32_t *buckets; /* In one block with `known` and `scopes`. */
    uint32_t bucket_mask;
    known_op *known; /* A stack whose first entry stands for none. */
    uint32_t height;
    block_scope *scopes;
    uint32_t writes;
} eliminator;

static known_op *find_equivalent(eliminator *state, irk_op op, uint32_t hash) {
    uint32_t floor = state->scopes[irk_op_row_of(op)->block].floor;
    for (uint32_t at = state->buckets[hash & state->bucket_mask]; at >= floor;
         at = state->known[at].shadowed) {
        if (state->known[at].hash == hash &&
            irk_ops_are_equivalent((irk_op){op.body, state->known[at].op}, op)) {
            return &state->known[at];
        }
    }
    return NULL;
}

static void replace(irk_op op, irk_op original) {
    irk_value only = irk_op_result(original, 0);
    irk_value_vector results = {&only, IRK_MIN(irk_op_result_count(op), 1U), 0};
    for (uint32_t i = 1; i < irk_op_result_count(op); i++) {
        if (!irk_vector_push(irk_op_context(op), &results, irk_op_result(original, i))) {
            break;
        }
    }
    irk_op_replace(op, results.items, results.count);
    irk_vector_free(irk_op_context(op), &results);
}

static bool holds_convergent_op(irk_op root) {
    IRK_WALK_PRE_ORDER(op, root) {
        if (irk_op_facts_of(op)->is_convergent) {
            return true;
        }
    }
    return false;
}

/* An op that reads may stand for another only in one block, with no write between them. So may a convergent
 * one, since other lanes may run another block. */
static void simplify(eliminator *state, irk_op op) {
    uint32_t effects = irk_op_is_effect_free(op) ? 0 : irk_op_effect_kinds(op);
    state->writes += (effects & IRK_EFFECT_WRITE) != 0;
    if (!irk_op_is_used(op) && irk_op_is_removable(op)) {
        irk_op_erase(op);
        return;
    }
    bool only_reads = effects == IRK_EFFECT_READ && !irk_op_has_trait(op, IRK_TRAIT_RECURSIVE_EFFECTS);
    if ((effects && !only_reads) || irk_op_inner_body(op) ||
        irk_op_has_trait(op, IRK_TRAIT_TERMINATOR | IRK_TRAIT_SYMBOL)) {
        return;
    }
    uint32_t hash = (uint32_t)irk_op_hash_meaning(op);
    known_op *known = find_equivalent(state, op, hash);
    irk_op original = {op.body, known ? known->op : 0};
    bool shares_block = known && IRK_SAME(irk_op_block(original), irk_op_block(op));
    if (shares_block ? !effects || known->writes == state->writes
                     : known && !effects && !holds_convergent_op(op)) {
        replace(op, original);
    } else if (shares_block) {
        *known = (known_op){op.index, hash, known->shadowed, state->writes};
    } else {
        uint32_t *bucket = &state->buckets[hash & state->bucket_mask];
        state->known[state->height] = (known_op){op.index, hash, *bucket, state->writes};
        *bucket = state->height++;
    }
}

static irk_block enter(eliminator *state, irk_block block, uint32_t floor) {
    state->scopes[block.index].height = state->height;
    state->scopes[block.index].floor = floor;
    return block;
}

static void leave(eliminator *state, irk_block block) {
    while (state->height > state->scopes[block.index].height) {
        const known_op *last = &state->known[--state->height];
        state->buckets[last->hash & state->bucket_mask] = last->shadowed;
    }
}

/* Enters the first region from `region` on that has a block; none if there is none. */
static irk_block enter_region(eliminator *state, irk_region region) {
    while (region.index && !irk_region_first_block(region).index) {
        region = irk_region_next(region);
    }
    irk_block entry = irk_region_first_block(region);
    for (irk_block block = irk_region_last_block(region); block.index != entry.index;
         block = irk_block_previous(block)) {
        uint32_t dominator = irk_block_immediate_dominator(&state->dominance, block).index;
        if (dominator) {
            state->scopes[block.index].dominator = dominator;
            state->scopes[block.index].next_sibling = state->scopes[dominator].first_child;
            state->scopes[dominator].first_child = block.index;
        }
    }
    irk_op parent = irk_region_parent(region);
    bool is_sealed = IRK_SAME(parent, state->root) || !irk_op_kind_of(parent)->definition;
    return enter(state, entry, is_sealed ? state->height : state->scopes[irk_op_block(parent).index].floor);
}

/* After the last op of a block, enters the next in the dominator tree or else the op's next region. */
static irk_block enter_next(eliminator *state, irk_block block) {
    uint32_t floor = state->scopes[block.index].floor;
    if (state->scopes[block.index].first_child) {
        return enter(state, (irk_block){block.body, state->scopes[block.index].first_child}, floor);
    }
    irk_region region = irk_block_region(block);
    for (; block.index; block.index = state->scopes[block.index].dominator) {
        leave(state, block);
        if (state->scopes[block.index].next_sibling) {
            return enter(state, (irk_block){block.body, state->scopes[block.index].next_sibling}, floor);
        }
    }
    return enter_region(state, irk_region_next(region));
}

/* An op is simplified after the ops inside it. */
static void walk(eliminator *state) {
    irk_block block = enter_region(state, irk_op_region(state->root, 0));
    irk_op op = irk_block_first_op(block);
    while (block.index) {
        irk_block entered = {block.body, 0};
        if (!op.index) {
            entered = enter_next(state, block);
            op = irk_block_parent(block);
        } else if (irk_structure_row_of(op)->region_count && !irk_op_inner_body(op)) {
            entered = enter_region(state, irk_op_region(op, 0));
        }
        if (entered.index || IRK_SAME(op, state->root)) {
            block = entered;
            op = irk_block_first_op(block);
            continue;
        }
        irk_op finished = op;
        block = irk_op_block(op);
        op = irk_op_next(op);
        simplify(state, finished);
    }
}

static irk_status eliminate_in_body(void *user, irk_op root, uint32_t worker) {
    (void)user;
    (void)worker;
    irk_context *context = irk_op_context(root);
    if (!irk_op_region(root, 0).index) {
        return irk_module_status(irk_op_module(root));
    }
    const irk_body_rows *rows = &irk_body_inside(root)->rows;
    uint32_t bucket_count = 2U << (31U - (uint32_t)__builtin_clz(rows->ops.count));
    size_t size = (rows->ops.count * sizeof(known_op)) + (rows->blocks.count * sizeof(block_scope)) +
                  (bucket_count * sizeof(uint32_t));
    eliminator state = {.root = root,
                        .bucket_mask = bucket_count - 1,
                        .known = irk_reallocate(context, NULL, size, 1),
                        .height = 1};
    if (state.known) {
        state.scopes = memset(state.known + rows->ops.count, 0, rows->blocks.count * sizeof *state.scopes);
        state.buckets = memset(state.scopes + rows->blocks.count, 0, bucket_count * sizeof *state.buckets);
        walk(&state);
    }
    irk_dominance_free(context, &state.dominance);
    irk_free(context, state.known);
    return irk_module_status(irk_op_module(root));
}

irk_status irk_eliminate_common_subexpressions(irk_op root) {
    return irk_for_each_body(root, eliminate_in_body, NULL);
}

static irk_status run(void *user, irk_op op, const irk_pass_arguments *arguments) {
    (void)user;
    (void)arguments;
    return irk_eliminate_common_subexpressions(op);
}

const irk_pass irk_cse_pass = {.name = "cse", .run = run};
