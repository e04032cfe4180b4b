// mlir-opt reads these, but prints text that it cannot read or that means something else.
!list = !spirv.struct<list, (i32, !spirv.ptr<!spirv.struct<list>, StorageBuffer>)>
!even = !spirv.struct<even, (!spirv.ptr<!spirv.struct<odd, (f32, !spirv.ptr<!spirv.struct<even>, Uniform>)>, Uniform>)>

spirv.module Logical GLSL450 {
  spirv.SpecConstant @narrow spec_id(1 : i32) = 2 : i32
  spirv.GlobalVariable @both bind(0, 1) {built_in = "WorkgroupId"} : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @f(%a: !spirv.ptr<i32, Workgroup>, %i: i32, %v: vector<2xi32>, %x: f32, %d: f64, %l: !list, %e: !even) "None" {
    spirv.CopyMemory "Workgroup" %a, "Workgroup" %a ["Aligned", 4] : i32
    spirv.CopyMemory "Workgroup" %a, "Workgroup" %a, ["Volatile"] : i32 {note}
    spirv.INTEL.SubgroupBlockWrite "Workgroup" %a, %i : i32
    spirv.INTEL.SubgroupBlockWrite "Workgroup" %a, %v : vector<2xi32>
    "spirv.Store"(%a, %i) {note} : (!spirv.ptr<i32, Workgroup>, i32) -> ()
    "spirv.mlir.loop"() <{loop_control = #spirv.loop_control<Unroll|DependencyInfinite>}> ({}) : () -> ()
    %0 = "spirv.Constant"() <{value = 1 : i32}> {note} : () -> i32
    %1 = spirv.SpecConstantOperation wraps "spirv.SNegate"(%0) : (i32) -> i32 {note}
    %2 = "spirv.GL.Fma"(%x, %d, %x) {note} : (f32, f64, f32) -> f32
    %3 = spirv.CompositeExtract %l[1 : i32] : !list
    %4 = spirv.CompositeExtract %e[0 : i32] : !even
    spirv.Return
  }
}

wasmssa.func @declared(!wasmssa<local ref to i32>)
wasmssa.func @choose(%n: !wasmssa<local ref to i32>) {
  %0 = wasmssa.local_get %n : ref to i32
  wasmssa.if %0 : {
    wasmssa.block_return
  } else {
    wasmssa.block_return
  } >^done
^done:
  wasmssa.return
}

func.func @wide() attributes {large = #complex.number<:f32 16777216.0, 0x7FF0000000000000>} {
  %0 = "smt.int.constant"() <{value = 5 : ui32}> : () -> !smt.int
  return
}
