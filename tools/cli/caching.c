#include "tools/cli/caching.h"

#include "tools/cli/cache_key.h"
#include "tools/cli/input.h"
#include "tools/cli/spool.h"

#include <stdlib.h>

const irk_option irk_cache_options[] = {
    {.name = "cache",
     .value = "PLACE",
     .help = "a directory, redis://HOST, http(s)://HOST/PATH, s3://BUCKET/PREFIX, or DIRECTORY,URL (default: "
             "$IRKIT_CACHE); "
             "credentials come from $IRKIT_CACHE_USER and $IRKIT_CACHE_SECRET, or the AWS_ variables"},
    {.name = "cache-size", .value = "BYTES", .help = "the most that a cache directory keeps (default: 5G)"},
    {.name = "cache-timeout", .value = "MS", .help = "how long a cache server may stall (default: 5000)"},
    {.name = "cache-read-only", .help = "take from the cache, and change nothing in it"},
    {0},
};

static const char *environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

int irk_tool_open_cache(irk_tool *tool, irk_cache **cache) {
    *cache = NULL;
    uint64_t size_limit = 0;
    uint64_t timeout = 0;
    if (!irk_tool_size(tool, "cache-size", &size_limit) ||
        !irk_tool_number(tool, "cache-timeout", INT32_MAX, &timeout)) {
        return IRK_EXIT_USAGE;
    }
    const char *place =
        irk_tool_has(tool, "cache") ? irk_tool_value(tool, "cache") : environment("IRKIT_CACHE");
    if (!place || !*place) {
        return IRK_EXIT_DONE;
    }
    irk_status status = irk_cache_open(tool->context, place, cache);
    if (status != IRK_OK) {
        return status == IRK_INVALID ? IRK_EXIT_USAGE : IRK_EXIT_FAILED;
    }
    if (irk_tool_has(tool, "cache-size")) {
        irk_cache_set_size_limit(*cache, size_limit);
    }
    if (irk_tool_has(tool, "cache-timeout")) {
        irk_cache_set_timeout(*cache, (uint32_t)timeout);
    }
    irk_cache_set_read_only(*cache, irk_tool_has(tool, "cache-read-only"));
    irk_cache_set_credentials(*cache, environment("IRKIT_CACHE_USER"), environment("IRKIT_CACHE_SECRET"));
    return IRK_EXIT_DONE;
}

typedef struct {
    irk_tool *tool;
    const irk_job *job;
    const char *output;
    irk_module *module;
} job_run;

static irk_status read_input(job_run *run) {
    return run->module ? IRK_OK : irk_tool_read_module(run->tool, run->tool->operands.items[0], &run->module);
}

static irk_status produce(void *user, irk_sink *sink, void *sink_user) {
    job_run *run = user;
    irk_status status = read_input(run);
    return status == IRK_OK ? run->job->run(run->tool, run->module, run->job->user, sink, sink_user) : status;
}

/* The artifact of a job is the size of its diagnostics as a uint64_t, those, and its output. */
typedef struct {
    irk_tool *tool;
    irk_cache *cache;
    irk_string key;
    irk_buffer head; /* All but the output. */
    irk_sink *sink;
    void *sink_user;
} replay;

static uint64_t lacking_head_size(const irk_buffer *head) {
    uint64_t size = 0;
    if (head->size >= sizeof size) {
        memcpy(&size, head->data, sizeof size);
    }
    return sizeof size + size - head->size;
}

static bool replay_piece(void *user, const void *data, size_t size) {
    replay *state = user;
    irk_string rest = {data, size};
    while (rest.size && lacking_head_size(&state->head)) {
        size_t taken = IRK_MIN(rest.size, lacking_head_size(&state->head));
        if (!irk_buffer_sink(&state->head, rest.data, taken)) {
            return false;
        }
        rest = irk_string_drop(rest, taken);
    }
    return !rest.size || state->sink(state->sink_user, rest.data, rest.size);
}

static irk_status produce_from_cache(void *user, irk_sink *sink, void *sink_user) {
    replay *state = user;
    state->sink = sink;
    state->sink_user = sink_user;
    bool is_hit = false;
    irk_status status = irk_cache_get_pieces(state->cache, state->key, replay_piece, state, &is_hit);
    if (is_hit) {
        irk_tool_report(state->tool, irk_string_drop(irk_buffer_string(&state->head), sizeof(uint64_t)));
    }
    return status == IRK_OK && !is_hit ? IRK_FAILED : status;
}

/* IRK_FAILED is a miss, after which nothing has been written. */
static irk_status run_from_cache(const job_run *run, irk_cache *cache, const irk_buffer *key) {
    replay state = {.tool = run->tool,
                    .cache = cache,
                    .key = irk_buffer_string(key),
                    .head = {.context = run->tool->context}};
    irk_status status = irk_tool_write_or_nothing(run->tool, run->output, produce_from_cache, &state);
    irk_buffer_free(&state.head);
    return status;
}

typedef struct {
    job_run *run;
    irk_cache_writer *writer;
    irk_buffer transcript;
    bool has_started;
    uint64_t recorded_size; /* Of the transcript, when the output started. */
    irk_sink *sink;
    void *sink_user;
} recording;

/* The cache's own warnings stay out of the transcript. */
static void record(recording *state, const char *data, size_t size) {
    state->run->tool->transcript = NULL;
    if (!state->has_started) {
        state->has_started = true;
        state->recorded_size = state->transcript.size;
        irk_cache_writer_sink(state->writer, &state->recorded_size, sizeof state->recorded_size);
        irk_cache_writer_sink(state->writer, state->transcript.data, state->transcript.size);
    }
    irk_cache_writer_sink(state->writer, data, size);
    state->run->tool->transcript = &state->transcript;
}

static bool record_piece(void *user, const void *data, size_t size) {
    recording *state = user;
    bool is_going = true;
    for (irk_string rest = {data, size}; rest.size && is_going; rest = irk_string_drop(rest, IRK_STEP_SIZE)) {
        size_t step = IRK_MIN(rest.size, (size_t)IRK_STEP_SIZE);
        record(state, rest.data, step);
        is_going = state->sink(state->sink_user, rest.data, step);
    }
    return is_going;
}

static irk_status produce_and_record(void *user, irk_sink *sink, void *sink_user) {
    recording *state = user;
    state->sink = sink;
    state->sink_user = sink_user;
    state->run->tool->transcript = &state->transcript;
    irk_status status = produce(state->run, record_piece, state);
    state->run->tool->transcript = NULL;
    return status;
}

static irk_status run_and_keep(job_run *run, irk_cache *cache, const irk_job_keys *keys) {
    irk_tool *tool = run->tool;
    recording state = {.run = run, .transcript = {.context = tool->context}};
    uint32_t written_count = tool->written_count;
    irk_status status = irk_cache_writer_create(cache, &state.writer);
    status = status == IRK_OK ? irk_tool_write(tool, run->output, produce_and_record, &state) : status;
    /* A step may have written a file that a hit would not. */
    bool is_repeatable = status == IRK_OK && tool->written_count == written_count + 1 &&
                         !state.transcript.failed && state.transcript.size == state.recorded_size;
    if (is_repeatable && irk_job_keys_still_hold(tool, keys)) {
        irk_cache_writer_commit(state.writer,
                                irk_buffer_string(state.recorded_size ? &keys->exact : &keys->quiet),
                                &(bool){false});
    }
    irk_cache_writer_destroy(state.writer);
    irk_buffer_free(&state.transcript);
    return status;
}

static irk_status run_by_keys(job_run *run, irk_cache *cache, const irk_job_keys *keys) {
    irk_status status = run_from_cache(run, cache, &keys->quiet);
    status = status == IRK_FAILED ? run_from_cache(run, cache, &keys->exact) : status;
    return status == IRK_FAILED ? run_and_keep(run, cache, keys) : status;
}

static irk_status run_through(job_run *run, irk_cache *cache) {
    irk_job_keys keys;
    irk_status status = irk_job_keys_start(run->tool, run->job, &keys);
    status = status == IRK_OK && run->job->key_kind != IRK_KEY_BYTES ? read_input(run) : status;
    status = status == IRK_OK ? irk_job_keys_finish(run->job, run->module, &keys) : status;
    status = status == IRK_OK ? run_by_keys(run, cache, &keys) : status;
    irk_job_keys_free(&keys);
    return status;
}

int irk_tool_run_job(irk_tool *tool, const irk_job *job, const char *output) {
    irk_cache *cache = NULL;
    int exit_status = irk_tool_open_cache(tool, &cache);
    if (exit_status != IRK_EXIT_DONE) {
        return exit_status;
    }
    job_run run = {.tool = tool, .job = job, .output = output};
    irk_status status = cache ? run_through(&run, cache) : irk_tool_write(tool, output, produce, &run);
    irk_tool_finish_module(tool, run.module);
    irk_cache_destroy(cache);
    return irk_exit_status(status);
}
