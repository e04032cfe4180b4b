omp.private {type = private} @own : i32
omp.declare_reduction @sum : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
omp.critical.declare @lock hint(contended, speculative)
func.func private @copy(!llvm.ptr, !llvm.ptr)

func.func @clauses(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32, %k: index, %w: i64) {
  omp.parallel allocate(%w : i64 -> %p : !llvm.ptr, %n : i32 -> %q : !llvm.ptr) proc_bind(spread)
      private(@own %p -> %a : !llvm.ptr) private_barrier
      reduction(mod: task, byref @sum %p -> %b, @sum %q -> %c : !llvm.ptr, !llvm.ptr) {
    omp.cancel cancellation_construct_type(parallel)
    omp.atomic.read %a = %b hint(uncontended) memory_order(acquire) : !llvm.ptr, !llvm.ptr, i32
    omp.terminator
  }
  omp.wsloop linear(%p = %n : !llvm.ptr, %q = %n : !llvm.ptr) order(reproducible:concurrent) schedule(dynamic = %n : i32, monotonic, simd) {
    omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) tiles(4, 8) {
      omp.yield
    }
  } {linear_var_types = [i32, i32]}
  omp.wsloop schedule(runtime, simd) {
    omp.loop_nest (%i) : index = (%k) to (%k) step (%k) {
      omp.yield
    }
  }
  omp.simd aligned(%p : !llvm.ptr -> 32 : i64, %q : !llvm.ptr -> 8) order(concurrent) {
    omp.loop_nest (%i) : index = (%k) to (%k) step (%k) collapse(1) {
      omp.yield
    }
  }
  omp.single copyprivate(%p -> @copy : !llvm.ptr, %q -> @copy : !llvm.ptr) {
    omp.terminator
  }
  omp.taskgroup task_reduction(@sum %p -> %t : !llvm.ptr) {
    omp.task depend(taskdependin -> %p : !llvm.ptr, taskdependout -> %q : !llvm.ptr) in_reduction(@sum %t -> %u : !llvm.ptr) {
      omp.terminator
    }
    omp.taskloop grainsize(strict, %n : i32) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.taskloop num_tasks(%n : i32) reduction(@sum %q -> %r : !llvm.ptr) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  return
}

func.func @devices(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32, %k: index) {
  %0 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(from, close, to, always) capture(ByRef) -> !llvm.ptr
  %1 = omp.map.info var_ptr(%q : !llvm.ptr, i32) map_clauses(exit_release_or_enter_alloc) capture(This) -> !llvm.ptr
  %2 = omp.map.info var_ptr(%q : !llvm.ptr, i32) map_clauses(to) capture(ByCopy) members(%0, %1 : [0], [1, 2] : !llvm.ptr, !llvm.ptr) -> !llvm.ptr
  %3 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(implicit, ompx_hold, present, delete, return_param, storage, private, literal,
      attach, attach_always, attach_none, attach_auto, ref_ptr, ref_ptee, ref_ptr_ptee, is_device_ptr) capture(VLAType) -> !llvm.ptr
  omp.target has_device_addr(%2 -> %d : !llvm.ptr) host_eval(%n -> %h : i32) map_entries(%0 -> %a, %1 -> %b : !llvm.ptr, !llvm.ptr)
      private(@own %p -> %c [map_idx=1], @own %q -> %e : !llvm.ptr, !llvm.ptr) {
    omp.teams num_teams( to %h : i32) {
      omp.terminator
    }
    omp.terminator
  }
  omp.target_data map_entries(%0 : !llvm.ptr) use_device_addr(%1 -> %a : !llvm.ptr) use_device_ptr(%2 -> %b : !llvm.ptr) {
    omp.terminator
  }
  %4 = omp.target_allocmem %n : i32, f32
  %5 = omp.target_allocmem %n : i32, f32(%n, %k : i32, index), %k, %k {uniq_name = "x"}
  return
}

func.func @nest(%n: i32) {
  %outer = omp.new_cli
  %inner = omp.new_cli
  %g1 = omp.new_cli
  %g2 = omp.new_cli
  %t1 = omp.new_cli
  %t2 = omp.new_cli
  %unused = omp.new_cli
  omp.canonical_loop(%outer) %i : i32 in range(%n) {
    omp.canonical_loop(%inner) %j : i32 in range(%n) {
      omp.canonical_loop %k : i32 in range(%n) {
        omp.terminator
      } {kept}
      omp.terminator
    }
    omp.terminator
  }
  omp.tile (%g1, %g2, %t1, %t2) <- (%outer, %inner) sizes(%n, %n : i32, i32)
  omp.tile <- (%g1) sizes(%n : i32)
  omp.unroll_heuristic(%t2) -> ()
  return
}

func.func @places(%n: i32, %c: i1) {
  omp.canonical_loop %i : i32 in range(%n) {
    omp.parallel {
      omp.canonical_loop %j : i32 in range(%n) {
        omp.canonical_loop %k : i32 in range(%n) {
          omp.terminator
        }
        omp.canonical_loop %k : i32 in range(%n) {
          omp.terminator
        }
        omp.terminator
      }
      omp.terminator
    }
    omp.terminator
  }
  scf.if %c {
  } else {
    %handle = omp.new_cli
    omp.canonical_loop(%handle) %i : i32 in range(%n) {
      omp.canonical_loop %j : i32 in range(%n) {
        omp.terminator
      }
      omp.terminator
    }
    omp.unroll_heuristic(%handle)
  }
  return
}
