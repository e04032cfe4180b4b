!row = memref<?xi32, strided<[?], offset: ?>>
func.func private @weigh(!row, i8 {llvm.signext}) -> i32 attributes {llvm.emit_c_interface}
func.func private @split(i32) -> (i8, f64) attributes {llvm.emit_c_interface}
func.func private @notify(memref<i32>) attributes {llvm.emit_c_interface}

func.func private @pick(%row: !row, %i: index, %tag: memref<i32>) -> i32 attributes {llvm.emit_c_interface} {
  %value = memref.load %row[%i] : !row
  %byte = arith.trunci %value : i32 to i8
  %weight = call @weigh(%row, %byte) : (!row, i8) -> i32
  call @notify(%tag) : (memref<i32>) -> ()
  return %weight : i32
}

func.func @same(%row: !row) -> !row attributes {llvm.emit_c_interface} {
  return %row : !row
}

func.func @swap(%x: i32, %row: !row) -> (f64, !row, i8) attributes {llvm.emit_c_interface} {
  %parts:2 = call @split(%x) : (i32) -> (i8, f64)
  return %parts#1, %row, %parts#0 : f64, !row, i8
}
