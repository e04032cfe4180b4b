/* A hash for each symbol that covers what it references. Symbols that reach each other share one digest of
 * their whole cycle, so the cost is linear. */
#include "irkit/symbols.h"
#include "bytecode/hash/hasher.h"
#include "ir/entries/upper_layers.h"
#include "ir/support/digraph.h"
#include "ir/symbols/graph.h"
#include "ir/symbols/linkage.h"

typedef struct {
    irk_op op;
    uint32_t node;
    irk_digest own;
    irk_digest reach; /* Of its component and all that this references. */
    bool starts_by_itself;
    bool is_reached;
    bool is_opaque;
    bool needs_module;
} symbol;

typedef struct {
    irk_hasher hasher;
    irk_context *context;
    /* With the ops that have no name but start by themselves. The last stands for the root's own attributes
     * and for all that starts by itself, and all others reference it. */
    IRK_VECTOR(symbol) symbols;
    irk_symbol_graph graph;
    irk_index_vector owners; /* For each node, the symbol that it is or lies in, counted from 1; or 0. */
    irk_digraph references;
} symbol_hasher;

/* Nodes come in program order, so those inside a symbol follow it. */
static bool list_symbols(symbol_hasher *state) {
    irk_symbol_graph *graph = &state->graph;
    bool is_whole = irk_vector_resize(state->context, &state->owners, graph->nodes.count);
    for (uint32_t node = 1; node < graph->nodes.count && is_whole; node++) {
        irk_op op = graph->nodes.items[node].op;
        uint32_t holder = irk_symbol_graph_holder(graph, node);
        bool starts = !holder && irk_op_starts_by_itself(op) && !irk_op_is_symbol_table(op);
        if (holder || !(starts || irk_op_is_symbol(op))) {
            state->owners.items[node] = state->owners.items[holder];
        } else {
            is_whole = irk_vector_push(state->context, &state->symbols,
                                       (symbol){.op = op, .node = node, .starts_by_itself = starts});
            state->owners.items[node] = state->symbols.count;
        }
    }
    return is_whole &&
           irk_vector_push(state->context, &state->symbols, (symbol){.op = graph->nodes.items[0].op});
}

/* The outermost symbol of this name, counted from 1; or 0. */
static uint32_t find_symbol(symbol_hasher *state, irk_string name) {
    irk_symbol_graph *graph = &state->graph;
    irk_op found = irk_symbol_lookup_name(graph->indexes, graph->nodes.items[0].op, name);
    return state->owners.items[irk_symbol_graph_node(graph, found)];
}

/* Of two symbols with one name, either may be meant. */
static void mark_twins(symbol_hasher *state) {
    for (uint32_t i = 0; i + 1 < state->symbols.count; i++) {
        irk_string name = irk_symbol_name(state->symbols.items[i].op);
        uint32_t first = name.data ? find_symbol(state, name) : 0;
        if (first && first != i + 1) {
            state->symbols.items[first - 1].needs_module = true;
            state->symbols.items[i].needs_module = true;
        }
    }
}

/* Inside a nested table a name may mean another symbol. Taking it for this table's can only cover too much.
 */
static void add_references(symbol_hasher *state, symbol *user, uint32_t node) {
    IRK_FOR_EACH_LINK(i, &state->graph, node) {
        irk_symbol_link link = state->graph.links.items[i];
        bool uses_outer_value =
            link.kind == IRK_LINK_USES_VALUE && state->owners.items[link.target] != state->owners.items[node];
        user->needs_module = user->needs_module || link.kind == IRK_LINK_UNKNOWN || uses_outer_value;
        if (link.kind == IRK_LINK_NAMES || link.kind == IRK_LINK_DANGLES) {
            uint32_t position =
                find_symbol(state, irk_symbol_reference_name(state->hasher.module, link.reference, 0));
            (void)(position && irk_vector_push(state->context, &state->references.targets, position - 1));
        }
    }
}

/* The order in which they start counts, so it goes into the root's own digest. */
static void add_starters(symbol_hasher *state, symbol *root) {
    irk_buffer *stream = &state->hasher.stream;
    size_t start = stream->size;
    irk_write_digest(stream, root->own);
    for (uint32_t i = 0; i + 1 < state->symbols.count; i++) {
        if (state->symbols.items[i].starts_by_itself &&
            irk_vector_push(state->context, &state->references.targets, i)) {
            irk_write_digest(stream, state->symbols.items[i].own);
        }
    }
    root->own = irk_digest_take(stream, start);
}

static bool hash_own(symbol_hasher *state, symbol *current) {
    const irk_index_vector *owners = &state->owners;
    uint32_t node = current->node;
    do {
        add_references(state, current, node++);
    } while (current->node && node < owners->count && owners->items[node] == owners->items[current->node]);
    state->hasher.met_opaque = false;
    current->own = (current->node ? irk_hash_op : irk_hash_labels)(&state->hasher, current->op);
    current->is_opaque = state->hasher.met_opaque;
    if (!current->node) {
        add_starters(state, current);
    }
    return irk_vector_push(state->context, &state->references.targets, state->symbols.count - 1) &&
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
    bool is_going = irk_symbol_graph_start(&state->graph, root) && irk_symbol_graph_complete(&state->graph) &&
                    list_symbols(state);
    if (is_going) {
        mark_twins(state);
    }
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

/* A normal form has the symbols of `root` in their order. */
static irk_op next_symbol(irk_op root, irk_op previous) {
    irk_op op = previous.index ? irk_op_next(previous) : irk_block_first_op(irk_op_entry_block(root, 0));
    while (op.index && !irk_op_is_symbol(op)) {
        op = irk_op_next(op);
    }
    return op;
}

static void visit_all(symbol_hasher *state, irk_op root, irk_symbol_hash_visitor *visitor, void *user) {
    irk_op original = {0};
    irk_hasher *hasher = &state->hasher;
    irk_digest setting = irk_hash_setting(hasher);
    irk_known_digest module = {0};
    for (uint32_t i = 0; i + 1 < state->symbols.count; i++) {
        const symbol *current = &state->symbols.items[i];
        if (!irk_op_is_symbol(current->op)) {
            continue;
        }
        if (current->needs_module && !module.is_known) {
            module = (irk_known_digest){.digest = irk_hash_module(hasher), .is_known = true};
        }
        irk_write_digest(&hasher->stream, current->needs_module ? module.digest : setting);
        irk_write_digest(&hasher->stream, current->own);
        irk_write_digest(&hasher->stream, current->reach);
        irk_hash hash = {.follows_content = !current->is_opaque && !current->needs_module};
        irk_digest_spell(irk_digest_take(&hasher->stream, 0), hash.hex);
        if (irk_module_status(hasher->module) == IRK_OK) {
            original = hasher->module->original ? next_symbol(root, original) : current->op;
            visitor(user, original, &hash);
        }
    }
}

irk_status irk_module_hash_symbols(irk_module *module, uint32_t flags, irk_symbol_hash_visitor *visitor,
                                   void *user) {
    irk_module *normal = module->context->upper->normal_form(module, flags & IRK_HASH_LOCATIONS);
    symbol_hasher state = {.hasher = irk_hasher_start(normal ? normal : module, flags),
                           .context = module->context};
    if (hash_all(&state, irk_module_root(state.hasher.module))) {
        visit_all(&state, irk_module_root(module), visitor, user);
    }
    irk_symbol_graph_free(&state.graph);
    irk_digraph_free(module->context, &state.references);
    irk_vector_free(module->context, &state.owners);
    irk_vector_free(module->context, &state.symbols);
    irk_hasher_free(&state.hasher);
    irk_module_destroy(normal);
    return irk_module_status(module);
}
