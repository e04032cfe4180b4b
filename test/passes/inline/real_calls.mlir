#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
func.func private @by_value(%p: !llvm.ptr {llvm.byval = i32}, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  return
}
func.func @weak() -> i32 attributes {llvm.linkage = #llvm.linkage<weak>} {
  %one = arith.constant 1 : i32
  return %one : i32
}
func.func @weak_odr() -> i32 attributes {llvm.linkage = #llvm.linkage<weak_odr>} {
  %two = arith.constant 2 : i32
  return %two : i32
}
func.func private @variadic(%list: !llvm.ptr) attributes {func.varargs = true} {
  "llvm.intr.vastart"(%list) : (!llvm.ptr) -> ()
  return
}
func.func private @scoped(%from: !llvm.ptr, %to: !llvm.ptr) {
  %x = llvm.load %from {alias_scopes = [#scope]} : !llvm.ptr -> i32
  llvm.store %x, %to {noalias_scopes = [#scope]} : i32, !llvm.ptr
  return
}
func.func @main(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) -> (i32, i32) {
  call @by_value(%p, %x) : (!llvm.ptr, i32) -> ()
  call @variadic(%q) : (!llvm.ptr) -> ()
  call @scoped(%p, %q) : (!llvm.ptr, !llvm.ptr) -> ()
  call @scoped(%q, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  %a = call @weak() : () -> i32
  %b = call @weak_odr() : () -> i32
  return %a, %b : i32, i32
}
