#include "ir/definitions/grammar.h"

#include "ir/support/characters.h"

enum {
    MAX_FORMAT_DEPTH = 32,
};

typedef struct {
    irk_context *context;
    irk_arena *arena;
    irk_string rest;
    uint32_t depth;
    irk_format_fault *fault;
} format_reader;

static const struct {
    const char *name;
    irk_element_kind kind;
    bool has_arguments;
} directives[] = {
    {"attr-dict", IRK_ELEMENT_ATTRIBUTES, false},
    {"attr-dict-with-keyword", IRK_ELEMENT_ATTRIBUTES_WITH_KEYWORD, false},
    {"prop-dict", IRK_ELEMENT_PROPERTIES, false},
    {"operands", IRK_ELEMENT_ALL_OPERANDS, false},
    {"results", IRK_ELEMENT_ALL_RESULTS, false},
    {"regions", IRK_ELEMENT_ALL_REGIONS, false},
    {"successors", IRK_ELEMENT_ALL_SUCCESSORS, false},
    {"params", IRK_ELEMENT_ALL_PARAMETERS, false},
    {"type", IRK_ELEMENT_TYPE, true},
    {"functional-type", IRK_ELEMENT_FUNCTIONAL_TYPE, true},
    {"struct", IRK_ELEMENT_STRUCT, true},
};

static irk_element *read_element(format_reader *reader);

static bool starts_word(char character) {
    return character == '_' || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

static void skip(format_reader *reader, size_t size) {
    reader->rest = (irk_string){reader->rest.data + size, reader->rest.size - size};
}

static irk_element *refuse_at(format_reader *reader, const char *place, const char *cause, irk_string name) {
    *reader->fault = (irk_format_fault){place, cause, name, true};
    return NULL;
}

static irk_element *refuse(format_reader *reader, const char *cause) {
    return refuse_at(reader, reader->rest.data, cause, IRK_LITERAL(""));
}

/* Takes what precedes `closer`, and that. The data is NULL if there is none. */
static irk_string read_up_to(format_reader *reader, char closer) {
    const char *start = reader->rest.data;
    const char *end = memchr(start, closer, reader->rest.size);
    if (!end) {
        refuse_at(reader, start - 1, "this is not closed", IRK_LITERAL(""));
        return (irk_string){0};
    }
    skip(reader, (size_t)(end + 1 - start));
    return irk_between(start, end);
}

/* The next character that is not blank; NUL at the end. */
static char peek(format_reader *reader) {
    while (reader->rest.size && (unsigned char)reader->rest.data[0] <= ' ') {
        skip(reader, 1);
    }
    return (char)(reader->rest.size ? reader->rest.data[0] : '\0');
}

static bool accept(format_reader *reader, char character) {
    if (peek(reader) != character) {
        return false;
    }
    skip(reader, 1);
    return true;
}

static irk_string read_word(format_reader *reader) {
    peek(reader);
    irk_string word = {reader->rest.data, 0};
    for (; word.size < reader->rest.size; word.size++) {
        char next = word.data[word.size];
        if (!starts_word(next) && next != '-' && (next < '0' || next > '9')) {
            break;
        }
    }
    skip(reader, word.size);
    return word;
}

static irk_element *create(format_reader *reader, irk_element_kind kind, irk_string text) {
    irk_element *element =
        text.data ? irk_arena_allocate(reader->context, reader->arena, sizeof *element) : NULL;
    if (element) {
        *element = (irk_element){.kind = kind, .text = text};
    }
    return element;
}

static irk_element *read_literal(format_reader *reader) {
    irk_string text = read_up_to(reader, '`');
    if (irk_string_is(text, "\\n") || irk_string_is(text, "\n")) {
        return create(reader, IRK_ELEMENT_WHITESPACE, IRK_LITERAL("\n"));
    }
    if (!text.size || irk_string_is(text, " ")) {
        return create(reader, IRK_ELEMENT_WHITESPACE, text);
    }
    if (memchr(text.data, ' ', text.size)) {
        return refuse_at(reader, text.data, "a literal is one token, and has no space", IRK_LITERAL(""));
    }
    return create(reader, starts_word(text.data[0]) ? IRK_ELEMENT_KEYWORD : IRK_ELEMENT_PUNCTUATION, text);
}

/* What stands before the closing quote, with its escapes. */
static irk_string read_string(format_reader *reader) {
    irk_string text = {reader->rest.data, 0};
    while (text.size < reader->rest.size && text.data[text.size] != '"') {
        text.size += text.data[text.size] == '\\' && text.size + 1 < reader->rest.size ? 2 : 1;
    }
    if (text.size == reader->rest.size) {
        refuse_at(reader, text.data - 1, "this is not closed", IRK_LITERAL(""));
        return (irk_string){0};
    }
    skip(reader, text.size + 1);
    return text;
}

/* Reads up to, but not including, a `)`, a `|` or the end. */
static irk_element *read_sequence(format_reader *reader) {
    irk_element *sequence = create(reader, IRK_ELEMENT_SEQUENCE, IRK_LITERAL(""));
    if (!sequence) {
        return NULL;
    }
    irk_element **link = &sequence->first;
    while (peek(reader) && peek(reader) != ')' && peek(reader) != '|') {
        *link = read_element(reader);
        if (!*link) {
            return NULL;
        }
        link = &(*link)->next;
    }
    return sequence;
}

/* Reads the children of `parent` from a list in parentheses. */
static irk_element *read_list(format_reader *reader, irk_element *parent, char separator) {
    if (!parent || !accept(reader, '(')) {
        return parent ? refuse(reader, "expected '('") : NULL;
    }
    irk_element **link = &parent->first;
    do {
        *link = separator == '|' ? read_sequence(reader) : read_element(reader);
        if (!*link) {
            return NULL;
        }
        link = &(*link)->next;
    } while (accept(reader, separator));
    return accept(reader, ')') ? parent : refuse(reader, "expected ')'");
}

static const irk_element *find_anchor(const irk_element *sequence) {
    for (; sequence; sequence = sequence->next) {
        IRK_FOR_EACH_ELEMENT(element, sequence) {
            if (element->is_anchor) {
                return element;
            }
        }
    }
    return NULL;
}

/* Reads up to and including the `)`. */
static irk_element *read_branch(format_reader *reader) {
    irk_element *sequence = read_sequence(reader);
    return !sequence || accept(reader, ')') ? sequence : refuse(reader, "expected ')'");
}

static irk_element *read_optional_group(format_reader *reader) {
    const char *place = reader->rest.data - 1;
    irk_element *group = create(reader, IRK_ELEMENT_OPTIONAL, IRK_LITERAL(""));
    if (!group) {
        return NULL;
    }
    group->first = read_branch(reader);
    if (!group->first) {
        return NULL;
    }
    if (accept(reader, ':')) {
        group->first->next = accept(reader, '(') ? read_branch(reader) : refuse(reader, "expected '('");
        if (!group->first->next) {
            return NULL;
        }
    }
    group->anchor = find_anchor(group->first);
    if (!group->anchor || !irk_sequence_start(group->first)) {
        return refuse_at(reader, place, "an optional group needs an element that is marked with '^'",
                         IRK_LITERAL(""));
    }
    return accept(reader, '?') ? group : refuse(reader, "expected '?' behind an optional group");
}

static irk_element *read_clauses(format_reader *reader) {
    irk_element *clauses = read_list(reader, create(reader, IRK_ELEMENT_CLAUSES, IRK_LITERAL("")), '|');
    for (const irk_element *clause = clauses ? clauses->first : NULL; clause; clause = clause->next) {
        if (!clause->first || !irk_element_is_literal(clause->first)) {
            return refuse(reader, "each clause of an oilist must start with a literal");
        }
    }
    return clauses;
}

/* `qualified` and `ref` leave no element of their own, only a mark on the one inside. */
static irk_element *read_marked(format_reader *reader, bool is_reference) {
    irk_element *element = accept(reader, '(') ? read_element(reader) : refuse(reader, "expected '('");
    if (!element || !accept(reader, ')')) {
        return element ? refuse(reader, "expected ')'") : NULL;
    }
    element->is_reference |= is_reference;
    element->is_qualified |= !is_reference;
    return element;
}

static irk_element *read_directive(format_reader *reader) {
    irk_string name = read_word(reader);
    if (irk_string_is(name, "qualified") || irk_string_is(name, "ref")) {
        return read_marked(reader, irk_string_is(name, "ref"));
    }
    if (irk_string_is(name, "oilist")) {
        return read_clauses(reader);
    }
    if (irk_string_is(name, "custom") && accept(reader, '<')) {
        irk_element *custom = create(reader, IRK_ELEMENT_CUSTOM, read_up_to(reader, '>'));
        return read_list(reader, custom, ',');
    }
    for (size_t i = 0; i < IRK_COUNT_OF(directives); i++) {
        if (irk_string_is(name, directives[i].name)) {
            irk_element *element = create(reader, directives[i].kind, name);
            return directives[i].has_arguments ? read_list(reader, element, ',') : element;
        }
    }
    return refuse_at(reader, name.data,
                     name.size ? "there is no directive" : "expected a literal, a variable or a directive",
                     name);
}

static irk_element *read_element(format_reader *reader) {
    if (reader->depth == MAX_FORMAT_DEPTH) {
        return refuse(reader, "a format may nest no deeper than 32");
    }
    reader->depth++;
    irk_element *element = NULL;
    if (accept(reader, '`')) {
        element = read_literal(reader);
    } else if (accept(reader, '"')) {
        element = create(reader, IRK_ELEMENT_STRING, read_string(reader));
    } else if (accept(reader, '$')) {
        element = create(reader, IRK_ELEMENT_VARIABLE, read_word(reader));
    } else if (accept(reader, '(')) {
        element = read_optional_group(reader);
    } else {
        element = read_directive(reader);
    }
    reader->depth--;
    if (element && accept(reader, '^')) {
        element->is_anchor = true;
    }
    return element;
}

irk_element *irk_format_read_checked(irk_context *context, irk_arena *arena, irk_string text,
                                     irk_format_fault *fault) {
    *fault = (irk_format_fault){.place = text.data};
    format_reader reader = {context, arena, text, 0, fault};
    irk_element *sequence = read_sequence(&reader);
    return sequence && peek(&reader) ? refuse(&reader, "this closes nothing") : sequence;
}

irk_element *irk_format_read(irk_context *context, irk_arena *arena, irk_string text) {
    irk_format_fault fault;
    return irk_format_read_checked(context, arena, text, &fault);
}

typedef struct {
    bool wants_space;
    bool after_punctuation;
    bool is_of_entry;
} spacing;

static void lay_out_literal(irk_element *literal, spacing *state) {
    char first = literal->text.data[0];
    bool is_single = literal->text.size == 1;
    bool clings = is_single && strchr(state->after_punctuation ? ">)}]," : "<>(){}[],", first);
    literal->follows_space = state->wants_space && !clings;
    state->wants_space = !is_single || !strchr("<({[", first);
    state->after_punctuation = literal->kind == IRK_ELEMENT_PUNCTUATION;
}

static void lay_out(irk_element *element, spacing *state) {
    switch (element->kind) {
    case IRK_ELEMENT_SEQUENCE:
    case IRK_ELEMENT_OPTIONAL:
    case IRK_ELEMENT_CLAUSES:
        for (irk_element *child = element->first; child; child = child->next) {
            /* In an attribute or a type, what follows the first branch of a group is spaced as if that were
             * absent. */
            bool is_passed_over =
                state->is_of_entry && element->kind == IRK_ELEMENT_OPTIONAL && child == element->first;
            spacing before = *state;
            lay_out(child, state);
            *state = is_passed_over ? before : *state;
        }
        break;
    case IRK_ELEMENT_KEYWORD:
    case IRK_ELEMENT_PUNCTUATION:
        lay_out_literal(element, state);
        break;
    case IRK_ELEMENT_WHITESPACE:
        if (!irk_string_is(element->text, "\n")) {
            state->wants_space = false;
            state->after_punctuation =
                !element->text.size || (state->is_of_entry && state->after_punctuation);
        }
        break;
    case IRK_ELEMENT_ATTRIBUTES:
    case IRK_ELEMENT_ATTRIBUTES_WITH_KEYWORD:
    case IRK_ELEMENT_PROPERTIES:
        state->after_punctuation = false;
        break;
    default:
        if (!element->is_implied) {
            element->follows_space = state->wants_space || !state->after_punctuation;
            state->wants_space = true;
            state->after_punctuation = false;
        }
    }
}

void irk_format_lay_out(irk_element *sequence, bool is_of_entry) {
    lay_out(sequence, &(spacing){.wants_space = true, .is_of_entry = is_of_entry});
}

const irk_element *irk_element_child(const irk_element *parent, uint32_t position) {
    const irk_element *child = parent->first;
    for (; child && position; position--) {
        child = child->next;
    }
    return child;
}

const irk_element *irk_sequence_start(const irk_element *sequence) {
    const irk_element *element = sequence->first;
    while (element && element->kind == IRK_ELEMENT_WHITESPACE) {
        element = element->next;
    }
    return element;
}
