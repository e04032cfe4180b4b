/* No attribute is dropped unseen. The lowering notes each one that it reads. Any other is refused, unless
 * MLIR's lowering would ignore it too, or it only lets a compiler do better. */
#include "ir/entries/parameters.h"
#include "irkit/accessor.h"
#include "passes/llvm/lower.h"

/* A correct program means the same without these. */
static const char *const dispensable[] = {
    /* Read through the symbol table and the groups of operands. */
    "sym_name",
    "sym_visibility",
    "operandSegmentSizes",
    "case_operand_segments",
    /* Leave to compute more freely. */
    "fastmath",
    "fastmathFlags",
    "overflowFlags",
    "isExact",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
    "rocdl.ignore_denormal_mode",
    "rocdl.no_fine_grained_memory",
    "rocdl.no_remote_memory",
    "rocdl.unsafe_fp_atomics",
    /* Advice. */
    "always_inline",
    "inline_hint",
    "no_inline",
    "branch_weights",
    "function_entry_count",
    "nontemporal",
    "tune_cpu",
    "llvm.loop_annotation",
    "rocdl.last_use",
    /* Promises about a function or a launch. */
    "memory_effects",
    "no_unwind",
    "will_return",
    "known_cluster_size",
    "known_grid_size",
    "range",
    "upper_bound",
    "gpu.known_block_size",
    "gpu.known_grid_size",
    /* Promises about an argument or a result. */
    "llvm.align",
    "llvm.dereferenceable",
    "llvm.dereferenceable_or_null",
    "llvm.noalias",
    "llvm.nocapture",
    "llvm.nofree",
    "llvm.nonnull",
    "llvm.noundef",
    "llvm.range",
    "llvm.readnone",
    "llvm.readonly",
    "llvm.returned",
    "llvm.writeonly",
    /* Notes on a module. */
    "dlti.map",
    "dlti.target_system_spec",
    "gpu.container_module",
    "llvm.commandline",
    "llvm.ident",
};

/* MLIR acts on the discardable attributes of these dialects when it lowers or translates. */
static const char *const code_generating_dialects[] = {"acc",  "amdgpu", "arm_sme", "dlti",  "func", "gpu",
                                                       "llvm", "nvvm",   "omp",     "rocdl", "xevm"};

/* MLIR hands all attributes of these ops on to an op of llvm, which takes those that it knows for its own. */
static const char *const heirs[][2] = {{"func.func", "llvm.func"},
                                       {"gpu.func", "llvm.func"},
                                       {"func.call", "llvm.call"},
                                       {"func.call_indirect", "llvm.call"}};

static bool is_among(irk_string name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (irk_string_is(name, names[i])) {
            return true;
        }
    }
    return false;
}

/* `position` counts from 1. */
static bool is_use_by(const irk_lowering *state, uint32_t position, irk_op op) {
    irk_op user = position ? state->uses.items[position - 1].op : (irk_op){0};
    return user.body == op.body && user.index == op.index;
}

static bool was_used(const irk_lowering *state, irk_op op, irk_string name) {
    for (uint32_t i = state->uses.count; is_use_by(state, i, op); i--) {
        if (irk_string_equal(state->uses.items[i - 1].name, name)) {
            return true;
        }
    }
    return false;
}

irk_attribute irk_use_named(irk_lowering *state, irk_op op, irk_string name) {
    irk_attribute_use use = {op, name};
    irk_attribute value = irk_op_find_attribute(op, name);
    if (value.id && !was_used(state, op, name) &&
        !irk_vector_push(state->module->context, &state->uses, use)) {
        state->status = IRK_NO_MEMORY;
    }
    return value;
}

irk_attribute irk_use_attribute(irk_lowering *state, irk_op op, const char *name) {
    return irk_use_named(state, op, irk_string_of(name));
}

int64_t irk_use_integer(irk_lowering *state, irk_op op, const char *name, int64_t fallback) {
    irk_attribute value = irk_use_attribute(state, op, name);
    return value.id ? irk_attribute_integer(state->module, value) : fallback;
}

uint64_t irk_use_enum(irk_lowering *state, irk_op op, const char *name) {
    uint64_t value = 0;
    irk_attribute attribute = irk_use_attribute(state, op, name);
    if (attribute.id && !irk_attribute_enum(state->module, attribute, &value)) {
        irk_refuse(state, op, "irkit cannot read the attribute '%s'", name);
    }
    return value;
}

bool irk_use_case(irk_lowering *state, irk_op op, const char *name, const char *word) {
    irk_use_enum(state, op, name);
    return irk_string_is(irk_attribute_case(state->module, irk_op_attribute(op, name)), word);
}

bool irk_use_flag(irk_lowering *state, irk_op op, const char *name, const char *flag) {
    return irk_use_enum(state, op, name) &&
           irk_attribute_has_flag(state->module, irk_op_attribute(op, name), flag);
}

unsigned irk_use_alignment(irk_lowering *state, irk_op op, unsigned fallback) {
    int64_t alignment = irk_use_integer(state, op, "alignment", 0);
    if (alignment < 0 || alignment > INT32_MAX || (alignment & (alignment - 1))) {
        irk_refuse(state, op, "its alignment must be a power of two below 2 GiB");
        return fallback;
    }
    return alignment ? (unsigned)alignment : fallback;
}

static bool refuse_unless_dispensable(irk_lowering *state, irk_op op, irk_string name, const char *whose) {
    return is_among(name, dispensable, IRK_COUNT_OF(dispensable)) ||
           irk_refuse(state, op, "irkit cannot honour the attribute '%.*s'%s", IRK_SPELL(name), whose);
}

static bool is_for_code_generation(irk_string name) {
    irk_string dialect = irk_string_split(&name, '.');
    return name.size && is_among(dialect, code_generating_dialects, IRK_COUNT_OF(code_generating_dialects));
}

static bool is_inherited(irk_lowering *state, irk_op op, irk_string name) {
    for (size_t i = 0; i < IRK_COUNT_OF(heirs); i++) {
        if (irk_op_is(op, heirs[i][0])) {
            const irk_op_kind *heir = irk_module_op_kind(state->module, irk_string_of(heirs[i][1]));
            return !heir || irk_slot_find(heir, name) != IRK_NO_SLOT;
        }
    }
    return false;
}

bool irk_settle_parameter_attribute(irk_lowering *state, irk_op op, irk_named_attribute attribute) {
    return !is_for_code_generation(attribute.name) ||
           refuse_unless_dispensable(state, op, attribute.name, " on this argument or result");
}

static bool settle_parameters(irk_lowering *state, irk_op op, irk_attribute dictionaries) {
    bool is_going = true;
    for (uint32_t i = 0; i < irk_attribute_count(state->module, dictionaries) && is_going; i++) {
        irk_attribute dictionary = irk_array_element(state->module, dictionaries, i);
        for (uint32_t k = 0; k < irk_attribute_count(state->module, dictionary) && is_going; k++) {
            is_going =
                irk_settle_parameter_attribute(state, op, irk_dictionary_entry(state->module, dictionary, k));
        }
    }
    return is_going;
}

static bool is_empty_list(irk_lowering *state, irk_attribute value) {
    return irk_attribute_kind(state->module, value) == IRK_ATTRIBUTE_ARRAY &&
           !irk_attribute_count(state->module, value);
}

static bool settle_slot(irk_lowering *state, irk_op op, uint32_t position) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_string name = kind->definition->slots[position].name;
    irk_attribute value = irk_op_slot(op, position);
    if (!value.id || was_used(state, op, name) || is_empty_list(state, value)) {
        return true;
    }
    if (irk_string_is(name, "arg_attrs") || irk_string_is(name, "res_attrs")) {
        return settle_parameters(state, op, value);
    }
    irk_attribute usual = irk_accessor_default(irk_accessor_find(state->module, kind, name.data));
    return irk_attribute_equal(state->module, value, usual) || refuse_unless_dispensable(state, op, name, "");
}

static bool settle_discardable(irk_lowering *state, irk_op op, irk_named_attribute attribute) {
    bool may_matter = is_for_code_generation(attribute.name) || is_inherited(state, op, attribute.name);
    return !may_matter || was_used(state, op, attribute.name) || is_empty_list(state, attribute.value) ||
           refuse_unless_dispensable(state, op, attribute.name, "");
}

bool irk_settle_attributes(irk_lowering *state, irk_op op) {
    const irk_op_definition *definition = irk_op_kind_of(op)->definition;
    irk_attribute discardable = irk_op_discardable_attributes(op);
    bool is_going = state->status == IRK_OK;
    for (uint32_t i = 0; definition && i < definition->slot_count && is_going; i++) {
        is_going = settle_slot(state, op, i);
    }
    for (uint32_t i = 0; i < irk_attribute_count(state->module, discardable) && is_going; i++) {
        is_going = settle_discardable(state, op, irk_dictionary_entry(state->module, discardable, i));
    }
    while (is_use_by(state, state->uses.count, op)) {
        state->uses.count--;
    }
    return is_going;
}
