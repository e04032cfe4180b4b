/* The mutator of bytes, and the hooks that fuzzers call it through. */
#include "irkit/fuzz.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

#include <dlfcn.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most_size, unsigned int seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most_size, unsigned int seed);

static const char adder[] = "func.func @f(%a: i32, %b: i32) -> i32 {\n"
                            "  %0 = arith.addi %a, %b : i32\n"
                            "  return %0 : i32\n"
                            "}\n";
static const char counter[] = "func.func @f(%a: i32) -> i32 {\n"
                              "  %0 = math.ctpop %a : i32\n"
                              "  return %0 : i32\n"
                              "}\n";

static irk_module *read_valid(const uint8_t *data, size_t size) {
    irk_module *module = test_read(test_keep((irk_string){(const char *)data, size}));
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
    return module;
}

Test(hooks, a_chain_of_mutants_starts_from_junk_and_stays_valid_and_within_its_size) {
    uint8_t data[1500] = "junk";
    size_t size = 4;
    uint32_t made = 0;
    for (unsigned seed = 0; seed < 400; seed++) {
        size_t new_size = LLVMFuzzerCustomMutator(data, size, sizeof data, seed);
        cr_assert_leq(new_size, sizeof data);
        size = new_size ? new_size : size;
        made += new_size != 0;
        read_valid(data, size);
    }
    cr_assert_gt(made, 380);
    TEST_ASSERT_CONTAINS(test_generic((irk_string){(const char *)data, size}), "func.func");
}

Test(hooks, crossover_has_ops_of_both_parents) {
    uint8_t child[4096];
    size_t size = LLVMFuzzerCustomCrossOver((const uint8_t *)adder, strlen(adder), (const uint8_t *)counter,
                                            strlen(counter), child, sizeof child, 1);
    irk_module *module = read_valid(child, size);
    cr_assert_eq(test_count(module, "arith.addi"), 1);
    cr_assert_eq(test_count(module, "math.ctpop"), 1);
}

Test(hooks, there_is_no_mutant_where_none_fits) {
    uint8_t data[8] = "junk";
    cr_assert_eq(LLVMFuzzerCustomMutator(data, 4, sizeof data, 1), 0);
    cr_assert_str_eq((const char *)data, "junk");
}

Test(hooks, a_mutant_does_not_depend_on_those_before_it) {
    irk_string input = test_run((irk_string){0}, "irkit generate --seed 3 -o -").out;
    irk_mutator *used = irk_mutator_create(0);
    for (uint64_t seed = 0; seed < 150; seed++) {
        irk_mutator *fresh = irk_mutator_create(0);
        irk_string expected = irk_mutator_run(fresh, input, (irk_string){0}, seed, SIZE_MAX);
        cr_assert(expected.size && !irk_string_equal(expected, input));
        cr_assert(irk_string_equal(irk_mutator_run(used, input, (irk_string){0}, seed, SIZE_MAX), expected),
                  "seed %d", (int)seed);
        irk_mutator_destroy(fresh);
    }
    irk_mutator_destroy(used);
}

Test(hooks, the_afl_library_mutates_and_splices) {
    void *library = dlopen(IRK_BINARY_DIR "/libirkit-afl.so", RTLD_NOW);
    cr_assert_not_null(library);
    void *(*init)(void *, unsigned int) = dlsym(library, "afl_custom_init");
    size_t (*fuzz)(void *, uint8_t *, size_t, uint8_t **, const uint8_t *, size_t, size_t) =
        dlsym(library, "afl_custom_fuzz");
    void (*deinit)(void *) = dlsym(library, "afl_custom_deinit");
    cr_assert(init && fuzz && deinit);
    void *state = init(NULL, 1);
    uint32_t spliced = 0;
    for (int i = 0; i < 64; i++) {
        uint8_t *mutant = NULL;
        size_t size = fuzz(state, (uint8_t *)adder, strlen(adder), &mutant, (const uint8_t *)counter,
                           strlen(counter), 4096);
        cr_assert_gt(size, 0);
        spliced += test_count(read_valid(mutant, size), "math.ctpop");
    }
    cr_assert(spliced > 0 && spliced < 32, "%u", spliced);
    deinit(state);
}
