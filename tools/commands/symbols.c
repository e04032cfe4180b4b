#include "ir/symbols/graph.h"
#include "tools/cli/command.h"

#include <jansson.h>

enum {
    JSON_VERSION = 1,
};

static const irk_option options[] = {
    {.name = "json", .help = "print JSON"},
    {.name = "dot", .help = "print the reference graph for Graphviz"},
    {0},
};

/* What the ops of a symbol refer to. Ops without a name count for the symbol around them. */
typedef struct {
    irk_op op;
    irk_index_vector targets;        /* Each once, in order of discovery. */
    irk_attribute_vector unresolved; /* Its references that lead to no symbol. */
    uint32_t user_count;             /* The symbols that have it as a target. */
    bool has_unknown_uses;           /* It may refer to more. */
} listed_symbol;

typedef struct {
    irk_symbol_graph graph;
    listed_symbol *symbols; /* By node. The root's stands for the ops that lie in no symbol. */
    irk_map seen;           /* Pairs of a node and a target, or of a node and an unresolved reference. */
    bool has_unknown_uses;
} listing;

static bool is_listed(const listing *list, uint32_t node) {
    return node && irk_op_is_symbol(list->graph.nodes.items[node].op);
}

static void add_link(listing *list, uint32_t from, irk_symbol_link link) {
    irk_context *context = list->graph.context;
    listed_symbol *source = &list->symbols[from];
    source->has_unknown_uses = source->has_unknown_uses || link.kind == IRK_LINK_UNKNOWN;
    list->has_unknown_uses = list->has_unknown_uses || source->has_unknown_uses;
    /* The ids of references lie above all nodes, so the two kinds of key stay apart. */
    uint64_t key = irk_pair(from, link.target ? link.target : link.reference.id);
    if ((link.kind != IRK_LINK_NAMES && link.kind != IRK_LINK_DANGLES) || irk_map_get(&list->seen, key) ||
        !irk_map_set(context, &list->seen, key, 1)) {
        return;
    }
    list->symbols[link.target].user_count++;
    (void)(link.target ? irk_vector_push(context, &source->targets, link.target)
                       : irk_vector_push(context, &source->unresolved, link.reference));
}

/* The listing must be freed, also after a failure. */
static irk_status list_symbols(listing *list, irk_op root) {
    irk_symbol_graph *graph = &list->graph;
    if (irk_symbol_graph_start(graph, root) && irk_symbol_graph_complete(graph)) {
        list->symbols = irk_allocate(graph->context, graph->nodes.count, sizeof *list->symbols);
    }
    for (uint32_t node = 0; list->symbols && node < graph->nodes.count; node++) {
        list->symbols[node].op = graph->nodes.items[node].op;
        uint32_t from = node;
        while (from && !is_listed(list, from)) {
            from = irk_symbol_graph_holder(graph, from);
        }
        IRK_FOR_EACH_LINK(i, graph, node) {
            add_link(list, from, graph->links.items[i]);
        }
    }
    return irk_module_status(irk_op_module(root));
}

static void free_listing(listing *list) {
    irk_context *context = list->graph.context;
    for (uint32_t node = 0; list->symbols && node < list->graph.nodes.count; node++) {
        irk_vector_free(context, &list->symbols[node].targets);
        irk_vector_free(context, &list->symbols[node].unresolved);
    }
    irk_free(context, list->symbols);
    irk_map_free(context, &list->seen);
    irk_symbol_graph_free(&list->graph);
}

static const char *visibility_of(const listed_symbol *node) {
    return irk_visibility_keyword(irk_symbol_visibility(node->op));
}

/* Appends a node's targets, and behind them its unresolved references. */
static void spell_reference(const listing *list, const listed_symbol *node, uint32_t position,
                            irk_buffer *out) {
    if (position < node->targets.count) {
        irk_symbol_graph_spell(&list->graph, node->targets.items[position], out);
    } else {
        irk_symbol_spell_reference(out, irk_op_module(node->op),
                                   node->unresolved.items[position - node->targets.count]);
    }
}

static void print_references(const listing *list, const listed_symbol *node, irk_buffer *out) {
    uint32_t count = node->targets.count + node->unresolved.count;
    for (uint32_t i = 0; i < count; i++) {
        irk_buffer_append_text(out, i ? ", " : " -> ");
        spell_reference(list, node, i, out);
        irk_buffer_append_text(out, i < node->targets.count ? "" : " (undefined)");
    }
    if (node->has_unknown_uses) {
        irk_buffer_append_text(out, count ? ", unknown" : " -> unknown");
    }
}

static void print_list(const listing *list, irk_buffer *out) {
    int width = 0;
    for (uint32_t i = 1; i < list->graph.nodes.count; i++) {
        width = is_listed(list, i) ? IRK_MAX(width, (int)IRK_MIN(irk_op_name(list->symbols[i].op).size, 40))
                                   : width;
    }
    for (uint32_t i = 1; i < list->graph.nodes.count; i++) {
        const listed_symbol *node = &list->symbols[i];
        if (!is_listed(list, i)) {
            continue;
        }
        irk_buffer_format(out, "%-7s  %-8s  %-*.*s  ", visibility_of(node),
                          irk_symbol_is_declaration(node->op) ? "declared" : "defined", width,
                          IRK_SPELL(irk_op_name(node->op)));
        irk_symbol_graph_spell(&list->graph, i, out);
        print_references(list, node, out);
        irk_buffer_append_byte(out, '\n');
    }
}

/* Appends `scratch` as a quoted label, and empties it. */
static void print_label(irk_buffer *scratch, irk_buffer *out) {
    irk_buffer_append_text(out, " [label=\"");
    for (size_t i = 0; i < scratch->size; i++) {
        irk_buffer_append_text(out, scratch->data[i] == '"' || scratch->data[i] == '\\' ? "\\" : "");
        irk_buffer_append_byte(out, (uint8_t)scratch->data[i]);
    }
    irk_buffer_append_byte(out, '"');
    scratch->size = 0;
}

static void print_dot_edges(const listed_symbol *node, uint32_t from, irk_buffer *scratch, irk_buffer *out) {
    for (uint32_t i = 0; i < node->targets.count; i++) {
        irk_buffer_format(out, "  n%u -> n%u;\n", from, node->targets.items[i]);
    }
    for (uint32_t i = 0; i < node->unresolved.count; i++) {
        irk_buffer_format(out, "  n%u_%u", from, i);
        irk_symbol_spell_reference(scratch, irk_op_module(node->op), node->unresolved.items[i]);
        print_label(scratch, out);
        irk_buffer_format(out, ", shape=plain, fontcolor=red];\n  n%u -> n%u_%u;\n", from, from, i);
    }
    if (node->has_unknown_uses) {
        irk_buffer_format(out, "  n%u -> unknown [style=dotted];\n", from);
    }
}

static void print_dot(const listing *list, irk_buffer *out) {
    irk_buffer scratch = {.context = list->graph.context};
    irk_buffer_append_text(out, "digraph symbols {\n");
    for (uint32_t i = 0; i < list->graph.nodes.count; i++) {
        const listed_symbol *node = &list->symbols[i];
        if (is_listed(list, i)) {
            irk_buffer_format(out, "  n%u", i);
            irk_symbol_graph_spell(&list->graph, i, &scratch);
            print_label(&scratch, out);
            irk_buffer_format(out, "%s%s];\n",
                              irk_symbol_visibility(node->op) == IRK_PUBLIC ? ", shape=box" : "",
                              irk_symbol_is_declaration(node->op) ? ", style=dashed" : "");
        } else if (node->targets.count || node->unresolved.count || node->has_unknown_uses) {
            irk_buffer_append_text(out, "  n0 [label=\"top level\", shape=plain];\n");
        }
        print_dot_edges(node, i, &scratch, out);
    }
    irk_buffer_append_text(out, "}\n");
    irk_buffer_free(&scratch);
}

/* JSON has no place for a string that is not UTF-8. */
static json_t *string_or_null(irk_string string) {
    json_t *value = json_stringn(string.data, string.size);
    return value ? value : json_null();
}

static json_t *list_references(const listing *list, const listed_symbol *node, uint32_t first,
                               uint32_t count) {
    json_t *array = json_array();
    irk_buffer text = {.context = list->graph.context};
    for (uint32_t i = 0; i < count && array; i++) {
        text.size = 0;
        spell_reference(list, node, first + i, &text);
        if (json_array_append_new(array, json_string(irk_buffer_text(&text)))) {
            json_decref(array);
            array = NULL;
        }
    }
    irk_buffer_free(&text);
    return array;
}

static json_t *describe_symbol(const listing *list, uint32_t position) {
    const listed_symbol *node = &list->symbols[position];
    irk_buffer path = {.context = list->graph.context};
    irk_symbol_graph_spell(&list->graph, position, &path);
    json_t *symbol = json_pack(
        "{so ss so ss sb sI so so sb}", "name", string_or_null(irk_symbol_name(node->op)), "path",
        irk_buffer_text(&path), "op", string_or_null(irk_op_name(node->op)), "visibility",
        visibility_of(node), "declaration", irk_symbol_is_declaration(node->op), "users",
        (json_int_t)node->user_count, "references", list_references(list, node, 0, node->targets.count),
        "undefined", list_references(list, node, node->targets.count, node->unresolved.count),
        "references_known", !node->has_unknown_uses);
    irk_buffer_free(&path);
    return symbol;
}

static int append_json(const char *text, size_t size, void *out) {
    return irk_buffer_sink(out, text, size) ? 0 : -1;
}

static irk_status print_json(const listing *list, irk_buffer *out) {
    json_t *symbols = json_array();
    bool is_whole = true;
    for (uint32_t i = 1; i < list->graph.nodes.count && is_whole; i++) {
        is_whole = !is_listed(list, i) || json_array_append_new(symbols, describe_symbol(list, i)) == 0;
    }
    json_t *report = json_pack("{si sb so}", "version", JSON_VERSION, "users_known", !list->has_unknown_uses,
                               "symbols", symbols);
    is_whole = is_whole && report && json_dump_callback(report, append_json, out, JSON_INDENT(2)) == 0;
    irk_buffer_append_byte(out, '\n');
    json_decref(report);
    return is_whole ? IRK_OK : irk_out_of_memory(list->graph.context);
}

static irk_status print_symbols(irk_tool *tool, irk_op root) {
    irk_buffer out = {.context = tool->context};
    listing list = {0};
    irk_status status = list_symbols(&list, root);
    if (status == IRK_OK && irk_tool_has(tool, "json")) {
        status = print_json(&list, &out);
    } else if (status == IRK_OK) {
        (irk_tool_has(tool, "dot") ? print_dot : print_list)(&list, &out);
    }
    status = status == IRK_OK ? irk_module_status(irk_op_module(root)) : status;
    if (status == IRK_OK) {
        status = irk_tool_write_bytes(tool, irk_tool_value(tool, "output"), irk_buffer_string(&out));
    }
    free_listing(&list);
    irk_buffer_free(&out);
    return status;
}

static int run(irk_tool *tool) {
    if (irk_tool_has(tool, "json") && irk_tool_has(tool, "dot")) {
        return irk_tool_usage_error(tool, "--json and --dot exclude each other");
    }
    irk_module *module = NULL;
    irk_op root = {0};
    irk_status status = irk_tool_read_module(tool, tool->operands.items[0], &module);
    status = status == IRK_OK ? irk_module_root_table(module, &root) : status;
    status = status == IRK_OK ? print_symbols(tool, root) : status;
    irk_module_destroy(module);
    return irk_exit_status(status);
}

const irk_command irk_symbols_command = {
    .name = "symbols",
    .usage = "IN [--json | --dot] [-o OUT]",
    .summary = "list the symbols and what each refers to",
    .description =
        "Prints a line for each symbol, in nested tables too: its visibility, whether it is defined or\n"
        "only declared, its op, its name, and behind `->` the symbols that it refers to. `unknown` there\n"
        "means that it holds something that irkit cannot see into.\n"
        "\n"
        "  irkit symbols model.mlirbc\n"
        "  irkit symbols model.mlirbc --dot | dot -Tsvg > model.svg\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
