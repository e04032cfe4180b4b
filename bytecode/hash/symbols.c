/* A hash for each symbol that covers what it references. Symbols that reach each other share one digest of
 * their whole cycle, so the cost is linear. */
#include "irkit/symbols.h"
#include "bytecode/hash/hasher.h"
#include "ir/support/digraph.h"
#include "ir/symbols/references.h"

typedef struct {
    irk_op op;
    irk_digest own;
    irk_digest reach; /* Of its component and all that this references. */
    bool is_reached;
    bool is_opaque;
    bool needs_module;
} symbol;

typedef struct {
    irk_hasher hasher;
    irk_context *context;
    IRK_VECTOR(symbol)
    symbols;                  /* The last stands for the root's own attributes, which all others reference. */
    irk_string_map positions; /* From 1. */
    irk_digraph references;
    irk_reference_finder finder;
} symbol_hasher;

static bool list_symbols(symbol_hasher *state, irk_op root) {
    IRK_FOR_EACH_OP(op, irk_op_entry_block(root, 0)) {
        irk_string name = irk_symbol_name(op);
        if (!name.data) {
            continue;
        }
        uint32_t twin = (uint32_t)irk_string_map_get(&state->positions, name);
        if (twin) {
            state->symbols.items[twin - 1].needs_module = true;
        }
        if (!irk_vector_push(state->context, &state->symbols,
                             (symbol){.op = op, .needs_module = twin != 0}) ||
            !irk_string_map_set(state->context, &state->positions, name, state->symbols.count)) {
            return false;
        }
    }
    return irk_vector_push(state->context, &state->symbols, (symbol){.op = root});
}

/* Inside a nested table a name may mean another symbol. Taking it for this table's can only cover too much.
 */
static void add_references(symbol_hasher *state, symbol *user, irk_op op) {
    irk_module *module = state->hasher.module;
    user->needs_module = !irk_find_references(&state->finder, op) || user->needs_module;
    for (uint32_t i = 0; i < state->finder.found.count; i++) {
        irk_string name = irk_symbol_reference_name(module, state->finder.found.items[i], 0);
        uint32_t position = (uint32_t)irk_string_map_get(&state->positions, name);
        if (position && !irk_vector_push(state->context, &state->references.targets, position - 1)) {
            return;
        }
    }
}

static bool uses_outer_values(irk_op op, irk_op symbol_op) {
    for (uint32_t i = 0; i < irk_op_operand_count(op) && op.body == symbol_op.body; i++) {
        if (!irk_op_contains(symbol_op, irk_block_parent(irk_value_block(irk_op_operand(op, i))))) {
            return true;
        }
    }
    return false;
}

static bool hash_own(symbol_hasher *state, symbol *current) {
    uint32_t root_position = state->symbols.count - 1;
    state->hasher.met_opaque = false;
    if (current == &state->symbols.items[root_position]) {
        add_references(state, current, current->op);
        current->own = irk_hash_labels(&state->hasher, current->op);
    } else {
        IRK_WALK_PRE_ORDER(op, current->op) {
            add_references(state, current, op);
            current->needs_module = current->needs_module || uses_outer_values(op, current->op);
        }
        current->own = irk_hash_op(&state->hasher, current->op);
    }
    current->is_opaque = state->hasher.met_opaque;
    return irk_vector_push(state->context, &state->references.targets, root_position) &&
           irk_digraph_close_node(state->context, &state->references);
}

/* A member is hashed with what it references in other components, which come first and so are done. */
static void write_member(symbol_hasher *state, uint32_t position, symbol *whole) {
    irk_buffer *stream = &state->hasher.stream;
    const symbol *member = &state->symbols.items[position];
    size_t start = stream->size;
    irk_write_digest(stream, member->own);
    whole->is_opaque = whole->is_opaque || member->is_opaque;
    whole->needs_module = whole->needs_module || member->needs_module;
    for (uint32_t edge = irk_digraph_first_edge(&state->references, position);
         edge < state->references.ends.items[position]; edge++) {
        const symbol *target = &state->symbols.items[state->references.targets.items[edge]];
        if (target->is_reached) {
            irk_write_digest(stream, target->reach);
            whole->is_opaque = whole->is_opaque || target->is_opaque;
            whole->needs_module = whole->needs_module || target->needs_module;
        }
    }
    irk_write_digest(stream, irk_digest_take(stream, start));
}

static void hash_component(symbol_hasher *state, const uint32_t *members, uint32_t count) {
    irk_buffer *stream = &state->hasher.stream;
    symbol whole = {.is_reached = true};
    for (uint32_t i = 0; i < count; i++) {
        write_member(state, members[i], &whole);
    }
    irk_digests_sort(stream, 0);
    whole.reach = irk_digest_take(stream, 0);
    for (uint32_t i = 0; i < count; i++) {
        whole.op = state->symbols.items[members[i]].op;
        whole.own = state->symbols.items[members[i]].own;
        state->symbols.items[members[i]] = whole;
    }
}

static bool hash_all(symbol_hasher *state, irk_op root) {
    bool is_going = list_symbols(state, root);
    for (uint32_t i = 0; i < state->symbols.count && is_going; i++) {
        is_going = hash_own(state, &state->symbols.items[i]);
    }
    irk_digraph components = {0};
    is_going = is_going && irk_digraph_find_components(state->context, &state->references, &components);
    for (uint32_t i = 0; i < components.ends.count; i++) {
        uint32_t first = irk_digraph_first_edge(&components, i);
        hash_component(state, components.targets.items + first, components.ends.items[i] - first);
    }
    irk_digraph_free(state->context, &components);
    return is_going;
}

static void visit_all(symbol_hasher *state, irk_symbol_hash_visitor *visitor, void *user) {
    irk_hasher *hasher = &state->hasher;
    irk_digest setting = irk_hash_setting(hasher);
    irk_known_digest module = {0};
    for (uint32_t i = 0; i + 1 < state->symbols.count; i++) {
        const symbol *current = &state->symbols.items[i];
        if (current->needs_module && !module.is_known) {
            module = (irk_known_digest){.digest = irk_hash_module(hasher), .is_known = true};
        }
        irk_write_digest(&hasher->stream, current->needs_module ? module.digest : setting);
        irk_write_digest(&hasher->stream, current->own);
        irk_write_digest(&hasher->stream, current->reach);
        irk_hash hash = {.follows_content = !current->is_opaque && !current->needs_module};
        irk_digest_spell(irk_digest_take(&hasher->stream, 0), hash.hex);
        if (irk_module_status(hasher->module) == IRK_OK) {
            visitor(user, current->op, &hash);
        }
    }
}

irk_status irk_module_hash_symbols(irk_module *module, uint32_t flags, irk_symbol_hash_visitor *visitor,
                                   void *user) {
    symbol_hasher state = {
        .hasher = irk_hasher_start(module, flags), .context = module->context, .finder = {.module = module}};
    if (hash_all(&state, irk_module_root(module))) {
        visit_all(&state, visitor, user);
    }
    irk_reference_finder_free(&state.finder);
    irk_digraph_free(module->context, &state.references);
    irk_string_map_free(module->context, &state.positions);
    irk_vector_free(module->context, &state.symbols);
    irk_hasher_free(&state.hasher);
    return irk_module_status(module);
}
