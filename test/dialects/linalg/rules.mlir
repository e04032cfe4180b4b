// error: needs the size 4 in dimension 0 of operand 1, not 5
func.func @f(%a: memref<2x4xf32>, %b: memref<«4|5»x3xf32>, %c: memref<2x3xf32>) {
  linalg.matmul ins(%a, %b : memref<2x4xf32>, memref<«4|5»x3xf32>) outs(%c : memref<2x3xf32>)
  return
}
// -----
// error: a size of at least 7 in dimension 1 of operand 0
func.func @f(%a: memref<1x«8|6»x1xf32>, %b: memref<3x1x1xf32>, %c: memref<1x3x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>}
      ins(%a, %b : memref<1x«8|6»x1xf32>, memref<3x1x1xf32>) outs(%c : memref<1x3x1xf32>)
  return
}
// -----
// error: a negative index
func.func @f(%a: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> («3|2» - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// error: runs along no operand's dimension
func.func @f(%a: memref<?xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i«| * 2»)>], iterator_types = ["parallel"]} outs(%a : memref<?xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// error: a dimension for each loop, and no symbols
func.func @f(%a: memref<?xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i)«|[s]» -> (i)>], iterator_types = ["parallel"]} outs(%a : memref<?xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// error: an argument for an element of each operand
func.func @f(%a: memref<f32>, %v: f32) {
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%a : memref<f32>) {
  ^bb0(%x: «f32|i32»):
    linalg.yield %v : f32
  }
  return
}
// -----
// error: wrong type of yielded value
func.func @f(%a: memref<f32>, %v: «f32|f16») {
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%a : memref<f32>) {
  ^bb0(%x: f32):
    linalg.yield %v : «f32|f16»
  }
  return
}
// -----
// error: asks for loop 1 of an op that has 1
func.func @f(%a: memref<?xindex>) {
  linalg.map outs(%a : memref<?xindex>) (%x: index) {
    %i = linalg.index «0|1» : index
    linalg.yield %i : index
  }
  return
}
// -----
// error: must stand directly in a structured op
func.func @f() {
  %i = «arith.constant|linalg.index» 0 : index
  return
}
// -----
// error: either tensors or memrefs
func.func @f(%a: «memref|tensor»<2xf32>, %b: memref<2xf32>) {
  linalg.copy ins(%a : «memref|tensor»<2xf32>) outs(%b : memref<2xf32>)
  return
}
// -----
// error: a result of the same type for each tensor
func.func @f(%a: tensor<2xf32>) {
  %r = linalg.exp ins(%a : tensor<2xf32>) outs(%a : tensor<2xf32>) -> tensor<«2|?»xf32>
  return
}
// -----
// error: a result for each dimension of their operand
func.func @f(%a: memref<«|2x»2x2xf32>, %c: memref<2x2xf32>) {
  linalg.add ins(%a, %c : memref<«|2x»2x2xf32>, memref<2x2xf32>) outs(%c : memref<2x2xf32>)
  return
}
// -----
// error: sizes do not match
func.func @f(%a: memref<«2|?»xf32>, %b: memref<2xf32>) {
  linalg.map { math.absf } ins(%a : memref<«2|?»xf32>) outs(%b : memref<2xf32>)
  return
}
// -----
// error: rising order
func.func @f(%a: memref<2x3xf32>, %b: memref<f32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%b : memref<f32>) dimensions = [«0, 1|1, 0»]
  return
}
// -----
// error: sizes do not match
func.func @f(%a: memref<2x3x4xf32>, %b: memref<3x4x2xf32>) {
  linalg.transpose ins(%a : memref<2x3x4xf32>) outs(%b : memref<3x4x2xf32>) permutation = [«1, 2, 0|2, 0, 1»]
  return
}
// -----
// error: one that is not there
func.func @f(%a: memref<2xf32>, %b: memref<2x3xf32>) {
  linalg.broadcast ins(%a : memref<2xf32>) outs(%b : memref<2x3xf32>) dimensions = [«1|2»]
  return
}
// -----
// error: no transpose or broadcast
func.func @f(%a: memref<2xf32>, %b: memref<2x2xf32>) {
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> («k|i»)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %b : memref<2xf32>, memref<2x2xf32>) outs(%b : memref<2x2xf32>)
  return
}
// -----
// error: in both inputs
func.func @f(%a: memref<2x2xf32>, %b: memref<2xf32>) {
  linalg.contract indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> («k|i»)>, affine_map<(i, k) -> (i)>]
      ins(%a, %b : memref<2x2xf32>, memref<2xf32>) outs(%b : memref<2xf32>)
  return
}
// -----
// error: adds the product of its inputs
func.func @f(%a: memref<2xf32>, %c: memref<f32>) {
  "linalg.dot"(%a, %a, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %p = arith.«mulf|divf» %x, %y : f32
    %s = arith.addf %z, %p : f32
    linalg.yield %s : f32
  }) : (memref<2xf32>, memref<2xf32>, memref<f32>) -> ()
  return
}
// -----
// error: needs a padding value
func.func @f(%a: tensor<7xf32>, %b: tensor<2x4xf32>, %v: f32) {
  %r = linalg.pack %a «padding_value(%v : f32)|» inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}
// -----
// error: needs the size 2 in dimension 0 of its packed tensor
func.func @f(%a: tensor<2x3x4xf32>, %b: tensor<3x8xf32>) {
  %r = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] into %b : tensor<2x3x4xf32> -> tensor<3x8xf32>
  %c = tensor.empty() : tensor<«2|1»x4xf32>
  %d = tensor.empty() : tensor<8xf32>
  %s = linalg.unpack %c inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<«2|1»x4xf32> -> tensor<8xf32>
  return
}
// -----
// error: 'dimension' below 1
func.func @f(%a: memref<2xf32>) {
  linalg.softmax dimension(«0|1») ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  return
}
// -----
// error: needs the size 6 in dimension 0 of its output
func.func @f(%a: tensor<2x3x3x5xf32>, %b: tensor<«6|4»x6x5x2xf32>) {
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x3x5xf32>) outs(%b : tensor<«6|4»x6x5x2xf32>) -> tensor<«6|4»x6x5x2xf32>
  return
}
