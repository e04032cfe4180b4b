/* Numbers and flags, drawn mostly from where compilers go wrong. */
#include "fuzz/generate/generator.h"
#include "ir/entries/parameters.h"
#include "irkit/text.h"

enum {
    MOST_BITS = 128,
    MOST_ELEMENTS = 16, /* Larger constants are splats. */
};

typedef __uint128_t bits;

static bits ones(uint32_t width) {
    return width >= MOST_BITS ? ~(bits)0 : ((bits)1 << width) - 1;
}

static bits any_bits(irk_choices *choices, uint32_t width) {
    bits low = irk_choose_word(choices, 8);
    return width > 64 ? (bits)irk_choose_word(choices, 8) << 64U | low : low;
}

static bits random_integer(irk_choices *choices, uint32_t width) {
    const bits edges[] = {0, 1, 2, ones(width), ones(width - 1), ~ones(width - 1), width - 1, width};
    switch (irk_choose(choices, 6)) {
    case 0:
        return any_bits(choices, width);
    case 1:
        return ones(irk_choose(choices, width)) + 1;
    case 2:
        return (bits)irk_choose(choices, 32) - 16;
    default:
        return IRK_CHOOSE_FROM(choices, edges);
    }
}

static bits random_float(irk_choices *choices, const irk_float_layout *layout) {
    uint32_t fraction_width = layout->precision - 1U;
    bits one = (bits)layout->bias << fraction_width;
    bits infinity = ones(layout->exponent_bits) << fraction_width;
    bits half_fraction = (ones(fraction_width) + 1) / 2;
    const bits edges[] = {0,
                          1,
                          ones(fraction_width),
                          one,
                          one + 1,
                          one + half_fraction,
                          infinity - 1,
                          infinity,
                          infinity + half_fraction};
    bits sign = irk_one_in(choices, 3) ? ones(layout->width - 1U) + 1 : 0;
    if (irk_one_in(choices, 2)) {
        return sign | IRK_CHOOSE_FROM(choices, edges);
    }
    bits exponent = (bits)layout->bias + irk_choose(choices, 8) - 2;
    bits fraction = (bits)irk_choose(choices, 16) << fraction_width >> 4U;
    return sign | exponent << fraction_width | fraction;
}

/* Returns 0 for a type that has no constants here. Not all bit patterns are f80 numbers. */
static uint32_t width_of_number(irk_module *module, irk_type type) {
    irk_entry_kind kind = irk_type_kind(module, type);
    uint32_t width = irk_type_width(module, type);
    bool is_number = kind == IRK_TYPE_INTEGER || kind == IRK_TYPE_INDEX ||
                     (kind == IRK_TYPE_FLOAT && width % 8 == 0 && width != 80);
    return is_number && width <= MOST_BITS ? width : 0;
}

static bits random_number(irk_module *module, irk_choices *choices, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    if (node->kind == IRK_TYPE_FLOAT) {
        return random_float(choices, irk_float_layout_of((irk_float_format)node->numbers[0]));
    }
    return random_integer(choices, irk_type_width(module, type));
}

/* `count` is 1 or the number of elements. */
static irk_attribute constant_of(irk_module *module, irk_type type, const bits *numbers, uint32_t count) {
    if (!irk_node_is_shaped(irk_type_node(module, type))) {
        const uint64_t words[] = {(uint64_t)numbers[0], (uint64_t)(numbers[0] >> 64U)};
        return irk_bits_attribute(module, type, words, IRK_COUNT_OF(words));
    }
    irk_type element = irk_type_element(module, type);
    uint32_t width = irk_type_width(module, element);
    uint8_t bytes[MOST_ELEMENTS * sizeof(bits)] = {0};
    size_t size = 0;
    if (width == 1) {
        for (uint32_t i = 0; i < (count == 1 ? 8 : count); i++) {
            bytes[i / 8] |= (uint8_t)((numbers[count == 1 ? 0 : i] & 1U) << i % 8);
        }
        size = (count + 7) / 8;
    }
    for (uint32_t i = 0; i < count && width != 1; i++) {
        for (size_t byte = 0; byte < irk_element_size(module, element); byte++) {
            bytes[size++] = (uint8_t)((numbers[i] & ones(width)) >> 8 * byte);
        }
    }
    return irk_dense_elements_attribute(module, type, (irk_string){(const char *)bytes, size});
}

irk_attribute irk_splat_constant(irk_module *module, irk_type type, uint64_t number) {
    return constant_of(module, type, &(bits){number}, 1);
}

irk_attribute irk_random_constant(irk_module *module, irk_choices *choices, irk_type type) {
    irk_entry_kind kind = irk_type_kind(module, type);
    bool is_dense = kind == IRK_TYPE_VECTOR || kind == IRK_TYPE_TENSOR;
    irk_type element = is_dense ? irk_type_element(module, type) : type;
    int64_t count = is_dense ? irk_type_element_count(module, type) : 1;
    if (!width_of_number(module, element) || count < 1) {
        return (irk_attribute){0};
    }
    bool is_scalable = is_dense && irk_type_node(module, type)->bytes.size;
    if (count > MOST_ELEMENTS || is_scalable || (count > 1 && irk_one_in(choices, 2))) {
        count = 1;
    }
    bits numbers[MOST_ELEMENTS] = {0};
    for (int64_t i = 0; i < count; i++) {
        numbers[i] = random_number(module, choices, element);
    }
    return constant_of(module, type, numbers, (uint32_t)count);
}

irk_attribute irk_random_slot_value(irk_module *module, irk_choices *choices, const irk_slot *slot) {
    const irk_enum *enumeration = slot->enumeration;
    if (slot->encoding != IRK_SLOT_REQUIRED && slot->encoding != IRK_SLOT_OPTIONAL) {
        return (irk_attribute){0};
    }
    if (slot->storage == IRK_STORES_UNIT) {
        return irk_unit_attribute(module);
    }
    if (!enumeration || !enumeration->case_count) {
        return (irk_attribute){0};
    }
    const irk_enum_case *chosen = &enumeration->cases[irk_choose(choices, enumeration->case_count)];
    if (slot->storage == IRK_STORES_INTEGER) {
        irk_type type = irk_integer_type(module, enumeration->width, IRK_SIGNLESS);
        return irk_integer_attribute(module, type, (int64_t)chosen->value);
    }
    bool can_build = slot->definition && slot->definition->is_structured &&
                     (chosen->releases & IRK_RELEASE(IRK_NEWEST_RELEASE));
    return can_build ? irk_enum_attribute(module, slot->definition, chosen->value) : (irk_attribute){0};
}
