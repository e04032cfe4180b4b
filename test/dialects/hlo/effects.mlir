// @effects is called twice, and none of its results is used.
sdy.mesh @mesh = <["x"=2]> {sym_visibility = "private"}
sdy.mesh @unused_mesh = <["x"=2]> {sym_visibility = "private"}
func.func private @unused() {
  return
}
func.func private @called_back() {
  return
}
func.func private @decomposed(%a: tensor<4xf32>) -> tensor<4xf32> {
  return %a : tensor<4xf32>
}
func.func private @sum(%a: tensor<4xf32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%a init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  stablehlo.return %0 : tensor<f32>
}
func.func private @effects(%a: tensor<4xf32>, %x: tensor<f32>, %shape: tensor<1xi64>, %t: !stablehlo.token) {
  %0 = stablehlo.custom_call @log(%a) {has_side_effect = true} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = stablehlo.custom_call @back(%a) {has_side_effect = false, called_computations = [@called_back]} : (tensor<4xf32>) -> tensor<4xf32>
  %2 = stablehlo.custom_call @pure(%a) {has_side_effect = false} : (tensor<4xf32>) -> tensor<4xf32>
  %3 = stablehlo.rng %x, %x, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<?xf32>
  %4 = "stablehlo.outfeed"(%a, %t) : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  %5 = "stablehlo.infeed"(%t) : (!stablehlo.token) -> !stablehlo.token
  %6 = "stablehlo.send"(%a, %t) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  %7 = "stablehlo.recv"(%t) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (!stablehlo.token) -> !stablehlo.token
  %8 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  %9 = "stablehlo.cross-replica-sum"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  %10 = stablehlo.composite "my.op" %a {decomposition = @decomposed} : (tensor<4xf32>) -> tensor<4xf32>
  %11 = sdy.sharding_constraint %a <@mesh, [{"x"}]> : tensor<4xf32>
  %12 = stablehlo.cosine %a : tensor<4xf32>
  return
}
func.func @main(%a: tensor<4xf32>, %shape: tensor<1xi64>, %t: !stablehlo.token, %p: tensor<i1>) -> tensor<f32> {
  %0 = call @sum(%a) : (tensor<4xf32>) -> tensor<f32>
  %1 = call @sum(%a) : (tensor<4xf32>) -> tensor<f32>
  call @effects(%a, %0, %shape, %t) : (tensor<4xf32>, tensor<f32>, tensor<1xi64>, !stablehlo.token) -> ()
  call @effects(%a, %0, %shape, %t) : (tensor<4xf32>, tensor<f32>, tensor<1xi64>, !stablehlo.token) -> ()
  %2 = "stablehlo.if"(%p) ({
    %3 = func.call @sum(%a) : (tensor<4xf32>) -> tensor<f32>
    stablehlo.return %3 : tensor<f32>
  }, {
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return %2 : tensor<f32>
}
