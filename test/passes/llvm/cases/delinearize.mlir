func.func @main(%x: index, %d: index) -> (index, index, index, index, index) {
  %0:3 = "affine.delinearize_index"(%x, %d) <{static_basis = array<i64: 9, -9223372036854775808, 4>}>
      : (index, index) -> (index, index, index)
  %1:2 = "affine.delinearize_index"(%x, %d) <{static_basis = array<i64: -9223372036854775808>}>
      : (index, index) -> (index, index)
  return %0#0, %0#1, %0#2, %1#0, %1#1 : index, index, index, index, index
}
