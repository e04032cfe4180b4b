/* Linking settles the names of all modules first, so that each module is rewritten and copied once. */
#include "irkit/link.h"

#include "ir/entries/resource.h"
#include "ir/ops/edit.h"
#include "ir/symbols/linkage.h"
#include "ir/symbols/uses.h"

#include <inttypes.h>

typedef struct {
    irk_context *context;
    irk_module *const *modules;
    uint32_t module_count;
    irk_string_map owners; /* From a name to its symbol in `symbols`, counted from 1. */
    irk_op_vector symbols;
    irk_string_map next_suffixes; /* For each stem, so that many clashes of one name stay cheap. */
} linker;

typedef irk_status symbol_step(linker *state, irk_op symbol);

static irk_block block_of(irk_module *module) {
    return irk_op_entry_block(irk_module_root(module), 0);
}

static irk_op *owner_of(const linker *state, irk_string name) {
    uint64_t position = irk_string_map_get(&state->owners, name);
    return position ? &state->symbols.items[position - 1] : NULL;
}

static irk_status claim(linker *state, irk_op symbol) {
    bool is_claimed =
        irk_vector_push(state->context, &state->symbols, symbol) &&
        irk_string_map_set(state->context, &state->owners, irk_symbol_name(symbol), state->symbols.count);
    return is_claimed ? IRK_OK : IRK_NO_MEMORY;
}

static irk_status refuse_clash(irk_op symbol, irk_op other, const char *cause) {
    irk_diagnostic *error =
        irk_diagnostic_create(irk_op_context(symbol), IRK_ERROR, irk_place_of_op(symbol), "@%.*s in %s %s",
                              IRK_SPELL(irk_symbol_name(symbol)), irk_op_module(symbol)->name, cause);
    irk_diagnostic_add_note(error, irk_place_of_op(other), "the other is in %s", irk_op_module(other)->name);
    irk_diagnostic_emit(error);
    return IRK_INVALID;
}

static irk_status require_same_type(irk_op symbol, irk_op other) {
    static const char *const type_attributes[] = {"function_type", "type", "global_type"};
    if (!irk_string_equal(irk_op_name(symbol), irk_op_name(other))) {
        return refuse_clash(symbol, other, "is another kind of op than the symbol that it resolves to");
    }
    for (size_t i = 0; i < IRK_COUNT_OF(type_attributes); i++) {
        irk_attribute type = {0};
        irk_status status = irk_attribute_import(irk_op_module(other), irk_op_module(symbol),
                                                 irk_op_attribute(symbol, type_attributes[i]), &type);
        if (status != IRK_OK) {
            return status;
        }
        if (!irk_attribute_equal(irk_op_module(other), type, irk_op_attribute(other, type_attributes[i]))) {
            return refuse_clash(symbol, other, "has another type than the symbol that it resolves to");
        }
    }
    return IRK_OK;
}

static bool is_linked_by_member(irk_op symbol) {
    const irk_op_definition *row = irk_op_kind_of(symbol)->definition;
    return row && row->symbols.is_linked_by_member && irk_op_entry_block(symbol, 0).index;
}

/* A member that the table has already must be the same. `index` has those that it had before this module. */
static irk_status join_member(irk_op member, const irk_symbol_table *index) {
    irk_op table = irk_symbol_table_op(index);
    irk_op twin =
        irk_op_is_symbol(member) ? irk_symbol_table_lookup(index, irk_symbol_name(member)) : (irk_op){0};
    irk_op copy = irk_op_clone(member, irk_at_end(irk_op_entry_block(table, 0)), NULL);
    if (!copy.index) {
        return irk_module_status(irk_op_module(table)) == IRK_OK ? IRK_UNSUPPORTED
                                                                 : irk_module_status(irk_op_module(table));
    }
    bool differs = twin.index && irk_op_properties(copy) != irk_op_properties(twin);
    if (twin.index) {
        irk_op_erase(copy);
    }
    return differs ? refuse_clash(member, twin, "differs from the member of that name in another module")
                   : IRK_OK;
}

static irk_status join_members(irk_op table, irk_op into) {
    irk_symbol_table *index = irk_symbol_table_create(into);
    irk_status status = index ? IRK_OK : IRK_NO_MEMORY;
    for (irk_op member = irk_block_first_op(irk_op_entry_block(table, 0)); member.index && status == IRK_OK;
         member = irk_op_next(member)) {
        status = join_member(member, index);
    }
    irk_symbol_table_destroy(index);
    return status;
}

/* The first of two equally weak ones wins. */
static irk_status choose(irk_op symbol, irk_op *owner, irk_op *loser) {
    irk_linkage linkage = irk_symbol_linkage(symbol);
    irk_linkage rival = irk_symbol_linkage(*owner);
    if (linkage == IRK_APPENDING || rival == IRK_APPENDING) {
        return refuse_clash(symbol, *owner,
                            "or the other of that name has appending linkage, which irkit cannot join");
    }
    if (linkage == IRK_STRONG && rival == IRK_STRONG) {
        return refuse_clash(symbol, *owner, "is a second public definition of that name");
    }
    *loser = linkage > rival ? *owner : symbol;
    *owner = linkage > rival ? symbol : *owner;
    /* Whoever could name the loser must still find the winner. */
    if (irk_symbol_visibility(*loser) == IRK_PUBLIC && irk_symbol_linkage(*loser) > IRK_DECLARATION) {
        irk_symbol_set_visibility(*owner, IRK_PUBLIC);
    }
    return IRK_OK;
}

static irk_status resolve_shared(linker *state, irk_op symbol) {
    if (irk_symbol_linkage(symbol) == IRK_LOCAL) {
        return IRK_OK;
    }
    irk_op *owner = owner_of(state, irk_symbol_name(symbol));
    if (!owner) {
        return claim(state, symbol);
    }
    irk_op loser = symbol;
    irk_status status = is_linked_by_member(symbol) && is_linked_by_member(*owner)
                            ? join_members(symbol, *owner)
                            : choose(symbol, owner, &loser);
    status = status == IRK_OK ? require_same_type(loser, *owner) : status;
    if (status == IRK_OK && !irk_op_erase(loser)) {
        return irk_module_status(irk_op_module(loser));
    }
    return status;
}

static irk_status claim_if_free(linker *state, irk_op symbol) {
    return owner_of(state, irk_symbol_name(symbol)) ? IRK_OK : claim(state, symbol);
}

static irk_status for_each_symbol(linker *state, symbol_step *step) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < state->module_count && status == IRK_OK; i++) {
        irk_op next = irk_block_first_op(block_of(state->modules[i]));
        while (next.index && status == IRK_OK) {
            irk_op op = next;
            next = irk_op_next(op);
            status = irk_op_is_symbol(op) ? step(state, op) : IRK_OK;
        }
    }
    return status;
}

/* The new names in one module. */
typedef struct {
    irk_module *module;
    irk_string_map names; /* From an old name to the id of a string attribute. */
} renaming;

static irk_status rename_symbol(linker *state, irk_op symbol, renaming *changes) {
    irk_string stem = irk_symbol_name(symbol);
    uint64_t suffix = irk_string_map_get(&state->next_suffixes, stem);
    irk_buffer name = {.context = state->context};
    do {
        name.size = 0;
        irk_buffer_append_string(&name, stem);
        irk_buffer_format(&name, "_%" PRIu64, suffix++);
    } while (!name.failed && owner_of(state, irk_buffer_string(&name)));
    irk_attribute renamed = irk_string_attribute(changes->module, irk_buffer_string(&name));
    bool is_done = !name.failed && irk_symbol_set_name(symbol, irk_buffer_string(&name)) &&
                   irk_string_map_set(state->context, &state->next_suffixes, stem, suffix) &&
                   irk_string_map_set(state->context, &changes->names, stem, renamed.id);
    irk_buffer_free(&name);
    return is_done ? claim(state, symbol) : IRK_NO_MEMORY;
}

static irk_attribute rename_reference(void *user, irk_attribute reference) {
    const renaming *changes = user;
    irk_string root = irk_symbol_reference_name(changes->module, reference, 0);
    irk_attribute name = {(uint32_t)irk_string_map_get(&changes->names, root)};
    return name.id ? irk_reference_with_name(changes->module, reference, 0, name) : reference;
}

static irk_status rewrite_uses(renaming *changes) {
    irk_op root = irk_module_root(changes->module);
    irk_reference_finder finder = {.module = changes->module};
    irk_reference_rewriter rewriter =
        irk_reference_rewriter_start(changes->module, rename_reference, changes);
    irk_status status = IRK_OK;
    for (irk_op op = root; op.index && status == IRK_OK;
         op = IRK_SAME(op, root) ? irk_walk_next_pre_order(op, root) : irk_walk_next_in_scope(op, root)) {
        if (!irk_find_references(&finder, op)) {
            status = irk_refuse_unknown_uses(op);
        } else if (finder.found.count) {
            irk_rewrite_references(&rewriter, op);
        }
    }
    irk_reference_rewriter_free(&rewriter);
    irk_reference_finder_free(&finder);
    return status == IRK_OK ? irk_module_status(changes->module) : status;
}

static irk_status rename_clashes(linker *state, irk_module *module) {
    renaming changes = {.module = module};
    irk_status status = IRK_OK;
    irk_op renamed = {0};
    for (irk_op op = irk_block_first_op(block_of(module)); op.index && status == IRK_OK;
         op = irk_op_next(op)) {
        const irk_op *owner = irk_op_is_symbol(op) ? owner_of(state, irk_symbol_name(op)) : NULL;
        if (owner && !IRK_SAME(*owner, op)) {
            status = rename_symbol(state, op, &changes);
            renamed = op;
        }
    }
    if (status == IRK_OK && renamed.index) {
        status = rewrite_uses(&changes);
    }
    irk_string_map_free(state->context, &changes.names);
    return status;
}

static irk_status merge_attributes(irk_op into, irk_op from) {
    irk_module *target = irk_op_module(into);
    irk_attribute attributes = {0};
    irk_status status =
        irk_attribute_import(target, irk_op_module(from), irk_op_discardable_attributes(from), &attributes);
    for (uint32_t i = 0; status == IRK_OK && i < irk_attribute_count(target, attributes); i++) {
        irk_named_attribute entry = irk_dictionary_entry(target, attributes, i);
        irk_attribute present = irk_op_find_attribute(into, entry.name);
        if (!present.id) {
            irk_op_set_attribute(into, entry.name, entry.value);
        } else if (!irk_attribute_equal(target, present, entry.value)) {
            status =
                irk_op_error(from, IRK_INVALID, "of %s has another value for '%.*s' than a module before it",
                             irk_op_module(from)->name, IRK_SPELL(entry.name));
        }
    }
    return status;
}

static irk_status append_module(irk_module *target, irk_module *source) {
    irk_status status = merge_attributes(irk_module_root(target), irk_module_root(source));
    status = status == IRK_OK ? irk_external_resources_import(target, source) : status;
    if (status != IRK_OK) {
        return status;
    }
    /* The block is copied whole, since its ops may use each other's results in any order. */
    irk_block block = block_of(target);
    if (irk_region_clone(irk_block_region(block_of(source)), irk_block_region(block), (irk_block){0}, NULL)) {
        irk_block_move_ops(irk_block_next(block), irk_at_end(block));
        irk_block_erase(irk_block_next(block));
    }
    return irk_module_status(source) != IRK_OK ? irk_module_status(source) : irk_module_status(target);
}

static irk_status check_module(irk_module *module) {
    irk_op root = irk_module_root(module);
    if (!irk_op_is(root, "builtin.module") || !irk_op_is_symbol_table(root) || !block_of(module).index) {
        return irk_error(module->context, IRK_INVALID, (irk_place){.file = irk_string_of(module->name)},
                         "cannot link a file whose outermost op is not one 'builtin.module'");
    }
    IRK_FOR_EACH_OP(op, block_of(module)) {
        if (irk_op_has_opaque_properties(op)) {
            return irk_op_error(op, IRK_UNSUPPORTED, "%s, so its name is unknown",
                                irk_why_uses_are_unknown(op));
        }
    }
    return irk_module_status(module);
}

irk_status irk_link(irk_module *const *modules, uint32_t count) {
    if (count < 2) {
        return IRK_OK;
    }
    linker state = {.context = modules[0]->context, .modules = modules, .module_count = count};
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < count && status == IRK_OK; i++) {
        status = check_module(modules[i]);
    }
    status = status == IRK_OK ? for_each_symbol(&state, resolve_shared) : status;
    status = status == IRK_OK ? for_each_symbol(&state, claim_if_free) : status;
    for (uint32_t i = 0; i < count && status == IRK_OK; i++) {
        status = rename_clashes(&state, modules[i]);
    }
    for (uint32_t i = 1; i < count && status == IRK_OK; i++) {
        status = append_module(modules[0], modules[i]);
    }
    irk_string_map_free(state.context, &state.owners);
    irk_string_map_free(state.context, &state.next_suffixes);
    irk_vector_free(state.context, &state.symbols);
    return status;
}
