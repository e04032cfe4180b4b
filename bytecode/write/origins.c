#include "bytecode/write/origins.h"

#include "ir/entries/builtin_codes.h"
#include "ir/entries/codec.h"

/* The class of a builtin entry is its kind. These follow. */
enum {
    ANY_KIND = IRK_ABSENT,
    FOREIGN_ATTRIBUTES = IRK_ATTRIBUTE_TEXT,
    FOREIGN_TYPES = IRK_TYPE_TEXT,
    FIRST_STRING_CLASS = UINT8_MAX + 1,
    ENTRIES_PER_STRING_CLASS = 16,
    HASHED_SIZE = 64,
};

static const uint8_t attribute_kinds[] = {
    [IRK_CODE_ARRAY] = IRK_ATTRIBUTE_ARRAY,
    [IRK_CODE_DICTIONARY] = IRK_ATTRIBUTE_DICTIONARY,
    [IRK_CODE_STRING] = IRK_ATTRIBUTE_STRING,
    [IRK_CODE_TYPED_STRING] = IRK_ATTRIBUTE_STRING,
    [IRK_CODE_FLAT_SYMBOL_REF] = IRK_ATTRIBUTE_SYMBOL_REF,
    [IRK_CODE_SYMBOL_REF] = IRK_ATTRIBUTE_SYMBOL_REF,
    [IRK_CODE_TYPE] = IRK_ATTRIBUTE_TYPE,
    [IRK_CODE_UNIT] = IRK_ATTRIBUTE_UNIT,
    [IRK_CODE_INTEGER] = IRK_ATTRIBUTE_INTEGER,
    [IRK_CODE_FLOAT] = IRK_ATTRIBUTE_FLOAT,
    [IRK_CODE_CALL_SITE_LOCATION] = IRK_LOCATION_CALL_SITE,
    [IRK_CODE_FILE_LOCATION] = IRK_LOCATION_FILE,
    [IRK_CODE_FUSED_LOCATION] = IRK_LOCATION_FUSED,
    [IRK_CODE_FUSED_LOCATION_WITH_METADATA] = IRK_LOCATION_FUSED,
    [IRK_CODE_NAME_LOCATION] = IRK_LOCATION_NAME,
    [IRK_CODE_UNKNOWN_LOCATION] = IRK_LOCATION_UNKNOWN,
    [IRK_CODE_DENSE_RESOURCE] = IRK_ATTRIBUTE_DENSE_RESOURCE,
    [IRK_CODE_DENSE_ARRAY] = IRK_ATTRIBUTE_DENSE_ARRAY,
    [IRK_CODE_DENSE_ELEMENTS] = IRK_ATTRIBUTE_DENSE_ELEMENTS,
    [IRK_CODE_DENSE_STRINGS] = IRK_ATTRIBUTE_DENSE_STRINGS,
    [IRK_CODE_SPARSE_ELEMENTS] = IRK_ATTRIBUTE_SPARSE_ELEMENTS,
    [IRK_CODE_DISTINCT] = IRK_ATTRIBUTE_DISTINCT,
    [IRK_CODE_RANGE_LOCATION] = IRK_LOCATION_FILE,
};

static const uint8_t type_kinds[] = {
    [IRK_CODE_INTEGER_TYPE] = IRK_TYPE_INTEGER,
    [IRK_CODE_FUNCTION] = IRK_TYPE_FUNCTION,
    [IRK_CODE_COMPLEX] = IRK_TYPE_COMPLEX,
    [IRK_CODE_MEMREF] = IRK_TYPE_MEMREF,
    [IRK_CODE_MEMREF_WITH_SPACE] = IRK_TYPE_MEMREF,
    [IRK_CODE_TENSOR] = IRK_TYPE_TENSOR,
    [IRK_CODE_TENSOR_WITH_ENCODING] = IRK_TYPE_TENSOR,
    [IRK_CODE_TUPLE] = IRK_TYPE_TUPLE,
    [IRK_CODE_VECTOR] = IRK_TYPE_VECTOR,
    [IRK_CODE_SCALABLE_VECTOR] = IRK_TYPE_VECTOR,
};

static uint32_t class_of_string(const irk_origins *origins, irk_string string) {
    irk_string end = irk_string_drop(string, string.size - IRK_MIN(string.size, (size_t)HASHED_SIZE));
    uint64_t hash = (uint32_t)irk_hash_mix(irk_hash_string(end), string.size);
    return FIRST_STRING_CLASS + (uint32_t)(hash * (origins->first_members.count - FIRST_STRING_CLASS) >> 32U);
}

static uint32_t class_of_string_entry(const irk_file *file, const irk_origins *origins, irk_string rest) {
    irk_read_error error;
    irk_cursor cursor = irk_file_cursor(file, rest, &error);
    uint64_t index = irk_read_varint(&cursor);
    return index < file->strings.count ? class_of_string(origins, file->strings.items[index]) : ANY_KIND;
}

static uint32_t class_of_entry(const irk_file *file, const irk_origins *origins, uint32_t row) {
    irk_file_entry stored = file->entries[row];
    irk_string bytes = irk_file_entry_bytes(file, row);
    bool is_type = row >= file->attribute_count;
    uint32_t foreign = is_type ? FOREIGN_TYPES : FOREIGN_ATTRIBUTES;
    unsigned first = bytes.size ? (uint8_t)bytes.data[0] : 0;
    if (!stored.is_binary) {
        return first == '#' || first == '!' ? foreign : ANY_KIND;
    }
    if (!irk_string_equal(file->dialects.items[stored.dialect].name, IRK_LITERAL("builtin"))) {
        return foreign;
    }
    unsigned code = first >> 1U;
    if (!(first & 1U) || code >= (is_type ? sizeof type_kinds : sizeof attribute_kinds)) {
        return ANY_KIND;
    }
    uint32_t kind = is_type ? type_kinds[code] : attribute_kinds[code];
    return kind == IRK_ATTRIBUTE_STRING
               ? class_of_string_entry(file, origins, (irk_string){bytes.data + 1, bytes.size - 1})
               : kind;
}

static uint32_t class_of_node(const irk_origins *origins, const irk_node *node) {
    if (irk_node_is_foreign(node)) {
        return irk_node_is_type(node) ? FOREIGN_TYPES : FOREIGN_ATTRIBUTES;
    }
    return node->kind == IRK_ATTRIBUTE_STRING ? class_of_string(origins, node->bytes) : node->kind;
}

static void decode_class(irk_module *module, irk_origins *origins, uint32_t class) {
    for (uint32_t at = origins->first_members.items[class]; at; at = origins->members.items[at - 1].next) {
        irk_resolve(module, origins->members.items[at - 1].entry);
    }
    origins->first_members.items[class] = 0;
}

/* File locations are left out: there is one for nearly every op, and they are seldom looked for. */
static bool sort_into_classes(irk_module *module, irk_origins *origins) {
    const irk_file *file = &module->file;
    uint32_t class_count = FIRST_STRING_CLASS + 1 +
                           (IRK_MIN(file->attribute_count, file->strings.count) / ENTRIES_PER_STRING_CLASS);
    if (!irk_vector_resize(module->context, &origins->first_members, class_count)) {
        return false;
    }
    for (uint32_t row = file->attribute_count + file->type_count; row-- > 0;) {
        uint32_t class = class_of_entry(file, origins, row);
        if (class == IRK_LOCATION_FILE) {
            continue;
        }
        irk_class_member member = {row < file->attribute_count
                                       ? irk_entry_in(IRK_FILE_ATTRIBUTES, row)
                                       : irk_entry_in(IRK_FILE_TYPES, row - file->attribute_count),
                                   origins->first_members.items[class]};
        if (!irk_vector_push(module->context, &origins->members, member)) {
            return false;
        }
        origins->first_members.items[class] = origins->members.count;
    }
    decode_class(module, origins, ANY_KIND);
    return true;
}

static void decode_locations(irk_module *module, irk_origins *origins) {
    for (uint32_t row = 0; row < module->file.attribute_count; row++) {
        if (class_of_entry(&module->file, origins, row) == IRK_LOCATION_FILE) {
            irk_resolve(module, irk_entry_in(IRK_FILE_ATTRIBUTES, row));
        }
    }
    origins->has_decoded_locations = true;
}

/* No binary dictionary of the file can equal one with a name that is not in the file. */
static bool has_new_name(irk_module *module, irk_origins *origins, const irk_node *dictionary) {
    for (uint32_t i = 0; i < dictionary->child_count; i += 2) {
        const irk_node *name = irk_node_child(module, dictionary, i);
        decode_class(module, origins, class_of_node(origins, name));
        if (!atomic_load(&name->origin)) {
            return true;
        }
    }
    return false;
}

irk_entry irk_origin_of(irk_module *module, irk_origins *origins, const irk_node *node) {
    if (!module->file.data || (!origins->first_members.count && !sort_into_classes(module, origins))) {
        return 0;
    }
    if (node->kind == IRK_LOCATION_FILE && !atomic_load(&node->origin) && !origins->has_decoded_locations) {
        decode_locations(module, origins);
    }
    uint32_t class = class_of_node(origins, node);
    if (origins->first_members.items[class] &&
        (class != IRK_ATTRIBUTE_DICTIONARY || !has_new_name(module, origins, node))) {
        decode_class(module, origins, class);
    }
    return atomic_load(&node->origin);
}

void irk_origins_free(irk_context *context, irk_origins *origins) {
    irk_vector_free(context, &origins->first_members);
    irk_vector_free(context, &origins->members);
}
