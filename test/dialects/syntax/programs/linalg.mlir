#same = affine_map<(i, j) -> (i, j)>
#flip = affine_map<(i, j) -> (j, i)>
#trait = {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"], doc = "negates"}
!f = tensor<4x4xf32>
!h = tensor<4x4xf16>
!i = tensor<4x4xi32>
!b = tensor<4x4xi1>
!c = tensor<4x4xcomplex<f32>>
!row = tensor<4xf32>
func.func @written_bodies(%f: !f, %row: !row, %m: memref<4x4xf32>) {
  %0 = linalg.generic #trait ins(%f : !f) outs(%f : !f) attrs = {note = 1} {
  ^bb0(%x: f32, %y: f32):
    %i = linalg.index 0 : index
    %n = arith.negf %x : f32
    linalg.yield %n {last} : f32
  } -> !f
  %1:2 = linalg.generic {indexing_maps = [#same, #flip], iterator_types = ["parallel", "parallel"]} outs(%f, %f : !f, !f) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %y, %x : f32, f32
  } -> (!f, !f)
  %2 = linalg.map { arith.addf } ins(%f, %f : !f, !f) outs(%f : !f)
  %3 = linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} } ins(%f, %f : !f, !f) outs(%f : !f) {note}
  linalg.map ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>) (%x: f32, %y: f32, %z: f32) {
    %n = arith.subf %y, %x : f32
    linalg.yield %n : f32
  }
  %4 = linalg.reduce { arith.addf } ins(%f : !f) outs(%row : !row) dimensions = [1]
  %5:2 = linalg.reduce ins(%f, %f : !f, !f) outs(%row, %row : !row, !row) dimensions = [0] {note} (%x: f32, %y: f32, %s: f32, %t: f32) {
    linalg.yield %x, %t : f32, f32
  }
  %6 = linalg.transpose ins(%f : !f) outs(%f : !f) permutation = [1, 0]
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [1, 0] {note}
  %7 = linalg.broadcast ins(%row : !row) outs(%f : !f) dimensions = [0]
  return
}
func.func @elementwise(%f: !f, %h: !h, %i: !i, %b: !b, %c: !c, %x: f32, %m: memref<4x4xf32>, %n: tensor<4x4xindex>, %s: i32, %d: f64) {
  %0 = linalg.fill ins(%x : f32) outs(%f : !f) -> !f
  linalg.fill {note} ins(%x : f32) outs(%m : memref<4x4xf32>)
  %1 = linalg.copy ins(%f : !f) outs(%h : !h) -> !h
  %2 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%f : !f) outs(%i : !i) -> !i
  %3 = linalg.copy ins(%n : tensor<4x4xindex>) outs(%i : !i) -> !i
  %4 = linalg.copy ins(%i : !i) outs(%b : !b) -> !b
  %5 = linalg.add ins(%b, %b : !b, !b) outs(%b : !b) -> !b
  %6 = linalg.div ins(%c, %c : !c, !c) outs(%c : !c) -> !c
  %7 = linalg.div_unsigned ins(%i, %i : !i, !i) outs(%i : !i) -> !i
  %8 = linalg.max ins(%f, %f : !f, !f) outs(%f : !f) -> !f
  %9 = linalg.reciprocal ins(%h : !h) outs(%h : !h) -> !h
  %10 = linalg.square ins(%f : !f) outs(%f : !f) -> !f
  %11 = linalg.abs ins(%f : !f) outs(%f : !f) -> !f
  %12 = linalg.select ins(%b, %f, %f : !b, !f, !f) outs(%f : !f) -> !f
  %13 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%f : !f) outs(%f : !f) -> !f
  %14 = linalg.elementwise kind=#linalg.elementwise_kind<min_unsigned> indexing_maps = [#flip, #same, #same] {note} ins(%i, %i : !i, !i) outs(%i : !i) -> !i
  %15 = linalg.fill_rng_2d ins(%d, %d, %s : f64, f64, i32) outs(%f : !f) -> !f
  return
}
func.func @contractions(%f: !f, %h: !h, %i: !i, %q: tensor<4x4xi8>, %z: i32, %t: tensor<2x4x4xf32>, %image: tensor<1x4x4x1xf32>, %one: tensor<1x1x1x1xf32>, %window: tensor<1x1xf32>, %r: tensor<4xcomplex<f16>>, %e: tensor<4xcomplex<f32>>) {
  %0 = linalg.matmul ins(%h, %h : !h, !h) outs(%f : !f) -> !f
  %1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%q, %q : tensor<4x4xi8>, tensor<4x4xi8>) outs(%f : !f) -> !f
  %2 = linalg.batch_matmul ins(%t, %t : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%t : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %3 = linalg.batch_reduce_matmul ins(%t, %t : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%f : !f) -> !f
  %4 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%q, %q : tensor<4x4xi8>, tensor<4x4xi8>) outs(%i : !i) -> !i
  %5 = linalg.quantized_matmul ins(%q, %q, %z, %z : tensor<4x4xi8>, tensor<4x4xi8>, i32, i32) outs(%i : !i) -> !i
  %6 = linalg.conv_2d_nhwc_hwcf {strides = dense<1> : tensor<2xi64>} ins(%image, %one : tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>) outs(%image : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %7 = linalg.pooling_nhwc_max ins(%image, %window : tensor<1x4x4x1xf32>, tensor<1x1xf32>) outs(%image : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %8 = linalg.copy ins(%r : tensor<4xcomplex<f16>>) outs(%e : tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  %p = tensor.empty() : tensor<2x4x2xf32>
  %9 = linalg.pack %f inner_dims_pos = [0] inner_tiles = [2] into %p : !f -> tensor<2x4x2xf32>
  %10 = linalg.unpack %9 inner_dims_pos = [0] inner_tiles = [2] into %f : tensor<2x4x2xf32> -> !f
  return
}
