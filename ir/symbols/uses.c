/* Searches for uses. A search is first planned as scopes, each a place with the spelling that is valid there.
 */
#include "ir/symbols/uses.h"

typedef enum {
    ATTRIBUTES_ONLY,
    REGIONS_ONLY,
    ATTRIBUTES_AND_REGIONS, /* The regions of a table are left out. */
} extent;

typedef struct {
    irk_symbol_limit limit;
    extent reach;
    uint32_t length; /* How many of the search's names spell the symbol here. */
} scope;

typedef struct search {
    irk_module *module;
    irk_attribute_vector names; /* The symbol's, then those of the tables around it. */
    IRK_VECTOR(scope) scopes;
    uint32_t length; /* Of the scope under way. */
    irk_op obstacle; /* The first op that makes the answer unknown. */
    irk_reference_finder finder;

    irk_symbol_use_visitor *visitor;
    void *user;

    irk_attribute new_name;
    irk_reference_rewriter rewriter;
} search;

typedef void op_action(search *state, irk_op op);

irk_symbol_limit irk_within_op(irk_op op) {
    return (irk_symbol_limit){.op = op, .region = {op.body, 0}};
}

irk_symbol_limit irk_within_region(irk_region region) {
    return (irk_symbol_limit){.op = irk_region_parent(region), .region = region};
}

/* Whether there is anything to search. If not, the answer is unknown. */
static bool is_live(irk_symbol_limit limit) {
    return limit.region.index ? !irk_region_is_erased(limit.region)
                              : limit.op.body && !irk_op_is_erased(limit.op);
}

static irk_status refuse_limit(irk_symbol_limit limit) {
    return irk_op_error(limit.op, IRK_INVALID, "cannot be searched for uses: it is erased");
}

static search start(irk_symbol_limit limit) {
    irk_module *module = (limit.region.index ? limit.region.body : limit.op.body)->module;
    return (search){.module = module, .finder = {.module = module}};
}

/* Frees the search and returns whether its answer is known. */
static bool finish(search *state) {
    irk_vector_free(state->module->context, &state->names);
    irk_vector_free(state->module->context, &state->scopes);
    irk_reference_finder_free(&state->finder);
    return !state->obstacle.index && irk_module_status(state->module) == IRK_OK;
}

static void note_obstacle(search *state, irk_op op) {
    state->obstacle = state->obstacle.index ? state->obstacle : op;
}

static bool add_name(search *state, irk_string name) {
    return irk_vector_push(state->module->context, &state->names, irk_string_attribute(state->module, name));
}

static bool add_scope(search *state, irk_symbol_limit limit, extent reach) {
    scope added = {limit, limit.region.index ? REGIONS_ONLY : reach, state->names.count};
    return irk_vector_push(state->module->context, &state->scopes, added);
}

static bool encloses(irk_symbol_limit limit, irk_op symbol) {
    if (!limit.region.index) {
        return irk_op_contains(limit.op, irk_op_parent(symbol));
    }
    for (irk_op op = symbol; op.index; op = irk_op_parent(op)) {
        if (IRK_SAME(irk_block_region(irk_op_block(op)), limit.region)) {
            return true;
        }
    }
    return false;
}

/* Steps from a table to the one around it, if the symbols of the first can be named there. */
static irk_op climb(search *state, irk_op table) {
    irk_op outer = irk_op_parent(table);
    bool is_named = irk_op_is_symbol(table) && irk_op_is_symbol_table(outer);
    return is_named && add_name(state, irk_symbol_name(table)) ? outer : (irk_op){table.body, 0};
}

static void plan_enclosing(search *state, irk_op symbol, irk_symbol_limit limit) {
    for (irk_op table = irk_op_parent(symbol); table.index; table = climb(state, table)) {
        if (irk_op_is_possible_symbol_table(table)) {
            note_obstacle(state, table);
        }
        if (IRK_SAME(table, limit.op)) {
            add_scope(state, limit, REGIONS_ONLY);
            return;
        }
        add_scope(state, irk_within_op(table), REGIONS_ONLY);
    }
}

/* References cannot point outwards, so only a path from the table that the limit lies in can name a symbol.
 */
static void plan_elsewhere(search *state, irk_op symbol, irk_symbol_limit limit, extent reach) {
    irk_op home = limit.region.index ? limit.op : irk_op_parent(limit.op);
    while (home.index && !irk_op_is_symbol_table(home) && !IRK_SAME(home, irk_op_parent(symbol))) {
        if (irk_op_is_possible_symbol_table(home)) {
            note_obstacle(state, home);
        }
        home = irk_op_parent(home);
    }
    irk_op table = irk_op_parent(symbol);
    while (table.index && !IRK_SAME(table, home)) {
        table = climb(state, table);
    }
    if (table.index || !irk_op_parent(symbol).index) {
        add_scope(state, limit, reach);
    }
}

static search plan_for_symbol(irk_op symbol, irk_symbol_limit limit) {
    search state = start(limit);
    if (!irk_op_is_symbol(symbol)) {
        if (irk_op_has_opaque_properties(symbol)) {
            note_obstacle(&state, symbol);
        }
        return state;
    }
    add_name(&state, irk_symbol_name(symbol));
    if (encloses(limit, symbol)) {
        plan_enclosing(&state, symbol, limit);
    } else {
        plan_elsewhere(&state, symbol, limit, ATTRIBUTES_AND_REGIONS);
    }
    return state;
}

static search plan_for_name(irk_string name, irk_symbol_limit limit) {
    search state = start(limit);
    if (!limit.region.index && irk_op_is_possible_symbol_table(limit.op)) {
        note_obstacle(&state, limit.op);
    }
    if (add_name(&state, name)) {
        add_scope(&state, limit, REGIONS_ONLY);
    }
    return state;
}

static void act_from_op(search *state, irk_op root, op_action *action) {
    for (irk_op op = root; op.index;) {
        action(state, op);
        op = irk_op_is_possible_symbol_table(op) ? irk_walk_skip(op, root) : irk_walk_next_in_scope(op, root);
    }
}

static void act_in_region(search *state, irk_region region, op_action *action) {
    IRK_FOR_EACH_BLOCK(block, region) {
        IRK_FOR_EACH_OP(op, block) {
            act_from_op(state, op, action);
        }
    }
}

static void act_in_scope(search *state, const scope *place, op_action *action) {
    state->length = place->length;
    if (place->limit.region.index) {
        act_in_region(state, place->limit.region, action);
    } else if (place->reach == ATTRIBUTES_ONLY) {
        action(state, place->limit.op);
    } else if (place->reach == ATTRIBUTES_AND_REGIONS) {
        act_from_op(state, place->limit.op, action);
    } else {
        IRK_FOR_EACH_REGION(region, place->limit.op) {
            act_in_region(state, region, action);
        }
    }
}

static bool matches(const search *state, irk_attribute reference) {
    const irk_node *node = irk_attribute_node(state->module, reference);
    for (uint32_t i = 0; i < state->length; i++) {
        if (irk_node_attribute(node, i).id != state->names.items[state->length - 1 - i].id) {
            return false;
        }
    }
    return true;
}

static void visit_op(search *state, irk_op op) {
    if (!irk_find_references(&state->finder, op)) {
        note_obstacle(state, op);
    }
    for (uint32_t i = 0; i < state->finder.found.count && state->visitor; i++) {
        if (matches(state, state->finder.found.items[i])) {
            state->visitor(state->user, op, state->finder.found.items[i]);
        }
    }
}

static void visit_scopes(search *state) {
    for (uint32_t i = 0; i < state->scopes.count; i++) {
        act_in_scope(state, &state->scopes.items[i], visit_op);
    }
}

static bool visit(search state, irk_symbol_use_visitor *visitor, void *user) {
    state.visitor = visitor;
    state.user = user;
    visit_scopes(&state);
    return finish(&state);
}

bool irk_symbol_visit_all_uses(irk_symbol_limit limit, irk_symbol_use_visitor *visitor, void *user) {
    if (!is_live(limit)) {
        return false;
    }
    search state = start(limit);
    add_scope(&state, limit, ATTRIBUTES_AND_REGIONS);
    return visit(state, visitor, user);
}

bool irk_symbol_visit_uses(irk_op symbol, irk_symbol_limit limit, irk_symbol_use_visitor *visitor,
                           void *user) {
    return is_live(limit) && visit(plan_for_symbol(symbol, limit), visitor, user);
}

bool irk_symbol_visit_uses_of_name(irk_string name, irk_symbol_limit limit, irk_symbol_use_visitor *visitor,
                                   void *user) {
    return is_live(limit) && visit(plan_for_name(name, limit), visitor, user);
}

static void note_use(void *is_used, irk_op op, irk_attribute reference) {
    (void)op;
    (void)reference;
    *(bool *)is_used = true;
}

bool irk_symbol_is_known_unused(irk_op symbol, irk_symbol_limit limit) {
    bool is_used = false;
    return irk_symbol_visit_uses(symbol, limit, note_use, &is_used) && !is_used;
}

bool irk_symbol_name_is_known_unused(irk_string name, irk_symbol_limit limit) {
    bool is_used = false;
    return irk_symbol_visit_uses_of_name(name, limit, note_use, &is_used) && !is_used;
}

irk_status irk_refuse_unknown_uses(irk_op op) {
    irk_status status = irk_module_status(irk_op_module(op));
    if (status != IRK_OK) {
        return status;
    }
    return irk_op_error(op, IRK_UNSUPPORTED, "%s, so the uses of symbols are unknown",
                        irk_why_uses_are_unknown(op));
}

static irk_attribute rename_match(void *user, irk_attribute reference) {
    const search *state = user;
    if (!matches(state, reference)) {
        return reference;
    }
    return irk_reference_with_name(state->module, reference, state->length - 1, state->new_name);
}

static void rewrite_op(search *state, irk_op op) {
    irk_rewrite_references(&state->rewriter, op);
}

static irk_status replace(search state, irk_string new_name) {
    visit_scopes(&state);
    state.new_name = irk_string_attribute(state.module, new_name);
    for (uint32_t i = 0; i < state.scopes.count && !state.obstacle.index; i++) {
        state.rewriter = irk_reference_rewriter_start(state.module, rename_match, &state);
        act_in_scope(&state, &state.scopes.items[i], rewrite_op);
        irk_reference_rewriter_free(&state.rewriter);
    }
    finish(&state);
    return state.obstacle.index ? irk_refuse_unknown_uses(state.obstacle) : irk_module_status(state.module);
}

irk_status irk_symbol_replace_uses(irk_op symbol, irk_string new_name, irk_symbol_limit limit) {
    return is_live(limit) ? replace(plan_for_symbol(symbol, limit), new_name) : refuse_limit(limit);
}

irk_status irk_symbol_replace_uses_of_name(irk_string name, irk_string new_name, irk_symbol_limit limit) {
    return is_live(limit) ? replace(plan_for_name(name, limit), new_name) : refuse_limit(limit);
}

irk_status irk_symbol_replace_uses_in(irk_op symbol, irk_string new_name, irk_op user) {
    search state = start(irk_within_op(user));
    add_name(&state, irk_symbol_name(symbol));
    plan_elsewhere(&state, symbol, irk_within_op(user), ATTRIBUTES_ONLY);
    return replace(state, new_name);
}
