/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"
#include "ir/entries/parameters.h"
#include "irkit/symbols.h"

static bool admits(irk_module *module, irk_type type) {
    irk_outline outline = irk_outline_of(module, type);
    const irk_node *element = irk_type_node(module, outline.element);
    if (outline.kind && (outline.kind != IRK_TYPE_VECTOR || outline.rank != 1)) {
        return false;
    }
    return (element->kind == IRK_TYPE_INTEGER && element->numbers[0] &&
            element->numbers[1] == IRK_SIGNLESS) ||
           (element->kind == IRK_TYPE_FLOAT && element->numbers[0] <= IRK_F128) ||
           irk_node_is(element, "!llvm.ptr") ||
           (!outline.kind && element->definition &&
            irk_name_list_has("!llvm.array,!llvm.struct,!llvm.token", element->definition->name));
}

static void draw_constant(irk_sketch *sketch) {
    irk_give_attribute(sketch, "value", irk_draw_constant(sketch, irk_given_type(sketch, "res")));
}

/* The same inputs and result as a type of this dialect. */
static irk_type own_function_type(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    uint32_t input_count = irk_type_input_count(module, type);
    irk_type result = irk_type_result_count(module, type) ? irk_type_result(module, type, 0)
                                                          : irk_type_of_text(module, "!llvm.void");
    return (irk_type){IRK_BUILD_ENTRY(module, "!llvm.func", result.id,
                                      irk_list_value(module, node->children, input_count))};
}

static void draw_function(irk_sketch *sketch) {
    irk_give(sketch, "function_type = !llvm.func<void ()>; {linkage = #llvm.linkage<internal>|||}");
    irk_type type = irk_sketch_function(sketch, "llvm.return", "llvm.return", 1);
    if (type.id) {
        irk_set_function_type(sketch, own_function_type(sketch->module, type));
    }
}

static irk_op give_symbol(irk_sketch *sketch, const char *slot, const char *name) {
    irk_op symbol = irk_draw_symbol(sketch, name);
    if (symbol.index) {
        irk_give_attribute(sketch, slot, irk_symbol_ref_attribute(sketch->module, irk_symbol_name(symbol)));
    }
    return symbol;
}

static void draw_call(irk_sketch *sketch) {
    irk_module *module = sketch->module;
    irk_op callee = give_symbol(sketch, "callee", "llvm.func");
    if (!callee.index) {
        return;
    }
    irk_block entry = irk_op_entry_block(callee, 0);
    for (uint32_t i = 0; i < irk_block_argument_count(entry); i++) {
        irk_give_type(sketch, "callee_operands", irk_value_type(irk_block_argument(entry, i)));
    }
    const irk_node *type =
        irk_type_node(module, irk_attribute_type(module, irk_op_attribute(callee, "function_type")));
    if (!irk_node_is(irk_node_child(module, type, 0), "!llvm.void")) {
        irk_give_type(sketch, "result", irk_node_type(type, 0));
    }
}

static void draw_address(irk_sketch *sketch) {
    give_symbol(sketch, "global_name", irk_draw_one_in(sketch, 4) ? "llvm.func" : "llvm.mlir.global");
}

static void draw_global(irk_sketch *sketch) {
    irk_give_attribute(sketch, "value", irk_draw_constant(sketch, irk_sketch_type(sketch, "{$I|$F}")));
    irk_sketch_create(sketch);
}

static void draw_load(irk_sketch *sketch) {
    /* Passes promote only what is reached through a slot of its own. */
    if (irk_draw_one_in(sketch, 2)) {
        irk_sketch_add(sketch, "llvm.alloca", NULL, NULL);
    }
}

#define POINTER "!llvm.ptr"
#define AGGREGATE "{!llvm.struct<($I, $F)>|!llvm.array<$a x $E>|!llvm.struct<(ptr, array<2 x $E>)>}"
#define CAST(from, to)                                                                                       \
    "arg : {" from "|vector<$Lx" from ">|" from "}; res : {" to "|vector<$Lx" to ">|" to "}"
#define LANES(element) " : vector<$Lx" element ">; "

static const irk_guide guides[] = {
    {"addrspacecast", .parts = "arg : !llvm.ptr{|<1>}; res : !llvm.ptr{<3>|}"},
    {"alloca", .parts = "elem_type = {$A|"
                        "$E|!llvm.struct<($I, $F)>|!llvm.array<$a x $E>}; res : " POINTER
                        "; {arraySize = 1 : i32|arraySize = 1 : i64|arraySize}"},
    {"atomicrmw", .parts = "val : {i32|i64|f32|i8}; bin_op = {0|1|11|7}; ordering = {2|4|7}"},
    {"bitcast", .parts = "arg : {i32|f64|vector<2xi16>|vector<4xf32>}; res : {f32|vector<2xi32>|i32|i128}"},
    {"call", .draw = draw_call},
    {"call_intrinsic", .parts = "intrin = \"llvm.{fabs|round}\"; args : $F; results : $F"},
    {"cmpxchg", .parts = "val : {i32|i64|i8}; res : !llvm.struct<({i32|i64|i8}, i1)>; success_ordering = "
                         "{2|6}; failure_ordering = 2"},
    {"extractvalue",
     .parts = "container : " AGGREGATE "; position = array<i64: {1|0|1, 1}>; res : {$F|$E|$E}"},
    {"fence", .parts = "ordering = {4|5|6|7}"},
    {"fpext", .parts = CAST("f16", "$G")},
    {"fptosi,fptoui", .parts = CAST("$F", "$J")},
    {"fptrunc", .parts = CAST("f64", "f32")},
    {"func", .draw = draw_function},
    {"getelementptr", .parts = "base : " POINTER "; res : " POINTER
                               "; elem_type = {$E|!llvm.struct<($I, $F)>|!llvm.array<$a x $E>};"
                               "rawConstantIndices = array<i32: {-2147483648|0, 1|0, -2147483648}>; "
                               "{dynamicIndices : $I||dynamicIndices : $J}"},
    {"insertvalue",
     .parts = "container : " AGGREGATE "; position = array<i64: {1|0|1, 1}>; value : {$F|$E|$E}"},
    {"intr.abs", .parts = "in; res : $A"},
    {"intr.experimental.constrained.fpext", .parts = "arg_0 : {f16|f32}; res : f64"},
    {"intr.experimental.constrained.fptrunc",
     .parts = "arg_0 : f64; res : {f16|f32}; roundingmode = {0|1|7}"},
    {"intr.experimental.constrained.*", .parts = "arg_0 : $I; res : $G; roundingmode = {0|1|7}"},
    {"intr.frexp", .parts = "val : $F; res : !llvm.struct<($F, i32)>"},
    {"intr.get.active.lane.mask", .parts = "base : $I; n : $I; res" LANES("i1")},
    {"intr.ldexp,intr.powi", .parts = "val : $F; power : i32; res : $F"},
    {"intr.llrint,intr.llround,intr.lrint,intr.lround", .parts = "val : $F; res : i64"},
    {"intr.masked.load", .parts = "mask" LANES("i1") "res" LANES("$E") "alignment = 4 : i32"},
    {"intr.masked.store", .parts = "mask" LANES("i1") "value" LANES("$E") "alignment = 4 : i32"},
    {"intr.sadd.with.overflow,intr.smul.with.overflow,intr.ssub.with.overflow,intr.uadd.with.overflow,"
     "intr.umul.with.overflow,intr.usub.with.overflow",
     .parts = "operand:0 : $I; operand:1 : $I; res : !llvm.struct<($I, i1)>"},
    {"intr.scmp,intr.ucmp", .parts = "a : $I; res : {i2|i8|i32}"},
    {"intr.sincos", .parts = "val : $F; res : !llvm.struct<($F, $F)>"},
    {"intr.stacksave", .parts = "res : " POINTER},
    {"intr.vector.interleave2", .parts = "vec1 : vector<{2|[4]}x$E>; res : vector<{4|[8]}x$E>"},
    {"intr.vector.deinterleave2",
     .parts = "vec : vector<4x$E>; res : !llvm.struct<(vector<2x$E>, vector<2x$E>)>"},
    {"intr.vector.extract", .parts = "srcvec : vector<{8|[8]}x$E>; res : vector<4x$E>; pos = {0|4|0}"},
    {"intr.vector.insert", .parts = "dstvec : vector<{8|[8]}x$E>; srcvec : vector<4x$E>; pos = {0|4|0}"},
    {"intr.vector.reduce.fadd,intr.vector.reduce.fmul", .parts = "input; start_value : $E; res : $E"},
    {"intr.vector.reduce.*", .parts = "in; res : $E"},
    {"intr.vp.reduce.*", .parts = "val; satrt_value : $E; mask : vector<$Vi1>; res : $E"},
    {"intr.vp.store", .parts = "val; mask : vector<$Vi1>"},
    {"intr.vp.load", .parts = "mask; res : vector<$V$D>"},
    {"intr.vp.*", .parts = "operand:0; res : $A"},
    {"intr.vscale,intr.coro.align,intr.coro.size", .parts = "res : {i32|i64}"},
    {"inttoptr", .parts = "arg : $I; res : " POINTER},
    {"load", "addr : " POINTER, draw_load},
    {"mlir.addressof", "res : " POINTER, draw_address},
    {"mlir.constant", .draw = draw_constant},
    {"mlir.global", "global_type = {$I|$F}; linkage = #llvm.linkage<{internal|external|private}>",
     draw_global},
    {"ptrtoint", .parts = "arg : " POINTER "; res : $I"},
    {"sext,zext", .parts = CAST("$I", "$J")},
    {"shufflevector",
     .parts = "v1 : vector<$ax$E>; mask = array<i32: {0|1, 0|0, -1, 1}>; res : vector<{1|2|3}x$E>"},
    {"sitofp,uitofp", .parts = CAST("$I", "$G")},
    {"store", .parts = "addr : " POINTER},
    {"trunc", .parts = CAST("$I", "$J")},
    {"block*,comdat*,dso_local_equivalent,indirectbr,intr.dbg.*,intr.experimental.noalias.*,intr.matrix.*,"
     "invoke,"
     "landingpad,linker_options,mlir.alias,mlir.global_*,mlir.ifunc,module_flags",
     .draw = irk_sketch_abandon},
};

const irk_guidebook irk_llvm_guidebook = {
    IRK_GUIDES(guides),
    .brings = IRK_BRINGS_VECTORS,
    .types = "{" POINTER "|" POINTER "|!llvm.ptr<1>|!llvm.struct<($I, $F)>|!llvm.array<$a x $E>}",
    .constant = "llvm.mlir.constant",
    .sources = "llvm.mlir.poison,llvm.mlir.undef,llvm.mlir.zero",
    .left_out = "ordering,linkage,CConv,tail_call_kind,TailCallKind,inline_hint,no_inline,always_inline,"
                "optimize_none,"
                "visibility_,noWrapFlags,inalloca",
    .admits = admits,
    .first_release = 19,
    .is_closed = true};
