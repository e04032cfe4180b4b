#include "bytecode/compare/constants.h"

#include "ir/ops/properties.h"
#include "irkit/escape.h"
#include "irkit/symbols.h"

#include <inttypes.h>

enum {
    /* How far ahead the counterpart of a constant is looked for, when the sides do not have the same ones. */
    MOST_SKIPPED = 64,
    BLOCK_COUNT = 1024,
};

static const uint64_t holds_none = UINT64_MAX;

void irk_hidden_constants_free(irk_context *context, irk_hidden_constants *constants) {
    irk_vector_free(context, &constants->found);
    irk_map_free(context, &constants->visits);
}

/* Returns whether the entry holds any. The recursion is at most IRK_MAX_ENTRY_DEPTH deep. */
static bool collect_in_entry(irk_hidden_constants *constants, irk_hidden_constant *place, irk_entry entry) {
    irk_module *module = irk_op_module(place->op);
    const irk_node *node = irk_resolve(module, entry);
    if (irk_tensor_of(module, node, &place->tensor)) {
        place->node = node;
        bool is_hidden = node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE ||
                         place->tensor.count > IRK_DIFF_ELISION.most_elements;
        return is_hidden && irk_vector_push(module->context, &constants->found, *place);
    }
    uint64_t visit = node->child_count ? irk_map_get(&constants->visits, node->id) : holds_none;
    if (visit == holds_none || visit == constants->attribute_count) {
        return visit != holds_none;
    }
    bool holds_any = false;
    for (uint32_t i = 0; i < node->child_count && irk_module_status(module) == IRK_OK; i++) {
        holds_any |= collect_in_entry(constants, place, node->children[i]);
    }
    irk_map_set(module->context, &constants->visits, node->id,
                holds_any ? constants->attribute_count : holds_none);
    return holds_any;
}

static void collect_in(irk_hidden_constants *constants, irk_op op, irk_named_attribute attribute) {
    constants->attribute_count++;
    collect_in_entry(constants, &(irk_hidden_constant){.op = op, .attribute = attribute.name},
                     attribute.value.id);
}

void irk_collect_constants(irk_op root, bool is_deep, irk_hidden_constants *constants) {
    irk_module *module = irk_op_module(root);
    for (irk_op op = root; op.index; op = is_deep ? irk_walk_next_pre_order(op, root) : (irk_op){0}) {
        const irk_op_kind *kind = irk_op_kind_of(op);
        irk_attribute halves[] = {irk_op_discardable_attributes(op),
                                  {kind->definition ? 0 : irk_op_properties(op)->id}};
        for (uint32_t i = 0; i < irk_op_kind_slot_count(kind); i++) {
            collect_in(constants, op,
                       (irk_named_attribute){kind->definition->slots[i].name, irk_op_slot(op, i)});
        }
        for (size_t half = 0; half < IRK_COUNT_OF(halves); half++) {
            for (uint32_t i = 0; i < irk_attribute_count(module, halves[half]); i++) {
                collect_in(constants, op, irk_dictionary_entry(module, halves[half], i));
            }
        }
    }
}

static bool correspond(const irk_hidden_constant *left, const irk_hidden_constant *right) {
    const irk_tensor *first = &left->tensor;
    const irk_tensor *second = &right->tensor;
    return irk_string_equal(irk_op_name(left->op), irk_op_name(right->op)) &&
           irk_string_equal(left->attribute, right->attribute) && first->count == second->count &&
           first->element_size == second->element_size &&
           (first->element_size || first->bytes.size == second->bytes.size);
}

static bool are_equal(const irk_hidden_constant *left, const irk_hidden_constant *right) {
    return correspond(left, right) && irk_string_equal(left->tensor.bytes, right->tensor.bytes);
}

/* Bytes stand for the elements where the layout is not known. */
static irk_tensor comparable(irk_tensor tensor) {
    return tensor.element_size
               ? tensor
               : (irk_tensor){.bytes = tensor.bytes, .count = tensor.bytes.size, .element_size = 1};
}

static uint64_t count_differences(const irk_tensor *left, const irk_tensor *right, uint64_t *first) {
    bool are_plain = !left->is_packed && !right->is_packed && !left->is_splat && !right->is_splat;
    uint64_t count = 0;
    for (uint64_t start = 0; start < left->count; start += BLOCK_COUNT) {
        uint64_t end = IRK_MIN(start + BLOCK_COUNT, left->count);
        if (are_plain && memcmp(irk_tensor_element(left, start).data, irk_tensor_element(right, start).data,
                                (end - start) * left->element_size) == 0) {
            continue;
        }
        for (uint64_t i = start; i < end; i++) {
            if (!irk_string_equal(irk_tensor_element(left, i), irk_tensor_element(right, i)) && !count++) {
                *first = i;
            }
        }
    }
    return count;
}

static void append_place(const irk_hidden_constant *constant, uint32_t number, irk_buffer *out) {
    irk_module *module = irk_op_module(constant->op);
    if (constant->node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE) {
        irk_buffer_append_text(out, "the resource '");
        irk_buffer_append_escaped(out, module->resources.items[constant->node->numbers[0]].key);
        irk_buffer_append_text(out, "', ");
    } else if (!irk_symbol_name(constant->op).size) {
        irk_buffer_format(out, "large constant %u, ", number);
    }
    irk_buffer_append_text(out, "the ");
    irk_buffer_append_escaped(out, constant->attribute);
    irk_buffer_append_text(out, " of ");
    irk_buffer_append_escaped(out, irk_op_name(constant->op));
    irk_buffer_append_text(out, irk_symbol_name(constant->op).size ? " @" : "");
    irk_buffer_append_escaped(out, irk_symbol_name(constant->op));
    irk_buffer_append_text(out, " : ");
    irk_spell_entry(module, constant->tensor.type.id, out);
}

/* The text shows two splats, which may also have more elements than could be counted. */
static void report(const irk_hidden_constant *left, const irk_hidden_constant *right, uint32_t number,
                   irk_string title, irk_buffer *out) {
    irk_tensor tensors[] = {comparable(left->tensor), comparable(right->tensor)};
    uint64_t first = 0;
    uint64_t count =
        tensors[0].is_splat && tensors[1].is_splat ? 0 : count_differences(&tensors[0], &tensors[1], &first);
    if (count) {
        irk_buffer_format(out, "@@ @@ %.*s: %" PRIu64 " of %" PRIu64 " %s differ%s in ", IRK_SPELL(title),
                          count, tensors[0].count, left->tensor.element_size ? "elements" : "bytes",
                          count == 1 ? "s" : "");
        append_place(left, number, out);
        irk_buffer_format(out, ", first at position %" PRIu64 "\n", first);
    }
}

/* Gives each constant of the left side the next one of the right that fits it, without crossing an earlier
 * pair. Without `out` nothing is reported. */
static void pair_in_order(irk_hidden_constants sides[2],
                          bool (*fit)(const irk_hidden_constant *, const irk_hidden_constant *),
                          irk_string title, irk_buffer *out) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < sides[0].found.count; i++) {
        irk_hidden_constant *left = &sides[0].found.items[i];
        uint32_t end = IRK_MIN(sides[1].found.count, next + MOST_SKIPPED);
        for (uint32_t j = next; j < end && !left->partner && !sides[1].found.items[j].partner; j++) {
            irk_hidden_constant *right = &sides[1].found.items[j];
            if (fit(left, right)) {
                left->partner = j + 1;
                right->partner = i + 1;
            }
            if (left->partner && out) {
                report(left, right, i, title, out);
            }
        }
        next = left->partner ? left->partner : next;
    }
}

/* Where constants came or went, those with equal data are paired first, so that the others do not slip. */
void irk_diff_constants(irk_hidden_constants sides[2], irk_string title, irk_buffer *out) {
    if (sides[0].found.count != sides[1].found.count) {
        pair_in_order(sides, are_equal, title, NULL);
    }
    pair_in_order(sides, correspond, title, out);
    sides[0].found.count = sides[1].found.count = 0;
}
