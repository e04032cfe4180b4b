/* Mutants that gain ops of other dialects, and other types. */
#include "fuzz/common/trial.h"
#include "ir/entries/parameters.h"
#include "irkit/fuzz.h"
#include "test/support/fixture.h"

#define SEED_PROGRAM IRK_SOURCE_DIR "/test/fuzz/across.mlir"

static irk_module *mutant(const char *dialects, uint64_t seed, uint32_t count) {
    irk_module *module = test_read(test_get_file(SEED_PROGRAM));
    cr_assert_eq(irk_mutate_with(module, &(irk_mutate_options){.dialects = dialects}, seed, count), IRK_OK,
                 "%s", test_diagnostics());
    return module;
}

static bool is_of(irk_op op, const char *dialects) {
    return op.index && irk_name_list_has(dialects, irk_op_kind_of(op)->dialect);
}

Test(across, a_new_op_takes_a_value_of_the_seed_and_gives_it_one) {
    uint32_t wired_count = 0;
    for (uint64_t seed = 0; seed < 300 && !wired_count; seed++) {
        irk_module *module = mutant("tosa", seed, 1);
        IRK_WALK_MODULE(op, module) {
            irk_op source = irk_value_defining_op(irk_op_operand(op, 0));
            if (irk_op_is(op, "func.call") && is_of(source, "tosa") &&
                IRK_SAME(irk_op_operand(source, 0), irk_block_argument(irk_op_block(op), 0))) {
                TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "\"tosa.");
                wired_count++;
            }
        }
    }
    cr_assert_gt(wired_count, 0);
}

Test(across, by_default_a_long_chain_gains_the_common_dialects_and_mlir_opt_accepts_it) {
    const char *text = test_generic(test_write(mutant(NULL, 1, 400)));
    static const char *const parts[] = {"\"affine.", "\"linalg.", "\"memref.",
                                        "\"scf.",    "\"tensor.", "\"vector."};
    for (size_t i = 0; i < IRK_COUNT_OF(parts); i++) {
        cr_expect_not_null(strstr(text, parts[i]), "%s is missing", parts[i]);
    }
}

Test(across, an_empty_list_keeps_to_the_dialects_of_the_seed) {
    IRK_WALK_MODULE(op, mutant("", 1, 300)) {
        cr_assert(is_of(op, "builtin,func,arith"), "%s", irk_op_name(op).data);
    }
}

Test(across, a_size_an_element_type_and_an_attribute_change_along_all_their_uses) {
    bool changes_size = false;
    bool changes_element = false;
    bool changes_flags = false;
    for (uint64_t seed = 0; seed < 150; seed++) {
        irk_module *module = mutant("", seed, 1);
        irk_op call = test_count(module, "func.call") ? test_find(module, "func.call") : (irk_op){0};
        irk_op sum = test_count(module, "arith.addf") == 2 ? test_find(module, "arith.addf") : (irk_op){0};
        if (!call.index || !sum.index || !irk_op_is(irk_op_next(sum), "arith.addf")) {
            continue;
        }
        irk_type type = irk_op_result_type(call, 0);
        bool has_other_size = irk_type_rank(module, type) && irk_type_dimension(module, type, 0) != 4;
        bool has_other_element = irk_type_width(module, irk_type_element(module, type)) != 32;
        if ((has_other_size || has_other_element) &&
            irk_type_equal(module, type, irk_op_result_type(sum, 0))) {
            TEST_ASSERT_LACKS(test_generic(test_write(module)), "tensor<4xf32>");
            changes_size |= has_other_size;
            changes_element |= has_other_element;
        }
        irk_attribute flags = irk_op_attribute(sum, "fastmath");
        changes_flags |= !irk_attribute_has_flag(module, flags, "nnan") &&
                         irk_attribute_equal(module, flags, irk_op_attribute(irk_op_next(sum), "fastmath"));
    }
    cr_assert(changes_size);
    cr_assert(changes_element);
    cr_assert(changes_flags);
}

Test(across, the_mutator_of_bytes_gains_the_dialects_that_it_is_given) {
    irk_mutator *mutator = irk_mutator_create_with(&(irk_mutate_options){.dialects = "index"});
    irk_string program = test_get_file(SEED_PROGRAM);
    for (uint64_t seed = 0; seed < 60; seed++) {
        program = test_keep(irk_mutator_run(mutator, program, (irk_string){0}, seed, SIZE_MAX));
    }
    irk_mutator_destroy(mutator);
    TEST_ASSERT_CONTAINS(test_generic(program), "\"index.");
}

Test(across, an_unknown_dialect_is_refused_by_name) {
    test_result result = test_run((irk_string){0}, "irkit mutate %s --dialects nowhere -o out", SEED_PROGRAM);
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "the dialect 'nowhere'");
}
