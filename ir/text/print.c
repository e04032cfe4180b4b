/* The printer's life, and the ways into it. */
#include "irkit/text.h"

#include "ir/ops/parallel.h"
#include "ir/ops/require.h"
#include "ir/text/print/internal.h"

static const irk_elision no_elision = {UINT64_MAX, UINT64_MAX};

irk_printer irk_printer_start(irk_module *module, irk_printer_tables *tables) {
    irk_buffer empty = {.context = module->context};
    *tables = (irk_printer_tables){
        .elision = no_elision,
        .size_limit = SIZE_MAX,
        .expansion = {.most_repeated = IRK_MAX_REPEATED_TEXT, .most_long_size = UINT64_MAX},
        .scratch = empty,
        .spelled = empty};
    return (irk_printer){.out = empty, .module = module, .tables = tables};
}

void irk_printer_free(irk_printer *printer) {
    irk_context *context = printer->module->context;
    irk_printer_tables *tables = printer->tables;
    irk_print_workers_free(printer);
    void *vectors[] = {&tables->visits, &tables->kinds,  &tables->stems,     &tables->taken,
                       &tables->edges,  &tables->pieces, &tables->conflicts, &tables->alias_rows};
    for (size_t i = 0; i < IRK_COUNT_OF(vectors); i++) {
        irk_vector_free(context, vectors[i]);
    }
    irk_free(context, tables->spellings);
    irk_map_free(context, &tables->expansion.sizes);
    irk_map_free(context, &tables->expansion.digests);
    irk_map_free(context, &tables->first_numbers);
    irk_string_map_free(context, &tables->stems_by_text);
    irk_buffer_free(&tables->scratch);
    irk_buffer_free(&tables->spelled);
    irk_buffer_free(&printer->out);
    irk_arena_free(context, &tables->arena);
}

static bool open_names(irk_printer *printer, irk_body *body) {
    irk_printer_tables *tables = printer->tables;
    if (tables->names && tables->names->body == body) {
        return true;
    }
    irk_body_names *names = irk_arena_allocate(printer->module->context, &tables->arena, sizeof *names);
    return irk_printer_check(printer, names != NULL) && irk_body_names_open(printer, body, names);
}

irk_printer irk_printer_enter_block(irk_block block, uint32_t flags, irk_elision elision,
                                    irk_printer_tables *tables) {
    irk_module *module = block.body->module;
    irk_printer printer = irk_printer_start(module, tables);
    tables->flags = flags;
    tables->elision = elision;
    tables->uses_marks = true;
    tables->uses_aliases = IRK_SAME(block, irk_module_top_block(module));
    tables->naming.default_dialect = IRK_LITERAL("builtin");
    IRK_VECTOR(irk_region) path = {0}; /* The innermost first. */
    for (irk_block around = block; around.index && path.count < IRK_MAX_REGION_DEPTH;
         around = irk_op_block(irk_block_parent(around))) {
        if (!irk_block_region(around).index || !irk_printer_push(&printer, &path, irk_block_region(around))) {
            break;
        }
    }
    if (path.count && (flags & IRK_PRINT_GENERIC)) {
        irk_number_all_regions(&printer, *irk_vector_last(&path));
    }
    while (path.count && open_names(&printer, irk_vector_last(&path)->body)) {
        irk_name_region(&printer, irk_vector_pop(&path));
    }
    irk_vector_free(module->context, &path);
    return printer;
}

void irk_printer_leave_block(irk_printer *printer) {
    while (printer->tables->names) {
        irk_body_names_close(printer, printer->tables->names);
    }
    irk_printer_free(printer);
}

static void name_detached(irk_printer *printer, irk_op op) {
    if (open_names(printer, op.body)) {
        for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
            irk_name_value(printer, irk_op_result(op, i), IRK_LITERAL(""));
        }
    }
}

static irk_status print_range(irk_block block, irk_op first, irk_op end, uint32_t flags, irk_elision elision,
                              irk_sink *sink, void *user) {
    irk_printer_tables tables;
    irk_printer printer = irk_printer_enter_block(block, flags, elision, &tables);
    if (!tables.names) {
        name_detached(&printer, first);
    }
    irk_print_ops(&printer, first, end);
    irk_status status = irk_printer_deliver(&printer, tables.uses_aliases, sink, user);
    irk_printer_leave_block(&printer);
    return status;
}

irk_status irk_module_print_elided(irk_module *module, uint32_t flags, irk_elision elision, irk_sink *sink,
                                   void *user) {
    irk_block top = irk_module_top_block(module);
    irk_op first = irk_block_first_op(top);
    irk_status status = flags & IRK_PRINT_GENERIC && first.index ? irk_load_all(first) : IRK_OK;
    return status == IRK_OK ? print_range(top, first, (irk_op){top.body, 0}, flags, elision, sink, user)
                            : status;
}

irk_status irk_module_print(irk_module *module, uint32_t flags, irk_sink *sink, void *user) {
    return irk_module_print_elided(module, flags, no_elision, sink, user);
}

irk_status irk_op_print_elided(irk_op op, uint32_t flags, irk_elision elision, irk_sink *sink, void *user) {
    if (irk_check_root(op, "print") != IRK_OK) {
        return IRK_INVALID;
    }
    return print_range(irk_op_block(op), op, irk_op_next(op), flags, elision, sink, user);
}

irk_status irk_op_print(irk_op op, uint32_t flags, irk_sink *sink, void *user) {
    return irk_op_print_elided(op, flags, no_elision, sink, user);
}

static irk_status print_entry(irk_module *module, irk_entry entry, irk_sink *sink, void *user) {
    if (!entry) {
        return irk_error(module->context, IRK_INVALID, (irk_place){0},
                         "the attribute or type to print is none, or not one of the module");
    }
    irk_printer_tables tables;
    irk_printer printer = irk_printer_start(module, &tables);
    tables.uses_marks = true;
    irk_print_entry(&printer, entry, IRK_TYPE_ALWAYS);
    irk_status status = irk_printer_deliver(&printer, false, sink, user);
    irk_printer_free(&printer);
    return status;
}

irk_status irk_attribute_print(irk_module *module, irk_attribute attribute, irk_sink *sink, void *user) {
    return print_entry(module, irk_is_attribute(module, attribute) ? attribute.id : 0, sink, user);
}

irk_status irk_type_print(irk_module *module, irk_type type, irk_sink *sink, void *user) {
    return print_entry(module, irk_is_type(module, type) ? type.id : 0, sink, user);
}
