/* Each test runs a program on the host, and compares with values worked out by hand. */
#include "test/support/fixture.h"

static test_result run(const char *program, const char *arguments) {
    return test_run(irk_string_of(program), "irkit run - --entry main %s", arguments);
}

static void assert_prints(const char *program, const char *arguments, const char *wanted) {
    test_result result = run(program, arguments);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    cr_assert_str_eq(result.out.data, wanted);
}

/* `body` ends in vector.print, and has the indices %c0 to %c3. */
static void assert_body_prints(const char *body, const char *wanted) {
    assert_prints(
        test_format("memref.global \"private\" @grid : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>\n"
                    "func.func @main() { %%c0 = arith.constant 0 : index %%c1 = arith.constant 1 : index\n"
                    "%%c2 = arith.constant 2 : index %%c3 = arith.constant 3 : index\n"
                    "%%grid = memref.get_global @grid : memref<2x3xi32>\n%s\nreturn }",
                    body),
        "", wanted);
}

Test(run, rounded_and_extended_arithmetic) {
    assert_prints("func.func @main(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i1, i8) {\n"
                  "%0 = arith.ceildivsi %a, %b : i8  %1 = arith.floordivsi %a, %b : i8  %2 = arith.ceildivui "
                  "%a, %b : i8\n"
                  "%3:2 = arith.mulsi_extended %a, %b : i8  %4:2 = arith.mului_extended %a, %b : i8\n"
                  "%5:2 = arith.addui_extended %a, %a : i8, i1  %6 = math.ipowi %a, %b : i8\n"
                  "return %0, %1, %2, %3#1, %4#1, %5#1, %6 : i8, i8, i8, i8, i8, i1, i8 }",
                  "-7 2", "-3\n-4\n125\n-1\n1\n1\n49\n");
}

Test(run, floats_print_so_that_they_read_back) {
    assert_prints(
        "func.func @main(%x: f64, %y: f32) -> (f64, f32, f32, f64, i1, f16) {\n"
        "%0 = math.sqrt %x : f64  %1 = math.cbrt %y : f32  %n = arith.constant -1 : i32\n"
        "%2 = math.fpowi %y, %n : f32, i32  %3 = math.rsqrt %x : f64  %4 = arith.cmpf ult, %0, %x : f64\n"
        "%5 = arith.truncf %y : f32 to f16\n"
        "return %0, %1, %2, %3, %4, %5 : f64, f32, f32, f64, i1, f16 }",
        "2 1000", "1.4142135623730951\n10\n0.001\n0.7071067811865475\n1\n1000\n");
}

Test(run, branches_calls_and_loops) {
    const char *program =
        "func.func private @pick(%n: i32) -> (i32, i32) { %one = arith.constant 1 : i32\n"
        "cf.switch %n : i32, [default: ^end(%n : i32), 0: ^end(%one : i32)]\n^end(%r: i32): return %r, %one "
        ": i32, i32 }\n"
        "func.func @main(%n: i32) -> (i32, i32, index) { %f = func.constant @pick : (i32) -> (i32, i32)\n"
        "%p:2 = func.call_indirect %f(%n) : (i32) -> (i32, i32)\n"
        "%w = scf.while (%x = %p#0) : (i32) -> i32 { %top = arith.constant 100 : i32\n"
        "  %c = arith.cmpi slt, %x, %top : i32  scf.condition(%c) %x : i32\n"
        "} do { ^b(%y: i32): %d = arith.addi %y, %y : i32  scf.yield %d : i32 }\n"
        "%i = arith.index_cast %n : i32 to index  %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : "
        "index\n"
        "%s = scf.index_switch %i -> i32 case 3 { scf.yield %p#1 : i32 } default { scf.yield %w : i32 }\n"
        "%t = scf.parallel (%a, %b) = (%c0, %c0) to (%i, %i) step (%c1, %c1) init (%c1) -> index {\n"
        "  %m = arith.muli %a, %b : index\n"
        "  scf.reduce(%m : index) { ^r(%l: index, %r: index): %z = arith.addi %l, %r : index "
        "scf.reduce.return %z : index } }\n"
        "return %w, %s, %t : i32, i32, index }";
    assert_prints(program, "3", "192\n1\n10\n");
    assert_prints(program, "0", "128\n128\n1\n");
}

Test(run, views_and_copies_of_memrefs) {
    assert_body_prints(
        "%column = memref.subview %grid[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], "
        "offset: 1>>\n"
        "%copy = memref.alloc() {alignment = 64} : memref<2xi32>\n"
        "memref.copy %column, %copy : memref<2xi32, strided<[3], offset: 1>> to memref<2xi32>\n"
        "%ten = arith.constant 10 : i32  %old = memref.atomic_rmw addi %ten, %copy[%c1] : (i32, "
        "memref<2xi32>) -> i32\n"
        "%v = vector.load %copy[%c0] : memref<2xi32>, vector<2xi32>  vector.print %v : vector<2xi32>\n"
        "memref.dealloc %copy : memref<2xi32>\n"
        "%flat = memref.collapse_shape %grid [[0, 1]] : memref<2x3xi32> into memref<6xi32>\n"
        "%tall = memref.expand_shape %flat [[0, 1]] output_shape [3, 2] : memref<6xi32> into "
        "memref<3x2xi32>\n"
        "%wide = memref.transpose %tall (i, j) -> (j, i) : memref<3x2xi32> to memref<2x3xi32, strided<[1, "
        "2]>>\n"
        "%e = memref.load %wide[%c1, %c2] : memref<2x3xi32, strided<[1, 2]>>  vector.print %e : i32\n"
        "%loose = memref.cast %tall : memref<3x2xi32> to memref<?x?xi32>\n"
        "%d = memref.dim %loose, %c0 : memref<?x?xi32>  vector.print %d : index",
        "( 2, 15 )\n6\n3\n");
}

Test(run, vectors_of_rank_two_move_their_elements) {
    assert_body_prints(
        "%v = vector.load %grid[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>\n"
        "%t = vector.transpose %v, [1, 0] : vector<2x3xi32> to vector<3x2xi32>  vector.print %t : "
        "vector<3x2xi32>\n"
        "%row = vector.extract %t[%c2] : vector<2xi32> from vector<3x2xi32>\n"
        "%i = vector.insert_strided_slice %row, %v {offsets = [0, 1], strides = [1]} : vector<2xi32> into "
        "vector<2x3xi32>\n"
        "%s = vector.extract_strided_slice %i {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}\n"
        "  : vector<2x3xi32> to vector<2x2xi32>\n"
        "%m = vector.shuffle %s, %t [0, 3] : vector<2x2xi32>, vector<3x2xi32>  vector.print %m : "
        "vector<2x2xi32>\n"
        "%b = vector.broadcast %row : vector<2xi32> to vector<2x2xi32>  vector.print %b : vector<2x2xi32>",
        "( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )\n( ( 3, 6 ), ( 2, 5 ) )\n( ( 3, 6 ), ( 3, 6 ) )\n");
}

Test(run, reductions_and_contractions) {
    assert_body_prints(
        "%v = vector.load %grid[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>  %z = arith.constant dense<1> : "
        "vector<2x2xi32>\n"
        "%p = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, "
        "k)>,\n"
        "  affine_map<(m, n, k) -> (m, n)>], iterator_types = [\"parallel\", \"parallel\", \"reduction\"]} "
        "%v, %v, %z\n"
        "  : vector<2x3xi32>, vector<2x3xi32> into vector<2x2xi32>  vector.print %p : vector<2x2xi32>\n"
        "%u = arith.constant dense<1> : vector<3xi32>\n"
        "%r = vector.multi_reduction <mul>, %v, %u [0] : vector<2x3xi32> to vector<3xi32>  vector.print %r : "
        "vector<3xi32>\n"
        "%s = vector.reduction <maxsi>, %r : vector<3xi32> into i32  vector.print %s : i32",
        "( ( 15, 33 ), ( 33, 78 ) )\n( 4, 10, 18 )\n18\n");
}

Test(run, transfers_pad_and_masks_hold_back) {
    assert_body_prints(
        "%pad = arith.constant -1 : i32\n"
        "%t = vector.transfer_read %grid[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (j, i)>}\n"
        "  : memref<2x3xi32>, vector<3x2xi32>  vector.print %t : vector<3x2xi32>\n"
        "%mask = vector.create_mask %c2 : vector<3xi1>  %nines = arith.constant dense<9> : vector<3xi32>\n"
        "vector.maskedstore %grid[%c1, %c0], %mask, %nines : memref<2x3xi32>, vector<3xi1>, vector<3xi32>\n"
        "%at = arith.constant dense<[5, 3, 0]> : vector<3xi32>\n"
        "%g = vector.gather %grid[%c0, %c0] [%at], %mask, %at : memref<2x3xi32>, vector<3xi32>, "
        "vector<3xi1>,\n"
        "  vector<3xi32> into vector<3xi32>  vector.print %g : vector<3xi32>",
        "( ( 2, 5 ), ( 3, 6 ), ( -1, -1 ) )\n( 6, 9, 0 )\n");
}

Test(run, failures_are_exit_1_with_their_cause) {
    const char *checked = "func.func @main(%c: i1) { cf.assert %c, \"must hold\" return }";
    const char *cases[][3] = {
        {checked, "0", "assertion failed: must hold\nirkit: error: the program was ended by a signal"},
        {checked, "", "takes 1 arguments, not 0"},
        {checked, "2", "cannot take '2' as an integer of 1 bits"},
        {"func.func @other() { return }", "", "defines no function @main"},
        {"func.func private @absent()\nfunc.func @main() { call @absent() : () -> () return }", "", "absent"},
        {"func.func @main() {\n \"x.op\"() : () -> () return }", "",
         "<stdin>:2:2: error: 'x.op' op cannot be lowered"},
        {"func.func @main() { %t = tensor.empty() : tensor<2xf32> return }", "",
         "'tensor.empty' op cannot be lowered"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        test_result result = run(cases[i][0], cases[i][1]);
        cr_assert_eq(result.status, 1, "%s", cases[i][0]);
        TEST_ASSERT_CONTAINS(result.err.data, cases[i][2]);
    }
}
