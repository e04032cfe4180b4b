/* Ways to go through large inputs without holding them. */
#ifndef IRK_TOOLS_CLI_INPUT_H
#define IRK_TOOLS_CLI_INPUT_H

#include "tools/cli/command.h"

enum {
    /* Large data goes in steps, and the pages of a mapped input are given back after each. */
    IRK_STEP_SIZE = 1 << 22,
};

/* Gives back the pages of these bytes and those near them, if they lie in a mapped input of the tool. They
 * can still be read. */
void irk_tool_release_pages(void *tool, const void *data, size_t size);

/* Maps the pages of these bytes, if they lie in a mapped input. A write that misses one is done twice. */
void irk_tool_fetch_pages(const irk_tool *tool, const void *data, size_t size);

/* Hands a file, or standard input for "-", to `sink` as it is read, until `sink` wants no more. Fails if the
 * file changes meanwhile. */
irk_status irk_tool_stream_file(irk_tool *tool, const char *path, irk_sink *sink, void *user);

/* Whether the name of each mapped input still leads to a file that nothing at all was done to. Reports
 * nothing. */
bool irk_tool_are_inputs_untouched(const irk_tool *tool);

#endif
