func.func @f(%size: index) {
  %from = memref.alloc(%size) : memref<?x16x8xf64, 3>
  %to = memref.alloc(%size) : memref<?x16x8xf64, 3>
  memref.copy %from, %to : memref<?x16x8xf64, 3> to memref<?x16x8xf64, 3>
  return
}
