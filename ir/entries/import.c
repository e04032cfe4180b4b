/* Carries entries from one module to another. */
#include "ir/entries/resource.h"
#include "ir/entries/rewrite.h"
#include "ir/entries/spelling.h"
#include "ir/support/diagnostic.h"

static irk_place place_of(const irk_module *module) {
    return (irk_place){.file = irk_string_of(module->name)};
}

/* Only its dialect can tell where a text names one of its own resources, so they must arrive under their
 * keys. */
static bool import_named_resources(irk_entry_rewriter *importer, irk_string dialect, irk_string text) {
    const irk_module *source = importer->source;
    for (uint32_t i = 0; i < source->resources.count; i++) {
        const irk_resource *resource = &source->resources.items[i];
        if (!irk_string_equal(resource->group, dialect) || !irk_string_contains(text, resource->key)) {
            continue;
        }
        uint32_t imported = irk_resource_import(importer->target, source, i);
        if (imported == IRK_NO_RESOURCE) {
            return false;
        }
        if (!irk_string_equal(importer->target->resources.items[imported].key, resource->key)) {
            irk_error(source->context, IRK_UNSUPPORTED, place_of(source),
                      "both modules have a resource '%.*s', and it cannot be renamed inside %.*s",
                      IRK_SPELL(resource->key), IRK_SPELL(text));
            return false;
        }
    }
    return true;
}

/* Each context has definitions of its own. */
static bool take_definition(irk_entry_rewriter *importer, irk_node *key) {
    const irk_entry_definition *old = key->definition;
    key->definition = irk_entry_definition_find(importer->target->context, old->name);
    bool is_alike = key->definition && key->definition->is_structured &&
                    key->definition->parameter_count == old->parameter_count;
    for (uint32_t i = 0; is_alike && i < old->parameter_count; i++) {
        const irk_parameter *parameter = &key->definition->parameters[i];
        is_alike =
            parameter->storage == old->parameters[i].storage && parameter->flags == old->parameters[i].flags;
    }
    if (!is_alike) {
        irk_error(importer->source->context, IRK_UNSUPPORTED, place_of(importer->source),
                  "%s cannot be carried to a module whose context does not define it alike", old->name.data);
    }
    return is_alike;
}

static irk_entry import_node(irk_entry_rewriter *importer, irk_node *old) {
    irk_node copy = *old;
    irk_node *key = &copy;
    irk_module *source = importer->source;
    irk_string dialect = irk_node_dialect(source, key);
    int64_t resource = 0;
    if (irk_node_is_opaque(key)) {
        irk_error(source->context, IRK_UNSUPPORTED, place_of(source),
                  "a binary %s of the dialect '%.*s' cannot be carried to another module: irkit has no codec "
                  "for it",
                  irk_node_is_type(key) ? "type" : "attribute", IRK_SPELL(dialect));
        return 0;
    }
    if (key->kind == IRK_ATTRIBUTE_DENSE_RESOURCE) {
        resource = irk_resource_import(importer->target, source, (uint32_t)key->numbers[0]);
        key->numbers = &resource;
    }
    if (resource == IRK_NO_RESOURCE ||
        (irk_node_is_text(key) && !import_named_resources(importer, dialect, key->bytes))) {
        return 0;
    }
    if (key->definition && importer->target->context != source->context && !take_definition(importer, key)) {
        return 0;
    }
    if (key->identity) {
        /* The same on every import, and apart from the target's own, whose top bit is clear. */
        key->identity = irk_hash_mix(irk_hash_mix(0, source->serial), key->identity) | 1ULL << 63U;
    }
    return irk_intern(importer->target, key);
}

irk_entry_rewriter irk_entry_importer(irk_module *target, irk_module *source) {
    return (irk_entry_rewriter){.source = source, .target = target, .rebuild = import_node};
}

static irk_status refuse_id(const irk_module *source, const char *what, irk_entry *imported) {
    *imported = 0;
    return irk_error(source->context, IRK_INVALID, place_of(source),
                     "what is to be imported is no %s of the module", what);
}

static irk_status import_entry(irk_module *target, irk_module *source, irk_entry entry, irk_entry *imported) {
    if (target == source || !entry) {
        *imported = entry;
        return IRK_OK;
    }
    irk_entry_rewriter importer = irk_entry_importer(target, source);
    *imported = irk_entry_rewrite(&importer, entry);
    irk_entry_rewriter_free(&importer);
    if (*imported) {
        return IRK_OK;
    }
    irk_status status =
        irk_module_status(source) != IRK_OK ? irk_module_status(source) : irk_module_status(target);
    return status != IRK_OK ? status : IRK_UNSUPPORTED;
}

irk_status irk_attribute_import(irk_module *target, irk_module *source, irk_attribute attribute,
                                irk_attribute *imported) {
    return !attribute.id || irk_is_attribute(source, attribute)
               ? import_entry(target, source, attribute.id, &imported->id)
               : refuse_id(source, "attribute", &imported->id);
}

irk_status irk_type_import(irk_module *target, irk_module *source, irk_type type, irk_type *imported) {
    return !type.id || irk_is_type(source, type) ? import_entry(target, source, type.id, &imported->id)
                                                 : refuse_id(source, "type", &imported->id);
}
