func.func private @mark() { "toy.here"() : () -> () return }
func.func private @note(%m: memref<4xi32>, %i: index, %x: i32) {
  "toy.put"(%x, %m, %i) : (i32, memref<4xi32>, index) -> ()
  return
}
func.func @main(%m: memref<4xi32>, %i: index, %x: i32, %c: i1) {
  %two = arith.constant 2 : i32
  %a = "toy.get"(%m, %i) : (memref<4xi32>, index) -> i32
  %b = "toy.get"(%m, %i) : (memref<4xi32>, index) -> i32
  "toy.put"(%b, %m, %i) : (i32, memref<4xi32>, index) -> ()
  %d = "toy.get"(%m, %i) : (memref<4xi32>, index) -> i32
  "toy.sync"() : () -> ()
  %all = "toy.neighbour"(%x) : (i32) -> i32
  "toy.repeat"() ({
    %safe = "toy.quotient"(%a, %two) {safe} : (i32, i32) -> i32
    %risky = "toy.quotient"(%d, %all) {risky} : (i32, i32) -> i32
    %some = "toy.neighbour"(%x) {some} : (i32) -> i32
    "test.use"(%safe, %risky, %some) : (i32, i32, i32) -> ()
    func.call @note(%m, %i, %x) : (memref<4xi32>, index, i32) -> ()
  }) : () -> ()
  "toy.sealed"() ({
    func.call @note(%m, %i, %x) {sealed} : (memref<4xi32>, index, i32) -> ()
  }) : () -> ()
  func.call @mark() {immovable} : () -> ()
  return
}
