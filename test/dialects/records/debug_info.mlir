// Every llvm attribute that has a binary form.
#f = #llvm.di_file<"a.c" in "/src">
#cu = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #f, producer = "p", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#ptr = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #int, sizeInBits = 64, dwarfAddressSpace = 3>
#st = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #int, #ptr>
#ns = #llvm.di_namespace<name = "n", exportSymbols = false>
#imp = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #f, entity = #ns>
#e = #llvm.di_expression<[DW_OP_LLVM_fragment(16, 8), DW_OP_deref, DW_OP_LLVM_convert(16, DW_ATE_signed)]>
#c = #llvm.di_composite_type<tag = DW_TAG_array_type, flags = "Public|Vector", dataLocation = #e, elements = #llvm.di_subrange<count = 4 : i64>, #int>
#sp = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #cu, scope = #f, name = "f", file = #f, subprogramFlags = "Definition|Optimized", type = #st, retainedNodes = #imp, #imp>
#g = #llvm.di_global_variable_expression<var = <name = "g", file = #f, line = 0, type = #c, isDefined = true>, expr = <>>
#l = #llvm.loop_annotation<disableNonforced = true, vectorize = <disable = false, width = 4 : i32>, startLoc = loc(fused<#sp>["x.c":1:2]), parallelAccesses = #llvm.access_group<id = distinct[2]<>>>
"a.b"() {a = #sp,
  c = #g, d = #l, e = #llvm.di_expression<>,
  g = #llvm.di_local_variable<scope = #sp, flags = Public>, h = #llvm.di_lexical_block_file<scope = #sp, discriminator = 0>,
  i = #llvm.di_label<scope = #sp>, j = #llvm.di_lexical_block<scope = #sp, line = 2>} : () -> ()
