shape.function_library @library attributes {kept} {
  func @same(%v: !shape.value_shape) -> !shape.shape {
    %s = shape_of %v : !shape.value_shape -> !shape.shape
    return %s : !shape.shape
  }
  func private @declared(!shape.shape) -> !shape.shape
} mapping {toy.op = @same}

func.func @shapes(%w: !shape.witness) -> !shape.size {
  %none = shape.const_shape [] : tensor<0xindex>
  %same = shape.const_shape {kept} [4, 4] : tensor<2xindex>
  %s = shape.const_shape [2, 3, 5] : !shape.shape
  %one = shape.const_size 1
  shape.assuming %w {
  }
  %kept = shape.assuming %w -> (!shape.shape) {
    shape.assuming_yield %s : !shape.shape
  } {kept}
  %product = shape.reduce(%s, %one) : !shape.shape -> !shape.size {
  ^bb0(%i: index, %size: !shape.size, %so_far: !shape.size):
    %next = shape.mul %so_far, %size : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  return %product : !shape.size
}
