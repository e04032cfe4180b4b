#include "ir/ops/parallel.h"

#include "ir/ops/listener.h"
#include "ir/support/tasks.h"

enum {
    /* Starting a thread costs about as much as working on this many bytes of bytecode, or ops. */
    LEAST_PARALLEL_WORK = 1 << 14,
};

typedef struct {
    irk_status status;
    irk_diagnostic_queue diagnostics;
} outcome;

typedef struct {
    const irk_op *ops;
    irk_body_task *task;
    void *user;
    outcome *outcomes;
} batch;

static void run_one(void *shared, uint32_t index, uint32_t worker) {
    batch *work = shared;
    irk_body *body = irk_op_inner_body(work->ops[index]);
    irk_body_prefetch(body);
    body->held_diagnostics = &work->outcomes[index].diagnostics;
    work->outcomes[index].status = work->task(work->user, work->ops[index], worker);
    body->held_diagnostics = NULL;
}

bool irk_is_inside_a_task(const irk_body *body) {
    while (body && !body->held_diagnostics) {
        body = body->owner.body;
    }
    return body != NULL;
}

static bool suits_threads(const irk_op *ops, uint32_t count) {
    if (count < 2 || irk_op_context(ops[0])->thread_count < 2 || irk_is_inside_a_task(ops[0].body)) {
        return false;
    }
    size_t work = 0;
    for (uint32_t i = 0; i < count; i++) {
        const irk_body *body = irk_op_inner_body(ops[i]);
        if (!body || irk_body_is_heard(ops[i].body)) {
            return false;
        }
        work += work < LEAST_PARALLEL_WORK ? IRK_MAX(body->source.size, body->rows.ops.count) : 0;
    }
    return work >= LEAST_PARALLEL_WORK;
}

static irk_status report_in_order(outcome *outcomes, uint32_t count) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < count; i++) {
        while (outcomes[i].diagnostics.first) {
            irk_diagnostic *diagnostic = irk_diagnostic_queue_take(&outcomes[i].diagnostics);
            (status == IRK_OK ? irk_diagnostic_emit : irk_diagnostic_destroy)(diagnostic);
        }
        status = status == IRK_OK ? outcomes[i].status : status;
    }
    return status;
}

irk_status irk_for_each_isolated(const irk_op *ops, uint32_t count, irk_body_task *task, void *user) {
    irk_status status = IRK_OK;
    if (!suits_threads(ops, count)) {
        for (uint32_t i = 0; i < count && status == IRK_OK; i++) {
            status = task(user, ops[i], 0);
        }
        return status;
    }
    irk_context *context = irk_op_context(ops[0]);
    batch work = {ops, task, user, irk_allocate(context, count, sizeof *work.outcomes)};
    if (!work.outcomes) {
        return IRK_NO_MEMORY;
    }
    irk_run_small_tasks(context->thread_count, count, run_one, &work);
    status = report_in_order(work.outcomes, count);
    irk_free(context, work.outcomes);
    return status;
}

bool irk_list_isolated(irk_op root, irk_op_vector *ops) {
    for (irk_op op = irk_walk_next_in_body(root, root); op.index; op = irk_walk_next_in_body(op, root)) {
        if (irk_op_inner_body(op) && !irk_vector_push(irk_op_context(op), ops, op)) {
            return false;
        }
    }
    return true;
}

static irk_status load_task(void *user, irk_op op, uint32_t worker) {
    (void)user;
    (void)worker;
    irk_body_load(irk_op_inner_body(op));
    return irk_module_status(irk_op_module(op));
}

bool irk_list_inner_bodies(irk_op op, irk_op_vector *ops) {
    const irk_body *body = irk_op_inner_body(op);
    for (uint32_t i = 1; i < body->rows.structures.count; i++) {
        const irk_body *inner = body->rows.structures.items[i].inner;
        if (inner && !irk_op_row_of(inner->owner)->is_erased &&
            !irk_vector_push(irk_op_context(op), ops, inner->owner)) {
            return false;
        }
    }
    return true;
}

irk_status irk_load_all(irk_op root) {
    irk_op_vector ops = {0};
    bool is_going = irk_list_isolated(root, &ops);
    for (uint32_t done = 0; is_going && done < ops.count;) {
        uint32_t end = ops.count;
        is_going = irk_for_each_isolated(ops.items + done, end - done, load_task, NULL) == IRK_OK;
        for (; done < end && is_going; done++) {
            is_going = irk_list_inner_bodies(ops.items[done], &ops);
        }
    }
    irk_vector_free(irk_op_context(root), &ops);
    return irk_module_status(irk_op_module(root));
}
