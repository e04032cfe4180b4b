gpu.module @m {
  gpu.func @k(%g: memref<4096xf32, 1>, %n: index) workgroup(%s: memref<4096xf32, 3>) kernel {
    %t = gpu.thread_id x
    %held = vector.load %g[%t] : memref<4096xf32, 1>, vector<128xf32>
    scf.for %i = %n to %n step %n {
      %p = memref.load %g[%t] : memref<4096xf32, 1>
      memref.store %p, %s[%t] : memref<4096xf32, 3>
      %q = memref.load %g[%i] : memref<4096xf32, 1>
      memref.store %q, %s[%i] : memref<4096xf32, 3>
    }
    vector.store %held, %g[%n] : memref<4096xf32, 1>, vector<128xf32>
    gpu.return
  }
}
