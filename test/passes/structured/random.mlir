// What random.c tiles and fuses.
func.func @layer(%a: tensor<10x3xi32>, %b: tensor<3x7xi32>, %c: tensor<10x7xi32>, %d: tensor<10x7xi32>) -> (tensor<10x7xi32>)
    attributes {loops = "pp"} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill {producer} ins(%seven : i32) outs(%c : tensor<10x7xi32>) -> tensor<10x7xi32>
  %p = linalg.matmul {producer} ins(%a, %b : tensor<10x3xi32>, tensor<3x7xi32>) outs(%z : tensor<10x7xi32>) -> tensor<10x7xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<10x7xi32>) outs(%d : tensor<10x7xi32>) attrs = {root} {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.muli %x0, %x0 : i32
    linalg.yield %s : i32
  } -> tensor<10x7xi32>
  return %r : tensor<10x7xi32>
}

func.func @dynamic_layer(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>, %d: tensor<?x?xi32>) -> (tensor<?x?xi32>, tensor<?x?xi32>)
    attributes {sizes = array<i64: 9, 4, 4, 6, 9, 6, 9, 6>, loops = "pp"} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill {producer} ins(%seven : i32) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  %p = linalg.matmul {producer} ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%z : tensor<?x?xi32>) -> tensor<?x?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<?x?xi32>) outs(%d : tensor<?x?xi32>) attrs = {root} {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.muli %x0, %x0 : i32
    linalg.yield %s : i32
  } -> tensor<?x?xi32>
  return %r, %p : tensor<?x?xi32>, tensor<?x?xi32>
}

func.func @filled(%a: tensor<8x6xi32>, %b: tensor<6x9xi32>, %c: tensor<8x9xi32>) -> (tensor<8x9xi32>)
    attributes {loops = "ppr"} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill {producer} ins(%seven : i32) outs(%c : tensor<8x9xi32>) -> tensor<8x9xi32>
  %r = linalg.matmul {root} ins(%a, %b : tensor<8x6xi32>, tensor<6x9xi32>) outs(%z : tensor<8x9xi32>) -> tensor<8x9xi32>
  return %r : tensor<8x9xi32>
}

func.func @dynamic_filled(%a: tensor<?x5xi32>, %b: tensor<5x?xi32>, %c: tensor<?x?xi32>) -> (tensor<?x?xi32>)
    attributes {sizes = array<i64: 7, 6, 7, 6>, loops = "ppr"} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill {producer} ins(%seven : i32) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  %r = linalg.matmul {root} ins(%a, %b : tensor<?x5xi32>, tensor<5x?xi32>) outs(%z : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @convolution(%a: tensor<2x18x2xi32>, %b: tensor<3x2x3xi32>, %c: tensor<2x5x3xi32>, %d: tensor<2x18x2xi32>) -> (tensor<2x5x3xi32>)
    attributes {loops = "ppprr"} {
  %p = linalg.mul {producer} ins(%a, %a : tensor<2x18x2xi32>, tensor<2x18x2xi32>) outs(%d : tensor<2x18x2xi32>) -> tensor<2x18x2xi32>
  %r = linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>, root} ins(%p, %b : tensor<2x18x2xi32>, tensor<3x2x3xi32>) outs(%c : tensor<2x5x3xi32>) -> tensor<2x5x3xi32>
  return %r : tensor<2x5x3xi32>
}

func.func @dynamic_convolution(%a: memref<2x?x2xi32>, %b: memref<?x2x3xi32>, %c: memref<2x?x3xi32>)
    attributes {sizes = array<i64: 17, 3, 5>, loops = "ppprr"} {
  linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>, root} ins(%a, %b : memref<2x?x2xi32>, memref<?x2x3xi32>) outs(%c : memref<2x?x3xi32>)
  return
}

func.func @counters(%c: tensor<7x6xi32>, %d: tensor<6x7xi32>) -> (tensor<6x7xi32>, tensor<7x6xi32>)
    attributes {loops = "pp"} {
  %p = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%c : tensor<7x6xi32>) attrs = {producer} {
  ^bb0(%y0: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.muli %i, %i : index
    %n = arith.addi %p, %j : index
    %w = arith.index_cast %n : index to i32
    %s = arith.addi %w, %y0 : i32
    linalg.yield %s : i32
  } -> tensor<7x6xi32>
  %r = linalg.transpose ins(%p : tensor<7x6xi32>) outs(%d : tensor<6x7xi32>) permutation = [1, 0] {root}
  return %r, %p : tensor<6x7xi32>, tensor<7x6xi32>
}

func.func @row_sums(%a: tensor<7xi32>, %c: tensor<7x9xi32>, %d: tensor<7xi32>) -> (tensor<7xi32>)
    attributes {loops = "pr"} {
  %p = linalg.broadcast ins(%a : tensor<7xi32>) outs(%c : tensor<7x9xi32>) dimensions = [1] {producer}
  %r = linalg.reduce { arith.addi } ins(%p : tensor<7x9xi32>) outs(%d : tensor<7xi32>) dimensions = [1] {root}
  return %r : tensor<7xi32>
}

func.func @buffers(%a: memref<9x5xi32>, %b: memref<5x7xi32>, %c: memref<9x7xi32>)
    attributes {loops = "ppr"} {
  linalg.matmul {root} ins(%a, %b : memref<9x5xi32>, memref<5x7xi32>) outs(%c : memref<9x7xi32>)
  return
}

func.func @filled_buffer(%a: memref<?x5xi32>, %b: memref<5x7xi32>, %c: memref<?x7xi32> {llvm.noalias})
    attributes {sizes = array<i64: 6, 6>, loops = "ppr"} {
  %seven = arith.constant 7 : i32
  linalg.fill {producer} ins(%seven : i32) outs(%c : memref<?x7xi32>)
  linalg.matmul {root} ins(%a, %b : memref<?x5xi32>, memref<5x7xi32>) outs(%c : memref<?x7xi32>)
  return
}

func.func @padded(%a: tensor<?x5xi32>, %c: tensor<?x5xi32>, %w: tensor<2x3xi32>, %d: tensor<?x6xi32>) -> (tensor<?x6xi32>)
    attributes {sizes = array<i64: 4, 4, 10>, loops = "pprr"} {
  %seven = arith.constant 7 : i32
  %p = linalg.add {producer} ins(%a, %a : tensor<?x5xi32>, tensor<?x5xi32>) outs(%c : tensor<?x5xi32>) -> tensor<?x5xi32>
  %q = tensor.pad %p low[3, 1] high[4, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %seven : i32
  } {producer} : tensor<?x5xi32> to tensor<?x8xi32>
  %r = linalg.conv_2d {root} ins(%q, %w : tensor<?x8xi32>, tensor<2x3xi32>) outs(%d : tensor<?x6xi32>) -> tensor<?x6xi32>
  return %r : tensor<?x6xi32>
}

func.func @reshaped(%a: tensor<1x4x2x6xi32>, %c: tensor<1x4x2x6xi32>, %d: tensor<8x3x2xi32>) -> (tensor<8x3x2xi32>)
    attributes {loops = "ppp"} {
  %p = linalg.add {producer} ins(%a, %a : tensor<1x4x2x6xi32>, tensor<1x4x2x6xi32>) outs(%c : tensor<1x4x2x6xi32>) -> tensor<1x4x2x6xi32>
  %q = tensor.collapse_shape %p [[0, 1, 2], [3]] : tensor<1x4x2x6xi32> into tensor<8x6xi32>
  %e = tensor.expand_shape %q [[0], [1, 2]] output_shape [8, 3, 2] : tensor<8x6xi32> into tensor<8x3x2xi32>
  %r = linalg.mul {root} ins(%e, %d : tensor<8x3x2xi32>, tensor<8x3x2xi32>) outs(%d : tensor<8x3x2xi32>) -> tensor<8x3x2xi32>
  return %r : tensor<8x3x2xi32>
}
