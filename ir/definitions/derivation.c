#include "ir/definitions/derivation.h"

#include "ir/definitions/constraint.h"
#include "ir/entries/parameters.h"
#include "ir/entries/type.h"
#include "irkit/buffer.h"

#define DERIVATION(name)                                                                                     \
    static irk_type name(__attribute__((unused)) irk_module *module, const irk_node *source,                 \
                         __attribute__((unused)) uint32_t position)

DERIVATION(element_of) {
    return irk_node_is_foreign(source) ? (irk_type){0} : irk_type_element(module, (irk_type){source->id});
}

DERIVATION(booleans_like) {
    irk_type boolean = irk_integer_type(module, 1, IRK_SIGNLESS);
    bool may_be_shaped = irk_node_is_foreign(source) &&
                         !(source->definition && (source->definition->traits & IRK_ENTRY_IS_UNSHAPED));
    return may_be_shaped ? (irk_type){0} : irk_type_with_element(module, (irk_type){source->id}, boolean);
}

DERIVATION(input_of) {
    return irk_type_input(module, (irk_type){source->id}, position);
}

DERIVATION(result_of) {
    return irk_type_result(module, (irk_type){source->id}, position);
}

static int64_t input_count(irk_module *module, const irk_node *source) {
    return source->kind == IRK_TYPE_FUNCTION ? (int64_t)irk_type_input_count(module, (irk_type){source->id})
                                             : -1;
}

static int64_t result_count(irk_module *module, const irk_node *source) {
    return source->kind == IRK_TYPE_FUNCTION ? (int64_t)irk_type_result_count(module, (irk_type){source->id})
                                             : -1;
}

static int64_t element_count(irk_module *module, const irk_node *source) {
    return irk_type_element_count(module, (irk_type){source->id});
}

static irk_type with_last_dimension(irk_module *module, const irk_node *vector, int64_t size) {
    irk_number_vector shape = {0};
    uint32_t rank = IRK_MAX(vector->number_count, 1U);
    if (size <= 0 || !irk_vector_resize(module->context, &shape, rank)) {
        return (irk_type){0};
    }
    for (uint32_t i = 0; i < rank; i++) {
        shape.items[i] = i + 1 < rank ? vector->numbers[i] : size;
    }
    irk_node key = {.kind = IRK_TYPE_VECTOR,
                    .children = vector->children,
                    .child_count = vector->child_count,
                    .numbers = shape.items,
                    .number_count = rank,
                    .bytes = vector->bytes};
    irk_type type = {irk_intern(module, &key)};
    irk_vector_free(module->context, &shape);
    return type;
}

static int64_t last_dimension(const irk_node *vector) {
    if (vector->kind != IRK_TYPE_VECTOR) {
        return 0;
    }
    return vector->number_count ? vector->numbers[vector->number_count - 1] : 1;
}

DERIVATION(doubled) {
    int64_t size = last_dimension(source);
    return with_last_dimension(module, source, size <= INT64_MAX / 2 ? 2 * size : 0);
}

DERIVATION(halved) {
    int64_t size = last_dimension(source);
    return with_last_dimension(module, source, size % 2 == 0 ? size / 2 : 0);
}

DERIVATION(sixteen_wide) {
    return with_last_dimension(module, source, last_dimension(source) ? 16 : 0);
}

DERIVATION(squared) {
    if (source->kind != IRK_TYPE_VECTOR || source->number_count != 1) {
        return (irk_type){0};
    }
    int64_t shape[] = {source->numbers[0], source->numbers[0]};
    return irk_scalable_vector_type(module, shape, (const bool[]){true, true}, 2, irk_node_type(source, 0));
}

DERIVATION(bit_mask_of) {
    int64_t count = last_dimension(source);
    return count && count <= UINT16_MAX ? irk_integer_type(module, (uint32_t)count, IRK_SIGNLESS)
                                        : (irk_type){0};
}

/* The first parameter that is a type. */
DERIVATION(parameter_of) {
    for (uint32_t i = 0; source->definition && i < source->child_count; i++) {
        if (irk_node_is_type(irk_node_child(module, source, i))) {
            return irk_node_type(source, i);
        }
    }
    return (irk_type){0};
}

DERIVATION(last_parameter_of) {
    const irk_node *last = irk_node_child(module, source, source->child_count - 1);
    return (irk_type){source->definition && irk_node_is_type(last) ? last->id : 0};
}

/* The first parameter, if it is a list of types. */
static const irk_node *type_list_of(irk_module *module, const irk_node *source) {
    const irk_parameter *first =
        source->definition && source->child_count ? source->definition->parameters : NULL;
    bool is_list = first && first->storage == IRK_STORES_TYPE && (first->flags & IRK_PARAMETER_LIST);
    return is_list ? irk_node_child(module, source, 0) : NULL;
}

DERIVATION(listed_type_of) {
    const irk_node *list = type_list_of(module, source);
    return list ? irk_node_type(list, position) : (irk_type){0};
}

static int64_t listed_count(irk_module *module, const irk_node *source) {
    const irk_node *list = type_list_of(module, source);
    return list ? (int64_t)list->child_count : -1;
}

/* The first type parameter of the element of a shaped type, in that shape. */
DERIVATION(pointees_of) {
    irk_type type = {source->id};
    if (irk_node_is_foreign(source)) {
        return parameter_of(module, source, 0);
    }
    irk_type pointee = parameter_of(module, irk_type_node(module, irk_type_element(module, type)), 0);
    return pointee.id ? irk_type_with_element(module, type, pointee) : pointee;
}

/* The type called `range` in the source's dialect, with the source as its one parameter. */
DERIVATION(range_of) {
    irk_buffer name = {.context = module->context};
    irk_buffer_format(&name, "!%.*s.range", IRK_SPELL(irk_node_dialect(module, source)));
    const irk_entry_definition *range = irk_entry_definition_find(module->context, irk_buffer_string(&name));
    irk_buffer_free(&name);
    bool fits = range && range->is_structured && range->parameter_count == 1 &&
                range->parameters[0].storage == IRK_STORES_TYPE &&
                !(range->parameters[0].flags & IRK_PARAMETER_LIST);
    return (irk_type){fits ? irk_entry_build(module, range, &source->id) : 0};
}

static const irk_derivation derivations[] = {
    {"element", "the element type of", .type = element_of},
    {"booleans", "i1 in the shape of", .type = booleans_like},
    {"condition", "i1, or i1 in the shape of", .type = booleans_like, .allows_i1 = true},
    {"elements", "one value for each element of", .type = element_of, .count = element_count},
    {"inputs", "the inputs of", .type = input_of, .count = input_count, .varies = true},
    {"results", "the results of", .type = result_of, .count = result_count, .varies = true},
    {"doubled", "twice the last dimension of", .type = doubled},
    {"halved", "half the last dimension of", .type = halved},
    {"sixteen-wide", "16 in the last dimension of", .type = sixteen_wide},
    {"squared", "a scalable square with the side of", .type = squared},
    {"bit-mask", "an integer with a bit for each element of", .type = bit_mask_of},
    {"parameter", "the type inside", .type = parameter_of},
    {"last-parameter", "the last type inside", .type = last_parameter_of},
    {"listed", "the types that are listed in", .type = listed_type_of, .count = listed_count, .varies = true},
    {"matrix-element", "the element type of", .type = parameter_of},
    {"pdl-range", "a range of", .type = range_of},
    {"pointees", "what is pointed to by", .type = pointees_of},
};

const irk_derivation *irk_derivation_find(irk_string name) {
    for (size_t i = 0; i < IRK_COUNT_OF(derivations); i++) {
        if (irk_string_is(name, derivations[i].name)) {
            return &derivations[i];
        }
    }
    return NULL;
}
