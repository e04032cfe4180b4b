/* Enums, and the names of their values. */
#ifndef IRK_IR_ENTRIES_ENUM_H
#define IRK_IR_ENTRIES_ENUM_H

#include "ir/support/release.h"
#include "irkit/buffer.h"

typedef struct {
    irk_string name;
    uint64_t value;
    irk_releases releases;
} irk_enum_case;

typedef struct {
    irk_string name;
    const irk_enum_case *cases; /* In the order of declaration, named as they are spelled. */
    uint32_t case_count;
    uint32_t width;
    bool is_bits;          /* A value is any union of cases. */
    bool prints_groups;    /* A case of several bits stands for them in print; the last declared first. */
    bool is_quoted;        /* A union of bits prints as a string where it is an op's integer attribute. */
    const char *separator; /* As printed between bits: "|", " | ", "," or ", ". */
} irk_enum;

/* Both give NULL if there is no such case. */
const irk_enum_case *irk_enum_case_named(const irk_enum *enumeration, irk_string name);
const irk_enum_case *irk_enum_case_valued(const irk_enum *enumeration, uint64_t value);

/* The character between the names in a union of bits. */
char irk_enum_separator(const irk_enum *enumeration);

/* Reads the name of a case, or for an enum of bits any number of names between its separators. */
bool irk_enum_read(const irk_enum *enumeration, irk_string names, uint64_t *value);

/* Whether one of these releases has a spelling for the value. */
bool irk_enum_holds_in(const irk_enum *enumeration, uint64_t value, irk_releases releases);

static inline bool irk_enum_holds(const irk_enum *enumeration, uint64_t value) {
    return irk_enum_holds_in(enumeration, value, IRK_ALL_RELEASES);
}

/* Appends a value that the enum holds. It is quoted if it has to be, and a union also if `quotes_union`. */
void irk_spell_enum(const irk_enum *enumeration, uint64_t value, bool quotes_union, irk_buffer *out);

#endif
