#blocked = #ttg.blocked<{sizePerThread = [1, 4], threadsPerWarp = [8, 4], warpsPerCTA = [2, 1], order = [1, 0]}>
#shared_memory = #ttg.shared_memory
#swizzled_shared = #ttg.swizzled_shared<{vec = 4, perPhase = 2, maxPhase = 2, order = [1, 0]}>
module attributes {"ttg.num-warps" = 2 : i32} {
  tt.func @stage(%arg0: tensor<32x16x!tt.ptr<f16>, #blocked>, %arg1: tensor<32x16xi1, #blocked>, %arg2: tensor<32x16xf16, #blocked>) -> tensor<16x16xf16, #blocked> {
    %0 = ttg.local_alloc : () -> !ttg.memdesc<32x16xf16, #swizzled_shared, #shared_memory, mutable>
    %1 = ttg.async_copy_global_to_local %arg0, %0 mask %arg1 other %arg2 : tensor<32x16x!tt.ptr<f16>, #blocked> -> <32x16xf16, #swizzled_shared, #shared_memory, mutable>
    %2 = ttg.async_commit_group tokens %1
    %3 = ttg.async_wait %2 {num = 0 : i32}
    ttg.barrier local
    ttg.barrier "local|global_read"
    %4 = ttg.memdesc_subslice %0[16, 0] : !ttg.memdesc<32x16xf16, #swizzled_shared, #shared_memory, mutable> -> !ttg.memdesc<16x16xf16, #swizzled_shared, #shared_memory, mutable, 32x16>
    %5 = ttg.local_load %4 token %3 : !ttg.memdesc<16x16xf16, #swizzled_shared, #shared_memory, mutable, 32x16> -> tensor<16x16xf16, #blocked>
    tt.return %5 : tensor<16x16xf16, #blocked>
  }
}
