/* The progress of a command that spends its time inside single calls of the library. A thread keeps the line
 * up to date. There is one terminal, so this is global; all of it may be called from any thread. */
#ifndef IRK_TOOLS_CLI_ACTIVITY_H
#define IRK_TOOLS_CLI_ACTIVITY_H

#include <stdint.h>

/* Shows nothing unless standard error is a terminal that this process has in the foreground. */
void irk_activity_start(const char *command);

/* For good: at the end, and as soon as the terminal or a pager may be getting input or output. */
void irk_activity_stop(void);

/* Names what is being done, in words that are irkit's own and stay. */
void irk_activity_set_step(const char *step);

void irk_activity_expect_files(uint64_t count);
void irk_activity_count_file(void);
void irk_activity_count_written(uint64_t size);

/* Writes to standard error, above the line. */
void irk_write_above_activity(const char *text, uint64_t size);

#endif
