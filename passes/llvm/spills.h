/* What generated code for a GPU says of itself. */
#ifndef IRK_PASSES_LLVM_SPILLS_H
#define IRK_PASSES_LLVM_SPILLS_H

#include "irkit/string_view.h"

/* The registers that the kernels in assembly or in an object spill, or their words of scratch memory if that
 * is more. */
uint64_t irk_count_spills(irk_string code);

#endif
