// Advice, promises and the attributes of other tools are no reason to refuse a program.
module @named attributes {gpu.container_module, llvm.ident = "some compiler", tool.note, llvm.module_asm = []} {
  memref.global "private" @cell : memref<4xi32> = dense<[1, 2, 3, 4]> {alignment = 16, tool.note}

  func.func @read(%m: memref<4xi32> {llvm.noalias, llvm.align = 16, tool.name = "m"}, %i: index {llvm.noundef})
      -> (i32 {llvm.noundef}) attributes {always_inline, no_unwind, marked, tool.entry} {
    %aligned = memref.assume_alignment %m, 16 : memref<4xi32>
    memref.prefetch %aligned[%i], read, locality<3>, data : memref<4xi32>
    %value = memref.load %aligned[%i] {alignment = 4, nontemporal = true} : memref<4xi32>
    return %value : i32
  }

  func.func @main() {
    %c2 = arith.constant {marked} 2 : index
    %cell = memref.get_global @cell : memref<4xi32>
    %value = call @read(%cell, %c2) {tool.note} : (memref<4xi32>, index) -> i32
    %twice = arith.addi %value, %value overflow<nsw> : i32
    %again = arith.divsi %twice, %value exact : i32
    %large = arith.cmpi sgt, %twice, %again : i32
    cf.cond_br %large weights([9, 1]), ^print, ^end
  ^print:
    vector.print %twice : i32
    cf.br ^end
  ^end:
    return
  }
}
