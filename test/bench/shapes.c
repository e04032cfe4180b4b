/* Inputs that each stress one thing which the large program does not. */
#include "test/bench/bench.h"

enum {
    DECIMAL_COUNT = 100, /* mlir-opt prints a longer constant in hex. */
    HEX_WORD_COUNT = 1 << 15,
    RESOURCE_WORD_COUNT = 8,
    VARIABLES_PER_FUNCTION = 3,
};

/* A number that looks random. */
static uint64_t scramble(uint64_t number) {
    number = (number + 1) * 0x9E3779B97F4A7C15U;
    return (number ^ (number >> 31U)) * 0xD6E8FEB86659FD93U;
}

static void write_hex(FILE *file, unsigned item, unsigned word_count) {
    for (unsigned word = 0; word < word_count; word++) {
        (void)fprintf(file, "%016jX", (uintmax_t)scramble(((uint64_t)item * word_count) + word));
    }
}

static void write_one_function(FILE *file, unsigned count) {
    bench_write_functions(file, count, count);
}

static void write_blocks(FILE *file, unsigned count) {
    (void)fputs("func.func @ladder(%v0: i64, %bound: i64) -> i64 {\n", file);
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file,
                      "  %%low%u = arith.cmpi ult, %%v%u, %%bound : i64\n"
                      "  cf.cond_br %%low%u, ^grow%u, ^next%u(%%v%u : i64)\n",
                      i, i, i, i, i, i);
        (void)fprintf(file,
                      "^grow%u:\n  %%more%u = arith.muli %%v%u, %%bound : i64\n"
                      "  cf.br ^next%u(%%more%u : i64)\n^next%u(%%v%u: i64):\n",
                      i, i, i, i, i, i, i + 1);
    }
    (void)fprintf(file, "  return %%v%u : i64\n}\n", count);
}

static void write_traced(FILE *file, unsigned count) {
    (void)fputs("func.func @traced() {\n", file);
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(
            file,
            "  %%t%u = \"trace.node\"() {label = \"block%u/dense\", serial = %u} : () -> tensor<8x%uxbf16> "
            "loc(callsite(\"dense%u\"(\"layers.py\":%u:9) at fused[\"net.py\":%u:5, \"run.py\":7:%u]))\n",
            i, i, i, i + 1, i, i, i, i);
    }
    (void)fputs("  return\n}\n", file);
}

static void write_described_function(FILE *file, unsigned number) {
    (void)fprintf(
        file,
        "#scope%u = #llvm.di_subprogram<id = distinct[%u]<>, compileUnit = #unit, scope = #source, "
        "name = \"g%u\", file = #source, line = %u, subprogramFlags = Definition, type = #signature>\n",
        number, number + 1, number, number + 1);
    (void)fprintf(file, "llvm.func @g%u(%%x0: i64) -> i64 {\n", number);
    for (unsigned i = 0; i < VARIABLES_PER_FUNCTION; i++) {
        (void)fprintf(
            file,
            "  %%x%u = llvm.mul %%x%u, %%x0 : i64 loc(fused<#scope%u>[\"g.c\":%u:%u])\n"
            "  llvm.intr.dbg.value #llvm.di_local_variable<scope = #scope%u, name = \"x%u\", type = #pair> "
            "= %%x%u : i64\n",
            i + 1, i, number, number + 1, i + 1, number, i, i + 1);
    }
    (void)fprintf(file, "  llvm.return %%x%d : i64\n} loc(fused<#scope%u>[\"g.c\":%u:1])\n",
                  VARIABLES_PER_FUNCTION, number, number + 1);
}

static void write_debug_info(FILE *file, unsigned count) {
    (void)fputs(
        "#source = #llvm.di_file<\"g.c\" in \"lib\">\n"
        "#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #source, "
        "isOptimized = true, emissionKind = Full>\n"
        "#long = #llvm.di_basic_type<tag = DW_TAG_base_type, name = \"long\", sizeInBits = 64>\n"
        "#low = #llvm.di_derived_type<tag = DW_TAG_member, name = \"low\", baseType = #long>\n"
        "#high = #llvm.di_derived_type<tag = DW_TAG_member, name = \"high\", baseType = #long>\n"
        "#pair = #llvm.di_composite_type<tag = DW_TAG_structure_type, name = \"pair\", elements = #low, "
        "#high>\n"
        "#signature = #llvm.di_subroutine_type<types = #long, #pair>\n",
        file);
    for (unsigned i = 0; i < count; i++) {
        write_described_function(file, i);
    }
}

static void write_tiny_functions(FILE *file, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file,
                      "func.func @small%u(%%x: f32) -> f32 {\n  %%y = call @small%u(%%x) : (f32) -> f32\n"
                      "  %%z = arith.addf %%x, %%y : f32\n  return %%z : f32\n}\n",
                      i, (unsigned)(scramble(i) % count));
    }
}

static void write_globals(FILE *file, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file, "memref.global \"private\" @cell%u : memref<3xi64> = dense<[0, %u, 1]>\n", i, i);
    }
    (void)fputs("func.func @reset(%value: i64, %where: index) {\n", file);
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file,
                      "  %%cell%u = memref.get_global @cell%u : memref<3xi64>\n"
                      "  memref.store %%value, %%cell%u[%%where] : memref<3xi64>\n",
                      i, i, i);
    }
    (void)fputs("  return\n}\n", file);
}

static void write_resources(FILE *file, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file,
                      "\"trace.weight\"() {data = dense_resource<bias%u> : tensor<%dxi64>} : () -> ()\n", i,
                      RESOURCE_WORD_COUNT);
    }
    (void)fputs("{-# dialect_resources: {builtin: {", file);
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file, "%s\nbias%u: \"0x08000000", i ? "," : "", i);
        write_hex(file, i, RESOURCE_WORD_COUNT);
        (void)fputc('"', file);
    }
    (void)fputs("}} #-}\n", file);
}

static void write_decimal_constants(FILE *file, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file, "memref.global constant @row%u : memref<%dxf32> = dense<[", i, DECIMAL_COUNT);
        for (unsigned j = 0; j < DECIMAL_COUNT; j++) {
            double value = (double)(int64_t)scramble((i * DECIMAL_COUNT) + j) / 0x1p62;
            (void)fprintf(file, "%s%.8e", j ? ", " : "", value);
        }
        (void)fputs("]>\n", file);
    }
}

static void write_hex_constants(FILE *file, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file, "memref.global constant @plane%u : memref<%dxi64> = dense<\"0x", i,
                      HEX_WORD_COUNT);
        write_hex(file, i, HEX_WORD_COUNT);
        (void)fputs("\">\n", file);
    }
}

const bench_shape bench_shapes[] = {
    {"one function", write_one_function, 200000},
    {"many blocks", write_blocks, 40000},
    {"a location and a type for each op", write_traced, 80000},
    {"debug information", write_debug_info, 12000},
    {"tiny functions", write_tiny_functions, 40000},
    {"globals", write_globals, 50000},
    {"resources", write_resources, 80000},
    {"decimal constants", write_decimal_constants, 12000},
    {"hex constants", write_hex_constants, 400},
    {0},
};
