// What rewrites.c gives random sizes. `$M` becomes a number or `?`, `#M` its entry in `sizes`, and `$S` the seed.
func.func @product_$S(%a: tensor<$Mx$Kxi32>, %b: tensor<$Kx$Nxi32>, %c: tensor<$Mx$Nxi32>) -> (tensor<$Mx$Nxi32>)
    attributes {loops = "ppr", sizes = array<i64: #M#K#K#N#M#N0>} {
  %r = linalg.matmul ins(%a, %b : tensor<$Mx$Kxi32>, tensor<$Kx$Nxi32>) outs(%c : tensor<$Mx$Nxi32>) -> tensor<$Mx$Nxi32>
  return %r : tensor<$Mx$Nxi32>
}

func.func @buffers_$S(%a: memref<$Mx$Kxi32>, %b: memref<$Kx$Nxi32>, %c: memref<$Mx$Nxi32>)
    attributes {loops = "ppr", sizes = array<i64: #M#K#K#N#M#N0>} {
  linalg.matmul ins(%a, %b : memref<$Mx$Kxi32>, memref<$Kx$Nxi32>) outs(%c : memref<$Mx$Nxi32>)
  return
}

func.func @counters_$S(%a: tensor<$Kx$Mxi32>, %b: tensor<$Mxi32>) -> (tensor<$Mxi32>)
    attributes {loops = "pr", sizes = array<i64: #K#M#M0>} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<$Kx$Mxi32>) outs(%b : tensor<$Mxi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.muli %i, %j : index
    %n = affine.apply affine_map<(p, j) -> ((p - 7) mod 5 + (j - 2) floordiv 3 + j ceildiv 2)>(%p, %j)
    %w = arith.index_cast %n : index to i32
    %t = arith.muli %w, %x0 : i32
    %s = arith.addi %t, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<$Mxi32>)
  return %r : tensor<$Mxi32>
}

func.func @elements_$S(%a: memref<$Nxi32>, %b: memref<$Nx$Mxi32>, %c: memref<$Mx$Nxi32>)
    attributes {loops = "pp", sizes = array<i64: #N#N#M#M#N0>} {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : memref<$Nxi32>, memref<$Nx$Mxi32>) outs(%c : memref<$Mx$Nxi32>) {
  ^bb0(%x0: i32, %x1: i32, %y0: i32):
    %t = arith.muli %x0, %x1 : i32
    %s = arith.subi %t, %y0 : i32
    linalg.yield %s : i32
  }
  return
}
