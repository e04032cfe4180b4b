/* The way of every attribute and type into the output: as an alias, from the cache, or spelled anew. The
 * recursion through parts is at most IRK_MAX_ENTRY_DEPTH deep. */
#include "ir/text/entry.h"
#include "ir/text/entry_syntax.h"
#include "ir/text/print/internal.h"

enum {
    LONGEST_CACHED = 1023,
    CACHED_TEXT_SIZE = 1 << 17,
    CACHE_SLOT_BITS = 10,
    /* Most spellings are no longer, and copying a fixed size takes no call. */
    COPY_SIZE = 16,
    LONGEST_PLAIN_TUPLE = 16,
};

static irk_string usual_stem(irk_printer *printer, const irk_node *node) {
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

irk_string irk_alias_stem(irk_printer *printer, const irk_node *node) {
    if (printer->tables->uses_aliases) {
        return usual_stem(printer, node);
    }
    bool is_named = printer->tables->expansion.names_long_parts && irk_is_long_part(printer, node);
    return is_named ? IRK_LITERAL("part") : IRK_LITERAL("");
}

/* The cache is small and forgets, so that entries which are printed once cost it little. */
static irk_spelling *slot_for(const irk_printer_tables *tables, irk_entry entry, irk_type_policy policy) {
    uint32_t hash = (entry + ((uint32_t)policy << 24U)) * 0x9E3779B9U;
    return &tables->spellings[hash >> (32U - CACHE_SLOT_BITS)];
}

static void forget_spellings(irk_printer *printer) {
    irk_printer_tables *tables = printer->tables;
    if (tables->spellings) {
        memset(tables->spellings, 0, sizeof *tables->spellings << CACHE_SLOT_BITS);
    }
    tables->spelled.size = 0;
}

static void remember(irk_printer *printer, irk_spelling spelling, size_t start) {
    irk_printer_tables *tables = printer->tables;
    size_t size = printer->out.size - start;
    if (!tables->uses_marks || printer->out.failed || size > LONGEST_CACHED) {
        return;
    }
    if (!tables->spellings) {
        tables->spellings = irk_allocate(printer->module->context, 1U << CACHE_SLOT_BITS, sizeof spelling);
    } else if (tables->spelled.size > CACHED_TEXT_SIZE) {
        forget_spellings(printer);
    }
    if (irk_printer_check(printer,
                          tables->spellings && irk_buffer_reserve(&tables->spelled, size + COPY_SIZE))) {
        spelling.offset = (uint32_t)tables->spelled.size;
        spelling.size = (uint16_t)size;
        irk_buffer_append(&tables->spelled, printer->out.data + start, size);
        *slot_for(tables, spelling.entry, spelling.policy) = spelling;
    }
}

/* Returns the entry's node if that has or holds an alias, and else 0. */
static irk_entry spell_anew(irk_printer *printer, irk_entry entry, irk_type_policy policy) {
    irk_printer_tables *tables = printer->tables;
    const irk_node *node = irk_resolve(printer->module, entry);
    size_t start = printer->out.size;
    bool is_visited = irk_alias_stem(printer, node).size != 0;
    if (is_visited && tables->expansion.names_long_parts) {
        irk_print_part_name(printer, node);
    } else if (is_visited) {
        irk_print_mark(printer, IRK_MARK_ALIAS, node->id);
    } else if (start <= tables->size_limit) {
        uint32_t visit_count = tables->visits.count;
        if (irk_expansion_enter(printer, node)) {
            irk_print_node(printer, node, policy);
        }
        irk_expansion_leave(printer);
        is_visited = tables->visits.count > visit_count;
        tables->visits.count = visit_count;
    }
    irk_entry visited = is_visited ? node->id : 0;
    if (!irk_node_is_location(node)) {
        remember(printer, (irk_spelling){.entry = entry, .visited = visited, .policy = (uint8_t)policy},
                 start);
    }
    return visited;
}

static irk_entry spell_again(irk_printer *printer, irk_spelling known) {
    irk_buffer *out = &printer->out;
    const char *text = printer->tables->spelled.data + known.offset;
    if (known.size > COPY_SIZE) {
        irk_buffer_append(out, text, known.size);
    } else if (irk_buffer_reserve(out, COPY_SIZE)) {
        memcpy(out->data + out->size, text, COPY_SIZE);
        out->size += known.size;
    }
    return known.visited;
}

void irk_print_entry(irk_printer *printer, irk_entry entry, irk_type_policy policy) {
    irk_printer_tables *tables = printer->tables;
    const irk_spelling *known = tables->spellings && entry ? slot_for(tables, entry, policy) : NULL;
    irk_entry visited = known && known->entry == entry && known->policy == policy
                            ? spell_again(printer, *known)
                            : spell_anew(printer, entry, policy);
    if (visited) {
        irk_printer_push(printer, &tables->visits, (irk_visit){.node = visited});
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
    if (tables.expansion.is_exceeded && irk_module_fail(module, IRK_LIMIT)) {
        irk_refuse_expansion(module);
    }
    return !tables.has_unreadable;
}
