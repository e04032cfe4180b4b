/* Runs functions on i32 tensors and memrefs with mlir-runner, before and after a script.
 *
 * A file of cases has functions, `// -----`, and a named sequence for each that takes the function. A
 * function gives a number for each `?` of its arguments in the attribute `sizes`. In a script `!op` is the
 * type of handles, and `FIND(name)` matches `linalg.name` in the function `%f`. */
#ifndef IRK_TEST_PASSES_STRUCTURED_KERNELS_H
#define IRK_TEST_PASSES_STRUCTURED_KERNELS_H

#include "ir/ops/body.h"
#include "test/support/fixture.h"

typedef struct {
    const char *payload;
    const char *sequences; /* Empty if the file has none. */
} case_file;

case_file read_cases(const char *name);
irk_module *read_payload(const char *text);
irk_module *read_script(const char *sequences);

#define FOR_EACH_KERNEL(function, module)                                                                    \
    IRK_FOR_EACH_OP(function, irk_op_entry_block(irk_module_root(module), 0))

const char *text_attribute(irk_op op, const char *name);

/* Runs the sequence of that name on a function. */
irk_status run_sequence(irk_op function, irk_module *script, const char *name);

/* The loops, branches, launches, barriers and structured ops that are left once dead ops are gone, without
 * their dialects and with the sizes of the last operand, as in "for(fill:4x? matmul:4x?)". */
const char *outline_of(irk_op function);

/* A line for each function: its name, and the elements of its results and of its memrefs after a call on
 * fixed data. The threads of a launch run one after the other. */
const char *results_of(irk_module *module);

void assert_same_results(const char *got, const char *wanted, const char *script);

#endif
