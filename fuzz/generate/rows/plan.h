/* What stands behind a sketch. A plan gathers types and attributes, is completed from the row, and becomes an
 * op that stays if the verifier accepts it. */
#ifndef IRK_FUZZ_GENERATE_ROWS_PLAN_H
#define IRK_FUZZ_GENERATE_ROWS_PLAN_H

#include "fuzz/generate/rows/rows.h"
#include "ir/definitions/constraint.h"

enum {
    IRK_MOST_GIVEN = 48,
    IRK_MOST_DISCARDABLE = 4,
    IRK_LETTER_COUNT = 26,
    IRK_MOST_CONJUNCTS = 4,
};

/* An operand or a result. An operand gets a value late, unless it has one or a constant. */
typedef struct {
    irk_part part;
    irk_type type;
    irk_attribute constant;
    irk_value value;
} irk_given;

/* The variables of irk_give. A shape is kept as a type that has it. */
typedef struct {
    irk_type types[IRK_LETTER_COUNT];
    int64_t sizes[IRK_LETTER_COUNT];
    uint32_t known_sizes; /* A bit for each. */
    uint32_t alternative; /* Counted from 1 once it is drawn. */
} irk_variables;

/* What is put back when a block is left. */
typedef struct {
    irk_position position;
    uint32_t scope_size;
    uint32_t scope_floor;
    uint32_t depth;
    bool allows_blocks;
    irk_catalog *only;
    irk_block entry;
    irk_op table;
} irk_frame;

typedef struct {
    irk_sketch sketch; /* It comes first, so that a sketch leads to its plan. */
    irk_generator *generator;
    const irk_offer *offer;
    irk_given given[IRK_MOST_GIVEN];
    uint32_t given_count;
    irk_attribute slots[IRK_MAX_SLOTS];
    irk_named_attribute discardable[IRK_MOST_DISCARDABLE];
    uint32_t discardable_count;
    irk_variables variables;
    bool keeps_groups_small; /* A group that was not given is empty if it may be. */
    bool has_failed;
    bool is_inside;
    irk_op op;
    irk_block continuation; /* Where the op branches to. */
    irk_frame outer;
} irk_plan;

static inline irk_plan *irk_plan_of(irk_sketch *sketch) {
    return (irk_plan *)sketch;
}

static inline irk_choices *irk_plan_choices(const irk_plan *plan) {
    return plan->generator->choices;
}

static inline const irk_guidebook *irk_plan_book(const irk_plan *plan) {
    return plan->offer->catalog->book;
}

/* Fails the plan unless the condition holds, and returns whether it is still sound. */
static inline bool irk_plan_require(irk_plan *plan, bool condition) {
    plan->has_failed = plan->has_failed || !condition;
    return !plan->has_failed;
}

/* parts.c */
void irk_plan_start(irk_plan *plan, irk_generator *generator, const irk_offer *offer);
irk_part irk_plan_part(const irk_plan *plan, irk_string name);
void irk_plan_give(irk_plan *plan, irk_given given);
uint32_t irk_plan_count(const irk_plan *plan, irk_part group);

/* The type at a position of a group, or that of a slot's attribute; or none. */
irk_type irk_plan_type(const irk_plan *plan, irk_part part, uint32_t position);

/* complete.c */
irk_type irk_plan_draw_member(irk_plan *plan, irk_part group);
void irk_plan_complete(irk_plan *plan);

/* wish.c: constraints that must all hold, and one way to meet them. Zero stands for no preference. */
typedef struct {
    const irk_constraint *items[IRK_MOST_CONJUNCTS];
    uint32_t count;
} irk_conjunction;

typedef struct {
    int64_t least;
    int64_t most;
    bool is_set;
} irk_wished_range;

typedef struct {
    irk_entry_kind kind;
    irk_string name;
    irk_conjunction element, type, each;
    irk_wished_range width, rank, count, value;
    const irk_constraint *shape;
    irk_signedness signedness;
    bool has_signedness, is_shaped, is_static, is_scalable, is_power_of_two, is_foreign;
} irk_wish;

static inline irk_conjunction irk_conjunction_of(const irk_constraint *constraint) {
    return (irk_conjunction){{constraint}, constraint != NULL};
}

irk_wish irk_wish_for(irk_choices *choices, const irk_conjunction *constraints);

/* A number in the range, most often one of its first `spread`; `fallback` if it is not set. */
int64_t irk_choose_in(irk_choices *choices, irk_wished_range range, uint32_t spread, int64_t fallback);

/* Stricter than the verifier, which lets a dialect's type pass for anything that cannot be told. */
bool irk_conjunction_holds(irk_module *module, const irk_conjunction *constraints, irk_entry entry);

/* types.c: each gives none if it finds no such type. */
void irk_temper_draw(irk_generator *generator, irk_temper *temper);
bool irk_plan_admits(const irk_plan *plan, const irk_conjunction *constraints, irk_type type);
irk_type irk_type_in_scope(irk_plan *plan, const irk_conjunction *constraints);
irk_type irk_fresh_type(irk_plan *plan, const irk_conjunction *constraints);
irk_type irk_draw_element(irk_plan *plan);

/* An integer, index or float type that the dialect admits, of this kind unless it is IRK_ABSENT. */
irk_type irk_draw_number_type(irk_plan *plan, irk_entry_kind kind);

/* attributes.c */
irk_attribute irk_plan_draw_slot(irk_plan *plan, const irk_slot *slot, irk_type type);
bool irk_plan_may_set(const irk_plan *plan, const irk_slot *slot);
irk_entry irk_draw_entry(irk_plan *plan, const irk_entry_definition *definition);

/* values.c */
irk_value irk_supply_operand(irk_plan *plan, const irk_given *operand);

/* create.c: tries a few times, and returns none if the op does not suit this place. `draw` stands in for the
 * guide, and `result` is the type of the first result; either may be absent. */
typedef struct {
    irk_drawing *draw;
    void *user;
    irk_type result;
} irk_order;

irk_op irk_add_offer(irk_generator *generator, const irk_offer *offer, irk_order order);

/* One of the dialect's ops that has one of these traits and may stand in `parent`, or NULL. */
const irk_offer *irk_choose_offer(irk_generator *generator, irk_catalog *catalog, irk_traits traits,
                                  irk_op parent);

/* regions.c */
irk_frame irk_frame_save(const irk_generator *generator);
void irk_frame_restore(irk_generator *generator, const irk_frame *frame);
const char *irk_plan_terminator(irk_plan *plan);
void irk_plan_fill_regions(irk_plan *plan);

/* symbols.c */
irk_op irk_add_symbol(irk_generator *generator, const irk_offer *offer, irk_order order);
void irk_plan_name_symbol(irk_plan *plan);
void irk_plan_call(irk_plan *plan);
void irk_plan_fill_function(irk_plan *plan);
void irk_plan_fill_table(irk_plan *plan);
irk_attribute irk_draw_reference(irk_plan *plan);

#endif
