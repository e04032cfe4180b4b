/* What a signal must not leave behind: a temporary file, or a crash where a mapped input was cut short.
 * Handlers take no argument, so this is the command's only global state. */
#ifndef IRK_TOOLS_CLI_SIGNALS_H
#define IRK_TOOLS_CLI_SIGNALS_H

#include "irkit/string_view.h"

/* A file that the handlers know of. The caller fills in the first two fields, and keeps it in place. */
typedef struct irk_watched_file {
    const char *name;
    irk_string mapped; /* Empty for a temporary file. */
    struct irk_watched_file *previous;
    struct irk_watched_file *next;
} irk_watched_file;

#define IRK_CHANGED_INPUT_MESSAGE "the file changed, or became unreadable, while irkit was reading it"

/* Creates the file, as open() does with O_EXCL. A signal that ends the process removes it. */
int irk_create_temporary(irk_watched_file *file);

/* Reading a page that the file no longer has ends the command with an error and the status 1. */
void irk_watch_mapping(irk_watched_file *file);

/* Undoes either. */
void irk_stop_watching(irk_watched_file *file);

/* For a command that runs others until it is told to stop. From now on Ctrl-C, SIGTERM and a hang-up only
 * make irk_is_interrupted true, and children can be waited for. */
void irk_catch_interrupts(void);
bool irk_is_interrupted(void);

#endif
