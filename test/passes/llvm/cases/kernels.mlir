// flags: --emit asm --mcpu gfx942:sramecc+:xnack-
// has: amdgcn-amd-amdhsa--gfx942:sramecc+:xnack-
gpu.module @m {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm
// has: --gfx90a:xnack+
// has: .amdhsa_code_object_version 5
gpu.module @m [#rocdl.target<chip = "gfx90a", features = "+xnack", abi = "500">] {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// refused: its module is for gfx90a, not for gfx942
gpu.module @m [#rocdl.target<chip = "gfx90a">] {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx950
// has: --gfx950
gpu.module @m [#rocdl.target<chip = "gfx90a">, #rocdl.target<chip = "gfx950">] {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942:xnack-
// refused: the target has xnack+, and xnack- is asked for
gpu.module @m [#rocdl.target<chip = "gfx942", features = "+xnack">] {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942:xnack
// refused: 'xnack' in the target id
gpu.module @m {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm
// refused: the feature '+tgsplit'
gpu.module @m [#rocdl.target<chip = "gfx942", features = "+tgsplit">] {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm
// refused: the flag 'no_wave64'
gpu.module @m [#rocdl.target<chip = "gfx942", flags = {no_wave64}>] {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm
// refused: the 'link'
gpu.module @m [#rocdl.target<chip = "gfx942", link = ["a.bc"]>] {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm
// refused: no machine table for the GPU 'gfx1100'
gpu.module @m [#rocdl.target<chip = "gfx1100">] {
  gpu.func @k() kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// refused: the attribute 'rocdl.not_invented_yet'
gpu.module @m attributes {rocdl.not_invented_yet} {}
// -----
// flags: --emit asm --mcpu gfx942
// refused: its data layout has index = 32
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} { gpu.module @m {} }
// -----
// flags: --emit llvm --mcpu gfx942
// has: "amdgpu-flat-work-group-size"="512,512"
// has: !{i32 256, i32 2, i32 1}
// has: "uniform-work-group-size"="false"
gpu.module @m {
  gpu.func @k() kernel attributes {rocdl.reqd_work_group_size = array<i32: 256, 2>, rocdl.uniform_work_group_size = false} {
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// has: "amdgpu-flat-work-group-size"="1,1024"
gpu.module @m {
  gpu.func @k() kernel attributes {rocdl.max_flat_work_group_size = 1024 : i32} {
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// refused: its 'rocdl.max_flat_work_group_size' must allow
gpu.module @m {
  gpu.func @k() kernel attributes {known_block_size = array<i32: 512, 1, 1>, rocdl.max_flat_work_group_size = 256} {
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// has: @k(ptr addrspace(1) noalias align 16 %0, ptr %1, ptr readonly %2,
gpu.module @m {
  gpu.func @k(%a: memref<4xf32, 1> {llvm.noalias, llvm.align = 16}, %b: memref<?xf32> {llvm.readonly}) kernel {
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// has: .group_segment_fixed_size: 512
gpu.module @m {
  gpu.func @k(%a: memref<f32, 1>, %i: index, %x: f32) kernel {
    %first = memref.alloc() : memref<64xf32, 3>
    %second = memref.alloc() : memref<64xf32, #gpu.address_space<workgroup>>
    %t = gpu.thread_id x
    memref.store %x, %first[%t] : memref<64xf32, 3>
    memref.store %x, %second[%t] : memref<64xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %p = memref.load %first[%i] : memref<64xf32, 3>
    %q = memref.load %second[%i] : memref<64xf32, #gpu.address_space<workgroup>>
    %sum = arith.addf %p, %q : f32
    memref.store %sum, %a[] : memref<f32, 1>
    memref.dealloc %first : memref<64xf32, 3>
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// refused: must have a static shape
gpu.module @m {
  gpu.func @k(%n: index) kernel {
    %a = memref.alloc(%n) : memref<?xf32, 3>
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// refused: must be allocated at the top of a kernel
gpu.module @m {
  gpu.func @k(%n: index) kernel {
    %first = memref.alloc() : memref<4xf32, 3>
    %last = scf.for %i = %n to %n step %n iter_args(%old = %first) -> memref<4xf32, 3> {
      %new = memref.alloc() : memref<4xf32, 3>
      scf.yield %new : memref<4xf32, 3>
    }
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// has: s.waitcnt(i32 17171)
// has: s.waitcnt(i32 49279)
// has: sched.barrier(i32 10)
// has: s.setprio(i16 1)
gpu.module @m {
  gpu.func @k() kernel {
    amdgpu.memory_counter_wait load(17) store(2) ds(3) exp(1)
    amdgpu.memory_counter_wait ds(0)
    amdgpu.sched_barrier allow = <valu|mfma_wmma>
    %one = arith.constant 1 : i16
    llvm.call_intrinsic "llvm.amdgcn.s.setprio"(%one) : (i16) -> ()
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx950
// has: buffer_load_dwordx4
// has: offen lds
// has: ds_read_b64_tr_b8
// has: v_permlane16_swap_b32
// has: swizzle(SWAP,1)
// has: buffer_store_dwordx2
gpu.module @m {
  gpu.func @k(%a: memref<4096xi8, 1>, %i: index, %j: i32) kernel {
    %t = gpu.thread_id x
    %fat = amdgpu.fat_raw_buffer_cast %a : memref<4096xi8, 1> to memref<4096xi8, #amdgpu.address_space<fat_raw_buffer>>
    %lds = memref.alloc() : memref<1024xi8, 3>
    amdgpu.gather_to_lds %fat[%t], %lds[%i] : vector<16xi8>, memref<4096xi8, #amdgpu.address_space<fat_raw_buffer>>, memref<1024xi8, 3>
    %x = amdgpu.transpose_load %lds[%t] : memref<1024xi8, 3> -> vector<8xi8>
    %y = amdgpu.permlane_swap %x 16 : vector<8xi8>
    %z = amdgpu.swizzle_bitmode %y 31 0 1 : vector<8xi8>
    amdgpu.raw_buffer_store %z -> %a[%j] : vector<8xi8> -> memref<4096xi8, 1>, i32
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// refused: gfx942 loads 1, 2 or 4 bytes a lane into LDS
gpu.module @m {
  gpu.func @k(%a: memref<4096xi8, 1>, %i: index, %j: i32) kernel {
    %t = gpu.thread_id x
    %fat = amdgpu.fat_raw_buffer_cast %a : memref<4096xi8, 1> to memref<4096xi8, #amdgpu.address_space<fat_raw_buffer>>
    %lds = memref.alloc() : memref<1024xi8, 3>
    amdgpu.gather_to_lds %fat[%t], %lds[%i] : vector<16xi8>, memref<4096xi8, #amdgpu.address_space<fat_raw_buffer>>, memref<1024xi8, 3>
    %x = amdgpu.transpose_load %lds[%t] : memref<1024xi8, 3> -> vector<8xi8>
    %y = amdgpu.permlane_swap %x 16 : vector<8xi8>
    %z = amdgpu.swizzle_bitmode %y 31 0 1 : vector<8xi8>
    amdgpu.raw_buffer_store %z -> %a[%j] : vector<8xi8> -> memref<4096xi8, 1>, i32
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// refused: gfx942 has no f8E4M3FN
gpu.module @m {
  gpu.func @k(%x: vector<8xf8E4M3FN>, %c: vector<4xf32>) kernel {
    %r = amdgpu.mfma 16x16x32 %x * %x + %c blgp = none : vector<8xf8E4M3FN>, vector<8xf8E4M3FN>, vector<4xf32>
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx950
// refused: gfx950 has no f8E5M2FNUZ
gpu.module @m {
  gpu.func @k(%x: vector<8xf8E5M2FNUZ>, %c: vector<4xf32>) kernel {
    %r = amdgpu.mfma 16x16x32 %x * %x + %c blgp = none : vector<8xf8E5M2FNUZ>, vector<8xf8E5M2FNUZ>, vector<4xf32>
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// has: mfma.f32.16x16x32.bf8.bf8(i64
gpu.module @m {
  gpu.func @k(%x: vector<8xf8E5M2FNUZ>, %c: vector<4xf32>) kernel {
    %r = amdgpu.mfma 16x16x32 %x * %x + %c blgp = none : vector<8xf8E5M2FNUZ>, vector<8xf8E5M2FNUZ>, vector<4xf32>
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx90a
// refused: gfx90a has no f8E5M2FNUZ
gpu.module @m {
  gpu.func @k(%x: vector<8xf8E5M2FNUZ>, %c: vector<4xf32>) kernel {
    %r = amdgpu.mfma 16x16x32 %x * %x + %c blgp = none : vector<8xf8E5M2FNUZ>, vector<8xf8E5M2FNUZ>, vector<4xf32>
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// refused: gfx942 has no instruction for llvm.amdgcn.mfma.f32.16x16x32.f16
gpu.module @m {
  gpu.func @k(%x: vector<8xf16>, %c: vector<4xf32>) kernel {
    %r = amdgpu.mfma 16x16x32 %x * %x + %c blgp = none : vector<8xf16>, vector<8xf16>, vector<4xf32>
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx950
// has: f8f6f4.v4i32.v6i32(
// has: %4, i32 4, i32 3, i32 0, i32
// has: smfmac.f32.16x16x32.f16(
gpu.module @m {
  gpu.func @k(%a: vector<32xf4E2M1FN>, %b: vector<32xf6E3M2FN>, %s: f8E8M0FNU, %t: vector<4xf8E8M0FNU>, %c: vector<4xf32>,
              %h: vector<4xf16>, %w: vector<8xf16>, %k: vector<4xi8>) kernel {
    %r = amdgpu.scaled_mfma 16x16x128 (%s[0] * %a) * (%t[2] * %b) + %c
        : f8E8M0FNU, vector<32xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<32xf6E3M2FN>, vector<4xf32>
    %q = amdgpu.sparse_mfma 16x16x32 %h * %w + %r sparse(%k : vector<4xi8>) : vector<4xf16>, vector<8xf16>, vector<4xf32>
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// has: v_sin_f32
// has: v_log_f32
gpu.module @m {
  gpu.func @k(%a: memref<f32, 1>, %x: f32) kernel {
    %y = math.sin %x fastmath<afn> : f32
    %z = math.log2 %y : f32
    memref.store %z, %a[] : memref<f32, 1>
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// refused: rocm-device-libs
gpu.module @m {
  gpu.func @k(%x: f32) kernel {
    %y = math.cos %x : f32
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// refused: rocm-device-libs
gpu.module @m {
  gpu.func @k(%x: f64) kernel {
    %y = math.exp %x fastmath<fast> : f64
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx950
// has: v_cvt_pk_bf8_f32
// has: v_cvt_pk_f32_bf8
gpu.module @m {
  gpu.func @k(%a: memref<2xf32, 1>, %x: f32, %i: index) kernel {
    %packed = amdgpu.packed_trunc_2xfp8 %x, %x into undef[word 1] : f32 to vector<4xf8E5M2>
    %pair = amdgpu.ext_packed_fp8 %packed[1] : vector<4xf8E5M2> to vector<2xf32>
    vector.store %pair, %a[%i] : memref<2xf32, 1>, vector<2xf32>
    gpu.return
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// refused: gfx942 has no f8E5M2;
gpu.module @m {
  gpu.func @k(%a: memref<2xf32, 1>, %x: f32, %i: index) kernel {
    %packed = amdgpu.packed_trunc_2xfp8 %x, %x into undef[word 1] : f32 to vector<4xf8E5M2>
    %pair = amdgpu.ext_packed_fp8 %packed[1] : vector<4xf8E5M2> to vector<2xf32>
    vector.store %pair, %a[%i] : memref<2xf32, 1>, vector<2xf32>
    gpu.return
  }
}
// -----
// flags: --emit llvm --mcpu gfx942
// has: define amdgpu_kernel void @k(ptr addrspace(1) %0, i64 %1)
// has: "amdgpu-flat-work-group-size"="256,256"
// has: "amdgpu-waves-per-eu"="2"
// has: @llvm.amdgcn.workgroup.id.y()
// has: getelementptr i8, ptr addrspace(1) %0, i64 64
// has: , i64 16, 2
module {
  stream.executable private @e {
    stream.executable.export public @k
    builtin.module {
      func.func @k(%b: !stream.binding, %n: index) attributes {translation_info = #iree_codegen.translation_info<pipeline = None workgroup_size = [128, 2, 1]
          subgroup_size = 64, {llvm_func_attrs = {"amdgpu-waves-per-eu" = "2"}}>} {
        %c64 = arith.constant 64 : index
        %y = stream.dispatch.workgroup.id[1] : index
        %one = stream.binding.subspan %b[%c64] : !stream.binding -> memref<f32>
        %all = stream.binding.subspan %b[%c64] : !stream.binding -> memref<?xf32, strided<[1], offset: ?>>{%n}
        %x = memref.load %one[] : memref<f32>
        memref.store %x, %all[%y] : memref<?xf32, strided<[1], offset: ?>>
        return
      }
    }
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// refused: its 'subgroup_size' must be 64
module {
  stream.executable private @e {
    stream.executable.export public @k
    builtin.module {
      func.func @k() attributes {translation_info = #iree_codegen.translation_info<None subgroup_size = 32>} {
        return
      }
    }
  }
}
// -----
// flags: --emit asm --mcpu gfx942
// refused: must have the pipeline None
module {
  stream.executable private @e {
    stream.executable.export public @k
    builtin.module {
      func.func @k() attributes {translation_info = #iree_codegen.translation_info<LLVMGPUTileAndFuse>} {
        return
      }
    }
  }
}
