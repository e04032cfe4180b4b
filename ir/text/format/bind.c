/* Ties the names in an op's format to its row and to its dialect's directives. */
#include "ir/text/format/op_format.h"

typedef struct {
    irk_op_format *format;
    uint32_t next_successor;
    uint64_t listed_groups; /* The operand groups that were met. */
    uint32_t listed_regions;
} binder;

static bool bind(binder *state, irk_element *element);

static bool is_last_or_single(irk_groups groups, uint32_t position) {
    return position + 1 == groups.count || groups.items[position].arity == IRK_SINGLE;
}

static bool bind_variable(const irk_op_format *format, irk_element *element) {
    irk_part part = irk_part_find(format->row, element->text);
    element->position = part.position;
    switch (part.kind) {
    case IRK_OPERAND_PART:
        element->kind = IRK_ELEMENT_OPERAND;
        return true;
    case IRK_RESULT_PART:
        element->kind = IRK_ELEMENT_RESULT;
        element->position += irk_format_first_result(format);
        return true;
    case IRK_SLOT_PART:
        element->kind = IRK_ELEMENT_SLOT;
        return format->row->slots[part.position].encoding != IRK_SLOT_NATIVE_OPTIONAL_VARINT;
    case IRK_REGION_PART:
        element->kind = IRK_ELEMENT_REGION;
        return is_last_or_single(format->row->regions, part.position);
    case IRK_SUCCESSOR_PART:
        element->kind = IRK_ELEMENT_SUCCESSOR;
        return is_last_or_single(format->row->successors, part.position);
    default:
        return false;
    }
}

/* Binds what stands in `type(...)`. */
static bool bind_typed(irk_op_format *format, irk_element *element) {
    if (element->kind == IRK_ELEMENT_ALL_OPERANDS || element->kind == IRK_ELEMENT_ALL_RESULTS) {
        bool is_result = element->kind == IRK_ELEMENT_ALL_RESULTS;
        element->position = is_result ? format->all_results : format->all_operands;
    } else if (element->kind != IRK_ELEMENT_VARIABLE || !bind_variable(format, element) ||
               (element->kind != IRK_ELEMENT_OPERAND && element->kind != IRK_ELEMENT_RESULT)) {
        return false;
    }
    format->typed_groups |= 1ULL << element->position;
    return true;
}

static void spell_subgroup_sizes(irk_op_format *format, const irk_group *group) {
    if (group->subgroup_sizes) {
        irk_slot_set_add(&format->spelled, irk_slot_find(format->kind, irk_string_of(group->subgroup_sizes)));
    }
}

/* Notes that a bound variable has its place in the text. */
static bool list_variable(binder *state, const irk_element *element) {
    irk_op_format *format = state->format;
    switch (element->kind) {
    case IRK_ELEMENT_OPERAND:
        state->listed_groups |= 1ULL << element->position;
        spell_subgroup_sizes(format, irk_format_group(format, element->position));
        return true;
    case IRK_ELEMENT_SLOT:
        irk_slot_set_add(&format->spelled, element->position);
        return true;
    case IRK_ELEMENT_REGION:
        state->listed_regions++;
        format->optional_regions |= (uint64_t)element->is_anchor << (element->position % 64);
        return true;
    case IRK_ELEMENT_SUCCESSOR:
        /* The parser keeps successors in the order that it meets them. */
        return element->position == state->next_successor++;
    default:
        return false;
    }
}

static char signature_letter(const irk_element *argument) {
    switch (argument->kind) {
    case IRK_ELEMENT_OPERAND:
        return 'o';
    case IRK_ELEMENT_TYPE:
        return 't';
    case IRK_ELEMENT_SLOT:
        return 's';
    case IRK_ELEMENT_REGION:
        return 'r';
    case IRK_ELEMENT_SUCCESSOR:
        return 'b';
    case IRK_ELEMENT_STRING:
        return 'c';
    default:
        return '?';
    }
}

static bool bind_custom(binder *state, irk_element *custom) {
    char signature[IRK_MAX_DIRECTIVE_ARGUMENTS + 1] = {0};
    uint32_t count = 0;
    for (irk_element *argument = custom->first; argument; argument = argument->next) {
        bool is_bound = argument->kind == IRK_ELEMENT_STRING || bind(state, argument);
        if (!is_bound || count == IRK_MAX_DIRECTIVE_ARGUMENTS) {
            return false;
        }
        signature[count++] = signature_letter(argument);
    }
    const irk_hook_table *const *tables =
        irk_dialect_tables(state->format->module->context, state->format->kind->dialect);
    for (; *tables && !custom->directive; tables++) {
        custom->directive =
            irk_directive_find((*tables)->directives, (*tables)->directive_count, custom->text, signature);
    }
    if (!custom->directive) {
        custom->directive = irk_common_directive(custom->text, signature);
    }
    return custom->directive != NULL;
}

static bool is_unit_slot(const irk_op_format *format, const irk_element *element) {
    return element->kind == IRK_ELEMENT_SLOT &&
           format->row->slots[element->position].storage == IRK_STORES_UNIT;
}

/* A unit attribute is implied as the anchor behind the start of a group, and alone in a clause. */
static void imply_units(const irk_op_format *format, irk_element *group) {
    for (irk_element *sequence = group->first; sequence; sequence = sequence->next) {
        for (irk_element *element = sequence->first; element; element = element->next) {
            bool is_marked = group->kind == IRK_ELEMENT_CLAUSES
                                 ? element == sequence->first->next && !element->next
                                 : element->is_anchor && element != irk_sequence_start(group->first);
            element->is_implied = is_marked && is_unit_slot(format, element);
        }
    }
}

static bool bind_children(binder *state, irk_element *parent) {
    for (irk_element *child = parent->first; child; child = child->next) {
        if (!bind(state, child)) {
            return false;
        }
    }
    return true;
}

static bool bind(binder *state, irk_element *element) {
    irk_op_format *format = state->format;
    switch (element->kind) {
    case IRK_ELEMENT_SEQUENCE:
        return bind_children(state, element);
    case IRK_ELEMENT_OPTIONAL:
    case IRK_ELEMENT_CLAUSES: {
        bool is_bound = bind_children(state, element);
        imply_units(format, element);
        return is_bound;
    }
    case IRK_ELEMENT_KEYWORD:
    case IRK_ELEMENT_PUNCTUATION:
    case IRK_ELEMENT_WHITESPACE:
        return true;
    case IRK_ELEMENT_VARIABLE:
        return bind_variable(format, element) && (element->is_reference || list_variable(state, element));
    case IRK_ELEMENT_CUSTOM:
        return bind_custom(state, element);
    case IRK_ELEMENT_ATTRIBUTES:
    case IRK_ELEMENT_ATTRIBUTES_WITH_KEYWORD:
        format->has_attributes = true;
        return true;
    case IRK_ELEMENT_PROPERTIES:
        format->has_properties = true;
        return true;
    case IRK_ELEMENT_TYPE: {
        bool is_bound = !element->first->next && bind_typed(format, element->first);
        element->position = element->first->position;
        return is_bound;
    }
    case IRK_ELEMENT_FUNCTIONAL_TYPE:
        return element->first->next && !element->first->next->next && bind_typed(format, element->first) &&
               bind_typed(format, element->first->next);
    case IRK_ELEMENT_ALL_OPERANDS:
        element->kind = IRK_ELEMENT_OPERAND;
        element->position = format->all_operands;
        format->lists_all_operands = true;
        return true;
    case IRK_ELEMENT_ALL_REGIONS:
        state->listed_regions = format->row->regions.count;
        return true;
    case IRK_ELEMENT_ALL_SUCCESSORS:
        state->next_successor = format->row->successors.count;
        return true;
    default:
        return false;
    }
}

/* Marks what the parser and the printer can do without looking further at the element. */
static void mark_shortcut(const irk_op_format *format, irk_element *element) {
    if (element->kind == IRK_ELEMENT_OPERAND || element->kind == IRK_ELEMENT_TYPE) {
        const irk_group *group = irk_format_group(format, element->position);
        element->is_plain = group && group->arity == IRK_SINGLE &&
                            (element->kind == IRK_ELEMENT_OPERAND || !group->definition);
    } else if (element->kind == IRK_ELEMENT_PUNCTUATION) {
        element->is_plain = element->text.size == 1;
    } else if (element->kind == IRK_ELEMENT_ATTRIBUTES) {
        element->guard = '{';
    } else if (element->kind == IRK_ELEMENT_OPTIONAL && !element->first->next &&
               irk_element_is_literal(irk_sequence_start(element->first))) {
        element->guard = irk_sequence_start(element->first)->text.data[0];
    }
}

bool irk_format_bind(irk_op_format *format, irk_element *elements) {
    binder state = {.format = format};
    if (!bind(&state, elements)) {
        return false;
    }
    irk_format_lay_out(elements, false);
    for (irk_element *element = elements->first; element; element = element->next) {
        mark_shortcut(format, element);
    }
    format->elements = elements;
    if (!format->lists_all_operands) {
        irk_slot_set_add(&format->spelled, format->operand_segments);
    }
    if (!irk_format_gives_types(format, format->all_results)) {
        irk_slot_set_add(&format->spelled, format->result_segments);
    }
    bool has_operands = format->lists_all_operands || state.listed_groups + 1 == 1ULL << format->all_operands;
    return has_operands && state.listed_regions == format->row->regions.count &&
           state.next_successor == format->row->successors.count;
}

const irk_directive *irk_directive_find(const irk_directive *table, size_t count, irk_string name,
                                        const char *signature) {
    for (size_t i = 0; i < count; i++) {
        if (irk_string_is(name, table[i].name) && strcmp(signature, table[i].signature) == 0) {
            return &table[i];
        }
    }
    return NULL;
}

void irk_directive_list_arguments(const irk_element *custom, const irk_element **arguments) {
    IRK_FOR_EACH_ELEMENT(argument, custom) {
        *arguments++ = argument;
    }
}
