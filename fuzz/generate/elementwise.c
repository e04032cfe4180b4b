/* Ops that work element by element. Their definition rows say which there are and what they take. */
#include "fuzz/generate/generator.h"
#include "ir/analysis/infer.h"
#include "ir/definitions/constraint.h"
#include "ir/definitions/file.h"
#include "ir/support/context.h"

enum {
    MOST_GROUPS = 3,
    MOST_SLOTS = 4,
    MOST_TRIES = 8,
};

typedef struct {
    IRK_VECTOR(const irk_op_definition *) rows; /* Those of arith come first. */
    uint32_t arith_count;
    bool is_complete;
} catalog;

typedef struct {
    const irk_op_definition *row;
    irk_type operand_types[MOST_GROUPS];
    irk_type result_types[MOST_GROUPS];
    irk_named_attribute attributes[MOST_SLOTS];
    uint32_t attribute_count;
} plan;

static bool are_single(irk_groups groups) {
    bool all = groups.count && groups.count <= MOST_GROUPS;
    for (uint32_t i = 0; i < groups.count; i++) {
        all = all && groups.items[i].arity == IRK_SINGLE;
    }
    return all;
}

static bool is_elementwise(const irk_op_definition *row) {
    return row && (row->traits & (IRK_TRAIT_ELEMENTWISE | IRK_TRAIT_CAST)) && are_single(row->operands) &&
           are_single(row->results) && row->slot_count <= MOST_SLOTS;
}

static void list_rows(irk_context *context, catalog *list, const char *dialect) {
    const irk_dialect *built_in = irk_dialect_find(context, irk_string_of(dialect));
    if (!built_in) {
        return;
    }
    irk_definition_file file = {.name = dialect, .text = irk_string_of(built_in->definitions)};
    bool is_indexed = irk_definition_file_index(context, &file) == IRK_OK;
    for (uint32_t i = 0; is_indexed && i < file.records.count; i++) {
        const irk_record *record = &file.records.items[i];
        if (record->kind == IRK_OP_RECORD && !record->earlier) {
            const irk_op_definition *row = irk_definition_find(context, record->name, IRK_NEWEST_RELEASE);
            if (is_elementwise(row)) {
                (void)irk_vector_push(context, &list->rows, row);
            }
        }
    }
    irk_definition_file_free(context, &file);
}

static void free_catalog(irk_context *context, void *list) {
    irk_vector_free(context, &((catalog *)list)->rows);
}

static const catalog *catalog_of(irk_module *module) {
    static const char key = 0;
    catalog *list = irk_context_attachment(module->context, &key, sizeof *list, free_catalog);
    if (list && !list->is_complete) {
        list->rows.count = 0;
        list_rows(module->context, list, "arith");
        list->arith_count = list->rows.count;
        list_rows(module->context, list, "math");
        list->is_complete = irk_module_status(module) == IRK_OK;
    }
    return list;
}

const irk_op_definition *irk_pick_row(irk_module *module, irk_choices *choices, uint32_t dialects) {
    const catalog *list = catalog_of(module);
    if (!list || !list->rows.count) {
        return NULL;
    }
    bool takes_math = (dialects & IRK_USES_MATH) && irk_one_in(choices, 2);
    const irk_op_definition *row =
        list->rows.items[irk_choose(choices, takes_math ? list->rows.count : list->arith_count)];
    const irk_op_kind *kind = irk_module_op_kind(module, row->name);
    return kind && kind->definition ? row : NULL;
}

/* Draws a type that the group allows, with the shape of `first` if that is not none. */
static irk_type draw_type(irk_generator *generator, const irk_group *group, irk_type first) {
    irk_module *module = generator->module;
    for (uint32_t i = 0; i < MOST_TRIES; i++) {
        irk_type type = irk_pick_type(generator);
        if (first.id) {
            type = irk_type_with_element(module, first, irk_type_element(module, type));
        }
        if (irk_constraint_allows(module, group->constraint, irk_type_node(module, type))) {
            return type;
        }
    }
    return (irk_type){0};
}

static bool draw_types(irk_generator *generator, plan *op, irk_groups groups, irk_type *types) {
    const irk_attribute no_slots[MOST_SLOTS] = {0};
    for (uint32_t i = 0; i < groups.count; i++) {
        if (!types[i].id) {
            types[i] = draw_type(generator, &groups.items[i], op->operand_types[0]);
            irk_complete_group_types(generator->module, op->row, no_slots, op->operand_types,
                                     op->result_types);
        }
        if (!types[i].id) {
            return false;
        }
    }
    return true;
}

/* Optional slots are flags that promise something about the operands, and older releases lack many. */
static void draw_attributes(irk_generator *generator, plan *op) {
    bool takes_flags = !generator->is_defined && generator->release == IRK_NEWEST_RELEASE;
    for (uint32_t i = 0; i < op->row->slot_count; i++) {
        const irk_slot *slot = &op->row->slots[i];
        if (slot->encoding == IRK_SLOT_REQUIRED || (takes_flags && irk_one_in(generator->choices, 4))) {
            irk_attribute value = irk_random_slot_value(generator->module, generator->choices, slot);
            op->attributes[op->attribute_count] = (irk_named_attribute){slot->name, value};
            op->attribute_count += value.id != 0;
        }
    }
}

static irk_op_parts parts_of(const plan *op, const irk_value *operands) {
    return (irk_op_parts){.operands = operands,
                          .operand_count = op->row->operands.count,
                          .result_types = op->result_types,
                          .result_count = op->row->results.count,
                          .attributes = op->attributes,
                          .attribute_count = op->attribute_count};
}

/* Rules such as "the result is wider" are in no row, so the verifier is asked about a sample. */
static bool is_valid(irk_generator *generator, const plan *op) {
    irk_value operands[MOST_GROUPS] = {0};
    for (uint32_t i = 0; i < op->row->operands.count; i++) {
        operands[i] = irk_placeholder_create(generator->builder.position.block.body, op->operand_types[i]);
    }
    irk_op sample = irk_build(&generator->builder, op->row->name.data, parts_of(op, operands));
    if (!sample.index) {
        return false;
    }
    irk_silence silence = irk_silence_begin(generator->module->context);
    bool passes = irk_check_op(&generator->checker, sample) == IRK_OK;
    irk_silence_end(silence);
    return irk_op_erase(sample) && passes;
}

static bool draw_plan(irk_generator *generator, plan *op) {
    irk_module *module = generator->module;
    *op = (plan){.row = irk_pick_row(module, generator->choices, generator->dialects)};
    if (!op->row || !irk_release_has(generator, op->row->name.data) ||
        ((op->row->traits & IRK_TRAIT_CAST) && irk_module_release(module) != IRK_NEWEST_RELEASE)) {
        return false; /* The verifier knows the rules of casts for the newest release only. */
    }
    if (!draw_types(generator, op, op->row->operands, op->operand_types) ||
        !draw_types(generator, op, op->row->results, op->result_types) ||
        (generator->is_defined && !irk_can_be_defined(module, op->row, op->operand_types[0]))) {
        return false;
    }
    draw_attributes(generator, op);
    return is_valid(generator, op);
}

bool irk_add_elementwise(irk_generator *generator) {
    plan op;
    for (uint32_t tries = 0; tries < MOST_TRIES; tries++) {
        if (!draw_plan(generator, &op)) {
            continue;
        }
        irk_value operands[MOST_GROUPS] = {0};
        for (uint32_t i = 0; i < op.row->operands.count; i++) {
            operands[i] = irk_pick_value(generator, op.operand_types[i]);
        }
        if (generator->is_defined) {
            irk_guard_operands(generator, op.row, operands, op.result_types[0]);
        }
        irk_emit_into_scope(generator, op.row->name.data, parts_of(&op, operands));
        return true;
    }
    return false;
}
