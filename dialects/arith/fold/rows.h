/* What the folds of arith share: a row for each op, and ways to match and to build ops. */
#ifndef IRK_DIALECTS_ARITH_FOLD_ROWS_H
#define IRK_DIALECTS_ARITH_FOLD_ROWS_H

#include "dialects/arith/fold/constant.h"
#include "dialects/common/folding.h"

/* The positions of the rows. */
typedef enum {
    IRK_NOT_ARITH,
    IRK_ADDI,
    IRK_SUBI,
    IRK_MULI,
    IRK_DIVUI,
    IRK_DIVSI,
    IRK_CEILDIVUI,
    IRK_CEILDIVSI,
    IRK_FLOORDIVSI,
    IRK_REMUI,
    IRK_REMSI,
    IRK_ANDI,
    IRK_ORI,
    IRK_XORI,
    IRK_SHLI,
    IRK_SHRUI,
    IRK_SHRSI,
    IRK_MAXSI,
    IRK_MAXUI,
    IRK_MINSI,
    IRK_MINUI,
    IRK_ADDUI_EXTENDED,
    IRK_MULSI_EXTENDED,
    IRK_MULUI_EXTENDED,
    IRK_ADDF,
    IRK_SUBF,
    IRK_MULF,
    IRK_DIVF,
    IRK_REMF,
    IRK_MAXIMUMF,
    IRK_MINIMUMF,
    IRK_MAXNUMF,
    IRK_MINNUMF,
    IRK_NEGF,
    IRK_EXTUI,
    IRK_EXTSI,
    IRK_TRUNCI,
    IRK_INDEX_CAST,
    IRK_INDEX_CASTUI,
    IRK_EXTF,
    IRK_TRUNCF,
    IRK_SCALING_EXTF,
    IRK_SCALING_TRUNCF,
    IRK_UITOFP,
    IRK_SITOFP,
    IRK_FPTOUI,
    IRK_FPTOSI,
    IRK_BITCAST,
    IRK_CMPI,
    IRK_CMPF,
    IRK_SELECT,
    IRK_ARITH_CODE_COUNT,
} irk_arith_code;

typedef struct {
    irk_op_hooks hooks;
    const char *name; /* With the dialect. */
    irk_operation operation;
    bool is_signed;
    bool is_idempotent;        /* x op x is x. */
    bool cancels_itself;       /* x op x is 0. */
    uint32_t neutral;          /* Facts about a right operand that leave the left one as it is... */
    uint32_t absorbing;        /* ...that make the right one the result... */
    uint32_t annihilating;     /* ...and that make it 0. */
    irk_fold_hook *fold_chain; /* For binary ops, folds that look at the ops behind the operands. */
} irk_arith_row;

extern const irk_arith_row irk_arith_rows[IRK_ARITH_CODE_COUNT];

static inline irk_arith_code irk_arith_code_of(irk_op op) {
    uintptr_t offset = (uintptr_t)irk_op_kind_of(op)->hooks.user - (uintptr_t)irk_arith_rows;
    return offset < sizeof irk_arith_rows ? (irk_arith_code)(offset / sizeof *irk_arith_rows) : IRK_NOT_ARITH;
}

static inline const irk_arith_row *irk_arith_row_of(irk_op op) {
    return &irk_arith_rows[irk_arith_code_of(op)];
}

/* The op that defines an operand, if it is one of this code; otherwise none. */
static inline irk_op irk_arith_source(irk_op op, uint32_t position, irk_arith_code code) {
    irk_op source = irk_value_defining_op(irk_op_operand(op, position));
    return (irk_op){op.body, irk_arith_code_of(source) == code ? source.index : 0};
}

/* Whether the operand has all of these facts. */
static inline bool irk_operand_is(irk_op op, uint32_t position, uint32_t facts) {
    return (irk_constant_facts(irk_op_operand(op, position)) & facts) == facts;
}

/* Whether two operands are one value. False if an op is none. */
static inline bool irk_operands_match(irk_op op, uint32_t position, irk_op other, uint32_t other_position) {
    return op.index && other.index &&
           irk_op_operand(op, position).index == irk_op_operand(other, other_position).index;
}

/* The width of the value's type or of its elements. */
uint32_t irk_element_width(irk_value value);

enum {
    IRK_NO_SIGNED_WRAP = 1U << 0U,
    IRK_NO_UNSIGNED_WRAP = 1U << 1U,
};

uint32_t irk_overflow_flags(irk_op op);
irk_attribute irk_overflow_attribute(irk_module *module, uint32_t flags);
bool irk_has_fast_math(irk_op op, const char *flag);

/* These create an op before `place`. The first gives none for none. */
irk_value irk_arith_constant(irk_op place, irk_attribute value);
irk_value irk_arith_poison(irk_op place, irk_type type);
irk_value irk_arith_cast(irk_op place, irk_arith_code code, irk_value operand, irk_type type);
irk_value irk_arith_binary(irk_op place, irk_arith_code code, irk_value left, irk_value right,
                           uint32_t overflow_flags);

/* Replaces an op with one result by a constant. False for none. */
bool irk_fold_to_constant(irk_op op, irk_attribute value);
bool irk_fold_to_number(irk_op op, uint64_t number);

/* Folds an op with one result if its operands are numbers, and to poison if one is poison. */
bool irk_fold_elements(irk_op op, irk_element_function *function, const void *user);

/* Computes the operation of the irk_arith_row in `row`. */
irk_element_function irk_compute_binary;

/* binary.c */
irk_fold_hook irk_fold_binary, irk_fold_addi_chain, irk_fold_subi_chain, irk_fold_division_chain,
    irk_fold_andi_chain, irk_fold_ori_chain, irk_fold_xori_chain, irk_fold_mulf_by_zero, irk_fold_negf,
    irk_drop_negations, irk_narrow_bitwise, irk_canonicalize_xori;

/* reassociate.c */
irk_fold_hook irk_canonicalize_addi, irk_canonicalize_subi, irk_canonicalize_muli;

/* extended.c */
irk_fold_hook irk_fold_extended, irk_canonicalize_extended;

/* cast.c */
irk_fold_hook irk_fold_conversion, irk_fold_extension, irk_fold_trunci, irk_fold_extf, irk_fold_truncf,
    irk_fold_scaling, irk_fold_bitcast, irk_canonicalize_extsi, irk_canonicalize_trunci,
    irk_canonicalize_truncf, irk_canonicalize_index_cast, irk_canonicalize_bitcast;

/* compare.c */
irk_fold_hook irk_fold_cmpi, irk_fold_cmpf, irk_canonicalize_cmpi, irk_canonicalize_cmpf;

/* A comparison as the set of the irk_float_order values that make it true. */
enum {
    IRK_IF_LESS = 1U << IRK_LESS,
    IRK_IF_EQUAL = 1U << IRK_EQUAL,
    IRK_IF_GREATER = 1U << IRK_GREATER,
    IRK_IF_UNORDERED = 1U << IRK_UNORDERED,
    IRK_IF_UNEQUAL = IRK_IF_LESS | IRK_IF_GREATER,
    IRK_IF_ORDERED = IRK_IF_UNEQUAL | IRK_IF_EQUAL,
};

typedef struct {
    uint32_t orders;
    bool is_signed;
} irk_comparison;

irk_comparison irk_comparison_of(irk_op cmpi);

/* Creates a `cmpi`. The comparison is neither always nor never true. */
irk_value irk_arith_compare(irk_op place, irk_comparison comparison, irk_value left, irk_value right);

/* select.c */
irk_fold_hook irk_fold_select, irk_canonicalize_select;

#endif
