/* Generating from the rows of any dialect. */
#include "fuzz/common/trial.h"
#include "irkit/definition.h"
#include "irkit/fuzz.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

#define CALC IRK_SOURCE_DIR "/test/dialects/own/calc.irkdef"

static irk_module *generate(const char *dialects, uint64_t seed, uint32_t op_count) {
    irk_generate_options options = {.dialects = dialects, .seed = seed, .op_count = op_count};
    irk_module *module = NULL;
    cr_assert_eq(irk_generate(test_context(), &options, &module), IRK_OK, "%s", test_diagnostics());
    return test_own(module);
}

/* mlir-opt's print of a few programs. */
static const char *judged(const char *dialects, uint32_t program_count, uint32_t op_count) {
    const char *text = "";
    for (uint32_t seed = 0; seed < program_count; seed++) {
        text = test_format("%s%s", text, test_generic(test_write(generate(dialects, seed, op_count))));
    }
    return text;
}

typedef struct {
    const char *text;
    uint32_t found;
    uint32_t total;
} census;

static void count_op(void *user, irk_string name) {
    census *ops = user;
    ops->found += strstr(ops->text, test_format("\"%.*s\"(", IRK_SPELL(name))) != NULL;
    ops->total++;
}

Test(rows, mlir_opt_accepts_programs_that_hold_most_ops_of_each_dialect) {
    static const char *const dialects[] = {"affine", "arith", "bufferization", "cf",   "complex", "func",
                                           "gpu",    "index", "linalg",        "llvm", "math",    "memref",
                                           "scf",    "spirv", "tensor",        "tosa", "vector"};
    for (size_t i = 0; i < IRK_COUNT_OF(dialects); i++) {
        census ops = {.text = judged(dialects[i], 2, 700)};
        irk_context_visit_ops(test_context(), irk_string_of(dialects[i]), 22, count_op, &ops);
        cr_expect_geq(3 * ops.found, 2 * ops.total, "%s: %u of %u", dialects[i], ops.found, ops.total);
    }
    cr_assert_str_empty(test_diagnostics());
}

Test(rows, shapes_and_element_types_are_of_every_sort) {
    const char *text = judged("tensor,memref,vector", 12, 300);
    static const char *const parts[] = {"tensor<?x",   "tensor<0x", "tensor<*x", "tensor<f32>", "vector<[",
                                        "vector<f32>", "strided<",  "xui",       "xcomplex<",   "xf8E"};
    for (size_t i = 0; i < IRK_COUNT_OF(parts); i++) {
        cr_expect_not_null(strstr(text, parts[i]), "%s is missing", parts[i]);
    }
}

Test(rows, most_results_are_used) {
    uint32_t used = 0;
    uint32_t total = 0;
    IRK_WALK_MODULE(op, generate("tensor,vector,linalg", 1, 1000)) {
        total += irk_op_result_count(op) > 0;
        used += irk_op_result_count(op) && irk_value_is_used(irk_op_result(op, 0));
    }
    cr_assert_gt(10 * used, 9 * total, "%u of %u", used, total);
}

Test(rows, a_dialect_from_a_file_is_generated_with_its_types_attributes_regions_and_calls) {
    test_result result =
        test_run((irk_string){0},
                 "irkit generate --dialect %s --dialects calc --ops 600 -o program && "
                 "irkit verify --dialect %s program && irkit print --dialect %s --generic program",
                 CALC, CALC, CALC);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    static const char *const parts[] = {
        "\"calc.routine\"", "\"calc.give\"", "\"calc.run\"", "\"calc.add\"", "\"calc.stretch\"",
        "\"calc.repeat\"",  "\"calc.each\"", "!calc.grid<",  "#calc.scale<", ", up>"};
    for (size_t i = 0; i < IRK_COUNT_OF(parts); i++) {
        cr_expect_not_null(strstr(result.out.data, parts[i]), "%s is missing", parts[i]);
    }
}

Test(rows, constraints_that_chance_would_not_meet_are_followed) {
    irk_string file = test_get_file(IRK_SOURCE_DIR "/test/fuzz/narrow.irkdef");
    cr_assert_eq(irk_context_load_dialect(test_context(), file.data, file.size, "narrow"), IRK_OK, "%s",
                 test_diagnostics());
    irk_module *module = generate("narrow", 0, 100);
    const char *text = test_generic(test_write(module));
    TEST_ASSERT_CONTAINS(text, "(vector<3x11xui19>, tensor<");
    irk_op op = test_find(module, "narrow.pick");
    cr_assert_eq(irk_attribute_integer(module, irk_op_attribute(op, "limit")), 1000);
    cr_assert_eq(irk_attribute_count(module, irk_op_attribute(op, "taps")), 7);
    cr_assert_eq(irk_type_rank(module, irk_op_result_type(op, 0)), 6);
}

Test(rows, every_built_in_dialect_gives_a_program_that_verifies) {
    static const char *const dialects[] = {"acc",           "amdgpu",    "async", "dlti",      "emitc",
                                           "nvvm",          "omp",       "pdl",   "shape",     "smt",
                                           "sparse_tensor", "stablehlo", "torch", "transform", "tt"};
    for (size_t i = 0; i < IRK_COUNT_OF(dialects); i++) {
        cr_assert_eq(irk_verify_module(generate(dialects[i], i, 100), 0), IRK_OK, "%s", test_diagnostics());
    }
}

Test(rows, all_draws_other_dialects_for_each_seed_and_none_of_other_projects) {
    uint32_t linalg_count = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        bool has_linalg = false;
        IRK_WALK_MODULE(op, generate("all", seed, 40)) {
            has_linalg |= irk_string_starts_with(irk_op_name(op), "linalg.");
            cr_assert(!irk_name_list_has("stablehlo,chlo,vhlo,sdy,torch,tt", irk_op_kind_of(op)->dialect));
        }
        linalg_count += has_linalg;
    }
    cr_assert(linalg_count > 0 && linalg_count < 30, "%u", linalg_count);
}

Test(rows, a_program_for_an_older_release_is_accepted_by_it) {
    static const char *const kinds[] = {"", "--defined", "--dialects scf,vector,tensor,math"};
    for (int release = 16; release <= 19; release += 3) {
        for (size_t i = 0; i < IRK_COUNT_OF(kinds); i++) {
            test_result result =
                test_run((irk_string){0},
                         "irkit generate %s --ops 1500 --mlir-release %d -o program && mlir-opt-%d program",
                         kinds[i], release, release);
            cr_assert_eq(result.status, 0, "%d %s: %s", release, kinds[i], result.err.data);
        }
    }
}

Test(rows, a_dialect_that_the_release_lacks_is_refused) {
    test_result result = test_run((irk_string){0}, "irkit generate --dialects ub --mlir-release 16 -o out");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "'ub': it has no definitions for release 16");
}
