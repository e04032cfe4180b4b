// cannot have elements of this type
func.func @f(%a: tensor<2xi32>) {
  %0 = stablehlo.sqrt %a : tensor<2xi32>
  return
}
// -----
// needs compatible element types
func.func @f(%a: tensor<2xf32>, %b: tensor<2xf64>) {
  %0 = stablehlo.multiply %a, %b : (tensor<2xf32>, tensor<2xf64>) -> tensor<2xf32>
  return
}
// -----
// of incompatible types
func.func @f(%a: tensor<?xf32, #stablehlo.bounds<2>>) {
  %0 = stablehlo.negate %a : (tensor<?xf32, #stablehlo.bounds<2>>) -> tensor<3xf32>
  return
}
// -----
// needs a scale for each index
func.func @f(%a: tensor<3xf32>) {
  %0 = stablehlo.uniform_quantize %a : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32:0, {1.0, 2.0}>>
  return
}
// -----
// cannot give the bits
func.func @f(%a: tensor<2xf32>) {
  %0 = stablehlo.bitcast_convert %a : (tensor<2xf32>) -> tensor<2x3xi8>
  return
}
// -----
// cannot spread dimension 1
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.broadcast_in_dim %a, dims = [0, 1] : (tensor<4x6xf32>) -> tensor<4x7xf32>
  return
}
// -----
// names the dimension 0 a second time
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.transpose %a, dims = [0, 0] : (tensor<4x6xf32>) -> tensor<4x4xf32>
  return
}
// -----
// must keep the number of elements
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.reshape %a : (tensor<4x6xf32>) -> tensor<25xf32>
  return
}
// -----
// has the size 9 in dimension 0 of result #0 instead of 8
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.concatenate %a, %a, dim = 0 : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<9x6xf32>
  return
}
// -----
// pads dimension 0 to a negative size
func.func @f(%a: tensor<4x6xf32>, %z: tensor<f32>) {
  %0 = stablehlo.pad %a, %z, low = [-5, 0], high = [0, 0], interior = [0, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x6xf32>
  return
}
// -----
// has a limit of 7
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.slice %a [0:4, 0:7] : (tensor<4x6xf32>) -> tensor<4x7xf32>
  return
}
// -----
// drops dimension 0
func.func @f(%a: tensor<4x6xf32>, %i: tensor<5x1xi32>) {
  %0 = "stablehlo.gather"(%a, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 6>}> : (tensor<4x6xf32>, tensor<5x1xi32>) -> tensor<5x6xf32>
  return
}
// -----
// has a window of 7
func.func @f(%a: tensor<4x6xf32>, %i: tensor<5x1xi32>, %u: tensor<5x7xf32>) {
  %0 = "stablehlo.scatter"(%a, %i, %u) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<5x1xi32>, tensor<5x7xf32>) -> tensor<4x6xf32>
  return
}
// -----
// a batching or contracted dimension: 4 instead of 6
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [1] x [0] : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
// has the size 9 in dimension 1 of result #0 instead of 7
func.func @f(%a: tensor<1x9x4xf32>, %k: tensor<3x4x6xf32>) {
  %0 = stablehlo.convolution(%a, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x9x4xf32>, tensor<3x4x6xf32>) -> tensor<1x9x6xf32>
  return
}
// -----
// needs square matrices
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.cholesky %a : tensor<4x6xf32>
  return
}
// -----
// needs a complex operand
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.fft %a, type = FFT, length = [6] : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
// needs an initial value that fits
func.func @f(%a: tensor<4x6xf32>, %z: tensor<i32>) {
  %0 = "stablehlo.reduce"(%a, %z) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<i32>) -> tensor<6xf32>
  return
}
// -----
// needs a region that returns 'tensor<i1>'
func.func @f(%a: tensor<4x6xf32>) {
  %0 = "stablehlo.sort"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
// needs a branch
func.func @f(%i: tensor<i32>) {
  %0 = "stablehlo.case"(%i) : (tensor<i32>) -> tensor<4x6xf32>
  return
}
// -----
// has the id 1 twice
func.func @f(%a: tensor<4x6xf32>) {
  %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1], [1, 2]]> : tensor<2x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
// needs a part of which several
func.func @f(%a: tensor<4x6xf32>) {
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<9x6xf32>
  return
}
// -----
// needs a channel of the type 2
func.func @f(%t: !stablehlo.token) {
  %0 = "stablehlo.send"(%t) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, is_host_transfer = true}> : (!stablehlo.token) -> !stablehlo.token
  return
}
// -----
// has an alias with an index that is out of range
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.custom_call @f(%a) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>]} : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
// @missing
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.composite "my.op" %a {decomposition = @missing} : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
// expected the bits of an exponent
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.reduce_precision %a, format = e5 : tensor<4x6xf32>
  return
}
// -----
// and the spatial dimensions from 0 on
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, 1, f]x[i, o]->[b, f], window = {} : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
// a commutative op of StableHLO
func.func @f(%a: tensor<4x6xf32>, %z: tensor<f32>) {
  %0 = stablehlo.reduce(%a init: %z) applies stablehlo.subtract across dimensions = [0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<6xf32>
  return
}
// -----
// has the size 5 in dimension 1
func.func @f(%a: tensor<4x6xf32>, %b: tensor<6xf32>) {
  %0 = chlo.broadcast_add %a, %b : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4x5xf32>
  return
}
// -----
// names no mesh
func.func @f(%a: tensor<4x6xf32>) {
  %0 = sdy.reshard %a <@missing, [{}, {}]> : tensor<4x6xf32>
  return
}
// -----
// uses an axis twice
func.func @f(%a: tensor<4x6xf32>) {
  %0 = sdy.reshard %a <mesh<["x"=4]>, [{"x"}, {"x":(1)2}]> : tensor<4x6xf32>
  return
}
// -----
// dimensions in a sharding: 1 instead of 2
func.func @f(%a: tensor<4x6xf32>) {
  %0 = stablehlo.negate %a {sdy.sharding = #sdy.sharding_per_value<[<mesh<["x"=4]>, [{"x"}]>]>} : tensor<4x6xf32>
  return
}
// -----
// to be a shard of the one outside
func.func @f(%a: tensor<4x6xf32>) {
  %0 = sdy.manual_computation(%a) in_shardings=[<mesh<["x"=2]>, [{"x"}, {}]>] out_shardings=[<mesh<["x"=2]>, [{}, {}]>] manual_axes={"x"} (%b: tensor<4x6xf32>) {
    sdy.return %b : tensor<4x6xf32>
  } : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
// names an axis that its mesh lacks
sdy.mesh @mesh = <["x"=2]>
func.func private @f(tensor<4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>})
