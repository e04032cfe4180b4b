!halves = !llvm.struct<(vector<2xf16>, vector<2xf16>)>
!floats = !llvm.struct<(f32, f32, f32, f32)>

func.func @products(%h: vector<2xf16>, %i: i32, %s: i16, %f: f32, %d: f64) {
  %0 = nvvm.mma.sync A[%h, %h] B[%h] C[%h, %h]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>, note}
    : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !halves
  %1 = nvvm.mma.sync A[%d] B[%d] C[%d, %d]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>}
    : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  %2 = nvvm.mma.sync A[%i] B[%i] C[%i, %i]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 16>,
     multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<u8>,
     intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>} : (i32, i32, i32) -> !llvm.struct<(i32, i32)>
  %3 = nvvm.mma.sp.sync A[%h, %h] B[%h, %h] C[%f, %f, %f, %f] sparseMetadata[%i] selector[%i]
    {orderedMetadata, shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (vector<2xf16>, vector<2xf16>, f32) -> !floats
  %4 = nvvm.mma.block_scale A[%i, %i, %i, %i] B[%i, %i] C[%f, %f, %f, %f] scaleA[%i, %s, %s] scaleB[%i, %s, %s]
    {shape = #nvvm.shape<m = 16, n = 8, k = 32>, multiplicandAPtxType = #nvvm.mma_type<e4m3>,
     multiplicandBPtxType = #nvvm.mma_type<e5m2>, scaleVecSize = #nvvm.scale_vec_size<x1>,
     blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>}
    : (i32, i32, f32) -> !floats
  %5 = nvvm.mma.sp.block_scale A[%i, %i, %i, %i] B[%i, %i, %i, %i] C[%f, %f, %f, %f] sparseMetadata[%i] selector[%i]
    scaleA[%i, %s, %s] scaleB[%i, %s, %s]
    {shape = #nvvm.shape<m = 16, n = 8, k = 64>, multiplicandAPtxType = #nvvm.mma_type<e3m2>,
     multiplicandBPtxType = #nvvm.mma_type<e2m3>, scaleVecSize = #nvvm.scale_vec_size<x1>, orderedMetadata,
     blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>}
    : (i32, i32, f32) -> !floats
  return
}

func.func @arm(%v: vector<[4]xf32>, %m: vector<[4]xi1>, %masks: vector<2x[8]xi1>) {
  %0 = arm_sme.outerproduct %v, %v : vector<[4]xf32>, vector<[4]xf32>
  %1 = arm_sme.outerproduct %v, %v masks(%m, %m) kind<sub> acc(%0) : vector<[4]xf32>, vector<[4]xf32>
  %2 = arm_sve.convert_to_svbool %masks : vector<2x[8]xi1>
  %3 = arm_sve.convert_from_svbool %2 : vector<2x[2]xi1>
  return
}

func.func @x86(%k: vector<16xi1>, %a: vector<16xf32>, %b: vector<8xf64>, %n: vector<8xi64>, %i: i32, %w: i16, %c: i8) {
  %0 = x86vector.avx512.mask.compress %k, %a : vector<16xf32>
  %1 = x86vector.avx512.mask.compress %k, %a, %0 : vector<16xf32>, vector<16xf32>
  %2 = x86vector.avx512.mask.rndscale %a, %i, %a, %w, %i : vector<16xf32>
  %3 = x86vector.avx512.mask.scalef %b, %b, %b, %c, %i : vector<8xf64>
  %4, %5 = x86vector.avx512.vp2intersect %n, %n : vector<8xi64>
  return
}

func.func @fences() {
  xevm.memfence <{scope = #xevm.mem_scope<workgroup>}>
  xevm.memfence <{scope = #xevm.mem_scope<device>, addrspace = #xevm.addr_space<shared>}> {note}
  return
}

func.func private @descriptors(
  !xegpu.tensor_desc<8 x 16 x f32>, !xegpu.tensor_desc<?xf32>,
  !xegpu.tensor_desc<8x16xf32, #xegpu.block_tdesc_attr<memory_space = global, array_length = 1, boundary_check = true>>,
  !xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_data = [1, 1], lane_layout = [1, 16]>,
                     #xegpu.block_tdesc_attr<boundary_check = false, array_length = 2>>,
  !xegpu.tensor_desc<16xf32, #xegpu.block_tdesc_attr<memory_space = slm, array_length = 1 : i32>>,
  !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<chunk_size = 1>>,
  !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<memory_space = slm, chunk_size = 2>>,
  !xegpu.mem_desc<16 x 64 x f16>, !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<stride = [1, 16], block = [16, 16]>>)

func.func @numbers() attributes {
    single = #complex.number<:f32 1.0, 0.1>, double = #complex.number<:f64 0x7FF0000000000000, -2.0> : complex<f64>,
    brain = #complex.number<:bf16 0.3, 0.0> : complex<f64>, long = #complex.number<:f80 1.0, 0.1>} {
  %0 = complex.constant [1.0, 2.0] : complex<f64>
  %1 = complex.constant [0.5 : f32, 0.0 : f32] : complex<f32>
  return
}
