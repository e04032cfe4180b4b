/* What a chip, or the target that a module states, does not allow. LLVM would stop without saying where. */
#include "ir/entries/parameters.h"
#include "passes/llvm/gpu.h"

#include <fnmatch.h>

/* The first pattern that fits an intrinsic says what it needs. No chip here has those that need 0. */
static const struct {
    const char *pattern;
    uint32_t feature;
} needs[] = {
    {"mfma.i32.32x32x8i8", IRK_HAS_CDNA2_MFMAS},
    {"mfma.i32.16x16x16i8", IRK_HAS_CDNA2_MFMAS},
    {"mfma.f32.*[0-9]bf16", IRK_HAS_CDNA2_MFMAS},
    {"mfma.*.xf32", IRK_HAS_XF32},
    {"mfma.scale.*", IRK_HAS_CDNA4},
    {"mfma.*.f16", IRK_HAS_CDNA4},
    {"mfma.*.bf16", IRK_HAS_CDNA4},
    {"mfma.i32.16x16x64.i8", IRK_HAS_CDNA4},
    {"mfma.i32.32x32x32.i8", IRK_HAS_CDNA4},
    {"mfma.*.i8", IRK_HAS_CDNA3},
    {"smfmac.*.16x16x64.*f16", IRK_HAS_CDNA4},
    {"smfmac.*.32x32x32.*f16", IRK_HAS_CDNA4},
    {"smfmac.*.16x16x128.*", IRK_HAS_CDNA4},
    {"smfmac.*.32x32x64.*", IRK_HAS_CDNA4},
    {"smfmac.*", IRK_HAS_CDNA3},
    {"*wmma.*", 0},
    {"*.fp8*", IRK_HAS_CDNA3},
    {"*.bf8*", IRK_HAS_CDNA3},
    {"permlane*.swap", IRK_HAS_CDNA4},
    {"ds.read.tr*", IRK_HAS_CDNA4},
};

bool irk_require_instruction(irk_lowering *state, irk_op op, const char *name) {
    if (!irk_string_starts_with(irk_string_of(name), "amdgcn.")) {
        return true;
    }
    for (size_t i = 0; i < IRK_COUNT_OF(needs); i++) {
        if (fnmatch(needs[i].pattern, name + strlen("amdgcn."), 0) == 0) {
            return (state->gpu.machine->features & needs[i].feature) ||
                   irk_refuse(state, op, "%s has no instruction for llvm.%s", state->gpu.machine->name, name);
        }
    }
    return true;
}

bool irk_require_own_floats(irk_lowering *state, irk_op op) {
    irk_buffer why = {.context = state->module->context};
    bool takes = irk_machine_takes_floats(state->gpu.machine, op, &why) ||
                 irk_refuse(state, op, "%s", irk_buffer_text(&why));
    irk_buffer_free(&why);
    return takes;
}

static const irk_node *stated_target(const irk_lowering *state) {
    return irk_attribute_node(state->module, state->gpu.stated);
}

static irk_attribute stated_flags(const irk_lowering *state) {
    return (irk_attribute){irk_parameter_of(state->module, stated_target(state), "flags")->id};
}

bool irk_target_has_flag(irk_lowering *state, const char *flag) {
    return irk_dictionary_find(state->module, stated_flags(state), irk_string_of(flag)).id != 0;
}

int irk_target_abi_version(irk_lowering *state) {
    static const char *const versions[] = {"400", "500", "600"};
    irk_string stated = state->gpu.stated.id
                            ? irk_parameter_string(state->module, stated_target(state), "abi")
                            : IRK_LITERAL("600");
    for (size_t i = 0; i < IRK_COUNT_OF(versions); i++) {
        if (irk_string_is(stated, versions[i])) {
            return 400 + 100 * (int)i;
        }
    }
    return 0;
}

/* They say how freely the device library may compute. */
static bool is_known_flag(irk_string name) {
    static const char *const known[] = {"daz", "fast", "finite_only", "unsafe_math", "unsafe_sqrt", "wave64"};
    for (size_t i = 0; i < IRK_COUNT_OF(known); i++) {
        if (irk_string_is(name, known[i])) {
            return true;
        }
    }
    return false;
}

bool irk_check_stated_target(irk_lowering *state, irk_op gpu_module) {
    irk_module *module = state->module;
    if (!state->gpu.stated.id) {
        return true;
    }
    irk_string feature = irk_target_other_feature(module, &state->gpu);
    if (feature.size) {
        return irk_refuse(state, gpu_module, "irkit cannot honour the feature '%.*s' of its target",
                          IRK_SPELL(feature));
    }
    if (!irk_string_is(irk_parameter_string(module, stated_target(state), "triple"), "amdgcn-amd-amdhsa")) {
        return irk_refuse(state, gpu_module, "the 'triple' of its target must be amdgcn-amd-amdhsa");
    }
    if (!irk_target_abi_version(state)) {
        return irk_refuse(state, gpu_module, "the 'abi' of its target must be 400, 500 or 600");
    }
    if (irk_attribute_count(module,
                            (irk_attribute){irk_parameter_of(module, stated_target(state), "link")->id})) {
        return irk_refuse(state, gpu_module, "irkit cannot honour the 'link' of its target");
    }
    for (uint32_t i = 0; i < irk_attribute_count(module, stated_flags(state)); i++) {
        irk_string flag = irk_dictionary_entry(module, stated_flags(state), i).name;
        if (!is_known_flag(flag)) {
            return irk_refuse(state, gpu_module, "irkit cannot honour the flag '%.*s' of its target",
                              IRK_SPELL(flag));
        }
    }
    return true;
}
