// In each function, `meets` says when the op marked `first` may touch what the one marked `second` does: in an
// earlier trip of the outer loop (<), in the same (=), or in a later one (>).
!row = memref<64xf32>
!lds = memref<64xf32, #gpu.address_space<workgroup>>
!tile = memref<4xf32, strided<[1], offset: ?>>
memref.global @left : !row
memref.global @right : !row
func.func private @keep(!row)
func.func private @give() -> !row
func.func @two_arguments(%n: index, %x: f32, %a: !row, %b: !row) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %b[%i] {second} : !row
  }
  return
}
func.func @an_argument_with_noalias(%n: index, %x: f32, %a: !row {llvm.noalias}, %b: !row) attributes {meets = ""} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %b[%i] {second} : !row
  }
  return
}
func.func @distinct_objects(%n: index, %x: f32, %a: !row, %b: !row) attributes {meets = ""} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p:2 = memref.distinct_objects %a, %b : !row, !row
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %p#0[%i] {first} : !row
    memref.store %x, %p#1[%i] {second} : !row
  }
  return
}
func.func @an_allocation_and_an_argument(%n: index, %x: f32, %a: !row) attributes {meets = ""} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : !row
  func.call @keep(%b) : (!row) -> ()
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %b[%i] {second} : !row
  }
  return
}
func.func @an_allocation_and_a_result(%n: index, %x: f32) attributes {meets = ""} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : !row
  %b = func.call @give() : () -> !row
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %b[%i] {second} : !row
  }
  return
}
func.func @an_allocation_that_escaped(%n: index, %x: f32) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : !row
  func.call @keep(%a) : (!row) -> ()
  %b = func.call @give() : () -> !row
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %b[%i] {second} : !row
  }
  return
}
func.func @a_choice_of_allocations(%n: index, %x: f32, %c: i1) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : !row
  %b = memref.alloc() : !row
  %s = arith.select %c, %a, %b : !row
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %s[%i] {second} : !row
  }
  return
}
func.func @an_allocation_in_each_trip(%n: index, %x: f32) attributes {meets = "="} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %a = memref.alloca() : !row
    memref.store %x, %a[%c0] {first} : !row
    memref.store %x, %a[%c0] {second} : !row
  }
  return
}
func.func @two_globals(%n: index, %x: f32) attributes {meets = ""} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.get_global @left : !row
  %b = memref.get_global @right : !row
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %b[%i] {second} : !row
  }
  return
}
func.func @one_global_twice(%n: index, %x: f32) attributes {meets = "="} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %a = memref.get_global @left : !row
    %b = memref.get_global @left : !row
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %b[%i] {second} : !row
  }
  return
}
func.func @a_global_and_an_argument(%n: index, %x: f32, %b: !row) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.get_global @left : !row
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %b[%i] {second} : !row
  }
  return
}
func.func @two_spaces(%n: index, %x: f32, %a: !lds, %b: memref<64xf32, 1>) attributes {meets = ""} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !lds
    memref.store %x, %b[%i] {second} : memref<64xf32, 1>
  }
  return
}
func.func @a_cast_of_the_space(%n: index, %x: f32, %a: !lds) attributes {meets = "="} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.memory_space_cast %a : !lds to !row
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] {first} : !lds
    memref.store %x, %b[%i] {second} : !row
  }
  return
}
func.func @the_next_element(%n: index, %x: f32, %a: !row) attributes {meets = ">"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %c1 : index
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %a[%j] {second} : !row
  }
  return
}
func.func @the_element_before(%n: index, %x: f32, %a: !row) attributes {meets = "<"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = affine.apply affine_map<(d0) -> (d0 - 1)>(%i)
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %a[%j] {second} : !row
  }
  return
}
func.func @even_and_odd(%n: index, %x: f32, %a: !row) attributes {meets = ""} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.shli %i, %c1 : index
    %k = arith.addi %j, %c1 : index
    memref.store %x, %a[%j] {first} : !row
    memref.store %x, %a[%k] {second} : !row
  }
  return
}
func.func @an_unknown_offset(%n: index, %x: f32, %a: !row) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %n : index
    memref.store %x, %a[%i] {first} : !row
    memref.store %x, %a[%j] {second} : !row
  }
  return
}
func.func @a_shared_offset(%n: index, %x: f32, %a: !row) attributes {meets = "="} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %n : index
    memref.store %x, %a[%j] {first} : !row
    memref.store %x, %a[%j] {second} : !row
  }
  return
}
func.func @a_remainder(%n: index, %x: f32, %a: !row) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.remui %i, %c2 : index
    memref.store %x, %a[%j] {first} : !row
    memref.store %x, %a[%j] {second} : !row
  }
  return
}
func.func @a_product_that_wraps(%n: index, %x: f32, %a: !row) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big = arith.constant 0x4000000000000000 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.muli %i, %big : index
    memref.store %x, %a[%j] {first} : !row
    memref.store %x, %a[%j] {second} : !row
  }
  return
}
func.func @narrow_arithmetic_that_wraps(%n: index, %x: f32, %a: !row) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %low = arith.index_cast %i : index to i2
    %j = arith.index_cast %low : i2 to index
    memref.store %x, %a[%j] {first} : !row
    memref.store %x, %a[%j] {second} : !row
  }
  return
}
func.func @vectors_one_after_the_other(%n: index, %x: f32, %a: !row, %v: vector<4xf32>) attributes {meets = "="} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c4 {
    vector.store %v, %a[%i] {first} : !row, vector<4xf32>
    vector.store %v, %a[%i] {second} : !row, vector<4xf32>
  }
  return
}
func.func @vectors_that_overlap(%n: index, %x: f32, %a: !row, %v: vector<4xf32>) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %n step %c3 {
    vector.store %v, %a[%i] {first} : !row, vector<4xf32>
    vector.store %v, %a[%i] {second} : !row, vector<4xf32>
  }
  return
}
func.func @a_transfer_down_a_column(%n: index, %x: f32, %a: memref<64x64xf32>, %v: vector<4xf32>) attributes {meets = "<="} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    vector.transfer_write %v, %a[%i, %c0] {first, permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xf32>, memref<64x64xf32>
    memref.store %x, %a[%i, %c0] {second} : memref<64x64xf32>
  }
  return
}
func.func @flat_rows(%n: index, %x: f32, %a: !row) attributes {meets = "="} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      %row = arith.muli %i, %c3 : index
      %k = arith.addi %row, %j : index
      memref.store %x, %a[%k] {first} : !row
      memref.store %x, %a[%k] {second} : !row
    }
  }
  return
}
func.func @flat_rows_that_run_over(%n: index, %x: f32, %a: !row) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      %row = arith.muli %i, %c3 : index
      %k = arith.addi %row, %j : index
      memref.store %x, %a[%k] {first} : !row
      memref.store %x, %a[%k] {second} : !row
    }
  }
  return
}
func.func @tiles(%n: index, %x: f32, %a: !row, %b: !tile {llvm.noalias}) attributes {meets = "="} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c4 {
    %t = memref.subview %a[%i][4][1] : !row to !tile
    memref.copy %b, %t {first} : !tile to !tile
    memref.store %x, %t[%c0] {second} : !tile
  }
  return
}
func.func @a_cast_that_leaves_its_tile(%n: index, %x: f32, %a: !row) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %n step %c1 {
    %t = memref.subview %a[%c8][4][1] : !row to !tile
    %all = memref.reinterpret_cast %t to offset: [0], sizes: [64], strides: [1] : !tile to !row
    memref.store %x, %all[%c0] {first} : !row
    memref.store %x, %a[%c0] {second} : !row
  }
  return
}
func.func @a_stride_of_zero(%n: index, %x: f32, %a: !row) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = memref.reinterpret_cast %a to offset: [0], sizes: [64], strides: [0] : !row to memref<64xf32, strided<[0]>>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %z[%i] {first} : memref<64xf32, strided<[0]>>
    memref.store %x, %z[%i] {second} : memref<64xf32, strided<[0]>>
  }
  return
}
func.func @views_side_by_side(%n: index, %x: f32, %a: memref<512xi8>) attributes {meets = ""} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %p = memref.view %a[%c0][] : memref<512xi8> to !row
  %q = memref.view %a[%c256][] : memref<512xi8> to !row
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %p[%i] {first} : !row
    memref.store %x, %q[%i] {second} : !row
  }
  return
}
func.func @views_that_overlap(%n: index, %x: f32, %a: memref<512xi8>) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c252 = arith.constant 252 : index
  %p = memref.view %a[%c0][] : memref<512xi8> to !row
  %q = memref.view %a[%c252][] : memref<512xi8> to !row
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %p[%i] {first} : !row
    memref.store %x, %q[%i] {second} : !row
  }
  return
}
func.func @printing_and_a_store(%n: index, %x: f32, %a: !row) attributes {meets = ""} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    vector.print %x : f32 {first}
    memref.store %x, %a[%i] {second} : !row
  }
  return
}
func.func @a_call_and_a_division(%n: index, %x: f32) attributes {meets = "<=>"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @give() {first} : () -> !row
    arith.divui %n, %n {second} : index
  }
  return
}
