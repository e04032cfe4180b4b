/* Each case is a valid program, and an edit that makes it invalid. mlir-opt must agree on both, and on the
 * line of the error. */
#include "irkit/memory.h"
#include "irkit/string_view.h"
#include "irkit/vector.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

#include <stdlib.h>

typedef struct {
    const char *arguments; /* Of the function around the text; NULL if there is none. */
    const char *text;      /* «valid|invalid» marks the edits. */
    const char *message;
} rule_case;

static void append_edited(irk_buffer *out, const char *text, bool is_valid) {
    for (const char *start = strstr(text, "«"); start; start = strstr(text, "«")) {
        const char *middle = strchr(start, '|');
        const char *end = strstr(middle, "»");
        const char *choice = is_valid ? start + strlen("«") : middle + 1;
        irk_buffer_append(out, text, (size_t)(start - text));
        irk_buffer_append(out, choice, (size_t)((is_valid ? middle : end) - choice));
        text = end + strlen("»");
    }
    irk_buffer_append_text(out, text);
}

static const char *program_of(const rule_case *rule, bool is_valid) {
    irk_buffer text = {.context = test_context()};
    append_edited(&text,
                  rule->arguments
                      ? test_format("func.func @f(%s) {\n%s\nreturn\n}", rule->arguments, rule->text)
                      : rule->text,
                  is_valid);
    const char *kept = test_keep(irk_buffer_string(&text)).data;
    irk_buffer_free(&text);
    return kept;
}

/* Irkit's first error, as "line:column: error: message". */
static const char *error_in(const rule_case *rule) {
    size_t known = strlen(test_diagnostics());
    const char *text = program_of(rule, false);
    cr_assert_eq(irk_verify_module(test_read(irk_string_of(text)), 0), IRK_INVALID, "accepted:\n%s", text);
    return strchr(test_diagnostics() + known, ':') + 1;
}

static void check_cases(const rule_case *cases, size_t count) {
    irk_buffer script = {.context = test_context()};
    for (size_t i = 0; i < count; i++) {
        const char *valid = program_of(&cases[i], true);
        cr_assert_eq(irk_verify_module(test_read(irk_string_of(valid)), 0), IRK_OK, "%s\n%s", valid,
                     test_diagnostics());
        const char *error = error_in(&cases[i]);
        TEST_ASSERT_CONTAINS(error, cases[i].message);
        irk_buffer_format(&script, "%s\n// -----\n// expected-error@+%ld {{}}\n%s\n// -----\n", valid,
                          strtol(error, NULL, 10), program_of(&cases[i], false));
    }
    test_mlir_opt(irk_buffer_string(&script), "--split-input-file --verify-diagnostics=only-expected");
    irk_buffer_free(&script);
}

#define CHECK_CASES(...)                                                                                     \
    static const rule_case cases[] = {__VA_ARGS__};                                                          \
    check_cases(cases, IRK_COUNT_OF(cases))

/* Takes the text up to `end`, or all of it. */
static const char *take_until(const char **text, const char *end) {
    const char *stop = strstr(*text, end);
    size_t size = stop ? (size_t)(stop - *text) : strlen(*text);
    const char *taken = test_keep((irk_string){*text, size}).data;
    *text += size + (stop ? strlen(end) : 0);
    return taken;
}

/* Each paragraph of the file is a case: "// MESSAGE", perhaps "// with ARGUMENTS", and the text. */
static void check_file(const char *name) {
    const char *rest = test_get_file(test_format(IRK_SOURCE_DIR "/test/dialects/verify/%s.mlir", name)).data;
    IRK_VECTOR(rule_case) cases = {0};
    while (*rest) {
        rule_case rule = {.text = take_until(&rest, "\n\n")};
        rule.message = take_until(&rule.text, "\n") + strlen("// ");
        if (irk_string_starts_with(irk_string_of(rule.text), "// with")) {
            rule.arguments = take_until(&rule.text, "\n") + strlen("// with");
        }
        cr_assert(irk_vector_push(test_context(), &cases, rule));
    }
    cr_assert_gt(cases.count, 0);
    check_cases(cases.items, cases.count);
    irk_vector_free(test_context(), &cases);
}

Test(rules, llvm) {
    check_file("llvm");
}

Test(rules, tosa) {
    check_file("tosa");
}

Test(rules, affine) {
    check_file("affine");
}

Test(rules, bufferization_complex_and_index) {
    check_file("bufferization_complex_and_index");
}

Test(rules, spirv) {
    check_file("spirv");
}

/* Each is valid in the release, by its mlir-opt, and breaks a later rule. */
Test(rules, spare_programs_of_earlier_releases) {
    static const struct {
        int release;
        rule_case program;
    } cases[] = {
        {16, {"%a: i8", "llvm.zext %a : i8 to i8", "wider"}},
        {16, {"%a: ui8", "\"llvm.add\"(%a, %a) : (ui8, ui8) -> ui8", "signless"}},
        {19,
         {"%a: tensor<2xi8>", "tensor.extract_slice %a[1] [2] [1] : tensor<2xi8> to tensor<2xi8>",
          "reaches"}},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_string text = irk_string_of(program_of(&cases[i].program, true));
        int release = cases[i].release;
        test_result old =
            test_run(text, "mlir-opt-%d --emit-bytecode -o old.mlirbc && irkit verify old.mlirbc", release);
        cr_assert_eq(old.status, 0, "%s", old.err.data);
        cr_assert_eq(test_run(text, "irkit verify --from-release %d -", release).status, 0);
        TEST_ASSERT_CONTAINS(error_in(&cases[i].program), cases[i].program.message);
    }
}

Test(rules, builtin_and_arith) {
    CHECK_CASES({NULL, "module attributes {«x.a|a»} {}", "lacks a dialect"},
                {"", "arith.constant 1 : «i8|ui8»", "signless"},
                {"%a: i16", "arith.extsi %a : i16 to «i17|i16»", "wider"},
                {"%a: f32", "arith.truncf %a : f32 to «bf16|f64»", "narrower"},
                {"%a: f32", "arith.bitcast %a : f32 to «i32|i64»", "one width"},
                {"%a: i8", "arith.index_cast %a : i8 to «index|i64»", "between index and an integer"},
                {"%a: tensor<2xi8>", "arith.sitofp %a : tensor<2xi8> to tensor<«2|?»xf32>", "shape"},
                {"%c: vector<2xi1>, %a: vector<«2|3»xi8>",
                 "arith.select %c, %a, %a : vector<2xi1>, vector<«2|3»xi8>", "shape"});
}

Test(rules, func_and_cf) {
    CHECK_CASES(
        {"", "call «@f|@g»() : () -> ()", "refers to @g, which its symbol table does not define"},
        {"%a: i8", "call @f(«%a|») : («i8|») -> ()", "as many operands as callee inputs"},
        {"", "func.constant @f : () -> («|i8»)", "'() -> i8' instead of '() -> ()'"},
        {NULL, "func.func @g(%a: i8) -> «i8|f32» {\nreturn %a : i8\n}",
         "differ in the type of #0: 'i8' and 'f32'"},
        {NULL, "func.func private @g(i8 {«x.a|a»})", "only dialect attributes"},
        {NULL, "func.func «private|» @g()", "cannot be public"},
        {"%a: i8", "cf.br ^b(%a : i8)\n^b(%b: «i8|i9»):", "branch operands"},
        {"%c: i1", "cf.cond_br %c, ^b, ^b«|(%c : i1)»\n^b:", "branch operands"},
        {"%c: i1", "cf.cond_br %c weights([0, «1|0»]), ^b, ^b\n^b:", "branch weight"},
        {"%a: i8", "cf.switch %a : i8, [default: ^b, 1: ^b, 2: ^b«|(%a : i8)»]\n^b:", "branch operands"});
}

Test(rules, scf) {
    CHECK_CASES(
        {"%i: index, %a: i8",
         "%r = scf.for %k = %i to %i step %i iter_args(%x = %a) -> i8 {\n"
         "scf.yield «%x : i8|%k : index»\n}",
         "yielded values"},
        {"%c: i1", "%r = scf.if %c -> i1 {\nscf.yield %c : i1\n}« else { scf.yield %c : i1 }|»",
         "else block"},
        {"%c: i1", "scf.while : () -> () {\nscf.condition(%c)«| %c : i1»\n} do {\nscf.yield\n}",
         "forwarded values"},
        {"%c: i1", "scf.execute_region {\nscf.yield«| %c : i1»\n}", "yielded values"},
        {"%i: index",
         "scf.index_switch %i\ncase -1 { scf.yield }\ncase «-2|-1» { scf.yield }\ndefault { scf.yield }",
         "twice"},
        {"%i: index", "%s = arith.constant «1|0» : index\nscf.parallel (%k) = (%i) to (%i) step (%s) {\n}",
         "positive steps"},
        {"%i: index, %a: i8",
         "scf.parallel (%k) = (%i) to (%i) step (%i) init (%a) -> i8 {\nscf.reduce(%a : i8) {\n"
         "^b(%x: i8, %y: i8):\nscf.reduce.return «%x : i8|%i : index»\n}\n}",
         "wrong type of operand"},
        {"%t: tensor<1xi8>",
         "scf.forall (%k) in (1) shared_outs(%o = %t) -> tensor<1xi8> {\nscf.forall.in_parallel {\n"
         "tensor.parallel_insert_slice %t into «%o|%t»[0] [1] [1] : tensor<1xi8> into tensor<1xi8>\n}\n}",
         "output argument"});
}

Test(rules, memref) {
    CHECK_CASES({"%i: index", "memref.alloc(«%i|») : memref<?xi8>", "dynamic sizes"},
                {"%i: index", "memref.alloc()«[%i]|» : memref<2xi8, strided<[?]>>", "symbol operands"},
                {"%m: memref<2xi8>, %i: index", "memref.load %m[%i«|, %i»] : memref<2xi8>", "indices"},
                {"%m: memref<i8>, %a: i8", "memref.atomic_rmw «addi|addf» %a, %m[] : (i8, memref<i8>) -> i8",
                 "needs floats"},
                {"%m: memref<2xi8>", "memref.cast %m : memref<2xi8> to memref<?xi8, strided<[«?|2»]>>",
                 "compatible layouts"},
                {"%m: memref<8x8xi8>",
                 "memref.subview %m[1, 2] [1, 3] [1, 2] : memref<8x8xi8> to "
                 "memref<3xi8, strided<[2], offset: «10|3»>>",
                 "offset and strides"},
                {"%m: memref<8xi8>", "memref.subview %m[0] [«8|9»] [1] : memref<8xi8> to memref<«8|9»xi8>",
                 "reaches position 8"},
                {"%m: memref<2x2xi8, strided<[«2|4», 1]>>",
                 "memref.collapse_shape %m [[0, 1]] : "
                 "memref<2x2xi8, strided<[«2|4», 1]>> into memref<4xi8, strided<[1]>>",
                 "contiguous"},
                {"%m: memref<6xi8>",
                 "memref.expand_shape %m [[0, 1]] output_shape [2, «3|4»] : memref<6xi8> into "
                 "memref<2x«3|4»xi8>",
                 "group has 8 elements"},
                {"%m: memref<2x3xi8>",
                 "memref.transpose %m (i, j) -> (j, i) : memref<2x3xi8> to "
                 "memref<3x2xi8«, strided<[1, 3]>|»>",
                 "permuted"},
                {NULL,
                 "memref.global @g : memref<2xi8>\nfunc.func @f() {\nmemref.get_global @g : "
                 "memref<«2|3»xi8>\nreturn\n}",
                 "wrong type of result"});
}

Test(rules, strides_of_memrefs) {
    CHECK_CASES({"%m: memref<2x0xi8>, %i: index",
                 "memref.subview %m[0, %i] [1, 0] [1, 1] : memref<2x0xi8> to memref<1x0xi8, strided<[«?|0», "
                 "1], offset: ?>>",
                 "follow from the source's"},
                {"%m: memref<8xi8, affine_map<(i) -> (i «*|floordiv» 2)>>",
                 "%r:4 = memref.extract_strided_metadata %m : memref<8xi8, affine_map<(i) -> (i «*|floordiv» "
                 "2)>> -> memref<i8>, index, index, index",
                 "strided"});
}

Test(rules, tensor) {
    CHECK_CASES(
        {"%t: tensor<2xi8>", "tensor.cast %t : tensor<2xi8> to tensor<«?|3»xi8>", "compatible shapes"},
        {"%t: tensor<2xi8>", "tensor.concat dim(0) %t, %t : (tensor<2xi8>, tensor<2xi8>) -> tensor<«4|5»xi8>",
         "the size 4"},
        {"%t: tensor<4x4xi8>",
         "tensor.extract_slice %t[0, 0] [«1|2», 4] [1, 1] : tensor<4x4xi8> to tensor<4xi8>", "only 1s"},
        {"%t: tensor<2xi8>, %a: i8",
         "tensor.pad %t low[1] high[2] {\n^b(%i: index):\ntensor.yield %a : i8\n} : "
         "tensor<2xi8> to tensor<«5|4»xi8>",
         "the size 5"},
        {"%t: tensor<4x5xi8>, %i: tensor<3x1xindex>",
         "tensor.gather %t[%i] gather_dims([0]) : "
         "(tensor<4x5xi8>, tensor<3x1xindex>) -> tensor<3x«5|4»xi8>",
         "do not fit"});
}

Test(rules, vector) {
    CHECK_CASES(
        {"%v: vector<2xi8>, %m: vector<«2|3»xi1>",
         "vector.mask %m { vector.reduction <add>, %v : vector<2xi8> into i8 } : "
         "vector<«2|3»xi1> -> i8",
         "needs a mask with the dimensions"},
        {"%v: vector<2xi8>", "vector.broadcast %v : vector<2xi8> to vector<«3x2|2x3»xi8>", "to be 1"},
        {"%v: vector<2xi8>", "vector.extract %v[«1|2»] : i8 from vector<2xi8>", "the index 2"},
        {"%v: vector<2xi8>", "vector.shuffle %v, %v [-1, «3|4»] : vector<2xi8>, vector<2xi8>",
         "mask entry 4"},
        {"%v: vector<2xi8>", "vector.reduction <«xor|maxnumf»>, %v : vector<2xi8> into i8", "needs floats"},
        {"%v: vector<2x3xi8>", "vector.shape_cast %v : vector<2x3xi8> to vector<«6|[6]»xi8>", "scalable"},
        {"%m: memref<8xi8, strided<[«1|2»]>>, %i: index",
         "vector.load %m[%i] : memref<8xi8, strided<[«1|2»]>>, vector<2xi8>", "the stride 1"},
        {"%m: memref<8x8xi8>, %i: index, %v: vector<2xi8>",
         "vector.transfer_write %v, %m[%i, %i] {permutation_map = "
         "affine_map<(i, j) -> («i|0»)>} : vector<2xi8>, memref<8x8xi8>",
         "distinct dimensions"},
        {"%v: vector<2xi8>, %w: vector<«2|3»xi8>, %a: i8",
         "vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) "
         "-> ()>], "
         "iterator_types = [\"reduction\"]} %v, %w, %a : vector<2xi8>, vector<«2|3»xi8> into i8",
         "size of iterator 0"},
        {"%v: vector<1x2xi8>, %w: vector<3x2xi8>, %a: «vector<3xi8>|i8»",
         "vector.contract {indexing_maps = [affine_map<(u, m, k) -> (u, k)>, affine_map<(u, m, k) -> (m, "
         "k)>, "
         "affine_map<(u, m, k) -> («m|»)>], iterator_types = [\"reduction\", \"parallel\", \"reduction\"]} "
         "%v, %w, %a : vector<1x2xi8>, vector<3x2xi8> into «vector<3xi8>|i8»",
         "needs a scalar accumulator if all iterators are contracted"});
}

Test(rules, gpu_and_amdgpu) {
    CHECK_CASES({NULL,
                 "module attributes {gpu.container_module} {\ngpu.module @m { gpu.func @k() «kernel|» { "
                 "gpu.return } }\n"
                 "func.func @f(%i: index) {\ngpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, "
                 "%i, %i)\nreturn\n}\n}",
                 "gpu.kernel"},
                {NULL,
                 "gpu.module @m {\ngpu.func @k() workgroup(%b: memref<i8, "
                 "#gpu.address_space<«workgroup|private»>>) {\n"
                 "gpu.return\n}\n}",
                 "to lie in"},
                {"%a: f32", "gpu.subgroup_reduce add %a cluster(size = «4|3») : (f32) -> f32", "powers of 2"},
                {"%m: memref<2xf32«|, 3»>, %i: i32",
                 "amdgpu.raw_buffer_load %m[%i] : memref<2xf32«|, 3»>, i32 -> f32", "global memory"},
                {"%a: vector<4xf16>, %c: vector<4xf32>",
                 "amdgpu.mfma 16x16x«16|32» %a * %a + %c blgp = none : vector<4xf16>, vector<4xf16>, "
                 "vector<4xf32>",
                 "source values: 4 instead of 8"},
                {"%a: i32", "amdgpu.dpp %a %a row_shl(«15|16» : i32) : i32", "from 1 to 15"});
}
