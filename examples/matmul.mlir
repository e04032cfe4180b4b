func.func @matmul(%a: memref<128x96xf32>, %b: memref<96x256xf32>, %c: memref<128x256xf32>) {
  linalg.matmul ins(%a, %b : memref<128x96xf32>, memref<96x256xf32>) outs(%c : memref<128x256xf32>)
  return
}
