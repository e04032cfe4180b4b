func.func private @twice(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.addf %t, %t fastmath<nnan> : tensor<4xf32>
  %1 = arith.addf %0, %t fastmath<nnan> : tensor<4xf32>
  return %1 : tensor<4xf32>
}
func.func @main(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = call @twice(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
