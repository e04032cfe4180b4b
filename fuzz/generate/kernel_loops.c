/* The loops of a kernel. Those at the top of the function have `fuzz.outer`, by which scripts find them. */
#include "fuzz/generate/kernel.h"

enum {
    PILING_TRIPS = 200,
};

/* Opens an `scf.for` that carries the sum `carried` times, and returns the name of its results. */
static irk_name open_loop(irk_kernel *kernel, irk_kernel_range range, uint32_t carried) {
    irk_buffer *text = &kernel->text;
    irk_name results = carried ? irk_kernel_new_name(kernel) : 0;
    if (carried) {
        irk_buffer_format(text, "%%v%u:%u = ", results, carried);
    }
    range.counter = irk_kernel_new_name(kernel);
    irk_buffer_format(text, "scf.for %s%%v%u = %%v%u to %%v%u step %%v%u",
                      range.is_unsigned ? "unsigned " : "", range.counter, range.bounds[0], range.bounds[1],
                      range.stride);
    for (uint32_t i = 0; i < carried; i++) {
        irk_buffer_format(text, "%s%%v%u = %%v%u", i ? ", " : " iter_args(", irk_kernel_new_name(kernel),
                          kernel->sum);
    }
    irk_buffer_format(text, "%s : %s {\n",
                      carried == 2 ? ") -> (i64, i64)"
                      : carried    ? ") -> i64"
                                   : "",
                      range.type);
    kernel->sum = carried ? kernel->last_name : kernel->sum;
    kernel->loops[kernel->loop_count++] = range;
    kernel->is_dead |= !range.trips;
    return results;
}

static void close_loop(irk_kernel *kernel) {
    bool is_outer = !--kernel->loop_count && !kernel->branch_depth;
    irk_buffer_append_text(&kernel->text, is_outer ? "} {fuzz.outer}\n" : "}\n");
}

static void mix_counter(irk_kernel *kernel, const irk_kernel_range *loop) {
    const char *cast = !strcmp(loop->type, "index") ? "index_cast" : loop->width < 64 ? "extsi" : "bitcast";
    irk_kernel_mix(kernel,
                   irk_kernel_value(kernel, "arith.%s %%v%u : %s to i64", cast, loop->counter, loop->type));
}

/* What a tiled loop computes: how much of this step lies below the upper bound. */
static void mix_tile_size(irk_kernel *kernel, const irk_kernel_range *loop) {
    irk_name size = irk_kernel_value(
        kernel, "affine.min affine_map<(i)[end, step] -> (step, end - i)>(%%v%u)[%%v%u, %%v%u]",
        loop->counter, loop->bounds[1], loop->stride);
    irk_kernel_mix(kernel, irk_kernel_value(kernel, "arith.index_cast %%v%u : index to i64", size));
}

static void write_body(irk_kernel *kernel, uint32_t first_loop) {
    for (uint32_t i = first_loop; i < kernel->loop_count; i++) {
        const irk_kernel_range *loop = &kernel->loops[i];
        bool is_tiled =
            (kernel->dialects & IRK_USES_AFFINE) && loop->is_plain && loop->stride && loop->step > 1;
        (is_tiled ? mix_tile_size : mix_counter)(kernel, loop);
    }
    irk_kernel_add_statements(kernel);
}

/* Writes a perfect nest, and returns its last result or none. The sum stays what it was. A loop that carries
 * two values hands the one on to the other, a trip later. */
static irk_name write_nest(irk_kernel *kernel, const irk_kernel_range *ranges, uint32_t depth) {
    irk_name before = kernel->sum;
    bool was_dead = kernel->is_dead;
    uint32_t carried = irk_one_in(kernel->choices, 2) ? 0
                       : depth == 1                   ? 1 + irk_choose(kernel->choices, 2)
                                                      : 1;
    irk_name results[IRK_KERNEL_MOST_LOOPS] = {0};
    for (uint32_t i = 0; i < depth; i++) {
        results[i] = open_loop(kernel, ranges[i], carried);
    }
    irk_name earlier = kernel->sum - 1;
    write_body(kernel, kernel->loop_count - depth);
    if (!carried || irk_one_in(kernel->choices, 3)) {
        irk_kernel_add_store(kernel);
    }
    for (uint32_t i = depth; i-- > 0;) {
        if (carried == 2) {
            irk_buffer_format(&kernel->text, "scf.yield %%v%u, %%v%u : i64, i64\n", kernel->sum, earlier);
        } else if (carried) {
            irk_buffer_format(&kernel->text, "scf.yield %%v%u : i64\n", kernel->sum);
        }
        close_loop(kernel);
        kernel->sum = results[i];
    }
    kernel->sum = before;
    kernel->is_dead = was_dead;
    return carried == 2
               ? irk_kernel_value(kernel, "arith.subi %%v%u#0, %%v%u#1 : i64", results[0], results[0])
               : results[0];
}

/* Adds one nest, or two with the same bounds of which neither uses the other's result. */
static void add_siblings(irk_kernel *kernel, uint32_t count) {
    irk_kernel_range ranges[IRK_KERNEL_MOST_LOOPS];
    uint32_t depth = 1;
    while (kernel->loop_count + depth < IRK_KERNEL_MOST_LOOPS && irk_one_in(kernel->choices, 1 + depth)) {
        depth++;
    }
    for (uint32_t i = 0; i < depth; i++) {
        ranges[i] = irk_kernel_pick_range(kernel, i ? &ranges[0] : NULL);
        irk_kernel_write_control(kernel, &ranges[i]);
    }
    irk_name results[2] = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (i && irk_one_in(kernel->choices, 5)) {
            irk_name before = kernel->sum;
            irk_kernel_add_store(kernel);
            kernel->sum = before;
        }
        results[i] = write_nest(kernel, ranges, depth);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (results[i]) {
            irk_kernel_mix(kernel, results[i]);
        }
    }
}

void irk_kernel_add_nest(irk_kernel *kernel) {
    if (kernel->loop_count < IRK_KERNEL_MOST_LOOPS) {
        add_siblings(kernel, 1);
    }
}

static void add_calling_loop(irk_kernel *kernel) {
    irk_kernel_range range = {"index", 64, .step = 1, .trips = PILING_TRIPS};
    irk_kernel_write_control(kernel, &range);
    irk_name result = open_loop(kernel, range, 1);
    kernel->uses_scratch = true;
    irk_kernel_mix(kernel, irk_kernel_value(kernel, "func.call @scratch%u(%%v%u, %%zero) : (i64, i64) -> i64",
                                            kernel->number, kernel->sum));
    irk_buffer_format(&kernel->text, "scf.yield %%v%u : i64\n", kernel->sum);
    close_loop(kernel);
    kernel->sum = result;
}

static void add_affine_loop(irk_kernel *kernel) {
    irk_kernel_range range = irk_kernel_plain_range(kernel->choices);
    int upper = (int)IRK_MAX(irk_kernel_pick_upper_bound(kernel->choices, &range), 0);
    range.counter = irk_kernel_new_name(kernel);
    irk_name carried = irk_kernel_new_name(kernel);
    irk_name result = irk_kernel_value(
        kernel,
        "\"affine.for\"(%%v%u) <{lowerBoundMap = affine_map<() -> (%d)>, upperBoundMap = affine_map<() -> "
        "(%d)>, "
        "step = %d : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({\n^bb0(%%v%u: index, %%v%u: i64):",
        kernel->sum, (int)range.first, upper, (int)range.step, range.counter, carried);
    kernel->sum = carried;
    kernel->loops[kernel->loop_count++] = range;
    write_body(kernel, 0);
    irk_buffer_format(&kernel->text,
                      "\"affine.yield\"(%%v%u) : (i64) -> ()\n}) {fuzz.outer} : (i64) -> i64\n", kernel->sum);
    kernel->loop_count--;
    kernel->sum = result;
}

void irk_kernel_add_loops(irk_kernel *kernel) {
    uint32_t way = irk_choose(kernel->choices, 16);
    bool has_tensors = kernel->dialects & IRK_USES_TENSOR;
    if (way == 0) {
        add_calling_loop(kernel);
    } else if (way == 1 || (way < 5 && has_tensors)) {
        irk_kernel_add_parallel_loops(kernel, way > 1);
    } else if (way < 8 && has_tensors) {
        irk_kernel_add_tensor_loop(kernel);
    } else if (way < 10 && (kernel->dialects & IRK_USES_AFFINE)) {
        add_affine_loop(kernel);
    } else {
        add_siblings(kernel, 1 + (way % 2));
    }
}
