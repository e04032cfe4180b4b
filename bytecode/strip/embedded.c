#include "bytecode/strip/embedded.h"

#include "bytecode/format/format.h"
#include "ir/entries/attribute.h"
#include "ir/entries/rewrite.h"
#include "ir/ops/properties.h"
#include "ir/support/characters.h"
#include "ir/support/late_library.h"

#include <gnu/lib-names.h>

/* A quote, and the base64 of bytecode's magic number. */
#define ENCODED_START "\"TUzvU"

/* glibc keeps its base64 with the resolver, which no other command should have to load. */
typedef struct {
    int (*decode)(const char *text, unsigned char *bytes, size_t capacity);
    int (*encode)(const unsigned char *bytes, size_t size, char *text, size_t capacity);
} base64_functions;

typedef struct {
    irk_op op;
    irk_embedded_replacer *replace;
    base64_functions base64;
    bool has_left_one;
} replacer;

static const char *find_encoded(irk_string text) {
    return memmem(text.data, text.size, ENCODED_START, strlen(ENCODED_START));
}

bool irk_holds_embedded(irk_string text) {
    return irk_string_starts_with(text, IRK_MAGIC) || find_encoded(text);
}

static bool replace_program(replacer *state, irk_string bytes, irk_buffer *out) {
    irk_context *outer = out->context;
    irk_context *context = irk_context_create(outer->allocator, outer->allocator_user);
    irk_module *program = NULL;
    bool is_replaced = false;
    if (context && outer->embedding_depth < IRK_MAX_EMBEDDING_DEPTH) {
        context->embedding_depth = outer->embedding_depth + 1;
        context->memory_limit = irk_memory_left(outer);
        is_replaced = irk_module_read(context, bytes.data, bytes.size, "", 0, &program) == IRK_OK &&
                      state->replace(program, out);
    }
    if (!context || context->failed_allocations) {
        irk_out_of_memory(outer);
    }
    irk_module_destroy(program);
    irk_context_destroy(context);
    state->has_left_one |= !is_replaced;
    return is_replaced;
}

static bool load_base64(replacer *state) {
    static const char *const names[] = {"__b64_pton", "__b64_ntop", NULL};
    const char *problem =
        state->base64.encode ? NULL : irk_late_library_load(LIBRESOLV_SO, names, &state->base64);
    if (problem && irk_module_fail(irk_op_module(state->op), IRK_UNSUPPORTED)) {
        irk_op_error(state->op, IRK_UNSUPPORTED, "holds base64, which irkit cannot decode: %s", problem);
    }
    return !problem;
}

static void append_replaced(replacer *state, irk_string encoded, irk_buffer *out) {
    irk_buffer bytes = {.context = out->context};
    irk_buffer replacement = bytes;
    char *text = irk_copy_string(out->context, encoded);
    int size = text && load_base64(state) && irk_buffer_reserve(&bytes, encoded.size)
                   ? state->base64.decode(text, (unsigned char *)bytes.data, encoded.size)
                   : -1;
    bytes.size = size > 0 ? (size_t)size : 0;
    if (irk_string_starts_with(irk_buffer_string(&bytes), IRK_MAGIC) &&
        replace_program(state, irk_buffer_string(&bytes), &replacement) &&
        irk_buffer_reserve(out, (2 * replacement.size) + sizeof "====")) {
        out->size += (size_t)state->base64.encode((unsigned char *)replacement.data, replacement.size,
                                                  out->data + out->size, out->capacity - out->size);
    } else {
        irk_buffer_append_string(out, encoded);
    }
    irk_free(out->context, text);
    irk_buffer_free(&bytes);
    irk_buffer_free(&replacement);
}

static void replace_encoded(replacer *state, irk_string text, irk_buffer *out) {
    for (const char *quote = find_encoded(text); quote; quote = find_encoded(text)) {
        irk_string rest = irk_between(quote + 1, irk_string_end(text));
        const char *end = memchr(rest.data, '"', rest.size);
        if (!end) {
            break;
        }
        irk_buffer_append_string(out, irk_between(text.data, rest.data));
        append_replaced(state, irk_between(rest.data, end), out);
        text = irk_between(end, irk_string_end(text));
    }
    irk_buffer_append_string(out, text);
}

static irk_entry replace_in_string(irk_entry_rewriter *rewriter, const irk_node *node) {
    if (node->kind != IRK_ATTRIBUTE_STRING || node->child_count) {
        return irk_node_is_text(node) ? node->id : 0;
    }
    if (!irk_holds_embedded(node->bytes)) {
        return node->id;
    }
    irk_buffer text = {.context = rewriter->target->context};
    bool is_replaced = true;
    if (irk_string_starts_with(node->bytes, IRK_MAGIC)) {
        is_replaced = replace_program(rewriter->user, node->bytes, &text);
    } else {
        replace_encoded(rewriter->user, node->bytes, &text);
    }
    irk_entry result =
        is_replaced ? irk_string_attribute(rewriter->target, irk_buffer_string(&text)).id : node->id;
    irk_buffer_free(&text);
    return result;
}

bool irk_replace_embedded(irk_op op, irk_embedded_replacer *replace) {
    if (!irk_op_has_trait(op, IRK_TRAIT_CUSTOM_CALL) || irk_op_has_opaque_properties(op)) {
        return true;
    }
    irk_module *module = irk_op_module(op);
    replacer state = {.op = op, .replace = replace};
    irk_entry_rewriter strings = {
        .source = module, .target = module, .user = &state, .replace = replace_in_string};
    irk_op_attributes labels = {irk_entry_rewrite(&strings, irk_op_properties(op)->id),
                                {irk_entry_rewrite(&strings, irk_op_discardable_attributes(op).id)}};
    if (irk_module_status(module) == IRK_OK) {
        irk_op_set_attributes(op, labels);
    }
    irk_entry_rewriter_free(&strings);
    return !state.has_left_one;
}
