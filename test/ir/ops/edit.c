#include "dialects/arith/builder.h"
#include "ir/ops/builder.h"
#include "ir/ops/mapping.h"
#include "ir/ops/uses.h"
#include "test/support/fixture.h"

static const char program[] = "func.func @f(%a: i32, %n: index) -> i32 {\n"
                              "  %b = arith.addi %a, %a : i32\n"
                              "  %c = scf.for %i = %n to %n step %n iter_args(%s = %b) -> i32 {\n"
                              "    %m = arith.muli %s, %b : i32\n"
                              "    scf.yield %m : i32\n"
                              "  }\n"
                              "  return %c : i32\n"
                              "}\n"
                              "func.func @g(%x: i32) { return }\n";

static void note_op(void *buffer, irk_op op) {
    irk_buffer_format(buffer, "%s ", irk_op_name(op).data);
}

static void note_use(void *buffer, irk_op op, uint32_t position) {
    irk_buffer_format(buffer, "%s#%u ", irk_op_name(op).data, position);
}

static const char *take_text(irk_buffer *buffer) {
    const char *text = test_keep(irk_buffer_string(buffer)).data;
    irk_buffer_free(buffer);
    return text;
}

static const char *uses_of(irk_value value) {
    irk_buffer text = {.context = test_context()};
    cr_assert_eq(irk_value_visit_uses(value, note_use, &text), IRK_OK);
    return take_text(&text);
}

Test(walk, visits_ops_in_both_orders_across_bodies) {
    irk_op root = irk_module_root(test_compile(program));
    irk_buffer text = {.context = test_context()};
    IRK_WALK_PRE_ORDER(op, root) {
        note_op(&text, op);
    }
    cr_assert_str_eq(take_text(&text),
                     "builtin.module func.func arith.addi scf.for arith.muli scf.yield func.return "
                     "func.func func.return ");
    IRK_WALK_POST_ORDER(op, root) {
        note_op(&text, op);
    }
    cr_assert_str_eq(take_text(&text),
                     "arith.addi arith.muli scf.yield scf.for func.return func.func func.return "
                     "func.func builtin.module ");
}

Test(uses, come_in_program_order_whether_built_before_or_after_an_edit) {
    for (int builds_first = 0; builds_first < 2; builds_first++) {
        irk_module *module = test_compile(program);
        irk_op add = test_find(module, "arith.addi");
        irk_value argument = irk_op_operand(add, 0);
        cr_assert(!builds_first || irk_value_is_used(argument));
        cr_assert(irk_op_set_operand(test_find(module, "func.return"), 0, argument));
        cr_assert(irk_op_set_operand(test_find(module, "arith.muli"), 1, argument));
        cr_assert_str_eq(uses_of(argument), "arith.addi#0 arith.addi#1 arith.muli#1 func.return#0 ");
        cr_assert_str_eq(uses_of(irk_op_result(add, 0)), "scf.for#3 ");
    }
}

Test(edit, a_replacement_built_with_defaults_reads_back_in_mlir) {
    irk_module *module =
        test_compile("func.func @f(%a: i32) -> i32 { %b = arith.addi %a, %a : i32 return %b : i32 }");
    irk_op add = test_find(module, "arith.addi");
    irk_builder builder = irk_builder_before(add);
    irk_value two = irk_build_integer(&builder, irk_op_result_type(add, 0), 2);
    irk_value product = irk_build_binary(&builder, "arith.muli", irk_op_operand(add, 0), two);
    cr_assert(irk_op_replace(add, &product, 1));
    cr_assert(irk_op_is_erased(add));
    test_assert_program(module, "func.func @f(%a: i32) -> i32 { %c = arith.constant 2 : i32\n"
                                "%b = arith.muli %a, %c : i32 return %b : i32 }");
}

Test(edit, erasing_an_op_that_is_still_used_is_caught_by_the_writer) {
    irk_module *module = test_compile(program);
    cr_assert(irk_op_erase(test_find(module, "scf.for")));
    irk_buffer bytes = {.context = test_context()};
    cr_assert_eq(irk_module_write(module, 6, 0, irk_buffer_sink, &bytes), IRK_INVALID);
    cr_assert_eq(bytes.size, 0);
    TEST_ASSERT_CONTAINS(test_diagnostics(),
                         "<stdin>:7:3: error: 'func.return' op has an operand that is erased");
}

static void note_move(void *buffer, irk_op from, irk_op to) {
    cr_assert_neq(from.body, to.body);
    note_op(buffer, to);
}

Test(edit, a_move_to_another_body_reports_the_new_handle) {
    irk_module *module = test_compile("func.func @f(%a: i32) { %b = arith.addi %a, %a : i32 return }\n"
                                      "func.func @g(%x: i32) { return }");
    irk_op add = test_find(module, "arith.addi");
    irk_block target = irk_op_entry_block(irk_op_next(irk_op_parent(add)), 0);
    irk_buffer heard = {.context = test_context()};
    irk_listener listener = {.user = &heard, .moved = note_move};
    irk_body_add_listener(irk_module_top_block(module).body, &listener);
    irk_mapping mapping = {.context = test_context()};
    cr_assert(irk_mapping_set_value(&mapping, irk_op_operand(add, 0), irk_block_argument(target, 0)));
    cr_assert_eq(irk_op_move(add, irk_at_start(target), &mapping).body, target.body);
    irk_mapping_clear(&mapping);
    cr_assert_str_eq(take_text(&heard), "arith.addi ");
    test_assert_program(module, "func.func @f(%a: i32) { return }\n"
                                "func.func @g(%x: i32) { %b = arith.addi %x, %x : i32 return }");
}

Test(edit, an_operand_from_outside_an_isolated_op_is_refused) {
    irk_module *module = test_compile(program);
    irk_op add = test_find(module, "arith.addi");
    irk_value foreign = irk_block_argument(irk_op_entry_block(irk_op_next(irk_op_parent(add)), 0), 0);
    cr_assert_not(irk_op_set_operand(add, 0, foreign));
    cr_assert_eq(irk_module_status(module), IRK_INVALID);
}

Test(edit, a_clone_into_another_module_keeps_branches_and_later_definitions) {
    const char *text = "func.func @f(%c: i1) -> i1 { cf.br ^b\n ^a: return %v : i1\n"
                       "^b: %v = arith.xori %c, %c : i1\n cf.cond_br %v, ^a, ^b }";
    irk_module *target = test_compile("");
    irk_op function = test_find(test_compile(text), "func.func");
    cr_assert(irk_op_clone(function, irk_at_end(irk_op_entry_block(irk_module_root(target), 0)), NULL).index);
    test_assert_program(target, text);
}

Test(edit, ops_keep_their_order_under_many_insertions_at_one_place) {
    irk_module *module = test_compile(program);
    irk_op loop = test_find(module, "scf.for");
    irk_builder builder = irk_builder_before(loop);
    irk_op previous = test_find(module, "arith.addi");
    for (int i = 0; i < 3000; i++) {
        irk_op added = irk_build(&builder, "x.filler", (irk_op_parts){0});
        cr_assert(irk_op_is_before(previous, added) && irk_op_is_before(added, loop));
        previous = added;
    }
    IRK_FOR_EACH_OP(op, irk_op_block(loop)) {
        cr_assert(!irk_op_next(op).index || irk_op_is_before(op, irk_op_next(op)));
    }
}

static void make_a_mess(irk_module *module) {
    irk_op function = test_find(module, "func.func");
    irk_op add = test_find(module, "arith.addi");
    irk_value argument = irk_op_operand(add, 0);
    cr_assert(irk_op_set_attribute(function, IRK_LITERAL("x.new"),
                                   irk_string_attribute(module, IRK_LITERAL("new"))));
    cr_assert(irk_op_replace(add, &argument, 1));
    cr_assert(irk_op_clone(function, irk_after(function), NULL).index);
    cr_assert(irk_op_erase(function));
}

Test(checkpoint, a_rollback_leaves_no_trace_in_the_output) {
    irk_string original = test_mlir_opt(irk_string_of(program), "--emit-bytecode");
    irk_module *module = test_read(original);
    irk_op add = test_find(module, "arith.addi");
    cr_assert(irk_module_checkpoint(module));
    make_a_mess(module);
    irk_module_rollback(module);
    cr_assert(irk_string_equal(test_write(module), original));
    cr_assert_not(irk_op_is_erased(add));
    cr_assert_str_eq(uses_of(irk_op_result(add, 0)), "scf.for#3 arith.muli#1 ");
}

Test(checkpoint, an_outer_rollback_undoes_an_inner_commit_but_not_earlier_edits) {
    irk_module *module = test_compile(program);
    cr_assert(
        irk_op_set_attribute(test_find(module, "scf.for"), IRK_LITERAL("kept"), irk_unit_attribute(module)));
    irk_string before = test_write(module);
    cr_assert(irk_module_checkpoint(module) && irk_module_checkpoint(module));
    make_a_mess(module);
    irk_module_commit(module);
    cr_assert_not(irk_string_equal(test_write(module), before));
    irk_module_rollback(module);
    cr_assert(irk_string_equal(test_write(module), before));
}
