// A loop that fills one half of an LDS buffer straight from global memory while it reads the other. Its function
// stands in an op of unknown meaning, and gets its memory from another.
!bytes = memref<2048xi8, #gpu.address_space<workgroup>>
!half = memref<1024xi8, #gpu.address_space<workgroup>>
!fat = memref<4096xi8, #amdgpu.address_space<fat_raw_buffer>>
!f4 = vector<32xf4E2M1FN>
"host.executable"() ({
  builtin.module {
    func.func @kernel(%binding: !host.binding, %n: index, %scale: f8E8M0FNU) -> vector<4xf32> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c1024 = arith.constant 1024 : index
      %zero = arith.constant dense<0.0> : vector<4xf32>
      %lane = gpu.thread_id x
      %lds = memref.alloc() : !bytes
      %front = memref.view %lds[%c0][] : !bytes to !half
      %back = memref.view %lds[%c1024][] : !bytes to !half
      %plain = "host.buffer"(%binding) : (!host.binding) -> memref<4096xi8>
      %fat = amdgpu.fat_raw_buffer_cast %plain : memref<4096xi8> to !fat
      %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %zero) -> vector<4xf32> {
        amdgpu.gather_to_lds %fat[%i], %back[%c0] : vector<16xi8>, !fat, !half
        %far = vector.load %fat[%lane] : !fat, vector<16xi8>
        %near = vector.load %front[%lane] : !half, vector<16xi8>
        %early = vector.load %back[%lane] : !half, vector<16xi8>
        amdgpu.memory_counter_wait load(1)
        rocdl.s.barrier
        %late = vector.load %back[%lane] : !half, vector<16xi8>
        %later = vector.load %fat[%i] : !fat, vector<16xi8>
        %a = vector.bitcast %near : vector<16xi8> to !f4
        %b = vector.bitcast %far : vector<16xi8> to !f4
        %next = amdgpu.scaled_mfma 16x16x128 (%scale[0] * %a) * (%scale[0] * %b) + %acc
            : f8E8M0FNU, !f4, f8E8M0FNU, !f4, vector<4xf32>
        scf.yield %next : vector<4xf32>
      }
      return %sum : vector<4xf32>
    }
  }
}) : () -> ()
