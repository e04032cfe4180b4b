wasmssa.import_global "base" from "env" as @base : i32
wasmssa.import_global "clock" from "env" as @clock mutable : i64
wasmssa.import_func "log" from "env" as @log {type = (i32) -> ()}
wasmssa.import_table "calls" from "env" as @calls {type = !wasmssa<tabletype !wasmssa.funcref [2:]>}
wasmssa.memory exported @heap !wasmssa<limit[1: 16]>
wasmssa.table @references !wasmssa<tabletype !wasmssa.externref [0: 4]>

wasmssa.global @start i32 : {
  %0 = wasmssa.global_get @base : i32
  wasmssa.return %0 : i32
}
wasmssa.global exported @scale f32 mutable : {
  %0 = wasmssa.const 0.5 : f32
  wasmssa.return %0 : f32
}

wasmssa.func @declared() -> i32

wasmssa.func exported @count(%n: !wasmssa<local ref to i32> {note.first}) -> i32 attributes {note} {
  %total = wasmssa.local of type i32
  %0 = wasmssa.local_get %n : ref to i32
  %1 = wasmssa.local_tee %total : ref to i32 to %0 : i32
  wasmssa.if %1 : {
    wasmssa.call @log(%1) : (i32) -> ()
    wasmssa.block_return
  } >^done
^done:
  wasmssa.return %1 : i32
}
