/* Ops, blocks and regions. The recursion through regions is at most IRK_MAX_REGION_DEPTH deep. */
#include "ir/entries/parameters.h"
#include "ir/support/compiler.h"
#include "ir/text/print/internal.h"

static void sort_slots(const irk_op_kind *kind, uint8_t *order) {
    for (uint32_t i = 0; i < irk_op_kind_slot_count(kind); i++) {
        const irk_slot *slots = kind->definition->slots;
        uint32_t at = i;
        for (; at && irk_string_compare(slots[i].name, slots[order[at - 1]].name) < 0; at--) {
            order[at] = order[at - 1];
        }
        order[at] = (uint8_t)i;
    }
}

static irk_printed_kind *learn_kind(irk_printer *printer, const irk_op_kind *kind) {
    irk_printer_tables *tables = printer->tables;
    irk_printed_kind *printed = irk_arena_allocate(printer->module->context, &tables->arena,
                                                   sizeof *printed + irk_op_kind_slot_count(kind));
    if (!printed) {
        return NULL;
    }
    irk_string mnemonic = irk_string_drop(kind->name, kind->dialect.size + 1);
    *printed = (irk_printed_kind){.short_name =
                                      memchr(mnemonic.data, '.', mnemonic.size) ? IRK_LITERAL("") : mnemonic};
    sort_slots(kind, printed->slots_by_name);
    bool may_be_custom = kind->definition && !(tables->flags & IRK_PRINT_GENERIC) &&
                         (kind->definition->releases & irk_module_likely_rows(printer->module));
    return !may_be_custom || irk_op_syntax_prepare(printer->module, &tables->arena, kind, &printed->syntax)
               ? printed
               : NULL;
}

const irk_printed_kind *irk_printed_kind_of(irk_printer *printer, irk_op op) {
    irk_printer_tables *tables = printer->tables;
    uint32_t index = irk_op_row_of(op)->kind;
    if (index < tables->kinds.count && tables->kinds.items[index]) {
        return tables->kinds.items[index];
    }
    if (printer->out.failed ||
        !irk_printer_check(printer, irk_vector_resize(printer->module->context, &tables->kinds,
                                                      IRK_MAX(tables->kinds.count, index + 1)))) {
        return NULL;
    }
    tables->kinds.items[index] = learn_kind(printer, irk_op_kind_of(op));
    irk_printer_check(printer, tables->kinds.items[index] != NULL);
    return tables->kinds.items[index];
}

/* Some releases spell a native enum as the attribute that its slot names. */
static irk_named_attribute shown_slot(irk_module *module, const irk_slot *slot, irk_attribute value) {
    if (IRK_UNLIKELY(slot->encoding == IRK_SLOT_NATIVE_VARINT && slot->definition)) {
        value = irk_enum_attribute(module, slot->definition, (uint64_t)irk_attribute_integer(module, value));
    }
    return (irk_named_attribute){slot->name, value};
}

/* Merges the slots that are not elided with the entries of a dictionary, by name. Returns whether it printed.
 */
static bool print_merged(irk_printer *printer, irk_op op, const char *prefix, irk_slot_set elided,
                         irk_attribute dictionary) {
    const irk_printed_kind *printed = irk_printed_kind_of(printer, op);
    const irk_op_kind *kind = irk_op_kind_of(op);
    const irk_node *slots = irk_op_properties(op);
    uint32_t slot_count = printed && slots->kind == IRK_PROPERTIES ? slots->child_count : 0;
    uint32_t entry_count = dictionary.id ? irk_attribute_count(printer->module, dictionary) : 0;
    bool has_printed = false;
    for (uint32_t rank = 0, position = 0; rank < slot_count || position < entry_count;) {
        uint32_t slot = rank < slot_count ? printed->slots_by_name[rank] : IRK_NO_SLOT;
        if (slot != IRK_NO_SLOT && (!slots->children[slot] || irk_slot_set_has(elided, slot))) {
            rank++;
            continue;
        }
        irk_named_attribute entry = irk_dictionary_entry(printer->module, dictionary, position);
        if (slot != IRK_NO_SLOT &&
            (position == entry_count ||
             irk_string_compare(kind->definition->slots[slot].name, entry.name) <= 0)) {
            entry = shown_slot(printer->module, &kind->definition->slots[slot],
                               (irk_attribute){slots->children[slot]});
            rank++;
        } else {
            position++;
        }
        irk_print_text(printer, has_printed ? ", " : prefix);
        irk_print_text(printer, has_printed ? "" : "{");
        irk_print_named(printer, entry);
        has_printed = true;
    }
    irk_print_text(printer, has_printed ? "}" : "");
    return has_printed;
}

void irk_print_op_attributes(irk_printer *printer, irk_op op, const char *prefix, irk_slot_set elided) {
    const irk_op_row *row = irk_op_row_of(op);
    if (row->properties || row->attributes.id) {
        print_merged(printer, op, prefix, elided, row->attributes);
    }
}

void irk_print_operands(irk_printer *printer, irk_op op, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(printer, i);
        irk_print_value(printer, irk_op_operand(op, first + i));
    }
}

void irk_print_operand_types(irk_printer *printer, irk_op op, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(printer, i);
        irk_print_type(printer, irk_op_operand_type(op, first + i));
    }
}

void irk_print_functional_type(irk_printer *printer, irk_op op) {
    irk_print_char(printer, '(');
    irk_print_operand_types(printer, op, 0, irk_op_operand_count(op));
    irk_print_text(printer, ") -> ");
    uint32_t count = irk_op_result_count(op);
    if (count == 1) {
        irk_type type = irk_op_result_type(op, 0);
        irk_print_result_types(printer, &type, 1);
        return;
    }
    irk_print_char(printer, '(');
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(printer, i);
        irk_print_type(printer, irk_op_result_type(op, i));
    }
    irk_print_char(printer, ')');
}

static void print_properties(irk_printer *printer, irk_op op) {
    const irk_node *properties = irk_op_properties(op);
    if (irk_op_has_opaque_properties(op)) {
        irk_print_text(printer, " <#irkit.opaque_properties<\"0x");
        irk_print_hex(printer, printer->module->file.blobs.items[irk_op_row_of(op)->properties - 1]);
        irk_print_text(printer, "\">>");
    } else if (properties->kind == IRK_PROPERTIES) {
        irk_print_text(printer,
                       print_merged(printer, op, " <", (irk_slot_set){0}, (irk_attribute){0}) ? ">" : "");
    } else if (properties->id) {
        irk_print_text(printer, " <");
        irk_print_attribute(printer, (irk_attribute){properties->id});
        irk_print_char(printer, '>');
    }
}

/* Forgets the visits since there were `count`, and returns whether there were any. */
static bool postpone_visits(irk_printer *printer, uint32_t count) {
    bool has_any = printer->tables->visits.count > count;
    printer->tables->visits.count = count;
    return has_any;
}

/* For the order of aliases, mlir-opt takes a generic op's attributes last, inherent and discardable as one.
 */
static void visit_attributes(irk_printer *printer, irk_op op) {
    size_t size = printer->out.size;
    irk_print_op_attributes(printer, op, "", (irk_slot_set){0});
    print_properties(printer, op);
    printer->out.size = size;
}

/* Release 16 has no `<{...}>`, and 17 none for the ops that keep their attributes in the dictionary. Gives
 * the op's one dictionary if that is so, and else leaves the properties apart. */
static irk_op_attributes shown_attributes(const irk_printer *printer, irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_op_attributes halves = irk_op_attributes_of(op);
    uint32_t release = printer->module->provenance.exact;
    if (!halves.properties || !release || release >= IRK_NEWEST_RELEASE || irk_op_has_opaque_properties(op)) {
        return halves;
    }
    irk_string shared_name;
    if (!kind->definition) {
        return release == IRK_OLDEST_RELEASE ? irk_op_joined_attributes(op, &shared_name) : halves;
    }
    bool has_none = release == IRK_OLDEST_RELEASE ||
                    (kind->definition->has_no_blob && !(kind->traits & IRK_TRAIT_BY_NAME));
    return has_none ? (irk_op_attributes){.discardable = irk_attributes_merge(printer->module, kind, halves)}
                    : halves;
}

/* Its entries are visited one by one, so it must have no alias itself, however long it is. */
static void print_own_dictionary(irk_printer *printer, irk_attribute dictionary) {
    if (printer->tables->expansion.names_long_parts) {
        irk_print_node(printer, irk_attribute_node(printer->module, dictionary), IRK_TYPE_ALWAYS);
    } else {
        irk_print_attribute(printer, dictionary);
    }
}

static void print_generic_form(irk_printer *printer, irk_op op) {
    irk_printer_tables *tables = printer->tables;
    irk_print_quoted(printer, irk_op_kind_of(op)->name);
    irk_print_char(printer, '(');
    irk_print_operands(printer, op, 0, irk_op_operand_count(op));
    irk_print_char(printer, ')');
    uint32_t successor_count = irk_op_successor_count(op);
    for (uint32_t i = 0; i < successor_count; i++) {
        irk_print_text(printer, i ? ", " : "[");
        irk_print_successor(printer, irk_op_successor(op, i));
    }
    irk_print_text(printer, successor_count ? "]" : "");
    uint32_t visit_count = tables->visits.count;
    irk_op_attributes shown = shown_attributes(printer, op);
    if (shown.properties) {
        print_properties(printer, op);
    }
    bool has_visits = postpone_visits(printer, visit_count);
    tables->inner_dialect = IRK_LITERAL("");
    IRK_FOR_EACH_REGION(region, op) {
        irk_print_text(printer, region.index == irk_op_region(op, 0).index ? " (" : ", ");
        irk_print_region(printer, region, IRK_SHOW_EMPTY_ENTRY);
    }
    irk_print_text(printer, irk_op_region_count(op) ? ")" : "");
    irk_attribute discardable = shown.discardable;
    if (discardable.id && irk_attribute_count(printer->module, discardable)) {
        visit_count = tables->visits.count;
        irk_print_char(printer, ' ');
        print_own_dictionary(printer, discardable);
        has_visits |= postpone_visits(printer, visit_count);
    }
    irk_print_text(printer, " : ");
    irk_print_functional_type(printer, op);
    if (has_visits) {
        visit_attributes(printer, op);
    }
}

static bool print_custom_form(irk_printer *printer, irk_op op, const irk_printed_kind *printed) {
    irk_printer_tables *tables = printer->tables;
    if (irk_op_row_of(op)->structure) {
        IRK_FOR_EACH_REGION(region, op) {
            irk_names_leave(printer, irk_name_entry_arguments(printer, region));
        }
    }
    const irk_op_kind *kind = irk_op_kind_of(op);
    bool is_short =
        printed->short_name.size && irk_string_equal(kind->dialect, tables->naming.default_dialect);
    irk_print_string(printer, is_short ? printed->short_name : kind->name);
    tables->inner_dialect = printed->syntax.default_dialect;
    return printed->syntax.print(printer, op, printed->syntax.data);
}

/* Regions that are printed a second time are generic throughout, or nested retries would take 2^depth. */
static void print_either_form(irk_printer *printer, irk_op op) {
    irk_printer_tables *tables = printer->tables;
    const irk_printed_kind *printed = irk_printed_kind_of(printer, op);
    size_t size = printer->out.size;
    uint32_t visit_count = tables->visits.count;
    uint64_t regions_printed = tables->regions_printed;
    bool was_retrying = tables->is_retrying;
    if (!printed || (printed->syntax.print && !was_retrying && print_custom_form(printer, op, printed))) {
        return;
    }
    printer->out.size = size;
    tables->visits.count = visit_count;
    tables->is_retrying |= tables->regions_printed != regions_printed;
    print_generic_form(printer, op);
    tables->is_retrying = was_retrying;
}

static bool holds_other_body(const irk_body *body) {
    for (uint32_t i = 0; i < body->rows.structures.count; i++) {
        if (body->rows.structures.items[i].inner) {
            return true;
        }
    }
    return false;
}

static void print_with_body(irk_printer *printer, irk_op op, irk_body *body) {
    bool was_loaded = atomic_load(&body->is_loaded);
    irk_body_names names;
    irk_body_load(body);
    if (irk_body_names_open(printer, body, &names)) {
        print_either_form(printer, op);
        irk_body_names_close(printer, &names);
    }
    if (!was_loaded && (printer->tables->flags & IRK_PRINT_UNLOADING) && !holds_other_body(body)) {
        irk_body_unload(body);
    }
}

static void print_op_body(irk_printer *printer, irk_op op) {
    irk_body *body = irk_op_inner_body(op);
    if (body) {
        print_with_body(printer, op, body);
    } else {
        print_either_form(printer, op);
    }
}

void irk_print_inline_op(irk_printer *printer, irk_op op) {
    irk_printer_tables *tables = printer->tables;
    irk_string dialect = tables->inner_dialect;
    irk_naming outer = irk_name_region(printer, irk_block_region(irk_op_block(op)));
    tables->naming.default_dialect = dialect;
    if (irk_printer_descend(printer)) {
        print_op_body(printer, op);
        tables->depth--;
    }
    irk_names_leave(printer, outer);
    tables->inner_dialect = dialect;
}

void irk_print_inline_generic_op(irk_printer *printer, irk_op op) {
    /* A second attempt prints only generic forms. */
    bool was_retrying = printer->tables->is_retrying;
    printer->tables->is_retrying = true;
    irk_print_inline_op(printer, op);
    printer->tables->is_retrying = was_retrying;
}

static void print_located(irk_printer *printer, irk_op op) {
    irk_printer_tables *tables = printer->tables;
    irk_entry location = irk_op_location(op).id;
    uint32_t visit_count = tables->visits.count;
    irk_visit_entry(printer, location);
    if (tables->visits.count > visit_count) {
        irk_vector_last(&tables->visits)->may_follow =
            irk_node_is_location(irk_resolve(printer->module, location));
    }
    print_op_body(printer, op);
    visit_count = tables->visits.count;
    irk_print_text(printer, " loc(");
    irk_print_inner_location(printer, location);
    irk_print_char(printer, ')');
    tables->visits.count = visit_count;
}

void irk_print_ops(irk_printer *printer, irk_op first, irk_op end) {
    for (irk_op op = first; op.index != end.index && !printer->out.failed;
         op.index = irk_op_row_of(op)->next) {
        irk_print_indent(printer);
        irk_print_result_names(printer, op);
        if (printer->tables->flags & IRK_PRINT_LOCATIONS) {
            print_located(printer, op);
        } else {
            print_op_body(printer, op);
        }
        irk_print_char(printer, '\n');
    }
}
