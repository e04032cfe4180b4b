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

irk_status irk_sample_try_release(irk_module *module, const irk_op_vector *sample, uint32_t release,
                                  uint32_t format, bool *is_settled) {
    *is_settled = true;
    origin saved;
    if (!set_out(module, &saved)) {
        return IRK_NO_MEMORY;
    }
    irk_status status = irk_convert_sample(module, sample, release, is_settled);
    if (status == IRK_OK && *is_settled) {
        status = irk_module_try_writing(module, format, sample);
    }
    come_back(module, &saved);
    return status;
}
