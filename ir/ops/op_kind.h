/* Op kinds: a name together with the row that applies to it in one module. Ops of one name may be of several
 * kinds, so compare names, and use `index` only to cache what was found out about a kind. */
#ifndef IRK_IR_OPS_OP_KIND_H
#define IRK_IR_OPS_OP_KIND_H

#include "ir/definitions/hooks.h"

enum {
    IRK_SLOT_BUCKET_COUNT = 128,
};

static inline uint32_t irk_slot_bucket(irk_string name) {
    const uint8_t *bytes = (const uint8_t *)name.data;
    return name.size
               ? (uint32_t)((name.size * 29) + (bytes[0] * 7U) + bytes[name.size - 1]) % IRK_SLOT_BUCKET_COUNT
               : 0;
}

struct irk_op_kind {
    irk_string name;    /* NUL-terminated. */
    irk_string dialect; /* What precedes the first dot. */
    uint32_t index;     /* Dense in the module. 0 is the kind of the none op. */
    irk_traits traits;
    /* NULL for an opaque op: it is kept exactly, and assumed to have every effect. */
    const irk_op_definition *definition;

    /* If not, its properties are one attribute. An op may be registered and still have no row here. */
    bool is_registered;
    /* The module's release does not settle the layout of a blob, so slots are written by name. */
    bool has_no_blob;
    uint32_t layout;             /* Equal for kinds that read a blob alike. */
    _Atomic(irk_entry) defaults; /* The properties of a new op, once known. */
    irk_op_hooks hooks;
    const irk_module *module;
    /* Where the search for a slot starts, counted from 1. Some ops have dozens. */
    uint8_t first_slots[IRK_SLOT_BUCKET_COUNT];
};

/* The kind of a zeroed handle, which has no module. */
extern const irk_op_kind irk_no_op_kind;

/* Adds the kind of the none op. */
bool irk_op_kinds_start(irk_module *module);

/* Adds a kind that no name leads to. `definition` may be NULL. NULL if memory ran out. */
const irk_op_kind *irk_op_kind_create(irk_module *module, irk_string name,
                                      const irk_op_definition *definition, bool is_registered);

/* Gives each kind the details of this version, if its op has the same parts there. So a conversion need not
 * touch the ops whose constraints or syntax alone have changed. */
void irk_op_kinds_follow(irk_module *module, const irk_axis *axis, uint32_t version);

/* The kind of the ops that a file names. */
const irk_op_kind *irk_op_kind_in_file(irk_module *module, irk_string name, bool was_registered);

/* In a file of no exact release, and for a row that has no blob, the kind of an op with these properties: it
 * has a row only if all candidate releases that fit the blob read it alike. */
const irk_op_kind *irk_op_kind_for_blob(irk_module *module, const irk_op_kind *named, uint32_t blob);

static inline const irk_op_kind *irk_op_kind_at(const irk_module *module, uint32_t index) {
    return irk_registry_get(&module->kinds, index);
}

static inline uint32_t irk_op_kind_slot_count(const irk_op_kind *kind) {
    return kind->definition ? kind->definition->slot_count : 0;
}

/* Whether a row of the newest release is read for the upcoming one too, in which its dialect is not known. */
bool irk_row_stands_in(const irk_op_definition *row);

#endif
