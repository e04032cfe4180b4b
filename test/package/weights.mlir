// For examples/quantize.c. The resource holds 1.0, -254.0, 100.0 and 0.0 as f32.
func.func @weights() -> (tensor<4xf32>, tensor<2x2xbf16>, tensor<2xf32>) {
  %stored = arith.constant dense_resource<layer> : tensor<4xf32> loc("model.py":3:7)
  %inline = arith.constant dense<[[0.25, -0.5], [31.75, 8.0]]> : tensor<2x2xbf16>
  %small = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  return %stored, %inline, %small : tensor<4xf32>, tensor<2x2xbf16>, tensor<2xf32>
}
{-# dialect_resources: {builtin: {layer: "0x040000000000803F00007EC30000C84200000000"}} #-}
