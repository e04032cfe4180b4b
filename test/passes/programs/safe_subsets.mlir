func.func @in_bounds(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<8xf32> {
    %x = tensor.extract_slice %a[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %y = arith.addf %x, %x : tensor<4xf32>
    %b = tensor.insert_slice %y into %a[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
    scf.yield %b : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
func.func @runs_anyway(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%a = %t) -> tensor<?xf32> {
    %x = tensor.extract_slice %a[4] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %y = arith.addf %x, %x : tensor<4xf32>
    %b = tensor.insert_slice %y into %a[4] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
