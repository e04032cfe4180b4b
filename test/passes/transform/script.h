/* Scripts for tests. In their text `!O`, `!V` and `!P` are the types of op, value and param handles, `%root`
 * is the payload, and `FIND(name)` and `FAIL(%handle)` stand for a match in the root and a silenceable
 * failure. */
#ifndef IRK_TEST_PASSES_TRANSFORM_SCRIPT_H
#define IRK_TEST_PASSES_TRANSFORM_SCRIPT_H

#include "ir/ops/body.h"
#include "irkit/transform.h"
#include "test/support/fixture.h"

#define TYPES "!O = !transform.any_op !V = !transform.any_value !P = !transform.any_param\n"
#define FIND_IN(name, scope) " transform.structured.match ops{[\"" name "\"]} in " scope " : (!O) -> !O\n"
#define FIND(name) FIND_IN(name, "%root")
#define FAIL(handle) " transform.match.operation_name " handle " [\"no.such\"] : !O\n"
#define MARK(handle, name) " transform.annotate " handle " \"t." name "\" : !O\n"
#define PROMOTE(handle) " transform.loop.promote_if_one_iteration " handle " : !O\n"

/* A loop that runs once around an addition, a product that folds, and a repeated subtraction. */
#define PAYLOAD                                                                                              \
    "func.func @f(%a: i32) -> i32 {\n"                                                                       \
    "  %zero = arith.constant 0 : index %one = arith.constant 1 : index %unit = arith.constant 1 : i32\n"    \
    "  %r = scf.for %i = %zero to %one step %one iter_args(%s = %a) -> i32 {\n"                              \
    "    %sum = arith.addi %s, %a : i32 scf.yield %sum : i32 }\n"                                            \
    "  %same = arith.muli %r, %unit : i32\n"                                                                 \
    "  %x = arith.subi %same, %a : i32 %y = arith.subi %same, %a : i32\n"                                    \
    "  %z = arith.divsi %x, %y : i32 return %z : i32 }\n"                                                    \
    "func.func @g(%a: i32) -> i32 { %b = arith.addi %a, %a : i32 return %b : i32 }\n"

/* The text of a script with other named sequences and the ops of its entry point. */
const char *script_text(const char *sequences, const char *ops);

irk_module *read_text(const char *text);
irk_status run_text(irk_module *payload, const char *script, const irk_transform_options *options);

/* Runs the ops on PAYLOAD, asserts that they succeed, and returns it. */
irk_module *run_ops(const char *ops);

/* Asserts that the script fails on PAYLOAD, with `message` among the diagnostics, and returns the payload. */
irk_module *assert_fails(const char *sequences, const char *ops, const char *message);

/* Asserts that irkit and mlir-opt make the same program of a payload. */
void assert_like_mlir_opt(const char *payload, const char *sequences, const char *ops);

/* The names of the ops that MARK gave this mark, in pre-order, with a space behind each. */
const char *marked(irk_module *module, const char *mark);

#endif
