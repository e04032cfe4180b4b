/* Prints an op that fits its format. */
#include "ir/text/entry_syntax.h"
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

static bool print_sequence(const irk_form_writer *writer, const irk_element *sequence);

irk_value irk_form_value(const irk_form_writer *writer, const irk_element *element, uint32_t position) {
    return irk_form_group_value(writer, element->position, position);
}

irk_type irk_form_type(const irk_form_writer *writer, const irk_element *element, uint32_t position) {
    return irk_form_group_type(writer, element->position, position);
}

bool irk_form_has_type(const irk_form_writer *writer, const irk_element *element, irk_type type) {
    return irk_form_group_has_type(writer, element->position, type);
}

/* Prints a run of a group's values, or their types. */
static void print_run(const irk_form_writer *writer, uint32_t group, irk_span run, bool prints_types) {
    for (uint32_t i = 0; i < run.count; i++) {
        irk_print_comma(writer->printer, i);
        if (prints_types) {
            irk_print_type(writer->printer, irk_form_group_type(writer, group, run.start + i));
        } else {
            irk_print_value(writer->printer, irk_form_group_value(writer, group, run.start + i));
        }
    }
}

void irk_form_print_operands(const irk_form_writer *writer, const irk_element *element) {
    print_run(writer, element->position, (irk_span){0, irk_form_count(writer, element)}, false);
}

void irk_form_print_types(const irk_form_writer *writer, const irk_element *element) {
    print_run(writer, element->position, (irk_span){0, irk_form_count(writer, element)}, true);
}

void irk_form_print_result_types(const irk_form_writer *writer, const irk_element *element) {
    bool is_bare = irk_form_count(writer, element) == 1 &&
                   irk_type_kind(writer->module, irk_form_type(writer, element, 0)) != IRK_TYPE_FUNCTION;
    irk_print_text(writer->printer, is_bare ? "" : "(");
    irk_form_print_types(writer, element);
    irk_print_text(writer->printer, is_bare ? "" : ")");
}

static bool has_implied_terminator(const irk_op_format *format, irk_block block) {
    irk_op last = irk_block_last_op(block);
    return format->terminator.size && irk_string_equal(irk_op_name(last), format->terminator) &&
           irk_op_is_bare(last) && !irk_op_region_count(last);
}

void irk_form_print_region(const irk_form_writer *writer, irk_region region, uint32_t flags) {
    const irk_op_format *format = writer->format;
    irk_block entry = irk_region_first_block(region);
    if (has_implied_terminator(format, entry)) {
        flags |= IRK_OMIT_TERMINATOR;
    } else if (!(format->row->traits & IRK_TRAIT_SINGLE_BLOCK) && !(flags & IRK_OMIT_ENTRY_ARGUMENTS)) {
        flags |= IRK_SHOW_EMPTY_ENTRY;
    }
    irk_print_region(writer->printer, region, flags);
}

static bool print_lists(const irk_form_writer *writer, const irk_element *element, const irk_group *group) {
    irk_attribute sizes = irk_op_attribute(writer->op, group->subgroup_sizes);
    if (!irk_sizes_add_up(writer->module, sizes, irk_form_count(writer, element))) {
        return false;
    }
    irk_span run = {0};
    for (uint32_t i = 0; i < irk_attribute_count(writer->module, sizes); i++) {
        run = (irk_span){run.start + run.count, (uint32_t)irk_array_integer(writer->module, sizes, i)};
        irk_print_text(writer->printer, i ? ", (" : "(");
        print_run(writer, element->position, run, element->kind == IRK_ELEMENT_TYPE);
        irk_print_char(writer->printer, ')');
    }
    return true;
}

static bool print_group(const irk_form_writer *writer, const irk_element *element) {
    const irk_group *group = irk_format_group(writer->format, element->position);
    bool prints_types = element->kind == IRK_ELEMENT_TYPE;
    if (group && group->subgroup_sizes) {
        return print_lists(writer, element, group);
    }
    /* mlir-opt prints an empty list of types, but cannot read it. */
    if (prints_types && !irk_form_count(writer, element) &&
        irk_format_arity(writer->format, element->position) == IRK_VARIADIC) {
        return false;
    }
    if (prints_types && group && group->definition && group->arity == IRK_SINGLE && !element->is_qualified) {
        irk_print_entry_body(writer->printer, group->definition, irk_form_type(writer, element, 0).id);
    } else {
        print_run(writer, element->position, (irk_span){0, irk_form_count(writer, element)}, prints_types);
    }
    return true;
}

/* How many regions or successors an element stands for, from its position on. */
static uint32_t count_of(const irk_form_writer *writer, const irk_element *element) {
    const irk_op_definition *row = writer->format->row;
    bool is_region = element->kind == IRK_ELEMENT_REGION || element->kind == IRK_ELEMENT_ALL_REGIONS;
    bool is_named = element->kind == IRK_ELEMENT_REGION || element->kind == IRK_ELEMENT_SUCCESSOR;
    if (is_named &&
        (is_region ? row->regions : row->successors).items[element->position].arity == IRK_SINGLE) {
        return 1;
    }
    return (is_region ? irk_op_region_count(writer->op) : irk_op_successor_count(writer->op)) -
           element->position;
}

static void print_regions(const irk_form_writer *writer, const irk_element *element) {
    irk_region region = irk_op_region(writer->op, element->position);
    uint32_t count = count_of(writer, element);
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(writer->printer, i);
        irk_form_print_region(writer, region, 0);
        region = irk_region_next(region);
    }
}

static void print_successors(const irk_form_writer *writer, const irk_element *element) {
    uint32_t count = count_of(writer, element);
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(writer->printer, i);
        irk_print_successor(writer->printer, irk_op_successor(writer->op, element->position + i));
    }
}

static bool has_regions(const irk_form_writer *writer, const irk_element *element) {
    if (writer->format->row->regions.items[element->position].arity != IRK_SINGLE) {
        return count_of(writer, element) != 0;
    }
    return irk_op_entry_block(writer->op, element->position).index != 0;
}

/* Whether the op has anything for this element to show. */
static bool is_present(const irk_form_writer *writer, const irk_element *element) {
    if (element->is_reference) {
        return false;
    }
    switch (element->kind) {
    case IRK_ELEMENT_OPERAND:
    case IRK_ELEMENT_TYPE:
        return irk_form_count(writer, element) != 0;
    case IRK_ELEMENT_SLOT:
        return !irk_form_slot_is_usual(writer, element->position);
    case IRK_ELEMENT_REGION:
        return has_regions(writer, element);
    case IRK_ELEMENT_SUCCESSOR:
        return count_of(writer, element) != 0;
    case IRK_ELEMENT_FUNCTIONAL_TYPE:
        return irk_form_count(writer, element->first) || irk_form_count(writer, element->first->next);
    default:
        IRK_FOR_EACH_ELEMENT(child, element) {
            if (is_present(writer, child)) {
                return true;
            }
        }
        return false;
    }
}

static bool holds(const irk_element *sequence, const irk_element *wanted) {
    IRK_FOR_EACH_ELEMENT(element, sequence) {
        if (element == wanted) {
            return true;
        }
    }
    return false;
}

/* Whether leaving a sequence out would lose something. Its anchor, if it has it, is known to be absent. */
static bool is_needed(const irk_form_writer *writer, const irk_element *sequence) {
    IRK_FOR_EACH_ELEMENT(element, sequence) {
        if (element->kind > IRK_ELEMENT_WHITESPACE && !element->is_anchor && is_present(writer, element)) {
            return true;
        }
    }
    return false;
}

static bool print_optional(const irk_form_writer *writer, const irk_element *group) {
    const irk_element *shown = group->first;
    const irk_element *skipped = shown->next;
    bool is_inverted = skipped && holds(skipped, group->anchor);
    if (is_present(writer, group->anchor) == is_inverted) {
        shown = skipped;
        skipped = group->first;
    }
    return !(skipped && is_needed(writer, skipped)) && (!shown || print_sequence(writer, shown));
}

static bool print_clauses(const irk_form_writer *writer, const irk_element *clauses) {
    IRK_FOR_EACH_ELEMENT(clause, clauses) {
        if (is_present(writer, clause) && !print_sequence(writer, clause)) {
            return false;
        }
    }
    return true;
}

static bool is_left_to_dictionary(const irk_form_writer *writer, uint32_t slot) {
    return !irk_slot_set_has(writer->format->spelled, slot) && !irk_form_slot_is_usual(writer, slot);
}

static void print_attributes(const irk_form_writer *writer, const char *prefix) {
    const irk_op_format *format = writer->format;
    irk_slot_set elided = {0};
    bool has_any = irk_op_row_of(writer->op)->attributes.id != 0;
    for (uint32_t i = 0; i < format->row->slot_count; i++) {
        if (!format->has_properties && is_left_to_dictionary(writer, i)) {
            has_any = true;
        } else {
            irk_slot_set_add(&elided, i);
        }
    }
    if (has_any) {
        irk_print_op_attributes(writer->printer, writer->op, prefix, elided);
    }
}

static void print_properties(const irk_form_writer *writer) {
    const irk_op_definition *row = writer->format->row;
    irk_named_attribute entries[IRK_MAX_SLOTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < row->slot_count; i++) {
        if (is_left_to_dictionary(writer, i)) {
            entries[count++] =
                (irk_named_attribute){row->slots[i].name, irk_node_attribute(writer->slots, i)};
        }
    }
    irk_print_char(writer->printer, ' '); /* MLIR prints it even if nothing follows. */
    if (count) {
        irk_print_char(writer->printer, '<');
        irk_print_attribute(writer->printer, irk_dictionary_attribute(writer->module, entries, count));
        irk_print_char(writer->printer, '>');
    }
}

static bool print_custom(const irk_form_writer *writer, const irk_element *element) {
    const irk_element *arguments[IRK_MAX_DIRECTIVE_ARGUMENTS];
    irk_directive_list_arguments(element, arguments);
    return element->directive->print(writer, arguments);
}

static void print_functional_type(const irk_form_writer *writer, const irk_element *element) {
    irk_print_char(writer->printer, '(');
    irk_form_print_types(writer, element->first);
    irk_print_text(writer->printer, ") -> ");
    irk_form_print_result_types(writer, element->first->next);
}

static bool print_slot(const irk_form_writer *writer, const irk_element *element) {
    const irk_slot_format *slot = &writer->format->slots[element->position];
    irk_attribute value = irk_form_slot(writer, element);
    if (element->is_implied || !(value.id || slot->usual.id)) {
        return true;
    }
    return irk_form_print_slot(writer, element);
}

static bool print_element(const irk_form_writer *writer, const irk_element *element) {
    switch (element->kind) {
    case IRK_ELEMENT_OPERAND:
    case IRK_ELEMENT_TYPE:
        return print_group(writer, element);
    case IRK_ELEMENT_OPTIONAL:
        return print_optional(writer, element);
    case IRK_ELEMENT_CLAUSES:
        return print_clauses(writer, element);
    case IRK_ELEMENT_CUSTOM:
        return print_custom(writer, element);
    case IRK_ELEMENT_SLOT:
        return print_slot(writer, element);
    case IRK_ELEMENT_ATTRIBUTES:
        print_attributes(writer, " ");
        break;
    case IRK_ELEMENT_ATTRIBUTES_WITH_KEYWORD:
        print_attributes(writer, " attributes ");
        break;
    case IRK_ELEMENT_PROPERTIES:
        print_properties(writer);
        break;
    case IRK_ELEMENT_FUNCTIONAL_TYPE:
        print_functional_type(writer, element);
        break;
    case IRK_ELEMENT_REGION:
    case IRK_ELEMENT_ALL_REGIONS:
        print_regions(writer, element);
        break;
    case IRK_ELEMENT_SUCCESSOR:
    case IRK_ELEMENT_ALL_SUCCESSORS:
        print_successors(writer, element);
        break;
    default:
        if (element->text.size == 1 && element->text.data[0] == '\n') {
            irk_print_newline(writer->printer);
        } else {
            irk_print_string(writer->printer, element->text);
        }
    }
    return true;
}

static void print_plain(const irk_form_writer *writer, const irk_element *element) {
    if (element->kind == IRK_ELEMENT_OPERAND) {
        irk_print_value(writer->printer, irk_form_group_value(writer, element->position, 0));
    } else if (element->kind == IRK_ELEMENT_TYPE) {
        irk_print_type(writer->printer, irk_form_group_type(writer, element->position, 0));
    } else {
        irk_print_char(writer->printer, element->text.data[0]);
    }
}

static bool print_sequence(const irk_form_writer *writer, const irk_element *sequence) {
    IRK_FOR_EACH_ELEMENT(element, sequence) {
        if (element->follows_space) {
            irk_print_char(writer->printer, ' ');
        }
        if (element->is_plain) {
            print_plain(writer, element);
        } else if (!print_element(writer, element)) {
            return false;
        }
    }
    return true;
}

bool irk_format_print(const irk_form_writer *writer) {
    return print_sequence(writer, writer->format->elements);
}
