/* JAX's flatbuffer. gradient.jax is `export(jit(lambda x: sin(x) * x))` on four f32, with
 * `serialize(vjp_order=1)`, from a file /src/model.py. */
#include "test/support/fixture.h"

#define SAMPLE IRK_SOURCE_DIR "/test/dialects/vhlo/gradient.jax"

static irk_string run(const char *command) {
    test_result result = test_run(test_get_file(SAMPLE), "%s", command);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    return result.out;
}

Test(exported, comes_out_byte_for_byte_if_nothing_changed) {
    cr_assert(irk_string_equal(run("irkit convert - --compress -o - | irkit convert - -o -"),
                               test_get_file(SAMPLE)));
}

Test(exported, the_gradient_is_a_module_of_its_own) {
    irk_module *module = test_read(test_get_file(SAMPLE));
    cr_assert_eq(test_count(module, "vhlo.cosine_v2"), 0);
    cr_assert_eq(test_count(irk_module_gradient(module), "vhlo.cosine_v2"), 1);
    cr_assert_null(irk_module_gradient(irk_module_gradient(module)));
    TEST_ASSERT_CONTAINS(run("irkit print - --gradient 1 --as-stablehlo").data, "stablehlo.cosine");
    TEST_ASSERT_CONTAINS(test_run(test_get_file(SAMPLE), "irkit print - --gradient 2").err.data,
                         "no further gradient");
}

Test(exported, stripping_leaves_no_path_in_either_program) {
    irk_string stripped = run("irkit convert - --strip-locations -o -");
    cr_assert(irk_string_contains(test_get_file(SAMPLE), IRK_LITERAL("/src/model.py")));
    cr_assert_not(irk_string_contains(stripped, IRK_LITERAL("model.py")));
    cr_assert_eq(stripped.size, test_get_file(SAMPLE).size);
    cr_assert_eq(test_run(stripped, "irkit diff - " SAMPLE " --gradient 1").status, 0);
}

Test(exported, a_program_that_grows_goes_to_the_end_and_the_other_fields_stay) {
    irk_string old = test_get_file(SAMPLE);
    irk_module *module = test_read(old);
    irk_op_set_attribute(irk_module_root(module), IRK_LITERAL("note"), irk_unit_attribute(module));
    irk_string grown = test_write(module);
    size_t changed_count = 0;
    for (size_t i = 0; i < old.size; i++) {
        changed_count += grown.data[i] && grown.data[i] != old.data[i];
    }
    cr_assert(grown.size > old.size && changed_count <= sizeof(uint32_t), "only the offset may be new");
    module = test_read(grown);
    cr_assert(irk_op_attribute(irk_module_root(module), "note").id && irk_module_gradient(module));
}

Test(exported, reduce_cuts_the_gradient_too) {
    irk_module *module =
        test_read(run("irkit reduce - -q -o - -- sh -c 'irkit print $0 | grep -q vhlo.sine'"));
    cr_assert_eq(test_count(module, "vhlo.sine_v2"), 1);
    cr_assert_eq(test_count(irk_module_gradient(module), "vhlo.func_v1"), 0);
}

Test(exported, each_cut_is_refused_with_an_offset) {
    irk_string whole = test_get_file(SAMPLE);
    /* Up to four bytes of padding end it. */
    for (size_t size = 2 * sizeof(uint32_t); size < whole.size - sizeof(uint32_t); size += 7) {
        irk_module *module = NULL;
        cr_assert_eq(irk_module_read(test_context(), whole.data, size, "cut", 0, &module), IRK_TRUNCATED,
                     "%zu", size);
        cr_assert_lt(test_error_offset(), size);
    }
}
