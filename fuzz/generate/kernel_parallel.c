/* Sibling loops whose points may run in any order. */
#include "fuzz/generate/kernel.h"

/* Each point updates an element of its own, so the order of the points does not matter. */
static void write_parallel_loop(irk_kernel *kernel, const irk_kernel_range *ranges, bool is_forall) {
    irk_name row = irk_kernel_new_name(kernel);
    irk_name column = irk_kernel_new_name(kernel);
    irk_buffer_format(
        &kernel->text, "scf.%s (%%v%u, %%v%u) = (%%v%u, %%v%u) to (%%v%u, %%v%u) step (%%v%u, %%v%u) {\n",
        is_forall ? "forall" : "parallel", row, column, ranges[0].bounds[0], ranges[1].bounds[0],
        ranges[0].bounds[1], ranges[1].bounds[1], ranges[0].stride, ranges[1].stride);
    irk_name width = irk_kernel_constant(kernel, "index", 7);
    irk_name offset = irk_kernel_constant(kernel, "index", irk_choose(kernel->choices, 4) / 3);
    irk_name index = irk_kernel_value(kernel, "arith.muli %%v%u, %%v%u : index", row, width);
    index = irk_kernel_value(kernel, "arith.addi %%v%u, %%v%u : index", index, column);
    index = irk_kernel_value(kernel, "arith.addi %%v%u, %%v%u : index", index, offset);
    irk_name buffer = 1 + irk_choose(kernel->choices, 2);
    irk_name old = irk_kernel_value(kernel, "memref.load %%v%u[%%v%u] : " IRK_KERNEL_BUFFER, buffer, index);
    irk_name key = irk_kernel_constant(kernel, "i64", irk_choose(kernel->choices, 256));
    irk_name value = irk_kernel_value(kernel, "arith.muli %%v%u, %%factor : i64", old);
    value = irk_kernel_value(kernel, "arith.addi %%v%u, %%v%u : i64", value, key);
    irk_buffer_format(&kernel->text,
                      "memref.store %%v%u, %%v%u[%%v%u] : " IRK_KERNEL_BUFFER "\n} {fuzz.outer}\n", value,
                      buffer, index);
}

void irk_kernel_add_parallel_loops(irk_kernel *kernel, bool is_forall) {
    irk_kernel_range ranges[2];
    for (size_t i = 0; i < IRK_COUNT_OF(ranges); i++) {
        ranges[i] = irk_kernel_plain_range(kernel->choices);
        ranges[i].trips = IRK_MIN(ranges[i].trips, (uint32_t)(6 / ranges[i].step));
        ranges[i].trips = irk_one_in(kernel->choices, 4) ? 1 : IRK_MAX(ranges[i].trips, is_forall);
        irk_kernel_write_control(kernel, &ranges[i]);
    }
    write_parallel_loop(kernel, ranges, is_forall);
    write_parallel_loop(kernel, ranges, is_forall);
}
