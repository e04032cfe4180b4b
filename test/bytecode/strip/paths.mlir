#file = #llvm.di_file<"secret.c" in "/secret/source">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "some cc",
                              isOptimized = false, emissionKind = Full, splitDebugFilename = "/secret/a.dwo">
#module = #llvm.di_module<file = #file, name = "geometry", includePath = "/secret/include", apinotes = "secret.notes">
module attributes {
  t.debug = [#unit, #module],
  t.loop = #llvm.loop_annotation<startLoc = loc(fused["/secret/a.c":1:1, "/secret/b.c":2:2])>,
  t.inside = #x.origin<loc("/secret/a.py":1:2), #llvm.di_file<"secret.c" in "">>,
  t.lookalikes = [#x.tile<loc(3, 4)>, #x.lookup<"key" in "table">, "jit(f)/jit(main)/add", "a/b"]
} {
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(cse,transform-preload-library{transform-library-paths=secret.mlir},canonicalize{x=\"/secret/a b\" top-down=true})"
    }
  }
#-}
