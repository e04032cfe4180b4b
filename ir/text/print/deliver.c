/* Turns a finished print with marks into text. All of it is made before the sink sees any. */
#include "ir/text/print/internal.h"

enum {
    MARK_SIZE = 2 + sizeof(uint64_t),
};

/* A stretch of the output: of a buffer that had no marks, or else of `resolved`. */
typedef struct {
    const irk_buffer *source;
    size_t start;
    size_t end;
} stretch;

typedef struct {
    irk_printer_tables *tables;
    irk_printer resolved;
    irk_aliases aliases;
    irk_map distinct_numbers;
    irk_map are_resources_used;
    irk_index_vector used_resources;
    IRK_VECTOR(stretch) stretches;
    size_t listed_size; /* Of `resolved`, in `stretches`. */
} delivery;

/* Gives the keys the numbers from 1 on as they come. */
static uint64_t number_of(delivery *output, irk_map *numbers, uint64_t key) {
    if (!irk_map_get(numbers, key)) {
        irk_printer_check(&output->resolved,
                          irk_map_set(output->resolved.module->context, numbers, key, numbers->count + 1ULL));
    }
    return irk_map_get(numbers, key);
}

static void list_resolved(delivery *output) {
    irk_printer *resolved = &output->resolved;
    irk_printer_push(resolved, &output->stretches,
                     (stretch){&resolved->out, output->listed_size, resolved->out.size});
    output->listed_size = resolved->out.size;
}

static void resolve(delivery *output, const irk_buffer *text);

static void resolve_mark(delivery *output, irk_mark_kind kind, uint64_t value) {
    irk_printer *resolved = &output->resolved;
    if (kind == IRK_MARK_ALIAS) {
        irk_print_alias(resolved, &output->aliases, (irk_entry)value);
    } else if (kind == IRK_MARK_DISTINCT) {
        irk_print_unsigned(resolved, number_of(output, &output->distinct_numbers, value) - 1);
    } else if (kind == IRK_MARK_PIECE) {
        resolve(output, &output->tables->pieces.items[value]);
    } else if (number_of(output, &output->are_resources_used, value) > output->used_resources.count) {
        irk_printer_push(resolved, &output->used_resources, (uint32_t)value);
    }
}

/* The text behind the last mark, for most programs all of it, is not copied. */
static void resolve(delivery *output, const irk_buffer *text) {
    size_t start = 0;
    const char *mark = NULL;
    while (start < text->size && (mark = memchr(text->data + start, '\0', text->size - start)) != NULL) {
        irk_print_string(&output->resolved, irk_between(text->data + start, mark));
        uint64_t value = 0;
        memcpy(&value, mark + 2, sizeof value);
        resolve_mark(output, (irk_mark_kind)mark[1], value);
        start = (size_t)(mark - text->data) + MARK_SIZE;
    }
    list_resolved(output);
    irk_printer_push(&output->resolved, &output->stretches, (stretch){text, start, text->size});
}

static irk_status send(const delivery *output, irk_sink *sink, void *user) {
    irk_module *module = output->resolved.module;
    for (uint32_t i = 0; i < output->stretches.count; i++) {
        stretch part = output->stretches.items[i];
        if (part.end > part.start && !sink(user, part.source->data + part.start, part.end - part.start)) {
            return irk_error(module->context, IRK_IO, (irk_place){.file = irk_string_of(module->name)},
                             "the text could not be written");
        }
    }
    return IRK_OK;
}

irk_status irk_printer_deliver(irk_printer *printer, bool has_resources, irk_sink *sink, void *user) {
    irk_context *context = printer->module->context;
    irk_printer blank = {.out = {.context = context}, .module = printer->module};
    delivery output = {.tables = printer->tables, .resolved = blank};
    irk_printer head = blank;
    irk_printer tail = blank;
    irk_aliases_collect(printer, &output.aliases);
    if (!printer->out.failed) {
        irk_print_alias_definitions(&head, &output.aliases, false);
        irk_print_alias_definitions(&tail, &output.aliases, true);
    }
    bool is_whole = !printer->out.failed && !head.out.failed && !tail.out.failed;
    if (is_whole) {
        resolve(&output, &head.out);
        resolve(&output, &printer->out);
        resolve(&output, &tail.out);
        if (has_resources) {
            irk_print_resources(&output.resolved, &output.used_resources,
                                printer->tables->elision.longest_resource);
        }
        list_resolved(&output);
    }
    irk_status status = irk_module_status(printer->module);
    if (status == IRK_OK) {
        status = is_whole && !output.resolved.out.failed ? send(&output, sink, user) : IRK_NO_MEMORY;
    }
    irk_buffer_free(&head.out);
    irk_buffer_free(&tail.out);
    irk_buffer_free(&output.resolved.out);
    irk_aliases_free(context, &output.aliases);
    irk_map_free(context, &output.distinct_numbers);
    irk_map_free(context, &output.are_resources_used);
    irk_vector_free(context, &output.used_resources);
    irk_vector_free(context, &output.stretches);
    return status;
}
