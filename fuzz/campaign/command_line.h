/* The words of one run, to start it with or to show to a person. */
#ifndef IRK_FUZZ_CAMPAIGN_COMMAND_LINE_H
#define IRK_FUZZ_CAMPAIGN_COMMAND_LINE_H

#include "fuzz/campaign/passes.h"
#include "fuzz/campaign/process.h"

#define IRK_PASSES_MARK "{passes}"

/* Starts zeroed but for the context. */
typedef struct {
    irk_context *context;
    irk_words words; /* They end with NULL. */
    irk_arena arena;
} irk_command_line;

/* The passes take the place of the mark, with commas between them, in each word that has it. If none has,
 * each is a word of its own before the path. False if memory ran out. */
bool irk_command_line_make(irk_command_line *line, const char *const *command, const irk_pipeline *pipeline,
                           const char *path);

/* Appends the words as a shell reads them, in UTF-8. */
void irk_command_line_spell(const irk_command_line *line, irk_buffer *out);

void irk_command_line_free(irk_command_line *line);

#endif
