/* The custom form of one kind of op, compiled. Each parser and each printer has its own, so what it remembers
 * from op to op needs no lock. */
#ifndef IRK_IR_TEXT_FORMAT_OP_FORMAT_H
#define IRK_IR_TEXT_FORMAT_OP_FORMAT_H

#include "ir/text/format/form.h"

enum {
    IRK_REMEMBERED_CASES = 16,
};

typedef struct {
    const irk_slot *row;
    irk_type value_type;  /* The type that goes without saying, or none. */
    irk_attribute usual;  /* What the slot means if the text leaves it out, or none. */
    irk_attribute fitted; /* The last value that was found to fit. */
    irk_attribute *cases; /* For an enum, the attributes of the smallest values once they were made. */
} irk_slot_format;

typedef enum {
    IRK_RULE_FIXED,
    IRK_RULE_SAME,
    IRK_RULE_OF_SLOT,
    IRK_RULE_DERIVED,
    IRK_RULE_LIST, /* Gives the number of values and a type for each, as if they were written. */
} irk_type_rule_kind;

/* How to get the type of a group that the text does not give. */
typedef struct {
    irk_type_rule_kind kind;
    uint32_t target;
    uint32_t source; /* A group, or a slot. */
    const struct irk_derivation *derivation;
    irk_type input;  /* What `output` was last derived from. */
    irk_type output; /* Also the fixed type. */
} irk_type_rule;

/* Groups are numbered: the operand groups, one for all operands, the result groups, one for all results. */
typedef struct irk_op_format {
    irk_module *module;
    const irk_op_kind *kind;
    const irk_op_definition *row;
    const irk_op_hooks *form;
    const irk_element *elements; /* NULL for a form that is written by hand. */
    irk_slot_format *slots;
    irk_type_rule *rules; /* Each comes after those that it depends on. */
    uint32_t rule_count;
    uint32_t all_operands;
    uint32_t all_results;
    uint32_t operand_segments; /* A slot, or IRK_NO_SLOT. */
    uint32_t result_segments;
    uint64_t typed_groups;      /* A bit for each group whose types the text gives. */
    uint64_t optional_regions;  /* A bit for each region that the text leaves out if it is empty. */
    irk_slot_set spelled;       /* The slots that the attribute dictionary leaves out. */
    uint32_t fitted_properties; /* Those of the last op whose slots fitted, and their node; or NULL. */
    const irk_node *fitted_slots;
    const char *elided_names; /* The last list for irk_print_attributes_except, and its slots; or NULL. */
    irk_slot_set elided_slots;
    void (*name_arguments)(irk_printer *printer, irk_region region); /* A directive's, or NULL. */
    irk_string terminator;                                           /* The implicit one, or empty. */
    bool has_naming_directive; /* One that is given operands, regions or blocks. */
    bool lists_all_operands;
    bool infers_results;
    bool has_attributes;
    bool has_properties;
    bool has_signature; /* The text may not give the name and the type of the function a second time. */
    bool is_simple;     /* Its groups are single and are spelled one by one, it has no region, and needs no
                           inference. */
    bool has_single_groups; /* Every operand and result group has one value. */
} irk_op_format;

static inline bool irk_format_gives_types(const irk_op_format *format, uint32_t group) {
    return (format->typed_groups >> group) & 1U;
}

static inline uint32_t irk_format_first_result(const irk_op_format *format) {
    return format->all_operands + 1;
}

/* The row of a group; NULL for all operands and all results. */
static inline const irk_group *irk_format_group(const irk_op_format *format, uint32_t group) {
    if (group < format->all_operands) {
        return &format->row->operands.items[group];
    }
    bool is_result = group > format->all_operands && group < format->all_results;
    return is_result ? &format->row->results.items[group - irk_format_first_result(format)] : NULL;
}

static inline irk_arity irk_format_arity(const irk_op_format *format, uint32_t group) {
    const irk_group *row = irk_format_group(format, group);
    return row ? row->arity : IRK_VARIADIC;
}

static inline irk_storage irk_form_storage(const irk_op_format *format, const irk_element *slot) {
    return format->row->slots[slot->position].storage;
}

/* As irk_form_value and irk_form_type, by the number of a group. */
static inline irk_value irk_form_group_value(const irk_form_writer *writer, uint32_t group,
                                             uint32_t position) {
    irk_span span = writer->groups[group];
    irk_body *body = writer->op.body;
    const irk_op_row *row = irk_op_row_of(writer->op);
    if (position >= span.count) {
        return (irk_value){body, 0};
    }
    return (irk_value){body, group > writer->format->all_operands
                                 ? row->first_result + span.start + position
                                 : body->rows.operands.items[row->first_operand + span.start + position]};
}

static inline irk_type irk_form_group_type(const irk_form_writer *writer, uint32_t group, uint32_t position) {
    return irk_value_row_of(irk_form_group_value(writer, group, position))->type;
}

static inline bool irk_form_group_has_type(const irk_form_writer *writer, uint32_t group, irk_type type) {
    for (uint32_t i = 0; i < writer->groups[group].count; i++) {
        irk_type actual = irk_form_group_type(writer, group, i);
        if (actual.id != type.id && !irk_type_equal(writer->module, actual, type)) {
            return false;
        }
    }
    return true;
}

/* The fields that follow from the row alone. */
irk_op_format irk_format_start(const irk_op_definition *row);

/* Reads the row's format into `arena`, resolves its names, and makes it the format's. It needs no module. */
bool irk_format_bind(irk_op_format *format, irk_context *context, irk_arena *arena, irk_format_fault *fault);

/* Finds a rule for each group whose types are not written; `rules` has room for one each. False if a type
 * follows from nothing. */
bool irk_format_plan_types(irk_op_format *format);

/* The type that a rule gives, or none. `source` is the type of its group or its slot. */
irk_type irk_type_rule_derive(const irk_op_format *format, irk_type_rule *rule, irk_type source);

static inline irk_type irk_type_rule_apply(const irk_op_format *format, irk_type_rule *rule,
                                           irk_type source) {
    if (rule->kind == IRK_RULE_SAME || rule->kind == IRK_RULE_OF_SLOT) {
        return source;
    }
    bool is_known = rule->kind == IRK_RULE_FIXED || source.id == rule->input.id;
    return is_known ? rule->output : irk_type_rule_derive(format, rule, source);
}

/* For IRK_RULE_LIST: how many values the target has, or -1; and the type of one. `source` is the type at the
 * same position if the rule copies a list, and else the first. */
int64_t irk_list_rule_count(const irk_op_format *format, const irk_type_rule *rule, irk_type source,
                            uint32_t source_count);
irk_type irk_list_rule_type(const irk_op_format *format, const irk_type_rule *rule, irk_type source,
                            uint32_t position);

/* Divides `all`, the operands or the results, among the groups of their kind. False if their number or the
 * segment sizes do not fit the row. */
bool irk_format_divide(const irk_op_format *format, irk_part_kind kind, const irk_node *slots, irk_span all,
                       irk_span *groups);

/* Appends the result types that the row or a hook gives. */
bool irk_format_infer_results(const irk_op_format *format, const irk_value *operands, uint32_t operand_count,
                              const irk_node *slots, irk_type_vector *results);

/* Parses the elements, and then works out the op's operands and result types. */
void irk_format_parse(irk_parser *parser, irk_op_format *format);
void irk_format_resolve(irk_form_reader *reader);

/* Fills in the rest of a writer that has its op and format. False if the custom form would lose or change a
 * part of the op. */
bool irk_format_fit(irk_form_writer *writer);
bool irk_format_print(const irk_form_writer *writer);

/* Whether the next token starts a value of the slot. */
bool irk_slot_starts_here(irk_parser *parser, const irk_slot_format *slot, bool is_qualified);

/* Whether the slot's spelling in a format reads back as `value`. */
bool irk_slot_fits(irk_module *module, irk_slot_format *slot, irk_attribute value);

/* Lists the arguments of a custom element, which has at most IRK_MAX_DIRECTIVE_ARGUMENTS. */
void irk_directive_list_arguments(const irk_element *custom, const irk_element **arguments);

#endif
