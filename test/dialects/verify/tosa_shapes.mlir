func.func @f(%image: tensor<2x9x7x3xf32>, %weight: tensor<4x3x1x3xf32>, %depthwise: tensor<3x1x3x2xf32>, %one: tensor<1xf32>,
             %left: tensor<2x4x8xi8>, %right: tensor<2x8x5xi8>, %zero: tensor<1xi8>, %signal: tensor<3x4x8xf32>,
             %column: tensor<3x4x1xf32>, %wide: tensor<4x64xf32>) {
  tosa.conv2d %image, %weight, %one, %one, %one {pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 3>, dilation = array<i64: 2, 1>, acc_type = f32}
      : (tensor<2x9x7x3xf32>, tensor<4x3x1x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  tosa.depthwise_conv2d %image, %depthwise, %one, %one, %one {pad = array<i64: 0, 0, 0, 2>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<2x9x7x3xf32>, tensor<3x1x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  tosa.transpose_conv2d %image, %weight, %one, %one, %one {out_pad = array<i64: -1, 0, 0, 2>, stride = array<i64: 2, 1>, acc_type = f32}
      : (tensor<2x9x7x3xf32>, tensor<4x3x1x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  tosa.max_pool2d %image {kernel = array<i64: 3, 2>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 3, 2>}
      : (tensor<2x9x7x3xf32>) -> tensor<*xf32>
  tosa.matmul %left, %right, %zero, %zero : (tensor<2x4x8xi8>, tensor<2x8x5xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi32>
  tosa.mul %column, %signal, %zero : (tensor<3x4x1xf32>, tensor<3x4x8xf32>, tensor<1xi8>) -> tensor<*xf32>
  tosa.rfft2d %signal : (tensor<3x4x8xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  tosa.cast_to_block_scaled %wide {block_size = #tosa.block_size<BLOCK_SIZE_32>}
      : (tensor<4x64xf32>) -> (tensor<*xf8E4M3FN>, tensor<*xf8E8M0FNU>)
  return
}
