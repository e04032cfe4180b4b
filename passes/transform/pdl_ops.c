/* The ops that find payload ops with PDL patterns. */
#include "irkit/symbols.h"
#include "passes/pdl/pattern.h"
#include "passes/transform/ops.h"

/* The patterns of the running `with_pdl_patterns`, each prepared when it is first used. */
typedef struct {
    irk_op container;
    IRK_VECTOR(irk_pdl_pattern) prepared;
    irk_string_map numbers;
} pattern_set;

static void destroy_patterns(irk_transform *state, void *object) {
    pattern_set *patterns = object;
    while (patterns->prepared.count) {
        irk_pdl_pattern_free(&irk_vector_pop(&patterns->prepared));
    }
    irk_vector_free(state->context, &patterns->prepared);
    irk_string_map_free(state->context, &patterns->numbers);
}

static const irk_extension_kind pattern_extension = {sizeof(pattern_set), destroy_patterns};

static irk_outcome apply_with_patterns(irk_transform *state, irk_op op) {
    pattern_set *patterns = irk_transform_add_extension(state, &pattern_extension);
    if (!patterns) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                                  "it cannot run inside another transform.with_pdl_patterns");
    }
    patterns->container = op;
    irk_outcome outcome = irk_run_body(state, op);
    irk_transform_remove_extension(state, &pattern_extension);
    return outcome;
}

/* NULL after a diagnostic. */
static irk_pdl_pattern *find_pattern(irk_transform *state, irk_string name) {
    pattern_set *patterns = irk_transform_extension(state, &pattern_extension);
    uint64_t number = patterns ? irk_string_map_get(&patterns->numbers, name) : 0;
    if (number) {
        return &patterns->prepared.items[number - 1];
    }
    irk_op op = patterns ? irk_symbol_lookup_name(NULL, patterns->container, name) : IRK_NO_PAYLOAD;
    if (!op.index || !irk_op_is(op, "pdl.pattern")) {
        irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                           "could not find the pattern @%.*s in an enclosing transform.with_pdl_patterns",
                           IRK_SPELL(name));
        return NULL;
    }
    bool is_prepared =
        irk_vector_push(state->context, &patterns->prepared, (irk_pdl_pattern){0}) &&
        irk_pdl_pattern_prepare(irk_vector_last(&patterns->prepared), op, state->module) == IRK_OK &&
        irk_string_map_set(state->context, &patterns->numbers, name, patterns->prepared.count);
    return is_prepared ? irk_vector_last(&patterns->prepared) : NULL;
}

static irk_outcome apply_pdl_match(irk_transform *state, irk_op op) {
    irk_pdl_pattern *pattern = find_pattern(state, irk_script_string(op, "pattern_name"));
    if (!pattern) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_payload_list roots = irk_transform_operand(state, 0);
    IRK_FOR_EACH_ITEM(root, roots) {
        for (irk_op candidate = irk_walk_first_post_order(root->op); candidate.index;
             candidate = irk_next_payload_op(candidate, root->op)) {
            if (irk_pdl_pattern_matches(pattern, candidate)) {
                irk_add_result_op(state, 0, candidate);
            }
        }
    }
    return IRK_SUCCESS;
}

const irk_transform_op irk_pdl_ops[] = {
    {.name = "transform.pdl_match", .signature = "o -> o", .apply = apply_pdl_match},
    {.name = "transform.with_pdl_patterns", .signature = "o? ->", .apply = apply_with_patterns},
    {0},
};
