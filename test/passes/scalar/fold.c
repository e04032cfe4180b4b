/* Folding gives mlir-opt's bits for every type, and leaves undefined cases alone. */
#include "ir/entries/type.h"
#include "ir/ops/builder.h"
#include "irkit/pass.h"
#include "test/support/fixture.h"

enum {
    PAIRS_PER_OP = 8,
};

typedef struct {
    irk_buffer text;
    uint64_t seed;
    uint32_t count;
} program;

static uint64_t roll(program *cases, uint64_t sides) {
    cases->seed = irk_hash_mix(cases->seed, 1);
    return (cases->seed >> 8U) % sides;
}

/* Runs of equal digits make zeros, extremes and ties likely. */
static const char *random_bits(program *cases, uint32_t width) {
    char digits[100] = "0x";
    uint64_t digit = 0;
    uint64_t run = roll(cases, 2) ? 2 : width;
    for (uint32_t i = 0; i < (width + 3) / 4; i++) {
        digit = roll(cases, run) && i ? digit : (uint64_t[]){0, 0, 15, roll(cases, 16)}[roll(cases, 4)];
        digits[i + 2] = "0123456789ABCDEF"[i || width % 4 == 0 ? digit : digit % (1U << width % 4)];
    }
    return test_format("%s", digits);
}

/* `op` uses %a and %b, and defines %r. */
static void add_case(program *cases, const char *type, uint32_t width, const char *result_type,
                     const char *op) {
    for (uint32_t i = 0; i < PAIRS_PER_OP; i++) {
        const char *left = random_bits(cases, width);
        irk_buffer_format(&cases->text,
                          "func.func @f%u() -> %s { %%a = arith.constant %s : %s  %%b = arith.constant %s : "
                          "%s  %s  return %%r : %s }\n",
                          cases->count++, result_type, left, type, random_bits(cases, width), type, op,
                          result_type);
    }
}

static void add_binary_cases(program *cases, const char *type, uint32_t width, const char *names) {
    for (irk_string rest = irk_string_of(names); rest.size;) {
        irk_string name = irk_string_split(&rest, ' ');
        add_case(cases, type, width, type,
                 test_format("%%r = arith.%.*s %%a, %%b : %s", IRK_SPELL(name), type));
    }
}

static void add_cast_case(program *cases, const char *name, const char *type, uint32_t width,
                          const char *target) {
    add_case(cases, type, width, target, test_format("%%r = arith.%s %%a : %s to %s", name, type, target));
}

static irk_attribute returned_constant(irk_op function) {
    return irk_value_constant(irk_op_operand(irk_block_last_op(irk_op_entry_block(function, 0)), 0));
}

static irk_op first_function(irk_module *module) {
    return irk_block_first_op(irk_op_entry_block(irk_module_root(module), 0));
}

static irk_module *canonicalized(irk_module *module) {
    cr_assert_eq(irk_run_pass(irk_module_root(module), "canonicalize", NULL), IRK_OK, "%s",
                 test_diagnostics());
    return module;
}

/* Wherever mlir-opt finds a constant, irkit must find the same. */
static void assert_folds_alike(irk_string text) {
    irk_string bytes = test_mlir_opt(text, "--emit-bytecode");
    irk_module *ours = canonicalized(test_read(bytes));
    irk_module *theirs = test_read(test_mlir_opt(bytes, "--canonicalize --emit-bytecode"));
    uint32_t folded = 0;
    uint32_t count = 0;
    irk_op own = first_function(ours);
    for (irk_op other = first_function(theirs); other.index;
         other = irk_op_next(other), own = irk_op_next(own), count++) {
        irk_string line = irk_string_split(&text, '\n');
        irk_attribute wanted = returned_constant(other);
        if (wanted.id && (irk_attribute_import(ours, theirs, wanted, &wanted) != IRK_OK ||
                          !irk_attribute_equal(ours, returned_constant(own), wanted))) {
            cr_assert_fail("mlir-opt folds this to something else: %.*s", IRK_SPELL(line));
        }
        folded += wanted.id != 0;
    }
    cr_assert_gt(folded, count / 2);
}

static void finish(program *cases) {
    assert_folds_alike(irk_buffer_string(&cases->text));
    irk_buffer_free(&cases->text);
}

Test(fold, integers_of_any_width_fold_to_the_bits_of_mlir_opt) {
    static const uint32_t widths[] = {1, 7, 64, 65, 128, 129, 300};
    program cases = {.text.context = test_context()};
    for (uint32_t i = 0; i < IRK_COUNT_OF(widths); i++) {
        uint32_t width = widths[i];
        const char *type = test_format("i%u", width);
        add_binary_cases(&cases, type, width,
                         "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori "
                         "xori maxsi minui");
        add_case(&cases, type, width, type,
                 test_format("%%l, %%r = arith.mulsi_extended %%a, %%b : %s", type));
        add_case(&cases, type, width, type,
                 test_format("%%l, %%r = arith.mului_extended %%a, %%b : %s", type));
        add_case(&cases, type, width, "i1",
                 test_format("%%l, %%r = arith.addui_extended %%a, %%b : %s, i1", type));
        add_case(&cases, type, width, "i1", test_format("%%r = arith.cmpi sle, %%a, %%b : %s", type));
        for (irk_string rest = IRK_LITERAL("shli shrsi shrui"); rest.size;) {
            irk_string name = irk_string_split(&rest, ' ');
            add_case(&cases, type, width, type,
                     test_format("%%k = arith.constant %u : %s  %%r = arith.%.*s %%a, %%k : %s",
                                 width * 2 / 3, type, IRK_SPELL(name), type));
        }
        add_cast_case(&cases, "extsi", type, width, "i333");
        add_cast_case(&cases, "index_cast", type, width, "index");
        add_cast_case(&cases, "sitofp", type, width, "f128");
        add_cast_case(&cases, "uitofp", type, width, "bf16");
    }
    finish(&cases);
}

Test(fold, every_float_format_folds_to_the_bits_of_mlir_opt) {
    program cases = {.text.context = test_context()};
    for (uint32_t format = 0; format < IRK_FLOAT_FORMAT_COUNT; format++) {
        const irk_float_layout *layout = irk_float_layout_of(format);
        const char *type = layout->name;
        /* Random bits are no f80. */
        if (format == IRK_F80) {
            add_case(&cases, "f64", 64, type,
                     "%x = arith.extf %a : f64 to f80  %y = arith.extf %b : f64 to f80  %z = arith.divf %x, "
                     "%y : f80  %r = arith.addf %z, %x : f80");
            continue;
        }
        add_case(&cases, type, layout->width, "i1", test_format("%%r = arith.cmpf ult, %%a, %%b : %s", type));
        add_cast_case(&cases, "fptosi", type, layout->width, "i200");
        /* mlir-opt crashes on results that a format cannot hold, and extends this one's NaN to infinity. */
        if (format == IRK_F8E8M0FNU) {
            continue;
        }
        add_binary_cases(&cases, type, layout->width, "addf subf mulf maximumf minimumf maxnumf minnumf");
        add_binary_cases(&cases, type, layout->width, layout->specials == IRK_FINITE_ONLY ? "" : "divf remf");
        add_case(&cases, type, layout->width, type, test_format("%%r = arith.negf %%a : %s", type));
        add_cast_case(&cases, "sitofp", "i9", 9, type);
        add_cast_case(&cases, format == IRK_F128 ? "truncf" : "extf", type, layout->width,
                      format == IRK_F64 ? "f128" : "f64");
    }
    finish(&cases);
}

Test(fold, splat_and_dense_operands_fold_by_element) {
    assert_folds_alike(IRK_LITERAL(
        "func.func @a() -> tensor<2x2xi200> { %a = arith.constant dense<[[1, -2], [3, 4]]> : tensor<2x2xi200>"
        " %b = arith.constant dense<-7> : tensor<2x2xi200> %r = arith.muli %a, %b : tensor<2x2xi200> return "
        "%r : tensor<2x2xi200> }\n"
        "func.func @b() -> vector<9xi1> { %a = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8, 0]> : "
        "vector<9xindex>"
        " %b = arith.constant dense<3> : vector<9xindex> %r = arith.cmpi ult, %a, %b : vector<9xindex> "
        "return %r : vector<9xi1> }\n"
        "func.func @c() -> vector<[4]xf16> { %a = arith.constant dense<0.1> : vector<[4]xf16>"
        " %r = arith.mulf %a, %a : vector<[4]xf16> return %r : vector<[4]xf16> }\n"
        "func.func @d() -> vector<2xf32> { %c = arith.constant dense<[true, false]> : vector<2xi1>"
        " %a = arith.constant dense<[1.0, 2.0]> : vector<2xf32> %b = arith.constant dense<5.0> : "
        "vector<2xf32>"
        " %r = arith.select %c, %a, %b : vector<2xi1>, vector<2xf32> return %r : vector<2xf32> }\n"
        "func.func @e() -> f32 { %p = ub.poison : i32 %a = arith.constant 1 : i32 %s = arith.addi %a, %p : "
        "i32"
        " %r = arith.sitofp %s : i32 to f32 return %r : f32 }\n"));
}

Test(fold, dense_comparisons_and_exact_scalings_fold) {
    irk_module *module = test_compile(
        "func.func @f() -> vector<2xi1> { %a = arith.constant dense<[1.5, -6.0]> : vector<2xf4E2M1FN>\n"
        " %s = arith.constant dense<8.0> : vector<2xf8E8M0FNU>  %b = arith.constant dense<12.0> : "
        "vector<2xf32>\n"
        " %x = arith.scaling_extf %a, %s : vector<2xf4E2M1FN>, vector<2xf8E8M0FNU> to vector<2xf32>\n"
        " %r = arith.cmpf oeq, %x, %b : vector<2xf32>  return %r : vector<2xi1> }");
    test_assert_program(
        canonicalized(module),
        "func.func @f() -> vector<2xi1> { %r = arith.constant dense<[true, false]> : vector<2xi1>"
        " return %r : vector<2xi1> }");
}

Test(fold, undefined_and_inexact_cases_stay) {
    irk_module *module = test_compile("func.func @f() { %zero = arith.constant 0 : i8  %least = "
                                      "arith.constant -128 : i8  %minus = arith.constant -1 : i8\n"
                                      " %eight = arith.constant 8 : i8  %big = arith.constant 300.1 : f32  "
                                      "%none = arith.constant 0.0 : f4E2M1FN\n"
                                      " %some = arith.constant dense<[1, 0]> : vector<2xi8>\n"
                                      " %0 = arith.divui %eight, %zero : i8  %1 = arith.divsi %least, %minus "
                                      ": i8  %2 = arith.shli %minus, %eight : i8\n"
                                      " %3 = arith.fptosi %big : f32 to i8  %4 = arith.truncf %big : f32 to "
                                      "f16  %5 = arith.divf %none, %none : f4E2M1FN\n"
                                      " %6 = arith.remsi %some, %some : vector<2xi8>\n"
                                      " \"x.use\"(%0, %1, %2, %3, %4, %5, %6) : (i8, i8, i8, i8, f16, "
                                      "f4E2M1FN, vector<2xi8>) -> ()  return }");
    irk_string before = test_write(module);
    cr_assert(irk_string_equal(test_write(canonicalized(module)), before));
}
