/* Functions, and the ways into and out of them. */
#include "dialects/common/branch_rules.h"
#include "dialects/llvm/verify/rules.h"

/* A function type taken apart. */
typedef struct {
    const irk_node *inputs;
    const irk_node *result;
    uint32_t result_count;
    bool is_variadic;
} function_type;

static function_type function_type_of(irk_module *module, const irk_node *type) {
    const irk_node *result = irk_parameter_of(module, type, "returnType");
    return (function_type){irk_parameter_of(module, type, "params"), result,
                           !irk_node_is(result, "!llvm.void"),
                           irk_parameter_number(module, type, "varArg") != 0};
}

static irk_op enclosing_function(irk_op op) {
    while (op.index && !irk_op_is(op, "llvm.func")) {
        op = irk_op_parent(op);
    }
    return op;
}

static irk_status require_result(irk_op op, irk_types values, function_type function) {
    IRK_CHECK(irk_require_count(op, values.what, values.span.count, function.result_count));
    return function.result_count
               ? irk_require_type(op, values.what, irk_types_at(&values, 0), (irk_type){function.result->id})
               : IRK_OK;
}

static irk_status require_call(irk_op op, function_type function) {
    irk_span arguments = irk_op_span(op, "callee_operands");
    if (!irk_op_attribute(op, "callee").id && arguments.count) {
        arguments = (irk_span){arguments.start + 1, arguments.count - 1};
    }
    irk_types inputs = {.what = "callee inputs",
                        .module = irk_op_module(op),
                        .function = function.inputs,
                        .span = {0, function.inputs->child_count}};
    if (function.is_variadic) {
        arguments.count = IRK_MIN(arguments.count, inputs.span.count);
    }
    IRK_CHECK(irk_require_flow(op, irk_operand_types(op, arguments, "operands"), inputs));
    return require_result(op, irk_result_types(op, "results"), function);
}

irk_status irk_llvm_verify_bundles(irk_op op) {
    irk_module *module = irk_op_module(op);
    const irk_node *tags = irk_attribute_node(module, irk_op_attribute(op, "op_bundle_tags"));
    for (uint32_t i = 0; i < tags->child_count; i++) {
        IRK_REQUIRE(op, irk_node_child(module, tags, i)->kind == IRK_ATTRIBUTE_STRING,
                    "needs strings as the tags of its operand bundles");
    }
    return irk_require_count(op, "operand bundle tags", tags->child_count,
                             irk_op_integers(op, "op_bundle_sizes").count);
}

static irk_status require_stated_type(irk_op op) {
    const irk_node *type = irk_llvm_type_attribute(op, "var_callee_type");
    if (!irk_node_is(type, "!llvm.func") || !irk_op_is_since(op, 19)) {
        return IRK_OK;
    }
    function_type function = function_type_of(irk_op_module(op), type);
    IRK_REQUIRE(op, function.is_variadic, "needs a variadic function type in 'var_callee_type'");
    return require_call(op, function);
}

irk_status irk_llvm_verify_call(irk_op op) {
    IRK_REQUIRE(op,
                irk_op_attribute(op, "callee").id ||
                    irk_llvm_is_pointer(irk_named_shape(op, "callee_operands").node),
                "needs a callee, or a pointer to one as its first operand");
    IRK_CHECK(require_stated_type(op));
    return irk_llvm_verify_bundles(op);
}

irk_status irk_llvm_verify_callee(irk_op op, irk_symbol_tables *tables) {
    irk_attribute reference = irk_op_attribute(op, "callee");
    irk_op callee = {op.body, 0};
    if (reference.id) {
        IRK_CHECK(irk_require_symbol(op, tables, reference, NULL, &callee));
    }
    if (!callee.index || irk_op_is_unreadable(callee)) {
        return IRK_OK;
    }
    bool is_indirect = irk_op_is(callee, "llvm.mlir.ifunc");
    IRK_REQUIRE(op, is_indirect || irk_op_is(callee, "llvm.func"),
                "calls a '%.*s', which is no llvm function", IRK_SPELL(irk_op_name(callee)));
    const irk_node *type = irk_llvm_type_attribute(callee, is_indirect ? "i_func_type" : "function_type");
    if (irk_llvm_hides_members(irk_op_module(op), type)) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, irk_node_is(type, "!llvm.func"), "calls a symbol that has no function type");
    function_type function = function_type_of(irk_op_module(op), type);
    IRK_REQUIRE(
        op, !function.is_variadic || irk_op_attribute(op, "var_callee_type").id || !irk_op_is_since(op, 19),
        "needs 'var_callee_type' to call a variadic function");
    return require_call(op, function);
}

irk_status irk_llvm_verify_call_intrinsic(irk_op op) {
    irk_string name = irk_attribute_string(irk_op_module(op), irk_op_attribute(op, "intrin"));
    IRK_REQUIRE(op, irk_string_starts_with(name, "llvm.") || !irk_op_is_since(op, 20),
                "needs the name of an intrinsic, which starts with 'llvm.'");
    return irk_llvm_verify_bundles(op);
}

irk_status irk_llvm_verify_invoke(irk_op op) {
    IRK_CHECK(irk_require_branch(op, irk_op_span(op, "normalDestOperands"), 0));
    IRK_CHECK(irk_require_branch(op, irk_op_span(op, "unwindDestOperands"), 1));
    IRK_CHECK(irk_op_is_since(op, 21) ? irk_verify_branch_weights(op) : IRK_OK);
    IRK_CHECK(require_stated_type(op));
    IRK_REQUIRE(op, irk_op_is(irk_block_first_op(irk_op_successor(op, 1)), "llvm.landingpad"),
                "needs the block that it unwinds to to start with 'llvm.landingpad'");
    return irk_llvm_verify_bundles(op);
}

static bool is_catch_clause(irk_value value) {
    irk_op source = irk_value_defining_op(value);
    if (irk_op_is(source, "llvm.bitcast")) {
        return irk_op_is(irk_value_defining_op(irk_op_operand(source, 0)), "llvm.mlir.addressof");
    }
    return irk_op_is(source, "llvm.mlir.addressof") || irk_op_is(source, "llvm.mlir.zero") ||
           irk_op_is(source, "llvm.mlir.null");
}

irk_status irk_llvm_verify_landing_pad(irk_op op) {
    irk_op function = enclosing_function(op);
    IRK_REQUIRE(op, !function.index || irk_op_attribute(function, "personality").id,
                "must stand in a function that has a personality");
    IRK_REQUIRE(op, irk_op_operand_count(op) || irk_op_attribute(op, "cleanup").id,
                "needs a clause or 'cleanup'");
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        IRK_REQUIRE(op,
                    irk_node_is(irk_operand_shape(op, i).node, "!llvm.array") ||
                        is_catch_clause(irk_op_operand(op, i)),
                    "needs clause #%u to be a filter, zero or the address of a global", i);
    }
    return IRK_OK;
}

irk_status irk_llvm_verify_return(irk_op op) {
    irk_op function = enclosing_function(op);
    const irk_node *type = irk_llvm_type_attribute(function.index ? function : op, "function_type");
    return function.index && irk_node_is(type, "!llvm.func")
               ? require_result(op, irk_all_operand_types(op, "returned values"),
                                function_type_of(irk_op_module(op), type))
               : IRK_OK;
}

static const struct {
    const char *names;
    const char *value_noun;
    irk_entry_kind value;
    irk_entry_kind type; /* IRK_TYPE_RECORD stands for a pointer, and IRK_ABSENT for any. */
} parameter_attributes[] = {
    {"noalias,readonly,readnone,writeonly,nest,nocapture,nofree,nonnull", "a unit", IRK_ATTRIBUTE_UNIT,
     IRK_TYPE_RECORD},
    {"sret,byval,byref,elementtype,inalloca,preallocated", "a type", IRK_ATTRIBUTE_TYPE, IRK_TYPE_RECORD},
    {"signext,zeroext", "a unit", IRK_ATTRIBUTE_UNIT, IRK_TYPE_INTEGER},
    {"align,dereferenceable,dereferenceable_or_null", "an integer", IRK_ATTRIBUTE_INTEGER, IRK_TYPE_RECORD},
    {"noundef,inreg,returned", "a unit", IRK_ATTRIBUTE_UNIT, IRK_ABSENT},
    {"alignstack", "an integer", IRK_ATTRIBUTE_INTEGER, IRK_ABSENT},
};

/* A type of another dialect may still be lowered to the right one. */
static bool is_surely_lowered(irk_module *module, const irk_node *type) {
    return irk_llvm_is_float(type) || irk_llvm_is_pointer(type) ||
           (type->kind == IRK_TYPE_INTEGER &&
            irk_type_is_integer(module, (irk_type){type->id}, (uint32_t)type->numbers[0]));
}

irk_status irk_llvm_verify_parameter_attribute(irk_op function, irk_named_attribute attribute,
                                               irk_type type) {
    irk_module *module = irk_op_module(function);
    const irk_node *node = irk_type_node(module, type);
    irk_string name = irk_string_drop(attribute.name, strlen("llvm."));
    for (size_t i = 0; i < IRK_COUNT_OF(parameter_attributes) && irk_op_is_since(function, 20); i++) {
        if (!irk_name_list_has(parameter_attributes[i].names, name)) {
            continue;
        }
        IRK_REQUIRE(function, irk_attribute_kind(module, attribute.value) == parameter_attributes[i].value,
                    "needs %s as the value of 'llvm.%.*s'", parameter_attributes[i].value_noun,
                    IRK_SPELL(name));
        irk_entry_kind wanted = parameter_attributes[i].type;
        bool fits = wanted == IRK_TYPE_RECORD ? irk_llvm_is_pointer(node) : !wanted || node->kind == wanted;
        if (!fits && is_surely_lowered(module, node)) {
            return irk_verify_refuse(function, type.id, "may have 'llvm.%.*s' only on %s", IRK_SPELL(name),
                                     wanted == IRK_TYPE_RECORD ? "a pointer" : "an integer");
        }
    }
    return IRK_OK;
}

static irk_status require_result_attributes(irk_op op) {
    static const char for_arguments[] = "llvm.allocalign,llvm.allocptr,llvm.byval,llvm.byref,llvm.inalloca,"
                                        "llvm.nest,llvm.nocapture,llvm.nofree,"
                                        "llvm.preallocated,llvm.readnone,llvm.readonly,llvm.returned,llvm."
                                        "alignstack,llvm.sret,llvm.writeonly";
    irk_module *module = irk_op_module(op);
    irk_attribute attributes = irk_array_element(module, irk_op_attribute(op, "res_attrs"), 0);
    for (uint32_t i = 0; i < irk_attribute_count(module, attributes); i++) {
        irk_string name = irk_dictionary_entry(module, attributes, i).name;
        IRK_REQUIRE(op, !irk_name_list_has(for_arguments, name), "may have '%.*s' only on an argument",
                    IRK_SPELL(name));
    }
    return IRK_OK;
}

static irk_status require_passable(irk_op op, function_type function) {
    for (uint32_t i = 0; i < function.inputs->child_count; i++) {
        const irk_node *input = irk_node_child(irk_op_module(op), function.inputs, i);
        if (irk_node_is(input, "!llvm.void") || irk_node_is(input, "!llvm.func")) {
            return irk_verify_refuse(op, input->id, "needs input #%u to be the type of a value", i);
        }
    }
    const irk_entry_definition *result = function.result->definition;
    return result && irk_name_list_has("!llvm.func,!llvm.metadata,!llvm.label", result->name)
               ? irk_verify_refuse(op, function.result->id, "needs a result type that can be returned")
               : IRK_OK;
}

irk_status irk_llvm_verify_function(irk_op op) {
    const irk_node *type = irk_llvm_type_attribute(op, "function_type");
    if (irk_node_is(type, "!llvm.func")) {
        function_type function = function_type_of(irk_op_module(op), type);
        IRK_CHECK(require_passable(op, function));
        /* Before 17, a function that returns nothing counts `void` as its result. */
        bool counts_void = !irk_op_is_since(op, 17) && irk_op_integers(op, "res_attrs").count;
        IRK_CHECK(irk_require_function(op, function.inputs->children, function.inputs->child_count,
                                       &function.result->id, function.result_count || counts_void));
    }
    IRK_CHECK(irk_op_is_since(op, 17) ? require_result_attributes(op) : IRK_OK);
    IRK_REQUIRE(op, !irk_llvm_has_case(op, "linkage", "common"), "cannot have the linkage 'common'");
    if (!irk_op_entry_block(op, 0).index) {
        IRK_REQUIRE(op,
                    !irk_op_attribute(op, "linkage").id ||
                        irk_llvm_has_case(op, "linkage", "external,extern_weak"),
                    "has no body, so it needs the linkage 'external' or 'extern_weak'");
    } else if (irk_op_attribute(op, "no_inline").id) {
        IRK_REQUIRE(op, !irk_op_attribute(op, "always_inline").id || !irk_op_is_since(op, 19),
                    "cannot have both 'no_inline' and 'always_inline'");
    } else {
        IRK_REQUIRE(op, !irk_op_attribute(op, "optimize_none").id || !irk_op_is_since(op, 19),
                    "needs 'no_inline' to have 'optimize_none'");
    }
    return IRK_OK;
}

/* Only a function with a personality has landing pads, so that others need no walk. */
irk_status irk_llvm_verify_function_body(irk_op op) {
    if (!irk_op_attribute(op, "personality").id || !irk_op_is_since(op, 17)) {
        return IRK_OK;
    }
    irk_type exception = {0};
    IRK_WALK_PRE_ORDER(inner, op) {
        bool is_pad = irk_op_is(inner, "llvm.landingpad");
        if (is_pad || irk_op_is(inner, "llvm.resume")) {
            irk_type type = is_pad ? irk_op_result_type(inner, 0) : irk_op_operand_type(inner, 0);
            exception = exception.id ? exception : type;
            IRK_CHECK(irk_require_of_types(op, irk_type_equal(irk_op_module(op), exception, type),
                                           "needs one type for all its exceptions", exception, type));
        }
    }
    return IRK_OK;
}
