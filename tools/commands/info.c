#include "tools/cli/description.h"

#include <stdio.h>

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

static void print_header(const json_t *description) {
    printf("file:      %s, %lld bytes%s\n", text_at(description, "file"), number_at(description, "size"),
           json_is_true(json_object_get(description, "compressed")) ? ", compressed" : "");
    if (text_at(description, "producer")) {
        printf("format:    %lld\nproducer:  %s\n", number_at(description, "format"),
               text_at(description, "producer"));
    } else {
        printf("format:    text\n");
    }
    printf("release:  %s", number_at(description, "release") ? "" : " not named; read as");
    const json_t *candidates = json_object_get(description, "candidate_releases");
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        printf("%s %lld", i ? " or" : "", json_integer_value(json_array_get(candidates, i)));
    }
    printf("\nop count:  %lld\n", number_at(description, "op_count"));
}

static void print_rest(size_t count) {
    if (count > SHOWN_COUNT) {
        printf("%12s  and %zu more; --json lists all\n", "", count - SHOWN_COUNT);
    }
}

static void print_counts(const char *heading, json_t *counts) {
    if (json_object_size(counts)) {
        printf("\n%s\n", heading);
    }
    void *item = json_object_iter(counts);
    for (size_t i = 0; item && i < SHOWN_COUNT; i++) {
        printf("%12lld  %s\n", json_integer_value(json_object_iter_value(item)), json_object_iter_key(item));
        item = json_object_iter_next(counts, item);
    }
    print_rest(json_object_size(counts));
}

static size_t largest_function(const json_t *functions) {
    size_t largest = 0;
    for (size_t i = 1; i < json_array_size(functions); i++) {
        const json_t *function = json_array_get(functions, i);
        const char *measure = number_at(function, "size") ? "size" : "op_count";
        largest = number_at(function, measure) > number_at(json_array_get(functions, largest), measure)
                      ? i
                      : largest;
    }
    return largest;
}

static void print_functions(json_t *functions) {
    size_t count = json_array_size(functions);
    if (count) {
        printf("\nFunctions (bytes of IR, ops)\n");
    }
    for (size_t i = 0; i < IRK_MIN(count, (size_t)SHOWN_COUNT); i++) {
        size_t position = largest_function(functions);
        const json_t *function = json_array_get(functions, position);
        if (number_at(function, "size")) {
            printf("%12lld", number_at(function, "size"));
        } else {
            printf("%12s", "-");
        }
        printf("%10lld  @%s\n", number_at(function, "op_count"), text_at(function, "name"));
        json_array_remove(functions, position);
    }
    print_rest(count);
}

static void print_releases(const json_t *releases) {
    printf("\nReleases that can take it\n");
    for (size_t i = 0; i < json_array_size(releases); i++) {
        const json_t *release = json_array_get(releases, i);
        const char *reason = text_at(release, "reason");
        printf("%12lld  %s%s%s\n", number_at(release, "release"), text_at(release, "takes"),
               reason ? ": " : "", reason ? reason : "");
    }
}

static int run(irk_tool *tool) {
    json_t *description = NULL;
    irk_status status = irk_tool_describe(tool, tool->operands.items[0], &description);
    if (status == IRK_OK && irk_tool_has(tool, "json")) {
        json_dumpf(description, stdout, JSON_INDENT(2));
        printf("\n");
    } else if (status == IRK_OK) {
        print_header(description);
        print_counts("Dialects (ops)", json_object_get(description, "dialects"));
        print_counts("Ops", json_object_get(description, "ops"));
        print_counts("Sections (bytes)", json_object_get(description, "sections"));
        print_functions(json_object_get(description, "functions"));
        print_releases(json_object_get(description, "releases"));
    }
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
