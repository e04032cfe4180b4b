/* Turns the text of a record into its row. All of this runs under the context's lock. */
#ifndef IRK_IR_DEFINITIONS_RECORDS_H
#define IRK_IR_DEFINITIONS_RECORDS_H

#include "ir/definitions/file.h"
#include "ir/definitions/hooks.h"

typedef struct {
    irk_string dialect;
    irk_hook_table table;
} irk_registered_hooks;

/* The definition files of a context, and the rows made from them. */
typedef struct {
    irk_arena arena;
    irk_definition_file *built_in; /* Those that were needed so far. */
    irk_definition_file *loaded;   /* Oldest first. */
    IRK_VECTOR(irk_registered_hooks) hooks;
} irk_library;

/* Takes the context's lock, unless memory ran out and the result is NULL. */
irk_library *irk_library_lock(irk_context *context);
void irk_library_unlock(irk_context *context);

/* For irk_upper_layers. These two take the lock themselves. */
const irk_entry_definition *irk_library_entry_named(irk_context *context, irk_string name);
const irk_entry_definition *irk_library_entry_coded(irk_context *context, irk_string dialect, bool is_type,
                                                    uint64_t code);

/* NULL if it has none. */
const irk_entry_hooks *irk_entry_hooks_resolve(irk_context *context, const irk_library *library,
                                               const irk_entry_definition *definition);

typedef struct {
    irk_line_reader lines;
    irk_library *library;
    uint32_t next_amendment;
    irk_releases wanted; /* The one version of an op that is read. All for the other records. */
    irk_releases holds;  /* The versions in which the lines so far read the same. */
} irk_record_reader;

/* Steps through the lines of a record, and then through those of its amendments, that hold in its version. */
bool irk_record_next_line(irk_record_reader *reader, const irk_record *record);

/* Sets `parsed`, which is of the type that the kind stands for, on first use. Not for an op. */
irk_status irk_record_parse(irk_context *context, irk_library *library, const irk_definition_file *file,
                            irk_record *record);

/* The row of an op in one of the record's versions, which is read on first use. */
irk_status irk_record_parse_op(irk_context *context, irk_library *library, const irk_definition_file *file,
                               irk_record *record, uint32_t version, const irk_op_definition **row);

/* An attribute or type of any dialect; NULL if there is none or `*status` says why not. */
const irk_entry_definition *irk_library_find_entry(irk_context *context, irk_library *library,
                                                   irk_string name, irk_status *status);

/* As irk_context_load_dialect. Each row of a file of today's version is shown to `check_format`, which runs
 * under the lock and reports through `lines`. */
typedef void irk_format_checker(irk_line_reader *lines, const irk_op_definition *row);
irk_status irk_library_load(irk_context *context, irk_string text, const char *name,
                            irk_format_checker *check_format);

/* These return NULL once the reader has failed. */
const irk_op_definition *irk_read_op_record(irk_record_reader *reader, const irk_record *record);
const irk_entry_definition *irk_read_entry_record(irk_record_reader *reader, const irk_record *record);
const irk_enum *irk_read_enum_record(irk_record_reader *reader, const irk_record *record);
const struct irk_changes *irk_read_changes_record(irk_record_reader *reader, const irk_record *record);

/* Read the rest of a line `encoding` into `encoding`, and of a line `format`, which gives NULL if irkit
 * cannot follow it. Both need all of the parameters in `row`. */
void irk_read_encoding(irk_record_reader *reader, const irk_entry_definition *row,
                       irk_entry_encoding *encoding);
const struct irk_element *irk_read_entry_format(irk_record_reader *reader, const irk_entry_definition *row,
                                                irk_string text);

/* Reads the rest of a line of an op, or returns false if the keyword is none about symbols. */
bool irk_read_symbol_fact(irk_record_reader *reader, irk_string keyword, irk_op_definition *row);

/* The position of the parameter called `name`, which lies in the file; 0 after an error if there is none. */
uint32_t irk_expect_parameter(irk_record_reader *reader, const irk_entry_definition *row, irk_string name);

/* Reads an expression of the constraint language. `name`, unless empty, is what messages call it. */
const irk_constraint *irk_read_constraint(irk_record_reader *reader, irk_string text, irk_string name);

/* A constraint that holds where both do. Either may be NULL. */
const irk_constraint *irk_join_constraints(irk_record_reader *reader, const irk_constraint *first,
                                           const irk_constraint *second);

/* The enum or rule of this name in the same file, which must have it. */
const void *irk_read_reference(irk_record_reader *reader, irk_record_kind kind, irk_string name);

irk_storage irk_read_storage(irk_record_reader *reader);
irk_storage irk_storage_named(irk_record_reader *reader, irk_string word);

/* Takes a word and gives its position in `words`. `what` names it in the error. */
uint32_t irk_read_choice(irk_record_reader *reader, const char *const *words, size_t count, const char *what);
uint32_t irk_choice_of(irk_record_reader *reader, irk_string word, const char *const *words, size_t count,
                       const char *what);

void irk_refuse_field(irk_record_reader *reader, irk_field field);

/* Each copies into the library, adding a NUL. */
void *irk_keep_items(irk_record_reader *reader, const void *items, size_t count, size_t size);
irk_string irk_keep_text(irk_record_reader *reader, irk_string text);

/* Also takes the backslashes out of a field's value. */
const char *irk_keep_value(irk_record_reader *reader, irk_field field);

/* Appends to a vector, and fails the reader if memory runs out. */
#define irk_record_push(reader, vector, item)                                                                \
    ((void)(irk_vector_push((reader)->lines.context, vector, item) ||                                        \
            ((reader)->lines.status = IRK_NO_MEMORY)))

#endif
