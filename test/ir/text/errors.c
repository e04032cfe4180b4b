/* Bad text, and text past the limits. */
#include "ir/support/size_limits.h"
#include "test/ir/text/check.h"

#include <stdlib.h>

typedef struct {
    const char *text;
    const char *message;
} bad_text;

Test(text_errors, a_bad_attribute_is_named_with_its_place) {
    static const bad_text cases[] = {
        {"256 : i8", "2:1: error: integer constant out of range for the type 'i8'"},
        {"128 : si8", "out of range"},
        {"-129 : i8", "out of range"},
        {"-1 : ui8", "out of range"},
        {"1.5 : i32", "a floating point literal cannot have the type 'i32'"},
        {"1 : f32", "add a trailing dot"},
        {"0x10000 : f16", "hexadecimal float constant out of range"},
        {"-1.0 : f8E8M0FNU", "has no negative numbers"},
        {"\"open\n", "2:1: error: this string has no closing"},
        {"\"a\\q\"", "2:3: error: unknown escape"},
        {"{b, b}", "2:5: error: duplicate key 'b'"},
        {"#nowhere", "2:1: error: undefined alias '#nowhere'"},
        {"#x.a<(>", "2:5: error: the brackets that open here are not balanced"},
        {"dense<[1, 2]> : tensor<3xi8>",
         "2:7: error: the shape of these elements does not match the type 'tensor<3xi8>'"},
        {"dense<[[1], [2, 3]]> : tensor<2x1xi8>",
         "2:13: error: the rows of this literal have different lengths"},
        {"dense<[[1], 2]> : tensor<2x1xi8>", "different ranks"},
        {"dense<\"0x010203\"> : tensor<2xi8>", "the size of these elements"},
        {"dense<> : tensor<2xi8>", "does not match"},
        {"dense<1> : tensor<?xi8>",
         "2:12: error: elements need a tensor, vector or memref type of static shape"},
        {"sparse<[[2]], [1]> : tensor<2xi8>", "a sparse index lies outside the shape"},
        {"array<i4: 1>", "whole bytes"},
        {"vector<0xi8>", "2:8: error: vector types must have positive constant sizes"},
        {"tensor<2xtensor<i8>>", "2:10: error: invalid tensor element type"},
        {"memref<2xi8, strided<[1, 1]>>", "the layout has 2 dimensions, but the memref has 1"},
        {"affine_map<(i, j) -> (i * j)>", "2:25: error: non-affine expression"},
        {"affine_map<(i) -> (k)>", "2:20: error: use of undeclared identifier 'k'"},
        {"[distinct[0]<1>, distinct[0]<2>]", "distinct[0] refers to another attribute"},
        {"\xE2\x80\x9Cquoted\xE2\x80\x9D",
         "2:1: error: expected an attribute value, but found the byte 0xE2"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        const char *text = test_format("\"x.op\"() {a =\n%s} : () -> ()", cases[i].text);
        assert_refused(irk_string_of(text), IRK_MALFORMED, cases[i].message);
    }
}

Test(text_errors, a_bad_op_is_named_with_its_place) {
    static const bad_text cases[] = {
        {"\"x.a\"(%v) : (i1) -> ()", "in:1:7: error: use of the undeclared value '%v'"},
        {"%v = \"x.a\"() : () -> i1\n%v = \"x.a\"() : () -> i1",
         "in:2:1: error: redefinition of the value '%v'"},
        {"%v = \"x.a\"(%v) : (i2) -> i1",
         "in:1:12: error: this use of '%v' expects the type 'i2', but it has the type 'i1'"},
        {"%v = \"x.a\"(%v#1) : (i1) -> i1", "'%v' has no result #1"},
        {"%v:2 = \"x.a\"() : () -> i1", "in:1:1: error: the op has 1 results, but 2 are named"},
        {"\"x.a\"() : (i1) -> ()", "in:1:11: error: there are 0 operands, but 1 types"},
        {"\"x.a\"() ({ \"x.b\"()[^b] : () -> () }) : () -> ()",
         "in:1:20: error: reference to the undefined block '^b'"},
        {"\"x.a\"() ({ ^b: ^b: }) : () -> ()", "in:1:16: error: redefinition of the block '^b'"},
        {"%v = \"x.a\"() : () -> i1\nmodule { \"x.b\"(%v) : (i1) -> () }",
         "in:2:16: error: '%v' is defined outside"},
        {"\"x.a\"() // comment\n\n\"x.b\"() : () -> ()", "in:1:8: error: expected ':'"},
        {"module {\n", "in:1:9: error: expected '}' to end the region, but the input ends"},
        {"\"x.a\"() : () -> () loc(#l)", "in:1:24: error: the location alias '#l' is never defined"},
        {"#a = 1\n#a = 2", "in:2:1: error: redefinition of the alias '#a'"},
        {"\"func.func\"() <{sym_name = 1}> ({}) : () -> ()",
         "the property 'sym_name' of 'func.func' cannot be 1 : i64"},
        {"mhlo.return",
         "in:1:1: error: irkit does not know the custom form of 'mhlo.return'; give it bytecode"},
        {"mhlo.return",
         "the generic form (--mlir-print-op-generic), or load the dialect 'mhlo' with --dialect FILE"},
        {"arith.nonsense", "the dialect 'arith' of MLIR 22 has no op 'arith.nonsense'"},
        {"{-# dialect_resources: {builtin: {r: \"0x03000000\"}} #-}", "a blob starts with its alignment"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        assert_refused(irk_string_of(cases[i].text), IRK_MALFORMED, cases[i].message);
    }
}

Test(text_errors, wide_encodings_are_named) {
    assert_refused(IRK_LITERAL("\xFF\xFEm\0o\0"), IRK_MALFORMED, "UTF-16");
    assert_refused(IRK_LITERAL("\xFE\xFF\0m\0o"), IRK_MALFORMED, "UTF-16");
    assert_refused(IRK_LITERAL("m\0o\0"), IRK_MALFORMED, "UTF-16");
    assert_refused(IRK_LITERAL("\xFF\xFE\0\0m\0\0\0"), IRK_MALFORMED, "UTF-32");
}

Test(text_errors, the_command_shows_the_line_and_prints_nothing_else) {
    test_result result = test_run(IRK_LITERAL("module {\r\n  \"x.a\"() : i1\r\n}"), "irkit print -");
    cr_assert_eq(result.status, 1);
    cr_assert_str_empty(result.out.data);
    cr_assert_str_eq(result.err.data, "<stdin>:2:13: error: expected a function type\n"
                                      "  \"x.a\"() : i1\n"
                                      "            ^\n");
}

/* Each prefix has a block of its own, so that a sanitizer sees a read past its end. */
Test(text_errors, text_may_end_anywhere) {
    const char *text =
        "#l = loc(\"f\\22\":1:2) // c\n%a:2 = \"x.a\"(%a#0) <{p = @a::@b}> ({^b(%c: !x.t<\"s\" -> 1>):}) "
        "{a = [-1.5e+3, 0x1F, dense<[(1,2)]> : tensor<1xcomplex<i8>>, affine_set<(i) : (i >= 0)>]} "
        ": (i1) -> (i1, vector<[2]xf32>) loc(#l)";
    uint32_t accepted = 0;
    for (size_t size = 1; size <= strlen(text); size++) {
        char *prefix = malloc(size);
        memcpy(prefix, text, size);
        irk_module *module = NULL;
        irk_status status = irk_module_read(test_context(), prefix, size, "in", 0, &module);
        cr_assert(status == IRK_OK || status == IRK_MALFORMED, "%.*s", (int)size, text);
        accepted += status == IRK_OK;
        irk_module_destroy(module);
        free(prefix);
    }
    cr_assert_eq(accepted, 9, "behind the alias, in the comment, behind the type and at the end; not %u",
                 accepted);
}

static irk_string nest_attribute(const char *opener, const char *middle, const char *closer, uint32_t count) {
    return nest("\"x.a\"() {a = ", opener, middle, closer, "} : () -> ()", count);
}

static irk_string nest_expression(const char *opener, const char *closer, uint32_t count) {
    return nest("\"x.a\"() {a = affine_map<(i, j) -> (", opener, "i", closer, ")>} : () -> ()", count);
}

Test(text_errors, nesting_up_to_the_limits_is_read_and_printed) {
    irk_string deepest = nest_attribute("{a = ", "unit", "}", IRK_MAX_ENTRY_DEPTH - 2);
    irk_string texts[] = {
        nest("", "\"x.a\"() ({", deepest.data, "}) : () -> ()", "", IRK_MAX_REGION_DEPTH - 1),
        nest("", "module {", deepest.data, "}", "", IRK_MAX_REGION_DEPTH),
        nest("%c = arith.constant true\n", "scf.if %c {", deepest.data, "}", "", IRK_MAX_REGION_DEPTH - 1),
        nest("", "memref.alloca_scope {", deepest.data, "}", "", IRK_MAX_REGION_DEPTH - 1),
        nest("!a = ", "!async.value<", "i1", ">", "", IRK_MAX_ENTRY_DEPTH / 2 - 2),
        nest_attribute("tuple<", "", ">", IRK_MAX_ENTRY_DEPTH - 2),
        nest("\"x.a\"() : () -> () loc(", "\"n\"(", "unknown", ")", ")", IRK_MAX_ENTRY_DEPTH - 2),
        nest_expression("", " + j + i", IRK_MAX_AFFINE_DEPTH / 2),
    };
    for (size_t i = 0; i < IRK_COUNT_OF(texts); i++) {
        irk_module *module = test_read(texts[i]);
        const char *printed = text_of(module, IRK_PRINT_LOCATIONS);
        cr_assert(strcmp(text_of(test_read(test_write(module)), IRK_PRINT_LOCATIONS), printed) == 0,
                  "text %zu", i);
    }
}

Test(text_errors, nesting_past_the_limits_is_refused) {
    assert_refused(nest("", "module {", "", "}", "", IRK_MAX_REGION_DEPTH + 1), IRK_LIMIT,
                   "regions are nested more than");
    assert_refused(nest_attribute("[", "", "]", 100000), IRK_LIMIT, "nested more than");
    assert_refused(nest_attribute("tuple<", "", ">", 100000), IRK_LIMIT, "nested more than");
    assert_refused(nest_attribute("(", "", ") -> ()", 100000), IRK_LIMIT, "nested more than");
    assert_refused(nest("#a = dense<", "[", "1", "]", "> : tensor<1xi8>", 100000), IRK_LIMIT,
                   "nested more than");
    assert_refused(nest_expression("(", ")", 100000), IRK_LIMIT, "nested more than");
    assert_refused(nest_expression("", " + j + i", 100000), IRK_LIMIT,
                   "an affine expression is nested more than");
}

Test(text_errors, sizes_past_the_limits_are_refused) {
    assert_refused(IRK_LITERAL("!a = i99999999999999999999"), IRK_LIMIT, "at most 16777215 bits wide");
    assert_refused(IRK_LITERAL("!a = tensor<9223372036854775808xi8>"), IRK_LIMIT, "does not fit in 63 bits");
    assert_refused(IRK_LITERAL("#a = dense<1> : tensor<4294967296x4294967296xi8>"), IRK_LIMIT,
                   "number of elements");
    assert_refused(nest("#a = ", "9", "9", "", " : i16777215", IRK_MAX_DECIMAL_DIGITS), IRK_LIMIT,
                   "write it in hexadecimal");
    const char *doubling = "#a0 = #x.a<\"0123456789012345678901234567890123456789\">\n";
    for (uint32_t i = 0; i < 30; i++) {
        doubling = test_format("%s#a%u = #x.a<#a%u, #a%u>\n", doubling, i + 1, i, i);
    }
    assert_refused(irk_string_of(doubling), IRK_LIMIT, "with its aliases expanded");
}
