#include "irkit/escape.h"
#include "tools/cli/description.h"

enum {
    /* Of longer lists, the plain output shows the largest. */
    SHOWN_COUNT = 20,
};

static const irk_option options[] = {
    {.name = "json", .help = "print all facts as one JSON object"},
    {0},
};

static long long number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void print_name(irk_buffer *out, const json_t *object, const char *key) {
    const json_t *name = json_object_get(object, key);
    irk_buffer_append_escaped(out, (irk_string){json_string_value(name), json_string_length(name)});
}

static void print_header(irk_buffer *out, const json_t *description) {
    irk_buffer_append_text(out, "file:      ");
    print_name(out, description, "file");
    irk_buffer_format(out, ", %lld bytes%s\n", number_at(description, "size"),
                      json_is_true(json_object_get(description, "compressed")) ? ", compressed" : "");
    if (text_at(description, "producer")) {
        irk_buffer_format(out, "format:    %lld\nproducer:  ", number_at(description, "format"));
        print_name(out, description, "producer");
        irk_buffer_append_byte(out, '\n');
    } else {
        irk_buffer_format(out, "format:    text\n");
    }
    irk_buffer_format(out, "release:  %s", number_at(description, "release") ? "" : " not named; read as");
    const json_t *candidates = json_object_get(description, "candidate_releases");
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        irk_buffer_format(out, "%s %lld", i ? " or" : "", json_integer_value(json_array_get(candidates, i)));
    }
    irk_buffer_format(out, "\nop count:  %lld\n", number_at(description, "op_count"));
}

static void print_stablehlo(irk_buffer *out, const json_t *stablehlo) {
    if (json_is_integer(json_object_get(stablehlo, "gradients"))) {
        irk_buffer_format(out, "JAX:       a flatbuffer; gradients: %lld\n",
                          number_at(stablehlo, "gradients"));
    }
    const char *version = text_at(stablehlo, "version");
    const char *oldest = text_at(stablehlo, "oldest");
    irk_buffer_format(out, "StableHLO: %s; %s%s\n", version ? version : "no artifact",
                      oldest ? "the oldest version that can take it is " : "no version can take it",
                      oldest ? oldest : "");
    if (text_at(stablehlo, "reason")) {
        irk_buffer_append_text(out, "           ");
        print_name(out, stablehlo, "reason");
        irk_buffer_append_byte(out, '\n');
    }
}

static void print_rest(irk_buffer *out, size_t count) {
    if (count > SHOWN_COUNT) {
        irk_buffer_format(out, "%12s  and %zu more; --json lists all\n", "", count - SHOWN_COUNT);
    }
}

static void print_counts(irk_buffer *out, const char *heading, json_t *counts) {
    if (json_object_size(counts)) {
        irk_buffer_format(out, "\n%s\n", heading);
    }
    void *item = json_object_iter(counts);
    for (size_t i = 0; item && i < SHOWN_COUNT; i++) {
        irk_buffer_format(out, "%12lld  ", json_integer_value(json_object_iter_value(item)));
        irk_buffer_append_escaped(out, irk_string_of(json_object_iter_key(item)));
        irk_buffer_append_byte(out, '\n');
        item = json_object_iter_next(counts, item);
    }
    print_rest(out, json_object_size(counts));
}

typedef struct {
    const json_t *function;
    long long size; /* In bytes, or else in ops. */
} ranked_function;

/* Fills in the largest, up to SHOWN_COUNT. Of two alike, the earlier comes first. */
static void rank_functions(const json_t *functions, ranked_function *ranked) {
    for (size_t i = 0; i < json_array_size(functions); i++) {
        const json_t *function = json_array_get(functions, i);
        long long size = number_at(function, "size");
        ranked_function next = {function, size ? size : number_at(function, "op_count")};
        size_t at = IRK_MIN(i, (size_t)SHOWN_COUNT);
        for (; at > 0 && ranked[at - 1].size < next.size; at--) {
            ranked[at] = ranked[at - 1];
        }
        ranked[at] = next;
    }
}

static void print_functions(irk_buffer *out, const json_t *functions) {
    ranked_function ranked[SHOWN_COUNT + 1] = {0};
    rank_functions(functions, ranked);
    size_t count = json_array_size(functions);
    if (count) {
        irk_buffer_format(out, "\nFunctions (bytes of IR, ops)\n");
    }
    for (size_t i = 0; i < IRK_MIN(count, (size_t)SHOWN_COUNT); i++) {
        const json_t *function = ranked[i].function;
        if (number_at(function, "size")) {
            irk_buffer_format(out, "%12lld", number_at(function, "size"));
        } else {
            irk_buffer_format(out, "%12s", "-");
        }
        irk_buffer_format(out, "%10lld  @", number_at(function, "op_count"));
        print_name(out, function, "name");
        irk_buffer_append_byte(out, '\n');
    }
    print_rest(out, count);
}

static void print_releases(irk_buffer *out, const json_t *releases) {
    irk_buffer_format(out, "\nReleases that can take it\n");
    for (size_t i = 0; i < json_array_size(releases); i++) {
        const json_t *release = json_array_get(releases, i);
        irk_buffer_format(out, "%12lld  %s%s", number_at(release, "release"), text_at(release, "takes"),
                          text_at(release, "reason") ? ": " : "");
        print_name(out, release, "reason");
        irk_buffer_append_byte(out, '\n');
    }
}

static void print_description(irk_buffer *out, json_t *description) {
    print_header(out, description);
    if (json_is_object(json_object_get(description, "stablehlo"))) {
        print_stablehlo(out, json_object_get(description, "stablehlo"));
    }
    print_counts(out, "Dialects (ops)", json_object_get(description, "dialects"));
    print_counts(out, "Ops", json_object_get(description, "ops"));
    print_counts(out, "Sections (bytes)", json_object_get(description, "sections"));
    print_functions(out, json_object_get(description, "functions"));
    print_releases(out, json_object_get(description, "releases"));
}

static int run(irk_tool *tool) {
    json_t *description = NULL;
    irk_buffer out = {.context = tool->context};
    irk_status status = irk_tool_describe(tool, tool->operands.items[0], &description);
    if (status == IRK_OK && irk_tool_has(tool, "json")) {
        status = irk_json_print(json_incref(description), &out);
    } else if (status == IRK_OK) {
        print_description(&out, description);
    }
    if (status == IRK_OK) {
        status = out.failed ? IRK_NO_MEMORY : irk_tool_write_bytes(tool, "-", irk_buffer_string(&out));
    }
    irk_buffer_free(&out);
    json_decref(description);
    return irk_exit_status(status);
}

const irk_command irk_info_command = {
    .name = "info",
    .usage = "IN [--json]",
    .summary = "describe a file: producer, ops, sizes, and the releases that can take it",
    .description =
        "Shows IN's format, producer and release, its dialects and op counts, where its bytes go by\n"
        "section and by function, and which MLIR releases it can be converted to.\n",
    .options = options,
    .takes = IRK_TAKES_INPUT,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
