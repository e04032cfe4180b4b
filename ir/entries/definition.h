/* The definitions of a dialect's enums, attributes and types. */
#ifndef IRK_IR_ENTRIES_DEFINITION_H
#define IRK_IR_ENTRIES_DEFINITION_H

#include "ir/support/release.h"

typedef struct {
    irk_string name;
    uint64_t value;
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
    IRK_STORES_DIALECT,   /* An attribute of a dialect, such as #arith.fastmath<nnan>. */
    IRK_STORES_ATTRIBUTE, /* Of a parameter only: a whole attribute, where INTEGER is a bare number. */
} irk_storage;

typedef struct {
    irk_string name;
    irk_storage storage;
    bool is_list; /* Any number of such values, between commas. */
    bool is_optional;
    const char *default_value;   /* As it is spelled, or NULL. */
    const irk_enum *enumeration; /* Or NULL. */
    const char *definition;      /* The "#dialect.mnemonic" or "!dialect.mnemonic" it must be, or NULL. */
} irk_parameter;

/* An attribute or a type of a dialect. */
typedef struct {
    irk_string name; /* "#arith.fastmath", "!gpu.async.token" */
    irk_string dialect;
    irk_string mnemonic;
    const irk_parameter *parameters;
    uint32_t parameter_count;
    const char *format; /* What follows the mnemonic: "" if nothing does, NULL if it is written by hand. */
} irk_entry_definition;

/* Finds "#dialect.mnemonic" or "!dialect.mnemonic" in the newest release, or returns NULL. */
const irk_entry_definition *irk_entry_definition_find(irk_context *context, irk_string name);

#endif
