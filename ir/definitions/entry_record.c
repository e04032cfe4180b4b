/* Reads the record of a dialect's attribute or type. */
#include "ir/definitions/records.h"
#include "ir/entries/parameters.h"

enum {
    MAX_ENCODINGS = 16,
};

/* Defaults, encodings and the format are read last, since an amendment may still change what they refer to.
 */
typedef struct {
    irk_record_reader *reader;
    irk_entry_definition row;
    irk_parameter parameters[IRK_MAX_PARAMETERS];
    irk_field defaults[IRK_MAX_PARAMETERS];
    irk_string encodings[MAX_ENCODINGS];
    irk_string format;
} entry_draft;

/* The bit of a word among those that name the bits from the lowest on; 0 if it is none of them. */
static uint32_t bit_of(irk_string word, const char *const *words, size_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (irk_string_is(word, words[i])) {
            return 1U << i;
        }
    }
    return 0;
}

uint32_t irk_expect_parameter(irk_record_reader *reader, const irk_entry_definition *row, irk_string name) {
    uint32_t position = irk_parameter_find(row, name);
    if (position == IRK_NO_PARAMETER) {
        irk_line_error(&reader->lines, name.data, "%s has no parameter '%.*s'", row->name.data,
                       IRK_SPELL(name));
    }
    return position == IRK_NO_PARAMETER ? 0 : position;
}

static void read_parameter_field(entry_draft *draft, uint32_t position, irk_field field) {
    static const char *const flags[] = {"list",      "optional", "unsigned", "dynamic", "shape", "pairs",
                                        "bracketed", "quoted",   "short",    "self",    "path",  "restated"};
    irk_record_reader *reader = draft->reader;
    irk_parameter *parameter = &draft->parameters[position];
    uint32_t flag = bit_of(field.key, flags, IRK_COUNT_OF(flags));
    if (flag) {
        parameter->flags |=
            flag |
            (flag & (IRK_PARAMETER_SHAPE | IRK_PARAMETER_PAIRS | IRK_PARAMETER_BRACKETED) ? IRK_PARAMETER_LIST
                                                                                          : 0);
    } else if (irk_string_is(field.key, "kind")) {
        parameter->storage = irk_storage_named(reader, field.value);
    } else if (irk_string_is(field.key, "default")) {
        draft->defaults[position] = field;
    } else if (irk_string_is(field.key, "enum")) {
        parameter->enumeration = irk_read_reference(reader, IRK_ENUM_RECORD, field.value);
    } else if (irk_string_is(field.key, "is")) {
        parameter->definition = field.value.size ? irk_keep_value(reader, field) : NULL;
    } else if (irk_string_is(field.key, "releases")) {
        parameter->releases = irk_expect_releases(&reader->lines, field.value);
    } else if (irk_string_is(field.key, "implied-by")) {
        parameter->implied_by = irk_expect_parameter(reader, &draft->row, field.value);
    } else if (irk_string_is(field.key, "redefined-in")) {
        parameter->redefined_in =
            (uint32_t)irk_expect_number(&reader->lines, field.value, IRK_UPCOMING_RELEASE);
    } else if (irk_string_is(field.key, "optional-from")) {
        parameter->optional_from =
            (uint32_t)irk_expect_number(&reader->lines, field.value, IRK_UPCOMING_RELEASE);
    } else {
        irk_refuse_field(reader, field);
    }
}

static void read_parameter_fields(entry_draft *draft, uint32_t position) {
    for (irk_field field; irk_next_field(&draft->reader->lines, &field);) {
        read_parameter_field(draft, position, field);
    }
}

static void read_parameter(entry_draft *draft) {
    irk_record_reader *reader = draft->reader;
    irk_string name = irk_expect_word(&reader->lines, "a name");
    uint32_t position = draft->row.parameter_count;
    if (position == IRK_MAX_PARAMETERS) {
        irk_line_error(&reader->lines, name.data, "an entry may have no more than %u parameters", position);
        return;
    }
    if (!irk_string_is(name, "_") && irk_parameter_find(&draft->row, name) != IRK_NO_PARAMETER) {
        irk_line_error(&reader->lines, name.data, "the entry has two parameters named '%.*s'",
                       IRK_SPELL(name));
    }
    draft->parameters[position] = (irk_parameter){.name = irk_keep_text(reader, name),
                                                  .storage = irk_read_storage(reader),
                                                  .default_string = IRK_LITERAL(""),
                                                  .releases = IRK_ALL_RELEASES,
                                                  .implied_by = IRK_NO_PARAMETER};
    draft->row.parameter_count++;
    read_parameter_fields(draft, position);
}

/* `with a,b FIELD...` says more about parameters that stand above. */
static void read_with(entry_draft *draft) {
    irk_line_reader *lines = &draft->reader->lines;
    irk_string names = irk_expect_word(lines, "the names of parameters");
    for (irk_string fields = lines->line; names.size;) {
        lines->line = fields;
        read_parameter_fields(
            draft, irk_expect_parameter(draft->reader, &draft->row, irk_string_split(&names, ',')));
    }
}

static void read_traits(entry_draft *draft) {
    static const char *const traits[] = {"lenient", "prefers-text", "unshaped", "string", "alias", "shaped"};
    for (irk_field field; irk_next_field(&draft->reader->lines, &field);) {
        uint32_t trait = bit_of(field.key, traits, IRK_COUNT_OF(traits));
        if (!trait) {
            irk_line_error(&draft->reader->lines, field.key.data,
                           "there is no trait '%.*s' of an attribute or type", IRK_SPELL(field.key));
        }
        draft->row.traits |= trait;
    }
}

static void read_line(entry_draft *draft) {
    irk_line_reader *lines = &draft->reader->lines;
    irk_string keyword = irk_expect_word(lines, "a keyword");
    if (irk_string_is(keyword, "parameter")) {
        read_parameter(draft);
    } else if (irk_string_is(keyword, "with")) {
        read_with(draft);
    } else if (irk_string_is(keyword, "traits")) {
        read_traits(draft);
    } else if (irk_string_is(keyword, "format")) {
        draft->format = irk_rest_of_line(lines);
    } else if (irk_string_is(keyword, "releases")) {
        draft->row.releases = irk_expect_releases(lines, irk_expect_word(lines, "a list of releases"));
    } else if (irk_string_is(keyword, "stands-for")) {
        draft->row.builtin_type = irk_keep_text(draft->reader, irk_expect_word(lines, "a builtin type")).data;
    } else if (irk_string_is(keyword, "same-as")) {
        draft->row.same_as =
            irk_keep_text(draft->reader, irk_expect_word(lines, "the name of an entry")).data;
    } else if (!irk_string_is(keyword, "encoding")) {
        irk_line_error(lines, keyword.data, "an attribute or type has no line '%.*s'", IRK_SPELL(keyword));
    } else if (draft->row.encoding_count == MAX_ENCODINGS) {
        irk_line_error(lines, keyword.data, "an entry may have no more than %d encodings", MAX_ENCODINGS);
    } else {
        draft->encodings[draft->row.encoding_count++] = irk_rest_of_line(lines);
    }
}

static int64_t read_default_number(irk_record_reader *reader, const irk_parameter *parameter,
                                   irk_field field) {
    irk_string text = field.value;
    uint64_t value = 0;
    if (parameter->enumeration && irk_enum_read(parameter->enumeration, text, &value)) {
        return (int64_t)value;
    }
    if (irk_string_is(text, "true") || irk_string_is(text, "false")) {
        return irk_string_is(text, "true");
    }
    bool is_negative = irk_string_starts_with(text, "-");
    value = irk_expect_number(&reader->lines, irk_string_drop(text, is_negative), UINT64_MAX);
    return (int64_t)(is_negative ? 0 - value : value);
}

/* A default is a number, a truth value, a case, a string literal or an attribute. Any other leaves its
 * parameter optional. */
static void read_default(irk_record_reader *reader, irk_parameter *parameter, irk_field field) {
    irk_string text = irk_string_of(irk_keep_value(reader, field));
    bool is_literal = text.size >= 2 && text.data[0] == '"' && !memchr(text.data, '\\', text.size);
    parameter->flags |= IRK_PARAMETER_OPTIONAL;
    if (parameter->flags & IRK_PARAMETER_LIST) {
        return;
    }
    if (irk_parameter_is_number(parameter) && parameter->storage != IRK_STORES_FLOAT) {
        parameter->has_default = true;
        parameter->default_number = read_default_number(reader, parameter, field);
    } else if (parameter->storage == IRK_STORES_STRING && is_literal) {
        parameter->has_default = true;
        parameter->default_string = (irk_string){text.data + 1, text.size - 2};
    } else if (parameter->storage == IRK_STORES_ATTRIBUTE && !strpbrk(text.data, "#!")) {
        /* One that names a dialect's entry could be defined by itself. */
        parameter->has_default = true;
        parameter->default_string = text;
    }
}

/* The fields of a parameter must suit its kind, since the interpreter relies on that. */
static const char *misfit_of(const irk_entry_definition *row, const irk_parameter *parameter) {
    uint32_t flags = parameter->flags;
    bool is_number = irk_parameter_is_number(parameter);
    if ((parameter->enumeration || (flags & (IRK_PARAMETER_SHAPE | IRK_PARAMETER_DYNAMIC))) &&
        parameter->storage != IRK_STORES_INTEGER && parameter->storage != IRK_STORES_ANY) {
        return "must be an integer";
    }
    bool is_short_value = (flags & (IRK_PARAMETER_SHORT | IRK_PARAMETER_LIST)) == IRK_PARAMETER_SHORT;
    if (is_number &&
        (parameter->definition || is_short_value || (flags & (IRK_PARAMETER_PAIRS | IRK_PARAMETER_PATH)))) {
        return "cannot be a number";
    }
    if ((flags & IRK_PARAMETER_SELF) &&
        (parameter->storage != IRK_STORES_TYPE || (flags & IRK_PARAMETER_LIST))) {
        return "must be one type";
    }
    const irk_parameter *source =
        parameter->implied_by == IRK_NO_PARAMETER ? parameter : &row->parameters[parameter->implied_by];
    uint32_t spelling = IRK_PARAMETER_OPTIONAL | IRK_PARAMETER_SHORT;
    return source->storage == parameter->storage && !((source->flags ^ flags) & ~spelling)
               ? NULL
               : "must be of the same kind as the one that implies it";
}

static void finish_parameters(entry_draft *draft, const irk_record *record) {
    irk_line_reader *lines = &draft->reader->lines;
    irk_entry_definition *row = &draft->row;
    for (uint32_t i = 0; i < row->parameter_count; i++) {
        if (draft->defaults[i].key.size) {
            read_default(draft->reader, &draft->parameters[i], draft->defaults[i]);
        }
    }
    for (uint32_t i = 0; i < row->parameter_count; i++) {
        const char *misfit = misfit_of(row, &row->parameters[i]);
        if (misfit) {
            irk_line_error(lines, record->name.data, "the parameter '%s' %s", row->parameters[i].name.data,
                           misfit);
        }
    }
    bool has_one_string = row->parameter_count == 1 && row->parameters[0].storage == IRK_STORES_STRING;
    if ((row->traits & IRK_ENTRY_IS_STRING) && !has_one_string) {
        irk_line_error(lines, record->name.data, "the trait 'string' needs a string as the one parameter");
    }
    bool has_shape = row->parameter_count >= 2 && (row->parameters[0].flags & IRK_PARAMETER_SHAPE) &&
                     row->parameters[1].storage == IRK_STORES_TYPE &&
                     irk_parameter_is_required(&row->parameters[1]);
    if ((row->traits & IRK_ENTRY_IS_SHAPED) && !has_shape) {
        irk_line_error(lines, record->name.data,
                       "the trait 'shaped' needs a shape and a type as the first parameters");
    }
}

static void finish_encodings(entry_draft *draft) {
    irk_record_reader *reader = draft->reader;
    irk_entry_encoding encodings[MAX_ENCODINGS];
    for (uint32_t i = 0; i < draft->row.encoding_count; i++) {
        reader->lines.line = draft->encodings[i];
        irk_read_encoding(reader, &draft->row, &encodings[i]);
    }
    if (draft->row.encoding_count && !draft->row.is_structured) {
        irk_line_error(
            &reader->lines, draft->encodings[0].data,
            "an encoding needs a format with no custom directive, and no parameter of the kind 'any'");
    }
    draft->row.encodings = irk_keep_items(reader, encodings, draft->row.encoding_count, sizeof *encodings);
}

const irk_entry_definition *irk_read_entry_record(irk_record_reader *reader, const irk_record *record) {
    entry_draft draft = {.reader = reader,
                         .row = {.name = irk_keep_text(reader, record->name), .releases = IRK_ALL_RELEASES}};
    irk_entry_definition *row = &draft.row;
    row->parameters = draft.parameters;
    row->mnemonic = irk_string_drop(row->name, 1);
    row->dialect = irk_keep_text(reader, irk_string_split(&row->mnemonic, '.'));
    while (irk_record_next_line(reader, record)) {
        read_line(&draft);
    }
    finish_parameters(&draft, record);
    row->hooks = irk_entry_hooks_resolve(reader->lines.context, reader->library, row);
    bool has_own_syntax = row->hooks && row->hooks->syntax;
    row->format =
        draft.format.data && !has_own_syntax ? irk_read_entry_format(reader, row, draft.format) : NULL;
    row->is_structured = has_own_syntax || row->format;
    finish_encodings(&draft);
    row->parameters =
        irk_keep_items(reader, draft.parameters, row->parameter_count, sizeof *draft.parameters);
    return irk_keep_items(reader, row, 1, sizeof *row);
}
