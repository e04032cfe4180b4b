/* The map from each symbol to its users. */
#include "ir/ops/require.h"
#include "ir/symbols/uses.h"

struct irk_symbol_users {
    irk_context *context;
    const irk_module *module;
    irk_symbol_tables *tables;
    irk_map positions; /* From a symbol to its place in `lists`, counted from 1. */
    IRK_VECTOR(irk_op_vector) lists;
};

typedef struct {
    irk_symbol_users *users;
    irk_reference_finder finder;
    irk_op_vector steps;
    irk_status status;
} builder;

static irk_op_vector *find_list(const irk_symbol_users *users, irk_op symbol) {
    if (irk_op_module(symbol) != users->module) {
        return NULL;
    }
    uint64_t position = irk_map_get(&users->positions, IRK_HANDLE_KEY(symbol));
    return position ? &users->lists.items[position - 1] : NULL;
}

static irk_op_vector *ensure_list(irk_symbol_users *users, irk_op symbol) {
    if (!find_list(users, symbol) && irk_vector_push(users->context, &users->lists, (irk_op_vector){0})) {
        irk_map_set(users->context, &users->positions, IRK_HANDLE_KEY(symbol), users->lists.count);
    }
    return find_list(users, symbol);
}

static bool record_use(builder *state, irk_op table, irk_op user, irk_attribute reference) {
    irk_symbol_users *users = state->users;
    uint32_t length = irk_symbol_reference_length(irk_op_module(user), reference);
    if (!irk_vector_resize(users->context, &state->steps, length)) {
        return false;
    }
    uint32_t resolved = irk_symbol_lookup_steps(users->tables, table, reference, state->steps.items);
    for (uint32_t i = 0; i < resolved; i++) {
        irk_op_vector *list = ensure_list(users, state->steps.items[i]);
        /* An op's references come together, so a repeat can only be the last user. */
        bool is_repeat = list && list->count && IRK_SAME(*irk_vector_last(list), user);
        if (!list || (!is_repeat && !irk_vector_push(users->context, list, user))) {
            return false;
        }
    }
    return true;
}

static irk_status record_uses_from(builder *state, irk_op table, irk_op root) {
    IRK_WALK_SCOPE(op, root) {
        if (!irk_find_references(&state->finder, op)) {
            return irk_refuse_unknown_uses(op);
        }
        for (uint32_t i = 0; i < state->finder.found.count; i++) {
            if (!record_use(state, table, op, state->finder.found.items[i])) {
                return IRK_NO_MEMORY;
            }
        }
    }
    return IRK_OK;
}

static void record_table(void *user, irk_op table, bool are_all_uses_visible) {
    builder *state = user;
    (void)are_all_uses_visible;
    for (irk_op op = irk_block_first_op(irk_op_entry_block(table, 0)); op.index && state->status == IRK_OK;
         op = irk_op_next(op)) {
        state->status = record_uses_from(state, table, op);
    }
}

irk_status irk_symbol_users_create(irk_symbol_tables *tables, irk_op root, irk_symbol_users **users) {
    *users = NULL;
    if (irk_check_root(root, "search") != IRK_OK) {
        return IRK_INVALID;
    }
    irk_context *context = irk_op_context(root);
    if (irk_op_is_possible_symbol_table(root)) {
        return irk_refuse_unknown_uses(root);
    }
    builder state = {.users = irk_allocate(context, 1, sizeof *state.users),
                     .finder = {.module = irk_op_module(root)}};
    if (!state.users) {
        return IRK_NO_MEMORY;
    }
    state.users->context = context;
    state.users->module = irk_op_module(root);
    state.users->tables = tables;
    irk_symbol_walk_tables(root, false, record_table, &state);
    irk_reference_finder_free(&state.finder);
    irk_vector_free(context, &state.steps);
    irk_status status = state.status == IRK_OK ? irk_module_status(irk_op_module(root)) : state.status;
    if (status != IRK_OK) {
        irk_symbol_users_destroy(state.users);
        return status;
    }
    *users = state.users;
    return IRK_OK;
}

void irk_symbol_users_destroy(irk_symbol_users *users) {
    if (!users) {
        return;
    }
    for (uint32_t i = 0; i < users->lists.count; i++) {
        irk_vector_free(users->context, &users->lists.items[i]);
    }
    irk_vector_free(users->context, &users->lists);
    irk_map_free(users->context, &users->positions);
    irk_free(users->context, users);
}

uint32_t irk_symbol_user_count(const irk_symbol_users *users, irk_op symbol) {
    const irk_op_vector *list = find_list(users, symbol);
    return list ? list->count : 0;
}

irk_op irk_symbol_user(const irk_symbol_users *users, irk_op symbol, uint32_t position) {
    const irk_op_vector *list = find_list(users, symbol);
    return list && position < list->count ? list->items[position] : (irk_op){symbol.body, 0};
}

/* Whether the op's own attributes name the symbol, by any path. */
static bool names_symbol(builder *state, irk_op user, irk_op symbol) {
    irk_op table = irk_symbol_nearest_table(irk_op_parent(user));
    irk_find_references(&state->finder, user);
    for (uint32_t i = 0; i < state->finder.found.count; i++) {
        irk_attribute reference = state->finder.found.items[i];
        uint32_t length = irk_symbol_reference_length(irk_op_module(user), reference);
        if (!irk_vector_resize(state->users->context, &state->steps, length)) {
            return false;
        }
        length = irk_symbol_lookup_steps(state->users->tables, table, reference, state->steps.items);
        for (uint32_t j = 0; j < length; j++) {
            if (IRK_SAME(state->steps.items[j], symbol)) {
                return true;
            }
        }
    }
    return false;
}

/* Asking each user whether it names the heir already keeps the cost apart from the heir's number of users. */
static bool hand_over(irk_symbol_users *users, irk_op symbol, irk_op heir) {
    builder state = {.users = users, .finder = {.module = irk_op_module(symbol)}};
    irk_op_vector *to = ensure_list(users, heir);
    const irk_op_vector *from = find_list(users, symbol);
    bool is_whole = to != NULL;
    for (uint32_t i = 0; i < from->count && is_whole; i++) {
        is_whole =
            names_symbol(&state, from->items[i], heir) || irk_vector_push(users->context, to, from->items[i]);
    }
    irk_reference_finder_free(&state.finder);
    irk_vector_free(users->context, &state.steps);
    return is_whole;
}

irk_status irk_symbol_users_replace(irk_symbol_users *users, irk_op symbol, irk_string new_name) {
    if (!irk_symbol_user_count(users, symbol)) {
        return IRK_OK;
    }
    irk_op heir = irk_symbol_lookup_name(users->tables, irk_op_parent(symbol), new_name);
    bool has_heir = heir.index && !IRK_SAME(heir, symbol);
    irk_status status = !has_heir || hand_over(users, symbol, heir) ? IRK_OK : IRK_NO_MEMORY;
    irk_op_vector *list = find_list(users, symbol);
    for (uint32_t i = 0; i < list->count && status == IRK_OK; i++) {
        status = irk_symbol_replace_uses_in(symbol, new_name, list->items[i]);
    }
    if (has_heir) {
        irk_vector_free(users->context, list);
    }
    return status;
}
