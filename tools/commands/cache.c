#include "tools/cli/activity.h"
#include "tools/cli/caching.h"
#include "tools/cli/input.h"
#include "tools/cli/json.h"
#include "tools/cli/spool.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    JSON_VERSION = 1,
};

static const irk_option options[] = {
    {.name = "json", .help = "print what stats, verify and gc find as one JSON object"},
    {0},
};

typedef struct {
    const char *name;
    uint32_t operand_count;
    irk_status (*run)(irk_tool *tool, irk_cache *cache);
} action;

static irk_string key_of(const irk_tool *tool) {
    return irk_string_of(tool->operands.items[1]);
}

/* The input is read to its end even if no store takes it, so that a program that writes to the pipe is not
 * killed. */
static bool store_piece(void *writer, const void *data, size_t size) {
    irk_cache_writer_sink(writer, data, size);
    irk_activity_count_written(size);
    return true;
}

static irk_status commit(irk_tool *tool, irk_cache_writer *writer) {
    bool is_stored = false;
    irk_status status = irk_cache_writer_commit(writer, key_of(tool), &is_stored);
    if (status != IRK_IO) {
        return status;
    }
    return is_stored ? IRK_OK
                     : irk_error(tool->context, status, (irk_place){0}, "nothing was stored under '%s'",
                                 key_of(tool).data);
}

static irk_status put(irk_tool *tool, irk_cache *cache) {
    irk_cache_writer *writer = NULL;
    irk_status status = irk_cache_writer_create(cache, &writer);
    status =
        status == IRK_OK ? irk_tool_stream_file(tool, tool->operands.items[2], store_piece, writer) : status;
    status = status == IRK_OK ? commit(tool, writer) : status;
    irk_cache_writer_destroy(writer);
    return status;
}

typedef struct {
    irk_tool *tool;
    irk_cache *cache;
} lookup;

static irk_status produce_artifact(void *user, irk_sink *sink, void *sink_user) {
    const lookup *wanted = user;
    bool is_hit = false;
    irk_status status = irk_cache_get_pieces(wanted->cache, key_of(wanted->tool), sink, sink_user, &is_hit);
    if (status == IRK_OK && !is_hit) {
        irk_report(wanted->tool->context, IRK_REMARK, (irk_place){0}, "the cache has nothing under '%s'",
                   key_of(wanted->tool).data);
        return IRK_FAILED;
    }
    return status;
}

static irk_status get(irk_tool *tool, irk_cache *cache) {
    return irk_tool_write_or_nothing(tool, irk_tool_value(tool, "output"), produce_artifact,
                                     &(lookup){tool, cache});
}

static void print_census(const irk_cache_census *census, irk_cache_chore chore) {
    irk_activity_stop();
    (void)printf("entries: %" PRIu64 "\nbytes: %" PRIu64 "\n", census->entry_count, census->size);
    if (chore != IRK_CACHE_COUNT) {
        (void)printf("damaged: %" PRIu64 "\n", census->damaged_count);
    }
    if (chore == IRK_CACHE_COLLECT) {
        (void)printf("removed: %" PRIu64 "\n", census->removed_count);
    }
}

static json_t *describe_census(const irk_cache_census *census, irk_cache_chore chore) {
    return json_pack("{s:i, s:I, s:I, s:o*, s:o*}", "version", JSON_VERSION, "entries",
                     (json_int_t)census->entry_count, "bytes", (json_int_t)census->size, "damaged",
                     chore != IRK_CACHE_COUNT ? json_integer((json_int_t)census->damaged_count) : NULL,
                     "removed",
                     chore == IRK_CACHE_COLLECT ? json_integer((json_int_t)census->removed_count) : NULL);
}

static irk_status inspect(irk_tool *tool, irk_cache *cache, irk_cache_chore chore) {
    irk_cache_census census;
    irk_status status = irk_cache_inspect(cache, chore, &census);
    if (status == IRK_OK && irk_tool_has(tool, "json")) {
        status = irk_tool_write_json(tool, "-", describe_census(&census, chore));
    } else if (status == IRK_OK) {
        print_census(&census, chore);
    }
    return status == IRK_OK && chore == IRK_CACHE_VERIFY && census.damaged_count ? IRK_MALFORMED : status;
}

static irk_status count(irk_tool *tool, irk_cache *cache) {
    return inspect(tool, cache, IRK_CACHE_COUNT);
}

static irk_status verify(irk_tool *tool, irk_cache *cache) {
    return inspect(tool, cache, IRK_CACHE_VERIFY);
}

static irk_status collect(irk_tool *tool, irk_cache *cache) {
    return inspect(tool, cache, IRK_CACHE_COLLECT);
}

static const action actions[] = {
    {"put", 3, put}, {"get", 2, get}, {"stats", 1, count}, {"verify", 1, verify}, {"gc", 1, collect},
};

static int run_action(irk_tool *tool, const action *chosen) {
    if (irk_tool_has(tool, "json") && chosen->operand_count > 1) {
        return irk_tool_usage_error(tool, "'%s' takes no --json", chosen->name);
    }
    irk_cache *cache = NULL;
    int status = irk_tool_open_cache(tool, &cache);
    if (status == IRK_EXIT_DONE) {
        status = cache ? irk_exit_status(chosen->run(tool, cache))
                       : irk_tool_usage_error(tool, "name the cache with --cache PLACE or IRKIT_CACHE");
    }
    irk_cache_destroy(cache);
    return status;
}

static int run(irk_tool *tool) {
    for (size_t i = 0; i < IRK_COUNT_OF(actions); i++) {
        if (strcmp(actions[i].name, tool->operands.items[0]) == 0 &&
            actions[i].operand_count == tool->operands.count) {
            return run_action(tool, &actions[i]);
        }
    }
    return irk_tool_usage_error(tool, "the forms are 'put KEY FILE', 'get KEY', 'stats', 'verify' and 'gc'");
}

const irk_command irk_cache_command = {
    .name = "cache",
    .usage = "put KEY FILE | get KEY [-o OUT] | stats | verify | gc  --cache PLACE [OPTION...]",
    .summary = "store, fetch and look after cached artifacts",
    .description =
        "  put     stores FILE under KEY, which is any string, such as a line of 'irkit hash';\n"
        "          exit status 1 if no store took it\n"
        "  get     writes what is stored under KEY; exit status 1 is a miss\n"
        "  stats   counts the entries of a directory\n"
        "  verify  also checks each one; exit status 1 if any is damaged, or there is no directory\n"
        "  gc      deletes damaged entries, abandoned files, and entries past --cache-size\n",
    .options = options,
    .takes = IRK_TAKES_OUTPUT | IRK_TAKES_CACHE,
    .least_operands = 1,
    .most_operands = 3,
    .run = run,
};
