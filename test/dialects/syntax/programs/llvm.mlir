llvm.comdat @group {
  llvm.comdat_selector @any any
}
llvm.mlir.global internal constant @text("hi\00")
llvm.mlir.global @outside() : i32
llvm.mlir.global weak hidden thread_local unnamed_addr @count(3 : i32) comdat(@group::@any) {addr_space = 1 : i32, alignment = 4 : i64} : i32
llvm.mlir.global private @computed() : i64 {
  %0 = llvm.mlir.constant(1 : i64) : i64
  llvm.return %0 : i64
}
llvm.mlir.alias private thread_local unnamed_addr @other {dso_local} : i64 {
  %0 = llvm.mlir.addressof @computed : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @resolve() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @resolve
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @personality(...) -> i32
llvm.func @values(%i: i32, %x: f32, %v: vector<4xf32>, %p: !llvm.ptr, %s: !llvm.struct<(i32, array<2 x f32>)>, %n: !llvm.struct<"named", (i32, f32)>) {
  %0 = llvm.alloca %i x f32 : (i32) -> !llvm.ptr
  %1 = llvm.alloca inalloca %i x !llvm.array<2 x f32> {alignment = 8 : i64} : (i32) -> !llvm.ptr
  %2 = llvm.icmp "slt" %i, %i : i32
  %3 = llvm.fcmp "_true" %v, %v {fastmathFlags = #llvm.fastmath<fast>} : vector<4xf32>
  %4 = llvm.fadd %x, %x : f32
  %5 = llvm.intr.sqrt(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32
  %6 = llvm.getelementptr inbounds|nuw %p[%i, 1, -2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
  %7 = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, f32
  %8 = llvm.extractvalue %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
  %9 = llvm.insertvalue %x, %n[1] : !llvm.struct<"named", (i32, f32)>
  %10 = llvm.shufflevector %v, %v [0, -1] : vector<4xf32>
  %11 = llvm.call @printf(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, i32) -> i32
  llvm.call fastcc tail %p(%i) ["tag"(%x : f32)] {convergent, fastmathFlags = #llvm.fastmath<fast>} : !llvm.ptr, (i32) -> ()
  llvm.intr.assume %2 ["align"(%p, %i : !llvm.ptr, i32)] : i1
  llvm.intr.assume %2 : i1
  %12 = llvm.cmpxchg weak %p, %p, %p acq_rel monotonic : !llvm.ptr, !llvm.ptr
  llvm.return
}
llvm.func @branches(%i: i32, %p: !llvm.ptr) attributes {personality = @personality} {
  llvm.switch %i : i32, ^call [
    -1: ^end(%i : i32),
    2: ^jump
  ]
^jump:
  llvm.indirectbr %p : !llvm.ptr, [^call, ^end(%i : i32)]
^call:
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.invoke @resolve() to ^end(%i : i32) unwind ^pad : () -> !llvm.ptr
^pad:
  %1 = llvm.landingpad cleanup (catch %null : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.switch %i : i32, ^end(%i : i32) []
^end(%r: i32):
  llvm.return
}
