func.func @main(%x: tensor<4xf32>, %holds: tensor<i1>) -> tensor<4xf32> {
  stablehlo.custom_call @shape_assertion(%holds) {error_message = "no", has_side_effect = true} : (tensor<i1>) -> ()
  %0 = call @layer(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = call @layer(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}
func.func private @layer(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %wide = stablehlo.broadcast_in_dim %sum, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %0 = stablehlo.tanh %wide : tensor<4xf32>
  return %0 : tensor<4xf32>
}
