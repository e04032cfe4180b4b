/* Moves what casts and other operands know of sizes into the types of a structured op. */
#include "dialects/common/shape_rules.h"
#include "dialects/tensor/sizes.h"
#include "ir/analysis/structured.h"
#include "ir/entries/affine_evaluate.h"

typedef struct {
    irk_structured view;
    int64_t extents[IRK_MAX_LOOPS];
    bool are_plain; /* All indices are loops. */
} refinement;

static irk_value source_of(const irk_structured *view, uint32_t operand) {
    return irk_before_widening(irk_op_operand(view->op, operand));
}

static irk_shape source_shape(const irk_structured *view, uint32_t operand) {
    return irk_shape_of(view->module, irk_value_type(source_of(view, operand)));
}

/* False if two operands disagree, as they may in code that is never reached. */
static bool find_extents(refinement *work) {
    const irk_structured *view = &work->view;
    work->are_plain = true;
    for (uint32_t i = 0; i < view->loop_count; i++) {
        work->extents[i] = IRK_DYNAMIC;
    }
    for (uint32_t operand = 0; operand < view->operand_count; operand++) {
        irk_affine map = irk_structured_map(view, operand);
        irk_shape shape = source_shape(view, operand);
        for (uint32_t i = 0; i < map.result_count; i++) {
            irk_affine_term term = irk_affine_result_term(&map, i);
            if (term.kind != IRK_AFFINE_DIMENSION) {
                work->are_plain = false;
            } else if (irk_may_be_equal(work->extents[term.left], irk_size_at(shape, i))) {
                work->extents[term.left] = IRK_MAX(work->extents[term.left], irk_size_at(shape, i));
            } else {
                return false;
            }
        }
    }
    return true;
}

/* Whether the verifier takes the operand's source. Most ops with no letters and no list want equal sizes. */
static bool source_fits(const refinement *work, uint32_t operand) {
    static const int64_t first_point[IRK_MAX_LOOPS];
    const irk_structured *view = &work->view;
    int64_t last_point[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < view->loop_count; i++) {
        last_point[i] = irk_size_sum(work->extents[i], -1);
    }
    irk_affine map = irk_structured_map(view, operand);
    irk_shape shape = source_shape(view, operand);
    int64_t ends[2][IRK_MAX_LOOPS];
    bool fits = irk_affine_evaluate(view->module->context, &map, first_point, ends[0]) &&
                irk_affine_evaluate(view->module->context, &map, last_point, ends[1]);
    bool needs_equal = !view->is_on_tensors && view->fact->rule >= IRK_MAPS_IDENTITY;
    for (uint32_t i = 0; i < map.result_count && fits; i++) {
        int64_t size = irk_size_at(shape, i);
        fits = size == IRK_DYNAMIC ? !needs_equal || ends[1][i] == IRK_DYNAMIC
                                   : ends[1][i] == IRK_DYNAMIC || (IRK_MIN(ends[0][i], ends[1][i]) >= 0 &&
                                                                   IRK_MAX(ends[0][i], ends[1][i]) < size);
    }
    return fits;
}

static irk_value refined_operand(const refinement *work, uint32_t operand) {
    const irk_structured *view = &work->view;
    irk_value source = source_of(view, operand);
    irk_shape shape = source_shape(view, operand);
    if (shape.node->kind != IRK_TYPE_TENSOR || !work->are_plain || !irk_count_sizes(shape, IRK_DYNAMIC)) {
        return source;
    }
    irk_affine map = irk_structured_map(view, operand);
    int64_t sizes[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < map.result_count; i++) {
        sizes[i] = work->extents[irk_affine_result_term(&map, i).left];
    }
    irk_builder builder = irk_builder_before(view->op);
    return irk_build_shape_cast(&builder, source,
                                irk_type_with_sizes(view->module, shape.type, sizes, shape.rank));
}

static bool has_vague_operand(irk_op op) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_value operand = irk_op_operand(op, i);
        if (irk_count_sizes(irk_operand_shape(op, i), IRK_DYNAMIC) ||
            !IRK_SAME(irk_before_widening(operand), operand)) {
            return true;
        }
    }
    return false;
}

static bool refine_shapes(irk_op op) {
    refinement work;
    const irk_structured *view = &work.view;
    bool fits = has_vague_operand(op) && !irk_structured_view(op, &work.view) && find_extents(&work);
    for (uint32_t i = 0; fits && i < view->operand_count; i++) {
        fits = source_fits(&work, i);
    }
    bool is_changed = false;
    for (uint32_t i = 0; fits && i < view->operand_count; i++) {
        irk_value refined = refined_operand(&work, i);
        if (IRK_SAME(refined, irk_op_operand(op, i))) {
            continue;
        }
        is_changed |= irk_op_set_operand(op, i, refined);
        if (view->is_on_tensors && i >= view->input_count) {
            irk_refine_result(irk_op_result(op, i - view->input_count), irk_value_type(refined));
        }
    }
    return is_changed;
}

static const irk_op_hooks rows[] = {
    {"*", .canonicalize = refine_shapes},
};

const irk_hook_table irk_linalg_fold = {IRK_OP_HOOKS(rows)};
