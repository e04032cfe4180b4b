func.func @main(%x: index, %d: index) -> (index, index, index, index, index) {
  %0:3 = affine.delinearize_index %x into (9, %d, 4) : index, index, index
  %1:2 = affine.delinearize_index %x into (%d) : index, index
  return %0#0, %0#1, %0#2, %1#0, %1#1 : index, index, index, index, index
}
