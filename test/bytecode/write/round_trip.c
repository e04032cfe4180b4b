#include "ir/ops/body.h"
#include "test/support/fixture.h"

static const char program[] =
    "func.func @f(%c: i1, %x: i32 loc(unknown)) -> i32 {\n"
    "  %0 = arith.select %c, %x, %x : i32\n"
    "  %1 = scf.if %c -> i32 {\n"
    "    %s = arith.select %c, %0, %x : i32\n"
    "    %t = arith.addi %s, %x overflow<nsw> : i32\n"
    "    scf.yield %t : i32\n"
    "  } else {\n"
    "    scf.yield %0 : i32\n"
    "  }\n"
    "  \"x.closed\"() ({ %p = \"x.make\"() : () -> !x.t  \"x.inner\"() ({ \"x.use\"(%p) : (!x.t) -> () }) : "
    "() -> () },\n"
    "                 {}) : () -> ()\n"
    "  cf.cond_br %c, ^a(%1 : i32), ^b\n"
    "^a(%r: i32):\n"
    "  return %r : i32\n"
    "^b:\n"
    "  %w = arith.constant dense_resource<w> : tensor<1xi32>\n"
    "  \"sink\"(%w) : (tensor<1xi32>) -> ()\n"
    "  return %x : i32\n"
    "}\n"
    "func.func @untouched(%y: f32) -> f32 { %z = arith.negf %y : f32  return %z : f32 }\n"
    "{-# dialect_resources: {builtin: {w: \"0x1000000001020304\"}}, external_resources: {tool: {on: true, "
    "note: \"n\"}} #-}";

static irk_string bytecode_of(const char *text, uint32_t format) {
    return test_mlir_opt(irk_string_of(text),
                         test_format("--emit-bytecode --emit-bytecode-version=%u", format));
}

static const char *with_locations(irk_string bytes) {
    return test_mlir_opt(bytes, "--mlir-print-op-generic --mlir-print-debuginfo").data;
}

/* An edit that changes nothing, but has every body encoded again. */
static void touch_all(irk_module *module) {
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        cr_assert(irk_op_set_location(op, irk_op_location(op)));
    }
}

Test(round_trip, every_format_comes_back_byte_for_byte_and_survives_encoding) {
    for (uint32_t format = 0; format <= 6; format++) {
        irk_string original = bytecode_of(program, format);
        irk_module *module = test_read(original);
        cr_assert_eq(irk_module_format(module), format);
        cr_assert(irk_string_equal(test_write(module), original), "format %u", format);
        touch_all(module);
        cr_assert_str_eq(with_locations(test_write(module)), with_locations(original), "format %u", format);
    }
}

Test(round_trip, an_encoded_body_has_mlirs_bytes_with_use_orders_and_isolation_flags) {
    irk_module *module = test_read(bytecode_of(program, 6));
    irk_body *body = test_find(module, "scf.if").body;
    cr_assert_gt(body->rows.use_orders.count, 0);
    touch_all(module);
    cr_assert(irk_string_contains(test_write(module), body->source));
}

Test(round_trip, formats_convert_up_and_down) {
    const uint32_t pairs[][2] = {{6, 0}, {6, 4}, {6, 5}, {5, 6}, {0, 6}, {3, 5}};
    const char *wanted = with_locations(bytecode_of(program, 6));
    for (size_t i = 0; i < IRK_COUNT_OF(pairs); i++) {
        irk_string converted = test_write_as(test_read(bytecode_of(program, pairs[i][0])), pairs[i][1], 0);
        cr_assert_eq((uint32_t)converted.data[4], 2 * pairs[i][1] + 1);
        cr_assert_str_eq(with_locations(converted), wanted, "%u to %u", pairs[i][0], pairs[i][1]);
    }
}

Test(round_trip, a_body_is_decoded_only_when_touched_and_keeps_its_bytes) {
    irk_module *module = test_read(bytecode_of(program, 6));
    irk_op first = irk_block_first_op(irk_op_entry_block(irk_module_root(module), 0));
    irk_body *untouched = irk_op_inner_body(irk_op_next(first));
    cr_assert(irk_op_set_attribute(test_find(module, "arith.select"), IRK_LITERAL("x.a"),
                                   irk_unit_attribute(module)));
    cr_assert_not(untouched->is_loaded);
    irk_string written = test_write(module);
    cr_assert(irk_string_contains(written, untouched->source));
    TEST_ASSERT_CONTAINS(test_generic(written), "{x.a}");
}

Test(round_trip, a_use_order_goes_when_the_uses_change) {
    irk_module *module = test_read(bytecode_of(program, 6));
    irk_op add = test_find(module, "arith.addi");
    cr_assert(irk_op_set_operand(add, 0, irk_op_operand(add, 1)));
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "\"arith.addi\"(%arg2, %arg2)");
}

Test(round_trip, an_op_that_comes_to_capture_a_value_loses_its_flag) {
    irk_module *module = test_read(bytecode_of(program, 6));
    cr_assert(
        irk_op_set_operand(test_find(module, "x.use"), 0, irk_op_result(test_find(module, "scf.if"), 0)));
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "\"x.use\"(%2) : (i32)");
}

Test(round_trip, blobs_are_borrowed_from_the_input_and_stay_aligned) {
    irk_module *module = test_read(bytecode_of(program, 6));
    cr_assert_lt((size_t)((const uint8_t *)module->resources.items[0].value.data - module->file.data),
                 module->file.size);
    for (size_t size = 1; size <= 3; size++) {
        irk_attribute shift = irk_string_attribute(module, (irk_string){"abc", size});
        cr_assert(irk_op_set_attribute(irk_module_root(module), IRK_LITERAL("x.shift"), shift));
        irk_string written = test_write(module);
        cr_assert_eq(((const char *)memmem(written.data, written.size, "\1\2\3\4", 4) - written.data) % 16,
                     0);
    }
}

Test(round_trip, the_canonical_form_does_not_depend_on_the_inputs_format) {
    irk_string canonical = test_write_as(test_read(bytecode_of(program, 6)), 6, IRK_WRITE_CANONICAL);
    cr_assert(irk_string_equal(test_write_as(test_read(bytecode_of(program, 1)), 6, IRK_WRITE_CANONICAL),
                               canonical));
    cr_assert(irk_string_equal(test_write_as(test_read(canonical), 6, IRK_WRITE_CANONICAL), canonical));
}

Test(round_trip, zstd_opens_the_compressed_form_and_irkit_opens_zstds) {
    irk_string original = bytecode_of(program, 6);
    irk_string packed = test_write_as(test_read(original), 6, IRK_WRITE_COMPRESSED);
    cr_assert(irk_string_equal(test_run(packed, "zstd -d").out, original));
    cr_assert(irk_string_equal(test_write(test_read(test_run(original, "zstd -19").out)), original));
}

/* Release 16 sets the flag by the op's trait, so a writer that does not know an op leaves it out. */
Test(round_trip, an_isolated_op_gets_a_body_without_the_files_flag_unless_it_captures) {
    for (int captures = 0; captures < 2; captures++) {
        const char *text =
            test_format("%%outer = \"x.make\"() : () -> i1\n"
                        "\"fanc.func\"() ({ ^bb0(%%own: i1): \"x.use\"(%s) : (i1) -> () }) : () -> ()",
                        captures ? "%outer" : "%own");
        irk_string bytes =
            test_run(irk_string_of(text), "mlir-opt-16 --allow-unregistered-dialect --emit-bytecode").out;
        ((char *)memmem(bytes.data, bytes.size, "fanc", 4))[1] = 'u';
        irk_module *module = NULL;
        irk_status status = irk_module_read(test_context(), bytes.data, bytes.size, "input", 0, &module);
        cr_assert_eq(status, captures ? IRK_INVALID : IRK_OK, "%s", test_diagnostics());
        cr_assert(captures || irk_op_inner_body(test_find(test_own(module), "func.func")));
    }
    TEST_ASSERT_CONTAINS(test_diagnostics(), "outside an op that is isolated from above");
}
