func.func @bounds(%i: index, %n: index) -> index {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%i)[%n]
  %1 = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%0)[] {note}
  %2 = affine.apply affine_map<() -> (7)>()
  %3 = affine.min affine_map<()[s0, s1] -> (s0, s1, 4)>()[%n, %2] {note = 1 : i8}
  %4 = affine.max affine_map<(d0)[s0] -> (d0, s0)>(%1, %3)
  return %4 : index
}
llvm.comdat @group {
  llvm.comdat_selector @any any
}
llvm.func internal hidden local_unnamed_addr fastcc @all(%a: i32 {llvm.noundef}, ...)
    -> (!llvm.struct<(i32, ptr)> {llvm.noundef}) vscale_range(1, 16) comdat(@group::@any)
    attributes {dso_local, note, sym_visibility = "private"} {
  llvm.unreachable
}
llvm.func @variadic(...)
llvm.func extern_weak @nothing()
llvm.func @types(!llvm.ptr, vector<4x!llvm.ptr>, !llvm.array<4 x i8>, !llvm.struct<"a>, (b", (f32)>) -> !llvm.ptr<3>
