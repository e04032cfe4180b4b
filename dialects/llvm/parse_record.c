/* Reads debug information and loop annotations from text. */
#include "dialects/llvm/codec.h"

/* The fields of a record as they are met, which may be in any order. */
typedef struct {
    const irk_schema *schema;
    irk_field_values fields[IRK_MAX_RECORD_FIELDS];
    int64_t numbers[IRK_MAX_RECORD_FIELDS];
    uint32_t first_children[IRK_MAX_RECORD_FIELDS];
    irk_index_vector children;
} parameters;

static irk_entry finish(irk_parser *parser, uint32_t code, const irk_field_values *fields) {
    return irk_parser_ok(parser) ? irk_record_intern(parser->module, &irk_llvm_schemas, false, code, fields)
                                 : 0;
}

static bool accept_cases(irk_parser *parser, const irk_cases *cases, int64_t *number) {
    irk_string rest = irk_peek(parser) == '"' ? irk_parse_string(parser) : irk_accept_identifier(parser);
    uint64_t all = 0;
    bool is_known = rest.size != 0;
    while (is_known && rest.size) {
        uint64_t value = 0;
        is_known = irk_case_find(cases, irk_string_split(&rest, '|'), &value);
        all |= value;
    }
    *number = (int64_t)all;
    return is_known;
}

/* A comma may lead on to the next parameter as well as to the next element. */
static bool list_goes_on(irk_parser *parser) {
    const char *place = parser->at;
    bool goes_on = irk_accept(parser, ',') && !irk_peek_identifier(parser).size;
    if (!goes_on) {
        irk_parser_rewind(parser, place);
    }
    return goes_on;
}

static bool parse_children(irk_parser *parser, parameters *record, uint32_t position) {
    const irk_field *field = &record->schema->fields[position];
    record->first_children[position] = record->children.count;
    do {
        irk_entry child = field->definition && irk_peek(parser) == '<'
                              ? irk_parse_stripped(parser, irk_string_of(field->definition))
                              : irk_parse_attribute(parser).id;
        bool is_string = irk_resolve(parser->module, child)->kind == IRK_ATTRIBUTE_STRING;
        if (!child || (field->encoding == IRK_FIELD_STRING && !is_string) ||
            !irk_parser_push(parser, &record->children, child)) {
            return false;
        }
        record->fields[position].count++;
    } while (field->count != IRK_ONE && list_goes_on(parser));
    return true;
}

static bool parse_parameter(irk_parser *parser, parameters *record) {
    irk_string name = irk_accept_identifier(parser);
    uint32_t position = 0;
    while (position < record->schema->field_count &&
           !irk_string_is(name, record->schema->fields[position].name)) {
        position++;
    }
    if (position == record->schema->field_count || record->fields[position].count ||
        !irk_accept(parser, '=')) {
        return false;
    }
    const irk_field *field = &record->schema->fields[position];
    if (irk_field_holds_children(field)) {
        return parse_children(parser, record, position);
    }
    int64_t *number = &record->numbers[position];
    record->fields[position] = (irk_field_values){.numbers = number, .count = 1};
    return field->cases ? accept_cases(parser, field->cases, number) : irk_accept_integer(parser, number);
}

static irk_entry parse_parameters(irk_parser *parser, uint32_t code) {
    parameters record = {.schema = &irk_llvm_schemas.attributes[code]};
    bool is_known = true;
    for (bool has_more = irk_peek(parser) != '>'; has_more && is_known; has_more = irk_accept(parser, ',')) {
        is_known = parse_parameter(parser, &record);
    }
    for (uint32_t i = 0; i < record.schema->field_count && is_known; i++) {
        if (irk_field_holds_children(&record.schema->fields[i]) && record.fields[i].count) {
            record.fields[i].children = &record.children.items[record.first_children[i]];
        }
        is_known = record.fields[i].count || !record.schema->fields[i].is_always_shown;
    }
    irk_entry parsed = is_known && irk_accept(parser, '>') ? finish(parser, code, record.fields) : 0;
    irk_vector_free(parser->context, &record.children);
    return parsed;
}

static irk_entry parse_operation(irk_parser *parser) {
    int64_t opcode = 0;
    irk_number_vector arguments = {0};
    bool is_known = accept_cases(parser, &irk_dwarf_operations, &opcode);
    if (is_known && irk_accept(parser, '(')) {
        do {
            int64_t argument = 0;
            is_known = (irk_accept_integer(parser, &argument) ||
                        accept_cases(parser, &irk_dwarf_encodings, &argument)) &&
                       irk_parser_push(parser, &arguments, argument);
        } while (is_known && irk_accept(parser, ','));
        is_known = is_known && irk_accept(parser, ')');
    }
    irk_field_values fields[] = {{.numbers = &opcode, .count = 1},
                                 {.numbers = arguments.items, .count = arguments.count}};
    irk_entry operation = is_known ? finish(parser, IRK_LLVM_OPERATION, fields) : 0;
    irk_vector_free(parser->context, &arguments);
    return operation;
}

static irk_entry parse_expression(irk_parser *parser) {
    irk_index_vector operations = {0};
    bool is_known = true;
    if (irk_accept(parser, '[')) {
        do {
            irk_entry operation = parse_operation(parser);
            is_known = operation && irk_parser_push(parser, &operations, operation);
        } while (is_known && irk_accept(parser, ','));
        is_known = is_known && irk_accept(parser, ']');
    }
    irk_field_values list = {.children = operations.items, .count = operations.count};
    irk_entry expression =
        is_known && irk_accept(parser, '>') ? finish(parser, IRK_LLVM_EXPRESSION, &list) : 0;
    irk_vector_free(parser->context, &operations);
    return expression;
}

static irk_entry parse_file(irk_parser *parser) {
    irk_attribute name = irk_string_attribute(parser->module, irk_parse_string(parser));
    irk_expect_word(parser, "in");
    irk_attribute folder = irk_string_attribute(parser->module, irk_parse_string(parser));
    irk_expect(parser, '>');
    irk_field_values fields[] = {{.children = &name.id, .count = 1}, {.children = &folder.id, .count = 1}};
    return name.id && folder.id ? finish(parser, IRK_LLVM_FILE, fields) : 0;
}

irk_entry irk_llvm_parse_record(irk_parser *parser, irk_string mnemonic, bool is_type) {
    uint32_t code = 0;
    while (code < irk_llvm_schemas.attribute_count &&
           !irk_string_is(mnemonic, irk_llvm_schemas.attributes[code].mnemonic)) {
        code++;
    }
    if (is_type || code == irk_llvm_schemas.attribute_count || !irk_accept(parser, '<')) {
        return 0;
    }
    if (code == IRK_LLVM_FILE) {
        return parse_file(parser);
    }
    return code == IRK_LLVM_EXPRESSION ? parse_expression(parser) : parse_parameters(parser, code);
}
