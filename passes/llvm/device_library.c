/* ROCm's math library, which is LLVM bitcode. */
#include "passes/llvm/gpu.h"

#include <stdlib.h>
#include <unistd.h>

/* A library that is too old has no file for a later chip. */
static bool knows_chip(irk_buffer *path, const irk_machine *machine) {
    size_t size = path->size;
    irk_buffer_format(path, "/oclc_isa_version_%s.bc", machine->name + strlen("gfx"));
    bool knows = access(irk_buffer_text(path), R_OK) == 0;
    path->size = size;
    return knows;
}

bool irk_find_device_library(const irk_machine *machine, irk_buffer *path) {
    /* A variable that names a folder, and the way from there. The first is the only one if it is set. */
    static const char *const places[][2] = {{"HIP_DEVICE_LIB_PATH", ""},
                                            {"ROCM_PATH", "/amdgcn/bitcode"},
                                            {"ROCM_PATH", "/lib/amdgcn/bitcode"},
                                            {"CONDA_PREFIX", "/lib/amdgcn/bitcode"},
                                            {NULL, "/opt/rocm/amdgcn/bitcode"}};
    size_t start = path->size;
    for (size_t i = 0; i < IRK_COUNT_OF(places); i++) {
        const char *root = places[i][0] ? getenv(places[i][0]) : "";
        if (!root || (places[i][0] && !*root)) {
            continue;
        }
        irk_buffer_format(path, "%s%s", root, places[i][1]);
        if (knows_chip(path, machine)) {
            irk_buffer_append_text(path, "/ocml.bc");
            return !path->failed;
        }
        path->size = start;
        if (i == 0) {
            break;
        }
    }
    return false;
}

static bool require_library(irk_lowering *state, irk_op op, irk_buffer *path) {
    return irk_find_device_library(state->gpu.machine, path) ||
           irk_refuse(
               state, op,
               "an accurate result needs ROCm's device libraries for %s. Install them (conda-forge: "
               "rocm-device-libs 6.4), and set ROCM_PATH, or HIP_DEVICE_LIB_PATH to the folder of ocml.bc",
               state->gpu.machine->name);
}

LLVMValueRef irk_call_device_library(irk_lowering *state, irk_op op, const char *name,
                                     LLVMValueRef *arguments, unsigned count) {
    if (!state->device_library_user.index) {
        state->device_library_user = op;
    }
    LLVMTypeRef type = LLVM(TypeOf)(arguments[0]);
    LLVMTypeRef signature = LLVM(FunctionType)(type, (LLVMTypeRef[]){type, type}, count, false);
    LLVMValueRef callee = irk_lowered_symbol(state, irk_string_of(name), true);
    if (callee ? LLVM(GlobalGetValueType)(callee) != signature
               : irk_lowered_symbol(state, irk_string_of(name), false) != NULL) {
        irk_refuse(state, op, "it calls %s, and the module has another symbol of that name", name);
        return NULL;
    }
    return BUILD(Call2, signature, callee ? callee : LLVM(AddFunction)(state->target, name, signature),
                 arguments, count);
}

/* The library reads these constants to choose among its ways to compute. */
static void define_controls(irk_lowering *state) {
    bool is_fast = irk_target_has_flag(state, "fast");
    const struct {
        const char *name;
        int64_t value;
    } controls[] = {
        {"__oclc_ABI_version", irk_target_abi_version(state)},
        {"__oclc_ISA_version", state->gpu.machine->isa_version},
        {"__oclc_correctly_rounded_sqrt32", !irk_target_has_flag(state, "unsafe_sqrt")},
        {"__oclc_daz_opt", is_fast || irk_target_has_flag(state, "daz")},
        {"__oclc_finite_only_opt", is_fast || irk_target_has_flag(state, "finite_only")},
        {"__oclc_unsafe_math_opt", is_fast || irk_target_has_flag(state, "unsafe_math")},
        {"__oclc_wavefrontsize64", true},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(controls); i++) {
        LLVMValueRef global = irk_lowered_symbol(state, irk_string_of(controls[i].name), false);
        if (global && LLVM(IsDeclaration)(global)) {
            LLVM(SetInitializer)(global,
                                 irk_llvm_number(state, LLVM(GlobalGetValueType)(global), controls[i].value));
            LLVM(SetGlobalConstant)(global, true);
            LLVM(SetLinkage)(global, LLVMInternalLinkage);
        }
    }
}

/* What came from the library is inlined, and is no symbol of the code object. */
static bool adopt_functions(irk_lowering *state, irk_op user, const char *path) {
    for (LLVMValueRef function = LLVM(GetFirstFunction)(state->target); function;
         function = LLVM(GetNextFunction)(function)) {
        irk_string name = {0};
        name.data = LLVM(GetValueName2)(function, &name.size);
        if (!irk_string_starts_with(name, "__ocml")) {
            continue;
        }
        if (LLVM(IsDeclaration)(function)) {
            return irk_refuse(state, user, "%s lacks %.*s", path, IRK_SPELL(name));
        }
        LLVM(SetLinkage)(function, LLVMInternalLinkage);
    }
    return true;
}

static bool link_file(irk_lowering *state, irk_op user, const char *path) {
    LLVMMemoryBufferRef bitcode = NULL;
    char *message = NULL;
    if (LLVM(CreateMemoryBufferWithContentsOfFile)(path, &bitcode, &message)) {
        irk_refuse(state, user, "%s cannot be read: %s", path, message);
        LLVM(DisposeMessage)(message);
        return false;
    }
    LLVMModuleRef library = NULL;
    if (LLVM(GetBitcodeModuleInContext2)(state->context, bitcode, &library)) {
        irk_op_report(user, IRK_NOTE, "while reading %s for this op", path);
        return false;
    }
    LLVM(SetTarget)(library, LLVM(GetTarget)(state->target));
    LLVM(SetModuleDataLayout)(library, LLVM(GetModuleDataLayout)(state->target));
    return !LLVM(LinkModules2)(state->target, library) ||
           irk_refuse(state, user, "%s cannot be linked", path);
}

bool irk_link_device_library(irk_lowering *state) {
    irk_op user = state->device_library_user;
    irk_buffer path = {.context = state->module->context};
    bool is_linked = !user.index ||
                     (require_library(state, user, &path) && link_file(state, user, irk_buffer_text(&path)) &&
                      adopt_functions(state, user, irk_buffer_text(&path)));
    if (is_linked && user.index) {
        define_controls(state);
    }
    irk_buffer_free(&path);
    return is_linked;
}
