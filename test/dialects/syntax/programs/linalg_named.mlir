// Each named op whose name fixes its indexing maps.
func.func @f(%arg0: memref<2x4x4xi8>, %arg1: memref<4x4xi32>, %arg2: memref<2x4x4xi32>) {
  linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg0 : memref<2x4x4xi8>, memref<2x4x4xi8>) outs(%arg1 : memref<4x4xi32>)
  linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg0 : memref<2x4x4xi8>, memref<2x4x4xi8>) outs(%arg2 : memref<2x4x4xi32>)
  linalg.map { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%arg1, %arg1 : memref<4x4xi32>, memref<4x4xi32>) outs(%arg1 : memref<4x4xi32>)
  return
}
func.func @batch_matmul(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.batch_matmul ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @batch_matvec(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?xi32>) {
  linalg.batch_matvec ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?xi32>)
  return
}
func.func @batch_mmt4d(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.batch_mmt4d ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @batch_reduce_matmul(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?xi32>) {
  linalg.batch_reduce_matmul ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?xi32>)
  return
}
func.func @batch_vecmat(%arg0: memref<?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?xi32>) {
  linalg.batch_vecmat ins(%arg0, %arg1 : memref<?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?xi32>)
  return
}
func.func @conv_1d(%arg0: memref<?xi8>, %arg1: memref<?xi8>, %arg2: memref<?xi32>) {
  linalg.conv_1d ins(%arg0, %arg1 : memref<?xi8>, memref<?xi8>) outs(%arg2 : memref<?xi32>)
  return
}
func.func @conv_1d_ncw_fcw(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.conv_1d_ncw_fcw {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @conv_1d_nwc_wcf(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.conv_1d_nwc_wcf {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @conv_2d(%arg0: memref<?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?xi32>) {
  linalg.conv_2d ins(%arg0, %arg1 : memref<?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?xi32>)
  return
}
func.func @conv_2d_nchw_fchw(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nchw_fchw {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nchw_fchw_q(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nchw_fchw_q {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_ngchw_fgchw(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_2d_ngchw_gfchw(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_ngchw_gfchw {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_2d_ngchw_gfchw_q(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwc_fhwc(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_fhwc {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwc_fhwc_q(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwc_hwcf(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_hwcf {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwc_hwcf_q(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwgc_gfhwc(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwgc_gfhwc_q(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_3d(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.conv_3d ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @conv_3d_ncdhw_fcdhw(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[4, 5, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_3d_ndhwc_dhwcf(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[4, 5, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_3d_ndhwc_dhwcf_q(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?x?xi32>) {
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[4, 5, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_1d_ncw_cw(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @depthwise_conv_1d_nwc_wc(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @depthwise_conv_1d_nwc_wcm(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nchw_chw(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwc(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwc_q(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwcm(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwcm_q(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_3d_ncdhw_cdhw(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[4, 5, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_3d_ndhwc_dhwc(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[4, 5, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_3d_ndhwc_dhwcm(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: memref<?x?x?x?x?x?xi32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[4, 5, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?x?xi32>)
  return
}
func.func @dot(%arg0: memref<?xi8>, %arg1: memref<?xi8>, %arg2: memref<i32>) {
  linalg.dot ins(%arg0, %arg1 : memref<?xi8>, memref<?xi8>) outs(%arg2 : memref<i32>)
  return
}
func.func @matmul(%arg0: memref<?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?xi32>) {
  linalg.matmul ins(%arg0, %arg1 : memref<?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?xi32>)
  return
}
func.func @matvec(%arg0: memref<?x?xi8>, %arg1: memref<?xi8>, %arg2: memref<?xi32>) {
  linalg.matvec ins(%arg0, %arg1 : memref<?x?xi8>, memref<?xi8>) outs(%arg2 : memref<?xi32>)
  return
}
func.func @mmt4d(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.mmt4d ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nchw_max(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.pooling_nchw_max {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nchw_sum(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.pooling_nchw_sum {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_ncw_max(%arg0: memref<?x?x?xi8>, %arg1: memref<?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.pooling_ncw_max {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_ncw_sum(%arg0: memref<?x?x?xi8>, %arg1: memref<?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.pooling_ncw_sum {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_ndhwc_max(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.pooling_ndhwc_max {dilations = dense<[4, 5, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @pooling_ndhwc_min(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.pooling_ndhwc_min {dilations = dense<[4, 5, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @pooling_ndhwc_sum(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: memref<?x?x?x?x?xi32>) {
  linalg.pooling_ndhwc_sum {dilations = dense<[4, 5, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%arg2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_max(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_max {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_max_unsigned(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_min(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_min {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_min_unsigned(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_sum(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_sum {dilations = dense<[4, 5]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nwc_max(%arg0: memref<?x?x?xi8>, %arg1: memref<?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_max {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_nwc_max_unsigned(%arg0: memref<?x?x?xi8>, %arg1: memref<?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_max_unsigned {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_nwc_min(%arg0: memref<?x?x?xi8>, %arg1: memref<?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_min {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_nwc_min_unsigned(%arg0: memref<?x?x?xi8>, %arg1: memref<?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_min_unsigned {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_nwc_sum(%arg0: memref<?x?x?xi8>, %arg1: memref<?xi8>, %arg2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_sum {dilations = dense<4> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x?x?xi8>, memref<?xi8>) outs(%arg2 : memref<?x?x?xi32>)
  return
}
func.func @quantized_batch_matmul(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?xi32>) {
  linalg.quantized_batch_matmul ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?xi8>, memref<?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?xi32>)
  return
}
func.func @quantized_matmul(%arg0: memref<?x?xi8>, %arg1: memref<?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?xi32>) {
  linalg.quantized_matmul ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?xi8>, memref<?x?xi8>, i32, i32) outs(%arg4 : memref<?x?xi32>)
  return
}
func.func @vecmat(%arg0: memref<?xi8>, %arg1: memref<?x?xi8>, %arg2: memref<?xi32>) {
  linalg.vecmat ins(%arg0, %arg1 : memref<?xi8>, memref<?x?xi8>) outs(%arg2 : memref<?xi32>)
  return
}
