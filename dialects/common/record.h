/* Binary attributes and types of dialects, described by tables. One interpreter reads, writes and prints
 * them.
 *
 * A record's node starts its numbers with its code. Its fields follow in order, each in the numbers or in the
 * children, and a list or an optional number is led by its count in the numbers. */
#ifndef IRK_DIALECTS_COMMON_RECORD_H
#define IRK_DIALECTS_COMMON_RECORD_H

#include "ir/entries/codec.h"
#include "ir/text/printer.h"

/* How one value of a field is stored. */
typedef enum {
    IRK_FIELD_UNSIGNED,
    IRK_FIELD_SIGNED,
    IRK_FIELD_BYTE,
    IRK_FIELD_DOUBLE,
    IRK_FIELD_BITS, /* As wide as the type that is the record's first child. */

    IRK_FIELD_STRING, /* The node has it as a string attribute. */
    IRK_FIELD_ATTRIBUTE,
    IRK_FIELD_OPTIONAL_ATTRIBUTE,
    IRK_FIELD_ANNOUNCED_ATTRIBUTE, /* Behind a number that says whether it is there. */
    IRK_FIELD_TEXT_ONLY_ATTRIBUTE, /* The binary form has no place for it. */
    IRK_FIELD_TYPE,

    IRK_FIELD_OWN_STRING, /* This and the next are the node's bytes. */
    IRK_FIELD_OWN_BLOB,
} irk_field_encoding;

typedef enum {
    IRK_ONE,
    IRK_MAYBE, /* A number that shares its varint with a flag. */
    IRK_LIST,
    IRK_PAIRS,
    IRK_ANNOUNCED_LIST, /* Behind a byte that is 0 if it is empty. */
} irk_field_count;

typedef enum {
    IRK_SHOW_PLAIN,
    IRK_SHOW_BOOL,
    IRK_SHOW_CASE,
    IRK_SHOW_FLAGS,
    IRK_SHOW_SIZE,  /* `?` if dynamic. */
    IRK_SHOW_SHAPE, /* Sizes, each followed by `x`. */
    IRK_SHOW_BODY,  /* A record of the same dialect, without its name. */
} irk_field_style;

/* The cases of an enum: words with a common prefix, counted up from 0 or from the last `word=number`. */
typedef struct {
    const char *prefix;
    const char *words;
} irk_cases;

typedef struct {
    irk_field_encoding encoding;
    irk_field_count count;
    irk_field_style style;
    bool is_always_shown; /* In `name = value` lists, which otherwise leave out what is 0 or empty. */
    const char *name;
    const irk_cases *cases;
    const char *definition; /* The attribute that it must be, which text may then write without its name. */
} irk_field;

/* Where one field lies in a node. */
typedef struct {
    const int64_t *numbers;
    const irk_entry *children;
    uint32_t count;
} irk_field_values;

enum {
    IRK_MAX_RECORD_FIELDS = 16,
};

typedef struct irk_record_view irk_record_view;

/* A schema's code is its position in its table. One with no mnemonic is not in use. */
typedef struct {
    const char *mnemonic;
    const irk_field *fields;
    uint32_t field_count;
    /* What follows the mnemonic: `$N` is field N, and `$?N ... $.` is left out if field N is 0 or empty. */
    const char *text;
    bool (*print)(
        irk_printer *printer,
        const irk_record_view *record); /* In place of `text`, which then only shows how it starts. */
} irk_schema;

#define IRK_FIELDS(...)                                                                                      \
    .fields = (const irk_field[]){__VA_ARGS__},                                                              \
    .field_count = sizeof((const irk_field[]){__VA_ARGS__}) / sizeof(irk_field)

typedef struct {
    const char *dialect;
    const irk_schema *attributes;
    uint32_t attribute_count;
    const irk_schema *types;
    uint32_t type_count;
    uint32_t (*width_of)(irk_module *module, irk_type type); /* For IRK_FIELD_BITS; 0 if it has none. */
} irk_schemas;

/* A node laid open by its schema. */
struct irk_record_view {
    const irk_schemas *schemas;
    const irk_schema *schema;
    const irk_node *node;
    irk_field_values fields[IRK_MAX_RECORD_FIELDS];
};

static inline bool irk_field_holds_children(const irk_field *field) {
    return field->encoding >= IRK_FIELD_STRING && field->encoding <= IRK_FIELD_TYPE;
}

/* Whether the field is an empty list, absent or 0. */
bool irk_field_is_blank(const irk_record_view *record, uint32_t position);

/* False if the node is no record of this dialect. */
bool irk_record_open(irk_module *module, const irk_schemas *schemas, const irk_node *node,
                     irk_record_view *record);

/* Interns a record from the values of its fields. */
irk_entry irk_record_intern(irk_module *module, const irk_schemas *schemas, bool is_type, uint32_t code,
                            const irk_field_values *fields);

/* What a codec's callbacks do. */
irk_entry irk_record_decode(const irk_schemas *schemas, irk_entry_reader *reader, bool is_type);
irk_encoding irk_record_encode(const irk_schemas *schemas, irk_entry_writer *writer, const irk_node *node);
bool irk_record_print(const irk_schemas *schemas, irk_printer *printer, const irk_node *node);

/* Defines the codec of a dialect whose records are binary in every release and are not parsed from text. */
#define IRK_DEFINE_RECORD_CODEC(name, schemas)                                                               \
    static irk_entry decode_record(irk_entry_reader *reader, bool is_type) {                                 \
        return irk_record_decode(schemas, reader, is_type);                                                  \
    }                                                                                                        \
    static irk_encoding encode_record(irk_entry_writer *writer, const irk_node *node) {                      \
        return irk_record_encode(schemas, writer, node);                                                     \
    }                                                                                                        \
    static bool print_record(irk_printer *printer, const irk_node *node) {                                   \
        return irk_record_print(schemas, printer, node);                                                     \
    }                                                                                                        \
    const irk_dialect_codec name = {.decode = decode_record, .encode = encode_record, .print = print_record}

/* For a release that stores the record as its spelling. */
irk_encoding irk_record_encode_as_text(irk_entry_writer *writer, const irk_node *node);

/* Parts of a record's print. Each is false for a value that has no spelling. */
bool irk_record_print_text(irk_printer *printer, const irk_record_view *record, const char *text);
bool irk_record_print_field(irk_printer *printer, const irk_record_view *record, uint32_t position);
bool irk_print_case(irk_printer *printer, const irk_cases *cases, uint64_t value);
void irk_print_double(irk_printer *printer, int64_t bits);

/* Finds the number of a case from its whole name. */
bool irk_case_find(const irk_cases *cases, irk_string name, uint64_t *value);

#endif
