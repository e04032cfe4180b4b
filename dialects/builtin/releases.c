/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "ir/entries/parameters.h"
#include "ir/entries/rewrite.h"
#include "ir/entries/type.h"

enum {
    /* A size, two alignments, and the width of an index. */
    MOST_LAYOUT_NUMBERS = 4,
};

typedef struct {
    uint32_t from;
    uint32_t to;
} widths;

/* None unless it is a short vector of integers of the old width, which all fit the new one. */
static irk_attribute with_width(irk_module *module, const irk_node *elements, widths change) {
    irk_type type = irk_node_type(elements, 0);
    int64_t count = irk_type_element_count(module, type);
    if (elements->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS || irk_type_rank(module, type) != 1 ||
        count > MOST_LAYOUT_NUMBERS ||
        !irk_type_is_integer(module, irk_type_element(module, type), change.from)) {
        return (irk_attribute){0};
    }
    int64_t numbers[MOST_LAYOUT_NUMBERS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        irk_dense_element(module, elements, i, &numbers[i]);
        if ((uint64_t)numbers[i] > UINT32_MAX) {
            return (irk_attribute){0};
        }
    }
    irk_attribute packed = irk_dense_array_attribute(module, change.to, numbers, (uint32_t)count);
    return irk_dense_elements_attribute(
        module, irk_vector_type(module, &count, 1, irk_integer_type(module, change.to, IRK_SIGNLESS)),
        irk_attribute_node(module, packed)->bytes);
}

static irk_entry replace_layout(irk_entry_rewriter *rewriter, const irk_node *node) {
    irk_module *module = rewriter->target;
    if (!irk_node_is(node, "#dlti.dl_entry")) {
        return 0;
    }
    const irk_node *key = irk_parameter_of(module, node, "key");
    irk_attribute value =
        with_width(module, irk_parameter_of(module, node, "value"), *(widths *)rewriter->user);
    return value.id && key->kind != IRK_ATTRIBUTE_STRING
               ? IRK_BUILD_ENTRY(module, "#dlti.dl_entry", key->id, value.id)
               : node->id;
}

/* The sizes and alignments of types in a data layout grew from 32 bits to 64. */
static void change_layout(irk_draft *draft, widths change) {
    irk_draft_attribute *layout = irk_draft_find(draft, IRK_LITERAL("dlti.dl_spec"));
    if (layout) {
        irk_entry_rewriter rewriter = {
            .source = draft->module, .target = draft->module, .user = &change, .replace = replace_layout};
        layout->value.id = irk_entry_rewrite(&rewriter, layout->value.id);
        irk_entry_rewriter_free(&rewriter);
    }
}

static void layout_up(irk_draft *draft) {
    change_layout(draft, (widths){32, 64});
}

static void layout_down(irk_draft *draft) {
    change_layout(draft, (widths){64, 32});
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(layout_up),
    IRK_RESTRUCTURING(layout_down),
};

const irk_hook_table irk_builtin_releases = {IRK_RESTRUCTURINGS(functions)};
