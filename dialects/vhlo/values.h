/* Attributes and types between VHLO and what they stand for: builtin ones, StableHLO's and quant's. */
#ifndef IRK_DIALECTS_VHLO_VALUES_H
#define IRK_DIALECTS_VHLO_VALUES_H

#include "ir/entries/parameters.h"

typedef enum {
    IRK_TO_VHLO,
    IRK_FROM_VHLO,
} irk_vhlo_direction;

/* Set the module and zero the rest. */
typedef struct {
    irk_module *module;
    /* An entry that has no counterpart, and was left as it is; the caller resets it. Going from VHLO,
     * only one of that dialect counts. */
    irk_entry stranger;
    irk_map results;
    irk_index_vector parts;
} irk_vhlo_translator;

/* 0 for none, or if the module has failed. */
irk_entry irk_vhlo_translate(irk_vhlo_translator *translator, irk_vhlo_direction direction, irk_entry entry);
void irk_vhlo_translator_free(irk_vhlo_translator *translator);

/* Whether a stranger is one that StableHLO leaves as it is in a program with Shardy. */
bool irk_vhlo_may_stay(irk_module *module, irk_entry stranger);

/* Translates one entry; 0 if any part of it has no counterpart. */
irk_entry irk_vhlo_counterpart(irk_module *module, irk_vhlo_direction direction, irk_entry entry);

/* A dense array of i64 or i1 as a tensor of rank one, and back to an array of `element`. None for anything
 * else. */
irk_attribute irk_array_as_tensor(irk_module *module, const irk_node *array);
irk_attribute irk_tensor_as_array(irk_module *module, const irk_node *tensor, irk_type element);

#endif
