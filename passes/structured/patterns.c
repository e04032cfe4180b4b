#include "passes/structured/patterns.h"

#include "dialects/common/folding.h"
#include "dialects/common/shape_rules.h"
#include "dialects/tensor/slices.h"
#include "ir/entries/affine_evaluate.h"
#include "ir/ops/uses.h"
#include "passes/structured/nest.h"
#include "passes/structured/vector_patterns.h"

static bool canonicalize(void *user, irk_op op) {
    (void)user;
    irk_fold_hook *hook = irk_op_kind_of(op)->hooks.canonicalize;
    return hook && hook(op);
}

static bool canonicalize_structured(void *user, irk_op op) {
    return irk_op_is_structured(op) && canonicalize(user, op);
}

/* The lowest or the highest that a counter of `scf` gets; the value itself if it is none. */
static irk_linear bound_of(irk_value value, bool is_highest) {
    irk_op loop = irk_block_parent(irk_value_block(value));
    bool is_counter = !irk_value_defining_op(value).index &&
                      (irk_op_is(loop, "scf.for") || irk_op_is(loop, "scf.forall")) &&
                      irk_value_position(value) < irk_nest_rank(loop) &&
                      !irk_op_attribute(loop, "unsignedCmp").id;
    if (!is_counter) {
        return irk_index_of(irk_mixed_of_value(value));
    }
    irk_nest_range range = irk_nest_range_of(loop, irk_value_position(value));
    irk_linear lower = irk_index_of(range.lower);
    irk_linear last = irk_linear_add(irk_index_of(range.upper), -1, irk_index_constant(1));
    irk_linear distance = irk_linear_add(last, -1, lower);
    int64_t step = irk_mixed_static(range.step);
    bool has_fixed_rest = step > 0 && !distance.is_unknown;
    for (uint32_t i = 0; i < distance.count && has_fixed_rest; i++) {
        has_fixed_rest = distance.terms[i].factor % step == 0;
    }
    if (is_highest && has_fixed_rest) {
        return irk_linear_add(
            last, -1, irk_index_constant(irk_affine_compute(IRK_AFFINE_MOD, distance.constant, step)));
    }
    return is_highest ? last : lower;
}

static bool is_never_negative(irk_linear sum) {
    irk_linear least = {.is_unknown = sum.is_unknown, .constant = sum.constant};
    for (uint32_t i = 0; i < sum.count; i++) {
        least =
            irk_linear_add(least, sum.terms[i].factor, bound_of(sum.terms[i].value, sum.terms[i].factor < 0));
    }
    return irk_linear_is_at_least(least, 0);
}

/* Replaces an `affine.min` or `max` by the result that wins in all trips of the loops around it. */
static bool decide_extremum(void *user, irk_op op) {
    (void)user;
    uint32_t count = irk_affine_of(irk_op_module(op), irk_op_attribute(op, "map")).result_count;
    bool is_minimum = irk_op_is(op, "affine.min");
    for (uint32_t i = 0; i < count && count <= IRK_MOST_CANDIDATES; i++) {
        irk_linear candidate = irk_index_of_result(op, i);
        bool wins = !candidate.is_unknown;
        for (uint32_t other = 0; other < count && wins; other++) {
            irk_linear rival = irk_index_of_result(op, other);
            wins = is_never_negative(is_minimum ? irk_linear_add(rival, -1, candidate)
                                                : irk_linear_add(candidate, -1, rival));
        }
        if (wins) {
            irk_builder builder = irk_builder_before(op);
            return irk_fold_to_value(op,
                                     irk_build_index_value(&builder, irk_build_index(&builder, candidate)));
        }
    }
    return false;
}

static bool merge_slices(void *user, irk_op op) {
    (void)user;
    return irk_merge_slices(op);
}

/* `op` takes a slice of a `tensor.empty`, or reshapes one. With `needs_one_use`, only if nothing else uses
 * that. */
static bool shrink_empty(irk_op op, bool needs_one_use) {
    irk_span sizes = irk_op_span(op, irk_op_is_slice(op) ? "sizes" : "output_shape");
    irk_value_vector operands = {0};
    irk_builder builder = irk_builder_before(op);
    bool is_done =
        irk_op_is(irk_value_defining_op(irk_op_operand(op, 0)), "tensor.empty") &&
        (!needs_one_use || irk_value_has_one_use(irk_op_operand(op, 0))) &&
        sizes.count == irk_count_sizes(irk_result_shape(op), IRK_DYNAMIC) &&
        irk_append_operands(op, sizes.start, sizes.count, &operands) &&
        irk_fold_to_value(
            op, irk_build_value(&builder, "tensor.empty",
                                (irk_op_parts){IRK_RESULTS(irk_op_result_type(op, 0)),
                                               .operands = operands.items, .operand_count = operands.count}));
    irk_vector_free(irk_op_context(op), &operands);
    return is_done;
}

static bool shrink_any_empty(void *user, irk_op op) {
    (void)user;
    return shrink_empty(op, false);
}

static bool shrink_own_empty(void *user, irk_op op) {
    (void)user;
    return shrink_empty(op, true);
}

/* An insertion of what another has replaced all of, but for dimensions of size 1, takes that part itself. */
static bool merge_insertions(void *user, irk_op op) {
    (void)user;
    irk_op inner = irk_value_defining_op(irk_op_operand(op, 0));
    irk_box box;
    if (!irk_op_is(inner, "tensor.insert_slice") || IRK_SAME(inner, op) || !irk_box_of(inner, &box) ||
        !irk_box_is_dense(&box)) {
        return false;
    }
    irk_shape middle = irk_result_shape(inner);
    for (uint32_t i = 0; i < box.rank; i++) {
        if (box.sizes[i].value.index || box.sizes[i].number != irk_size_at(middle, i)) {
            return false;
        }
    }
    return irk_op_set_operand(op, 0, irk_op_operand(inner, 0));
}

/* Has a `memref.load` or `store` go to the source of a `memref.subview`. */
static bool skip_subview(void *user, irk_op op) {
    (void)user;
    irk_span indices = irk_op_span(op, "indices");
    uint32_t position = irk_op_span(op, "memref").start;
    irk_op view = irk_value_defining_op(irk_op_operand(op, position));
    if (!irk_op_is_slice(view) || indices.count > IRK_MAX_LOOPS) {
        return false;
    }
    irk_box point = {.rank = indices.count};
    for (uint32_t i = 0; i < point.rank; i++) {
        point.offsets[i] = irk_mixed_of_value(irk_op_operand(op, indices.start + i));
        point.sizes[i] = point.strides[i] = irk_mixed_constant(1);
    }
    irk_builder builder = irk_builder_before(op);
    irk_value values[IRK_MAX_LOOPS];
    if (!irk_compose_boxes(&builder, view, &point, &(uint64_t){0})) {
        return false;
    }
    for (uint32_t i = 0; i < point.rank; i++) {
        values[i] = irk_build_index_value(&builder, point.offsets[i]);
    }
    return irk_op_set_operand(op, position, irk_op_operand(view, 0)) &&
           irk_op_set_operand_group(op, "indices", values, point.rank);
}

typedef struct {
    const char *set; /* Behind "transform.apply_patterns." */
    const char *op;  /* NULL for all. */
    irk_pattern *pattern;
    irk_pattern *for_single_use; /* In its place, if the set has `fold_single_use_only`. */
} set_member;

/* The sizes that `dim` ops ask for are resolved by folding, which goes with every set. */
static const set_member members[] = {
    {.set = "canonicalization"},
    {"linalg.tiling_canonicalization", NULL, .pattern = canonicalize_structured},
    {"linalg.tiling_canonicalization", "affine.apply", .pattern = canonicalize},
    {"linalg.tiling_canonicalization", "affine.max", .pattern = canonicalize},
    {"linalg.tiling_canonicalization", "affine.min", .pattern = canonicalize},
    {"linalg.tiling_canonicalization", "memref.subview", .pattern = canonicalize},
    {"linalg.tiling_canonicalization", "scf.for", .pattern = canonicalize},
    {"linalg.tiling_canonicalization", "scf.parallel", .pattern = canonicalize},
    {"linalg.tiling_canonicalization", "tensor.empty", .pattern = canonicalize},
    {"linalg.tiling_canonicalization", "tensor.extract_slice", .pattern = canonicalize},
    {"linalg.tiling_canonicalization", "tensor.insert_slice", .pattern = canonicalize},
    {"memref.fold_memref_alias_ops", "memref.load", .pattern = skip_subview},
    {"memref.fold_memref_alias_ops", "memref.store", .pattern = skip_subview},
    {"memref.fold_memref_alias_ops", "memref.subview", .pattern = merge_slices},
    {.set = "memref.resolve_ranked_shaped_type_result_dims"},
    {"scf.for_loop_canonicalization", "affine.max", .pattern = decide_extremum},
    {"scf.for_loop_canonicalization", "affine.min", .pattern = decide_extremum},
    {"tensor.fold_tensor_empty", "tensor.collapse_shape", shrink_any_empty, shrink_own_empty},
    {"tensor.fold_tensor_empty", "tensor.expand_shape", shrink_any_empty, shrink_own_empty},
    {"tensor.fold_tensor_empty", "tensor.extract_slice", shrink_any_empty, shrink_own_empty},
    {"tensor.merge_consecutive_insert_extract_slice", "tensor.extract_slice", .pattern = merge_slices},
    {"tensor.merge_consecutive_insert_extract_slice", "tensor.insert_slice", .pattern = merge_insertions},
    {"tensor.merge_consecutive_insert_extract_slice", "tensor.parallel_insert_slice",
     .pattern = merge_insertions},
    {"vector.lower_contraction", "vector.contract", .pattern = irk_lower_contraction},
    {"vector.lower_outerproduct", "vector.outerproduct", .pattern = irk_lower_outer_product},
    {"vector.reduction_to_contract", "vector.contract", .pattern = irk_absorb_into_contraction},
    {"vector.reduction_to_contract", "vector.multi_reduction", .pattern = irk_contract_reduction},
    {"vector.transfer_permutation_patterns", "vector.transfer_read", .pattern = irk_straighten_transfer},
    {"vector.transfer_permutation_patterns", "vector.transfer_write", .pattern = irk_straighten_transfer},
};

static bool belongs_to(const set_member *member, irk_string name) {
    static const char prefix[] = "transform.apply_patterns.";
    return irk_string_starts_with(name, prefix) &&
           irk_string_is(irk_string_drop(name, strlen(prefix)), member->set);
}

bool irk_is_pattern_set(irk_string name) {
    bool is_known = false;
    for (size_t i = 0; i < IRK_COUNT_OF(members); i++) {
        is_known |= belongs_to(&members[i], name);
    }
    return is_known;
}

irk_status irk_add_pattern_set(irk_pattern_set *set, irk_op op) {
    irk_string name = irk_op_name(op);
    enum {
        OUTER_PRODUCT = 2
    };
    if (irk_string_is(name, "transform.apply_patterns.vector.lower_contraction") &&
        irk_op_integer(op, "lowering_strategy", OUTER_PRODUCT) != OUTER_PRODUCT) {
        return irk_op_error(
            op, IRK_UNSUPPORTED,
            "has a lowering_strategy other than outerproduct, which irkit does not implement");
    }
    bool is_limited = irk_op_integer(op, "fold_single_use_only", false);
    if (irk_string_is(name, "transform.apply_patterns.canonicalization")) {
        irk_pattern_set_add_canonicalizations(set);
    }
    irk_status status = IRK_OK;
    for (const set_member *member = members; member < members + IRK_COUNT_OF(members) && status == IRK_OK;
         member++) {
        if (member->pattern && belongs_to(member, name)) {
            status = irk_pattern_set_add(
                set, member->op, 1,
                is_limited && member->for_single_use ? member->for_single_use : member->pattern, NULL);
        }
    }
    return status;
}
