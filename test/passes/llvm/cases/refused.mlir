// refused: the attribute 'llvm.bareptr'
func.func @f(%m: memref<2xf32>) attributes {llvm.bareptr} { return }
// -----
// refused: the attribute 'CConv'
func.func private @f() attributes {CConv = #llvm.cconv<fastcc>}
// -----
// refused: the attribute 'passthrough'
func.func @f() attributes {passthrough = [["denormal-fp-math", "preserve-sign"]]} { return }
// -----
// refused: the attribute 'denormal_fp_math'
func.func @f() attributes {denormal_fp_math = "preserve-sign"} { return }
// -----
// refused: the attribute 'section'
func.func @f() attributes {section = ".fast"} { return }
// -----
// refused: the attribute 'llvm.not_invented_yet'
func.func @f() {
  %0 = arith.constant {llvm.not_invented_yet} 0 : i32
  return
}
// -----
// refused: the attribute 'llvm.byval' on this argument or result
func.func private @f(memref<i32> {llvm.byval = i32})
// -----
// refused: the attribute 'llvm.signext' on this argument or result
func.func private @f() -> (i8 {llvm.signext}, i8)
// -----
// refused: the attribute 'llvm.sret' on this argument or result
func.func @f(%m: memref<i32>) {
  call @f(%m) {arg_attrs = [{llvm.sret = i32}]} : (memref<i32>) -> ()
  return
}
// -----
// refused: the attribute 'TailCallKind'
func.func @f() {
  call @f() {TailCallKind = #llvm.tailcallkind<musttail>} : () -> ()
  return
}
// -----
// refused: a declaration cannot have this 'llvm.linkage'
func.func private @f() attributes {llvm.linkage = #llvm.linkage<weak>}
// -----
// refused: a definition cannot have this 'llvm.linkage'
func.func @f() attributes {llvm.linkage = #llvm.linkage<appending>} { return }
// -----
// refused: the attribute 'llvm.linkage'
memref.global @g : memref<i32> = dense<0> {llvm.linkage = #llvm.linkage<weak>}
// -----
// refused: another symbol has the name '_mlir_ciface_f'
func.func @f() attributes {llvm.emit_c_interface} { return }
func.func @_mlir_ciface_f() { return }
// -----
// refused: cannot go with 'func.varargs'
func.func private @f(i32) attributes {llvm.emit_c_interface, func.varargs = true}
// -----
// refused: it calls free of the C library
func.func @free(%m: memref<i32>) {
  memref.dealloc %m : memref<i32>
  return
}
// -----
// refused: its symbol operands
func.func @f(%offset: index) {
  %0 = memref.alloca()[%offset] : memref<2xi32, strided<[1], offset: ?>>
  return
}
// -----
// refused: its alignment must be a power of two below 2 GiB
memref.global @g : memref<i32> = dense<0> {alignment = 4294967296}
// -----
// refused: 'roundingmode'
func.func @f(%x: f32) {
  %0 = arith.truncf %x downward : f32 to f16
  return
}
// -----
// refused: the resource 'blob' has 8 bytes, and its type needs 3 elements of 4
memref.global @g : memref<3xi32> = dense_resource<blob>
{-# dialect_resources: {builtin: {blob: "0x040000000100000002000000"}} #-}
// -----
// refused: the file has no data for the resource '__elided__'
memref.global @g : memref<3xi32> = dense_resource<__elided__>
// -----
// refused: its 'llvm.target_triple' is not
module attributes {llvm.target_triple = "riscv32-unknown-linux-gnu"} {}
// -----
// refused: its 'llvm.data_layout' is not
module attributes {llvm.data_layout = "E-p:32:32"} {}
// -----
// refused: the attribute 'llvm.module_asm'
module attributes {llvm.module_asm = ["nop"]} {}
// -----
// refused: index = 32
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {}
// -----
// refused: index = 16
module attributes {any.name = #dlti.dl_spec<#dlti.dl_entry<index, 16 : i64>>} {}
// -----
// refused: i64 = dense<32>
module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<32> : vector<2xi64>>} {}
// -----
// refused: !llvm.ptr = dense<32>
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<4xi64>>} {}
// -----
// refused: "dlti.endianness" = "big"
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {}
