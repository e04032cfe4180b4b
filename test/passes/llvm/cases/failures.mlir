func.func private @abort()

// It uses up the stack.
func.func @overflow(%n: index) {
  %room = memref.alloca(%n) : memref<?xi8>
  call @overflow(%n) : (index) -> ()
  call @keep(%room) : (memref<?xi8>) -> ()
  return
}

func.func @keep(%room: memref<?xi8>) attributes {llvm.linkage = #llvm.linkage<weak>} {
  return
}
