!tile = memref<64xvector<4xf16>>
!h4 = vector<4xf16>
func.func @kernel(%n: index, %x: !h4, %far: memref<64xvector<4xf16>, 1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = "toy.tile"() : () -> !tile
  %t = "toy.tile"() : () -> !tile
  %u = "toy.alias"(%s) : (!tile) -> !tile
  scf.for %i = %c0 to %n step %c1 {
    "toy.put"(%x, %s, %i) : (!h4, !tile, index) -> ()
    %other = "toy.get"(%t, %i) : (!tile, index) -> !h4
    %same = "toy.get"(%u, %c0) : (!tile, index) -> !h4
    "toy.sync"() : () -> ()
    %global = "toy.get"(%far, %i) : (memref<64xvector<4xf16>, 1>, index) -> !h4
    %sum = "toy.product.32x32x8"(%x, %x) : (!h4, !h4) -> vector<16xf32>
  }
  return
}
