func.func private @declared(i32) -> i32
func.func @main(%n: index, %m: memref<4x?xf32, strided<[?, 1]>>, %a: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %weights = arith.constant dense_resource<blob> : tensor<2xi32>
  %floats = arith.constant dense<[1.5, 2.0]> : vector<2xf16>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%t = %a) -> i32 {
    %x = memref.load %m[%c0, %i] : memref<4x?xf32, strided<[?, 1]>>
    %y = arith.mulf %x, %x fastmath<fast> : f32 loc(fused["a.c":1:2, "b"])
    %j = affine.apply affine_map<(d0) -> (d0 mod 4)>(%i)
    memref.store %y, %m[%j, %i] : memref<4x?xf32, strided<[?, 1]>>
    %u = arith.addi %t, %t overflow<nsw> : i32
    scf.yield %u : i32
  }
  %less = arith.cmpi slt, %sum, %a : i32
  cf.cond_br %less, ^call(%sum : i32), ^end(%a : i32)
^call(%argument: i32):
  %called = func.call @declared(%argument) : (i32) -> i32
  "x.region"() <{inherent = 1}> ({
    "x.use"(%called) {list = [unit, "s", !llvm.ptr], flags = array<i32: 1, 2>} : (i32) -> ()
  }, {}) : () -> ()
  cf.br ^end(%called : i32)
^end(%result: i32):
  return %result : i32
}
module @inner {
  func.func @empty() {
    return
  }
}
{-# dialect_resources: {builtin: {blob: "0x040000000100000002000000"}} #-}
