/* The rules of slices, gathers and scatters. */
#include "dialects/stablehlo/verify/rules.h"

static irk_status require_extent(irk_op op, const char *what, int64_t extent, uint32_t dimension,
                                 int64_t size) {
    IRK_REQUIRE(op, extent >= 0 && (size == IRK_DYNAMIC || extent <= size),
                "has %s of %" PRId64 ", which does not fit dimension %u", what, extent, dimension);
    return IRK_OK;
}

irk_status irk_hlo_verify_slice(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_hlo_list starts = irk_hlo_slot(op, "start_indices");
    irk_hlo_list limits = irk_hlo_slot(op, "limit_indices");
    irk_hlo_list strides = irk_hlo_slot(op, "strides");
    irk_hlo_expected expected = {0};
    IRK_CHECK(irk_hlo_require_length(op, starts, operand.rank));
    IRK_CHECK(irk_hlo_require_length(op, limits, operand.rank));
    IRK_CHECK(irk_hlo_require_length(op, strides, operand.rank));
    for (uint32_t i = 0; i < operand.rank; i++) {
        int64_t size = irk_size_at(operand, i);
        int64_t stride = irk_hlo_at(strides, i);
        IRK_CHECK(require_extent(op, "a limit", irk_hlo_at(limits, i), i,
                                 size == IRK_DYNAMIC ? irk_hlo_bound_at(operand, i) : size));
        IRK_CHECK(require_extent(op, "a start", irk_hlo_at(starts, i), i, irk_hlo_at(limits, i)));
        IRK_REQUIRE(op, stride > 0, "needs positive strides");
        int64_t length = irk_hlo_at(limits, i) - irk_hlo_at(starts, i);
        irk_hlo_expect_size(&expected, (length / stride) + (length % stride != 0));
    }
    return irk_hlo_require_result(op, 0, &expected, operand.element);
}

static irk_status require_starts(irk_op op, uint32_t first, uint32_t rank) {
    IRK_CHECK(irk_require_count(op, "start indices", irk_op_operand_count(op) - first, rank));
    for (uint32_t i = 1; i < rank; i++) {
        IRK_CHECK(
            irk_require_same_element(op, irk_operand_shape(op, first), irk_operand_shape(op, first + i)));
    }
    return IRK_OK;
}

static irk_status require_slice_sizes(irk_op op, irk_hlo_list sizes, irk_shape operand) {
    IRK_CHECK(irk_hlo_require_length(op, sizes, operand.rank));
    for (uint32_t i = 0; i < operand.rank; i++) {
        IRK_CHECK(require_extent(op, "a slice", irk_hlo_at(sizes, i), i, irk_size_at(operand, i)));
    }
    return IRK_OK;
}

irk_status irk_hlo_verify_dynamic_slice(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_hlo_list sizes = irk_hlo_slot(op, "slice_sizes");
    irk_hlo_expected expected = {0};
    IRK_CHECK(require_starts(op, 1, operand.rank));
    IRK_CHECK(require_slice_sizes(op, sizes, operand));
    for (uint32_t i = 0; i < operand.rank; i++) {
        irk_hlo_expect_size(&expected, irk_hlo_at(sizes, i));
    }
    return irk_hlo_require_result(op, 0, &expected, operand.element);
}

irk_status irk_hlo_verify_update_slice(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_shape update = irk_operand_shape(op, 1);
    IRK_CHECK(irk_require_count(op, "dimensions in the update", update.rank, operand.rank));
    IRK_CHECK(require_starts(op, 2, operand.rank));
    for (uint32_t i = 0; i < operand.rank; i++) {
        int64_t size = irk_size_at(update, i);
        IRK_CHECK(size == IRK_DYNAMIC ? IRK_OK
                                      : require_extent(op, "an update", size, i, irk_size_at(operand, i)));
    }
    return irk_hlo_verify_same_shape(op);
}

irk_status irk_hlo_verify_real_dynamic_slice(irk_op op) {
    return irk_hlo_require_size(op, "the indices", irk_size_at(irk_operand_shape(op, 1), 0),
                                irk_operand_shape(op, 0).rank);
}

/* A gather and a scatter relate three tensors alike: the operand, the indices, and the windows that are read
 * or written. These are their names for the parts of that. */
typedef struct {
    const char *slot;
    const char *window;
    const char *collapsed;
    const char *operand_batching;
    const char *index_batching;
    const char *index_map;
} indexing_names;

static const indexing_names gather_names = {"dimension_numbers",        "offsetDims",
                                            "collapsedSliceDims",       "operandBatchingDims",
                                            "startIndicesBatchingDims", "startIndexMap"};
static const indexing_names scatter_names = {"scatter_dimension_numbers",  "updateWindowDims",
                                             "insertedWindowDims",         "inputBatchingDims",
                                             "scatterIndicesBatchingDims", "scatterDimsToOperandDims"};

typedef struct {
    irk_shape operand;
    irk_shape indices;
    uint32_t vector_dimension;
    uint32_t rank;              /* Of the windows' tensor. */
    irk_hlo_dimensions window;  /* Its dimensions that lie within a window. */
    irk_hlo_dimensions dropped; /* The operand's dimensions that a window lacks. */
} indexing;

static irk_status require_batching(irk_op op, const indexing_names *names, const indexing *found) {
    irk_hlo_list of_operand = irk_hlo_field(op, names->slot, names->operand_batching);
    irk_hlo_list of_indices = irk_hlo_field(op, names->slot, names->index_batching);
    irk_hlo_dimensions taken =
        found->vector_dimension < found->indices.rank ? 1ULL << found->vector_dimension : 0;
    IRK_CHECK(irk_hlo_take_dimensions(op, of_indices, found->indices.rank, &taken));
    IRK_CHECK(irk_hlo_require_length(op, of_indices, of_operand.count));
    for (uint64_t i = 0; i < of_operand.count; i++) {
        IRK_CHECK(irk_hlo_require_size(op, "a batching dimension",
                                       irk_size_at(found->indices, (uint32_t)irk_hlo_at(of_indices, i)),
                                       irk_size_at(found->operand, (uint32_t)irk_hlo_at(of_operand, i))));
    }
    return IRK_OK;
}

/* `found` comes with its operand and its indices. */
static irk_status require_indexing(irk_op op, const indexing_names *names, indexing *found) {
    irk_hlo_list window = irk_hlo_field(op, names->slot, names->window);
    irk_hlo_list collapsed = irk_hlo_field(op, names->slot, names->collapsed);
    irk_hlo_list batching = irk_hlo_field(op, names->slot, names->operand_batching);
    irk_hlo_list map = irk_hlo_field(op, names->slot, names->index_map);
    int64_t vector = irk_hlo_field_number(op, names->slot, "indexVectorDim");
    IRK_REQUIRE(op, vector >= 0 && vector <= found->indices.rank,
                "has an index vector in dimension %" PRId64 " of rank %u", vector, found->indices.rank);
    IRK_CHECK(irk_require_count(op, "dimensions in the operand", found->operand.rank,
                                window.count + collapsed.count + batching.count));
    bool has_vector = vector < found->indices.rank;
    found->vector_dimension = (uint32_t)vector;
    found->rank = (uint32_t)window.count + found->indices.rank - has_vector;
    IRK_CHECK(irk_hlo_require_size(op, "an index vector",
                                   has_vector ? irk_size_at(found->indices, found->vector_dimension) : 1,
                                   (int64_t)map.count));
    IRK_CHECK(irk_hlo_require_sorted(op, window));
    IRK_CHECK(irk_hlo_require_sorted(op, collapsed));
    IRK_CHECK(irk_hlo_require_sorted(op, batching));
    IRK_CHECK(irk_hlo_take_dimensions(op, window, found->rank, &found->window));
    IRK_CHECK(irk_hlo_take_dimensions(op, batching, found->operand.rank, &found->dropped));
    irk_hlo_dimensions indexed = found->dropped;
    IRK_CHECK(irk_hlo_take_dimensions(op, collapsed, found->operand.rank, &found->dropped));
    IRK_CHECK(irk_hlo_take_dimensions(op, map, found->operand.rank, &indexed));
    return require_batching(op, names, found);
}

/* The dimension of the operand, or else of the indices, that one of the windows' tensor runs along. */
static uint32_t source_of(const indexing *found, uint32_t dimension) {
    uint32_t windows_before = 0;
    for (uint32_t i = 0; i < dimension; i++) {
        windows_before += irk_hlo_holds(found->window, i);
    }
    bool is_window = irk_hlo_holds(found->window, dimension);
    uint32_t source = is_window ? windows_before : dimension - windows_before;
    for (uint32_t i = 0; i <= source; i++) {
        source += is_window ? irk_hlo_holds(found->dropped, i) : i == found->vector_dimension;
    }
    return source;
}

/* `sizes` is NULL if they are not known. */
static irk_status require_gather(irk_op op, const irk_hlo_list *sizes) {
    indexing found = {.operand = irk_operand_shape(op, 0), .indices = irk_operand_shape(op, 1)};
    irk_hlo_expected expected = {0};
    IRK_CHECK(require_indexing(op, &gather_names, &found));
    IRK_CHECK(sizes ? require_slice_sizes(op, *sizes, found.operand) : IRK_OK);
    for (uint32_t i = 0; sizes && i < found.operand.rank; i++) {
        IRK_REQUIRE(op, !irk_hlo_holds(found.dropped, i) || irk_hlo_at(*sizes, i) <= 1,
                    "drops dimension %u, in which its slices are larger than 1", i);
    }
    for (uint32_t i = 0; i < found.rank; i++) {
        if (irk_hlo_holds(found.window, i)) {
            irk_hlo_expect_size(&expected, sizes ? irk_hlo_at(*sizes, source_of(&found, i)) : IRK_DYNAMIC);
        } else {
            irk_hlo_expect_dimension(&expected, found.indices, source_of(&found, i));
        }
    }
    return irk_hlo_require_result(op, 0, &expected, found.operand.element);
}

irk_status irk_hlo_verify_gather(irk_op op) {
    irk_hlo_list sizes = irk_hlo_slot(op, "slice_sizes");
    return require_gather(op, &sizes);
}

irk_status irk_hlo_verify_dynamic_gather(irk_op op) {
    irk_hlo_list sizes;
    IRK_CHECK(irk_hlo_require_size(op, "the slice sizes", irk_size_at(irk_operand_shape(op, 2), 0),
                                   irk_operand_shape(op, 0).rank));
    return require_gather(op, irk_hlo_constant(op, 2, &sizes) ? &sizes : NULL);
}

static irk_status require_update(irk_op op, irk_shape input, irk_shape indices, irk_shape update) {
    indexing found = {.operand = input, .indices = indices};
    IRK_CHECK(require_indexing(op, &scatter_names, &found));
    IRK_CHECK(irk_require_count(op, "dimensions in an update", update.rank, found.rank));
    for (uint32_t i = 0; i < update.rank; i++) {
        int64_t size = irk_size_at(update, i);
        uint32_t source = source_of(&found, i);
        if (!irk_hlo_holds(found.window, i)) {
            IRK_CHECK(irk_hlo_require_size(op, "an update", size, irk_size_at(indices, source)));
        } else if (size != IRK_DYNAMIC) {
            IRK_CHECK(require_extent(op, "a window", size, source, irk_size_at(input, source)));
        }
    }
    return IRK_OK;
}

irk_status irk_hlo_verify_scatter(irk_op op) {
    uint32_t count = irk_op_operand_count(op) / 2;
    irk_block block = irk_hlo_block(op, 0);
    IRK_CHECK(irk_hlo_require_combiner(op, count));
    for (uint32_t i = 0; i < count; i++) {
        irk_shape input = irk_operand_shape(op, i);
        irk_shape update = irk_operand_shape(op, count + 1 + i);
        IRK_CHECK(irk_hlo_require_sizes(op, "inputs", irk_operand_shape(op, 0), input));
        IRK_CHECK(irk_hlo_require_sizes(op, "updates", irk_operand_shape(op, count + 1), update));
        IRK_CHECK(require_update(op, input, irk_operand_shape(op, count), update));
        IRK_CHECK(irk_hlo_require_reducer(op, block, i, input, irk_shape_of(update.module, update.element)));
        IRK_CHECK(irk_hlo_require_result_like(op, i, input, irk_hlo_yield(block, i).element));
    }
    return IRK_OK;
}
