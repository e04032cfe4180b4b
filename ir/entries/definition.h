/* The definitions of a dialect's attributes and types. One record serves all releases, so a value is the same
 * node in each. All of it lives as long as the context, and its names end with a NUL. */
#ifndef IRK_IR_ENTRIES_DEFINITION_H
#define IRK_IR_ENTRIES_DEFINITION_H

#include "ir/entries/enum.h"

/* What kind of attribute a slot holds, or what kind of value a parameter of an attribute or a type is. */
typedef enum {
    IRK_STORES_ANY, /* Any attribute, or for a parameter something that irkit does not know. */
    IRK_STORES_UNIT,
    IRK_STORES_BOOL,
    IRK_STORES_INTEGER, /* Also an enum that is kept as an integer. */
    IRK_STORES_FLOAT,
    IRK_STORES_STRING,
    IRK_STORES_SYMBOL_NAME, /* A string that is spelled `@name`. */
    IRK_STORES_SYMBOL_REF,
    IRK_STORES_TYPE,
    IRK_STORES_ARRAY,
    IRK_STORES_DICTIONARY,
    IRK_STORES_DENSE_ARRAY,
    IRK_STORES_ELEMENTS,
    IRK_STORES_AFFINE_MAP,
    IRK_STORES_DIALECT,   /* An attribute of another dialect than builtin. */
    IRK_STORES_BLOB,      /* Of a parameter only: bytes that are no text. */
    IRK_STORES_ATTRIBUTE, /* Of a parameter only: a whole attribute, where INTEGER is a bare number. */
} irk_storage;

#define IRK_NO_PARAMETER UINT32_MAX

/* How text shows a parameter, and what else is known of it. */
enum {
    IRK_PARAMETER_LIST = 1U << 0U, /* Any number of such values, between commas. */
    IRK_PARAMETER_OPTIONAL = 1U << 1U,
    IRK_PARAMETER_UNSIGNED = 1U << 2U,
    IRK_PARAMETER_DYNAMIC = 1U << 3U,   /* A number that may be `?`. */
    IRK_PARAMETER_SHAPE = 1U << 4U,     /* A list of sizes, each followed by `x`. */
    IRK_PARAMETER_PAIRS = 1U << 5U,     /* A list of `key = value`. */
    IRK_PARAMETER_BRACKETED = 1U << 6U, /* A list in square brackets. */
    IRK_PARAMETER_QUOTED = 1U << 7U,    /* A union of an enum's bits stands in a string. */
    IRK_PARAMETER_SHORT = 1U << 8U, /* A value of the same dialect goes without `#dialect.` or `!dialect.`. */
    IRK_PARAMETER_SELF = 1U << 9U,  /* The attribute's own type, which follows it behind a colon. */
    IRK_PARAMETER_PATH = 1U << 10U, /* A string that names a file or a folder of the program's sources. */
    IRK_PARAMETER_RESTATED = 1U << 11U, /* The releases that lack it have ops say what it said. */
};

typedef struct {
    irk_string name;
    irk_storage storage;
    uint32_t flags;
    const irk_enum *enumeration; /* Or NULL. */
    const char *definition;      /* The "#dialect.mnemonic" or "!dialect.mnemonic" it must be, or NULL. */
    /* A node leaves out a value that equals the default. */
    bool has_default;
    int64_t default_number;
    irk_string default_string; /* For an attribute, its spelling. */
    irk_releases releases;
    uint32_t implied_by;    /* The parameter whose value it has in the releases that lack it. */
    uint32_t redefined_in;  /* The release that gave it another meaning, or 0. */
    uint32_t optional_from; /* The first release that does not require it, or 0. */
} irk_parameter;

/* How one value is stored in bytecode. */
typedef enum {
    IRK_WIRE_VARINT,
    IRK_WIRE_SIGNED,
    IRK_WIRE_BYTE,
    IRK_WIRE_FLAGGED, /* A number that shares its varint with a flag for whether it is there. */
    IRK_WIRE_BITS,    /* As wide as the type in the first field. */
    IRK_WIRE_STRING,
    IRK_WIRE_BLOB,
    IRK_WIRE_ATTRIBUTE,
    IRK_WIRE_OPTIONAL_ATTRIBUTE,
    IRK_WIRE_TYPE,
} irk_wire;

typedef struct {
    uint32_t parameter;
    irk_wire wire; /* A list has its count first. */
    bool is_guarded;
    irk_wire guard; /* A byte or a varint before it, which is 0 if nothing follows. */
} irk_wire_field;

typedef struct {
    uint32_t code;
    irk_releases releases;
    const irk_wire_field *fields;
    uint32_t field_count;
} irk_entry_encoding;

enum {
    /* The dialect has versions of its own, so text that does not fit the format is kept, and not refused. */
    IRK_ENTRY_IS_LENIENT = 1U << 0U,
    /* It is written in binary only to a file that has binary entries of its dialect. */
    IRK_ENTRY_PREFERS_TEXT = 1U << 1U,
    IRK_ENTRY_IS_UNSHAPED = 1U << 2U, /* A type that has no elements. */
    IRK_ENTRY_IS_STRING = 1U << 3U,   /* Its one parameter is the builtin string that it stands for. */
    IRK_ENTRY_HAS_ALIAS = 1U << 4U,   /* The printer names it after its mnemonic. */
    IRK_ENTRY_IS_SHAPED =
        1U << 5U, /* A type whose first two parameters are its shape and its element type. */
};

typedef struct irk_entry_definition {
    irk_string name; /* With its sigil and its dialect. */
    irk_string dialect;
    irk_string mnemonic;
    irk_releases releases;
    uint32_t traits;
    const irk_parameter *parameters;
    uint32_t parameter_count;
    const irk_entry_encoding
        *encodings; /* The first that can hold a value is written; without one, its text. */
    uint32_t encoding_count;
    const char *builtin_type; /* As text, the builtin type that has the same values; or NULL. */
    const char *same_as;      /* The entry that this is another spelling of, or NULL. */
    /* What follows the mnemonic, with its variables bound. NULL if the syntax is a hook's, or not known. */
    const struct irk_element *format;
    const struct irk_entry_hooks *hooks; /* Or NULL. */
    /* Whether irkit knows the syntax. If not, values are kept as their text. */
    bool is_structured;
} irk_entry_definition;

static inline bool irk_defines_type(const irk_entry_definition *definition) {
    return definition->name.data[0] == '!';
}

/* Whether other releases give the code of this encoding other fields. */
static inline bool irk_encoding_has_rival(const irk_entry_definition *definition,
                                          const irk_entry_encoding *encoding) {
    for (uint32_t i = 0; i < definition->encoding_count; i++) {
        const irk_entry_encoding *other = &definition->encodings[i];
        if (other->code == encoding->code && !(other->releases & encoding->releases)) {
            return true;
        }
    }
    return false;
}

/* The enum of an attribute that has no other parameter, or NULL. */
static inline const irk_enum *irk_sole_enum(const irk_entry_definition *definition) {
    bool has_one =
        definition->parameter_count == 1 && !(definition->parameters[0].flags & IRK_PARAMETER_LIST);
    return has_one ? definition->parameters[0].enumeration : NULL;
}

#endif
