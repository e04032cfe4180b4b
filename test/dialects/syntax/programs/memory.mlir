memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8}
memref.global @scratch : memref<2xf32> = uninitialized
memref.global "private" @external : memref<f32>
func.func @buffers(%n: index, %m: memref<4x4xf32>, %far: memref<16xf32, 1>, %tag: memref<1xi32>, %x: f32) {
  %0 = memref.alloc(%n) {alignment = 16} : memref<?xf32>
  %1 = memref.load %m[%n, %n] {nontemporal = false} : memref<4x4xf32>
  memref.store %1, %0[%n] {nontemporal = true} : memref<?xf32>
  %2 = memref.subview %m[%n, 0] [2, 2] [1, 1] : memref<4x4xf32> to memref<2x2xf32, strided<[4, 1], offset: ?>>
  %3 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<4x4xf32> to memref<?xf32>
  %4 = memref.transpose %m (i, j) -> (j, i) {note} : memref<4x4xf32> to memref<4x4xf32, strided<[1, 4]>>
  %5 = memref.generic_atomic_rmw %m[%n, %n] : memref<4x4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  } {note}
  %6 = memref.atomic_rmw addf %x, %0[%n] : (f32, memref<?xf32>) -> f32
  memref.alloca_scope {
  }
  %7 = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %x : f32
  }
  memref.prefetch %m[%n, %n], write, locality<1>, data : memref<4x4xf32>
  memref.dma_start %m[%n, %n], %far[%n], %n, %tag[%n], %n, %n : memref<4x4xf32>, memref<16xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%n], %n : memref<1xi32>
  %8:6 = memref.extract_strided_metadata %m : memref<4x4xf32> -> memref<f32>, index, index, index, index, index
  %9:2 = memref.distinct_objects %m, %0 : memref<4x4xf32>, memref<?xf32>
  %10 = memref.collapse_shape %m [[0, 1]] : memref<4x4xf32> into memref<16xf32>
  return
}
func.func @tensors(%n: index, %t: tensor<4xf32>, %x: f32) {
  %0 = tensor.from_elements %x, %x : tensor<2xf32>
  %1 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32>
  %2 = tensor.pad %t nofold low[%n] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  %3 = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %4 = tensor.insert %x into %t[%n] : tensor<4xf32>
  %5 = tensor.concat dim(0) %t, %0 : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
  return
}
