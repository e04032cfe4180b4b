/* What a function on a GPU has besides its body: how it is launched, and its buffers. */
#include "irkit/symbols.h"
#include "passes/amdgpu/workgroup.h"
#include "passes/llvm/gpu.h"

#include <stdio.h>

void irk_add_function_setting(irk_lowering *state, LLVMValueRef function, irk_string name, irk_string value) {
    LLVMAttributeRef attribute = LLVM(CreateStringAttribute)(state->context, name.data, (unsigned)name.size,
                                                             value.data, (unsigned)value.size);
    LLVM(AddAttributeAtIndex)(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, attribute);
}

static bool mark_workgroup(irk_lowering *state, irk_op source, LLVMValueRef function, bool is_kernel) {
    bool is_stated = false;
    for (const char *const *name = irk_workgroup_attributes; *name; name++) {
        is_stated = irk_use_attribute(state, source, *name).id || is_stated;
    }
    irk_workgroup group = irk_workgroup_of(source);
    if (group.fault) {
        return irk_refuse(
            state, source,
            "its '%s' must allow a workgroup of 1 to %d lanes that its other attributes allow too",
            group.fault, IRK_LARGEST_WORKGROUP);
    }
    if (is_stated || is_kernel) {
        char range[32];
        (void)snprintf(range, sizeof range, "%u,%u", group.least, group.most);
        irk_add_function_setting(state, function, IRK_LITERAL("amdgpu-flat-work-group-size"),
                                 irk_string_of(range));
    }
    if (group.sizes[0]) {
        LLVMMetadataRef parts[IRK_COUNT_OF(group.sizes)];
        for (size_t i = 0; i < IRK_COUNT_OF(parts); i++) {
            parts[i] = LLVM(ValueAsMetadata)(irk_i32(state, group.sizes[i]));
        }
        LLVM(GlobalSetMetadata)(function, irk_metadata_kind(state, "reqd_work_group_size"),
                                LLVM(MDNodeInContext2)(state->context, parts, IRK_COUNT_OF(parts)));
    }
    return true;
}

/* The op's attribute, if it has one, must be of this kind. */
static irk_attribute use_of_kind(irk_lowering *state, irk_op op, const char *name, irk_entry_kind kind) {
    irk_attribute value = irk_use_attribute(state, op, name);
    if (value.id && irk_attribute_kind(state->module, value) != kind) {
        irk_refuse(state, op, "its '%s' must be %s", name,
                   kind == IRK_ATTRIBUTE_STRING ? "a string" : "a number");
    }
    return value;
}

static void mark_settings(irk_lowering *state, irk_op source, LLVMValueRef function) {
    static const char *const copied[][2] = {{"denormal_fp_math", "denormal-fp-math"},
                                            {"denormal_fp_math_f32", "denormal-fp-math-f32"}};
    for (size_t i = 0; i < IRK_COUNT_OF(copied); i++) {
        irk_attribute value = use_of_kind(state, source, copied[i][0], IRK_ATTRIBUTE_STRING);
        if (value.id) {
            irk_add_function_setting(state, function, irk_string_of(copied[i][1]),
                                     irk_attribute_string(state->module, value));
        }
    }
    use_of_kind(state, source, "rocdl.waves_per_eu", IRK_ATTRIBUTE_INTEGER);
    uint32_t waves = irk_workgroup_of(source).waves;
    if (waves) {
        char count[16];
        (void)snprintf(count, sizeof count, "%u", waves);
        irk_add_function_setting(state, function, IRK_LITERAL("amdgpu-waves-per-eu"), irk_string_of(count));
    }
}

bool irk_mark_gpu_function(irk_lowering *state, irk_op source, LLVMValueRef function) {
    bool is_kernel = irk_use_attribute(state, source, "gpu.kernel").id;
    is_kernel = irk_use_attribute(state, source, "rocdl.kernel").id || is_kernel ||
                irk_is_exported_kernel(state, source);
    if (is_kernel) {
        irk_attribute uniform =
            use_of_kind(state, source, "rocdl.uniform_work_group_size", IRK_ATTRIBUTE_INTEGER);
        bool is_uniform = !uniform.id || irk_attribute_integer(state->module, uniform);
        LLVM(SetFunctionCallConv)(function, LLVMAMDGPUKERNELCallConv);
        irk_add_function_setting(state, function, IRK_LITERAL("uniform-work-group-size"),
                                 irk_string_of(is_uniform ? "true" : "false"));
    }
    /* A function that waits at a barrier must not be called under other conditions than the source has. */
    LLVM(AddAttributeAtIndex)(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                              irk_llvm_attribute(state, IRK_LITERAL("convergent"), 0));
    mark_settings(state, source, function);
    return mark_workgroup(state, source, function, is_kernel) &&
           irk_obey_translation_info(state, source, function) && state->status == IRK_OK;
}

LLVMValueRef irk_workgroup_memory(irk_lowering *state, irk_type type, uint64_t count, unsigned alignment) {
    irk_buffer name = {.context = state->module->context};
    irk_buffer_format(&name, "__wg_%.*s",
                      IRK_SPELL(irk_symbol_name(state->source))); /* LLVM numbers the rest. */
    LLVMTypeRef array = LLVM(ArrayType2)(irk_abi_type(state, irk_type_element(state->module, type)), count);
    LLVMValueRef global =
        LLVM(AddGlobalInAddressSpace)(state->target, array, irk_buffer_text(&name),
                                      LLVM(GetPointerAddressSpace)(irk_llvm_pointer_type(state, type)));
    irk_buffer_free(&name);
    LLVM(SetLinkage)(global, LLVMInternalLinkage);
    LLVM(SetInitializer)(global, LLVM(GetUndef)(array));
    LLVM(SetAlignment)(global, alignment);
    return global;
}

bool irk_define_attributions(irk_lowering *state, irk_op source) {
    irk_module *module = state->module;
    irk_block entry = irk_op_entry_block(source, 0);
    uint32_t first = irk_type_input_count(
        module, irk_attribute_type(module, irk_use_attribute(state, source, "function_type")));
    uint32_t shared_count = (uint32_t)irk_use_integer(state, source, "workgroup_attributions", 0);
    for (uint32_t i = 0; first + i < irk_block_argument_count(entry); i++) {
        irk_value buffer = irk_block_argument(entry, first + i);
        irk_type type = irk_value_type(buffer);
        if (!irk_llvm_type_for(state, source, type) || !irk_memref_is_bare(state, type)) {
            return irk_refuse(state, source, "its buffers must have static shapes and no layout");
        }
        bool is_shared = i < shared_count;
        irk_attribute all =
            irk_use_attribute(state, source, is_shared ? "workgroup_attrib_attrs" : "private_attrib_attrs");
        irk_attribute own = irk_array_element(module, all, is_shared ? i : i - shared_count);
        unsigned alignment = (unsigned)irk_attribute_integer(
            module, irk_dictionary_find(module, own, IRK_LITERAL("llvm.align")));
        if (alignment & (alignment - 1)) {
            return irk_refuse(state, source, "the alignment of a buffer must be a power of two");
        }
        LLVMValueRef memory =
            is_shared
                ? irk_workgroup_memory(state, type, (uint64_t)irk_type_element_count(module, type), alignment)
                : irk_stack_memory(state, type, irk_i64(state, irk_type_element_count(module, type)),
                                   alignment);
        state->values[buffer.index] = irk_descriptor_around(state, type, memory);
    }
    return true;
}
