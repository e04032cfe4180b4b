/* Casts, and arithmetic on vectors and matrices. */
#include "dialects/spirv/verify/rules.h"

static bool is_cooperative(irk_shape shape) {
    return irk_node_is(shape.node, "!spirv.coopmatrix");
}

static irk_type element_of(irk_shape shape) {
    return is_cooperative(shape) ? (irk_type){irk_parameter_of(shape.module, shape.node, "elementType")->id}
                                 : shape.element;
}

static int64_t lane_count(irk_shape shape) {
    return irk_is_vector(shape) ? irk_type_element_count(shape.module, shape.type) : 1;
}

static int64_t bit_count(irk_shape shape) {
    return lane_count(shape) * irk_type_width(shape.module, shape.element);
}

irk_status irk_spirv_verify_bitcast(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(
        irk_require_of_shapes(op, source.node != result.node, "needs two different types", source, result));
    /* A pointer counts as no bits. */
    return irk_require_of_shapes(op, bit_count(source) == bit_count(result),
                                 "needs two pointers, or numbers of as many bits", source, result);
}

irk_status irk_spirv_verify_conversion(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    bool fits = is_cooperative(source) == is_cooperative(result) &&
                irk_parameter_of(source.module, source.node, "shape") ==
                    irk_parameter_of(source.module, result.node, "shape");
    return irk_require_of_shapes(op, fits, "needs one shape", source, result);
}

irk_status irk_spirv_verify_resizing(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_spirv_verify_conversion(op));
    return irk_require_of_shapes(op,
                                 irk_type_width(source.module, element_of(source)) !=
                                     irk_type_width(source.module, element_of(result)),
                                 "needs two different widths", source, result);
}

/* The result is a struct of the operand's type and of `*second`. */
static irk_status require_pair(irk_op op, irk_shape *second) {
    irk_module *module = irk_op_module(op);
    const irk_node *members = irk_node_child(module, irk_result_shape(op).node, IRK_SPIRV_MEMBERS);
    *second = irk_shape_of(module, irk_node_type(members, 1));
    IRK_CHECK(irk_require_count(op, "members in its result", members->child_count, 2));
    return irk_require_type(op, "first member", irk_node_type(members, 0), irk_op_operand_type(op, 0));
}

irk_status irk_spirv_verify_extended(irk_op op) {
    irk_shape second;
    IRK_CHECK(require_pair(op, &second));
    return irk_require_type(op, "second member", second.type, irk_op_operand_type(op, 0));
}

static irk_status require_exponents(irk_op op, irk_shape exponents) {
    irk_shape value = irk_operand_shape(op, 0);
    return irk_require_of_shapes(op, lane_count(value) == lane_count(exponents),
                                 "needs an exponent for each number", value, exponents);
}

irk_status irk_spirv_verify_frexp(irk_op op) {
    irk_shape exponents;
    IRK_CHECK(require_pair(op, &exponents));
    const irk_node *element = irk_type_node(exponents.module, exponents.element);
    IRK_REQUIRE(op, element->kind == IRK_TYPE_INTEGER && element->numbers[0] == 32,
                "needs exponents of 32 bits");
    return require_exponents(op, exponents);
}

irk_status irk_spirv_verify_ldexp(irk_op op) {
    return require_exponents(op, irk_operand_shape(op, 1));
}

irk_status irk_spirv_verify_select(irk_op op) {
    irk_shape condition = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    return irk_require_of_shapes(op, !irk_is_vector(condition) || lane_count(condition) == lane_count(result),
                                 "needs one condition, or one for each component", condition, result);
}

irk_status irk_spirv_verify_integer_dot(irk_op op) {
    irk_shape factor = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_REQUIRE(op, irk_is_vector(factor) != (irk_op_attribute(op, "format").id != 0),
                "needs a 'format' exactly if its vectors are packed into integers");
    IRK_REQUIRE(op, irk_is_vector(factor) || bit_count(factor) == 32, "needs packed vectors of 32 bits");
    return irk_require_of_shapes(op, bit_count(factor) <= bit_count(result),
                                 "needs a result with as many bits as a whole vector", factor, result);
}

typedef struct {
    int64_t rows;
    int64_t columns;
    irk_shape column;
} matrix;

/* A vector is one column, or with `is_row` one row. */
static matrix matrix_of(irk_shape shape, bool is_row) {
    if (irk_is_vector(shape)) {
        return (matrix){is_row ? 1 : lane_count(shape), is_row ? lane_count(shape) : 1, shape};
    }
    irk_shape column = irk_shape_of(shape.module, irk_spirv_member(shape.module, shape.type, 0));
    return (matrix){lane_count(column), irk_parameter_number(shape.module, shape.node, "columnCount"),
                    column};
}

irk_status irk_spirv_verify_scaling(irk_op op) {
    irk_shape scaled = irk_operand_shape(op, 0);
    return irk_require_type(op, "scalar", irk_op_operand_type(op, 1),
                            is_cooperative(scaled) ? element_of(scaled)
                                                   : matrix_of(scaled, false).column.element);
}

static irk_status require_matrix(irk_op op, matrix found, matrix expected) {
    IRK_REQUIRE(op, found.rows == expected.rows && found.columns == expected.columns,
                "needs a result of %" PRId64 " rows and %" PRId64 " columns", expected.rows,
                expected.columns);
    return irk_require_same_element(op, found.column, expected.column);
}

irk_status irk_spirv_verify_matrix_product(irk_op op) {
    bool is_row = irk_is_vector(irk_operand_shape(op, 0));
    matrix left = matrix_of(irk_operand_shape(op, 0), true);
    matrix right = matrix_of(irk_operand_shape(op, 1), false);
    IRK_REQUIRE(op, left.columns == right.rows, "multiplies %" PRId64 " columns with %" PRId64 " rows",
                left.columns, right.rows);
    IRK_CHECK(irk_require_same_element(op, left.column, right.column));
    return require_matrix(op, matrix_of(irk_result_shape(op), is_row),
                          (matrix){left.rows, right.columns, left.column});
}

irk_status irk_spirv_verify_transpose(irk_op op) {
    matrix source = matrix_of(irk_operand_shape(op, 0), false);
    return require_matrix(op, matrix_of(irk_result_shape(op), false),
                          (matrix){source.columns, source.rows, source.column});
}
