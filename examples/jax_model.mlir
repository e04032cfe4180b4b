func.func public @main(%x: tensor<2x4xf32>, %weights: tensor<4x4xf32>) -> tensor<2x4xf32> {
  %0 = call @layer(%x, %weights) : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
  %1 = call @layer(%0, %weights) : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
  %2 = stablehlo.tan %1 : tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}
func.func private @layer(%x: tensor<2x4xf32>, %weights: tensor<4x4xf32>) -> tensor<2x4xf32> {
  %0 = stablehlo.dot_general %x, %weights, contracting_dims = [1] x [0] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
  %1 = stablehlo.tanh %0 : tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}
