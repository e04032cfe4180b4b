func.func @f() -> (tensor<4xi8>, tensor<3xi32>) {
  %0 = arith.constant dense_resource<trained> : tensor<4xi8>
  %1 = arith.constant dense<[5, 6, 8]> : tensor<3xi32>
  return %0, %1 : tensor<4xi8>, tensor<3xi32>
}
{-# dialect_resources: {builtin: {trained: "0x0100000007010203"}} #-}
