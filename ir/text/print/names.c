/* The names of values and blocks, as mlir-opt gives them. A region's names follow on from all those of the
 * regions around it, and do not depend on its siblings, so a region is named only when it is printed. */
#include "ir/ops/require.h"
#include "ir/text/print/internal.h"
#include "ir/text/print/numerals.h"

bool irk_body_names_open(irk_printer *printer, irk_body *body, irk_body_names *names) {
    size_t value_count = body->rows.values.count;
    size_t size = value_count * sizeof *names->values + body->rows.blocks.count * sizeof *names->blocks;
    irk_value_name *values = irk_allocate(printer->module->context, 1, size);
    if (!irk_printer_check(printer, values != NULL)) {
        return false;
    }
    *names = (irk_body_names){body, values, (irk_block_name *)(values + value_count), printer->tables->names};
    printer->tables->names = names;
    return true;
}

void irk_body_names_close(irk_printer *printer, const irk_body_names *names) {
    printer->tables->names = names->outer;
    irk_free(printer->module->context, names->values);
}

static const irk_body_names *names_of(const irk_printer *printer, const irk_body *body) {
    const irk_body_names *names = printer->tables->names;
    while (names && names->body != body) {
        names = names->outer;
    }
    return names;
}

static inline void print_name(irk_printer *printer, irk_value_name name) {
    irk_buffer *out = &printer->out;
    if (!*name.stem && irk_buffer_reserve(out, 1 + IRK_MOST_NUMERALS)) {
        char *at = out->data + out->size;
        *at = '%';
        out->size += (size_t)(irk_write_decimal(at + 1, name.number) - at);
        return;
    }
    irk_print_char(printer, '%');
    irk_print_text(printer, name.stem);
    if (name.number != IRK_NO_NUMBER) {
        irk_print_unsigned(printer, name.number);
    }
}

void irk_print_value(irk_printer *printer, irk_value value) {
    const irk_body_names *names = names_of(printer, value.body);
    if (!names || !names->values[value.index].stem) {
        irk_print_text(printer, "<<UNKNOWN SSA VALUE>>");
        return;
    }
    irk_value_name name = names->values[value.index];
    print_name(printer, name);
    if (name.member) {
        irk_print_char(printer, '#');
        irk_print_unsigned(printer, name.member - 1);
    }
}

void irk_print_result_names(irk_printer *printer, irk_op op) {
    const irk_op_row *row = irk_op_row_of(op);
    const irk_value_name *names = names_of(printer, op.body)->values + row->first_result;
    for (uint32_t first = 0, end = 1; first < row->result_count; first = end++) {
        while (end < row->result_count && names[end].member > 1) {
            end++;
        }
        irk_print_comma(printer, first);
        print_name(printer, names[first]);
        if (end - first > 1) {
            irk_print_char(printer, ':');
            irk_print_unsigned(printer, end - first);
        }
    }
    if (row->result_count) {
        irk_print_text(printer, " = ");
    }
}

static void print_block_number(irk_printer *printer, uint32_t number) {
    irk_print_text(printer, "^bb");
    irk_print_unsigned(printer, number);
}

void irk_print_successor(irk_printer *printer, irk_block block) {
    const irk_body_names *names = names_of(printer, block.body);
    print_block_number(printer, names ? names->blocks[block.index].number : 0);
}

static uint32_t inherited_edge_count(const irk_printer_tables *tables) {
    return tables->parent ? tables->parent->edges.count : 0;
}

static irk_edge edge_at(const irk_printer_tables *tables, uint32_t edge) {
    uint32_t inherited_count = inherited_edge_count(tables);
    return edge > inherited_count ? tables->edges.items[edge - inherited_count - 1]
                                  : tables->parent->edges.items[edge - 1];
}

void irk_print_predecessors(irk_printer *printer, irk_block block) {
    const irk_printer_tables *tables = printer->tables;
    irk_block_name name = names_of(printer, block.body)->blocks[block.index];
    uint32_t count = 0;
    for (uint32_t edge = name.first_edge; edge; edge = edge_at(tables, edge).next) {
        count++;
    }
    if (count > 1) {
        irk_print_text(printer, "  // ");
        irk_print_unsigned(printer, count);
        irk_print_text(printer, " preds: ");
    } else if (count || name.number) {
        irk_print_text(printer, count ? "  // pred: " : "  // no predecessors");
    }
    for (uint32_t edge = name.first_edge; edge; edge = edge_at(tables, edge).next) {
        irk_print_comma(printer, edge != name.first_edge);
        print_block_number(printer, edge_at(tables, edge).source);
    }
}

void irk_name_value(irk_printer *printer, irk_value value, irk_string name) {
    if (!value.index) {
        return;
    }
    if (printer->tables->asked.index) {
        if (IRK_SAME(value, printer->tables->asked) && name.size) {
            printer->out.size = 0;
            irk_append_cleaned_name(&printer->out, name);
        }
        return;
    }
    irk_value_name *slot = &names_of(printer, value.body)->values[value.index];
    if (name.size) {
        *slot = irk_unique_name(printer, name);
    } else {
        *slot = (irk_value_name){"", printer->tables->naming.next_value++, 0};
    }
}

static const irk_op_syntax *naming_syntax(irk_printer *printer, irk_op op) {
    static const irk_op_syntax none;
    const irk_printed_kind *kind = op.index ? irk_printed_kind_of(printer, op) : NULL;
    return kind ? &kind->syntax : &none;
}

static void name_results(irk_printer *printer, irk_op op, irk_value_name *all) {
    uint32_t count = irk_op_row_of(op)->result_count;
    irk_value_name *names = all + irk_op_row_of(op)->first_result;
    for (uint32_t i = 0; i < count; i++) {
        names[i].stem = NULL;
    }
    const irk_op_syntax *syntax = naming_syntax(printer, op);
    if (syntax->name_results) {
        syntax->name_results(printer, op, syntax->data);
    }
    if (!names[0].stem) {
        names[0] = (irk_value_name){"", printer->tables->naming.next_value++, 0};
    }
    for (uint32_t i = 1; i < count; i++) {
        if (!names[i].stem) {
            names[i - 1].member += !names[i - 1].member;
            names[i] = names[i - 1];
            names[i].member++;
        }
    }
}

irk_status irk_op_suggest_result_name(irk_op op, uint32_t position, irk_sink *sink, void *user) {
    if (irk_check_root(op, "name a result of") != IRK_OK) {
        return IRK_INVALID;
    }
    if (position >= irk_op_result_count(op)) {
        return irk_error(irk_op_context(op), IRK_INVALID, (irk_place){0}, "the op has no result #%u to name",
                         position);
    }
    irk_printer_tables tables;
    irk_printer printer = irk_printer_start(irk_op_module(op), &tables);
    tables.asked = irk_op_result(op, position);
    const irk_op_syntax *syntax = naming_syntax(&printer, op);
    if (syntax->name_results) {
        syntax->name_results(&printer, op, syntax->data);
    }
    irk_status status = printer.out.size || printer.out.failed
                            ? irk_printer_deliver(&printer, false, sink, user)
                            : irk_module_status(printer.module);
    irk_printer_free(&printer);
    return status;
}

irk_naming irk_name_entry_arguments(irk_printer *printer, irk_region region) {
    irk_printer_tables *tables = printer->tables;
    irk_naming outer = tables->naming;
    outer.taken_count = tables->taken.count;
    outer.edge_count = tables->edges.count;
    if (tables->flags & IRK_PRINT_GENERIC) {
        uint64_t first =
            irk_map_get(&(tables->parent ? tables->parent : tables)->first_numbers, IRK_HANDLE_KEY(region));
        tables->naming.next_value = (uint32_t)(first >> 32U);
        tables->naming.next_argument = (uint32_t)first;
    }
    irk_block entry = irk_region_first_block(region);
    uint32_t count = irk_block_argument_count(entry);
    if (!count) {
        return outer;
    }
    irk_value_name *names = names_of(printer, region.body)->values;
    for (uint32_t i = 0; i < count; i++) {
        names[irk_block_argument(entry, i).index].stem = NULL;
    }
    const irk_op_syntax *syntax = naming_syntax(printer, irk_region_parent(region));
    if (syntax->name_arguments) {
        syntax->name_arguments(printer, region, syntax->data);
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_value_name *name = &names[irk_block_argument(entry, i).index];
        if (!name->stem) {
            *name = (irk_value_name){"arg", tables->naming.next_argument++, 0};
        }
    }
    return outer;
}

/* Backwards, so that each list comes out in the order of the blocks. */
static void list_edges(irk_printer *printer, irk_region region, irk_block_name *blocks) {
    irk_printer_tables *tables = printer->tables;
    for (irk_block block = irk_region_last_block(region); block.index; block = irk_block_previous(block)) {
        irk_op last = irk_block_last_op(block);
        for (uint32_t i = 0; i < irk_op_successor_count(last); i++) {
            irk_block target = irk_op_successor(last, i);
            if (IRK_SAME(irk_block_region(target), region) &&
                irk_printer_push(printer, &tables->edges,
                                 (irk_edge){blocks[block.index].number, blocks[target.index].first_edge})) {
                blocks[target.index].first_edge = inherited_edge_count(tables) + tables->edges.count;
            }
        }
    }
}

irk_naming irk_name_region(irk_printer *printer, irk_region region) {
    irk_naming outer = irk_name_entry_arguments(printer, region);
    const irk_body_names *names = names_of(printer, region.body);
    uint32_t number = 0;
    IRK_FOR_EACH_BLOCK(block, region) {
        for (uint32_t i = 0; number && i < irk_block_argument_count(block); i++) {
            irk_name_value(printer, irk_block_argument(block, i), IRK_LITERAL(""));
        }
        names->blocks[block.index] = (irk_block_name){number++, 0};
        for (irk_op op = irk_block_first_op(block); op.index; op.index = irk_op_row_of(op)->next) {
            if (irk_op_row_of(op)->result_count) {
                name_results(printer, op, names->values);
            }
        }
    }
    list_edges(printer, region, names->blocks);
    return outer;
}

void irk_shadow_operands(irk_printer *printer, irk_region region) {
    irk_op op = irk_region_parent(region);
    irk_block entry = irk_region_first_block(region);
    const irk_body_names *outer = names_of(printer, op.body);
    irk_value_name *inner = names_of(printer, region.body)->values;
    for (uint32_t i = 0; outer && i < irk_op_operand_count(op) && i < irk_block_argument_count(entry); i++) {
        inner[irk_block_argument(entry, i).index] = outer->values[irk_op_operand(op, i).index];
    }
}

void irk_names_leave(irk_printer *printer, irk_naming outer) {
    irk_printer_tables *tables = printer->tables;
    while (tables->taken.count > outer.taken_count) {
        tables->stems.items[irk_vector_pop(&tables->taken)].is_taken = false;
    }
    tables->edges.count = outer.edge_count;
    tables->naming = outer;
}

/* The generic form numbers through the whole program, a region at a time, the last one that was met first. */
void irk_number_all_regions(irk_printer *printer, irk_region outermost) {
    irk_context *context = printer->module->context;
    IRK_VECTOR(irk_region) pending = {&outermost, 1, 0};
    uint32_t value_count = 0;
    uint32_t argument_count = 0;
    while (pending.count && !printer->out.failed) {
        irk_region region = irk_vector_pop(&pending);
        irk_printer_check(printer,
                          irk_map_set(context, &printer->tables->first_numbers, IRK_HANDLE_KEY(region),
                                      irk_pair(value_count, argument_count)));
        IRK_FOR_EACH_BLOCK(block, region) {
            *(irk_block_previous(block).index ? &value_count : &argument_count) +=
                irk_block_argument_count(block);
            IRK_FOR_EACH_OP(op, block) {
                value_count += irk_op_row_of(op)->result_count != 0;
                IRK_FOR_EACH_REGION(inner, op) {
                    irk_printer_push(printer, &pending, inner);
                }
            }
        }
    }
    irk_vector_free(context, &pending);
}
