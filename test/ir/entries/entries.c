#include "ir/entries/attribute.h"
#include "test/support/fixture.h"

static irk_attribute attribute_of(irk_module *module, const char *name) {
    return irk_op_attribute(test_find(module, "x.op"), name);
}

static irk_module *empty_module(void) {
    irk_module *module = NULL;
    cr_assert_eq(irk_module_create(test_context(), &module), IRK_OK);
    return test_own(module);
}

Test(entries, a_built_value_equals_the_files) {
    irk_module *module =
        test_compile("\"x.op\"() {n = -3 : i13, t = memref<4x?xf32>, a = [\"s\", @f]} : () -> ()");
    irk_attribute number = irk_integer_attribute(module, irk_integer_type(module, 13, IRK_SIGNLESS), -3);
    cr_assert(irk_attribute_equal(module, number, attribute_of(module, "n")));
    cr_assert_eq(irk_attribute_integer(module, attribute_of(module, "n")), -3);

    irk_type memref = irk_memref_type(module, (int64_t[]){4, IRK_DYNAMIC}, 2, irk_float_type(module, IRK_F32),
                                      (irk_attribute){0}, (irk_attribute){0});
    cr_assert(irk_type_equal(module, memref, irk_attribute_type(module, attribute_of(module, "t"))));

    irk_attribute parts[] = {irk_string_attribute(module, IRK_LITERAL("s")),
                             irk_symbol_ref_attribute(module, IRK_LITERAL("f"))};
    cr_assert(irk_attribute_equal(module, irk_array_attribute(module, parts, 2), attribute_of(module, "a")));
    cr_assert_not(
        irk_attribute_equal(module, irk_array_attribute(module, parts, 1), attribute_of(module, "a")));
}

Test(entries, distinct_attributes_with_equal_bytes_stay_apart_also_when_imported) {
    irk_module *source =
        test_compile("\"x.op\"() {a = distinct[0]<1>, b = distinct[1]<1>, c = distinct[0]<1>} : () -> ()");
    cr_assert_not(irk_attribute_equal(source, attribute_of(source, "a"), attribute_of(source, "b")));
    irk_module *target = empty_module();
    const char *names[] = {"a", "b", "c"};
    irk_attribute imported[3];
    for (size_t i = 0; i < 3; i++) {
        cr_assert_eq(irk_attribute_import(target, source, attribute_of(source, names[i]), &imported[i]),
                     IRK_OK);
    }
    cr_assert_not(irk_attribute_equal(target, imported[0], imported[1]));
    cr_assert(irk_attribute_equal(target, imported[0], imported[2]));
}

Test(entries, every_builtin_kind_survives_an_import) {
    const char *program =
        "module attributes {x.all = [1 : i1, 300 : i200, -1 : si8, 2.5 : f80, 1.0 : f8E4M3FN, \"s\" : i32, "
        "@a::@b, "
        "unit, {k = index}, array<i16: 1, -2>, dense<[true, false, true]> : vector<3xi1>, dense<[\"a\", "
        "\"b\"]> : "
        "tensor<2x!x.s>, dense<(1.0, 2.0)> : tensor<complex<f32>>, sparse<[[0]], [4]> : tensor<2xi8>, "
        "dense_resource<w> : tensor<1xi32>, affine_map<(d0) -> (d0 + 1)>, (tuple<none>) -> "
        "vector<2x[4]xbf16>, "
        "memref<*xf64, 3>, tensor<?xf16, \"e\">, tensor<*xf128>, loc(fused<1>[\"f\":1:2 to 3:4, "
        "callsite(\"n\"(\"g\":5:6 to :9) at unknown)]), #x.y<z>]} {}\n"
        "{-# dialect_resources: {builtin: {w: \"0x0800000001020304\"}} #-}";
    irk_module *source = test_compile(program);
    irk_module *target = empty_module();
    irk_attribute all = {0};
    cr_assert_eq(
        irk_attribute_import(target, source, irk_op_attribute(irk_module_root(source), "x.all"), &all),
        IRK_OK);
    cr_assert(irk_op_set_attribute(irk_module_root(target), IRK_LITERAL("x.all"), all));
    test_assert_program(target, program);
}

Test(entries, dense_elements_that_are_all_alike_equal_their_splat) {
    irk_module *module = empty_module();
    irk_type type = irk_vector_type(module, (int64_t[]){3}, 1, irk_integer_type(module, 16, IRK_SIGNLESS));
    irk_attribute splat = irk_dense_elements_attribute(module, type, IRK_LITERAL("ab"));
    cr_assert(irk_attribute_equal(module, splat,
                                  irk_dense_elements_attribute(module, type, IRK_LITERAL("ababab"))));
    cr_assert_not(irk_attribute_equal(module, splat,
                                      irk_dense_elements_attribute(module, type, IRK_LITERAL("ababac"))));
    cr_assert_eq(irk_dense_elements_attribute(module, type, IRK_LITERAL("abab")).id, 0);
}

Test(entries, a_dictionary_is_sorted_and_its_last_entry_of_a_name_wins) {
    irk_module *module = empty_module();
    irk_attribute yes = irk_bool_attribute(module, true);
    irk_named_attribute entries[] = {
        {IRK_LITERAL("b"), irk_unit_attribute(module)}, {IRK_LITERAL("B"), yes}, {IRK_LITERAL("b"), yes}};
    irk_attribute dictionary = irk_dictionary_attribute(module, entries, 3);
    cr_assert_eq(irk_attribute_count(module, dictionary), 2);
    cr_assert(irk_string_is(irk_dictionary_entry(module, dictionary, 0).name, "B"));
    cr_assert_eq(irk_attribute_integer(module, irk_dictionary_find(module, dictionary, IRK_LITERAL("b"))), 1);
}

Test(entries, nesting_past_the_limit_fails_the_module) {
    irk_module *module = empty_module();
    irk_attribute nested = irk_unit_attribute(module);
    for (int depth = 0; depth < IRK_MAX_ENTRY_DEPTH; depth++) {
        nested = irk_array_attribute(module, &nested, 1);
    }
    cr_assert_eq(irk_module_status(module), IRK_OK);
    cr_assert_eq(irk_array_attribute(module, &nested, 1).id, 0);
    cr_assert_eq(irk_module_status(module), IRK_LIMIT);
}

Test(entries, large_values_with_the_same_ends_are_told_apart_and_found_again) {
    enum {
        SIZE = 2048,
        COUNT = 500
    };
    static char bytes[SIZE];
    irk_module *module = test_read(IRK_LITERAL("module {}"));
    irk_attribute made[COUNT];
    for (uint32_t i = 0; i < 2 * COUNT; i++) {
        uint32_t number = i % COUNT;
        memcpy(bytes + (SIZE / 2), &number, sizeof number);
        irk_attribute value = irk_string_attribute(module, (irk_string){bytes, SIZE});
        cr_assert(irk_string_equal(irk_attribute_string(module, value), (irk_string){bytes, SIZE}));
        cr_assert(i < COUNT || value.id == made[number].id);
        made[number] = value;
    }
}
