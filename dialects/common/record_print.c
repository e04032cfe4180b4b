/* Prints records by their schemas. */
#include "dialects/common/record.h"

#include "ir/entries/attribute.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    irk_string rest;
    irk_string word;
    uint64_t value;
} case_reader;

static case_reader start_cases(const irk_cases *cases) {
    return (case_reader){.rest = irk_string_of(cases->words), .value = UINT64_MAX};
}

static bool next_case(case_reader *reader) {
    irk_string number = irk_string_split(&reader->rest, ' ');
    reader->word = irk_string_split(&number, '=');
    reader->value = number.size ? strtoull(number.data, NULL, 0) : reader->value + 1;
    return reader->word.size != 0;
}

bool irk_case_find(const irk_cases *cases, irk_string name, uint64_t *value) {
    case_reader reader = start_cases(cases);
    while (irk_string_starts_with(name, cases->prefix) && next_case(&reader)) {
        if (irk_string_equal(reader.word, irk_string_drop(name, strlen(cases->prefix)))) {
            *value = reader.value;
            return true;
        }
    }
    return false;
}

bool irk_print_case(irk_printer *printer, const irk_cases *cases, uint64_t value) {
    case_reader reader = start_cases(cases);
    while (next_case(&reader)) {
        if (reader.value == value) {
            irk_print_text(printer, cases->prefix);
            irk_print_string(printer, reader.word);
            return true;
        }
    }
    return false;
}

/* A case of several bits that is listed before them stands for them. */
static bool print_flags(irk_printer *printer, const irk_cases *cases, uint64_t value) {
    if (irk_print_case(printer, cases, value)) {
        return true;
    }
    case_reader reader = start_cases(cases);
    for (char separator = '"'; next_case(&reader);) {
        if (reader.value && (value & reader.value) == reader.value) {
            irk_print_char(printer, separator);
            irk_print_string(printer, reader.word);
            value &= ~reader.value;
            separator = '|';
        }
    }
    irk_print_char(printer, '"');
    return value == 0;
}

void irk_print_double(irk_printer *printer, int64_t bits) {
    irk_type type = irk_float_type(printer->module, IRK_F64);
    irk_print_attribute_without_type(
        printer, irk_bits_attribute(printer->module, type, &(uint64_t){(uint64_t)bits}, 1));
}

static bool print_number(irk_printer *printer, const irk_field *field, int64_t number) {
    if (field->style == IRK_SHOW_CASE || field->style == IRK_SHOW_FLAGS) {
        return (field->style == IRK_SHOW_CASE ? irk_print_case : print_flags)(printer, field->cases,
                                                                              (uint64_t)number);
    }
    if (field->style == IRK_SHOW_BOOL) {
        irk_print_text(printer, number ? "true" : "false");
    } else if (field->style != IRK_SHOW_PLAIN) {
        irk_print_dimensions(printer, &number, 1);
    } else if (field->encoding == IRK_FIELD_DOUBLE) {
        irk_print_double(printer, number);
    } else if (field->encoding == IRK_FIELD_UNSIGNED) {
        irk_buffer_format(&printer->out, "%" PRIu64, (uint64_t)number);
    } else {
        irk_print_integer(printer, number);
    }
    return true;
}

/* NOLINTBEGIN(misc-no-recursion): as deep as the record, so at most IRK_MAX_ENTRY_DEPTH. */
static bool print_body(irk_printer *printer, const irk_record_view *record) {
    const irk_schema *schema = record->schema;
    return schema->print ? schema->print(printer, record)
                         : irk_record_print_text(printer, record, schema->text);
}

static bool print_child(irk_printer *printer, const irk_record_view *record, const irk_field *field,
                        irk_entry child) {
    irk_record_view inner;
    if (field->style == IRK_SHOW_BODY) {
        return irk_record_open(printer->module, record->schemas, irk_resolve(printer->module, child),
                               &inner) &&
               print_body(printer, &inner);
    }
    if (field->encoding == IRK_FIELD_TYPE) {
        irk_print_type(printer, (irk_type){child});
    } else if (child) {
        irk_print_attribute(printer, (irk_attribute){child});
    }
    return child != 0;
}

bool irk_record_print_field(irk_printer *printer, const irk_record_view *record, uint32_t position) {
    const irk_field *field = &record->schema->fields[position];
    irk_field_values values = record->fields[position];
    if (field->encoding == IRK_FIELD_OWN_STRING) {
        irk_print_quoted(printer, record->node->bytes);
        return true;
    }
    bool is_spelled = true;
    for (uint32_t i = 0; i < values.count && is_spelled; i++) {
        if (i && field->style != IRK_SHOW_SHAPE) {
            irk_print_text(printer, field->count == IRK_PAIRS && i % 2 ? " = " : ", ");
        }
        is_spelled = irk_field_holds_children(field) ? print_child(printer, record, field, values.children[i])
                                                     : print_number(printer, field, values.numbers[i]);
        irk_print_text(printer, field->style == IRK_SHOW_SHAPE ? "x" : "");
    }
    return is_spelled;
}

bool irk_record_print_text(irk_printer *printer, const irk_record_view *record, const char *text) {
    bool is_spelled = true;
    for (const char *at = text ? text : ""; *at && is_spelled; at++) {
        if (*at != '$') {
            irk_print_char(printer, *at);
        } else if (*++at == '?') {
            at++;
            at = irk_field_is_blank(record, (uint32_t)(*at - '0')) ? strstr(at, "$.") + 1 : at;
        } else if (*at != '.') {
            is_spelled = irk_record_print_field(printer, record, (uint32_t)(*at - '0'));
        }
    }
    return is_spelled;
}
/* NOLINTEND(misc-no-recursion) */

bool irk_record_print(const irk_schemas *schemas, irk_printer *printer, const irk_node *node) {
    irk_record_view record;
    if (!irk_record_open(printer->module, schemas, node, &record)) {
        return false;
    }
    /* Only a name that is followed by angle brackets, or by nothing, can stand behind a dot. */
    bool is_dotted = !record.schema->text || record.schema->text[0] == '<';
    irk_print_char(printer, irk_node_is_type(node) ? '!' : '#');
    irk_print_text(printer, schemas->dialect);
    irk_print_char(printer, is_dotted ? '.' : '<');
    irk_print_text(printer, record.schema->mnemonic);
    bool is_spelled = print_body(printer, &record);
    irk_print_text(printer, is_dotted ? "" : ">");
    return is_spelled;
}
