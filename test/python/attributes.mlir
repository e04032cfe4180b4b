"x.op"() {
  yes = true, small = -3 : i8, byte = 200 : ui8, top = 18446744073709551615 : ui64,
  wide = -1267650600228229401496703205376 : i128, odd = -5 : si65, high = 340282366920938463463374607431768211455 : ui128,
  real = 0.5 : f16, text = "caf\C3\A9\FF", symbol = @outer::@inner, type = tensor<2x?xf32>, unit,
  list = [1, "two"], table = {one = 1}, numbers = array<i32: 4, 5>, map = affine_map<(d0) -> (d0)>
} : () -> () loc("outer"(callsite("a.py":3:4 at "b.py":5:6)))
"x.other"() : () -> () loc(unknown)
