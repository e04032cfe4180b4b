/* A loop that carries a tensor, for the hoisting of subsets. */
#include "fuzz/generate/kernel.h"

/* Updates two elements of the tensor at `offset`, through a slice or a vector. */
static irk_name update_part(irk_kernel *kernel, irk_name tensor, irk_name offset) {
    if ((kernel->dialects & IRK_USES_VECTOR) && irk_one_in(kernel->choices, 2)) {
        irk_name part = irk_kernel_value(
            kernel,
            "vector.transfer_read %%v%u[%%v%u], %%zero {in_bounds = [true]} : tensor<8xi64>, vector<2xi64>",
            tensor, offset);
        irk_name square = irk_kernel_value(kernel, "arith.muli %%v%u, %%v%u : vector<2xi64>", part, part);
        part = irk_kernel_value(kernel, "arith.subi %%v%u, %%v%u : vector<2xi64>", part, square);
        return irk_kernel_value(
            kernel,
            "vector.transfer_write %%v%u, %%v%u[%%v%u] {in_bounds = [true]} : vector<2xi64>, tensor<8xi64>",
            part, tensor, offset);
    }
    irk_name part = irk_kernel_value(
        kernel, "tensor.extract_slice %%v%u[%%v%u] [2] [1] : tensor<8xi64> to tensor<2xi64>", tensor, offset);
    irk_name lane = irk_kernel_constant(kernel, "index", irk_choose(kernel->choices, 2));
    irk_kernel_mix(kernel,
                   irk_kernel_value(kernel, "tensor.extract %%v%u[%%v%u] : tensor<2xi64>", part, lane));
    part = irk_kernel_value(kernel, "tensor.insert %%v%u into %%v%u[%%v%u] : tensor<2xi64>", kernel->sum,
                            part, lane);
    return irk_kernel_value(
        kernel, "tensor.insert_slice %%v%u into %%v%u[%%v%u] [2] [1] : tensor<2xi64> into tensor<8xi64>",
        part, tensor, offset);
}

void irk_kernel_add_tensor_loop(irk_kernel *kernel) {
    irk_kernel_range range = irk_kernel_plain_range(kernel->choices);
    irk_kernel_write_control(kernel, &range);
    irk_name offsets[2];
    uint32_t count = 1 + irk_choose(kernel->choices, IRK_COUNT_OF(offsets));
    for (uint32_t i = 0; i < count; i++) {
        bool is_hidden = irk_one_in(kernel->choices, 4);
        offsets[i] = (is_hidden ? irk_kernel_hidden : irk_kernel_constant)(kernel, "index",
                                                                           irk_choose(kernel->choices, 4));
    }
    irk_name before = kernel->sum;
    irk_name start =
        irk_kernel_value(kernel, "arith.constant dense<[2, 3, 5, 7, 11, 13, 17, 19]> : tensor<8xi64>");
    irk_name counter = irk_kernel_new_name(kernel);
    irk_name tensor = irk_kernel_new_name(kernel);
    irk_name result = irk_kernel_value(
        kernel, "scf.for %%v%u = %%v%u to %%v%u step %%v%u iter_args(%%v%u = %%v%u) -> tensor<8xi64> {",
        counter, range.bounds[0], range.bounds[1], range.stride, tensor, start);
    for (uint32_t i = 0; i < count; i++) {
        tensor = update_part(kernel, tensor, offsets[i]);
    }
    irk_buffer_format(&kernel->text, "scf.yield %%v%u : tensor<8xi64>\n} {fuzz.outer}\n", tensor);
    kernel->sum = before;
    for (int64_t i = 0; i < 5; i++) {
        irk_name index = irk_kernel_constant(kernel, "index", i);
        irk_kernel_mix(
            kernel, irk_kernel_value(kernel, "tensor.extract %%v%u[%%v%u] : tensor<8xi64>", result, index));
    }
}
