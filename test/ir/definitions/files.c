/* Definition files and their constraint language. */
#include "dialects/common/built_in.h"
#include "ir/definitions/constraint.h"
#include "ir/entries/spelling.h"
#include "ir/ops/op_kind.h"
#include "irkit/definition.h"
#include "test/support/fixture.h"

static irk_status load(const char *text) {
    return irk_context_load_dialect(test_context(), text, strlen(text), "toy.irkdef");
}

static void count_name(void *user, irk_string name) {
    cr_assert(name.size > 0);
    ++*(uint32_t *)user;
}

static uint32_t count_ops(const char *dialect, uint32_t release) {
    uint32_t count = 0;
    cr_assert_eq(irk_context_visit_ops(test_context(), irk_string_of(dialect), release, count_name, &count),
                 IRK_OK);
    return count;
}

Test(definition_files, every_built_in_record_parses) {
    for (size_t i = 0; i < irk_built_in_dialect_count; i++) {
        const char *text = irk_built_in_dialects[i].definitions;
        cr_assert(!text || load(text) == IRK_OK, "%s: %s", irk_built_in_dialects[i].name, test_diagnostics());
    }
    cr_assert_eq(count_ops("arith", 22), 51, "an op that two files define is listed once");
}

Test(definition_files, every_dialect_of_mlir_opt_is_defined) {
    irk_string list = test_mlir_opt(IRK_LITERAL(""), "--show-dialects");
    irk_string_split(&list, ':');
    list = irk_string_drop(list, 1);
    list = irk_string_split(&list, '\n');
    cr_assert(list.size > 0);
    while (list.size) {
        irk_string dialect = irk_string_split(&list, ',');
        cr_assert(irk_string_starts_with(dialect, "test") ||
                      (irk_definition_releases(test_context(), dialect) & IRK_RELEASE(22)),
                  "%.*s", IRK_SPELL(dialect));
    }
}

/* Text that names an op that such a dialect lacks is refused, so none may be missing. */
Test(definition_files, a_complete_dialect_has_every_op_that_mlir_declares) {
    irk_string names =
        test_run(IRK_LITERAL(""),
                 "grep -rh -A1 'StringRef getOperationName()\\|StringLiteral getOperationName()' "
                 "\"$(llvm-config-22 --includedir)/mlir\" | grep -o '\"[^\"]*\"' | tr -d '\"'")
            .out;
    uint32_t count = 0;
    while (names.size) {
        irk_string name = irk_string_split(&names, '\n');
        irk_string rest = name;
        if (irk_dialect_facts_of(test_context(), irk_string_split(&rest, '.')).is_complete) {
            cr_expect_not_null(irk_definition_find(test_context(), name, 22), "%.*s", IRK_SPELL(name));
            count++;
        }
    }
    cr_assert_gt(count, 1000);
}

Test(definition_files, a_row_holds_only_in_its_releases) {
    irk_context *context = test_context();
    cr_assert_eq(irk_definition_find(context, IRK_LITERAL("arith.addi"), 17)->slot_count, 0);
    cr_assert(irk_rows_are_alike(irk_definition_find(context, IRK_LITERAL("arith.addi"), 19),
                                 irk_definition_find(context, IRK_LITERAL("arith.addi"), 22)));
    cr_assert_eq(irk_definition_find(context, IRK_LITERAL("arith.addi"), 21),
                 irk_definition_find(context, IRK_LITERAL("arith.addi"), 22));
    cr_assert_not_null(irk_definition_find(context, IRK_LITERAL("vector.splat"), 21));
    cr_assert_null(irk_definition_find(context, IRK_LITERAL("vector.splat"), 22));
    cr_assert_null(irk_definition_find(context, IRK_LITERAL("arith.addi"), 18));
}

Test(definition_files, a_dialect_that_a_candidate_release_lacks_is_not_guessed_at) {
    irk_module *module = NULL;
    cr_assert_eq(irk_module_create(test_context(), &module), IRK_OK);
    test_own(module)->provenance = irk_provenance_of(IRK_LITERAL("MLIR22.0.0git"), 6);
    module->provenance.candidates |= IRK_RELEASE(21);
    cr_assert_null(irk_module_op_kind(module, IRK_LITERAL("omp.barrier"))->definition);
    cr_assert_not_null(irk_module_op_kind(module, IRK_LITERAL("arith.addi"))->definition);
}

Test(definition_files, a_file_adds_ops_to_a_built_in_dialect_and_replaces_none) {
    cr_assert_eq(
        load("\xEF\xBB\xBFirkdef 1\r\ndialect arith\r\nop arith.addi\r\nop arith.mine\r\n\toperand x\r\n"),
        IRK_OK);
    cr_assert_eq(irk_definition_find(test_context(), IRK_LITERAL("arith.addi"), 22)->operands.count, 2);
    cr_assert_eq(irk_definition_find(test_context(), IRK_LITERAL("arith.mine"), 22)->operands.count, 1);
    cr_assert_eq(count_ops("arith", 22), 52);
}

#define HEAD "irkdef 1\ndialect toy\nop toy.good\nop toy.a\n"

Test(definition_files, errors_name_the_place_and_add_nothing) {
    static const char *const cases[][2] = {
        {"", "1:1: error: this is no definition file"},
        {"irkdef 3\n", "1:8: error: this irkit reads versions 1 to 2 of definition files, not 3"},
        {"irkdef 1\nop a.b", "2:1: error: expected a line 'dialect NAME'"},
        {"irkdef 1\ndialect toy 22,x", "2:16: error: expected a number from 0 to 63"},
        {HEAD "op other.b", "5:4: error: expected an op name that starts with 'toy.'"},
        {HEAD "op toy.a 22", "5:4: error: 'toy.a' is defined twice"},
        {HEAD "operand x", "5:1: error: expected 'op', 'entry', 'amend', 'rule', 'enum' or 'changes'"},
        {HEAD " traits pure", "5:9: error: there is no trait 'pure'"},
        {HEAD " operand x\n result x", "6:9: error: the op has two parts named 'x'"},
        {HEAD " operand x rule=Missing", "5:17: error: the file has no rule 'Missing'"},
        {HEAD " operand x rule=or(index,", "5:26: error: there is no test ''"},
        {HEAD " operand x rule=rank(1.2)", "5:24: error: expected '.' in the constraint"},
        {HEAD " operand x type=\"i32", "5:17: error: this quote is not closed"},
        {HEAD " slot s maybe any", "5:9: error: expected how the slot is stored, not 'maybe'"},
        {HEAD " operand x\n same type x y", "6:14: error: no operand, result or slot 'y' stands above"},
        {HEAD " operand x\n derive x tripled x", "6:11: error: there is no derivation 'tripled'"},
        {HEAD " region r\n require index r", "6:16: error: no operand, result or slot 'r'"},
        {HEAD " effect read on=operand:0", "5:17: error: no operand, result or slot 'operand:0'"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        cr_assert_eq(load(cases[i][0]), IRK_MALFORMED, "%s", cases[i][0]);
        TEST_ASSERT_CONTAINS(test_diagnostics(), test_format("toy.irkdef:%s", cases[i][1]));
    }
    cr_assert_eq(count_ops("toy", 22), 0);
}

#define PARTS "dialect toy\nop toy.a\n operand x\n result y\n slot s optional integer\n region r\n format "

Test(definition_files, a_bad_format_is_refused_from_version_2_on) {
    static const char *const cases[][2] = {
        {"$x $r $z", "16: error: the op has no part 'z'"},
        {"custom<Mine>($x) $r $z", "30: error: the op has no part 'z'"},
        {"$x $r `to", "15: error: this is not closed"},
        {"$x $r custom<Mine>(\"a", "28: error: this is not closed"},
        {"$x $r `, to`", "16: error: a literal is one token"},
        {"$x ($r", "15: error: expected ')'"},
        {"$x ($r)?", "12: error: an optional group needs an element that is marked with '^'"},
        {"$x ($r^)", "17: error: expected '?' behind an optional group"},
        {"$x $r )", "15: error: this closes nothing"},
        {"$x $r atr-dict", "15: error: there is no directive 'atr-dict'"},
        {"$x $r oilist($s)", "25: error: each clause of an oilist must start with a literal"},
        {"$x $r type($s)", "21: error: only operands and results have types, unlike 's'"},
        {"$x $r $y", "16: error: a result may stand only in type(...), unlike 'y'"},
        {"$x $r functional-type($x)", "15: error: expected two arguments of 'functional-type'"},
        {"$r", "9: error: the format has no place for 'x'"},
        {"$x $r custom<irkit.Visible>($s)", "22: error: irkit has no directive 'irkit.Visible'"},
        {"$r custom<irkit.Visibility>($x)", "19: error: these are not the arguments of the directive"},
        {"$x $r custom<irkit.Dimensions>($s)",
         "22: error: expected one dense array of i64, or integers with a type"},
        {"$x custom<irkit.Body>($r)",
         "19: error: expected a directive that names the arguments of its region"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        cr_assert_eq(load(test_format("irkdef 2\n" PARTS "%s", cases[i][0])), IRK_MALFORMED, "%s",
                     cases[i][0]);
        TEST_ASSERT_CONTAINS(test_diagnostics(), test_format("toy.irkdef:8:%s", cases[i][1]));
        cr_assert_eq(load(test_format("irkdef 1\n" PARTS "%s", cases[i][0])), IRK_OK, "%s", cases[i][0]);
    }
    cr_assert_eq(load("irkdef 2\n" PARTS "custom<Mine>($x) $r"), IRK_OK);
}

Test(definition_files, bad_versions_are_refused) {
    static const char *const cases[][2] = {
        {"axis V 1.2 1.1", "3:12: error: the versions must stand from the oldest to the newest"},
        {"axis V 1.x", "3:8: error: expected a version such as 1.9.0"},
        {"axis V", "3:1: error: expected a prefix and the versions"},
        {"op toy.a\naxis V 1", "4:1: error: 'axis' must follow a line 'dialect'"},
        {"axis V 1.0 1.2\nop toy.a 1.1", "4:10: error: the axis has no version '1.1'"},
        {"op toy.a\n 21 operand x", "4:2: error: expected versions and a colon"},
        {"op toy.a\n 22: operand x", "3:4: error: the op has other parts in release 22"},
        {"op toy.a\namend toy.a 16\n slot s optional unit",
         "3:4: error: the op has other parts in release 16"},
        {"rule R 22 index\nop toy.a\n operand x rule=R", "5:17: error: the file has no rule 'R'"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        cr_assert_eq(load(test_format("irkdef 2\ndialect toy\n%s", cases[i][0])), IRK_MALFORMED, "%s",
                     cases[i][0]);
        TEST_ASSERT_CONTAINS(test_diagnostics(), test_format("toy.irkdef:%s", cases[i][1]));
    }
}

Test(definition_files, limits_are_refused) {
    const char *deep = "index";
    const char *wide = HEAD;
    for (int i = 0; i <= IRK_MAX_GROUPS; i++) {
        deep = test_format("not(%s)", deep);
        wide = test_format("%s operand _\n", wide);
    }
    cr_assert_eq(load(test_format(HEAD " operand x rule=%s", deep)), IRK_MALFORMED);
    cr_assert_eq(load(wide), IRK_MALFORMED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "constraints may nest no deeper than 32");
    TEST_ASSERT_CONTAINS(test_diagnostics(), "no more than 64 parts");
}

Test(definition_files, every_prefix_of_a_file_loads_or_is_refused) {
    static const char text[] =
        "irkdef 1\ndialect toy 21-22\nenum E width=8 bits=\", \"\n 0=a 1=b\n"
        "rule R and(vector,shape(2,3),rank(1..),is(f32))\nentry #toy.e\n parameter v integer enum=E\n"
        "op toy.a 22\n slot s optional dialect default=\"\\\"x\" | is=#toy.e\n operand x rule=R\n"
        " result y\n derive y element x\n effect read on=x\n format $x\n";
    uint32_t refused = 0;
    for (size_t size = 0; size < sizeof text - 1; size++) {
        irk_status status = irk_context_load_dialect(test_context(), text, size, "cut");
        cr_assert(status == IRK_OK || status == IRK_MALFORMED);
        refused += status == IRK_MALFORMED;
    }
    cr_assert(refused > 100);
    cr_assert_eq(load(text), IRK_OK);
}

Test(definition_files, constraints_decide_as_documented) {
    static const struct {
        const char *rule;
        const char *entry;
        bool is_allowed;
    } cases[] = {
        {"and(signless,width(32))", "i32", true},
        {"and(signless,width(32))", "si32", false},
        {"or(index,is(bf16))", "bf16", true},
        {"is(f8E4M3)", "f8E4M3FN", false},
        {"and(vector,rank(1..),element(float))", "vector<2x3xf16>", true},
        {"rank(1..)", "vector<f16>", false},
        {"shape(2,3)", "tensor<3x2xi1>", false},
        {"count(..6)", "memref<3x2xi1>", true},
        {"sizes(1..)", "tensor<?x1xi1>", true},
        {"sizes(1..)", "tensor<?x0xi1>", false},
        {"integer\n require width(8) x\n require signless", "i8", true},
        {"integer\n require width(8) x\n require signless", "ui8", false},
        {"integer\n require width(8) x\n require signless", "i9", false},
        {"static", "tensor<?xi1>", false},
        {"not(scalable)", "vector<[4]xi1>", false},
        {"is(!llvm.ptr)", "!llvm.ptr<3>", true},
        {"is(!pdl.type)", "!pdl.types", false},
        {"not(unknown)", "i1", true},
        {"and(unknown,index)", "i1", false},
        {"and(shaped,element(index))", "!other.matrix<4xf32>", true},
        {"not(shaped)", "!other.matrix<4xf32>", true},
        {"and(value(-2..7),type(width(8)))", "-2 : i8", true},
        {"value(0..)", "-2 : i8", false},
        {"power-of-two", "12", false},
        {"each(flat-symbol-ref)", "[@a, @b::@c]", false},
        {"type(function)", "(i1) -> ()", false},
    };
    irk_module *module = test_read(IRK_LITERAL(""));
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        cr_assert_eq(
            load(test_format("irkdef 1\ndialect toy\nop toy.a%zu\n operand x rule=%s", i, cases[i].rule)),
            IRK_OK);
        const irk_op_definition *row =
            irk_definition_find(test_context(), irk_string_of(test_format("toy.a%zu", i)), 22);
        const irk_node *node = irk_attribute_node(module, irk_attribute_of_text(module, cases[i].entry));
        node = node->kind == IRK_ATTRIBUTE_TYPE ? irk_node_child(module, node, 0) : node;
        cr_assert_eq(irk_constraint_allows(module, row->operands.items[0].constraint, node),
                     cases[i].is_allowed, "%s on %s", cases[i].rule, cases[i].entry);
    }
}

Test(definition_files, native_properties_are_written_as_mlir_opt_reads_them) {
    static const char text[] =
        "func.func @f(%a: i32, %p: !ptr.ptr<#ptr.generic_space>, %i: index, %q: !llvm.ptr) {\n"
        "  %0 = \"llvm.add\"(%a, %a) <{overflowFlags = #llvm.overflow<nsw, nuw>}> : (i32, i32) -> i32\n"
        "  %1 = \"ptr.load\"(%p) : (!ptr.ptr<#ptr.generic_space>) -> i32\n"
        "  %2 = \"ptr.load\"(%p) <{alignment = [4], ordering = 6 : i32, volatile_}> : "
        "(!ptr.ptr<#ptr.generic_space>) -> i32\n"
        "  %3 = \"ptr.ptr_diff\"(%p, %p) <{flags = 1 : i8}> : (!ptr.ptr<#ptr.generic_space>, "
        "!ptr.ptr<#ptr.generic_space>) -> i32\n"
        "  %4 = \"affine.linearize_index\"(%i) <{disjoint, operand_segment_sizes = array<i32: 1, 0>, "
        "static_basis = array<i64: 2>}> : (index) -> index\n"
        "  return\n"
        "}\n";
    test_assert_program(test_read(irk_string_of(text)), text);
    test_result printed =
        test_run(test_mlir_opt(irk_string_of(text), "--emit-bytecode"), "irkit print --generic -");
    cr_assert_str_eq(printed.out.data, test_generic(irk_string_of(text)));
}
