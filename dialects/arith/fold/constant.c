#include "dialects/arith/fold/constant.h"

#include "ir/entries/attribute.h"
#include "ir/entries/parameters.h"
#include "ir/ops/builder.h"
#include "ir/ops/width.h"

enum {
    MOST_OPERANDS = 3,
};

static bool open_for(const irk_body *body, const irk_node *type, irk_element *element) {
    irk_module *module = body->module;
    *element = (irk_element){.bits.words = element->local};
    type = irk_node_is_shaped(type) ? irk_node_child(module, type, 0) : type;
    if (type->kind != IRK_TYPE_INTEGER && type->kind != IRK_TYPE_INDEX && type->kind != IRK_TYPE_FLOAT) {
        return false;
    }
    element->is_float = type->kind == IRK_TYPE_FLOAT;
    element->format = element->is_float ? (irk_float_format)type->numbers[0] : IRK_F32;
    element->is_index = type->kind == IRK_TYPE_INDEX;
    element->bits.width =
        element->is_index ? irk_index_width(body) : irk_type_width(module, (irk_type){type->id});
    if (element->is_index && element->bits.width > 64) {
        return false;
    }
    if (irk_word_count(element->bits.width) > IRK_COUNT_OF(element->local)) {
        element->bits.words =
            irk_allocate(module->context, irk_word_count(element->bits.width), sizeof(uint64_t));
    }
    return element->bits.words != NULL;
}

bool irk_element_open(const irk_body *body, irk_type type, irk_element *element) {
    return open_for(body, irk_type_node(body->module, type), element);
}

void irk_element_close(irk_module *module, irk_element *element) {
    if (element->bits.words != element->local) {
        irk_free(module->context, element->bits.words);
    }
}

/* irk_value_constant, without a search by name where the value is the op's first slot. */
static const irk_node *attribute_behind(irk_value value) {
    irk_op op = irk_value_defining_op(value);
    const irk_op_kind *kind = irk_op_kind_of(op);
    if ((kind->traits & IRK_TRAIT_CONSTANT) && irk_op_kind_slot_count(kind) &&
        irk_string_equal(kind->definition->slots[0].name, IRK_LITERAL("value"))) {
        return irk_node_child(value.body->module, irk_op_properties(op), 0);
    }
    return irk_attribute_node(value.body->module, irk_value_constant(value));
}

/* The numbers behind a value, or NULL. Some dialects give a constant another type than its attribute has. */
static const irk_node *numbers_of(irk_value value) {
    const irk_node *node = attribute_behind(value);
    bool has_numbers = node->kind == IRK_ATTRIBUTE_INTEGER || node->kind == IRK_ATTRIBUTE_FLOAT ||
                       node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS;
    return has_numbers && node->children[0] == irk_type_node(value.body->module, irk_value_type(value))->id
               ? node
               : NULL;
}

static bool is_uniform(irk_module *module, const irk_node *numbers) {
    return numbers->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS || irk_dense_is_splat(module, numbers);
}

static void load(irk_module *module, const irk_node *numbers, uint64_t position, irk_element *element) {
    if (numbers->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS) {
        irk_dense_element(module, numbers, position, element->bits.words);
    } else {
        size_t count = IRK_MIN(numbers->number_count, irk_word_count(element->bits.width));
        memcpy(element->bits.words, numbers->numbers, count * sizeof(uint64_t));
    }
    irk_bits_trim(element->bits);
}

static bool open_uniform(const irk_body *body, const irk_node *numbers, irk_element *element) {
    irk_module *module = body->module;
    *element = (irk_element){.bits.words = element->local};
    if (!numbers || !is_uniform(module, numbers) ||
        !open_for(body, irk_node_child(module, numbers, 0), element)) {
        return false;
    }
    load(module, numbers, 0, element);
    return true;
}

bool irk_element_open_constant(irk_value value, irk_element *element) {
    return open_uniform(value.body, numbers_of(value), element);
}

/* `word` is room for the bits of an index. */
static irk_bits stored_bits(const irk_element *element, uint64_t *word) {
    if (!element->is_index) {
        return element->bits;
    }
    *word = (uint64_t)irk_extend_sign(element->bits.words[0], element->bits.width);
    return (irk_bits){word, 64};
}

irk_attribute irk_element_attribute(irk_module *module, irk_type type, const irk_element *element) {
    uint64_t word = 0;
    irk_bits bits = stored_bits(element, &word);
    if (!irk_node_is_shaped(irk_type_node(module, type))) {
        return irk_bits_attribute(module, type, bits.words, irk_word_count(bits.width));
    }
    if (bits.width == 1 && bits.words[0]) {
        return irk_dense_elements_attribute(module, type, IRK_LITERAL("\xFF"));
    }
    return irk_dense_elements_attribute(module, type,
                                        (irk_string){(const char *)bits.words, (bits.width + 7) / 8});
}

irk_attribute irk_uniform_attribute(const irk_body *body, irk_type type, uint64_t number) {
    irk_module *module = body->module;
    irk_element element;
    irk_attribute attribute = {0};
    if (irk_element_open(body, type, &element)) {
        irk_bits_set(element.bits, number);
        attribute = irk_element_attribute(module, type, &element);
    }
    irk_element_close(module, &element);
    return attribute;
}

static uint32_t integer_facts(irk_bits bits) {
    uint32_t ones = irk_bits_count_ones(bits);
    bool is_negative = irk_bits_is_negative(bits);
    return (ones == 0 ? IRK_IS_ZERO : 0) | (ones == 1 && bits.words[0] == 1 ? IRK_IS_ONE : 0) |
           (ones == bits.width ? IRK_IS_ALL_ONES : 0) | (ones == 1 && is_negative ? IRK_IS_LEAST : 0) |
           (ones + 1 == bits.width && !is_negative ? IRK_IS_GREATEST : 0);
}

static uint32_t float_facts(irk_float value) {
    switch (value.category) {
    case IRK_FLOAT_ZERO:
        return value.is_negative ? IRK_IS_NEGATIVE_ZERO : IRK_IS_ZERO;
    case IRK_FLOAT_INFINITE:
        return value.is_negative ? IRK_IS_LEAST : IRK_IS_GREATEST;
    case IRK_FLOAT_NAN:
        return IRK_IS_NAN;
    default:
        return !value.is_negative && !value.exponent && value.significand == IRK_FLOAT_TOP_BIT ? IRK_IS_ONE
                                                                                               : 0;
    }
}

uint32_t irk_facts_of_leaf(irk_op op) {
    if (!irk_op_has_trait(op, IRK_TRAIT_CONSTANT)) {
        return 0;
    }
    irk_value value = irk_op_result(op, 0);
    irk_module *module = irk_op_module(op);
    const irk_node *numbers = numbers_of(value);
    if (!numbers) {
        const irk_node *kind = irk_attribute_node(module, irk_value_constant(value));
        bool is_poison =
            irk_op_is(op, "ub.poison") && (kind->kind == IRK_ABSENT || irk_node_is(kind, "#ub.poison"));
        return IRK_IS_CONSTANT_OP | (is_poison ? IRK_IS_POISON : 0);
    }
    uint32_t facts = IRK_IS_CONSTANT_OP | IRK_IS_NUMBERS;
    const irk_node *type = irk_node_child(module, numbers, 0);
    if (type->kind == IRK_TYPE_INDEX || (type->kind == IRK_TYPE_INTEGER && type->numbers[0] <= 64)) {
        uint64_t word = numbers->number_count ? (uint64_t)numbers->numbers[0] : 0;
        irk_bits bits = {&word, type->kind == IRK_TYPE_INDEX ? irk_index_width(op.body)
                                                             : (uint32_t)type->numbers[0]};
        if (bits.width > 64) {
            return IRK_IS_CONSTANT_OP;
        }
        irk_bits_trim(bits);
        return facts | IRK_IS_SCALAR | integer_facts(bits);
    }
    irk_element element;
    if (open_uniform(op.body, numbers, &element)) {
        facts |= element.is_float ? float_facts(irk_element_float(&element)) : integer_facts(element.bits);
    }
    irk_element_close(module, &element);
    return numbers->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS ? facts : facts | IRK_IS_SCALAR;
}

typedef struct {
    irk_module *module;
    const irk_node *sources[MOST_OPERANDS];
    irk_element operands[MOST_OPERANDS];
    uint32_t count;
    irk_element result;
    irk_element_function *function;
    const void *user;
} mapping;

static bool compute_at(mapping *state, uint64_t position) {
    for (uint32_t i = 0; i < state->count; i++) {
        load(state->module, state->sources[i], position, &state->operands[i]);
    }
    return state->function(state->user, state->operands, &state->result);
}

static irk_attribute compute_each(mapping *state, irk_type type) {
    int64_t count = irk_type_element_count(state->module, type);
    irk_buffer bytes = {.context = state->module->context};
    bool is_defined = count >= 0;
    for (int64_t i = 0; i < count && is_defined; i++) {
        is_defined = compute_at(state, (uint64_t)i) && !bytes.failed;
        uint64_t word = 0;
        irk_bits result = stored_bits(&state->result, &word);
        if (result.width != 1 || i % 8 == 0) {
            irk_buffer_append(&bytes, result.words, (result.width + 7) / 8);
        } else if (is_defined) {
            ((uint8_t *)bytes.data)[i / 8] |= (uint8_t)(result.words[0] << (uint64_t)(i % 8));
        }
    }
    irk_attribute attribute = {0};
    if (is_defined && !bytes.failed) {
        attribute = irk_dense_elements_attribute(state->module, type, irk_buffer_string(&bytes));
    }
    irk_buffer_free(&bytes);
    return attribute;
}

irk_attribute irk_map_elements(irk_op op, irk_type result_type, irk_element_function *function,
                               const void *user) {
    irk_module *module = irk_op_module(op);
    mapping state = {.module = module, .function = function, .user = user};
    bool is_open =
        irk_element_open(op.body, result_type, &state.result) && irk_op_operand_count(op) <= MOST_OPERANDS;
    bool are_uniform = true;
    while (is_open && state.count < irk_op_operand_count(op)) {
        irk_value operand = irk_op_operand(op, state.count);
        const irk_node *source = numbers_of(operand);
        is_open = irk_element_open(op.body, irk_value_type(operand), &state.operands[state.count]) && source;
        are_uniform = are_uniform && is_open && is_uniform(module, source);
        state.sources[state.count++] = source;
    }
    irk_attribute attribute = {0};
    if (is_open && !are_uniform) {
        attribute = compute_each(&state, result_type);
    } else if (is_open && compute_at(&state, 0)) {
        attribute = irk_element_attribute(module, result_type, &state.result);
    }
    for (uint32_t i = 0; i < state.count; i++) {
        irk_element_close(module, &state.operands[i]);
    }
    irk_element_close(module, &state.result);
    return attribute;
}
