func.func private @f() attributes {
  x.bits = dense<[true, false, true, true]> : tensor<4xi1>,
  x.strings = dense<["a", "b", "c"]> : tensor<3x!x.string>,
  x.sparse = sparse<[[0, 1], [2, 2]], [1.0, 2.0]> : tensor<4x4xf32>,
  x.array = array<i32: 1, 2, 3, 4, 5>,
  x.short = dense_resource<short> : tensor<2xi8>,
  x.long = dense_resource<long> : tensor<8xi8>
}
memref.global constant @pair : memref<2xi8> = dense<[3, 9]>
memref.global constant @five : memref<5xi8> = dense<[1, 2, 3, 4, 5]>
memref.global constant @splat : memref<500xi8> = dense<7>
{-#
  dialect_resources: { builtin: { short: "0x010000000102", long: "0x010000000102030405060708" } },
  external_resources: { tool: { flag: true, words: "twenty characters.." } }
#-}
