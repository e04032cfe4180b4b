func.func private @declared(i32 {a.b}, f32) -> ((i32) -> i32) attributes {no_inline}
func.func nested @"odd name"(%named: i32) -> (i32 {a.c = 1}, f32)
func.func @unnamed(i32) {
^entry(%a: i32):
  func.return
}
func.func @branches(%i: i32, %x: f32, %c: i1) {
  %f = constant @declared : (i32, f32) -> ((i32) -> i32)
  %g = call_indirect %f(%i, %x) : (i32, f32) -> ((i32) -> i32)
  %r:2 = call @"odd name"(%i) : (i32) -> (i32, f32)
  cf.assert %c, "must hold"
  cf.switch %i : i32, [default: ^b, -1: ^c(%x : f32), 3: ^b] {note}
^b:
  cf.switch %c : i1, [default: ^c(%x : f32), 0: ^b, 1: ^d]
^c(%y: f32):
  cf.cond_br %c weights([1, 9]), ^c(%y : f32), ^d
^d:
  cf.switch %i : i32, [default: ^d]
}
func.func @loops(%n: index, %i: i32, %x: f32, %t: tensor<4xf32>, %c: i1) {
  %zero = arith.constant 0 : index
  scf.for unsigned %k = %i to %i step %i : i32 {
  } {note}
  %0 = scf.for %k = %n to %n step %n iter_args(%sum = %x) -> f32 {
    scf.yield %sum : f32
  }
  scf.if %c {
  } else {
  }
  %1 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %0 : f32
  } {note}
  %2 = scf.while (%y = %x) : (f32) -> f32 {
    scf.condition(%c) %y : f32
  } do {
  ^bb0(%z: f32):
    scf.yield %z : f32
  } attributes {note}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  %3 = scf.forall (%k) = (1) to (%n) step (2) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[%k] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  } {mapping = [#gpu.thread< x >]}
  scf.forall (%k, %l) in (%n, 2) {
  }
  scf.forall (%k) = (%zero) to (4) step (1) {
  }
  %4 = scf.parallel (%k) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%left: f32, %right: f32):
      scf.reduce.return %left : f32
    }
  }
  scf.parallel (%k, %l) = (%n, %n) to (%n, %n) step (%n, %n) {
  } {mapping = [#gpu.loop_dim_map<map = (i) -> (i), processor = block_x, bound = (j) -> (j)>]}
  scf.index_switch %n {note} case 1 { scf.yield } case -2 { scf.yield } default { }
  %5:2 = scf.execute_region -> (f32, i32) no_inline {
    scf.yield %x, %i : f32, i32
  }
  return
}
module @inner attributes {a.b} {
}
