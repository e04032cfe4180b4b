/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "dialects/llvm/typed_pointers.h"
#include "ir/entries/parameters.h"
#include "ir/entries/spelling.h"

enum {
    /* The other keys of the conversion's notes are those of function_key, for the types of variadic
     * functions. */
    FUNCTIONS_ARE_LISTED = 1,
};

/* Release 16 names metadata ops by symbol, where later ones hold the metadata in attributes. */
static void refuse_metadata_symbols(irk_draft *draft) {
    static const char *const names[] = {"access_groups", "alias_scopes", "noalias_scopes", "llvm.loop",
                                        "llvm.tbaa"};
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        if (irk_draft_get(draft, names[i]).id &&
            irk_draft_lose(draft, "%s keeps '%s' in another form", IRK_NEXT_VERSION(draft), names[i])) {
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
                irk_map_set(module->context, &conversion->notes, key, type.id);
            }
        }
    }
    irk_map_set(module->context, &conversion->notes, FUNCTIONS_ARE_LISTED, 1);
}

/* None unless the callee is a typed pointer. */
static irk_type indirect_callee_type(const irk_draft *draft) {
    return irk_draft_get(draft, "callee").id
               ? (irk_type){0}
               : irk_llvm_pointee(draft->module, irk_op_operand_type(draft->op, 0));
}

/* From release 19 on, a call of a variadic function repeats that function's type. */
static void variadic_call_up(irk_draft *draft) {
    irk_conversion *conversion = draft->conversion;
    irk_type pointee = indirect_callee_type(draft);
    if (pointee.id && is_variadic(draft->module, irk_type_attribute(draft->module, pointee))) {
        irk_draft_set(draft, "var_callee_type", irk_type_attribute(draft->module, pointee));
    }
    if (!irk_map_get(&conversion->notes, FUNCTIONS_ARE_LISTED)) {
        list_variadic_functions(conversion);
    }
    irk_attribute name =
        irk_node_attribute(irk_attribute_node(draft->module, irk_draft_get(draft, "callee")), 0);
    for (irk_op outer = irk_op_parent(draft->op); outer.index && name.id; outer = irk_op_parent(outer)) {
        if (irk_op_has_trait(irk_op_parent(outer), IRK_TRAIT_SYMBOL_TABLE)) {
            uint64_t type = irk_map_get(&conversion->notes, function_key(outer, name));
            irk_draft_set(draft, "var_callee_type", (irk_attribute){(uint32_t)type});
            return;
        }
    }
}

static void variadic_call_down(irk_draft *draft) {
    if (irk_draft_get(draft, "callee").id || indirect_callee_type(draft).id) {
        irk_draft_set(draft, "var_callee_type", (irk_attribute){0});
    }
}

/* Release 18 gives the type of every callee, in the slot where 19 has that of a variadic one. */
static void callee_type_up(irk_draft *draft) {
    if (!is_variadic(draft->module, irk_draft_get(draft, "var_callee_type"))) {
        irk_draft_set(draft, "var_callee_type", (irk_attribute){0});
    }
}

/* What the result of an `alloca` or the base of a `getelementptr` points to, if its type says. */
static irk_type typed_element(const irk_draft *draft) {
    irk_type type = irk_string_is(draft->name, "llvm.alloca") ? irk_op_result_type(draft->op, 0)
                                                              : irk_op_operand_type(draft->op, 0);
    irk_type lane = irk_llvm_vector_element(draft->module, type);
    return irk_llvm_pointee(draft->module, lane.id ? lane : type);
}

static void element_type_up(irk_draft *draft) {
    if (typed_element(draft).id) {
        irk_draft_set(draft, "elem_type", irk_type_attribute(draft->module, typed_element(draft)));
    }
}

static void element_type_down(irk_draft *draft) {
    irk_type named = irk_attribute_type(draft->module, irk_draft_get(draft, "elem_type"));
    if (irk_type_equal(draft->module, named, typed_element(draft))) {
        irk_draft_set(draft, "elem_type", (irk_attribute){0});
    }
}

static void zero_down(irk_draft *draft) {
    if (!irk_node_is(irk_type_node(draft->module, irk_op_result_type(draft->op, 0)), "!llvm.ptr")) {
        irk_draft_refuse(draft, "%s has a zero for pointers only", IRK_NEXT_VERSION(draft));
    }
}

static void debug_expression_up(irk_draft *draft) {
    irk_attribute expression = irk_draft_get(draft, "dbg_expr");
    if (expression.id) {
        irk_draft_set(draft, "dbg_expr", (irk_attribute){0});
        irk_draft_set(draft, "dbg_exprs", irk_array_attribute(draft->module, &expression, 1));
    }
}

static void debug_expression_down(irk_draft *draft) {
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

static void constructor_data_up(irk_draft *draft) {
    if (!irk_draft_get(draft, "data").id) {
        irk_draft_set(draft, "data", no_constructor_data(draft));
    }
}

static void constructor_data_down(irk_draft *draft) {
    if (irk_attribute_equal(draft->module, irk_draft_get(draft, "data"), no_constructor_data(draft))) {
        irk_draft_set(draft, "data", (irk_attribute){0});
    }
}

static void swap_operands(irk_draft *draft) {
    if (irk_draft_reinterpret(draft, "the order of its operands")) {
        irk_value swapped[] = {irk_op_operand(draft->op, 1), irk_op_operand(draft->op, 0)};
        irk_draft_splice_operands(draft, 0, 2, swapped, 2);
    }
}

static bool has_distinct_id(irk_module *module, const irk_node *scope) {
    const irk_node *id = irk_parameter_of(module, scope, "id");
    return !id->id || id->kind == IRK_ATTRIBUTE_DISTINCT;
}

/* Before release 20, a string cannot identify an alias scope or its domain. */
static void scopes_down(irk_draft *draft) {
    static const char *const names[] = {"alias_scopes", "noalias_scopes", "scope"};
    irk_module *module = draft->module;
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        const irk_node *value = irk_attribute_node(module, irk_draft_get(draft, names[i]));
        bool is_list = value->kind == IRK_ATTRIBUTE_ARRAY;
        for (uint32_t j = 0; j < (is_list ? value->child_count : 1) && !draft->is_refused; j++) {
            const irk_node *scope = is_list ? irk_node_child(module, value, j) : value;
            if (!has_distinct_id(module, scope) ||
                !has_distinct_id(module, irk_parameter_of(module, scope, "domain"))) {
                irk_draft_refuse(draft, "%s takes only a `distinct` as the id of an alias scope",
                                 IRK_NEXT_VERSION(draft));
            }
        }
    }
}

/* Before release 23, an array attribute stands only for structs, and for arrays of them. */
static void array_constant_down(irk_draft *draft) {
    irk_module *module = draft->module;
    const irk_node *type = irk_type_node(module, irk_op_result_type(draft->op, 0));
    if (irk_attribute_kind(module, irk_draft_get(draft, "value")) != IRK_ATTRIBUTE_ARRAY ||
        !irk_node_is(type, "!llvm.array")) {
        return;
    }
    const irk_node *element = irk_parameter_of(module, type, "elementType");
    if (!irk_node_is(element, "!llvm.array") && !irk_node_is(element, "!llvm.struct")) {
        irk_draft_refuse(draft, "%s takes an array attribute only for structs", IRK_NEXT_VERSION(draft));
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(array_constant_down),     IRK_RESTRUCTURING(scopes_down),

    IRK_RESTRUCTURING(refuse_metadata_symbols), IRK_RESTRUCTURING(variadic_call_up),
    IRK_RESTRUCTURING(variadic_call_down),      IRK_RESTRUCTURING(zero_down),
    IRK_RESTRUCTURING(debug_expression_up),     IRK_RESTRUCTURING(debug_expression_down),
    IRK_RESTRUCTURING(constructor_data_up),     IRK_RESTRUCTURING(constructor_data_down),
    IRK_RESTRUCTURING(swap_operands),           IRK_RESTRUCTURING(element_type_up),
    IRK_RESTRUCTURING(element_type_down),       IRK_RESTRUCTURING(callee_type_up),
};

const irk_hook_table irk_llvm_releases = {IRK_RESTRUCTURINGS(functions)};
