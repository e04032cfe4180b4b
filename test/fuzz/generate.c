#include "fuzz/common/trial.h"
#include "irkit/fuzz.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

static irk_module *generate(irk_generate_options options) {
    irk_module *module = NULL;
    cr_assert_eq(irk_generate(test_context(), &options, &module), IRK_OK, "%s", test_diagnostics());
    return test_own(module);
}

static const char *output_of(const char *command) {
    test_result result = test_run((irk_string){0}, "%s", command);
    if (strstr(result.err.data, "without LLVM")) {
        cr_skip_test("this build cannot run programs");
    }
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err.data);
    return result.out.data;
}

Test(generate, programs_of_every_mode_and_size_are_valid) {
    for (uint32_t seed = 0; seed < 90; seed++) {
        irk_module *module = generate((irk_generate_options){
            .mode = (irk_generate_mode)(seed % 3), .seed = seed, .op_count = 1 + 4 * seed});
        cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "seed %u: %s", seed, test_diagnostics());
    }
    cr_assert_str_empty(test_diagnostics());
}

Test(generate, mlir_opt_accepts_a_large_program_which_has_every_kind_of_op) {
    const char *text = test_generic(test_write(generate((irk_generate_options){.op_count = 8000})));
    static const char *const parts[] = {"scf.while",      "scf.index_switch", "cf.switch", "func.call",
                                        "vector.shuffle", "memref.dealloc",   "math.fma",  "arith.extsi",
                                        "overflow<nsw>",  "fastmath<nnan>"};
    for (size_t i = 0; i < IRK_COUNT_OF(parts); i++) {
        cr_assert_not_null(strstr(text, parts[i]), "%s is missing", parts[i]);
    }
}

Test(generate, the_size_is_near_the_one_asked_for) {
    for (irk_generate_mode mode = IRK_GENERATE_VALID; mode <= IRK_GENERATE_SCRIPT; mode++) {
        uint32_t count = 0;
        irk_module *module = generate((irk_generate_options){.mode = mode, .op_count = 3000});
        IRK_WALK_MODULE(op, module) {
            count++;
        }
        cr_assert(count > 2400 && count < 3900, "mode %d has %u ops", mode, count);
    }
}

Test(generate, only_the_chosen_dialects_appear) {
    const char *text =
        test_generic(test_write(generate((irk_generate_options){.dialects = "cf", .op_count = 1000})));
    TEST_ASSERT_CONTAINS(text, "cf.cond_br");
    static const char *const others[] = {"\"scf.", "\"vector.", "\"memref.", "math."};
    for (size_t i = 0; i < IRK_COUNT_OF(others); i++) {
        TEST_ASSERT_LACKS(text, others[i]);
    }
}

Test(generate, an_unknown_dialect_is_refused_by_name) {
    test_result result = test_run((irk_string){0}, "irkit generate --dialects scf,nowhere -o out");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "cannot generate the dialect 'nowhere'");
}

Test(generate, bytes_make_the_choices_while_they_last) {
    irk_string noise = test_write(generate((irk_generate_options){.op_count = 2000}));
    irk_generate_options options = {.bytes = noise, .op_count = 20};
    irk_string first = test_write(generate(options));
    options.seed = 1;
    cr_assert(irk_string_equal(test_write(generate(options)), first));
    options.bytes = irk_string_drop(noise, 1);
    cr_assert(!irk_string_equal(test_write(generate(options)), first));
}

Test(generate, bytes_that_never_vary_still_give_a_valid_program) {
    char bytes[4096];
    for (int byte = 0; byte < 256; byte += 5) {
        memset(bytes, byte, sizeof bytes);
        irk_module *module = generate((irk_generate_options){.bytes = {bytes, sizeof bytes}, .op_count = 50});
        cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "byte %d: %s", byte, test_diagnostics());
    }
}

Test(generate, a_defined_program_keeps_its_answer_under_passes_scripts_and_neutral_changes) {
    static const char *const changes[] = {
        "irkit opt program --inline --canonicalize --cse --loop-invariant-code-motion -o -",
        "mlir-opt-22 program --canonicalize --cse",
        "irkit opt program --transform script -o -",
        "irkit mutate program --keep-meaning --count 60 -o -",
    };
    const char *previous = "";
    for (int seed = 0; seed < 3; seed++) {
        const char *answer =
            output_of(test_format("irkit generate --seed %d --script -o script && irkit generate "
                                  "--seed %d --defined -o program && irkit run program",
                                  seed, seed));
        cr_assert_str_neq(answer, previous);
        previous = answer;
        for (size_t i = 0; i < IRK_COUNT_OF(changes); i++) {
            cr_assert_str_eq(output_of(test_format("%s | irkit run -", changes[i])), answer, "%s",
                             changes[i]);
        }
    }
}

Test(generate, both_tools_run_a_script) {
    output_of(
        "irkit generate --seed 1 --dialects scf -o program && irkit generate --seed 1 --script -o script");
    TEST_ASSERT_CONTAINS(output_of("irkit opt program --transform script -o - | irkit print -"), "fuzz.step");
    TEST_ASSERT_CONTAINS(
        output_of("mlir-opt-22 program --transform-preload-library=transform-library-paths=script "
                  "--transform-interpreter"),
        "fuzz.step");
}
