/* Tries changes at random ops until one leaves a valid program. */
#include "fuzz/mutate/mutation.h"
#include "ir/analysis/structured.h"
#include "irkit/symbols.h"
#include "irkit/verify.h"

enum {
    MOST_TRIES = 256,
    /* Each costs a verification, which a large program makes slow. */
    MOST_REFUSALS = 32,
};

typedef struct {
    irk_change *const *items;
    uint32_t count;
} change_list;

#define CHANGES(array) ((change_list){array, IRK_COUNT_OF(array)})

/* One that is listed twice is tried twice as often. */
static irk_change *const any_changes[] = {
    irk_try_replace_operand,  irk_try_replace_operand,  irk_try_replace_kind,     irk_try_replace_kind,
    irk_try_replace_constant, irk_try_replace_constant, irk_try_replace_flag,     irk_try_replace_flag,
    irk_try_erase_op,         irk_try_erase_op,         irk_try_erase_op,         irk_try_redirect_branch,
    irk_try_redirect_branch,  irk_try_swap_regions,     irk_try_swap_regions,     irk_try_swap_operands,
    irk_try_swap_ops,         irk_try_repeat_op,        irk_try_insert_ops,       irk_try_insert_identity,
    irk_try_wrap_in_region,   irk_try_split_block,      irk_try_insert_from_rows, irk_try_insert_from_rows,
    irk_try_insert_from_rows, irk_try_change_type,      irk_try_change_attribute,
};
static irk_change *const neutral_changes[] = {
    irk_try_swap_operands,   irk_try_swap_ops,        irk_try_repeat_op,      irk_try_insert_ops,
    irk_try_insert_identity, irk_try_insert_identity, irk_try_wrap_in_region, irk_try_split_block,
};
static irk_change *const last_resort[] = {irk_try_mark_op};
static irk_change *const splices[] = {irk_try_splice_ops, irk_try_splice_ops, irk_try_splice_symbol};

bool irk_is_plain_step(irk_op op) {
    return irk_op_parent(op).index && !irk_op_may_terminate(op) && !irk_op_successor_count(op) &&
           !irk_op_is_symbol(op);
}

bool irk_admits_new_ops(const irk_mutation *mutation, irk_op op) {
    return (mutation->dialects & IRK_USES_ARITH) && irk_dialect_bit(irk_op_kind_of(op)->dialect) &&
           irk_op_parent(op).index && !irk_op_is_symbol(op);
}

irk_catalog *irk_op_catalog(irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    return kind->definition ? irk_catalog_of(irk_op_context(op), kind->dialect) : NULL;
}

bool irk_op_has_known_rules(irk_op op) {
    const irk_catalog *catalog = irk_op_catalog(op);
    return catalog && catalog->has_rules;
}

irk_generator irk_mutation_generator(irk_mutation *mutation, irk_op op) {
    irk_generator generator = {.module = mutation->module,
                               .choices = &mutation->choices,
                               .dialects = mutation->dialects,
                               .is_defined = mutation->keeps_meaning,
                               .release = mutation->release,
                               .checker = mutation->checker};
    irk_generator_start(&generator);
    generator.builder = irk_builder_before(op);
    return generator;
}

void irk_mutation_end_generator(irk_mutation *mutation, irk_generator *generator) {
    mutation->checker = generator->checker;
    generator->checker = (irk_op_checker){.module = mutation->module};
    irk_generator_free(generator);
}

irk_value irk_pick_nearby(irk_mutation *mutation, irk_op op, irk_type type, irk_value other_than) {
    irk_nearby_values values;
    irk_find_nearby_values(op, type, &values);
    uint32_t start = irk_choose(&mutation->choices, values.count);
    for (uint32_t i = 0; i < values.count; i++) {
        irk_value value = values.items[(start + i) % values.count];
        if (!IRK_SAME(value, other_than)) {
            return value;
        }
    }
    return (irk_value){0};
}

static void list_ops(irk_module *module, irk_op_vector *ops) {
    IRK_WALK_MODULE(op, module) {
        (void)irk_vector_push(module->context, ops, op);
    }
}

static void note_kind(irk_mutation *mutation, irk_op op) {
    irk_catalog *catalog = irk_op_catalog(op);
    mutation->dialects |= catalog ? irk_dialect_bit(irk_op_kind_of(op)->dialect) : 0;
    /* A new call needs a new function, and the changes are for those that are there. */
    if (irk_catalog_is_trusted(catalog) && strcmp(catalog->name, "func") != 0) {
        irk_repertoire_add(&mutation->repertoire, catalog);
    }
}

/* Finds the dialects that the module has. Whatever compiles it will know those. */
static void survey(irk_mutation *mutation) {
    uint64_t seen_kinds[4] = {0}; /* Spares most ops the search by name. */
    for (uint32_t i = 0; i < mutation->ops.count; i++) {
        irk_op op = mutation->ops.items[i];
        const irk_op_row *row = irk_op_row_of(op);
        uint64_t bit = row->kind < 64 * IRK_COUNT_OF(seen_kinds) ? 1ULL << row->kind % 64 : 0;
        uint64_t *seen = &seen_kinds[row->kind / 64 % IRK_COUNT_OF(seen_kinds)];
        if (!(*seen & bit)) {
            note_kind(mutation, op);
        }
        *seen |= bit;
        mutation->has_functions |=
            row->structure && irk_op_has_trait(op, IRK_TRAIT_FUNCTION) && irk_op_entry_block(op, 0).index;
    }
}

/* The body that an op's name stands for is lost in print, and tools take it for granted. */
static bool is_implied(irk_op op) {
    irk_op parent = irk_op_parent(op);
    const irk_structured_fact *structured = parent.index ? irk_op_facts_of(parent)->structured : NULL;
    return structured && structured->recipe;
}

static bool try_changes(irk_mutation *mutation, change_list changes) {
    irk_module *module = mutation->module;
    uint32_t refusals = 0;
    for (uint32_t i = 0; i < MOST_TRIES && refusals < MOST_REFUSALS && mutation->ops.count; i++) {
        irk_change *change = changes.items[irk_choose(&mutation->choices, changes.count)];
        irk_op op = mutation->ops.items[irk_choose(&mutation->choices, mutation->ops.count)];
        op = is_implied(op) ? irk_op_parent(op) : op;
        if (irk_module_status(module) != IRK_OK || !irk_module_checkpoint(module)) {
            return false;
        }
        bool is_made = change(mutation, op);
        if (is_made && irk_is_valid(&mutation->checker, IRK_VERIFY_ONLY_CHANGED)) {
            irk_module_commit(module);
            return true;
        }
        refusals += is_made;
        irk_module_rollback(module);
    }
    return false;
}

irk_status irk_mutation_rules_read(irk_context *context, const irk_mutate_options *options,
                                   irk_mutation_rules *rules) {
    *rules = (irk_mutation_rules){.flags = options->flags,
                                  .release = options->release ? options->release : IRK_NEWEST_RELEASE};
    if (!irk_release_is_known(rules->release)) {
        return irk_error(context, IRK_UNSUPPORTED, (irk_place){0},
                         "cannot mutate for release %u: irkit knows " IRK_KNOWN_RELEASE_NAMES,
                         rules->release);
    }
    if (options->dialects) {
        return irk_repertoire_read(context, &rules->repertoire, options->dialects, rules->release, NULL);
    }
    if (!(options->flags & IRK_MUTATE_KEEP_MEANING)) {
        irk_repertoire_add_common(context, &rules->repertoire, rules->release);
    }
    return IRK_OK;
}

irk_mutation irk_mutation_start(irk_module *module, const irk_mutation_rules *rules) {
    irk_open_if_sound(module);
    irk_mutation mutation = {.module = module,
                             .checker = {.module = module},
                             .release = IRK_MIN(rules->release, irk_module_likely_release(module)),
                             .keeps_meaning = rules->flags & IRK_MUTATE_KEEP_MEANING};
    /* A portable artifact can hold no other dialects than it has. */
    if (!module->stored_form) {
        mutation.repertoire = rules->repertoire;
        mutation.dialects = irk_repertoire_bits(&rules->repertoire);
        mutation.draws_from_rows = irk_module_release(module) == IRK_NEWEST_RELEASE;
    }
    list_ops(module, &mutation.ops);
    survey(&mutation);
    return mutation;
}

void irk_mutation_free(irk_mutation *mutation) {
    irk_op_checker_free(&mutation->checker);
    irk_vector_free(mutation->module->context, &mutation->ops);
    irk_vector_free(mutation->module->context, &mutation->donor_ops);
}

static irk_status fail(irk_module *module, irk_status status, const char *cause) {
    if (irk_module_status(module) != IRK_OK) {
        return irk_module_status(module);
    }
    return irk_error(module->context, status, (irk_place){.file = irk_string_of(module->name)}, "%s", cause);
}

static irk_status splice_from(irk_mutation *mutation, irk_module *donor) {
    irk_module *module = mutation->module;
    irk_open_if_sound(donor);
    if (module == donor || module->context != donor->context ||
        irk_module_release(module) != irk_module_release(donor)) {
        return fail(donor, IRK_INVALID, "splicing needs two modules of one MLIR release and context");
    }
    mutation->donor_ops.count = 0;
    list_ops(donor, &mutation->donor_ops);
    if (irk_module_status(donor) != IRK_OK || !mutation->donor_ops.count) {
        return fail(donor, IRK_FAILED, "there is no op to splice");
    }
    return try_changes(mutation, CHANGES(splices))
               ? irk_module_status(module)
               : fail(module, IRK_FAILED, "found nothing to splice that keeps the program valid");
}

irk_status irk_mutation_apply(irk_mutation *mutation, irk_module *donor, uint64_t seed) {
    mutation->choices = (irk_choices){.state = seed};
    if (donor) {
        return splice_from(mutation, donor);
    }
    bool is_changed =
        try_changes(mutation, mutation->keeps_meaning ? CHANGES(neutral_changes) : CHANGES(any_changes)) ||
        try_changes(mutation, CHANGES(last_resort));
    return is_changed ? irk_module_status(mutation->module)
                      : fail(mutation->module, IRK_FAILED, "found no change that keeps the program valid");
}

static irk_status change_once(irk_module *module, irk_module *donor, uint64_t seed,
                              const irk_mutation_rules *rules) {
    irk_mutation mutation = irk_mutation_start(module, rules);
    irk_status status = irk_mutation_apply(&mutation, donor, seed);
    irk_mutation_free(&mutation);
    return status;
}

irk_status irk_splice(irk_module *module, irk_module *donor, uint64_t seed) {
    return change_once(module, donor, seed, &(irk_mutation_rules){.release = IRK_NEWEST_RELEASE});
}

irk_status irk_mutate_with(irk_module *module, const irk_mutate_options *options, uint64_t seed,
                           uint32_t count) {
    irk_choices seeds = {.state = seed};
    irk_mutation_rules rules;
    irk_status status = irk_mutation_rules_read(module->context, options, &rules);
    for (uint32_t i = 0; i < count && status == IRK_OK; i++) {
        status = change_once(module, NULL, irk_choose_word(&seeds, sizeof seed), &rules);
    }
    return status;
}

irk_status irk_mutate(irk_module *module, uint64_t seed, uint32_t flags) {
    return irk_mutate_with(module, &(irk_mutate_options){.flags = flags}, seed, 1);
}
