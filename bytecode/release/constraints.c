/* Holds converted ops against the constraints of the target's rows, so that its verifier takes them. */
#include "bytecode/release/converter.h"
#include "bytecode/release/sample.h"
#include "bytecode/release/structure.h"
#include "ir/verify/checks.h"

static irk_status verify_by_row(irk_op op) {
    const char *parents = irk_op_kind_of(op)->definition->parents;
    irk_op parent = irk_op_parent(op);
    if (parents && parent.index && !irk_name_list_has(parents, irk_op_name(parent))) {
        return irk_op_error(op, IRK_INVALID, "expects its parent to be '%s'", parents);
    }
    irk_status status = irk_verify_parts(op, true);
    return status == IRK_OK ? irk_verify_types(op) : status;
}

/* The verifier's error becomes the reason of a refusal. */
static bool check(irk_draft *draft, irk_status (*rule)(irk_op op)) {
    irk_op op = draft->op;
    irk_diagnostic_queue *outer = op.body->held_diagnostics;
    irk_diagnostic_queue errors = {0};
    op.body->held_diagnostics = &errors;
    irk_status status = verify_by_row(op);
    status = status == IRK_OK && rule ? rule(op) : status;
    op.body->held_diagnostics = outer;
    irk_diagnostic *error = irk_diagnostic_queue_take(&errors);
    if (status == IRK_INVALID) {
        const char *cause = error ? strstr(irk_diagnostic_message(error), "' op ") : NULL;
        irk_draft_refuse(draft, "that release's verifier would say: %s",
                         cause ? cause + strlen("' op ") : "it is invalid");
    }
    irk_diagnostic_destroy(error);
    return status == IRK_OK;
}

void irk_draft_require(irk_draft *draft, irk_status (*rule)(irk_op op)) {
    check(draft, rule);
}

void irk_check_constraints(irk_converter *converter, const irk_op_vector *ops) {
    const irk_conversion *conversion = &converter->shared;
    irk_module *module = conversion->module;
    irk_map passed = {0};
    for (uint32_t i = 0; i < ops->count && irk_module_status(module) == IRK_OK; i++) {
        irk_op op = ops->items[i];
        irk_op_prefetch_body(op);
        const irk_op_definition *row = irk_op_kind_of(op)->definition;
        if (!row || row->axis != conversion->axis || !(conversion->sources & ~row->details) ||
            !(row->details & IRK_RELEASE(conversion->target)) || irk_op_is_erased(op)) {
            continue;
        }
        uint64_t signature = irk_hash_signature(op);
        converter->draft.op = op;
        converter->draft.next_version = converter->draft.version;
        if (!irk_map_get(&passed, signature) && check(&converter->draft, NULL)) {
            irk_map_set(module->context, &passed, signature, 1);
        }
        if (converter->stops_at_refusal && conversion->refusal_count) {
            break;
        }
    }
    irk_map_free(module->context, &passed);
}
