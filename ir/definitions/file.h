/* A definition file, indexed by the first line of each record. docs/definitions.md describes the format. */
#ifndef IRK_IR_DEFINITIONS_FILE_H
#define IRK_IR_DEFINITIONS_FILE_H

#include "ir/definitions/row.h"
#include "ir/support/buffer.h"
#include "ir/support/map.h"

typedef enum {
    IRK_ENUM_RECORD,
    IRK_RULE_RECORD,
    IRK_ENTRY_RECORD,
    IRK_OP_RECORD,
    IRK_RECORD_KIND_COUNT,
} irk_record_kind;

typedef struct {
    irk_record_kind kind;
    irk_string name;
    irk_string text; /* From behind the name, and an op's releases, to the end of its last line. */
    irk_releases releases;
    uint32_t earlier;   /* The record before it of the same kind and name, counted from 1; or 0. */
    const void *parsed; /* NULL until it is first asked for. */
} irk_record;

/* More lines for the records of some ops, attributes, types or enums of the same file. */
typedef struct {
    irk_string names; /* Between commas. One that ends in `*` stands for all that start so. */
    irk_string text;
    irk_releases releases;
} irk_amendment;

typedef struct irk_definition_file {
    const char *name;
    irk_string text;
    uint32_t version;
    irk_string dialect;
    irk_releases releases;
    IRK_VECTOR(irk_record) records;
    IRK_VECTOR(irk_amendment) amendments;
    irk_string_map last_records[IRK_RECORD_KIND_COUNT];
    bool has_codes;
    irk_map codes; /* The records of binary attributes and types, counted from 1. */
    struct irk_definition_file *next;
} irk_definition_file;

/* Fills in a file of which only `name` and `text`, both borrowed, are set. Free it even after a failure. */
irk_status irk_definition_file_index(irk_context *context, irk_definition_file *file);
void irk_definition_file_free(irk_context *context, irk_definition_file *file);

/* The record of this name that holds in one of `releases`, or NULL. */
irk_record *irk_definition_file_find(const irk_definition_file *file, irk_record_kind kind, irk_string name,
                                     irk_releases releases);

/* Whether the name is `pattern`, or starts like a pattern that ends in `*`. */
bool irk_name_matches(irk_string pattern, irk_string name);

/* An amendment holds in all of a record's releases or in none: the index splits records to make it so. */
bool irk_amendment_applies(const irk_amendment *amendment, const irk_record *record);

/* Reports the first name in an amendment that no record has. */
irk_status irk_definition_file_check_amendments(irk_context *context, const irk_definition_file *file);

/* The word that starts a record's first line. */
const char *irk_record_keyword(irk_record_kind kind);

/* Reads a run of a file's lines. The first error wins, and ends all lines and fields. */
typedef struct {
    irk_context *context;
    const irk_definition_file *file;
    irk_string line; /* What is left of the current one. */
    irk_string rest;
    irk_status status;
} irk_line_reader;

/* `key`, or `key=value`. A quoted value lacks its quotes but still has its backslashes. */
typedef struct {
    irk_string key;
    irk_string value;
} irk_field;

/* Steps to the next line that is neither blank nor a comment. */
bool irk_next_line(irk_line_reader *reader);

/* Takes the next field of the line, passing over a lone `|`. */
bool irk_next_field(irk_line_reader *reader, irk_field *field);

/* Takes a field that must be there and has no value. `what` names it in the error. */
irk_string irk_expect_word(irk_line_reader *reader, const char *what);

/* Takes all that is left of the line, without the spaces around it. */
irk_string irk_rest_of_line(irk_line_reader *reader);

/* Reads `digits`, which lie in the file, as a decimal number up to `most`. */
uint64_t irk_expect_number(irk_line_reader *reader, irk_string digits, uint64_t most);

/* Reads a list of releases such as "16,19-22" or "19-", which lies in the file. An empty one stands for all.
 */
irk_releases irk_expect_releases(irk_line_reader *reader, irk_string list);

/* Reports an error at `place`, which points into the file. */
void irk_line_error(irk_line_reader *reader, const char *place, const char *format, ...) IRK_PRINTF(3, 4);

#endif
