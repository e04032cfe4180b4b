/* An op is a row of data. One codec, one verifier, one parser and one printer interpret the rows. */
#ifndef IRK_IR_DEFINITION_H
#define IRK_IR_DEFINITION_H

#include "ir/release.h"

typedef uint64_t irk_traits;

#define IRK_TRAIT_ISOLATED (1ULL << 0U)
#define IRK_TRAIT_TERMINATOR (1ULL << 1U)
#define IRK_TRAIT_NO_TERMINATOR (1ULL << 2U)
#define IRK_TRAIT_SINGLE_BLOCK (1ULL << 3U)
#define IRK_TRAIT_GRAPH_REGIONS (1ULL << 4U)
#define IRK_TRAIT_SYMBOL (1ULL << 5U)
#define IRK_TRAIT_SYMBOL_TABLE (1ULL << 6U)
#define IRK_TRAIT_COMMUTATIVE (1ULL << 7U)
#define IRK_TRAIT_CONSTANT (1ULL << 8U)
#define IRK_TRAIT_NO_EFFECTS (1ULL << 9U)
#define IRK_TRAIT_RECURSIVE_EFFECTS (1ULL << 10U) /* It also has the effects of the ops inside it. */
#define IRK_TRAIT_SPECULATABLE (1ULL << 11U)
#define IRK_TRAIT_RECURSIVELY_SPECULATABLE (1ULL << 12U)
#define IRK_TRAIT_RETURN_LIKE (1ULL << 13U)
#define IRK_TRAIT_FUNCTION (1ULL << 14U)
#define IRK_TRAIT_CALL (1ULL << 15U)
#define IRK_TRAIT_LOOP (1ULL << 16U)
#define IRK_TRAIT_ELEMENTWISE (1ULL << 17U)

/* How a slot is stored in a properties blob. In the IR every slot is an attribute. */
typedef enum {
    IRK_SLOT_REQUIRED,
    IRK_SLOT_OPTIONAL,
    IRK_SLOT_OPERAND_SEGMENTS, /* `array<i32>` */
    IRK_SLOT_RESULT_SEGMENTS,
    IRK_SLOT_NATIVE_VARINT, /* An i32. */
    IRK_SLOT_NATIVE_BYTE,   /* A bool. */
} irk_slot_encoding;

/* An inherent attribute or a native property. */
typedef struct {
    irk_string name;
    irk_slot_encoding encoding;
    const char *default_value; /* As text; NULL if a new op leaves the slot unset. */
} irk_slot;

typedef enum {
    IRK_SINGLE,
    IRK_OPTIONAL,
    IRK_VARIADIC,
} irk_arity;

/* A named run of operands, results, regions or successors. */
typedef struct {
    irk_string name;
    irk_arity arity;
} irk_group;

typedef struct {
    const irk_group *items;
    uint32_t count;
} irk_groups;

typedef struct {
    irk_string name;
    irk_releases releases; /* Those in which this row holds. */
    irk_traits traits;
    bool has_no_blob;      /* Its slots go into the dictionary in every format. */
    const irk_slot *slots; /* In the order of format 6. */
    uint32_t slot_count;
    irk_groups operands;
    irk_groups results;
    irk_groups regions;
    irk_groups successors;
} irk_op_definition;

/* The row of an op in a release, or NULL. It lives as long as the context. Thread-safe. */
const irk_op_definition *irk_definition_find(irk_context *context, irk_string name, uint32_t release);

#endif
