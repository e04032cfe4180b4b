#include "irkit/hash.h"

#include "ir/support/diagnostic.h"
#include "ir/support/escape.h"
#include "irkit/symbols.h"
#include "tools/cli/command.h"

static const irk_option options[] = {
    {.name = "locations", .help = "also cover the locations of ops and arguments"},
    {.name = "per-symbol", .help = "a line for each symbol, whose hash also covers what it references"},
    {0},
};

typedef struct {
    irk_buffer lines;
    const char *path;
    bool follows_content;
} listing;

static void start_line(listing *list, const irk_hash *hash) {
    irk_buffer_format(&list->lines, "%s  ", hash->hex);
    irk_buffer_append_escaped(&list->lines, irk_string_of(list->path));
}

static void add_symbol(void *user, irk_op symbol, const irk_hash *hash) {
    listing *list = user;
    start_line(list, hash);
    irk_buffer_append_text(&list->lines, " @");
    irk_buffer_append_escaped(&list->lines, irk_symbol_name(symbol));
    irk_buffer_append_byte(&list->lines, '\n');
    list->follows_content = list->follows_content && hash->follows_content;
}

static irk_status list_hashes(const irk_tool *tool, irk_module *module, listing *list) {
    uint32_t flags = irk_tool_has(tool, "locations") ? IRK_HASH_LOCATIONS : 0;
    if (irk_tool_has(tool, "per-symbol")) {
        return irk_module_hash_symbols(module, flags, add_symbol, list);
    }
    irk_hash hash;
    irk_status status = irk_module_hash(module, flags, &hash);
    start_line(list, &hash);
    irk_buffer_append_byte(&list->lines, '\n');
    list->follows_content = hash.follows_content;
    return status;
}

static irk_status hash_file(irk_tool *tool, const char *path) {
    irk_module *module = NULL;
    listing list = {.lines = {.context = tool->context}, .path = path, .follows_content = true};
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
    if (status == IRK_OK) {
        status = list.lines.failed ? IRK_NO_MEMORY
                                   : irk_tool_write_bytes(tool, "-", irk_buffer_string(&list.lines));
    }
    irk_buffer_free(&list.lines);
    irk_module_destroy(module);
    return status;
}

static int run(irk_tool *tool) {
    int exit_status = IRK_EXIT_DONE;
    for (uint32_t i = 0; i < tool->operands.count; i++) {
        if (hash_file(tool, tool->operands.items[i]) != IRK_OK) {
            exit_status = IRK_EXIT_FAILED;
        }
    }
    return exit_status;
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
