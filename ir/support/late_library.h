/* Loads a large library when it is first needed, so that other commands neither wait for it nor depend on it.
 */
#ifndef IRK_IR_SUPPORT_LATE_LIBRARY_H
#define IRK_IR_SUPPORT_LATE_LIBRARY_H

#include "irkit/context.h"

/* A list of a library's functions, as `#define FUNCTIONS(X) X(first) X(second)`, gives a struct of pointers
 * with their names and types as `struct { FUNCTIONS(IRK_LATE_POINTER) }`, and their names as
 * `{FUNCTIONS(IRK_LATE_NAME) NULL}`. */
#define IRK_LATE_POINTER(name)                                                                               \
    __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses): a declarator.                             \
                             */
#define IRK_LATE_NAME(name) #name,

/* Fills the struct `pointers` from the library `file`, which stays loaded. Returns NULL, or the loader's
 * reason for failing. */
const char *irk_late_library_load(const char *file, const char *const *names, void *pointers);

#endif
