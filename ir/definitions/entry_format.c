/* Binds the format of an attribute or a type to its parameters. Afterwards each `params` and `struct` has the
 * parameters that it stands for as its children. */
#include "ir/definitions/grammar.h"
#include "ir/definitions/records.h"
#include "ir/entries/parameters.h"

typedef struct {
    irk_record_reader *reader;
    const irk_entry_definition *row;
    uint64_t shown; /* A bit for each parameter. */
    irk_string unknown_name;
} binder;

static bool bind_parameter(binder *state, irk_element *element, uint32_t position) {
    element->kind = IRK_ELEMENT_PARAMETER;
    element->position = position;
    state->shown |= 1ULL << position;
    irk_storage storage = state->row->parameters[position].storage;
    return storage != IRK_STORES_ANY;
}

static bool list_all(binder *state, irk_element *list) {
    irk_element **link = &list->first;
    *link = NULL;
    for (uint32_t i = 0; i < state->row->parameter_count; i++) {
        if (state->row->parameters[i].flags & IRK_PARAMETER_SELF) {
            continue;
        }
        *link = irk_keep_items(state->reader, &(irk_element){0}, 1, sizeof **link);
        if (!*link || !bind_parameter(state, *link, i)) {
            return false;
        }
        link = &(*link)->next;
    }
    return true;
}

/* False for what the interpreter cannot follow. The recursion is as deep as a format. */
static bool bind(binder *state, irk_element *element) {
    bool is_struct = element->kind == IRK_ELEMENT_STRUCT;
    if (element->kind == IRK_ELEMENT_VARIABLE) {
        uint32_t position = irk_parameter_find(state->row, element->text);
        state->unknown_name = position == IRK_NO_PARAMETER ? element->text : state->unknown_name;
        return position != IRK_NO_PARAMETER && bind_parameter(state, element, position);
    }
    if (element->kind == IRK_ELEMENT_ALL_PARAMETERS ||
        (is_struct && element->first->kind == IRK_ELEMENT_ALL_PARAMETERS)) {
        return list_all(state, element);
    }
    for (irk_element *child = element->first; child; child = child->next) {
        if (!bind(state, child) || (is_struct && child->kind != IRK_ELEMENT_PARAMETER)) {
            return false;
        }
    }
    /* A unit shows only in that its group is there. */
    for (irk_element *child = element->first; child; child = child->next) {
        child->is_implied = child->kind == IRK_ELEMENT_PARAMETER &&
                            state->row->parameters[child->position].storage == IRK_STORES_UNIT;
    }
    return element->kind <= IRK_ELEMENT_WHITESPACE || element->kind == IRK_ELEMENT_OPTIONAL || is_struct;
}

/* A parameter that the text leaves out would be lost in print. */
static bool shows_all(const binder *state) {
    for (uint32_t i = 0; i < state->row->parameter_count; i++) {
        if (!(state->shown & (1ULL << i)) && !(state->row->parameters[i].flags & IRK_PARAMETER_SELF)) {
            return false;
        }
    }
    return true;
}

const irk_element *irk_read_entry_format(irk_record_reader *reader, const irk_entry_definition *row,
                                         irk_string text) {
    irk_line_reader *lines = &reader->lines;
    binder state = {.reader = reader, .row = row};
    irk_element *format = irk_format_read(lines->context, &reader->library->arena, text);
    bool is_bound = format && bind(&state, format) && shows_all(&state);
    /* Version 1 did not look at a format before its first use, and then kept the text of such values. */
    if (lines->file->version > 1 && !format) {
        irk_line_error(lines, text.data, "this is no well-formed format");
    } else if (lines->file->version > 1 && state.unknown_name.data) {
        irk_expect_parameter(reader, row, state.unknown_name);
    }
    if (is_bound) {
        irk_format_lay_out(format, true);
    }
    return is_bound ? format : NULL;
}
