/* Makes whole maps and sets, also from terms that come from outside. */
#include "ir/entries/affine.h"

enum {
    /* A node keeps its spelling, in which every input is listed and a shared term is written out at each use.
     */
    MOST_SPELLED_TERMS = 1 << 20,
};

typedef struct {
    irk_affine_expression expression;
    uint32_t spelled_count;
} made_term;

irk_attribute irk_minor_identity_map(irk_module *module, uint32_t dimension_count, uint32_t result_count) {
    if (result_count > dimension_count || dimension_count > MOST_SPELLED_TERMS) {
        return (irk_attribute){0};
    }
    irk_affine_builder builder = {.module = module};
    for (uint32_t i = dimension_count - result_count; i < dimension_count; i++) {
        irk_affine_add_result(&builder, irk_affine_leaf(&builder, IRK_AFFINE_DIMENSION, i), false);
    }
    return irk_affine_finish(&builder, IRK_ATTRIBUTE_AFFINE_MAP, dimension_count, 0);
}

irk_attribute irk_identity_map(irk_module *module, uint32_t rank) {
    return irk_minor_identity_map(module, rank, rank);
}

static bool is_leaf_of(const irk_affine *map, irk_affine_term term) {
    if (term.kind == IRK_AFFINE_CONSTANT) {
        return term.left != INT64_MIN; /* Text has no spelling for it. */
    }
    return (term.kind == IRK_AFFINE_DIMENSION && (uint64_t)term.left < map->dimension_count) ||
           (term.kind == IRK_AFFINE_SYMBOL && (uint64_t)term.left < map->symbol_count);
}

static bool make_term(irk_affine_builder *builder, const irk_affine *map, made_term *made,
                      uint32_t position) {
    irk_affine_term term = map->terms[position];
    if (is_leaf_of(map, term)) {
        made[position] = (made_term){irk_affine_leaf(builder, (irk_affine_kind)term.kind, term.left), 1};
        return true;
    }
    if (term.kind < IRK_AFFINE_ADD || term.kind > IRK_AFFINE_CEIL_DIV || (uint64_t)term.left >= position ||
        (uint64_t)term.right >= position) {
        return false;
    }
    made_term left = made[term.left];
    made_term right = made[term.right];
    bool is_affine = term.kind == IRK_AFFINE_ADD || irk_affine_is_symbolic(builder, right.expression) ||
                     (term.kind == IRK_AFFINE_MUL && irk_affine_is_symbolic(builder, left.expression));
    uint32_t spelled_count = left.spelled_count + right.spelled_count + 1;
    if (!is_affine || spelled_count > MOST_SPELLED_TERMS) {
        return false;
    }
    made[position] =
        (made_term){irk_affine_binary(builder, (irk_affine_kind)term.kind, left.expression, right.expression),
                    spelled_count};
    return true;
}

static bool add_results(irk_affine_builder *builder, const irk_affine *map, const made_term *made,
                        bool is_set) {
    uint64_t spelled_count = (uint64_t)map->dimension_count + map->symbol_count;
    for (uint32_t i = 0; i < map->result_count; i++) {
        irk_affine_result result = map->results[i];
        if ((uint64_t)result.term >= map->term_count) {
            return false;
        }
        spelled_count += made[result.term].spelled_count;
        irk_affine_add_result(builder, made[result.term].expression, is_set && result.is_equality);
    }
    if (is_set && !map->result_count) { /* MLIR reads a set with no constraints as `0 == 0`. */
        irk_affine_add_result(builder, irk_affine_leaf(builder, IRK_AFFINE_CONSTANT, 0), true);
    }
    return spelled_count <= MOST_SPELLED_TERMS;
}

static irk_attribute make(irk_module *module, irk_entry_kind kind, const irk_affine *map) {
    irk_affine_builder builder = {.module = module};
    made_term *made = irk_allocate(module->context, map->term_count, sizeof *made);
    bool is_sound = made != NULL;
    for (uint32_t i = 0; i < map->term_count && is_sound; i++) {
        is_sound = make_term(&builder, map, made, i);
    }
    is_sound = is_sound && add_results(&builder, map, made, kind == IRK_ATTRIBUTE_INTEGER_SET);
    irk_free(module->context, made);
    if (!is_sound) {
        irk_affine_builder_free(&builder);
        return (irk_attribute){0};
    }
    return irk_affine_finish(&builder, kind, map->dimension_count, map->symbol_count);
}

irk_attribute irk_affine_map_attribute(irk_module *module, const irk_affine *map) {
    return make(module, IRK_ATTRIBUTE_AFFINE_MAP, map);
}

irk_attribute irk_integer_set_attribute(irk_module *module, const irk_affine *set) {
    return make(module, IRK_ATTRIBUTE_INTEGER_SET, set);
}
