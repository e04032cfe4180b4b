/* Scalar attributes, arrays and symbol references. */
#include "ir/entries/attribute.h"

#include "ir/entries/spelling.h"
#include "ir/number/integer.h"

irk_attribute irk_unit_attribute(irk_module *module) {
    static const irk_node key = {.kind = IRK_ATTRIBUTE_UNIT};
    return (irk_attribute){irk_intern_common(module, IRK_COMMON_UNIT, &key)};
}

irk_attribute irk_bool_attribute(irk_module *module, bool value) {
    return irk_integer_attribute(module, irk_integer_type(module, 1, IRK_SIGNLESS), value);
}

irk_attribute irk_string_attribute(irk_module *module, irk_string text) {
    return (irk_attribute){irk_intern(module, &(irk_node){.kind = IRK_ATTRIBUTE_STRING, .bytes = text})};
}

static irk_attribute list_attribute(irk_module *module, irk_entry_kind kind, const void *parts,
                                    uint32_t count) {
    irk_node key = {.kind = (uint8_t)kind, .children = parts, .child_count = count};
    return (irk_attribute){irk_intern_parts(module, &key, 0)};
}

irk_attribute irk_type_attribute(irk_module *module, irk_type type) {
    return irk_is_type(module, type) ? list_attribute(module, IRK_ATTRIBUTE_TYPE, &type, 1)
                                     : (irk_attribute){0};
}

irk_attribute irk_array_attribute(irk_module *module, const irk_attribute *elements, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!irk_is_attribute(module, elements[i])) {
            return (irk_attribute){0};
        }
    }
    return list_attribute(module, IRK_ATTRIBUTE_ARRAY, elements, count);
}

irk_attribute irk_distinct_attribute(irk_module *module, irk_attribute content) {
    irk_node key = {.kind = IRK_ATTRIBUTE_DISTINCT,
                    .identity = irk_new_identity(module),
                    .children = &content.id,
                    .child_count = 1};
    return (irk_attribute){irk_is_attribute(module, content) ? irk_intern(module, &key) : 0};
}

irk_attribute irk_distinct_content(irk_module *module, irk_attribute distinct) {
    return irk_child_if(irk_attribute_node(module, distinct), IRK_ATTRIBUTE_DISTINCT, 0);
}

irk_attribute irk_nested_symbol_ref(irk_module *module, const irk_attribute *names, uint32_t count) {
    return list_attribute(module, IRK_ATTRIBUTE_SYMBOL_REF, names, count);
}

irk_attribute irk_symbol_ref_attribute(irk_module *module, irk_string name) {
    irk_attribute root = irk_string_attribute(module, name);
    return irk_nested_symbol_ref(module, &root, 1);
}

/* Takes `words`, which reach no further than the type's last word, as its own to change. */
static irk_attribute intern_bits(irk_module *module, irk_type type, uint64_t *words, uint32_t count) {
    irk_entry_kind type_kind = irk_type_kind(module, type);
    if (type_kind != IRK_TYPE_INTEGER && type_kind != IRK_TYPE_INDEX && type_kind != IRK_TYPE_FLOAT) {
        return (irk_attribute){0};
    }
    uint32_t bits_in_last = irk_type_width(module, type) - 64 * (count - 1);
    if (bits_in_last < 64) {
        words[count - 1] &= (1ULL << bits_in_last) - 1;
    }
    while (count > 1 && !words[count - 1]) {
        count--;
    }
    irk_node key = {.kind = type_kind == IRK_TYPE_FLOAT ? IRK_ATTRIBUTE_FLOAT : IRK_ATTRIBUTE_INTEGER,
                    .children = &type.id,
                    .child_count = 1,
                    .numbers = (const int64_t *)words,
                    .number_count = count};
    return (irk_attribute){irk_intern(module, &key)};
}

/* Builds from `count` words followed by as many of `fill` as the type needs. */
static irk_attribute extend_bits(irk_module *module, irk_type type, const uint64_t *words, uint32_t count,
                                 uint64_t fill) {
    uint32_t needed = IRK_MAX((irk_type_width(module, type) + 63) / 64, 1U);
    uint64_t local[2] = {0};
    uint64_t *all = needed > IRK_COUNT_OF(local) ? irk_allocate(module->context, needed, sizeof *all) : local;
    if (!all) {
        return (irk_attribute){0};
    }
    for (uint32_t i = 0; i < needed; i++) {
        all[i] = i < count ? words[i] : fill;
    }
    irk_attribute attribute = intern_bits(module, type, all, needed);
    if (all != local) {
        irk_free(module->context, all);
    }
    return attribute;
}

irk_attribute irk_bits_attribute(irk_module *module, irk_type type, const uint64_t *words,
                                 uint32_t word_count) {
    return extend_bits(module, type, words, word_count, 0);
}

irk_attribute irk_integer_attribute(irk_module *module, irk_type type, int64_t value) {
    if (irk_type_kind(module, type) == IRK_TYPE_FLOAT) {
        return (irk_attribute){0};
    }
    uint64_t word = (uint64_t)value;
    return extend_bits(module, type, &word, 1, value < 0 ? UINT64_MAX : 0);
}

/* Spells a structured node, once for each release that the module has had. */
static irk_string kept_spelling(irk_module *module, const irk_node *node) {
    uint64_t key = irk_pair(irk_module_likely_release(module), node->id);
    pthread_mutex_lock(&module->lock);
    irk_attribute string = {(irk_entry)irk_map_get(&module->spellings, key)};
    pthread_mutex_unlock(&module->lock);
    if (!string.id) {
        irk_buffer text = {.context = module->context};
        irk_spell_entry(module, node->id, &text);
        string = irk_string_attribute(module, irk_buffer_string(&text));
        irk_buffer_free(&text);
        pthread_mutex_lock(&module->lock);
        irk_map_set(module->context, &module->spellings, key, string.id);
        pthread_mutex_unlock(&module->lock);
    }
    return irk_attribute_node(module, string)->bytes;
}

irk_string irk_attribute_string(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    switch (node->kind) {
    case IRK_ATTRIBUTE_SYMBOL_REF:
        return irk_node_child(module, node, node->child_count - 1)->bytes;
    case IRK_ATTRIBUTE_TEXT:
        return node->definition ? kept_spelling(module, node) : node->bytes;
    case IRK_ATTRIBUTE_STRING:
    case IRK_ATTRIBUTE_AFFINE_MAP:
    case IRK_ATTRIBUTE_INTEGER_SET:
    case IRK_ATTRIBUTE_STRIDED_LAYOUT:
        return node->bytes;
    default:
        return IRK_LITERAL("");
    }
}

int64_t irk_extend_integer(const irk_node *type, uint64_t bits) {
    uint32_t width = type->kind == IRK_TYPE_INTEGER ? (uint32_t)type->numbers[0] : 64;
    if (width >= 64 || width == 0 || type->numbers[1] == IRK_UNSIGNED ||
        (width == 1 && type->numbers[1] == IRK_SIGNLESS)) {
        return (int64_t)bits;
    }
    uint64_t sign = 1ULL << (width - 1);
    return (int64_t)((bits ^ sign) - sign);
}

int64_t irk_attribute_integer(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    if (node->kind != IRK_ATTRIBUTE_INTEGER) {
        return 0;
    }
    return irk_extend_integer(irk_node_child(module, node, 0), (uint64_t)node->numbers[0]);
}

uint32_t irk_attribute_bits(irk_module *module, irk_attribute attribute, uint64_t *words, uint32_t capacity) {
    const irk_node *node = irk_attribute_node(module, attribute);
    if (node->kind != IRK_ATTRIBUTE_INTEGER && node->kind != IRK_ATTRIBUTE_FLOAT) {
        return 0;
    }
    uint32_t count = irk_word_count(irk_type_width(module, irk_node_type(node, 0)));
    for (uint32_t i = 0; i < IRK_MIN(count, capacity); i++) {
        words[i] = i < node->number_count ? (uint64_t)node->numbers[i] : 0;
    }
    return count;
}

irk_attribute irk_float_attribute(irk_module *module, irk_type type, double value) {
    irk_float_format format = IRK_F64;
    uint64_t words[2] = {0};
    return irk_type_float_format(module, type, &format) && irk_float_store(format, value, words)
               ? irk_bits_attribute(module, type, words, IRK_COUNT_OF(words))
               : (irk_attribute){0};
}

double irk_attribute_float(irk_module *module, irk_attribute attribute) {
    irk_float_format format = IRK_F64;
    uint64_t words[2] = {0};
    return irk_attribute_bits(module, attribute, words, IRK_COUNT_OF(words)) &&
                   irk_type_float_format(module, irk_attribute_type(module, attribute), &format)
               ? irk_float_load(format, words)
               : 0;
}

static irk_type self_type(const irk_node *node) {
    for (uint32_t i = 0; node->definition && i < node->child_count; i++) {
        if (node->definition->parameters[i].flags & IRK_PARAMETER_SELF) {
            return irk_node_type(node, i);
        }
    }
    return (irk_type){0};
}

irk_type irk_attribute_type(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    switch (node->kind) {
    case IRK_ATTRIBUTE_TYPE:
    case IRK_ATTRIBUTE_STRING:
    case IRK_ATTRIBUTE_INTEGER:
    case IRK_ATTRIBUTE_FLOAT:
    case IRK_ATTRIBUTE_DENSE_ELEMENTS:
    case IRK_ATTRIBUTE_DENSE_STRINGS:
    case IRK_ATTRIBUTE_DENSE_RESOURCE:
    case IRK_ATTRIBUTE_SPARSE_ELEMENTS:
        return irk_node_type(node, 0);
    default:
        return self_type(node);
    }
}

uint32_t irk_attribute_count(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    switch (node->kind) {
    case IRK_ATTRIBUTE_ARRAY:
        return node->child_count;
    case IRK_ATTRIBUTE_DICTIONARY:
        return node->child_count / 2;
    case IRK_ATTRIBUTE_DENSE_ARRAY:
        return (uint32_t)node->numbers[0];
    default:
        return 0;
    }
}

irk_attribute irk_array_element(irk_module *module, irk_attribute array, uint32_t position) {
    return irk_child_if(irk_attribute_node(module, array), IRK_ATTRIBUTE_ARRAY, position);
}

int64_t irk_array_integer(irk_module *module, irk_attribute array, uint32_t position) {
    const irk_node *node = irk_attribute_node(module, array);
    if (node->kind != IRK_ATTRIBUTE_DENSE_ARRAY) {
        return irk_attribute_integer(module, irk_array_element(module, array, position));
    }
    const irk_node *element = irk_node_child(module, node, 0);
    if (element->kind == IRK_TYPE_INTEGER && element->numbers[0] == 32 && position < node->numbers[0]) {
        uint32_t size = 0; /* As of a segment, which ops ask for all the time. */
        memcpy(&size, node->bytes.data + (position * sizeof size), sizeof size);
        return irk_extend_integer(element, size);
    }
    uint64_t bits = 0;
    if (position >= node->numbers[0] || irk_type_kind(module, irk_node_type(node, 0)) == IRK_TYPE_FLOAT ||
        irk_element_size(module, irk_node_type(node, 0)) > sizeof bits) {
        return 0;
    }
    irk_dense_element(module, node, position, &bits);
    return irk_extend_integer(element, bits);
}
