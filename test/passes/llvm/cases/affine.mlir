func.func @main(%x: index, %d: index) -> (index, index, index, index, index, index, index) {
  %0 = affine.apply affine_map<(x) -> (x floordiv 4)>(%x)
  %1 = affine.apply affine_map<(x) -> (x ceildiv 4)>(%x)
  %2 = affine.apply affine_map<(x) -> (x mod 4)>(%x)
  %3 = affine.apply affine_map<(x)[d] -> (x floordiv d)>(%x)[%d]
  %4 = affine.apply affine_map<(x)[d] -> (x ceildiv d)>(%x)[%d]
  %5 = affine.max affine_map<(x)[d] -> (x mod d, x)>(%x)[%d]
  %6 = affine.min affine_map<(x)[d] -> (x * 2 + d, 0)>(%x)[%d]
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, index, index
}
