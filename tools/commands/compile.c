#include "passes/llvm/compile.h"

#include "tools/cli/caching.h"
#include "tools/cli/child.h"

static const irk_option options[] = {
    {.name = "emit", .value = "KIND", .help = "llvm, asm, obj, or hsaco for an AMDGPU code object"},
    {.name = "mcpu",
     .value = "CPU",
     .help = "gfx90a, gfx942 or gfx950, with features as in gfx942:xnack-; or a host CPU, such as native "
             "(default: any host, or the #rocdl.target of kernels)"},
    {0},
};

typedef struct {
    const char *name;
    irk_emission emission;
    bool is_linked;
} output_kind;

static const output_kind kinds[] = {
    {"llvm", IRK_EMIT_LLVM, false},
    {"asm", IRK_EMIT_ASSEMBLY, false},
    {"obj", IRK_EMIT_OBJECT, false},
    {"hsaco", IRK_EMIT_GPU_OBJECT, true},
};

static const output_kind *kind_of(const irk_tool *tool) {
    const char *name = irk_tool_value(tool, "emit");
    for (size_t i = 0; i < IRK_COUNT_OF(kinds) && name; i++) {
        if (strcmp(name, kinds[i].name) == 0) {
            return &kinds[i];
        }
    }
    return NULL;
}

static irk_status link_code_object(irk_tool *tool, irk_buffer *object) {

    char *words[] = {NULL, "-shared", "--no-undefined", "/dev/stdin", "-o", "-", NULL};
    irk_status status = irk_filter_through(tool, IRK_LINKERS, words, object);
    if (status == IRK_IO) {
        irk_report(tool->context, IRK_NOTE, (irk_place){0},
                   "--emit hsaco needs LLD (Debian: install lld-22)");
    }
    return status;
}

static irk_status generate(irk_tool *tool, void *module, irk_buffer *out) {
    const output_kind *kind = kind_of(tool);
    irk_status status = irk_compile(module, irk_tool_value(tool, "mcpu"), kind->emission, out);
    return status == IRK_OK && kind->is_linked ? link_code_object(tool, out) : status;
}

static irk_status compile(irk_tool *tool, irk_module *module, void *user, irk_sink *sink, void *sink_user) {
    (void)user;
    irk_buffer code = {.context = tool->context};
    irk_status status = irk_module_prepare(module);
    if (status == IRK_OK) {
        status = irk_run_in_child(tool, "LLVM", generate, module, &code);
    }
    if (status == IRK_OK && !sink(sink_user, code.data, code.size)) {
        status = IRK_IO;
    }
    irk_buffer_free(&code);
    return status;
}

static int run(irk_tool *tool) {
    const char *cpu = irk_tool_value(tool, "mcpu");
    if (!kind_of(tool)) {
        return irk_tool_usage_error(tool, "--emit must be llvm, asm, obj or hsaco");
    }
    if (kind_of(tool)->is_linked && cpu && !irk_cpu_is_amdgpu(cpu)) {
        return irk_tool_usage_error(tool, "--emit hsaco needs a GPU, as in --mcpu gfx942");
    }
    const char *output = irk_tool_required_output(tool);
    if (!output) {
        return IRK_EXIT_USAGE;
    }
    irk_buffer toolchain = {.context = tool->context};
    int status = irk_exit_status(irk_describe_llvm(tool->context, cpu, &toolchain));
    if (status == IRK_EXIT_DONE) {
        irk_job job = {.key_kind = IRK_KEY_CONTENT, .toolchain = irk_buffer_text(&toolchain), .run = compile};
        status = irk_tool_run_job(tool, &job, output);
    }
    irk_buffer_free(&toolchain);
    return status;
}

const irk_command irk_compile_command = {
    .name = "compile",
    .usage = "IN --emit llvm|asm|obj|hsaco [--mcpu CPU] -o OUT [OPTION...]",
    .summary = "generate code for AMDGPU or the host through LLVM",
    .description =
        "Lowers func, arith, math, cf, scf, memref, vector, gpu, amdgpu and rocdl to LLVM. For a GPU it\n"
        "compiles the gpu.module ops of IN, and for the host the functions at its top.\n"
        "\n"
        "  irkit compile kernel.mlirbc --emit hsaco --mcpu gfx942 -o kernel.hsaco\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_CACHE,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
