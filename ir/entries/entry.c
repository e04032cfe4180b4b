/* Interning, and with it equality. */
#include "ir/entries/entry.h"

#include "ir/support/characters.h"
#include "ir/support/diagnostic.h"

enum {
    FIRST_TABLE_SIZE = 256,
    /* Hashing all of a large constant would read weights that nobody asked for. */
    HASHED_END_SIZE = 512,
    LOCAL_CHILD_COUNT = 32,
};

static uint64_t hash_bytes(irk_string bytes) {
    if (bytes.size <= 2 * (size_t)HASHED_END_SIZE) {
        return irk_hash_string(bytes);
    }
    uint64_t head = irk_hash_string((irk_string){bytes.data, HASHED_END_SIZE});
    uint64_t tail = irk_hash_string(irk_string_drop(bytes, bytes.size - HASHED_END_SIZE));
    return irk_hash_mix(head + bytes.size, tail);
}

static uint32_t hash_node(const irk_node *node) {
    uint64_t hash = irk_hash_mix(node->kind + (uintptr_t)node->definition, node->identity << 8U);
    for (uint32_t i = 0; i < node->child_count; i++) {
        hash = irk_hash_mix(hash, node->children[i]);
    }
    for (uint32_t i = 0; i < node->number_count; i++) {
        hash = irk_hash_mix(hash, (uint64_t)node->numbers[i]);
    }
    return (uint32_t)irk_hash_mix(hash, node->bytes.size ? hash_bytes(node->bytes) : 0);
}

static bool same_bytes(const void *left, const void *right, size_t size) {
    return !size || left == right || memcmp(left, right, size) == 0;
}

static bool same_content(const irk_node *left, const irk_node *right) {
    return left->kind == right->kind && left->definition == right->definition &&
           left->identity == right->identity && left->child_count == right->child_count &&
           left->number_count == right->number_count && left->bytes.size == right->bytes.size &&
           same_bytes(left->children, right->children, left->child_count * sizeof *left->children) &&
           same_bytes(left->numbers, right->numbers, left->number_count * sizeof *left->numbers) &&
           same_bytes(left->bytes.data, right->bytes.data, left->bytes.size);
}

static unsigned held_by_itself(const irk_node *node) {
    switch (node->kind) {
    case IRK_ATTRIBUTE_SYMBOL_REF:
        return IRK_HOLDS_SYMBOL;
    case IRK_ATTRIBUTE_DISTINCT:
        return IRK_HOLDS_DISTINCT;
    case IRK_ATTRIBUTE_DENSE_RESOURCE:
        return IRK_HOLDS_RESOURCE;
    case IRK_LOCATION_FILE:
        return IRK_HOLDS_FILE_LOCATION;
    case IRK_ATTRIBUTE_OPAQUE:
    case IRK_TYPE_OPAQUE:
        return IRK_HOLDS_OPAQUE | IRK_HOLDS_FOREIGN;
    default:
        return irk_node_is_foreign(node) ? IRK_HOLDS_FOREIGN : 0;
    }
}

static bool grow_table(irk_module *module) {
    size_t size = module->node_table_size ? 2 * (size_t)module->node_table_size : FIRST_TABLE_SIZE;
    uint64_t *table = irk_allocate(module->context, size, sizeof *table);
    if (!table) {
        return false;
    }
    for (uint32_t i = 0; i < module->node_table_size; i++) {
        size_t at = (module->node_table[i] >> 32U) & (size - 1);
        while (module->node_table[i] && table[at]) {
            at = (at + 1) & (size - 1);
        }
        table[at] |= module->node_table[i];
    }
    irk_free(module->context, module->node_table);
    module->node_table = table;
    module->node_table_size = (uint32_t)size;
    return true;
}

static bool lies_in_file(const irk_module *module, irk_string bytes) {
    const irk_file *file = module->original ? &module->original->file : &module->file;
    return (uintptr_t)bytes.data - (uintptr_t)file->data < file->size;
}

static void *place_copy(char **next, const void *data, size_t size) {
    void *copy = *next;
    if (size) {
        memcpy(copy, data, size);
    }
    *next += size;
    return copy;
}

static irk_entry add_node(irk_module *module, const irk_node *key) {
    size_t numbers_size = key->number_count * sizeof *key->numbers;
    size_t children_size = key->child_count * sizeof *key->children;
    size_t bytes_size = lies_in_file(module, key->bytes) ? 0 : key->bytes.size;
    size_t size = sizeof *key + numbers_size + children_size + bytes_size;
    irk_node *node = irk_arena_allocate(module->context, &module->arena, size);
    if (!node) {
        return 0;
    }
    char *next = (char *)(node + 1);
    *node = *key;
    node->id = irk_entry_in(IRK_NODES, irk_registry_count(&module->nodes));
    node->holds |= (uint8_t)held_by_itself(key);
    node->numbers = place_copy(&next, key->numbers, numbers_size);
    node->children = place_copy(&next, key->children, children_size);
    if (bytes_size == key->bytes.size) {
        node->bytes.data = place_copy(&next, key->bytes.data, bytes_size);
    }
    return irk_registry_append(module->context, &module->arena, &module->nodes, node) ? node->id : 0;
}

static irk_entry find_or_add_in_table(irk_module *module, const irk_node *key) {
    uint32_t hash = hash_node(key);
    if (module->node_table_count >= module->node_table_size / 2 && !grow_table(module)) {
        return 0;
    }
    for (uint32_t at = hash;; at++) {
        uint64_t *slot = &module->node_table[at & (module->node_table_size - 1)];
        if (!*slot) {
            irk_entry added = add_node(module, key);
            *slot = added ? irk_pair(hash, added) : 0;
            module->node_table_count++;
            return added;
        }
        if (*slot >> 32U == hash && same_content(irk_resolve(module, (irk_entry)*slot), key)) {
            return (irk_entry)*slot;
        }
    }
}

/* A look into a large table misses the cache. But most nodes are the only parent of their youngest child,
 * which was made just before them. So that child keeps its first parent, and only later ones go into the
 * table. */
static irk_entry find_or_add(irk_module *module, const irk_node *key) {
    irk_entry youngest = 0;
    for (uint32_t i = 0; i < key->child_count; i++) {
        youngest = IRK_MAX(youngest, key->children[i]);
    }
    if (!youngest) {
        return find_or_add_in_table(module, key);
    }
    irk_node *child = irk_registry_get(&module->nodes, irk_entry_row(youngest));
    if (!child->first_parent) {
        child->first_parent = add_node(module, key);
        return child->first_parent;
    }
    bool is_first = same_content(irk_registry_get(&module->nodes, irk_entry_row(child->first_parent)), key);
    return is_first ? child->first_parent : find_or_add_in_table(module, key);
}

/* Replaces each child by its node, and sums up what they hold. */
static bool resolve_children(irk_module *module, irk_node *key, irk_entry *resolved) {
    for (uint32_t i = 0; i < key->child_count; i++) {
        const irk_node *child = irk_resolve(module, key->children[i]);
        if (key->children[i] && !child->id) {
            return false;
        }
        resolved[i] = child->id;
        key->holds |= child->holds;
        key->depth = IRK_MAX(key->depth, (uint16_t)(child->depth + (key->kind != IRK_LIST)));
    }
    key->children = resolved;
    if (key->depth > IRK_MAX_ENTRY_DEPTH && irk_module_fail(module, IRK_LIMIT)) {
        irk_error(module->context, IRK_LIMIT, (irk_place){.file = irk_string_of(module->name)},
                  "attributes or types are nested more than %d deep", IRK_MAX_ENTRY_DEPTH);
    }
    return key->depth <= IRK_MAX_ENTRY_DEPTH;
}

irk_entry irk_intern(irk_module *module, const irk_node *key) {
    irk_node wanted = {.kind = key->kind,
                       .definition = key->definition,
                       .identity = key->identity,
                       .children = key->children,
                       .child_count = key->child_count,
                       .numbers = key->numbers,
                       .number_count = key->number_count,
                       .bytes = key->bytes};
    irk_entry local[LOCAL_CHILD_COUNT];
    irk_entry *resolved = local;
    if (key->child_count > LOCAL_CHILD_COUNT) {
        resolved = irk_reallocate(module->context, NULL, key->child_count, sizeof *resolved);
    }
    irk_entry entry = 0;
    if (resolved && resolve_children(module, &wanted, resolved)) {
        pthread_mutex_lock(&module->lock);
        entry = find_or_add(module, &wanted);
        pthread_mutex_unlock(&module->lock);
    }
    if (resolved != local) {
        irk_free(module->context, resolved);
    }
    return entry;
}

uint64_t irk_new_identity(irk_module *module) {
    pthread_mutex_lock(&module->lock);
    uint64_t count = ++module->identities_created;
    pthread_mutex_unlock(&module->lock);
    return count + UINT32_MAX; /* An entry of the file has its id as its identity. */
}

/* What follows the sigil of `#dialect.mnemonic...` or `#dialect<mnemonic...>`, up to the end of the dialect.
 */
static irk_string dialect_of_text(irk_string text) {
    if (!irk_string_starts_with(text, "#") && !irk_string_starts_with(text, "!")) {
        return IRK_LITERAL("");
    }
    irk_string name = irk_between(text.data + 1, irk_suffix_end(text.data, irk_string_end(text)));
    return irk_string_split(&name, '.');
}

irk_string irk_node_dialect(irk_module *module, const irk_node *node) {
    if (node->definition) {
        return node->definition->dialect;
    }
    if (irk_node_is_opaque(node)) {
        const irk_file *file = &module->file;
        return file->dialects
            .items[file->entries[irk_file_entry_row(file, (irk_entry)node->identity)].dialect]
            .name;
    }
    irk_string dialect = dialect_of_text(irk_node_is_text(node) ? node->bytes : IRK_LITERAL(""));
    return dialect.size ? dialect : IRK_LITERAL("builtin");
}

irk_string irk_node_mnemonic(const irk_node *node) {
    if (!irk_node_is_text(node)) {
        return node->definition ? node->definition->mnemonic : IRK_LITERAL("");
    }
    irk_string rest = irk_string_drop(node->bytes, dialect_of_text(node->bytes).size + 2);
    return irk_between(rest.data, irk_identifier_end(rest.data, irk_string_end(rest)));
}

irk_entry_kind irk_attribute_kind(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    return irk_node_is_attribute(node) ? (irk_entry_kind)node->kind : IRK_ABSENT;
}

irk_entry_kind irk_type_kind(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    return irk_node_is_type(node) ? (irk_entry_kind)node->kind : IRK_ABSENT;
}

static bool entries_equal(irk_module *module, irk_entry left, irk_entry right) {
    return left == right || irk_resolve(module, left) == irk_resolve(module, right);
}

bool irk_attribute_equal(irk_module *module, irk_attribute left, irk_attribute right) {
    return entries_equal(module, left.id, right.id);
}

bool irk_type_equal(irk_module *module, irk_type left, irk_type right) {
    return entries_equal(module, left.id, right.id);
}
