/* A kernel in IREE's wrapper. A binding is a pointer to global memory. */
#include "ir/entries/parameters.h"
#include "irkit/symbols.h"
#include "passes/amdgpu/workgroup.h"
#include "passes/llvm/gpu.h"

bool irk_is_exported_kernel(irk_lowering *state, irk_op function) {
    irk_op executable = irk_op_parent(irk_op_parent(function));
    if (!executable.index || !irk_op_is(executable, "stream.executable")) {
        return false;
    }
    IRK_FOR_EACH_OP(op, irk_op_entry_block(executable, 0)) {
        irk_string name = irk_attribute_string(state->module, irk_op_attribute(op, "function_ref"));
        if (irk_op_is(op, "stream.executable.export") && irk_string_equal(name, irk_symbol_name(function))) {
            return true;
        }
    }
    return false;
}

static bool pass_settings(irk_lowering *state, irk_op source, LLVMValueRef function, irk_attribute settings) {
    for (uint32_t i = 0; i < irk_attribute_count(state->module, settings); i++) {
        irk_named_attribute entry = irk_dictionary_entry(state->module, settings, i);
        if (irk_attribute_kind(state->module, entry.value) != IRK_ATTRIBUTE_STRING) {
            return irk_refuse(state, source, "'%.*s' in its 'llvm_func_attrs' must be a string",
                              IRK_SPELL(entry.name));
        }
        irk_add_function_setting(state, function, entry.name,
                                 irk_attribute_string(state->module, entry.value));
    }
    return true;
}

static bool obey_configuration(irk_lowering *state, irk_op source, LLVMValueRef function) {
    irk_attribute configuration = {irk_translation_part(source, "configuration")->id};
    bool is_going = true;
    for (uint32_t i = 0; i < irk_attribute_count(state->module, configuration) && is_going; i++) {
        irk_named_attribute entry = irk_dictionary_entry(state->module, configuration, i);
        if (irk_string_is(entry.name, "llvm_func_attrs") &&
            irk_attribute_kind(state->module, entry.value) == IRK_ATTRIBUTE_DICTIONARY) {
            is_going = pass_settings(state, source, function, entry.value);
        } else if (!irk_string_is(entry.name, "waves_per_eu")) { /* That is part of the workgroup. */
            is_going = irk_refuse(state, source, "irkit cannot honour '%.*s' in its 'translation_info'",
                                  IRK_SPELL(entry.name));
        }
    }
    return is_going;
}

bool irk_obey_translation_info(irk_lowering *state, irk_op source, LLVMValueRef function) {
    const irk_node *info =
        irk_attribute_node(state->module, irk_use_attribute(state, source, "translation_info"));
    if (info->kind == IRK_ABSENT) {
        return true;
    }
    if (!irk_node_is(info, "#iree_codegen.translation_info") ||
        irk_translation_part(source, "pipeline")->id || irk_translation_part(source, "codegen_spec")->id) {
        return irk_refuse(state, source, "its 'translation_info' must have the pipeline None");
    }
    int64_t lanes = irk_parameter_number(state->module, info, "subgroup_size");
    if (lanes && lanes != state->gpu.machine->lanes) {
        return irk_refuse(state, source, "its 'subgroup_size' must be %u", state->gpu.machine->lanes);
    }
    return obey_configuration(state, source, function);
}

/* Dimensions that the type leaves open take the op's sizes, and lie in row-major order. */
static bool size_view(irk_lowering *state, irk_op op, irk_descriptor *view) {
    uint32_t next = irk_op_span(op, "dynamic_dims").start;
    for (uint32_t i = 0; i < view->rank; i++) {
        if (!view->sizes[i] && next == irk_op_operand_count(op)) {
            return irk_refuse(state, op, "it needs a size for each dynamic dimension");
        }
        view->sizes[i] = view->sizes[i] ? view->sizes[i] : irk_lowered_operand(state, op, next++);
    }
    LLVMValueRef stride = irk_i64(state, 1);
    for (uint32_t i = view->rank; i-- > 0;) {
        view->strides[i] = view->strides[i] ? view->strides[i] : stride;
        stride = BUILD(Mul, view->strides[i], view->sizes[i]);
    }
    return true;
}

/* The first element lies at the op's offset in bytes. As in IREE, a dynamic offset in the type takes that up,
 * so that a cast to the offset 0 gives the binding's start. */
static bool lower_subspan(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_type type = irk_op_result_type(op, 0);
    if (irk_type_kind(state->module, type) != IRK_TYPE_MEMREF ||
        !irk_node_is(irk_type_node(state->module, irk_op_operand_type(op, 0)), "!stream.binding") ||
        LLVM(GetPointerAddressSpace)(irk_llvm_pointer_type(state, type)) > IRK_GLOBAL_POINTER) {
        return irk_refuse(state, op, "it must take a binding and give a memref in global memory");
    }
    irk_descriptor view = irk_descriptor_of_type(state, type);
    LLVMValueRef bytes = irk_lowered_group(state, op, "byte_offset");
    LLVMValueRef size = irk_element_size_of(state, view.element);
    view.offset = view.offset ? view.offset : BUILD(UDiv, bytes, size);
    LLVMValueRef rest = BUILD(Sub, bytes, BUILD(Mul, view.offset, size));
    LLVMValueRef start = BUILD(GEP2, irk_llvm_integer(state, 8), irk_lowered_operand(state, op, 0), &rest, 1);
    view.aligned = BUILD(PointerCast, start, irk_llvm_pointer_type(state, type));
    view.allocated = view.aligned;
    return size_view(state, op, &view) && irk_define(state, op, irk_descriptor_pack(state, &view));
}

const irk_op_lowering irk_lower_stream[] = {
    {.name = "stream.binding.subspan", .lower = lower_subspan},
    {0},
};
