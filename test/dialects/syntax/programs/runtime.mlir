ml_program.global private mutable @weights(dense<1> : tensor<4xi32>) : tensor<4xi32>
ml_program.global public @outside(#ml_program.extern : tensor<4xi32>) : tensor<?xi32> {note}
ml_program.global private mutable @unset : i32
ml_program.func private @declared(i32) -> i32
ml_program.func @read() -> i32 {
  %0 = ml_program.global_load @unset : i32
  %1 = ml_program.global_load_const @outside : tensor<?xi32>
  ml_program.return %0 : i32
}
ml_program.subgraph @ordered() {
  %t = ml_program.token
  %0, %u = ml_program.global_load_graph @unset ordering(() -> !ml_program.token) : i32
  %v = ml_program.global_store_graph @unset = %0 ordering(%t, %u -> !ml_program.token) : i32
  ml_program.output
}
async.func private @later(%x: f32) -> !async.value<f32> attributes {note} {
  return %x : f32
}
func.func @tasks(%x: f32) {
  %t = async.execute {
    async.yield
  }
  %u, %v = async.execute [%t] -> !async.value<f32> attributes {note} {
    async.yield %x : f32
  }
  %w, %r:2 = async.execute [%t, %u] (%v as %y: !async.value<f32>) -> (!async.value<f32>, !async.value<f32>) {
    async.yield %x, %y : f32, f32
  }
  async.await %w : !async.token
  %0 = async.await %r#1 : !async.value<f32>
  return
}
func.func @tiles(%m: memref<8x16xf32>, %p: i64, %n: index) {
  %0 = xegpu.create_nd_tdesc %m : memref<8x16xf32> -> !xegpu.tensor_desc<8x16xf32>
  %1 = xegpu.create_nd_tdesc %p[0, %n], shape : [8, %n], strides : [%n, 1] : i64 -> !xegpu.tensor_desc<8x16xf32>
  %2 = xegpu.load_nd %0[%n, 0] <{l1_hint = #xegpu.cache_hint<cached>}> : !xegpu.tensor_desc<8x16xf32> -> vector<8x16xf32>
  xegpu.store_nd %2, %1 : vector<8x16xf32>, !xegpu.tensor_desc<8x16xf32>
  xegpu.prefetch_nd %0[0, 0] : !xegpu.tensor_desc<8x16xf32>
  return
}
shard.grid @grid(shape = 2x?)
func.func @sharded(%t: tensor<4xf32>) {
  %0 = shard.sharding @grid split_axes = [[0]] : !shard.sharding
  %1 = shard.shard %t to %0 : tensor<4xf32>
  %2:2 = shard.grid_shape @grid : index, index
  %3 = shard.process_linear_index on @grid : index
  %4:2 = shard.process_multi_index on @grid : index, index
  %5 = shard.all_reduce %t on @grid grid_axes = [0] : tensor<4xf32> -> tensor<4xf32>
  %6:2 = shard.neighbors_linear_indices on @grid[%3, %3] split_axes = [0] : index, index
  %7:2 = shard.shard_shape dims = [4, 4] sharding = %0 device = [%3, %3] : index, index
  return
}
