/* The ops that restructure `scf`. passes/loop/ does the work. */
#include "dialects/scf/fold/hooks.h"
#include "irkit/symbols.h"
#include "passes/loop/loop.h"
#include "passes/transform/ops.h"
#include "passes/transform/refusal.h"

/* Adds an op to the first result, unless the transformation that would make it was refused. */
static irk_outcome deliver(irk_transform *state, irk_op target, const char *refusal, const irk_op *result) {
    if (!refusal) {
        irk_add_result_op(state, 0, *result);
    }
    return irk_outcome_of_refusal(state, target, refusal);
}

/* As `deliver`, naming the ops that stand in the way of the proof. `result` may be NULL. */
static irk_outcome conclude(irk_transform *state, irk_op target, const char *refusal, const irk_proof *proof,
                            const irk_op *result) {
    if (!refusal && result) {
        irk_add_result_op(state, 0, *result);
    }
    return irk_outcome_of_proof(state, target, refusal, proof);
}

static irk_outcome apply_unroll(irk_transform *state, irk_op op, irk_op target) {
    return irk_outcome_of_refusal(state, target, irk_loop_unroll(target, irk_op_integer(op, "factor", 0)));
}

static irk_outcome apply_unroll_and_jam(irk_transform *state, irk_op op, irk_op target) {
    irk_proof proof = irk_proof_for(op);
    const char *refusal = irk_loop_unroll_and_jam(target, irk_op_integer(op, "factor", 0), &proof);
    return conclude(state, target, refusal, &proof, NULL);
}

static irk_outcome apply_promote(irk_transform *state, irk_op op, irk_op target) {
    (void)op;
    if (!irk_op_has_trait(target, IRK_TRAIT_LOOP)) {
        return irk_outcome_of_refusal(state, target, "the payload op is not a loop");
    }
    irk_loop_promote(target);
    return IRK_SUCCESS;
}

static irk_outcome apply_hoist_subsets(irk_transform *state, irk_op op, irk_op target) {
    if (!irk_op_has_trait(target, IRK_TRAIT_LOOP)) {
        return irk_outcome_of_refusal(state, target, "the payload op is not a loop");
    }
    irk_proof proof = irk_proof_for(op);
    irk_loop_hoist_subsets(target, &proof);
    return IRK_SUCCESS;
}

static irk_outcome apply_peel(irk_transform *state, irk_op op, irk_op target) {
    irk_op peeled = IRK_NO_PAYLOAD;
    bool is_front = irk_op_integer(op, "peel_front", false);
    const char *refusal = (is_front ? irk_loop_peel_first : irk_loop_peel_last)(target, &peeled);
    if (irk_op_result_count(op) == 2) {
        irk_add_result_op(state, 1, peeled);
        return deliver(state, target, refusal, &target);
    }
    /* Before release 19 the one result is the partial loop, or else the loop that needs no peeling. */
    bool is_tolerated =
        irk_op_is(target, "scf.for") && !irk_op_integer(op, "fail_if_already_divisible", false);
    return deliver(state, target, is_tolerated ? NULL : refusal, refusal ? &target : &peeled);
}

static irk_outcome apply_coalesce(irk_transform *state, irk_op op, irk_op target) {
    (void)op;
    return deliver(state, target, irk_loop_coalesce(target), &target);
}

static irk_outcome apply_pipeline(irk_transform *state, irk_op op, irk_op target) {
    irk_pipeline_timing timing = {irk_op_integer(op, "iteration_interval", 1),
                                  irk_op_integer(op, "read_latency", 10)};
    irk_op kernel = IRK_NO_PAYLOAD;
    irk_proof proof = irk_proof_for(op);
    return conclude(state, target, irk_loop_pipeline(target, timing, &proof, &kernel), &proof, &kernel);
}

static irk_outcome apply_fuse_sibling(irk_transform *state, irk_op op) {
    irk_op target = IRK_NO_PAYLOAD;
    irk_op source = IRK_NO_PAYLOAD;
    irk_op fused = IRK_NO_PAYLOAD;
    if (irk_single_operand(state, 0, IRK_DEFINITE_FAILURE, &target) ||
        irk_single_operand(state, 1, IRK_DEFINITE_FAILURE, &source)) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_proof proof = irk_proof_for(op);
    return conclude(state, target, irk_loop_fuse_siblings(target, source, &proof, &fused), &proof, &fused);
}

/* Kept from step to step, so that outlining in a `foreach` neither indexes a table nor tries a name twice. */
typedef struct {
    irk_symbol_tables *tables;
    irk_map table_numbers;
    irk_map next_suffixes; /* For a table and a name. */
    irk_buffer name;
} symbol_cache;

static void destroy_symbol_cache(irk_transform *state, void *object) {
    symbol_cache *cache = object;
    irk_symbol_tables_destroy(cache->tables);
    irk_map_free(state->context, &cache->table_numbers);
    irk_map_free(state->context, &cache->next_suffixes);
    irk_buffer_free(&cache->name);
}

static const irk_extension_kind symbol_cache_kind = {sizeof(symbol_cache), destroy_symbol_cache};

void irk_forget_symbols(irk_transform *state) {
    irk_transform_remove_extension(state, &symbol_cache_kind);
}

static symbol_cache *symbol_cache_of(irk_transform *state) {
    symbol_cache *cache = irk_transform_extension(state, &symbol_cache_kind);
    cache = cache ? cache : irk_transform_add_extension(state, &symbol_cache_kind);
    if (cache && !cache->tables) {
        *cache = (symbol_cache){irk_symbol_tables_create(state->context), .name.context = state->context};
    }
    return cache && cache->tables ? cache : NULL;
}

/* `wanted`, or else the first free one of `wanted_0`, `wanted_1` and so on. */
static irk_string free_name(irk_transform *state, symbol_cache *cache, const irk_symbol_table *symbols,
                            irk_string wanted) {
    uint64_t table_key = IRK_HANDLE_KEY(irk_symbol_table_op(symbols));
    if (!irk_map_get(&cache->table_numbers, table_key)) {
        irk_map_set(state->context, &cache->table_numbers, table_key, cache->table_numbers.count + 1);
    }
    uint64_t key = irk_pair((uint32_t)irk_map_get(&cache->table_numbers, table_key),
                            irk_string_attribute(state->module, wanted).id);
    irk_string name = wanted;
    for (uint64_t suffix = irk_map_get(&cache->next_suffixes, key);
         !cache->name.failed && irk_symbol_table_lookup(symbols, name).index; suffix++) {
        cache->name.size = 0;
        irk_buffer_format(&cache->name, "%.*s_%u", IRK_SPELL(wanted), (uint32_t)suffix);
        name = irk_buffer_string(&cache->name);
        irk_map_set(state->context, &cache->next_suffixes, key, suffix);
    }
    return name;
}

static irk_outcome outline_one(irk_transform *state, symbol_cache *cache, irk_op target) {
    irk_op table = irk_symbol_nearest_table(irk_op_parent(target));
    if (!table.index) {
        return irk_outcome_of_refusal(state, target, "the op lies in no known symbol table");
    }
    irk_symbol_table *symbols = irk_symbol_tables_get(cache->tables, table);
    if (!symbols || irk_check_outside_script(state, target)) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_op function = IRK_NO_PAYLOAD;
    irk_op call = IRK_NO_PAYLOAD;
    irk_string name = free_name(state, cache, symbols, irk_script_string(state->step->op, "func_name"));
    irk_proof proof = irk_proof_for(state->step->op);
    const char *refusal = irk_outline(target, name, symbols, &proof, &function, &call);
    irk_add_result_op(state, 1, call);
    return conclude(state, target, refusal, &proof, &function);
}

static irk_outcome apply_outline(irk_transform *state, irk_op op) {
    (void)op;
    irk_payload_list targets = irk_transform_operand(state, 0);
    symbol_cache *cache = symbol_cache_of(state);
    irk_outcome outcome = cache ? IRK_SUCCESS : IRK_DEFINITE_FAILURE;
    for (uint32_t i = 0; i < targets.count && !outcome; i++) {
        irk_op target = targets.items[i].op;
        outcome = irk_op_is_erased(target) ? irk_transform_fail(state, IRK_DEFINITE_FAILURE, target,
                                                                "the op lies inside an earlier one")
                                           : outline_one(state, cache, target);
    }
    return outcome;
}

static irk_outcome single_loop(irk_transform *state, const char *name, irk_op *target) {
    irk_outcome outcome = irk_single_operand(state, 0, IRK_SILENCEABLE_FAILURE, target);
    if (outcome || irk_op_is(*target, name)) {
        return outcome;
    }
    return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, *target, "expected the payload to be %s", name);
}

static irk_outcome check_result_count(irk_transform *state, irk_op op, uint32_t count) {
    if (irk_op_result_count(op) == count) {
        return IRK_SUCCESS;
    }
    return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, IRK_NO_PAYLOAD,
                              "the op needs %u results, but has %u", count, irk_op_result_count(op));
}

static irk_outcome apply_to_nest(irk_transform *state, irk_op op) {
    bool is_forall = irk_op_is(op, "transform.loop.forall_to_for");
    irk_op target = IRK_NO_PAYLOAD;
    if (single_loop(state, is_forall ? "scf.forall" : "scf.parallel", &target)) {
        return IRK_SILENCEABLE_FAILURE;
    }
    uint32_t rank = irk_block_argument_count(irk_op_entry_block(target, 0)) - irk_op_result_count(target);
    if (check_result_count(state, op, is_forall ? rank : 1)) {
        return IRK_SILENCEABLE_FAILURE;
    }
    irk_op_vector loops = {0};
    const char *refusal = irk_loop_to_nest(target, &loops);
    for (uint32_t i = 0; i < loops.count; i++) {
        irk_add_result_op(state, i, loops.items[i]);
    }
    irk_vector_free(state->context, &loops);
    return irk_outcome_of_refusal(state, target, refusal);
}

static irk_outcome apply_forall_to_parallel(irk_transform *state, irk_op op) {
    irk_op target = IRK_NO_PAYLOAD;
    irk_op parallel = IRK_NO_PAYLOAD;
    if (single_loop(state, "scf.forall", &target) || check_result_count(state, op, 1)) {
        return IRK_SILENCEABLE_FAILURE;
    }
    return deliver(state, target, irk_forall_to_parallel(target, &parallel), &parallel);
}

static irk_outcome apply_take_assumed_branch(irk_transform *state, irk_op op, irk_op target) {
    if (!irk_op_is(target, "scf.if")) {
        return irk_outcome_of_refusal(state, target, "the payload op is not an scf.if");
    }
    irk_block branch = irk_op_entry_block(target, irk_script_flag(op, "take_else_branch"));
    if (!branch.index) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, target, "the scf.if has no such branch");
    }
    irk_replace_by_block(target, branch);
    return IRK_SUCCESS;
}

const irk_transform_op irk_loop_ops[] = {
    {.name = "transform.loop.coalesce", .signature = "o -> o", .apply_each = apply_coalesce},
    {.name = "transform.loop.forall_to_for", .signature = "o -> o*", .apply = apply_to_nest},
    {.name = "transform.loop.forall_to_parallel", .signature = "o -> o*", .apply = apply_forall_to_parallel},
    {.name = "transform.loop.fuse_sibling", .signature = "o o -> o", .apply = apply_fuse_sibling},
    {.name = "transform.loop.hoist_loop_invariant_subsets",
     .signature = "o ->",
     .apply_each = apply_hoist_subsets},
    {.name = "transform.loop.outline", .signature = "o -> o o?", .apply = apply_outline},
    {.name = "transform.loop.parallel_for_to_nested_fors", .signature = "o -> o*", .apply = apply_to_nest},
    {.name = "transform.loop.peel", .signature = "o -> o o?", .apply_each = apply_peel},
    {.name = "transform.loop.pipeline", .signature = "o -> o", .apply_each = apply_pipeline},
    {.name = "transform.loop.promote_if_one_iteration", .signature = "o ->", .apply_each = apply_promote},
    {.name = "transform.loop.unroll", .signature = "o ->", .apply_each = apply_unroll},
    {.name = "transform.loop.unroll_and_jam", .signature = "o ->", .apply_each = apply_unroll_and_jam},
    {.name = "transform.scf.take_assumed_branch",
     .signature = "o ->",
     .apply_each = apply_take_assumed_branch},
    {0},
};
