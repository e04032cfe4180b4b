#include "dialects/llvm/global_syntax.h"

#include "dialects/llvm/keyword_syntax.h"
#include "ir/entries/parameters.h"
#include "ir/text/format/pieces.h"

#include <stdio.h>

#define SPELLED_SLOTS "linkage,visibility_,thread_local_,unnamed_addr,sym_name"

/* These releases and those between read `thread_local` behind `unnamed_addr`. */
enum {
    FIRST_SWAPPED_RELEASE = 17,
    LAST_SWAPPED_RELEASE = 20,
};

static void parse_flag(irk_parser *parser, const char *word, const char *slot) {
    if (irk_accept_token(parser, irk_string_of(word))) {
        irk_set_parsed_attribute(parser, slot, irk_unit_attribute(parser->module));
    }
}

static void parse_linkage(irk_parser *parser) {
    irk_set_parsed_attribute(parser, "linkage",
                             irk_attribute_of_text(parser->module, "#llvm.linkage<external>"));
    irk_llvm_parse_keyword(parser, "linkage", false);
}

void irk_llvm_parse_linkage(irk_form_reader *reader, irk_directive_arguments arguments) {
    (void)arguments;
    parse_linkage(reader->parser);
}

bool irk_llvm_print_linkage(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_string word = irk_attribute_case(writer->module, irk_form_slot(writer, arguments[0]));
    irk_print_string(writer->printer, word);
    return word.size != 0;
}

/* All up to the name. It takes `thread_local` at either place. */
static void parse_head(irk_parser *parser, bool may_be_constant) {
    parse_linkage(parser);
    irk_llvm_parse_keyword(parser, "visibility_", false);
    parse_flag(parser, "thread_local", "thread_local_");
    irk_llvm_parse_keyword(parser, "unnamed_addr", true);
    parse_flag(parser, "thread_local", "thread_local_");
    if (may_be_constant) {
        parse_flag(parser, "constant", "constant");
    }
    irk_set_parsed_attribute(parser, "sym_name",
                             irk_string_attribute(parser->module, irk_parse_symbol_name(parser)));
}

static bool print_head(const irk_form_writer *writer, bool is_constant) {
    irk_printer *printer = writer->printer;
    irk_print_char(printer, ' ');
    bool fits = irk_llvm_print_keywords(writer, "linkage,visibility_");
    const char *thread_local_word = irk_op_attribute(writer->op, "thread_local_").id ? "thread_local " : "";
    uint32_t release = writer->module->provenance.exact;
    bool is_swapped = release >= FIRST_SWAPPED_RELEASE && release <= LAST_SWAPPED_RELEASE;
    irk_print_text(printer, is_swapped ? "" : thread_local_word);
    fits = fits && irk_llvm_print_keywords(writer, "unnamed_addr");
    irk_print_text(printer, is_swapped ? thread_local_word : "");
    irk_print_text(printer, is_constant ? "constant " : "");
    irk_print_symbol_name(printer,
                          irk_attribute_string(writer->module, irk_op_attribute(writer->op, "sym_name")));
    return fits;
}

static void parse_initializer(irk_parser *parser) {
    irk_parser_region(parser, 0);
    if (irk_at_brace(parser)) {
        irk_parse_region(parser, 0, NULL, 0);
    }
}

static void print_type_and_initializer(const irk_form_writer *writer, const char *slot) {
    irk_print_text(writer->printer, " : ");
    irk_print_type(writer->printer, irk_attribute_type(writer->module, irk_op_attribute(writer->op, slot)));
    if (irk_op_entry_block(writer->op, 0).index) {
        irk_print_char(writer->printer, ' ');
        irk_print_region(writer->printer, irk_op_region(writer->op, 0), 0);
    }
}

/* The array of bytes that a string stands for; none for another value. */
static irk_type string_type(irk_module *module, irk_attribute value) {
    if (irk_attribute_kind(module, value) != IRK_ATTRIBUTE_STRING) {
        return (irk_type){0};
    }
    char text[sizeof "!llvm.array<18446744073709551615 x i8>"];
    (void)snprintf(text, sizeof text, "!llvm.array<%zu x i8>", irk_attribute_string(module, value).size);
    return irk_type_of_text(module, text);
}

void irk_llvm_parse_global(irk_parser *parser) {
    irk_attribute value = {0};
    parse_head(parser, true);
    if (irk_expect(parser, '(') && irk_peek(parser) != ')') {
        value = irk_parse_attribute(parser);
        irk_set_parsed_attribute(parser, "value", value);
    }
    irk_expect(parser, ')');
    irk_llvm_parse_comdat(parser);
    irk_parse_attributes(parser);
    irk_type type = string_type(parser->module, value);
    if (!type.id || irk_peek(parser) == ':') {
        irk_expect(parser, ':');
        type = irk_parse_type(parser);
    }
    irk_set_parsed_attribute(parser, "global_type", irk_type_attribute(parser->module, type));
    parse_initializer(parser);
}

bool irk_llvm_print_global(const irk_form_writer *writer) {
    irk_module *module = writer->module;
    irk_op op = writer->op;
    irk_attribute value = irk_op_attribute(op, "value");
    if (!print_head(writer, irk_op_attribute(op, "constant").id != 0)) {
        return false;
    }
    irk_print_char(writer->printer, '(');
    if (value.id) {
        irk_print_attribute(writer->printer, value);
    }
    irk_print_char(writer->printer, ')');
    irk_llvm_print_comdat(writer);
    irk_print_attributes_except(writer, " ", SPELLED_SLOTS ",constant,value,comdat,global_type");
    irk_type type = irk_attribute_type(module, irk_op_attribute(op, "global_type"));
    if (irk_op_entry_block(op, 0).index || !irk_type_equal(module, type, string_type(module, value))) {
        print_type_and_initializer(writer, "global_type");
    }
    return true;
}

void irk_llvm_parse_alias(irk_parser *parser) {
    parse_head(parser, false);
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    irk_set_parsed_attribute(parser, "alias_type",
                             irk_type_attribute(parser->module, irk_parse_type(parser)));
    parse_initializer(parser);
}

bool irk_llvm_print_alias(const irk_form_writer *writer) {
    bool fits = print_head(writer, false);
    irk_print_attributes_except(writer, " ", SPELLED_SLOTS ",alias_type");
    print_type_and_initializer(writer, "alias_type");
    return fits;
}
