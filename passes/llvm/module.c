/* Walks the modules that were selected, and sends each op to its dialect's table. */
#include "passes/llvm/gpu.h"

static const irk_op_lowering *find_row(irk_string name) {
    static const irk_op_lowering *const tables[] = {irk_lower_arith,
                                                    irk_lower_math,
                                                    irk_lower_control_flow,
                                                    irk_lower_scf,
                                                    irk_lower_calls,
                                                    irk_lower_memref_access,
                                                    irk_lower_memref_views,
                                                    irk_lower_vector_shapes,
                                                    irk_lower_vector_memory,
                                                    irk_lower_printing,
                                                    irk_lower_vector_reductions,
                                                    irk_lower_gpu,
                                                    irk_lower_lanes,
                                                    irk_lower_mfma,
                                                    irk_lower_buffers,
                                                    irk_lower_affine,
                                                    irk_lower_small_floats,
                                                    irk_lower_stream,
                                                    irk_lower_rocdl};
    for (size_t i = 0; i < IRK_COUNT_OF(tables); i++) {
        for (const irk_op_lowering *row = tables[i]; row->name; row++) {
            bool is_family = row->name[strlen(row->name) - 1] == '.';
            if (is_family ? irk_string_starts_with(name, row->name) : irk_string_is(name, row->name)) {
                return row;
            }
        }
    }
    return NULL;
}

static const irk_op_lowering *row_for(irk_lowering *state, const irk_op_kind *kind) {
    if (kind->index >= state->rows.count &&
        !irk_vector_resize(state->module->context, &state->rows, kind->index + 1)) {
        return NULL;
    }
    if (!state->rows.items[kind->index] && kind->definition) {
        state->rows.items[kind->index] = find_row(kind->name);
    }
    return state->rows.items[kind->index];
}

static bool needs_gpu(irk_string dialect) {
    return irk_string_is(dialect, "gpu") || irk_string_is(dialect, "amdgpu") ||
           irk_string_is(dialect, "rocdl") || irk_string_is(dialect, "stream");
}

static bool lower_op(irk_lowering *state, irk_op op) {
    const irk_op_lowering *row = row_for(state, irk_op_kind_of(op));
    if (!row) {
        return irk_refuse(state, op, "irkit has no lowering for it");
    }
    if (!state->is_for_gpu && needs_gpu(irk_op_kind_of(op)->dialect)) {
        return irk_refuse(state, op, "it runs on a GPU");
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        if (!irk_llvm_type_for(state, op, irk_op_result_type(op, i))) {
            return false;
        }
    }
    return row->lower(state, op, row) ? irk_settle_attributes(state, op)
                                      : irk_refuse(state, op, "this form of it is not supported");
}

bool irk_lower_block_body(irk_lowering *state, irk_block block) {
    IRK_FOR_EACH_OP(op, block) {
        if (irk_op_next(op).index && !lower_op(state, op)) {
            return false;
        }
    }
    return true;
}

/* A block is lowered after a block that leads to it, and so after all that dominate it. One that nothing
 * reaches is left out. */
bool irk_lower_region(irk_lowering *state, irk_region region) {
    irk_block_vector pending = {0};
    irk_block block = irk_region_first_block(region);
    bool is_going = true;
    while (is_going && block.index) {
        irk_op last = irk_block_last_op(block);
        for (uint32_t i = irk_op_successor_count(last); i-- > 0 && is_going;) {
            irk_block successor = irk_op_successor(last, i);
            if (!state->blocks[successor.index]) {
                state->blocks[successor.index] = irk_add_join(state, (irk_op){0}, successor);
                is_going = state->blocks[successor.index] &&
                           irk_vector_push(state->module->context, &pending, successor);
            }
        }
        is_going = is_going && irk_lower_block_body(state, block) && lower_op(state, last);
        block = pending.count ? irk_vector_pop(&pending) : (irk_block){0};
        if (is_going && block.index) {
            LLVM(PositionBuilderAtEnd)(state->builder, state->blocks[block.index]);
        }
    }
    irk_vector_free(state->module->context, &pending);
    return is_going;
}

/* A script, or the code of the other side, may stand beside what is compiled. */
static bool is_beside_the_program(irk_op op) {
    return irk_op_is(op, "gpu.module") || irk_string_is(irk_op_kind_of(op)->dialect, "transform") ||
           (irk_op_is(op, "builtin.module") && irk_op_attribute(op, "transform.with_named_sequence").id);
}

static bool declare_symbols(irk_lowering *state, irk_op table) {
    IRK_FOR_EACH_OP(op, irk_op_entry_block(table, 0)) {
        bool is_declared = is_beside_the_program(op);
        if (irk_op_is_function(op) || irk_op_is(op, "memref.global")) {
            is_declared = (irk_op_is_function(op) ? irk_declare_function : irk_define_global)(state, op);
        }
        if (!is_declared) {
            return irk_refuse(state, op, "only functions and globals can stand at the top of a module");
        }
    }
    return true;
}

static bool define_functions(irk_lowering *state, irk_op table) {
    IRK_FOR_EACH_OP(op, irk_op_entry_block(table, 0)) {
        if (irk_op_is_function(op) && !irk_define_function(state, op)) {
            return false;
        }
    }
    return true;
}

static void verify_target(irk_lowering *state, irk_op root) {
    char *message = NULL;
    if (LLVM(VerifyModule)(state->target, LLVMReturnStatusAction, &message)) {
        irk_refuse(state, root, "LLVM refuses the result: %.*s", (int)strcspn(message, "\n"), message);
    }
    LLVM(DisposeMessage)(message);
}

static bool settle_table(irk_lowering *state, irk_op table) {
    irk_use_attribute(state, table, "targets");           /* They chose the GPU. */
    irk_use_attribute(state, table, "offloadingHandler"); /* It tells the host how to load the code. */
    return irk_check_data_layout(state, table) && irk_settle_attributes(state, table);
}

irk_status irk_lower_module(irk_lowering *state) {
    bool is_going = true;
    for (uint32_t i = 0; i < state->tables.count && is_going; i++) {
        is_going =
            settle_table(state, state->tables.items[i]) && declare_symbols(state, state->tables.items[i]);
    }
    for (uint32_t i = 0; i < state->tables.count && is_going; i++) {
        is_going = define_functions(state, state->tables.items[i]);
    }
    if (is_going && irk_link_device_library(state)) {
        irk_define_runtime(state);
        verify_target(state, irk_module_root(state->module));
    }
    return state->status != IRK_OK ? state->status : irk_module_status(state->module);
}
