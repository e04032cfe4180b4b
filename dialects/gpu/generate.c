/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"
#include "ir/entries/parameters.h"
#include "irkit/symbols.h"

enum {
    LAUNCH_ARGUMENT_COUNT = 12, /* The place and the size of the block and of the grid. */
};

static void draw_all_reduce(irk_sketch *sketch) {
    irk_sketch_create(sketch);
}

static void draw_kernel(irk_sketch *sketch) {
    irk_give(sketch, "function_type = () -> (); gpu.kernel = unit; workgroup_attributions = 0");
    irk_set_function_type(sketch, irk_sketch_function(sketch, "gpu.return", "gpu.return", 0));
}

static void draw_module(irk_sketch *sketch) {
    irk_sketch_enter(sketch, 0, NULL);
    irk_sketch_add(sketch, "gpu.func", NULL, NULL);
    irk_sketch_leave(sketch, NULL, NULL);
}

static void draw_launch(irk_sketch *sketch) {
    irk_type_list arguments = irk_indices_and(sketch->module, LAUNCH_ARGUMENT_COUNT, NULL);
    sketch->allows_blocks = true;
    irk_sketch_region(sketch, 0, &arguments, "gpu.terminator", NULL);
}

static void draw_launch_func(irk_sketch *sketch) {
    irk_module *module = sketch->module;
    irk_op holder = irk_draw_symbol(sketch, "gpu.module");
    if (!holder.index) {
        return;
    }
    irk_op kernel = irk_block_last_op(irk_op_entry_block(holder, 0));
    irk_block entry = irk_op_is(kernel, "gpu.func") ? irk_op_entry_block(kernel, 0) : (irk_block){0};
    if (!entry.index || !irk_op_is(irk_op_parent(holder), "builtin.module")) {
        irk_sketch_abandon(sketch);
        return;
    }
    const irk_string names[] = {irk_symbol_name(holder), irk_symbol_name(kernel)};
    irk_give_attribute(sketch, "kernel", irk_symbol_reference(module, names, IRK_COUNT_OF(names)));
    for (uint32_t i = 0; i < irk_block_argument_count(entry); i++) {
        irk_give_type(sketch, "kernelOperands", irk_value_type(irk_block_argument(entry, i)));
    }
    irk_op_set_attribute(irk_op_parent(holder), IRK_LITERAL("gpu.container_module"),
                         irk_unit_attribute(module));
}

static void draw_warp(irk_sketch *sketch) {
    irk_type_list whole = irk_one_type(irk_sketch_type(sketch, "vector<64x$E>"));
    irk_sketch_region(sketch, 0, NULL, "gpu.yield", &whole);
}

/* The verifier does not look inside the type of a matrix. */
static bool admits(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    if (!irk_node_is(node, "!gpu.mma_matrix")) {
        return true;
    }
    const irk_node *element = irk_parameter_of(module, node, "elementType");
    return element->kind == IRK_TYPE_FLOAT && element->numbers[0] >= IRK_F16 &&
           element->numbers[0] <= IRK_F64;
}

#define MATRIX(role) " : !gpu.mma_matrix<16x16x{f16|f32}, \"" role "Op\">; "
#define ASYNC "; {asyncToken|asyncToken; asyncDependencies|}"

static const irk_guide guides[] = {
    {"all_reduce", "op", draw_all_reduce},
    {"alloc", .parts = "memref : memref<$S$E>; dynamicSizes ? memref" ASYNC},
    {"binary", .draw = irk_sketch_abandon},
    {"dynamic_shared_memory", .parts = "resultMemref : memref<?xi8, #gpu.address_space<workgroup>>"},
    {"func", .draw = draw_kernel},
    {"launch", ASYNC, draw_launch},
    {"launch_func", "gridSizeX : index" ASYNC, draw_launch_func},
    {"memcpy", .parts = "dst; src : $A" ASYNC},
    {"memset", .parts = "dst; value : $E" ASYNC},
    {"module", .draw = draw_module},
    {"rotate", .parts = "offset = {0|1|3} : i32; width = {4|32} : i32"},
    {"subgroup_mma_compute", .parts = "opA" MATRIX("A") "opB" MATRIX("B") "opC" MATRIX("C")},
    {"subgroup_mma_constant_matrix", .parts = "res" MATRIX("C")},
    {"subgroup_mma_elementwise", .parts = "args" MATRIX("C") "args" MATRIX("C") "res" MATRIX("C")},
    {"subgroup_mma_extract_thread_local", .parts = "matrix" MATRIX("A") "indices"},
    {"subgroup_mma_insert_thread_local", .parts = "matrix" MATRIX("C") "res" MATRIX("C") "indices"},
    {"subgroup_mma_load_matrix",
     .parts = "srcMemref : memref<$nx$ox{f16|f32}>; indices @ srcMemref; res" MATRIX("{A|B|C}")},
    {"subgroup_mma_store_matrix",
     .parts = "dstMemref : memref<$nx$ox{f16|f32}>; indices @ dstMemref; src" MATRIX("C")},
    {"warp_execute_on_lane_0", "warp_size = 32; results : vector<{2|64}x$E>", draw_warp},
};

const irk_guidebook irk_gpu_guidebook = {IRK_GUIDES(guides), .brings = IRK_BRINGS_MEMREFS,
                                         .left_out = "hostShared", .admits = admits};
