/* Entries: attributes, types and locations in their one decoded form.
 *
 * An entry id names a row of the file's tables, a source location or a node. Whatever it names resolves to a
 * node, and nodes are interned, so two entries are equal exactly if they resolve to the same node. */
#ifndef IRK_IR_ENTRIES_ENTRY_H
#define IRK_IR_ENTRIES_ENTRY_H

#include "ir/entries/definition.h"
#include "ir/entries/module.h"
#include "ir/support/compiler.h"

/* The id inside an irk_attribute or an irk_type: a table in the top two bits, and a row counted from 1. */
typedef uint32_t irk_entry;

typedef enum {
    IRK_FILE_ATTRIBUTES,
    IRK_FILE_TYPES,
    IRK_NODES,
    IRK_SOURCE_LOCATIONS,
} irk_entry_table;

static inline irk_entry irk_entry_in(irk_entry_table table, uint32_t row) {
    return (uint32_t)table << 30U | (row + 1);
}

static inline irk_entry_table irk_entry_table_of(irk_entry entry) {
    return (irk_entry_table)(entry >> 30U);
}

static inline uint32_t irk_entry_row(irk_entry entry) {
    return (entry & IRK_MAX_TABLE_SIZE) - 1;
}

/* Where an entry of the file stands in `entries` and `decoded`. */
static inline uint32_t irk_file_entry_row(const irk_file *file, irk_entry entry) {
    return irk_entry_row(entry) + (irk_entry_table_of(entry) == IRK_FILE_TYPES ? file->attribute_count : 0);
}

static inline irk_entry irk_file_entry_at(const irk_file *file, uint32_t row) {
    return row < file->attribute_count ? irk_entry_in(IRK_FILE_ATTRIBUTES, row)
                                       : irk_entry_in(IRK_FILE_TYPES, row - file->attribute_count);
}

/* What a node or anything inside it holds, so that searches can pass over most nodes. */
enum {
    IRK_HOLDS_SYMBOL = 1U << 0U,
    IRK_HOLDS_DISTINCT = 1U << 1U,
    IRK_HOLDS_RESOURCE = 1U << 2U,
    IRK_HOLDS_FILE_LOCATION = 1U << 3U,
    IRK_HOLDS_OPAQUE = 1U << 4U,
    IRK_HOLDS_FOREIGN = 1U << 5U, /* An attribute or a type of another dialect than builtin. */
    IRK_HOLDS_RECENT = 1U << 6U,  /* A builtin one that some release lacks, and has nothing to write for. */
};

/* Kinds of node that are parts of something, and never an attribute of the program. */
enum {
    IRK_LIST = 30,       /* A parameter that is a list. */
    IRK_PROPERTIES = 31, /* The slots of an op. */
};

/* What each kind keeps; `?` marks a child that may be 0.
 *
 *   kind                 children                      numbers                      bytes
 *   ARRAY, TUPLE         the elements
 *   DICTIONARY           name, value, ... by name
 *   STRING               its type, if it has one                                    the string
 *   SYMBOL_REF           a string for each name
 *   ATTRIBUTE_TYPE       the type
 *   INTEGER, FLOAT       type                          the bits, low word first,
 *                                                      without leading zero words
 *   DENSE_ARRAY          element type                  count                        the elements
 *   DENSE_ELEMENTS       type                                                       all elements, or one
 *   DENSE_STRINGS        type, all strings or one
 *   DENSE_RESOURCE       type                          resource
 *   SPARSE_ELEMENTS      type, indices, values
 *   DISTINCT             the attribute
 *   AFFINE_MAP, INTEGER_SET, STRIDED_LAYOUT            see ir/entries/affine.h              the spelling
 *   *_TEXT, *_RECORD     a parameter? for each in
 *     with a definition    it; see ir/entries/parameters.h
 *   *_TEXT without one   the parts found in it         start and size of each part  the spelling
 *   *_OPAQUE                                                                        the encoding
 *   LOCATION_FILE        file name                     line, column, end line, end column
 *   LOCATION_NAME        name, location
 *   LOCATION_CALL_SITE   callee, caller
 *   LOCATION_FUSED       metadata?, the locations
 *   TYPE_INTEGER                                       width, irk_signedness
 *   TYPE_FLOAT                                         irk_float_format             the spelling
 *   COMPLEX              element
 *   FUNCTION             inputs, results               input count
 *   VECTOR               element                       shape                        a byte for each dimension
 *                                                                                   if any is scalable
 *   (UNRANKED_)TENSOR    element, encoding?            shape
 *   (UNRANKED_)MEMREF    element, layout?, space?      shape
 *   LIST                 the elements, or              the elements
 *   PROPERTIES           a slot? for each in the row
 *
 * A ranked memref always has a layout, as in the file. */
typedef struct {
    uint8_t kind;
    uint8_t holds;
    uint16_t depth;
    irk_entry id;
    _Atomic(irk_entry) origin;       /* The first file entry known to decode to this node, or 0. */
    _Atomic(irk_entry) first_parent; /* Of the nodes whose youngest child this is; see intern.c. */

    uint32_t child_count;
    uint32_t number_count;
    uint64_t identity; /* Not 0 in a node that equals no other with the same content. */
    const irk_entry_definition
        *definition; /* Of a structured attribute or type of a dialect; otherwise NULL. */
    const irk_entry *children;
    const int64_t *numbers;
    irk_string bytes;
} irk_node;

/* Returns the id of the node with the kind, definition, identity, children, numbers and bytes of `key`, which
 * are copied if it is new. Children may be any entries. Returns 0 if memory ran out or the nesting is too
 * deep. */
irk_entry irk_intern(irk_module *module, const irk_node *key);

/* The same for the key of a common node. */
static inline irk_entry irk_intern_common(irk_module *module, irk_common_node which, const irk_node *key) {
    irk_entry entry = atomic_load(&module->common_nodes[which]);
    if (!entry) {
        entry = irk_intern(module, key);
        atomic_store(&module->common_nodes[which], entry);
    }
    return entry;
}

/* An identity that no node of the module has yet. */
uint64_t irk_new_identity(irk_module *module);

/* The node of the kind IRK_ABSENT. Its first few children and numbers read as 0. */
extern const irk_node irk_absent_node;

const irk_node *irk_resolve_slowly(irk_module *module, irk_entry entry);

/* Decodes the entry if that has not happened yet. None, a damaged entry and an id that names nothing give the
 * absent node. A node lives as long as its module. The test for each table is also the test of its bounds. */
IRK_ALWAYS_INLINE const irk_node *irk_resolve(irk_module *module, irk_entry entry) {
    if (!entry) {
        return &irk_absent_node;
    }
    const irk_file *file = &module->file;
    irk_entry node = entry;
    if (entry < irk_entry_in(IRK_NODES, 0)) {
        uint32_t type_row = entry - irk_entry_in(IRK_FILE_TYPES, 0);
        if (type_row < file->type_count) {
            node =
                atomic_load_explicit(&file->decoded[file->attribute_count + type_row], memory_order_acquire);
        } else if (entry <= file->attribute_count) {
            node = atomic_load_explicit(&file->decoded[entry - 1], memory_order_acquire);
        }
    }
    uint32_t row = node - irk_entry_in(IRK_NODES, 0);
    if (IRK_UNLIKELY(row >= irk_registry_count(&module->nodes))) {
        return irk_resolve_slowly(module, entry);
    }
    return irk_registry_get(&module->nodes, row);
}

/* Asks for the memory of an entry that is a node, with its first parts. */
static inline void irk_prefetch_node(const irk_module *module, irk_entry entry) {
    uint32_t row = entry - irk_entry_in(IRK_NODES, 0);
    if (row < irk_registry_count(&module->nodes)) {
        const irk_node *node = irk_registry_get(&module->nodes, row);
        irk_prefetch(node);
        irk_prefetch(node + 1);
    }
}

/* Whether an id from outside names a type, an attribute, or what may stand for a location. These decode no
 * builtin entry of the file. */
bool irk_is_type(irk_module *module, irk_type type);
bool irk_is_attribute(irk_module *module, irk_attribute attribute);
bool irk_is_location(irk_module *module, irk_attribute location);

static inline const irk_node *irk_attribute_node(irk_module *module, irk_attribute attribute) {
    return irk_resolve(module, attribute.id);
}

static inline const irk_node *irk_type_node(irk_module *module, irk_type type) {
    return irk_resolve(module, type.id);
}

/* The three give none for a position out of range. */
static inline irk_attribute irk_node_attribute(const irk_node *node, uint32_t position) {
    return (irk_attribute){position < node->child_count ? node->children[position] : 0};
}

static inline irk_type irk_node_type(const irk_node *node, uint32_t position) {
    return (irk_type){irk_node_attribute(node, position).id};
}

static inline const irk_node *irk_node_child(irk_module *module, const irk_node *node, uint32_t position) {
    return irk_attribute_node(module, irk_node_attribute(node, position));
}

/* A child of a node of this kind; none for any other. */
static inline irk_attribute irk_child_if(const irk_node *node, irk_entry_kind kind, uint32_t position) {
    return node->kind == kind ? irk_node_attribute(node, position) : (irk_attribute){0};
}

static inline bool irk_node_is_type(const irk_node *node) {
    return node->kind >= IRK_TYPE_INTEGER;
}

static inline bool irk_node_is_location(const irk_node *node) {
    return node->kind >= IRK_LOCATION_UNKNOWN && node->kind <= IRK_LOCATION_FUSED;
}

static inline bool irk_node_is_attribute(const irk_node *node) {
    return node->kind != IRK_ABSENT && node->kind != IRK_LIST && node->kind != IRK_PROPERTIES &&
           !irk_node_is_type(node);
}

/* Whether the node is a type or attribute of another dialect than builtin. */
static inline bool irk_node_is_foreign(const irk_node *node) {
    return node->kind >= IRK_TYPE_TEXT ||
           (node->kind >= IRK_ATTRIBUTE_TEXT && node->kind <= IRK_ATTRIBUTE_OPAQUE);
}

/* Whether all releases, and all versions of all dialects, can hold the node. */
static inline bool irk_node_is_timeless(const irk_node *node) {
    return !(node->holds & (IRK_HOLDS_FOREIGN | IRK_HOLDS_RECENT));
}

/* Whether irkit knows the node by its spelling alone. */
static inline bool irk_node_is_text(const irk_node *node) {
    return (node->kind == IRK_ATTRIBUTE_TEXT || node->kind == IRK_TYPE_TEXT) && !node->definition;
}

static inline bool irk_node_is_opaque(const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_OPAQUE || node->kind == IRK_TYPE_OPAQUE;
}

/* Of a text node: the spelling of a part, and what stands between it and the one before. The part at
 * `child_count` stands for the end. */
static inline irk_string irk_text_of_part(const irk_node *node, uint32_t position) {
    return (irk_string){node->bytes.data + node->numbers[2 * position],
                        (size_t)node->numbers[(2 * position) + 1]};
}

static inline irk_string irk_text_before_part(const irk_node *node, uint32_t position) {
    size_t start =
        position ? (size_t)(node->numbers[(2 * position) - 2] + node->numbers[(2 * position) - 1]) : 0;
    size_t end = position < node->child_count ? (size_t)node->numbers[2 * position] : node->bytes.size;
    return (irk_string){node->bytes.data + start, end - start};
}

/* The dialect that the node belongs to. */
irk_string irk_node_dialect(irk_module *module, const irk_node *node);

typedef IRK_VECTOR(irk_attribute) irk_attribute_vector;
typedef struct irk_type_vector IRK_VECTOR_FIELDS(irk_type) irk_type_vector;
typedef IRK_VECTOR(irk_named_attribute) irk_named_attribute_vector;

/* What follows the dialect in the name of a foreign node; empty if that cannot be told. */
irk_string irk_node_mnemonic(const irk_node *node);

#endif
