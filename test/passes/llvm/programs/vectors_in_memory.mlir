// Each row of a vector is padded to a power of two: in a view, on the heap, in a global and through calls.
!tile = vector<2x3xi32>
memref.global "private" @tiles : memref<2xvector<2x2x3xi8>> = uninitialized

func.func @swap(%a: !tile, %b: vector<2x2x3xi8>) -> (vector<2x2x3xi8>, !tile) attributes {no_inline} {
  return %b, %a : vector<2x2x3xi8>, !tile
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c14 = arith.constant 14 : index
  %tile = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : !tile
  %cube = arith.constant dense<[[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]]> : vector<2x2x3xi8>
  %swapped:2 = call @swap(%tile, %cube) : (!tile, vector<2x2x3xi8>) -> (vector<2x2x3xi8>, !tile)

  %heap = memref.alloc() : memref<2x!tile>
  memref.store %tile, %heap[%c0] : memref<2x!tile>
  memref.store %swapped#1, %heap[%c1] : memref<2x!tile>
  %bytes = memref.alloca() {alignment = 64} : memref<64xi8>
  %view = memref.view %bytes[%c0][] : memref<64xi8> to memref<2x!tile>
  %words = memref.view %bytes[%c0][] : memref<64xi8> to memref<16xi32>
  memref.copy %heap, %view : memref<2x!tile> to memref<2x!tile>
  %first = memref.load %words[%c4] : memref<16xi32>
  %last = memref.load %words[%c14] : memref<16xi32>
  vector.print %first : i32
  vector.print %last : i32

  %global = memref.get_global @tiles : memref<2xvector<2x2x3xi8>>
  memref.store %swapped#0, %global[%c1] : memref<2xvector<2x2x3xi8>>
  %back = memref.load %global[%c1] : memref<2xvector<2x2x3xi8>>
  vector.print %back : vector<2x2x3xi8>
  return
}
