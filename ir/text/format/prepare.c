/* Compiles the custom form of a kind of op from its row and its dialect's table. */
#include "ir/entries/spelling.h"
#include "ir/text/format/op_format.h"

static void *allocate_zeroed(irk_module *module, irk_arena *arena, size_t count, size_t size) {
    void *block = irk_arena_allocate(module->context, arena, (count + 1) * size);
    return block ? memset(block, 0, (count + 1) * size) : NULL;
}

static bool prepare_slot(irk_module *module, irk_arena *arena, const irk_slot *row, irk_slot_format *slot) {
    slot->row = row;
    if (row->value_type) {
        slot->value_type = irk_type_of_text(module, row->value_type);
    }
    const char *usual = row->default_value ? row->default_value : row->implied_value;
    if (usual) {
        slot->usual = irk_attribute_of_text(module, usual);
    }
    if (row->enumeration) {
        slot->cases = allocate_zeroed(module, arena, IRK_REMEMBERED_CASES, sizeof *slot->cases);
    }
    return !row->enumeration || slot->cases;
}

static bool are_single(irk_groups groups) {
    for (uint32_t i = 0; i < groups.count; i++) {
        if (groups.items[i].arity != IRK_SINGLE) {
            return false;
        }
    }
    return true;
}

static irk_op_format *create_format(irk_module *module, irk_arena *arena, const irk_op_kind *kind) {
    const irk_op_definition *row = kind->definition;
    irk_op_format start = irk_format_start(row);
    start.module = module;
    start.kind = kind;
    start.form = &kind->hooks;
    start.slots = allocate_zeroed(module, arena, row->slot_count, sizeof *start.slots);
    start.rules =
        allocate_zeroed(module, arena, row->operands.count + row->results.count, sizeof *start.rules);
    start.has_single_groups = are_single(row->operands) && are_single(row->results) &&
                              start.operand_segments == IRK_NO_SLOT && start.result_segments == IRK_NO_SLOT;
    if (!start.slots || !start.rules) {
        return NULL;
    }
    for (uint32_t i = 0; i < row->slot_count; i++) {
        if (!prepare_slot(module, arena, &row->slots[i], &start.slots[i])) {
            return NULL;
        }
    }
    return irk_arena_copy(module->context, arena, &start, sizeof start);
}

/* False if the op has no custom form that irkit can interpret. */
static bool compile(irk_op_format *format, irk_arena *arena, irk_format_fault *fault) {
    const irk_op_definition *row = format->row;
    if (!row->format.size) {
        format->has_attributes = true;
        format->optional_regions = UINT64_MAX;
        return format->form->parse && format->all_results < IRK_MAX_FORM_GROUPS &&
               irk_format_plan_types(format);
    }
    if (!irk_format_bind(format, format->module->context, arena, fault)) {
        return false;
    }
    if (!irk_format_plan_types(format)) {
        fault->cause = "its format leaves out a type that follows from nothing that irkit knows";
        return false;
    }
    format->is_simple = format->has_single_groups && !format->lists_all_operands && !format->infers_results &&
                        !irk_format_gives_types(format, format->all_operands) &&
                        !irk_format_gives_types(format, format->all_results) && !format->row->regions.count;
    return true;
}

static void parse_op(irk_parser *parser, void *data) {
    irk_op_format *format = data;
    if (format->elements) {
        irk_format_parse(parser, format);
    } else {
        format->form->parse(parser);
    }
}

static bool print_op(irk_printer *printer, irk_op op, void *data) {
    irk_form_writer writer; /* Its groups are too many to clear for every op. */
    writer.printer = printer;
    writer.op = op;
    writer.format = data;
    if (!irk_format_fit(&writer)) {
        return false;
    }
    return writer.format->elements ? irk_format_print(&writer) : writer.format->form->print(&writer);
}

static void name_results(irk_printer *printer, irk_op op, void *data) {
    const irk_op_format *format = data;
    if (format->form->name_results) {
        format->form->name_results(printer, op);
        return;
    }
    const char *given = format->row->result_names;
    irk_string rest = irk_string_of(given ? given : "");
    for (uint32_t i = 0; i < format->row->results.count; i++) {
        irk_string name = given ? irk_string_split(&rest, ',') : format->row->results.items[i].name;
        irk_span span = irk_op_part_span(op, (irk_part){IRK_RESULT_PART, i});
        if (span.count) {
            irk_name_value(printer, irk_op_result(op, span.start), name);
        }
    }
}

/* Each name but the last is for as many arguments as the operand group at its position has values. */
static void name_arguments(irk_printer *printer, irk_region region, void *data) {
    const irk_op_format *format = data;
    if (format->name_arguments) {
        format->name_arguments(printer, region);
        return;
    }
    irk_block entry = irk_region_first_block(region);
    irk_string rest = irk_string_of(format->row->argument_name);
    for (uint32_t group = 0, at = 0; rest.size; group++) {
        irk_string name = irk_string_split(&rest, ',');
        uint32_t count =
            rest.size && group < format->row->operands.count
                ? irk_op_part_span(irk_region_parent(region), (irk_part){IRK_OPERAND_PART, group}).count
                : UINT32_MAX;
        for (; count && at < irk_block_argument_count(entry); count--) {
            irk_name_value(printer, irk_block_argument(entry, at++), name);
        }
    }
}

bool irk_op_syntax_prepare(irk_module *module, irk_arena *arena, const irk_op_kind *kind,
                           irk_op_syntax *syntax) {
    irk_op_format *format = create_format(module, arena, kind);
    if (!format) {
        return false;
    }
    const irk_op_hooks *form = format->form;
    syntax->data = format;
    if (compile(format, arena, &syntax->fault)) {
        syntax->parse = parse_op;
        syntax->ignores_names = format->elements && !format->has_naming_directive && !format->infers_results;
        syntax->print = format->elements || form->print ? print_op : NULL;
    }
    if (form->name_results || format->row->result_names || (kind->traits & IRK_TRAIT_NAMED_RESULTS)) {
        syntax->name_results = name_results;
    }
    if (format->name_arguments || format->row->argument_name) {
        syntax->name_arguments = name_arguments;
    }
    const char *dialect = format->row->default_dialect;
    syntax->default_dialect = irk_string_of(dialect ? dialect : "");
    return irk_module_status(module) != IRK_NO_MEMORY;
}
