#include "ir/ops/checkpoint.h"

#include "ir/entries/resource.h"

/* Either all rows of a body, or the labels of one op. */
typedef struct {
    irk_body *body;
    irk_body_rows *rows;
    uint32_t op;
    irk_op_row labels;
    bool was_changed;
} saved_state;

typedef struct {
    uint32_t position;
    irk_resource resource;
} saved_resource;

typedef struct {
    uint64_t serial;
    uint32_t saved_count;
    uint32_t body_count;
    uint32_t resource_count;
    uint32_t saved_resource_count;
} checkpoint;

struct irk_journal {
    IRK_VECTOR(saved_state) saved;
    IRK_VECTOR(saved_resource) saved_resources;
    IRK_VECTOR(checkpoint) checkpoints;
    uint64_t checkpoints_made;
};

/* Whether the body has to be saved before it changes. */
static bool needs_saving(const irk_body *body) {
    const struct irk_journal *journal = body->module->journal;
    if (!journal || !journal->checkpoints.count) {
        return false;
    }
    const checkpoint *newest = irk_vector_last(&journal->checkpoints);
    return body->saved_for_checkpoint != newest->serial &&
           !(body->is_new && body->index >= newest->body_count);
}

static bool save(irk_module *module, saved_state state) {
    pthread_mutex_lock(&module->lock);
    bool is_saved = irk_vector_push(module->context, &module->journal->saved, state);
    pthread_mutex_unlock(&module->lock);
    return is_saved;
}

static void discard(irk_context *context, irk_body_rows *rows) {
    if (rows) {
        irk_body_rows_free(context, rows);
        irk_free(context, rows);
    }
}

static bool save_rows(irk_body *body) {
    irk_module *module = body->module;
    irk_body_rows *copy = irk_allocate(module->context, 1, sizeof *copy);
    if (!copy || !irk_body_rows_copy(module->context, copy, &body->rows) ||
        !save(module, (saved_state){.body = body, .rows = copy})) {
        discard(module->context, copy);
        return false;
    }
    body->saved_for_checkpoint = irk_vector_last(&module->journal->checkpoints)->serial;
    return true;
}

bool irk_begin_edit(irk_body *body) {
    if (needs_saving(body) && !save_rows(body)) {
        return false;
    }
    body->rows.is_changed = true;
    body->revision++;
    return true;
}

bool irk_begin_label_edit(irk_op op) {
    if (!op.index || irk_op_is_erased(op)) {
        return irk_refuse_edit(op.body, "the op is none or erased");
    }
    if (needs_saving(op.body)) {
        saved_state state = {op.body, NULL, op.index, *irk_op_row_of(op), op.body->rows.is_changed};
        if (!save(op.body->module, state)) {
            return false;
        }
    }
    op.body->rows.is_changed = true;
    return true;
}

bool irk_begin_resource_edit(irk_module *module, uint32_t position) {
    struct irk_journal *journal = module->journal;
    module->tables_changed = true;
    return !journal || !journal->checkpoints.count ||
           irk_vector_push(module->context, &journal->saved_resources,
                           (saved_resource){position, module->resources.items[position]});
}

bool irk_refuse_edit(irk_body *body, const char *cause) {
    if (body && irk_module_fail(body->module, IRK_INVALID)) {
        irk_error(body->module->context, IRK_INVALID, (irk_place){.file = irk_string_of(body->module->name)},
                  "cannot edit the module: %s", cause);
    }
    return false;
}

bool irk_module_checkpoint(irk_module *module) {
    if (!module->journal) {
        module->journal = irk_allocate(module->context, 1, sizeof *module->journal);
    }
    struct irk_journal *journal = module->journal;
    return journal && irk_vector_push(module->context, &journal->checkpoints,
                                      (checkpoint){++journal->checkpoints_made, journal->saved.count,
                                                   irk_registry_count(&module->bodies),
                                                   module->resources.count, journal->saved_resources.count});
}

static void discard_all_saved(irk_module *module) {
    module->journal->saved_resources.count = 0;
    while (module->journal->saved.count) {
        discard(module->context, irk_vector_pop(&module->journal->saved).rows);
    }
}

void irk_module_commit(irk_module *module) {
    struct irk_journal *journal = module->journal;
    /* What an inner checkpoint saved still serves the outer ones. */
    if (journal && journal->checkpoints.count && --journal->checkpoints.count == 0) {
        discard_all_saved(module);
    }
}

static void restore(irk_context *context, saved_state state) {
    irk_body *body = state.body;
    if (state.rows) {
        irk_body_restore(body, state.rows);
        irk_free(context, state.rows);
        return;
    }
    irk_op_row *row = irk_op_row_of((irk_op){body, state.op});
    row->kind = state.labels.kind;
    row->location = state.labels.location;
    row->attributes = state.labels.attributes;
    row->properties = state.labels.properties;
    body->rows.is_changed = state.was_changed;
}

void irk_module_rollback(irk_module *module) {
    struct irk_journal *journal = module->journal;
    if (!journal || !journal->checkpoints.count) {
        return;
    }
    checkpoint newest = irk_vector_pop(&journal->checkpoints);
    while (journal->saved.count > newest.saved_count) {
        restore(module->context, irk_vector_pop(&journal->saved));
    }
    for (uint32_t i = newest.body_count; i < irk_registry_count(&module->bodies); i++) {
        irk_body *body = irk_registry_get(&module->bodies, i);
        if (body->is_new) {
            irk_body_restore(body, NULL);
        }
    }
    while (journal->saved_resources.count > newest.saved_resource_count) {
        saved_resource saved = irk_vector_pop(&journal->saved_resources);
        module->resources.items[saved.position] = saved.resource;
    }
    irk_resources_truncate(module, newest.resource_count);
}

void irk_journal_destroy(irk_module *module) {
    if (module->journal) {
        discard_all_saved(module);
        irk_vector_free(module->context, &module->journal->saved);
        irk_vector_free(module->context, &module->journal->saved_resources);
        irk_vector_free(module->context, &module->journal->checkpoints);
        irk_free(module->context, module->journal);
    }
}
