// Each function is one that irkit and mlir-opt canonicalize alike.
func.func private @e(i32) -> i32
func.func private @b() -> i1
func.func @for_once_after_sum(%arg0: index, %arg1: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %0 = arith.addi %arg0, %c1 overflow<nsw> : index
  %1 = scf.for %arg2 = %arg0 to %0 step %c1 iter_args(%arg3 = %arg1) -> (i32) {
    %2 = func.call @e(%arg3) : (i32) -> i32
    scf.yield %2 : i32
  }
  return %1 : i32
}
func.func @for_sum_may_wrap(%arg0: index, %arg1: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %0 = arith.addi %arg0, %c1 : index
  %1 = scf.for %arg2 = %arg0 to %0 step %c1 iter_args(%arg3 = %arg1) -> (i32) {
    %2 = func.call @e(%arg3) : (i32) -> i32
    scf.yield %2 : i32
  }
  return %1 : i32
}
func.func @for_yields_outer_value(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %c0 to %c5 step %c1 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = func.call @e(%arg0) : (i32) -> i32
    scf.yield %arg1 : i32
  }
  return %0 : i32
}
func.func @for_wide_once(%arg0: i32) -> i32 {
  %c0_i128 = arith.constant 0 : i128
  %c1_i128 = arith.constant 1 : i128
  %0 = scf.for %arg1 = %c0_i128 to %c1_i128 step %c1_i128 iter_args(%arg2 = %arg0) -> (i32)  : i128 {
    %1 = func.call @e(%arg2) : (i32) -> i32
    scf.yield %1 : i32
  }
  return %0 : i32
}
func.func @forall_unused_output(%arg0: tensor<4xf32>, %arg1: i32) -> tensor<4xf32> {
  %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg0) -> (tensor<4xf32>) {
    %1 = func.call @e(%arg1) : (i32) -> i32
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<4xf32>
}
func.func @region_not_inlined(%arg0: i32) -> (i32, i32) {
  %0:2 = scf.execute_region -> (i32, i32) no_inline {
    %1 = func.call @e(%arg0) : (i32) -> i32
    scf.yield %1, %arg0 : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}
func.func @switch_on_switch(%arg0: i32, %arg1: i32) -> i32 {
  cf.switch %arg0 : i32, [
    default: ^bb1(%arg1 : i32),
    1: ^bb1(%arg1 : i32),
    2: ^bb2,
    3: ^bb3
  ]
^bb1(%0: i32):  // 4 preds: ^bb0, ^bb0, ^bb2, ^bb3
  return %0 : i32
^bb2:  // pred: ^bb0
  cf.switch %arg0 : i32, [
    default: ^bb3,
    2: ^bb1(%arg0 : i32)
  ]
^bb3:  // 2 preds: ^bb0, ^bb2
  %1 = call @e(%arg1) : (i32) -> i32
  cf.br ^bb1(%1 : i32)
}
func.func @known_condition(%arg0: i1) {
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  "x.use"(%arg0) : (i1) -> ()
  cf.cond_br %arg0, ^bb2, ^bb3
^bb2:  // 2 preds: ^bb0, ^bb1
  "x.use"(%arg0) : (i1) -> ()
  return
^bb3:  // pred: ^bb1
  "x.use"(%arg0) : (i1) -> ()
  return
}
func.func @unreachable_successor(%arg0: i1, %arg1: i32) {
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  %0 = call @e(%arg1) : (i32) -> i32
  ub.unreachable
^bb2:  // pred: ^bb0
  ub.unreachable
}
func.func @if_yields_condition(%arg0: i1, %arg1: i32) -> (i1, i1, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %0:3 = scf.if %arg0 -> (i1, i1, i32) {
    %1 = func.call @e(%arg1) : (i32) -> i32
    scf.yield %true, %false, %1 : i1, i1, i32
  } else {
    scf.yield %false, %true, %arg1 : i1, i1, i32
  }
  return %0#0, %0#1, %0#2 : i1, i1, i32
}
func.func @if_negated(%arg0: i1, %arg1: i32) {
  %true = arith.constant true
  %0 = arith.xori %arg0, %true : i1
  scf.if %0 {
  } else {
    %1 = func.call @e(%arg1) : (i32) -> i32
  }
  return
}
func.func @cast_chains(%arg0: i8, %arg1: f16, %arg2: index) -> (f32, f32, f64, i64, i32, i1, index) {
  %0 = arith.extsi %arg0 : i8 to i32
  %1 = arith.sitofp %0 : i32 to f32
  %2 = arith.extui %arg0 : i8 to i32
  %3 = arith.uitofp %2 : i32 to f32
  %4 = arith.extf %arg1 : f16 to f32
  %5 = arith.extf %4 : f32 to f64
  %6 = arith.index_cast %arg2 : index to i32
  %7 = arith.extsi %6 : i32 to i64
  %8 = arith.index_cast %arg2 : index to i64
  %9 = arith.trunci %8 : i64 to i32
  %10 = ub.poison : f32
  %11 = arith.cmpf olt, %10, %1 : f32
  %low, %high = arith.mulsi_extended %arg2, %arg2 : index
  return %1, %3, %5, %7, %9, %11, %low : f32, f32, f64, i64, i32, i1, index
}
func.func @index_switch_same_result(%arg0: index, %arg1: i32) -> i32 {
  %0 = scf.index_switch %arg0 -> i32 
  case 1 {
    scf.yield %arg1 : i32
  }
  default {
    %1 = func.call @e(%arg1) : (i32) -> i32
    scf.yield %arg1 : i32
  }
  scf.index_switch %arg0 
  default {
    %1 = func.call @e(%arg1) : (i32) -> i32
  }
  return %0 : i32
}
func.func @ifs_in_a_row(%arg0: i1, %arg1: i32) -> i32 {
  %true = arith.constant true
  %0 = arith.xori %arg0, %true : i1
  %1 = scf.if %arg0 -> (i32) {
    %3 = func.call @e(%arg1) : (i32) -> i32
    scf.yield %3 : i32
  } else {
    scf.yield %arg1 : i32
  }
  scf.if %0 {
    %3 = func.call @e(%1) : (i32) -> i32
  }
  %2 = scf.if %arg0 -> (i32) {
    %3 = func.call @e(%1) : (i32) -> i32
    scf.yield %3 : i32
  } else {
    scf.yield %1 : i32
  }
  return %2 : i32
}
func.func @nested_ifs(%arg0: i1, %arg1: i1, %arg2: i32) {
  scf.if %arg0 {
    scf.if %arg1 {
      %0 = func.call @e(%arg2) : (i32) -> i32
    }
  }
  return
}
func.func @while_with_if(%arg0: i32) -> i32 {
  %0 = scf.while : () -> i32 {
    %1 = func.call @b() : () -> i1
    %2 = func.call @e(%arg0) : (i32) -> i32
    %3 = scf.if %1 -> (i32) {
      %4 = func.call @e(%2) : (i32) -> i32
      scf.yield %4 : i32
    } else {
      scf.yield %arg0 : i32
    }
    scf.condition(%1) %3 : i32
  } do {
  ^bb0(%arg1: i32):
    %1 = func.call @e(%arg1) : (i32) -> i32
    scf.yield
  }
  return %0 : i32
}
func.func @parallel_nest(%arg0: index, %arg1: memref<?x?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%arg0, %c1) step (%c1, %c1) {
    scf.parallel (%arg4) = (%c0) to (%arg0) step (%c1) {
      memref.store %arg3, %arg1[%arg2, %arg4] : memref<?x?xindex>
      scf.reduce 
    }
    scf.reduce 
  }
  return
}
func.func @dead_cycle(%arg0: i32) {
  cf.br ^bb1(%arg0 : i32)
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
  %1 = arith.muli %0, %0 : i32
  %2 = call @b() : () -> i1
  cf.cond_br %2, ^bb1(%1 : i32), ^bb2
^bb2:  // pred: ^bb1
  return
}
func.func @indirect_call(%arg0: i32) -> i32 {
  %f = constant @e : (i32) -> i32
  %0 = call_indirect %f(%arg0) : (i32) -> i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to si32
  %2 = builtin.unrealized_conversion_cast %1 : si32 to i32
  return %2 : i32
}
func.func @allocations(%arg0: i32, %arg1: index) -> (i32, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %alloc = memref.alloc() : memref<i32>
  memref.store %arg0, %alloc[] : memref<i32>
  memref.dealloc %alloc : memref<i32>
  %alloca = memref.alloca(%c4, %arg1) : memref<?x?xi32>
  memref.store %arg0, %alloca[%c0, %c0] : memref<?x?xi32>
  memref.copy %alloca, %alloca : memref<?x?xi32> to memref<?x?xi32>
  %0 = memref.load %alloca[%c0, %arg1] : memref<?x?xi32>
  %dim = memref.dim %alloca, %c0 : memref<?x?xi32>
  %dim_0 = memref.dim %alloca, %c1 : memref<?x?xi32>
  return %0, %dim, %dim_0 : i32, index, index
}
func.func @integer_chains(%arg0: i32, %arg1: i32, %arg2: i1) -> (i32, i32, i32, i1) {
  %c17_i32 = arith.constant 17 : i32
  %c42_i32 = arith.constant 42 : i32
  %true = arith.constant true
  %0 = arith.subi %c17_i32, %arg0 overflow<nsw, nuw> : i32
  %1 = arith.addi %c42_i32, %0 overflow<nsw> : i32
  %2 = arith.xori %arg0, %arg1 : i32
  %3 = arith.xori %2, %arg0 : i32
  %4 = arith.xori %arg2, %true : i1
  %5 = arith.select %4, %arg0, %arg1 : i32
  %6 = arith.sitofp %arg0 : i32 to f64
  %cst = arith.constant 2.500000e+00 : f64
  %7 = arith.cmpf olt, %6, %cst : f64
  return %1, %3, %5, %7 : i32, i32, i32, i1
}
