// Text that releases 16 to 21 all read.
func.func @named(%a: tensor<2x3xf16>, %b: tensor<3x4xf16>, %t: tensor<4x3xf16>, %c: tensor<2x4xf32>, %x: f32) {
  %zero = linalg.fill ins(%x : f32) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %plain = linalg.matmul ins(%a, %b : tensor<2x3xf16>, tensor<3x4xf16>) outs(%zero : tensor<2x4xf32>) -> tensor<2x4xf32>
  %turned = linalg.matmul_transpose_b ins(%a, %t : tensor<2x3xf16>, tensor<4x3xf16>) outs(%plain : tensor<2x4xf32>) -> tensor<2x4xf32>
  %sum = linalg.map { arith.addf } ins(%plain, %turned : tensor<2x4xf32>, tensor<2x4xf32>) outs(%c : tensor<2x4xf32>)
  return
}
func.func @batched(%a: memref<5x2x3xi8>, %b: memref<5x3x4xi8>, %t: memref<5x4x3xi8>, %c: memref<5x2x4xi32>, %r: memref<2x4xi8>) {
  linalg.batch_matmul ins(%a, %b : memref<5x2x3xi8>, memref<5x3x4xi8>) outs(%c : memref<5x2x4xi32>)
  linalg.batch_matmul_transpose_b ins(%a, %t : memref<5x2x3xi8>, memref<5x4x3xi8>) outs(%c : memref<5x2x4xi32>)
  linalg.batch_reduce_matmul ins(%a, %b : memref<5x2x3xi8>, memref<5x3x4xi8>) outs(%r : memref<2x4xi8>)
  return
}
func.func @pooled(%a: memref<1x4x4x1xf32>, %w: memref<2x2xf32>, %c: memref<1x2x2x1xf32>) {
  linalg.pooling_nhwc_max {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
    ins(%a, %w : memref<1x4x4x1xf32>, memref<2x2xf32>) outs(%c : memref<1x2x2x1xf32>)
  return
}
