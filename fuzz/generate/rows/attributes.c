/* Draws attributes for slots, and a dialect's own attributes and types from their records. */
#include "fuzz/generate/rows/plan.h"
#include "ir/entries/affine.h"
#include "ir/entries/parameters.h"
#include "ir/ops/slots.h"

enum {
    MOST_TRIES = 6,
    MOST_ELEMENTS = 32,
    MOST_ENTRY_DEPTH = 12, /* Counted together with the sketches around it. */
    MOST_EXPRESSION_DEPTH = 2,
};

static const irk_conjunction anything = {0};

static int64_t small_number(irk_choices *choices) {
    static const int64_t numbers[] = {0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 4, 4, 8, 16, -1};
    return IRK_CHOOSE_FROM(choices, numbers);
}

typedef struct {
    irk_affine_builder builder;
    irk_choices *choices;
    uint32_t dimension_count;
    uint32_t symbol_count;
} expression_source;

static irk_affine_expression draw_leaf(expression_source *source) {
    uint32_t input_count = source->dimension_count + source->symbol_count;
    if (!input_count || irk_one_in(source->choices, 8)) {
        return irk_affine_leaf(&source->builder, IRK_AFFINE_CONSTANT, small_number(source->choices));
    }
    uint32_t input = irk_choose(source->choices, input_count);
    return input < source->dimension_count
               ? irk_affine_leaf(&source->builder, IRK_AFFINE_DIMENSION, input)
               : irk_affine_leaf(&source->builder, IRK_AFFINE_SYMBOL, input - source->dimension_count);
}

/* NOLINTBEGIN(misc-no-recursion): each has a limit on its depth. */
static irk_affine_expression draw_expression(expression_source *source, uint32_t depth) {
    static const irk_affine_kind kinds[] = {IRK_AFFINE_ADD,     IRK_AFFINE_ADD, IRK_AFFINE_ADD,
                                            IRK_AFFINE_MUL,     IRK_AFFINE_MOD, IRK_AFFINE_FLOOR_DIV,
                                            IRK_AFFINE_CEIL_DIV};
    irk_choices *choices = source->choices;
    if (!depth || irk_one_in(choices, 2)) {
        return draw_leaf(source);
    }
    irk_affine_kind kind = IRK_CHOOSE_FROM(choices, kinds);
    irk_affine_expression left = draw_expression(source, depth - 1);
    irk_affine_expression right = 0;
    if (kind == IRK_AFFINE_ADD && !irk_one_in(choices, 3)) {
        right = draw_expression(source, depth - 1);
    } else if (source->symbol_count && irk_one_in(choices, 6)) {
        right =
            irk_affine_leaf(&source->builder, IRK_AFFINE_SYMBOL, irk_choose(choices, source->symbol_count));
    } else {
        int64_t number = irk_one_in(choices, 8) ? small_number(choices) : 2 + (int64_t)irk_choose(choices, 7);
        right = irk_affine_leaf(&source->builder, IRK_AFFINE_CONSTANT, number);
    }
    return irk_affine_binary(&source->builder, kind, left, right);
}

irk_attribute irk_draw_affine(irk_sketch *sketch, irk_entry_kind kind, uint32_t dimension_count,
                              uint32_t symbol_count, uint32_t result_count) {
    expression_source source = {
        {.module = sketch->module}, irk_plan_choices(irk_plan_of(sketch)), dimension_count, symbol_count};
    for (uint32_t i = 0; i < result_count; i++) {
        irk_affine_expression result = draw_expression(&source, MOST_EXPRESSION_DEPTH);
        irk_affine_add_result(&source.builder, result,
                              kind == IRK_ATTRIBUTE_INTEGER_SET && irk_draw_one_in(sketch, 3));
    }
    return irk_affine_finish(&source.builder, kind, dimension_count, symbol_count);
}

irk_attribute irk_draw_constant(irk_sketch *sketch, irk_type type) {
    return irk_random_constant(sketch->module, irk_plan_choices(irk_plan_of(sketch)), type);
}

static uint64_t draw_case(irk_plan *plan, const irk_enum *enumeration) {
    irk_choices *choices = irk_plan_choices(plan);
    uint64_t value = 0;
    for (uint32_t i = 0; i < MOST_TRIES && enumeration->case_count; i++) {
        const irk_enum_case *chosen = &enumeration->cases[irk_choose(choices, enumeration->case_count)];
        if (chosen->releases & IRK_RELEASE(plan->generator->release)) {
            value |= chosen->value;
            if (!enumeration->is_bits || !irk_one_in(choices, 4)) {
                break;
            }
        }
    }
    return value;
}

static irk_attribute draw_string(irk_plan *plan) {
    static const char *const words[] = {"a", "b", "name", "x_1"};
    return irk_string_attribute(plan->sketch.module,
                                irk_string_of(IRK_CHOOSE_FROM(irk_plan_choices(plan), words)));
}

static irk_attribute draw_attribute(irk_plan *plan, const irk_conjunction *constraints, irk_entry_kind kind,
                                    irk_type type);

static irk_entry_kind kind_of(irk_storage storage) {
    return storage == IRK_STORES_ELEMENTS ? IRK_ATTRIBUTE_DENSE_ELEMENTS : irk_storage_kind(storage);
}

static int64_t draw_parameter_number(irk_plan *plan, const irk_parameter *parameter) {
    irk_choices *choices = irk_plan_choices(plan);
    if (parameter->enumeration) {
        return (int64_t)draw_case(plan, parameter->enumeration);
    }
    if (parameter->flags & (IRK_PARAMETER_SHAPE | IRK_PARAMETER_DYNAMIC)) {
        return irk_draw_size(&plan->sketch,
                             IRK_DRAW_FILLED |
                                 (parameter->flags & IRK_PARAMETER_DYNAMIC ? 0 : IRK_DRAW_STATIC));
    }
    if (parameter->storage == IRK_STORES_FLOAT) {
        double real = 0.5 * irk_choose(choices, 8);
        int64_t bits = 0;
        memcpy(&bits, &real, sizeof bits);
        return bits;
    }
    return parameter->storage == IRK_STORES_UNIT
               ? 1
               : irk_choose(choices, parameter->storage == IRK_STORES_BOOL ? 2 : 5);
}

static irk_entry draw_parameter_child(irk_plan *plan, const irk_parameter *parameter) {
    irk_module *module = plan->sketch.module;
    if (parameter->definition) {
        return irk_draw_entry(
            plan, irk_entry_definition_find(module->context, irk_string_of(parameter->definition)));
    }
    if (parameter->storage == IRK_STORES_TYPE || (parameter->flags & IRK_PARAMETER_SELF)) {
        return irk_draw_number_type(plan, IRK_ABSENT).id;
    }
    if (parameter->storage == IRK_STORES_BLOB) {
        return irk_blob_value(module, IRK_LITERAL("blob"));
    }
    return draw_attribute(plan, &anything, kind_of(parameter->storage), (irk_type){0}).id;
}

static irk_entry draw_parameter(irk_plan *plan, const irk_parameter *parameter) {
    irk_module *module = plan->sketch.module;
    bool is_list = parameter->flags & IRK_PARAMETER_LIST;
    uint32_t count = is_list ? 1 + irk_draw_below(&plan->sketch, 2) : 1;
    int64_t numbers[2];
    irk_entry children[2];
    for (uint32_t i = 0; i < count; i++) {
        if (irk_parameter_is_number(parameter)) {
            numbers[i] = draw_parameter_number(plan, parameter);
        } else if (!(children[i] = draw_parameter_child(plan, parameter))) {
            return 0;
        }
    }
    if (irk_parameter_is_number(parameter)) {
        return is_list ? irk_numbers_value(module, numbers, count) : irk_number_value(module, numbers[0]);
    }
    return is_list ? irk_list_value(module, children, count) : children[0];
}

static irk_entry draw_parameters(irk_plan *plan, const irk_entry_definition *definition) {
    irk_entry values[IRK_MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < definition->parameter_count; i++) {
        const irk_parameter *parameter = &definition->parameters[i];
        bool may_lack = (parameter->flags & (IRK_PARAMETER_OPTIONAL | IRK_PARAMETER_PAIRS)) ||
                        parameter->has_default || parameter->storage == IRK_STORES_UNIT;
        bool is_wanted = (parameter->releases & IRK_RELEASE(plan->generator->release)) &&
                         !(parameter->flags & IRK_PARAMETER_PAIRS) &&
                         (!may_lack || irk_draw_one_in(&plan->sketch, 3));
        values[i] = is_wanted ? draw_parameter(plan, parameter) : 0;
        if (is_wanted && !may_lack && !values[i]) {
            return 0;
        }
    }
    irk_entry entry = irk_entry_build(plan->sketch.module, definition, values);
    return entry && !irk_entry_fault(plan->sketch.module, entry) ? entry : 0;
}

irk_entry irk_draw_entry(irk_plan *plan, const irk_entry_definition *definition) {
    irk_row_state *state = plan->generator->rows;
    /* A hook's syntax may take only some values of the parameters. */
    if (!definition || !definition->is_structured || (!definition->format && !irk_sole_enum(definition)) ||
        !(definition->releases & IRK_RELEASE(plan->generator->release)) ||
        state->nesting >= MOST_ENTRY_DEPTH) {
        return 0;
    }
    state->nesting += 2;
    irk_entry entry = draw_parameters(plan, definition);
    state->nesting -= 2;
    return entry;
}

static irk_attribute draw_integer(irk_plan *plan, const irk_wish *wish, irk_type type) {
    irk_choices *choices = irk_plan_choices(plan);
    irk_entry_kind kind = irk_type_kind(plan->sketch.module, type);
    int64_t number = wish->is_power_of_two ? 1LL << irk_choose(choices, 7) : small_number(choices);
    if (number < wish->value.least || number > wish->value.most) {
        number = irk_choose_in(choices, wish->value, 4, number);
    }
    return kind == IRK_TYPE_INTEGER || kind == IRK_TYPE_INDEX
               ? irk_integer_attribute(plan->sketch.module, type, number)
               : (irk_attribute){0};
}

static irk_attribute draw_list(irk_plan *plan, const irk_wish *wish, irk_type type) {
    irk_module *module = plan->sketch.module;
    irk_choices *choices = irk_plan_choices(plan);
    int64_t count = irk_choose_in(choices, wish->count, 3, irk_choose(choices, 4));
    uint32_t width = irk_type_width(module, type);
    int64_t numbers[MOST_ELEMENTS];
    irk_attribute elements[MOST_ELEMENTS];
    if (count > MOST_ELEMENTS) {
        return (irk_attribute){0};
    }
    for (int64_t i = 0; i < count; i++) {
        if (wish->kind == IRK_ATTRIBUTE_DENSE_ARRAY) {
            numbers[i] = irk_choose(choices, 4);
        } else if (!(elements[i] = draw_attribute(plan, &wish->each, IRK_ABSENT, (irk_type){0})).id) {
            return (irk_attribute){0};
        }
    }
    if (wish->kind == IRK_ATTRIBUTE_ARRAY) {
        return irk_array_attribute(module, elements, (uint32_t)count);
    }
    bool is_plain = irk_type_kind(module, type) == IRK_TYPE_INTEGER &&
                    (width == 8 || width == 16 || width == 32 || width == 64);
    if (is_plain) {
        return irk_dense_array_attribute(module, width, numbers, (uint32_t)count);
    }
    static const char zeros[MOST_ELEMENTS * sizeof(uint64_t)] = {0};
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_ARRAY,
                    .children = &type.id,
                    .child_count = 1,
                    .numbers = &count,
                    .number_count = 1,
                    .bytes = {zeros, (size_t)count * ((width + 7) / 8)}};
    return (irk_attribute){width == 1 || width == 32 || width == 64 ? irk_intern(module, &key) : 0};
}

/* The type of the attribute, or of its elements; or the one that it holds. */
static irk_type type_for(irk_plan *plan, const irk_wish *wish) {
    irk_module *module = plan->sketch.module;
    if (wish->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS) {
        irk_type wished = wish->type.count ? irk_fresh_type(plan, &wish->type) : (irk_type){0};
        irk_outline outline = irk_outline_of(module, wished);
        if (!outline.kind) {
            return irk_sketch_type(&plan->sketch, "tensor<$ax{$I|$F}>");
        }
        outline.kind = outline.kind == IRK_TYPE_VECTOR ? IRK_TYPE_VECTOR : IRK_TYPE_TENSOR;
        return irk_outline_type(module, &outline);
    }
    if (wish->type.count || wish->kind == IRK_ATTRIBUTE_TYPE) {
        return irk_fresh_type(plan, &wish->type);
    }
    return wish->kind == IRK_ATTRIBUTE_FLOAT ? irk_float_type(module, IRK_F32)
                                             : irk_integer_type(module, 64, IRK_SIGNLESS);
}

static irk_attribute grant(irk_plan *plan, const irk_wish *wish, irk_type type) {
    irk_sketch *sketch = &plan->sketch;
    irk_module *module = sketch->module;
    switch (wish->kind) {
    case IRK_ATTRIBUTE_UNIT:
        return irk_unit_attribute(module);
    case IRK_ATTRIBUTE_INTEGER:
        return draw_integer(plan, wish, type);
    case IRK_ATTRIBUTE_STRING:
        return draw_string(plan);
    case IRK_ATTRIBUTE_SYMBOL_REF:
        return irk_draw_reference(plan);
    case IRK_ATTRIBUTE_TYPE:
        return irk_type_attribute(module, type);
    case IRK_ATTRIBUTE_ARRAY:
    case IRK_ATTRIBUTE_DENSE_ARRAY:
        return draw_list(plan, wish, type);
    case IRK_ATTRIBUTE_DICTIONARY:
        return irk_attribute_of_text(module, irk_draw_one_in(sketch, 2) ? "{}" : "{a = 1}");
    case IRK_ATTRIBUTE_AFFINE_MAP:
    case IRK_ATTRIBUTE_INTEGER_SET:
        return irk_draw_affine(sketch, wish->kind, 1 + irk_draw_below(sketch, 2), 0, 1);
    case IRK_LOCATION_UNKNOWN:
        return irk_unknown_location(module);
    default:
        return irk_draw_constant(sketch, type);
    }
}

/* `kind` and `type` hold where the constraints say nothing. Either may be absent. */
static irk_attribute draw_attribute(irk_plan *plan, const irk_conjunction *constraints, irk_entry_kind kind,
                                    irk_type type) {
    irk_module *module = plan->sketch.module;
    for (uint32_t i = 0; i < MOST_TRIES; i++) {
        irk_wish wish = irk_wish_for(irk_plan_choices(plan), constraints);
        wish.kind = wish.kind ? wish.kind : kind;
        irk_attribute value = {0};
        if (wish.name.size) {
            value.id = irk_draw_entry(plan, irk_entry_definition_find(module->context, wish.name));
        } else {
            value = grant(plan, &wish, type.id ? type : type_for(plan, &wish));
        }
        if (value.id && (wish.name.size || irk_conjunction_holds(module, constraints, value.id))) {
            return value;
        }
    }
    return (irk_attribute){0};
}
/* NOLINTEND(misc-no-recursion) */

irk_attribute irk_plan_draw_slot(irk_plan *plan, const irk_slot *slot, irk_type type) {
    irk_module *module = plan->sketch.module;
    if (slot->definition) {
        return (irk_attribute){irk_draw_entry(plan, slot->definition)};
    }
    if (slot->enumeration) {
        return irk_slot_integer_attribute(module, slot, (int64_t)draw_case(plan, slot->enumeration));
    }
    if (slot->storage == IRK_STORES_BOOL || slot->encoding == IRK_SLOT_NATIVE_BYTE) {
        return irk_bool_attribute(module, irk_draw_one_in(&plan->sketch, 2));
    }
    if (slot->encoding == IRK_SLOT_NATIVE_OPTIONAL_VARINT) {
        return irk_slot_integer_attribute(module, slot, irk_draw_below(&plan->sketch, 4));
    }
    bool has_type = slot->storage == IRK_STORES_INTEGER || slot->storage == IRK_STORES_FLOAT ||
                    slot->storage == IRK_STORES_DENSE_ARRAY;
    type = has_type && slot->value_type ? irk_type_of_text(module, slot->value_type) : type;
    irk_conjunction constraints = irk_conjunction_of(slot->constraint);
    return draw_attribute(plan, &constraints, kind_of(slot->storage), type);
}

/* In MLIR's own dialects, an optional slot that is more than a flag mostly has rules in C++. */
bool irk_plan_may_set(const irk_plan *plan, const irk_slot *slot) {
    const irk_op_definition *row = plan->sketch.row;
    uint32_t release = plan->generator->release;
    const irk_op_definition *older =
        release == IRK_NEWEST_RELEASE ? row
                                      : irk_definition_find(plan->sketch.module->context, row->name, release);
    bool is_flag = slot->enumeration || slot->storage == IRK_STORES_UNIT || slot->storage == IRK_STORES_BOOL;
    return (is_flag || !plan->offer->catalog->is_built_in) && !irk_slot_holds_segments(slot) &&
           !irk_name_list_has(irk_plan_book(plan)->left_out, slot->name) &&
           !irk_name_list_has("arg_attrs,res_attrs,sym_visibility", slot->name) && older &&
           irk_part_find(older, slot->name).kind == IRK_SLOT_PART;
}

irk_attribute irk_redraw_slot(irk_generator *generator, irk_op op, uint32_t position) {
    irk_module *module = generator->module;
    const irk_offer *offer = irk_offer_find(module->context, irk_op_name(op));
    if (!offer || !irk_rows_are_alike(offer->row, irk_op_kind_of(op)->definition)) {
        return (irk_attribute){0};
    }
    irk_plan plan;
    irk_plan_start(&plan, generator, offer);
    const irk_slot *slot = &offer->row->slots[position];
    irk_entry_kind kind = irk_attribute_kind(module, irk_op_slot(op, position));
    if (kind == IRK_ATTRIBUTE_AFFINE_MAP || kind == IRK_ATTRIBUTE_INTEGER_SET) {
        irk_affine old = irk_affine_of(module, irk_op_slot(op, position));
        return irk_draw_affine(&plan.sketch, kind, old.dimension_count, old.symbol_count, old.result_count);
    }
    /* What a guide gives, or shuns, has rules that the verifier may lack. */
    const irk_guide *guide = offer->guide;
    bool is_guided = guide && (guide->draw == irk_sketch_abandon ||
                               (guide->parts && strstr(guide->parts, slot->name.data)));
    return !is_guided && irk_plan_may_set(&plan, slot) ? irk_plan_draw_slot(&plan, slot, (irk_type){0})
                                                       : (irk_attribute){0};
}
