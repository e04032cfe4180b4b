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

typedef struct {
    irk_module *module;
    irk_hidden_constants *constants;
    irk_map visits;                  /* For a node, the last attribute that it was seen in. */
    IRK_VECTOR(bool) have_constants; /* For each attribute. What was seen in one without is passed over. */
    irk_index_vector pending;
} collector;

static bool needs_visit(const collector *state, const irk_node *node) {
    uint64_t last = irk_map_get(&state->visits, node->id);
    return !last || (last != state->have_constants.count && state->have_constants.items[last - 1]);
}

static void collect_in(collector *state, irk_op op, irk_named_attribute attribute) {
    irk_context *context = state->module->context;
    bool is_going = irk_vector_push(context, &state->have_constants, false) &&
                    irk_vector_push(context, &state->pending, attribute.value.id);
    while (is_going && state->pending.count) {
        irk_hidden_constant found = {.op = op,
                                     .attribute = attribute.name,
                                     .node = irk_resolve(state->module, irk_vector_pop(&state->pending))};
        if (irk_tensor_of(state->module, found.node, &found.tensor)) {
            bool is_hidden = found.node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE ||
                             found.tensor.count > IRK_DIFF_ELISION.most_elements;
            *irk_vector_last(&state->have_constants) |= is_hidden;
            is_going = !is_hidden || irk_vector_push(context, state->constants, found);
        } else if (found.node->child_count && needs_visit(state, found.node)) {
            is_going = irk_map_set(context, &state->visits, found.node->id, state->have_constants.count);
            for (uint32_t i = found.node->child_count; i-- > 0 && is_going;) {
                is_going = irk_vector_push(context, &state->pending, found.node->children[i]);
            }
        }
    }
}

void irk_collect_constants(irk_op root, bool is_deep, irk_hidden_constants *constants) {
    irk_module *module = irk_op_module(root);
    collector state = {.module = module, .constants = constants};
    for (irk_op op = root; op.index; op = is_deep ? irk_walk_next_pre_order(op, root) : (irk_op){0}) {
        const irk_op_kind *kind = irk_op_kind_of(op);
        irk_attribute halves[] = {irk_op_discardable_attributes(op),
                                  {kind->definition ? 0 : irk_op_properties(op)->id}};
        for (uint32_t i = 0; i < irk_op_kind_slot_count(kind); i++) {
            collect_in(&state, op,
                       (irk_named_attribute){kind->definition->slots[i].name, irk_op_slot(op, i)});
        }
        for (size_t half = 0; half < IRK_COUNT_OF(halves); half++) {
            for (uint32_t i = 0; i < irk_attribute_count(module, halves[half]); i++) {
                collect_in(&state, op, irk_dictionary_entry(module, halves[half], i));
            }
        }
    }
    irk_map_free(module->context, &state.visits);
    irk_vector_free(module->context, &state.have_constants);
    irk_vector_free(module->context, &state.pending);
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
    for (uint32_t i = 0; i < sides[0].count; i++) {
        irk_hidden_constant *left = &sides[0].items[i];
        uint32_t end = IRK_MIN(sides[1].count, next + MOST_SKIPPED);
        for (uint32_t j = next; j < end && !left->partner && !sides[1].items[j].partner; j++) {
            irk_hidden_constant *right = &sides[1].items[j];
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
    if (sides[0].count != sides[1].count) {
        pair_in_order(sides, are_equal, title, NULL);
    }
    pair_in_order(sides, correspond, title, out);
    sides[0].count = sides[1].count = 0;
}
