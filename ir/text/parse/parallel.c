/* Parses the functions and globals of a large module on several threads.
 *
 * The text is cut where, by its indentation, an op seems to start. Each chunk is parsed quietly into a body
 * of its own, for as long as its ops need nothing from outside. A chunk counts only if the main parser
 * arrives exactly at its start, and the main parser reads whatever the chunks did not. So a wrong guess costs
 * time but changes nothing, and every diagnostic comes from the main parser, in order. */
#include "ir/text/parse/internal.h"
#include "irkit/tasks.h"

enum {
    LEAST_CHUNK_SIZE = 1 << 15,
    CHUNKS_PER_THREAD = 24,
    MOST_ATTEMPTS = 4,
    LONGEST_INDENT = 16,
    BYTES_PER_SPARE_LOCATION = 64,
    MOST_SPARE_LOCATIONS = 64, /* For each line. */
};

typedef struct {
    const char *start;
    const char *end;
    irk_line_count lines; /* At `start`, and later at `reached`. */
    uint32_t line_count;
    uint32_t first_location;
    uint32_t location_end;

    const char *reached; /* The start of the first op that it did not take. */
    irk_op_vector ops;
    irk_early_location_vector early_locations;
    irk_definition_log definitions;
} chunk;

typedef struct {
    const irk_parser *main;
    bool is_among_aliases;
    IRK_VECTOR(chunk) chunks;
    pthread_mutex_t kind_lock;
} job;

/* Whether the op can be put into another body by copying its row. */
static bool stands_alone(irk_op op) {
    return !irk_op_operand_count(op) && !irk_op_result_count(op) && !irk_op_successor_count(op) &&
           (!irk_op_region_count(op) || irk_op_inner_body(op));
}

static bool take_one(irk_parser *parser, chunk *part) {
    if (parser->tables->is_among_aliases && irk_at_alias(parser)) {
        irk_parse_alias(parser);
        return irk_parser_ok(parser);
    }
    irk_parse_op(parser);
    irk_op op = irk_block_last_op(parser->tables->scope.block);
    return irk_parser_ok(parser) && stands_alone(op) && irk_parser_push(parser, &part->ops, op);
}

/* Works on a copy, since the chunks share cache lines. */
static chunk take_ops(irk_parser *parser, chunk part) {
    irk_parser_tables *tables = parser->tables;
    uint32_t early_count = 0;
    uint32_t definition_count = 0;
    while (parser->at < part.end && take_one(parser, &part)) {
        part.reached = parser->at;
        part.lines = tables->lines;
        early_count = tables->early_locations.count;
        definition_count = tables->definition_log.count;
    }
    part.early_locations = tables->early_locations;
    part.early_locations.count = early_count;
    part.definitions = tables->definition_log;
    part.definitions.count = definition_count;
    tables->early_locations = (irk_early_location_vector){0};
    tables->definition_log = (irk_definition_log){0};
    return part;
}

static void parse_chunk(void *user, uint32_t task, uint32_t thread) {
    (void)thread;
    job *work = user;
    /* A large function tends to follow the many small things that it uses, and should not start last. */
    chunk *part = &work->chunks.items[(task ? task : work->chunks.count) - 1];
    const irk_parser_tables *shared = work->main->tables;
    irk_body *body = irk_body_create(work->main->module, (irk_op){0});
    irk_region region = {body, body ? irk_body_add_region(body, 0, 0) : 0};
    irk_block block = region.index ? irk_block_create(region, (irk_block){0}) : (irk_block){0};
    if (!block.index) {
        return;
    }
    irk_parser_tables tables;
    irk_parser parser =
        irk_parser_start(work->main->module, irk_between(shared->start, work->main->end), &tables);
    parser.at = part->start;
    tables.is_quiet = true;
    tables.kind_lock = &work->kind_lock;
    tables.file = shared->file;
    tables.lines = part->lines;
    tables.next_location = part->first_location;
    tables.location_end = part->location_end;
    tables.outer_aliases = shared->aliases;
    tables.is_among_aliases = work->is_among_aliases;
    tables.distinct_scope = shared->distinct_scope;
    irk_parser_add_cache(&parser);
    irk_scope_open(&parser, region, shared->scope.default_dialect);
    tables.scope.block = block;
    tables.scope.depth = shared->scope.depth;
    *part = take_ops(&parser, *part);
    irk_parser_free(&parser);
}

/* The next op without results that starts a line behind `indent`; the end if there is none. */
static const char *next_boundary(const irk_parser *parser, const char *from, irk_string indent) {
    while ((from = memchr(from, '\n', (size_t)(parser->end - from))) &&
           (size_t)(parser->end - ++from) > indent.size) {
        const char *first = from + indent.size;
        if ((*first == '"' || irk_starts_identifier(*first)) && memcmp(from, indent.data, indent.size) == 0) {
            return first;
        }
    }
    return parser->end;
}

/* The aliases that an op uses tend to stand on the lines before it. They are no further back than `least`. */
static const char *with_aliases(const char *boundary, const char *least) {
    for (const char *newline = NULL; boundary > least && boundary[-1] == '\n'; boundary = newline + 1) {
        newline = memrchr(least, '\n', (size_t)(boundary - 1 - least));
        if (!newline || (newline[1] != '#' && newline[1] != '!')) {
            break;
        }
    }
    return boundary;
}

static void count_chunk_lines(void *user, uint32_t task, uint32_t thread) {
    (void)thread;
    chunk *part = &((job *)user)->chunks.items[task];
    part->line_count = irk_count_newlines(irk_between(part->start, part->end));
}

/* Gives each chunk its first line, and rows for its locations, since threads cannot append to one table. A
 * chunk that runs out of them stops. */
static bool place_chunks(irk_parser *parser, job *work) {
    uint32_t line = parser->tables->lines.line;
    uint64_t first = parser->module->source_locations.count;
    uint64_t next = first;
    for (uint32_t i = 0; i < work->chunks.count; i++) {
        chunk *part = &work->chunks.items[i];
        part->lines.line = line;
        line += part->line_count;
        part->first_location = (uint32_t)next;
        next += (2ULL * part->line_count) +
                IRK_MIN((uint64_t)(part->end - part->start) / BYTES_PER_SPARE_LOCATION,
                        (part->line_count + 1ULL) * MOST_SPARE_LOCATIONS);
        part->location_end = (uint32_t)next;
    }
    if (next > IRK_MAX_TABLE_SIZE) {
        return false;
    }
    if (!irk_vector_reserve(parser->context, &parser->module->source_locations, next - first)) {
        return irk_parser_out_of_memory(parser);
    }
    parser->module->source_locations.count = (uint32_t)next;
    return true;
}

/* Returns whether there are several chunks. */
static bool divide(irk_parser *parser, job *work) {
    irk_string indent = irk_between(parser->tables->lines.line_start, parser->at);
    size_t step = (size_t)(parser->end - parser->at) / (parser->context->thread_count * CHUNKS_PER_THREAD);
    step = IRK_MAX(step, (size_t)LEAST_CHUNK_SIZE);
    for (const char *start = parser->at; start < parser->end;) {
        const char *from = (size_t)(parser->end - start) > step ? start + step : parser->end;
        const char *end = next_boundary(parser, from, indent);
        chunk part = {.start = start,
                      .end = work->is_among_aliases && !indent.size && end < parser->end
                                 ? with_aliases(end, start)
                                 : end,
                      .reached = start,
                      .lines = {.counted_up_to = start, .line_start = start - indent.size}};
        if (!irk_parser_push(parser, &work->chunks, part)) {
            return false;
        }
        start = part.end;
    }
    return work->chunks.count > 1;
}

/* Returns false if no chunk has been parsed. */
static bool parse_chunks(irk_parser *parser, job *work) {
    if (!divide(parser, work)) {
        return false;
    }
    irk_run_tasks(parser->context->thread_count, work->chunks.count, count_chunk_lines, work);
    if (!place_chunks(parser, work)) {
        return false;
    }
    irk_parser_distinct_scope(parser);
    parser->tables->parallel_attempts = MOST_ATTEMPTS;
    irk_run_tasks(parser->context->thread_count, work->chunks.count, parse_chunk, work);
    return true;
}

static void adopt_op(irk_parser *parser, irk_op parsed) {
    irk_op_parts parts = {.kind = irk_op_kind_of(parsed), .location = irk_op_location(parsed)};
    irk_op op =
        irk_op_create_with(irk_at_end(parser->tables->scope.block), &parts, irk_op_attributes_of(parsed));
    irk_structure_row structure = *irk_structure_row_of(parsed);
    if (irk_parser_made(parser, op.index) && structure.inner &&
        irk_parser_push(parser, &op.body->rows.structures, structure)) {
        irk_op_row_of(op)->structure = op.body->rows.structures.count - 1;
        structure.inner->owner = op;
    }
}

static void adopt_chunk(irk_parser *parser, const chunk *part) {
    irk_repeat_definitions(parser, &part->definitions);
    for (uint32_t i = 0; i < part->ops.count && irk_parser_ok(parser); i++) {
        if (i + IRK_PREFETCH_DISTANCE < part->ops.count) {
            irk_prefetch(irk_op_inner_body(part->ops.items[i + IRK_PREFETCH_DISTANCE]));
        }
        adopt_op(parser, part->ops.items[i]);
    }
    for (uint32_t i = 0; i < part->early_locations.count; i++) {
        (void)irk_parser_push(parser, &parser->tables->early_locations, part->early_locations.items[i]);
    }
    parser->tables->lines = part->lines;
    irk_parser_rewind(parser, part->reached);
}

static bool at_op(const irk_parser *parser) {
    return irk_peek(parser) == '%' || irk_peek(parser) == '"' || irk_starts_identifier(irk_peek(parser));
}

static void read_up_to(irk_parser *parser, const char *place, bool is_among_aliases) {
    while (parser->at < place && (at_op(parser) || (is_among_aliases && irk_at_alias(parser)))) {
        (at_op(parser) ? irk_parse_op : irk_parse_alias)(parser);
    }
}

static bool may_pay(irk_parser *parser) {
    irk_parser_tables *tables = parser->tables;
    if (parser->context->thread_count < 2 || tables->kind_lock ||
        tables->parallel_attempts == MOST_ATTEMPTS || parser->end - parser->at < 2 * LEAST_CHUNK_SIZE ||
        tables->bindings.count || !at_op(parser)) {
        return false;
    }
    tables->parallel_attempts++;
    irk_count_lines(tables, parser->at);
    return parser->at - tables->lines.line_start <= LONGEST_INDENT;
}

void irk_parse_ops_in_parallel(irk_parser *parser, bool is_among_aliases) {
    if (!may_pay(parser)) {
        return;
    }
    job work = {.main = parser, .is_among_aliases = is_among_aliases, .kind_lock = PTHREAD_MUTEX_INITIALIZER};
    uint32_t parsed_count = parse_chunks(parser, &work) ? work.chunks.count : 0;
    for (uint32_t i = 0; i < parsed_count; i++) {
        chunk *part = &work.chunks.items[i];
        read_up_to(parser, part->start, is_among_aliases);
        /* A chunk knows none of the values around it, and could take a use of one for an early use. */
        if (parser->at == part->start && !parser->tables->bindings.count) {
            adopt_chunk(parser, part);
        }
        irk_vector_free(parser->context, &part->ops);
        irk_vector_free(parser->context, &part->early_locations);
        irk_vector_free(parser->context, &part->definitions);
    }
    irk_vector_free(parser->context, &work.chunks);
}
