/* Finds the version that an op is of, and leads its draft from there to the target. */
#include "bytecode/release/converter.h"
#include "ir/entries/attribute.h"
#include "ir/ops/slots.h"

static bool fits_row(const irk_draft *draft, const irk_op_definition *row) {
    for (uint32_t i = 0; i < draft->attributes.count; i++) {
        const irk_draft_attribute *attribute = &draft->attributes.items[i];
        const irk_slot *slot = irk_row_slot(row, attribute->name);
        if (slot ? !irk_slot_holds(draft->module, slot, attribute->value) : attribute->slot != NULL) {
            return false;
        }
    }
    for (uint32_t i = 0; i < row->slot_count; i++) {
        const irk_slot *slot = &row->slots[i];
        irk_attribute value = irk_draft_get(draft, slot->name.data);
        uint32_t group_count =
            (slot->encoding == IRK_SLOT_OPERAND_SEGMENTS ? row->operands : row->results).count;
        if (irk_slot_holds_segments(slot) ? irk_attribute_count(draft->module, value) != group_count
                                          : slot->encoding == IRK_SLOT_REQUIRED && !value.id) {
            return false;
        }
    }
    return irk_op_has_shape(draft->op, row);
}

/* Those of the module's versions that the op may be of. One that fits none is left to its own row. */
static irk_releases find_sources(const irk_draft *draft) {
    irk_releases candidates = draft->conversion->sources;
    if (irk_row_stands_in(draft->row) && (candidates & IRK_RELEASE(IRK_UPCOMING_RELEASE))) {
        candidates ^= IRK_RELEASE(IRK_UPCOMING_RELEASE);
        candidates |= IRK_RELEASE(IRK_NEWEST_RELEASE);
    }
    irk_releases fitting = 0;
    bool is_exact = !(candidates & (candidates - 1));
    for (irk_releases left = candidates; left && !is_exact;) {
        const irk_op_definition *row =
            irk_definition_find(draft->module->context, draft->name, irk_newest_of(left));
        irk_releases alike = left & (row ? row->versions : IRK_RELEASE(irk_newest_of(left)));
        fitting |= row && fits_row(draft, row) ? alike : 0;
        left &= ~alike;
    }
    irk_releases own = draft->row->versions & candidates;
    return fitting ? fitting : IRK_RELEASE(irk_newest_of(own ? own : draft->row->versions));
}

static void walk_to(irk_draft *draft, uint32_t version) {
    irk_releases known = draft->conversion->axis->known;
    while (draft->version != version && !draft->is_refused && !draft->is_erased) {
        irk_releases older = known & (IRK_RELEASE(draft->version) - 1);
        irk_releases newer = known & ~older & ~IRK_RELEASE(draft->version);
        draft->next_version = version > draft->version ? irk_oldest_of(newer) : irk_newest_of(older);
        irk_draft_step(draft);
    }
}

/* Starting from the oldest release that fits, and passing the newest, meets every change that may be due. */
static void lead(irk_converter *converter, irk_releases sources) {
    irk_draft *draft = &converter->draft;
    draft->version = irk_oldest_of(sources);
    draft->newest_source = irk_newest_of(sources);
    if (!(draft->row->versions & IRK_RELEASE(draft->version))) {
        const irk_op_definition *row =
            irk_definition_at(draft->module->context, draft->name, converter->shared.axis, draft->version);
        draft->row = row ? row : draft->row;
    }
    for (uint32_t i = 0; i < draft->attributes.count; i++) {
        draft->attributes.items[i].slot = irk_row_slot(draft->row, draft->attributes.items[i].name);
    }
    walk_to(draft, draft->newest_source);
    /* A row that stands in tells nothing of the file's release, and is as near to home as its op gets. */
    bool stands_in = converter->raised && converter->raised->home_release == IRK_UPCOMING_RELEASE &&
                     irk_row_stands_in(draft->row);
    if (converter->shared.is_tolerant && !stands_in) {
        uint32_t latest = draft->is_erased ? draft->version : draft->newest_source;
        converter->raised->home_release = IRK_MIN(converter->raised->home_release, latest);
    }
    walk_to(draft, stands_in && converter->is_restoring ? IRK_NEWEST_RELEASE : converter->shared.target);
}

/* Returns the value, or none if it is dropped or refused. */
static irk_attribute convert_value(irk_converter *converter, irk_string name, irk_attribute value,
                                   bool is_required) {
    if (!converter->checks_entries || irk_entry_fits_target(&converter->entries, value.id)) {
        return value;
    }
    const char *reason = irk_buffer_text(&converter->entries.reason);
    if (*reason && is_required) {
        irk_draft_refuse(&converter->draft, "in '%.*s': %s", IRK_SPELL(name), reason);
    } else if (*reason) {
        irk_draft_lose(&converter->draft, "in '%.*s': %s", IRK_SPELL(name), reason);
    }
    return (irk_attribute){0};
}

static void convert_values(irk_converter *converter) {
    irk_draft *draft = &converter->draft;
    for (uint32_t i = 0; i < draft->attributes.count; i++) {
        irk_draft_attribute *attribute = &draft->attributes.items[i];
        bool is_required = attribute->slot && attribute->slot->encoding == IRK_SLOT_REQUIRED;
        if (attribute->value.id) {
            attribute->value = convert_value(converter, attribute->name, attribute->value, is_required);
        }
    }
}

static irk_attribute convert_dictionary(irk_converter *converter, irk_attribute dictionary) {
    irk_module *module = converter->shared.module;
    uint32_t count = irk_attribute_count(module, dictionary);
    irk_named_attribute_vector kept = {0};
    for (uint32_t i = 0; i < count; i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, dictionary, i);
        if (convert_value(converter, entry.name, entry.value, false).id) {
            (void)irk_vector_push(module->context, &kept, entry);
        }
    }
    if (kept.count < count) {
        dictionary =
            kept.count ? irk_dictionary_attribute(module, kept.items, kept.count) : (irk_attribute){0};
    }
    irk_vector_free(module->context, &kept);
    return dictionary;
}

/* The kind for a row: the one that its name leads to if that has the row. `release` is not 0 for the opaque
 * kind of an op that is set aside in that release. */
static const irk_op_kind *kind_for(irk_converter *converter, const irk_op_definition *row, uint32_t release) {
    irk_module *module = converter->shared.module;
    uint64_t key = (uint64_t)(uintptr_t)row << 6U | release;
    uint32_t known = (uint32_t)irk_map_get(&converter->kinds_by_row, key);
    if (known) {
        return irk_op_kind_at(module, known);
    }
    const irk_op_kind *kind = release ? NULL : irk_module_op_kind(module, row->name);
    if (!kind || !irk_rows_are_alike(kind->definition, row)) {
        kind = irk_op_kind_create(module, row->name, release ? NULL : row, !release);
    }
    bool is_kept =
        kind && irk_map_set(module->context, &converter->kinds_by_row, key, kind->index) &&
        (!release || irk_map_set(module->context, &converter->raised->stand_in_homes, kind->index, release));
    return is_kept ? kind : NULL;
}

static irk_op_attributes resolved_labels(irk_op op) {
    return (irk_op_attributes){irk_op_properties(op)->id, irk_op_discardable_attributes(op)};
}

/* A refused step leaves the draft half changed, so the steps before it are taken again from the op. If one of
 * them has edited the op, the draft is all there is. */
static void set_aside(irk_converter *converter, irk_releases sources, uint64_t revision) {
    irk_draft *draft = &converter->draft;
    if (draft->op.body->revision == revision) {
        irk_draft_start(draft, draft->op, irk_op_kind_of(draft->op)->definition, resolved_labels(draft->op));
        draft->version = irk_newest_of(draft->row->releases & sources ? draft->row->releases & sources
                                                                      : draft->row->releases);
    } else {
        draft->is_particular = true;
    }
}

/* An op that is only assumed to be as in the newest release may be worked on, but not passed off as such. */
static void check_stand_in(irk_converter *converter) {
    irk_draft *draft = &converter->draft;
    if (converter->entries.refuses_unknown && irk_row_stands_in(draft->row) &&
        irk_likely_of(converter->entries.sources) == IRK_UPCOMING_RELEASE) {
        irk_draft_lose(draft,
                       "irkit has no definitions of the dialect '%.*s' in release %u, and can only assume "
                       "that it is as in %u",
                       IRK_SPELL(irk_op_kind_of(draft->op)->dialect), IRK_UPCOMING_RELEASE,
                       IRK_NEWEST_RELEASE);
    }
}

/* Of the releases that a producer leaves open, some may lack the slot or its value. The others fill it in. */
static void leave_defaults_out(irk_draft *draft) {
    for (uint32_t i = 0; i < draft->attributes.count; i++) {
        irk_draft_attribute *attribute = &draft->attributes.items[i];
        if (attribute->slot && attribute->slot->encoding == IRK_SLOT_OPTIONAL &&
            attribute->slot->default_value &&
            irk_attribute_equal(draft->module, attribute->value,
                                irk_slot_unset_value(draft->module, attribute->slot))) {
            attribute->value.id = 0;
        }
    }
}

static void convert_defined(irk_converter *converter, const irk_op_definition *row, irk_releases sources,
                            irk_outcome *outcome) {
    irk_draft *draft = &converter->draft;
    irk_op op = draft->op;
    uint64_t revision = op.body->revision;
    if (!irk_draft_start(draft, op, row, resolved_labels(op))) {
        return;
    }
    if (row->axis != converter->shared.axis) {
        convert_values(converter);
        outcome->labels = irk_draft_labels(draft, outcome->kind);
        return;
    }
    check_stand_in(converter);
    if (!sources && !irk_axis_is_own(row->axis) &&
        (converter->shared.sources == IRK_AROUND_INTERIM || !(row->versions & IRK_KNOWN_RELEASES))) {
        irk_draft_leave_interim(draft);
    }
    sources = sources ? sources : find_sources(draft);
    lead(converter, sources);
    bool is_set_aside = draft->is_refused && converter->shared.is_tolerant;
    if (is_set_aside) {
        set_aside(converter, sources, revision);
    } else if (draft->is_refused || draft->is_erased) {
        return;
    }
    convert_values(converter);
    outcome->kind = kind_for(converter, draft->row, is_set_aside ? draft->version : 0);
    if (outcome->kind && outcome->kind->has_no_blob && converter->is_restoring &&
        !converter->raised->home.exact) {
        leave_defaults_out(draft);
    }
    if (outcome->kind) {
        outcome->labels = irk_draft_labels(draft, outcome->kind);
    }
}

static bool has_row_in(irk_context *context, irk_string name, irk_releases releases) {
    for (; releases; releases &= releases - 1) {
        if (irk_definition_find(context, name, irk_oldest_of(releases))) {
            return true;
        }
    }
    return false;
}

/* An op without a row stays as it is, which is right only if its dialect does not change along the axis. */
static void check_opaque(irk_converter *converter, irk_op op) {
    irk_draft *draft = &converter->draft;
    irk_module *module = draft->module;
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_releases sources = converter->entries.sources;
    irk_dialect_facts dialect = irk_dialect_facts_of(module->context, kind->dialect);
    irk_releases defined = dialect.releases;
    if (irk_axis_is_own(converter->shared.axis)) {
        if (dialect.axis == converter->shared.axis) {
            irk_draft_refuse(draft, "irkit has no definition to tell how it has changed");
        }
        return;
    }
    const irk_op_definition *row = irk_definition_find(module->context, kind->name, converter->shared.target);
    if (!defined || (row && (row->traits & IRK_TRAIT_BY_NAME))) {
        return;
    }
    irk_releases undefined = (sources | IRK_RELEASE(converter->shared.target)) & ~defined;
    if (irk_likely_of(sources) != IRK_UPCOMING_RELEASE && converter->shared.target != IRK_UPCOMING_RELEASE) {
        undefined &= ~IRK_RELEASE(IRK_UPCOMING_RELEASE);
    }
    /* Text does not say whether its writer knew the op, but irkit would if it had that release's rows. */
    bool is_unregistered =
        !kind->is_registered && !undefined && (!module->file.data || module->format >= IRK_FORMAT_PROPERTIES);
    if (is_unregistered) {
        if (row && irk_properties_are_blob(irk_op_row_of(op)->properties)) {
            irk_draft_refuse(draft,
                             "it was written as unregistered, and that release would misread its properties");
        }
        return;
    }
    if (irk_op_has_opaque_properties(op) && has_row_in(module->context, kind->name, sources)) {
        irk_draft_refuse(draft,
                         "its properties are read in different ways, or not at all, by the releases that the "
                         "producer may stand for; state the one to assume with --from-release");
    } else if (undefined) {
        irk_draft_refuse(draft, "irkit has no definitions of the dialect '%.*s' in release %u",
                         IRK_SPELL(kind->dialect), irk_likely_of(undefined));
    } else if (dialect.axis == &irk_mlir_axis &&
               (irk_likely_of(sources) == IRK_UPCOMING_RELEASE ||
                (!module->file.provenance.exact && irk_op_has_opaque_properties(op)) ||
                (dialect.is_complete && sources != IRK_RELEASE(converter->shared.target)))) {
        irk_draft_refuse(draft, "no release that irkit knows has this op");
    }
}

/* For an op that keeps its kind. */
static void convert_in_place(irk_converter *converter, irk_op op, irk_outcome *outcome) {
    outcome->labels.discardable = convert_dictionary(converter, outcome->labels.discardable);
    const irk_node *properties = irk_op_properties(op);
    irk_attribute converted = {properties->id};
    if (converted.id) {
        converted = convert_value(converter, IRK_LITERAL("properties"), converted, true);
    }
    if (converted.id != properties->id) {
        outcome->labels.properties = converted.id;
    }
}

static void find_outcome(irk_converter *converter, irk_op op, irk_outcome *outcome) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    const irk_raised *raised = converter->raised;
    uint64_t old = converter->is_restoring
                       ? irk_map_get(&raised->old_labels, irk_pair(kind->index, irk_op_properties(op)->id))
                       : 0;
    uint32_t aside_in = raised ? (uint32_t)irk_map_get(&raised->stand_in_homes, kind->index) : 0;
    outcome->kind = kind;
    outcome->labels = irk_op_attributes_of(op);
    if (old) {
        outcome->kind = irk_op_kind_at(converter->shared.module, (uint32_t)(old >> 32U));
        outcome->labels =
            (irk_op_attributes){(uint32_t)old, convert_dictionary(converter, outcome->labels.discardable)};
    } else if (aside_in) {
        convert_defined(converter,
                        irk_definition_at(irk_op_context(op), kind->name, &irk_mlir_axis, aside_in),
                        IRK_RELEASE(aside_in), outcome);
    } else if (kind->definition) {
        convert_defined(converter, kind->definition, 0, outcome);
    } else {
        if (!kind->definition && !converter->is_restoring) {
            check_opaque(converter, op);
        }
        convert_in_place(converter, op, outcome);
    }
}

/* A kind that writes its slots by name must go once the release is exact, but may stay otherwise. One that
 * writes a blob must not go home to a release that may lay it out differently. */
static bool can_keep_kind(const irk_converter *converter, const irk_op_kind *kind,
                          const irk_op_kind *wanted) {
    bool is_for_good = !converter->shared.is_tolerant && !converter->is_restoring;
    bool must_match = is_for_good || (converter->is_restoring && wanted->has_no_blob);
    return kind == wanted || (irk_rows_are_alike(kind->definition, wanted->definition) &&
                              (!must_match || kind->has_no_blob == wanted->has_no_blob));
}

/* Whether a body with this op could be copied into a file of another release, if its row is the same there.
 * Names of slots, their order in format 5, and the slots that a blob may lack are all up to the release. */
static bool is_stored_for_all_releases(irk_op op) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    uint32_t properties = irk_op_row_of(op)->properties;
    bool is_steady = !properties || !row || (irk_properties_are_blob(properties) && !row->writes_names);
    for (uint32_t i = 0; properties && i < irk_op_kind_slot_count(irk_op_kind_of(op)) && is_steady; i++) {
        is_steady = !row->slots[i].is_added && (!irk_slot_holds_segments(&row->slots[i]) ||
                                                irk_op_module(op)->format >= IRK_FORMAT_NATIVE_SEGMENTS);
    }
    return is_steady;
}

/* Leaves an op alone that would only get equal labels, so that it keeps its bytes. */
static void settle(irk_converter *converter, irk_op op, irk_outcome *outcome) {
    irk_module *module = converter->shared.module;
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_op_attributes old = irk_op_attributes_of(op);
    if (!outcome->kind || converter->draft.is_erased) {
        outcome->kind = NULL;
        return;
    }
    bool keeps_dictionary = irk_attribute_equal(module, outcome->labels.discardable, old.discardable);
    bool keeps_properties = outcome->labels.properties == old.properties ||
                            outcome->labels.properties == irk_op_properties(op)->id;
    bool stays = keeps_dictionary && keeps_properties && can_keep_kind(converter, kind, outcome->kind) &&
                 (!converter->leaves_release || is_stored_for_all_releases(op));
    if (converter->shared.is_tolerant && kind->definition && keeps_dictionary &&
        !converter->draft.is_particular) {
        uint64_t key = irk_pair((stays ? kind : outcome->kind)->index, outcome->labels.properties);
        irk_map_set(module->context, &converter->raised->old_labels, key,
                    irk_pair(kind->index, old.properties));
    }
    outcome->labels.discardable = keeps_dictionary ? old.discardable : outcome->labels.discardable;
    outcome->kind = stays ? NULL : outcome->kind;
}

static void convert_labels(irk_converter *converter, irk_op op) {
    irk_context *context = irk_op_context(op);
    const irk_op_row *row = irk_op_row_of(op);
    irk_outcome outcome = {.key = {irk_pair(row->kind, row->properties),
                                   irk_pair(row->attributes.id, row->operand_count),
                                   irk_pair(row->result_count, irk_op_region_count(op))}};
    uint64_t hash =
        irk_hash_mix(irk_hash_mix(irk_hash_mix(0, outcome.key[0]), outcome.key[1]), outcome.key[2]) >> 1U;
    uint32_t position = (uint32_t)irk_map_get(&converter->outcome_positions, hash);
    if (position &&
        memcmp(converter->outcomes.items[position - 1].key, outcome.key, sizeof outcome.key) == 0) {
        outcome = converter->outcomes.items[position - 1];
    } else {
        find_outcome(converter, op, &outcome);
        settle(converter, op, &outcome);
        if (!converter->draft.is_particular && irk_vector_push(context, &converter->outcomes, outcome)) {
            irk_map_set(context, &converter->outcome_positions, hash, converter->outcomes.count);
        }
    }
    if (outcome.kind) {
        irk_op_set_kind(op, outcome.kind, outcome.labels);
    }
}

static irk_attribute convert_location(irk_converter *converter, irk_attribute location) {
    irk_attribute converted =
        location.id ? convert_value(converter, IRK_LITERAL("loc"), location, false) : location;
    return converted.id || !location.id ? converted : irk_unknown_location(converter->shared.module);
}

static bool check_type(irk_converter *converter, irk_value value) {
    bool fits = irk_entry_fits_target(&converter->entries, irk_value_type(value).id);
    if (!fits && converter->entries.reason.size) {
        irk_draft_refuse(&converter->draft, "%s", irk_buffer_text(&converter->entries.reason));
    }
    return fits;
}

static void convert_arguments(irk_converter *converter, irk_op op) {
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                irk_value argument = irk_block_argument(block, i);
                bool fits = check_type(converter, argument);
                irk_attribute location = convert_location(converter, irk_value_location(argument));
                if (location.id != irk_value_location(argument).id) {
                    irk_argument_set_location(argument, location);
                }
                if (!fits) {
                    return;
                }
            }
        }
    }
}

static void convert_types_and_locations(irk_converter *converter, irk_op op) {
    irk_attribute location = irk_op_row_of(op)->location;
    if (!irk_is_plain_entry(irk_op_module(op), location.id)) {
        irk_attribute converted = convert_location(converter, location);
        (void)(converted.id == location.id || irk_op_set_location(op, converted));
    }
    for (uint32_t i = 0; i < irk_op_row_of(op)->result_count; i++) {
        if (!check_type(converter, (irk_value){op.body, irk_op_row_of(op)->first_result + i})) {
            return;
        }
    }
    if (irk_op_row_of(op)->structure) {
        convert_arguments(converter, op);
    }
}

void irk_convert_op(irk_converter *converter, irk_op op) {
    irk_draft *draft = &converter->draft;
    draft->op = op;
    draft->next_version = draft->version;
    draft->is_erased = false;
    draft->is_refused = false;
    draft->is_particular = false;
    draft->looks_around = false;
    uint32_t kind = irk_op_row_of(op)->kind;
    convert_labels(converter, op);
    if (converter->sample && draft->is_particular && !draft->is_refused) {
        irk_sample_reach(converter->sample, kind,
                         draft->looks_around ? IRK_REACH_AROUND : IRK_REACH_CONSTANTS);
    }
    if (converter->checks_entries && !draft->is_erased && !draft->is_refused) {
        convert_types_and_locations(converter, op);
    }
}
