#include "ir/text/excerpt.h"

#include "ir/text/print/internal.h"

enum {
    /* In one entry, and in all long entries together. */
    MOST_REPEATED_IN_PLACE = 4096,
    MOST_LONG_TEXT_IN_PLACE = 1 << 18,
};

struct irk_excerpts {
    irk_printer printer;
    irk_printer_tables tables;
    irk_index_vector named; /* Nodes, in the order of first use. */
    irk_map are_named;
};

irk_excerpts *irk_excerpts_create(irk_block block, uint32_t flags, irk_elision elision,
                                  bool names_long_parts) {
    irk_excerpts *excerpts = irk_allocate(block.body->module->context, 1, sizeof *excerpts);
    if (excerpts) {
        excerpts->printer = irk_printer_enter_block(block, flags, elision, &excerpts->tables);
        excerpts->tables.uses_aliases = false;
        excerpts->tables.expansion.most_repeated = MOST_REPEATED_IN_PLACE;
        excerpts->tables.expansion.most_long_size = names_long_parts ? UINT64_MAX : MOST_LONG_TEXT_IN_PLACE;
        excerpts->tables.expansion.names_long_parts = names_long_parts;
    }
    return excerpts;
}

void irk_excerpts_destroy(irk_excerpts *excerpts) {
    if (excerpts) {
        irk_printer_leave_block(&excerpts->printer);
        irk_vector_free(excerpts->printer.module->context, &excerpts->named);
        irk_map_free(excerpts->printer.module->context, &excerpts->are_named);
        irk_free(excerpts->printer.module->context, excerpts);
    }
}

static void print_heading(irk_printer *printer, const irk_heading *heading) {
    irk_print_string(printer, heading->name);
    if (heading->attributes.id) {
        irk_print_text(printer, " attributes ");
        irk_print_attribute(printer, heading->attributes);
    }
    if (heading->location.id) {
        irk_print_char(printer, ' ');
        irk_print_attribute(printer, heading->location);
    }
    irk_print_char(printer, '\n');
}

bool irk_excerpts_need_names(const irk_excerpts *excerpts) {
    return excerpts && excerpts->tables.expansion.is_exceeded;
}

/* Hands over what was printed, and notes the parts that it has named. */
static irk_status deliver(irk_excerpts *excerpts, irk_buffer *out) {
    irk_printer *printer = &excerpts->printer;
    irk_visit_vector *visits = &excerpts->tables.visits;
    for (uint32_t i = 0; i < visits->count; i++) {
        irk_entry node = visits->items[i].node;
        if (!irk_map_get(&excerpts->are_named, node) && irk_printer_push(printer, &excerpts->named, node)) {
            irk_printer_check(printer, irk_map_set(printer->module->context, &excerpts->are_named, node, 1));
        }
    }
    visits->count = 0;
    irk_status status = irk_excerpts_need_names(excerpts)
                            ? IRK_OK
                            : irk_printer_deliver(printer, false, irk_buffer_sink, out);
    printer->out.size = 0;
    return status;
}

irk_status irk_excerpt_op(irk_excerpts *excerpts, irk_op op, irk_buffer *out) {
    if (!excerpts) {
        return IRK_NO_MEMORY;
    }
    irk_print_ops(&excerpts->printer, op, irk_op_next(op));
    return deliver(excerpts, out);
}

irk_status irk_excerpt_heading(irk_excerpts *excerpts, irk_heading heading, irk_buffer *out) {
    if (!excerpts) {
        return IRK_NO_MEMORY;
    }
    print_heading(&excerpts->printer, &heading);
    return deliver(excerpts, out);
}

irk_status irk_excerpt_long_parts(irk_excerpts *excerpts, irk_buffer *out) {
    irk_status status = excerpts ? IRK_OK : IRK_NO_MEMORY;
    for (uint32_t i = 0; status == IRK_OK && i < excerpts->named.count; i++) {
        irk_printer *printer = &excerpts->printer;
        const irk_node *node = irk_resolve(printer->module, excerpts->named.items[i]);
        irk_print_part_name(printer, node);
        irk_print_text(printer, " = ");
        irk_print_node(printer, node, IRK_TYPE_ALWAYS);
        irk_print_char(printer, '\n');
        status = deliver(excerpts, out);
    }
    return status;
}
