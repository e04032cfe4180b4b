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
    FILL(parse);
    FILL(print);
    FILL(name_results);
    FILL(parse_older);
    FILL(upgrade);
#undef FILL
}

static const irk_op_hooks *find_op(const irk_hook_table *table, irk_string name) {
    for (size_t i = 0; i < table->op_count; i++) {
        const irk_op_hooks *row = (const void *)((const char *)table->ops + (i * table->op_size));
        if (row->name && (irk_word_is(name, row->name) || (row->name[0] == '*' && !row->name[1]))) {
            return row;
        }
    }
    return NULL;
}

static void take_registered(irk_context *context, irk_string dialect, irk_string name, irk_op_hooks *hooks) {
    const irk_library *library = irk_library_lock(context);
    if (!library) {
        return;
    }
    for (uint32_t i = 0; i < library->hooks.count; i++) {
        const irk_registered_hooks *added = &library->hooks.items[i];
        const irk_op_hooks *found =
            irk_string_equal(added->dialect, dialect) ? find_op(&added->table, name) : NULL;
        if (found) {
            fill_gaps(hooks, found);
        }
    }
    irk_library_unlock(context);
}

static bool have_same_names(const irk_op_definition *first, const irk_op_definition *second) {
    for (irk_part_kind kind = IRK_OPERAND_PART; kind <= IRK_SUCCESSOR_PART; kind++) {
        irk_groups groups = irk_groups_of(first, kind);
        for (uint32_t i = 0; i < groups.count; i++) {
            if (!irk_string_equal(groups.items[i].name, irk_groups_of(second, kind).items[i].name)) {
                return false;
            }
        }
    }
    return true;
}

/* Built-in hooks are written for the newest release. A hand-written form finds groups by position and slots
 * by name, and copes with a slot that is not there. All other hooks find groups by name too. */
static irk_op_hooks hooks_for_row(irk_context *context, const irk_op_hooks *hooks,
                                  const irk_op_definition *row) {
    bool is_newest = row->releases & IRK_RELEASE(IRK_NEWEST_RELEASE);
    const irk_op_definition *newest =
        is_newest ? row : irk_definition_find(context, row->name, IRK_NEWEST_RELEASE);
    irk_likeness likeness = is_newest ? IRK_SAME_PARTS : IRK_OTHER_PARTS;
    if (newest && !is_newest) {
        likeness = irk_rows_compare(row, newest);
    }
    if (likeness == IRK_OTHER_PARTS) {
        return (irk_op_hooks){0};
    }
    irk_op_hooks usable = {.parse = hooks->parse, .print = hooks->print, .name_results = hooks->name_results};
    if (!is_newest && !have_same_names(row, newest)) {
        return usable;
    }
    usable.result_types = hooks->result_types;
    usable.accepts = hooks->accepts;
    return likeness == IRK_SAME_PARTS && !(row->traits & IRK_TRAIT_OTHER_RULES) ? *hooks : usable;
}

irk_op_hooks irk_op_hooks_resolve(irk_context *context, irk_string name, const irk_op_definition *row) {
    irk_op_hooks hooks = {0};
    irk_string dialect = irk_string_split(&name, '.');
    for (const irk_hook_table *const *table = irk_dialect_tables(context, dialect); *table; table++) {
        const irk_op_hooks *found = find_op(*table, name);
        if (found && (row || (*table)->is_for_any_op)) {
            irk_op_hooks usable = (*table)->is_for_any_op ? *found : hooks_for_row(context, found, row);
            fill_gaps(&hooks, &usable);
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
