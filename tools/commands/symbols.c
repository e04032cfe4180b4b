#include "passes/symbols/graph.h"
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

static const char *visibility_of(const irk_symbol_node *node) {
    return irk_visibility_keyword(irk_symbol_visibility(node->op));
}

/* Appends a node's targets, and behind them its unresolved references. */
static void spell_reference(const irk_symbol_graph *graph, const irk_symbol_node *node, uint32_t position,
                            irk_buffer *out) {
    if (position < node->targets.count) {
        irk_symbol_graph_spell(graph, node->targets.items[position], out);
    } else {
        irk_symbol_spell_reference(out, irk_op_module(node->op),
                                   node->unresolved.items[position - node->targets.count]);
    }
}

static void print_references(const irk_symbol_graph *graph, const irk_symbol_node *node, irk_buffer *out) {
    uint32_t count = node->targets.count + node->unresolved.count;
    for (uint32_t i = 0; i < count; i++) {
        irk_buffer_append_text(out, i ? ", " : " -> ");
        spell_reference(graph, node, i, out);
        irk_buffer_append_text(out, i < node->targets.count ? "" : " (undefined)");
    }
    if (node->has_unknown_uses) {
        irk_buffer_append_text(out, count ? ", unknown" : " -> unknown");
    }
}

static void print_list(const irk_symbol_graph *graph, irk_buffer *out) {
    int width = 0;
    for (uint32_t i = 1; i < graph->nodes.count; i++) {
        width = IRK_MAX(width, (int)IRK_MIN(irk_op_name(graph->nodes.items[i].op).size, 40));
    }
    for (uint32_t i = 1; i < graph->nodes.count; i++) {
        const irk_symbol_node *node = &graph->nodes.items[i];
        irk_buffer_format(out, "%-7s  %-8s  %-*.*s  ", visibility_of(node),
                          irk_symbol_is_declaration(node->op) ? "declared" : "defined", width,
                          IRK_SPELL(irk_op_name(node->op)));
        irk_symbol_graph_spell(graph, i, out);
        print_references(graph, node, out);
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

static void print_dot_edges(const irk_symbol_node *node, uint32_t from, irk_buffer *scratch,
                            irk_buffer *out) {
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

static void print_dot(const irk_symbol_graph *graph, irk_buffer *out) {
    irk_buffer scratch = {.context = graph->context};
    irk_buffer_append_text(out, "digraph symbols {\n");
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const irk_symbol_node *node = &graph->nodes.items[i];
        if (i) {
            irk_buffer_format(out, "  n%u", i);
            irk_symbol_graph_spell(graph, i, &scratch);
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

static json_t *list_references(const irk_symbol_graph *graph, const irk_symbol_node *node, uint32_t first,
                               uint32_t count) {
    json_t *list = json_array();
    irk_buffer text = {.context = graph->context};
    for (uint32_t i = 0; i < count && list; i++) {
        text.size = 0;
        spell_reference(graph, node, first + i, &text);
        if (json_array_append_new(list, json_string(irk_buffer_text(&text)))) {
            json_decref(list);
            list = NULL;
        }
    }
    irk_buffer_free(&text);
    return list;
}

static json_t *describe_symbol(const irk_symbol_graph *graph, uint32_t position) {
    const irk_symbol_node *node = &graph->nodes.items[position];
    irk_buffer path = {.context = graph->context};
    irk_symbol_graph_spell(graph, position, &path);
    json_t *symbol = json_pack(
        "{so ss so ss sb sI so so sb}", "name", string_or_null(irk_symbol_name(node->op)), "path",
        irk_buffer_text(&path), "op", string_or_null(irk_op_name(node->op)), "visibility",
        visibility_of(node), "declaration", irk_symbol_is_declaration(node->op), "users",
        (json_int_t)node->user_count, "references", list_references(graph, node, 0, node->targets.count),
        "undefined", list_references(graph, node, node->targets.count, node->unresolved.count),
        "references_known", !node->has_unknown_uses);
    irk_buffer_free(&path);
    return symbol;
}

static int append_json(const char *text, size_t size, void *out) {
    return irk_buffer_sink(out, text, size) ? 0 : -1;
}

static irk_status print_json(const irk_symbol_graph *graph, irk_buffer *out) {
    json_t *symbols = json_array();
    bool is_whole = true;
    for (uint32_t i = 1; i < graph->nodes.count && is_whole; i++) {
        is_whole = json_array_append_new(symbols, describe_symbol(graph, i)) == 0;
    }
    json_t *report = json_pack("{si sb so}", "version", JSON_VERSION, "users_known", !graph->has_unknown_uses,
                               "symbols", symbols);
    is_whole = is_whole && report && json_dump_callback(report, append_json, out, JSON_INDENT(2)) == 0;
    irk_buffer_append_byte(out, '\n');
    json_decref(report);
    return is_whole ? IRK_OK : irk_out_of_memory(graph->context);
}

static irk_status print_symbols(irk_tool *tool, irk_op root) {
    irk_buffer out = {.context = tool->context};
    irk_symbol_graph graph;
    irk_status status = irk_symbol_graph_build(root, &graph);
    if (status == IRK_OK && irk_tool_has(tool, "json")) {
        status = print_json(&graph, &out);
    } else if (status == IRK_OK) {
        (irk_tool_has(tool, "dot") ? print_dot : print_list)(&graph, &out);
    }
    status = status == IRK_OK ? irk_module_status(irk_op_module(root)) : status;
    if (status == IRK_OK) {
        status = irk_tool_write_bytes(tool, irk_tool_value(tool, "output"), irk_buffer_string(&out));
    }
    irk_symbol_graph_free(&graph);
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
