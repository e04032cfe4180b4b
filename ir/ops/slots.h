/* What the slots of a row can hold. */
#ifndef IRK_IR_OPS_SLOTS_H
#define IRK_IR_OPS_SLOTS_H

#include "ir/ops/op_kind.h"

/* The width of the integer that stands for a native property. */
uint32_t irk_native_width(const irk_slot *slot);

/* Whether the codec of a native property can store the value. */
bool irk_native_slot_holds(irk_module *module, const irk_slot *slot, irk_attribute value);

/* The one kind of attribute that is stored so; IRK_ABSENT if there are several. */
irk_entry_kind irk_storage_kind(irk_storage storage);

/* Whether the value is of the kind that the slot stores. It may still break the slot's constraint. */
bool irk_slot_holds(irk_module *module, const irk_slot *slot, irk_attribute value);

/* Whether the value is of the slot's kind and meets its constraint. */
bool irk_slot_allows(irk_module *module, const irk_slot *slot, irk_attribute value);

/* The attribute that stands for a number, a truth value or the value of an enum in this slot; else none. */
irk_attribute irk_slot_integer_attribute(irk_module *module, const irk_slot *slot, int64_t value);

/* What a message calls the values that the slot allows. */
const char *irk_slot_description(const irk_slot *slot);

/* The position of the slot that input may call `name`, which for segment sizes may be their old name; or
 * IRK_NO_SLOT. */
uint32_t irk_slot_find_for_input(const irk_op_kind *kind, irk_string name);

/* The attribute that the slot keeps for a value from input. They differ where a native enum is given as the
 * dialect's attribute. */
irk_attribute irk_slot_convert(irk_module *module, const irk_slot *slot, irk_attribute value);

#endif
