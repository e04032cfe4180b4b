/* The single changes that a mutant is made of. The verifier has the last word on each, so one need only be
 * likely to keep the program valid as far as there are definitions, and sure to where there are none. */
#ifndef IRK_FUZZ_MUTATE_MUTATION_H
#define IRK_FUZZ_MUTATE_MUTATION_H

#include "fuzz/generate/rows/rows.h"
#include "irkit/fuzz.h"

/* What irk_mutate_options ask for. */
typedef struct {
    uint32_t flags;
    uint32_t release;
    irk_repertoire repertoire;
} irk_mutation_rules;

irk_status irk_mutation_rules_read(irk_context *context, const irk_mutate_options *options,
                                   irk_mutation_rules *rules);

typedef struct {
    irk_module *module;
    irk_choices choices;
    irk_op_checker checker;
    irk_op_vector ops;         /* All of the module's. */
    irk_op_vector donor_ops;   /* For splicing. */
    irk_repertoire repertoire; /* The dialects that were asked for, and those that the module has. */
    uint32_t dialects;         /* The same as IRK_USES bits. */
    uint32_t release;          /* The oldest that new ops must fit. */
    bool keeps_meaning;
    bool draws_from_rows;
    bool has_functions; /* With a body. */
} irk_mutation;

/* Serves any number of changes to the module, so long as each is rolled back before the next. */
irk_mutation irk_mutation_start(irk_module *module, const irk_mutation_rules *rules);
void irk_mutation_free(irk_mutation *mutation);

/* Makes one change, as irk_splice does, or as irk_mutate does if `donor` is NULL. */
irk_status irk_mutation_apply(irk_mutation *mutation, irk_module *donor, uint64_t seed);

/* Changes the program at `op`. After false the caller rolls back whatever was done. */
typedef bool irk_change(irk_mutation *mutation, irk_op op);

/* These change what the program computes. */
irk_change irk_try_replace_operand;
irk_change irk_try_replace_kind;
irk_change irk_try_replace_constant;
irk_change irk_try_replace_flag;
irk_change irk_try_erase_op;
irk_change irk_try_insert_from_rows;
irk_change irk_try_change_type;
irk_change irk_try_change_attribute;
irk_change irk_try_redirect_branch;
irk_change irk_try_swap_regions;
irk_change irk_try_splice_ops;
irk_change irk_try_splice_symbol;

/* These heed `keeps_meaning`. */
irk_change irk_try_swap_operands;
irk_change irk_try_swap_ops;
irk_change irk_try_repeat_op;
irk_change irk_try_insert_ops;

/* These never change it. */
irk_change irk_try_insert_identity;
irk_change irk_try_wrap_in_region;
irk_change irk_try_split_block;
irk_change irk_try_mark_op;

/* Whether ops of the generator's dialects may stand before `op`. */
bool irk_admits_new_ops(const irk_mutation *mutation, irk_op op);

/* A generator that adds ops before `op`. It has the mutation's checker until its end. */
irk_generator irk_mutation_generator(irk_mutation *mutation, irk_op op);
void irk_mutation_end_generator(irk_mutation *mutation, irk_generator *generator);

/* NULL for an op that has no definition. */
irk_catalog *irk_op_catalog(irk_op op);

/* Whether the verifier is likely to notice a change that harms the op. */
bool irk_op_has_known_rules(irk_op op);

/* Whether the op is a step among others in its block: no symbol, and no terminator. */
bool irk_is_plain_step(irk_op op);

/* Another value of this type that `op` may use, or none. */
irk_value irk_pick_nearby(irk_mutation *mutation, irk_op op, irk_type type, irk_value other_than);

#endif
