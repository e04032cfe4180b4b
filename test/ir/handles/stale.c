/* What becomes of each sort of stale or wrong handle. */
#include "irkit/accessor.h"
#include "irkit/builder.h"
#include "irkit/properties.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

static irk_module *open_program(void) {
    return test_read(test_get_file(IRK_SOURCE_DIR "/test/ir/handles/program.mlir"));
}

static void assert_refused(irk_module *module, bool is_done, const char *cause) {
    cr_assert_not(is_done);
    cr_assert_eq(irk_module_status(module), IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), cause);
}

Test(stale, what_a_rollback_undid_never_names_anything_else) {
    irk_module *module = open_program();
    irk_op loop = test_find(module, "scf.for");
    irk_op function = irk_op_parent(loop);
    cr_assert(irk_value_is_used(irk_op_result(loop, 0)) && irk_module_checkpoint(module));
    irk_op copy = irk_op_clone(loop, irk_after(loop), NULL);
    irk_value result = irk_op_result(copy, 0);
    irk_region added = irk_op_add_region(loop);
    irk_block entry =
        irk_region_first_block(irk_op_region(irk_op_clone(function, irk_after(function), NULL), 0));
    irk_op first = irk_block_first_op(entry);
    irk_module_rollback(module);
    irk_op next = irk_op_clone(loop, irk_after(loop), NULL);
    cr_assert(next.index && !irk_op_is_erased(next) && !irk_op_is_erased(loop));
    cr_assert(irk_op_is_erased(copy) && irk_value_is_erased(result) && irk_region_is_erased(added));
    cr_assert(irk_block_is_erased(entry) && irk_op_is_erased(first));
    cr_assert(!irk_op_name(copy).size && !irk_value_type(result).id && !irk_value_is_used(result) &&
              !irk_region_parent(added).index);
    assert_refused(module, irk_op_set_operand(next, 3, result), "an operand is erased");
}

Test(stale, all_inside_an_erased_function_is_erased) {
    irk_module *module = open_program();
    irk_op add = test_find(module, "arith.addi");
    cr_assert(irk_op_erase(irk_op_parent(irk_op_parent(add))));
    cr_assert(irk_op_is_erased(add) && irk_value_is_erased(irk_op_operand(add, 0)) &&
              irk_block_is_erased(irk_op_block(add)));
    assert_refused(module, irk_op_set_attribute(add, IRK_LITERAL("a"), irk_unit_attribute(module)),
                   "none or erased");
}

Test(stale, the_uses_of_replaced_results_can_be_mended) {
    irk_module *module = open_program();
    irk_op add = test_find(module, "arith.addi");
    irk_value old = irk_op_result(add, 0);
    cr_assert(irk_op_set_result_types(add, (irk_type[]){irk_value_type(old)}, 1));
    cr_assert_eq(irk_verify_module(module, 0), IRK_INVALID);
    cr_assert(irk_value_is_erased(old) && irk_value_replace_uses(old, irk_op_result(add, 0)));
    cr_assert_str_eq(test_generic(test_write(module)), test_generic(test_write(open_program())));
}

Test(stale, there_is_no_place_after_an_erased_op) {
    irk_module *module = open_program();
    irk_op store = test_find(module, "memref.store");
    cr_assert(irk_op_erase(store));
    irk_builder builder = irk_builder_after(store);
    assert_refused(module, irk_build(&builder, "x.new", (irk_op_parts){0}).index,
                   "beside an op that is erased");
}

Test(stale, a_block_cannot_move_into_itself) {
    irk_module *module = open_program();
    irk_op loop = test_find(module, "scf.for");
    assert_refused(module, irk_block_move(irk_op_block(loop), irk_op_region(loop, 0), (irk_block){0}),
                   "into itself");
}

Test(stale, cloning_from_a_failed_module_says_so) {
    irk_module *module = open_program();
    irk_module *other = open_program();
    irk_op function = test_find(other, "func.func");
    cr_assert_not(irk_op_set_operand(function, 0, (irk_value){0}));
    assert_refused(module, irk_op_clone(function, irk_after(test_find(module, "func.func")), NULL).index,
                   "to clone from has failed");
}

Test(stale, a_string_of_the_file_is_no_location) {
    irk_module *module = test_read(test_write(open_program()));
    irk_op function = test_find(module, "func.func");
    cr_assert(irk_op_set_location(function, irk_op_location(test_find(module, "arith.mulf"))));
    assert_refused(module, irk_op_set_location(function, irk_op_attribute(function, "sym_name")),
                   "no location");
}

Test(stale, kinds_and_accessors_serve_their_own_module_only) {
    irk_module *module = open_program();
    irk_module *other = open_program();
    irk_op compare = test_find(module, "arith.cmpi");
    const irk_op_kind *kind = irk_module_op_kind(other, IRK_LITERAL("arith.cmpi"));
    cr_assert_eq(irk_accessor_find(module, kind, "predicate").role, IRK_NO_PART);
    cr_assert_eq(irk_get_integer(test_find(other, "arith.cmpi"), irk_accessor_find(other, kind, "predicate")),
                 2);
    cr_assert_eq(irk_get_integer(compare, irk_accessor_find(other, kind, "predicate")), 0);
    assert_refused(module, irk_op_create(irk_before(compare), &(irk_op_parts){.kind = kind}).index,
                   "another module");
}

Test(stale, all_attributes_are_listed_together) {
    irk_module *module = open_program();
    irk_op compare = test_find(module, "arith.cmpi");
    irk_op unknown = test_find(module, "x.region");
    cr_assert(irk_op_set_attribute(compare, IRK_LITERAL("x.note"), irk_unit_attribute(module)));
    cr_assert(irk_op_set_attribute(unknown, IRK_LITERAL("x.note"), irk_unit_attribute(module)));
    cr_assert(
        irk_string_is(irk_dictionary_entry(module, irk_op_all_attributes(compare), 0).name, "predicate"));
    cr_assert_eq(irk_attribute_count(module, irk_op_all_attributes(compare)), 2);
    cr_assert_eq(irk_attribute_count(module, irk_op_all_attributes(unknown)), 2);
    cr_assert_not(irk_op_all_attributes(test_find(module, "scf.yield")).id);
}
