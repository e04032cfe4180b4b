tosa.variable @state = dense<1.0> : tensor<2xf32>
tosa.variable @unset : tensor<2x?xi8>
!t = tensor<4xf32>
func.func @graph(%t: !t, %c: tensor<i1>, %i: i32, %s: i8, %wide: tensor<4x32xf32>) {
  %0 = tosa.maximum %t, %t : (!t, !t) -> !t
  %1 = tosa.clamp %t {nan_mode = IGNORE, min_val = 0.0 : f32, max_val = 1.0 : f32, a_note = 1} : (!t) -> !t
  %2 = tosa.reduce_min %t {axis = 0 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>} : (!t) -> tensor<1xf32>
  %3 = tosa.apply_scale %i, %i, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  %4:2 = tosa.cast_to_block_scaled %wide {block_size = BLOCK_SIZE_32} : (tensor<4x32xf32>) -> (tensor<4x32xf4E2M1FN>, tensor<4x1xf8E8M0FNU>)
  %5 = tosa.cond_if %c : tensor<i1> -> !t {
    tosa.yield %t : !t
  } else {
    tosa.yield %0 : !t
  }
  %6 = tosa.cond_if %c (%x = %t) : tensor<i1> (!t) -> !t {
  ^bb0(%x: !t):
    tosa.yield %x : !t
  } else {
  ^bb0(%x: !t):
    tosa.yield %x : !t
  } {note}
  %7 = tosa.while_loop (%x = %t) : (!t) -> !t {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%x: !t):
    tosa.yield %x : !t
  } attributes {note}
  return
}
