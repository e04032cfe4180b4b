#include "irkit/hash.h"

#include "irkit/escape.h"
#include "irkit/symbols.h"
#include "tools/cli/activity.h"
#include "tools/cli/json.h"

enum {
    JSON_VERSION = 1,
};

static const irk_option options[] = {
    {.name = "locations", .help = "also cover the locations of ops and arguments"},
    {.name = "per-symbol", .help = "a line for each symbol, whose hash also covers what it references"},
    {.name = "json", .help = "print one JSON object"},
    {0},
};

typedef struct {
    const char *path;
    irk_buffer lines;
    json_t *objects; /* With --json, in place of the lines. */
    bool follows_content;
} listing;

/* `symbol` has no data for a whole file. */
static void add_hash(listing *list, const irk_hash *hash, irk_string symbol) {
    list->follows_content = list->follows_content && hash->follows_content;
    if (list->objects) {
        json_array_append_new(list->objects, json_pack("{s:o, s:o*, s:s, s:b}", "file",
                                                       irk_json_text(irk_string_of(list->path)), "symbol",
                                                       symbol.data ? irk_json_text(symbol) : NULL, "hash",
                                                       hash->hex, "follows_content", hash->follows_content));
        return;
    }
    irk_buffer_format(&list->lines, "%s  ", hash->hex);
    irk_buffer_append_escaped(&list->lines, irk_string_of(list->path));
    if (symbol.data) {
        irk_buffer_append_text(&list->lines, " @");
        irk_buffer_append_escaped(&list->lines, symbol);
    }
    irk_buffer_append_byte(&list->lines, '\n');
}

static void add_symbol(void *list, irk_op symbol, const irk_hash *hash) {
    add_hash(list, hash, irk_symbol_name(symbol));
}

static irk_status list_hashes(const irk_tool *tool, irk_module *module, listing *list) {
    uint32_t flags = irk_tool_has(tool, "locations") ? IRK_HASH_LOCATIONS : 0;
    if (irk_tool_has(tool, "per-symbol")) {
        return irk_module_hash_symbols(module, flags, add_symbol, list);
    }
    irk_hash hash;
    irk_status status = irk_module_hash(module, flags, &hash);
    add_hash(list, &hash, (irk_string){0});
    return status;
}

static irk_status hash_file(irk_tool *tool, const char *path, json_t *hashes) {
    irk_module *module = NULL;
    listing list = {.lines = {.context = tool->context},
                    .path = path,
                    .objects = hashes ? json_array() : NULL,
                    .follows_content = true};
    irk_status status = irk_tool_read_module(tool, path, &module);
    if (status == IRK_OK) {
        status = list_hashes(tool, module, &list);
    }
    if (status == IRK_OK && !list.follows_content) {
        irk_report(
            tool->context, IRK_WARNING, (irk_place){.file = irk_string_of(path)},
            "irkit cannot see into parts of this program, so the hash covers the whole file: equal programs "
            "may differ in it, but different ones never match");
    }
    if (status == IRK_OK && hashes) {
        json_array_extend(hashes, list.objects);
    } else if (status == IRK_OK) {
        status = list.lines.failed ? IRK_NO_MEMORY
                                   : irk_tool_write_bytes(tool, "-", irk_buffer_string(&list.lines));
    }
    json_decref(list.objects);
    irk_buffer_free(&list.lines);
    irk_module_destroy(module);
    return status;
}

static int run(irk_tool *tool) {
    json_t *hashes = irk_tool_has(tool, "json") ? json_array() : NULL;
    bool is_well = true;
    irk_activity_expect_files(tool->operands.count);
    for (uint32_t i = 0; i < tool->operands.count; i++) {
        is_well = hash_file(tool, tool->operands.items[i], hashes) == IRK_OK && is_well;
        irk_activity_count_file();
    }
    if (irk_tool_has(tool, "json")) {
        json_t *report = json_pack("{s:i, s:i, s:o}", "version", JSON_VERSION, "scheme", IRK_HASH_SCHEME,
                                   "hashes", hashes);
        is_well = irk_tool_write_json(tool, "-", report) == IRK_OK && is_well;
    }
    return is_well ? IRK_EXIT_DONE : IRK_EXIT_FAILED;
}

const irk_command irk_hash_command = {
    .name = "hash",
    .usage = "IN... [OPTION...]",
    .summary = "print a hash that follows the program and not its encoding",
    .description =
        "Prints a line for each input: a 128-bit hash in hex, two spaces and the name. The hash is the same\n"
        "for text and any format, compression, table order and locations, and differs for any change of\n"
        "meaning. It is not cryptographic.\n",
    .options = options,
    .takes = IRK_TAKES_INPUT,
    .least_operands = 1,
    .most_operands = IRK_ANY_COUNT,
    .run = run,
};
