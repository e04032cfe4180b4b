llvm.func @print(i32, ...) -> i32
llvm.func @calls(%i: i32, %x: f32, %callee: !llvm.ptr, %v: !llvm.vec<4 x ptr>) -> i32 {
  %sum = llvm.add %i, %i overflow<nsw> : i32
  %masked = llvm.and %sum, %i {t.mark} : i32
  %negated = llvm.fneg %x {fastmathFlags = #llvm.fastmath<fast>} : f32
  %printed = llvm.call @print(%i, %i) vararg(!llvm.func<i32 (i32, ...)>) : (i32, i32) -> i32
  %called = llvm.call fastcc tail %callee(%i) : !llvm.ptr, (i32) -> i32
  %lane = llvm.extractelement %v[%i : i32] : !llvm.vec<4 x ptr>
  %same = llvm.icmp "eq" %v, %v : !llvm.vec<4 x ptr>
  %lanes = llvm.intr.masked.gather %v, %same {alignment = 4 : i32} : (!llvm.vec<4 x ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.return %masked : i32
}
gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
}
func.func @lanes(%lane: index, %x: f32) {
  %pair = vector.from_elements %x, %x : vector<2xf32>
  vector.warp_execute_on_lane_0(%lane)[32] {
  }
  return
}
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %halves:2 = transform.structured.split %root after 4 {dimension = 1} : !transform.any_op
}
