// SPIRV_ScalarOrVectorOrCooperativeMatrix
// with %a: vector<«4|5»xi32>
"spirv.IAdd"(%a, %a) : (vector<«4|5»xi32>, vector<«4|5»xi32>) -> vector<«4|5»xi32>

// as many bits
// with %a: vector<2xi16>
spirv.Bitcast %a : vector<2xi16> to «f32|f16»

// two different widths
// with %a: f16
spirv.FConvert %a : f16 to «f32|bf16»

// second member
// with %a: i32
"spirv.IAddCarry"(%a, %a) : (i32, i32) -> !spirv.struct<(i32, «i32|i1»)>

// an exponent for each
// with %a: vector<2xf32>, %e: vector<«2|3»xi8>
spirv.GL.Ldexp %a : vector<2xf32>, %e : vector<«2|3»xi8> -> vector<2xf32>

// one for each component
// with %c: vector<2xi1>, %a: vector<«2|3»xi8>
spirv.Select %c, %a, %a : vector<2xi1>, vector<«2|3»xi8>

// as many bits as a whole vector
// with %a: vector<4xi8>
spirv.SDot %a, %a : vector<4xi8> -> «i32|i16»

// 3 rows and 4 columns
// with %a: !spirv.matrix<2 x vector<3xf32>>, %b: !spirv.matrix<4 x vector<2xf32>>
spirv.MatrixTimesMatrix %a, %b : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<4 x vector<2xf32>> -> !spirv.matrix<«4|3» x vector<«3|4»xf32>>

// arrays of as many
// with
spirv.Constant dense<1> : tensor<«6|5»xi8> : !spirv.array<2 x !spirv.array<3 x i8>>

// wrong number of components
// with %a: f32, %v: vector<2xf32>
spirv.CompositeConstruct %a, %v : (f32, vector<2xf32>) -> vector<«3|4»xf32>

// has a member #2
// with %s: !spirv.struct<(i8, vector<2xf32>)>
"spirv.CompositeExtract"(%s) <{indices = [1 : i32, «1|2» : i32]}> : (!spirv.struct<(i8, vector<2xf32>)>) -> f32

// picks component 4 of 4
// with %v: vector<2xf32>
spirv.VectorShuffle [-1 : i32, «3|4» : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>

// 'Workgroup' or 'Subgroup'
// with
spirv.GroupNonUniformElect <«Workgroup|Device»> : i1

// power of two
// with %a: i32
%n = spirv.Constant «4|6» : i32
spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %a cluster_size(%n) : i32, i32 -> i32

// only one ordering
// with
"spirv.MemoryBarrier"() <{memory_scope = #spirv.scope<Device>, memory_semantics = #spirv.memory_semantics<«Release|Acquire|Release»>}> : () -> ()

// pointed to by
// with %p: !spirv.ptr<«i32|i64», Workgroup>
"spirv.AtomicIIncrement"(%p) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>}> : (!spirv.ptr<«i32|i64», Workgroup>) -> i32

// 'Aligned'
// with %p: !spirv.ptr<i8, Function>
"spirv.Load"(%p) <{alignment = 4 : i32, memory_access = #spirv.memory_access<«Aligned|Volatile»>}> : (!spirv.ptr<i8, Function>) -> i8

// index into a struct
// with %p: !spirv.ptr<!spirv.struct<(i8)>, Function>, %i: i32
%zero = spirv.Constant 0 : i32
"spirv.AccessChain"(%p, «%zero|%i») : (!spirv.ptr<!spirv.struct<(i8)>, Function>, i32) -> !spirv.ptr<i8, Function>

// storage class 'Function'
// with
spirv.Variable : !spirv.ptr<i8, «Function|Private»>

// operands and function results
spirv.func @f(%a: i8) -> «i8|i16» "None" {
  spirv.ReturnValue %a : i8
}

// only ops of spirv
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    «spirv.Constant|arith.constant» 1 : i8
    spirv.Return
  }
}

// wrong type of result
spirv.GlobalVariable @g : !spirv.ptr<i8, Private>
spirv.func @f() "None" {
  spirv.mlir.addressof @g : !spirv.ptr<«i8|i16», Private>
  spirv.Return
}

// callee inputs
spirv.func @f(%a: i8) "None" {
  spirv.FunctionCall @f(«%a|») : («i8|») -> ()
  spirv.Return
}

// operand #0 must be
// with %a: !spirv.coopmatrix<2x2x«i8|f32», Subgroup, MatrixA>
spirv.IAdd %a, %a : !spirv.coopmatrix<2x2x«i8|f32», Subgroup, MatrixA>
