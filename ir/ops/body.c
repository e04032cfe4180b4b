#include "ir/ops/body.h"

/* Every empty array borrows this as its row 0, so an empty body needs no allocation. */
static const union {
    irk_op_row op;
    irk_structure_row structure;
    irk_block_row block;
} none_row;

static irk_body_rows empty_rows(void) {
    void *none = (void *)&none_row;
    return (irk_body_rows){
        .ops = {none, 1, 0},
        .values = {none, 1, 0},
        .operands = {none, 1, 0},
        .structures = {none, 1, 0},
        .arguments = {none, 1, 0},
        .blocks = {none, 1, 0},
        .regions = {none, 1, 0},
        .lists = {none, 1, 0},
    };
}

irk_body *irk_body_create(irk_module *module, irk_op owner) {
    pthread_mutex_lock(&module->lock);
    irk_body *body = irk_arena_allocate(module->context, &module->arena, sizeof *body);
    if (body) {
        *body = (irk_body){
            .module = module,
            .owner = owner,
            .index = irk_registry_count(&module->bodies),
            .rows = empty_rows(),
            .is_loaded = true,
            .load_lock = PTHREAD_MUTEX_INITIALIZER,
        };
    }
    bool is_listed = body && irk_registry_append(module->context, &module->arena, &module->bodies, body);
    pthread_mutex_unlock(&module->lock);
    return is_listed ? body : NULL;
}

bool irk_body_load(irk_body *body) {
    if (!atomic_load_explicit(&body->is_loaded, memory_order_acquire)) {
        pthread_mutex_lock(&body->load_lock);
        if (!atomic_load_explicit(&body->is_loaded, memory_order_relaxed) &&
            body->module->load_body(body) != IRK_OK) {
            irk_body_rows_free(body->module->context, &body->rows);
        }
        atomic_store_explicit(&body->is_loaded, true, memory_order_release);
        pthread_mutex_unlock(&body->load_lock);
    }
    return body->rows.regions.count > 1;
}

void irk_body_unload(irk_body *body) {
    if (!body->source.size) {
        return;
    }
    for (uint32_t i = 1; i < body->rows.structures.count; i++) {
        if (body->rows.structures.items[i].inner) {
            return;
        }
    }
    irk_body_rows_free(body->module->context, &body->rows);
    atomic_store(&body->is_loaded, false);
}

void irk_body_rows_free(irk_context *context, irk_body_rows *rows) {
    void *vectors[] = {&rows->ops,        &rows->values, &rows->operands,   &rows->structures,
                       &rows->arguments,  &rows->blocks, &rows->regions,    &rows->lists,
                       &rows->use_orders, &rows->uses,   &rows->first_uses, &rows->order};
    for (size_t i = 0; i < IRK_COUNT_OF(vectors); i++) {
        irk_vector_free(context, vectors[i]);
    }
    *rows = empty_rows();
}

bool irk_body_rows_copy(irk_context *context, irk_body_rows *copy, const irk_body_rows *rows) {
    *copy = (irk_body_rows){.is_changed = rows->is_changed};
    bool is_whole = irk_vector_copy(context, &copy->ops, &rows->ops) &&
                    irk_vector_copy(context, &copy->values, &rows->values) &&
                    irk_vector_copy(context, &copy->operands, &rows->operands) &&
                    irk_vector_copy(context, &copy->structures, &rows->structures) &&
                    irk_vector_copy(context, &copy->arguments, &rows->arguments) &&
                    irk_vector_copy(context, &copy->blocks, &rows->blocks) &&
                    irk_vector_copy(context, &copy->regions, &rows->regions) &&
                    irk_vector_copy(context, &copy->lists, &rows->lists) &&
                    irk_vector_copy(context, &copy->use_orders, &rows->use_orders) &&
                    irk_vector_copy(context, &copy->uses, &rows->uses) &&
                    irk_vector_copy(context, &copy->first_uses, &rows->first_uses) &&
                    irk_vector_copy(context, &copy->order, &rows->order);
    if (!is_whole) {
        irk_body_rows_free(context, copy);
    }
    return is_whole;
}

uint32_t irk_body_add_region(irk_body *body, uint32_t op, uint32_t first_region) {
    uint32_t added = body->rows.regions.count;
    if (!irk_vector_push(body->module->context, &body->rows.regions, (irk_region_row){.op = op})) {
        return 0;
    }
    irk_region_row *regions = body->rows.regions.items;
    if (first_region) {
        regions[regions[first_region].last_sibling].next = added;
    }
    regions[first_region ? first_region : added].last_sibling = added;
    return added;
}
