#include "ir/verify/flow.h"

#include "ir/entries/parameters.h"
#include "ir/entries/spelling.h"
#include "ir/entries/upper_layers.h"
#include "ir/symbols/symbol.h"

irk_releases irk_op_origins(irk_op op) {
    return irk_op_context(op)->upper->origins(irk_op_module(op));
}

/* Ends the message with the two types, reports it and frees it. */
static irk_status refuse_types(irk_op op, irk_buffer *message, irk_type first, const char *between,
                               irk_type second) {
    irk_buffer_append_text(message, "'");
    irk_spell_entry(irk_op_module(op), first.id, message);
    irk_buffer_format(message, "' %s '", between);
    irk_spell_entry(irk_op_module(op), second.id, message);
    irk_op_error(op, IRK_INVALID, "%s'", irk_buffer_text(message));
    irk_buffer_free(message);
    return IRK_INVALID;
}

irk_status irk_require_type(irk_op op, const char *what, irk_type found, irk_type expected) {
    if (irk_type_equal(irk_op_module(op), found, expected)) {
        return IRK_OK;
    }
    irk_buffer message = {.context = irk_op_context(op)};
    irk_buffer_format(&message, "has the wrong type of %s: ", what);
    return refuse_types(op, &message, found, "instead of", expected);
}

irk_status irk_require_of_types(irk_op op, bool holds, const char *cause, irk_type first, irk_type second) {
    if (holds) {
        return IRK_OK;
    }
    irk_buffer message = {.context = irk_op_context(op)};
    irk_buffer_format(&message, "%s: ", cause);
    return refuse_types(op, &message, first, "and", second);
}

irk_types irk_operand_types(irk_op op, irk_span span, const char *what) {
    return (irk_types){.what = what, .module = irk_op_module(op), .op = op, .span = span};
}

irk_types irk_all_operand_types(irk_op op, const char *what) {
    return irk_operand_types(op, (irk_span){0, irk_op_operand_count(op)}, what);
}

irk_types irk_result_types(irk_op op, const char *what) {
    irk_types types = irk_operand_types(op, (irk_span){0, irk_op_result_count(op)}, what);
    types.are_results = true;
    return types;
}

irk_types irk_argument_types(irk_block block, uint32_t first, const char *what) {
    uint32_t count = irk_block_argument_count(block);
    irk_span span = {first, count - IRK_MIN(first, count)};
    return (irk_types){.what = what, .module = block.body->module, .block = block, .span = span};
}

irk_types irk_function_inputs(irk_module *module, irk_type function, const char *what) {
    irk_span span = {0, irk_type_input_count(module, function)};
    return (irk_types){
        .what = what, .module = module, .function = irk_type_node(module, function), .span = span};
}

irk_types irk_function_results(irk_module *module, irk_type function, const char *what) {
    irk_types types = irk_function_inputs(module, function, what);
    types.span = (irk_span){types.span.count, irk_type_result_count(module, function)};
    return types;
}

irk_type irk_types_at(const irk_types *types, uint32_t position) {
    uint32_t at = types->span.start + position;
    if (types->function) {
        return irk_node_type(types->function, at);
    }
    if (types->block.index) {
        return irk_value_type(irk_block_argument(types->block, at));
    }
    return types->are_results ? irk_op_result_type(types->op, at) : irk_op_operand_type(types->op, at);
}

irk_status irk_require_flow(irk_op op, irk_types from, irk_types to) {
    IRK_REQUIRE(op, from.span.count == to.span.count, "needs as many %s as %s, but they are %u and %u",
                from.what, to.what, from.span.count, to.span.count);
    for (uint32_t i = 0; i < from.span.count; i++) {
        if (!irk_type_equal(from.module, irk_types_at(&from, i), irk_types_at(&to, i))) {
            irk_buffer message = {.context = irk_op_context(op)};
            irk_buffer_format(&message, "has %s and %s that differ in the type of #%u: ", from.what, to.what,
                              i);
            return refuse_types(op, &message, irk_types_at(&from, i), "and", irk_types_at(&to, i));
        }
    }
    return IRK_OK;
}

irk_status irk_require_call(irk_op op, irk_span arguments, irk_type function) {
    irk_module *module = irk_op_module(op);
    IRK_CHECK(irk_require_flow(op, irk_operand_types(op, arguments, "operands"),
                               irk_function_inputs(module, function, "callee inputs")));
    return irk_require_flow(op, irk_result_types(op, "results"),
                            irk_function_results(module, function, "callee results"));
}

irk_type irk_function_type_of(irk_op function) {
    irk_module *module = irk_op_module(function);
    irk_type type = irk_attribute_type(module, irk_op_attribute(function, "function_type"));
    return irk_type_kind(module, type) == IRK_TYPE_FUNCTION ? type : (irk_type){0};
}

irk_status irk_verify_return(irk_op op) {
    irk_type function = irk_function_type_of(irk_op_parent(op));
    if (!function.id) {
        return IRK_OK;
    }
    return irk_require_flow(op, irk_all_operand_types(op, "operands"),
                            irk_function_results(irk_op_module(op), function, "function results"));
}

/* Whether the step at which the reference stops might succeed inside ops that irkit cannot read. */
static bool may_resolve_unseen(irk_symbol_tables *tables, irk_op table, irk_attribute reference) {
    irk_module *module = irk_op_module(table);
    for (uint32_t i = 0; irk_op_is_symbol_table(table); i++) {
        const irk_symbol_table *index = irk_symbol_tables_get(tables, table);
        if (!index || i == irk_symbol_reference_length(module, reference)) {
            return false;
        }
        table = irk_symbol_table_lookup(index, irk_symbol_reference_name(module, reference, i));
        if (!table.index) {
            return irk_symbol_table_hides_names(index);
        }
    }
    return !table.index || irk_op_is_possible_symbol_table(table);
}

irk_status irk_require_symbol(irk_op op, irk_symbol_tables *tables, irk_attribute reference, const char *kind,
                              irk_op *symbol) {
    irk_op table = irk_symbol_nearest_table(op);
    *symbol = irk_symbol_lookup(tables, table, reference);
    if (symbol->index ? !kind || irk_op_is(*symbol, kind) : may_resolve_unseen(tables, table, reference)) {
        return IRK_OK;
    }
    irk_buffer name = {.context = irk_op_context(op)};
    irk_symbol_spell_reference(&name, irk_op_module(op), reference);
    if (symbol->index) {
        irk_op_error(op, IRK_INVALID, "refers to %s, which is a '%.*s' and not a '%s'",
                     irk_buffer_text(&name), IRK_SPELL(irk_op_name(*symbol)), kind);
    } else {
        irk_op_error(op, IRK_INVALID, "refers to %s, which its symbol table does not define",
                     irk_buffer_text(&name));
    }
    irk_buffer_free(&name);
    return IRK_INVALID;
}

irk_status irk_verify_call(irk_op op, irk_symbol_tables *tables) {
    const irk_symbol_facts *facts = &irk_op_kind_of(op)->definition->symbols;
    irk_attribute reference = irk_op_slot(op, facts->callee.position);
    if (irk_attribute_kind(irk_op_module(op), reference) != IRK_ATTRIBUTE_SYMBOL_REF) {
        return IRK_OK;
    }
    irk_op callee;
    IRK_CHECK(irk_require_symbol(op, tables, reference, facts->callee_kind, &callee));
    IRK_REQUIRE(op, !irk_op_kind_of(callee)->definition || irk_op_has_trait(callee, IRK_TRAIT_FUNCTION),
                "calls a '%s', which is no function", irk_op_name(callee).data);
    irk_type type = irk_function_type_of(callee);
    irk_span all = {0, irk_op_operand_count(op)};
    return type.id
               ? irk_require_call(
                     op, facts->arguments.kind == IRK_NO_PART ? all : irk_op_part_span(op, facts->arguments),
                     type)
               : IRK_OK;
}
