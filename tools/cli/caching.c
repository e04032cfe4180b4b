#include "tools/cli/caching.h"

#include "tools/cli/cache_key.h"

#include <stdlib.h>

const irk_option irk_cache_options[] = {
    {.name = "cache",
     .value = "PLACE",
     .help = "a directory, redis://HOST, http(s)://HOST/PATH, or DIRECTORY,URL (default: $IRKIT_CACHE); "
             "credentials come from $IRKIT_CACHE_USER and $IRKIT_CACHE_SECRET"},
    {.name = "cache-size", .value = "BYTES", .help = "the most that a cache directory keeps (default: 5G)"},
    {.name = "cache-timeout", .value = "MS", .help = "the longest wait for a cache server (default: 5000)"},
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

/* An artifact of a job is its output, its diagnostics, and the size of those. */
static bool replay(void *user, const void *data, size_t size) {
    const job_run *run = user;
    uint64_t transcript_size = 0;
    size_t end = size - IRK_MIN(size, sizeof transcript_size);
    memcpy(&transcript_size, (const char *)data + end, size - end);
    irk_string output = {data, end - IRK_MIN(end, transcript_size)};
    irk_tool_report(run->tool, (irk_string){output.data + output.size, end - output.size});
    return irk_tool_write_bytes(run->tool, run->output, output) == IRK_OK;
}

static irk_status run_and_keep(job_run *run, irk_cache *cache, const irk_job_keys *keys) {
    irk_tool *tool = run->tool;
    irk_buffer artifact = {.context = tool->context};
    irk_buffer transcript = {.context = tool->context};
    uint32_t keyed_input_count = tool->inputs.count;
    tool->transcript = &transcript;
    irk_status status = produce(run, irk_buffer_sink, &artifact);
    tool->transcript = NULL;
    /* A step may have read a file that the key does not cover, or written one that a hit would not. */
    bool is_repeatable =
        tool->inputs.count == keyed_input_count && !tool->written_count && !transcript.failed;
    if (status == IRK_OK) {
        status = irk_tool_write_bytes(tool, run->output, irk_buffer_string(&artifact));
    }
    if (status == IRK_OK && is_repeatable) {
        uint64_t transcript_size = transcript.size;
        irk_buffer_append_string(&artifact, irk_buffer_string(&transcript));
        irk_buffer_append(&artifact, &transcript_size, sizeof transcript_size);
        if (!artifact.failed) {
            irk_cache_put(cache, irk_buffer_string(transcript_size ? &keys->exact : &keys->quiet),
                          irk_buffer_string(&artifact));
        }
    }
    irk_buffer_free(&artifact);
    irk_buffer_free(&transcript);
    return status;
}

static irk_status run_through(job_run *run, irk_cache *cache) {
    irk_job_keys keys = {{.context = run->tool->context}, {.context = run->tool->context}};
    irk_status status = run->job->key_kind == IRK_KEY_BYTES ? IRK_OK : read_input(run);
    if (status == IRK_OK) {
        status = irk_job_keys_make(run->tool, run->job, run->module, &keys);
    }
    bool is_hit = false;
    if (status == IRK_OK) {
        status = irk_cache_get(cache, irk_buffer_string(&keys.quiet), replay, run, &is_hit);
    }
    if (status == IRK_OK && !is_hit) {
        status = irk_cache_get(cache, irk_buffer_string(&keys.exact), replay, run, &is_hit);
    }
    if (status == IRK_OK && !is_hit) {
        status = run_and_keep(run, cache, &keys);
    }
    irk_buffer_free(&keys.quiet);
    irk_buffer_free(&keys.exact);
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
    irk_module_destroy(run.module);
    irk_cache_destroy(cache);
    return irk_exit_status(status);
}
