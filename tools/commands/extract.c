#include "irkit/link.h"
#include "irkit/stablehlo.h"
#include "irkit/symbols.h"
#include "irkit/text.h"
#include "tools/cli/tool.h"

static const irk_option options[] = {
    {.name = "symbol", .value = "NAME", .help = "keep this symbol; may be given several times"},
    {.name = "keep-tables", .help = "go on even if the names and data of what is cut must stay in the file"},
    {0},
};

typedef IRK_VECTOR(irk_op) op_list;

/* Takes the plain name of an outermost symbol, or a reference with or without its first `@`. */
static irk_op find_symbol(irk_tool *tool, irk_symbol_tables *tables, irk_op root, const char *name) {
    irk_op symbol = irk_symbol_lookup_name(tables, root, irk_string_of(name));
    if (symbol.index) {
        return symbol;
    }
    irk_buffer text = {.context = tool->context};
    irk_buffer_format(&text, "%s%s", name[0] == '@' ? "" : "@", name);
    irk_attribute reference = {0};
    /* What is no reference is a name that is not there. */
    irk_context_set_handler(tool->context, NULL, NULL);
    irk_attribute_parse(irk_op_module(root), irk_buffer_string(&text), &reference);
    irk_context_set_handler(tool->context, irk_tool_print_diagnostic, tool);
    irk_buffer_free(&text);
    return reference.id ? irk_symbol_lookup(tables, root, reference) : symbol;
}

static irk_status add_symbol(irk_tool *tool, irk_symbol_tables *tables, irk_op root, const char *name,
                             op_list *symbols) {
    irk_module *module = irk_op_module(root);
    irk_op symbol = find_symbol(tool, tables, root, name);
    if (irk_module_status(module) != IRK_OK) {
        return irk_module_status(module);
    }
    if (!symbol.index) {
        return irk_error(tool->context, IRK_INVALID,
                         (irk_place){.file = irk_string_of(irk_module_name(module))},
                         "there is no symbol '%s'; `irkit symbols` lists them", name);
    }
    return irk_vector_push(tool->context, symbols, symbol) ? IRK_OK : IRK_NO_MEMORY;
}

static irk_status extract(irk_tool *tool, irk_op root) {
    irk_symbol_tables *tables = irk_symbol_tables_create(tool->context);
    op_list symbols = {0};
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_OK; i++) {
        if (tool->arguments.items[i].option == &options[0]) {
            status = add_symbol(tool, tables, root, tool->arguments.items[i].value, &symbols);
        }
    }
    irk_symbol_tables_destroy(tables);
    status = status == IRK_OK ? irk_extract(root, symbols.items, symbols.count) : status;
    irk_vector_free(tool->context, &symbols);
    return status;
}

static int run(irk_tool *tool) {
    const char *output = irk_tool_required_output(tool);
    if (!output) {
        return IRK_EXIT_USAGE;
    }
    if (!irk_tool_has(tool, "symbol")) {
        return irk_tool_usage_error(tool, "--symbol NAME is missing");
    }
    irk_module *module = NULL;
    irk_op root = {0};
    irk_status status = irk_tool_read_module(tool, tool->operands.items[0], &module);
    if (status == IRK_OK) {
        if (!irk_tool_has(tool, "keep-tables")) {
            irk_module_hide_removed(module);
        }
        irk_module_unwrap(module); /* The flatbuffer describes the whole function. */
        status = irk_artifact_open(module);
    }
    status = status == IRK_OK ? irk_module_root_table(module, &root) : status;
    status = status == IRK_OK ? extract(tool, root) : status;
    status = status == IRK_OK ? irk_tool_write_module(tool, module, output) : status;
    irk_module_destroy(module);
    return irk_exit_status(status);
}

const irk_command irk_extract_command = {
    .name = "extract",
    .usage = "IN --symbol NAME... -o OUT",
    .summary = "cut out symbols with all that they need",
    .description =
        "Writes a module that holds the symbols and all that they refer to, directly or not. Other bodies\n"
        "are not decoded, and their names and resources are left out.\n"
        "\n"
        "  irkit extract model.mlirbc --symbol main -o main.mlirbc\n"
        "  irkit extract model.mlirbc --symbol @kernels::@add -o add.mlirbc\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_CONVERSION,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
