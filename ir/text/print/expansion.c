/* Entries that share their parts can have a text that is exponentially longer than they are. It is measured
 * on the nodes, each of them once. The recursion is at most IRK_MAX_ENTRY_DEPTH deep. */
#include "ir/text/print/internal.h"

#include <inttypes.h>

enum {
    /* Few entries get this long, so most are never measured. */
    LONGEST_UNMEASURED = 4096,
    LONGEST_SMALL_LEAF = 64,
    SEPARATOR_SIZE = 2,
};

typedef struct {
    irk_printer *printer;
    irk_map *sizes;
    bool stops_at_aliases;
    uint64_t unshared_size; /* If no node were spelled twice. */
} measurement;

/* About the bytes that the node adds to those of its parts. */
static uint64_t own_size(const irk_printer *printer, const irk_node *node) {
    bool may_be_elided =
        node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS && printer->tables->elision.most_elements != UINT64_MAX;
    return 1 + (may_be_elided ? 0 : node->bytes.size) + (node->definition ? node->definition->name.size : 0) +
           SEPARATOR_SIZE * ((uint64_t)node->child_count + node->number_count);
}

static uint64_t measure(measurement *state, const irk_node *node) {
    irk_printer *printer = state->printer;
    uint64_t size = own_size(printer, node);
    if (!node->child_count && size <= LONGEST_SMALL_LEAF) {
        state->unshared_size += size;
        return size;
    }
    uint64_t known = irk_map_get(state->sizes, node->id);
    if (known || printer->out.failed) {
        return known;
    }
    state->unshared_size += size;
    /* The bytes of a text node include its parts. */
    for (uint32_t i = 0; i < node->child_count && !irk_node_is_text(node); i++) {
        const irk_node *part = irk_node_child(printer->module, node, i);
        if (part->id && !(state->stops_at_aliases && irk_alias_stem(printer, part).size)) {
            size += measure(state, part);
            size = IRK_MIN(size, UINT64_MAX / 2);
        }
    }
    irk_printer_check(printer, irk_map_set(printer->module->context, state->sizes, node->id, size));
    return size;
}

static bool repeats_too_much(irk_printer *printer, const irk_node *node) {
    irk_map sizes = {0};
    measurement state = {.printer = printer, .sizes = &sizes, .stops_at_aliases = true};
    uint64_t size = measure(&state, node);
    irk_map_free(printer->module->context, &sizes);
    return size > state.unshared_size + printer->tables->expansion.most_repeated;
}

bool irk_expansion_enter(irk_printer *printer, const irk_node *node) {
    irk_expansion *expansion = &printer->tables->expansion;
    if (!expansion->depth++) {
        bool is_bounded = expansion->names_long_parts || printer->tables->size_limit != SIZE_MAX;
        expansion->unmeasured = is_bounded ? NULL : node;
        expansion->start = printer->out.size;
    } else if (expansion->unmeasured && printer->out.size > expansion->start + LONGEST_UNMEASURED) {
        expansion->is_exceeded |= repeats_too_much(printer, expansion->unmeasured);
        expansion->unmeasured = NULL;
        printer->out.failed |= expansion->is_exceeded;
    }
    return !printer->out.failed;
}

void irk_expansion_add_long(irk_printer *printer, uint64_t size) {
    irk_expansion *expansion = &printer->tables->expansion;
    expansion->long_size += size;
    expansion->is_exceeded |= expansion->long_size > expansion->most_long_size;
    printer->out.failed |= expansion->is_exceeded;
}

bool irk_is_long_part(irk_printer *printer, const irk_node *node) {
    measurement state = {.printer = printer, .sizes = &printer->tables->expansion.sizes};
    return measure(&state, node) > IRK_LONGEST_UNNAMED;
}

/* It leaves out what depends on the module: identities, and the positions of resources. */
static uint64_t digest_of(irk_printer *printer, const irk_node *node) {
    irk_map *digests = &printer->tables->expansion.digests;
    uint64_t digest = irk_map_get(digests, node->id);
    if (digest || !node->id || printer->out.failed) {
        return digest;
    }
    digest =
        irk_hash_mix(irk_hash_string(node->definition ? node->definition->name : node->bytes), node->kind);
    for (uint32_t i = 0; i < node->number_count && node->kind != IRK_ATTRIBUTE_DENSE_RESOURCE; i++) {
        digest = irk_hash_mix(digest, (uint64_t)node->numbers[i]);
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        digest = irk_hash_mix(irk_hash_mix(digest, i),
                              digest_of(printer, irk_node_child(printer->module, node, i)));
    }
    irk_printer_check(printer, irk_map_set(printer->module->context, digests, node->id, digest | 1U));
    return digest | 1U;
}

void irk_print_part_name(irk_printer *printer, const irk_node *node) {
    uint64_t digest = digest_of(printer, node);
    irk_buffer_format(&printer->out, "%cpart_%012" PRIx64, irk_node_is_type(node) ? '!' : '#', digest >> 16U);
}

irk_status irk_refuse_expansion(irk_module *module) {
    return irk_error(module->context, IRK_LIMIT, (irk_place){.file = irk_string_of(module->name)},
                     "the text of an attribute or type would repeat its shared parts for more than %d MiB",
                     IRK_MAX_REPEATED_TEXT >> 20U);
}
