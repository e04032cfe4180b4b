#include "ir/entries/attribute.h"
#include "ir/entries/builtin_codec.h"

static const irk_node *add_attribute(irk_entry_reader *reader) {
    irk_entry child = irk_entry_read_attribute(reader);
    irk_entry_add_child(reader, child);
    return irk_resolve(reader->module, child);
}

static irk_type add_type(irk_entry_reader *reader) {
    irk_type type = {irk_entry_read_type(reader)};
    irk_entry_add_child(reader, type.id);
    return type;
}

/* Text and opaque entries pass for anything that a dialect may extend, such as a location. */
static bool is_foreign(const irk_node *node) {
    return node->kind >= IRK_ATTRIBUTE_TEXT && node->kind <= IRK_ATTRIBUTE_OPAQUE;
}

static void expect(irk_entry_reader *reader, bool holds, const char *cause) {
    if (!holds && irk_entry_is_ready(reader)) {
        irk_entry_refuse(reader, cause);
    }
}

static void add_name(irk_entry_reader *reader) {
    expect(reader, add_attribute(reader)->kind == IRK_ATTRIBUTE_STRING, "a name is not a string");
}

static void add_location(irk_entry_reader *reader) {
    const irk_node *location = add_attribute(reader);
    expect(reader, irk_node_is_location(location) || is_foreign(location), "a part of a location is not one");
}

static void add_any(irk_entry_reader *reader) {
    add_attribute(reader);
}

static void add_entry(irk_entry_reader *reader) {
    add_name(reader);
    add_attribute(reader);
}

static void add_nested_name(irk_entry_reader *reader) {
    const irk_node *flat = irk_resolve(reader->module, irk_entry_read_attribute(reader));
    expect(reader, flat->kind == IRK_ATTRIBUTE_SYMBOL_REF && flat->child_count == 1,
           "a part of a symbol reference is not a flat one");
    irk_entry_add_child(reader, irk_node_attribute(flat, 0).id);
}

static void add_list(irk_entry_reader *reader, void (*add)(irk_entry_reader *reader)) {
    for (uint32_t left = irk_read_count(&reader->cursor, "elements");
         left > 0 && irk_cursor_ok(&reader->cursor); left--) {
        add(reader);
    }
}

static irk_entry finish(irk_entry_reader *reader, irk_entry_kind kind) {
    return irk_entry_finish(reader, kind, IRK_LITERAL(""));
}

/* Whether the names that were read are plain strings in rising order, as a node has them. */
static bool has_settled_names(const irk_entry_reader *reader) {
    irk_string previous = {0};
    for (uint32_t i = 0; i < reader->children.count; i += 2) {
        const irk_node *name = irk_resolve(reader->module, reader->children.items[i]);
        if (name->child_count || (i && irk_string_compare(previous, name->bytes) >= 0)) {
            return false;
        }
        previous = name->bytes;
    }
    return true;
}

/* MLIR writes dictionaries sorted, but reads any order. */
static irk_entry decode_dictionary(irk_entry_reader *reader) {
    add_list(reader, add_entry);
    if (!irk_entry_is_ready(reader)) {
        return 0;
    }
    if (has_settled_names(reader)) {
        return finish(reader, IRK_ATTRIBUTE_DICTIONARY);
    }
    irk_module *module = reader->module;
    const irk_entry *children = reader->children.items;
    irk_named_attribute_vector entries = {0};
    irk_attribute dictionary = {0};
    if (irk_vector_resize(module->context, &entries, reader->children.count / 2)) {
        for (size_t i = 0; i < entries.count; i++) {
            entries.items[i] =
                (irk_named_attribute){irk_resolve(module, children[2 * i])->bytes, {children[2 * i + 1]}};
        }
        dictionary = irk_dictionary_attribute(module, entries.items, entries.count);
        expect(reader, irk_attribute_count(module, dictionary) == entries.count,
               "a dictionary has a name twice");
    }
    irk_vector_free(module->context, &entries);
    return dictionary.id;
}

static irk_entry decode_string(irk_entry_reader *reader, bool is_typed) {
    irk_string text = irk_entry_read_string(reader);
    if (is_typed && irk_type_kind(reader->module, add_type(reader)) == IRK_TYPE_NONE) {
        reader->children.count = 0;
    }
    return irk_entry_finish(reader, IRK_ATTRIBUTE_STRING, text);
}

static irk_entry decode_number(irk_entry_reader *reader, irk_entry_kind kind) {
    irk_type type = add_type(reader);
    irk_entry_kind type_kind = irk_type_kind(reader->module, type);
    if (type_kind == IRK_TYPE_TEXT || type_kind == IRK_TYPE_OPAQUE) {
        return 0; /* Only the type's dialect knows its width. */
    }
    bool fits = kind == IRK_ATTRIBUTE_FLOAT ? type_kind == IRK_TYPE_FLOAT
                                            : type_kind == IRK_TYPE_INTEGER || type_kind == IRK_TYPE_INDEX;
    expect(reader, fits, "the type of a number is not a number type of its kind");
    if (!irk_entry_is_ready(reader)) {
        return 0;
    }
    irk_entry_read_bits(reader, irk_type_width(reader->module, type));
    return finish(reader, kind);
}

/* `count` of line, column, end line and end column are given; with three, the third is the end column. */
static irk_entry decode_file_location(irk_entry_reader *reader, bool is_range) {
    add_name(reader);
    uint64_t count = is_range ? irk_read_varint(&reader->cursor) : 2;
    if (count > 4) {
        return irk_entry_refuse(reader, "a range location has more than four numbers");
    }
    uint32_t given[4] = {0};
    for (uint64_t i = 0; i < count; i++) {
        given[i] = (uint32_t)irk_read_varint(&reader->cursor);
    }
    irk_entry_add_number(reader, given[0]);
    irk_entry_add_number(reader, given[1]);
    irk_entry_add_number(reader, given[count == 4 ? 2 : 0]);
    irk_entry_add_number(reader, given[count > 2 ? count - 1 : 1]);
    return finish(reader, IRK_LOCATION_FILE);
}

static irk_entry decode_fused_location(irk_entry_reader *reader, bool has_metadata) {
    irk_entry_add_child(reader, 0);
    add_list(reader, add_location);
    irk_entry metadata = has_metadata ? irk_entry_read_attribute(reader) : 0;
    if (reader->children.count) {
        reader->children.items[0] = metadata;
    }
    return finish(reader, IRK_LOCATION_FUSED);
}

static irk_type add_shaped_type(irk_entry_reader *reader) {
    irk_type type = add_type(reader);
    const irk_node *node = irk_type_node(reader->module, type);
    expect(reader, irk_node_is_shaped(node) || node->kind >= IRK_TYPE_TEXT,
           "the type of elements has no shape");
    return type;
}

static irk_entry decode_dense_resource(irk_entry_reader *reader) {
    add_shaped_type(reader);
    irk_entry_add_number(reader,
                         irk_read_index(&reader->cursor, reader->module->resources.count, "resource"));
    return finish(reader, IRK_ATTRIBUTE_DENSE_RESOURCE);
}

static irk_entry decode_dense_array(irk_entry_reader *reader) {
    irk_type element = add_type(reader);
    uint64_t count = irk_read_varint(&reader->cursor);
    irk_string bytes = irk_read_blob(&reader->cursor);
    size_t element_size = irk_element_size(reader->module, element);
    expect(reader, element_size && count <= UINT32_MAX && count * element_size == bytes.size,
           "the data of a dense array does not fit its type and length");
    irk_entry_add_number(reader, (int64_t)count);
    return irk_entry_finish(reader, IRK_ATTRIBUTE_DENSE_ARRAY, bytes);
}

/* Whether irkit can tell how many bytes the elements of this type take. */
static bool has_known_size(irk_module *module, irk_type type) {
    return (irk_type_kind(module, type) < IRK_TYPE_TEXT || irk_type_shape(module, type)) &&
           irk_type_kind(module, irk_type_element(module, type)) < IRK_TYPE_TEXT;
}

static irk_entry decode_dense_elements(irk_entry_reader *reader) {
    irk_type type = add_shaped_type(reader);
    irk_string bytes = irk_read_blob(&reader->cursor);
    if (!irk_entry_is_ready(reader) || !has_known_size(reader->module, type)) {
        return 0;
    }
    irk_attribute elements = irk_file_may_be_later(&reader->module->file)
                                 ? irk_dense_elements_of_any_release(reader->module, type, bytes)
                                 : irk_dense_elements_attribute(reader->module, type, bytes);
    expect(reader, elements.id != 0, "the data of dense elements does not fit their type");
    return elements.id;
}

static irk_entry decode_dense_strings(irk_entry_reader *reader) {
    irk_type type = add_shaped_type(reader);
    size_t offset = reader->cursor.position;
    int64_t count = irk_read_varint(&reader->cursor) ? 1 : irk_type_element_count(reader->module, type);
    if (!irk_entry_is_ready(reader) || irk_type_kind(reader->module, type) >= IRK_TYPE_TEXT) {
        return 0;
    }
    for (uint32_t left = irk_check_count(&reader->cursor, offset, (uint64_t)count, "strings"); left > 0;
         left--) {
        irk_entry_add_child(reader, irk_string_attribute(reader->module, irk_entry_read_string(reader)).id);
    }
    return finish(reader, IRK_ATTRIBUTE_DENSE_STRINGS);
}

static irk_entry decode_sparse_elements(irk_entry_reader *reader) {
    add_shaped_type(reader);
    const irk_node *indices = add_attribute(reader);
    const irk_node *values = add_attribute(reader);
    if (is_foreign(indices) || is_foreign(values)) {
        return 0;
    }
    expect(reader,
           indices->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
               (values->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS || values->kind == IRK_ATTRIBUTE_DENSE_STRINGS),
           "the indices or values of sparse elements are not dense elements");
    return finish(reader, IRK_ATTRIBUTE_SPARSE_ELEMENTS);
}

irk_entry irk_builtin_decode_attribute(irk_entry_reader *reader) {
    uint64_t code = irk_read_short_varint(&reader->cursor);
    switch (code) {
    case IRK_CODE_ARRAY:
        add_list(reader, add_any);
        return finish(reader, IRK_ATTRIBUTE_ARRAY);
    case IRK_CODE_DICTIONARY:
        return decode_dictionary(reader);
    case IRK_CODE_STRING:
    case IRK_CODE_TYPED_STRING:
        return decode_string(reader, code == IRK_CODE_TYPED_STRING);
    case IRK_CODE_FLAT_SYMBOL_REF:
        add_name(reader);
        return finish(reader, IRK_ATTRIBUTE_SYMBOL_REF);
    case IRK_CODE_SYMBOL_REF:
        add_name(reader);
        add_list(reader, add_nested_name);
        return finish(reader, IRK_ATTRIBUTE_SYMBOL_REF);
    case IRK_CODE_TYPE:
        add_type(reader);
        return finish(reader, IRK_ATTRIBUTE_TYPE);
    case IRK_CODE_UNIT:
        return finish(reader, IRK_ATTRIBUTE_UNIT);
    case IRK_CODE_INTEGER:
        return decode_number(reader, IRK_ATTRIBUTE_INTEGER);
    case IRK_CODE_FLOAT:
        return decode_number(reader, IRK_ATTRIBUTE_FLOAT);
    case IRK_CODE_CALL_SITE_LOCATION:
        add_location(reader);
        add_location(reader);
        return finish(reader, IRK_LOCATION_CALL_SITE);
    case IRK_CODE_FILE_LOCATION:
    case IRK_CODE_RANGE_LOCATION:
        return decode_file_location(reader, code == IRK_CODE_RANGE_LOCATION);
    case IRK_CODE_FUSED_LOCATION:
    case IRK_CODE_FUSED_LOCATION_WITH_METADATA:
        return decode_fused_location(reader, code == IRK_CODE_FUSED_LOCATION_WITH_METADATA);
    case IRK_CODE_NAME_LOCATION:
        add_name(reader);
        add_location(reader);
        return finish(reader, IRK_LOCATION_NAME);
    case IRK_CODE_UNKNOWN_LOCATION:
        return finish(reader, IRK_LOCATION_UNKNOWN);
    case IRK_CODE_DENSE_RESOURCE:
        return decode_dense_resource(reader);
    case IRK_CODE_DENSE_ARRAY:
        return decode_dense_array(reader);
    case IRK_CODE_DENSE_ELEMENTS:
        return decode_dense_elements(reader);
    case IRK_CODE_DENSE_STRINGS:
        return decode_dense_strings(reader);
    case IRK_CODE_SPARSE_ELEMENTS:
        return decode_sparse_elements(reader);
    case IRK_CODE_DISTINCT:
        add_attribute(reader);
        return finish(reader, IRK_ATTRIBUTE_DISTINCT);
    case IRK_CODE_AFFINE_MAP:
        return irk_file_may_be_later(&reader->module->file) ? irk_builtin_decode_affine_map(reader) : 0;
    default:
        return 0; /* Of a later release. */
    }
}
