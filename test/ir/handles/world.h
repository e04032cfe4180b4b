/* Two modules, and every handle and id that they have given out so far, to draw arguments from. */
#ifndef IRK_TEST_IR_HANDLES_WORLD_H
#define IRK_TEST_IR_HANDLES_WORLD_H

#include "irkit/affine.h"
#include "irkit/constant.h"
#include "irkit/properties.h"
#include "irkit/resource.h"
#include "irkit/symbol_list.h"
#include "irkit/symbols.h"

enum {
    POOL_SIZE = 512,
    /* Each list that is drawn has this many elements, and no count is larger. */
    LIST_SIZE = 4,
};

#define POOL(type)                                                                                           \
    struct {                                                                                                 \
        type items[POOL_SIZE]; /* NOLINT(bugprone-macro-parentheses): it is a type. */                       \
        uint32_t count;                                                                                      \
    }

typedef struct {
    uint64_t state;
    uint32_t wildness; /* How many of 100 draws do not even try to fit. */
    irk_context *context;
    irk_module *module;
    irk_module *other;
    irk_body *focus; /* Handles that try to fit are of this body, live or stale. */
    irk_mapping *mapping;
    irk_symbol_table *table;
    irk_symbol_tables *tables;
    irk_symbol_users *users;
    irk_symbol_list symbols;
    irk_listener listener;
    uint32_t error_count;
    POOL(irk_op) ops;
    POOL(irk_value) values;
    POOL(irk_block) blocks;
    POOL(irk_region) regions;
    POOL(irk_attribute) attributes;
    POOL(irk_type) types;
    POOL(irk_properties) properties;
} world;

/* Adds all that a module holds to the pools. */
void world_learn(world *w, irk_module *module);

/* These add one result, which `kept` points at. */
void keep_op(world *w, const void *kept);
void keep_value(world *w, const void *kept);
void keep_block(world *w, const void *kept);
void keep_region(world *w, const void *kept);
void keep_attribute(world *w, const void *kept);
void keep_type(world *w, const void *kept);
void keep_properties(world *w, const void *kept);
void keep_nothing(world *w, const void *kept);

uint32_t draw_below(world *w, uint32_t limit);
uint32_t draw_number(world *w);
int64_t draw_integer(world *w);
const char *draw_text(world *w);
irk_module *draw_module(world *w);
irk_op draw_op(world *w);
irk_value draw_value(world *w);
irk_block draw_block(world *w);
irk_region draw_region(world *w);
irk_position draw_position(world *w);
irk_attribute draw_attribute(world *w);
irk_attribute draw_location(world *w);
irk_type draw_type(world *w);
irk_properties draw_properties(world *w);
const irk_op_kind *draw_kind(world *w);
irk_accessor draw_accessor(world *w);
irk_resource draw_resource(world *w);

/* These fill in what they are given, and return it. */
irk_tensor *draw_tensor(world *w, irk_tensor *tensor);
irk_affine *draw_affine(world *w, irk_affine *map, irk_affine_term *terms, irk_affine_result *results);

#endif
