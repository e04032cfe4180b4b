/* The way of every attribute and type into the output: as an alias, from the cache, or spelled anew. The
 * recursion through parts is at most IRK_MAX_ENTRY_DEPTH deep. */
#include "ir/text/entry.h"
#include "ir/text/entry_syntax.h"
#include "ir/text/print/internal.h"

enum {
    LONGEST_CACHED = 1023,
    CACHE_SIZE = 1 << 24,
    LONGEST_PLAIN_TUPLE = 16,
};

irk_string irk_alias_stem(irk_printer *printer, const irk_node *node) {
    if (!printer->tables->uses_aliases) {
        return IRK_LITERAL("");
    }
    switch (node->kind) {
    case IRK_ATTRIBUTE_AFFINE_MAP:
        return IRK_LITERAL("map");
    case IRK_ATTRIBUTE_INTEGER_SET:
        return IRK_LITERAL("set");
    case IRK_ATTRIBUTE_DISTINCT:
        return irk_string_of(
            irk_node_child(printer->module, node, 0)->kind == IRK_ATTRIBUTE_UNIT ? "" : "distinct");
    case IRK_TYPE_TUPLE:
        return irk_string_of(node->child_count > LONGEST_PLAIN_TUPLE ? "tuple" : "");
    default:
        if (node->definition && (node->definition->traits & IRK_ENTRY_HAS_ALIAS)) {
            return node->definition->mnemonic;
        }
        if (node->definition && !node->definition->format && node->definition->hooks->syntax->alias) {
            return irk_string_of(node->definition->hooks->syntax->alias);
        }
        return irk_string_of(irk_node_is_location(node) ? "loc" : "");
    }
}

/* A value of the cache: the offset, the size, and whether the entry has or holds an alias. */
static void remember(irk_printer *printer, uint64_t key, size_t start, bool is_visited) {
    irk_printer_tables *tables = printer->tables;
    size_t size = printer->out.size - start;
    if (!tables->uses_marks || printer->out.failed || size > LONGEST_CACHED ||
        tables->spelled.size > CACHE_SIZE) {
        return;
    }
    uint64_t place = irk_pair((uint32_t)tables->spelled.size, (uint32_t)size << 1U | is_visited);
    irk_buffer_append(&tables->spelled, printer->out.data + start, size);
    irk_printer_check(printer, !tables->spelled.failed &&
                                   irk_map_set(printer->module->context, &tables->spellings, key, place));
}

/* Returns whether the entry has or holds an alias. */
static bool spell_anew(irk_printer *printer, irk_entry entry, irk_type_policy policy, uint64_t key) {
    irk_printer_tables *tables = printer->tables;
    const irk_node *node = irk_resolve(printer->module, entry);
    size_t start = printer->out.size;
    bool is_visited = irk_alias_stem(printer, node).size != 0;
    if (is_visited) {
        irk_print_mark(printer, IRK_MARK_ALIAS, node->id);
    } else if (!printer->out.failed && start <= tables->size_limit) {
        uint32_t visit_count = tables->visits.count;
        irk_print_node(printer, node, policy);
        is_visited = tables->visits.count > visit_count;
        tables->visits.count = visit_count;
    }
    if (!irk_node_is_location(node)) {
        remember(printer, key, start, is_visited);
    }
    return is_visited;
}

void irk_print_entry(irk_printer *printer, irk_entry entry, irk_type_policy policy) {
    irk_printer_tables *tables = printer->tables;
    uint64_t key = irk_pair(policy, entry);
    uint64_t place = irk_map_get(&tables->spellings, key);
    if (place) {
        irk_buffer_append(&printer->out, tables->spelled.data + (place >> 32U), (uint32_t)place >> 1U);
    }
    if (place ? place & 1U : spell_anew(printer, entry, policy, key)) {
        irk_printer_push(printer, &tables->visits,
                         (irk_visit){.node = irk_resolve(printer->module, entry)->id});
    }
}

void irk_visit_entry(irk_printer *printer, irk_entry entry) {
    size_t size = printer->out.size;
    irk_print_entry(printer, entry, IRK_TYPE_ALWAYS);
    printer->out.size = size;
}

void irk_print_type(irk_printer *printer, irk_type type) {
    irk_print_entry(printer, type.id, IRK_TYPE_ALWAYS);
}

void irk_print_attribute(irk_printer *printer, irk_attribute attribute) {
    irk_print_entry(printer, attribute.id, IRK_TYPE_ALWAYS);
}

void irk_print_attribute_without_type(irk_printer *printer, irk_attribute attribute) {
    irk_print_entry(printer, attribute.id, IRK_TYPE_NEVER);
}

bool irk_print_entry_text(irk_module *module, irk_entry entry, bool has_type, size_t size_limit,
                          irk_buffer *out) {
    irk_printer_tables tables;
    irk_printer printer = irk_printer_start(module, &tables);
    tables.size_limit = size_limit;
    printer.out = *out;
    irk_print_entry(&printer, entry, has_type ? IRK_TYPE_ALWAYS : IRK_TYPE_NEVER);
    *out = printer.out;
    printer.out = (irk_buffer){.context = module->context};
    irk_printer_free(&printer);
    return !tables.has_unreadable;
}
