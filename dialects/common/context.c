/* Creates contexts that know the built-in dialects. It stands here because ir/ cannot see them. */
#include "ir/support/context.h"
#include "bytecode/release/converter.h"
#include "dialects/common/built_in.h"
#include "ir/definitions/records.h"
#include "ir/text/entry.h"

static irk_releases origins_of(const irk_module *module) {
    return module->raised ? module->raised->home.candidates : module->provenance.candidates;
}

static const irk_upper_layers upper = {irk_library_entry_named,   irk_library_entry_coded,
                                       irk_parse_entry_text,      irk_print_entry_text,
                                       irk_stablehlo_normal_form, origins_of};

irk_context *irk_context_create(irk_allocator *allocator, void *user) {
    irk_context *context =
        irk_context_create_with(irk_built_in_dialects, irk_built_in_dialect_count, allocator, user);
    if (context) {
        context->upper = &upper;
    }
    return context;
}
