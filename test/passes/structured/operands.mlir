// Padding and promotion; see rewrites.c.
func.func @remainders(%a: tensor<5x6xi32>, %b: tensor<6x7xi32>, %c: tensor<5x7xi32>) -> (tensor<5x7xi32>)
    attributes {has = "3 tensor.pad, 1 bufferization.materialize_in_destination, tensor<2x4xi32>"} {
  %r = linalg.matmul ins(%a, %b : tensor<5x6xi32>, tensor<6x7xi32>) outs(%c : tensor<5x7xi32>) -> tensor<5x7xi32>
  return %r : tensor<5x7xi32>
}

func.func @multiples(%a: tensor<?x?xi32>, %b: tensor<?x3xi32>, %c: tensor<?x3xi32>) -> (tensor<?x3xi32>)
    attributes {has = "3 tensor.pad, 1 linalg.copy, tensor<?x4xi32>", sizes = array<i64: 5, 4, 4, 5>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x3xi32>) outs(%c : tensor<?x3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

func.func @kept(%a: tensor<4x4xi32>, %b: tensor<4x4xi32>, %c: tensor<4x4xi32>) -> (tensor<4x4xi32>)
    attributes {has = "1 tensor.pad, nofold, 0 bufferization.materialize_in_destination"} {
  %r = linalg.matmul ins(%a, %b : tensor<4x4xi32>, tensor<4x4xi32>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}

func.func @prescribed(%a: tensor<?x4xi32>, %b: tensor<4x3xi32>, %c: tensor<?x3xi32>) -> (tensor<?x3xi32>)
    attributes {has = "3 tensor.pad", sizes = array<i64: 5, 5>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x4xi32>, tensor<4x3xi32>) outs(%c : tensor<?x3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

func.func @poison(%a: tensor<3x4xi32>, %b: tensor<4x3xi32>, %c: tensor<3x3xi32>) -> (tensor<3x3xi32>)
    attributes {has = "2 ub.poison, tensor<4x3xi32>"} {
  %r = linalg.matmul ins(%a, %b : tensor<3x4xi32>, tensor<4x3xi32>) outs(%c : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

func.func @minimum(%a: tensor<3x5xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>)
    attributes {has = "1 tensor.pad, tensor<3x8xi32>"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x5xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.minsi %x0, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @quotient(%a: tensor<5xi32>, %b: tensor<5xi32>, %c: tensor<5xi32>) -> (tensor<5xi32>)
    attributes {has = "3 tensor.pad"} {
  %r = linalg.div ins(%a, %b : tensor<5xi32>, tensor<5xi32>) outs(%c : tensor<5xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

func.func @window(%a: tensor<1x12x2xi32>, %b: tensor<3x2x2xi32>, %c: tensor<1x5x2xi32>) -> (tensor<1x5x2xi32>)
    attributes {has = "tensor<1x18x2xi32>"} {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%a, %b : tensor<1x12x2xi32>, tensor<3x2x2xi32>) outs(%c : tensor<1x5x2xi32>) -> tensor<1x5x2xi32>
  return %r : tensor<1x5x2xi32>
}

func.func @floats(%a: tensor<3x5xi32>, %b: tensor<5x2xi32>, %c: tensor<3x2xi32>) -> (tensor<3x2xi32>)
    attributes {has = "0 tensor.pad, 0 linalg.matmul, vector<4x4x8xf32>"} {
  %fa = arith.sitofp %a : tensor<3x5xi32> to tensor<3x5xf32>
  %fb = arith.sitofp %b : tensor<5x2xi32> to tensor<5x2xf32>
  %fc = arith.sitofp %c : tensor<3x2xi32> to tensor<3x2xf32>
  %fr = linalg.matmul ins(%fa, %fb : tensor<3x5xf32>, tensor<5x2xf32>) outs(%fc : tensor<3x2xf32>) -> tensor<3x2xf32>
  %r = arith.fptosi %fr : tensor<3x2xf32> to tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

func.func @tensor_in_a_buffer(%a: tensor<?x2xi32>, %b: tensor<2x3xi32>, %c: tensor<?x3xi32>) -> (tensor<?x3xi32>)
    attributes {has = "2 bufferization.alloc_tensor, 2 bufferization.materialize_in_destination", sizes = array<i64: 3, 3>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x2xi32>, tensor<2x3xi32>) outs(%c : tensor<?x3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

func.func @copies(%a: memref<5x6xi32>, %b: memref<6x7xi32>, %c: memref<5x7xi32>)
    attributes {has = "3 memref.alloc, 3 memref.dealloc, 4 linalg.copy, alignment = 32, memref<2x4xi32>"} {
  linalg.matmul ins(%a, %b : memref<5x6xi32>, memref<6x7xi32>) outs(%c : memref<5x7xi32>)
  return
}

func.func @full_tiles(%a: memref<5x6xi32>, %b: memref<6x7xi32>, %c: memref<5x7xi32>)
    attributes {has = "3 memref.alloca, 3 linalg.fill, 0 vector.mask"} {
  linalg.matmul ins(%a, %b : memref<5x6xi32>, memref<6x7xi32>) outs(%c : memref<5x7xi32>)
  return
}

func.func @some_full(%a: memref<?x4xi32>, %b: memref<4x4xi32>, %c: memref<?x4xi32>)
    attributes {has = "2 memref.alloc, 2 linalg.fill", sizes = array<i64: 5, 5>} {
  linalg.matmul ins(%a, %b : memref<?x4xi32>, memref<4x4xi32>) outs(%c : memref<?x4xi32>)
  return
}

func.func @own_sizes(%a: memref<5x4xi32>, %b: memref<4x?xi32>, %c: memref<5x?xi32>)
    attributes {has = "1 memref.alloc, memref<?x?xi32", sizes = array<i64: 3, 3>} {
  linalg.matmul ins(%a, %b : memref<5x4xi32>, memref<4x?xi32>) outs(%c : memref<5x?xi32>)
  return
}

func.func @full_window(%a: memref<1x12x2xi32>, %b: memref<3x2x2xi32>, %c: memref<1x5x2xi32>)
    attributes {has = "memref<1x5x2xi32>, 2 linalg.fill"} {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%a, %b : memref<1x12x2xi32>, memref<3x2x2xi32>) outs(%c : memref<1x5x2xi32>)
  return
}
// -----
transform.named_sequence @remainders(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 4, 4] : (!op) -> (!op, !op, !op, !op)
  %padded, %pads, %copies = transform.structured.pad %tile {padding_dimensions = [0, 1, 2], padding_values = [0 : i32, "0", 9 : i32]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @multiples(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4, 2, 3] {padding_dimensions = [0, 1, 2], copy_back_op = "linalg.copy"} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @kept(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op {padding_dimensions = [0, 1, 2], nofold_flags = [1, 0], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @prescribed(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op use_prescribed_tensor_shapes {padding_dimensions = [0, 1, 2], nofold_flags = [1, 1, 1]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @poison(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %four = transform.param.constant 4 : i64 -> !transform.param<i64>
  %padded:3 = transform.structured.pad %op pad_to_multiple_of [%four] {padding_dimensions = [0], padding_values = [#ub.poison, 0 : i32, #ub.poison]} : (!op, !transform.param<i64>) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @minimum(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [1], padding_values = [2147483647 : i32]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @quotient(%f: !op {transform.readonly}) {
  %op = FIND(div)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [0 : i32, 1 : i32, 0 : i32]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @window(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4, 2] {padding_dimensions = [1, 3]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @floats(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4, 4, 4] {padding_dimensions = [0, 1, 2]} : (!op) -> (!op, !op, !op)
  transform.structured.vectorize %padded : !op
  transform.structured.vectorize %pads : !op
  transform.yield
}

transform.named_sequence @tensor_in_a_buffer(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %a = transform.get_operand %op[0, 2] : (!op) -> !transform.any_value
  %copies = transform.structured.promote_tensor %a : !transform.any_value
  transform.yield
}

transform.named_sequence @copies(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 4, 4] : (!op) -> (!op, !op, !op, !op)
  %promoted = transform.structured.promote %tile {alignment = 32} : (!op) -> !op
  transform.yield
}

transform.named_sequence @full_tiles(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 4, 4] : (!op) -> (!op, !op, !op, !op)
  %promoted = transform.structured.promote %tile {use_full_tiles_by_default, use_alloca} : (!op) -> !op
  transform.structured.vectorize %promoted : !op
  transform.yield
}

transform.named_sequence @some_full(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 2] : (!op) -> (!op, !op, !op)
  %promoted = transform.structured.promote %tile {operands_to_promote = [0, 2], use_full_tile_buffers = [true, false, true]} : (!op) -> !op
  transform.yield
}

transform.named_sequence @own_sizes(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
  %promoted = transform.structured.promote %tile {operands_to_promote = [2], use_original_subview_size} : (!op) -> !op
  transform.yield
}

transform.named_sequence @full_window(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  %tile, %loops:1 = transform.structured.tile_using_for %op tile_sizes [0, 2] : (!op) -> (!op, !op)
  %promoted = transform.structured.promote %tile {use_full_tiles_by_default} : (!op) -> !op
  transform.yield
}
