/* The attributes of an op between VHLO and StableHLO. VHLO spells out every default, holds arrays as tensors
 * and symbols as strings, and gives each parameter of a group such as the dimension numbers a slot of its
 * own. */
#ifndef IRK_DIALECTS_VHLO_SLOTS_H
#define IRK_DIALECTS_VHLO_SLOTS_H

#include "dialects/vhlo/values.h"
#include "ir/definitions/row.h"

typedef struct {
    const irk_op_definition *plain;
    const irk_op_definition *vhlo; /* Of the newest version. */
} irk_vhlo_rows;

/* Turns a dictionary of all of an op's attributes into that of its counterpart. If one of them makes that
 * impossible,
 * `*culprit` is its name. One that only holds an entry with no counterpart sets the translator's `stranger`.
 */
irk_attribute irk_vhlo_translate_slots(irk_vhlo_translator *translator, irk_vhlo_direction direction,
                                       irk_vhlo_rows rows, irk_attribute attributes, irk_string *culprit);

#endif
