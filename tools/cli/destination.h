/* Finds out what the name of an output stands for. */
#ifndef IRK_TOOLS_CLI_DESTINATION_H
#define IRK_TOOLS_CLI_DESTINATION_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

typedef enum {
    IRK_TO_NEW_FILE,
    IRK_TO_OLD_FILE,
    IRK_TO_DESCRIPTOR, /* One that the command inherited, named as /dev/stderr or /dev/fd/3. */
    IRK_TO_STREAM,     /* A device, a pipe, or the descriptor of another process. */
} irk_destination_kind;

typedef struct {
    irk_destination_kind kind;
    int descriptor;
    struct stat old;     /* Unless the file is new. */
    char path[PATH_MAX]; /* Where symbolic links lead, even to a file that is not there yet. */
} irk_destination;

/* Returns false with errno set. */
bool irk_find_destination(const char *name, irk_destination *found);

#endif
