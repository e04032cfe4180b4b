#include "ir/entries/module.h"

#include "ir/ops/checkpoint.h"
#include "ir/ops/edit.h"
#include "ir/ops/op_kind.h"
#include "ir/support/diagnostic.h"
#include "ir/support/local_room.h"

irk_module *irk_module_create_empty(irk_context *context, const char *name) {
    irk_module *module = irk_allocate(context, 1, sizeof *module);
    if (!module) {
        return NULL;
    }
    *module = (irk_module){
        .context = context,
        .producer = IRK_LITERAL("MLIR22.1.0 irkit"),
        .format = IRK_NEWEST_FORMAT,
        .provenance = {.exact = IRK_NEWEST_RELEASE, .candidates = IRK_RELEASE(IRK_NEWEST_RELEASE)},
        .serial = atomic_fetch_add(&context->modules_created, 1) + 1,
        .failed_allocations = atomic_load(&context->failed_allocations),
        .lock = IRK_BRIEF_LOCK,
    };
    for (uint32_t i = 0; i < IRK_LANE_COUNT; i++) {
        module->lanes[i].lock = (pthread_mutex_t)IRK_BRIEF_LOCK;
    }
    module->name = irk_module_keep_string(module, irk_string_of(name ? name : "")).data;
    if (module->name && irk_op_kinds_start(module)) {
        module->top = irk_body_create(module, (irk_op){0});
    }
    irk_region region = {module->top, module->top ? irk_body_add_region(module->top, 0, 0) : 0};
    if (!region.index || !irk_block_create(region, (irk_block){0}).index) {
        irk_module_destroy(module);
        return NULL;
    }
    return module;
}

irk_status irk_module_create(irk_context *context, irk_module **module) {
    *module = irk_module_create_empty(context, "");
    if (!*module) {
        return IRK_NO_MEMORY;
    }
    irk_op_parts parts = {.kind = irk_module_op_kind(*module, IRK_LITERAL("builtin.module")),
                          .region_count = 1};
    irk_op root = irk_op_create(irk_at_end(irk_module_top_block(*module)), &parts);
    irk_block_create(irk_op_region(root, 0), (irk_block){0});
    irk_status status = irk_module_status(*module);
    if (status != IRK_OK) {
        irk_module_destroy(*module);
        *module = NULL;
    }
    return status;
}

static void free_file(irk_context *context, irk_file *file) {
    irk_vector_free(context, &file->strings);
    irk_vector_free(context, &file->dialects);
    irk_vector_free(context, &file->op_names);
    irk_vector_free(context, &file->blobs);
    irk_free(context, file->entries);
    irk_free(context, (void *)file->decoded);
    irk_free(context, (void *)file->plain_kinds);
    irk_free(context, (void *)file->decoded_blobs);
}

void irk_module_destroy(irk_module *module) {
    if (!module) {
        return;
    }
    irk_context *context = module->context;
    irk_module_destroy(module->gradient);
    irk_journal_destroy(module);
    if (module->raised) {
        module->forget_raised(module);
    }
    for (uint32_t i = 0; i < irk_registry_count(&module->bodies); i++) {
        irk_body *body = irk_registry_get(&module->bodies, i);
        irk_body_rows_free(context, &body->rows);
    }
    free_file(context, &module->file);
    irk_free(context, module->owned_input);
    irk_vector_free(context, &module->resources);
    irk_vector_free(context, &module->external_resources);
    irk_string_map_free(context, &module->resource_keys);
    irk_vector_free(context, &module->source_locations);
    irk_free(context, (void *)module->node_table);
    irk_string_map_free(context, &module->kinds_by_name);
    irk_map_free(context, &module->kinds_by_blob);
    irk_map_free(context, &module->imported_resources);
    irk_map_free(context, &module->spellings);
    irk_arena_free(context, &module->arena);
    for (uint32_t i = 0; i < IRK_LANE_COUNT; i++) {
        irk_arena_free(context, &module->lanes[i].arena);
    }
    irk_free(context, module);
}

irk_context *irk_module_context(const irk_module *module) {
    return module->context;
}

irk_status irk_module_status(const irk_module *module) {
    if (atomic_load(&module->context->failed_allocations) != module->failed_allocations) {
        return IRK_NO_MEMORY;
    }
    return atomic_load(&module->status);
}

const char *irk_module_name(const irk_module *module) {
    return module->name;
}

bool irk_module_is_bytecode(const irk_module *module) {
    return module->file.data != NULL;
}

uint32_t irk_module_format(const irk_module *module) {
    return module->format;
}

irk_string irk_module_producer(const irk_module *module) {
    return module->producer;
}

irk_module *irk_module_gradient(const irk_module *module) {
    return module->gradient;
}

void irk_module_unwrap(irk_module *module) {
    irk_module_destroy(module->gradient);
    module->gradient = NULL;
    module->envelope = (irk_string){0};
}

irk_string irk_module_flatbuffer(const irk_module *module) {
    return module->envelope;
}

irk_status irk_module_take_gradient(irk_module **module) {
    irk_module *outer = *module;
    if (!outer->gradient) {
        return irk_error(
            outer->context, IRK_INVALID, (irk_place){.file = irk_string_of(outer->name)},
            "there is no further gradient; JAX stores as many as `serialize(vjp_order=N)` asks for");
    }
    *module = outer->gradient;
    (*module)->owned_input = outer->owned_input;
    (*module)->was_compressed = outer->was_compressed;
    outer->owned_input = NULL;
    outer->gradient = NULL;
    irk_module_destroy(outer);
    return IRK_OK;
}

void irk_module_hide_removed(irk_module *module) {
    module->hides_removed = true;
}

void irk_module_set_producer(irk_module *module, irk_string producer) {
    irk_string kept = irk_module_keep_string(module, producer);
    module->producer = kept.data ? kept : module->producer;
    module->tables_changed = true;
}

uint32_t irk_module_release(const irk_module *module) {
    return module->provenance.exact;
}

irk_block irk_module_top_block(irk_module *module) {
    return irk_region_first_block((irk_region){module->top, 1});
}

irk_op irk_module_root(irk_module *module) {
    irk_op first = irk_block_first_op(irk_module_top_block(module));
    return irk_op_next(first).index ? (irk_op){module->top, 0} : first;
}

bool irk_module_fail(irk_module *module, irk_status status) {
    irk_status expected = IRK_OK;
    return irk_module_status(module) == IRK_OK &&
           atomic_compare_exchange_strong(&module->status, &expected, status);
}

void irk_module_fail_reading(irk_module *module, const irk_read_error *error) {
    if (irk_module_fail(module, error->status)) {
        irk_report_read_error(module->context, module->name, error);
    }
}

void *irk_module_allocate(irk_module *module, size_t size) {
    irk_module_lane *lane = &module->lanes[irk_current_lane];
    pthread_mutex_lock(&lane->lock);
    char *block =
        irk_arena_allocate(module->context, &lane->arena, size + alignof(max_align_t) - sizeof(uint64_t));
    pthread_mutex_unlock(&lane->lock);
    return block ? block + (-(uintptr_t)block % alignof(max_align_t)) : NULL;
}

irk_string irk_module_keep_string(irk_module *module, irk_string string) {
    irk_module_lane *lane = &module->lanes[irk_current_lane];
    pthread_mutex_lock(&lane->lock);
    const char *copy = irk_arena_copy(module->context, &lane->arena, string.data, string.size);
    pthread_mutex_unlock(&lane->lock);
    return (irk_string){copy, copy ? string.size : 0};
}
