/* Attributes, types and locations as text. */
#include "ir/entries/spelling.h"
#include "test/ir/text/check.h"

static void assert_attributes(const char *list) {
    assert_as_mlir_opt(test_format("\"x.op\"() {a = [%s]} : () -> ()", list), IRK_PRINT_GENERIC);
}

Test(text_entries, integers_of_any_width_and_sign) {
    assert_attributes(
        "1, -1, 255 : i8, -128 : i8, 255 : ui8, -1 : si1, 1 : ui1, 1 : i1, true, false, 0 : i0, 0x7F : si8,"
        "-9223372036854775808, 18446744073709551615 : ui64, -5 : index, 18446744073709551616 : i65,"
        "-170141183460469231731687303715884105728 : i128, 10000000000000000000000000000000000000 : ui200,"
        "-1 : i1000, 0x10000000000000000 : i256, 9223372036854775808 : i128");
}

Test(text_entries, strings_symbols_and_dictionaries) {
    assert_attributes("\"a\\n\\t\\\"\\\\\\00\\fF \xC3\xA9\", \"\", \"typed\" : i32, @a, @\"a "
                      "b\"::@c::@\"1\", unit, [], [[1], [2.0]],"
                      "{}, {z, \"a b\" = 1, a.b$ = {c = unit}}");
}

Test(text_entries, builtin_types) {
    assert_attributes(
        "i1, si7, ui16777215, index, none, bf16, tf32, f4E2M1FN, complex<f32>, tuple<>, tuple<i1, "
        "tuple<f80>>,"
        "() -> (), (i1) -> i2, (i1, i2) -> (i3, i4), () -> (() -> i1), vector<f32>, vector<2x[4]x8xi1>,"
        "tensor<f32>, tensor<0x4x?xf32>, tensor<*xcomplex<i8>>, tensor< 2 x 3 x vector<2xi8>, \"e\">,"
        "memref<*xf32, 2>, memref<2xf32, 0>, memref<2xf32, 1 : i32>, memref<2xmemref<i1>, \"space\">,"
        "memref<2xf32, affine_map<(i) -> (i)>>, memref<2x?xf32, strided<[?, -1], offset: 3>, 5>,"
        "memref<2xf32, affine_map<(i)[s] -> (i + s)>, {a}>, tensor<2x!x.y<3>>, strided<[], offset: ?>");
}

Test(text_entries, dense_and_sparse_elements) {
    assert_attributes(
        "dense<1> : tensor<2x3xi8>, dense<[[1, 2], [3, -4]]> : tensor<2x2xi4>, dense<[7, 7]> : vector<2xui8>,"
        "dense<> : tensor<0xi32>, dense<[[], []]> : tensor<2x0xi32>, dense<2.5> : tensor<f16>,"
        "dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>,"
        "dense<[true]> : tensor<1xi1>, dense<[(1.0, 2.0), (3.0, 0x7FC00000)]> : tensor<2xcomplex<f32>>,"
        "dense<\"0x01000200\"> : tensor<2xi16>, dense<[\"a\", \">\"]> : tensor<2x!x.s>,"
        "dense<[\"a\", \"a\"]> : tensor<2x!x.s>, dense<[-1, 1]> : tensor<2xi100>, dense<[1.5, 2.0]> : "
        "tensor<2xf80>,"
        "sparse<> : tensor<2xi32>, sparse<[[0, 1], [1, 1]], [1.0, 2.0]> : tensor<2x2xf32>,"
        "sparse<[0, 2], 5> : tensor<3xi8>, sparse<1, \"s\"> : tensor<2x2x!x.s>,"
        "array<i1: true, false>, array<i64>, array<i8: -1, 255>, array<f64: 0.1, 0x7FF0000000000000>");
}

Test(text_entries, over_a_hundred_elements_print_in_hexadecimal) {
    assert_attributes(nest("dense<[", "1, ", "2", "", "]> : tensor<100xi16>", 99).data);
    assert_attributes(nest("dense<[", "1, ", "2", "", "]> : tensor<101xi16>", 100).data);
    assert_attributes(nest("dense<[", "true, ", "false", "", "]> : tensor<101xi1>", 100).data);
}

Test(text_entries, unknown_dialects_keep_their_text) {
    assert_attributes(
        "#x.a, #x.b<1,  \"]>\" (a -> b) {<>}>, #x<c>, #x<c d>, #x<\"e\">, #x.f : i32, !x<g<1>>, !x.h.i");
}

Test(text_entries, aliases_are_named_and_ordered_as_in_mlir_opt) {
    assert_as_mlir_opt(
        "!wide = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, memref<2xi1, "
        "affine_map<(i) -> (i * 7)>>>\n"
        "#one = distinct[9]<affine_map<(i) -> (i + 1)>>\n"
        "%0 = \"x.outer\"() ({\n"
        "^bb0(%a: memref<2xi1, affine_map<(i) -> (i * 2)>> loc(#late)):\n"
        "  \"x.inner\"() {s = affine_set<(i) : (i >= 0)>, t = !wide, u = [#one, distinct[3]<>, #one]} : () "
        "-> () loc(#late)\n"
        "  \"x.inner\"() {l = loc(callsite(\"f\"(\"a\":1:2 to :5) at fused<\"m\">[\"b\", \"c\":3, "
        "unknown]))} : () -> () loc(\"d\":1:2 to 3:4)\n"
        "}) {m = affine_map<(i) -> (i * 3)>} : () -> memref<2xi1, affine_map<(i) -> (i * 4)>>\n"
        "#late = loc(\"late\":7:7)\n",
        IRK_PRINT_GENERIC | IRK_PRINT_LOCATIONS);
}

Test(text_entries, aliases_inside_a_dialects_text_are_expanded) {
    irk_module *module = parse_text("#m = affine_map<(i) -> (i)>\n!t = i7\n#e = #x.e<#m>\n"
                                    "\"x.op\"() {a = #x.a<#e, !t, \"#m\", #own, #m.b>} : () -> ()");
    irk_string text = irk_attribute_string(module, irk_op_attribute(test_find(module, "x.op"), "a"));
    cr_assert_str_eq(test_keep(text).data, "#x.a<#x.e<affine_map<(d0) -> (d0)>>, i7, \"#m\", #own, #m.b>");
}

Test(text_entries, used_and_external_resources_are_printed) {
    assert_as_mlir_opt(
        "\"x.op\"() {a = dense_resource<second> : tensor<1xi8>, b = dense_resource<\"a b\"> : tensor<1xi32>} "
        ": () -> ()\n"
        "{-# dialect_resources: {builtin: {\"a b\": \"0x0400000001020304\", unused: \"0x0100000001\",\n"
        "second: \"0x01000000FF\"}}, external_resources: {e: {a: true, b: \"s\", c: \"0x0800000001\"}} #-}",
        IRK_PRINT_GENERIC);
}

Test(text_entries, two_spellings_of_one_value_are_one_entry) {
    irk_module *module = parse_text("module {}");
    cr_assert(
        irk_attribute_equal(module, irk_attribute_of_text(module, "0x10:i8"),
                            irk_integer_attribute(module, irk_integer_type(module, 8, IRK_SIGNLESS), 16)));
    cr_assert(irk_type_equal(module, irk_type_of_text(module, "memref<2 x f32, affine_map<(i)->(i + 0)>>"),
                             irk_type_of_text(module, "memref<2xf32>")));
}

Test(text_entries, unreadable_text_in_a_file_is_kept_without_a_word) {
    irk_module *module = parse_text("module {}");
    irk_attribute kept = irk_attribute_of_text(module, "future<1>");
    cr_assert_eq(irk_attribute_kind(module, kept), IRK_ATTRIBUTE_TEXT);
    cr_assert(irk_string_is(irk_attribute_string(module, kept), "future<1>"));
    cr_assert_str_empty(test_diagnostics());
}

Test(text_entries, single_entries_parse_and_print) {
    irk_module *module = parse_text("module {}");
    irk_attribute attribute = {0};
    irk_type type = {0};
    irk_buffer text = {.context = test_context()};
    cr_assert_eq(
        irk_attribute_parse(module, IRK_LITERAL("[ affine_map<(i)->(i)>, distinct[5]<> ]"), &attribute),
        IRK_OK);
    cr_assert_eq(irk_type_parse(module, IRK_LITERAL("vector<2 x i1>"), &type), IRK_OK);
    cr_assert_eq(irk_attribute_print(module, attribute, irk_buffer_sink, &text), IRK_OK);
    cr_assert_eq(irk_type_print(module, type, irk_buffer_sink, &text), IRK_OK);
    cr_assert_str_eq(irk_buffer_text(&text), "[affine_map<(d0) -> (d0)>, distinct[0]<>]vector<2xi1>");
    irk_buffer_free(&text);
    cr_assert_eq(irk_type_parse(module, IRK_LITERAL("i32 i32"), &type), IRK_MALFORMED);
    cr_assert_eq(type.id, 0);
    TEST_ASSERT_CONTAINS(test_diagnostics(), ":1:5: error: expected the end of the type");
    cr_assert_eq(irk_module_status(module), IRK_OK);
}
