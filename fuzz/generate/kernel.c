/* A kernel, and the driver that fills its buffers, calls it and sums up what they hold afterwards. */
#include "fuzz/generate/kernel.h"

#include <inttypes.h>
#include <stdarg.h>

#define SQUARE "memref<8x8xi64, strided<[8, 1], offset: ?>>"
#define TURNED "memref<8x8xi64, strided<[1, 8], offset: ?>>"
#define SHIFTED "memref<48xi64, strided<[1], offset: ?>>"
#define SPREAD "memref<30xi64, strided<[2], offset: ?>>"

enum {
    BUFFER_LENGTH = 64,
    MOST_RUNS = 20 * 20 * 20, /* Of one op in one call. */
};

irk_name irk_kernel_value(irk_kernel *kernel, const char *format, ...) {
    irk_buffer_format(&kernel->text, "%%v%u = ", irk_kernel_new_name(kernel));
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&kernel->text, format, arguments);
    va_end(arguments);
    irk_buffer_append_text(&kernel->text, "\n");
    return kernel->last_name;
}

irk_name irk_kernel_constant(irk_kernel *kernel, const char *type, int64_t number) {
    return irk_kernel_value(kernel, "arith.constant %" PRId64 " : %s", number, type);
}

irk_name irk_kernel_hidden(irk_kernel *kernel, const char *type, int64_t number) {
    const char *cast = !strcmp(type, "index") ? "index_cast" : !strcmp(type, "i64") ? "bitcast" : "trunci";
    irk_name zero = irk_kernel_value(kernel, "arith.%s %%zero : i64 to %s", cast, type);
    irk_name constant = irk_kernel_constant(kernel, type, number);
    return irk_kernel_value(kernel, "arith.addi %%v%u, %%v%u : %s", zero, constant, type);
}

void irk_kernel_mix(irk_kernel *kernel, irk_name value) {
    irk_name scaled = irk_kernel_value(kernel, "arith.muli %%v%u, %%factor : i64", kernel->sum);
    kernel->sum = irk_kernel_value(kernel, "arith.addi %%v%u, %%v%u : i64", scaled, value);
}

static irk_kernel_view add_matrix(irk_kernel *kernel, irk_name buffer) {
    irk_name square = irk_kernel_value(
        kernel, "memref.expand_shape %%v%u [[0, 1]] output_shape [8, 8] : " IRK_KERNEL_BUFFER " into " SQUARE,
        buffer);
    if (!irk_one_in(kernel->choices, 3)) {
        return (irk_kernel_view){SQUARE, 2, 8, true, square};
    }
    return (irk_kernel_view){
        TURNED, 2, 8, false,
        irk_kernel_value(kernel, "memref.transpose %%v%u (i, j) -> (j, i) : " SQUARE " to " TURNED, square)};
}

/* The buffers are `%v1` and `%v2`. */
static irk_kernel_view add_view(irk_kernel *kernel, irk_name buffer) {
    uint32_t offset = irk_choose(kernel->choices, 4);
    switch (irk_choose(kernel->choices, 9)) {
    case 0:
        return (irk_kernel_view){
            SHIFTED, 1, 48, true,
            irk_kernel_value(kernel, "memref.subview %%v%u[%u] [48] [1] : " IRK_KERNEL_BUFFER " to " SHIFTED,
                             buffer, offset)};
    case 1:
        return (irk_kernel_view){
            SPREAD, 1, 30, false,
            irk_kernel_value(kernel, "memref.subview %%v%u[%u] [30] [2] : " IRK_KERNEL_BUFFER " to " SPREAD,
                             buffer, offset)};
    case 2:
    case 3:
        return add_matrix(kernel, buffer);
    case 4:
        buffer = irk_kernel_value(kernel, "arith.select %%v%u, %%v1, %%v2 : " IRK_KERNEL_BUFFER,
                                  irk_kernel_hidden(kernel, "i1", offset % 2));
        break;
    default:
        break;
    }
    return (irk_kernel_view){IRK_KERNEL_BUFFER, 1, BUFFER_LENGTH, true, buffer};
}

static void write_kernel(irk_kernel *kernel, bool is_apart) {
    const char *promise = is_apart ? " {llvm.noalias}" : "";
    irk_buffer_format(&kernel->text,
                      "func.func private @kernel%u(%%v1: " IRK_KERNEL_BUFFER "%s, %%v2: " IRK_KERNEL_BUFFER
                      "%s, %%v3: i64, %%zero: i64) -> i64 {\n"
                      "%%factor = arith.constant 1099511628211 : i64\n",
                      kernel->number, promise, promise);
    kernel->sum = kernel->last_name = 3;
    kernel->views[0] = add_view(kernel, 1);
    kernel->views[1] = add_view(kernel, irk_one_in(kernel->choices, 3) ? 1 : 2);
    irk_kernel_add_loops(kernel);
    irk_buffer_format(&kernel->text, "return %%v%u : i64\n}\n", kernel->sum);
}

/* Its buffer is so large that the stack overflows if a loop piles up some hundred of them. */
static void write_scratch(irk_kernel *kernel) {
    irk_buffer_format(&kernel->text,
                      "func.func private @scratch%u(%%value: i64, %%zero: i64) -> i64 {\n"
                      "%%buffer = memref.alloca() : memref<8192xi64>\n"
                      "%%first = arith.constant 0 : index\n"
                      "%%hidden = arith.index_cast %%zero : i64 to index\n"
                      "memref.store %%value, %%buffer[%%hidden] : memref<8192xi64>\n"
                      "%%same = memref.load %%buffer[%%first] : memref<8192xi64>\n"
                      "return %%same : i64\n}\n",
                      kernel->number);
}

/* The zero comes from a public global, which anyone might have written. */
static void write_driver(irk_kernel *kernel, uint32_t first_offset, uint32_t second_offset) {
    irk_buffer_format(
        &kernel->text,
        "memref.global @zero%u : memref<i64> = dense<0>\n"
        "func.func private @driver%u(%%seed: i64) -> i64 {\n"
        "%%global = memref.get_global @zero%u : memref<i64>\n"
        "%%zero = memref.load %%global[] : memref<i64>\n"
        "%%start = arith.constant 0 : index\n"
        "%%end = arith.constant 128 : index\n"
        "%%one = arith.constant 1 : index\n"
        "%%factor = arith.constant 6364136223846793005 : i64\n"
        "%%all = memref.alloc() : memref<128xi64>\n"
        "%%last = scf.for %%i = %%start to %%end step %%one iter_args(%%old = %%seed) -> i64 {\n"
        "%%scaled = arith.muli %%old, %%factor : i64\n"
        "%%new = arith.addi %%scaled, %%factor : i64\n"
        "memref.store %%new, %%all[%%i] : memref<128xi64>\n"
        "scf.yield %%new : i64\n}\n"
        "%%at_a = arith.constant %u : index\n"
        "%%at_b = arith.constant %u : index\n"
        "%%a = memref.subview %%all[%%at_a] [64] [1] : memref<128xi64> to " IRK_KERNEL_BUFFER "\n"
        "%%b = memref.subview %%all[%%at_b] [64] [1] : memref<128xi64> to " IRK_KERNEL_BUFFER "\n"
        "%%result = call @kernel%u(%%a, %%b, %%last, %%zero) : (" IRK_KERNEL_BUFFER ", " IRK_KERNEL_BUFFER
        ", i64, i64) -> i64\n"
        "%%sum = scf.for %%i = %%start to %%end step %%one iter_args(%%old = %%result) -> i64 {\n"
        "%%element = memref.load %%all[%%i] : memref<128xi64>\n"
        "%%scaled = arith.muli %%old, %%factor : i64\n"
        "%%new = arith.xori %%scaled, %%element : i64\n"
        "scf.yield %%new : i64\n}\n"
        "memref.dealloc %%all : memref<128xi64>\n"
        "return %%sum : i64\n}\n",
        kernel->number, kernel->number, kernel->number, first_offset, second_offset, kernel->number);
}

static void write_functions(irk_kernel *kernel) {
    bool is_apart = irk_one_in(kernel->choices, 2);
    uint32_t first_offset = is_apart ? 0 : irk_choose(kernel->choices, 3);
    uint32_t second_offset = is_apart ? BUFFER_LENGTH : irk_choose(kernel->choices, 3);
    write_kernel(kernel, is_apart);
    if (kernel->uses_scratch) {
        write_scratch(kernel);
    }
    write_driver(kernel, first_offset, second_offset);
}

irk_status irk_add_kernel(irk_generator *generator) {
    irk_context *context = generator->module->context;
    irk_kernel kernel = {generator->choices, generator->dialects, generator->callees.count,
                         .release = generator->release, .text.context = context};
    write_functions(&kernel);
    irk_module *parsed = NULL;
    irk_status status = irk_read_generated(&kernel.text, &parsed);
    if (status == IRK_OK) {
        irk_block body = irk_op_entry_block(irk_module_root(generator->module), 0);
        irk_op driver = {0};
        IRK_FOR_EACH_OP(symbol, irk_op_entry_block(irk_module_root(parsed), 0)) {
            driver = irk_op_clone(symbol, irk_at_end(body), NULL);
        }
        uint64_t op_count = 0;
        IRK_WALK_MODULE(op, parsed) {
            op_count++;
        }
        generator->op_count += op_count;
        bool is_listed =
            irk_vector_push(context, &generator->callees, (irk_callee){driver, op_count * MOST_RUNS});
        status = is_listed ? irk_module_status(generator->module) : IRK_NO_MEMORY;
    }
    irk_module_destroy(parsed);
    irk_buffer_free(&kernel.text);
    return status;
}
