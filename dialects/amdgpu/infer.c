/* The result type of amdgpu.fat_raw_buffer_cast. */
#include "ir/analysis/infer.h"
#include "ir/entries/affine.h"
#include "ir/entries/spelling.h"
#include "ir/entries/type.h"

static bool are_contiguous(const irk_node *memref, const int64_t *strides) {
    int64_t wanted = 1;
    for (uint32_t i = memref->number_count; i-- > 0;) {
        if (strides[i] != wanted) {
            return false;
        }
        if (memref->numbers[i] == IRK_DYNAMIC ||
            __builtin_mul_overflow(wanted, memref->numbers[i], &wanted)) {
            return i == 0;
        }
    }
    return true;
}

/* The memref's strides from offset 0; none for the identity if that says the same. */
static bool reset_offset(irk_module *module, const irk_node *memref, irk_attribute *layout) {
    irk_number_vector strides = {0};
    int64_t offset = 0;
    if (irk_attribute_equal(module, *layout, irk_identity_map(module, memref->number_count))) {
        return true;
    }
    bool is_strided = irk_vector_resize(module->context, &strides, memref->number_count + 1ULL) &&
                      irk_memref_strides(module, (irk_type){memref->id}, &offset, strides.items);
    if (is_strided) {
        *layout = are_contiguous(memref, strides.items)
                      ? (irk_attribute){0}
                      : irk_strided_layout(module, 0, strides.items, memref->number_count);
    }
    irk_vector_free(module->context, &strides);
    return is_strided;
}

static bool fat_buffer_type(const irk_signature *signature, irk_type_vector *results) {
    irk_module *module = signature->module;
    const irk_node *source = irk_type_node(module, irk_signature_type(signature, "source"));
    irk_attribute layout = irk_node_attribute(source, 1);
    if (source->kind != IRK_TYPE_MEMREF ||
        (irk_signature_attribute(signature, "resetOffset").id && !reset_offset(module, source, &layout))) {
        return false;
    }
    irk_type type =
        irk_memref_type(module, source->numbers, source->number_count, irk_node_type(source, 0), layout,
                        irk_attribute_of_text(module, "#amdgpu.address_space<fat_raw_buffer>"));
    return irk_vector_push(module->context, results, type);
}

static const irk_op_hooks ops[] = {
    {"fat_raw_buffer_cast", .result_types = fat_buffer_type},
};

const irk_hook_table irk_amdgpu_infer = {IRK_OP_HOOKS(ops)};
