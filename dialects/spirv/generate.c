/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"
#include "irkit/symbols.h"

static bool admits(irk_module *module, irk_type type) {
    irk_outline outline = irk_outline_of(module, type);
    const irk_node *element = irk_type_node(module, outline.element);
    uint32_t width = irk_type_width(module, outline.element);
    int64_t lanes = outline.sizes[0];
    if (outline.kind && (outline.kind != IRK_TYPE_VECTOR || outline.rank != 1 || outline.scalable[0] ||
                         !((lanes >= 2 && lanes <= 4) || lanes == 8 || lanes == 16))) {
        return false;
    }
    if (element->kind == IRK_TYPE_INTEGER) {
        return width == 8 || width == 16 || width == 32 || width == 64 ||
               (width == 1 && element->numbers[1] == IRK_SIGNLESS);
    }
    return (element->kind == IRK_TYPE_FLOAT && element->numbers[0] >= IRK_F16 &&
            element->numbers[0] <= IRK_F64) ||
           (!outline.kind && irk_node_is_foreign(element) &&
            irk_string_is(irk_node_dialect(module, element), "spirv"));
}

static void draw_constant(irk_sketch *sketch) {
    irk_give_attribute(sketch, "value", irk_draw_constant(sketch, irk_given_type(sketch, "constant")));
}

static void draw_function(irk_sketch *sketch) {
    irk_give(sketch, "function_type = () -> ()");
    irk_set_function_type(sketch, irk_sketch_function(sketch, "spirv.ReturnValue", "spirv.Return", 1));
}

static void draw_call(irk_sketch *sketch) {
    irk_module *module = sketch->module;
    irk_op callee = irk_draw_symbol(sketch, "spirv.func");
    if (!callee.index) {
        return;
    }
    irk_type type = irk_attribute_type(module, irk_op_attribute(callee, "function_type"));
    irk_give_attribute(sketch, "callee", irk_symbol_ref_attribute(module, irk_symbol_name(callee)));
    for (uint32_t i = 0; i < irk_type_input_count(module, type); i++) {
        irk_give_type(sketch, "arguments", irk_type_input(module, type, i));
    }
    if (irk_type_result_count(module, type)) {
        irk_give_type(sketch, "return_value", irk_type_result(module, type, 0));
    }
}

/* Refers to a symbol in `slot`, and gives `result` the type of the symbol's attribute `typed`. */
static void draw_use(irk_sketch *sketch, const char *symbol_op, const char *slot, const char *result,
                     const char *typed) {
    irk_op symbol = irk_draw_symbol(sketch, symbol_op);
    if (symbol.index) {
        irk_give_attribute(sketch, slot, irk_symbol_ref_attribute(sketch->module, irk_symbol_name(symbol)));
        irk_give_type(sketch, result, irk_attribute_type(sketch->module, irk_op_attribute(symbol, typed)));
    }
}

static void draw_address(irk_sketch *sketch) {
    draw_use(sketch, "spirv.GlobalVariable", "variable", "pointer", "type");
}

static void draw_reference(irk_sketch *sketch) {
    draw_use(sketch, "spirv.SpecConstant", "spec_const", "reference", "default_value");
}

static void draw_module(irk_sketch *sketch) {
    irk_sketch_enter(sketch, 0, NULL);
    irk_sketch_add(sketch, "spirv.func", NULL, NULL);
    irk_sketch_leave(sketch, NULL, NULL);
}

#define INTEGER "{i32|i64|i16}"
#define POINTER(pointee) " : !spirv.ptr<" pointee ", {Function|StorageBuffer|Workgroup|Private}>; "
#define SEMANTICS " = #spirv.memory_semantics<{None|Acquire|AcquireRelease}>; "
#define SCOPE "execution_scope = #spirv.scope<{Subgroup|Workgroup}>; "
#define SUBGROUP "execution_scope = #spirv.scope<Subgroup>; "
#define COMPOSITE "{vector<4x$E>|!spirv.array<$a x $E>|!spirv.struct<($E, $F)>}"
#define MATRIX(columns, rows) " : !spirv.matrix<" columns " x vector<" rows "x$F>>; "
#define CONVERSION(from, to)                                                                                 \
    "operand : {" from "|vector<2x" from ">|" from "}; result : {" to "|vector<2x" to ">|" to "}"

static const irk_guide guides[] = {
    {"AccessChain", .parts = "base_ptr" POINTER("!spirv.array<$a x $E>") "indices : " INTEGER
                                                                         "; component_ptr" POINTER("$E")},
    {"AtomicCompare*",
     .parts = "pointer" POINTER("$I") "value : $I; comparator : $I; result : $I; equal_semantics" SEMANTICS
                                      "unequal_semantics" SEMANTICS},
    {"AtomicIDecrement,AtomicIIncrement",
     .parts = "pointer" POINTER("$I") "result : $I; semantics" SEMANTICS},
    {"Atomic*", .parts = "pointer" POINTER("$I") "value : $I; result : $I; semantics" SEMANTICS},
    {"Bitcast",
     .parts = "operand : {i32|f64|vector<2xi16>|vector<2xf32>}; result : {f32|vector<2xi32>|i32|i64}"},
    {"CompositeConstruct", .parts = "constituents : $E; constituents : $E; result : "
                                    "{vector<2x$E>|!spirv.array<2 x $E>|!spirv.struct<($E, $E)>}"},
    {"CompositeExtract", .parts = "composite : " COMPOSITE "; indices = [0 : i32]; component : $E"},
    {"CompositeInsert",
     .parts = "composite : " COMPOSITE "; result : " COMPOSITE "; indices = [0 : i32]; object : $E"},
    {"Constant", .draw = draw_constant},
    {"ControlBarrier,MemoryBarrier,INTEL.ControlBarrier*", .parts = "memory_semantics" SEMANTICS},
    {"ConvertFToS,ConvertFToU", .parts = CONVERSION("$F", "$J")},
    {"ConvertSToF,ConvertUToF", .parts = CONVERSION("$I", "$G")},
    {"CopyMemory", .parts = "target" POINTER("$E") "source" POINTER("$E")},
    {"Dot", .parts = "vector1; result : $E"},
    {"EXT.AtomicFAdd", .parts = "pointer" POINTER("$F") "value : $F; result : $F; semantics" SEMANTICS},
    {"FConvert", .parts = CONVERSION("f16", "f32")},
    {"FunctionCall", .draw = draw_call},
    {"GL.FClamp,GL.Fma,GL.SClamp,GL.UClamp", .parts = "x; y : $A; z : $A; result : $A"},
    {"GL.FrexpStruct", .parts = "operand : $F; result : !spirv.struct<($F, i32)>"},
    {"GL.Ldexp", .parts = "x : $F; exp : $I"},
    {"GlobalVariable",
     .parts = "type = !spirv.ptr<{$E|!spirv.struct<($E)>}, {Private|StorageBuffer|Workgroup}>"},
    {"GroupBroadcast", .parts = SCOPE "localid : $I"},
    {"GroupF*,GroupIAdd,GroupS*,GroupU*,KHR.Group*",
     .parts = SCOPE "group_operation = #spirv.group_operation<{Reduce|InclusiveScan}>"},
    {"GroupNonUniformBitwise*,GroupNonUniformF*,GroupNonUniformI*,GroupNonUniformLogical*,GroupNonUniformSM*,"
     "GroupNonUniformUM*",
     .parts = SCOPE
     "group_operation = #spirv.group_operation<{Reduce|InclusiveScan|ExclusiveScan}>; value; result : $A"},
    {"GroupNonUniformBroadcast", .parts = SCOPE "value : $E; id = 1 : i32"},
    {"GroupNonUniformShuffle*", .parts = SCOPE "operand:1 : i32"},
    {"GroupNonUniformAll*,GroupNonUniformAny,GroupNonUniformElect", .parts = SUBGROUP},
    {"IAddCarry,ISubBorrow,SMulExtended,UMulExtended",
     .parts = "operand1; operand2 : $A; result : !spirv.struct<($A, $A)>"},
    {"Load", .parts = "ptr" POINTER("$E") "value : $E"},
    {"MatrixTimesMatrix",
     .parts = "leftmatrix" MATRIX("2", "3") "rightmatrix" MATRIX("4", "2") "result" MATRIX("4", "3")},
    {"MatrixTimesScalar", .parts = "matrix" MATRIX("2", "3") "scalar : $F"},
    {"MatrixTimesVector", .parts = "matrix" MATRIX("2", "3") "vector : vector<2x$F>; result : vector<3x$F>"},
    {"SConvert,UConvert", .parts = CONVERSION("i16", "i64")},
    {"Select", .parts = "condition : i1; true_value : {$E|vector<2x$E>}"},
    {"SpecConstant", .parts = "default_value = {1 : i32|true|2.0 : f32}"},
    {"Store", .parts = "ptr" POINTER("$E") "value : $E"},
    {"Transpose", .parts = "matrix" MATRIX("2", "3") "result" MATRIX("3", "2")},
    {"Variable",
     .parts = "storage_class = #spirv.storage_class<Function>; pointer : !spirv.ptr<$E, Function>"},
    {"VectorShuffle",
     .parts = "vector1; vector2 : $A; components = [0 : i32, {1|3|-1} : i32]; result : vector<2x$E>"},
    {"VectorTimesMatrix", .parts = "matrix" MATRIX("2", "3") "vector : vector<3x$F>; result : vector<2x$F>"},
    {"VectorTimesScalar", .parts = "vector; scalar : $E; result : $A"},
    {"func", .draw = draw_function},
    {"mlir.addressof", .draw = draw_address},
    {"mlir.referenceof", .draw = draw_reference},
    {"module", "addressing_model = #spirv.addressing_model<Logical>", draw_module},
    {"ARM.*,CL.printf,ConvertPtrToU,ConvertUToPtr,EXT.*,EntryPoint,ExecutionMode,Generic*,Group*,INTEL.*,"
     "Image*,"
     "InBoundsPtrAccessChain,KHR.Cooperative*,Ptr*,SDot*,SUDot*,SpecConstant*,Switch,UDot*,mlir.*",
     .draw = irk_sketch_abandon},
};

const irk_guidebook irk_spirv_guidebook = {IRK_GUIDES(guides),
                                           .brings = IRK_BRINGS_VECTORS,
                                           .constant = "spirv.Constant",
                                           .sources = "spirv.Undef",
                                           .left_out = "memory_access,source_memory_access,built_in",
                                           .admits = admits,
                                           .is_closed = true};
