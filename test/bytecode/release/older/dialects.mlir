// Text that releases 19 to 22 all read.
func.func @tosa(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) {
  %sum = tosa.add %a, %b : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %most = tosa.maximum %sum, %b : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %rows = tosa.reduce_sum %most {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return
}
func.func @async(%x: f32) {
  %token, %value = async.execute -> !async.value<f32> {
    async.yield %x : f32
  }
  %y = async.await %value : !async.value<f32>
  return
}
func.func @shape(%t: tensor<?xf32>) {
  %shape = shape.shape_of %t : tensor<?xf32> -> tensor<1xindex>
  return
}
ml_program.global private mutable @state(dense<1> : tensor<4xi32>) : tensor<4xi32>
func.func @c(%x: i32) {
  %y = emitc.call_opaque "abs"(%x) : (i32) -> i32
  return
}
func.func @gpu() {
  %id = nvvm.read.ptx.sreg.tid.x : i32
  %group = nvgpu.device_async_create_group
  nvgpu.device_async_wait %group
  return
}
