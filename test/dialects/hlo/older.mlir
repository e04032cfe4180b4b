func.func @main(%a: tensor<4x4xf32>, %i: tensor<2x1xi32>, %t: !stablehlo.token) -> (tensor<2x4xf32>, !stablehlo.token) {
  %0 = stablehlo.exponential %a : tensor<4x4xf32>
  %1 = stablehlo.dot_general %0, %a, contracting_dims = [1] x [0], precision = [HIGH, HIGH] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = stablehlo.custom_call @f(%1) {has_side_effect = true, backend_config = "x"} : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = stablehlo.transpose %2, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %4 = "stablehlo.gather"(%3, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>} : (tensor<4x4xf32>, tensor<2x1xi32>) -> tensor<2x4xf32>
  %5 = "stablehlo.send"(%4, %t) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true} : (tensor<2x4xf32>, !stablehlo.token) -> !stablehlo.token
  %6:2 = chlo.top_k(%4, k = 2) : tensor<2x4xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
  return %4, %5 : tensor<2x4xf32>, !stablehlo.token
}
