/* Globals, aliases and comdats, and the ops that refer to symbols without calling them. */
#include "dialects/llvm/verify/rules.h"
#include "ir/analysis/effects.h"
#include "ir/definitions/constraint.h"

irk_status irk_llvm_verify_module_level(irk_op op) {
    irk_op parent = irk_op_parent(op);
    IRK_REQUIRE(op,
                !parent.index || irk_op_is_unreadable(parent) ||
                    (irk_op_has_trait(parent, IRK_TRAIT_SYMBOL_TABLE) &&
                     irk_op_has_trait(parent, IRK_TRAIT_ISOLATED)),
                "must stand directly in a module");
    return IRK_OK;
}

static bool holds_only(irk_module *module, const irk_node *array, const char *name) {
    bool fits = array->kind == IRK_ATTRIBUTE_ARRAY;
    for (uint32_t i = 0; i < array->child_count && fits; i++) {
        fits = irk_node_may_be(module, irk_node_child(module, array, i), irk_string_of(name));
    }
    return fits;
}

irk_status irk_llvm_verify_module_flags(irk_op op) {
    irk_module *module = irk_op_module(op);
    const irk_node *flags = irk_attribute_node(module, irk_op_attribute(op, "flags"));
    for (uint32_t i = 0; i < flags->child_count; i++) {
        const irk_node *flag = irk_node_child(module, flags, i);
        const irk_node *value = irk_parameter_of(module, flag, "value");
        irk_string key = irk_parameter_of(module, flag, "key")->bytes;
        IRK_REQUIRE(op,
                    !irk_string_is(key, "CG Profile") || holds_only(module, value, "#llvm.cgprofile_entry"),
                    "needs an array of #llvm.cgprofile_entry for 'CG Profile'");
        IRK_REQUIRE(op,
                    !irk_string_is(key, "ProfileSummary") ||
                        irk_node_may_be(module, value, IRK_LITERAL("#llvm.profile_summary")),
                    "needs a #llvm.profile_summary for 'ProfileSummary'");
    }
    return irk_llvm_verify_module_level(op);
}

static irk_status require_stored_type(irk_op op, const irk_node *type) {
    bool is_builtin = irk_llvm_is_float(type) ||
                      (type->kind == IRK_TYPE_INTEGER && type->numbers[1] == IRK_SIGNLESS) ||
                      (type->kind == IRK_TYPE_VECTOR && type->number_count == 1);
    bool has_no_size =
        type->definition &&
        irk_name_list_has("!llvm.void,!llvm.token,!llvm.metadata,!llvm.label", type->definition->name);
    return is_builtin || (irk_node_is_foreign(type) && !has_no_size)
               ? IRK_OK
               : irk_verify_refuse(op, type->id, "needs a type that llvm can keep in memory");
}

/* As far as that is cheap to tell: floats have two zeros, and arrays nest. */
static bool may_be_zero(irk_module *module, const irk_node *value) {
    bool is_integer =
        irk_type_kind(module, irk_type_element(module, irk_node_type(value, 0))) != IRK_TYPE_FLOAT;
    switch (value->kind) {
    case IRK_ATTRIBUTE_INTEGER:
        return !value->number_count || (value->number_count == 1 && !value->numbers[0]);
    case IRK_ATTRIBUTE_DENSE_ELEMENTS:
        for (size_t i = 0; i < value->bytes.size && is_integer; i++) {
            if (value->bytes.data[i]) {
                return false;
            }
        }
        return true;
    default:
        return value->kind != IRK_ATTRIBUTE_STRING;
    }
}

irk_status irk_llvm_verify_global(irk_op op) {
    irk_module *module = irk_op_module(op);
    const irk_node *type = irk_llvm_type_attribute(op, "global_type");
    const irk_node *value = irk_attribute_node(module, irk_op_attribute(op, "value"));
    IRK_CHECK(require_stored_type(op, type));
    IRK_CHECK(irk_llvm_verify_module_level(op));
    if (value->kind == IRK_ATTRIBUTE_STRING) {
        IRK_CHECK(irk_llvm_require_string_type(op, value, type));
    }
    IRK_REQUIRE(op, !irk_llvm_is_target_but(module, type, "spirv."),
                "has a type that its target does not allow in a global");
    IRK_REQUIRE(op, !value->id || !irk_node_is(type, "!llvm.target") || !irk_op_is_since(op, 19),
                "cannot have a value, since its type is a target's");
    IRK_REQUIRE(op, !value->id || !irk_llvm_has_case(op, "linkage", "common") || may_be_zero(module, value),
                "needs the value zero for the linkage 'common'");
    IRK_REQUIRE(op, !irk_llvm_has_case(op, "linkage", "appending") || irk_node_is(type, "!llvm.array"),
                "needs an array for the linkage 'appending'");
    IRK_REQUIRE(op, __builtin_popcountll((uint64_t)irk_op_integer(op, "alignment", 1)) == 1,
                "needs an alignment that is a power of two");
    return IRK_OK;
}

static irk_status require_no_effects(irk_block block) {
    IRK_FOR_EACH_OP(inner, block) {
        IRK_REQUIRE(inner, irk_op_is_unreadable(inner) || irk_op_is_effect_free(inner),
                    "may have effects, so it cannot stand in an initializer");
    }
    return IRK_OK;
}

irk_status irk_llvm_verify_initializer(irk_op op) {
    irk_block block = irk_op_entry_block(op, 0);
    if (!block.index) {
        return IRK_OK;
    }
    irk_op end = irk_block_last_op(block);
    IRK_REQUIRE(op, irk_op_operand_count(end), "needs its initializer to return a value");
    IRK_CHECK(irk_require_type(op, "initial value", irk_op_operand_type(end, 0),
                               (irk_type){irk_llvm_type_attribute(op, "global_type")->id}));
    IRK_CHECK(require_no_effects(block));
    IRK_REQUIRE(op, !irk_op_attribute(op, "value").id, "cannot have both a value and an initializer");
    return IRK_OK;
}

static irk_status require_defining_linkage(irk_op op, const char *others) {
    IRK_REQUIRE(op, !irk_llvm_has_case(op, "linkage", others), "cannot have the linkage '%.*s'",
                IRK_SPELL(irk_op_enum_case(op, "linkage")));
    return IRK_OK;
}

irk_status irk_llvm_verify_alias(irk_op op) {
    IRK_CHECK(require_stored_type(op, irk_llvm_type_attribute(op, "alias_type")));
    return require_defining_linkage(op, "appending,extern_weak,common");
}

static const irk_node *aliased_pointer(irk_op alias) {
    return irk_operand_shape(irk_block_last_op(irk_op_entry_block(alias, 0)), 0).node;
}

irk_status irk_llvm_verify_aliasee(irk_op op) {
    IRK_REQUIRE(op, irk_llvm_is_pointer(aliased_pointer(op)), "needs its initializer to return a pointer");
    return require_no_effects(irk_op_entry_block(op, 0));
}

/* Resolves a reference to one of the ops in a list with commas. `*symbol` is none if irkit cannot see it. */
static irk_status require_symbol_of(irk_op op, irk_symbol_tables *tables, irk_attribute reference,
                                    const char *kinds, irk_op *symbol) {
    IRK_CHECK(irk_require_symbol(op, tables, reference, NULL, symbol));
    IRK_REQUIRE(op, !symbol->index || irk_name_list_has(kinds, irk_op_name(*symbol)),
                "refers to a '%.*s', where it needs one of '%s'", IRK_SPELL(irk_op_name(*symbol)), kinds);
    symbol->index = symbol->index && !irk_op_is_unreadable(*symbol) ? symbol->index : 0;
    return IRK_OK;
}

irk_status irk_llvm_verify_ifunc(irk_op op, irk_symbol_tables *tables) {
    irk_module *module = irk_op_module(op);
    irk_op resolver;
    IRK_CHECK(require_defining_linkage(op, "appending,extern_weak,common,available_externally"));
    IRK_CHECK(require_symbol_of(op, tables, irk_op_attribute(op, "resolver"), "llvm.func,llvm.mlir.alias",
                                &resolver));
    if (!irk_op_is(resolver, "llvm.func")) {
        return IRK_OK;
    }
    IRK_REQUIRE(op,
                irk_op_entry_block(resolver, 0).index &&
                    !irk_llvm_has_case(resolver, "linkage", "available_externally"),
                "needs a resolver that is a definition");
    const irk_node *type = irk_llvm_type_attribute(resolver, "function_type");
    IRK_REQUIRE(op, irk_llvm_is_pointer(irk_parameter_of(module, type, "returnType")),
                "needs a resolver that returns a pointer");
    const irk_node *pointer = irk_llvm_type_attribute(op, "resolver_type");
    IRK_REQUIRE(op,
                irk_llvm_is_pointer(pointer) &&
                    irk_llvm_address_space(module, pointer) == irk_op_integer(op, "address_space", 0),
                "needs a pointer into its own address space as 'resolver_type'");
    return IRK_OK;
}

irk_status irk_llvm_verify_comdat(irk_op op) {
    IRK_FOR_EACH_OP(inner, irk_op_entry_block(op, 0)) {
        IRK_REQUIRE(inner, irk_op_is(inner, "llvm.comdat_selector"),
                    "stands in a comdat, which may hold only selectors");
    }
    return IRK_OK;
}

irk_status irk_llvm_verify_comdat_use(irk_op op, irk_symbol_tables *tables) {
    irk_attribute reference = irk_op_attribute(op, "comdat");
    irk_op selector;
    return reference.id && irk_op_is_since(op, 17)
               ? irk_require_symbol(op, tables, reference, "llvm.comdat_selector", &selector)
               : IRK_OK;
}

irk_status irk_llvm_verify_address(irk_op op, irk_symbol_tables *tables) {
    irk_module *module = irk_op_module(op);
    irk_op symbol;
    IRK_CHECK(require_symbol_of(op, tables, irk_op_attribute(op, "global_name"),
                                "llvm.mlir.global,llvm.func,llvm.mlir.alias,llvm.mlir.ifunc", &symbol));
    bool is_alias = irk_op_is(symbol, "llvm.mlir.alias");
    if (!is_alias && !irk_op_is(symbol, "llvm.mlir.global")) {
        return IRK_OK;
    }
    int64_t space = is_alias ? irk_llvm_address_space(module, aliased_pointer(symbol))
                             : irk_op_integer(symbol, "addr_space", 0);
    const irk_node *pointer = irk_result_shape(op).node;
    return !irk_llvm_is_pointer(pointer) || irk_llvm_address_space(module, pointer) == space
               ? IRK_OK
               : irk_verify_refuse(op, pointer->id, "needs a pointer into the address space %" PRId64, space);
}

irk_status irk_llvm_verify_block_address(irk_op op, irk_symbol_tables *tables) {
    irk_attribute reference = irk_attribute_parameter(irk_op_module(op), irk_op_attribute(op, "block_addr"),
                                                      IRK_LITERAL("function"));
    irk_op function;
    return reference.id ? irk_require_symbol(op, tables, reference, "llvm.func", &function) : IRK_OK;
}

irk_status irk_llvm_verify_local_equivalent(irk_op op, irk_symbol_tables *tables) {
    irk_op symbol;
    IRK_CHECK(require_symbol_of(op, tables, irk_op_attribute(op, "function_name"),
                                "llvm.func,llvm.mlir.alias", &symbol));
    IRK_REQUIRE(op, !symbol.index || !irk_llvm_has_case(symbol, "linkage", "extern_weak"),
                "cannot refer to a function with the linkage 'extern_weak'");
    return IRK_OK;
}

irk_status irk_llvm_verify_structors(irk_op op, irk_symbol_tables *tables) {
    irk_module *module = irk_op_module(op);
    irk_attribute functions =
        irk_op_attribute(op, irk_op_is(op, "llvm.mlir.global_ctors") ? "ctors" : "dtors");
    irk_attribute data = irk_op_attribute(op, "data");
    uint32_t count = irk_attribute_count(module, functions);
    IRK_CHECK(irk_require_count(op, "priorities", irk_op_integers(op, "priorities").count, count));
    IRK_CHECK(irk_require_count(op, "data", irk_attribute_count(module, data), count));
    for (uint32_t i = 0; i < count; i++) {
        const irk_node *datum = irk_attribute_node(module, irk_array_element(module, data, i));
        IRK_REQUIRE(op, datum->kind == IRK_ATTRIBUTE_SYMBOL_REF || irk_node_is(datum, "#llvm.zero"),
                    "needs a symbol or #llvm.zero for each of its data");
        irk_op function;
        IRK_CHECK(
            require_symbol_of(op, tables, irk_array_element(module, functions, i), "llvm.func", &function));
        IRK_REQUIRE(op, !function.index || irk_op_entry_block(function, 0).index,
                    "needs function #%u to have a body", i);
    }
    return IRK_OK;
}
