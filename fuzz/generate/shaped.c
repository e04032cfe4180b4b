/* Ops on vectors and buffers. Every position is in bounds, and a buffer is filled before it is read. */
#include "fuzz/generate/generator.h"
#include "irkit/text.h"

enum {
    MOST_LENGTH = 4,
};

static uint32_t length_of(irk_generator *generator, irk_value value) {
    return (uint32_t)irk_type_dimension(generator->module, irk_value_type(value), 0);
}

static irk_type element_of(irk_generator *generator, irk_value value) {
    return irk_type_element(generator->module, irk_value_type(value));
}

static irk_type vector_of(irk_generator *generator, int64_t length, irk_type element) {
    return irk_vector_type(generator->module, &length, 1, element);
}

static irk_named_attribute pick_position(irk_generator *generator, irk_value vector) {
    int64_t lane = irk_choose(generator->choices, length_of(generator, vector));
    return IRK_NAMED("static_position", irk_dense_array_attribute(generator->module, 64, &lane, 1));
}

static void add_vector(irk_generator *generator) {
    irk_type element = irk_type_element(generator->module, irk_pick_type(generator));
    uint32_t length = 1 + irk_choose(generator->choices, MOST_LENGTH);
    bool is_broadcast =
        irk_one_in(generator->choices, 2) || !irk_release_has(generator, "vector.from_elements");
    irk_value elements[MOST_LENGTH];
    uint32_t count = is_broadcast ? 1 : length;
    for (uint32_t i = 0; i < count; i++) {
        elements[i] = irk_pick_value(generator, element);
    }
    irk_emit_into_scope(generator, is_broadcast ? "vector.broadcast" : "vector.from_elements",
                        (irk_op_parts){.operands = elements,
                                       .operand_count = count,
                                       IRK_RESULTS(vector_of(generator, length, element))});
}

static void add_extract(irk_generator *generator, irk_value vector) {
    irk_named_attribute position = pick_position(generator, vector);
    irk_emit_into_scope(generator, "vector.extract",
                        (irk_op_parts){IRK_OPERANDS(vector), IRK_RESULTS(element_of(generator, vector)),
                                       IRK_ATTRIBUTES(position)});
}

static void add_insert(irk_generator *generator, irk_value vector) {
    irk_named_attribute position = pick_position(generator, vector);
    irk_value element = irk_pick_value(generator, element_of(generator, vector));
    irk_emit_into_scope(generator, "vector.insert",
                        (irk_op_parts){IRK_OPERANDS(element, vector), IRK_RESULTS(irk_value_type(vector)),
                                       IRK_ATTRIBUTES(position)});
}

static void add_shuffle(irk_generator *generator, irk_value vector) {
    irk_value other = irk_pick_value(generator, irk_value_type(vector));
    uint32_t length = 1 + irk_choose(generator->choices, MOST_LENGTH);
    int64_t lanes[MOST_LENGTH];
    for (uint32_t i = 0; i < length; i++) {
        lanes[i] = irk_choose(generator->choices, 2 * length_of(generator, vector));
    }
    irk_attribute mask = irk_dense_array_attribute(generator->module, 64, lanes, length);
    irk_emit_into_scope(
        generator, "vector.shuffle",
        (irk_op_parts){IRK_OPERANDS(vector, other),
                       IRK_RESULTS(vector_of(generator, length, element_of(generator, vector))),
                       IRK_ATTRIBUTES(IRK_NAMED("mask", mask))});
}

static void add_reduction(irk_generator *generator, irk_value vector) {
    static const char *const integer_kinds[] = {"#vector.kind<add>",   "#vector.kind<mul>",
                                                "#vector.kind<xor>",   "#vector.kind<and>",
                                                "#vector.kind<minui>", "#vector.kind<maxsi>"};
    /* These do not depend on the order of the elements. */
    static const char *const float_kinds[] = {"#vector.kind<minimumf>", "#vector.kind<maximumf>"};
    irk_type element = element_of(generator, vector);
    const char *text = irk_type_kind(generator->module, element) == IRK_TYPE_FLOAT
                           ? IRK_CHOOSE_FROM(generator->choices, float_kinds)
                           : IRK_CHOOSE_FROM(generator->choices, integer_kinds);
    irk_attribute kind = {0};
    irk_attribute_parse(generator->module, irk_string_of(text), &kind);
    irk_emit_into_scope(
        generator, "vector.reduction",
        (irk_op_parts){IRK_OPERANDS(vector), IRK_RESULTS(element), IRK_ATTRIBUTES(IRK_NAMED("kind", kind))});
}

/* Reorders the lanes by way of a matrix. */
static void add_transpose(irk_generator *generator, irk_value vector) {
    irk_module *module = generator->module;
    irk_type element = element_of(generator, vector);
    int64_t length = length_of(generator, vector);
    int64_t rows = length % 2 ? 1 : 2;
    irk_type wide = irk_vector_type(module, (const int64_t[]){rows, length / rows}, 2, element);
    irk_type tall = irk_vector_type(module, (const int64_t[]){length / rows, rows}, 2, element);
    irk_attribute order = irk_dense_array_attribute(module, 64, (const int64_t[]){1, 0}, 2);
    irk_value matrix = irk_emit_value(generator, "vector.shape_cast",
                                      (irk_op_parts){IRK_OPERANDS(vector), IRK_RESULTS(wide)});
    matrix = irk_emit_value(generator, "vector.transpose",
                            (irk_op_parts){IRK_OPERANDS(matrix), IRK_RESULTS(tall),
                                           IRK_ATTRIBUTES(IRK_NAMED("permutation", order))});
    irk_emit_into_scope(generator, "vector.shape_cast",
                        (irk_op_parts){IRK_OPERANDS(matrix), IRK_RESULTS(irk_value_type(vector))});
}

bool irk_add_vector_op(irk_generator *generator) {
    static void (*const uses[])(irk_generator *, irk_value) = {add_extract, add_insert, add_shuffle,
                                                               add_reduction, add_transpose};
    irk_value vector = irk_pick_of_kind(generator, IRK_TYPE_VECTOR);
    if (vector.index && !irk_one_in(generator->choices, 5)) {
        IRK_CHOOSE_FROM(generator->choices, uses)(generator, vector);
    } else {
        add_vector(generator);
    }
    return true;
}

static void store_at(irk_generator *generator, irk_value buffer, irk_value index) {
    irk_value value = irk_pick_value(generator, element_of(generator, buffer));
    irk_emit(generator, "memref.store", (irk_op_parts){IRK_OPERANDS(value, buffer, index)});
}

static void add_store(irk_generator *generator, irk_value buffer) {
    store_at(generator, buffer, irk_emit_index_below(generator, length_of(generator, buffer)));
}

static void add_load(irk_generator *generator, irk_value buffer) {
    irk_value index = irk_emit_index_below(generator, length_of(generator, buffer));
    irk_emit_into_scope(
        generator, "memref.load",
        (irk_op_parts){IRK_OPERANDS(buffer, index), IRK_RESULTS(element_of(generator, buffer))});
}

/* Vectors of other widths are packed differently than buffers. */
static void add_vector_load(irk_generator *generator, irk_value buffer) {
    irk_type element = element_of(generator, buffer);
    if (!(generator->dialects & IRK_USES_VECTOR) || irk_type_width(generator->module, element) % 8) {
        add_load(generator, buffer);
        return;
    }
    irk_value start = irk_emit_bits(generator, irk_index_type(generator->module), 0);
    irk_type type = vector_of(generator, length_of(generator, buffer), element);
    irk_emit_into_scope(generator, "vector.load",
                        (irk_op_parts){IRK_OPERANDS(buffer, start), IRK_RESULTS(type)});
}

static void add_dimension(irk_generator *generator, irk_value buffer) {
    irk_module *module = generator->module;
    irk_type loose = irk_memref_type(module, &(int64_t){IRK_DYNAMIC}, 1, element_of(generator, buffer),
                                     (irk_attribute){0}, (irk_attribute){0});
    irk_value cast =
        irk_emit_value(generator, "memref.cast", (irk_op_parts){IRK_OPERANDS(buffer), IRK_RESULTS(loose)});
    irk_value first = irk_emit_bits(generator, irk_index_type(module), 0);
    irk_emit_into_scope(generator, "memref.dim",
                        (irk_op_parts){IRK_OPERANDS(cast, first), IRK_RESULTS(irk_index_type(module))});
}

static void add_buffer(irk_generator *generator) {
    irk_module *module = generator->module;
    irk_type element = irk_type_element(module, irk_pick_type(generator));
    int64_t length = 1 + irk_choose(generator->choices, MOST_LENGTH - 1);
    irk_type type = irk_memref_type(module, &length, 1, element, (irk_attribute){0}, (irk_attribute){0});
    irk_attribute sizes = irk_dense_array_attribute(module, 32, (const int64_t[]){0, 0}, 2);
    irk_op op = irk_emit_into_scope(
        generator, irk_one_in(generator->choices, 2) ? "memref.alloc" : "memref.alloca",
        (irk_op_parts){IRK_RESULTS(type), IRK_ATTRIBUTES(IRK_NAMED("operandSegmentSizes", sizes))});
    for (int64_t i = 0; i < length; i++) {
        store_at(generator, irk_op_result(op, 0),
                 irk_emit_bits(generator, irk_index_type(module), (uint64_t)i));
    }
    add_load(generator, irk_op_result(op, 0));
}

bool irk_add_memory_op(irk_generator *generator) {
    static void (*const uses[])(irk_generator *, irk_value) = {add_load,  add_load,        add_store,
                                                               add_store, add_vector_load, add_dimension};
    irk_value buffer = irk_pick_of_kind(generator, IRK_TYPE_MEMREF);
    if (buffer.index && !irk_one_in(generator->choices, 8)) {
        IRK_CHOOSE_FROM(generator->choices, uses)(generator, buffer);
    } else {
        add_buffer(generator);
    }
    return true;
}
