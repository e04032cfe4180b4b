/* The hash of a whole module. */
#include "bytecode/hash/hasher.h"
#include "ir/entries/upper_layers.h"

irk_hasher irk_hasher_start(irk_module *module, uint32_t flags) {
    return (irk_hasher){.module = module, .flags = flags, .stream = {.context = module->context}};
}

void irk_hasher_free(irk_hasher *hasher) {
    irk_context *context = hasher->module->context;
    irk_buffer_free(&hasher->stream);
    irk_vector_free(context, &hasher->nodes);
    irk_vector_free(context, &hasher->pending);
    irk_vector_free(context, &hasher->labels);
    irk_map_free(context, &hasher->identity_numbers);
    irk_map_free(context, &hasher->label_positions);
}

static irk_digest hash_dialect_versions(irk_hasher *hasher) {
    irk_buffer *stream = &hasher->stream;
    const irk_file *file = &hasher->module->file;
    size_t start = stream->size;
    for (uint32_t i = 0; i < file->dialects.count; i++) {
        if (file->dialects.items[i].has_version) {
            size_t item_start = stream->size;
            irk_write_blob(stream, file->dialects.items[i].name);
            irk_write_blob(stream, file->dialects.items[i].version);
            irk_write_digest(stream, irk_digest_take(stream, item_start));
        }
    }
    irk_digests_sort(stream, start);
    return irk_digest_take(stream, start);
}

/* Builtin resources count where they are used. Of the others, irkit cannot know whether they are. */
static irk_digest hash_resources(irk_hasher *hasher, const irk_resource_vector *resources, bool is_external) {
    size_t start = hasher->stream.size;
    for (uint32_t i = 0; i < resources->count; i++) {
        if (is_external || !irk_string_is(resources->items[i].group, "builtin")) {
            irk_write_digest(&hasher->stream, irk_hash_resource(hasher, &resources->items[i]));
        }
    }
    irk_digests_sort(&hasher->stream, start);
    return irk_digest_take(&hasher->stream, start);
}

irk_digest irk_hash_setting(irk_hasher *hasher) {
    irk_module *module = hasher->module;
    irk_buffer *stream = &hasher->stream;
    size_t start = stream->size;
    irk_write_varint(stream, IRK_HASH_SCHEME);
    irk_write_varint(stream, hasher->flags);
    irk_write_varint(stream, module->provenance.exact);
    irk_write_blob(stream, module->provenance.exact ? IRK_LITERAL("") : module->producer);
    irk_write_digest(stream, hash_dialect_versions(hasher));
    irk_write_digest(stream, hash_resources(hasher, &module->resources, false));
    irk_write_digest(stream, hash_resources(hasher, &module->external_resources, true));
    return irk_digest_take(stream, start);
}

irk_digest irk_hash_module(irk_hasher *hasher) {
    size_t start = hasher->stream.size;
    irk_write_digest(&hasher->stream, irk_hash_setting(hasher));
    IRK_FOR_EACH_OP(op, irk_module_top_block(hasher->module)) {
        irk_write_digest(&hasher->stream, irk_hash_op(hasher, op));
    }
    return irk_digest_take(&hasher->stream, start);
}

irk_status irk_module_hash(irk_module *module, uint32_t flags, irk_hash *hash) {
    irk_module *normal = module->context->upper->normal_form(module, flags & IRK_HASH_LOCATIONS);
    irk_hasher hasher = irk_hasher_start(normal ? normal : module, flags);
    irk_digest_spell(irk_hash_module(&hasher), hash->hex);
    hash->follows_content = !hasher.met_opaque;
    irk_hasher_free(&hasher);
    irk_module_destroy(normal);
    return irk_module_status(module);
}
