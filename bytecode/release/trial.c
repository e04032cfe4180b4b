/* Converts a sample in its place, and undoes that. */
#include "bytecode/write/trial.h"

#include "bytecode/release/converter.h"
#include "bytecode/release/sample.h"
#include "irkit/edit.h"

/* What a conversion changes and a rollback does not. */
typedef struct {
    irk_provenance provenance;
    irk_string producer;
    irk_string_map kinds_by_name;
    irk_op_kind *kinds;
    uint32_t kind_count;
} origin;

static bool set_out(irk_module *module, origin *saved) {
    *saved = (origin){module->provenance, module->producer, module->kinds_by_name, NULL,
                      irk_registry_count(&module->kinds)};
    saved->kinds = irk_allocate(module->context, saved->kind_count, sizeof *saved->kinds);
    if (!saved->kinds || !irk_module_checkpoint(module)) {
        irk_free(module->context, saved->kinds);
        return false;
    }
    for (uint32_t i = 0; i < saved->kind_count; i++) {
        saved->kinds[i] = *irk_op_kind_at(module, i);
    }
    module->kinds_by_name = (irk_string_map){0};
    return true;
}

static void come_back(irk_module *module, const origin *saved) {
    irk_module_rollback(module);
    irk_string_map_free(module->context, &module->kinds_by_name);
    module->kinds_by_name = saved->kinds_by_name;
    module->provenance = saved->provenance;
    module->producer = saved->producer;
    for (uint32_t i = 0; i < saved->kind_count; i++) {
        *(irk_op_kind *)irk_registry_get(&module->kinds, i) = saved->kinds[i];
    }
    irk_free(module->context, saved->kinds);
}

static irk_status try_listed(irk_sample *sample, uint32_t release, uint32_t format) {
    irk_module *module = sample->module;
    origin saved;
    if (!set_out(module, &saved)) {
        return IRK_NO_MEMORY;
    }
    irk_status status = irk_convert_sample(sample, release);
    if (status == IRK_OK) {
        status = irk_module_try_writing(module, format, &sample->ops);
    }
    come_back(module, &saved);
    return status;
}

irk_status irk_sample_try_release(irk_sample *sample, uint32_t release, uint32_t format) {
    irk_status status = try_listed(sample, release, format);
    while (status == IRK_OK && irk_sample_widen(sample)) {
        status = try_listed(sample, release, format);
    }
    return status == IRK_OK ? irk_module_status(sample->module) : status;
}
