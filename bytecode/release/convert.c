/* Conversion of whole modules. */
#include "bytecode/release/convert.h"

#include "bytecode/release/converter.h"
#include "ir/ops/parallel.h"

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

/* Converts the ops, and frees them and what the converter holds. */
static irk_status run(irk_converter *converter, irk_op_vector *ops) {
    irk_module *module = converter->shared.module;
    converter->draft = (irk_draft){.conversion = &converter->shared, .module = module};
    for (uint32_t i = 0; i < ops->count && irk_module_status(module) == IRK_OK; i++) {
        if (!irk_op_is_erased(ops->items[i])) {
            irk_convert_op(converter, ops->items[i]);
        }
        if (converter->stops_at_refusal && converter->shared.refusal_count) {
            break;
        }
    }
    if (converter->shared.refusal_count) {
        irk_module_fail(module, IRK_UNSUPPORTED);
    }
    irk_context *context = module->context;
    irk_vector_free(context, ops);
    irk_vector_free(context, &converter->draft.attributes);
    irk_vector_free(context, &converter->outcomes);
    irk_map_free(context, &converter->outcome_positions);
    irk_map_free(context, &converter->kinds_by_row);
    irk_map_free(context, &converter->shared.changes_by_row);
    irk_map_free(context, &converter->shared.variadic_functions);
    irk_entry_checker_free(&converter->entries);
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
                   .changes = irk_release_changes_for(module),
                   .target = target,
                   .sources = module->provenance.candidates,
                   .allows_loss = flags & IRK_CONVERT_ALLOW_LOSSY},
        .entries = {module, module->provenance.candidates, target, .reason = {.context = module->context}},
        .raised = module->raised};
}

static void say_what_is_assumed(irk_module *module, irk_releases candidates) {
    irk_buffer list = {.context = module->context};
    for (irk_releases left = candidates; left; left &= left - 1) {
        const char *separator = left & (left - 1) ? ", " : " or ";
        irk_buffer_format(&list, "%s%d", list.size ? separator : "", __builtin_ctzll(left));
    }
    irk_report(
        module->context, IRK_WARNING, place_of(module),
        "the producer '%.*s' names no release that irkit has definitions for; assuming that each op means "
        "what it does in release %s%s",
        IRK_SPELL(module->producer), irk_buffer_text(&list),
        candidates & (candidates - 1) ? ", where those that fit it agree" : "");
    irk_buffer_free(&list);
}

static void set_producer(irk_module *module, uint32_t release) {
    char producer[sizeof "MLIR4294967295.0.0 irkit"];
    (void)snprintf(producer, sizeof producer, "MLIR%u.0.0 irkit", release);
    irk_string kept = irk_module_keep_string(module, irk_string_of(producer));
    module->producer = kept.data ? kept : module->producer;
    module->tables_changed = true;
}

static irk_status convert(irk_module *module, uint32_t release, uint32_t flags, bool stops_at_refusal) {
    if (!irk_release_is_known(release)) {
        return irk_error(module->context, IRK_UNSUPPORTED, place_of(module),
                         "cannot write MLIR release %u: irkit writes 16, 17, 19, 20, 21 and 22", release);
    }
    irk_provenance home = module->raised ? module->raised->home : module->provenance;
    if (home.exact == release) {
        return irk_module_restore_release(module, flags);
    }
    irk_op_vector ops = {0};
    if (list_ops(module, &ops) && !home.exact) {
        say_what_is_assumed(module, home.candidates);
    }
    irk_converter converter = converter_for(module, release, flags);
    converter.stops_at_refusal = stops_at_refusal;
    converter.entries.sources = home.candidates;
    converter.checks_entries = true;
    irk_string_map old_kinds = switch_provenance(module, exactly(release), (irk_string_map){0});
    irk_string_map_free(module->context, &old_kinds);
    set_producer(module, release);
    irk_status status = run(&converter, &ops);
    forget_home(module);
    return status;
}

irk_status irk_module_convert_release(irk_module *module, uint32_t release, uint32_t flags) {
    return convert(module, release, flags, false);
}

irk_status irk_module_try_release(irk_module *module, uint32_t release) {
    return convert(module, release, 0, true);
}

irk_status irk_module_raise_release(irk_module *module) {
    if (module->provenance.exact == IRK_NEWEST_RELEASE) {
        return irk_module_status(module);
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
    irk_status status = run(&converter, &ops);
    forget_home(module);
    return status;
}
