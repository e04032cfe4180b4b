/* Turns the text of a record into its row. All of this runs under the context's lock. */
#ifndef IRK_IR_DEFINITIONS_RECORDS_H
#define IRK_IR_DEFINITIONS_RECORDS_H

#include "ir/definitions/file.h"

/* The definition files of a context, and the rows made from them. */
typedef struct {
    irk_arena arena;
    irk_definition_file *built_in; /* Those that were needed so far. */
    irk_definition_file *loaded;   /* Oldest first. */
} irk_library;

typedef struct {
    irk_line_reader lines;
    irk_library *library;
    uint32_t next_amendment;
} irk_record_reader;

/* Steps through the lines of a record, and then through those of its amendments. */
bool irk_record_next_line(irk_record_reader *reader, const irk_record *record);

/* Gives the record's row, which is of the type that its kind stands for, parsing it on first use. */
irk_status irk_record_parse(irk_context *context, irk_library *library, const irk_definition_file *file,
                            irk_record *record);

/* The row of an op, attribute or type of any dialect; NULL if there is none or `*status` says why not. */
const void *irk_library_find(irk_context *context, irk_library *library, irk_record_kind kind,
                             irk_string name, irk_releases releases, irk_status *status);

/* These return NULL once the reader has failed. */
const irk_op_definition *irk_read_op_record(irk_record_reader *reader, const irk_record *record);
const irk_entry_definition *irk_read_entry_record(irk_record_reader *reader, const irk_record *record);
const irk_enum *irk_read_enum_record(irk_record_reader *reader, const irk_record *record);

/* Reads an expression of the constraint language. `name`, unless empty, is what messages call it. */
const irk_constraint *irk_read_constraint(irk_record_reader *reader, irk_string text, irk_string name);

/* The enum or rule of this name in the same file, which must have it. */
const void *irk_read_reference(irk_record_reader *reader, irk_record_kind kind, irk_string name);

irk_storage irk_read_storage(irk_record_reader *reader);

/* Takes a word and gives its position in `words`. `what` names it in the error. */
uint32_t irk_read_choice(irk_record_reader *reader, const char *const *words, size_t count, const char *what);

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
