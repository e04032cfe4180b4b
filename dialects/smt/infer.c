/* The result type of smt.bv.concat. */
#include "ir/analysis/infer.h"
#include "dialects/smt/bit_vector.h"

static bool joined_type(const irk_signature *signature, irk_type_vector *results) {
    irk_module *module = signature->module;
    int64_t left = irk_smt_width(module, irk_signature_type(signature, "lhs"));
    int64_t right = irk_smt_width(module, irk_signature_type(signature, "rhs"));
    return left > 0 && right > 0 && left <= INT64_MAX - right &&
           irk_vector_push(module->context, results, irk_smt_bit_vector(module, left + right));
}

static const irk_op_hooks ops[] = {
    {"bv.concat", .result_types = joined_type},
};

const irk_hook_table irk_smt_infer = {IRK_OP_HOOKS(ops)};
