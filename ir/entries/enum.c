#include "ir/entries/enum.h"

#include "ir/support/characters.h"

const irk_enum_case *irk_enum_case_named(const irk_enum *enumeration, irk_string name) {
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        if (irk_string_equal(enumeration->cases[i].name, name)) {
            return &enumeration->cases[i];
        }
    }
    return NULL;
}

const irk_enum_case *irk_enum_case_valued(const irk_enum *enumeration, uint64_t value) {
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        if (enumeration->cases[i].value == value) {
            return &enumeration->cases[i];
        }
    }
    return NULL;
}

char irk_enum_separator(const irk_enum *enumeration) {
    return enumeration->separator && strchr(enumeration->separator, ',') ? ',' : '|';
}

static irk_string trim(irk_string text) {
    while (text.size && text.data[0] == ' ') {
        text = irk_string_drop(text, 1);
    }
    while (text.size && text.data[text.size - 1] == ' ') {
        text.size--;
    }
    return text;
}

bool irk_enum_read(const irk_enum *enumeration, irk_string names, uint64_t *value) {
    const irk_enum_case *whole = irk_enum_case_named(enumeration, names);
    *value = whole ? whole->value : 0;
    if (whole || !enumeration->is_bits) {
        return whole != NULL;
    }
    while (names.size) {
        const irk_enum_case *bit =
            irk_enum_case_named(enumeration, trim(irk_string_split(&names, irk_enum_separator(enumeration))));
        if (!bit) {
            return false;
        }
        *value |= bit->value;
    }
    return true;
}

bool irk_enum_holds_in(const irk_enum *enumeration, uint64_t value, irk_releases releases) {
    uint64_t covered = 0;
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        const irk_enum_case *item = &enumeration->cases[i];
        if ((item->releases & releases) && item->value == value) {
            return true;
        }
        covered |= (item->releases & releases) && (item->value & value) == item->value ? item->value : 0;
    }
    return enumeration->is_bits && covered == value;
}

static bool is_keyword(irk_string name) {
    return name.size && irk_identifier_end(name.data, irk_string_end(name)) == irk_string_end(name);
}

/* A group has several bits, or the same one as an earlier case. */
static bool is_group(const irk_enum *enumeration, const irk_enum_case *item) {
    return (item->value & (item->value - 1)) != 0 || irk_enum_case_valued(enumeration, item->value) != item;
}

static void spell_union(const irk_enum *enumeration, uint64_t value, irk_buffer *out) {
    const char *separator = "";
    for (uint32_t i = enumeration->prints_groups ? enumeration->case_count : 0; i-- > 0;) {
        const irk_enum_case *group = &enumeration->cases[i];
        if (is_group(enumeration, group) && (group->value & value) == group->value) {
            irk_buffer_append_text(out, separator);
            irk_buffer_append_string(out, group->name);
            separator = enumeration->separator;
            value &= ~group->value;
        }
    }
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        const irk_enum_case *bit = &enumeration->cases[i];
        if (bit->value && (bit->value & value) == bit->value) {
            irk_buffer_append_text(out, separator);
            irk_buffer_append_string(out, bit->name);
            separator = enumeration->separator;
        }
    }
}

void irk_spell_enum(const irk_enum *enumeration, uint64_t value, bool quotes_union, irk_buffer *out) {
    const irk_enum_case *named = irk_enum_case_valued(enumeration, value);
    bool is_quoted = named ? !is_keyword(named->name) : quotes_union || !value;
    irk_buffer_append(out, "\"", is_quoted);
    if (enumeration->is_bits && value) {
        spell_union(enumeration, value, out);
    } else if (named) {
        irk_buffer_append_string(out, named->name);
    }
    irk_buffer_append(out, "\"", is_quoted);
}
