/* Effects and speculation. */
#include "ir/analysis/effects.h"
#include "test/support/fixture.h"

static irk_op first_op(const char *line) {
    irk_module *module =
        test_compile(test_format("func.func @f(%%m: memref<4xf32>, %%t: tensor<4xf32>, %%i: "
                                 "index, %%x: f32, %%c: i1, %%k: i32, %%p: !llvm.ptr) {\n"
                                 "%%zero = arith.constant 0 : index\n%%two = arith.constant 2 : "
                                 "index\n%%all = arith.constant -1 : index\n"
                                 "%%one = arith.constant 1 : index\n%s\nreturn\n}",
                                 line));
    return irk_op_previous(test_find(module, "func.return"));
}

Test(effects, follow_rows_hooks_and_regions) {
    static const struct {
        const char *line;
        uint32_t kinds;
        bool is_removable;
    } cases[] = {
        {"arith.addf %x, %x : f32", 0, true},
        {"memref.load %m[%i] : memref<4xf32>", IRK_EFFECT_READ, true},
        {"memref.store %x, %m[%i] : memref<4xf32>", IRK_EFFECT_WRITE, false},
        {"memref.alloc() : memref<4xf32>", IRK_EFFECT_ALLOCATE, true},
        {"memref.dealloc %m : memref<4xf32>", IRK_EFFECT_FREE, false},
        {"vector.transfer_read %t[%i], %x : tensor<4xf32>, vector<2xf32>", 0, true},
        {"vector.transfer_read %m[%i], %x : memref<4xf32>, vector<2xf32>", IRK_EFFECT_READ, true},
        {"\"llvm.load\"(%p) <{volatile_}> : (!llvm.ptr) -> i8", IRK_EFFECT_READ | IRK_EFFECT_WRITE, false},
        {"scf.if %c { memref.load %m[%i] : memref<4xf32> }", IRK_EFFECT_READ, true},
        {"scf.if %c { \"other.op\"() : () -> () }", IRK_ALL_EFFECTS, false},
        {"gpu.barrier", IRK_ALL_EFFECTS, false},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_op op = first_op(cases[i].line);
        cr_assert_eq(irk_op_effect_kinds(op), cases[i].kinds, "%s", cases[i].line);
        cr_assert_eq(irk_op_is_removable(op), cases[i].is_removable, "%s", cases[i].line);
    }
}

static void keep_effect(void *user, const irk_effect *effect) {
    *(irk_effect *)user = *effect;
}

Test(effects, name_their_resource_and_value_and_none_is_not_unknown) {
    irk_effect effect = {0};
    cr_assert(irk_op_visit_effects(first_op("arith.negf %x : f32"), keep_effect, &effect));
    cr_assert_not(irk_op_visit_effects(first_op("\"other.op\"() : () -> ()"), keep_effect, &effect));
    cr_assert_null(effect.resource);
    irk_op alloca = first_op("memref.alloca() : memref<f32>");
    cr_assert(irk_op_visit_effects(alloca, keep_effect, &effect));
    cr_assert_str_eq(effect.resource, "AutomaticAllocationScope");
    cr_assert(IRK_SAME(effect.value, irk_op_result(alloca, 0)));
}

Test(effects, only_what_cannot_trap_or_hang_is_speculatable) {
    static const struct {
        const char *line;
        bool is_speculatable;
    } cases[] = {
        {"arith.divui %i, %two : index", true},
        {"arith.divui %i, %all : index", true},
        {"arith.divsi %i, %all : index", false},
        {"arith.divui %i, %zero : index", false},
        {"arith.divui %two, %i : index", false},
        {"tensor.dim %t, %zero : tensor<4xf32>", true},
        {"tensor.dim %t, %i : tensor<4xf32>", false},
        {"scf.if %c { arith.divui %i, %two : index }", false},
        {"scf.for %j = %zero to %two step %one { arith.divui %i, %two : index }", true},
        {"scf.for %j = %zero to %two step %one { arith.divui %i, %i : index }", false},
        {"scf.for %j = %zero to %i step %one {}", false},
        {"arith.remui %i, %two : index", true},
        {"arith.remui %two, %i : index", false},
        {"arith.remsi %i, %all : index", false},
        {"arith.floordivsi %two, %i : index", false},
        {"math.ipowi %k, %k : i32", false},
        {"llvm.urem %k, %k : i32", false},
        {"affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%i]", true},
        {"affine.apply affine_map<()[s0] -> (4 mod s0)>()[%i]", false},
        {"affine.delinearize_index %i into (2, 3) : index, index", true},
        {"affine.delinearize_index %i into (2, %i) : index, index", false},
        {"tensor.extract %t[%two] : tensor<4xf32>", true},
        {"tensor.extract %t[%all] : tensor<4xf32>", false},
        {"tensor.extract %t[%i] : tensor<4xf32>", false},
        {"tensor.extract_slice %t[%two][2][1] : tensor<4xf32> to tensor<2xf32>", true},
        {"tensor.extract_slice %t[%two][2][2] : tensor<4xf32> to tensor<2xf32>", false},
        {"vector.transfer_read %t[%two], %x : tensor<4xf32>, vector<4xf32>", true},
        {"vector.transfer_read %t[%two], %x {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>", false},
        {"vector.transfer_read %m[%zero], %x : memref<4xf32>, vector<4xf32>", false},
        {"memref.assume_alignment %m, 64 : memref<4xf32>", false},
        {"gpu.shuffle xor %x, %k, %k : f32", false},
        {"scf.for %j = %zero to %i step %two {}", false},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        cr_assert_eq(irk_op_is_speculatable(first_op(cases[i].line)), cases[i].is_speculatable, "%s",
                     cases[i].line);
    }
}
