/* Paths outside locations and debug information. */
#ifndef IRK_BYTECODE_STRIP_PATHS_H
#define IRK_BYTECODE_STRIP_PATHS_H

#include "ir/ops/body.h"

/* Takes the options that name files out of the pipeline in a crash reproducer. */
void irk_strip_reproducer(irk_module *module);

/* Finds the strings of the program itself that seem to hold a path. Starts zeroed. */
typedef struct {
    irk_map seen;
    irk_index_vector pending;
    uint32_t found_count;
    bool skips_programs; /* Those in the strings of the present op have been stripped. */
} irk_path_finder;

/* Warns, at `op`, of each such string in `entry` that it has not seen yet. */
void irk_warn_of_paths(irk_path_finder *finder, irk_op op, irk_entry entry);

/* The same for the strings among the module's resources. Then it frees the finder. */
void irk_path_finder_finish(irk_path_finder *finder, irk_module *module);

#endif
