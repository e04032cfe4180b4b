/* Shaped types, taken apart and put together. */
#include "dialects/common/guide.h"
#include "ir/entries/affine.h"

irk_outline irk_outline_of(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    if (!irk_node_is_shaped(node) || node->number_count > IRK_MOST_DRAWN_RANK) {
        return (irk_outline){.element = type};
    }
    irk_outline outline = {.kind = node->kind, .rank = node->number_count, .element = irk_node_type(node, 0)};
    for (uint32_t i = 0; i < outline.rank; i++) {
        outline.sizes[i] = node->numbers[i];
        outline.scalable[i] = i < node->bytes.size && node->bytes.data[i];
    }
    if (node->kind == IRK_TYPE_MEMREF || node->kind == IRK_TYPE_UNRANKED_MEMREF) {
        irk_affine map = irk_affine_of(module, irk_node_attribute(node, 1));
        bool is_plain =
            irk_node_child(module, node, 1)->kind == IRK_ATTRIBUTE_AFFINE_MAP && irk_affine_is_identity(&map);
        outline.layout = is_plain ? (irk_attribute){0} : irk_node_attribute(node, 1);
        outline.space = irk_node_attribute(node, 2);
    }
    return outline;
}

static bool layout_fits(irk_module *module, const irk_outline *outline) {
    const irk_node *layout = irk_attribute_node(module, outline->layout);
    if (layout->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT) {
        return layout->number_count == outline->rank + 1;
    }
    return layout->kind != IRK_ATTRIBUTE_AFFINE_MAP ||
           irk_affine_of(module, outline->layout).dimension_count == outline->rank;
}

static bool can_exist(irk_module *module, const irk_outline *outline) {
    irk_entry_kind kind = outline->kind;
    kind = kind == IRK_TYPE_UNRANKED_TENSOR ? IRK_TYPE_TENSOR : kind;
    kind = kind == IRK_TYPE_UNRANKED_MEMREF ? IRK_TYPE_MEMREF : kind;
    bool can = outline->rank <= IRK_MOST_DRAWN_RANK &&
               irk_type_may_hold(kind, irk_type_kind(module, outline->element)) &&
               (outline->kind != IRK_TYPE_MEMREF || layout_fits(module, outline));
    for (uint32_t i = 0; i < outline->rank && can; i++) {
        int64_t size = outline->sizes[i];
        can = kind == IRK_TYPE_VECTOR ? size > 0 : size >= 0 || size == IRK_DYNAMIC;
    }
    return can;
}

irk_type irk_outline_type(irk_module *module, const irk_outline *outline) {
    if (outline->kind == IRK_ABSENT) {
        return outline->element;
    }
    switch (can_exist(module, outline) ? outline->kind : IRK_ABSENT) {
    case IRK_TYPE_VECTOR:
        return irk_scalable_vector_type(module, outline->sizes, outline->scalable, outline->rank,
                                        outline->element);
    case IRK_TYPE_TENSOR:
        return irk_tensor_type(module, outline->sizes, outline->rank, outline->element, (irk_attribute){0});
    case IRK_TYPE_MEMREF:
        return irk_memref_type(module, outline->sizes, outline->rank, outline->element, outline->layout,
                               outline->space);
    case IRK_TYPE_UNRANKED_TENSOR:
        return irk_unranked_tensor_type(module, outline->element);
    case IRK_TYPE_UNRANKED_MEMREF:
        return irk_unranked_memref_type(module, outline->element, outline->space);
    default:
        return (irk_type){0};
    }
}

void irk_outline_add(irk_outline *outline, int64_t size) {
    if (outline->rank == IRK_MOST_DRAWN_RANK) {
        outline->element = (irk_type){0};
        return;
    }
    outline->scalable[outline->rank] = false;
    outline->sizes[outline->rank++] = size;
}

void irk_outline_add_from(irk_outline *outline, const irk_outline *other, uint32_t dimension) {
    irk_outline_add(outline, other->sizes[dimension]);
    outline->scalable[outline->rank - 1] = other->scalable[dimension];
}
