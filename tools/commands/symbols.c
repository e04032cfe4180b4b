#include "irkit/symbol_list.h"
#include "tools/cli/json.h"

enum {
    JSON_VERSION = 1,
    WIDEST_OP_COLUMN = 40,
};

static const irk_option options[] = {
    {.name = "json", .help = "print JSON"},
    {.name = "dot", .help = "print the reference graph for Graphviz"},
    {0},
};

static const char *visibility_of(const irk_listed_symbol *symbol) {
    return irk_visibility_keyword(irk_symbol_visibility(symbol->op));
}

static const char *target_path(const irk_symbol_list *list, const irk_listed_symbol *symbol,
                               uint32_t position) {
    return list->symbols.items[symbol->targets.items[position]].path;
}

static void print_references(const irk_symbol_list *list, const irk_listed_symbol *symbol, irk_buffer *out) {
    const char *separator = " -> ";
    for (uint32_t i = 0; i < symbol->targets.count; i++, separator = ", ") {
        irk_buffer_format(out, "%s%s", separator, target_path(list, symbol, i));
    }
    for (uint32_t i = 0; i < symbol->undefined.count; i++, separator = ", ") {
        irk_buffer_format(out, "%s%s (undefined)", separator, symbol->undefined.items[i]);
    }
    if (symbol->has_unknown_uses) {
        irk_buffer_format(out, "%sunknown", separator);
    }
}

static void print_list(const irk_symbol_list *list, irk_buffer *out) {
    size_t width = 0;
    for (uint32_t i = 1; i < list->symbols.count; i++) {
        width = IRK_MAX(width, irk_op_name(list->symbols.items[i].op).size);
    }
    for (uint32_t i = 1; i < list->symbols.count; i++) {
        const irk_listed_symbol *symbol = &list->symbols.items[i];
        irk_buffer_format(out, "%-7s  %-8s  %-*.*s  %s", visibility_of(symbol),
                          irk_symbol_is_declaration(symbol->op) ? "declared" : "defined",
                          (int)IRK_MIN(width, WIDEST_OP_COLUMN), IRK_SPELL(irk_op_name(symbol->op)),
                          symbol->path);
        print_references(list, symbol, out);
        irk_buffer_append_byte(out, '\n');
    }
}

static void print_label(const char *label, irk_buffer *out) {
    irk_buffer_append_text(out, " [label=\"");
    for (; *label; label++) {
        irk_buffer_append_text(out, *label == '"' || *label == '\\' ? "\\" : "");
        irk_buffer_append_byte(out, (uint8_t)*label);
    }
    irk_buffer_append_byte(out, '"');
}

static void print_dot_edges(const irk_listed_symbol *symbol, uint32_t from, irk_buffer *out) {
    for (uint32_t i = 0; i < symbol->targets.count; i++) {
        irk_buffer_format(out, "  n%u -> n%u;\n", from, symbol->targets.items[i]);
    }
    for (uint32_t i = 0; i < symbol->undefined.count; i++) {
        irk_buffer_format(out, "  n%u_%u", from, i);
        print_label(symbol->undefined.items[i], out);
        irk_buffer_format(out, ", shape=plain, fontcolor=red];\n  n%u -> n%u_%u;\n", from, from, i);
    }
    if (symbol->has_unknown_uses) {
        irk_buffer_format(out, "  n%u -> unknown [style=dotted];\n", from);
    }
}

static void print_dot(const irk_symbol_list *list, irk_buffer *out) {
    irk_buffer_append_text(out, "digraph symbols {\n");
    for (uint32_t i = 0; i < list->symbols.count; i++) {
        const irk_listed_symbol *symbol = &list->symbols.items[i];
        if (i) {
            irk_buffer_format(out, "  n%u", i);
            print_label(symbol->path, out);
            irk_buffer_format(out, "%s%s];\n",
                              irk_symbol_visibility(symbol->op) == IRK_PUBLIC ? ", shape=box" : "",
                              irk_symbol_is_declaration(symbol->op) ? ", style=dashed" : "");
        } else if (symbol->targets.count || symbol->undefined.count || symbol->has_unknown_uses) {
            irk_buffer_append_text(out, "  n0 [label=\"top level\", shape=plain];\n");
        }
        print_dot_edges(symbol, i, out);
    }
    irk_buffer_append_text(out, "}\n");
}

static json_t *describe_symbol(const irk_symbol_list *list, const irk_listed_symbol *symbol) {
    json_t *references = json_array();
    json_t *undefined = json_array();
    for (uint32_t i = 0; i < symbol->targets.count; i++) {
        json_array_append_new(references, json_string(target_path(list, symbol, i)));
    }
    for (uint32_t i = 0; i < symbol->undefined.count; i++) {
        json_array_append_new(undefined, json_string(symbol->undefined.items[i]));
    }
    return json_pack("{so ss so ss sb sI so so sb}", "name",
                     irk_json_text_or_null(irk_symbol_name(symbol->op)), "path", symbol->path, "op",
                     irk_json_text_or_null(irk_op_name(symbol->op)), "visibility", visibility_of(symbol),
                     "declaration", irk_symbol_is_declaration(symbol->op), "users",
                     (json_int_t)symbol->user_count, "references", references, "undefined", undefined,
                     "references_known", !symbol->has_unknown_uses);
}

static json_t *describe_list(const irk_symbol_list *list) {
    json_t *symbols = json_array();
    for (uint32_t i = 1; i < list->symbols.count; i++) {
        json_array_append_new(symbols, describe_symbol(list, &list->symbols.items[i]));
    }
    return json_pack("{si sb so}", "version", JSON_VERSION, "users_known", !list->has_unknown_uses, "symbols",
                     symbols);
}

static irk_status print_symbols(irk_tool *tool, irk_op root) {
    irk_buffer out = {.context = tool->context};
    irk_symbol_list list;
    irk_status status = irk_list_symbols(root, &list);
    if (status == IRK_OK && irk_tool_has(tool, "json")) {
        status = irk_json_print(describe_list(&list), &out);
    } else if (status == IRK_OK) {
        (irk_tool_has(tool, "dot") ? print_dot : print_list)(&list, &out);
    }
    status = status == IRK_OK ? irk_module_status(irk_op_module(root)) : status;
    if (status == IRK_OK) {
        status = irk_tool_write_bytes(tool, irk_tool_value(tool, "output"), irk_buffer_string(&out));
    }
    irk_symbol_list_free(&list);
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
