gpu.module @m {
  gpu.func @k(%a: memref<f32, 1>, %b: memref<vector<2xf64>, 1>, %x: f32, %y: vector<2xf64>) kernel {
    %sine = math.sin %x : f32
    %power = math.powf %y, %y : vector<2xf64>
    memref.store %sine, %a[] : memref<f32, 1>
    memref.store %power, %b[] : memref<vector<2xf64>, 1>
    gpu.return
  }
}
