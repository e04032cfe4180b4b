/* The types that a custom form leaves out. Parsing supplies them by the same rules that printing checks. */
#include "ir/analysis/infer.h"
#include "ir/definitions/derivation.h"
#include "ir/entries/spelling.h"
#include "ir/text/format/op_format.h"

#define NO_GROUP UINT32_MAX

enum {
    USUAL_OPERAND_COUNT = 8,
};

typedef struct {
    irk_op_format *format;
    uint64_t known;
    bool takes_any_source; /* Not only a group that is sure to have a value. */
} planner;

static bool is_known(const planner *plan, uint32_t group) {
    return (plan->known >> group) & 1U;
}

static bool is_source(const planner *plan, uint32_t group) {
    const irk_group *row = irk_format_group(plan->format, group);
    return row && is_known(plan, group) && (plan->takes_any_source || row->arity == IRK_SINGLE);
}

static uint32_t group_of_part(const irk_op_format *format, irk_part part) {
    if (part.kind == IRK_RESULT_PART) {
        return irk_format_first_result(format) + part.position;
    }
    return part.kind == IRK_OPERAND_PART ? part.position : NO_GROUP;
}

/* Adds the rule unless its target is settled, or is results whose number only their types could tell. */
static void add_rule(planner *plan, irk_type_rule rule) {
    irk_op_format *format = plan->format;
    const irk_group *target = irk_format_group(format, rule.target);
    if (!target || is_known(plan, rule.target)) {
        return;
    }
    if (rule.kind == IRK_RULE_LIST) {
        format->typed_groups |= 1ULL << rule.target;
    } else if (format->elements && rule.target > format->all_operands && target->arity != IRK_SINGLE) {
        return;
    }
    plan->known |= 1ULL << rule.target;
    format->rules[format->rule_count++] = rule;
}

static void follow(planner *plan, const irk_relation *relation, irk_part from, irk_part to) {
    irk_type_rule rule = {.target = group_of_part(plan->format, to), .derivation = relation->derivation};
    if (from.kind == IRK_SLOT_PART && relation->kind == IRK_SAME_TYPE) {
        rule.kind = IRK_RULE_OF_SLOT;
        rule.source = from.position;
        add_rule(plan, rule);
    } else if (is_source(plan, group_of_part(plan->format, from))) {
        rule.kind = relation->kind == IRK_SAME_TYPE ? IRK_RULE_SAME : IRK_RULE_DERIVED;
        rule.kind = irk_relation_is_positional(plan->format->row, relation) ? IRK_RULE_LIST : rule.kind;
        rule.source = group_of_part(plan->format, from);
        add_rule(plan, rule);
    }
}

/* Gives each group before `end` the type of the first known one. */
static void spread(planner *plan, uint32_t end) {
    uint32_t source = 0;
    while (source < end && !is_source(plan, source)) {
        source++;
    }
    for (uint32_t target = 0; target < end && source < end; target++) {
        add_rule(plan, (irk_type_rule){.kind = IRK_RULE_SAME, .source = source, .target = target});
    }
}

static void follow_relations(planner *plan) {
    const irk_op_format *format = plan->format;
    const irk_op_definition *row = format->row;
    for (uint32_t found = UINT32_MAX; found != format->rule_count;) {
        found = format->rule_count;
        if (row->traits & (IRK_TRAIT_SAME_TYPES | IRK_TRAIT_SAME_TYPE_OPERANDS)) {
            bool has_results = (row->traits & IRK_TRAIT_SAME_TYPES) != 0;
            spread(plan, has_results ? format->all_results : format->all_operands);
        }
        for (uint32_t i = 0; i < row->relation_count; i++) {
            const irk_relation *relation = &row->relations[i];

            if (relation->kind == IRK_SAME_TYPE ||
                (relation->derivation && !relation->derivation->allows_i1)) {
                follow(plan, relation, relation->source, relation->target);
            }
            if (relation->kind == IRK_SAME_TYPE) {
                follow(plan, relation, relation->target, relation->source);
            }
        }
    }
}

static void fix_types(planner *plan) {
    irk_op_format *format = plan->format;
    for (uint32_t group = 0; group < format->all_results; group++) {
        const irk_group *row = irk_format_group(format, group);
        if (row && row->fixed_type && !is_known(plan, group)) {
            irk_type type = irk_type_of_text(format->module, row->fixed_type);
            add_rule(plan, (irk_type_rule){.kind = IRK_RULE_FIXED, .target = group, .output = type});
        }
    }
}

bool irk_format_plan_types(irk_op_format *format) {
    uint64_t operands = (1ULL << format->all_operands) - 1;
    uint64_t results = (1ULL << format->all_results) - (1ULL << irk_format_first_result(format));
    planner plan = {.format = format, .known = format->typed_groups};
    plan.known |= irk_format_gives_types(format, format->all_operands) ? operands : 0;
    plan.known |= irk_format_gives_types(format, format->all_results) ? results : 0;
    bool gives_results = (plan.known & results) != 0;
    if (!format->elements) {
        fix_types(&plan);
        return true;
    }
    fix_types(&plan);
    follow_relations(&plan);
    plan.takes_any_source = true;
    follow_relations(&plan);
    format->infers_results = (plan.known & results) != results;
    bool can_infer = !gives_results && (format->row->traits & IRK_TRAIT_INFERS_TYPES);
    return (plan.known & operands) == operands && (can_infer || !format->infers_results);
}

irk_type irk_type_rule_derive(const irk_op_format *format, irk_type_rule *rule, irk_type source) {
    rule->input = source;
    rule->output =
        source.id ? rule->derivation->type(format->module, irk_type_node(format->module, source), 0) : source;
    return rule->output;
}

int64_t irk_list_rule_count(const irk_op_format *format, const irk_type_rule *rule, irk_type source,
                            uint32_t source_count) {
    return rule->derivation ? rule->derivation->count(format->module, irk_type_node(format->module, source))
                            : source_count;
}

irk_type irk_list_rule_type(const irk_op_format *format, const irk_type_rule *rule, irk_type source,
                            uint32_t position) {
    return rule->derivation
               ? rule->derivation->type(format->module, irk_type_node(format->module, source), position)
               : source;
}

bool irk_format_divide(const irk_op_format *format, irk_part_kind kind, const irk_node *slots, irk_span all,
                       irk_span *groups) {
    irk_groups rows = kind == IRK_OPERAND_PART ? format->row->operands : format->row->results;
    uint32_t segments = kind == IRK_OPERAND_PART ? format->operand_segments : format->result_segments;
    irk_attribute sizes = irk_node_attribute(slots, segments);
    /* The text would not tell that an empty recent group is listed. */
    bool is_unlisted = rows.count && rows.items[rows.count - 1].is_recent &&
                       !irk_array_integer(format->module, sizes, rows.count - 1);
    if (segments != IRK_NO_SLOT && irk_attribute_count(format->module, sizes) != rows.count - is_unlisted) {
        return false;
    }
    uint32_t used = 0;
    for (uint32_t i = 0; i < rows.count; i++) {
        irk_arity arity = rows.items[i].arity;
        int64_t count = 1;
        if (segments != IRK_NO_SLOT) {
            count = irk_array_integer(format->module, sizes, i);
        } else if (arity != IRK_SINGLE) {
            count = irk_part_span(format->module, format->row, slots, (irk_part){kind, i}, all.count).count;
        }
        if (count < (arity == IRK_SINGLE) || count > all.count - used ||
            (count > 1 && arity != IRK_VARIADIC)) {
            return false;
        }
        groups[i] = (irk_span){all.start + used, (uint32_t)count};
        used += (uint32_t)count;
    }
    return used == all.count;
}

bool irk_format_infer_results(const irk_op_format *format, const irk_value *operands, uint32_t operand_count,
                              const irk_node *slots, irk_type_vector *results) {
    irk_context *context = format->module->context;
    irk_type room[USUAL_OPERAND_COUNT];
    irk_type *types =
        operand_count > USUAL_OPERAND_COUNT ? irk_allocate(context, operand_count, sizeof *types) : room;
    if (!types) {
        return false;
    }
    for (uint32_t i = 0; i < operand_count; i++) {
        types[i] = irk_value_type(operands[i]);
    }
    irk_signature signature = {format->module, format->kind, types, operand_count, slots};
    irk_status status = irk_infer_result_types(&signature, results);
    irk_free(context, types == room ? NULL : types);
    return status == IRK_OK;
}
