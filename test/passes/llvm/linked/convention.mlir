func.func private @show(memref<i32>, i8 {llvm.signext}, i16 {llvm.zeroext}, i1 {llvm.zeroext})
func.func private @show_rows(vector<2x3xf32>)
func.func private @absent() attributes {llvm.linkage = #llvm.linkage<extern_weak>}

func.func @replaced() -> i32 attributes {llvm.linkage = #llvm.linkage<weak>} {
  %one = arith.constant 1 : i32
  return %one : i32
}

func.func @own() -> i32 attributes {llvm.linkage = #llvm.linkage<internal>} {
  %twenty = arith.constant 20 : i32
  return %twenty : i32
}

func.func private @entry(%cell: memref<i32>, %word: i32, %callback: (i8) -> ()) -> i32 {
  %byte = arith.trunci %word : i32 to i8
  %half = arith.trunci %word : i32 to i16
  %bit = arith.trunci %word : i32 to i1
  call @show(%cell, %byte, %half, %bit) : (memref<i32>, i8, i16, i1) -> ()
  func.call_indirect %callback(%byte) {arg_attrs = [{llvm.signext}]} : (i8) -> ()
  %rows = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  call @show_rows(%rows) : (vector<2x3xf32>) -> ()
  %first = call @replaced() : () -> i32
  %second = call @own() : () -> i32
  %sum = arith.addi %first, %second : i32
  return %sum : i32
}

func.func @optional() -> (() -> ()) {
  %address = func.constant @absent : () -> ()
  return %address : () -> ()
}
