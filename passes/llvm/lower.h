/* Lowers ops straight into LLVM's builder.
 *
 * A vector of any rank becomes one flat LLVM vector, so that most ops on it are one instruction or one
 * shuffle. A memref becomes MLIR's descriptor: two pointers, an offset, sizes and strides. */
#ifndef IRK_PASSES_LLVM_LOWER_H
#define IRK_PASSES_LLVM_LOWER_H

#include "ir/entries/attribute.h"
#include "ir/ops/groups.h"
#include "passes/amdgpu/target.h"
#include "passes/llvm/api.h"

/* LLVM's address spaces on AMDGPU. */
enum {
    IRK_GLOBAL_POINTER = 1,
    IRK_WORKGROUP_POINTER = 3,
    IRK_PRIVATE_POINTER = 5,
    IRK_FAT_BUFFER_POINTER = 7,
    IRK_BUFFER_RESOURCE = 8,
};

typedef struct irk_lowering irk_lowering;
typedef struct irk_op_lowering irk_op_lowering;

/* A row of a dialect's table, which ends with a row that has no name. */
struct irk_op_lowering {
    const char *name;
    /* Returns false once it has refused the op. The types of its operands and results are known to lower. */
    bool (*lower)(irk_lowering *state, irk_op op, const irk_op_lowering *row);
    int variant;
    const char *callee; /* An intrinsic without "llvm.", or a function of the C library. */
};

typedef struct {
    irk_op op;
    irk_string name;
} irk_attribute_use;

struct irk_lowering {
    irk_llvm_api api;
    irk_module *module;
    irk_status status;
    bool is_for_gpu;
    bool is_whole_program; /* Nothing will be linked to it. */
    irk_gpu_target gpu;
    irk_op_vector tables;       /* The modules whose symbols are compiled. */
    irk_op device_library_user; /* The first op that needs ROCm's math library. */
    bool has_pins;              /* The code has scheduling barriers. */
    bool has_masks; /* It has masked accesses, which are slow unless LLVM has simplified their masks. */
    LLVMContextRef context;
    LLVMTargetMachineRef machine;
    LLVMModuleRef target;
    LLVMBuilderRef builder;
    IRK_VECTOR(const irk_op_lowering *) rows; /* For each op kind, once it was looked up. */
    IRK_VECTOR(irk_attribute_use) uses;       /* By the ops under way, innermost last. */
    uint32_t float_formats;                   /* A bit for each irk_float_format that the code has. */

    /* Of the function under way. */
    irk_op source;
    LLVMValueRef function;
    LLVMValueRef *values;
    LLVMBasicBlockRef *blocks;
    LLVMBasicBlockRef region_exit; /* Where a yield goes. */
    irk_arena scratch;
};

/* Both need a `state` in scope. BUILD gives an instruction that has a value. */
#define LLVM(function) state->api.LLVM##function
#define BUILD(instruction, ...) state->api.LLVMBuild##instruction(state->builder, __VA_ARGS__, "")

extern const irk_op_lowering irk_lower_arith[], irk_lower_math[], irk_lower_control_flow[], irk_lower_scf[],
    irk_lower_calls[], irk_lower_memref_access[], irk_lower_memref_views[], irk_lower_vector_shapes[],
    irk_lower_vector_reductions[], irk_lower_vector_memory[], irk_lower_printing[], irk_lower_gpu[],
    irk_lower_lanes[], irk_lower_mfma[], irk_lower_buffers[], irk_lower_rocdl[], irk_lower_affine[],
    irk_lower_small_floats[], irk_lower_stream[];

/* Whether to compile a module's code for the host, or its kernels. */
typedef enum {
    IRK_EITHER_SIDE,
    IRK_HOST_SIDE,
    IRK_GPU_SIDE,
} irk_side_choice;

/* Sets `is_for_gpu`, `gpu` and `tables`. It needs no LLVM. */
bool irk_select_code(irk_lowering *state, const char *cpu, irk_side_choice side);

/* Loads LLVM, and makes an empty LLVM module for `cpu` or for the GPU that the module names. Call
 * irk_lowering_end whatever the status. */
irk_status irk_lowering_start(irk_lowering *state, irk_module *module, const char *cpu, irk_side_choice side);
void irk_lowering_end(irk_lowering *state);

/* Lowers the functions and globals for the target, and has LLVM verify the result. */
irk_status irk_lower_module(irk_lowering *state);

/* Runs LLVM's passes and its back end. */
irk_status irk_lowering_emit(irk_lowering *state, LLVMCodeGenFileType type, LLVMMemoryBufferRef *code);

/* Reports and consumes an error of LLVM's, unless that is NULL. Returns whether all is well. */
bool irk_llvm_check(irk_lowering *state, LLVMErrorRef error);

/* Reports why the op cannot be lowered. Returns false. */
bool irk_refuse(irk_lowering *state, irk_op op, const char *format, ...) IRK_PRINTF(3, 4);

/* Zeroed memory that lasts until the function is done; NULL, with the status set, if there is none. */
void *irk_lowering_scratch(irk_lowering *state, size_t count, size_t size);

/* A lowering reads an op's attributes through these, and so answers for their meaning. */
irk_attribute irk_use_named(irk_lowering *state, irk_op op, irk_string name);
irk_attribute irk_use_attribute(irk_lowering *state, irk_op op, const char *name);
int64_t irk_use_integer(irk_lowering *state, irk_op op, const char *name, int64_t fallback);

/* For an attribute such as #gpu<dim x>: its number, 0 if it is absent; and whether it is this case. */
uint64_t irk_use_enum(irk_lowering *state, irk_op op, const char *name);
bool irk_use_case(irk_lowering *state, irk_op op, const char *name, const char *word);

/* Whether an attribute such as #arith.fastmath<nnan,ninf> has the flag. */
bool irk_use_flag(irk_lowering *state, irk_op op, const char *name, const char *flag);

/* The op's `alignment`, or `fallback`. Refuses the op if LLVM cannot hold it. */
unsigned irk_use_alignment(irk_lowering *state, irk_op op, unsigned fallback);

/* Once an op is lowered, refuses it for any attribute that was not used and may bear on the ABI or on
 * results. */
bool irk_settle_attributes(irk_lowering *state, irk_op op);

/* The same for one unused attribute of an argument or a result. */
bool irk_settle_parameter_attribute(irk_lowering *state, irk_op op, irk_named_attribute attribute);

/* Refuses a module that asks for another target or layout of data than the machine's. */
bool irk_check_data_layout(irk_lowering *state, irk_op module);

/* NULL if the type has no counterpart. */
LLVMTypeRef irk_llvm_type(irk_lowering *state, irk_type type);

/* The same, refusing `op` if so. */
LLVMTypeRef irk_llvm_type_for(irk_lowering *state, irk_op op, irk_type type);

/* The type of a value in memory and between functions. It differs for a vector of rank two or more, which is
 * arrays of its rows there, as in MLIR. The other two convert a value of `type`. */
LLVMTypeRef irk_abi_type(irk_lowering *state, irk_type type);
LLVMValueRef irk_to_abi(irk_lowering *state, irk_type type, LLVMValueRef value);
LLVMValueRef irk_from_abi(irk_lowering *state, irk_type type, LLVMValueRef value);

/* The type of a ranked memref's pointers; NULL if its memory space is unknown. */
LLVMTypeRef irk_llvm_pointer_type(irk_lowering *state, irk_type memref);

/* A vector of `element` if `like` is a vector type, and otherwise `element`. */
LLVMTypeRef irk_llvm_like(irk_lowering *state, LLVMTypeRef like, LLVMTypeRef element);

/* Whether LLVM can compute on the elements of this float type, and not just store them. Refuses `op` if not.
 */
bool irk_require_native_float(irk_lowering *state, irk_op op, irk_type type);

/* A scalar, or a flat vector or array, of an integer, a float, dense elements or a resource of `op`; else
 * NULL. */
LLVMValueRef irk_llvm_constant(irk_lowering *state, irk_op op, irk_attribute value, bool as_array);

static inline LLVMTypeRef irk_llvm_integer(irk_lowering *state, unsigned width) {
    return LLVM(IntTypeInContext)(state->context, width);
}

/* An integer constant of a scalar or vector type. */
LLVMValueRef irk_llvm_number(irk_lowering *state, LLVMTypeRef type, int64_t value);

static inline LLVMValueRef irk_i32(irk_lowering *state, int64_t value) {
    return irk_llvm_number(state, irk_llvm_integer(state, 32), value);
}

static inline LLVMValueRef irk_i64(irk_lowering *state, int64_t value) {
    return irk_llvm_number(state, irk_llvm_integer(state, 64), value);
}

static inline LLVMValueRef irk_lowered(const irk_lowering *state, irk_value value) {
    return state->values[value.index];
}

static inline LLVMValueRef irk_lowered_operand(const irk_lowering *state, irk_op op, uint32_t position) {
    return irk_lowered(state, irk_op_operand(op, position));
}

/* The first value of a named operand group; NULL if it is empty. */
static inline LLVMValueRef irk_lowered_group(const irk_lowering *state, irk_op op, const char *name) {
    return irk_lowered(state, irk_op_named_value(op, name, 0));
}

/* The operands from `first` on, in scratch memory. */
LLVMValueRef *irk_lowered_operands(irk_lowering *state, irk_op op, uint32_t first);

static inline LLVMTypeRef irk_lowered_result_type(irk_lowering *state, irk_op op) {
    return irk_llvm_type(state, irk_op_result_type(op, 0));
}

/* Sets a result. Returns whether `value` is there, so that a failure passes through. */
bool irk_define_result(irk_lowering *state, irk_op op, uint32_t position, LLVMValueRef value);

static inline bool irk_define(irk_lowering *state, irk_op op, LLVMValueRef value) {
    return irk_define_result(state, op, 0, value);
}

/* Gives the instruction the op's fast-math, overflow and exactness flags, and returns it. */
LLVMValueRef irk_with_flags(irk_lowering *state, irk_op op, LLVMValueRef instruction);

/* Calls "llvm.<name>", whose overloaded types are `types`. Refuses `op`, giving NULL, if the arguments do not
 * fit. */
LLVMValueRef irk_call_intrinsic(irk_lowering *state, irk_op op, const char *name, LLVMTypeRef *types,
                                unsigned type_count, LLVMValueRef *arguments, unsigned count);

/* The same for one that is overloaded on the type of its first argument. */
LLVMValueRef irk_call_overloaded(irk_lowering *state, irk_op op, const char *name, LLVMValueRef *arguments,
                                 unsigned count);

/* Calls a function of the host's C library, which takes further arguments past `fixed_count`. `result` may be
 * NULL. */
LLVMValueRef irk_call_library(irk_lowering *state, irk_op op, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, unsigned count, unsigned fixed_count);

/* One of LLVM's attributes, such as "signext". */
LLVMAttributeRef irk_llvm_attribute(irk_lowering *state, irk_string name, uint64_t value);

LLVMValueRef irk_splat(irk_lowering *state, LLVMValueRef scalar, unsigned count);

/* Lowers a block's ops but its terminator, where the builder stands. */
bool irk_lower_block_body(irk_lowering *state, irk_block block);

/* Lowers a region from where the builder stands, with the entry block's arguments already set. */
bool irk_lower_region(irk_lowering *state, irk_region region);

/* A new LLVM block with a phi for each of the op's results, or if `op` is none for each argument of `block`.
 * They are defined as the phis. */
LLVMBasicBlockRef irk_add_join(irk_lowering *state, irk_op op, irk_block block);
LLVMBasicBlockRef irk_add_block(irk_lowering *state);

/* Gives the phis of `block` these values when it is reached from where the builder stands. */
void irk_pass_to(irk_lowering *state, LLVMBasicBlockRef block, LLVMValueRef *values, uint32_t count);

static inline bool irk_op_is_function(irk_op op) {
    return irk_op_is(op, "func.func") || irk_op_is(op, "gpu.func");
}

/* Declares a `func.func` or `gpu.func`, and later gives it its attributes and any body. */
bool irk_declare_function(irk_lowering *state, irk_op function);
bool irk_define_function(irk_lowering *state, irk_op function);
bool irk_define_global(irk_lowering *state, irk_op global);

/* Defines what LLVM calls for the code and the host's libraries may lack. */
void irk_define_runtime(irk_lowering *state);

/* The LLVM function or global of a symbol. */
LLVMValueRef irk_lowered_symbol(irk_lowering *state, irk_string name, bool is_function);

#endif
