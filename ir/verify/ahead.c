#include "ir/verify/ahead.h"

#include "ir/ops/parallel.h"
#include "ir/verify/op_checker.h"
#include "irkit/tasks.h"

enum {
    CHECKS_PER_TASK = 1 << 8,
    LEAST_CHECK_COUNT = 4 * CHECKS_PER_TASK,
    /* Most signatures are like an earlier one, and cost far less than a call. */
    LEAST_SIGNATURE_COUNT = 1 << 13,
};

typedef struct {
    irk_check_ahead *check;
    void *user;
    uint32_t count;
    atomic_bool has_failed;
} job;

static void check_some(void *user, uint32_t task, uint32_t worker) {
    job *work = user;
    uint32_t end = IRK_MIN((task + 1) * CHECKS_PER_TASK, work->count);
    bool passes = !atomic_load(&work->has_failed);
    for (uint32_t position = task * CHECKS_PER_TASK; position < end && passes; position++) {
        passes = work->check(work->user, position, worker);
    }
    if (!passes) {
        atomic_store(&work->has_failed, true);
    }
}

static bool pays(const irk_body *body, uint32_t count) {
    return count >= LEAST_CHECK_COUNT && body->module->context->thread_count > 1 &&
           !irk_is_inside_a_task(body);
}

bool irk_all_pass_ahead(const irk_body *body, uint32_t count, irk_check_ahead *check, void *user) {
    if (!pays(body, count)) {
        return false;
    }
    irk_module *module = body->module;
    job work = {check, user, count, false};
    bool was_quiet = module->is_quiet;
    module->is_quiet = true;
    irk_run_tasks(module->context->thread_count, ((count - 1) / CHECKS_PER_TASK) + 1, check_some, &work);
    module->is_quiet = was_quiet;
    return !work.has_failed;
}

typedef struct {
    irk_op_checker checker;
    irk_body *body;
    char padding[IRK_CACHE_LINE_SIZE];
} signature_worker;

static bool signature_passes(void *workers, uint32_t position, uint32_t worker) {
    signature_worker *own = (signature_worker *)workers + worker;
    irk_op op = {own->body, position};
    const irk_op_row *row = irk_op_row_of(op);
    return !row->block || row->is_erased || row->structure ||
           irk_check_signature(&own->checker, op) == IRK_OK;
}

bool irk_signatures_pass_ahead(irk_body *body) {
    irk_context *context = body->module->context;
    signature_worker *workers =
        body->rows.ops.count >= LEAST_SIGNATURE_COUNT && pays(body, body->rows.ops.count)
            ? irk_allocate(context, context->thread_count, sizeof *workers)
            : NULL;
    if (!workers) {
        return false;
    }
    for (uint32_t i = 0; i < context->thread_count; i++) {
        workers[i] = (signature_worker){.checker.module = body->module, .body = body};
    }
    bool passes = irk_all_pass_ahead(body, body->rows.ops.count, signature_passes, workers);
    for (uint32_t i = 0; i < context->thread_count; i++) {
        irk_op_checker_free(&workers[i].checker);
    }
    irk_free(context, workers);
    return passes;
}
