#include "dialects/vhlo/artifact.h"

#include "bytecode/release/convert.h"
#include "dialects/vhlo/ops.h"
#include "ir/ops/copy.h"

#define VHLO IRK_LITERAL("vhlo")

static const irk_axis *axis_of(const irk_module *module) {
    return irk_dialect_facts_of(module->context, VHLO).axis;
}

static irk_string newest_version(const irk_module *module) {
    return axis_of(module)->names[irk_newest_of(axis_of(module)->known)];
}

static bool is_before(irk_string version, const char *other) {
    return irk_version_compare(version, irk_string_of(other)) < 0;
}

uint32_t irk_artifact_format(irk_string version) {
    static const struct {
        const char *until;
        uint32_t format;
    } formats[] = {{"0.10", 0},
                   {"0.12", IRK_FORMAT_DIALECT_VERSIONS},
                   {"0.14", IRK_FORMAT_USE_ORDERS},
                   {"0.15", IRK_FORMAT_ELIDED_LOCATIONS}};
    for (size_t i = 0; i < IRK_COUNT_OF(formats); i++) {
        if (is_before(version, formats[i].until)) {
            return formats[i].format;
        }
    }
    return IRK_FORMAT_NATIVE_SEGMENTS;
}

bool irk_module_names_dialect(const irk_module *module, const char *dialects) {
    for (uint32_t i = 1; i < irk_registry_count(&module->kinds); i++) {
        if (irk_name_list_has(dialects, irk_op_kind_at(module, i)->dialect)) {
            return true;
        }
    }
    return false;
}

bool irk_artifact_is_known(irk_module *module) {
    bool is_known = irk_module_names_dialect(module, "vhlo");
    irk_string version = is_known ? irk_module_version(module, VHLO) : IRK_LITERAL("");
    for (uint32_t i = 1; i < irk_registry_count(&module->kinds) && is_known; i++) {
        const irk_op_kind *kind = irk_op_kind_at(module, i);
        is_known = kind->definition || !irk_string_equal(kind->dialect, VHLO);
    }
    return is_known && (!version.size || irk_axis_locate(axis_of(module), version) != IRK_NO_VERSION);
}

/* StableHLO reads the version from a producer that has nothing else, and three numbers. */
static void state_version(irk_module *module, irk_string version) {
    irk_buffer producer = {.context = module->context};
    bool has_patch = memchr(version.data, '.', version.size) != memrchr(version.data, '.', version.size);
    irk_buffer_format(&producer, "%.*s%.*s%s", IRK_SPELL(axis_of(module)->prefix), IRK_SPELL(version),
                      has_patch ? "" : ".0");
    irk_module_set_producer(module, irk_buffer_string(&producer));
    irk_buffer_free(&producer);
}

/* Text states no version. The name of each op tells its own, so all can start from the oldest. */
static irk_status raise_vhlo(irk_module *module) {
    if (!irk_module_names_dialect(module, "vhlo")) {
        return irk_module_status(module);
    }
    if (!irk_module_version(module, VHLO).size) {
        state_version(module, axis_of(module)->names[0]);
    }
    return irk_module_convert_version(module, VHLO, newest_version(module), 0);
}

static irk_status make_plain(irk_module *module) {
    irk_status status = raise_vhlo(module);
    status = status == IRK_OK ? irk_module_settle_in_newest_release(module) : status;
    module->stored_form = NULL;
    module->prefers_binary_entries = false;
    return status == IRK_OK ? irk_vhlo_translate_ops(module, IRK_FROM_VHLO, 0) : status;
}

/* Locations and the module's own attributes are builtin, and are written as the MLIR inside that version
 * reads them. Ranges of lines came with 1.9. */
static irk_status step_to(irk_module *module, irk_string version, uint32_t flags) {
    irk_status status = irk_module_convert_version(module, VHLO, version, flags);
    state_version(module, version);
    irk_module_assume_release(module, is_before(version, "1.9") ? 17 : 20);
    module->drops_unused_entries = true;
    module->prefers_binary_entries = true;
    return status;
}

/* Other dialects were admitted in 1.11, though some patch releases before it wrote them too. What an artifact
 * came with can stay in its own version. */
static uint32_t what_stays(const irk_module *module, irk_string version) {
    irk_string home = module->stored_version;
    if (is_before(version, "1.11") && !(home.size && irk_version_compare(version, home) >= 0)) {
        return 0;
    }
    return IRK_VHLO_KEEPS_SHARDY | (home.size ? IRK_VHLO_KEEPS_OTHERS : 0U);
}

static irk_status make_portable(irk_module *module, irk_string version, uint32_t flags) {
    irk_status status = module->stored_version.size ? irk_module_status(module) : raise_vhlo(module);
    status = status == IRK_OK ? irk_module_settle_in_newest_release(module) : status;
    module->stored_form = NULL;
    status =
        status == IRK_OK ? irk_vhlo_translate_ops(module, IRK_TO_VHLO, what_stays(module, version)) : status;
    state_version(module, newest_version(module));
    return status == IRK_OK ? step_to(module, version, flags) : status;
}

/* For a while StableHLO stored booleans in a way that older versions misread. Conversion has decoded all
 * entries. */
static bool has_loose_booleans(irk_module *module) {
    for (uint32_t i = 0; i < irk_registry_count(&module->nodes); i++) {
        const irk_node *node = irk_registry_get(&module->nodes, i);
        if (irk_node_is(node, "#vhlo.tensor_v1") &&
            irk_node_is(irk_parameter_of(module, irk_node_child(module, node, 0), "elementType"),
                        "!vhlo.bool_v1")) {
            irk_attribute packed = {irk_vhlo_counterpart(module, IRK_FROM_VHLO, node->id)};
            irk_string bytes = irk_string_at(module, node, 1);
            irk_string wanted = irk_attribute_node(module, packed)->bytes;
            if (packed.id && (bytes.size != wanted.size ||
                              (irk_type_element_count(module, irk_attribute_type(module, packed)) > 8 &&
                               !irk_string_equal(bytes, wanted)))) {
                return true;
            }
        }
    }
    return false;
}

static bool has_other_dialects(const irk_module *module) {
    for (uint32_t i = 0; i < module->file.dialects.count; i++) {
        if (!irk_name_list_has("builtin,vhlo", module->file.dialects.items[i].name)) {
            return true;
        }
    }
    return irk_module_names_dialect(module, "sdy");
}

/* The long way, which looks at every attribute and writes it anew. */
static irk_status rebuild(irk_module *module, irk_string version, uint32_t flags) {
    irk_status status = make_plain(module);
    return status == IRK_OK ? make_portable(module, version, flags) : status;
}

static irk_status change_version(irk_module *module, irk_string version, uint32_t flags) {
    if (is_before(version, "1.11") && has_other_dialects(module) && irk_artifact_is_known(module)) {
        module->stored_version = irk_module_version(module, VHLO);
        return rebuild(module, version, flags);
    }
    irk_status status = step_to(module, version, flags);
    module->stored_version = irk_module_version(module, VHLO);
    return status == IRK_OK && has_loose_booleans(module) ? rebuild(module, version, flags) : status;
}

static irk_status check_version(irk_module *module, irk_string version) {
    size_t dot_count = 0;
    for (size_t i = 0; i < version.size; i++) {
        dot_count += version.data[i] == '.';
    }
    bool is_well_formed = irk_is_version_name(version) && (dot_count == 1 || dot_count == 2);
    if (is_well_formed && irk_axis_locate(axis_of(module), version) != IRK_NO_VERSION) {
        return IRK_OK;
    }
    return irk_error(module->context, IRK_UNSUPPORTED, (irk_place){.file = irk_string_of(module->name)},
                     "cannot write StableHLO '%.*s': irkit knows the versions %.*s to %.*s",
                     IRK_SPELL(version), IRK_SPELL(axis_of(module)->names[0]),
                     IRK_SPELL(newest_version(module)));
}

irk_status irk_module_to_artifact(irk_module *module, irk_string version, uint32_t flags) {
    irk_status status = check_version(module, version);
    for (; module && status == IRK_OK; module = module->gradient) {
        status = irk_module_version(module, VHLO).size ? change_version(module, version, flags)
                                                       : make_portable(module, version, flags);
    }
    return status;
}

irk_status irk_module_to_stablehlo(irk_module *module) {
    irk_module_unwrap(module);
    module->stored_form = NULL;
    module->stored_version = (irk_string){0};
    bool is_portable = irk_module_names_dialect(module, "vhlo") || irk_module_version(module, VHLO).size;
    return is_portable ? make_plain(module) : irk_module_status(module);
}

static irk_module *closed_copy(irk_module *module) {
    irk_module *copy = irk_module_copy(module);
    if (copy) {
        copy->stored_version = module->stored_version;
    }
    if (copy && make_portable(copy, module->stored_version, 0) != IRK_OK) {
        irk_module_destroy(copy);
        return NULL;
    }
    return copy;
}

irk_status irk_artifact_open(irk_module *module) {
    irk_status status = IRK_OK;
    for (; module && status == IRK_OK; module = module->gradient) {
        irk_string version =
            irk_artifact_is_known(module) ? irk_module_version(module, VHLO) : IRK_LITERAL("");
        if (version.size && irk_module_can_be_copied(module)) {
            make_plain(module);
            module->stored_form = closed_copy;
            module->stored_version = version;
        }
        status = irk_module_status(module);
    }
    return status;
}

irk_status irk_artifact_close(irk_module *module) {
    irk_status status = IRK_OK;
    for (; module && status == IRK_OK; module = module->gradient) {
        status = module->stored_form ? make_portable(module, module->stored_version, 0)
                                     : irk_module_status(module);
    }
    return status;
}
