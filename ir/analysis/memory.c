#include "ir/analysis/memory.h"

#include "ir/analysis/effects.h"
#include "ir/entries/parameters.h"
#include "ir/entries/type.h"
#include "ir/ops/uses.h"

/* The position of an operand or a result in a group; past the group's end if it lies outside. */
static uint32_t position_in(irk_op op, irk_part part, uint32_t position) {
    irk_span span = irk_op_part_span(op, part);
    return position - span.start < span.count ? position - span.start : UINT32_MAX;
}

/* The fact about this result, or NULL. */
static const irk_memory_fact *fact_of(irk_value value) {
    irk_op op = irk_value_defining_op(value);
    const irk_memory_fact *fact = &irk_op_facts_of(op)->memory;
    return fact->result.kind && position_in(op, fact->result, irk_value_position(value)) != UINT32_MAX ? fact
                                                                                                       : NULL;
}

irk_value irk_view_source(irk_value value) {
    irk_op op = irk_value_defining_op(value);
    const irk_memory_fact *fact = fact_of(value);
    return fact
               ? irk_op_part_value(op, fact->source, position_in(op, fact->result, irk_value_position(value)))
               : (irk_value){value.body, 0};
}

/* The numbers are those of LLVM's GPU targets. */
static irk_spaces spaces_of_type(irk_value value) {
    static const struct {
        const char *name;
        int64_t number;
        irk_spaces spaces;
    } known[] = {{"global", 1, IRK_SPACE_GLOBAL},
                 {"workgroup", 3, IRK_SPACE_WORKGROUP},
                 {"private", 5, IRK_SPACE_PRIVATE}};
    irk_module *module = value.body->module;
    const irk_node *type = irk_type_node(module, irk_value_type(value));
    irk_attribute space = type->kind == IRK_TYPE_MEMREF ? irk_node_attribute(type, 2) : (irk_attribute){0};
    for (size_t i = 0; space.id && i < IRK_COUNT_OF(known); i++) {
        if (irk_attribute_integer(module, space) == known[i].number ||
            irk_string_is(irk_attribute_case(module, space), known[i].name)) {
            return known[i].spaces;
        }
    }
    return IRK_ANY_MEMORY;
}

static bool has_attribute(irk_op function, uint32_t argument, const char *name) {
    irk_module *module = irk_op_module(function);
    irk_attribute attributes = irk_array_element(module, irk_op_attribute(function, "arg_attrs"), argument);
    return name && irk_dictionary_find(module, attributes, irk_string_of(name)).id;
}

static void describe_argument(irk_root *root) {
    irk_block block = irk_value_block(root->value);
    irk_op function = irk_block_parent(block);
    if (!irk_op_has_trait(function, IRK_TRAIT_FUNCTION) || !irk_op_has_trait(function, IRK_TRAIT_ISOLATED) ||
        !IRK_SAME(block, irk_op_entry_block(function, 0))) {
        return;
    }
    irk_module *module = irk_op_module(function);
    const irk_argument_fact *fact = &irk_op_facts_of(function)->arguments;
    irk_type type = irk_attribute_type(module, irk_op_attribute(function, "function_type"));
    uint32_t position = irk_value_position(root->value);
    bool is_buffer = fact->has_buffers && irk_type_kind(module, type) == IRK_TYPE_FUNCTION &&
                     position >= irk_type_input_count(module, type);
    root->kind = is_buffer || has_attribute(function, position, fact->distinct_attribute) ? IRK_ROOT_OWN
                                                                                          : IRK_ROOT_ARGUMENT;
    if (!is_buffer && root->spaces == IRK_ANY_MEMORY && fact->kernel_attribute &&
        irk_op_attribute(function, fact->kernel_attribute).id) {
        root->spaces = IRK_SPACE_GLOBAL;
    }
}

typedef struct {
    irk_value value;
    uint32_t kinds;
} effects_on_value;

static void note_effect(void *user, const irk_effect *effect) {
    effects_on_value *found = user;
    found->kinds |= IRK_SAME(effect->value, found->value) ? effect->kind : 0;
}

/* 0 also if they are unknown. */
static uint32_t effects_on(irk_op op, irk_value value) {
    effects_on_value found = {value, 0};
    irk_op_visit_effects(op, note_effect, &found);
    return found.kinds;
}

static void describe_result(irk_root *root) {
    irk_op op = irk_value_defining_op(root->value);
    irk_module *module = irk_op_module(op);
    const irk_memory_fact *fact = fact_of(root->value);
    irk_attribute symbol = fact ? irk_op_part_attribute(op, fact->symbol) : (irk_attribute){0};
    /* Globals of size 0 all name the start of memory whose size is given at launch. */
    if (symbol.id && irk_type_element_count(module, irk_value_type(root->value)) > 0) {
        root->kind = IRK_ROOT_GLOBAL;
        root->symbol = irk_attribute_node(module, symbol)->id;
    } else if (effects_on(op, root->value) & IRK_EFFECT_ALLOCATE) {
        root->kind = IRK_ROOT_OWN;
    }
}

irk_root irk_root_of(irk_value memory) {
    irk_root root = {.spaces = IRK_ANY_MEMORY};
    for (uint32_t i = 0; memory.index && i < IRK_LONGEST_VIEW_CHAIN; i++) {
        const irk_memory_fact *fact = fact_of(memory);
        root.value = memory;
        root.spaces &= spaces_of_type(memory) & (fact && fact->spaces ? fact->spaces : IRK_ANY_MEMORY);
        memory = irk_view_source(memory);
    }
    (irk_value_defining_op(root.value).index ? describe_result : describe_argument)(&root);
    root.spaces = root.spaces ? root.spaces : IRK_ANY_MEMORY;
    return root;
}

/* Builtin types that cannot refer to memory. An op that gives an address as a number has no effect on it. */
static bool is_plain_data(irk_value value) {
    irk_module *module = value.body->module;
    irk_type type = irk_value_type(value);
    return irk_type_width(module, irk_type_kind(module, type) == IRK_TYPE_VECTOR
                                      ? irk_type_element(module, type)
                                      : type) != 0;
}

/* Whether the op reads, writes or frees the memory, or asks for its size, and keeps no reference to it. */
static bool only_touches(irk_op op, irk_value memory) {
    uint32_t use_count = 0;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        use_count += IRK_SAME(irk_op_operand(op, i), memory);
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        if (!is_plain_data(irk_op_result(op, i))) {
            return false;
        }
    }
    return use_count == 1 &&
           (effects_on(op, memory) || irk_facts_condition(irk_op_facts_of(op), IRK_IF_DIMENSION));
}

/* The view that a use makes of its value, or none. */
static irk_value view_made_by(irk_use use) {
    irk_op op = irk_use_op(use);
    const irk_memory_fact *fact = &irk_op_facts_of(op)->memory;
    return irk_op_part_value(op, fact->result, position_in(op, fact->source, irk_use_position(use)));
}

/* A view that is too far away to find its root counts as another way to the memory. */
static bool escapes(irk_value memory, uint32_t depth) {
    IRK_FOR_EACH_USE(use, memory) {
        irk_value view = view_made_by(use);
        if (view.index ? depth + 1 == IRK_LONGEST_VIEW_CHAIN || escapes(view, depth + 1)
                       : !only_touches(irk_use_op(use), memory)) {
            return true;
        }
    }
    return false;
}

bool irk_memory_escapes(irk_value memory) {
    return escapes(memory, 0) || irk_module_status(memory.body->module) != IRK_OK;
}

static void note_stack_buffer(void *user, const irk_effect *effect) {
    if (effect->kind == IRK_EFFECT_ALLOCATE && strcmp(effect->resource, "AutomaticAllocationScope") == 0) {
        *(irk_value *)user = effect->value;
    }
}

irk_value irk_op_stack_buffer(irk_op op) {
    irk_value buffer = {op.body, 0};
    if (!irk_op_has_trait(op, IRK_TRAIT_NO_EFFECTS)) {
        irk_op_visit_effects(op, note_stack_buffer, &buffer);
    }
    return buffer;
}
