#include "ir/ops/hooks.h"

#include "ir/ops/body.h"

typedef struct {
    irk_string dialect;
    irk_hook_table table;
} registration;

typedef struct {
    IRK_VECTOR(registration) tables;
    irk_arena names;
} registry;

static void free_registry(irk_context *context, void *object) {
    registry *registered = object;
    irk_vector_free(context, &registered->tables);
    irk_arena_free(context, &registered->names);
}

static registry *registry_of(irk_context *context) {
    static const char key = 0;
    return irk_context_attachment(context, &key, sizeof(registry), free_registry);
}

irk_status irk_context_register_op_hooks(irk_context *context, irk_string dialect, const irk_op_hooks *rows,
                                         size_t row_count) {
    registry *registered = registry_of(context);
    if (!registered) {
        return IRK_NO_MEMORY;
    }
    pthread_mutex_lock(&context->lock);
    dialect.data = irk_arena_copy(context, &registered->names, dialect.data, dialect.size);
    registration added = {dialect, {.ops = rows, .op_size = sizeof *rows, .op_count = row_count}};
    bool is_added = dialect.data && irk_vector_push(context, &registered->tables, added);
    pthread_mutex_unlock(&context->lock);
    return is_added ? IRK_OK : IRK_NO_MEMORY;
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
    const registry *registered = registry_of(context);
    pthread_mutex_lock(&context->lock);
    for (uint32_t i = 0; registered && i < registered->tables.count; i++) {
        if (irk_string_equal(registered->tables.items[i].dialect, dialect)) {
            take_from(&registered->tables.items[i].table, name, hooks);
        }
    }
    pthread_mutex_unlock(&context->lock);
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

void *irk_op_hooks_user(irk_op op) {
    return irk_op_kind_of(op)->hooks.user;
}
