#include "dialects/llvm/keyword_syntax.h"

#include "ir/entries/parameters.h"
#include "ir/text/format/enum.h"
#include "ir/text/format/pieces.h"

void irk_llvm_parse_keyword(irk_parser *parser, const char *name, bool is_always_set) {
    uint32_t position = irk_slot_find(parser->state->kind, irk_string_of(name));
    const irk_slot *slot = position == IRK_NO_SLOT ? NULL : &parser->state->kind->definition->slots[position];
    if (!slot || !slot->enumeration) {
        return;
    }
    bool is_given = irk_at_enum(parser, slot->enumeration);
    uint64_t value = is_given ? irk_parse_enum(parser, slot->enumeration) : 0;
    if (slot->definition && is_given) {
        irk_set_parsed_attribute(parser, name, irk_enum_attribute(parser->module, slot->definition, value));
    } else if (is_given || is_always_set) {
        irk_type type = irk_integer_type(parser->module, 64, IRK_SIGNLESS);
        irk_set_parsed_attribute(parser, name, irk_integer_attribute(parser->module, type, (int64_t)value));
    }
}

static bool print_keyword(const irk_form_writer *writer, irk_string name) {
    const irk_op_kind *kind = irk_op_kind_of(writer->op);
    uint32_t position = irk_slot_find(kind, name);
    if (position == IRK_NO_SLOT || irk_form_slot_is_usual(writer, position)) {
        return true;
    }
    const irk_slot *slot = &kind->definition->slots[position];
    irk_attribute attribute = irk_node_attribute(writer->slots, position);
    uint64_t value = (uint64_t)irk_attribute_integer(writer->module, attribute);
    if ((slot->definition && !irk_attribute_enum(writer->module, attribute, &value)) ||
        !irk_enum_holds(slot->enumeration, value)) {
        return false;
    }
    if (slot->definition || value) {
        irk_spell_enum(slot->enumeration, value, false, &writer->printer->out);
        irk_print_char(writer->printer, ' ');
    }
    return true;
}

bool irk_llvm_print_keywords(const irk_form_writer *writer, const char *names) {
    for (irk_string rest = irk_string_of(names); rest.size;) {
        if (!print_keyword(writer, irk_string_split(&rest, ','))) {
            return false;
        }
    }
    return true;
}

void irk_llvm_parse_comdat(irk_parser *parser) {
    if (irk_accept_word(parser, "comdat")) {
        irk_expect(parser, '(');
        if (irk_peek(parser) != '@') {
            irk_parser_expected(parser, "a symbol");
        }
        irk_set_parsed_attribute(parser, "comdat", irk_parse_attribute(parser));
        irk_expect(parser, ')');
    }
}

void irk_llvm_print_comdat(const irk_form_writer *writer) {
    irk_attribute comdat = irk_op_attribute(writer->op, "comdat");
    if (comdat.id) {
        irk_print_text(writer->printer, " comdat(");
        irk_print_attribute(writer->printer, comdat);
        irk_print_char(writer->printer, ')');
    }
}
