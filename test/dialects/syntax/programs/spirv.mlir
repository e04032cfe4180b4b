!pair = !spirv.struct<(i32, i32)>
!picture = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>
!storage = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>
!tile = !spirv.coopmatrix<8 x 16 x f16, Subgroup, MatrixA>
!layer = !spirv.arm.tensor<2x3xi8>

func.func private @types(
  !spirv.array<4xf32>, !spirv.array<2 x !spirv.array< 3 x i8 , stride = 1>, stride=4>, !spirv.rtarray<i1>,
  !spirv.rtarray<vector<2xbf16>, stride = 4>, !spirv.matrix<3xvector<2xf32>>, !tile,
  !spirv.sampled_image<!picture>, !spirv.arm.tensor<*xi32>, !spirv.arm.tensor<?x?xf32>, !spirv.struct<()>,
  !spirv.struct<blank, ()>, !spirv.struct<(f32 [0], i32 [4, NonReadable, NonWritable]), Block>,
  !spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [MatrixStride = 8, ColMajor], i8), Block, Restrict>,
  !spirv.struct<(f32 [Location = 1, Flat]), GLSLShared, BufferBlock>,
  !spirv.struct<node, (i32, !spirv.ptr<!spirv.struct<node>, StorageBuffer>)>)

module @small attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [], []>,
    #spirv.resource_limits<subgroup_size = 32, max_compute_workgroup_size = [128 : i32, 128 : i32, 64 : i32]>>} {}
module @vendor attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, api=Vulkan, AMD,
    #spirv.resource_limits<max_compute_workgroup_size = [128, 128, 64]>>} {}
module @kind attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, ARM:IntegratedGPU,
    #spirv.resource_limits<min_subgroup_size = 0>>} {}
module @device attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Kernel, Addresses], [SPV_KHR_8bit_storage, SPV_KHR_16bit_storage]>, api = OpenCL,
    Intel:DiscreteGPU:0x56a0, #spirv.resource_limits<cooperative_matrix_properties_khr = [
      #spirv.coop_matrix_props_khr<m_size = 8, n_size = 8, k_size = 32, a_type = i8, b_type = i8, c_type = i32,
                                   result_type = i32, acc_sat = true, scope = <Subgroup>>]>>} {}

spirv.module Logical GLSL450 {}

spirv.module @shader Physical64 Vulkan requires #spirv.vce<v1.5, [Shader, Linkage], [SPV_KHR_vulkan_memory_model]>
    attributes {note = 1} {
  spirv.GlobalVariable @plain : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @bound bind(1, 2) {aliased} : !spirv.ptr<!pair, StorageBuffer>
  spirv.GlobalVariable @half {binding = 3 : i32} : !spirv.ptr<!pair, StorageBuffer>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @"odd name" {location = 2 : i32} : !spirv.ptr<f32, Output>
  spirv.GlobalVariable @shared {linkage_attributes = #spirv.linkage_attributes<linkage_name = "s", linkage_type = <Import>>}
    : !spirv.ptr<f32, Private>
  spirv.SpecConstant @flag = true
  spirv.SpecConstant @size spec_id(7) = 64 : i32
  spirv.SpecConstant @scale = 0.5 : f32
  spirv.GlobalVariable @copy initializer(@scale) : !spirv.ptr<f32, Private>
  spirv.SpecConstantComposite @both (@size, @size) : !pair
  spirv.EXT.SpecConstantCompositeReplicate @many (@scale) : vector<4xf32>

  spirv.func @declared(i32 {spirv.decoration = #spirv.decoration<RelaxedPrecision>}) -> f32 "Pure|DontInline"
    attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "d", linkage_type = <Import>>}

  spirv.func @main(%n: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>},
                   %p: !spirv.ptr<!pair, Uniform> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2)>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %odd = spirv.mlir.addressof @"odd name" : !spirv.ptr<f32, Output>
    %size = spirv.mlir.referenceof @size : i32
    %twice = spirv.SpecConstantOperation wraps "spirv.IAdd"(%size, %size) : (i32, i32) -> i32
    %part = spirv.mlir.referenceof @both : !pair
    %first = spirv.SpecConstantOperation wraps "spirv.CompositeExtract"(%part) <{indices = [0 : i32]}> : (!pair) -> i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.EntryPoint "Fragment" @main, @id, @"odd name"
  spirv.ExecutionMode @main "ContractionOff"
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1

  spirv.func @constants() "Inline" {
    %0 = spirv.Constant true
    %1 = spirv.Constant false
    %2 = spirv.Constant -3 : i32
    %3 = spirv.Constant 200 : ui8
    %4 = spirv.Constant -4 : si16
    %5 = spirv.Constant 5
    %6 = spirv.Constant 1.5 : f16
    %7 = spirv.Constant 2.5
    %8 = spirv.Constant dense<[1, 2]> : vector<2xi32>
    %9 = spirv.Constant dense<1.0> : vector<3xf32>
    %10 = spirv.Constant dense<true> : vector<2xi1>
    %11 = spirv.Constant dense<1> : tensor<2x3xi32> : !spirv.array<2 x !spirv.array<3 x i32>>
    %12 = spirv.Constant [dense<3.0> : vector<2xf32>] : !spirv.array<1 x vector<2xf32>>
    %13 = spirv.Constant dense<[[1, 2, 3], [4, 5, 6]]> : !layer
    %14 = spirv.Constant dense<1.0> : !tile
    %15 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : vector<2xi32>
    spirv.Return
  }

  spirv.func @memory(%x: f32, %i: i32, %counter: !spirv.ptr<i32, Workgroup>, %sum: !spirv.ptr<f32, StorageBuffer>) "None" {
    %a = spirv.Variable : !spirv.ptr<f32, Function>
    %one = spirv.Constant 1.0 : f32
    %b = spirv.Variable init(%one) {note} : !spirv.ptr<f32, Function>
    %0 = spirv.Load "Function" %a : f32
    %1 = spirv.Load "Function" %a ["Volatile"] {note} : f32
    %2 = spirv.Load "Function" %a ["Volatile|Aligned", 4] : f32
    %3 = spirv.Load "Function" %a ["None"] : f32
    spirv.Store "Function" %a, %x : f32
    spirv.Store "Function" %a, %x ["Aligned", 8] : f32
    spirv.CopyMemory "Function" %a, "StorageBuffer" %sum : f32
    spirv.CopyMemory "Function" %a, "Function" %b ["Volatile"], ["Volatile"] : f32
    spirv.CopyMemory "Function" %a, "Function" %b ["Aligned", 4], ["Aligned", 8] : f32
    %4 = spirv.AtomicIAdd <Workgroup> <Acquire|UniformMemory> %counter, %i : !spirv.ptr<i32, Workgroup>
    %5 = spirv.AtomicIIncrement <Device> <None> %counter : !spirv.ptr<i32, Workgroup>
    %6 = spirv.AtomicCompareExchange <Workgroup> <Release> <Acquire> %counter, %i, %4 : !spirv.ptr<i32, Workgroup>
    %7 = spirv.EXT.AtomicFAdd <Device> <None> %sum, %x : !spirv.ptr<f32, StorageBuffer>
    spirv.Return
  }

  spirv.func @values(%x: f32, %i: i32, %v: vector<2xi32>, %m: !spirv.matrix<2 x vector<3xf32>>, %t: !tile,
                     %s: !spirv.struct<(i32 [0], !spirv.array<4 x vector<2xf32>, stride=8> [8])>) "None" {
    %0 = spirv.CompositeExtract %s[1 : i32, 3 : i32, 0 : i32] : !spirv.struct<(i32 [0], !spirv.array<4 x vector<2xf32>, stride=8> [8])>
    %1 = spirv.CompositeExtract %m[1 : i32] : !spirv.matrix<2 x vector<3xf32>>
    %2 = spirv.CompositeExtract %t[5 : i32] : !tile
    %3 = spirv.CompositeInsert %i, %v[1 : i32] : i32 into vector<2xi32>
    %4 = spirv.IAddCarry %i, %i : !pair
    %5 = spirv.ISubBorrow {note} %i, %i : !pair
    %6 = spirv.SMulExtended %v, %v : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
    %7 = spirv.UMulExtended %i, %i : !pair
    %8 = spirv.GL.FClamp %x, %x, %0 : f32
    %9 = spirv.GL.Fma %x, %x, %8 {note} : f32
    %10 = spirv.GL.SClamp %v, %v, %v : vector<2xi32>
    %11 = spirv.GL.UClamp %i, %i, %i : i32
    %12 = spirv.IEqual %v, %v : vector<2xi32>
    %13 = spirv.FAdd %t, %t : !tile
    %14 = spirv.MatrixTimesScalar %m, %x : !spirv.matrix<2 x vector<3xf32>>, f32
    spirv.Return
  }

  spirv.func @images(%sampled: !spirv.sampled_image<!picture>, %image: !storage, %at: vector<2xf32>,
                     %whole: vector<2xi32>, %x: f32) "None" {
    %0 = spirv.Image %sampled : !spirv.sampled_image<!picture>
    %1 = spirv.ImageRead %image, %whole : !storage, vector<2xi32> -> vector<4xf32>
    spirv.ImageWrite %image, %whole, %1 : !storage, vector<2xi32>, vector<4xf32>
    %2 = spirv.ImageSampleExplicitLod %sampled, %at ["Lod"], %x
      : !spirv.sampled_image<!picture>, vector<2xf32>, f32 -> vector<4xf32>
    %3 = spirv.ImageSampleImplicitLod %sampled, %at ["None"] : !spirv.sampled_image<!picture>, vector<2xf32> -> vector<4xf32>
    spirv.Return
  }

  spirv.func @control(%c: i1, %i: i32) -> i32 "None" {
    spirv.mlir.selection {}
    spirv.mlir.loop control(Unroll) {}
    %0 = spirv.mlir.selection control(Flatten) -> i32 {
      spirv.BranchConditional %c [3, 5], ^then, ^merge(%i : i32)
    ^then:
      spirv.Branch ^merge(%i : i32)
    ^merge(%r: i32):
      spirv.mlir.merge %r : i32
    }
    %1:2 = spirv.mlir.loop -> i32, i1 {
      spirv.Branch ^header(%i : i32)
    ^header(%n: i32):
      spirv.BranchConditional %c, ^body(%n, %c : i32, i1), ^merge
    ^body(%m: i32, %d: i1):
      spirv.Branch ^continue
    ^continue:
      spirv.Branch ^header(%m : i32)
    ^merge:
      spirv.mlir.merge %n, %c : i32, i1
    }
    spirv.Switch %i : i32, [
      default: ^next
    ]
  ^next:
    spirv.Switch %i : i32, [
      default: ^end(%i : i32),
      -1: ^end(%0 : i32),
      4: ^next
    ]
  ^end(%result: i32):
    spirv.ReturnValue %result : i32
  }
}
