/* Changes in the llvm dialect. */
#include "bytecode/release/structure.h"
#include "ir/entries/parameters.h"

/* Release 16 names metadata ops by symbol, where later ones hold the metadata in attributes. */
void irk_refuse_metadata_symbols(irk_draft *draft) {
    static const char *const names[] = {"access_groups", "alias_scopes", "noalias_scopes", "llvm.loop",
                                        "llvm.tbaa"};
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        if (irk_draft_get(draft, names[i]).id &&
            irk_draft_lose(draft, "release %u keeps '%s' in another form", draft->next_release, names[i])) {
            irk_draft_set(draft, names[i], (irk_attribute){0});
        }
    }
}

static bool is_variadic(irk_module *module, irk_attribute function_type) {
    return irk_parameter_number(module, irk_type_node(module, irk_attribute_type(module, function_type)),
                                "varArg");
}

static uint64_t function_key(irk_op function, irk_attribute name) {
    return irk_pair(function.body->index, irk_attribute_node(irk_op_module(function), name)->id);
}

static void list_variadic_functions(irk_conversion *conversion) {
    irk_module *module = conversion->module;
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        IRK_WALK_PRE_ORDER(op, root) {
            irk_attribute type =
                irk_op_is(op, "llvm.func") ? irk_op_attribute(op, "function_type") : (irk_attribute){0};
            if (is_variadic(module, type)) {
                uint64_t key = function_key(op, irk_op_attribute(op, "sym_name"));
                irk_map_set(module->context, &conversion->variadic_functions, key, type.id);
            }
        }
    }
    conversion->has_listed_functions = true;
}

/* From release 19 on, a call of a variadic function repeats that function's type. */
void irk_variadic_call_up(irk_draft *draft) {
    irk_conversion *conversion = draft->conversion;
    if (!conversion->has_listed_functions) {
        list_variadic_functions(conversion);
    }
    irk_attribute name =
        irk_node_attribute(irk_attribute_node(draft->module, irk_draft_get(draft, "callee")), 0);
    for (irk_op outer = irk_op_parent(draft->op); outer.index && name.id; outer = irk_op_parent(outer)) {
        if (irk_op_has_trait(irk_op_parent(outer), IRK_TRAIT_SYMBOL_TABLE)) {
            uint64_t type = irk_map_get(&conversion->variadic_functions, function_key(outer, name));
            irk_draft_set(draft, "var_callee_type", (irk_attribute){(uint32_t)type});
            return;
        }
    }
}

void irk_variadic_call_down(irk_draft *draft) {
    if (irk_draft_get(draft, "callee").id) {
        irk_draft_set(draft, "var_callee_type", (irk_attribute){0});
    }
}

void irk_zero_down(irk_draft *draft) {
    if (!irk_node_is(irk_type_node(draft->module, irk_op_result_type(draft->op, 0)), "!llvm.ptr")) {
        irk_draft_refuse(draft, "release %u has a zero for pointers only", draft->next_release);
    }
}

void irk_debug_expression_up(irk_draft *draft) {
    irk_attribute expression = irk_draft_get(draft, "dbg_expr");
    if (expression.id) {
        irk_draft_set(draft, "dbg_expr", (irk_attribute){0});
        irk_draft_set(draft, "dbg_exprs", irk_array_attribute(draft->module, &expression, 1));
    }
}

void irk_debug_expression_down(irk_draft *draft) {
    irk_attribute expressions = irk_draft_get(draft, "dbg_exprs");
    if (irk_attribute_count(draft->module, expressions) <= 1) {
        irk_draft_set(draft, "dbg_exprs", (irk_attribute){0});
        irk_draft_set(draft, "dbg_expr", irk_array_element(draft->module, expressions, 0));
    }
}

/* A null pointer for each constructor, which is what releases before 21 passed. */
static irk_attribute no_constructor_data(irk_draft *draft) {
    irk_module *module = draft->module;
    uint32_t count = irk_attribute_count(module, irk_draft_get(draft, "priorities"));
    irk_attribute *zeros = irk_allocate(module->context, count + 1, sizeof *zeros);
    for (uint32_t i = 0; i < count && zeros; i++) {
        zeros[i] = irk_attribute_of_text(module, "#llvm.zero");
    }
    irk_attribute array = zeros ? irk_array_attribute(module, zeros, count) : (irk_attribute){0};
    irk_free(module->context, zeros);
    return array;
}

void irk_constructor_data_up(irk_draft *draft) {
    if (!irk_draft_get(draft, "data").id) {
        irk_draft_set(draft, "data", no_constructor_data(draft));
    }
}

void irk_constructor_data_down(irk_draft *draft) {
    if (irk_attribute_equal(draft->module, irk_draft_get(draft, "data"), no_constructor_data(draft))) {
        irk_draft_set(draft, "data", (irk_attribute){0});
    }
}
