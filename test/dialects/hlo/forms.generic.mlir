"builtin.module"() ({
  "func.func"() <{function_type = (tensor<2x3xf32>, tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<i1>, tensor<2x3xcomplex<f32>>) -> (), sym_name = "elementwise"}> ({
  ^bb0(%arg33: tensor<2x3xf32>, %arg34: tensor<?x3xf32, #stablehlo.bounds<4, ?>>, %arg35: tensor<i1>, %arg36: tensor<2x3xcomplex<f32>>):
    %36 = "stablehlo.constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %37 = "stablehlo.constant"() <{value = dense<5.000000e-01> : tensor<f32>}> {note = "kept"} : () -> tensor<f32>
    %38 = "stablehlo.constant"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf8E4M3FN>}> : () -> tensor<2xf8E4M3FN>
    %39 = "stablehlo.constant"() <{value = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>>
    %40 = "stablehlo.add"(%arg33, %arg34) : (tensor<2x3xf32>, tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<2x3xf32>
    %41 = "stablehlo.exponential"(%arg33) <{result_accuracy = #stablehlo.result_accuracy<atol = 1.000000e-05, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %42 = "stablehlo.compare"(%arg33, %41) <{compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %43 = "stablehlo.select"(%42, %arg33, %41) : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    %44 = "stablehlo.select"(%arg35, %arg33, %41) : (tensor<i1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
    %45 = "stablehlo.complex"(%arg33, %41) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xcomplex<f32>>
    %46 = "stablehlo.abs"(%arg36) : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %47 = "stablehlo.reduce_precision"(%arg33) <{exponent_bits = 5 : i32, mantissa_bits = 10 : i32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %48 = "stablehlo.clamp"(%37, %arg33, %37) : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    %49 = "stablehlo.bitcast_convert"(%arg33) : (tensor<2x3xf32>) -> tensor<2x3x4xui8>
    %50 = "stablehlo.uniform_quantize"(%arg33) : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<ui8:f32:0, {5.000000e-01:1,2.500000e-01:2}>>
    %51 = "stablehlo.uniform_dequantize"(%39) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<2xf32>
    %52 = "chlo.erf"(%arg33) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %53 = "chlo.broadcast_add"(%51, %arg33) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    %54 = "chlo.broadcast_compare"(%arg33, %37) <{comparison_direction = #chlo<comparison_direction GE>}> : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xi1>
    %55 = "chlo.constant"() <{value = dense<2> : tensor<3xi16>}> : () -> tensor<3xi16>
    %56:2 = "chlo.top_k"(%arg33) <{k = 2 : i64}> : (tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x6xf32>, tensor<i32>, tensor<f32>, tensor<5x1xi32>, !stablehlo.token) -> (), sym_name = "movement"}> ({
  ^bb0(%arg26: tensor<4x6xf32>, %arg27: tensor<i32>, %arg28: tensor<f32>, %arg29: tensor<5x1xi32>, %arg30: !stablehlo.token):
    %20 = "stablehlo.slice"(%arg26) <{limit_indices = array<i64: 4, 6>, start_indices = array<i64: 1, 0>, strides = array<i64: 1, 4>}> : (tensor<4x6xf32>) -> tensor<3x2xf32>
    %21 = "stablehlo.dynamic_slice"(%arg26, %arg27, %arg27) <{slice_sizes = array<i64: 2, 2>}> : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
    %22 = "stablehlo.concatenate"(%20, %21) <{dimension = 0 : i64}> : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<5x2xf32>
    %23 = "stablehlo.pad"(%21, %arg28) <{edge_padding_high = array<i64: 0, 2>, edge_padding_low = array<i64: 1, -1>, interior_padding = array<i64: 1, 0>}> : (tensor<2x2xf32>, tensor<f32>) -> tensor<4x3xf32>
    %24 = "stablehlo.broadcast_in_dim"(%23) <{broadcast_dimensions = array<i64: 2, 0>}> : (tensor<4x3xf32>) -> tensor<3x7x4xf32>
    %25 = "stablehlo.transpose"(%24) <{permutation = array<i64: 1, 2, 0>}> : (tensor<3x7x4xf32>) -> tensor<7x4x3xf32>
    %26 = "stablehlo.gather"(%arg26, %arg29) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 6>}> : (tensor<4x6xf32>, tensor<5x1xi32>) -> tensor<5x6xf32>
    %27 = "stablehlo.scatter"(%arg26, %arg29, %26) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg31: tensor<f32>, %arg32: tensor<f32>):
      "stablehlo.return"(%arg32) : (tensor<f32>) -> ()
    }) : (tensor<4x6xf32>, tensor<5x1xi32>, tensor<5x6xf32>) -> tensor<4x6xf32>
    %28 = "stablehlo.tuple"(%arg26, %arg30) : (tensor<4x6xf32>, !stablehlo.token) -> tuple<tensor<4x6xf32>, !stablehlo.token>
    %29 = "stablehlo.get_tuple_element"(%28) <{index = 1 : i32}> : (tuple<tensor<4x6xf32>, !stablehlo.token>) -> !stablehlo.token
    %30 = "stablehlo.after_all"(%29, %arg30) : (!stablehlo.token, !stablehlo.token) -> !stablehlo.token
    %31:2 = "stablehlo.optimization_barrier"(%arg26, %arg27) : (tensor<4x6xf32>, tensor<i32>) -> (tensor<4x6xf32>, tensor<i32>)
    %32 = "stablehlo.set_dimension_size"(%arg26, %arg27) <{dimension = 1 : i64}> : (tensor<4x6xf32>, tensor<i32>) -> tensor<4x?xf32, #stablehlo.bounds<?, 6>>
    %33 = "stablehlo.custom_call"(%arg26) <{call_target_name = "scale", has_side_effect = true, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %34 = "stablehlo.collective_broadcast"(%arg26) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %35 = "stablehlo.all_gather"(%arg26) <{all_gather_dim = 0 : i64, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>]>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> : (tensor<4x6xf32>) -> tensor<8x6xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<2x4x8xf32>, tensor<2x8x5xf32>, tensor<1x9x9x4xf32>, tensor<3x3x2x6xf32>, tensor<2xui64>, tensor<2xi32>, tensor<7x8xf32>) -> (), sym_name = "products"}> ({
  ^bb0(%arg19: tensor<2x4x8xf32>, %arg20: tensor<2x8x5xf32>, %arg21: tensor<1x9x9x4xf32>, %arg22: tensor<3x3x2x6xf32>, %arg23: tensor<2xui64>, %arg24: tensor<2xi32>, %arg25: tensor<7x8xf32>):
    %14 = "stablehlo.dot_general"(%arg19, %arg20) <{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision HIGHEST>]}> : (tensor<2x4x8xf32>, tensor<2x8x5xf32>) -> tensor<2x4x5xf32>
    %15 = "stablehlo.dot_general"(%arg19, %arg20) <{algorithm = #stablehlo.dot_algorithm<lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>, dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}> : (tensor<2x4x8xf32>, tensor<2x8x5xf32>) -> tensor<2x4x2x5xf32>
    %16 = "stablehlo.convolution"(%arg21, %arg22) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, f, 1, 0]>, feature_group_count = 2 : i64, padding = dense<[[1, 1], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 2>, window_reversal = array<i1: false, true>, window_strides = array<i64: 2, 1>}> : (tensor<1x9x9x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x6x5x5xf32>
    %17 = "stablehlo.fft"(%arg19) <{fft_length = array<i64: 8>, fft_type = #stablehlo<fft_type RFFT>}> : (tensor<2x4x8xf32>) -> tensor<2x4x5xcomplex<f32>>
    %18:2 = "stablehlo.rng_bit_generator"(%arg23) <{rng_algorithm = #stablehlo<rng_algorithm PHILOX>}> : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
    %19 = "chlo.ragged_dot"(%arg25, %arg20, %arg24) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<7x8xf32>, tensor<2x8x5xf32>, tensor<2xi32>) -> tensor<7x5xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x6xf32>, tensor<4x6xi32>, tensor<f32>, tensor<i32>, tensor<6xf32>) -> (), sym_name = "regions"}> ({
  ^bb0(%arg2: tensor<4x6xf32>, %arg3: tensor<4x6xi32>, %arg4: tensor<f32>, %arg5: tensor<i32>, %arg6: tensor<6xf32>):
    %7 = "stablehlo.reduce"(%arg2, %arg4) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg17: tensor<f32>, %arg18: tensor<f32>):
      %13 = "stablehlo.maximum"(%arg17, %arg18) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%13) : (tensor<f32>) -> ()
    }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
    %8:2 = "stablehlo.reduce"(%arg2, %arg3, %arg4, %arg5) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg13: tensor<f32>, %arg14: tensor<i32>, %arg15: tensor<f32>, %arg16: tensor<i32>):
      "stablehlo.return"(%arg15, %arg14) : (tensor<f32>, tensor<i32>) -> ()
    }) : (tensor<4x6xf32>, tensor<4x6xi32>, tensor<f32>, tensor<i32>) -> (tensor<6xf32>, tensor<6xi32>)
    %9:2 = "stablehlo.while"(%arg5, %arg4) ({
    ^bb0(%arg11: tensor<i32>, %arg12: tensor<f32>):
      %12 = "stablehlo.compare"(%arg11, %arg5) <{comparison_direction = #stablehlo<comparison_direction NE>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
      "stablehlo.return"(%12) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg9: tensor<i32>, %arg10: tensor<f32>):
      "stablehlo.return"(%arg9, %arg10) : (tensor<i32>, tensor<f32>) -> ()
    }) {unroll} : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
    "stablehlo.while"() ({
      %11 = "stablehlo.constant"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
      "stablehlo.return"(%11) : (tensor<i1>) -> ()
    }, {
      "stablehlo.return"() : () -> ()
    }) : () -> ()
    %10:2 = "chlo.scan"(%arg2, %arg6) <{dimension = 0 : i64, is_reverse = true, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg7: tensor<6xf32>, %arg8: tensor<6xf32>):
      "stablehlo.return"(%arg7, %arg8) : (tensor<6xf32>, tensor<6xf32>) -> ()
    }) : (tensor<4x6xf32>, tensor<6xf32>) -> (tensor<4x6xf32>, tensor<6xf32>)
    "func.return"() : () -> ()
  }) : () -> ()
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=4]>, sym_name = "mesh"}> : () -> ()
  "func.func"() <{arg_attrs = [{sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}], function_type = (tensor<4x8xf32>) -> (), sym_name = "shardings"}> ({
  ^bb0(%arg0: tensor<4x8xf32>):
    %1 = "sdy.sharding_constraint"(%arg0) <{sharding = #sdy.sharding<@mesh, [{"x", ?}p1, {"y":(1)2}]>}> : (tensor<4x8xf32>) -> tensor<4x8xf32>
    %2 = "sdy.manual_computation"(%arg0) <{in_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {}]>]>, manual_axes = #sdy<manual_axes{"x"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {}]>]>}> ({
    ^bb0(%arg1: tensor<2x8xf32>):
      "sdy.return"(%arg1) : (tensor<2x8xf32>) -> ()
    }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
    "sdy.named_computation"() <{name = "nothing"}> ({
      "sdy.return"() : () -> ()
    }) : () -> ()
    %3 = "sdy.all_reduce"(%arg0) <{out_sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>, reduction_axes = #sdy<axis_ref_list{}>}> : (tensor<4x8xf32>) -> tensor<4x8xf32>
    %4 = "sdy.all_gather"(%arg0) <{gathering_axes = #sdy<list_of_axis_ref_lists[{}, {"y"}]>, out_sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}> : (tensor<4x8xf32>) -> tensor<4x8xf32>
    %5 = "sdy.constant"() <{value = dense<1.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
    %6 = "sdy.propagation_barrier"(%5) <{allowed_direction = 2 : i32}> : (tensor<2xf32>) -> tensor<2xf32>
    "sdy.sharding_group"(%arg0) <{group_id = 3 : i64}> : (tensor<4x8xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = () -> (), sym_name = "mask"}> ({
    %0 = "stablehlo.constant"() <{value = dense<"0x0100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100000100"> : tensor<101xi1>}> : () -> tensor<101xi1>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
