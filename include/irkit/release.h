/* Conversion between MLIR releases, and between the versions of a dialect. irkit writes releases 16, 17 and
 * 19 to 23, and also reads 18. */
#ifndef IRKIT_RELEASE_H
#define IRKIT_RELEASE_H

#include "irkit/module.h"

enum {
    /* Drops, with a warning each, attributes that the release cannot express, instead of refusing. */
    IRK_CONVERT_ALLOW_LOSSY = 1U << 0U,
};

/* Rewrites the module in place as a program of `release`, and gives it that release's producer. Release 16
 * reads only format 0, so write that. Ops of dialects that irkit has no definitions for are kept as they are.
 *
 * Each place that the release cannot express gets an error with its op, location and reason. The result is
 * then IRK_UNSUPPORTED, and the module has failed (see irk_module_status). Must not run under a checkpoint.
 */
IRK_API irk_status irk_module_convert_release(irk_module *module, uint32_t release, uint32_t flags);

/* The same along the axis of a dialect that has versions of its own, such as "1.9.0". The producer gets the
 * version. Ops of other dialects stay as they are. */
IRK_API irk_status irk_module_convert_version(irk_module *module, irk_string dialect, irk_string version,
                                              uint32_t flags);

/* Whether it is spelled as such a version: numbers with dots between them. */
IRK_API bool irk_is_version_name(irk_string name);

/* The version of such a dialect that the module's producer states. If this is empty, each op is of the newest
 * version that has it. */
IRK_API irk_string irk_module_version(const irk_module *module, irk_string dialect);

/* Brings a module of an older or inexact release to the newest one in memory, which is what verifiers,
 * printers and passes are written for. An op that has no certain counterpart there becomes opaque. A dialect
 * with versions of its own goes to its newest, or the module fails. Does nothing to a module that is of the
 * newest release and versions. */
IRK_API irk_status irk_module_raise_release(irk_module *module);

/* Whether it is of the newest release and versions, so that raising it would do nothing. */
IRK_API bool irk_module_is_newest(irk_module *module);

/* Takes a raised module back to its own release, as irk_module_write does by itself. It fails as
 * irk_module_convert_release does if an edit added what that release cannot express. Does nothing to a module
 * that was not raised. */
IRK_API irk_status irk_module_restore_release(irk_module *module, uint32_t flags);

/* Makes every location unknown: those of ops and block arguments, and those inside attributes and types. It
 * also removes the paths in debug information and in a crash reproducer, and warns of those in other strings.
 * The old entries stay in the module's tables, so write it with IRK_WRITE_CANONICAL to leave no path in the
 * file. */
IRK_API irk_status irk_module_strip_locations(irk_module *module);

#endif
