// The kernel of gemm.mlir for a depth of 2048, in the wrapper that IREE takes kernels in.
!input = memref<1024x2048xf16>
!output = memref<1024x1024xf32>
!tile = memref<4x64x8xf16, #gpu.address_space<workgroup>>
!half = vector<4xf16>
!piece = vector<8xf16>
!sums = vector<16xf32>
#translation = #iree_codegen.translation_info<pipeline = None workgroup_size = [256, 1, 1] subgroup_size = 64>

stream.executable private @gemm {
  stream.executable.export public @kernel workgroups() -> (index, index, index) {
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    stream.return %c16, %c16, %c1 : index, index, index
  }
  builtin.module {
    func.func @kernel(%a_binding: !stream.binding, %b_binding: !stream.binding, %c_binding: !stream.binding)
        attributes {translation_info = #translation} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c4 = arith.constant 4 : index
      %c8 = arith.constant 8 : index
      %c32 = arith.constant 32 : index
      %c64 = arith.constant 64 : index
      %zeros = arith.constant dense<0.0> : !sums
      %count = arith.constant 64 : index
      %a = stream.binding.subspan %a_binding[%c0] : !stream.binding -> !input
      %b = stream.binding.subspan %b_binding[%c0] : !stream.binding -> !input
      %c = stream.binding.subspan %c_binding[%c0] : !stream.binding -> !output
      %a_tile = memref.alloc() : !tile
      %b_tile = memref.alloc() : !tile
      %thread = gpu.thread_id x
      %block_x = stream.dispatch.workgroup.id[0] : index
      %block_y = stream.dispatch.workgroup.id[1] : index
      %top = arith.muli %block_x, %c64 : index
      %left = arith.muli %block_y, %c64 : index

      // Each thread copies eight numbers of each tile.
      %wave = arith.divui %thread, %c64 : index
      %lane = arith.remui %thread, %c64 : index
      %a_row = arith.addi %top, %lane : index
      %b_row = arith.addi %left, %lane : index
      %column0 = arith.muli %wave, %c8 : index
      %column1 = arith.addi %column0, %c32 : index
      %a0 = vector.load %a[%a_row, %column0] : !input, !piece
      %b0 = vector.load %b[%b_row, %column0] : !input, !piece
      vector.store %a0, %a_tile[%wave, %lane, %c0] : !tile, !piece
      vector.store %b0, %b_tile[%wave, %lane, %c0] : !tile, !piece
      %a1 = vector.load %a[%a_row, %column1] : !input, !piece
      %b1 = vector.load %b[%b_row, %column1] : !input, !piece

      // Each wave multiplies a 32 x 32 quarter.
      %place = arith.remui %lane, %c32 : index
      %near = arith.divui %lane, %c32 : index
      %far = arith.addi %near, %c2 : index
      %down = arith.divui %wave, %c2 : index
      %across = arith.remui %wave, %c2 : index
      %wave_top = arith.muli %down, %c32 : index
      %wave_left = arith.muli %across, %c32 : index
      %m = arith.addi %wave_top, %place : index
      %n = arith.addi %wave_left, %place : index

      %result:3 = scf.for %i = %c0 to %count step %c1
          iter_args(%sum0 = %zeros, %a_next = %a1, %b_next = %b1) -> (!sums, !piece, !piece) {
        amdgpu.lds_barrier
        %a_near = vector.load %a_tile[%near, %m, %c0] : !tile, !piece
        %b_near = vector.load %b_tile[%near, %n, %c0] : !tile, !piece
        %x0 = vector.shuffle %a_near, %a_near [0, 1, 2, 3] : !piece, !piece
        %y0 = vector.shuffle %b_near, %b_near [0, 1, 2, 3] : !piece, !piece
        %x1 = vector.shuffle %a_near, %a_near [4, 5, 6, 7] : !piece, !piece
        %y1 = vector.shuffle %b_near, %b_near [4, 5, 6, 7] : !piece, !piece
        %sum1 = amdgpu.mfma 32x32x8 %y0 * %x0 + %sum0 blgp = none : !half, !half, !sums
        %sum2 = amdgpu.mfma 32x32x8 %y1 * %x1 + %sum1 blgp = none : !half, !half, !sums

        %a_far = vector.load %a_tile[%far, %m, %c0] : !tile, !piece
        %b_far = vector.load %b_tile[%far, %n, %c0] : !tile, !piece
        %x2 = vector.shuffle %a_far, %a_far [0, 1, 2, 3] : !piece, !piece
        %y2 = vector.shuffle %b_far, %b_far [0, 1, 2, 3] : !piece, !piece
        %x3 = vector.shuffle %a_far, %a_far [4, 5, 6, 7] : !piece, !piece
        %y3 = vector.shuffle %b_far, %b_far [4, 5, 6, 7] : !piece, !piece
        %sum3 = amdgpu.mfma 32x32x8 %y2 * %x2 + %sum2 blgp = none : !half, !half, !sums
        %sum4 = amdgpu.mfma 32x32x8 %y3 * %x3 + %sum3 blgp = none : !half, !half, !sums

        amdgpu.lds_barrier
        vector.store %a_next, %a_tile[%wave, %lane, %c0] : !tile, !piece
        vector.store %b_next, %b_tile[%wave, %lane, %c0] : !tile, !piece
        %ahead = arith.addi %i, %c2 : index
        %inside = arith.remui %ahead, %count : index // The last two loads are not used.
        %depth = arith.muli %inside, %c32 : index
        %column = arith.addi %depth, %column0 : index
        %a_later = vector.load %a[%a_row, %column] : !input, !piece
        %b_later = vector.load %b[%b_row, %column] : !input, !piece
        scf.yield %sum4, %a_later, %b_later : !sums, !piece, !piece
      }

      // A lane holds four runs of four neighbours in one row of C.
      %row = arith.addi %top, %m : index
      %quarter = arith.addi %left, %wave_left : index
      %shift = arith.muli %near, %c4 : index
      %at0 = arith.addi %quarter, %shift : index
      %at1 = arith.addi %at0, %c8 : index
      %at2 = arith.addi %at1, %c8 : index
      %at3 = arith.addi %at2, %c8 : index
      %run0 = vector.shuffle %result#0, %result#0 [0, 1, 2, 3] : !sums, !sums
      %run1 = vector.shuffle %result#0, %result#0 [4, 5, 6, 7] : !sums, !sums
      %run2 = vector.shuffle %result#0, %result#0 [8, 9, 10, 11] : !sums, !sums
      %run3 = vector.shuffle %result#0, %result#0 [12, 13, 14, 15] : !sums, !sums
      vector.store %run0, %c[%row, %at0] : !output, vector<4xf32>
      vector.store %run1, %c[%row, %at1] : !output, vector<4xf32>
      vector.store %run2, %c[%row, %at2] : !output, vector<4xf32>
      vector.store %run3, %c[%row, %at3] : !output, vector<4xf32>
      return
    }
  }
}

func.func @main(%a_view: !hal.buffer_view, %b_view: !hal.buffer_view, %ready: !hal.fence, %done: !hal.fence)
    -> !hal.buffer_view {
  %a = hal.tensor.import wait(%ready) => %a_view : !hal.buffer_view -> tensor<1024x2048xf16>
  %b = hal.tensor.import wait(%ready) => %b_view : !hal.buffer_view -> tensor<1024x2048xf16>
  %c = flow.dispatch @gemm::@kernel(%a, %b) : (tensor<1024x2048xf16>, tensor<1024x2048xf16>) -> tensor<1024x1024xf32>
  %finished = hal.tensor.barrier join(%c : tensor<1024x1024xf32>) => %done : !hal.fence
  %c_view = hal.tensor.export %finished : tensor<1024x1024xf32> -> !hal.buffer_view
  return %c_view : !hal.buffer_view
}
