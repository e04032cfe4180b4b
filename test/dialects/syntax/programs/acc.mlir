acc.private.recipe @own : memref<f32> init {
^bb0(%a: memref<f32>):
  acc.yield %a : memref<f32>
}
acc.routine @plain func(@data) gang
acc.routine @bound func(@data) bind(@loops, "text" [#acc.device_type<nvidia>]) gang(dim: 2 : i64) nohost
acc.routine @levels func(@data) worker([#acc.device_type<radeon>, #acc.device_type<host>]) vector([#acc.device_type<nvidia>])
acc.routine @mixed func(@data) gang([#acc.device_type<host>], dim: 1 : i64 [#acc.device_type<nvidia>]) implicit
acc.routine @serial func(@data) seq

func.func @data(%m: memref<4xf32>, %s: memref<f32>, %u: memref<*xf32>, %p: !llvm.ptr, %n: i32, %k: index) {
  %b = acc.bounds lowerbound(%k : index) extent(%k : index)
  %0 = acc.copyin varPtr(%m : memref<4xf32>) varType(tensor<4xf32>) bounds(%b) async -> memref<4xf32> {name = "m"}
  %1 = acc.create varPtr(%p : !llvm.ptr) varType(f64) async(%n : i32 [#acc.device_type<nvidia>]) -> !llvm.ptr
  %2 = acc.private varPtr(%s : memref<f32>) recipe(@own) -> memref<f32>
  %3 = acc.present varPtr(%u : memref<*xf32>) -> memref<*xf32>
  acc.enter_data async wait dataOperands(%0 : memref<4xf32>)
  acc.enter_data async(%n : i32) wait(%n, %k : i32, index) dataOperands(%1 : !llvm.ptr)
  acc.data wait({devnum: %n : i32, %k : index} [#acc.device_type<star>], {%n : i32}) dataOperands(%0 : memref<4xf32>) {
    acc.terminator
  }
  acc.parallel combined(loop) async(%n : i32) private(%2 : memref<f32>)
      num_gangs({%n : i32, %k : index}, {%n : i32} [#acc.device_type<radeon>])
      num_workers(%n : i32, %k : index [#acc.device_type<nvidia>]) wait {
    acc.yield
  }
  acc.kernels wait([#acc.device_type<host>, #acc.device_type<radeon>], {%n : i32}) {
    acc.terminator
  }
  acc.wait(%n : i32) async
  acc.copyout accPtr(%0 : memref<4xf32>) bounds(%b) async(%n : i32) to varPtr(%m : memref<4xf32>)
  acc.delete accPtr(%1 : !llvm.ptr) async
  return
}

func.func @loops(%n: i32, %k: index) {
  acc.loop combined(parallel) gang({num=%n : i32, static=%k : index, dim=%n : i32} [#acc.device_type<nvidia>])
      worker vector(%n : i32) tile({%n : i32, %n : i32})
      control(%i : index, %j : i32) = (%k, %n : index, i32) to (%k, %n : index, i32) step (%k, %n : index, i32) {
    acc.yield
  } attributes {inclusiveUpperbound = array<i1: true, false>, independent = [#acc.device_type<none>]}
  acc.loop gang {
    scf.for %i = %k to %k step %k {
    }
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}
