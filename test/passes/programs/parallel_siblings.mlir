!grid = memref<4x4xf32>
func.func @f(%a: !grid {llvm.noalias}, %b: !grid {llvm.noalias}, %c: !grid, %x: f32) {
  scf.forall (%i, %j) in (4, 4) {
    memref.store %x, %a[%i, %j] : !grid
  } {fills}
  scf.forall (%i, %j) in (4, 4) {
    %y = memref.load %a[%i, %j] : !grid
    memref.store %y, %b[%i, %j] : !grid
  } {copies}
  scf.forall (%i, %j) in (4, 4) {
    %y = memref.load %a[%j, %i] : !grid
    memref.store %y, %c[%i, %j] : !grid
  } {transposes}
  return
}
