// export.mlirbc is what jaxlib 0.10's stablehlo.serialize_portable_artifact makes of this program; jaxlib.c says how.
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func public @main(%a: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}p1, {"y":(1)2, ?}]>}) -> tensor<4x8xi1> {
  %half = stablehlo.constant dense<0.5> : tensor<4x8xf32> loc("model.py":3:4)
  %mask = stablehlo.constant dense<[true, false, true]> : tensor<3xi1>
  %e = stablehlo.exponential %a : tensor<4x8xf32>
  %s = sdy.sharding_constraint %e <@mesh, [{}, {"y"}], replicated={"x"}> : tensor<4x8xf32>
  %c = stablehlo.custom_call @scale(%s) {
    mhlo.backend_config = {by = 1.5 : f32, n = -3 : i8},
    sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=4, j=8} need_replication={j}, custom>
  } : (tensor<4x8xf32>) -> tensor<4x8xf32>
  %r = stablehlo.compare GT, %c, %half, FLOAT : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xi1>
  return %r : tensor<4x8xi1>
}
