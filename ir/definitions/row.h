/* An op is a row of data. One codec, one verifier, one parser and one printer interpret the rows. */
#ifndef IRK_IR_DEFINITIONS_ROW_H
#define IRK_IR_DEFINITIONS_ROW_H

#include "ir/entries/definition.h"
#include "ir/support/axis.h"
#include "ir/support/size_limits.h"
#include "irkit/accessor.h"
#include "irkit/effects.h"

enum {
    /* The version of the text format of definition files. */
    IRK_DEFINITION_FORMAT = 2,
};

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
#define IRK_TRAIT_DECLARED_EFFECTS (1ULL << 18U) /* The row lists all of its own effects. */
#define IRK_TRAIT_CODED_EFFECTS (1ULL << 19U)    /* Only a hook can tell them. */
#define IRK_TRAIT_CONDITIONALLY_SPECULATABLE (1ULL << 20U)
#define IRK_TRAIT_BRANCH (1ULL << 21U)
#define IRK_TRAIT_REGION_BRANCH (1ULL << 22U)
#define IRK_TRAIT_CALLABLE (1ULL << 23U)
#define IRK_TRAIT_SYMBOL_USER (1ULL << 24U)
#define IRK_TRAIT_CAST (1ULL << 25U)
#define IRK_TRAIT_IDEMPOTENT (1ULL << 26U)
#define IRK_TRAIT_INVOLUTION (1ULL << 27U)
#define IRK_TRAIT_INFERS_TYPES (1ULL << 28U) /* Upstream infers its results by hand. */
#define IRK_TRAIT_NO_REGION_ARGUMENTS (1ULL << 29U)
#define IRK_TRAIT_SAME_VARIADIC_OPERANDS (1ULL << 30U) /* All variadic operand groups have one size. */
#define IRK_TRAIT_SAME_VARIADIC_RESULTS (1ULL << 31U)
#define IRK_TRAIT_SAME_TYPE_OPERANDS (1ULL << 32U)
#define IRK_TRAIT_SAME_TYPES (1ULL << 33U) /* Of all operands and results; so are the next two. */
#define IRK_TRAIT_SAME_SHAPES (1ULL << 34U)
#define IRK_TRAIT_SAME_ELEMENT_TYPES (1ULL << 35U)
#define IRK_TRAIT_SAME_OPERAND_SHAPES (1ULL << 36U)
#define IRK_TRAIT_SAME_OPERAND_ELEMENT_TYPES (1ULL << 37U)
#define IRK_TRAIT_CUSTOM_SYNTAX (1ULL << 38U) /* Its custom form is written by hand. */
#define IRK_TRAIT_NAMED_RESULTS (1ULL << 39U) /* Results print under the names of their groups. */
#define IRK_TRAIT_TRANSFORM (1ULL << 40U)
#define IRK_TRAIT_AFFINE_SCOPE (1ULL << 41U)
#define IRK_TRAIT_ALLOCATION_SCOPE (1ULL << 42U)
/* It calls code outside the program, which reads all of its attributes. They may hold other programs. */
#define IRK_TRAIT_CUSTOM_CALL (1ULL << 56U)
#define IRK_TRAIT_OWN_BODY_CHECK (1ULL << 43U) /* A function whose entry block does not mirror its type. */

#define IRK_TRAIT_RETURNS_RESULTS                                                                            \
    (1ULL << 44U) /* Its operands are the results of the function around it.                                 \
                   */
/* Its owner may lay its properties out otherwise, or have more. So they are only read and written by name. */
#define IRK_TRAIT_BY_NAME (1ULL << 45U)
#define IRK_TRAIT_OTHER_RULES                                                                                \
    (1ULL << 46U) /* Of the hooks for the newest release, only those of text hold. */

/* The names in rows are NUL-terminated, and all of a row lives as long as the context. */

/* A test on a type or an attribute; see ir/definitions/constraint.h. NULL accepts everything. */
typedef struct irk_constraint irk_constraint;

/* How a slot is stored in a properties blob. In the IR every slot is an attribute: a native property is the
 * one that stands for it in the generic form. */
typedef enum {
    IRK_SLOT_REQUIRED,
    IRK_SLOT_OPTIONAL,
    IRK_SLOT_OPERAND_SEGMENTS, /* `array<i32>` */
    IRK_SLOT_RESULT_SEGMENTS,
    IRK_SLOT_NATIVE_VARINT,          /* An integer of `value_type`. */
    IRK_SLOT_NATIVE_BYTE,            /* A bool. */
    IRK_SLOT_NATIVE_UNIT,            /* The unit attribute or `false`, stored as a byte. */
    IRK_SLOT_NATIVE_OPTIONAL_VARINT, /* An array of one integer of `value_type`, or an empty one. */
    IRK_SLOT_NATIVE_STRING,
} irk_slot_encoding;

/* An inherent attribute or a native property. */
typedef struct {
    irk_string name;
    irk_slot_encoding encoding;
    const char *default_value; /* As text; NULL if a new op leaves the slot unset. */
    const char
        *implied_value; /* As text: what an unset slot means, though a new op leaves it unset; or NULL. */
    irk_storage storage;
    /* As text, the type that the slot's integer or float must have, which the custom form leaves out; "none"
     * for a string; the element type of a dense array; or NULL. */
    const char *value_type;
    const irk_enum *enumeration;            /* Of an integer, or of the one parameter of `definition`. */
    const irk_entry_definition *definition; /* For IRK_STORES_DIALECT, if it is known. */
    const irk_constraint *constraint;
    bool is_added; /* The op's first versions lack it, and a blob does not say which version wrote it. */
} irk_slot;

static inline bool irk_slot_holds_segments(const irk_slot *slot) {
    return slot->encoding == IRK_SLOT_OPERAND_SEGMENTS || slot->encoding == IRK_SLOT_RESULT_SEGMENTS;
}

/* A named run of operands, results, regions or successors. The name may be empty. */
typedef struct {
    irk_string name;
    irk_arity arity;
    const irk_constraint *constraint;       /* On each type. */
    const char *fixed_type;                 /* As text, the only type allowed; or NULL. */
    const irk_entry_definition *definition; /* Set if each type is this one, so it prints without its name. */
    const char *subgroup_sizes;             /* For a list of lists, the slot that has their sizes; or NULL. */
    uint32_t least_blocks;                  /* Of a region. */
    uint32_t most_blocks;
    bool is_recent; /* The last operand group, which the segment sizes may leave out while it is empty. */
} irk_group;

typedef struct {
    const irk_group *items;
    uint32_t count;
} irk_groups;

/* A group or a slot, by its position in the row. */
typedef struct {
    irk_part_kind kind;
    uint32_t position;
} irk_part;

/* What a relation compares, or derives from a type. */
typedef enum {
    IRK_SAME_TYPE,
    IRK_SAME_ELEMENT_TYPE,
    IRK_SAME_SHAPE,
    IRK_SAME_RANK,
    IRK_SAME_ELEMENT_COUNT,
    IRK_DERIVED_TYPE, /* The target's type is what `derivation` makes of the source's. */
} irk_relation_kind;

/* A rule on the types of two parts. It holds if either is absent. ir/analysis/infer.h applies it. */
typedef struct {
    irk_relation_kind kind;
    irk_part source;
    irk_part target;
    const struct irk_derivation *derivation;
} irk_relation;

/* One memory effect that every op of a row has. */
typedef struct {
    irk_effect_kind kind;
    const char *resource; /* "Default", "AutomaticAllocationScope" and so on. */
    irk_part part;        /* The values or the symbol that it acts on, if any. */
} irk_effect_rule;

enum {
    IRK_MAX_SYMBOL_CONTENTS = 4,
};

/* What an op does with symbols, beyond the references in its attributes. */
typedef struct {
    irk_part names; /* A slot whose strings name symbols, if any. */
    irk_part
        contents[IRK_MAX_SYMBOL_CONTENTS]; /* It is a declaration if these slots and regions are all empty. */
    uint32_t content_count;
    irk_part linkage;    /* A slot with an enum whose cases are LLVM's linkages, if any. */
    irk_part start_slot; /* It is reached without its name if this slot has a string among `start_values`. */
    const char *start_values;      /* Between commas. One that ends in `*` stands for all that start so. */
    bool is_linked_by_member;      /* A table that linking joins with others of its name. */
    bool has_private_declarations; /* A declaration of it cannot be public. */
    irk_part callee;               /* A slot that refers to a function whose type the op must fit, if any. */
    irk_part arguments;            /* The operands that it passes; all of them if this is no part. */
    const char *callee_kind;       /* The op that the function must be, or NULL. */
} irk_symbol_facts;

typedef struct irk_op_definition {
    irk_string name;
    const struct irk_definition_file *file;
    const irk_axis *axis;
    irk_releases versions; /* Those of its axis in which the op has these parts, and is stored alike. */
    irk_releases details;  /* Those among them in which the constraints, facts and syntax hold too. */
    irk_releases
        releases; /* The MLIR releases that have these parts. All, if the axis is the dialect's own. */
    const struct irk_op_definition *sibling; /* A row for other `details` that was read before it, or NULL. */
    irk_traits traits;
    bool has_no_blob;       /* Its slots go into the dictionary in every format. */
    bool writes_names;      /* The same when irkit writes it, though others write a blob. */
    bool has_later_readers; /* Text with it is for a release of MLIR past the newest. */
    uint32_t
        verified_from;     /* Files of earlier releases may hold versions of the op with other rules. Or 0. */
    const irk_slot *slots; /* In the order of format 6. */
    uint32_t slot_count;
    irk_groups operands;
    irk_groups results;
    irk_groups regions;
    irk_groups successors;
    const irk_relation *relations;
    uint32_t relation_count;
    const irk_effect_rule *effects;
    uint32_t effect_count;
    irk_symbol_facts symbols;
    const char
        *interfaces;     /* Other traits and interfaces, by their upstream names, between commas; or NULL. */
    const char *parents; /* The ops that may hold it, between commas; NULL for any. */
    const char *implicit_terminator; /* The op that ends its blocks, or NULL. */
    const char *default_dialect;     /* Whose prefix ops in its regions may leave out, or NULL. */
    irk_string format;               /* Its declarative assembly format, which lies in the file; or empty. */
    const char
        *directives; /* `Name=irkit.Other` for custom directives that are irkit's, between commas; or NULL. */
    const char *result_names;  /* What to call each group of results in text, between commas; or NULL. */
    const char *argument_name; /* What to call the arguments of its regions, or NULL. */
    const struct irk_op_facts *facts; /* See ir/definitions/facts.h. */
} irk_op_definition;

/* The row of an op in an MLIR release, or NULL. On an axis of its dialect's own, it is the newest row. It
 * lives as long as the context. Thread-safe, as are the rest. */
const irk_op_definition *irk_definition_find(irk_context *context, irk_string name, uint32_t release);

/* The row of an op in a version of an axis, or NULL. */
const irk_op_definition *irk_definition_at(irk_context *context, irk_string name, const irk_axis *axis,
                                           uint32_t version);

/* What the files of a dialect say of it as a whole. All is zero for a dialect that is not known. */
typedef struct {
    const struct irk_definition_file *file; /* The first. */
    irk_releases releases;                  /* The MLIR releases that it is defined for. */
    /* What its ops change with. NULL if its files name no releases and no versions. */
    const irk_axis *axis;
    bool is_complete; /* It has no ops but those with a row. */
} irk_dialect_facts;

irk_dialect_facts irk_dialect_facts_of(irk_context *context, irk_string dialect);

static inline irk_releases irk_definition_releases(irk_context *context, irk_string dialect) {
    return irk_dialect_facts_of(context, dialect).releases;
}

/* Whether two rows, which may be NULL, are of one op and differ in no more than their details. */
static inline bool irk_rows_are_alike(const irk_op_definition *left, const irk_op_definition *right) {
    return left && right &&
           (left == right || (left->file == right->file && left->versions == right->versions &&
                              irk_string_equal(left->name, right->name)));
}

typedef enum {
    IRK_OTHER_PARTS,
    IRK_OTHER_OPTIONS, /* They differ only in their terminators, or in optional slots that one of them lacks.
                        */
    IRK_SAME_PARTS,
} irk_likeness;

/* Compares the groups by their order and arity, and the slots by name, kind and encoding. */
irk_likeness irk_rows_compare(const irk_op_definition *first, const irk_op_definition *second);

/* Whether a list between commas, which may be NULL, has this name. */
bool irk_name_list_has(const char *list, irk_string name);

/* Finds a group or a slot by name; the kind is IRK_NO_PART if there is none. */
irk_part irk_part_find(const irk_op_definition *row, irk_string name);

/* The groups of one kind; none for slots. */
irk_groups irk_groups_of(const irk_op_definition *row, irk_part_kind kind);

/* The group that `part` names, or NULL if it names none. */
const irk_group *irk_part_group(const irk_op_definition *row, irk_part part);

#endif
