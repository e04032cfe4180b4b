/* Conversion of whole modules. */
#include "bytecode/release/convert.h"

#include "bytecode/release/converter.h"
#include "ir/definitions/file.h"
#include "ir/ops/parallel.h"
#include "ir/support/characters.h"

#include <stdio.h>

static irk_place place_of(const irk_module *module) {
    return (irk_place){.file = irk_string_of(module->name)};
}

/* Ops are listed first, because a change may add, move and erase some. */
static bool list_ops(irk_module *module, irk_op_vector *ops) {
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        if (irk_load_all(root) != IRK_OK) {
            return false;
        }
        IRK_WALK_PRE_ORDER(op, root) {
            if (!irk_vector_push(module->context, ops, op)) {
                return false;
            }
        }
    }
    return true;
}

/* Gives the module another provenance, and the kinds that names lead to under it. Returns the old kinds. */
static irk_string_map switch_provenance(irk_module *module, irk_provenance provenance, irk_string_map kinds) {
    irk_string_map old = module->kinds_by_name;
    module->provenance = provenance;
    module->kinds_by_name = kinds;
    return old;
}

static irk_provenance exactly(uint32_t release) {
    return (irk_provenance){.exact = release, .candidates = IRK_RELEASE(release)};
}

/* Converts the ops, and frees what the converter holds. */
static void convert_ops(irk_converter *converter, const irk_op_vector *ops) {
    irk_module *module = converter->shared.module;
    converter->draft = (irk_draft){.conversion = &converter->shared, .module = module};
    if (converter->checks_entries) {
        irk_check_entries(module);
    }
    for (uint32_t i = 0; i < ops->count && irk_module_status(module) == IRK_OK; i++) {
        if (!irk_op_is_erased(ops->items[i])) {
            irk_op_prefetch_body(ops->items[i]);
            irk_convert_op(converter, ops->items[i]);
        }
        if (converter->stops_at_refusal && converter->shared.refusal_count) {
            break;
        }
    }
    irk_op_kinds_follow(module, converter->shared.axis, converter->shared.target);
    if (converter->entries.has_met_restated && !converter->shared.refusal_count) {
        irk_drop_restated(module);
    }
    if (converter->leaves_release && !converter->shared.refusal_count) {
        irk_check_constraints(converter, ops);
    }
    irk_context *context = module->context;
    irk_vector_free(context, &converter->draft.attributes);
    irk_vector_free(context, &converter->outcomes);
    irk_map_free(context, &converter->outcome_positions);
    irk_map_free(context, &converter->kinds_by_row);
    irk_map_free(context, &converter->shared.changes_by_row);
    irk_map_free(context, &converter->shared.notes);
    irk_entry_checker_free(&converter->entries);
}

/* The same for all ops of the module, whose list it frees. A refusal fails the module. */
static irk_status run(irk_converter *converter, irk_op_vector *ops) {
    irk_module *module = converter->shared.module;
    convert_ops(converter, ops);
    if (converter->shared.refusal_count) {
        irk_module_fail(module, IRK_UNSUPPORTED);
    }
    irk_vector_free(module->context, ops);
    return irk_module_status(module);
}

static void forget_home(irk_module *module) {
    irk_raised *raised = module->raised;
    if (raised) {
        irk_string_map_free(module->context, &raised->home_kinds);
        irk_map_free(module->context, &raised->old_labels);
        irk_map_free(module->context, &raised->stand_in_homes);
        irk_free(module->context, raised);
        module->raised = NULL;
    }
}

static irk_converter converter_for(irk_module *module, uint32_t target, uint32_t flags) {
    return (irk_converter){
        .shared = {.module = module,
                   .axis = &irk_mlir_axis,
                   .target = target,
                   .sources = module->provenance.candidates,
                   .allows_loss = flags & IRK_CONVERT_ALLOW_LOSSY},
        .entries = {module, module->provenance.candidates, target, .reason = {.context = module->context}},
        .raised = module->raised};
}

static void say_what_is_assumed(irk_module *module, irk_releases candidates) {
    irk_buffer list = {.context = module->context};
    irk_spell_releases(candidates, &list);
    irk_report(
        module->context, IRK_WARNING, place_of(module),
        "the producer '%.*s' does not settle which release wrote the file; assuming that each op means "
        "what it does in release %s%s",
        IRK_SPELL(module->producer), irk_buffer_text(&list),
        candidates & (candidates - 1) ? ", where those that fit it agree" : "");
    irk_buffer_free(&list);
}

typedef IRK_VECTOR(const irk_definition_file *) file_vector;

/* The dialects among the module's ops that have an axis of their own. */
static file_vector list_own_axes(irk_module *module) {
    file_vector files = {0};
    for (uint32_t i = 0; i < irk_registry_count(&module->kinds); i++) {
        const irk_op_definition *row = irk_op_kind_at(module, i)->definition;
        bool is_new = row && irk_axis_is_own(row->axis);
        for (uint32_t j = 0; j < files.count && is_new; j++) {
            is_new = files.items[j] != row->file;
        }
        if (is_new) {
            (void)irk_vector_push(module->context, &files, row->file);
        }
    }
    return files;
}

static void set_producer(irk_module *module, irk_buffer *producer) {
    irk_module_set_producer(module, irk_buffer_string(producer));
    irk_buffer_free(producer);
}

/* The producer is all that tells the versions on other axes, so those that matter stay in it. */
static void state_release(irk_module *module, uint32_t release) {
    irk_buffer producer = {.context = module->context};
    irk_buffer_format(&producer, IRK_PRODUCER_FORMAT, release);
    file_vector files = list_own_axes(module);
    for (uint32_t i = 0; i < files.count; i++) {
        const irk_axis *axis = irk_file_axis(files.items[i]);
        irk_string stated = irk_axis_stated_in(axis, module->producer);
        if (stated.size && files.items[i]->has_versions) {
            irk_buffer_format(&producer, " %.*s%.*s", IRK_SPELL(axis->prefix), IRK_SPELL(stated));
        }
    }
    irk_vector_free(module->context, &files);
    set_producer(module, &producer);
}

static void state_version(irk_module *module, const irk_axis *axis, irk_string version) {
    irk_buffer producer = {.context = module->context};
    irk_string old = module->producer;
    irk_string stated = irk_axis_stated_in(axis, old);
    if (stated.size) {
        irk_buffer_format(&producer, "%.*s%.*s%.*s", IRK_SPELL(irk_between(old.data, stated.data)),
                          IRK_SPELL(version),
                          IRK_SPELL(irk_between(irk_string_end(stated), irk_string_end(old))));
    } else {
        irk_buffer_format(&producer, "%.*s %.*s%.*s", IRK_SPELL(old), IRK_SPELL(axis->prefix),
                          IRK_SPELL(version));
    }
    set_producer(module, &producer);
}

static irk_status refuse_version(irk_module *module, const irk_definition_file *dialect, const char *what,
                                 irk_string version) {
    const irk_axis *axis = irk_file_axis(dialect);
    return irk_error(module->context, IRK_UNSUPPORTED, place_of(module),
                     "cannot convert '%.*s' %s version %.*s: irkit knows %.*s to %.*s",
                     IRK_SPELL(dialect->dialect), what, IRK_SPELL(version), IRK_SPELL(axis->names[0]),
                     IRK_SPELL(axis->names[irk_newest_of(axis->known)]));
}

/* Steps along a dialect's own axis. The ops of other dialects keep their kinds. */
static irk_status convert_dialect(irk_module *module, const irk_definition_file *dialect, irk_string version,
                                  uint32_t flags) {
    const irk_axis *axis = irk_file_axis(dialect);
    irk_string stated = irk_axis_stated_in(axis, module->producer);
    uint32_t source = irk_axis_locate(axis, stated);
    uint32_t target = irk_axis_locate(axis, version);
    if (target == IRK_NO_VERSION) {
        return refuse_version(module, dialect, "to", version);
    }
    if (stated.size && source == IRK_NO_VERSION) {
        return refuse_version(module, dialect, "from", stated);
    }
    irk_op_vector ops = {0};
    list_ops(module, &ops);
    irk_converter converter = converter_for(module, target, flags);
    converter.shared.axis = axis;
    converter.shared.sources = stated.size ? IRK_RELEASE(source) : 0;
    converter.entries.dialect = dialect;
    converter.checks_entries = true;
    irk_string_map_free(module->context, &module->kinds_by_name);
    state_version(module, axis, version);
    return run(&converter, &ops);
}

/* Takes each dialect that differs from version to version to the one that `producer` states, or else to its
 * newest. One whose version is not stated, or not known, stays as it is. */
static irk_status follow_own_axes(irk_module *module, irk_string producer, uint32_t flags) {
    file_vector files = list_own_axes(module);
    irk_status status = irk_module_status(module);
    for (uint32_t i = 0; i < files.count && status == IRK_OK; i++) {
        const irk_axis *axis = irk_file_axis(files.items[i]);
        uint32_t present = irk_axis_locate(axis, irk_axis_stated_in(axis, module->producer));
        irk_string wanted =
            producer.size ? irk_axis_stated_in(axis, producer) : axis->names[irk_newest_of(axis->known)];
        if (files.items[i]->has_versions && present != IRK_NO_VERSION &&
            present != irk_axis_locate(axis, wanted)) {
            status = convert_dialect(module, files.items[i], wanted, flags);
        }
    }
    irk_vector_free(module->context, &files);
    return status;
}

/* Ends the way back of a raised module, whose ops of MLIR's axis are where they belong. */
static irk_status return_home(irk_module *module, uint32_t flags) {
    irk_string producer = module->raised ? module->raised->home_producer : module->producer;
    forget_home(module);
    return follow_own_axes(module, producer, flags);
}

bool irk_module_follows_own_axis(irk_module *module) {
    file_vector files = list_own_axes(module);
    bool follows = false;
    for (uint32_t i = 0; i < files.count; i++) {
        irk_string prefix = irk_file_axis(files.items[i])->prefix;
        follows |= irk_string_equal(
            (irk_string){module->producer.data, IRK_MIN(prefix.size, module->producer.size)}, prefix);
    }
    irk_vector_free(module->context, &files);
    return follows;
}

static irk_status check_target(irk_module *module, uint32_t release) {
    if (!irk_release_is_known(release)) {
        return irk_error(module->context, IRK_UNSUPPORTED, place_of(module),
                         "cannot write MLIR release %u: irkit writes " IRK_KNOWN_RELEASE_NAMES, release);
    }
    if (module->stored_form || irk_module_follows_own_axis(module)) {
        return irk_error(module->context, IRK_UNSUPPORTED, place_of(module),
                         "cannot write MLIR release %u: the readers of this file go by the version in its "
                         "producer, '%.*s'",
                         release, IRK_SPELL(module->producer));
    }
    return IRK_OK;
}

static irk_provenance home_of(const irk_module *module) {
    return module->raised ? module->raised->home : module->provenance;
}

/* If only the user says that it is of this release, it must be looked at, and gets the producer. */
static bool is_at_home_in(const irk_module *module, uint32_t release) {
    return home_of(module).exact == release &&
           irk_provenance_of(module->producer, module->format).exact == release;
}

/* Gives the module the release. The caller takes over its old `kinds_by_name`. */
static irk_converter leave_for(irk_module *module, uint32_t release, uint32_t flags) {
    irk_converter converter = converter_for(module, release, flags);
    converter.entries.sources = home_of(module).candidates;
    converter.entries.refuses_unknown = true;
    converter.checks_entries = true;
    converter.leaves_release = true;
    switch_provenance(module, exactly(release), (irk_string_map){0});
    state_release(module, release);
    return converter;
}

static irk_status convert(irk_module *module, uint32_t release, uint32_t flags, bool stops_at_refusal) {
    irk_status status = check_target(module, release);
    if (status != IRK_OK || is_at_home_in(module, release)) {
        return status == IRK_OK ? irk_module_restore_release(module, flags) : status;
    }
    irk_op_vector ops = {0};
    if (list_ops(module, &ops) && !home_of(module).exact) {
        say_what_is_assumed(module, home_of(module).candidates);
    }
    irk_string_map_free(module->context, &module->kinds_by_name);
    irk_converter converter = leave_for(module, release, flags);
    converter.stops_at_refusal = stops_at_refusal;
    run(&converter, &ops);
    return return_home(module, flags);
}

irk_status irk_convert_sample(irk_sample *sample, uint32_t release) {
    irk_module *module = sample->module;
    irk_status status = check_target(module, release);
    if (status != IRK_OK || is_at_home_in(module, release)) {
        return status;
    }
    irk_converter converter = leave_for(module, release, 0);
    converter.stops_at_refusal = true;
    converter.sample = sample;
    convert_ops(&converter, &sample->ops);
    return converter.shared.refusal_count ? IRK_UNSUPPORTED : irk_module_status(module);
}

irk_status irk_module_convert_release(irk_module *module, uint32_t release, uint32_t flags) {
    return convert(module, release, flags, false);
}

irk_status irk_module_try_release(irk_module *module, uint32_t release) {
    return convert(module, release, 0, true);
}

/* Release 16 reads format 0 alone. Leaving it, a file gets the format that all later releases write. */
uint32_t irk_format_for_release(const irk_module *module, uint32_t release) {
    if (release == IRK_OLDEST_RELEASE) {
        return 0;
    }
    return release && irk_module_release(module) == IRK_OLDEST_RELEASE ? IRK_NEWEST_FORMAT : module->format;
}

irk_status irk_module_convert_version(irk_module *module, irk_string dialect, irk_string version,
                                      uint32_t flags) {
    irk_dialect_facts facts = irk_dialect_facts_of(module->context, dialect);
    if (!facts.axis || !irk_axis_is_own(facts.axis)) {
        return irk_error(module->context, IRK_UNSUPPORTED, place_of(module),
                         "the dialect '%.*s' has no versions of its own", IRK_SPELL(dialect));
    }
    irk_status status = irk_module_restore_release(module, flags);
    return status == IRK_OK ? convert_dialect(module, facts.file, version, flags) : status;
}

irk_string irk_module_version(const irk_module *module, irk_string dialect) {
    const irk_axis *axis = irk_dialect_facts_of(module->context, dialect).axis;
    return axis && irk_axis_is_own(axis) ? irk_axis_stated_in(axis, module->producer) : IRK_LITERAL("");
}

bool irk_module_is_newest(irk_module *module) {
    file_vector files = list_own_axes(module);
    bool is_newest = module->provenance.exact == IRK_NEWEST_RELEASE;
    for (uint32_t i = 0; i < files.count && is_newest; i++) {
        const irk_axis *axis = irk_file_axis(files.items[i]);
        uint32_t present = irk_axis_locate(axis, irk_axis_stated_in(axis, module->producer));
        is_newest = !files.items[i]->has_versions || present == IRK_NO_VERSION ||
                    present == irk_newest_of(axis->known);
    }
    irk_vector_free(module->context, &files);
    return is_newest;
}

irk_status irk_module_raise_release(irk_module *module) {
    irk_string producer = module->producer;
    irk_status status = follow_own_axes(module, IRK_LITERAL(""), 0);
    if (status != IRK_OK ||
        (module->provenance.exact == IRK_NEWEST_RELEASE && module->producer.data == producer.data)) {
        return status;
    }
    irk_op_vector ops = {0};
    irk_raised *raised = list_ops(module, &ops) ? irk_allocate(module->context, 1, sizeof *raised) : NULL;
    if (!raised) {
        irk_vector_free(module->context, &ops);
        return irk_module_status(module);
    }
    module->raised = raised;
    module->forget_raised = forget_home;
    irk_converter converter = converter_for(module, IRK_NEWEST_RELEASE, 0);
    converter.shared.is_tolerant = true;
    raised->home = module->provenance;
    raised->home_producer = producer;
    raised->home_release = irk_module_likely_release(module);
    raised->home_kinds = switch_provenance(module, exactly(IRK_NEWEST_RELEASE), (irk_string_map){0});
    return run(&converter, &ops);
}

irk_status irk_module_restore_release(irk_module *module, uint32_t flags) {
    irk_raised *raised = module->raised;
    if (!raised) {
        return irk_module_status(module);
    }
    irk_op_vector ops = {0};
    list_ops(module, &ops);
    irk_converter converter = converter_for(module, raised->home_release, flags);
    converter.is_restoring = true;
    /* What a file of no exact release can hold is not known, so its own entries must not be refused. */
    converter.entries.sources = IRK_RELEASE(raised->home_release);
    converter.checks_entries = raised->home.exact != 0;
    raised->home_kinds = switch_provenance(module, raised->home, raised->home_kinds);
    run(&converter, &ops);
    return return_home(module, flags);
}

irk_status irk_module_settle_in_newest_release(irk_module *module) {
    module->is_recast = true;
    irk_status status = irk_module_raise_release(module);
    if (status == IRK_OK && module->raised && module->raised->stand_in_homes.count) {
        /* This says which ops were set aside, and why. */
        irk_module_set_producer(module, IRK_LITERAL(""));
        return irk_module_convert_release(module, IRK_NEWEST_RELEASE, 0);
    }
    forget_home(module);
    state_release(module, IRK_NEWEST_RELEASE);
    return status;
}

void irk_module_assume_release(irk_module *module, uint32_t release) {
    module->provenance = (irk_provenance){.candidates = IRK_RELEASE(release)};
}
