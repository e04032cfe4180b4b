/* Finds out by converting a sample of the ops. For StableHLO, and if the sample's module has failed, it
 * converts a whole copy that is read anew. */
#include "passes/module/verdicts.h"

#include "bytecode/release/convert.h"
#include "bytecode/release/sample.h"
#include "dialects/vhlo/artifact.h"
#include "ir/definitions/row.h"
#include "ir/support/axis.h"
#include "ir/support/diagnostic.h"
#include "irkit/export.h"

enum {
    LONGEST_REASON = 4096,
};

typedef struct {
    irk_module *module;
    irk_string bytecode;
    irk_sample sample;
    char first_error[LONGEST_REASON]; /* Of the last trial. A handler must not allocate. */
} trial;

static irk_string bytecode_of(const irk_module *module) {
    return module->envelope.size ? module->envelope
                                 : (irk_string){(const char *)module->file.data, module->file.size};
}

static void keep_first_error(void *user, const irk_diagnostic *diagnostic) {
    trial *state = user;
    if (irk_diagnostic_severity(diagnostic) == IRK_ERROR && !state->first_error[0]) {
        strncat(state->first_error, irk_diagnostic_message(diagnostic), LONGEST_REASON - 1);
    }
}

static char *copy_reason(const trial *state) {
    return state->first_error[0] ? irk_copy_string(state->module->context, irk_string_of(state->first_error))
                                 : NULL;
}

/* NULL if it cannot be read. */
static irk_module *start_trial(trial *state) {
    const irk_module *module = state->module;
    irk_module *copy = NULL;
    state->first_error[0] = '\0';
    irk_module_read(module->context, state->bytecode.data, state->bytecode.size, module->name,
                    module->provenance.exact, &copy);
    return copy;
}

static bool discard(void *user, const void *data, size_t size) {
    (void)user;
    (void)data;
    (void)size;
    return true;
}

static bool fits_as_whole(trial *state, uint32_t release, uint32_t format) {
    irk_module *copy = start_trial(state);
    bool fits = copy && irk_module_try_release(copy, release) == IRK_OK &&
                irk_module_write(copy, format, 0, discard, NULL) == IRK_OK;
    irk_module_destroy(copy);
    return fits;
}

static bool fits_release(trial *state, uint32_t release, uint32_t format) {
    state->first_error[0] = '\0';
    return irk_module_status(state->sample.module) == IRK_OK
               ? irk_sample_try_release(&state->sample, release, format) == IRK_OK
               : fits_as_whole(state, release, format);
}

static irk_release_verdict try_release(trial *state, uint32_t release) {
    const irk_module *module = state->module;
    uint32_t format = irk_format_for_release(module, release);
    if (irk_module_is_bytecode(module) && irk_module_release(module) == release && format == module->format) {
        return (irk_release_verdict){release, IRK_FITS_AS_IT_IS, NULL};
    }
    bool fits = fits_release(state, release, format);
    return (irk_release_verdict){release, fits ? IRK_FITS_CONVERTED : IRK_DOES_NOT_FIT, copy_reason(state)};
}

static bool fits_version(trial *state, irk_string version) {
    irk_module *copy = start_trial(state);
    bool fits = copy && irk_module_to_artifact(copy, version, 0) == IRK_OK;
    irk_module_destroy(copy);
    return fits;
}

/* What one version can hold, all later ones can. So a few conversions find the oldest, and for most programs,
 * which fit the very first version, one does. */
static void find_oldest_version(trial *state, irk_stablehlo_verdict *verdict) {
    irk_context *context = state->module->context;
    const irk_axis *axis = irk_dialect_facts_of(context, IRK_LITERAL("vhlo")).axis;
    uint32_t count = irk_newest_of(axis->known) + 1;
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low ? (low + high) / 2 : 0;
        if (fits_version(state, axis->names[middle])) {
            high = middle;
        } else {
            irk_free(context, verdict->reason);
            verdict->reason = copy_reason(state);
            low = middle + 1;
        }
    }
    if (low < count) {
        irk_buffer name = {.context = context};
        irk_buffer_format(&name, "%.*s.0", IRK_SPELL(axis->names[low]));
        verdict->oldest = name.data;
    }
}

static void run_trials(trial *state, irk_module *copy, irk_summary *summary) {
    irk_context *context = summary->context;
    irk_diagnostic_handler *handler = context->handler;
    void *handler_user = context->handler_user;
    irk_context_set_handler(context, keep_first_error, state);
    state->sample = irk_sample_of(copy);
    for (irk_releases left = IRK_KNOWN_RELEASES; left; left &= left - 1) {
        (void)irk_vector_push(context, &summary->releases, try_release(state, irk_oldest_of(left)));
    }
    irk_sample_free(&state->sample);
    summary->stablehlo.is_present = irk_module_names_dialect(state->module, "vhlo,stablehlo");
    if (summary->stablehlo.is_present) {
        find_oldest_version(state, &summary->stablehlo);
    }
    irk_context_set_handler(context, handler, handler_user);
}

irk_status irk_find_verdicts(irk_module *module, irk_module *copy, irk_summary *summary) {
    trial state = {.module = module, .bytecode = bytecode_of(copy)};
    run_trials(&state, copy, summary);
    if (irk_module_status(module) == IRK_NO_MEMORY) {
        irk_report_out_of_memory(module->context); /* The handler has not heard of it. */
        return IRK_NO_MEMORY;
    }
    return IRK_OK;
}

irk_status irk_copy_for_verdicts(irk_module *module, irk_module **copy) {
    if (!irk_module_is_bytecode(module)) {
        return irk_module_duplicate(module, copy);
    }
    irk_string bytes = bytecode_of(module);
    return irk_module_read(module->context, bytes.data, bytes.size, module->name, module->provenance.exact,
                           copy);
}
