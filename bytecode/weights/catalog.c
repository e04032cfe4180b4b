#include "bytecode/weights/catalog.h"

#include "bytecode/hash/running_digest.h"
#include "ir/entries/resource.h"
#include "ir/ops/body.h"
#include "ir/support/characters.h"
#include "irkit/symbols.h"

#include <inttypes.h>

enum {
    STEP_SIZE = 1 << 22,
    UNPACKED_SIZE = 1 << 16,
};

static irk_string keep_and_free(irk_module *module, irk_buffer *text) {
    irk_string kept = irk_module_keep_string(module, irk_buffer_string(text));
    irk_buffer_free(text);
    return kept.data ? kept : IRK_LITERAL("");
}

static void append_percent_encoded(irk_buffer *name, irk_string text, const char *reserved) {
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        irk_buffer_format(name, byte < ' ' || byte > '~' || strchr(reserved, byte) ? "%%%02X" : "%c", byte);
    }
}

/* No two resources get one name, and none gets the name that safetensors reserves. */
irk_string irk_resource_tensor_name(irk_module *module, const irk_resource *resource) {
    irk_buffer name = {.context = module->context};
    if (!irk_string_is(resource->group, "builtin")) {
        append_percent_encoded(&name, resource->group, "%:");
        irk_buffer_append_byte(&name, ':');
    }
    append_percent_encoded(&name, resource->key, irk_string_is(resource->key, "__metadata__") ? "_" : "%:");
    return keep_and_free(module, &name);
}

/* The name is also the key of a resource, which older releases take only as a bare identifier. */
static void append_identifier(irk_buffer *name, irk_string symbol) {
    irk_buffer_append_text(name, irk_starts_identifier(symbol.data[0]) ? "" : "_");
    for (size_t i = 0; i < symbol.size; i++) {
        irk_buffer_append_byte(name,
                               irk_continues_identifier(symbol.data[i]) ? (uint8_t)symbol.data[i] : '_');
    }
}

/* A global's constant is called as the global is. Others are numbered after the symbol around them. In the
 * map, a name has one more than the count of those that were numbered after it. */
static irk_string name_constant(irk_catalog *catalog, irk_op user) {
    irk_module *module = catalog->uses.module;
    irk_op symbol = user;
    while (symbol.index && !irk_symbol_name(symbol).size) {
        symbol = irk_op_parent(symbol);
    }
    irk_buffer text = {.context = module->context};
    append_identifier(&text, symbol.index ? irk_symbol_name(symbol) : IRK_LITERAL("constant"));
    irk_string stem = keep_and_free(module, &text);
    irk_string name = stem;
    uint64_t count = irk_string_map_get(&catalog->names, stem);
    if (count || !symbol.index || !IRK_SAME(symbol, user)) {
        count = IRK_MAX(count, 1U);
        do {
            irk_buffer_format(&text, "%s.%" PRIu64, stem.data, count++ - 1);
            name = keep_and_free(module, &text);
        } while (name.size && irk_string_map_get(&catalog->names, name));
        irk_string_map_set(module->context, &catalog->names, stem, count);
    }
    irk_string_map_set(module->context, &catalog->names, name, 1);
    return name;
}

static bool is_large(const irk_catalog *catalog, const irk_tensor *tensor) {
    return irk_unpacked_size(tensor) >= IRK_MAX(catalog->uses.settings->min_size, 1U);
}

static void add_resource(irk_catalog *catalog, uint32_t position, irk_tensor tensor,
                         const irk_used_tensor *used) {
    irk_module *module = catalog->uses.module;
    irk_listed_weight weight = {irk_resource_tensor_name(module, &module->resources.items[position]), tensor,
                                position, used};
    (void)irk_vector_push(module->context, &catalog->weights, weight);
}

static void add_used(irk_catalog *catalog, const irk_used_tensor *used, bool *are_listed) {
    if (!is_large(catalog, &used->tensor)) {
        return;
    }
    if (used->node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE) {
        uint32_t position = (uint32_t)used->node->numbers[0];
        if (!are_listed[position]) {
            add_resource(catalog, position, used->tensor, used);
        }
        are_listed[position] = true;
    } else if (!used->is_part && (used->is_free || used->is_pinned)) {
        irk_listed_weight weight = {name_constant(catalog, used->first_user), used->tensor, IRK_NO_RESOURCE,
                                    used};
        (void)irk_vector_push(catalog->uses.module->context, &catalog->weights, weight);
    }
}

/* Only its dialect knows what the bytes of such a resource are. */
static void add_foreign_resources(irk_catalog *catalog) {
    irk_module *module = catalog->uses.module;
    for (uint32_t i = 0; i < module->resources.count; i++) {
        const irk_resource *resource = &module->resources.items[i];
        irk_tensor tensor = {.bytes = resource->value};
        if (resource->has_value && resource->kind == IRK_RESOURCE_BLOB &&
            !irk_string_is(resource->group, "builtin") && is_large(catalog, &tensor)) {
            tensor.type = irk_tensor_type(module, &(int64_t){(int64_t)tensor.bytes.size}, 1,
                                          irk_integer_type(module, 8, IRK_UNSIGNED), (irk_attribute){0});
            add_resource(catalog, i, tensor, NULL);
        }
    }
}

irk_status irk_catalog_make(irk_module *module, const irk_weights_settings *settings, irk_catalog *catalog) {
    *catalog = (irk_catalog){0};
    if (irk_tensor_uses_find(module, settings, &catalog->uses) != IRK_OK) {
        return irk_module_status(module);
    }
    irk_string_map_set(module->context, &catalog->names, IRK_LITERAL("__metadata__"), 1);
    for (uint32_t i = 0; i < module->resources.count; i++) {
        irk_string_map_set(module->context, &catalog->names, module->resources.items[i].key, 1);
    }
    bool *are_listed = irk_allocate(module->context, module->resources.count, sizeof *are_listed);
    for (uint32_t i = 0; i < catalog->uses.tensors.count && are_listed; i++) {
        add_used(catalog, &catalog->uses.tensors.items[i], are_listed);
    }
    irk_free(module->context, are_listed);
    add_foreign_resources(catalog);
    return irk_module_status(module);
}

void irk_catalog_free(irk_catalog *catalog) {
    irk_vector_free(catalog->uses.module->context, &catalog->weights);
    irk_string_map_free(catalog->uses.module->context, &catalog->names);
    irk_tensor_uses_free(&catalog->uses);
}

irk_entry irk_splat_like(irk_module *module, const irk_node *node, irk_type type, irk_string element) {
    irk_type element_type = irk_type_element(module, type);
    size_t size = irk_element_size(module, element_type);
    if (irk_type_width(module, element_type) == 1) {
        return irk_tensor_with_bytes(
            module, node, element.size && element.data[0] ? IRK_LITERAL("\xFF") : IRK_LITERAL("\0"));
    }
    /* The node would borrow an element that lies in the file, and writing it would map those pages again. */
    char *copy = irk_allocate(module->context, size, 1);
    if (copy && element.size) {
        memcpy(copy, element.data, size);
    }
    irk_entry splat = copy && size ? irk_tensor_with_bytes(module, node, (irk_string){copy, size}) : 0;
    irk_free(module->context, copy);
    return splat;
}

static bool send_booleans(irk_string bits, uint64_t count, irk_sink *sink, void *user) {
    bool is_going = true;
    for (uint64_t start = 0; start < count && is_going; start += UNPACKED_SIZE) {
        uint8_t booleans[UNPACKED_SIZE];
        size_t size = IRK_MIN(count - start, sizeof booleans);
        for (size_t i = 0; i < size; i++) {
            booleans[i] = ((unsigned)(uint8_t)bits.data[(start + i) / 8] >> (i % 8)) & 1U;
        }
        is_going = sink(user, booleans, size);
    }
    return is_going;
}

bool irk_send_unpacked(const irk_tensor *tensor, const irk_weights_settings *settings, irk_sink *sink,
                       void *user) {
    bool is_going = true;
    for (size_t at = 0; at < tensor->bytes.size && is_going; at += STEP_SIZE) {
        irk_string step = {tensor->bytes.data + at, IRK_MIN(tensor->bytes.size - at, (size_t)STEP_SIZE)};
        is_going = tensor->is_packed
                       ? send_booleans(step, IRK_MIN(8 * step.size, tensor->count - 8 * at), sink, user)
                       : sink(user, step.data, step.size);
        irk_release_data(settings, step);
    }
    return is_going;
}

static irk_status describe(const irk_catalog *catalog, const irk_listed_weight *listed,
                           irk_weight_visitor *visit, void *user) {
    irk_module *module = catalog->uses.module;
    irk_buffer type = {.context = module->context};
    irk_spell_entry(module, listed->tensor.type.id, &type);
    irk_weight weight = {.name = listed->name.data,
                         .type = irk_buffer_string(&type),
                         .size = irk_unpacked_size(&listed->tensor)};
    irk_running_digest running;
    irk_running_digest_start(&running);
    irk_send_unpacked(&listed->tensor, catalog->uses.settings, irk_running_digest_sink, &running);
    irk_digest_spell(irk_running_digest_result(&running), weight.hash);
    irk_status status = irk_module_status(module);
    status = status == IRK_OK && !visit(user, &weight) ? IRK_IO : status;
    irk_buffer_free(&type);
    return status;
}

irk_status irk_weights_list(irk_module *module, const irk_weights_settings *settings,
                            irk_weight_visitor *visit, void *user) {
    irk_catalog catalog;
    irk_status status = irk_catalog_make(module, settings, &catalog);
    for (uint32_t i = 0; i < catalog.weights.count && status == IRK_OK; i++) {
        status = describe(&catalog, &catalog.weights.items[i], visit, user);
    }
    irk_catalog_free(&catalog);
    return status;
}

irk_status irk_weights_view(irk_module *module, const irk_weights_settings *settings, irk_weight_viewer *view,
                            void *user) {
    irk_catalog catalog;
    irk_status status = irk_catalog_make(module, settings, &catalog);
    for (uint32_t i = 0; i < catalog.weights.count && status == IRK_OK; i++) {
        const irk_listed_weight *weight = &catalog.weights.items[i];
        status = view(user, weight->name, &weight->tensor) ? IRK_OK : IRK_IO;
    }
    irk_catalog_free(&catalog);
    return status;
}
