// What padding, promotion, partial reductions and vectorization refuse; see refusals.c.
func.func @tensors(%a: tensor<5x6xi32>, %b: tensor<6x4xi32>, %c: tensor<5x4xi32>) -> (tensor<5x4xi32>) {
  %r = linalg.matmul ins(%a, %b : tensor<5x6xi32>, tensor<6x4xi32>) outs(%c : tensor<5x4xi32>) -> tensor<5x4xi32>
  return %r : tensor<5x4xi32>
}

func.func @dynamic(%a: tensor<?x?xi32>, %b: tensor<?x4xi32>, %c: tensor<?x4xi32>) -> (tensor<?x4xi32>) {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x4xi32>) outs(%c : tensor<?x4xi32>) -> tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}

func.func @buffers(%a: memref<5x6xi32>, %b: memref<6x4xi32>, %c: memref<5x4xi32>) {
  linalg.matmul ins(%a, %b : memref<5x6xi32>, memref<6x4xi32>) outs(%c : memref<5x4xi32>)
  return
}

func.func @maximum(%a: tensor<3x6xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x6xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.maxsi %x0, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @difference(%a: tensor<3x6xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x6xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.subi %x0, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @doubling(%a: tensor<3x6xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x6xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %t = arith.addi %y0, %y0 : i32
    %s = arith.addi %t, %x0 : i32
    linalg.yield %s : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @plus_one(%a: tensor<3x6xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x6xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %one = arith.constant 1 : i32
    %t = arith.addi %x0, %one : i32
    %s = arith.addi %t, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @quotient(%a: tensor<5xi32>, %b: tensor<5xi32>, %c: tensor<5xi32>) -> (tensor<5xi32>) {
  %r = linalg.div ins(%a, %b : tensor<5xi32>, tensor<5xi32>) outs(%c : tensor<5xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

func.func @window(%a: tensor<1x12x2xi32>, %b: tensor<3x2x2xi32>, %c: tensor<1x5x2xi32>) -> (tensor<1x5x2xi32>) {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%a, %b : tensor<1x12x2xi32>, tensor<3x2x2xi32>) outs(%c : tensor<1x5x2xi32>) -> tensor<1x5x2xi32>
  return %r : tensor<1x5x2xi32>
}

func.func @float_window(%a: tensor<1x12x2xf32>, %b: tensor<3x2x2xf32>, %c: tensor<1x5x2xf32>) -> (tensor<1x5x2xf32>) {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%a, %b : tensor<1x12x2xf32>, tensor<3x2x2xf32>) outs(%c : tensor<1x5x2xf32>) -> tensor<1x5x2xf32>
  return %r : tensor<1x5x2xf32>
}

func.func @two_windows(%a: tensor<5x5xi32>, %b: tensor<2x2xi32>, %c: tensor<4x4xi32>) -> (tensor<4x4xi32>) {
  %r = linalg.conv_2d ins(%a, %b : tensor<5x5xi32>, tensor<2x2xi32>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}

func.func @flags(%a: tensor<8xi1>, %b: tensor<8xi1>) -> (tensor<8xi1>) {
  %r = linalg.copy ins(%a : tensor<8xi1>) outs(%b : tensor<8xi1>) -> tensor<8xi1>
  return %r : tensor<8xi1>
}

func.func @loads(%a: memref<5xi32>, %b: memref<5xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<5xi32>) outs(%b : memref<5xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %i = linalg.index 0 : index
    %e = memref.load %b[%i] : memref<5xi32>
    linalg.yield %e : i32
  }
  return
}

func.func @branches(%a: tensor<5xi32>, %b: tensor<5xi32>) -> (tensor<5xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<5xi32>) outs(%b : tensor<5xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %less = arith.cmpi slt, %x0, %y0 : i32
    %s = scf.if %less -> i32 { scf.yield %x0 : i32 } else { scf.yield %y0 : i32 }
    linalg.yield %s : i32
  } -> (tensor<5xi32>)
  return %r : tensor<5xi32>
}

func.func @diagonal(%a: tensor<3x3xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%b : tensor<3xi32>) {
  ^bb0(%y0: i32):
    %i = linalg.index 0 : index
    %e = tensor.extract %a[%i, %i] : tensor<3x3xi32>
    linalg.yield %e : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @tile(%a: memref<?x?xi32>, %b: memref<?x?xi32>, %n: index) {
  %size = affine.min affine_map<(n) -> (n, 4)>(%n)
  scf.forall (%i) in (4) {
    %x = memref.subview %a[%i, 0] [1, %size] [1, 1] : memref<?x?xi32> to memref<?xi32, strided<[1], offset: ?>>
    %y = memref.subview %b[%i, 0] [1, 1] [1, 1] : memref<?x?xi32> to memref<i32, strided<[], offset: ?>>
    linalg.reduce { arith.muli } ins(%x : memref<?xi32, strided<[1], offset: ?>>) outs(%y : memref<i32, strided<[], offset: ?>>) dimensions = [0]
    %z = memref.subview %b[%i, 1] [1, %size] [1, 1] : memref<?x?xi32> to memref<?xi32, strided<[1], offset: ?>>
    linalg.copy ins(%x : memref<?xi32, strided<[1], offset: ?>>) outs(%z : memref<?xi32, strided<[1], offset: ?>>)
  } {mapping = [#gpu.thread<x>]}
  return
}
// -----
transform.named_sequence @pad_with_ones(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "not known to be neutral"} {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [2], padding_values = [1 : i32, 1 : i32, 0 : i32]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_with_poison(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "not known to be neutral"} {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [2], padding_values = [0 : i32, #ub.poison, 0 : i32]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_maximum_with_zero(%f: !op {transform.readonly})
    attributes {on = "maximum", error = "not known to be neutral"} {
  %op = FIND(generic)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_shifted_terms(%f: !op {transform.readonly})
    attributes {on = "plus_one", error = "not known to be neutral"} {
  %op = FIND(generic)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_window_over_infinities(%f: !op {transform.readonly})
    attributes {on = "float_window", error = "not known to be neutral"} {
  %op = FIND(conv_1d_nwc_wcf)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [3]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_divisor_with_zero(%f: !op {transform.readonly})
    attributes {on = "quotient", error = "may be undefined on the padding"} {
  %op = FIND(div)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_extraction(%f: !op {transform.readonly})
    attributes {on = "diagonal", error = "may be undefined on the padding"} {
  %op = FIND(generic)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_wrong_type(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "padding_values"} {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [0.0 : f32]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_missing_value(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "no padding value"} {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [0 : i32]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_missing_loop(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "distinct loops"} {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [3]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_transposed(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "transpose_paddings"} {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], transpose_paddings = [[1, 0]]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_unbounded(%f: !op {transform.readonly})
    attributes {on = "dynamic", error = "no constant bound"} {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @pad_buffers(%f: !op {transform.readonly})
    attributes {on = "buffers", error = "only an op on tensors"} {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @promote_buffer_as_tensor(%f: !op {transform.readonly})
    attributes {on = "buffers", error = "no tensor"} {
  %op = FIND(matmul)
  %a = transform.get_operand %op[0] : (!op) -> !transform.any_value
  %copy = transform.structured.promote_tensor %a : !transform.any_value
  transform.yield
}

transform.named_sequence @promote_tensors(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "only an op on memrefs"} {
  %op = FIND(matmul)
  %promoted = transform.structured.promote %op  : (!op) -> !op
  transform.yield
}

transform.named_sequence @promote_no_subview(%f: !op {transform.readonly})
    attributes {on = "buffers", error = "is a memref.subview"} {
  %op = FIND(matmul)
  %promoted = transform.structured.promote %op  : (!op) -> !op
  transform.yield
}

transform.named_sequence @promote_effects(%f: !op {transform.readonly})
    attributes {on = "loads", error = "memory effects"} {
  %op = FIND(generic)
  %promoted = transform.structured.promote %op  : (!op) -> !op
  transform.yield
}

transform.named_sequence @promote_product_over_zeros(%f: !op {transform.readonly})
    attributes {on = "tile", error = "not known to be neutral"} {
  %op = FIND(reduce)
  %promoted = transform.structured.promote %op {use_full_tiles_by_default} : (!op) -> !op
  transform.yield
}

transform.named_sequence @promote_one_full(%f: !op {transform.readonly})
    attributes {on = "tile", error = "larger than another operand"} {
  %op = FIND(copy)
  %promoted = transform.structured.promote %op {use_full_tile_buffers = [true, false]} : (!op) -> !op
  transform.yield
}

transform.named_sequence @promote_for_each_thread(%f: !op {transform.readonly})
    attributes {on = "tile", error = "would race"} {
  %op = FIND(copy)
  %promoted = transform.structured.promote %op {mapping = [#gpu.memory_space<workgroup>]} : (!op) -> !op
  transform.yield
}

transform.named_sequence @promote_misaligned(%f: !op {transform.readonly})
    attributes {on = "tile", error = "power of two"} {
  %op = FIND(copy)
  %promoted = transform.structured.promote %op {alignment = 3} : (!op) -> !op
  transform.yield
}

transform.named_sequence @promote_missing_operand(%f: !op {transform.readonly})
    attributes {on = "tile", error = "does not have"} {
  %op = FIND(copy)
  %promoted = transform.structured.promote %op {operands_to_promote = [2]} : (!op) -> !op
  transform.yield
}

transform.named_sequence @split_difference(%f: !op {transform.readonly})
    attributes {on = "difference", error = "associative"} {
  %op = FIND(generic)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 2} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @split_doubling(%f: !op {transform.readonly})
    attributes {on = "doubling", error = "by one op"} {
  %op = FIND(generic)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 2} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @split_remainder(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "divide"} {
  %op = FIND(matmul)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 4} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @split_dynamic(%f: !op {transform.readonly})
    attributes {on = "dynamic", error = "constant extent"} {
  %op = FIND(matmul)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 2} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @split_past_the_rank(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "insert_split_dimension"} {
  %op = FIND(matmul)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 3} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @split_buffers(%f: !op {transform.readonly})
    attributes {on = "buffers", error = "no reduction on tensors"} {
  %op = FIND(matmul)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 2} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @tile_difference(%f: !op {transform.readonly})
    attributes {on = "difference", error = "associative"} {
  %op = FIND(generic)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 2] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @tile_rows_only(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "no reduction has a size"} {
  %op = FIND(matmul)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @tile_parallel_loop(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "no reduction"} {
  %op = FIND(matmul)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op reduction_dims = [0] by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @tile_racing(%f: !op {transform.readonly})
    attributes {on = "window", error = "would race"} {
  %op = FIND(conv_1d_nwc_wcf)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_forall %op reduction_dims = [3] by num_threads = [0, 0, 0, 2, 2] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @cut_missing_loop(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "no loop of the op"} {
  %op = FIND(matmul)
  %parts = transform.structured.split %op after 2 {dimension = 3} : !op
  transform.yield
}

transform.named_sequence @cut_multiway(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "multiway"} {
  %op = FIND(matmul)
  %parts = transform.structured.split %op after 2 {dimension = 0, multiway} : !op
  transform.yield
}

transform.named_sequence @vectorize_dynamic(%f: !op {transform.readonly})
    attributes {on = "dynamic", error = "needs vector_sizes"} {
  %op = FIND(matmul)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @vectorize_too_short(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "below the extent"} {
  %op = FIND(matmul)
  transform.structured.vectorize %op vector_sizes [4, 4, 8] : !op
  transform.yield
}

transform.named_sequence @vectorize_too_few_sizes(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "one entry for each loop"} {
  %op = FIND(matmul)
  transform.structured.vectorize %op vector_sizes [8, 8] : !op
  transform.yield
}

transform.named_sequence @vectorize_difference(%f: !op {transform.readonly})
    attributes {on = "difference", error = "associative"} {
  %op = FIND(generic)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @vectorize_windows(%f: !op {transform.readonly})
    attributes {on = "two_windows", error = "no distinct loops"} {
  %op = FIND(conv_2d)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @vectorize_flags(%f: !op {transform.readonly})
    attributes {on = "flags", error = "8, 16, 32"} {
  %op = FIND(copy)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @vectorize_branches(%f: !op {transform.readonly})
    attributes {on = "branches", error = "no form on vectors"} {
  %op = FIND(generic)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @vectorize_extraction(%f: !op {transform.readonly})
    attributes {on = "diagonal", error = "vectorize_nd_extract"} {
  %op = FIND(generic)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @vectorize_return(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "neither a structured op"} {
  %op = FIND(func.return)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @vectorize_children_of_an_op(%f: !op {transform.readonly})
    attributes {on = "tensors", error = "not isolated"} {
  %op = FIND(matmul)
  %done = transform.structured.vectorize_children_and_apply_patterns %op : (!op) -> !op
  transform.yield
}
