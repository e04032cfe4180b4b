#include "test/support/evaluate_arith.h"

#include "ir/entries/affine.h"
#include "ir/ops/properties.h"
#include "test/support/fixture.h"

#include <math.h>

__extension__ typedef __int128 wide;

enum {
    MOST_AFFINE_TERMS = 256,
};

static uint32_t width_of(irk_value value) {
    uint32_t width = irk_type_width(value.body->module, irk_value_type(value));
    cr_assert(width > 0 && width <= 64, "the evaluator has no values of this type");
    return width;
}

static bool is_float(irk_value value) {
    return irk_type_kind(value.body->module, irk_value_type(value)) == IRK_TYPE_FLOAT;
}

int64_t test_signed(irk_value value, test_value content) {
    uint64_t sign = 1ULL << (width_of(value) - 1);
    return (int64_t)((content.bits ^ sign) - sign);
}

static test_value integer(irk_value value, wide number) {
    return (test_value){.bits = (uint64_t)number & (UINT64_MAX >> (64 - width_of(value)))};
}

/* A double has more than twice the precision of a float, so one operation still rounds correctly. */
static test_value real(irk_value value, double number) {
    cr_assert(width_of(value) >= 32, "the evaluator has no narrow floats");
    return (test_value){.real = width_of(value) == 32 ? (double)(float)number : number};
}

test_value test_value_of(irk_value value, int64_t number) {
    return is_float(value) ? real(value, (double)number) : integer(value, number);
}

static test_value from_bits(irk_value value, uint64_t bits) {
    uint32_t low = (uint32_t)bits;
    float narrow = 0;
    double full = 0;
    memcpy(&narrow, &low, sizeof narrow);
    memcpy(&full, &bits, sizeof full);
    return is_float(value) ? real(value, width_of(value) == 32 ? narrow : full) : integer(value, bits);
}

static uint64_t to_bits(irk_value value, test_value content) {
    float narrow = (float)content.real;
    uint64_t bits = content.bits;
    if (is_float(value)) {
        memcpy(&bits, width_of(value) == 32 ? (void *)&narrow : (void *)&content.real, width_of(value) / 8);
    }
    return bits;
}

/* Whether the op is `arith.` and one of these names. */
static bool is(irk_op op, const char *names) {
    return irk_name_list_has(names, irk_string_drop(irk_op_name(op), strlen("arith.")));
}

static wide floor_quotient(wide left, wide right) {
    return left / right - (left % right != 0 && (left < 0) != (right < 0));
}

static wide multiply(wide left, wide right) {
    wide product = 0;
    (void)__builtin_mul_overflow(left, right, &product);
    return product;
}

/* The result before it wraps. */
static wide compute_exactly(irk_op op, wide left, wide right, uint32_t shift) {
    if (is(op, "addi,subi,addui_extended")) {
        return is(op, "subi") ? left - right : left + right;
    }
    if (is(op, "muli,mulsi_extended,mului_extended,shli")) {
        return multiply(left, is(op, "shli") ? (wide)1 << shift : right);
    }
    if (is(op, "divsi,divui,remsi,remui")) {
        return is(op, "divsi,divui") ? left / right : left % right;
    }
    if (is(op, "floordivsi,ceildivsi,ceildivui")) {
        return is(op, "floordivsi") ? floor_quotient(left, right) : -floor_quotient(-left, right);
    }
    if (is(op, "andi,ori,xori")) {
        return (is(op, "ori,xori") ? left ^ right : 0) | (is(op, "andi,ori") ? left & right : 0);
    }
    if (is(op, "maxsi,maxui,minsi,minui")) {
        return (left > right) == is(op, "maxsi,maxui") ? left : right;
    }
    if (is(op, "shrsi,shrui")) {
        return floor_quotient(left, (wide)1 << shift);
    }
    cr_assert(is(op, "extsi,extui,trunci,index_cast,index_castui"), "the evaluator does not know %s",
              irk_op_name(op).data);
    return left;
}

static wide operand_of(irk_op op, const test_value *operands, uint32_t position, bool is_signed) {
    if (position >= irk_op_operand_count(op)) {
        return 0;
    }
    return is_signed ? (wide)test_signed(irk_op_operand(op, position), operands[position])
                     : (wide)operands[position].bits;
}

static wide compute_as(irk_op op, const test_value *operands, bool is_signed) {
    return compute_exactly(op, operand_of(op, operands, 0, is_signed), operand_of(op, operands, 1, is_signed),
                           (uint32_t)operand_of(op, operands, 1, false) % 64);
}

static bool breaks_flag(irk_op op, const test_value *operands, test_value result, bool is_signed) {
    irk_string flags = irk_attribute_string(irk_op_module(op), irk_op_attribute(op, "overflowFlags"));
    return irk_string_contains(flags, irk_string_of(is_signed ? "nsw" : "nuw")) &&
           compute_as(op, operands, is_signed) !=
               (is_signed ? (wide)test_signed(irk_op_result(op, 0), result) : (wide)result.bits);
}

static bool compute_integer(irk_op op, const test_value *operands, test_value *results) {
    irk_value result = irk_op_result(op, 0);
    bool divides = is(op, "divsi,divui,remsi,remui,floordivsi,ceildivsi,ceildivui");
    bool is_signed =
        is(op, "divsi,remsi,floordivsi,ceildivsi,maxsi,minsi,shrsi,extsi,index_cast,mulsi_extended");
    if (divides && (operands[1].is_poison || !operands[1].bits)) {
        return false;
    }
    wide exact = compute_as(op, operands, is_signed);
    results[0] = integer(result, exact);
    results[0].is_poison = (is(op, "shli,shrsi,shrui") && operands[1].bits >= width_of(result)) ||
                           breaks_flag(op, operands, results[0], true) ||
                           breaks_flag(op, operands, results[0], false);
    if (irk_op_result_count(op) == 2) {
        results[1] = integer(irk_op_result(op, 1), floor_quotient(exact, (wide)1 << width_of(result)));
    }
    return !(divides && is_signed) || exact == test_signed(result, results[0]);
}

static bool compare(irk_op op, const test_value *operands) {
    static const char *const integer_truths[] = {"=", "<>", "<", "<=", ">", ">=", "<", "<=", ">", ">="};
    static const char *const float_truths[] = {"",   "=",  ">",   ">=", "<",   "<=",  "<>", "<=>",
                                               "?=", "?>", "?>=", "?<", "?<=", "?<>", "?",  "?<=>"};
    int64_t predicate = irk_op_integer(op, "predicate", 0);
    if (is(op, "cmpf")) {
        int order = (operands[0].real > operands[1].real) - (operands[0].real < operands[1].real);
        return strchr(float_truths[predicate],
                      isunordered(operands[0].real, operands[1].real) ? '?' : "<=>"[order + 1]);
    }
    wide difference = operand_of(op, operands, 0, predicate < 6) - operand_of(op, operands, 1, predicate < 6);
    return strchr(integer_truths[predicate], "<=>"[(difference > 0) - (difference < 0) + 1]);
}

static double choose(irk_op op, double left, double right) {
    if (isnan(left) || isnan(right)) {
        return is(op, "maximumf,minimumf") == !!isnan(left) ? left : right;
    }
    bool is_left_larger = left == right ? !signbit(left) : left > right;
    return is_left_larger == is(op, "maximumf,maxnumf") ? left : right;
}

static double compute_real(irk_op op, const test_value *operands) {
    double left = operands[0].real;
    if (is(op, "sitofp,uitofp")) {
        wide number = operand_of(op, operands, 0, is(op, "sitofp"));
        return width_of(irk_op_result(op, 0)) == 32 ? (double)(float)number : (double)number;
    }
    if (is(op, "negf,extf,truncf")) {
        return is(op, "negf") ? -left : left;
    }
    double right = operands[1].real;
    if (is(op, "addf,subf")) {
        return is(op, "addf") ? left + right : left - right;
    }
    if (is(op, "mulf,divf")) {
        return is(op, "mulf") ? left * right : left / right;
    }
    cr_assert(is(op, "remf,maximumf,minimumf,maxnumf,minnumf"), "the evaluator does not know %s",
              irk_op_name(op).data);
    return is(op, "remf") ? fmod(left, right) : choose(op, left, right);
}

static test_value cut_real(irk_op op, double number) {
    irk_value result = irk_op_result(op, 0);
    double end = ldexp(1, (int)width_of(result) - is(op, "fptosi"));
    bool fits = trunc(number) < end && trunc(number) >= (is(op, "fptosi") ? -end : 0);
    return fits ? integer(result, (wide)number) : (test_value){.is_poison = true};
}

static bool compute_affine(irk_op op, const test_value *operands, test_value *result) {
    irk_affine map = irk_affine_of(irk_op_module(op), irk_op_attribute(op, "map"));
    wide values[MOST_AFFINE_TERMS] = {0};
    cr_assert(map.term_count <= MOST_AFFINE_TERMS);
    for (uint32_t i = 0; i < map.term_count; i++) {
        irk_affine_term term = map.terms[i];
        if (term.kind <= IRK_AFFINE_SYMBOL) {
            int64_t position = term.left + (term.kind == IRK_AFFINE_SYMBOL ? map.dimension_count : 0);
            values[i] = term.kind == IRK_AFFINE_CONSTANT ? term.left : (int64_t)operands[position].bits;
            continue;
        }
        wide left = values[term.left];
        wide right = values[term.right];
        if (term.kind <= IRK_AFFINE_MUL) {
            values[i] = term.kind == IRK_AFFINE_ADD ? left + right : multiply(left, right);
        } else if (right <= 0) {
            return false;
        } else if (term.kind == IRK_AFFINE_MOD) {
            values[i] = left - right * floor_quotient(left, right);
        } else {
            values[i] = term.kind == IRK_AFFINE_FLOOR_DIV ? floor_quotient(left, right)
                                                          : -floor_quotient(-left, right);
        }
    }
    wide best = values[map.results[0].term];
    for (uint32_t i = 1; i < map.result_count; i++) {
        wide value = values[map.results[i].term];
        best = (value > best) == irk_op_is(op, "affine.max") ? value : best;
    }
    *result = integer(irk_op_result(op, 0), best);
    return true;
}

static bool compute(irk_op op, const test_value *operands, test_value *results) {
    irk_value result = irk_op_result(op, 0);
    if (irk_op_is(op, "ub.poison")) {
        results[0] = (test_value){.is_poison = true};
    } else if (irk_string_starts_with(irk_op_name(op), "affine.")) {
        return compute_affine(op, operands, results);
    } else if (is(op, "constant")) {
        results[0] = from_bits(
            result,
            (uint64_t)irk_attribute_node(irk_op_module(op), irk_op_attribute(op, "value"))->numbers[0]);
    } else if (is(op, "bitcast")) {
        results[0] = from_bits(result, to_bits(irk_op_operand(op, 0), operands[0]));
    } else if (is(op, "cmpi,cmpf")) {
        results[0] = integer(result, compare(op, operands));
    } else if (is(op, "fptosi,fptoui")) {
        results[0] = cut_real(op, operands[0].real);
    } else if (is_float(result)) {
        results[0] = real(result, compute_real(op, operands));
    } else {
        return compute_integer(op, operands, results);
    }
    return true;
}

bool test_compute(irk_op op, const test_value *operands, test_value *results) {
    if (irk_op_is(op, "arith.select")) {
        results[0] = operands[operands[0].bits ? 1 : 2];
        results[0].is_poison |= operands[0].is_poison;
        return true;
    }
    bool is_defined = compute(op, operands, results);
    for (uint32_t i = 0; i < irk_op_operand_count(op) * irk_op_result_count(op); i++) {
        results[i / irk_op_operand_count(op)].is_poison |= operands[i % irk_op_operand_count(op)].is_poison;
    }
    return is_defined;
}
