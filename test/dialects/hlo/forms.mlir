func.func @elementwise(%a: tensor<2x3xf32>, %d: tensor<?x3xf32, #stablehlo.type_extensions<bounds = [4, ?]>>, %p: tensor<i1>, %z: tensor<2x3xcomplex<f32>>) {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %half = stablehlo.constant {note = "kept"} dense<0.5> : tensor<f32>
  %small = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf8E4M3FN>
  %q = stablehlo.constant() <{value = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.5:3>>
  %0 = stablehlo.add %a, %d : (tensor<2x3xf32>, tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<2x3xf32>
  %1 = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<atol = 1.0e-5, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2x3xf32>
  %2 = stablehlo.compare LT, %a, %1, FLOAT : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %3 = stablehlo.select %2, %a, %1 : tensor<2x3xi1>, tensor<2x3xf32>
  %4 = stablehlo.select %p, %a, %1 : (tensor<i1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %5 = stablehlo.complex %a, %1 : tensor<2x3xcomplex<f32>>
  %6 = stablehlo.abs %z : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
  %7 = stablehlo.reduce_precision %a, format = e5m10 : tensor<2x3xf32>
  %8 = stablehlo.clamp %half, %a, %half : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %9 = stablehlo.bitcast_convert %a : (tensor<2x3xf32>) -> tensor<2x3x4xui8>
  %10 = stablehlo.uniform_quantize %a : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<ui8:f32:0, {0.5:1, 0.25:2}>>
  %11 = stablehlo.uniform_dequantize %q : (tensor<2x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<2xf32>
  %12 = chlo.erf %a : tensor<2x3xf32> -> tensor<2x3xf32>
  %13 = chlo.broadcast_add %11, %a {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %14 = chlo.broadcast_compare %a, %half {comparison_direction = #chlo<comparison_direction GE>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xi1>
  %15 = chlo.constant dense<2> : tensor<3xi16>
  %16:2 = chlo.top_k(%a, k = 2) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
  return
}
func.func @movement(%a: tensor<4x6xf32>, %i: tensor<i32>, %zero: tensor<f32>, %at: tensor<5x1xi32>, %t: !stablehlo.token) {
  %0 = stablehlo.slice %a [1:4, 0:6:4] : (tensor<4x6xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.dynamic_slice %a, %i, %i, sizes = [2, 2] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<5x2xf32>
  %3 = stablehlo.pad %1, %zero, low = [1, -1], high = [0, 2], interior = [1, 0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<4x3xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [2, 0] : (tensor<4x3xf32>) -> tensor<3x7x4xf32>
  %5 = stablehlo.transpose %4, dims = [1, 2, 0] : (tensor<3x7x4xf32>) -> tensor<7x4x3xf32>
  %6 = "stablehlo.gather"(%a, %at) <{dimension_numbers = #stablehlo.gather<index_vector_dim = 1, offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0],>, slice_sizes = array<i64: 1, 6>}> : (tensor<4x6xf32>, tensor<5x1xi32>) -> tensor<5x6xf32>
  %7 = "stablehlo.scatter"(%a, %at, %6) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %y : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<5x1xi32>, tensor<5x6xf32>) -> tensor<4x6xf32>
  %8 = stablehlo.tuple %a, %t : tuple<tensor<4x6xf32>, !stablehlo.token>
  %9 = stablehlo.get_tuple_element %8[1] : (tuple<tensor<4x6xf32>, !stablehlo.token>) -> !stablehlo.token
  %10 = stablehlo.after_all %9, %t : !stablehlo.token
  %11:2 = stablehlo.optimization_barrier %a, %i : tensor<4x6xf32>, tensor<i32>
  %12 = stablehlo.set_dimension_size %a, %i, dim = 1 : (tensor<4x6xf32>, tensor<i32>) -> tensor<4x?xf32, #stablehlo.bounds<?, 6>>
  %13 = stablehlo.custom_call @scale(%a) {has_side_effect = true, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %14 = "stablehlo.collective_broadcast"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %15 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>]>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> : (tensor<4x6xf32>) -> tensor<8x6xf32>
  return
}
func.func @products(%a: tensor<2x4x8xf32>, %b: tensor<2x8x5xf32>, %image: tensor<1x9x9x4xf32>, %kernel: tensor<3x3x2x6xf32>, %state: tensor<2xui64>, %groups: tensor<2xi32>, %rows: tensor<7x8xf32>) {
  %0 = stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, HIGHEST] : (tensor<2x4x8xf32>, tensor<2x8x5xf32>) -> tensor<2x4x5xf32>
  %1 = stablehlo.dot_general %a, %b, contracting_dims = [2] x [1], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x4x8xf32>, tensor<2x8x5xf32>) -> tensor<2x4x2x5xf32>
  %2 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, f, 1, 0], window = {pad = [[1, 1], [0, 0]], stride = [2, 1], rhs_dilate = [1, 2], reverse = [0, 1]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x9x9x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x6x5x5xf32>
  %3 = stablehlo.fft %a, type = RFFT, length = [8] : (tensor<2x4x8xf32>) -> tensor<2x4x5xcomplex<f32>>
  %4:2 = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
  %5 = "chlo.ragged_dot"(%rows, %b, %groups) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<7x8xf32>, tensor<2x8x5xf32>, tensor<2xi32>) -> tensor<7x5xf32>
  return
}
func.func @regions(%a: tensor<4x6xf32>, %n: tensor<4x6xi32>, %zero: tensor<f32>, %i: tensor<i32>, %row: tensor<6xf32>) {
  %0 = stablehlo.reduce(%a init: %zero) applies stablehlo.maximum across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  %1:2 = stablehlo.reduce(%a init: %zero), (%n init: %i) across dimensions = [0] : (tensor<4x6xf32>, tensor<4x6xi32>, tensor<f32>, tensor<i32>) -> (tensor<6xf32>, tensor<6xi32>)
   reducer(%x: tensor<f32>, %y: tensor<f32>) (%j: tensor<i32>, %k: tensor<i32>) {
    stablehlo.return %y, %j : tensor<f32>, tensor<i32>
  }
  %2:2 = stablehlo.while(%count = %i, %sum = %zero) : tensor<i32>, tensor<f32> attributes {unroll}
  cond {
    %more = stablehlo.compare NE, %count, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    stablehlo.return %count, %sum : tensor<i32>, tensor<f32>
  }
  stablehlo.while() cond {
    %no = stablehlo.constant dense<false> : tensor<i1>
    stablehlo.return %no : tensor<i1>
  } do {
    stablehlo.return
  }
  %3:2 = chlo.scan (%a) inits (%row) dimension=0 attributes {is_reverse = true} {
  ^bb0(%x: tensor<6xf32>, %y: tensor<6xf32>):
    stablehlo.return %x, %y : tensor<6xf32>, tensor<6xf32>
  } : (tensor<4x6xf32>, tensor<6xf32>) -> (tensor<4x6xf32>, tensor<6xf32>)
  return
}
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @shardings(%a: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) {
  %0 = sdy.sharding_constraint %a <@mesh, [{"x", ?}p1, {"y":(1)2}]> : tensor<4x8xf32>
  %1 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%part: tensor<2x8xf32>) {
    sdy.return %part : tensor<2x8xf32>
  } : (tensor<4x8xf32>) -> tensor<4x8xf32>
  sdy.named_computation<"nothing">() () {
    sdy.return
  } : () -> ()
  %2 = sdy.all_reduce {} %a out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<4x8xf32>
  %3 = sdy.all_gather [{}, {"y"}] %a out_sharding=<@mesh, [{"x"}, {}]> : tensor<4x8xf32>
  %4 = sdy.constant dense<1.0> : tensor<2xf32>
  %5 = sdy.propagation_barrier %4 allowed_direction=BACKWARD : tensor<2xf32>
  sdy.sharding_group %a group_id=3 : tensor<4x8xf32>
  return
}
func.func @mask() {
  %0 = stablehlo.constant dense<[true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false]> : tensor<101xi1>
  return
}
