#include "dialects/llvm/function_syntax.h"

#include "dialects/llvm/keyword_syntax.h"
#include "ir/entries/spelling.h"
#include "ir/ops/slots.h"
#include "ir/text/entry_syntax.h"
#include "ir/text/format/function.h"
#include "ir/text/format/pieces.h"

#define KEYWORD_SLOTS "linkage,visibility_,unnamed_addr,CConv"

static irk_type function_type_like(irk_module *module, irk_type builtin, bool is_variadic) {
    irk_type result = irk_type_result_count(module, builtin) ? irk_type_result(module, builtin, 0)
                                                             : irk_type_of_text(module, "!llvm.void");
    irk_entry inputs = irk_list_value(module, irk_type_node(module, builtin)->children,
                                      irk_type_input_count(module, builtin));
    return (irk_type){
        IRK_BUILD_ENTRY(module, "!llvm.func", result.id, inputs, irk_number_value(module, is_variadic))};
}

static irk_attribute vscale_range(irk_module *module, int64_t least, int64_t most) {
    irk_type type = irk_integer_type(module, 32, IRK_SIGNLESS);
    return (irk_attribute){IRK_BUILD_ENTRY(module, "#llvm.vscale_range",
                                           irk_integer_attribute(module, type, least).id,
                                           irk_integer_attribute(module, type, most).id)};
}

static int64_t parse_bound(irk_parser *parser) {
    const char *place = parser->at;
    int64_t bound = irk_parse_integer(parser);
    if (bound < INT32_MIN || bound > INT32_MAX) {
        irk_parser_error(parser, place, "a bound of 'vscale_range' must fit in 32 bits");
    }
    return bound;
}

static void parse_clauses(irk_parser *parser) {
    if (irk_accept_word(parser, "vscale_range")) {
        irk_expect(parser, '(');
        int64_t least = parse_bound(parser);
        irk_expect(parser, ',');
        int64_t most = parse_bound(parser);
        irk_expect(parser, ')');
        irk_set_parsed_attribute(parser, "vscale_range", vscale_range(parser->module, least, most));
    }
    irk_llvm_parse_comdat(parser);
}

void irk_llvm_parse_function(irk_parser *parser) {
    irk_module *module = parser->module;
    irk_llvm_parse_keyword(parser, "linkage", false);
    irk_llvm_parse_keyword(parser, "visibility_", false);
    irk_llvm_parse_keyword(parser, "unnamed_addr", true);
    irk_llvm_parse_keyword(parser, "CConv", false);
    const char *place = parser->at;
    bool is_variadic = false;
    irk_type signature = irk_parse_signature(parser, &is_variadic);
    if (irk_type_result_count(module, signature) > 1) {
        irk_parser_error(parser, place, "'llvm.func' may have one result at most");
    }
    irk_set_parsed_attribute(parser, "function_type",
                             irk_type_attribute(module, function_type_like(module, signature, is_variadic)));
    parse_clauses(parser);
    irk_parse_attributes_with_keyword(parser);
    irk_parse_function_body(parser);
}

/* The reverse of function_type_like; none for another type. */
static irk_type signature_of(irk_module *module, irk_type type, bool *is_variadic) {
    const irk_node *function = irk_type_node(module, type);
    if (!irk_node_is(function, "!llvm.func")) {
        return (irk_type){0};
    }
    const irk_node *result = irk_parameter_of(module, function, "returnType");
    const irk_node *inputs = irk_parameter_of(module, function, "params");
    *is_variadic = irk_parameter_number(module, function, "varArg");
    return irk_function_type(module, (const irk_type *)inputs->children, inputs->child_count,
                             &(irk_type){result->id}, !irk_node_is(result, "!llvm.void"));
}

static bool print_clauses(const irk_form_writer *writer) {
    irk_module *module = writer->module;
    irk_printer *printer = writer->printer;
    irk_attribute range = irk_op_attribute(writer->op, "vscale_range");
    if (range.id) {
        const irk_node *bounds = irk_attribute_node(module, range);
        int64_t least =
            irk_attribute_integer(module, (irk_attribute){irk_parameter_of(module, bounds, "minRange")->id});
        int64_t most =
            irk_attribute_integer(module, (irk_attribute){irk_parameter_of(module, bounds, "maxRange")->id});
        if (!irk_attribute_equal(module, range, vscale_range(module, least, most))) {
            return false;
        }
        irk_buffer_format(&printer->out, " vscale_range(%jd, %jd)", (intmax_t)least, (intmax_t)most);
    }
    irk_llvm_print_comdat(writer);
    return true;
}

bool irk_llvm_print_function(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    bool is_variadic = false;
    irk_type type = irk_attribute_type(writer->module, irk_op_attribute(op, "function_type"));
    irk_type signature = signature_of(writer->module, type, &is_variadic);
    if (!irk_signature_fits(op, signature, 0)) {
        return false;
    }
    irk_print_char(printer, ' ');
    if (!irk_llvm_print_keywords(writer, KEYWORD_SLOTS)) {
        return false;
    }
    irk_print_signature(printer, op, signature, is_variadic);
    if (!print_clauses(writer)) {
        return false;
    }
    irk_print_attributes_except(writer, " attributes ",
                                KEYWORD_SLOTS
                                ",sym_name,function_type,arg_attrs,res_attrs,vscale_range,comdat");
    irk_print_function_body(printer, op);
    return true;
}
