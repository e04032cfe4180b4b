/* Reads a line `encoding` of an attribute or a type. */
#include "ir/definitions/records.h"
#include "ir/entries/parameters.h"

typedef struct {
    irk_record_reader *reader;
    const irk_entry_definition *row;
    irk_wire_field fields[IRK_MAX_PARAMETERS];
    uint32_t count;
} encoding_draft;

static irk_wire usual_wire(const irk_parameter *parameter) {
    bool is_optional =
        (parameter->flags & (IRK_PARAMETER_OPTIONAL | IRK_PARAMETER_LIST)) == IRK_PARAMETER_OPTIONAL;
    switch (parameter->storage) {
    case IRK_STORES_UNIT:
    case IRK_STORES_BOOL:
        return IRK_WIRE_BYTE;
    case IRK_STORES_INTEGER:
        return is_optional && !parameter->has_default ? IRK_WIRE_FLAGGED : IRK_WIRE_VARINT;
    case IRK_STORES_FLOAT:
        return IRK_WIRE_SIGNED;
    case IRK_STORES_STRING:
    case IRK_STORES_SYMBOL_NAME:
        return IRK_WIRE_STRING;
    case IRK_STORES_BLOB:
        return IRK_WIRE_BLOB;
    case IRK_STORES_TYPE:
        return IRK_WIRE_TYPE;
    default:
        return is_optional ? IRK_WIRE_OPTIONAL_ATTRIBUTE : IRK_WIRE_ATTRIBUTE;
    }
}

static bool suits(const encoding_draft *draft, const irk_parameter *parameter, irk_wire wire) {
    irk_wire usual = usual_wire(parameter);
    const irk_parameter *first = &draft->row->parameters[draft->fields[0].parameter];
    switch (wire) {
    case IRK_WIRE_BYTE:
        return usual == IRK_WIRE_BYTE;
    case IRK_WIRE_FLAGGED:
        return parameter->storage == IRK_STORES_INTEGER && !(parameter->flags & IRK_PARAMETER_LIST);
    case IRK_WIRE_BITS:
        return irk_parameter_is_number(parameter) && first->storage == IRK_STORES_TYPE;
    case IRK_WIRE_VARINT:
    case IRK_WIRE_SIGNED:
        return irk_parameter_is_number(parameter);
    case IRK_WIRE_ATTRIBUTE:
    case IRK_WIRE_OPTIONAL_ATTRIBUTE:
        return usual == IRK_WIRE_ATTRIBUTE || usual == IRK_WIRE_OPTIONAL_ATTRIBUTE;
    default:
        return wire == usual;
    }
}

/* The field of a parameter, which it adds if there is none yet. */
static irk_wire_field *field_of(encoding_draft *draft, uint32_t parameter) {
    uint32_t at = 0;
    while (at < draft->count && draft->fields[at].parameter != parameter) {
        at++;
    }
    if (at == draft->count) {
        draft->fields[draft->count++] =
            (irk_wire_field){.parameter = parameter, .wire = usual_wire(&draft->row->parameters[parameter])};
    }
    return &draft->fields[at];
}

static irk_wire read_wire(encoding_draft *draft, irk_string word) {
    static const char *const words[] = {
        [IRK_WIRE_VARINT] = "varint",
        [IRK_WIRE_SIGNED] = "signed",
        [IRK_WIRE_BYTE] = "byte",
        [IRK_WIRE_FLAGGED] = "flagged",
        [IRK_WIRE_BITS] = "bits",
        [IRK_WIRE_STRING] = "string",
        [IRK_WIRE_BLOB] = "blob",
        [IRK_WIRE_ATTRIBUTE] = "attribute",
        [IRK_WIRE_OPTIONAL_ATTRIBUTE] = "optional",
        [IRK_WIRE_TYPE] = "type",
    };
    return irk_choice_of(draft->reader, word, words, IRK_COUNT_OF(words), "how the value is stored");
}

/* `name`, `name=wire` or `name=guard+wire`. */
static void read_field(encoding_draft *draft, irk_field written) {
    irk_line_reader *lines = &draft->reader->lines;
    irk_wire_field *field = field_of(draft, irk_expect_parameter(draft->reader, draft->row, written.key));
    if (!written.value.size) {
        return;
    }
    irk_string second = written.value;
    irk_string first = irk_string_split(&second, '+');
    field->is_guarded = second.size != 0;
    field->guard = read_wire(draft, first);
    field->wire = field->is_guarded ? read_wire(draft, second) : field->guard;
    if (field->is_guarded && field->guard != IRK_WIRE_BYTE && field->guard != IRK_WIRE_VARINT) {
        irk_line_error(lines, first.data, "what tells whether a value follows is a 'byte' or a 'varint'");
    }
    if (!suits(draft, &draft->row->parameters[field->parameter], field->wire)) {
        irk_line_error(lines, written.value.data, "the parameter '%.*s' cannot be stored so",
                       IRK_SPELL(written.key));
    }
}

void irk_read_encoding(irk_record_reader *reader, const irk_entry_definition *row,
                       irk_entry_encoding *encoding) {
    irk_line_reader *lines = &reader->lines;
    encoding_draft draft = {.reader = reader, .row = row};
    *encoding = (irk_entry_encoding){
        .code = (uint32_t)irk_expect_number(lines, irk_expect_word(lines, "a code"), UINT32_MAX),
        .releases = IRK_ALL_RELEASES};
    for (irk_field field; irk_next_field(lines, &field);) {
        if (irk_string_is(field.key, "releases")) {
            encoding->releases = irk_expect_releases(lines, field.value);
        } else if (irk_string_is(field.key, "params")) {
            for (uint32_t i = 0; i < row->parameter_count; i++) {
                field_of(&draft, i);
            }
        } else {
            read_field(&draft, field);
        }
    }
    encoding->field_count = draft.count;
    encoding->fields = irk_keep_items(reader, draft.fields, draft.count, sizeof *draft.fields);
}
