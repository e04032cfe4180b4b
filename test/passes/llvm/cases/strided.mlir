// Scatters into and gathers from every other element, with a stride that only the descriptor knows.
!view = memref<4xi32, strided<[?]>>
memref.global "private" @table : memref<8xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 7]>

func.func @main(%stride: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<8xi32>
  %view = memref.subview %table[0] [4] [%stride] : memref<8xi32> to !view
  %offsets = arith.constant dense<[2, -1]> : vector<2xi8>
  %all = arith.constant dense<true> : vector<2xi1>
  %new = arith.constant dense<[60, 50]> : vector<2xi32>
  %old = vector.gather %view[%c1] [%offsets], %all, %new
    : !view, vector<2xi8>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  vector.scatter %view[%c1] [%offsets], %all, %new : !view, vector<2xi8>, vector<2xi1>, vector<2xi32>
  %whole = vector.load %table[%c0] : memref<8xi32>, vector<8xi32>
  vector.print %old : vector<2xi32>
  vector.print %whole : vector<8xi32>
  return
}
