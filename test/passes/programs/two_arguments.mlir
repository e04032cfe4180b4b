func.func @square(%from: memref<8xi32>, %to: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %x = memref.load %from[%i] : memref<8xi32>
    %y = arith.muli %x, %x : i32
    memref.store %y, %to[%i] : memref<8xi32>
  }
  return
}
