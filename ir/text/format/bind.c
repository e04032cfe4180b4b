/* Ties the names in an op's format to its row and to its dialect's directives. */
#include "ir/definitions/file.h"
#include "ir/text/format/op_format.h"

typedef struct {
    irk_op_format *format;
    irk_context *context;
    irk_format_fault *fault;
    uint32_t next_successor;
    uint64_t listed_groups; /* The operand groups that were met. */
    uint64_t listed_regions;
    const irk_element *naming; /* The last directive that names the arguments of a region. */
} binder;

static bool bind(binder *state, irk_element *element);

/* The first mistake wins, and else the first fault. Binding goes on, so that none hides a mistake. */
static void note(binder *state, const char *place, const char *cause, irk_string name, bool is_mistake) {
    if (!state->fault->cause || (is_mistake && !state->fault->is_mistake)) {
        *state->fault = (irk_format_fault){place, cause, name, is_mistake};
    }
}

/* Elements without text of their own are placed at the format's start. */
static const char *place_of(const binder *state, const irk_element *element) {
    return element->text.size ? element->text.data : state->format->row->format.data;
}

static bool refuse(binder *state, const irk_element *element, const char *cause) {
    note(state, place_of(state, element), cause, element->text, true);
    return false;
}

static void give_up(binder *state, const irk_element *element, const char *cause) {
    note(state, place_of(state, element), cause, element->text, false);
}

static bool bind_variable(binder *state, irk_element *element) {
    static const irk_element_kind kinds[] = {
        [IRK_OPERAND_PART] = IRK_ELEMENT_OPERAND,     [IRK_RESULT_PART] = IRK_ELEMENT_RESULT,
        [IRK_SLOT_PART] = IRK_ELEMENT_SLOT,           [IRK_REGION_PART] = IRK_ELEMENT_REGION,
        [IRK_SUCCESSOR_PART] = IRK_ELEMENT_SUCCESSOR,
    };
    const irk_op_definition *row = state->format->row;
    irk_part part = irk_part_find(row, element->text);
    if (part.kind == IRK_NO_PART) {
        return refuse(state, element, "the op has no part");
    }
    element->kind = kinds[part.kind];
    element->position =
        part.position + (part.kind == IRK_RESULT_PART ? irk_format_first_result(state->format) : 0);
    if ((part.kind == IRK_REGION_PART || part.kind == IRK_SUCCESSOR_PART) &&
        irk_part_group(row, part)->arity != IRK_SINGLE &&
        part.position + 1 < irk_groups_of(row, part.kind).count) {
        give_up(state, element, "irkit takes a list of regions or successors only as the last, unlike");
    }
    return true;
}

/* Binds what stands in `type(...)`. */
static bool bind_typed(binder *state, irk_element *element) {
    irk_op_format *format = state->format;
    if (element->kind == IRK_ELEMENT_ALL_OPERANDS || element->kind == IRK_ELEMENT_ALL_RESULTS) {
        bool is_result = element->kind == IRK_ELEMENT_ALL_RESULTS;
        element->position = is_result ? format->all_results : format->all_operands;
    } else if (element->kind == IRK_ELEMENT_VARIABLE && !bind_variable(state, element)) {
        return false;
    } else if (element->kind != IRK_ELEMENT_OPERAND && element->kind != IRK_ELEMENT_RESULT) {
        return refuse(state, element, "only operands and results have types, unlike");
    }
    format->typed_groups |= 1ULL << element->position;
    return true;
}

static void spell_subgroup_sizes(irk_op_format *format, const irk_group *group) {
    irk_part sizes =
        irk_part_find(format->row, irk_string_of(group->subgroup_sizes ? group->subgroup_sizes : ""));
    if (sizes.kind == IRK_SLOT_PART) {
        irk_slot_set_add(&format->spelled, sizes.position);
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
        state->listed_regions |= 1ULL << element->position;
        format->optional_regions |= (uint64_t)element->is_anchor << element->position;
        return true;
    case IRK_ELEMENT_SUCCESSOR:
        /* The parser keeps successors in the order that it meets them. */
        if (element->position != state->next_successor++) {
            give_up(state, element, "irkit takes successors only in their order, unlike");
        }
        return true;
    default:
        return refuse(state, element, "a result may stand only in type(...), unlike");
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

static bool has_signature(const irk_directive *directive, const char *signature) {
    size_t size = strcspn(directive->signature, "+");
    const char repeated[] = {(char)(directive->signature[size] ? directive->signature[size - 1] : '\0'),
                             '\0'};
    return strncmp(signature, directive->signature, size) == 0 &&
           !signature[size + strspn(signature + size, repeated)];
}

/* `*is_named` is set if the table has the name, with whatever arguments. */
static const irk_directive *find_in(const irk_directive *table, size_t count, irk_string name,
                                    const char *signature, bool *is_named) {
    for (size_t i = 0; i < count && table[i].name; i++) {
        if (irk_string_is(name, table[i].name)) {
            *is_named = true;
            if (has_signature(&table[i], signature)) {
                return &table[i];
            }
        }
    }
    return NULL;
}

/* The name that the row's line `directives` gives for one in its format. */
static irk_string meaning_of(const irk_op_definition *row, irk_string name) {
    for (irk_string rest = irk_string_of(row->directives ? row->directives : ""); rest.size;) {
        irk_string meaning = irk_string_split(&rest, ',');
        if (irk_string_equal(irk_string_split(&meaning, '='), name)) {
            return meaning;
        }
    }
    return name;
}

static void find_directive(binder *state, irk_element *custom, const char *signature) {
    static const irk_directive *const shared[] = {irk_common_directives, irk_region_directives,
                                                  irk_size_directives, irk_type_directives};
    const irk_op_definition *row = state->format->row;
    irk_string name = meaning_of(row, custom->text);
    bool is_named = false;
    for (const irk_hook_table *const *table = irk_dialect_tables(state->context, row->file->dialect);
         *table && !custom->directive; table++) {
        custom->directive =
            find_in((*table)->directives, (*table)->directive_count, name, signature, &is_named);
    }
    for (size_t i = 0; i < IRK_COUNT_OF(shared) && !custom->directive; i++) {
        custom->directive = find_in(shared[i], SIZE_MAX, name, signature, &is_named);
    }
    if (!custom->directive) {
        note(state, place_of(state, custom),
             is_named ? "these are not the arguments of the directive" : "irkit has no directive", name,
             irk_string_starts_with(name, "irkit."));
    }
}

static bool is_directive(const irk_element *custom, const char *name) {
    return strcmp(custom->directive->name, name) == 0;
}

/* A body must get its arguments from the directive before it, and their types from there or from its own. */
static const char *follow_names(binder *state, const irk_element *custom) {
    const irk_element *naming = state->naming;
    state->format->has_signature |= is_directive(custom, "irkit.Signature");
    if (irk_name_list_has("irkit.Signature,irkit.Arguments,irkit.Assignments",
                          irk_string_of(custom->directive->name))) {
        state->naming = custom;
    }
    if (!is_directive(custom, "irkit.Body")) {
        return NULL;
    }
    const irk_element *body = custom->first;
    if (body->is_reference || state->format->row->regions.items[body->position].arity != IRK_SINGLE) {
        return "expected a single region for";
    }
    if (naming && is_directive(naming, "irkit.Assignments")) {
        bool has_types =
            body->next && body->next->is_reference && body->next->position == naming->first->position;
        return has_types ? NULL : "expected ref(type(...)) of the assigned operands behind the region of";
    }
    const irk_element *named = naming ? naming->first : NULL;
    while (named && named->next) {
        named = named->next;
    }
    return named && named->position == body->position && !body->next
               ? NULL
               : "expected a directive that names the arguments of its region before";
}

static bool bind_custom(binder *state, irk_element *custom) {
    irk_op_format *format = state->format;
    char signature[IRK_MAX_DIRECTIVE_ARGUMENTS + 1] = {0};
    uint32_t count = 0;
    for (irk_element *argument = custom->first; argument; argument = argument->next) {
        if (argument->kind != IRK_ELEMENT_STRING && !bind(state, argument)) {
            return false;
        }
        if (argument->kind == IRK_ELEMENT_REGION && custom->is_anchor) {
            format->optional_regions |= 1ULL << argument->position;
        }
        signature[IRK_MIN(count, IRK_MAX_DIRECTIVE_ARGUMENTS - 1U)] =
            (char)(count < IRK_MAX_DIRECTIVE_ARGUMENTS ? signature_letter(argument) : '?');
        count++;
    }
    find_directive(state, custom, signature);
    if (!custom->directive) {
        return true;
    }
    format->has_naming_directive |= strpbrk(signature, "orb") != NULL;
    if (custom->directive->name_arguments) {
        format->name_arguments = custom->directive->name_arguments;
    }
    const char *misfit = custom->directive->check ? custom->directive->check(format, custom->first) : NULL;
    misfit = misfit ? misfit : follow_names(state, custom);
    return !misfit || refuse(state, custom, misfit);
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
        return bind_variable(state, element) && (element->is_reference || list_variable(state, element));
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
        bool is_bound = element->first->next ? refuse(state, element, "expected one argument of")
                                             : bind_typed(state, element->first);
        element->position = element->first->position;
        return is_bound;
    }
    case IRK_ELEMENT_FUNCTIONAL_TYPE:
        if (!element->first->next || element->first->next->next) {
            return refuse(state, element, "expected two arguments of");
        }
        return bind_typed(state, element->first) && bind_typed(state, element->first->next);
    case IRK_ELEMENT_ALL_OPERANDS:
        element->kind = IRK_ELEMENT_OPERAND;
        element->position = format->all_operands;
        format->lists_all_operands = true;
        return true;
    case IRK_ELEMENT_ALL_REGIONS:
        state->listed_regions = UINT64_MAX;
        return true;
    case IRK_ELEMENT_ALL_SUCCESSORS:
        state->next_successor = format->row->successors.count;
        return true;
    default:
        return refuse(state, element, "the format of an op cannot have, in this place,");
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

static void require_listed(binder *state, irk_groups groups, uint64_t listed) {
    for (uint32_t i = 0; i < groups.count; i++) {
        if (!((listed >> i) & 1U)) {
            note(state, state->format->row->format.data, "the format has no place for", groups.items[i].name,
                 true);
        }
    }
}

irk_op_format irk_format_start(const irk_op_definition *row) {
    return (irk_op_format){
        .row = row,
        .all_operands = row->operands.count,
        .all_results = row->operands.count + 1 + row->results.count,
        .operand_segments = irk_segments_slot(row, IRK_OPERAND_PART),
        .result_segments = irk_segments_slot(row, IRK_RESULT_PART),
        .terminator = irk_string_of(row->implicit_terminator ? row->implicit_terminator : ""),
    };
}

bool irk_format_bind(irk_op_format *format, irk_context *context, irk_arena *arena, irk_format_fault *fault) {
    const irk_op_definition *row = format->row;
    irk_element *elements = irk_format_read_checked(context, arena, row->format, fault);
    binder state = {.format = format, .context = context, .fault = fault};
    if (elements && format->all_results >= IRK_MAX_FORM_GROUPS) {
        give_up(&state, elements, "the op has too many groups of operands and results");
        return false;
    }
    if (!elements || !bind(&state, elements)) {
        return false;
    }
    require_listed(&state, row->operands, format->lists_all_operands ? UINT64_MAX : state.listed_groups);
    require_listed(&state, row->regions, state.listed_regions);
    require_listed(&state, row->successors,
                   state.next_successor < IRK_MAX_GROUPS ? (1ULL << state.next_successor) - 1 : UINT64_MAX);
    if (fault->cause) {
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
    return true;
}

void irk_directive_list_arguments(const irk_element *custom, const irk_element **arguments) {
    IRK_FOR_EACH_ELEMENT(argument, custom) {
        *arguments++ = argument;
    }
}
