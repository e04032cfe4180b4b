/* Sets LLVM up for a CPU, and runs its passes and its back end. */
#include "ir/support/late_library.h"
#include "passes/llvm/compile.h"
#include "passes/llvm/lower.h"

#include <dlfcn.h>
#include <sys/stat.h>

/* Anything more would undo a pinned order; anything less leaves address arithmetic in the hot loop. */
#define GPU_PASSES "function(loop-mssa(loop-rotate,licm),simplifycfg,early-cse),amdgpu-attributor"
#define HOST_PASSES "default<O2>"

#define SPELLED(name) #name
#define NAME_OF(macro) SPELLED(macro)

/* The lowering assumes their waves of 64 lanes and their barriers. */
static const char *const known_gpus[] = {"gfx90a", "gfx942", "gfx950"};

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

static irk_status check_gpu(irk_context *context, const char *cpu) {
    for (size_t i = 0; i < IRK_COUNT_OF(known_gpus); i++) {
        if (strcmp(cpu, known_gpus[i]) == 0) {
            return IRK_OK;
        }
    }
    return irk_error(context, IRK_UNSUPPORTED, (irk_place){0},
                     "cannot compile for '%s': the GPUs that irkit knows are gfx90a, gfx942 and gfx950", cpu);
}

static void create_machine(irk_lowering *state, const char *triple, const char *cpu) {
    LLVMTargetRef target = NULL;
    char *message = NULL;
    if (LLVM(GetTargetFromTriple)(triple, &target, &message)) {
        fail_and_dispose(state, message);
        return;
    }
    char *native_name = strcmp(cpu, "native") == 0 ? LLVM(GetHostCPUName)() : NULL;
    char *features = native_name ? LLVM(GetHostCPUFeatures)() : NULL;
    state->machine =
        LLVM(CreateTargetMachine)(target, triple, native_name ? native_name : cpu, features ? features : "",
                                  LLVMCodeGenLevelAggressive, LLVMRelocPIC, LLVMCodeModelDefault);
    LLVM(DisposeMessage)(native_name);
    LLVM(DisposeMessage)(features);
    LLVMTargetDataRef layout = LLVM(CreateTargetDataLayout)(state->machine);
    LLVM(SetTarget)(state->target, triple);
    LLVM(SetModuleDataLayout)(state->target, layout);
    LLVM(DisposeTargetData)(layout);
}

irk_status irk_lowering_start(irk_lowering *state, irk_module *module, const char *cpu) {
    *state = (irk_lowering){
        .module = module, .is_for_gpu = irk_cpu_is_amdgpu(cpu), .is_whole_program = irk_cpu_is_amdgpu(cpu)};
    irk_status status = state->is_for_gpu ? check_gpu(module->context, cpu) : IRK_OK;
    status = status == IRK_OK ? load_api(module->context, &state->api) : status;
    status = status == IRK_OK ? load_back_end(module->context, state->is_for_gpu) : status;
    if (status != IRK_OK) {
        return status;
    }
    state->context = LLVM(ContextCreate)();
    LLVM(ContextSetDiagnosticHandler)(state->context, take_diagnostic, state);
    state->target = LLVM(ModuleCreateWithNameInContext)("irkit", state->context);
    state->builder = LLVM(CreateBuilderInContext)(state->context);
    create_machine(state, state->is_for_gpu ? "amdgcn-amd-amdhsa" : LLVM_DEFAULT_TARGET_TRIPLE,
                   cpu ? cpu : "");
    return state->status;
}

void irk_lowering_end(irk_lowering *state) {
    if (state->context) {
        LLVM(DisposeBuilder)(state->builder);
        LLVM(DisposeModule)(state->target);
        LLVM(DisposeTargetMachine)(state->machine);
        LLVM(ContextDispose)(state->context);
    }
    irk_vector_free(state->module->context, &state->rows);
    irk_vector_free(state->module->context, &state->uses);
    irk_arena_free(state->module->context, &state->scratch);
}

irk_status irk_lowering_emit(irk_lowering *state, LLVMCodeGenFileType type, LLVMMemoryBufferRef *code) {
    LLVMPassBuilderOptionsRef options = LLVM(CreatePassBuilderOptions)();
    irk_llvm_check(state, LLVM(RunPasses)(state->target, state->is_for_gpu ? GPU_PASSES : HOST_PASSES,
                                          state->machine, options));
    LLVM(DisposePassBuilderOptions)(options);
    char *message = NULL;
    LLVM(SetTargetMachineAsmVerbosity)(state->machine, true);
    if (state->status == IRK_OK &&
        LLVM(TargetMachineEmitToMemoryBuffer)(state->machine, state->target, type, &message, code)) {
        fail_and_dispose(state, message);
    }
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
    if (irk_lowering_emit(state, emission == IRK_EMIT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile, &code) ==
        IRK_OK) {
        irk_buffer_append(out, LLVM(GetBufferStart)(code), LLVM(GetBufferSize)(code));
    }
    LLVM(DisposeMemoryBuffer)(code);
    return state->status;
}

irk_status irk_compile(irk_module *module, const char *cpu, irk_emission emission, irk_buffer *out) {
    irk_lowering state;
    irk_status status = irk_lowering_start(&state, module, cpu);
    status = status == IRK_OK ? irk_lower_module(&state) : status;
    status = status == IRK_OK ? emit(&state, emission, out) : status;
    irk_lowering_end(&state);
    return status == IRK_OK ? irk_module_status(module) : status;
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
    return out->failed ? IRK_NO_MEMORY : IRK_OK;
}
