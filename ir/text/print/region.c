/* Regions, blocks and their arguments. */
#include "ir/text/print/internal.h"

/* An argument's location is never an alias, but mlir-opt defines one for it all the same. */
static void print_argument_location(irk_printer *printer, irk_attribute location) {
    location = location.id ? location : irk_unknown_location(printer->module);
    irk_visit_entry(printer, location.id);
    irk_print_text(printer, " loc(");
    irk_print_location_node(printer, irk_attribute_node(printer->module, location));
    irk_print_char(printer, ')');
}

void irk_print_argument(irk_printer *printer, irk_value argument, bool has_type, irk_attribute attributes) {
    irk_print_value(printer, argument);
    if (has_type) {
        irk_print_text(printer, ": ");
        irk_print_type(printer, irk_value_type(argument));
    }
    if (irk_attribute_count(printer->module, attributes)) {
        irk_visit_vector *visits = &printer->tables->visits;
        uint32_t visit_count = visits->count;
        irk_print_char(printer, ' ');
        irk_print_attribute(printer, attributes);
        if (visits->count > visit_count) {
            irk_vector_last(visits)->is_aside = true;
        }
    }
    if (printer->tables->flags & IRK_PRINT_LOCATIONS) {
        print_argument_location(printer, irk_value_location(argument));
    }
}

static void print_label(irk_printer *printer, irk_block block) {
    irk_print_indent(printer);
    irk_print_successor(printer, block);
    uint32_t count = irk_block_argument_count(block);
    for (uint32_t i = 0; i < count; i++) {
        irk_print_text(printer, i ? ", " : "(");
        irk_print_argument(printer, irk_block_argument(block, i), true, (irk_attribute){0});
    }
    irk_print_text(printer, count ? "):" : ":");
    irk_print_predecessors(printer, block);
    irk_print_char(printer, '\n');
}

static void print_block(irk_printer *printer, irk_block block, uint32_t flags) {
    irk_op first = irk_block_first_op(block);
    irk_op last = irk_block_last_op(block);
    bool is_entry = !irk_block_previous(block).index;
    if (!is_entry || (!first.index && (flags & IRK_SHOW_EMPTY_ENTRY)) ||
        (irk_block_argument_count(block) && !(flags & IRK_OMIT_ENTRY_ARGUMENTS))) {
        print_label(printer, block);
    }
    bool omits_last =
        is_entry && (flags & IRK_OMIT_TERMINATOR) && irk_op_has_trait(last, IRK_TRAIT_TERMINATOR);
    irk_op end = {block.body, omits_last ? last.index : 0};
    printer->indent += 2;
    if (!irk_print_ops_in_runs(printer, first, end)) {
        irk_print_ops(printer, first, end);
    }
    printer->indent -= 2;
}

void irk_print_blocks(irk_printer *printer, irk_block first, irk_block end, uint32_t flags) {
    for (irk_block block = first; block.index != end.index; block.index = irk_block_row_of(block)->next) {
        print_block(printer, block, flags);
    }
}

bool irk_printer_descend(irk_printer *printer) {
    if (printer->tables->depth < IRK_MAX_REGION_DEPTH) {
        printer->tables->depth++;
        return true;
    }
    if (irk_module_fail(printer->module, IRK_LIMIT)) {
        irk_error(printer->module->context, IRK_LIMIT,
                  (irk_place){.file = irk_string_of(printer->module->name)},
                  "regions are nested more than %d deep", IRK_MAX_REGION_DEPTH);
    }
    return false;
}

void irk_print_region(irk_printer *printer, irk_region region, uint32_t flags) {
    irk_printer_tables *tables = printer->tables;
    irk_print_text(printer, "{\n");
    if (irk_region_first_block(region).index && irk_printer_descend(printer)) {
        irk_string dialect = tables->inner_dialect;
        irk_naming outer = irk_name_region(printer, region);
        if (flags & IRK_SHADOW_OPERANDS) {
            irk_shadow_operands(printer, region);
        }
        tables->naming.default_dialect = dialect;
        tables->regions_printed++;
        if (!irk_print_blocks_in_runs(printer, region, flags)) {
            irk_print_blocks(printer, irk_region_first_block(region), (irk_block){0}, flags);
        }
        irk_names_leave(printer, outer);
        tables->inner_dialect = dialect;
        tables->depth--;
    }
    irk_print_indent(printer);
    irk_print_char(printer, '}');
}
