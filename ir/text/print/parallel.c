/* Prints many ops or blocks in runs, on several threads, each with a printer of its own. Runs pay on one
 * thread too: each is made in a buffer that stays in the cache, and no large buffer is copied to let it grow.
 */
#include "ir/ops/parallel.h"
#include "ir/text/print/internal.h"
#include "irkit/tasks.h"

/* Weights are guesses at the work, in plain ops. */
enum {
    RUN_WEIGHT = 1024,
    SYMBOL_WEIGHT = 8,
    /* A run this heavy is better divided inside, if it is also a large share of all. */
    HEAVY_WEIGHT = 8 * RUN_WEIGHT,
    LARGE_SHARE = 4,
};

struct irk_print_worker {
    irk_printer printer;
    irk_printer_tables tables;
    char padding[IRK_CACHE_LINE_SIZE]; /* Keeps two threads off one cache line. */
};

/* Of ops or of blocks, by their indices. */
typedef struct {
    uint32_t first;
    uint32_t end;
    uint64_t weight;
    irk_string text; /* In the arena of the worker that printed it. */
    irk_visit_vector visits;
} run;

typedef struct {
    irk_printer *printer;
    irk_body *body;
    bool has_blocks;
    uint32_t flags; /* For blocks. */
    IRK_VECTOR(run) runs;
    run open;
    uint64_t weight;
} division;

static void close_run(division *work, uint32_t end) {
    work->open.end = end;
    irk_printer_push(work->printer, &work->runs, work->open);
    work->open = (run){.first = end};
}

static void add_to_run(division *work, uint32_t index, uint64_t weight) {
    if (work->open.weight >= RUN_WEIGHT || (work->open.weight && weight >= HEAVY_WEIGHT)) {
        close_run(work, index);
    }
    work->open.weight += weight;
    work->weight += weight;
}

static bool is_divided_inside(const division *work, const run *part) {
    return part->weight >= HEAVY_WEIGHT && part->weight > work->weight / LARGE_SHARE;
}

static void print_run(irk_printer *printer, const division *work, const run *part) {
    if (work->has_blocks) {
        irk_print_blocks(printer, (irk_block){work->body, part->first}, (irk_block){work->body, part->end},
                         work->flags);
    } else {
        irk_print_ops(printer, (irk_op){work->body, part->first}, (irk_op){work->body, part->end});
    }
}

static void print_apart(irk_printer *printer, void *user, uint32_t task) {
    const division *work = user;
    run *part = &work->runs.items[task];
    if (is_divided_inside(work, part)) {
        return;
    }
    irk_printer_tables *tables = printer->tables;
    printer->out.size = 0;
    print_run(printer, work, part);
    const char *text =
        irk_arena_copy(printer->module->context, &tables->arena, printer->out.data, printer->out.size);
    irk_printer_check(printer, text != NULL);
    part->text = (irk_string){text, printer->out.size};
    part->visits = tables->visits;
    tables->visits = (irk_visit_vector){0};
}

static void follow(const irk_printer *parent, struct irk_print_worker *worker) {
    irk_printer_tables *tables = &worker->tables;
    if (!worker->printer.tables) {
        worker->printer = irk_printer_start(parent->module, tables);
    }
    worker->printer.indent = parent->indent;
    tables->parent = parent->tables;
    tables->flags = parent->tables->flags;
    tables->elision = parent->tables->elision;
    tables->uses_aliases = parent->tables->uses_aliases;
    tables->uses_marks = true;
    tables->expansion.most_repeated = parent->tables->expansion.most_repeated;
    tables->expansion.most_long_size = parent->tables->expansion.most_long_size;
    tables->expansion.names_long_parts = parent->tables->expansion.names_long_parts;
    tables->is_retrying = parent->tables->is_retrying;
    tables->depth = parent->tables->depth;
    tables->names = parent->tables->names;
    tables->naming = parent->tables->naming;
}

static void take_failure(irk_printer *parent, struct irk_print_worker *worker) {
    parent->out.failed |= worker->printer.out.failed;
    parent->tables->expansion.is_exceeded |= worker->tables.expansion.is_exceeded;
    irk_expansion_add_long(parent, worker->tables.expansion.long_size);
    worker->tables.expansion.long_size = 0;
}

typedef struct {
    struct irk_print_worker *workers;
    irk_print_task *task;
    void *user;
} assignment;

static void run_task(void *user, uint32_t task, uint32_t thread) {
    const assignment *work = user;
    work->task(&work->workers[thread].printer, work->user, task);
}

void irk_run_printers(irk_printer *printer, uint32_t task_count, irk_print_task *task, void *user) {
    irk_printer_tables *tables = printer->tables;
    irk_context *context = printer->module->context;
    if (!tables->workers) {
        tables->workers = irk_allocate(context, context->thread_count, sizeof *tables->workers);
    }
    if (!irk_printer_check(printer, tables->workers != NULL) || printer->out.failed) {
        return;
    }
    uint32_t thread_count = IRK_MIN(context->thread_count, task_count);
    for (uint32_t i = 0; i < thread_count; i++) {
        follow(printer, &tables->workers[i]);
    }
    irk_run_tasks(thread_count, task_count, run_task, &(assignment){tables->workers, task, user});
    for (uint32_t i = 0; i < thread_count; i++) {
        take_failure(printer, &tables->workers[i]);
    }
}

static void adopt(irk_printer *printer, run *part) {
    irk_printer_tables *tables = printer->tables;
    for (uint32_t i = 0; i < part->visits.count; i++) {
        irk_printer_push(printer, &tables->visits, part->visits.items[i]);
    }
    irk_vector_free(printer->module->context, &part->visits);
    irk_print_mark(printer, IRK_MARK_PIECE, tables->pieces.count);
    irk_printer_push(printer, &tables->pieces, part->text);
}

static bool print_runs(division *work, uint32_t end) {
    irk_printer *printer = work->printer;
    bool pays = work->runs.count && work->weight >= 2ULL * RUN_WEIGHT;
    if (pays) {
        close_run(work, end);
        irk_run_printers(printer, work->runs.count, print_apart, work);
    }
    for (uint32_t i = 0; pays && i < work->runs.count; i++) {
        run *part = &work->runs.items[i];
        if (is_divided_inside(work, part)) {
            print_run(printer, work, part);
        } else {
            adopt(printer, part);
        }
    }
    irk_vector_free(printer->module->context, &work->runs);
    return pays;
}

static bool is_large(const irk_body *body) {
    return body->rows.ops.count >= 2 * RUN_WEIGHT;
}

bool irk_print_ops_in_runs(irk_printer *printer, irk_op first, irk_op end) {
    if (printer->tables->parent || !first.index) {
        return false;
    }
    bool are_symbols = irk_op_has_trait(irk_op_parent(first), IRK_TRAIT_SYMBOL_TABLE);
    if (!are_symbols && !is_large(first.body)) {
        return false;
    }
    division work = {.printer = printer, .body = first.body, .open = {.first = first.index}};
    for (irk_op op = first; op.index != end.index; op.index = irk_op_row_of(op)->next) {
        add_to_run(&work, op.index, irk_op_weight(op) + (are_symbols ? SYMBOL_WEIGHT : 0));
    }
    return print_runs(&work, end.index);
}

bool irk_print_blocks_in_runs(irk_printer *printer, irk_region region, uint32_t flags) {
    irk_block first = irk_region_first_block(region);
    if (printer->tables->parent || !is_large(first.body) || !irk_block_next(first).index) {
        return false;
    }
    division work = {.printer = printer,
                     .body = first.body,
                     .has_blocks = true,
                     .flags = flags,
                     .open = {.first = first.index}};
    IRK_FOR_EACH_BLOCK(block, region) {
        uint64_t weight = 1;
        for (irk_op op = irk_block_first_op(block); op.index; op.index = irk_op_row_of(op)->next) {
            weight += irk_op_weight(op);
        }
        add_to_run(&work, block.index, weight);
    }
    return print_runs(&work, 0);
}

void irk_print_workers_free(irk_printer *printer) {
    irk_context *context = printer->module->context;
    struct irk_print_worker *workers = printer->tables->workers;
    for (uint32_t i = 0; workers && i < context->thread_count && workers[i].printer.tables; i++) {
        irk_printer_free(&workers[i].printer);
    }
    irk_free(context, workers);
}
