llvm.func @print(i32, ...) -> i32
llvm.func @pointers(%p: !llvm.ptr<f32>, %node: !llvm.ptr<struct<"node", (i32, ptr<struct<"node">>)>>, %n: i64,
                    %counter: !llvm.ptr<i32>, %i: i32, %callee: !llvm.ptr<func<i32 (i32)>>) -> f32 {
  %slot = llvm.alloca %n x f32 {alignment = 8 : i64} : (i64) -> !llvm.ptr<f32>
  %opaque = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  %element = llvm.getelementptr %p[%n] : (!llvm.ptr<f32>, i64) -> !llvm.ptr<f32>
  %field = llvm.getelementptr %node[0, 0] : (!llvm.ptr<struct<"node", (i32, ptr<struct<"node">>)>>) -> !llvm.ptr<i32>
  %x = llvm.load volatile %element : !llvm.ptr<f32>
  %byte = llvm.load %opaque : !llvm.ptr -> i8
  %square = llvm.fmul %x, %x {fastmathFlags = #llvm.fastmath<nnan>} : f32
  %root = llvm.intr.sqrt(%square) : (f32) -> f32
  llvm.store %root, %slot : !llvm.ptr<f32>
  llvm.store %byte, %opaque : i8, !llvm.ptr
  %bytes = llvm.bitcast %slot : !llvm.ptr<f32> to !llvm.ptr<i8>
  llvm.intr.vastart %bytes
  %printed = llvm.call @print(%i, %i) : (i32, i32) -> i32
  %called = llvm.call %callee(%i) : (i32) -> i32
  %old = llvm.atomicrmw add %counter, %i monotonic : i32
  %pair = llvm.cmpxchg %counter, %i, %i acq_rel monotonic : i32
  llvm.fence syncscope("agent") seq_cst
  llvm.return %x : f32
}
gpu.module @kernels attributes {t.mark} {
  gpu.func @kernel() kernel {
    gpu.return
  }
}
func.func @loops(%m: memref<8x8xf32>, %t: tensor<8xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n step 2 {
    %loaded = affine.load %m[%i, %i + 1] : memref<8x8xf32>
    affine.prefetch %m[%i, 0], read, locality<3>, data : memref<8x8xf32>
    affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) {
      affine.store %loaded, %m[0, %i] : memref<8x8xf32>
    }
  }
  %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x) : f32 {
    ^bb0(%left: f32, %right: f32):
      scf.reduce.return %left : f32
    }
  }
  %filled = scf.foreach_thread (%i) in (%n) shared_outs(%out = %t) -> (tensor<8xf32>) {
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %t into %out[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
    }
  }
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    gpu.terminator
  }
  %tile = vector.transfer_read %m[%n, %n], %x : memref<8x8xf32>, vector<2x4xf32>
  %row = vector.extract %tile[1] : vector<2x4xf32>
  %pair = vector.shuffle %row, %row [0, 7] : vector<4xf32>, vector<4xf32>
  %product = vector.outerproduct %pair, %row, %tile : vector<2xf32>, vector<4xf32>
  %total = vector.reduction <add>, %row, %x : vector<4xf32> into f32
  vector.transfer_write %product, %m[%n, %n] {in_bounds = [true, false]} : vector<2x4xf32>, memref<8x8xf32>
  return
}
transform.sequence failures(propagate) {
^bb0(%root: !pdl.operation):
  %fused, %loops:2 = transform.structured.fuse %root {tile_sizes = [4, 0, 2], tile_interchange = [1, 0]}
  %tiled, %more:2 = transform.structured.tile %fused [2, 4] {interchange = [1, 0]} : (!pdl.operation) -> (!pdl.operation, !pdl.operation, !pdl.operation)
}
