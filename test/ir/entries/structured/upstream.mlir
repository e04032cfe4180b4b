// Spellings that mlir-opt takes but does not print.
#file = #llvm.di_file<"a.c"in"/src">
#int = #llvm.di_basic_type<encoding = DW_ATE_signed, name = "int", sizeInBits = 0x20>
#unit = #llvm.di_compile_unit<file = <"a.c" in "/src">, id = distinct[7]<>, sourceLanguage = DW_LANG_C, isOptimized = false, emissionKind = None>
module attributes {
  t.types = [!llvm.array<4 x !llvm.ptr<0>>, !llvm.struct<(!llvm.ptr<3>,i32)>, !llvm.struct<"a",packed(!llvm.struct<()>)>,
             !llvm.struct<"b",opaque>, !llvm.func<!llvm.void(...)>, !llvm.func<ptr(i8,!llvm.token,...)>,
             !llvm.target<"t",!llvm.ptr,f32,1,2>, !llvm.target<"t",4>, !pdl.range< value >, !async.value< f32 >,
             !gpu.mma_matrix<16x8xf16,"AOp">, !emitc.array<2 x 3 x i8>, !quant.uniform<u4<0:15>:f32,2.0:0>],
  t.flags = [#arith.fastmath<ninf, nnan>, #arith.fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn>, #gpu<dim  y>,
             #llvm.di_local_variable<scope = #file, flags = Public>, #llvm.di_local_variable<scope = #file, flags = Private>,
             #llvm.di_local_variable<scope = #file, flags = "Virtual|FwdDecl", line = 0>],
  t.debug = [#int, #unit, #llvm.di_expression<[DW_OP_LLVM_convert(8,DW_ATE_signed),DW_OP_deref]>, #llvm.di_expression<>],
  t.others = [#rocdl.target<chip = "gfx900", O = 3>, #llvm.target_features<[]>, #llvm.target_features<["+a","-b"]>,
              #llvm.tbaa_type_desc<id = "x", members = {<#llvm.tbaa_root<id = "r">, 0>}>, #llvm.tbaa_root,
              #gpu.object<#rocdl.target, fatbin = "x">, #gpu.object<#rocdl.target, properties = {a}, bin = "x">,
              #dlti.dl_spec<#dlti.dl_entry<index, 32 : i32>, "dlti.endianness"="big">]
} {
}
