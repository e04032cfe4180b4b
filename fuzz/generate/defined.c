/* What keeps a program free of undefined behaviour, and its answer the same under every correct compiler. */
#include "fuzz/generate/generator.h"
#include "ir/definitions/facts.h"

enum {
    PREDICATE_ORDERED_AT_LEAST = 3,
    PREDICATE_ORDERED_LESS = 4,
    PREDICATE_ORDERED = 7,
};

static uint32_t element_width(irk_module *module, irk_type type) {
    return irk_type_width(module, irk_type_element(module, type));
}

/* Without a lowering in MLIR 22 there would be nothing to compare an answer with. */
static bool lacks_lowering(irk_module *module, irk_string name, irk_type operand) {
    return irk_string_is(name, "math.isinf") || irk_string_is(name, "math.isnormal") ||
           (irk_string_is(name, "arith.addui_extended") &&
            irk_type_kind(module, irk_type_element(module, operand)) == IRK_TYPE_INDEX);
}

bool irk_can_be_defined(irk_module *module, const irk_op_definition *row, irk_type operand) {
    bool divides_signed = irk_facts_condition(row->facts, IRK_IF_SIGNED_DIVISOR) != NULL;
    return !row->facts->has_open_answer && !lacks_lowering(module, row->name, operand) &&
           !(divides_signed && element_width(module, operand) <= 1);
}

/* `value` where it compares so with `other`, and zero elsewhere. */
static irk_value zero_unless(irk_generator *generator, irk_value value, int64_t predicate, irk_value other) {
    irk_module *module = generator->module;
    irk_type type = irk_value_type(value);
    irk_type flags = irk_type_with_element(module, type, irk_integer_type(module, 1, IRK_SIGNLESS));
    irk_attribute how = irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), predicate);
    irk_value holds = irk_emit_value(generator, "arith.cmpf",
                                     (irk_op_parts){IRK_OPERANDS(value, other), IRK_RESULTS(flags),
                                                    IRK_ATTRIBUTES(IRK_NAMED("predicate", how))});
    irk_value zero = irk_emit_bits(generator, type, 0);
    return irk_emit_value(generator, "arith.select",
                          (irk_op_parts){IRK_OPERANDS(holds, value, zero), IRK_RESULTS(type)});
}

static irk_value fit_float(irk_generator *generator, irk_value value, uint32_t width) {
    irk_module *module = generator->module;
    irk_type type = irk_value_type(value);
    const irk_node *element = irk_type_node(module, irk_type_element(module, type));
    if (element->kind != IRK_TYPE_FLOAT) {
        return value;
    }
    const irk_float_layout *layout = irk_float_layout_of((irk_float_format)element->numbers[0]);
    uint64_t limit = ((uint64_t)layout->bias + width - 1) << (layout->precision - 1U);
    value = zero_unless(generator, value, PREDICATE_ORDERED_AT_LEAST, irk_emit_bits(generator, type, 0));
    return zero_unless(generator, value, PREDICATE_ORDERED_LESS, irk_emit_bits(generator, type, limit));
}

static irk_value combine(irk_generator *generator, const char *name, irk_value value, uint64_t number) {
    return irk_emit_binary(generator, name, value, irk_emit_bits(generator, irk_value_type(value), number));
}

void irk_guard_operands(irk_generator *generator, const irk_op_definition *row, irk_value *operands,
                        irk_type result) {
    uint32_t width = element_width(generator->module, result);
    const irk_condition *signed_divisor = irk_facts_condition(row->facts, IRK_IF_SIGNED_DIVISOR);
    const irk_condition *nonzero = irk_facts_condition(row->facts, IRK_IF_NONZERO);
    if (signed_divisor) {
        irk_value *divisor = &operands[signed_divisor->parts[0].position];
        bool is_negative = irk_one_in(generator->choices, 2); /* -1 would overflow the least number. */
        *divisor = is_negative ? combine(generator, "arith.minsi", *divisor, (uint64_t)-2)
                               : combine(generator, "arith.maxsi", *divisor, 1);
    } else if (nonzero) {
        irk_value *operand = &operands[nonzero->parts[0].position];
        *operand = combine(generator, "arith.maxui", *operand, 1);
    } else if (row->facts->poison == IRK_POISON_SHIFT) {
        operands[1] = combine(generator, "arith.remui", operands[1], width);
    } else if (row->facts->poison == IRK_POISON_CONVERSION) {
        operands[0] = fit_float(generator, operands[0], width);
    }
}

static irk_value convert(irk_generator *generator, const char *name, irk_value value, irk_type type) {
    return irk_emit_value(generator, name, (irk_op_parts){IRK_OPERANDS(value), IRK_RESULTS(type)});
}

/* An i64 that stands for the value, or for one of its elements. */
static irk_value observe(irk_generator *generator, irk_value value) {
    irk_module *module = generator->module;
    irk_type word = irk_integer_type(module, 64, IRK_SIGNLESS);
    irk_type type = irk_value_type(value);
    irk_type element = irk_type_element(module, type);
    uint32_t width = irk_type_width(module, element);
    if (irk_type_kind(module, type) == IRK_TYPE_VECTOR) {
        int64_t lane = irk_choose(generator->choices, (uint32_t)irk_type_dimension(module, type, 0));
        irk_attribute position = irk_dense_array_attribute(module, 64, &lane, 1);
        value = irk_emit_value(generator, "vector.extract",
                               (irk_op_parts){IRK_OPERANDS(value), IRK_RESULTS(element),
                                              IRK_ATTRIBUTES(IRK_NAMED("static_position", position))});
    }
    if (irk_type_kind(module, element) == IRK_TYPE_INDEX) {
        return convert(generator, "arith.index_cast", value, word);
    }
    if (irk_type_kind(module, element) == IRK_TYPE_FLOAT) {
        value = zero_unless(generator, value, PREDICATE_ORDERED, value);
        value = convert(generator, "arith.bitcast", value, irk_integer_type(module, width, IRK_SIGNLESS));
    }
    return width < 64 ? convert(generator, "arith.extui", value, word) : value;
}

irk_value irk_emit_checksum(irk_generator *generator) {
    irk_module *module = generator->module;
    irk_value sum = irk_emit_bits(generator, irk_integer_type(module, 64, IRK_SIGNLESS), 0x100000001B3U);
    irk_value factor = sum;
    for (uint32_t i = 0; i < generator->scope.count; i++) {
        irk_value value = generator->scope.items[i];
        if (!irk_value_is_used(value) && irk_type_kind(module, irk_value_type(value)) != IRK_TYPE_MEMREF) {
            irk_value mixed = irk_emit_binary(generator, "arith.xori", sum, observe(generator, value));
            sum = irk_emit_binary(generator, "arith.muli", mixed, factor);
        }
    }
    return sum;
}
