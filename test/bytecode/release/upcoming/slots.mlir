module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%x: f32) workgroup(%shared: memref<4xf32, 3>) kernel {
      gpu.barrier
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  llvm.func @widen(%h: f16) -> f32 {
    %wide = llvm.fpext %h : f16 to f32
    %again = llvm.call @widen(%h) {convergent} : (f16) -> f32
    llvm.return %wide : f32
  }
  func.func @host(%x: f32, %byte: i8, %n: index, %v: vector<2xf32>, %m: memref<4xf32>, %tag: memref<1xi32>) {
    %sum = arith.addf %x, %x fastmath<nnan> : f32
    %fused = math.fma %x, %x, %sum : f32
    %word = arith.extui %byte : i8 to i32
    %dot = vector.contract {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %v, %v, %x : vector<2xf32>, vector<2xf32> into f32
    affine.dma_start %m[%n], %m[%n + 1], %tag[0], %n : memref<4xf32>, memref<4xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
    gpu.launch_func @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
      gpu.terminator
    }
    return
  }
}
