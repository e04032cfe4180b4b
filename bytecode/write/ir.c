/* Encodes the IR section. A body in which nothing changed is copied. */
#include "bytecode/write/ir.h"
#include "bytecode/write/captures.h"
#include "ir/ops/uses.h"
#include "ir/support/compiler.h"

enum {
    /* The name, mask, location, dictionary, properties and the counts of results and operands. */
    OP_HEAD_NUMBER_COUNT = 7,
    /* Of the ops in a block that holds no functions. */
    LEAST_DIVIDED_COUNT = 1 << 14,
};

static void refuse(irk_ir_writer *state, irk_op op, const char *cause) {
    if (!state->parent && irk_module_status(state->writer->module) == IRK_OK) {
        state->writer->status = irk_op_error(op, IRK_INVALID, "%s", cause);
    }
    state->frames.count = 0;
}

/* Stops the writing if memory ran out, which the module remembers. */
static bool have_memory(irk_ir_writer *state, bool is_there) {
    if (!is_there) {
        state->frames.count = 0;
    }
    return is_there;
}

static bool find_changed_bodies(irk_ir_writer *state) {
    const irk_registry *bodies = &state->writer->module->bodies;
    if (!state->writer->reuses_blobs || !state->writer->module->file.data) {
        return true; /* None is copied. */
    }
    if (!irk_vector_resize(state->writer->context, &state->changed_bodies, irk_registry_count(bodies))) {
        return false;
    }
    for (uint32_t i = state->changed_bodies.count; i-- > 0;) {
        const irk_body *body = irk_registry_get(bodies, i);
        bool is_changed = body->rows.is_changed || (!body->source.size && !body->is_new);
        state->changed_bodies.items[i] |= is_changed;
        if (state->changed_bodies.items[i] && body->owner.body) {
            state->changed_bodies.items[body->owner.body->index] = true; /* It is older, so it comes later. */
        }
    }
    return true;
}

static bool enter_body(irk_ir_writer *state, irk_body *body) {
    irk_context *context = state->writer->context;
    if (state->body_depth == state->tables.count &&
        !irk_vector_push(context, &state->tables, (irk_body_tables){0})) {
        return false;
    }
    irk_body_prefetch(body);
    state->current = &state->tables.items[state->body_depth++];
    state->current->value_numbers.count = 0;
    return irk_vector_resize(context, &state->current->value_numbers, body->rows.values.count) &&
           irk_vector_resize(context, &state->current->block_numbers, body->rows.blocks.count) &&
           irk_vector_resize(context, &state->current->op_counts, body->rows.blocks.count) &&
           irk_find_captures(body, &state->current->captures);
}

/* Gives the region's values the numbers from `first` on, or takes them out of scope if `step` is 0. Returns
 * their count, and notes that of each block's ops. */
static uint32_t number_values(irk_ir_writer *state, irk_region region, uint32_t first, uint32_t step) {
    const irk_body_rows *rows = &region.body->rows;
    uint32_t *numbers = state->current->value_numbers.items;
    uint32_t count = 0;
    IRK_FOR_EACH_BLOCK(block, region) {
        const irk_block_row *row = irk_block_row_of(block);
        for (uint32_t i = 0; i < row->argument_count; i++) {
            numbers[rows->lists.items[row->first_argument + i]] = (first + ++count) * step;
        }
        uint32_t op_count = 0;
        for (const irk_op_row *op = &rows->ops.items[row->first_op]; op != rows->ops.items;
             op = &rows->ops.items[op->next]) {
            for (uint32_t value = op->first_result, end = value + op->result_count; value < end; value++) {
                numbers[value] = (first + ++count) * step;
            }
            op_count++;
        }
        state->current->op_counts.items[block.index] = op_count;
    }
    return count;
}

static irk_value value_at(irk_op op, irk_block block, uint32_t position) {
    return op.index ? irk_op_result(op, position) : irk_block_argument(block, position);
}

/* The records among the results of `op`, or else among the arguments of `block`. */
static uint32_t count_use_orders(const irk_ir_writer *state, irk_op op, irk_block block,
                                 uint32_t value_count) {
    const irk_writer *writer = state->writer;
    if (!block.body->rows.use_orders.count || writer->format < IRK_FORMAT_USE_ORDERS ||
        !writer->keeps_tables) {
        return 0;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < value_count; i++) {
        count += irk_value_use_order(value_at(op, block, i)).size > 0;
    }
    return count;
}

static void write_use_orders(irk_ir_writer *state, irk_op op, irk_block block, uint32_t value_count) {
    if (value_count > 1) {
        irk_write_varint(state->out, count_use_orders(state, op, block, value_count));
    }
    for (uint32_t i = 0; i < value_count; i++) {
        irk_string record = irk_value_use_order(value_at(op, block, i));
        if (record.size && value_count > 1) {
            irk_write_varint(state->out, i);
        }
        irk_buffer_append_string(state->out, record);
    }
}

/* A file of such a format leaves unknown locations out, so one that it has need not be decoded. */
bool irk_writes_argument_location(const irk_writer *writer, irk_attribute location) {
    bool is_as_read = irk_entry_table_of(location.id) == IRK_FILE_ATTRIBUTES && writer->keeps_tables &&
                      writer->module->format >= IRK_FORMAT_ELIDED_LOCATIONS;
    return writer->format < IRK_FORMAT_ELIDED_LOCATIONS || is_as_read ||
           irk_entry_table_of(location.id) == IRK_SOURCE_LOCATIONS ||
           irk_attribute_kind(writer->module, location) != IRK_LOCATION_UNKNOWN;
}

static void write_argument(irk_ir_writer *state, irk_value argument) {
    irk_writer *writer = state->writer;
    uint32_t type = irk_number_entry(writer, irk_value_type(argument).id);
    irk_attribute location = irk_value_location(argument);
    bool has_location = irk_writes_argument_location(writer, location);
    if (writer->format >= IRK_FORMAT_ELIDED_LOCATIONS) {
        irk_write_flagged(state->out, type, has_location);
    } else {
        irk_write_varint(state->out, type);
    }
    if (has_location) {
        irk_write_varint(state->out, irk_number_entry(writer, location.id));
    }
}

static void start_block(irk_ir_writer *state, irk_open_regions *open, irk_block block) {
    open->block = block;
    open->next_op = irk_block_first_op(block);
    if (!block.index) {
        return;
    }
    uint32_t op_count = state->current->op_counts.items[block.index];
    bool may_divide = !state->parent && state->writer->context->thread_count > 1 &&
                      (op_count >= LEAST_DIVIDED_COUNT ||
                       irk_op_has_trait(irk_block_parent(block), IRK_TRAIT_SYMBOL_TABLE));
    open->undivided_count = may_divide ? 0 : UINT32_MAX;
    uint32_t count = irk_block_argument_count(block);
    irk_write_flagged(state->out, op_count, count > 0);
    if (!count) {
        return;
    }
    irk_write_varint(state->out, count);
    for (uint32_t i = 0; i < count; i++) {
        write_argument(state, irk_block_argument(block, i));
    }
    bool has_orders = count_use_orders(state, (irk_op){0}, block, count) > 0;
    if (state->writer->format >= IRK_FORMAT_USE_ORDERS) {
        irk_buffer_append_byte(state->out, has_orders ? IRK_HAS_USE_ORDERS : 0);
    }
    if (has_orders) {
        write_use_orders(state, (irk_op){0}, block, count);
    }
}

static void start_region(irk_ir_writer *state, irk_open_regions *open, irk_region region) {
    uint32_t block_count = 0;
    IRK_FOR_EACH_BLOCK(block, region) {
        state->current->block_numbers.items[block.index] = block_count++;
    }
    uint32_t value_count = number_values(state, region, open->first_number, 1);
    state->next_number = open->first_number + value_count;
    irk_write_varint(state->out, block_count);
    if (block_count) {
        irk_write_varint(state->out, value_count);
    }
    open->region = region;
    start_block(state, open, irk_region_first_block(region));
}

/* A section's size stands before it, so the content moves up once that is known. */
static void close_section(irk_buffer *out, size_t start) {
    size_t size = out->size - start;
    char head[IRK_MAX_VARINT_SIZE];
    size_t head_size = (size_t)(irk_put_varint(head, size) - head);
    if (irk_buffer_reserve(out, head_size)) {
        memmove(out->data + start + head_size, out->data + start, size);
        memcpy(out->data + start, head, head_size);
        out->size += head_size;
    }
}

static void end_region(irk_ir_writer *state, irk_open_regions *open) {
    irk_region next = irk_region_next(open->region);
    if (next.index || !open->starts_body) {
        number_values(state, open->region, 0, 0);
    }
    if (next.index) {
        start_region(state, open, next);
        return;
    }
    if (open->section_start) {
        close_section(state->out, open->section_start);
    }
    if (open->starts_body && --state->body_depth > 0) {
        state->current = &state->tables.items[state->body_depth - 1];
    }
    if (open->unloads_body) {
        irk_body_unload(open->region.body);
    }
    state->next_number = open->first_number;
    state->frames.count--;
}

/* It may open a frame, so `open` ends here. */
static void write_regions(irk_ir_writer *state, const irk_open_regions *open, irk_op op) {
    irk_body *inner = irk_op_inner_body(op);
    bool is_isolated = inner || !state->current->captures.items[irk_op_row_of(op)->structure];
    irk_open_regions opened = {.scope_start = is_isolated ? state->next_number : open->scope_start,
                               .first_number = state->next_number,
                               .starts_body = inner != NULL,
                               .unloads_body = inner && !atomic_load(&inner->is_loaded)};
    irk_write_flagged(state->out, irk_op_region_count(op), is_isolated);
    if (is_isolated && state->writer->format >= IRK_FORMAT_LAZY_REGIONS) {
        irk_buffer_append_byte(state->out, IRK_SECTION_IR);
        opened.section_start = state->out->size;
    }
    if (inner && irk_copies_body(state, inner)) {
        irk_write_blob(state->out, inner->source);
        return;
    }
    if (state->frames.count + (state->parent ? state->parent->frames.count - 1 : 0) > IRK_MAX_REGION_DEPTH) {
        refuse(state, op, "is nested deeper than the limit on regions");
        return;
    }
    irk_region first = irk_op_region(op, 0);
    if (have_memory(state, first.index && (!inner || enter_body(state, inner)) &&
                               irk_vector_push(state->writer->context, &state->frames, opened))) {
        start_region(state, irk_vector_last(&state->frames), first);
    }
}

static void write_successors(irk_ir_writer *state, const irk_open_regions *open, irk_op op) {
    irk_write_varint(state->out, irk_op_successor_count(op));
    for (uint32_t i = 0; i < irk_op_successor_count(op); i++) {
        irk_block successor = irk_op_successor(op, i);
        if (!IRK_SAME(irk_block_region(successor), open->region)) {
            refuse(state, op, "has a successor that is erased or lies in another region");
            return;
        }
        irk_write_varint(state->out, state->current->block_numbers.items[successor.index]);
    }
}

static void encode_labels(irk_writer *writer, irk_op op, irk_encoded_labels *encoded) {
    irk_written_labels labels = irk_number_labels(writer, op);
    char numbers[2 * IRK_MAX_VARINT_SIZE] = {0};
    char *end = labels.dictionary ? irk_put_varint(numbers, labels.dictionary - 1) : numbers;
    end = labels.blob ? irk_put_varint(end, labels.blob - 1) : end;
    memcpy(encoded->numbers, numbers, sizeof encoded->numbers);
    encoded->size = (uint8_t)(end - numbers);
    encoded->mask = (labels.dictionary ? IRK_HAS_ATTRIBUTES : 0U) | (labels.blob ? IRK_HAS_PROPERTIES : 0U);
    encoded->name = irk_number_op_name(writer, op);
    if (labels.loss) {
        irk_writer_report_loss(writer, irk_place_of_op(op), labels.loss);
        encoded->kind = 0; /* Each op with them is reported. */
    }
}

/* Of what follows the operands, which few ops have. */
static unsigned tail_mask_of(const irk_ir_writer *state, const irk_open_regions *open, irk_op op) {
    const irk_structure_row *structure = irk_structure_row_of(op);
    return (structure->successor_count ? IRK_HAS_SUCCESSORS : 0U) |
           (structure->region_count ? IRK_HAS_REGIONS : 0U) |
           (count_use_orders(state, op, open->block, irk_op_result_count(op)) ? IRK_HAS_USE_ORDERS : 0U);
}

/* Writes at `next`, which has room, and returns the end; NULL if an operand is out of scope. */
static char *put_values(irk_ir_writer *state, const irk_open_regions *open, irk_op op, char *next) {
    const irk_body_rows *rows = &op.body->rows;
    irk_op_row row = *irk_op_row_of(op);
    if (row.result_count) {
        next = irk_put_short_varint(next, row.result_count);
    }
    for (uint32_t i = 0; i < row.result_count; i++) {
        next = irk_put_short_varint(
            next, irk_number_entry(state->writer, rows->values.items[row.first_result + i].type.id));
    }
    if (row.operand_count) {
        next = irk_put_short_varint(next, row.operand_count);
    }
    const uint32_t *numbers = state->current->value_numbers.items;
    for (uint32_t i = 0; i < row.operand_count; i++) {
        uint32_t number = numbers[rows->operands.items[row.first_operand + i]];
        if (IRK_UNLIKELY(number <= open->scope_start)) {
            return NULL;
        }
        next = irk_put_varint(next, number - 1 - open->scope_start);
    }
    return next;
}

static void write_op(irk_ir_writer *state, const irk_open_regions *open, irk_op op) {
    irk_writer *writer = state->writer;
    const irk_op_row *row = irk_op_row_of(op);
    size_t number_count = (size_t)OP_HEAD_NUMBER_COUNT + row->result_count + row->operand_count;
    if (!have_memory(state, irk_buffer_reserve(state->out, number_count * IRK_MAX_VARINT_SIZE))) {
        return;
    }
    irk_encoded_labels *labels = NULL;
    if (!irk_recall_labels(&state->recent, row, &labels)) {
        encode_labels(writer, op, labels);
    }
    unsigned mask = labels->mask | (row->result_count ? IRK_HAS_RESULTS : 0U) |
                    (row->operand_count ? IRK_HAS_OPERANDS : 0U) |
                    (row->structure || op.body->rows.use_orders.count ? tail_mask_of(state, open, op) : 0U);
    char *next = irk_put_short_varint(state->out->data + state->out->size, labels->name);
    *next++ = (char)mask;
    next = irk_put_varint(next, irk_number_entry(writer, row->location.id));
    next = (char *)memcpy(next, labels->numbers, sizeof labels->numbers) + labels->size;
    next = put_values(state, open, op, next);
    if (!next) {
        refuse(state, op, "has an operand that is erased or not in scope");
        return;
    }
    state->out->size = (size_t)(next - state->out->data);
    if (mask & IRK_HAS_SUCCESSORS) {
        write_successors(state, open, op);
    }
    if (mask & IRK_HAS_USE_ORDERS) {
        write_use_orders(state, op, open->block, row->result_count);
    }
    if ((mask & IRK_HAS_REGIONS) && state->frames.count) {
        write_regions(state, open, op);
    }
}

/* The top block has no region around it that could declare values. */
static void start_top(irk_ir_writer *state) {
    irk_block top = irk_module_top_block(state->writer->module);
    irk_open_regions opened = {.region = irk_block_region(top), .starts_body = true};
    if (!find_changed_bodies(state) || !enter_body(state, top.body) ||
        !irk_vector_push(state->writer->context, &state->frames, opened)) {
        return;
    }
    number_values(state, opened.region, 0, 0);
    start_block(state, irk_vector_last(&state->frames), top);
    IRK_FOR_EACH_OP(op, top) {
        if (irk_op_result_count(op)) {
            refuse(state, op, "has results, which an outermost op cannot have");
        }
    }
}

static void write_next(irk_ir_writer *state) {
    irk_open_regions *open = irk_vector_last(&state->frames);
    irk_op op = open->next_op;
    if (op.index && open->undivided_count) {
        open->undivided_count--;
        open->next_op.index = irk_op_row_of(op)->next;
        write_op(state, open, op);
    } else if (op.index) {
        irk_write_runs(state);
    } else if (open->block.index) {
        start_block(state, open, irk_block_next(open->block));
    } else {
        end_region(state, open);
    }
}

/* The tables before `first` are borrowed. */
static void free_state(irk_ir_writer *state, uint32_t first) {
    irk_context *context = state->writer->context;
    for (uint32_t i = first; i < state->tables.count; i++) {
        irk_vector_free(context, &state->tables.items[i].value_numbers);
        irk_vector_free(context, &state->tables.items[i].block_numbers);
        irk_vector_free(context, &state->tables.items[i].op_counts);
        irk_vector_free(context, &state->tables.items[i].captures);
    }
    irk_vector_free(context, &state->tables);
    irk_vector_free(context, &state->frames);
}

bool irk_encode_run(const irk_ir_writer *parent, irk_op first, irk_op end, irk_buffer *out) {
    irk_open_regions open = *irk_vector_last(&parent->frames);
    open.next_op = first;
    open.undivided_count = UINT32_MAX;
    irk_ir_writer state = {.writer = parent->writer,
                           .out = out,
                           .frames = {&open, 1, 0},
                           .tables = {parent->current, 1, 0},
                           .body_depth = 1,
                           .current = parent->current,
                           .next_number = parent->next_number,
                           .changed_bodies = parent->changed_bodies,
                           .parent = parent};
    while (state.frames.count > 1 || (state.frames.count && state.frames.items->next_op.index != end.index)) {
        write_next(&state);
    }
    bool is_whole = state.frames.count && !out->failed;
    free_state(&state, 1);
    return is_whole;
}

void irk_write_ir(irk_writer *writer, irk_buffer *out) {
    irk_ir_writer state = {.writer = writer, .out = out};
    start_top(&state);
    while (state.frames.count && !writer->opaque_dialect.data) {
        write_next(&state);
    }
    irk_vector_free(writer->context, &state.changed_bodies);
    free_state(&state, 0);
}
