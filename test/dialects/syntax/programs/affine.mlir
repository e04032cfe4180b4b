func.func @loops(%m: memref<8x8xf32>, %n: index, %x: f32, %t: tensor<?xf32>) {
  affine.for %i = 0 to %n step 2 {
    affine.for %j = max affine_map<(d)[s] -> (d, s)>(%i)[%n] to min affine_map<(d) -> (d + 4, 8)>(%i) {
      %v = affine.load %m[%i + 1, %j * 2 + symbol(%n)] {note} : memref<8x8xf32>
      affine.store %v, %m[%j, %j] : memref<8x8xf32>
      %w = affine.vector_load %m[%i, 0] : memref<8x8xf32>, vector<4xf32>
      affine.vector_store %w, %m[0, %j] : memref<8x8xf32>, vector<4xf32>
      affine.prefetch %m[%i, %j + 1], write, locality<3>, data : memref<8x8xf32>
    } {note}
    affine.if affine_set<(d)[s] : (d - s >= 0)>(%i)[%n] {
    }
    %r = affine.if affine_set<(d) : (d == 0)>(%i) -> f32 {
      affine.yield %x : f32
    } else {
      affine.yield %x : f32
    } {note}
  }
  %sum = affine.for %i = -1 to affine_map<()[s] -> (s * 2)>()[%n] iter_args(%s = %x) -> f32 {
    affine.yield %s : f32
  }
  affine.parallel (%i, %j) = (0, max(symbol(%n), 1)) to (min(%n, 8, %n + 1), %n * 2) step (1, 2) {
  } {note}
  %most = affine.parallel (%i) = (0) to (8) reduce ("maximumf") -> f32 {
    affine.yield %x : f32
  }
  %tag = memref.alloc() : memref<1xi32>
  affine.dma_start %m[%n, 0], %m[0, %n + 1], %tag[0], %n, %n, %n : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  %a:2 = affine.delinearize_index %n into (4, %n) : index, index
  %b = affine.linearize_index disjoint [%a#0, %a#1] by (4, %n) : index
  %c = affine.linearize_index [%a#0, %a#1] by (%n) : index
  %0 = bufferization.alloc_tensor(%n) {memory_space = 1} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) size_hint=%n : tensor<?xf32>
  return
}

func.func @trailing_comma(%from: memref<8xf32>, %to: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %from[0], %to[0], %tag[0], %n, : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  return
}
