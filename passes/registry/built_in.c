/* The passes and transform ops that every context knows. */
#include "passes/driver/built_in.h"

#include "passes/amdgpu/transform_ops.h"
#include "passes/scalar/standard.h"
#include "passes/symbols/passes.h"
#include "passes/transform/ops.h"

const irk_pass *const irk_built_in_passes[] = {
    &irk_canonicalize_pass,     &irk_cse_pass, &irk_licm_pass, &irk_inline_pass, &irk_symbol_dce_pass,
    &irk_symbol_privatize_pass, NULL,
};

const irk_transform_op *const irk_built_in_transform_ops[] = {
    irk_amdgpu_ops,     irk_apply_ops, irk_control_ops, irk_conversion_ops, irk_debug_ops,
    irk_handle_ops,     irk_loop_ops,  irk_match_ops,   irk_pdl_ops,        irk_navigation_ops,
    irk_structured_ops, irk_gpu_ops,   irk_operand_ops, irk_reduction_ops,  irk_split_ops,
    irk_vector_ops,     NULL,
};
