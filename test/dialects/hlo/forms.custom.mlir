module {
  func.func @elementwise(%arg0: tensor<2x3xf32>, %arg1: tensor<?x3xf32, #stablehlo.bounds<4, ?>>, %arg2: tensor<i1>, %arg3: tensor<2x3xcomplex<f32>>) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %cst = stablehlo.constant {note = "kept"} dense<5.000000e-01> : tensor<f32>
    %cst_0 = stablehlo.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf8E4M3FN>
    %cst_1 = stablehlo.constant() <{value = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>>
    %0 = stablehlo.add %arg0, %arg1 : (tensor<2x3xf32>, tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<2x3xf32>
    %1 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<atol = 1.000000e-05, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2x3xf32>
    %2 = stablehlo.compare LT, %arg0, %1, FLOAT : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %3 = stablehlo.select %2, %arg0, %1 : tensor<2x3xi1>, tensor<2x3xf32>
    %4 = stablehlo.select %arg2, %arg0, %1 : (tensor<i1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
    %5 = stablehlo.complex %arg0, %1 : tensor<2x3xcomplex<f32>>
    %6 = stablehlo.abs %arg3 : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %7 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2x3xf32>
    %8 = stablehlo.clamp %cst, %arg0, %cst : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    %9 = stablehlo.bitcast_convert %arg0 : (tensor<2x3xf32>) -> tensor<2x3x4xui8>
    %10 = stablehlo.uniform_quantize %arg0 : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<ui8:f32:0, {5.000000e-01:1,2.500000e-01:2}>>
    %11 = stablehlo.uniform_dequantize %cst_1 : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<2xf32>
    %12 = chlo.erf %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %13 = chlo.broadcast_add %11, %arg0 {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    %14 = chlo.broadcast_compare %arg0, %cst {comparison_direction = #chlo<comparison_direction GE>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xi1>
    %15 = chlo.constant dense<2> : tensor<3xi16>
    %values, %indices = chlo.top_k(%arg0, k = 2) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
    return
  }
  func.func @movement(%arg0: tensor<4x6xf32>, %arg1: tensor<i32>, %arg2: tensor<f32>, %arg3: tensor<5x1xi32>, %arg4: !stablehlo.token) {
    %0 = stablehlo.slice %arg0 [1:4, 0:6:4] : (tensor<4x6xf32>) -> tensor<3x2xf32>
    %1 = stablehlo.dynamic_slice %arg0, %arg1, %arg1, sizes = [2, 2] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
    %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<5x2xf32>
    %3 = stablehlo.pad %1, %arg2, low = [1, -1], high = [0, 2], interior = [1, 0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<4x3xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [2, 0] : (tensor<4x3xf32>) -> tensor<3x7x4xf32>
    %5 = stablehlo.transpose %4, dims = [1, 2, 0] : (tensor<3x7x4xf32>) -> tensor<7x4x3xf32>
    %6 = "stablehlo.gather"(%arg0, %arg3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 6>}> : (tensor<4x6xf32>, tensor<5x1xi32>) -> tensor<5x6xf32>
    %7 = "stablehlo.scatter"(%arg0, %arg3, %6) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      stablehlo.return %arg6 : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<5x1xi32>, tensor<5x6xf32>) -> tensor<4x6xf32>
    %8 = stablehlo.tuple %arg0, %arg4 : tuple<tensor<4x6xf32>, !stablehlo.token>
    %9 = stablehlo.get_tuple_element %8[1] : (tuple<tensor<4x6xf32>, !stablehlo.token>) -> !stablehlo.token
    %10 = stablehlo.after_all %9, %arg4 : !stablehlo.token
    %11:2 = stablehlo.optimization_barrier %arg0, %arg1 : tensor<4x6xf32>, tensor<i32>
    %12 = stablehlo.set_dimension_size %arg0, %arg1, dim = 1 : (tensor<4x6xf32>, tensor<i32>) -> tensor<4x?xf32, #stablehlo.bounds<?, 6>>
    %13 = stablehlo.custom_call @scale(%arg0) {has_side_effect = true, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %14 = "stablehlo.collective_broadcast"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %15 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>]>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> : (tensor<4x6xf32>) -> tensor<8x6xf32>
    return
  }
  func.func @products(%arg0: tensor<2x4x8xf32>, %arg1: tensor<2x8x5xf32>, %arg2: tensor<1x9x9x4xf32>, %arg3: tensor<3x3x2x6xf32>, %arg4: tensor<2xui64>, %arg5: tensor<2xi32>, %arg6: tensor<7x8xf32>) {
    %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, HIGHEST] : (tensor<2x4x8xf32>, tensor<2x8x5xf32>) -> tensor<2x4x5xf32>
    %1 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [2] x [1], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x4x8xf32>, tensor<2x8x5xf32>) -> tensor<2x4x2x5xf32>
    %2 = stablehlo.convolution(%arg2, %arg3) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, f, 1, 0], window = {stride = [2, 1], pad = [[1, 1], [0, 0]], rhs_dilate = [1, 2], reverse = [false, true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x9x9x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x6x5x5xf32>
    %3 = stablehlo.fft %arg0, type = RFFT, length = [8] : (tensor<2x4x8xf32>) -> tensor<2x4x5xcomplex<f32>>
    %output_state, %output = stablehlo.rng_bit_generator %arg4, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
    %4 = "chlo.ragged_dot"(%arg6, %arg1, %arg5) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<7x8xf32>, tensor<2x8x5xf32>, tensor<2xi32>) -> tensor<7x5xf32>
    return
  }
  func.func @regions(%arg0: tensor<4x6xf32>, %arg1: tensor<4x6xi32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<6xf32>) {
    %0 = stablehlo.reduce(%arg0 init: %arg2) applies stablehlo.maximum across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
    %1:2 = stablehlo.reduce(%arg0 init: %arg2), (%arg1 init: %arg3) across dimensions = [0] : (tensor<4x6xf32>, tensor<4x6xi32>, tensor<f32>, tensor<i32>) -> (tensor<6xf32>, tensor<6xi32>)
     reducer(%arg5: tensor<f32>, %arg7: tensor<f32>) (%arg6: tensor<i32>, %arg8: tensor<i32>)  {
      stablehlo.return %arg7, %arg6 : tensor<f32>, tensor<i32>
    }
    %2:2 = stablehlo.while(%iterArg = %arg3, %iterArg_0 = %arg2) : tensor<i32>, tensor<f32> attributes {unroll}
    cond {
      %4 = stablehlo.compare NE, %iterArg, %arg3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %4 : tensor<i1>
    } do {
      stablehlo.return %iterArg, %iterArg_0 : tensor<i32>, tensor<f32>
    }
    stablehlo.while()
    cond {
      %c = stablehlo.constant dense<false> : tensor<i1>
      stablehlo.return %c : tensor<i1>
    } do {
      stablehlo.return 
    }
    %3:2 = chlo.scan(%arg0) inits (%arg4) dimension=0  attributes {is_reverse = true} {
    ^bb0(%input: tensor<6xf32>, %carry: tensor<6xf32>):
      stablehlo.return %input, %carry : tensor<6xf32>, tensor<6xf32>
    } : (tensor<4x6xf32>, tensor<6xf32>) -> (tensor<4x6xf32>, tensor<6xf32>)
    return
  }
  sdy.mesh @mesh = <["x"=2, "y"=4]>
  func.func @shardings(%arg0: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) {
    %0 = sdy.sharding_constraint %arg0 <@mesh, [{"x", ?}p1, {"y":(1)2}]> : tensor<4x8xf32>
    %1 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%arg1: tensor<2x8xf32>) {
      sdy.return %arg1 : tensor<2x8xf32>
    } : (tensor<4x8xf32>) -> tensor<4x8xf32>
    sdy.named_computation<"nothing">() () {
      sdy.return
    } : () -> ()
    %2 = sdy.all_reduce {} %arg0 out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<4x8xf32>
    %3 = sdy.all_gather [{}, {"y"}] %arg0 out_sharding=<@mesh, [{"x"}, {}]> : tensor<4x8xf32>
    %4 = sdy.constant dense<1.000000e+00> : tensor<2xf32>
    %5 = sdy.propagation_barrier %4 allowed_direction=BACKWARD : tensor<2xf32>
    sdy.sharding_group %arg0 group_id=3 : tensor<4x8xf32>
    return
  }
  func.func @mask() {
    %c = stablehlo.constant dense<"0x0100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100"> : tensor<101xi1>
    return
  }
}
