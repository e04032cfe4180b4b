func.func @f(%size: index, %value: f32, %given: tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %size step %one {
    %fixed = tensor.empty() : tensor<4xf32>
    %filled = tensor.splat %value[%size] : tensor<?xf32>
    %narrowed = tensor.cast %given : tensor<?xf32> to tensor<4xf32>
  }
  return
}
