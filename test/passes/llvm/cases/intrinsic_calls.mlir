llvm.func @f(%a: i32, %b: f32) {
  %0 = llvm.call_intrinsic "llvm.x"(%a, %b) ["t"(%b, %a : f32, i32), "u"()] {fastmathFlags = #llvm.fastmath<fast>, note}
      : (i32 {llvm.signext}, f32) -> (f32 {llvm.noundef})
  %1 = llvm.call_intrinsic "llvm.y"(%0) : (f32) -> f32
  llvm.call_intrinsic "llvm.z"() : () -> ()
  llvm.return
}
