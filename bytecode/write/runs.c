/* Encodes a long block on several threads, a wave of ops at a time. Numbers go by first use, so one thread
 * gives them out, between two steps that run side by side: listing what needs a number, and encoding. The
 * output is that of one thread, which also takes over if there is anything to report. */
#include "bytecode/write/ir.h"
#include "ir/ops/parallel.h"
#include "irkit/tasks.h"

/* Weights are those of irk_op_weight. A wave is as much as is decoded at once. */
enum {
    RUN_WEIGHT = 1 << 12,
    LEAST_RUN_COUNT = 3,
    MOST_RUN_COUNT = 32,
    /* An op this heavy is better divided inside. */
    HEAVY_WEIGHT = 4 * RUN_WEIGHT,
};

typedef struct {
    irk_op first;
    irk_op end;
    IRK_VECTOR(irk_body *) unread; /* They are decoded for this alone. */
    irk_unnumbered_list unnumbered;
    irk_buffer bytes;
    bool is_whole;
} run;

typedef struct {
    const irk_ir_writer *state;
    run runs[MOST_RUN_COUNT];
    uint32_t run_count;
    uint32_t op_count;
} wave;

static uint64_t weight_of(const irk_ir_writer *state, irk_op op) {
    const irk_body *inner = irk_op_inner_body(op);
    if (!inner || irk_copies_body(state, inner)) {
        return 1;
    }
    return irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE) ? HEAVY_WEIGHT : irk_op_weight(op);
}

static void note_body(wave *work, run *part, irk_body *inner) {
    if (inner && !atomic_load(&inner->is_loaded) && !irk_copies_body(work->state, inner)) {
        (void)irk_vector_push(inner->module->context, &part->unread, inner);
    }
}

/* Returns false at the end of the block, or at a heavy op. */
static bool add_run(wave *work, irk_op *op) {
    run *part = &work->runs[work->run_count++];
    *part = (run){.first = *op, .bytes = {.context = work->state->writer->context}};
    uint64_t total = 0;
    for (uint64_t weight = 0;
         op->index && total < RUN_WEIGHT && (weight = weight_of(work->state, *op)) < HEAVY_WEIGHT;
         op->index = irk_op_row_of(*op)->next) {
        note_body(work, part, irk_op_inner_body(*op));
        work->op_count++;
        total += weight;
    }
    part->end = *op;
    return op->index && total >= RUN_WEIGHT;
}

static void survey_run(void *user, uint32_t task, uint32_t worker) {
    (void)worker;
    wave *work = user;
    run *part = &work->runs[task];
    part->is_whole = irk_list_unnumbered(work->state, part->first, part->end, &part->unnumbered);
}

static void encode_run(void *user, uint32_t task, uint32_t worker) {
    (void)worker;
    wave *work = user;
    run *part = &work->runs[task];
    irk_buffer bytes = part->bytes; /* Its size changes all the time, and the runs share cache lines. */
    part->is_whole = irk_encode_run(work->state, part->first, part->end, &bytes);
    part->bytes = bytes;
    for (uint32_t i = 0; i < part->unread.count; i++) {
        irk_body_unload(part->unread.items[i]);
    }
}

static bool encode_wave(wave *work) {
    irk_writer *writer = work->state->writer;
    irk_run_tasks(writer->context->thread_count, work->run_count, survey_run, work);
    bool is_going = irk_writer_ok(writer);
    for (uint32_t i = 0; i < work->run_count && is_going; i++) {
        is_going = work->runs[i].is_whole && irk_number_listed(writer, &work->runs[i].unnumbered);
    }
    if (!is_going) {
        return false;
    }
    irk_run_tasks(writer->context->thread_count, work->run_count, encode_run, work);
    for (uint32_t i = 0; i < work->run_count; i++) {
        is_going = is_going && work->runs[i].is_whole;
    }
    return is_going;
}

void irk_write_runs(irk_ir_writer *state) {
    irk_open_regions *open = irk_vector_last(&state->frames);
    wave work = {.state = state};
    irk_op end = open->next_op;
    while (add_run(&work, &end) && work.run_count < MOST_RUN_COUNT) {
    }
    bool is_done = work.run_count >= LEAST_RUN_COUNT && encode_wave(&work);
    for (uint32_t i = 0; i < work.run_count; i++) {
        if (is_done) {
            irk_buffer_append_string(state->out, irk_buffer_string(&work.runs[i].bytes));
        }
        irk_buffer_free(&work.runs[i].bytes);
        irk_vector_free(state->writer->context, &work.runs[i].unread);
        irk_vector_free(state->writer->context, &work.runs[i].unnumbered);
    }
    open->next_op = is_done ? end : open->next_op;
    open->undivided_count = is_done ? 0 : work.op_count + 1;
}
