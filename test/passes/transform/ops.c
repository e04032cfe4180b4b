/* The built-in ops against mlir-opt. */
#include "test/passes/transform/script.h"

#define COUNT(handle, type, name)                                                                            \
    "%" name " = transform.num_associations " handle " : (" type ") -> !P\n"                                 \
    "transform.annotate %root \"t." name "\" = %" name " : !O, !P\n"

Test(ops, navigation_follows_parents_operands_and_users) {
    assert_like_mlir_opt(
        PAYLOAD, "",
        "%adds =" FIND("arith.addi") "%mul =" FIND(
            "arith.muli") "%f = transform.get_parent_op %adds "
                          "{isolated_from_above} : (!O) -> !O\n" MARK(
                              "%f",
                              "isolated") "%second = transform.get_parent_op %adds {nth_parent = 2} : (!O) "
                                          "-> !O\n" MARK(
                                              "%second",
                                              "second") "%loop = "
                                                        "transform.get_producer_of_"
                                                        "operand %mul[0] : (!O) -> "
                                                        "!O\n" MARK(
                                                            "%loop",
                                                            "producer") "%user"
                                                                        "s = "
                                                                        "trans"
                                                                        "form."
                                                                        "get_"
                                                                        "consu"
                                                                        "mers_"
                                                                        "of_"
                                                                        "resul"
                                                                        "t "
                                                                        "%mul["
                                                                        "0] : (!O) -> "
                                                                        "!O\n"
                                                                        "%u:2 = "
                                                                        "trans"
                                                                        "form."
                                                                        "split"
                                                                        "_hand"
                                                                        "le "
                                                                        "%user"
                                                                        "s : (!O) -> (!O, "
                                                                        "!O)"
                                                                        "\n" MARK(
                                                                            "%"
                                                                            "u"
                                                                            "#"
                                                                            "0",
                                                                            "f"
                                                                            "i"
                                                                            "r"
                                                                            "s"
                                                                            "t"
                                                                            "_"
                                                                            "u"
                                                                            "s"
                                                                            "e"
                                                                            "r") "%last = "
                                                                                 "transform.get_"
                                                                                 "operand %mul[-1] : (!O) "
                                                                                 "-> !V\n"
                                                                                 "%constant = "
                                                                                 "transform.get_"
                                                                                 "defining_op %last : (!V) "
                                                                                 "-> "
                                                                                 "!O\n" MARK(
                                                                                     "%constant",
                                                                                     "definition") "%rest = "
                                                                                                   "transform"
                                                                                                   ".get_"
                                                                                                   "operand "
                                                                                                   "%loop["
                                                                                                   "except(0,"
                                                                                                   " 2)] : "
                                                                                                   "(!O) -> "
                                                                                                   "!V\n"
                                                                                                   "%types = "
                                                                                                   "transform"
                                                                                                   ".get_"
                                                                                                   "type "
                                                                                                   "%rest : "
                                                                                                   "(!V) -> "
                                                                                                   "!P\n"
                                                                                                   "transform"
                                                                                                   ".annotate"
                                                                                                   " %adds "
                                                                                                   "\"t."
                                                                                                   "type\" = "
                                                                                                   "%types : "
                                                                                                   "!O, "
                                                                                                   "!P\n");
}

Test(ops, handles_merge_repeat_and_split_in_order) {
    assert_like_mlir_opt(
        PAYLOAD, "",
        "%adds =" FIND("arith.addi") "%subs =" FIND(
            "arith.subi") "%twice = transform.replicate num(%adds) %subs : !O, !O\n"
                          "%all = transform.merge_handles %twice, %adds : !O\n" COUNT(
                              "%all", "!O",
                              "size") "%once = transform.merge_handles deduplicate %twice, %adds : !O\n"
                                      "%p:3 = transform.split_handle %once {overflow_result = 0} : (!O) -> "
                                      "(!O, !O, !O)\n" MARK("%p#0", "a") MARK("%p#1", "b") MARK(
                                          "%p#2", "c") "%kept = transform.select \"arith.subi\" in %all : "
                                                       "(!O) -> !O\n" COUNT("%kept", "!O", "selected"));
}

Test(ops, match_filters_by_attribute_type_and_interface) {
    assert_like_mlir_opt(
        PAYLOAD, "",
        "%a = transform.structured.match attributes {value = 1 : index} in %root : (!O) -> !O\n" MARK(
            "%a", "a") "%b = transform.structured.match filter_result_type = index in %root : (!O) -> "
                       "!O\n" MARK("%b",
                                   "b") "%c = transform.structured.match filter_operand_types = [i32] in "
                                        "%root : (!O) -> !O\n" MARK(
                                            "%c", "c") "%d = transform.structured.match "
                                                       "interface{LoopLikeInterface} in "
                                                       "%root : (!O) -> !O\n" MARK("%d", "d"));
}

Test(ops, annotate_keeps_the_differing_properties_of_like_ops) {
    assert_like_mlir_opt(
        PAYLOAD, "",
        "%all = transform.structured.match in %root : (!O) -> !O\n" MARK("%all", "a")
            MARK("%all", "b") "%subs =" FIND(
                "arith.subi") "%flags = transform.param.constant #arith.overflow<nsw> -> !P\n"
                              "transform.annotate %subs \"overflowFlags\" = %flags : !O, !P\n");
}

Test(ops, matchers_pick_the_first_action_and_collect) {
    assert_like_mlir_opt(
        PAYLOAD,
        "transform.named_sequence @is_add(%op: !O {transform.readonly}) -> !O {\n"
        "  transform.match.operation_name %op [\"arith.addi\"] : !O transform.yield %op : !O }\n"
        "transform.named_sequence @any(%op: !O {transform.readonly}) -> !O { transform.yield %op : !O }\n"
        "transform.named_sequence @add(%op: !O {transform.readonly}) {" MARK(
            "%op", "add") "transform.yield }\n"
                          "transform.named_sequence @other(%op: !O {transform.readonly}) {" MARK(
                              "%op", "other") "transform.yield }\n",
        "%adds = transform.collect_matching @is_add in %root : (!O) -> !O\n" COUNT(
            "%adds", "!O", "count") "%functions =" FIND("func.func") "%again = transform.foreach_match in "
                                                                     "%functions @is_add -> @add, @any -> "
                                                                     "@other : (!O) -> !O\n" MARK("%again",
                                                                                                  "root"));
}

Test(ops, passes_and_patterns_run_on_their_target_only) {
    assert_like_mlir_opt(
        PAYLOAD, "",
        "%functions =" FIND("func.func") "%f:2 = transform.split_handle %functions : (!O) -> (!O, !O)\n"
                                         "transform.apply_cse to %f#0 : !O transform.apply_dce to %f#1 : !O\n"
                                         "%limit = transform.param.constant 3 -> !P\n"
                                         "%new = transform.apply_registered_pass \"canonicalize\" with "
                                         "options = {\"max-iterations\" = %limit} to %f#0"
                                         " : (!O, !P) -> !O\n" MARK("%new",
                                                                    "done") "transform.verify %new : !O\n");
}

Test(ops, parallel_loops_lower_and_fuse) {
    const char *payload =
        "func.func private @visit(index, index)\n"
        "func.func @f(%n: index) {\n"
        "  scf.forall (%i, %j) in (%n, 4) { func.call @visit(%i, %j) : (index, index) -> () }\n"
        "  scf.forall (%i, %j) in (%n, 4) { func.call @visit(%j, %i) : (index, index) -> () }\n"
        "  return }";
    assert_like_mlir_opt(
        payload, "",
        "%loops =" FIND("scf.forall") "%l:2 = transform.split_handle %loops : (!O) -> (!O, !O)\n"
                                      "%one = transform.loop.fuse_sibling %l#0 into %l#1 "
                                      "{irkit.assume_independent} : (!O, !O) -> !O\n"
                                      "%for:2 = transform.loop.forall_to_for %one : (!O) -> (!O, !O)\n" MARK(
                                          "%for#1", "inner"));
}

Test(ops, wide_integers_compare_as_signed) {
    const char *compare =
        "%%a = transform.param.constant %s : i128 -> !P %%b = transform.param.constant %s : i128 -> !P\n"
        "transform.match.param.cmpi lt %%a, %%b : !P\n";
    run_ops(test_format(compare, "-18446744073709551616", "1"));
    run_ops(test_format(compare, "5", "18446744073709551616"));
    assert_fails("", test_format(compare, "18446744073709551616", "5"), "to be less than");
}

Test(ops, remarks_show_params) {
    run_ops("%p = transform.param.constant [1, \"two\"] -> !P %mul =" FIND(
        "arith.muli") "transform.debug.emit_param_as_remark %p, \"seen\" at %mul : !P, !O\n");
    TEST_ASSERT_CONTAINS(test_diagnostics(), ":5:11: remark: seen [1, \"two\"]");
}

Test(ops, print_can_skip_regions) {
    irk_buffer out = {.context = test_context()};
    const char *script = script_text(
        "", "%loop =" FIND("scf.for") "transform.print %loop {name = \"here\\1B\", skip_regions} : !O");
    cr_assert_eq(run_text(read_text(PAYLOAD), script,
                          &(irk_transform_options){.print = irk_buffer_sink, .user = &out}),
                 IRK_OK);
    cr_assert_str_eq(irk_buffer_text(&out),
                     "[[[ IR printer: here\\1B ]]]\n"
                     "%0 = scf.for %arg1 = %c0 to %c1 step %c1 iter_args(%arg2 = %arg0) -> (i32) {...}\n");
    irk_buffer_free(&out);
}

Test(ops, affine_loops_unroll_and_branches_are_assumed) {
    irk_string payload = test_mlir_opt(
        IRK_LITERAL(
            "func.func private @visit(index) func.func @f(%c: i1) {\n"
            "  affine.for %i = 1 to 10 step 2 { scf.if %c { func.call @visit(%i) : (index) -> () } }\n"
            "  scf.forall (%i) in (3) { func.call @visit(%i) : (index) -> () } return }"),
        "--mlir-print-op-generic");
    assert_like_mlir_opt(
        payload.data, "",
        "%if =" FIND(
            "scf.if") "transform.scf.take_assumed_branch %if : (!O) -> ()\n"
                      "%loop =" FIND(
                          "affine.for") "transform.loop.unroll %loop {factor = 3} : !O\n"
                                        "%all =" FIND(
                                            "scf.forall") "%p = transform.loop.forall_to_parallel %all : "
                                                          "(!O) -> !O\n"
                                                          "%for = transform.loop.parallel_for_to_nested_fors "
                                                          "%p : (!O) -> !O" MARK("%for", "for"));
}

Test(ops, a_pass_needs_an_isolated_target_and_a_known_name) {
    assert_fails("",
                 "%loop =" FIND("scf.for") "transform.apply_registered_pass \"cse\" to %loop : (!O) -> !O",
                 "only on an op that is isolated from above");
    assert_fails("", "transform.apply_registered_pass \"absent\" to %root : (!O) -> !O",
                 "could not run the pass 'absent'");
}
