#include "ir/symbols/graph.h"

static irk_op root_of(const irk_symbol_graph *graph) {
    return graph->nodes.items[0].op;
}

static bool holds_nodes(const irk_symbol_graph *graph, irk_op op) {
    return irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE) || IRK_SAME(op, root_of(graph));
}

bool irk_symbol_graph_start(irk_symbol_graph *graph, irk_op root) {
    irk_module *module = irk_op_module(root);
    *graph = (irk_symbol_graph){.context = module->context,
                                .indexes = irk_symbol_tables_create(module->context),
                                .finder.module = module};
    return graph->indexes && irk_vector_push(graph->context, &graph->nodes, (irk_symbol_node){.op = root});
}

void irk_symbol_graph_free(irk_symbol_graph *graph) {
    irk_symbol_tables_destroy(graph->indexes);
    irk_reference_finder_free(&graph->finder);
    irk_map_free(graph->context, &graph->positions);
    irk_vector_free(graph->context, &graph->nodes);
    irk_vector_free(graph->context, &graph->links);
    irk_vector_free(graph->context, &graph->steps);
}

/* For an op directly in a table; 0 if memory ran out. */
static uint32_t node_of_member(irk_symbol_graph *graph, irk_op op) {
    uint32_t node = (uint32_t)irk_map_get(&graph->positions, IRK_HANDLE_KEY(op));
    if (!node && irk_vector_push(graph->context, &graph->nodes, (irk_symbol_node){.op = op})) {
        node = graph->nodes.count - 1;
        irk_map_set(graph->context, &graph->positions, IRK_HANDLE_KEY(op), node);
    }
    return node;
}

uint32_t irk_symbol_graph_node(irk_symbol_graph *graph, irk_op op) {
    for (; op.index && !IRK_SAME(op, root_of(graph)); op = irk_op_parent(op)) {
        if (holds_nodes(graph, irk_op_parent(op))) {
            return node_of_member(graph, op);
        }
    }
    return 0;
}

uint32_t irk_symbol_graph_holder(irk_symbol_graph *graph, uint32_t node) {
    return node ? irk_symbol_graph_node(graph, irk_op_parent(graph->nodes.items[node].op)) : 0;
}

static irk_op table_of(const irk_symbol_graph *graph, uint32_t node) {
    return node ? irk_op_parent(graph->nodes.items[node].op) : root_of(graph);
}

uint32_t irk_symbol_graph_resolve(irk_symbol_graph *graph, uint32_t node, irk_attribute reference) {
    irk_op symbol = irk_symbol_lookup(graph->indexes, table_of(graph, node), reference);
    return symbol.index ? node_of_member(graph, symbol) : 0;
}

/* Where the links of one op go. */
typedef struct {
    irk_symbol_graph *graph;
    uint32_t node;
    irk_op op;
    irk_link_vector *links;
} scan;

static void add_link(const scan *work, irk_link_kind kind, uint32_t target, irk_attribute reference) {
    (void)irk_vector_push(work->graph->context, work->links,
                          ((irk_symbol_link){work->op, kind, target, reference}));
}

static void link_reference(const scan *work, irk_attribute reference) {
    irk_symbol_graph *graph = work->graph;
    uint32_t length = irk_symbol_reference_length(graph->finder.module, reference);
    if (!length || !irk_vector_resize(graph->context, &graph->steps, length)) {
        return;
    }
    const irk_op *steps = graph->steps.items;
    uint32_t resolved =
        irk_symbol_lookup_steps(graph->indexes, table_of(graph, work->node), reference, graph->steps.items);
    bool may_arrive =
        resolved == length || (resolved && irk_op_is_possible_symbol_table(steps[resolved - 1]));
    for (uint32_t i = 0; i < resolved && may_arrive; i++) {
        add_link(work, i + 1 < length ? IRK_LINK_PASSES : IRK_LINK_NAMES, node_of_member(graph, steps[i]),
                 reference);
    }
    if (resolved < length) {
        add_link(work, IRK_LINK_DANGLES, 0, reference);
    }
}

/* An op in a table that is not isolated may use the values around it. */
static void link_operands(const scan *work) {
    irk_symbol_graph *graph = work->graph;
    for (uint32_t i = 0; i < irk_op_operand_count(work->op); i++) {
        irk_value value = irk_op_operand(work->op, i);
        irk_op owner = irk_value_defining_op(value);
        uint32_t target =
            irk_symbol_graph_node(graph, owner.index ? owner : irk_block_parent(irk_value_block(value)));
        if (target != work->node) {
            add_link(work, IRK_LINK_USES_VALUE, target, (irk_attribute){0});
        }
    }
}

static void link_attributes(const scan *work) {
    irk_reference_finder *finder = &work->graph->finder;
    if (!irk_find_references(finder, work->op)) {
        add_link(work, IRK_LINK_UNKNOWN, 0, (irk_attribute){0});
    }
    for (uint32_t i = 0; i < finder->found.count; i++) {
        link_reference(work, finder->found.items[i]);
    }
}

static void link_op(const scan *work) {
    irk_symbol_graph *graph = work->graph;
    if (work->node || !irk_op_parent(work->op).index) {
        link_attributes(work);
    }
    if (work->node && work->op.body == graph->nodes.items[work->node].op.body) {
        link_operands(work);
    }
    if (holds_nodes(graph, work->op)) {
        IRK_FOR_EACH_OP(member, irk_op_entry_block(work->op, 0)) {
            add_link(work, IRK_LINK_HOLDS, node_of_member(graph, member), (irk_attribute){0});
        }
    }
}

static bool is_sound(const irk_symbol_graph *graph) {
    return irk_module_status(graph->finder.module) == IRK_OK;
}

bool irk_symbol_graph_scan_op(irk_symbol_graph *graph, uint32_t node, irk_op op, irk_link_vector *links) {
    link_op(&(scan){graph, node, op, links});
    return is_sound(graph);
}

bool irk_symbol_graph_scan(irk_symbol_graph *graph, uint32_t node) {
    irk_symbol_node scanned = graph->nodes.items[node];
    if (!scanned.is_scanned) {
        scanned.first_link = graph->links.count;
        for (irk_op op = scanned.op; op.index; op = holds_nodes(graph, op)
                                                        ? irk_walk_skip(op, scanned.op)
                                                        : irk_walk_next_pre_order(op, scanned.op)) {
            link_op(&(scan){graph, node, op, &graph->links});
        }
        graph->nodes.items[node] =
            (irk_symbol_node){scanned.op, scanned.first_link, graph->links.count, true};
    }
    return is_sound(graph);
}

/* The first op from this one on that has regions or ends its block. The others cannot hold a table. */
static irk_op skip_plain_ops(irk_op op) {
    while (!irk_op_row_of(op)->structure && irk_op_row_of(op)->next) {
        op.index = irk_op_row_of(op)->next;
    }
    return op;
}

bool irk_symbol_graph_list(irk_symbol_graph *graph) {
    irk_op root = root_of(graph);
    for (irk_op op = irk_walk_next_pre_order(root, root); op.index; op = irk_walk_next_pre_order(op, root)) {
        if (holds_nodes(graph, irk_op_parent(op))) {
            node_of_member(graph, op);
        } else {
            op = skip_plain_ops(op);
        }
    }
    return is_sound(graph);
}

bool irk_symbol_graph_complete(irk_symbol_graph *graph) {
    bool is_whole = irk_symbol_graph_list(graph);
    for (uint32_t node = 0; node < graph->nodes.count && is_whole; node++) {
        is_whole = irk_symbol_graph_scan(graph, node);
    }
    return is_whole;
}

void irk_symbol_graph_spell(const irk_symbol_graph *graph, uint32_t node, irk_buffer *out) {
    irk_op_vector path = {0};
    irk_op op = graph->nodes.items[node].op;
    while (!IRK_SAME(op, graph->nodes.items[0].op) && irk_vector_push(graph->context, &path, op)) {
        op = irk_op_parent(op);
    }
    while (path.count) {
        irk_string name = irk_symbol_name(irk_vector_pop(&path));
        irk_buffer_append_text(out, name.data ? "@" : "?");
        if (name.data) {
            irk_symbol_spell_name(out, name);
        }
        irk_buffer_append_text(out, path.count ? "::" : "");
    }
    irk_vector_free(graph->context, &path);
}
