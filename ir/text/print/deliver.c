/* Turns a finished print with marks into text. A first pass over the marks does all that can fail, and a
 * second sends the text through a window of a fixed size, so that it is never held whole. */
#include "ir/support/context.h"
#include "ir/text/print/internal.h"
#include "ir/text/print/numerals.h"

enum {
    MARK_SIZE = 2 + sizeof(uint64_t),
    WINDOW_SLACK = 256,
    LARGEST_WINDOW = 1 << 18,
    /* The input's pages are given back once this much of it has been read, in one run but for small gaps. */
    RELEASE_INTERVAL = 1 << 24,
    LARGEST_GAP = 1 << 16,
};

typedef struct {
    irk_printer *printer;
    irk_aliases aliases;
    irk_map distinct_numbers;        /* Counted from 1. */
    IRK_VECTOR(bool) are_used;       /* For each resource, if they are listed. */
    irk_index_vector used_resources; /* In the order of first use. */
    uint64_t rough_size;

    irk_sink *sink; /* NULL in the first pass. */
    void *user;
    bool is_refused;
    uint64_t sent_size;
    irk_buffer window;
    irk_string unreleased;
} delivery;

static void send(delivery *output, irk_string text) {
    output->is_refused =
        output->is_refused || (text.size && !output->sink(output->user, text.data, text.size));
    output->sent_size += text.size;
}

static void flush(delivery *output) {
    send(output, irk_buffer_string(&output->window));
    output->window.size = 0;
}

static inline void put(delivery *output, irk_string text) {
    irk_buffer *window = &output->window;
    if (!output->sink) {
        output->rough_size += text.size;
        return;
    }
    if (text.size > window->capacity - window->size) {
        flush(output);
    }
    if (text.size > window->capacity) {
        send(output, text);
    } else {
        irk_buffer_append_string(window, text);
    }
}

static void put_number(delivery *output, uint64_t number) {
    char digits[IRK_MOST_NUMERALS];
    put(output, irk_between(digits, irk_write_decimal(digits, number)));
}

static void release_input(delivery *output, irk_string read) {
    irk_context *context = output->window.context;
    irk_string *run = &output->unreleased;
    size_t offset = (uintptr_t)read.data - (uintptr_t)run->data;
    if (offset - run->size <= LARGEST_GAP && run->size < RELEASE_INTERVAL) {
        run->size = offset + read.size;
        return;
    }
    if (context->release_input && run->size >= LARGEST_GAP) {
        context->release_input(context->release_user, run->data, run->size);
    }
    *run = read;
}

/* Sends what completes the output to a multiple of the window's size. A file takes such writes faster. */
static void flush_aligned(delivery *output) {
    irk_buffer *window = &output->window;
    size_t size = IRK_MIN(window->size, LARGEST_WINDOW - output->sent_size % LARGEST_WINDOW);
    send(output, (irk_string){window->data, size});
    window->size -= size;
    memmove(window->data, window->data + size, window->size);
}

static void put_hex(delivery *output, irk_string bytes) {
    irk_buffer *window = &output->window;
    while (bytes.size && !output->is_refused) {
        irk_string part = {bytes.data, IRK_MIN(bytes.size, (window->capacity - window->size) / 2)};
        irk_write_hex(window->data + window->size, part);
        window->size += 2 * part.size;
        release_input(output, part);
        bytes = irk_string_drop(bytes, part.size);
        if (bytes.size) {
            flush_aligned(output);
        }
    }
}

static void put_alias(delivery *output, irk_alias_spelling alias) {
    if (!alias.sigil) {
        put(output, alias.text);
        return;
    }
    put(output, (irk_string){&alias.sigil, 1});
    put(output, alias.stem);
    if (alias.number) {
        put(output, (irk_string){"_", irk_is_digit(alias.stem.data[alias.stem.size - 1])});
        put_number(output, alias.number);
    }
}

static irk_string bytes_of_mark(uint64_t value) {
    return *(const irk_string *)(uintptr_t)value; /* NOLINT(performance-no-int-to-ptr) */
}

static void note_mark(delivery *output, irk_mark_kind kind, uint64_t value) {
    irk_printer *printer = output->printer;
    irk_map *numbers = &output->distinct_numbers;
    output->rough_size += kind == IRK_MARK_HEX ? 2 * bytes_of_mark(value).size : MARK_SIZE;
    if (kind == IRK_MARK_DISTINCT && !irk_map_get(numbers, value)) {
        irk_printer_check(printer,
                          irk_map_set(printer->module->context, numbers, value, numbers->count + 1ULL));
    } else if (kind == IRK_MARK_RESOURCE && value < output->are_used.count &&
               !output->are_used.items[value]) {
        output->are_used.items[value] = true;
        irk_printer_push(printer, &output->used_resources, (uint32_t)value);
    }
}

static void put_mark(delivery *output, irk_mark_kind kind, uint64_t value) {
    if (kind == IRK_MARK_ALIAS) {
        put_alias(output, irk_alias_of(&output->aliases, (irk_entry)value));
    } else if (kind == IRK_MARK_DISTINCT) {
        put_number(output, irk_map_get(&output->distinct_numbers, value) - 1);
    } else if (kind == IRK_MARK_HEX) {
        put_hex(output, bytes_of_mark(value));
    }
}

static void resolve(delivery *output, irk_string text) {
    const char *mark = NULL;
    while (!output->is_refused && (mark = memchr(text.data, '\0', text.size)) != NULL) {
        put(output, irk_between(text.data, mark));
        irk_mark_kind kind = (irk_mark_kind)mark[1];
        uint64_t value = 0;
        memcpy(&value, mark + 2, sizeof value);
        if (kind == IRK_MARK_PIECE) {
            resolve(output, output->printer->tables->pieces.items[value]);
        } else if (output->sink) {
            put_mark(output, kind, value);
        } else {
            note_mark(output, kind, value);
        }
        text = irk_between(mark + MARK_SIZE, irk_string_end(text));
    }
    put(output, text);
}

static void define_aliases(delivery *output, bool are_following) {
    for (uint32_t i = 0; i < output->aliases.order.count; i++) {
        irk_alias_spelling alias = irk_alias_at(&output->aliases, i);
        if (alias.may_follow == are_following) {
            put_alias(output, alias);
            put(output, IRK_LITERAL(" = "));
            resolve(output, alias.text);
            put(output, IRK_LITERAL("\n"));
        }
    }
}

static void resolve_program(delivery *output) {
    define_aliases(output, false);
    resolve(output, irk_buffer_string(&output->printer->out));
    define_aliases(output, true);
}

/* The first pass. Lists the resources into `listing`. */
static irk_status prepare(delivery *output, bool has_resources, irk_printer *listing) {
    irk_printer *printer = output->printer;
    irk_module *module = printer->module;
    irk_aliases_collect(printer, &output->aliases);
    if (!printer->out.failed &&
        irk_printer_check(printer, irk_vector_resize(module->context, &output->are_used,
                                                     has_resources ? module->resources.count : 0))) {
        resolve_program(output);
    }
    if (has_resources && !printer->out.failed) {
        irk_print_resources(listing, &output->used_resources, printer->tables->elision.longest_resource);
    }
    if (irk_module_status(module) != IRK_OK) {
        return irk_module_status(module);
    }
    if (printer->tables->expansion.is_exceeded) {
        return irk_refuse_expansion(module);
    }
    if (printer->out.failed || listing->out.failed) {
        return IRK_NO_MEMORY;
    }
    resolve(output, irk_buffer_string(&listing->out));
    size_t window_size = WINDOW_SLACK + IRK_MIN(output->rough_size, (uint64_t)LARGEST_WINDOW);
    return irk_buffer_reserve(&output->window, window_size) ? IRK_OK : IRK_NO_MEMORY;
}

irk_status irk_printer_deliver(irk_printer *printer, bool has_resources, irk_sink *sink, void *user) {
    irk_module *module = printer->module;
    irk_context *context = module->context;
    delivery output = {.printer = printer, .user = user, .window = {.context = context}};
    irk_printer listing = {.out = {.context = context}, .module = module, .tables = printer->tables};
    irk_status status = prepare(&output, has_resources, &listing);
    if (status == IRK_OK) {
        output.sink = sink;
        resolve_program(&output);
        resolve(&output, irk_buffer_string(&listing.out));
        flush(&output);
    }
    if (output.is_refused) {
        status = irk_error(context, IRK_IO, (irk_place){.file = irk_string_of(module->name)},
                           "the text could not be written");
    }
    irk_buffer_free(&listing.out);
    irk_buffer_free(&output.window);
    irk_aliases_free(context, &output.aliases);
    irk_map_free(context, &output.distinct_numbers);
    irk_vector_free(context, &output.are_used);
    irk_vector_free(context, &output.used_resources);
    return status;
}
