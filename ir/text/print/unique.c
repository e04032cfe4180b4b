/* Makes suggested names unique. The numbers that do so rise through all the regions around a value, so a name
 * that has one is found by it, and is in no map. */
#include "ir/text/print/internal.h"

static const irk_value_name no_name = {"", IRK_NO_NUMBER, 0};

void irk_append_cleaned_name(irk_buffer *out, irk_string name) {
    irk_buffer_append_text(out, irk_is_digit(name.data[0]) ? "_" : "");
    for (size_t i = 0; i < name.size; i++) {
        if (irk_continues_suffix(name.data[i]) || name.data[i] == ' ') {
            irk_buffer_append_byte(out, (uint8_t)(name.data[i] == ' ' ? '_' : name.data[i]));
        } else {
            irk_buffer_format(out, "%X", (uint8_t)name.data[i]);
        }
    }
}

static irk_string before_digits(irk_string text) {
    while (text.size && irk_is_digit(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

/* The number of a name that ends as `_12` does, or IRK_NO_NUMBER. */
static uint32_t conflict_number_of(irk_string text) {
    irk_string head = before_digits(text);
    irk_string digits = irk_string_drop(text, head.size);
    if (!head.size || head.data[head.size - 1] != '_' || !digits.size ||
        (digits.size > 1 && digits.data[0] == '0')) {
        return IRK_NO_NUMBER;
    }
    uint64_t number = 0;
    for (size_t i = 0; i < digits.size && number < IRK_NO_NUMBER; i++) {
        number = 10 * number + (uint64_t)(digits.data[i] - '0');
    }
    return (uint32_t)IRK_MIN(number, (uint64_t)IRK_NO_NUMBER);
}

static uint32_t inherited_conflict_count(const irk_printer_tables *tables) {
    return tables->parent ? tables->parent->naming.next_conflict : 0;
}

static bool was_made_unique(const irk_printer_tables *tables, irk_string text) {
    uint32_t number = conflict_number_of(text);
    if (number >= tables->naming.next_conflict) {
        return false;
    }
    uint32_t inherited_count = inherited_conflict_count(tables);
    return irk_string_is(before_digits(text), number < inherited_count
                                                  ? tables->parent->conflicts.items[number]
                                                  : tables->conflicts.items[number - inherited_count]);
}

static bool was_suggested(const irk_printer_tables *tables, irk_string text) {
    uint64_t position = tables && tables->taken.count ? irk_string_map_get(&tables->stems_by_text, text) : 0;
    return position && tables->stems.items[position - 1].is_taken;
}

/* `argN` is kept for arguments, whose names are in no table. */
static bool is_for_arguments(irk_string text) {
    return text.size > strlen("arg") && irk_string_is(before_digits(text), "arg");
}

/* NULL if memory ran out. */
static irk_stem *stem_for(irk_printer *printer, irk_string text) {
    irk_printer_tables *tables = printer->tables;
    irk_context *context = printer->module->context;
    uint64_t position = irk_string_map_get(&tables->stems_by_text, text);
    if (position) {
        return &tables->stems.items[position - 1];
    }
    const char *copy = irk_arena_copy(context, &tables->arena, text.data, text.size);
    tables->has_numbered_stem |= conflict_number_of(text) != IRK_NO_NUMBER;
    bool is_added = copy && irk_vector_push(context, &tables->stems, (irk_stem){.text = copy}) &&
                    irk_string_map_set(context, &tables->stems_by_text, (irk_string){copy, text.size},
                                       tables->stems.count);
    return is_added ? irk_vector_last(&tables->stems) : NULL;
}

/* `scratch` holds what precedes the number. */
static bool is_free(irk_printer_tables *tables, uint32_t number) {
    if (!tables->has_numbered_stem && !(tables->parent && tables->parent->has_numbered_stem)) {
        return true;
    }
    irk_printer name = {.out = tables->scratch};
    size_t size = name.out.size;
    irk_print_unsigned(&name, number);
    irk_string text = irk_buffer_string(&name.out);
    tables->scratch = name.out;
    tables->scratch.size = size;
    return name.out.failed || (!was_suggested(tables, text) && !was_suggested(tables->parent, text));
}

/* `scratch` holds the stem's text. */
static irk_value_name add_number(irk_printer *printer, irk_stem *stem) {
    irk_printer_tables *tables = printer->tables;
    irk_buffer_append_byte(&tables->scratch, '_');
    if (!stem->numbered) {
        stem->numbered = irk_arena_copy(printer->module->context, &tables->arena, tables->scratch.data,
                                        tables->scratch.size);
    }
    tables->conflicts.count = tables->naming.next_conflict - inherited_conflict_count(tables);
    for (;;) {
        bool is_found = is_free(tables, tables->naming.next_conflict);
        if (!irk_printer_check(printer, stem->numbered && !tables->scratch.failed) ||
            !irk_printer_push(printer, &tables->conflicts, is_found ? stem->numbered : "")) {
            return no_name;
        }
        uint32_t number = tables->naming.next_conflict++;
        if (is_found) {
            return (irk_value_name){stem->numbered, number, 0};
        }
    }
}

irk_value_name irk_unique_name(irk_printer *printer, irk_string name) {
    irk_printer_tables *tables = printer->tables;
    tables->scratch.size = 0;
    irk_append_cleaned_name(&tables->scratch, name);
    irk_string text = irk_buffer_string(&tables->scratch);
    irk_stem *stem = tables->scratch.failed ? NULL : stem_for(printer, text);
    if (!irk_printer_check(printer, stem != NULL)) {
        return no_name;
    }
    if (stem->is_taken || was_suggested(tables->parent, text) || is_for_arguments(text) ||
        was_made_unique(tables, text)) {
        return add_number(printer, stem);
    }
    stem->is_taken = irk_printer_push(printer, &tables->taken, (uint32_t)(stem - tables->stems.items));
    return (irk_value_name){stem->text, IRK_NO_NUMBER, 0};
}
