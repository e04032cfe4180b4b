!p = !ptr.ptr<#ptr.generic_space>
!m = memref<f32, #ptr.generic_space>

func.func private @blocks(tensor<2x4x!quant.uniform<i8:f32:{0:1, 1:2}, {{2.0:10, 0.1}, {0.5:-1, 4.0}}>>,
                          tensor<2x!quant.uniform<u4<1:9>:f16:{0:1}, {0.3:2, 0.3:2}>>,
                          tensor<1x2x2x!quant.uniform<i16:bf16:{2:1}, {{{1.5:-300, 2.0}}}>>)

func.func @pointers(%m: !m, %k: index, %ks: vector<4xindex>, %mask: vector<4xi1>, %v: vector<4xf32>)
    attributes {layout = #ptr.spec<size = 64, abi = 32, preferred = 64, index = 4294967295>,
                stored = !quant.uniform<si8:f32, 0.5>} {
  %p = ptr.to_ptr %m : !m -> !p
  %d = ptr.get_metadata %m : !m
  %with = ptr.from_ptr %p metadata %d : !p -> !m
  %without = ptr.from_ptr %p : !p -> !m
  %null = ptr.constant #ptr.null : !p
  %fixed = ptr.constant #ptr.address<0xFFFFFFFFFFFFF000> : !p
  %next = ptr.ptr_add inbounds %p, %k : !p, index
  %many = ptr.ptr_add %p, %ks : !p, vector<4xindex>
  %more = ptr.ptr_add nuw %many, %k : vector<4x!p>, index
  %gap = ptr.ptr_diff nuw | nsw %next, %p : !p -> i64
  %size = ptr.type_offset f32 : index
  %x = ptr.load volatile %p atomic syncscope("agent") acquire nontemporal invariant alignment = 4 : !p -> f32
  %y = ptr.load %p : !p -> f32
  ptr.store %x, %next invariant_group alignment = 8 : f32, !p
  %g = ptr.gather %many, %mask, %v alignment = 16 : vector<4x!p> -> vector<4xf32>
  ptr.scatter %g, %more, %mask : vector<4xf32>, vector<4x!p>
  %l = ptr.masked_load %p, %mask, %v : !p -> vector<4xf32>
  ptr.masked_store %l, %p, %mask alignment = 4 : vector<4xf32>, !p
  return
}

func.func @messages(%b: memref<4xf32>, %n: i32) {
  %status = mpi.init : !mpi.retval
  %world = mpi.comm_world : !mpi.comm
  %r:2 = mpi.comm_rank(%world) : !mpi.retval, i32
  %count = mpi.comm_size(%world) : i32
  %half = mpi.comm_split(%world, %n, %n) : !mpi.comm
  %request = mpi.isend(%b, %n, %n, %half) : memref<4xf32>, i32, i32 -> !mpi.request
  mpi.wait(%request) : !mpi.request
  mpi.allreduce(%b, %b, MPI_SUM, %world) : memref<4xf32>, memref<4xf32>
  %ok = mpi.retval_check %status = <MPI_SUCCESS> : i1
  return
}
