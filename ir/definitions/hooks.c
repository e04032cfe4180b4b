#include "ir/definitions/hooks.h"

#include "ir/definitions/records.h"

static irk_status add_table(irk_context *context, irk_registered_hooks added) {
    irk_library *library = irk_library_lock(context);
    if (!library) {
        return IRK_NO_MEMORY;
    }
    added.dialect.data = irk_arena_copy(context, &library->arena, added.dialect.data, added.dialect.size);
    bool is_added = added.dialect.data && irk_vector_push(context, &library->hooks, added);
    irk_library_unlock(context);
    return is_added ? IRK_OK : IRK_NO_MEMORY;
}

irk_status irk_context_register_op_hooks(irk_context *context, irk_string dialect, const irk_op_hooks *rows,
                                         size_t row_count) {
    return add_table(context, (irk_registered_hooks){
                                  dialect, {.ops = rows, .op_size = sizeof *rows, .op_count = row_count}});
}

irk_status irk_context_register_entry_hooks(irk_context *context, const irk_entry_hooks *rows,
                                            size_t row_count) {
    return add_table(context,
                     (irk_registered_hooks){IRK_LITERAL(""), {.entries = rows, .entry_count = row_count}});
}

static void fill_gaps(irk_op_hooks *hooks, const irk_op_hooks *more) {
#define FILL(field) hooks->field = hooks->field ? hooks->field : more->field
    FILL(user);
    FILL(verify_signature);
    FILL(verify);
    FILL(verify_regions);
    FILL(verify_symbol_uses);
    FILL(result_types);
    FILL(accepts);
    FILL(effects);
    FILL(is_speculatable);
    FILL(fold);
    FILL(canonicalize);
    FILL(branch);
    FILL(format);
    FILL(result_names);
    FILL(default_dialect);
    FILL(parse);
    FILL(print);
    FILL(name_results);
    FILL(parse_older);
    FILL(upgrade);
#undef FILL
}

static void take_from(const irk_hook_table *table, irk_string name, irk_op_hooks *hooks) {
    for (size_t i = 0; i < table->op_count; i++) {
        const irk_op_hooks *row = (const void *)((const char *)table->ops + (i * table->op_size));
        if (row->name && (irk_string_is(name, row->name) || strcmp(row->name, "*") == 0)) {
            fill_gaps(hooks, row);
            return;
        }
    }
}

static void take_registered(irk_context *context, irk_string dialect, irk_string name, irk_op_hooks *hooks) {
    const irk_library *library = irk_library_lock(context);
    if (!library) {
        return;
    }
    for (uint32_t i = 0; i < library->hooks.count; i++) {
        if (irk_string_equal(library->hooks.items[i].dialect, dialect)) {
            take_from(&library->hooks.items[i].table, name, hooks);
        }
    }
    irk_library_unlock(context);
}

irk_op_hooks irk_op_hooks_resolve(irk_context *context, irk_string name, const irk_op_definition *row) {
    irk_op_hooks hooks = {0};
    irk_string dialect = irk_string_split(&name, '.');
    bool is_newest = row && (row->releases & IRK_RELEASE(IRK_NEWEST_RELEASE));
    for (const irk_hook_table *const *table = irk_dialect_tables(context, dialect); *table; table++) {
        if (is_newest || (*table)->is_for_any_op) {
            take_from(*table, name, &hooks);
        }
    }
    if (row) {
        take_registered(context, dialect, name, &hooks);
    }
    return hooks;
}

static const irk_entry_hooks *find_entry(const irk_hook_table *table, irk_string name) {
    for (size_t i = 0; i < table->entry_count; i++) {
        if (irk_string_is(name, table->entries[i].name)) {
            return &table->entries[i];
        }
    }
    return NULL;
}

const irk_entry_hooks *irk_entry_hooks_resolve(irk_context *context, const irk_library *library,
                                               const irk_entry_definition *definition) {
    const irk_entry_hooks *hooks = NULL;
    for (const irk_hook_table *const *table = irk_dialect_tables(context, definition->dialect);
         *table && !hooks; table++) {
        hooks = find_entry(*table, definition->name);
    }
    for (uint32_t i = 0; i < library->hooks.count && !hooks; i++) {
        hooks = find_entry(&library->hooks.items[i].table, definition->name);
    }
    return hooks;
}
