/* Work in a process of its own, so that an abort or a crash there is an error here. */
#ifndef IRK_TOOLS_CLI_CHILD_H
#define IRK_TOOLS_CLI_CHILD_H

#include "tools/cli/command.h"

typedef irk_status irk_child_work(irk_tool *tool, void *user, irk_buffer *out);

/* Appends what `work` produced to `out`, and passes its diagnostics on. `what` names it in a message. */
irk_status irk_run_in_child(irk_tool *tool, const char *what, irk_child_work *work, void *user,
                            irk_buffer *out);

/* The linkers of code objects, for irk_filter_through and for the keys of its results. */
#define IRK_LINKERS ((const char *const[]){"ld.lld-22", "ld.lld", NULL})

/* For a child: runs the first of `programs`, a NULL-terminated list, that is installed, and replaces `data`
 * by what it makes of it. `words` start with a place for the program's name. */
irk_status irk_filter_through(irk_tool *tool, const char *const *programs, char **words, irk_buffer *data);

#endif
