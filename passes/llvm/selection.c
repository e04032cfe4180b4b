/* Decides which code of a module is compiled, and for what. */
#include "passes/llvm/compile.h"
#include "passes/llvm/gpu.h"

static bool add_table(irk_lowering *state, irk_op table) {
    if (!irk_vector_push(state->module->context, &state->tables, table)) {
        state->status = IRK_NO_MEMORY;
    }
    return state->status == IRK_OK;
}

/* IREE wraps a module of kernels in an executable. */
static bool add_wrapped_tables(irk_lowering *state, irk_op executable) {
    bool is_going = true;
    IRK_FOR_EACH_OP(op, irk_op_entry_block(executable, 0)) {
        is_going = is_going && (!irk_op_is(op, "builtin.module") || add_table(state, op));
    }
    return is_going;
}

static bool add_tables_of(irk_lowering *state, irk_op op) {
    return irk_op_is(op, "stream.executable") ? add_wrapped_tables(state, op)
                                              : !irk_op_is(op, "gpu.module") || add_table(state, op);
}

static bool list_gpu_tables(irk_lowering *state, irk_op root) {
    bool is_going = add_tables_of(state, root);
    IRK_FOR_EACH_OP(op, irk_op_entry_block(root, 0)) {
        is_going = is_going && add_tables_of(state, op);
    }
    return is_going;
}

static bool has_functions(irk_op root) {
    IRK_FOR_EACH_OP(op, irk_op_entry_block(root, 0)) {
        if (irk_op_is_function(op)) {
            return true;
        }
    }
    return false;
}

/* All modules go into one object, so their targets must agree. */
static bool take_target(irk_lowering *state, irk_op table, irk_buffer *why) {
    irk_attribute earlier = state->gpu.stated;
    if (!irk_target_take_module(&state->gpu, table, why)) {
        return irk_refuse(state, table, "%s", irk_buffer_text(why));
    }
    if (earlier.id && !irk_attribute_equal(state->module, earlier, state->gpu.stated)) {
        return irk_refuse(state, table, "its target differs from that of an earlier module");
    }
    return irk_check_stated_target(state, table);
}

static bool choose_gpu(irk_lowering *state, const char *cpu) {
    irk_buffer why = {.context = state->module->context};
    bool is_going = !cpu || irk_target_take_id(&state->gpu, irk_string_of(cpu), &why);
    if (!is_going) {
        state->status = irk_error(state->module->context, IRK_UNSUPPORTED, (irk_place){0},
                                  "cannot compile for '%s': %s", cpu, irk_buffer_text(&why));
    }
    for (uint32_t i = 0; i < state->tables.count && is_going; i++) {
        is_going = take_target(state, state->tables.items[i], &why);
    }
    irk_buffer_free(&why);
    return is_going && (state->gpu.machine ||
                        irk_refuse(state, state->tables.items[0], "name its GPU, as in --mcpu gfx942"));
}

bool irk_select_code(irk_lowering *state, const char *cpu, irk_side_choice side) {
    irk_op root = irk_module_root(state->module);
    if (!irk_op_has_trait(root, IRK_TRAIT_SYMBOL_TABLE)) {
        return irk_refuse(state, irk_block_first_op(irk_module_top_block(state->module)),
                          "the outermost op must be one module");
    }
    if (!list_gpu_tables(state, root)) {
        return false;
    }
    bool has_only_kernels = state->tables.count && (!has_functions(root) || irk_op_is(root, "gpu.module"));
    state->is_for_gpu = side == IRK_GPU_SIDE || irk_cpu_is_amdgpu(cpu) ||
                        (side == IRK_EITHER_SIDE && !cpu && has_only_kernels);
    state->is_whole_program = state->is_for_gpu;
    if (state->is_for_gpu) {
        return (state->tables.count || add_table(state, root)) && choose_gpu(state, cpu);
    }
    if (has_only_kernels) {
        return irk_refuse(state, state->tables.items[0], "name its GPU, as in --mcpu gfx942");
    }
    state->tables.count = 0;
    return add_table(state, root);
}
