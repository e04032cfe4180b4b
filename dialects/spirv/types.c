#include "dialects/spirv/types.h"

#include "ir/entries/definition.h"

enum {
    /* Shared parts can make a type exponentially large. */
    MOST_UNFOLDED_TYPES = 1 << 16,
};

irk_type irk_spirv_pointer(irk_module *module, irk_type pointee, int64_t storage_class) {
    return (irk_type){pointee.id ? IRK_BUILD_ENTRY(module, "!spirv.ptr", pointee.id,
                                                   irk_number_value(module, storage_class))
                                 : 0};
}

irk_type irk_spirv_pointee(irk_module *module, irk_type pointer) {
    const irk_node *node = irk_type_node(module, pointer);
    return irk_node_is(node, "!spirv.ptr") ? irk_node_type(node, 0) : (irk_type){0};
}

/* The named structs around a part of a type, from the inside out. */
typedef struct open_struct {
    const irk_node *name;
    const struct open_struct *outer;
} open_struct;

typedef struct {
    irk_module *module;
    const irk_node *whole; /* The named struct that a member is taken out of. */
    uint32_t budget;
} unfolder;

static bool is_open(const open_struct *open, const irk_node *name) {
    while (open && open->name != name) {
        open = open->outer;
    }
    return open != NULL;
}

/* A member as it is spelled on its own: where it only named `whole` it has all of it, and a struct that thus
 * comes to lie inside itself is only named. 0 if the budget runs out. The depth is at most twice that of
 * `whole`. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static irk_entry unfold(unfolder *state, const irk_node *part, const open_struct *open) {
    irk_module *module = state->module;
    if (part->kind != IRK_LIST && !(part->definition && irk_node_is_type(part))) {
        return part->id;
    }
    open_struct inner = {irk_node_child(module, part, IRK_SPIRV_NAME), open};
    if (irk_node_is(part, "!spirv.struct") && inner.name->id) {
        if (is_open(open, inner.name)) {
            return IRK_BUILD_ENTRY(module, "!spirv.struct", 0, 0, 0, 0, inner.name->id,
                                   irk_number_value(module, true));
        }
        part = inner.name == irk_node_child(module, state->whole, IRK_SPIRV_NAME) ? state->whole : part;
        open = &inner;
    }
    irk_index_vector children = {0};
    bool is_whole = state->budget && irk_vector_resize(module->context, &children, part->child_count);
    state->budget -= is_whole;
    for (uint32_t i = 0; i < part->child_count && is_whole; i++) {
        children.items[i] = unfold(state, irk_node_child(module, part, i), open);
        is_whole = children.items[i] || !part->children[i];
    }
    irk_entry unfolded = is_whole ? part->id : 0;
    if (is_whole && children.count) {
        unfolded = part->definition ? irk_entry_build(module, part->definition, children.items)
                                    : irk_list_value(module, children.items, children.count);
    }
    irk_vector_free(module->context, &children);
    return unfolded;
}

static irk_type struct_member(irk_module *module, const irk_node *whole, int64_t position) {
    const irk_node *members = irk_node_child(module, whole, IRK_SPIRV_MEMBERS);
    if (position >= members->child_count) {
        return (irk_type){0};
    }
    const irk_node *member = irk_node_child(module, members, (uint32_t)position);
    unfolder state = {module, whole, MOST_UNFOLDED_TYPES};
    return (irk_type){whole->children[IRK_SPIRV_NAME] ? unfold(&state, member, NULL) : member->id};
}

irk_type irk_spirv_member(irk_module *module, irk_type composite, int64_t position) {
    const irk_node *node = irk_type_node(module, composite);
    if (position < 0) {
        return (irk_type){0};
    }
    if (irk_node_is(node, "!spirv.struct")) {
        return struct_member(module, node, position);
    }
    if (irk_node_is(node, "!spirv.array") || irk_node_is(node, "!spirv.matrix")) {
        return position < irk_number_at(module, node, 0) ? irk_node_type(node, 1) : (irk_type){0};
    }
    if (irk_node_is(node, "!spirv.rtarray")) {
        return irk_node_type(node, 0);
    }
    /* How many elements of a cooperative matrix an invocation holds is known only when it runs. */
    bool is_inside = irk_node_is(node, "!spirv.coopmatrix") ||
                     ((node->kind == IRK_TYPE_VECTOR || irk_node_is(node, "!spirv.arm.tensor")) &&
                      position < irk_type_element_count(module, composite));
    return is_inside ? irk_type_element(module, composite) : (irk_type){0};
}
