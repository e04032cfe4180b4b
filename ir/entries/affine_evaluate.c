#include "ir/entries/affine_evaluate.h"

enum {
    USUAL_TERM_COUNT = 32,
};

int64_t irk_affine_compute(irk_affine_kind kind, int64_t left, int64_t right) {
    int64_t result = 0;
    if (left == IRK_DYNAMIC || right == IRK_DYNAMIC || (kind >= IRK_AFFINE_MOD && right <= 0)) {
        return IRK_DYNAMIC;
    }
    switch (kind) {
    case IRK_AFFINE_ADD:
        return __builtin_add_overflow(left, right, &result) ? IRK_DYNAMIC : result;
    case IRK_AFFINE_MUL:
        return __builtin_mul_overflow(left, right, &result) ? IRK_DYNAMIC : result;
    case IRK_AFFINE_MOD:
        return (left % right) + (left % right < 0 ? right : 0);
    case IRK_AFFINE_FLOOR_DIV:
        return (left / right) - (left % right < 0);
    default:
        return (left / right) + (left % right > 0);
    }
}

bool irk_affine_evaluate(irk_context *context, const irk_affine *map, const int64_t *inputs,
                         int64_t *results) {
    int64_t few[USUAL_TERM_COUNT] = {0};
    int64_t *values =
        map->term_count <= USUAL_TERM_COUNT ? few : irk_allocate(context, map->term_count, sizeof *values);
    if (!values) {
        return false;
    }
    for (uint32_t i = 0; i < map->term_count; i++) {
        irk_affine_term term = map->terms[i];
        if (term.kind >= IRK_AFFINE_ADD) {
            values[i] = irk_affine_compute((irk_affine_kind)term.kind, values[term.left], values[term.right]);
        } else if (term.kind == IRK_AFFINE_CONSTANT) {
            values[i] = term.left;
        } else {
            values[i] = inputs[term.left + (term.kind == IRK_AFFINE_SYMBOL ? map->dimension_count : 0)];
        }
    }
    for (uint32_t i = 0; i < map->result_count; i++) {
        results[i] = values[map->results[i].term];
    }
    irk_free(context, values == few ? NULL : values);
    return true;
}
