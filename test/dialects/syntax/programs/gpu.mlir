module attributes {gpu.container_module} {
  gpu.module @kernels [#rocdl.target<chip = "gfx942", O = 2>] {
    gpu.func @kernel(%x: f32 {a.b}) workgroup(%w: memref<2xf32, 3> {a.c}) private(%p: memref<2xf32, 5>) kernel
        attributes {known_block_size = array<i32: 1, 1, 1>} {
      %0 = gpu.thread_id x upper_bound 64
      %1 = gpu.cluster_dim_blocks y
      %2 = gpu.all_reduce add %x uniform {} : (f32) -> f32
      %3 = gpu.all_reduce %x {
      ^bb0(%left: f32, %right: f32):
        gpu.yield %left : f32
      } : (f32) -> f32
      %4 = gpu.subgroup_reduce mul %x cluster(size = 4, stride = 2) : (f32) -> f32
      %5 = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16 x 16 x f32,"COp">
      gpu.printf "%f", %x : f32
      gpu.return
    }
  }
  gpu.binary @blob <#gpu.select_object<1>> [#gpu.object<#rocdl.target<O=3>, fatbin = "a">,
      #gpu.object<#rocdl.target, properties = {b, a}, kernels = #gpu.kernel_table<[#gpu.kernel_metadata<"k", ()->()>]>, bin = "b">]
  func.func @host(%n: index, %i: i32, %x: f32) {
    %0 = gpu.wait async
    %1:2 = gpu.alloc async [%0] (%n) : memref<?xf32>
    %2 = gpu.launch async [%1#1] clusters(%c0, %c1, %c2) in (%c3 = %n, %c4 = %n, %c5 = %n)
        blocks(%b0, %b1, %b2) in (%b3 = %n, %b4 = %n, %b5 = %n)
        threads(%t0, %t1, %t2) in (%t3 = %n, %t4 = %n, %t5 = %n) dynamic_shared_memory_size %i
        module(@m) function(@f) workgroup(%w: memref<2xf32, 3>) private(%p: memref<2xf32, 5>) {
      "some.use"(%c0, %c3, %b1, %b4, %t2, %t5, %p) : (index, index, index, index, index, index, memref<2xf32, 5>) -> ()
      gpu.terminator
    } {note}
    gpu.launch_func @kernels::@kernel clusters in (%i, %i, %i) blocks in (%i, %i, %i) threads in (%i, %i, %i) : i32
        args(%x : f32)
    %3 = gpu.warp_execute_on_lane_0(%n)[32] args(%x : f32) -> f32 {
    ^bb0(%y: f32):
      gpu.yield %y : f32
    }
    gpu.warp_execute_on_lane_0(%n)[32] {
    }
    return
  }
  func.func @amd(%m: memref<8xf32>, %i: i32, %x: f32, %acc: vector<4xf32>, %resource: vector<4xi32>,
                 %shared: !llvm.ptr<3>) {
    %0 = amdgpu.mfma 16x16x4 %x * %x + %acc {cbsz = 0 : i32} blgp = bcast_first_32 : f32, f32, vector<4xf32>
    %1 = amdgpu.fat_raw_buffer_cast %m resetOffset boundsCheck(false)
        : memref<8xf32> to memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>
    %2 = amdgpu.raw_buffer_load %m[%i] : memref<8xf32>, i32 -> f32
    amdgpu.sched_barrier allow = <salu | valu>
    amdgpu.memory_counter_wait ds(1) load(2)
    %3 = rocdl.raw.buffer.load %resource, %i, %i, %i : f32
    rocdl.raw.buffer.store %x, %resource, %i, %i, %i : f32
    %4 = rocdl.workitem.id.x range <i32, 0, 64> : i32
    rocdl.sched.group.barrier 8, 1, 0
    %5 = rocdl.ds.read.tr4.b64 %shared : <3> -> vector<2xi32>
    %6 = rocdl.permlane16.swap %i, %i, 0, -1 : (i32, i32) -> !llvm.struct<(i32, i32)>
    return
  }
}
