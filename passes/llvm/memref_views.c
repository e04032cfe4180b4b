/* The ops of memref that only compute on descriptors. */
#include "ir/entries/affine.h"
#include "passes/llvm/memref.h"

static irk_descriptor source_of(irk_lowering *state, irk_op op) {
    return irk_descriptor_of(state, irk_op_operand(op, 0));
}

/* The result's descriptor, with the source's pointers and offset. */
static irk_descriptor view_of(irk_lowering *state, irk_op op, const irk_descriptor *source) {
    irk_descriptor view = irk_descriptor_of_type(state, irk_op_result_type(op, 0));
    view.allocated = source->allocated;
    view.aligned = source->aligned;
    view.offset = source->offset;
    return view;
}

/* Fills `values` from a list whose dynamic places are the operands of a group. */
static void read_mixed_list(irk_lowering *state, irk_op op, const char *attribute, const char *group,
                            LLVMValueRef *values) {
    irk_attribute list = irk_use_attribute(state, op, attribute);
    for (uint32_t i = 0, next = 0; i < irk_attribute_count(state->module, list); i++) {
        int64_t number = irk_array_integer(state->module, list, i);
        values[i] = number == IRK_DYNAMIC ? irk_lowered(state, irk_op_named_value(op, group, next++))
                                          : irk_i64(state, number);
    }
}

/* `callee` lists the attributes of an op that is only advice or a promise. */
static bool lower_identity(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    for (irk_string rest = irk_string_of(row->callee ? row->callee : ""); rest.size;) {
        irk_use_named(state, op, irk_string_split(&rest, ' '));
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_define_result(state, op, i, irk_lowered_operand(state, op, i));
    }
    return true;
}

static bool lower_space_cast(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor parts = source_of(state, op);
    parts.type = irk_op_result_type(op, 0);
    parts.allocated = BUILD(PointerCast, parts.allocated, irk_llvm_pointer_type(state, parts.type));
    parts.aligned = BUILD(PointerCast, parts.aligned, irk_llvm_pointer_type(state, parts.type));
    return irk_define(state, op, irk_descriptor_pack(state, &parts));
}

static bool lower_dimension(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor source = source_of(state, op);
    LLVMValueRef size = LLVM(GetPoison)(irk_llvm_integer(state, 64));
    for (uint32_t i = 0; i < source.rank; i++) {
        size = BUILD(Select, BUILD(ICmp, LLVMIntEQ, irk_lowered_operand(state, op, 1), irk_i64(state, i)),
                     source.sizes[i], size);
    }
    return irk_define(state, op, size);
}

static bool lower_rank(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op, irk_i64(state, irk_type_rank(state->module, irk_op_operand_type(op, 0))));
}

static bool lower_pointer_as_index(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op, BUILD(PtrToInt, source_of(state, op).aligned, irk_llvm_integer(state, 64)));
}

static bool lower_metadata(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor source = source_of(state, op);
    irk_descriptor base = view_of(state, op, &source);
    base.offset = irk_i64(state, 0);
    for (uint32_t i = 0; i < source.rank; i++) {
        irk_define_result(state, op, 2 + i, source.sizes[i]);
        irk_define_result(state, op, 2 + source.rank + i, source.strides[i]);
    }
    return irk_define(state, op, irk_descriptor_pack(state, &base)) &&
           irk_define_result(state, op, 1, source.offset);
}

/* A dimension of size 1 that the result drops can only be indexed by 0, so it does not matter which ones go.
 */
static bool lower_subview(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor source = source_of(state, op);
    irk_descriptor view = view_of(state, op, &source);
    LLVMValueRef offsets[IRK_MAX_COMPILED_RANK] = {0};
    LLVMValueRef sizes[IRK_MAX_COMPILED_RANK] = {0};
    LLVMValueRef steps[IRK_MAX_COMPILED_RANK] = {0};
    read_mixed_list(state, op, "static_offsets", "offsets", offsets);
    read_mixed_list(state, op, "static_sizes", "sizes", sizes);
    read_mixed_list(state, op, "static_strides", "strides", steps);
    view.offset = irk_descriptor_position(state, &source, offsets);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < source.rank && kept < view.rank; i++) {
        int64_t size = irk_array_integer(state->module, irk_use_attribute(state, op, "static_sizes"), i);
        if (size != 1 || irk_type_dimension(state->module, view.type, kept) == 1) {
            view.sizes[kept] = sizes[i];
            view.strides[kept++] = BUILD(Mul, source.strides[i], steps[i]);
        }
    }
    return kept == view.rank && irk_define(state, op, irk_descriptor_pack(state, &view));
}

static bool lower_reinterpret_cast(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor source = source_of(state, op);
    irk_descriptor view = view_of(state, op, &source);
    read_mixed_list(state, op, "static_offsets", "offsets", &view.offset);
    read_mixed_list(state, op, "static_sizes", "sizes", view.sizes);
    read_mixed_list(state, op, "static_strides", "strides", view.strides);
    return irk_define(state, op, irk_descriptor_pack(state, &view));
}

static bool lower_byte_view(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor source = source_of(state, op);
    irk_descriptor view = view_of(state, op, &source);
    LLVMValueRef shift = irk_lowered_operand(state, op, 1);
    view.aligned = irk_descriptor_address(state, &source, &shift);
    for (uint32_t i = 0, next = 2; i < view.rank; i++) {
        view.sizes[i] = view.sizes[i] ? view.sizes[i] : irk_lowered_operand(state, op, next++);
    }
    irk_descriptor_lay_out(state, &view);
    return irk_define(state, op, irk_descriptor_pack(state, &view));
}

static bool lower_transpose(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor source = source_of(state, op);
    irk_descriptor view = view_of(state, op, &source);
    irk_affine permutation = irk_affine_of(state->module, irk_use_attribute(state, op, "permutation"));
    if (!irk_affine_is_permutation(&permutation) || permutation.result_count != source.rank) {
        return false;
    }
    for (uint32_t i = 0; i < view.rank; i++) {
        int64_t from = irk_affine_result_term(&permutation, i).left;
        view.sizes[i] = source.sizes[from];
        view.strides[i] = source.strides[from];
    }
    return irk_define(state, op, irk_descriptor_pack(state, &view));
}

static uint32_t group_size(irk_lowering *state, irk_op op, uint32_t group) {
    return irk_attribute_count(
        state->module,
        irk_array_element(state->module, irk_use_attribute(state, op, "reassociation"), group));
}

/* A group has the stride of its innermost dimension whose size is not 1. */
static bool lower_collapse(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor source = source_of(state, op);
    irk_descriptor view = view_of(state, op, &source);
    LLVMValueRef one = irk_i64(state, 1);
    irk_use_attribute(state, op, "reassociation"); /* With the rank 0, it has no groups. */
    for (uint32_t group = 0, from = 0; group < view.rank; group++) {
        view.sizes[group] = one;
        view.strides[group] = one;
        for (uint32_t end = from + group_size(state, op, group); from < IRK_MIN(end, source.rank); from++) {
            LLVMValueRef is_unit = BUILD(ICmp, LLVMIntEQ, source.sizes[from], one);
            view.sizes[group] = BUILD(Mul, view.sizes[group], source.sizes[from]);
            view.strides[group] = BUILD(Select, is_unit, view.strides[group], source.strides[from]);
        }
    }
    return irk_define(state, op, irk_descriptor_pack(state, &view));
}

static bool lower_expansion(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor source = source_of(state, op);
    irk_descriptor view = view_of(state, op, &source);
    read_mixed_list(state, op, "static_output_shape", "output_shape", view.sizes);
    irk_descriptor_lay_out(state, &view);
    view.offset = source.offset;
    irk_use_attribute(state, op, "reassociation");
    for (uint32_t group = source.rank, to = view.rank; group-- > 0;) {
        LLVMValueRef stride = source.strides[group];
        for (uint32_t left = group_size(state, op, group); left > 0 && to > 0; left--) {
            view.strides[--to] = stride;
            stride = BUILD(Mul, stride, view.sizes[to]);
        }
    }
    return irk_define(state, op, irk_descriptor_pack(state, &view));
}

const irk_op_lowering irk_lower_memref_views[] = {
    {.name = "memref.cast", .lower = lower_identity},
    {.name = "memref.assume_alignment", .lower = lower_identity, .callee = "alignment"},
    {.name = "memref.distinct_objects", .lower = lower_identity},
    {.name = "memref.prefetch", .lower = lower_identity, .callee = "isDataCache isWrite localityHint"},
    {.name = "vector.shape_cast", .lower = lower_identity},
    {.name = "memref.memory_space_cast", .lower = lower_space_cast},
    {.name = "memref.dim", .lower = lower_dimension},
    {.name = "memref.rank", .lower = lower_rank},
    {.name = "memref.extract_aligned_pointer_as_index", .lower = lower_pointer_as_index},
    {.name = "memref.extract_strided_metadata", .lower = lower_metadata},
    {.name = "memref.subview", .lower = lower_subview},
    {.name = "memref.reinterpret_cast", .lower = lower_reinterpret_cast},
    {.name = "memref.view", .lower = lower_byte_view},
    {.name = "memref.transpose", .lower = lower_transpose},
    {.name = "memref.collapse_shape", .lower = lower_collapse},
    {.name = "memref.expand_shape", .lower = lower_expansion},
    {0},
};
