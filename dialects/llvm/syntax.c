/* Enough of the llvm dialect for small functions written by hand. */
#include "dialects/llvm/function_syntax.h"
#include "dialects/llvm/intrinsic_syntax.h"

/* Upstream spells these flags with code of the property's own, which a row does not have. */
#define OVERFLOW " (`overflow` `` `<` $overflowFlags^ `>`)? attr-dict `:` "
#define BINARY_FORMAT "$lhs `,` $rhs" OVERFLOW "type($res)"

static const irk_op_hooks forms[] = {
    {"func", .parse = irk_llvm_parse_function, .print = irk_llvm_print_function},
    {"call_intrinsic", .parse = irk_llvm_parse_intrinsic_call, .print = irk_llvm_print_intrinsic_call},
    {"add", .format = BINARY_FORMAT},
    {"sub", .format = BINARY_FORMAT},
    {"mul", .format = BINARY_FORMAT},
    {"shl", .format = BINARY_FORMAT},
    {"trunc", .format = "$arg" OVERFLOW "type($arg) `to` type($res)"},
};

const irk_hook_table irk_llvm_syntax = {IRK_OP_HOOKS(forms)};
