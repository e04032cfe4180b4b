#include "ir/analysis/overlap.h"

#include "ir/entries/affine.h"
#include "ir/entries/type.h"

enum {
    /* Strides are not compared in more dimensions. */
    HIGHEST_RANK = 16,
};

/* A value, the one that it is a view of, and so on to the root. */
typedef struct {
    irk_value values[IRK_LONGEST_VIEW_CHAIN];
    uint32_t count;
} chain;

static void follow_views(irk_value memory, chain *views) {
    for (views->count = 0; memory.index && views->count < IRK_LONGEST_VIEW_CHAIN;
         memory = irk_view_source(memory)) {
        views->values[views->count++] = memory;
    }
}

static const irk_memory_fact *fact_of(irk_value view) {
    return &irk_op_facts_of(irk_value_defining_op(view))->memory;
}

static uint32_t rank_of(irk_value value) {
    return irk_type_rank(value.body->module, irk_value_type(value));
}

static bool escapes(irk_overlap_cache *cache, irk_value root) {
    uint64_t known = irk_map_get(&cache->escapes, IRK_HANDLE_KEY(root));
    if (!known) {
        known = 1 + irk_memory_escapes(root);
        irk_map_set(root.body->module->context, &cache->escapes, IRK_HANDLE_KEY(root), known);
    }
    return known == 2;
}

void irk_overlap_cache_free(irk_context *context, irk_overlap_cache *cache) {
    irk_map_free(context, &cache->escapes);
}

static bool are_apart(irk_overlap_cache *cache, const irk_root *left, const irk_root *right) {
    if (left->kind == IRK_ROOT_OWN) {
        return right->kind != IRK_ROOT_UNKNOWN || !escapes(cache, left->value);
    }
    return left->kind == IRK_ROOT_GLOBAL && right->kind == IRK_ROOT_GLOBAL;
}

static bool are_declared_distinct(const chain *views, const irk_instances *instances) {
    for (const irk_value *left = views[0].values; left < views[0].values + views[0].count; left++) {
        for (uint32_t i = 0; fact_of(*left)->is_distinct && i < views[1].count; i++) {
            irk_value right = views[1].values[i];
            if (IRK_SAME(irk_value_defining_op(*left), irk_value_defining_op(right)) &&
                !IRK_SAME(*left, right)) {
                return !irk_value_differs(instances, right);
            }
        }
    }
    return false;
}

/* Whether each dimension steps past all that those with smaller strides span. MLIR demands that of every
 * layout, but does not check it. */
static bool strides_are_nested(const irk_node *type, const int64_t *strides) {
    for (uint32_t i = 0; i < type->number_count; i++) {
        int64_t room = strides[i];
        for (uint32_t j = 0; j < type->number_count && type->numbers[i] != 1; j++) {
            int64_t span = 0;
            if (j != i && type->numbers[j] != 1 && strides[j] <= strides[i] &&
                (type->numbers[j] == IRK_DYNAMIC ||
                 __builtin_mul_overflow(type->numbers[j] - 1, strides[j], &span))) {
                return false;
            }
            if (strides[i] <= 0 || __builtin_sub_overflow(room, span, &room) || room <= 0) {
                return false;
            }
        }
    }
    return true;
}

static bool has_distinct_elements(irk_value memory) {
    irk_module *module = memory.body->module;
    const irk_node *type = irk_type_node(module, irk_value_type(memory));
    if (type->kind != IRK_TYPE_MEMREF || type->number_count > HIGHEST_RANK) {
        return false;
    }
    irk_affine map = irk_affine_of(module, irk_node_attribute(type, 1));
    int64_t offset = 0;
    int64_t strides[HIGHEST_RANK];
    if (map.result_count && irk_affine_is_permutation(&map)) {
        return true;
    }
    if (!irk_memref_strides(module, (irk_type){type->id}, &offset, strides)) {
        return false;
    }
    /* What a caller's strides and sizes are cannot be seen, so there MLIR's rule is relied on. */
    bool is_open = irk_type_element_count(module, (irk_type){type->id}) < 0;
    for (uint32_t i = 0; i < type->number_count; i++) {
        is_open = is_open || strides[i] == IRK_DYNAMIC;
        if (!strides[i] && type->numbers[i] != 1) {
            return false;
        }
    }
    return strides_are_nested(type, strides) || (is_open && !irk_value_defining_op(memory).index);
}

/* The same indices, as those of the value that `view` is a view of. */
static irk_extent lift(irk_extent inner, irk_value view, irk_value source, uint32_t dimension) {
    const irk_footprint *footprint = &fact_of(view)->footprint;
    if (footprint->coverage == IRK_SAME_INDICES) {
        return inner;
    }
    irk_extent outer = irk_footprint_extent(irk_value_defining_op(view), footprint, source, dimension);
    if (footprint->coverage != IRK_SLICE || rank_of(view) != rank_of(source) || inner.offset.is_unknown ||
        irk_extent_length(&inner) < 0 || !irk_linear_is_at_least(outer.stride, 1)) {
        return outer;
    }
    return (irk_extent){irk_linear_add(outer.offset, outer.stride.constant, inner.offset), inner.size,
                        irk_linear_add((irk_linear){0}, outer.stride.constant, inner.stride)};
}

/* What an access covers in a dimension of the value at `position` in its chain. */
static irk_extent extent_in(const irk_access *access, const chain *views, uint32_t position,
                            uint32_t dimension) {
    irk_extent extent = access->footprint && access->footprint->coverage
                            ? irk_footprint_extent(access->op, access->footprint, access->memory, dimension)
                            : irk_whole_extent(access->memory, dimension);
    for (uint32_t i = 0; i < position; i++) {
        if (fact_of(views->values[i])->footprint.coverage == IRK_ANY_ELEMENTS) {
            return (irk_extent){.offset.is_unknown = true};
        }
        extent = lift(extent, views->values[i], views->values[i + 1], dimension);
    }
    return extent;
}

static bool indices_may_meet(const irk_access *const *accesses, const chain *views, const uint32_t *positions,
                             const irk_instances *instances) {
    irk_value base = views[0].values[positions[0]];
    if (!has_distinct_elements(base)) {
        return true;
    }
    for (uint32_t dimension = 0; dimension < rank_of(base); dimension++) {
        irk_extent first = extent_in(accesses[0], &views[0], positions[0], dimension);
        irk_extent second = extent_in(accesses[1], &views[1], positions[1], dimension);
        if (!irk_extents_may_meet(instances, &first, &second)) {
            return false;
        }
    }
    return true;
}

/* Compares the indices in each view that both chains share, from their common root on. */
static bool may_overlap_in_root(const irk_access *const *accesses, const chain *views,
                                const irk_instances *instances) {
    const irk_root *root = &accesses[0]->root;
    if (root->kind == IRK_ROOT_OWN && irk_value_is_renewed(instances, root->value)) {
        return false;
    }
    bool is_fixed = root->kind == IRK_ROOT_GLOBAL || (root->kind == IRK_ROOT_OWN && instances->spans_threads);
    uint32_t positions[] = {views[0].count, views[1].count};
    while (positions[0]-- && positions[1]--) {
        irk_value base = views[0].values[positions[0]];
        if (!is_fixed &&
            (!IRK_SAME(base, views[1].values[positions[1]]) || irk_value_differs(instances, base))) {
            break;
        }
        if (!indices_may_meet(accesses, views, positions, instances)) {
            return false;
        }
        is_fixed = false;
    }
    return true;
}

bool irk_may_overlap(irk_overlap_cache *cache, const irk_access *first, const irk_access *second,
                     const irk_instances *instances) {
    bool share_space = (first->root.spaces & second->root.spaces) != 0;
    if (!first->memory.index || !second->memory.index) {
        return share_space;
    }
    bool share_root = irk_roots_are_same(&first->root, &second->root);
    if (!share_root && (!share_space || are_apart(cache, &first->root, &second->root) ||
                        are_apart(cache, &second->root, &first->root))) {
        return false;
    }
    chain views[2];
    follow_views(first->memory, &views[0]);
    follow_views(second->memory, &views[1]);
    return !are_declared_distinct(views, instances) &&
           (!share_root || may_overlap_in_root((const irk_access *[]){first, second}, views, instances));
}
