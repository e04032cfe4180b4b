/* The errors for an op that has no definition, or no custom form. */
#include "ir/support/suggestion.h"
#include "ir/text/parse/internal.h"
#include "irkit/definition.h"

#define WAYS_ON "give it bytecode (--emit-bytecode) or the generic form (--mlir-print-op-generic)"

bool irk_dialect_must_have_row(irk_module *module, const irk_op_kind *kind) {
    irk_dialect_facts dialect = irk_dialect_facts_of(module->context, kind->dialect);
    return dialect.is_complete && kind->name.size > kind->dialect.size &&
           (dialect.releases & module->provenance.candidates);
}

typedef struct {
    irk_string wanted;
    irk_string nearest;
    uint32_t distance;
} name_search;

static void consider(void *user, irk_string name) {
    name_search *search = user;
    uint32_t distance = irk_edit_distance(search->wanted, name);
    if (distance < search->distance) {
        *search = (name_search){search->wanted, name, distance};
    }
}

/* The newest release that has the op, or 0. */
static uint32_t release_with(irk_context *context, irk_string name) {
    uint32_t release = IRK_NEWEST_RELEASE;
    while (release && !irk_definition_find(context, name, release)) {
        release--;
    }
    return !release && irk_definition_find(context, name, IRK_UPCOMING_RELEASE) ? IRK_UPCOMING_RELEASE
                                                                                : release;
}

static void advise(irk_parser *parser, const irk_op_kind *kind, irk_buffer *advice) {
    uint32_t other = release_with(parser->context, kind->name);
    name_search search = {.wanted = kind->name, .distance = UINT32_MAX};
    irk_context_visit_ops(parser->context, kind->dialect, parser->module->provenance.exact, consider,
                          &search);
    if (search.nearest.size) {
        irk_buffer_format(advice, "; the nearest name is '%.*s'", IRK_SPELL(search.nearest));
    }
    if (other && other != parser->module->provenance.exact) {
        irk_buffer_format(advice, "; if the text is of release %u, give --from-release %u", other, other);
    }
}

void irk_refuse_missing_op(irk_parser *parser, const char *place, const irk_op_kind *kind) {
    irk_buffer advice = {.context = parser->context};
    advise(parser, kind, &advice);
    irk_parser_error(parser, place, "the dialect '%.*s' of MLIR %u has no op '%s'%s",
                     IRK_SPELL(kind->dialect), parser->module->provenance.exact, kind->name.data,
                     irk_buffer_text(&advice));
    irk_buffer_free(&advice);
}

static void refuse_undefined(irk_parser *parser, const char *place, const irk_op_kind *kind) {
    irk_buffer advice = {.context = parser->context};
    advise(parser, kind, &advice);
    irk_parser_error(parser, place,
                     "irkit does not know the custom form of '%s'; " WAYS_ON
                     ", or load the dialect '%.*s' with --dialect FILE%s",
                     kind->name.data, IRK_SPELL(kind->dialect), irk_buffer_text(&advice));
    irk_buffer_free(&advice);
}

void irk_refuse_custom_form(irk_parser *parser, irk_string written, const irk_known_op *known) {
    const irk_op_kind *kind = known->kind;
    const irk_format_fault *fault = &known->syntax.fault;
    uint32_t release = parser->module->provenance.exact;
    if (!memchr(written.data, '.', written.size) && !kind->definition) {
        irk_parser_error(parser, written.data,
                         "the op '%.*s' is unknown here; write it with its dialect in front",
                         IRK_SPELL(written));
    } else if (known->is_missing) {
        irk_refuse_missing_op(parser, written.data, kind);
    } else if (!kind->definition) {
        refuse_undefined(parser, written.data, kind);
    } else if (fault->cause) {
        irk_parser_error(parser, written.data,
                         "irkit does not know the custom form of '%s' (%s%s%.*s); " WAYS_ON, kind->name.data,
                         fault->cause, fault->name.size ? " " : "", IRK_SPELL(fault->name));
    } else if (release != IRK_NEWEST_RELEASE) {
        irk_parser_error(parser, written.data,
                         "irkit does not know the custom form of '%s' in release %u; " WAYS_ON,
                         kind->name.data, release);
    } else {
        irk_parser_error(parser, written.data, "irkit does not know the custom form of '%s'; " WAYS_ON,
                         kind->name.data);
    }
}
