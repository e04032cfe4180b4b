// With --min-size 6, all but @small, the splat and the cases are weights.
memref.global constant @table : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
memref.global constant @"odd name" : memref<7xui8> = dense<[1, 2, 3, 4, 5, 6, 255]>
memref.global constant @small : memref<2xi8> = dense<[1, 2]>
memref.global constant @splat : memref<64xi32> = dense<9>
func.func @main(%flag: i32) -> (tensor<11xi1>, tensor<3xi16>, vector<2xf64>) {
  %mask = arith.constant dense<[true, false, true, true, false, false, false, true, false, true, true]> : tensor<11xi1>
  %bias = arith.constant dense_resource<bias> : tensor<3xi16>
  %pair = arith.constant dense<[0.5, -2.0]> : vector<2xf64>
  // Neither takes a resource, and the cases are no weight.
  %shape = tosa.const_shape {values = dense<[4, 7]> : tensor<2xindex>} : () -> !tosa.shape<2>
  cf.switch %flag : i32, [default: ^end, 4: ^end, 7: ^end]
^end:
  return %mask, %bias, %pair : tensor<11xi1>, tensor<3xi16>, vector<2xf64>
}
"x.op"() {nested = [{deep = dense<[1, 2, 3, -4, 5, 6]> : tensor<6xi4>}], tied = #x.text<dense_resource<bias>>} : () -> ()
{-# dialect_resources: { builtin: { bias: "0x20000000010002000300" } } #-}
