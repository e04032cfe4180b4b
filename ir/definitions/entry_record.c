/* Reads the records of enums, and of a dialect's attributes and types. */
#include "ir/definitions/records.h"

#include <ctype.h>

typedef IRK_VECTOR(irk_enum_case) case_vector;
typedef IRK_VECTOR(irk_parameter) parameter_vector;

static void read_enum_field(irk_record_reader *reader, irk_field field, irk_enum *row, case_vector *cases) {
    if (isdigit((unsigned char)field.key.data[0])) {
        irk_enum_case item = {irk_string_of(irk_keep_value(reader, field)),
                              irk_expect_number(&reader->lines, field.key, UINT64_MAX)};
        irk_record_push(reader, cases, item);
    } else if (irk_string_is(field.key, "width")) {
        row->width = (uint32_t)irk_expect_number(&reader->lines, field.value, 64);
    } else if (irk_string_is(field.key, "bits")) {
        row->is_bits = true;
        row->separator = irk_keep_value(reader, field);
    } else if (irk_string_is(field.key, "groups")) {
        row->prints_groups = true;
    } else if (irk_string_is(field.key, "quoted")) {
        row->is_quoted = true;
    } else {
        irk_refuse_field(reader, field);
    }
}

const irk_enum *irk_read_enum_record(irk_record_reader *reader, const irk_record *record) {
    irk_enum row = {.name = irk_keep_text(reader, record->name), .width = 32, .separator = "|"};
    case_vector cases = {0};
    while (irk_next_line(&reader->lines)) {
        for (irk_field field; irk_next_field(&reader->lines, &field);) {
            read_enum_field(reader, field, &row, &cases);
        }
    }
    row.cases = irk_keep_items(reader, cases.items, cases.count, sizeof *cases.items);
    row.case_count = cases.count;
    irk_vector_free(reader->lines.context, &cases);
    return irk_keep_items(reader, &row, 1, sizeof row);
}

static irk_parameter read_parameter(irk_record_reader *reader) {
    irk_parameter parameter = {.name = irk_keep_text(reader, irk_expect_word(&reader->lines, "a name"))};
    parameter.storage = irk_read_storage(reader);
    for (irk_field field; irk_next_field(&reader->lines, &field);) {
        if (irk_string_is(field.key, "list")) {
            parameter.is_list = true;
        } else if (irk_string_is(field.key, "optional")) {
            parameter.is_optional = true;
        } else if (irk_string_is(field.key, "default")) {
            parameter.default_value = irk_keep_value(reader, field);
        } else if (irk_string_is(field.key, "enum")) {
            parameter.enumeration = irk_read_reference(reader, IRK_ENUM_RECORD, field.value);
        } else if (irk_string_is(field.key, "is")) {
            parameter.definition = irk_keep_value(reader, field);
        } else {
            irk_refuse_field(reader, field);
        }
    }
    return parameter;
}

const irk_entry_definition *irk_read_entry_record(irk_record_reader *reader, const irk_record *record) {
    static const char *const keywords[] = {"parameter", "format"};
    irk_entry_definition row = {.name = irk_keep_text(reader, record->name)};
    row.mnemonic = irk_string_drop(row.name, 1);
    row.dialect = irk_keep_text(reader, irk_string_split(&row.mnemonic, '.'));
    parameter_vector parameters = {0};
    while (irk_next_line(&reader->lines)) {
        if (irk_read_choice(reader, keywords, IRK_COUNT_OF(keywords), "'parameter' or 'format'") == 0) {
            irk_parameter parameter = read_parameter(reader);
            irk_record_push(reader, &parameters, parameter);
        } else {
            row.format = irk_keep_text(reader, irk_rest_of_line(&reader->lines)).data;
        }
    }
    row.parameters = irk_keep_items(reader, parameters.items, parameters.count, sizeof *parameters.items);
    row.parameter_count = parameters.count;
    irk_vector_free(reader->lines.context, &parameters);
    return irk_keep_items(reader, &row, 1, sizeof row);
}
