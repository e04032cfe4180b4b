/* Decodes the IR section, one body at a time, straight into the body's rows. */
#include "bytecode/read/reader.h"
#include "ir/ops/properties.h"
#include "ir/support/compiler.h"
#include "ir/support/local_room.h"

#include <stdlib.h>

enum {
    /* For a first guess at a body's arrays, which are trimmed afterwards. */
    TYPICAL_OP_SIZE = 9,
    RECENT_LABELS_COUNT = 32,
    USUAL_DEPTH = 8,
    USUAL_VALUE_COUNT = 512,
};

/* The regions of one op that are being read. */
typedef struct {
    irk_body *body;
    uint32_t region;
    uint32_t regions_left;
    uint32_t first_block;
    uint32_t block_count;
    uint32_t blocks_started;
    uint32_t ops_left;
    /* A region's values get their rows when it starts, so that an operand may name one that comes later. */
    uint32_t next_value;
    uint32_t end_value;
    uint32_t scope_start; /* Where the value numbered 0 stands in `scope`. */
    uint32_t body_start;  /* Where the first value of `body` does. */
    uint32_t outer_scope_size;
    size_t outer_end; /* Where the cursor ends after this op's section; 0 if it has none. */
} frame;

typedef IRK_VECTOR(frame) frame_vector;

/* An op's kind and labels as the file has them, and what they were found to stand for. */
typedef struct {
    uint32_t kind;
    irk_op_attributes stored;
    uint32_t settled_kind;
    irk_op_attributes settled;
} settled_labels;

typedef struct {
    irk_module *module;
    irk_context *context;
    irk_body *body; /* The outermost. */
    irk_cursor cursor;
    frame_vector frames;
    irk_index_vector scope; /* The row of each value number in the regions that are open. */
    uint32_t depth;
    size_t unclaimed; /* Bytes that no region, block or value has been counted on yet. */
    bool has_aligned_section;
    settled_labels recent[RECENT_LABELS_COUNT];
} body_reader;

static bool is_ok(const body_reader *reader) {
    return irk_cursor_ok(&reader->cursor);
}

static bool have_memory(body_reader *reader, bool is_there) {
    return is_there || irk_cursor_out_of_memory(&reader->cursor);
}

/* Rows are allocated for a count before its items are read, and nested counts must not claim the same bytes.
 */
static uint32_t claim(body_reader *reader, size_t offset, uint64_t count, const char *what) {
    if (count > reader->unclaimed) {
        irk_cursor_fail(&reader->cursor, IRK_TRUNCATED, offset, "%ju %s cannot fit in the bytes that remain",
                        (uintmax_t)count, what);
        return 0;
    }
    reader->unclaimed -= count;
    return irk_check_count(&reader->cursor, offset, count, what);
}

static uint32_t read_claim(body_reader *reader, const char *what) {
    size_t offset = reader->cursor.position;
    return claim(reader, offset, irk_read_varint(&reader->cursor), what);
}

IRK_ALWAYS_INLINE irk_attribute read_attribute(body_reader *reader) {
    uint32_t row = irk_read_index(&reader->cursor, reader->module->file.attribute_count, "attribute");
    return (irk_attribute){irk_entry_in(IRK_FILE_ATTRIBUTES, row)};
}

static irk_type check_type(body_reader *reader, size_t offset, uint64_t index) {
    uint32_t row = irk_check_index(&reader->cursor, offset, index, reader->module->file.type_count, "type");
    return (irk_type){irk_entry_in(IRK_FILE_TYPES, row)};
}

/* Reads how many values an op or a block defines; they are the region's next ones. */
IRK_ALWAYS_INLINE uint32_t read_value_count(body_reader *reader, const frame *open) {
    size_t offset = reader->cursor.position;
    uint64_t count = irk_read_short_varint(&reader->cursor);
    if (IRK_UNLIKELY(count > open->end_value - open->next_value)) {
        irk_cursor_fail(&reader->cursor, IRK_MALFORMED, offset,
                        "a region defines more values than it declares");
        return 0;
    }
    return (uint32_t)count;
}

static void read_use_orders(body_reader *reader, irk_body *body, uint32_t first_value, uint32_t value_count) {
    irk_cursor *cursor = &reader->cursor;
    for (uint32_t left = value_count > 1 ? irk_read_count(cursor, "use orders") : 1; left > 0; left--) {
        uint32_t position = value_count > 1
                                ? irk_read_index(cursor, value_count, "value")
                                : irk_check_index(cursor, cursor->position, 0, value_count, "value");
        size_t start = cursor->position;
        bool is_pairs = false;
        uint32_t length = irk_check_count(cursor, start, irk_read_flagged(cursor, &is_pairs), "uses");
        for (uint32_t i = 0; i < length; i++) {
            irk_read_varint(cursor);
        }
        irk_use_order order = {first_value + position,
                               {(const char *)cursor->file + start, cursor->position - start}};
        if (!is_ok(reader) ||
            !have_memory(reader, irk_vector_push(reader->context, &body->rows.use_orders, order))) {
            return;
        }
    }
}

static void read_arguments(body_reader *reader, frame *open, uint32_t block) {
    irk_body_rows *rows = &open->body->rows;
    uint32_t count = read_value_count(reader, open);
    if (!have_memory(reader, irk_vector_reserve(reader->context, &rows->arguments, count) &&
                                 irk_vector_reserve(reader->context, &rows->lists, count))) {
        return;
    }
    rows->blocks.items[block].first_argument = rows->lists.count;
    rows->blocks.items[block].argument_count = count;
    uint32_t format = reader->module->format;
    for (uint32_t i = 0; i < count; i++) {
        size_t offset = reader->cursor.position;
        bool has_location = true;
        uint64_t type = format >= IRK_FORMAT_ELIDED_LOCATIONS
                            ? irk_read_flagged(&reader->cursor, &has_location)
                            : irk_read_varint(&reader->cursor);
        rows->values.items[open->next_value] =
            (irk_value_row){check_type(reader, offset, type), rows->arguments.count, true};
        rows->arguments.items[rows->arguments.count++] =
            (irk_argument_row){block, i, has_location ? read_attribute(reader) : (irk_attribute){0}};
        rows->lists.items[rows->lists.count++] = open->next_value++;
    }
    if (format >= IRK_FORMAT_USE_ORDERS && irk_read_byte(&reader->cursor)) {
        read_use_orders(reader, open->body, open->next_value - count, count);
    }
}

static void start_block(body_reader *reader, frame *open) {
    size_t offset = reader->cursor.position;
    bool has_arguments = false;
    uint64_t op_count = irk_read_flagged(&reader->cursor, &has_arguments);
    open->ops_left = irk_check_count(&reader->cursor, offset, op_count, "ops");
    if (has_arguments) {
        read_arguments(reader, open, open->first_block + open->blocks_started);
    }
    open->blocks_started++;
}

static void add_blocks(body_reader *reader, frame *open, uint32_t count) {
    irk_body_rows *rows = &open->body->rows;
    uint32_t first = rows->blocks.count;
    if (!count || !have_memory(reader, irk_vector_reserve(reader->context, &rows->blocks, count))) {
        return;
    }
    uint32_t last = first + count - 1;
    for (uint32_t block = first; block <= last; block++) {
        rows->blocks.items[rows->blocks.count++] = (irk_block_row){.region = open->region,
                                                                   .previous = block > first ? block - 1 : 0,
                                                                   .next = block < last ? block + 1 : 0};
    }
    rows->regions.items[open->region].first_block = first;
    rows->regions.items[open->region].last_block = last;
    open->first_block = first;
    open->block_count = count;
}

static void start_region(body_reader *reader, frame *open) {
    irk_body_rows *rows = &open->body->rows;
    open->block_count = 0;
    open->blocks_started = 0;
    add_blocks(reader, open, read_claim(reader, "blocks"));
    uint32_t value_count = open->block_count ? read_claim(reader, "values") : 0;
    if (!have_memory(reader, irk_vector_reserve(reader->context, &rows->values, value_count) &&
                                 irk_vector_reserve(reader->context, &reader->scope, value_count))) {
        return;
    }
    open->next_value = rows->values.count;
    open->end_value = open->next_value + value_count;
    rows->values.count = open->end_value;
    uint32_t *scope = reader->scope.items;
    for (uint32_t value = open->next_value, at = reader->scope.count; value < open->end_value; value++) {
        scope[at++] = value;
    }
    reader->scope.count += value_count;
}

/* Adds the rows of an op's regions and returns the first. */
static uint32_t add_regions(body_reader *reader, irk_body *body, uint32_t op, uint32_t count) {
    uint32_t first = body->rows.regions.count;
    for (uint32_t i = 0; i < count && is_ok(reader); i++) {
        have_memory(reader, irk_body_add_region(body, op, i ? first : 0) != 0);
    }
    return first;
}

static void open_regions(body_reader *reader, frame opened) {
    if (reader->depth + reader->frames.count > IRK_MAX_REGION_DEPTH) {
        irk_cursor_fail(&reader->cursor, IRK_LIMIT, reader->cursor.position,
                        "regions are nested more than %d deep", IRK_MAX_REGION_DEPTH);
    }
    opened.outer_scope_size = reader->scope.count;
    if (is_ok(reader) && have_memory(reader, irk_vector_push(reader->context, &reader->frames, opened))) {
        start_region(reader, irk_vector_last(&reader->frames));
    }
}

static int compare_use_orders(const void *left, const void *right) {
    uint32_t left_value = ((const irk_use_order *)left)->value;
    uint32_t right_value = ((const irk_use_order *)right)->value;
    return (left_value > right_value) - (left_value < right_value);
}

static void finish_body(irk_context *context, irk_body_rows *rows) {
    if (rows->use_orders.count) {
        qsort(rows->use_orders.items, rows->use_orders.count, sizeof *rows->use_orders.items,
              compare_use_orders);
    }
    irk_vector_trim(context, &rows->ops);
    irk_vector_trim(context, &rows->operands);
    irk_vector_trim(context, &rows->values);
}

static void end_region(body_reader *reader, frame *open) {
    if (open->next_value != open->end_value) {
        irk_cursor_fail(&reader->cursor, IRK_MALFORMED, reader->cursor.position,
                        "a region defines fewer values than it declares");
        return;
    }
    reader->scope.count = open->outer_scope_size;
    if (--open->regions_left > 0) {
        open->region++;
        start_region(reader, open);
        return;
    }
    if (open->outer_end && irk_cursor_finish(&reader->cursor, "an op's regions")) {
        reader->cursor.end = open->outer_end;
    }
    reader->frames.count--;
    if (!reader->frames.count || irk_vector_last(&reader->frames)->body != open->body) {
        finish_body(reader->context, &open->body->rows);
    }
}

/* Regions get a body if the op's row says isolated. The file's flag only says how their values are numbered:
 * it is set on any op that captures nothing, and missing where the writer did not know the op. */
static irk_body *create_inner_body(body_reader *reader, irk_op op) {
    irk_body *inner = irk_body_create(reader->module, op);
    if (have_memory(reader, inner != NULL)) {
        inner->depth = reader->depth + reader->frames.count;
        irk_structure_row_of(op)->inner = inner;
        irk_structure_row_of(op)->first_region = 1;
    }
    return inner;
}

static void read_regions(body_reader *reader, const frame *open, irk_op op) {
    irk_cursor *cursor = &reader->cursor;
    size_t offset = cursor->position;
    bool is_isolated = false;
    uint32_t count = claim(reader, offset, irk_read_flagged(cursor, &is_isolated), "regions");
    frame opened = {.body = op.body, .regions_left = count, .body_start = open->body_start};
    opened.scope_start = is_isolated ? reader->scope.count : open->scope_start;
    bool has_section = is_isolated && reader->module->format >= IRK_FORMAT_LAZY_REGIONS;
    bool is_aligned = false;
    irk_cursor section = has_section ? irk_read_inner_section(cursor, IRK_SECTION_IR, &is_aligned) : *cursor;
    reader->has_aligned_section = reader->has_aligned_section || is_aligned;
    if (!count || !is_ok(reader)) {
        return;
    }
    irk_structure_row_of(op)->region_count = count;
    if (irk_op_has_trait(op, IRK_TRAIT_ISOLATED)) {
        opened.body_start = reader->scope.count;
        opened.body = create_inner_body(reader, op);
        if (!opened.body) {
            return;
        }
        if (has_section) {
            opened.body->source = irk_read_bytes(&section, irk_cursor_left(&section));
            opened.body->source_region_count = count;
            atomic_store(&opened.body->is_loaded, false);
            return;
        }
    }
    if (has_section) {
        opened.outer_end = cursor->end;
        *cursor = section;
    }
    opened.region = add_regions(reader, opened.body, opened.body == op.body ? op.index : 0, count);
    irk_structure_row_of(op)->first_region = opened.region;
    open_regions(reader, opened);
}

static void read_successors(body_reader *reader, const frame *open, irk_op op) {
    irk_index_vector *lists = &op.body->rows.lists;
    uint32_t count = irk_read_count(&reader->cursor, "successors");
    if (!have_memory(reader, irk_vector_reserve(reader->context, lists, count))) {
        return;
    }
    irk_structure_row_of(op)->first_successor = lists->count;
    irk_structure_row_of(op)->successor_count = count;
    for (uint32_t i = 0; i < count; i++) {
        lists->items[lists->count++] =
            open->first_block + irk_read_index(&reader->cursor, open->block_count, "block");
    }
}

/* What follows the operands, which few ops have. It may open a frame, so `open` ends here. */
static void read_op_tail(body_reader *reader, const frame *open, irk_op op, unsigned mask) {
    irk_body_rows *rows = &op.body->rows;
    if (mask & (IRK_HAS_SUCCESSORS | IRK_HAS_REGIONS)) {
        if (!have_memory(reader,
                         irk_vector_push(reader->context, &rows->structures, (irk_structure_row){0}))) {
            return;
        }
        irk_op_row_of(op)->structure = rows->structures.count - 1;
    }
    if (mask & IRK_HAS_SUCCESSORS) {
        read_successors(reader, open, op);
    }
    if (mask & IRK_HAS_USE_ORDERS) {
        read_use_orders(reader, op.body, irk_op_row_of(op)->first_result, irk_op_result_count(op));
    }
    if (mask & IRK_HAS_REGIONS) {
        read_regions(reader, open, op);
    }
}

/* Gives the op the kind that its blob shows, or moves inherent attributes from its dictionary to their slots,
 * so that the IR has one form. */
static void settle_labels(body_reader *reader, const irk_op_kind *kind, irk_op_row *row) {
    settled_labels *known =
        &reader->recent[(row->kind + row->properties + row->attributes.id) % RECENT_LABELS_COUNT];
    if (known->kind != row->kind || known->stored.properties != row->properties ||
        known->stored.discardable.id != row->attributes.id) {
        irk_op_attributes stored = {row->properties, row->attributes};
        kind = row->properties ? irk_op_kind_for_blob(reader->module, kind, row->properties - 1) : kind;
        if (!have_memory(reader, kind != NULL)) {
            return;
        }
        *known = (settled_labels){
            row->kind, stored, kind->index,
            row->properties ? stored : irk_attributes_split(reader->module, kind, row->attributes)};
    }
    row->kind = known->settled_kind;
    row->properties = known->settled.properties;
    row->attributes = known->settled.discardable;
}

static unsigned read_mask(body_reader *reader) {
    unsigned mask = irk_read_byte(&reader->cursor);
    uint32_t format = reader->module->format;
    unsigned first_unknown = format >= IRK_FORMAT_USE_ORDERS ? IRK_HAS_PROPERTIES : IRK_HAS_USE_ORDERS;
    if (IRK_UNLIKELY(mask >= (format >= IRK_FORMAT_PROPERTIES ? 2U * IRK_HAS_PROPERTIES : first_unknown))) {
        irk_cursor_fail(&reader->cursor, IRK_MALFORMED, reader->cursor.position - 1,
                        "an op has a part that format %u does not know", format);
    }
    return mask;
}

/* Reads an op up to its results, and returns its mask. */
static unsigned read_labels(body_reader *reader, irk_op_row *row) {
    irk_module *module = reader->module;
    size_t offset = reader->cursor.position;
    uint32_t name = irk_check_index(&reader->cursor, offset, irk_read_short_varint(&reader->cursor),
                                    module->file.op_names.count, "op name");
    unsigned mask = read_mask(reader);
    row->location = read_attribute(reader);
    if (mask & IRK_HAS_ATTRIBUTES) {
        row->attributes = read_attribute(reader);
    }
    if (mask & IRK_HAS_PROPERTIES) {
        row->properties = irk_read_index(&reader->cursor, module->file.blobs.count, "properties") + 1;
    }
    if (IRK_UNLIKELY(!is_ok(reader))) {
        return 0;
    }
    const irk_op_kind *kind = module->file.op_names.items[name].kind;
    row->kind = kind->index;
    if (row->properties ? !module->file.provenance.exact || kind->has_no_blob
                        : row->attributes.id && irk_op_kind_slot_count(kind)) {
        settle_labels(reader, kind, row);
    }
    return mask;
}

static void read_results(body_reader *reader, frame *open, uint32_t op, irk_op_row *row) {
    row->first_result = open->next_value;
    row->result_count = read_value_count(reader, open);
    open->next_value += row->result_count;
    irk_value_row *results = open->body->rows.values.items + row->first_result;
    for (uint32_t i = 0; i < row->result_count; i++) {
        size_t offset = reader->cursor.position;
        results[i] =
            (irk_value_row){check_type(reader, offset, irk_read_short_varint(&reader->cursor)), op, false};
    }
}

static void read_operands(body_reader *reader, const frame *open, irk_op_row *row) {
    irk_index_vector *operands = &open->body->rows.operands;
    uint32_t count = irk_read_count(&reader->cursor, "operands");
    if (!have_memory(reader, irk_vector_reserve(reader->context, operands, count))) {
        return;
    }
    row->first_operand = operands->count;
    row->operand_count = count;
    operands->count += count;
    uint32_t visible = reader->scope.count - open->scope_start;
    for (uint32_t i = 0; i < count; i++) {
        size_t offset = reader->cursor.position;
        uint32_t at = open->scope_start + irk_read_index(&reader->cursor, visible, "value");
        if (IRK_UNLIKELY(at < open->body_start)) {
            irk_cursor_fail(&reader->cursor, IRK_INVALID, offset,
                            "an operand is defined outside an op that is isolated from above");
        }
        operands->items[row->first_operand + i] = visible ? reader->scope.items[at] : 0;
    }
}

static void read_op(body_reader *reader, frame *open) {
    irk_body_rows *rows = &open->body->rows;
    if (!have_memory(reader, irk_vector_reserve(reader->context, &rows->ops, 1))) {
        return;
    }
    irk_op op = {open->body, rows->ops.count++};
    uint32_t block_index = open->first_block + open->blocks_started - 1;
    irk_block_row *block = &rows->blocks.items[block_index];
    irk_op_row *row = irk_op_row_of(op);
    *row = (irk_op_row){.block = block_index, .previous = block->last_op};
    *(block->last_op ? &rows->ops.items[block->last_op].next : &block->first_op) = op.index;
    block->last_op = op.index;
    open->ops_left--;
    unsigned mask = read_labels(reader, row);
    if (mask & IRK_HAS_RESULTS) {
        read_results(reader, open, op.index, row);
    }
    if (mask & IRK_HAS_OPERANDS) {
        read_operands(reader, open, row);
    }
    if (mask & (IRK_HAS_SUCCESSORS | IRK_HAS_USE_ORDERS | IRK_HAS_REGIONS)) {
        read_op_tail(reader, open, op, mask);
    }
}

static bool read_to_end(body_reader *reader) {
    while (reader->frames.count && is_ok(reader)) {
        frame *open = irk_vector_last(&reader->frames);
        if (open->ops_left) {
            read_op(reader, open);
        } else if (open->blocks_started < open->block_count) {
            start_block(reader, open);
        } else {
            end_region(reader, open);
        }
    }
    if (reader->has_aligned_section) {
        /* Its padding is right only where it stands, so its bytes cannot be copied. */
        reader->body->source.size = 0;
    }
    irk_vector_free(reader->context, &reader->frames);
    irk_vector_free(reader->context, &reader->scope);
    return irk_cursor_finish(&reader->cursor, "a body");
}

static body_reader start_reader(irk_body *body, irk_cursor cursor) {
    return (body_reader){.module = body->module,
                         .context = body->module->context,
                         .body = body,
                         .cursor = cursor,
                         .depth = body->depth,
                         .unclaimed = irk_cursor_left(&cursor)};
}

bool irk_read_top_block(irk_module *module, irk_cursor *cursor) {
    body_reader reader = start_reader(module->top, *cursor);
    /* The block exists already, and its region has no header: it can define no value. */
    frame top = {.body = module->top, .region = 1, .regions_left = 1, .first_block = 1, .block_count = 1};
    have_memory(&reader, irk_vector_push(module->context, &reader.frames, top));
    module->top->rows.is_changed = false;
    return read_to_end(&reader);
}

/* The ops of a body are fewer than its size suggests if it mostly holds other bodies. */
static void reserve_rows(body_reader *reader, irk_body *body) {
    size_t guess = IRK_MIN(body->source.size / TYPICAL_OP_SIZE, (size_t)IRK_MAX_TABLE_SIZE / 2);
    if (guess > 4 && !irk_op_has_trait(body->owner, IRK_TRAIT_SYMBOL_TABLE)) {
        have_memory(reader, irk_vector_reserve(reader->context, &body->rows.ops, guess) &&
                                irk_vector_reserve(reader->context, &body->rows.operands, 2 * guess));
    }
}

static bool read_source(void *user) {
    body_reader *reader = user;
    irk_body *body = reader->body;
    reserve_rows(reader, body);
    uint32_t count = body->source_region_count;
    open_regions(reader,
                 (frame){.body = body, .region = add_regions(reader, body, 0, count), .regions_left = count});
    return read_to_end(reader);
}

irk_status irk_read_body(irk_body *body) {
    irk_read_error error;
    IRK_LOCAL_ROOM(frame, USUAL_DEPTH) frames;
    IRK_LOCAL_ROOM(uint32_t, USUAL_VALUE_COUNT) scope;
    body_reader reader = start_reader(body, irk_file_cursor(&body->module->file, body->source, &error));
    reader.frames = (frame_vector)IRK_VECTOR_IN(frames);
    reader.scope = (irk_index_vector)IRK_VECTOR_IN(scope);
    if (!have_memory(&reader, irk_body_fill_packed(body, read_source, &reader))) {
        irk_module_fail_reading(body->module, &error);
    }
    return error.status;
}
