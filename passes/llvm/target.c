/* Sets LLVM up for a CPU, and runs its passes and its back end. */
#include "ir/entries/parameters.h"
#include "ir/support/late_library.h"
#include "passes/llvm/compile.h"
#include "passes/llvm/gpu.h"
#include "passes/llvm/spills.h"

#include <dlfcn.h>
#include <sys/stat.h>

/* Anything more would disturb a pinned order; anything less leaves address arithmetic in the hot loop. */
#define LIGHT_GPU_PASSES "function(loop-mssa(loop-rotate,licm),simplifycfg,early-cse),amdgpu-attributor"
#define FULL_GPU_PASSES "default<O3>,amdgpu-attributor"
#define HOST_PASSES "default<O2>"

#define SPELLED(name) #name
#define NAME_OF(macro) SPELLED(macro)

enum {
    TARGET_PART_COUNT = 5,
};

static irk_status fail(irk_lowering *state, const char *message) {
    irk_place place = {.file = irk_string_of(state->module->name)};
    state->status = irk_error(state->module->context, IRK_FAILED, place, "LLVM: %s", message);
    return state->status;
}

static irk_status fail_and_dispose(irk_lowering *state, char *message) {
    fail(state, message);
    LLVM(DisposeMessage)(message);
    return state->status;
}

bool irk_llvm_check(irk_lowering *state, LLVMErrorRef error) {
    if (error) {
        char *message = LLVM(GetErrorMessage)(error);
        fail(state, message);
        LLVM(DisposeErrorMessage)(message);
    }
    return state->status == IRK_OK;
}

static void take_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *user) {
    irk_lowering *state = user;
    if (LLVM(GetDiagInfoSeverity)(diagnostic) == LLVMDSError) {
        fail_and_dispose(state, LLVM(GetDiagInfoDescription)(diagnostic));
    }
}

static irk_status load(irk_context *context, const char *const *names, void *pointers) {
    const char *problem = irk_late_library_load(IRK_LLVM_LIBRARY, names, pointers);
    return problem ? irk_error(context, IRK_UNSUPPORTED, (irk_place){0},
                               "this needs LLVM 22 (Debian: install libllvm22): %s", problem)
                   : IRK_OK;
}

static irk_status load_api(irk_context *context, irk_llvm_api *api) {
    static const char *const names[] = {IRK_LLVM_FUNCTIONS(IRK_LATE_NAME) NULL};
    return load(context, names, api);
}

static irk_status load_back_end(irk_context *context, bool is_for_gpu) {
    static const char *const names[][TARGET_PART_COUNT + 1] = {
        {NAME_OF(LLVM_NATIVE_TARGETINFO), NAME_OF(LLVM_NATIVE_TARGET), NAME_OF(LLVM_NATIVE_TARGETMC),
         NAME_OF(LLVM_NATIVE_ASMPRINTER), NAME_OF(LLVM_NATIVE_ASMPARSER)},
        {"LLVMInitializeAMDGPUTargetInfo", "LLVMInitializeAMDGPUTarget", "LLVMInitializeAMDGPUTargetMC",
         "LLVMInitializeAMDGPUAsmPrinter", "LLVMInitializeAMDGPUAsmParser"},
    };
    void (*initializers[TARGET_PART_COUNT])(void);
    irk_status status = load(context, names[is_for_gpu], (void *)initializers);
    for (size_t i = 0; i < TARGET_PART_COUNT && status == IRK_OK; i++) {
        initializers[i]();
    }
    return status;
}

static void create_machine(irk_lowering *state, const char *triple, const char *cpu, const char *features,
                           LLVMCodeGenOptLevel level) {
    LLVMTargetRef target = NULL;
    char *message = NULL;
    if (LLVM(GetTargetFromTriple)(triple, &target, &message)) {
        fail_and_dispose(state, message);
        return;
    }
    state->machine =
        LLVM(CreateTargetMachine)(target, triple, cpu, features, level, LLVMRelocPIC, LLVMCodeModelDefault);
    LLVMTargetDataRef layout = LLVM(CreateTargetDataLayout)(state->machine);
    LLVM(SetTarget)(state->target, triple);
    LLVM(SetModuleDataLayout)(state->target, layout);
    LLVM(DisposeTargetData)(layout);
}

static void create_host(irk_lowering *state, const char *cpu) {
    char *native_name = strcmp(cpu, "native") == 0 ? LLVM(GetHostCPUName)() : NULL;
    char *features = native_name ? LLVM(GetHostCPUFeatures)() : NULL;
    create_machine(state, LLVM_DEFAULT_TARGET_TRIPLE, native_name ? native_name : cpu,
                   features ? features : "", LLVMCodeGenLevelAggressive);
    LLVM(DisposeMessage)(native_name);
    LLVM(DisposeMessage)(features);
}

/* A target's `O` is 2 unless it says otherwise, so only less than that is a wish for less. */
static LLVMCodeGenOptLevel gpu_level(irk_lowering *state) {
    const irk_node *stated = irk_attribute_node(state->module, state->gpu.stated);
    int64_t level =
        state->gpu.stated.id ? irk_parameter_number(state->module, stated, "O") : LLVMCodeGenLevelDefault;
    return level == LLVMCodeGenLevelNone || level == LLVMCodeGenLevelLess ? (LLVMCodeGenOptLevel)level
                                                                          : LLVMCodeGenLevelAggressive;
}

static void create_gpu(irk_lowering *state) {
    static const char version_key[] = "amdhsa_code_object_version";
    irk_buffer features = {.context = state->module->context};
    for (size_t i = 0; i < IRK_TARGET_FEATURE_COUNT; i++) {
        if (state->gpu.signs[i]) {
            irk_buffer_format(&features, "%s%c%s", features.size ? "," : "", state->gpu.signs[i],
                              irk_target_features[i]);
        }
    }
    create_machine(state, "amdgcn-amd-amdhsa", state->gpu.machine->name, irk_buffer_text(&features),
                   gpu_level(state));
    state->status = features.failed ? IRK_NO_MEMORY : state->status;
    irk_buffer_free(&features);
    LLVM(AddModuleFlag)(state->target, LLVMModuleFlagBehaviorOverride, version_key, strlen(version_key),
                        LLVM(ValueAsMetadata)(irk_i32(state, irk_target_abi_version(state))));
}

irk_status irk_lowering_start(irk_lowering *state, irk_module *module, const char *cpu,
                              irk_side_choice side) {
    *state = (irk_lowering){.module = module};
    irk_status status =
        irk_select_code(state, cpu, side) ? load_api(module->context, &state->api) : state->status;
    status = status == IRK_OK ? load_back_end(module->context, state->is_for_gpu) : status;
    if (status != IRK_OK) {
        return status;
    }
    state->context = LLVM(ContextCreate)();
    LLVM(ContextSetDiagnosticHandler)(state->context, take_diagnostic, state);
    state->target = LLVM(ModuleCreateWithNameInContext)("irkit", state->context);
    state->builder = LLVM(CreateBuilderInContext)(state->context);
    if (state->is_for_gpu) {
        create_gpu(state);
    } else {
        create_host(state, cpu ? cpu : "");
    }
    return state->status;
}

void irk_lowering_end(irk_lowering *state) {
    if (state->context) {
        LLVM(DisposeBuilder)(state->builder);
        LLVM(DisposeModule)(state->target);
        LLVM(DisposeTargetMachine)(state->machine);
        LLVM(ContextDispose)(state->context);
    }
    irk_vector_free(state->module->context, &state->tables);
    irk_vector_free(state->module->context, &state->rows);
    irk_vector_free(state->module->context, &state->uses);
    irk_arena_free(state->module->context, &state->scratch);
}

/* NULL on failure. */
static LLVMMemoryBufferRef generate(irk_lowering *state, LLVMModuleRef module, const char *passes,
                                    LLVMCodeGenFileType type) {
    LLVMPassBuilderOptionsRef options = LLVM(CreatePassBuilderOptions)();
    /* A kernel's author has chosen what to unroll. */
    LLVM(PassBuilderOptionsSetLoopUnrolling)(options, !state->is_for_gpu);
    irk_llvm_check(state, LLVM(RunPasses)(module, passes, state->machine, options));
    LLVM(DisposePassBuilderOptions)(options);
    char *message = NULL;
    LLVMMemoryBufferRef code = NULL;
    LLVM(SetTargetMachineAsmVerbosity)(state->machine, true);
    if (state->status == IRK_OK &&
        LLVM(TargetMachineEmitToMemoryBuffer)(state->machine, module, type, &message, &code)) {
        fail_and_dispose(state, message);
    }
    return code;
}

static uint64_t spills_of(irk_lowering *state, LLVMMemoryBufferRef code) {
    return state->status == IRK_OK
               ? irk_count_spills((irk_string){LLVM(GetBufferStart)(code), LLVM(GetBufferSize)(code)})
               : 0;
}

/* Neither set of passes always needs fewer registers, so if the one that suits the code spills, the other is
 * tried. */
static LLVMMemoryBufferRef generate_for_gpu(irk_lowering *state, LLVMCodeGenFileType type) {
    bool is_light = state->has_pins && !state->has_masks && !state->device_library_user.index;
    LLVMModuleRef copy = LLVM(CloneModule)(state->target);
    LLVMMemoryBufferRef code =
        generate(state, state->target, is_light ? LIGHT_GPU_PASSES : FULL_GPU_PASSES, type);
    if (spills_of(state, code)) {
        LLVMMemoryBufferRef other =
            generate(state, copy, is_light ? FULL_GPU_PASSES : LIGHT_GPU_PASSES, type);
        bool is_better = spills_of(state, other) < spills_of(state, code);
        LLVM(DisposeMemoryBuffer)(is_better ? code : other);
        code = is_better ? other : code;
    }
    LLVM(DisposeModule)(copy);
    return code;
}

irk_status irk_lowering_emit(irk_lowering *state, LLVMCodeGenFileType type, LLVMMemoryBufferRef *code) {
    *code =
        state->is_for_gpu ? generate_for_gpu(state, type) : generate(state, state->target, HOST_PASSES, type);
    return state->status;
}

static irk_status emit(irk_lowering *state, irk_emission emission, irk_buffer *out) {
    if (emission == IRK_EMIT_LLVM) {
        char *text = LLVM(PrintModuleToString)(state->target);
        irk_buffer_append_text(out, text);
        LLVM(DisposeMessage)(text);
        return IRK_OK;
    }
    LLVMMemoryBufferRef code = NULL;
    if (irk_lowering_emit(state, emission == IRK_EMIT_ASSEMBLY ? LLVMAssemblyFile : LLVMObjectFile, &code) ==
        IRK_OK) {
        irk_buffer_append(out, LLVM(GetBufferStart)(code), LLVM(GetBufferSize)(code));
    }
    LLVM(DisposeMemoryBuffer)(code);
    return state->status;
}

irk_status irk_compile(irk_module *module, const char *cpu, irk_emission emission, irk_buffer *out) {
    irk_lowering state;
    irk_status status = irk_lowering_start(&state, module, cpu,
                                           emission == IRK_EMIT_GPU_OBJECT ? IRK_GPU_SIDE : IRK_EITHER_SIDE);
    status = status == IRK_OK ? irk_lower_module(&state) : status;
    status = status == IRK_OK ? emit(&state, emission, out) : status;
    irk_lowering_end(&state);
    return status == IRK_OK ? irk_module_status(module) : status;
}

static void describe_device_libraries(irk_context *context, irk_buffer *out) {
    irk_buffer path = {.context = context};
    for (size_t i = 0; irk_machine_at(i); i++) {
        struct stat facts = {0};
        path.size = 0;
        if (irk_find_device_library(irk_machine_at(i), &path) && stat(irk_buffer_text(&path), &facts) == 0) {
            irk_buffer_format(out, " ocml %s %jd %jd", irk_machine_at(i)->name, (intmax_t)facts.st_size,
                              (intmax_t)facts.st_mtime);
        }
    }
    irk_buffer_free(&path);
}

/* Hashing the library would take longer than most compilations, so its version, size and date stand for it.
 */
irk_status irk_describe_llvm(irk_context *context, const char *cpu, irk_buffer *out) {
    irk_llvm_api api;
    irk_status status = load_api(context, &api);
    if (status != IRK_OK) {
        return status;
    }
    unsigned version[3];
    api.LLVMGetVersion(&version[0], &version[1], &version[2]);
    Dl_info library;
    struct stat facts = {0};
    void *function = NULL;
    memcpy((void *)&function, (const void *)&api.LLVMGetVersion, sizeof function);
    if (dladdr(function, &library)) {
        stat(library.dli_fname, &facts);
    }
    irk_buffer_format(out, "LLVM %u.%u.%u %jd %jd", version[0], version[1], version[2],
                      (intmax_t)facts.st_size, (intmax_t)facts.st_mtime);
    if (cpu && strcmp(cpu, "native") == 0) {
        char *parts[] = {api.LLVMGetHostCPUName(), api.LLVMGetHostCPUFeatures()};
        irk_buffer_format(out, " %s %s", parts[0], parts[1]);
        api.LLVMDisposeMessage(parts[0]);
        api.LLVMDisposeMessage(parts[1]);
    }
    describe_device_libraries(context, out);
    return out->failed ? IRK_NO_MEMORY : IRK_OK;
}
