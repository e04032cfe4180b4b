module {
  tt.func private @twice(%arg0: f32) -> f32 {
    %0 = arith.addf %arg0, %arg0 : f32
    tt.return %0 : f32
  }
  tt.func public @row_sum(%arg0: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg1: !tt.ptr<f32, 3>, %arg2: i32) attributes {noinline = false} {
    %cst = arith.constant dense<0.000000e+00> : tensor<32xf32>
    %0 = tt.get_program_id y : i32
    %1 = tt.make_range {end = 32 : i32, start = 0 : i32} : tensor<32xi32>
    %2 = tt.splat %arg2 : i32 -> tensor<32xi32>
    %3 = arith.cmpi slt, %1, %2 : tensor<32xi32>
    %4 = tt.splat %arg0 : !tt.ptr<f32> -> tensor<32x!tt.ptr<f32>>
    %5 = tt.addptr %4, %1 : tensor<32x!tt.ptr<f32>>, tensor<32xi32>
    %6 = tt.load %5, %3, %cst evictionPolicy = evict_last : tensor<32x!tt.ptr<f32>>
    %7 = "tt.reduce"(%6) <{axis = 0 : i32}> ({
    ^bb0(%arg3: f32, %arg4: f32):
      %10 = arith.addf %arg3, %arg4 : f32
      tt.reduce.return %10 : f32
    }) : (tensor<32xf32>) -> f32
    %8 = tt.call @twice(%7) : (f32) -> f32
    %9 = tt.addptr %arg1, %0 : !tt.ptr<f32, 3>, i32
    tt.store %9, %8 : !tt.ptr<f32, 3>
    tt.return
  }
}
