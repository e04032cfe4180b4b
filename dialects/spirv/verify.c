/* The rules of group ops, and the table of all; verify/ has the others. */
#include "dialects/spirv/verify/rules.h"

static irk_status verify_subgroup(irk_op op) {
    IRK_REQUIRE(op, irk_spirv_has_case(op, "execution_scope", "Subgroup"), "needs the scope 'Subgroup'");
    return IRK_OK;
}

static irk_status verify_group(irk_op op) {
    IRK_REQUIRE(op, irk_spirv_has_case(op, "execution_scope", "Workgroup,Subgroup"),
                "needs the scope 'Workgroup' or 'Subgroup'");
    return IRK_OK;
}

static irk_status verify_clusters(irk_op op) {
    irk_value size = irk_op_named_value(op, "cluster_size", 0);
    int64_t count = 0;
    IRK_CHECK(verify_group(op));
    IRK_REQUIRE(op, size.index || !irk_spirv_has_case(op, "group_operation", "ClusteredReduce"),
                "needs a cluster size for 'ClusteredReduce'");
    IRK_REQUIRE(
        op, !size.index || (irk_spirv_constant_integer(size, &count) && irk_is_power_of_two((uint32_t)count)),
        "needs a 'spirv.Constant' that is a power of two as its cluster size");
    return IRK_OK;
}

/* From SPIR-V 1.5 on the lane may be computed, and only a target can ask for that version. */
static irk_status verify_broadcast(irk_op op) {
    bool has_target = false;
    for (irk_op around = op; around.index && !has_target; around = irk_op_parent(around)) {
        has_target = irk_op_attribute(around, "spirv.target_env").id;
    }
    irk_op source = irk_value_defining_op(irk_op_operand(op, 1));
    IRK_REQUIRE(
        op, has_target || irk_op_is(source, "spirv.Constant") || irk_op_is(source, "spirv.mlir.referenceof"),
        "needs a constant as its lane");
    return verify_group(op);
}

static const irk_op_hooks ops[] = {
    {"AccessChain", .verify = irk_spirv_verify_access_chain},
    {"AtomicAnd", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicIAdd", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicIDecrement", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicIIncrement", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicISub", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicOr", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicSMax", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicSMin", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicUMax", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicUMin", .verify_signature = irk_spirv_verify_semantics},
    {"AtomicXor", .verify_signature = irk_spirv_verify_semantics},
    {"Bitcast", .verify_signature = irk_spirv_verify_bitcast},
    {"Branch", .verify = irk_spirv_verify_branch},
    {"BranchConditional", .verify = irk_spirv_verify_conditional_branch},
    {"CompositeConstruct", .verify_signature = irk_spirv_verify_construct},
    {"CompositeExtract", .verify_signature = irk_spirv_verify_extract},
    {"CompositeInsert", .verify_signature = irk_spirv_verify_insert},
    {"Constant", .verify_signature = irk_spirv_verify_constant},
    {"ControlBarrier", .verify_signature = irk_spirv_verify_semantics},
    {"ConvertFToS", .verify_signature = irk_spirv_verify_conversion},
    {"ConvertFToU", .verify_signature = irk_spirv_verify_conversion},
    {"ConvertSToF", .verify_signature = irk_spirv_verify_conversion},
    {"ConvertUToF", .verify_signature = irk_spirv_verify_conversion},
    {"CopyMemory", .verify_signature = irk_spirv_verify_copy},
    {"EXT.AtomicFAdd", .verify_signature = irk_spirv_verify_semantics},
    {"EXT.SpecConstantCompositeReplicate", .verify = irk_spirv_verify_in_module},
    {"EntryPoint", .verify = irk_spirv_verify_in_module},
    {"ExecutionMode", .verify = irk_spirv_verify_in_module},
    {"FConvert", .verify_signature = irk_spirv_verify_resizing},
    {"FunctionCall", .verify = irk_spirv_verify_in_function},
    {"GL.FrexpStruct", .verify_signature = irk_spirv_verify_frexp},
    {"GL.Ldexp", .verify_signature = irk_spirv_verify_ldexp},
    {"GenericCastToPtr", .verify_signature = irk_spirv_verify_generic_cast},
    {"GenericCastToPtrExplicit", .verify_signature = irk_spirv_verify_generic_cast},
    {"GlobalVariable", .verify = irk_spirv_verify_global},
    {"GroupBroadcast", .verify_signature = verify_group},
    {"GroupFAdd", .verify_signature = verify_group},
    {"GroupFMax", .verify_signature = verify_group},
    {"GroupFMin", .verify_signature = verify_group},
    {"GroupIAdd", .verify_signature = verify_group},
    {"GroupNonUniformAll", .verify_signature = verify_subgroup},
    {"GroupNonUniformAllEqual", .verify_signature = verify_subgroup},
    {"GroupNonUniformAny", .verify_signature = verify_subgroup},
    {"GroupNonUniformBallot", .verify_signature = verify_group},
    {"GroupNonUniformBallotBitCount", .verify_signature = verify_subgroup},
    {"GroupNonUniformBallotFindLSB", .verify_signature = verify_group},
    {"GroupNonUniformBallotFindMSB", .verify_signature = verify_group},
    {"GroupNonUniformBitwiseAnd", .verify = verify_clusters},
    {"GroupNonUniformBitwiseOr", .verify = verify_clusters},
    {"GroupNonUniformBitwiseXor", .verify = verify_clusters},
    {"GroupNonUniformBroadcast", .verify = verify_broadcast},
    {"GroupNonUniformElect", .verify_signature = verify_group},
    {"GroupNonUniformFAdd", .verify = verify_clusters},
    {"GroupNonUniformFMax", .verify = verify_clusters},
    {"GroupNonUniformFMin", .verify = verify_clusters},
    {"GroupNonUniformFMul", .verify = verify_clusters},
    {"GroupNonUniformIAdd", .verify = verify_clusters},
    {"GroupNonUniformIMul", .verify = verify_clusters},
    {"GroupNonUniformLogicalAnd", .verify = verify_clusters},
    {"GroupNonUniformLogicalOr", .verify = verify_clusters},
    {"GroupNonUniformLogicalXor", .verify = verify_clusters},
    {"GroupNonUniformQuadSwap", .verify_signature = verify_subgroup},
    {"GroupNonUniformRotateKHR", .verify = verify_clusters},
    {"GroupNonUniformSMax", .verify = verify_clusters},
    {"GroupNonUniformSMin", .verify = verify_clusters},
    {"GroupNonUniformShuffle", .verify_signature = verify_group},
    {"GroupNonUniformShuffleDown", .verify_signature = verify_group},
    {"GroupNonUniformShuffleUp", .verify_signature = verify_group},
    {"GroupNonUniformShuffleXor", .verify_signature = verify_group},
    {"GroupNonUniformUMax", .verify = verify_clusters},
    {"GroupNonUniformUMin", .verify = verify_clusters},
    {"GroupSMax", .verify_signature = verify_group},
    {"GroupSMin", .verify_signature = verify_group},
    {"GroupUMax", .verify_signature = verify_group},
    {"GroupUMin", .verify_signature = verify_group},
    {"IAddCarry", .verify_signature = irk_spirv_verify_extended},
    {"INTEL.SubgroupBlockRead", .verify_signature = irk_spirv_verify_block_access},
    {"INTEL.SubgroupBlockWrite", .verify_signature = irk_spirv_verify_block_access},
    {"ISubBorrow", .verify_signature = irk_spirv_verify_extended},
    {"InBoundsPtrAccessChain", .verify = irk_spirv_verify_access_chain},
    {"KHR.GroupFMul", .verify_signature = verify_group},
    {"KHR.GroupIMul", .verify_signature = verify_group},
    {"Load", .verify_signature = irk_spirv_verify_access},
    {"MatrixTimesMatrix", .verify_signature = irk_spirv_verify_matrix_product},
    {"MatrixTimesScalar", .verify_signature = irk_spirv_verify_scaling},
    {"MatrixTimesVector", .verify_signature = irk_spirv_verify_matrix_product},
    {"MemoryBarrier", .verify_signature = irk_spirv_verify_semantics},
    {"PtrAccessChain", .verify = irk_spirv_verify_access_chain},
    {"PtrCastToGeneric", .verify_signature = irk_spirv_verify_generic_cast},
    {"Return", .verify = irk_spirv_verify_return},
    {"ReturnValue", .verify = irk_spirv_verify_return},
    {"SConvert", .verify_signature = irk_spirv_verify_resizing},
    {"SDot", .verify_signature = irk_spirv_verify_integer_dot},
    {"SDotAccSat", .verify_signature = irk_spirv_verify_integer_dot},
    {"SMulExtended", .verify_signature = irk_spirv_verify_extended},
    {"SUDot", .verify_signature = irk_spirv_verify_integer_dot},
    {"SUDotAccSat", .verify_signature = irk_spirv_verify_integer_dot},
    {"Select", .verify_signature = irk_spirv_verify_select},
    {"SpecConstant", .verify = irk_spirv_verify_in_module},
    {"SpecConstantComposite", .verify = irk_spirv_verify_in_module},
    {"SpecConstantOperation", .verify = irk_spirv_verify_in_function},
    {"Store", .verify_signature = irk_spirv_verify_access},
    {"Switch", .verify = irk_spirv_verify_in_function},
    {"Transpose", .verify_signature = irk_spirv_verify_transpose},
    {"UConvert", .verify_signature = irk_spirv_verify_resizing},
    {"UDot", .verify_signature = irk_spirv_verify_integer_dot},
    {"UDotAccSat", .verify_signature = irk_spirv_verify_integer_dot},
    {"UMulExtended", .verify_signature = irk_spirv_verify_extended},
    {"Unreachable", .verify = irk_spirv_verify_in_function},
    {"Variable", .verify = irk_spirv_verify_variable},
    {"VectorShuffle", .verify_signature = irk_spirv_verify_shuffle},
    {"VectorTimesMatrix", .verify_signature = irk_spirv_verify_matrix_product},
    {"func", .verify = irk_spirv_verify_function},
    {"mlir.addressof", .verify = irk_spirv_verify_in_function,
     .verify_symbol_uses = irk_spirv_verify_address},
    {"mlir.loop", .verify = irk_spirv_verify_in_function, .verify_regions = irk_spirv_verify_construct_ends},
    {"mlir.referenceof", .verify_symbol_uses = irk_spirv_verify_reference},
    {"mlir.selection", .verify = irk_spirv_verify_in_function,
     .verify_regions = irk_spirv_verify_construct_ends},
    {"module", .verify_regions = irk_spirv_verify_module},
};

const irk_hook_table irk_spirv_verify = {IRK_OP_HOOKS(ops)};
