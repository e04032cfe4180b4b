"vhlo.func_v1"() <{arg_attrs = #vhlo.array_v1<[]>, function_type = #vhlo.type_v1<!vhlo.func_v1<(()) -> ()>>, res_attrs = #vhlo.array_v1<[]>, sym_name = #vhlo.string_v1<"main">, sym_visibility = #vhlo.string_v1<"public">}> ({
  %0 = "vhlo.constant_v1"() <{value = #vhlo.tensor_v1<dense<[1.0, 2.0]> : tensor<2xf32>>}> : () -> !vhlo.tensor_v1<2x!vhlo.f32_v1>
  %1 = "vhlo.constant_v1"() <{value = #vhlo.tensor_v1<dense<[3.0, 4.0]> : tensor<2xf32>>}> : () -> !vhlo.tensor_v1<2x!vhlo.f32_v1>
  %2 = "vhlo.constant_v1"() <{value = #vhlo.tensor_v1<dense<[true, false, true, true, false, false, false, true, true]> : tensor<9xi1>>}> : () -> !vhlo.tensor_v1<9x!vhlo.bool_v1>
  %3 = "vhlo.constant_v1"() <{value = #vhlo.tensor_v1<dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>>}> : () -> !vhlo.tensor_v1<2x!vhlo.complex_v1<!vhlo.f32_v1>>
  "vhlo.return_v1"() : () -> ()
}) : () -> ()
