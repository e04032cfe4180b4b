llvm.mlir.global internal @setting(0 : i32) : i32
llvm.func internal @start() {
  %value = llvm.mlir.constant(42 : i32) : i32
  %address = llvm.mlir.addressof @setting : !llvm.ptr
  llvm.store %value, %address : i32, !llvm.ptr
  llvm.return
}
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
llvm.func @unrelated() -> i32 {
  %value = llvm.mlir.constant(1000 : i32) : i32
  llvm.return %value : i32
}
llvm.func @main() -> i32 {
  %address = llvm.mlir.addressof @setting : !llvm.ptr
  %result = llvm.load %address : !llvm.ptr -> i32
  llvm.return %result : i32
}
llvm.func internal @early() {
  llvm.return
}
llvm.mlir.global internal @entry() {section = ".init_array.1"} : !llvm.ptr {
  %address = llvm.mlir.addressof @early : !llvm.ptr
  llvm.return %address : !llvm.ptr
}
