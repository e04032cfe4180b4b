/* A definition file, indexed by the first line of each record. docs/definitions.md describes the format. */
#ifndef IRK_IR_DEFINITIONS_FILE_H
#define IRK_IR_DEFINITIONS_FILE_H

#include "ir/definitions/row.h"
#include "ir/support/map.h"
#include "irkit/buffer.h"

typedef enum {
    IRK_ENUM_RECORD,
    IRK_RULE_RECORD,
    IRK_ENTRY_RECORD,
    IRK_OP_RECORD,
    IRK_CHANGES_RECORD,
    IRK_RECORD_KIND_COUNT,
} irk_record_kind;

typedef struct {
    irk_record_kind kind;
    irk_string name;
    irk_string text;       /* From behind the name and the versions to the end of its last line. */
    irk_releases releases; /* Along the file's axis, as all such sets here are. */
    uint32_t earlier;      /* The record before it of the same kind and name, counted from 1; or 0. */
    const void *parsed;    /* NULL until it is first asked for. Of an op, the row that was read last. */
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
    bool is_complete;
    irk_axis own_axis; /* It has no names if the dialect follows MLIR's. */
    bool has_versions; /* Something in it holds in some versions only. */
    IRK_VECTOR(irk_string) version_names;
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

static inline const irk_axis *irk_file_axis(const irk_definition_file *file) {
    return irk_axis_is_own(&file->own_axis) ? &file->own_axis : &irk_mlir_axis;
}

/* Whether the record is for the interim release alone, which no header needs to list. */
static inline bool irk_record_is_interim(const irk_definition_file *file, const irk_record *record) {
    return record->releases == IRK_RELEASE(IRK_INTERIM_RELEASE) && !irk_axis_is_own(&file->own_axis);
}

/* The record of this name that holds in the newest of `releases` that has one, or NULL. */
irk_record *irk_definition_file_find(const irk_definition_file *file, irk_record_kind kind, irk_string name,
                                     irk_releases releases);

/* Whether the name is `pattern`, or starts like a pattern that ends in `*`. */
bool irk_name_matches(irk_string pattern, irk_string name);

/* Whether it names the record, and holds in one of its versions. */
bool irk_amendment_applies(const irk_amendment *amendment, const irk_record *record);

/* Reports the first name in an amendment that no record has, or that cannot be amended so. */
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

/* As irk_string_is, for searching a table of keywords: most differ in their first letter. */
static inline bool irk_word_is(irk_string word, const char *keyword) {
    return word.size && word.data[0] == keyword[0] && irk_string_is(word, keyword);
}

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

/* The same along the file's axis, as in "1.0.0-1.2.0,1.4.0-". */
irk_releases irk_expect_versions(irk_line_reader *reader, irk_string list);

/* Takes a list of versions that is next, or the `LIST:` that may start a line of an op. All if there is none.
 */
irk_releases irk_accept_versions(irk_line_reader *reader);
irk_releases irk_accept_line_versions(irk_line_reader *reader);

/* Reports an error at `place`, which points into the file. */
void irk_line_error(irk_line_reader *reader, const char *place, const char *format, ...) IRK_PRINTF(3, 4);

#endif
