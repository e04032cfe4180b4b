#include "ir/text/excerpt.h"

#include "ir/text/print/internal.h"

enum {
    MOST_REPEATED_WITHOUT_ALIASES = 4096,
};

struct irk_excerpts {
    irk_printer printer;
    irk_printer_tables tables;
};

irk_excerpts *irk_excerpts_create(irk_block block, uint32_t flags, irk_elision elision) {
    irk_excerpts *excerpts = irk_allocate(block.body->module->context, 1, sizeof *excerpts);
    if (excerpts) {
        excerpts->printer = irk_printer_enter_block(block, flags, elision, &excerpts->tables);
        excerpts->tables.uses_aliases = false;
        excerpts->tables.expansion.most_repeated = MOST_REPEATED_WITHOUT_ALIASES;
    }
    return excerpts;
}

void irk_excerpts_destroy(irk_excerpts *excerpts) {
    if (excerpts) {
        irk_printer_leave_block(&excerpts->printer);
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

/* The heading if there is one, and else the op. */
static void print_subject(irk_printer *printer, irk_op op, const irk_heading *heading, bool has_aliases) {
    irk_printer_tables *tables = printer->tables;
    if (tables->uses_aliases != has_aliases) {
        irk_forget_spellings(printer);
    }
    tables->uses_aliases = tables->expansion.aliases_long_parts = has_aliases;
    tables->visits.count = 0;
    printer->out.size = 0;
    if (heading) {
        print_heading(printer, heading);
    } else {
        irk_print_ops(printer, op, irk_op_next(op));
    }
}

static irk_status excerpt(irk_excerpts *excerpts, irk_op op, const irk_heading *heading, irk_buffer *out) {
    if (!excerpts) {
        return IRK_NO_MEMORY;
    }
    irk_printer *printer = &excerpts->printer;
    print_subject(printer, op, heading, false);
    if (excerpts->tables.expansion.is_exceeded) {
        excerpts->tables.expansion.is_exceeded = printer->out.failed = false;
        print_subject(printer, op, heading, true);
    }
    return irk_printer_deliver(printer, false, irk_buffer_sink, out);
}

irk_status irk_excerpt_op(irk_excerpts *excerpts, irk_op op, irk_buffer *out) {
    return excerpt(excerpts, op, NULL, out);
}

irk_status irk_excerpt_heading(irk_excerpts *excerpts, irk_heading heading, irk_buffer *out) {
    return excerpt(excerpts, (irk_op){0}, &heading, out);
}
