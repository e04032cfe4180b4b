#include "ir/symbols/symbol.h"
#include "passes/symbols/passes.h"

static irk_string trim(irk_string text) {
    while (text.size && text.data[0] == ' ') {
        text = irk_string_drop(text, 1);
    }
    while (text.size && text.data[text.size - 1] == ' ') {
        text.size--;
    }
    return text;
}

static irk_status run(void *user, irk_op op, const irk_pass_arguments *arguments) {
    (void)user;
    irk_context *context = irk_op_context(op);
    const char *list = irk_pass_text(arguments, "exclude");
    irk_string_map excluded = {0};
    for (irk_string rest = irk_string_of(list ? list : ""); rest.size;) {
        irk_string_map_set(context, &excluded, trim(irk_string_split(&rest, ',')), 1);
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            IRK_FOR_EACH_OP(symbol, block) {
                if (irk_op_is_defined_symbol(symbol) && irk_symbol_visibility(symbol) != IRK_PRIVATE &&
                    !irk_string_map_get(&excluded, irk_symbol_name(symbol))) {
                    irk_symbol_set_visibility(symbol, IRK_PRIVATE);
                }
            }
        }
    }
    irk_string_map_free(context, &excluded);
    return irk_module_status(irk_op_module(op));
}

static const irk_pass_option options[] = {
    {.name = "exclude", .kind = IRK_OPTION_TEXT},
    {0},
};

const irk_pass irk_symbol_privatize_pass = {.name = "symbol-privatize", .options = options, .run = run};
