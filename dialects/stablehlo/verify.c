/* Which rule of verify/ each op has, and which elements its tensors may have where its row leaves that open.
 */
#include "dialects/stablehlo/verify/rules.h"

enum {
    REAL = IRK_HLO_FLOAT | IRK_HLO_PER_TENSOR,
    INEXACT = REAL | IRK_HLO_COMPLEX,
    SIGNED_NUMBERS = INEXACT | IRK_HLO_SIGNED,
    NUMBERS = INEXACT | IRK_HLO_INTEGER,
};

typedef struct {
    irk_op_hooks hooks;
    uint32_t elements;
    irk_status (*rule)(irk_op op); /* Or NULL. */
} op_rules;

static irk_status verify_types(irk_op op);
static irk_status verify_rule(irk_op op);
static irk_status verify_both(irk_op op);

/* What the rule looks at: types and attributes alone, the constants among its operands too, or its regions.
 */
#define BY_SIGNATURE .verify_signature = verify_both
#define BY_OPERANDS .verify_signature = verify_types, .verify = verify_rule
#define BY_REGIONS .verify_signature = verify_types, .verify_regions = verify_rule

static const op_rules ops[] = {
    {{"abs", BY_SIGNATURE}, SIGNED_NUMBERS, irk_hlo_verify_real_result},
    {{"add", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_add},
    {{"all_gather", BY_SIGNATURE, .verify_symbol_uses = irk_hlo_verify_mesh_use},
     IRK_HLO_USUAL,
     irk_hlo_verify_all_gather},
    {{"all_reduce", BY_REGIONS, .verify_symbol_uses = irk_hlo_verify_mesh_use},
     IRK_HLO_USUAL,
     irk_hlo_verify_all_reduce},
    {{"all_to_all", BY_SIGNATURE, .verify_symbol_uses = irk_hlo_verify_mesh_use},
     IRK_HLO_USUAL,
     irk_hlo_verify_all_to_all},
    {{"async_done", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_async_done},
    {{"async_start", BY_REGIONS}, IRK_HLO_USUAL, irk_hlo_verify_async_start},
    {{"atan2", BY_SIGNATURE}, INEXACT, NULL},
    {{"batch_norm_grad", BY_SIGNATURE}, REAL, irk_hlo_verify_batch_norm},
    {{"batch_norm_inference", BY_SIGNATURE}, REAL, irk_hlo_verify_batch_norm},
    {{"batch_norm_training", BY_SIGNATURE}, REAL, irk_hlo_verify_batch_norm},
    {{"bitcast_convert", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_bitcast},
    {{"broadcast", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_broadcast},
    {{"broadcast_in_dim", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_broadcast_in_dim},
    {{"case", BY_REGIONS, .verify = irk_hlo_verify_case}, IRK_HLO_ANY, irk_hlo_verify_branches},
    {{"cbrt", BY_SIGNATURE}, INEXACT, NULL},
    {{"ceil", BY_SIGNATURE}, REAL, NULL},
    {{"cholesky", BY_SIGNATURE}, INEXACT, irk_hlo_verify_cholesky},
    {{"clamp", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_clamp},
    {{"collective_broadcast", BY_SIGNATURE, .verify_symbol_uses = irk_hlo_verify_mesh_use},
     IRK_HLO_USUAL,
     irk_hlo_verify_collective_broadcast},
    {{"collective_permute", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_collective_permute},
    {{"collective_reduce", BY_REGIONS, .verify_symbol_uses = irk_hlo_verify_mesh_use},
     IRK_HLO_USUAL,
     irk_hlo_verify_all_reduce},
    {{"compare", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_same_shape},
    {{"complex", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_complex},
    {{"composite", BY_SIGNATURE, .verify_symbol_uses = irk_hlo_verify_composite}, IRK_HLO_ANY, NULL},
    {{"concatenate", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_concatenate},
    {{"constant", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_constant},
    {{"convolution", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_convolution},
    {{"cosine", BY_SIGNATURE}, INEXACT, NULL},
    {{"custom_call", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_custom_call},
    {{"divide", BY_SIGNATURE}, NUMBERS, NULL},
    {{"dot", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_dot},
    {{"dot_general", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_dot_general},
    {{"dynamic_broadcast_in_dim", BY_OPERANDS},
     IRK_HLO_ANY | IRK_HLO_INDEX,
     irk_hlo_verify_dynamic_broadcast},
    {{"dynamic_conv", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_dynamic_convolution},
    {{"dynamic_gather", BY_OPERANDS}, IRK_HLO_USUAL, irk_hlo_verify_dynamic_gather},
    {{"dynamic_iota", BY_OPERANDS}, IRK_HLO_USUAL | IRK_HLO_INDEX, irk_hlo_verify_dynamic_iota},
    {{"dynamic_pad", BY_OPERANDS}, IRK_HLO_USUAL | IRK_HLO_INDEX, irk_hlo_verify_dynamic_pad},
    {{"dynamic_reshape", BY_OPERANDS}, IRK_HLO_ANY | IRK_HLO_INDEX, irk_hlo_verify_dynamic_reshape},
    {{"dynamic_slice", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_dynamic_slice},
    {{"dynamic_update_slice", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_update_slice},
    {{"exponential", BY_SIGNATURE}, INEXACT, NULL},
    {{"exponential_minus_one", BY_SIGNATURE}, INEXACT, NULL},
    {{"fft", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_fft},
    {{"floor", BY_SIGNATURE}, REAL, NULL},
    {{"gather", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_gather},
    {{"get_dimension_size", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_get_size},
    {{"get_tuple_element", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_tuple_element},
    {{"if", BY_REGIONS}, IRK_HLO_ANY, irk_hlo_verify_branches},
    {{"imag", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_real_result},
    {{"infeed", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_infeed},
    {{"iota", BY_SIGNATURE}, NUMBERS, irk_hlo_verify_iota},
    {{"is_finite", BY_SIGNATURE}, REAL | IRK_HLO_BOOLEAN, irk_hlo_verify_same_shape},
    {{"log", BY_SIGNATURE}, INEXACT, NULL},
    {{"log_plus_one", BY_SIGNATURE}, INEXACT, NULL},
    {{"logistic", BY_SIGNATURE}, INEXACT, NULL},
    {{"map", BY_REGIONS}, IRK_HLO_USUAL, irk_hlo_verify_map},
    {{"negate", BY_SIGNATURE}, NUMBERS, NULL},
    {{"optimization_barrier", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_barrier},
    {{"outfeed", BY_SIGNATURE}, IRK_HLO_ANY, NULL},
    {{"pad", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_pad},
    {{"partition_id", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_scalar_result},
    {{"power", BY_SIGNATURE}, NUMBERS, NULL},
    {{"real", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_real_result},
    {{"real_dynamic_slice", BY_SIGNATURE}, IRK_HLO_USUAL | IRK_HLO_INDEX, irk_hlo_verify_real_dynamic_slice},
    {{"recv", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_recv},
    {{"reduce", BY_REGIONS}, IRK_HLO_USUAL, irk_hlo_verify_reduce},
    {{"reduce_precision", BY_SIGNATURE}, REAL, NULL},
    {{"reduce_scatter", BY_REGIONS, .verify_symbol_uses = irk_hlo_verify_mesh_use},
     IRK_HLO_USUAL,
     irk_hlo_verify_reduce_scatter},
    {{"reduce_window", BY_REGIONS}, IRK_HLO_USUAL, irk_hlo_verify_reduce_window},
    {{"remainder", BY_SIGNATURE}, NUMBERS, NULL},
    {{"replica_id", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_scalar_result},
    {{"reshape", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_reshape},
    {{"return", BY_SIGNATURE}, IRK_HLO_ANY, NULL},
    {{"reverse", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_reverse},
    {{"rng", BY_OPERANDS}, IRK_HLO_USUAL | IRK_HLO_INDEX, irk_hlo_verify_rng},
    {{"rng_bit_generator", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_rng_bits},
    {{"round_nearest_afz", BY_SIGNATURE}, REAL, NULL},
    {{"round_nearest_even", BY_SIGNATURE}, REAL, NULL},
    {{"rsqrt", BY_SIGNATURE}, INEXACT, NULL},
    {{"scatter", BY_REGIONS}, IRK_HLO_USUAL | IRK_HLO_INDEX, irk_hlo_verify_scatter},
    {{"select", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_select},
    {{"select_and_scatter", BY_REGIONS}, IRK_HLO_USUAL, irk_hlo_verify_select_and_scatter},
    {{"send", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_send},
    {{"set_dimension_size", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_set_size},
    {{"sign", BY_SIGNATURE}, SIGNED_NUMBERS, NULL},
    {{"sine", BY_SIGNATURE}, INEXACT, NULL},
    {{"slice", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_slice},
    {{"sort", BY_REGIONS}, IRK_HLO_USUAL, irk_hlo_verify_sort},
    {{"sqrt", BY_SIGNATURE}, INEXACT, NULL},
    {{"subtract", BY_SIGNATURE}, NUMBERS, NULL},
    {{"tan", BY_SIGNATURE}, INEXACT, NULL},
    {{"tanh", BY_SIGNATURE}, INEXACT, NULL},
    {{"transpose", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_transpose},
    {{"triangular_solve", BY_SIGNATURE}, IRK_HLO_USUAL, irk_hlo_verify_triangular_solve},
    {{"tuple", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_tuple},
    {{"uniform_dequantize", BY_SIGNATURE}, IRK_HLO_ANY, irk_hlo_verify_dequantize},
    {{"uniform_quantize", BY_SIGNATURE}, IRK_HLO_FLOAT | IRK_HLO_QUANTIZED, irk_hlo_verify_quantize},
    {{"while", BY_REGIONS}, IRK_HLO_ANY, irk_hlo_verify_while},
    {{"*", BY_SIGNATURE}, IRK_HLO_USUAL, NULL},
};

static const op_rules *rules_of(irk_op op) {
    const char *name = irk_op_name(op).data + strlen("stablehlo.");
    const op_rules *rules = ops;
    while (rules->hooks.name[0] != '*' &&
           (rules->hooks.name[0] != name[0] || strcmp(rules->hooks.name, name) != 0)) {
        rules++;
    }
    return rules;
}

static irk_status verify_types(irk_op op) {
    return irk_hlo_is_checkable(op) ? irk_hlo_verify_types(op, rules_of(op)->elements) : IRK_OK;
}

static irk_status verify_rule(irk_op op) {
    const op_rules *rules = rules_of(op);
    return rules->rule && irk_hlo_is_checkable(op) ? rules->rule(op) : IRK_OK;
}

static irk_status verify_both(irk_op op) {
    IRK_CHECK(verify_types(op));
    return verify_rule(op);
}

const irk_hook_table irk_stablehlo_verify = {IRK_OP_HOOKS(ops)};
