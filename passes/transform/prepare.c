/* All that is checked and looked up before a script changes anything. */
#include "irkit/release.h"
#include "irkit/symbols.h"
#include "irkit/verify.h"
#include "passes/structured/patterns.h"
#include "passes/transform/state.h"

static bool is_named(irk_op op, irk_string name) {
    return irk_op_is(op, "transform.named_sequence") && irk_op_entry_block(op, 0).index &&
           irk_string_equal(irk_script_string(op, "sym_name"), name);
}

static bool is_top_level(irk_op op) {
    return irk_op_region_count(op) && !irk_op_operand_count(op) &&
           (irk_script_facts(op) & IRK_SCRIPT_TOP_LEVEL);
}

/* Functions hold no scripts, and are not worth decoding to find that out. */
static irk_op find_entry(irk_module *script, const irk_string *name) {
    IRK_FOR_EACH_OP(root, irk_module_top_block(script)) {
        for (irk_op op = root; op.index;) {
            if (name ? is_named(op, *name) : is_top_level(op)) {
                return op;
            }
            op = irk_op_has_trait(op, IRK_TRAIT_FUNCTION) ? irk_walk_skip(op, root)
                                                          : irk_walk_next_pre_order(op, root);
        }
    }
    return (irk_op){script->top, 0};
}

irk_op irk_transform_find_entry(irk_module *script, const char *name) {
    irk_string wanted = irk_string_of(name ? name : "");
    return find_entry(script, name ? &wanted : NULL);
}

static bool letter_admits(char letter, irk_value value) {
    static const char letters[] = {
        [IRK_NOT_A_HANDLE] = 0, [IRK_OP_HANDLE] = 'o', [IRK_VALUE_HANDLE] = 'v', [IRK_PARAM_HANDLE] = 'p'};
    char actual = value.index ? letters[irk_handle_kind_of(value)] : 0;
    return actual && (letter == 'a' || letter == actual);
}

/* Whether the operands, or the results, fit their half of a signature. */
static bool fits(irk_op op, irk_value (*value_at)(irk_op, uint32_t), const char *letters) {
    uint32_t position = 0;
    for (; *letters && *letters != '-'; letters++) {
        if (*letters < 'a') {
            continue;
        }
        uint32_t first = position;
        while ((position == first || letters[1] == '*') && letter_admits(*letters, value_at(op, position))) {
            position++;
        }
        if (position == first && letters[1] != '*' && letters[1] != '?') {
            return false;
        }
    }
    return !value_at(op, position).index;
}

static irk_status check_same_signature(irk_op declaration, irk_op definition) {
    irk_module *module = irk_op_module(declaration);
    irk_attribute type = irk_op_attribute(definition, "function_type");
    irk_status status = irk_op_module(definition) == module
                            ? IRK_OK
                            : irk_attribute_import(module, irk_op_module(definition), type, &type);
    bool is_same = irk_attribute_equal(module, type, irk_op_attribute(declaration, "function_type"));
    for (uint32_t i = 0; is_same && i < irk_block_argument_count(irk_op_entry_block(definition, 0)); i++) {
        is_same = irk_script_argument_is_marked(declaration, i, "transform.consumed") ==
                  irk_script_argument_is_marked(definition, i, "transform.consumed");
    }
    if (status != IRK_OK || is_same) {
        return status;
    }
    irk_diagnostic *error =
        irk_diagnostic_create(module->context, IRK_ERROR, irk_place_of_op(declaration),
                              "the declaration differs from its definition in types or consumed arguments");
    irk_diagnostic_add_note(error, irk_place_of_op(definition), "the definition is here");
    irk_diagnostic_emit(error);
    return IRK_INVALID;
}

static irk_status find_in_libraries(const irk_transform *state, irk_op declaration, irk_op *definition) {
    irk_string name = irk_script_string(declaration, "sym_name");
    *definition = IRK_NO_PAYLOAD;
    for (uint32_t i = 0; i < state->options.library_count; i++) {
        irk_op found = find_entry(state->options.libraries[i], &name);
        if (!found.index || irk_string_is(irk_script_string(found, "sym_visibility"), "private")) {
            continue;
        }
        if (definition->index) {
            return irk_op_error(found, IRK_INVALID, "@%.*s is defined by two libraries", IRK_SPELL(name));
        }
        *definition = found;
    }
    if (!definition->index) {
        return irk_op_error(declaration, IRK_INVALID, "@%.*s is declared, but no library defines it",
                            IRK_SPELL(name));
    }
    return check_same_signature(declaration, *definition);
}

static irk_status add_callee(irk_transform *state, irk_op op, irk_attribute reference) {
    irk_op callee = irk_script_callee(op, reference);
    if (!callee.index) {
        return irk_op_error(op, IRK_INVALID, "refers to @%.*s, which is not a named sequence",
                            IRK_SPELL(irk_attribute_string(irk_op_module(op), reference)));
    }
    irk_status status =
        irk_op_entry_block(callee, 0).index ? IRK_OK : find_in_libraries(state, callee, &callee);
    return status != IRK_OK || irk_vector_push(state->context, &state->callees, callee) ? status
                                                                                        : IRK_NO_MEMORY;
}

/* The matchers and actions of `foreach_match` alternate. */
static irk_status add_callees(irk_transform *state, irk_op op) {
    if (irk_op_is(op, "transform.include")) {
        return add_callee(state, op, irk_op_attribute(op, "target"));
    }
    if (irk_op_is(op, "transform.collect_matching")) {
        return add_callee(state, op, irk_op_attribute(op, "matcher"));
    }
    irk_module *module = irk_op_module(op);
    irk_attribute lists[] = {irk_op_attribute(op, "matchers"), irk_op_attribute(op, "actions")};
    uint32_t count = irk_op_is(op, "transform.foreach_match") ? 2 * irk_attribute_count(module, lists[0]) : 0;
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < count && status == IRK_OK; i++) {
        status = add_callee(state, op, irk_array_element(module, lists[i % 2], i / 2));
    }
    return status;
}

static irk_status plan_op(irk_transform *state, irk_op op) {
    irk_plan plan = {.implementation = irk_find_transform_op(state->context, irk_op_name(op)),
                     .facts = irk_script_facts(op),
                     .first_consumed = state->consumed_positions.count,
                     .first_callee = state->callees.count};
    if (!plan.implementation) {
        return irk_op_error(op, IRK_UNSUPPORTED, "is not a transform op that irkit implements");
    }
    if (irk_op_has_opaque_properties(op)) {
        return irk_op_error(op, IRK_UNSUPPORTED,
                            "has properties whose layout is not known; state the release");
    }
    const char *signature = plan.implementation->signature;
    if (!fits(op, irk_op_operand, signature) || !fits(op, irk_op_result, strstr(signature, "->") + 2)) {
        return irk_op_error(op, IRK_INVALID,
                            "must have the handles \"%s\" (o: ops, v: values, p: params, a: any)", signature);
    }
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (irk_transform_consumes(op, i) && irk_vector_push(state->context, &state->consumed_positions, i)) {
            plan.consumed_count++;
        }
    }
    uint64_t key = irk_script_key(state, op.body, op.index);
    if (!irk_vector_push(state->context, &state->plans, plan) ||
        !irk_map_set(state->context, &state->plan_numbers, key, state->plans.count)) {
        return IRK_NO_MEMORY;
    }
    return add_callees(state, op);
}

static irk_status check_pattern_list(irk_op op) {
    IRK_WALK_PRE_ORDER(inner, op) {
        if (!IRK_SAME(inner, op) && !irk_is_pattern_set(irk_op_name(inner))) {
            return irk_op_error(inner, IRK_UNSUPPORTED, "is not a %s that irkit implements",
                                IRK_SAME(irk_op_block(inner), irk_op_entry_block(op, 0)) ? "set of patterns"
                                                                                         : "type converter");
        }
    }
    return IRK_OK;
}

static irk_status plan_tree(irk_transform *state, irk_op root) {
    irk_status status = IRK_OK;
    for (irk_op op = root; op.index && status == IRK_OK;) {
        bool is_passive = irk_op_is(op, "transform.yield") || irk_op_is(op, "pdl.pattern");
        bool lists_patterns =
            irk_op_is(op, "transform.apply_patterns") || irk_op_is(op, "transform.apply_conversion_patterns");
        status = is_passive ? IRK_OK : plan_op(state, op);
        if (status == IRK_OK && lists_patterns) {
            status = check_pattern_list(op);
        }
        op = is_passive || lists_patterns ? irk_walk_skip(op, root) : irk_walk_next_pre_order(op, root);
    }
    return status;
}

/* A sequence whose callees, from `next` up to `end` in the state's list, are still to be visited. */
typedef struct {
    uint64_t key;
    uint32_t next;
    uint32_t end;
} visit;

typedef struct {
    IRK_VECTOR(visit) path;
    irk_map is_on_path;
} call_search;

static irk_status enter_sequence(irk_transform *state, call_search *search, irk_op sequence) {
    visit entered = {.key = irk_script_key(state, sequence.body, sequence.index),
                     .next = state->callees.count};
    if (irk_map_get(&search->is_on_path, entered.key)) {
        return irk_op_error(sequence, IRK_INVALID, "@%.*s runs itself: recursion is not allowed",
                            IRK_SPELL(irk_script_string(sequence, "sym_name")));
    }
    if (irk_map_get(&state->plan_numbers, entered.key)) {
        return IRK_OK;
    }
    irk_status status = plan_tree(state, sequence);
    entered.end = state->callees.count;
    if (status == IRK_OK && !(irk_vector_push(state->context, &search->path, entered) &&
                              irk_map_set(state->context, &search->is_on_path, entered.key, 1))) {
        return IRK_NO_MEMORY;
    }
    return status;
}

static irk_status plan_reachable(irk_transform *state, irk_op entry) {
    call_search search = {0};
    irk_status status = enter_sequence(state, &search, entry);
    while (status == IRK_OK && search.path.count) {
        visit *last = irk_vector_last(&search.path);
        if (last->next < last->end) {
            status = enter_sequence(state, &search, state->callees.items[last->next++]);
        } else {
            irk_map_set(state->context, &search.is_on_path, irk_vector_pop(&search.path).key, 0);
        }
    }
    irk_vector_free(state->context, &search.path);
    irk_map_free(state->context, &search.is_on_path);
    return status;
}

/* The hand-written rules are those of the newest release. */
static irk_status raise_and_verify(irk_op op) {
    irk_status status = irk_module_raise_release(irk_op_module(op));
    return status == IRK_OK ? irk_verify(op, 0) : status;
}

/* The rules on what sequences call are checked with their symbol table. */
static irk_status verify_script(const irk_transform *state, irk_op entry) {
    irk_op table = irk_symbol_nearest_table(irk_op_parent(entry));
    irk_status status = raise_and_verify(table.index && !is_top_level(entry) ? table : entry);
    for (uint32_t i = 0; i < state->options.library_count; i++) {
        IRK_FOR_EACH_OP(op, irk_module_top_block(state->options.libraries[i])) {
            bool is_verified = IRK_SAME(op, table) && !is_top_level(entry);
            status = status == IRK_OK && !is_verified ? raise_and_verify(op) : status;
        }
    }
    return status;
}

/* Finding and annotating ops works on any payload, and costs only what it touches. */
static bool needs_valid_payload(const irk_transform *state) {
    for (uint32_t i = 0; i < state->plans.count; i++) {
        uint32_t facts = state->plans.items[i].facts;
        if ((facts & IRK_MODIFIES_PAYLOAD) && !(facts & IRK_SCRIPT_ANY_PAYLOAD)) {
            return true;
        }
    }
    return false;
}

irk_status irk_prepare_script(irk_transform *state, irk_op entry) {
    if (!irk_register_built_in_ops(state->context)) {
        return IRK_NO_MEMORY;
    }
    if (!is_top_level(entry) && !is_named(entry, irk_script_string(entry, "sym_name"))) {
        return irk_op_error(entry, IRK_INVALID, "cannot be the entry point of a script");
    }
    irk_status status = verify_script(state, entry);
    status = status == IRK_OK ? plan_reachable(state, entry) : status;
    if (status == IRK_OK && needs_valid_payload(state)) {
        status = raise_and_verify(state->root);
    }
    return status == IRK_OK ? irk_module_status(irk_op_module(entry)) : status;
}
