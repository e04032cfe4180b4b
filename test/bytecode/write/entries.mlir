func.func private @g(i32) -> i32
func.func @f(%c: i1, %x: i32) -> i32 attributes {a.first, sym_other = 7 : i64, z.last = [1.5 : f32, @g]} {
  %0 = call @g(%x) {b.type = tensor<3xi8>, d.map = affine_map<(d0) -> (d0 + 1)>} : (i32) -> i32
  cf.cond_br %c, ^a(%0 : i32), ^a(%x : i32)
^a(%r: i32):
  %1 = arith.constant dense<[1, 2]> : vector<2xi32>
  %2 = "x.op"() {text = "kept", other = #x.y<1>} : () -> !x.t loc("name"("a.py":3:4))
  return %r : i32
}
