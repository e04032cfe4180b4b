/* Spells the types that TableGen gives as C++ classes and builder calls. */
#include "tools/importer/importer.h"

enum {
    MAX_TYPE_DEPTH = 4,
};

const char *irk_import_generated_type(irk_importer *importer, const char *class_name) {
    /* Other dialects use these without including their records. */
    static const irk_td_rewrite borrowed[] = {
        {"LLVM::LLVMPointerType", "!llvm.ptr"}, {"LLVM::LLVMStructType", "!llvm.struct"}, {0}};
    const json_t *record = json_object_get(importer->classes, class_name);
    return irk_td_is(record, "TypeDef") ? irk_import_entry_name(importer, record)
                                        : irk_td_translate(importer, class_name, borrowed);
}

const char *irk_import_type_name(irk_importer *importer, const char *class_name) {
    /* The floats, and the types of upstream dialects that have no record. */
    static const irk_td_rewrite known[] = {
        {"BFloat16Type", "bf16"},
        {"FloatTF32Type", "tf32"},
        {"Float#Type", "f%1"},
        {"Float#E@Type", "f%1E%2"},
        {"gpu::AsyncTokenType", "!gpu.async.token"},
        {"gpu::MMAMatrixType", "!gpu.mma_matrix"},
        {"gpu::SparseDnTensorHandleType", "!gpu.sparse.dntensor_handle"},
        {"gpu::SparseSpMatHandleType", "!gpu.sparse.spmat_handle"},
        {"gpu::SparseSpGEMMOpHandleType", "!gpu.sparse.spgemmop_handle"},
        {"LLVM::LLVMTokenType", "!llvm.token"},
        {0},
    };
    const char *name = irk_td_translate(importer, class_name, known);
    return name ? name : irk_import_generated_type(importer, class_name);
}

/* NOLINTBEGIN(misc-no-recursion): the depth is limited. */
static const char *spell_call(irk_importer *importer, const char *code, uint32_t depth);

static const char *spell_container(irk_importer *importer, const char *code, uint32_t depth) {
    const char *captures[IRK_MAX_CAPTURES];
    if (irk_td_match(importer, code, "VectorType::get({*},*)", captures)) {
        const char *element = spell_call(importer, captures[1], depth + 1);
        const char *shape = irk_td_replace(importer, captures[0], ",", "x");
        bool is_plain = element && *shape && strspn(shape, "0123456789x") == strlen(shape);
        return is_plain ? irk_td_format(importer, "vector<%sx%s>", shape, element) : NULL;
    }
    if (irk_td_match(importer, code, "pdl::RangeType::get(*)", captures)) {
        const char *element = spell_call(importer, captures[0], depth + 1);
        bool is_handle = element && irk_td_match(importer, element, "!pdl.@", captures);
        return is_handle ? irk_td_format(importer, "!pdl.range<%s>", captures[0]) : NULL;
    }
    if (irk_td_match(importer, code, "LLVM::LLVMStructType::getLiteral($_builder.getContext(),{*,*})",
                     captures)) {
        const char *first = spell_call(importer, captures[0], depth + 1);
        const char *second = spell_call(importer, captures[1], depth + 1);
        return first && second ? irk_td_format(importer, "!llvm.struct<(%s, %s)>", first, second) : NULL;
    }
    return NULL;
}

static const char *spell_call(irk_importer *importer, const char *code, uint32_t depth) {
    static const irk_td_rewrite scalars[] = {
        {"$_builder.getIntegerType(#)", "i%1"},
        {"$_builder.getIntegerType(#,*true)", "si%1"},
        {"$_builder.getIntegerType(#,*false)", "ui%1"},
        {"$_builder.getI#Type()", "i%1"},
        {"$_builder.getF#Type()", "f%1"},
        {"$_builder.getBF16Type()", "bf16"},
        {"$_builder.getIndexType()", "index"},
        {"$_builder.getNoneType()", "none"},
        {"$_builder.getType<NoneType>()", "none"},
        {"$_builder.getType<LLVM::LLVMPointerType>(0)", "!llvm.ptr"},
        {"$_builder.getType<LLVM::LLVMPointerType>(#)", "!llvm.ptr<%1>"},
        {0},
    };
    static const irk_td_rewrite by_class[] = {
        {"$_builder.getType<@>()", "%1"}, {"@::get($_builder.getContext())", "%1"}, {0}};
    const char *spelling = irk_td_translate(importer, code, scalars);
    const char *class_name = irk_td_translate(importer, code, by_class);
    if (spelling || depth == MAX_TYPE_DEPTH) {
        return spelling;
    }
    return class_name ? irk_import_type_name(importer, class_name) : spell_container(importer, code, depth);
}
/* NOLINTEND(misc-no-recursion) */

const char *irk_import_fixed_type(irk_importer *importer, const json_t *type) {
    return spell_call(importer, irk_td_replace(importer, irk_td_code(importer, type, "builderCall"), ";", ""),
                      0);
}
