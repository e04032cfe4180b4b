/* Questions about affine maps, and strided layouts. */
#include "ir/entries/affine.h"

#include "ir/entries/type.h"

#include <inttypes.h>

enum {
    HEADER_SIZE = 3,
    /* Terms may be shared, so writing a map out could take exponential time. */
    MOST_VISITS_PER_TERM = 64,
};

irk_affine irk_affine_of(irk_module *module, irk_attribute map_or_set) {
    const irk_node *node = irk_attribute_node(module, map_or_set);
    if (node->kind != IRK_ATTRIBUTE_AFFINE_MAP && node->kind != IRK_ATTRIBUTE_INTEGER_SET) {
        return (irk_affine){0};
    }
    uint32_t result_count = (uint32_t)node->numbers[2];
    uint32_t first_term = HEADER_SIZE + 2 * result_count;
    return (irk_affine){.dimension_count = (uint32_t)node->numbers[0],
                        .symbol_count = (uint32_t)node->numbers[1],
                        .result_count = result_count,
                        .term_count = (node->number_count - first_term) / 3,
                        .results = (const irk_affine_result *)(node->numbers + HEADER_SIZE),
                        .terms = (const irk_affine_term *)(node->numbers + first_term)};
}

bool irk_affine_is_minor_identity(const irk_affine *map) {
    if (map->result_count > map->dimension_count) {
        return false;
    }
    for (uint32_t i = 0; i < map->result_count; i++) {
        irk_affine_term term = irk_affine_result_term(map, i);
        if (term.kind != IRK_AFFINE_DIMENSION || term.left != map->dimension_count - map->result_count + i) {
            return false;
        }
    }
    return true;
}

bool irk_affine_is_identity(const irk_affine *map) {
    return map->result_count == map->dimension_count && irk_affine_is_minor_identity(map);
}

bool irk_affine_is_projected_permutation(const irk_affine *map, bool allows_zeros) {
    if (map->symbol_count || map->result_count > map->dimension_count) {
        return false;
    }
    /* Terms are numbered in order of first use, so a repeated dimension is one with an old number. */
    int64_t newest = -1;
    for (uint32_t i = 0; i < map->result_count; i++) {
        irk_affine_term term = irk_affine_result_term(map, i);
        bool is_zero = term.kind == IRK_AFFINE_CONSTANT && term.left == 0;
        bool is_new_dimension = term.kind == IRK_AFFINE_DIMENSION && map->results[i].term > newest;
        if (!is_new_dimension && !(is_zero && allows_zeros)) {
            return false;
        }
        newest = IRK_MAX(newest, map->results[i].term);
    }
    return true;
}

bool irk_affine_is_permutation(const irk_affine *map) {
    return map->result_count == map->dimension_count && irk_affine_is_projected_permutation(map, false);
}

bool irk_affine_is_total(const irk_affine *map) {
    for (uint32_t i = 0; i < map->term_count; i++) {
        if (map->terms[i].kind < IRK_AFFINE_MOD) {
            continue;
        }
        irk_affine_term divisor = map->terms[map->terms[i].right];
        if (divisor.kind != IRK_AFFINE_CONSTANT || divisor.left <= 0) {
            return false;
        }
    }
    return true;
}

static void spell_stride(irk_buffer *out, const char *prefix, int64_t stride) {
    if (stride == IRK_DYNAMIC) {
        irk_buffer_format(out, "%s?", prefix);
    } else {
        irk_buffer_format(out, "%s%" PRId64, prefix, stride);
    }
}

irk_attribute irk_strided_layout(irk_module *module, int64_t offset, const int64_t *strides, uint32_t rank) {
    irk_buffer text = {.context = module->context};
    irk_buffer_append_text(&text, "strided<[");
    for (uint32_t i = 0; i < rank; i++) {
        spell_stride(&text, i ? ", " : "", strides[i]);
    }
    irk_buffer_append_byte(&text, ']');
    if (offset) {
        spell_stride(&text, ", offset: ", offset);
    }
    irk_buffer_append_byte(&text, '>');

    irk_number_vector numbers = {0};
    irk_attribute layout = {0};
    if (!text.failed && irk_vector_resize(module->context, &numbers, rank + 1ULL)) {
        for (uint32_t i = 0; i <= rank; i++) {
            numbers.items[i] = i ? strides[i - 1] : offset;
        }
        layout.id = irk_intern(module, &(irk_node){.kind = IRK_ATTRIBUTE_STRIDED_LAYOUT,
                                                   .numbers = numbers.items,
                                                   .number_count = numbers.count,
                                                   .bytes = irk_buffer_string(&text)});
    }
    irk_vector_free(module->context, &numbers);
    irk_buffer_free(&text);
    return layout;
}

irk_strides irk_strides_of(irk_module *module, irk_attribute layout) {
    const irk_node *node = irk_attribute_node(module, layout);
    return node->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT
               ? (irk_strides){node->numbers[0], node->numbers + 1, node->number_count - 1}
               : (irk_strides){0};
}

static int64_t dynamic_sum(int64_t left, int64_t right) {
    int64_t sum = 0;
    bool is_dynamic =
        left == IRK_DYNAMIC || right == IRK_DYNAMIC || __builtin_add_overflow(left, right, &sum);
    return is_dynamic ? IRK_DYNAMIC : sum;
}

static int64_t dynamic_product(int64_t left, int64_t right) {
    int64_t product = 0;
    bool is_dynamic =
        left == IRK_DYNAMIC || right == IRK_DYNAMIC || __builtin_mul_overflow(left, right, &product);
    return is_dynamic ? IRK_DYNAMIC : product;
}

typedef struct {
    const irk_affine *map;
    const irk_affine_summer *summer;
    uint64_t visits_left;
} flattening;

static int64_t multiplier_of(const flattening *work, irk_affine_term term) {
    if (term.kind == IRK_AFFINE_CONSTANT) {
        return term.left;
    }
    const irk_affine_summer *summer = work->summer;
    return term.kind < IRK_AFFINE_ADD && summer->value_of ? summer->value_of(summer->user, term)
                                                          : IRK_DYNAMIC;
}

/* The recursion is bounded: expressions are at most IRK_MAX_AFFINE_DEPTH deep. */
static bool flatten(flattening *work, int64_t index, int64_t factor) {
    irk_affine_term term = work->map->terms[index];
    if (!work->visits_left) {
        return false;
    }
    work->visits_left--;
    if (term.kind < IRK_AFFINE_ADD) {
        work->summer->add(work->summer->user, term, factor);
        return true;
    }
    if (term.kind == IRK_AFFINE_ADD) {
        return flatten(work, term.left, factor) && flatten(work, term.right, factor);
    }
    return term.kind == IRK_AFFINE_MUL &&
           flatten(work, term.left,
                   dynamic_product(factor, multiplier_of(work, work->map->terms[term.right])));
}

bool irk_affine_flatten(const irk_affine *map, uint32_t position, const irk_affine_summer *summer) {
    flattening work = {map, summer, (uint64_t)MOST_VISITS_PER_TERM * map->term_count};
    return position < map->result_count && flatten(&work, map->results[position].term, 1);
}

typedef struct {
    int64_t *offset;
    int64_t *strides;
} layout_sum;

static void add_to_layout(void *user, irk_affine_term leaf, int64_t factor) {
    const layout_sum *layout = user;
    if (leaf.kind == IRK_AFFINE_DIMENSION) {
        layout->strides[leaf.left] = dynamic_sum(layout->strides[leaf.left], factor);
    } else {
        int64_t value = leaf.kind == IRK_AFFINE_CONSTANT ? leaf.left : IRK_DYNAMIC;
        *layout->offset = dynamic_sum(*layout->offset, dynamic_product(factor, value));
    }
}

bool irk_memref_strides(irk_module *module, irk_type memref, int64_t *offset, int64_t *strides) {
    const irk_node *type = irk_type_node(module, memref);
    if (type->kind != IRK_TYPE_MEMREF) {
        return false;
    }
    uint32_t rank = type->number_count;
    const irk_node *layout = irk_node_child(module, type, 1);
    bool is_strided = layout->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT && layout->number_count == rank + 1;
    irk_affine map = irk_affine_of(module, irk_node_attribute(type, 1));
    bool is_map = layout->kind == IRK_ATTRIBUTE_AFFINE_MAP && map.dimension_count == rank;
    bool is_identity = is_map && irk_affine_is_identity(&map);
    *offset = is_strided ? layout->numbers[0] : 0;
    int64_t running = is_identity ? 1 : 0;
    for (uint32_t i = rank; i-- > 0;) {
        strides[i] = is_strided ? layout->numbers[i + 1] : running;
        running = is_identity ? dynamic_product(running, type->numbers[i]) : 0;
    }
    irk_affine_summer summer = {add_to_layout, NULL, &(layout_sum){offset, strides}};
    return is_strided || is_identity ||
           (is_map && map.result_count == 1 && irk_affine_flatten(&map, 0, &summer));
}
