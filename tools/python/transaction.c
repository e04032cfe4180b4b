#include "tools/python/transaction.h"

#include "irkit/edit.h"
#include "irkit/stablehlo.h"
#include "irkit/verify.h"

static irk_module *next_part(const irk_py_call *call, const irk_py_step *step, const irk_module *part) {
    return step->reaches_gradients && !call->other ? irk_module_gradient(part) : NULL;
}

static irk_status run_and_verify(irk_py_call *call, const irk_py_step *step, irk_module *part) {
    irk_status status = step->run(call, part);
    status = status == IRK_OK ? irk_module_status(part) : status;
    return status == IRK_OK ? irk_verify_module(part, IRK_VERIFY_ONLY_CHANGED) : status;
}

/* Runs the step on `part` and those behind it, of which there are a few dozen at most. */
static irk_status run_from(irk_py_call *call, const irk_py_step *step, irk_module *part) {
    /* Raising cannot be rolled back. */
    bool can_roll_back = !step->raises_by_itself || irk_module_is_newest(part);
    if (can_roll_back && !irk_module_checkpoint(part)) {
        return IRK_NO_MEMORY;
    }
    irk_status status = run_and_verify(call, step, part);
    irk_module *next = next_part(call, step, part);
    status = status == IRK_OK && next ? run_from(call, step, next) : status;
    if (!can_roll_back) {
        call->owner->is_spoiled |= status != IRK_OK;
    } else if (status == IRK_OK) {
        irk_module_commit(part);
    } else {
        irk_module_rollback(part);
    }
    return status;
}

static irk_status settle(irk_module *module) {
    irk_status status = irk_artifact_close(module);
    for (irk_module *part = module; part && status == IRK_OK; part = irk_module_gradient(part)) {
        status = irk_module_restore_release(part, 0);
    }
    return status;
}

irk_status irk_py_transact(irk_py_call *call, const irk_py_step *step) {
    irk_status status = IRK_OK;
    for (irk_module *part = call->module; part && status == IRK_OK; part = next_part(call, step, part)) {
        status = step->prepare(call, part);
    }
    status = status == IRK_OK ? run_from(call, step, call->module) : status;
    call->owner->is_unverified &= status != IRK_OK;
    call->owner->is_spoiled = call->owner->is_spoiled || settle(call->module) != IRK_OK;
    if (!call->owner->is_spoiled) {
        return status;
    }
    return irk_py_refuse(call, "the module is left half changed, and cannot be used any more");
}
