/* Prints runs of a block's ops on several threads, each with a printer of its own. */
#include "ir/support/tasks.h"
#include "ir/text/print/internal.h"

enum {
    LEAST_RUN_LENGTH = 16,
    RUNS_PER_THREAD = 16,
};

typedef struct {
    irk_op first;
    irk_op end;
    irk_buffer out;
    irk_visit_vector visits;
} op_run;

typedef struct {
    irk_printer printer;
    irk_printer_tables tables;
} worker;

typedef struct {
    op_run *runs;
    worker *workers;
} job;

static void print_run(void *user, uint32_t task, uint32_t thread) {
    const job *work = user;
    op_run *run = &work->runs[task];
    irk_printer *printer = &work->workers[thread].printer;
    irk_print_ops(printer, run->first, run->end);
    run->out = printer->out;
    run->visits = printer->tables->visits;
    printer->out = (irk_buffer){.context = run->out.context, .failed = run->out.failed};
    printer->tables->visits = (irk_visit_vector){0};
}

static void start_worker(const irk_printer *parent, worker *started) {
    started->printer = irk_printer_start(parent->module, &started->tables);
    started->printer.indent = parent->indent;
    irk_printer_tables *tables = &started->tables;
    tables->parent = parent->tables;
    tables->flags = parent->tables->flags;
    tables->elision = parent->tables->elision;
    tables->uses_aliases = parent->tables->uses_aliases;
    tables->uses_marks = true;
    tables->is_retrying = parent->tables->is_retrying;
    tables->depth = parent->tables->depth;
    tables->names = parent->tables->names;
    tables->naming = parent->tables->naming;
}

static void adopt_run(irk_printer *printer, op_run *run) {
    irk_printer_tables *tables = printer->tables;
    for (uint32_t i = 0; i < run->visits.count; i++) {
        irk_printer_push(printer, &tables->visits, run->visits.items[i]);
    }
    irk_vector_free(printer->module->context, &run->visits);
    irk_print_mark(printer, IRK_MARK_PIECE, tables->pieces.count);
    if (!irk_printer_check(printer, !run->out.failed) ||
        !irk_printer_push(printer, &tables->pieces, run->out)) {
        irk_buffer_free(&run->out);
    }
}

static void divide(irk_op op, uint64_t op_count, op_run *runs, uint32_t run_count) {
    uint64_t position = 0;
    for (uint32_t i = 0; i < run_count; i++) {
        runs[i].first = op;
        for (; position < op_count * (i + 1) / run_count; position++) {
            op = irk_op_next(op);
        }
        runs[i].end = op;
    }
}

bool irk_print_ops_in_parallel(irk_printer *printer, irk_op first, irk_op end) {
    irk_context *context = printer->module->context;
    uint32_t thread_count = printer->tables->parent ? 1 : context->thread_count;
    uint32_t op_count = 0;
    for (irk_op op = first; thread_count > 1 && op.index != end.index; op = irk_op_next(op)) {
        op_count++;
    }
    uint32_t run_count = IRK_MIN(op_count / LEAST_RUN_LENGTH, thread_count * RUNS_PER_THREAD);
    if (run_count < 2) {
        return false;
    }
    thread_count = IRK_MIN(thread_count, run_count);
    job work = {irk_allocate(context, run_count, sizeof *work.runs),
                irk_allocate(context, thread_count, sizeof *work.workers)};
    if (irk_printer_check(printer, work.runs && work.workers)) {
        divide(first, op_count, work.runs, run_count);
        for (uint32_t i = 0; i < thread_count; i++) {
            start_worker(printer, &work.workers[i]);
        }
        irk_run_tasks(thread_count, run_count, print_run, &work);
        for (uint32_t i = 0; i < run_count; i++) {
            adopt_run(printer, &work.runs[i]);
        }
        for (uint32_t i = 0; i < thread_count; i++) {
            irk_printer_free(&work.workers[i].printer);
        }
    }
    irk_free(context, work.runs);
    irk_free(context, work.workers);
    return true;
}
