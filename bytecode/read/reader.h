/* The parts of the reader. Opening a file checks its header, sections and tables; a body is read on first
 * touch. */
#ifndef IRK_BYTECODE_READ_READER_H
#define IRK_BYTECODE_READ_READER_H

#include "bytecode/format/format.h"
#include "ir/ops/body.h"

/* The top-level sections of a file. One that is missing has no `file`. */
typedef struct {
    irk_cursor of[IRK_SECTION_COUNT];
} irk_sections;

const char *irk_section_name(irk_section section);

/* Reads the header of a section and steps over its content, which it returns. */
irk_cursor irk_read_section(irk_cursor *cursor, irk_section *section, bool *is_aligned);

/* The same for a section inside another, which must be of the kind `wanted`. */
irk_cursor irk_read_inner_section(irk_cursor *cursor, irk_section wanted, bool *is_aligned);

/* Reads an alignment, which must be a power of two within the limit. */
uint32_t irk_read_alignment(irk_cursor *cursor);
void irk_skip_padding(irk_cursor *cursor, uint32_t alignment);

/* Finds the sections of a module that was read from bytecode. False, with `*error` set, if they are damaged.
 */
bool irk_find_sections(irk_module *module, irk_sections *sections, irk_read_error *error);

/* Each leaves its error in the cursors. */
bool irk_read_tables(irk_module *module, irk_sections *sections);
bool irk_read_resources(irk_module *module, irk_cursor *offsets, irk_cursor *data);
bool irk_read_top_block(irk_module *module, irk_cursor *cursor);

/* A module's `load_body`. */
irk_status irk_read_body(irk_body *body);

/* Opens the bytecode in `data`, which starts with the magic number, into an empty module. */
irk_status irk_read_bytecode(irk_module *module, irk_string data, uint32_t release);

/* As irk_module_read, but takes the bytes over and leaves the buffer empty, whatever the result. */
irk_status irk_module_adopt(irk_buffer *input, const char *name, uint32_t release, irk_module **module);

#endif
