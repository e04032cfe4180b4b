/* Reads the parameters of an attribute or a type by its format, each into its canonical spelling, and then
 * spells the format again around them. */
#include "ir/definitions/grammar.h"
#include "ir/text/format/entry_format.h"
#include "ir/text/format/enum.h"

enum {
    MAX_PARAMETERS = 32,
};

typedef struct {
    size_t start;
    size_t size; /* 0 if the parameter is absent. */
} spelling;

typedef struct {
    irk_parser *parser;
    const irk_entry_definition *definition;
    irk_buffer text;
    spelling values[MAX_PARAMETERS];
    bool gave_up;
} entry_reader;

static bool is_understood(const irk_parameter *parameter) {
    return parameter->storage != IRK_STORES_ANY && parameter->storage != IRK_STORES_FLOAT;
}

static bool bind(const irk_entry_definition *definition, irk_element *element) {
    if (element->kind == IRK_ELEMENT_VARIABLE) {
        for (uint32_t i = 0; i < definition->parameter_count; i++) {
            if (irk_string_equal(definition->parameters[i].name, element->text)) {
                element->kind = IRK_ELEMENT_PARAMETER;
                element->position = i;
                return is_understood(&definition->parameters[i]);
            }
        }
        return false;
    }
    for (irk_element *child = element->first; child; child = child->next) {
        bool is_listed = child->kind == IRK_ELEMENT_VARIABLE || child->kind == IRK_ELEMENT_ALL_PARAMETERS;
        if (!bind(definition, child) || (element->kind == IRK_ELEMENT_STRUCT && !is_listed)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < definition->parameter_count && element->kind == IRK_ELEMENT_ALL_PARAMETERS;
         i++) {
        if (!is_understood(&definition->parameters[i])) {
            return false;
        }
    }
    return element->kind <= IRK_ELEMENT_WHITESPACE || element->kind == IRK_ELEMENT_OPTIONAL ||
           element->kind == IRK_ELEMENT_ALL_PARAMETERS || element->kind == IRK_ELEMENT_STRUCT;
}

/* The parameters that `params` or `struct(...)` lists, in order. Returns their number. */
static uint32_t list_parameters(const entry_reader *reader, const irk_element *element, uint32_t *positions) {
    uint32_t count = 0;
    if (element->kind == IRK_ELEMENT_ALL_PARAMETERS || element->first->kind == IRK_ELEMENT_ALL_PARAMETERS) {
        for (; count < reader->definition->parameter_count; count++) {
            positions[count] = count;
        }
        return count;
    }
    for (const irk_element *child = element->first; child && count < MAX_PARAMETERS; child = child->next) {
        positions[count++] = child->position;
    }
    return count;
}

static void read_entry(entry_reader *reader, irk_entry entry) {

    reader->gave_up |= (irk_resolve(reader->parser->module, entry)->holds & IRK_UNSPELLABLE) != 0;
    if (entry && !reader->gave_up) {
        irk_spell_entry(reader->parser->module, entry, &reader->text);
    }
}

/* The width and the sign of a number are not known, so only its plainest spelling is taken as canonical. */
static void read_integer(entry_reader *reader) {
    irk_parser *parser = reader->parser;
    const char *start = parser->at;
    const char *digits = start + (irk_peek(parser) == '-');
    const char *end = digits;
    while (end < parser->end && *end >= '0' && *end <= '9') {
        end++;
    }
    reader->gave_up |= end == digits || (end < parser->end && (*end == 'x' || *end == '.'));
    irk_buffer_append(&reader->text, start, (size_t)(end - start));
    irk_advance(parser, (size_t)(end - start));
}

/* An entry that must be of one definition goes without its name. */
static void read_nested(entry_reader *reader, const irk_parameter *parameter, bool is_qualified) {
    irk_parser *parser = reader->parser;
    const irk_entry_definition *definition =
        irk_entry_definition_find(parser->context, irk_string_of(parameter->definition));
    irk_entry entry = definition ? irk_accept_entry(parser, definition) : 0;
    const irk_node *node = irk_resolve(parser->module, entry);
    irk_string body = entry ? irk_entry_body(definition, node) : (irk_string){0};
    reader->gave_up |= !body.data || (node->holds & IRK_UNSPELLABLE);
    irk_buffer_append_string(&reader->text, is_qualified || !body.size ? node->bytes : body);
}

static void read_bare_map(entry_reader *reader) {
    irk_string rest =
        irk_attribute_node(reader->parser->module, irk_parse_affine_body(reader->parser))->bytes;
    irk_string_split(&rest, '<');
    irk_buffer_append(&reader->text, rest.data, rest.size ? rest.size - 1 : 0);
}

static void read_value(entry_reader *reader, const irk_parameter *parameter, bool is_qualified) {
    irk_parser *parser = reader->parser;
    if (parameter->definition) {
        read_nested(reader, parameter, is_qualified);
    } else if (parameter->storage == IRK_STORES_AFFINE_MAP && irk_peek(parser) == '(') {
        read_bare_map(reader);
    } else if (parameter->enumeration) {
        bool is_quoted = irk_peek(parser) == '"';
        uint64_t value = irk_parse_enum(parser, parameter->enumeration);
        irk_spell_enum(parameter->enumeration, value, is_quoted, &reader->text);
    } else if (parameter->storage == IRK_STORES_INTEGER) {
        read_integer(reader);
    } else if (parameter->storage == IRK_STORES_BOOL) {
        irk_buffer_append_text(&reader->text, irk_parse_integer(parser) ? "true" : "false");
    } else if (parameter->storage == IRK_STORES_STRING && irk_peek(parser) == '"') {
        read_entry(reader, irk_string_attribute(parser->module, irk_parse_string(parser)).id);
    } else if (parameter->storage == IRK_STORES_TYPE && irk_at_type(parser)) {
        read_entry(reader, irk_parse_type(parser).id);
    } else if (irk_at_attribute(parser)) {
        read_entry(reader, irk_parse_attribute(parser).id);
    } else {
        reader->gave_up = true;
    }
}

static bool is_reading(const entry_reader *reader) {
    return !reader->gave_up && irk_parser_ok(reader->parser);
}

static void read_parameter(entry_reader *reader, uint32_t position, bool is_qualified) {
    const irk_parameter *parameter = &reader->definition->parameters[position];
    size_t start = reader->text.size;
    read_value(reader, parameter, is_qualified);
    while (parameter->is_list && is_reading(reader) && irk_accept(reader->parser, ',')) {
        irk_buffer_append_text(&reader->text, ", ");
        read_value(reader, parameter, is_qualified);
    }
    reader->values[position] = (spelling){start, reader->text.size - start};
}

static bool may_be_absent(const entry_reader *reader, uint32_t position) {
    const irk_parameter *parameter = &reader->definition->parameters[position];
    return parameter->is_optional || parameter->default_value;
}

static void read_struct(entry_reader *reader, const irk_element *element) {
    irk_parser *parser = reader->parser;
    uint32_t positions[MAX_PARAMETERS];
    uint32_t count = list_parameters(reader, element, positions);
    for (bool has_more = irk_peek_identifier(parser).size != 0; has_more;
         has_more = is_reading(reader) && irk_accept(parser, ',')) {
        irk_string key = irk_accept_identifier(parser);
        uint32_t i = 0;
        while (i < count && !irk_string_equal(reader->definition->parameters[positions[i]].name, key)) {
            i++;
        }
        reader->gave_up |= i == count || reader->values[positions[i]].size ||
                           reader->definition->parameters[positions[i]].is_list || !irk_accept(parser, '=');
        if (!reader->gave_up) {
            read_parameter(reader, positions[i], false);
        }
    }
}

static void read_all(entry_reader *reader) {
    for (uint32_t i = 0; i < reader->definition->parameter_count && is_reading(reader); i++) {
        if (i && !irk_accept(reader->parser, ',')) {
            reader->gave_up = !may_be_absent(reader, i);
            return;
        }
        read_parameter(reader, i, false);
    }
}

static void read_from(entry_reader *reader, const irk_element *first);

static void read_optional(entry_reader *reader, const irk_element *group) {
    const irk_element *start = irk_sequence_start(group->first);
    if (!irk_element_is_literal(start)) {
        reader->gave_up = true;
    } else if (irk_accept_token(reader->parser, start->text)) {
        read_from(reader, start->next);
    } else if (group->first->next) {
        read_from(reader, group->first->next->first);
    }
}

static void read_from(entry_reader *reader, const irk_element *first) {
    for (const irk_element *element = first; element && is_reading(reader); element = element->next) {
        if (irk_element_is_literal(element)) {
            reader->gave_up = !irk_accept_token(reader->parser, element->text);
        } else if (element->kind == IRK_ELEMENT_PARAMETER) {
            read_parameter(reader, element->position, element->is_qualified);
        } else if (element->kind == IRK_ELEMENT_STRUCT) {
            read_struct(reader, element);
        } else if (element->kind == IRK_ELEMENT_ALL_PARAMETERS) {
            read_all(reader);
        } else if (element->kind == IRK_ELEMENT_OPTIONAL) {
            read_optional(reader, element);
        }
    }
}

static irk_string value_of(const entry_reader *reader, uint32_t position) {
    spelling value = reader->values[position];
    return value.size ? (irk_string){reader->text.data + value.start, value.size} : IRK_LITERAL("");
}

static bool is_shown(const entry_reader *reader, uint32_t position) {
    const char *usual = reader->definition->parameters[position].default_value;
    irk_string value = value_of(reader, position);
    return value.size && !(usual && irk_string_is(value, usual));
}

static bool shows_any(const entry_reader *reader, const irk_element *element) {
    if (element->kind == IRK_ELEMENT_PARAMETER) {
        return is_shown(reader, element->position);
    }
    for (uint32_t i = 0;
         i < reader->definition->parameter_count && element->kind == IRK_ELEMENT_ALL_PARAMETERS; i++) {
        if (is_shown(reader, i)) {
            return true;
        }
    }
    IRK_FOR_EACH_ELEMENT(child, element) {
        if (shows_any(reader, child)) {
            return true;
        }
    }
    return false;
}

static void spell_list(const entry_reader *reader, const irk_element *element, irk_buffer *out) {
    uint32_t positions[MAX_PARAMETERS];
    uint32_t count = list_parameters(reader, element, positions);
    bool has_keys = element->kind == IRK_ELEMENT_STRUCT;
    const char *separator = element->follows_space ? " " : "";
    for (uint32_t i = 0; i < count; i++) {
        /* Without keys, leaving out a default would move those behind it. */
        if (has_keys ? !is_shown(reader, positions[i]) : !reader->values[positions[i]].size) {
            continue;
        }
        irk_buffer_append_text(out, separator);
        if (has_keys) {
            irk_buffer_format(out, "%s = ", reader->definition->parameters[positions[i]].name.data);
        }
        irk_buffer_append_string(out, value_of(reader, positions[i]));
        separator = ", ";
    }
}

static const irk_element *shown_branch(const entry_reader *reader, const irk_element *group) {
    const irk_element *otherwise = group->first->next;
    if (shows_any(reader, group->first)) {
        return group->first;
    }
    bool is_inverted = false;
    for (const irk_element *element = otherwise ? otherwise->first : NULL; element; element = element->next) {
        is_inverted |= element == group->anchor;
    }
    return is_inverted && !shows_any(reader, otherwise) ? group->first : otherwise;
}

static void spell_sequence(const entry_reader *reader, const irk_element *sequence, irk_buffer *out) {
    for (const irk_element *element = sequence ? sequence->first : NULL; element; element = element->next) {
        if (element->kind == IRK_ELEMENT_OPTIONAL) {
            spell_sequence(reader, shown_branch(reader, element), out);
        } else if (element->kind == IRK_ELEMENT_STRUCT || element->kind == IRK_ELEMENT_ALL_PARAMETERS) {
            spell_list(reader, element, out);
        } else {
            bool is_value = element->kind == IRK_ELEMENT_PARAMETER;
            irk_buffer_append(out, " ", element->follows_space);
            irk_buffer_append_string(out, is_value ? value_of(reader, element->position) : element->text);
        }
    }
}

bool irk_normalise_entry_body(irk_parser *parser, const irk_entry_definition *definition, irk_buffer *out) {
    if (!definition->format || definition->parameter_count > MAX_PARAMETERS) {
        return false;
    }
    irk_arena arena = {0};
    irk_element *format = irk_format_read(parser->context, &arena, irk_string_of(definition->format));
    entry_reader reader = {.parser = parser, .definition = definition, .text = {.context = parser->context}};
    reader.gave_up = !format || !bind(definition, format);
    if (!reader.gave_up) {
        read_from(&reader, format->first);
    }
    bool is_read = is_reading(&reader) && (!reader.text.failed || irk_parser_out_of_memory(parser));
    if (is_read) {
        irk_format_lay_out(format);
        spell_sequence(&reader, format, out);
    }
    irk_buffer_free(&reader.text);
    irk_arena_free(parser->context, &arena);
    return is_read;
}
