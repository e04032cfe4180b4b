#include "ir/ops/op_kind.h"

#include "ir/definitions/file.h"
#include "ir/ops/kind_model.h"
#include "ir/ops/properties_codec.h"
#include "ir/ops/slots.h"

enum {
    /* Inputs can make up any number of names. */
    MOST_MODEL_KINDS = 1 << 14,
};

const irk_op_kind irk_no_op_kind = {.name = {"", 0}, .dialect = {"", 0}};

/* Interning the encodings as a string gives equal layouts one number. Copied kinds have the model's numbers.
 */
static uint32_t layout_of(irk_module *module, const irk_op_definition *definition) {
    irk_buffer signature = {.context = module->context};
    if (definition) {
        irk_properties_describe_layout(definition, &signature);
    }
    irk_module *model = irk_kind_model(module->context);
    uint32_t layout = irk_string_attribute(model ? model : module, irk_buffer_string(&signature)).id;
    irk_buffer_free(&signature);
    return layout;
}

static const irk_op_kind *list_kind(irk_module *module, irk_op_kind kind) {
    kind.module = module;
    pthread_mutex_lock(&module->lock);
    kind.index = irk_registry_count(&module->kinds);
    irk_op_kind *added = irk_arena_copy(module->context, &module->arena, &kind, sizeof kind);
    bool is_listed = added && irk_registry_append(module->context, &module->arena, &module->kinds, added);
    pthread_mutex_unlock(&module->lock);
    return is_listed ? added : NULL;
}

/* Sets what follows from the row. */
static void give_row(irk_context *context, irk_op_kind *kind, const irk_op_definition *row) {
    kind->definition = row;
    kind->traits = row ? row->traits : 0;
    kind->hooks = irk_op_hooks_resolve(context, kind->name, row);
    memset(kind->first_slots, 0, sizeof kind->first_slots);
    for (uint32_t i = irk_op_kind_slot_count(kind); i > 0; i--) {
        kind->first_slots[irk_slot_bucket(row->slots[i - 1].name)] = (uint8_t)i;
    }
}

static const irk_op_kind *add_kind(irk_module *module, irk_op_kind kind) {
    kind.name = irk_module_keep_string(module, kind.name);
    irk_string rest = kind.name;
    kind.dialect = irk_string_split(&rest, '.');
    give_row(module->context, &kind, kind.definition);
    kind.has_no_blob = kind.has_no_blob || (kind.definition && kind.definition->has_no_blob);
    kind.layout = layout_of(module, kind.definition);
    if (!kind.name.data || !kind.layout) {
        return NULL;
    }
    return list_kind(module, kind);
}

bool irk_op_kinds_start(irk_module *module) {
    return add_kind(module, (irk_op_kind){.name = IRK_LITERAL("")}) != NULL;
}

const irk_op_kind *irk_op_kind_create(irk_module *module, irk_string name,
                                      const irk_op_definition *definition, bool is_registered) {
    return add_kind(module,
                    (irk_op_kind){.name = name, .definition = definition, .is_registered = is_registered});
}

static bool have_same_slots(const irk_op_definition *left, const irk_op_definition *right) {
    if (left->slot_count != right->slot_count || left->has_no_blob != right->has_no_blob) {
        return false;
    }
    for (uint32_t i = 0; i < left->slot_count; i++) {
        if (left->slots[i].encoding != right->slots[i].encoding ||
            !irk_string_equal(left->slots[i].name, right->slots[i].name)) {
            return false;
        }
    }
    return true;
}

/* On an axis of its dialect's own, an op is of the version that the producer states, or else of its newest.
 */
static const irk_op_definition *row_in(irk_module *module, irk_string name, uint32_t release) {
    const irk_op_definition *row = irk_definition_find(module->context, name, release);
    irk_string stated =
        row && irk_axis_is_own(row->axis) ? irk_axis_stated_in(row->axis, module->producer) : IRK_LITERAL("");
    return stated.size
               ? irk_definition_at(module->context, name, row->axis, irk_axis_floor(row->axis, stated))
               : row;
}

bool irk_row_stands_in(const irk_op_definition *row) {
    return !(row->file->releases & IRK_RELEASE(IRK_UPCOMING_RELEASE));
}

/* Takes the newest candidate release out of the set, with those that store the op alike, and returns its row.
 */
static const irk_op_definition *take_candidate(irk_module *module, irk_string name,
                                               irk_releases *candidates) {
    uint32_t release = irk_newest_of(*candidates);
    const irk_op_definition *row = row_in(module, name, release);
    if (!row && release == IRK_UPCOMING_RELEASE) {
        row = row_in(module, name, IRK_NEWEST_RELEASE);
        row = row && irk_row_stands_in(row) ? row : NULL;
    }
    *candidates &= ~(IRK_RELEASE(release) | (row ? row->releases : 0));
    return row;
}

static const irk_op_kind *resolve_name(irk_module *module, irk_string name) {
    irk_op_kind kind = {.name = name};
    irk_string rest = name;
    irk_releases defined = irk_definition_releases(module->context, irk_string_split(&rest, '.'));
    defined |= defined & IRK_RELEASE(IRK_NEWEST_RELEASE) ? IRK_RELEASE(IRK_UPCOMING_RELEASE) : 0;
    irk_releases candidates = module->provenance.candidates;
    /* A candidate without definitions might read the op in any way, so the others settle nothing. */
    while (candidates && !(module->provenance.candidates & ~defined)) {
        const irk_op_definition *row = take_candidate(module, name, &candidates);
        if (!kind.definition) {
            kind.definition = row;
        } else if (row && !have_same_slots(row, kind.definition)) {
            kind.has_no_blob = true;
        }
    }
    kind.is_registered = kind.definition != NULL;
    kind.has_no_blob |= kind.definition && irk_row_stands_in(kind.definition) &&
                        irk_module_likely_release(module) == IRK_UPCOMING_RELEASE;
    return add_kind(module, kind);
}

/* NULL unless the context has a model in which the name leads to what it would here. */
static const irk_op_kind *find_in_model(irk_module *module, irk_string name) {
    irk_module *model = irk_kind_model(module->context);
    if (!model || model == module || model->provenance.candidates != module->provenance.candidates ||
        irk_registry_count(&model->kinds) > MOST_MODEL_KINDS) {
        return NULL;
    }
    const irk_op_kind *kind = irk_module_op_kind(model, name);
    return kind && kind->definition && !irk_axis_is_own(kind->definition->axis) ? kind : NULL;
}

const irk_op_kind *irk_module_op_kind(irk_module *module, irk_string name) {
    pthread_mutex_lock(&module->lock);
    uint32_t known = (uint32_t)irk_string_map_get(&module->kinds_by_name, name);
    pthread_mutex_unlock(&module->lock);
    if (known) {
        return irk_op_kind_at(module, known);
    }
    const irk_op_kind *kind = find_in_model(module, name);
    kind = kind ? list_kind(module, *kind) : resolve_name(module, name);
    pthread_mutex_lock(&module->lock);
    bool is_kept =
        kind && irk_string_map_set(module->context, &module->kinds_by_name, kind->name, kind->index);
    pthread_mutex_unlock(&module->lock);
    return is_kept ? kind : NULL;
}

void irk_op_kinds_follow(irk_module *module, const irk_axis *axis, uint32_t version) {
    for (uint32_t i = 0; i < irk_registry_count(&module->kinds); i++) {
        irk_op_kind *kind = irk_registry_get(&module->kinds, i);
        const irk_op_definition *old = kind->definition;
        bool is_behind = old && old->axis == axis && (old->versions & ~old->details & IRK_RELEASE(version));
        const irk_op_definition *row =
            is_behind ? irk_definition_at(module->context, kind->name, axis, version) : NULL;
        if (irk_rows_are_alike(old, row)) {
            give_row(module->context, kind, row);
            kind->defaults = 0;
        }
    }
}

const irk_op_kind *irk_op_kind_in_file(irk_module *module, irk_string name, bool was_registered) {
    const irk_op_kind *kind = irk_module_op_kind(module, name);
    if (!kind || module->format < IRK_FORMAT_PROPERTIES || kind->is_registered == was_registered) {
        return kind;
    }
    return irk_op_kind_create(module, name, NULL, was_registered);
}

static bool holds_all(irk_module *module, const irk_op_definition *row, irk_attribute by_name) {
    for (uint32_t i = 0; i < irk_attribute_count(module, by_name); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, by_name, i);
        if (!irk_slot_holds(module, &row->slots[irk_part_find(row, entry.name).position], entry.value)) {
            return false;
        }
    }
    return true;
}

/* The op's own row in the interim release, if the blob fits it and has a value that shows as much. */
static const irk_op_definition *interim_row_for_blob(irk_module *module, irk_string name, uint32_t blob) {
    const irk_op_definition *row =
        irk_may_be_interim(module->file.provenance.candidates)
            ? irk_definition_at(module->context, name, &irk_mlir_axis, IRK_INTERIM_RELEASE)
            : NULL;
    irk_attribute by_name = {0};
    bool fits =
        row && !(row->releases & IRK_KNOWN_RELEASES) && irk_properties_try_row(module, row, blob, &by_name);
    return fits && irk_attribute_count(module, by_name) && holds_all(module, row, by_name) ? row : NULL;
}

/* The newest row that fits the blob, if all that fit read it alike. */
static const irk_op_definition *agreed_row(irk_module *module, irk_string name, uint32_t blob,
                                           bool checks_kinds) {
    const irk_op_definition *chosen = NULL;
    irk_attribute reading = {0};
    for (irk_releases candidates = module->file.provenance.candidates; candidates;) {
        const irk_op_definition *row = take_candidate(module, name, &candidates);
        irk_attribute by_name = {0};
        if (!row || !irk_properties_try_row(module, row, blob, &by_name) ||
            (checks_kinds && !holds_all(module, row, by_name))) {
            continue;
        }
        if (chosen && by_name.id != reading.id) {
            return NULL;
        }
        chosen = chosen ? chosen : row;
        reading = by_name;
    }
    return chosen;
}

/* The kinds of the values only settle a tie, so that an invalid op is still read. */
static const irk_op_definition *row_for_blob(irk_module *module, irk_string name, uint32_t blob) {
    const irk_op_definition *row = interim_row_for_blob(module, name, blob);
    row = row ? row : agreed_row(module, name, blob, false);
    return row ? row : agreed_row(module, name, blob, true);
}

/* Finds what is remembered under `key`, or else remembers `kind`, unless that is NULL. */
static const irk_op_kind *remember(irk_module *module, uint64_t key, const irk_op_kind *kind) {
    pthread_mutex_lock(&module->lock);
    uint32_t known = (uint32_t)irk_map_get(&module->kinds_by_blob, key);
    if (!known && kind && irk_map_set(module->context, &module->kinds_by_blob, key, kind->index)) {
        known = kind->index;
    }
    pthread_mutex_unlock(&module->lock);
    return known ? irk_op_kind_at(module, known) : NULL;
}

/* One kind for each row of a name, however many blobs lead to it. */
static const irk_op_kind *variant(irk_module *module, const irk_op_kind *named,
                                  const irk_op_definition *row) {
    uint64_t key = irk_pair(named->index, UINT32_MAX - (row ? irk_newest_of(row->releases) : 0));
    const irk_op_kind *known = remember(module, key, NULL);
    return known ? known : remember(module, key, irk_op_kind_create(module, named->name, row, true));
}

const irk_op_kind *irk_op_kind_for_blob(irk_module *module, const irk_op_kind *named, uint32_t blob) {
    if (!named->definition) {
        return named;
    }
    uint64_t key = irk_pair(named->index, blob);
    const irk_op_kind *known = remember(module, key, NULL);
    return known ? known
                 : remember(module, key, variant(module, named, row_for_blob(module, named->name, blob)));
}
