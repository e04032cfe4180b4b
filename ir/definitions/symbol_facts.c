/* Reads the lines of an op that are about symbols. */
#include "ir/definitions/records.h"

static irk_part expect_part(irk_line_reader *lines, const irk_op_definition *row, irk_string name,
                            bool takes_region) {
    irk_part part = irk_part_find(row, name);
    if (part.kind != IRK_SLOT_PART && !(takes_region && part.kind == IRK_REGION_PART)) {
        irk_line_error(lines, name.data, "no slot %s'%.*s' stands above", takes_region ? "or region " : "",
                       IRK_SPELL(name));
    }
    return part;
}

static void read_contents(irk_line_reader *lines, irk_op_definition *row) {
    irk_symbol_facts *facts = &row->symbols;
    for (irk_field field; irk_next_field(lines, &field);) {
        if (facts->content_count == IRK_MAX_SYMBOL_CONTENTS) {
            irk_line_error(lines, field.key.data, "a symbol may have no more than %d such parts",
                           IRK_MAX_SYMBOL_CONTENTS);
            return;
        }
        facts->contents[facts->content_count++] = expect_part(lines, row, field.key, true);
    }
}

static irk_part read_slot(irk_line_reader *lines, const irk_op_definition *row) {
    return expect_part(lines, row, irk_expect_word(lines, "the name of a slot"), false);
}

/* `calls SLOT [arguments=OPERAND] [kind=OP]` */
static void read_call(irk_record_reader *reader, irk_op_definition *row) {
    irk_line_reader *lines = &reader->lines;
    row->traits |= IRK_TRAIT_CALL | IRK_TRAIT_SYMBOL_USER;
    row->symbols.callee = read_slot(lines, row);
    for (irk_field field; irk_next_field(lines, &field);) {
        if (irk_string_is(field.key, "kind")) {
            row->symbols.callee_kind = irk_keep_value(reader, field);
        } else if (irk_string_is(field.key, "arguments")) {
            row->symbols.arguments = irk_part_find(row, field.value);
            if (row->symbols.arguments.kind != IRK_OPERAND_PART) {
                irk_line_error(lines, field.value.data, "no operand '%.*s' stands above",
                               IRK_SPELL(field.value));
            }
        } else {
            irk_refuse_field(reader, field);
        }
    }
}

bool irk_read_symbol_fact(irk_record_reader *reader, irk_string keyword, irk_op_definition *row) {
    irk_line_reader *lines = &reader->lines;
    if (irk_string_is(keyword, "names-symbols")) {
        row->symbols.names = read_slot(lines, row);
    } else if (irk_string_is(keyword, "linkage")) {
        row->symbols.linkage = read_slot(lines, row);
    } else if (irk_string_is(keyword, "self-starting")) {
        row->symbols.start_slot = read_slot(lines, row);
        row->symbols.start_values =
            irk_keep_text(reader, irk_expect_word(lines, "the values of the slot")).data;
    } else if (irk_string_is(keyword, "linked-by-member")) {
        row->symbols.is_linked_by_member = true;
    } else if (irk_string_is(keyword, "declaration-without")) {
        read_contents(lines, row);
    } else if (irk_string_is(keyword, "calls")) {
        read_call(reader, row);
    } else if (irk_string_is(keyword, "private-declarations")) {
        row->symbols.has_private_declarations = true;
    } else {
        return false;
    }
    return true;
}
