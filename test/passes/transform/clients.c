/* The command's options, and ops and extensions of a client's. */
#include "test/passes/transform/script.h"

#include <stdlib.h>

Test(clients, the_example_numbers_ops_across_steps) {
    test_result result = test_run(IRK_LITERAL(""), IRK_BINARY_DIR "/example_transform_op");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.out.data, "arith.muli %0, %0 {example.number = 1 : index}");
    TEST_ASSERT_CONTAINS(result.out.data, "arith.addi %1, %arg0 {example.number = 3 : index}");
}

static void count_destruction(irk_transform *state, void *object) {
    cr_assert(irk_op_is(irk_transform_root(state), "builtin.module"));
    ++**(int **)object;
}

static irk_outcome take_handle(irk_transform *state, irk_op op) {
    static const irk_extension_kind kind = {sizeof(int *), count_destruction};
    (void)op;
    *(int **)irk_transform_add_extension(state, &kind) = irk_transform_user(state);
    cr_assert_null(irk_transform_add_extension(state, &kind));
    irk_transform_remove_extension(state, &kind);
    cr_assert_null(irk_transform_extension(state, &kind));
    *(int **)irk_transform_add_extension(state, &kind) = irk_transform_user(state);
    irk_transform_add_result(state, 0, irk_transform_operand(state, 0).items[0]);
    return IRK_SUCCESS;
}

Test(clients, an_op_has_its_declared_effects_and_signature) {
    static int destructions;
    static const irk_transform_op take = {"transform.test.take", "o -> o",     take_handle, NULL,
                                          IRK_CONSUMES_OPERANDS, &destructions};
    cr_assert_eq(irk_transform_register_op(test_context(), &take), IRK_OK);
    cr_assert_eq(irk_transform_register_op(test_context(), &take), IRK_INVALID);
    irk_module *payload = assert_fails(
        "",
        "%mul =" FIND("arith.muli") "%new = \"transform.test.take\"(%mul) : (!O) -> !O" MARK("%new", "new")
            MARK("%mul", "old"),
        "invalidated");
    cr_assert_str_eq(marked(payload, "new"), "arith.muli ");
    cr_assert_eq(destructions, 2);
    assert_fails("", "%new = \"transform.test.take\"(%root) : (!O) -> !P",
                 "must have the handles \"o -> o\"");
}

Test(command, trace_shows_steps_handles_and_silenced_failures) {
    test_put_file("s.mlir",
                  irk_string_of(script_text(
                      "", "%mul =" FIND("arith.muli") "transform.sequence %mul : !O failures(suppress) { "
                                                      "^bb0(%s: !O):\n" FAIL("%s") "}")));
    test_result result =
        test_run(IRK_LITERAL(PAYLOAD), "irkit opt - --transform s.mlir --trace -o /dev/null");
    cr_assert_str_eq(result.err.data, "transform.named_sequence (3:1)\n"
                                      "  transform.structured.match (4:8)\n"
                                      "    operand #0: [builtin.module]\n"
                                      "    result #0: [arith.muli (5:11)]\n"
                                      "  transform.sequence (5:1)\n"
                                      "    operand #0: [arith.muli (5:11)]\n"
                                      "    transform.match.operation_name (6:2)\n"
                                      "      operand #0: [arith.muli (5:11)]\n"
                                      "      silenced: wrong operation name\n"
                                      "      silenceable failure\n");
}

Test(command, a_failed_script_writes_nothing) {
    test_put_file("s.mlir", irk_string_of(script_text("", MARK("%root", "m") FAIL("%root"))));
    test_result result = test_run(IRK_LITERAL(PAYLOAD), "irkit opt - --transform s.mlir -o -");
    cr_assert_eq(result.status, 1);
    cr_assert_eq(result.out.size, 0);
}

Test(command, options_bind_the_entry_points_arguments) {
    const char *text = TYPES "module attributes {transform.with_named_sequence} {" PAYLOAD
                             "transform.named_sequence @go(%root: !O, %ops: !O, %p: !P) {\n"
                             "transform.annotate %ops \"t.n\" = %p : !O, !P transform.yield } }";
    const char *flag = "'--transform-interpreter=entry-point=go debug-bind-trailing-args=arith.subi,#7;-8'";
    test_result result = test_run(irk_string_of(text), "irkit opt - %s -o -", flag);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    test_assert_program(test_read(result.out), test_mlir_opt(irk_string_of(text), flag).data);
    cr_assert_eq(test_run(irk_string_of(text), "irkit opt - --transform-interpreter=entry=go -o -").status,
                 2);
}

Test(command, runs_a_script_of_release_16) {
    const char *script =
        "transform.with_pdl_patterns { ^bb0(%root: !pdl.operation):\n"
        "pdl.pattern @mul : benefit(1) { %args = pdl.operands %types = pdl.types\n"
        "  %op = pdl.operation \"arith.muli\"(%args : !pdl.range<value>) -> (%types : !pdl.range<type>)\n"
        "  pdl.rewrite %op with \"transform.dialect\" }\n"
        "transform.sequence %root : !pdl.operation failures(propagate) { ^bb0(%s: !pdl.operation):\n"
        "  %mul = pdl_match @mul in %s : (!pdl.operation) -> !pdl.operation\n"
        "  %f = get_closest_isolated_parent %mul : (!pdl.operation) -> !pdl.operation\n"
        "  %both = merge_handles %f, %mul : !pdl.operation\n"
        "  %two:2 = split_handles %both in [2] : (!pdl.operation) -> (!pdl.operation, !pdl.operation)\n"
        "  transform.print %two#0 : !pdl.operation } }";
    cr_assert_eq(test_run(irk_string_of(script), "mlir-opt-16 --emit-bytecode -o s.mlirbc").status, 0);
    test_result result = test_run(IRK_LITERAL(PAYLOAD), "irkit opt - --transform s.mlirbc -o /dev/null");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.err.data, "]]]\nfunc.func @f(");
}

static void *allocate_until_spent(void *left, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return --*(long *)left == 0 ? NULL : realloc(block, new_size);
}

Test(clients, any_allocation_of_a_run_may_fail) {
    const char *text = script_text(
        "",
        "%f = transform.structured.match attributes {sym_name = \"f\"} in %root : (!O) -> !O\n"
        "transform.alternatives %f : !O { ^bb0(%s: !O): %loop =" FIND_IN(
            "scf.for", "%s") "%new:2 = transform.loop.outline %loop {func_name = \"lost\"} : (!O) -> (!O, "
                             "!O)" FAIL("%s") "}, { ^bb0(%s: !O): %subs =" FIND_IN(
                                 "arith.subi", "%s") "transform.apply_"
                                                     "cse to %s : "
                                                     "!O" MARK("%subs", "m") "}");
    irk_status status = IRK_NO_MEMORY;
    long failing = 0;
    while (status != IRK_OK) {
        long left = 0;
        irk_context *context = irk_context_create(allocate_until_spent, &left);
        irk_module *payload = NULL;
        irk_module *script = NULL;
        irk_module_read(context, PAYLOAD, strlen(PAYLOAD), "payload", 0, &payload);
        irk_module_read(context, text, strlen(text), "script", 0, &script);
        left = ++failing;
        status = irk_transform_run(irk_module_root(payload),
                                   irk_transform_find_entry(script, "__transform_main"), NULL);
        cr_assert_eq(status, left > 0 ? IRK_OK : IRK_NO_MEMORY, "allocation %ld gave %d", failing, status);
        irk_module_destroy(script);
        irk_module_destroy(payload);
        irk_context_destroy(context);
    }
    cr_assert_gt(failing, 50);
}
