#include "irkit/export.h"

#include "bytecode/read/entries.h"
#include "bytecode/read/reader.h"
#include "bytecode/release/convert.h"
#include "ir/support/axis.h"
#include "irkit/stablehlo.h"
#include "irkit/verify.h"

irk_status irk_module_prepare(irk_module *module) {
    /* The verifier would decode most of them, but on one thread. */
    irk_status status = irk_check_entries(module);
    status = status == IRK_OK ? irk_artifact_open(module) : status;
    status = status == IRK_OK ? irk_module_raise_release(module) : status;
    return status == IRK_OK ? irk_verify_module(module, 0) : status;
}

static irk_status choose_format(const irk_module *module, const irk_export_options *options,
                                uint32_t *format) {
    bool enters_oldest = options->release == IRK_OLDEST_RELEASE;
    if (enters_oldest && options->has_format && options->format) {
        return irk_error(module->context, IRK_UNSUPPORTED, (irk_place){0},
                         "release %d reads only format 0, not %u", IRK_OLDEST_RELEASE, options->format);
    }
    if (options->has_format) {
        *format = options->format;
    } else if (options->as_stablehlo && !enters_oldest) {
        *format = IRK_NEWEST_FORMAT;
    } else {
        *format = irk_format_for_release(module, options->release);
    }
    return IRK_OK;
}

static irk_status choose_artifact_format(irk_context *context, const irk_export_options *options,
                                         uint32_t *format) {
    const char *version = options->stablehlo_version;
    if (options->release || options->as_stablehlo) {
        return irk_error(context, IRK_INVALID, (irk_place){0},
                         "a portable artifact is neither plain StableHLO nor for one release of MLIR");
    }
    if (!irk_is_version_name(irk_string_of(version))) {
        return irk_error(context, IRK_INVALID, (irk_place){0},
                         "'%s' is no version of StableHLO, such as 1.9.0", version);
    }
    uint32_t newest = irk_artifact_format(irk_string_of(version));
    *format = options->has_format ? options->format : newest;
    return *format <= newest
               ? IRK_OK
               : irk_error(context, IRK_UNSUPPORTED, (irk_place){0},
                           "StableHLO %s reads formats up to %u, not %u", version, newest, *format);
}

/* StableHLO's reader trusts an artifact to have been valid. */
static irk_status make_artifact(irk_module *module, const char *version, uint32_t flags) {
    irk_status status = IRK_OK;
    for (irk_module *part = module; part && status == IRK_OK; part = part->gradient) {
        bool is_plain = !irk_module_version(part, IRK_LITERAL("vhlo")).size;
        status = is_plain ? irk_module_prepare(part) : IRK_OK;
    }
    return status == IRK_OK ? irk_module_to_artifact(module, irk_string_of(version), flags) : status;
}

static irk_status convert(irk_module *module, const irk_export_options *options) {
    uint32_t flags = options->flags & IRK_WRITE_ALLOW_LOSSY ? IRK_CONVERT_ALLOW_LOSSY : 0U;
    irk_status status = options->as_stablehlo ? irk_module_to_stablehlo(module) : IRK_OK;
    if (status == IRK_OK) {
        status = options->stablehlo_version ? make_artifact(module, options->stablehlo_version, flags)
                                            : irk_artifact_close(module);
    }
    if (status == IRK_OK && options->strips_locations) {
        status = irk_module_strip_locations(module);
    }
    for (irk_module *part = module; part && status == IRK_OK && options->release; part = part->gradient) {
        status = irk_module_convert_release(part, options->release, flags);
    }
    return status;
}

irk_status irk_module_export(irk_module *module, const irk_export_options *options, irk_sink *sink,
                             void *user) {
    uint32_t format = 0;
    uint32_t flags = options->flags | (options->strips_locations ? IRK_WRITE_CANONICAL : 0U);
    irk_status status = options->stablehlo_version ? choose_artifact_format(module->context, options, &format)
                                                   : choose_format(module, options, &format);
    status = status == IRK_OK ? convert(module, options) : status;
    return status == IRK_OK ? irk_module_write(module, format, flags, sink, user) : status;
}

irk_status irk_module_duplicate(irk_module *module, irk_module **duplicate) {
    *duplicate = NULL;
    irk_buffer bytes = {.context = module->context};
    irk_status status = irk_module_write(module, module->format, 0, irk_buffer_sink, &bytes);
    status = bytes.failed ? IRK_NO_MEMORY : status;
    status = status == IRK_OK ? irk_module_adopt(&bytes, module->name, module->provenance.exact, duplicate)
                              : status;
    irk_buffer_free(&bytes);
    return status;
}
