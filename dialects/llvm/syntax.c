/* Enough of the llvm dialect for small functions written by hand. */
#include "dialects/llvm/function_syntax.h"
#include "dialects/llvm/intrinsic_syntax.h"

static const irk_op_hooks forms[] = {
    {"func", .parse = irk_llvm_parse_function, .print = irk_llvm_print_function},
    {"call_intrinsic", .parse = irk_llvm_parse_intrinsic_call, .print = irk_llvm_print_intrinsic_call},
};

const irk_hook_table irk_llvm_syntax = {IRK_OP_HOOKS(forms)};
