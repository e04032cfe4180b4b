func.func private @scratch(%x: i32) -> i32 {
  %copy = scf.execute_region -> i32 {
    %own = memref.alloca() : memref<i32>
    memref.store %x, %own[] : memref<i32>
    %back = memref.load %own[] : memref<i32>
    scf.yield %back : i32
  } {kept}
  %cell = scf.execute_region -> memref<i32, strided<[], offset: ?>> {
    %new = memref.alloca() : memref<i32>
    memref.store %copy, %new[] : memref<i32>
    %view = memref.cast %new : memref<i32> to memref<i32, strided<[], offset: ?>>
    scf.yield %view : memref<i32, strided<[], offset: ?>>
  } {escapes}
  %result = memref.load %cell[] : memref<i32, strided<[], offset: ?>>
  return %result : i32
}
func.func private @through(%x: i32) -> i32 {
  %r = call @scratch(%x) : (i32) -> i32
  return %r : i32
}

// The calls that are marked `stays` may run any number of times.
func.func @once(%x: i32, %c: i1) {
  scf.if %c {
    func.call @through(%x) : (i32) -> i32
  }
  return
}
func.func @structured(%x: i32, %n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      func.call @through(%x) {stays} : (i32) -> i32
    }
  }
  return
}
func.func @branching(%x: i32, %c: i1) {
  call @scratch(%x) : (i32) -> i32
  cf.br ^again
^again:
  call @scratch(%x) {stays} : (i32) -> i32
  cf.cond_br %c, ^again, ^done
^done:
  return
}
func.func @recursive(%x: i32) {
  %y = call @scratch(%x) {stays} : (i32) -> i32
  call @recursive(%y) {stays} : (i32) -> ()
  return
}
