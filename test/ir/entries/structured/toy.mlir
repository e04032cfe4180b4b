module attributes {
  t.origin = #toy.origin<line = 0x10, file = "/home/a.py", access = write | read, callers = @f, @g::@h, weight = 2.5>,
  t.plain = #toy.origin<file = "b", line = 18446744073709551615, access = none>,
  t.number = #toy.number<-3> : i8
} {
  func.func private @f(!toy.tile<4x?xf32, row>, !toy.tile<2xtile<!toy.bit, column>>)
}
