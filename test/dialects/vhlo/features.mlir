// from 0.9.0 on: -
func.func @main(%x: tensor<4xf32>, %image: tensor<1x1x1xf32>, %padding: tensor<1x2xi64>, %pair: tuple<tensor<complex<f32>>, !stablehlo.token>) {
  %0 = stablehlo.constant dense<[true, false, true, true, false, false, true, true, true]> : tensor<9xi1>
  %1 = stablehlo.exponential %x {note = {a = [1 : i8, 2.5 : f16, "s"]}} : tensor<4xf32>
  %2 = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0] : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
  %3 = "stablehlo.dynamic_conv"(%image, %image, %padding) <{batch_group_count = 1 : i64, feature_group_count = 1 : i64,
    dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, window_reversal = array<i1: true>}>
    : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1x2xi64>) -> tensor<1x?x1xf32, #stablehlo.bounds<?, 8, ?>>
  return
}
// -----
// from 0.11.0 on: f8E4M3B11FNUZ
func.func @main(%x: tensor<4xf32>) {
  %0 = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf8E4M3B11FNUZ>
  return
}
// -----
// from 0.17.0 on: wider elements
func.func @main(%half: tensor<4xf16>, %zero: tensor<f16>) {
  %0 = "stablehlo.reduce"(%half, %zero) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<4xf16>, tensor<f16>) -> tensor<f32>
  return
}
// -----
// from 1.1.0 on: batching_dims
func.func @main(%table: tensor<2x4xf32>, %at: tensor<2xi32>) {
  %0 = "stablehlo.gather"(%table, %at) <{slice_sizes = array<i64: 1, 1>, dimension_numbers = #stablehlo.gather<
    collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1],
    index_vector_dim = 1>}> : (tensor<2x4xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}
// -----
// from 1.3.0 on: typed FFI
func.func @main(%x: tensor<4xf32>) {
  stablehlo.custom_call @log(%x) {api_version = 4 : i32, has_side_effect = true} : (tensor<4xf32>) -> ()
  return
}
// -----
// from 1.4.0 on: tan
func.func @main(%x: tensor<4xf32>) {
  %0 = stablehlo.tan %x : tensor<4xf32>
  return
}
// -----
// from 1.5.0 on: one value as 'operand'
func.func @main(%x: tensor<4xf32>) {
  %0:2 = "stablehlo.all_reduce"(%x, %x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>,
    channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>, use_global_device_ids}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  return
}
// -----
// from 1.6.0 on: accumulation_type
func.func @main(%x: tensor<4xf32>) {
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = bf16,
    rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1,
    num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
  return
}
// -----
// from 1.10.0 on: result_accuracy
func.func @main(%x: tensor<4xf32>) {
  %0 = stablehlo.log %x {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<4xf32>
  return
}
// -----
// from 1.11.0 on: Shardy
sdy.mesh @mesh = <["x"=2]>
func.func @main(%x: tensor<4xf32>) {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %1 = sdy.sharding_constraint %0 <@mesh, [{"x"}]> : tensor<4xf32>
  %2 = stablehlo.add %1, %0 : tensor<4xf32>
  return
}
// -----
// from 1.12.0 on: source_target_pairs
func.func @main(%x: tensor<4xf32>, %token: !stablehlo.token) {
  %0 = "stablehlo.send"(%x, %token) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>,
    source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  return
}
// -----
// from 1.13.0 on: buffer
func.func @main(%x: tensor<4xf32>) {
  %0 = stablehlo.custom_call @Pin(%x) : (tensor<4xf32>) -> memref<4xf32>
  return
}
// -----
// from 1.20.0 on: one value as 'operand'
func.func @main(%x: tensor<4xf32>) {
  %0:2 = "stablehlo.collective_broadcast"(%x, %x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
    : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  return
}
