/* Interning, and with it equality. Threads add nodes side by side: each makes them in its own lane, and puts
 * them where others find them with one exchange. */
#include "ir/entries/entry.h"
#include "ir/support/diagnostic.h"

enum {
    FIRST_TABLE_SIZE = 256,
    /* Rows that a lane gets at a time. */
    LEAST_STOCK = 32,
    MOST_STOCK = 1024,
    /* Hashing all of a large constant would read weights that nobody asked for. */
    HASHED_END_SIZE = 512,
    LOCAL_CHILD_COUNT = 32,
    NEIGHBOUR_COUNT = 4,
};

static bool is_large(irk_string bytes) {
    return bytes.size > 2 * (size_t)HASHED_END_SIZE;
}

static uint64_t hash_bytes(irk_string bytes) {
    if (!is_large(bytes)) {
        return irk_hash_string(bytes);
    }
    uint64_t head = irk_hash_string((irk_string){bytes.data, HASHED_END_SIZE});
    uint64_t tail = irk_hash_string(irk_string_drop(bytes, bytes.size - HASHED_END_SIZE));
    return irk_hash_mix(head + bytes.size, tail);
}

/* Lines, sizes and constants come in runs. So four that differ in the low bits of their first number get
 * neighbouring slots, and cost one miss of the cache. */
static uint32_t hash_node(const irk_node *node) {
    uint64_t hash = irk_hash_mix(node->kind + (uintptr_t)node->definition, node->identity << 8U);
    for (uint32_t i = 0; i < node->child_count; i++) {
        hash = irk_hash_mix(hash, node->children[i]);
    }
    uint64_t first = node->number_count ? (uint64_t)node->numbers[0] : 0;
    hash = irk_hash_mix(hash, first / NEIGHBOUR_COUNT);
    for (uint32_t i = 1; i < node->number_count; i++) {
        bool is_end_line = node->kind == IRK_LOCATION_FILE && i == 2;
        hash = irk_hash_mix(hash, (uint64_t)node->numbers[i] - (is_end_line ? first : 0));
    }
    return (uint32_t)(irk_hash_mix(hash, node->bytes.size ? hash_bytes(node->bytes) : 0) ^
                      (first % NEIGHBOUR_COUNT));
}

/* Nodes have few parts, for which loops are quicker than calls. */
static inline bool same_content(const irk_node *left, const irk_node *right) {
    bool is_same = left->kind == right->kind && left->child_count == right->child_count &&
                   left->number_count == right->number_count && left->definition == right->definition &&
                   left->identity == right->identity && left->bytes.size == right->bytes.size;
    for (uint32_t i = 0; is_same && i < left->number_count; i++) {
        is_same = left->numbers[i] == right->numbers[i];
    }
    for (uint32_t i = 0; is_same && i < left->child_count; i++) {
        is_same = left->children[i] == right->children[i];
    }
    return is_same && (!left->bytes.size || left->bytes.data == right->bytes.data ||
                       memcmp(left->bytes.data, right->bytes.data, left->bytes.size) == 0);
}

static unsigned held_by_itself(const irk_node *node) {
    switch (node->kind) {
    case IRK_ATTRIBUTE_SYMBOL_REF:
        return IRK_HOLDS_SYMBOL;
    case IRK_ATTRIBUTE_DISTINCT:
        return IRK_HOLDS_DISTINCT | IRK_HOLDS_RECENT;
    case IRK_TYPE_FLOAT:
        return node->numbers[0] > IRK_F128 ? IRK_HOLDS_RECENT : 0;
    case IRK_TYPE_VECTOR:
        return node->bytes.size ? IRK_HOLDS_RECENT : 0;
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
        uint64_t slot = atomic_load_explicit(&module->node_table[i], memory_order_relaxed);
        size_t at = (slot >> 32U) & (size - 1);
        while (slot && table[at]) {
            at = (at + 1) & (size - 1);
        }
        table[at] |= slot;
    }
    irk_free(module->context, (void *)module->node_table);
    module->node_table = (_Atomic(uint64_t) *)table;
    module->node_table_size = (uint32_t)size;
    return true;
}

static bool is_table_crowded(const irk_module *module, uint32_t extra) {
    return module->promised_slot_count + extra > module->node_table_size / 2;
}

static bool give_stock(irk_module *module, irk_module_lane *lane, uint32_t count) {
    uint32_t first = irk_registry_count(&module->nodes);
    if ((is_table_crowded(module, count) && !grow_table(module)) ||
        !irk_registry_fill(module->context, &module->arena, &module->nodes, (void *)&irk_absent_node,
                           count)) {
        return false;
    }
    module->promised_slot_count += count - lane->unused_slot_count;
    lane->unused_slot_count = count;
    lane->next_node = first;
    lane->end_node = first + count;
    return true;
}

/* Gives the lane more rows. If that moves what all lanes work on, they all have to wait. */
IRK_SELDOM bool restock(irk_module *module, irk_module_lane *lane) {
    pthread_mutex_lock(&module->lock);
    uint32_t row_count = irk_registry_count(&module->nodes);
    uint32_t count =
        IRK_MIN(IRK_MAX(module->node_table_size / 8, (uint32_t)LEAST_STOCK), (uint32_t)MOST_STOCK);
    bool stops_all = is_table_crowded(module, count) || row_count + count > module->nodes.capacity;
    irk_module_lane *first = stops_all ? module->lanes : lane;
    irk_module_lane *end = first + (stops_all ? IRK_LANE_COUNT : 1);
    for (irk_module_lane *stopped = first; stopped < end; stopped++) {
        pthread_mutex_lock(&stopped->lock);
    }
    bool has_stock = lane->next_node < lane->end_node || give_stock(module, lane, count);
    for (irk_module_lane *stopped = first; stopped < end; stopped++) {
        pthread_mutex_unlock(&stopped->lock);
    }
    pthread_mutex_unlock(&module->lock);
    return has_stock;
}

/* Locks the thread's lane once it has a row to fill. NULL if memory ran out. */
IRK_ALWAYS_INLINE irk_module_lane *enter_lane(irk_module *module) {
    irk_module_lane *lane = &module->lanes[irk_current_lane];
    do {
        pthread_mutex_lock(&lane->lock);
        if (lane->next_node < lane->end_node) {
            return lane;
        }
        pthread_mutex_unlock(&lane->lock);
    } while (restock(module, lane));
    return NULL;
}

static bool lies_in_file(const irk_module *module, irk_string bytes) {
    const irk_file *file = module->original ? &module->original->file : &module->file;
    return (uintptr_t)bytes.data - (uintptr_t)file->data < file->size;
}

static void *place_copy(char **next, const void *data, size_t size) {
    void *copy = *next;
    if (size == sizeof(uint32_t)) {
        memcpy(copy, data, sizeof(uint32_t)); /* The usual sizes need no call. */
    } else if (size == sizeof(uint64_t)) {
        memcpy(copy, data, sizeof(uint64_t));
    } else if (size) {
        memcpy(copy, data, size);
    }
    *next += size;
    return copy;
}

/* Fills the lane's next row. Only this thread knows the node until it is put into a slot. */
static irk_entry make_node(irk_module *module, irk_module_lane *lane, const irk_node *key) {
    size_t numbers_size = key->number_count * sizeof *key->numbers;
    size_t children_size = key->child_count * sizeof *key->children;
    size_t bytes_size = lies_in_file(module, key->bytes) ? 0 : key->bytes.size;
    size_t size = sizeof *key + numbers_size + children_size + bytes_size;
    irk_node *node = irk_arena_allocate(module->context, &lane->arena, size);
    if (!node) {
        return 0;
    }
    char *next = (char *)(node + 1);
    *node = *key;
    node->id = irk_entry_in(IRK_NODES, lane->next_node);
    node->holds |= (uint8_t)held_by_itself(key);
    node->numbers = place_copy(&next, key->numbers, numbers_size);
    node->children = place_copy(&next, key->children, children_size);
    if (bytes_size == key->bytes.size) {
        node->bytes.data = place_copy(&next, key->bytes.data, bytes_size);
    }
    irk_registry_set(&module->nodes, lane->next_node++, node);
    return node->id;
}

/* For when another thread was quicker to fill the slot. */
static void take_back_node(irk_module *module, irk_module_lane *lane) {
    irk_registry_set(&module->nodes, --lane->next_node, (void *)&irk_absent_node);
}

static irk_node *node_of(irk_module *module, irk_entry id) {
    return irk_registry_get(&module->nodes, irk_entry_row(id));
}

/* Returns 0 if memory ran out. With `has_rival`, it also does if the key is not there but another node has
 * its hash. */
static irk_entry probe_table(irk_module *module, irk_module_lane *lane, const irk_node *key, uint32_t hash,
                             bool *has_rival) {
    for (uint32_t at = hash;; at++) {
        _Atomic(uint64_t) *slot = &module->node_table[at & (module->node_table_size - 1)];
        uint64_t held = atomic_load(slot);
        if (!held) {
            irk_entry made = has_rival && *has_rival ? 0 : make_node(module, lane, key);
            if (!made || atomic_compare_exchange_strong(slot, &held, irk_pair(hash, made))) {
                lane->unused_slot_count -= made != 0;
                return made;
            }
            take_back_node(module, lane);
        }
        if (held >> 32U == hash) {
            if (same_content(node_of(module, (irk_entry)held), key)) {
                return (irk_entry)held;
            }
            if (has_rival) {
                *has_rival = true;
            }
        }
    }
}

static irk_entry find_or_add_by_hash(irk_module *module, const irk_node *key, uint32_t hash,
                                     bool *has_rival) {
    irk_module_lane *lane = enter_lane(module);
    if (!lane) {
        return 0;
    }
    irk_entry entry = probe_table(module, lane, key, hash, has_rival);
    pthread_mutex_unlock(&lane->lock);
    return entry;
}

/* Masks and padded constants may all have the same ends. Only the first stands under the hash of those; the
 * others are hashed whole. */
static irk_entry find_or_add_in_table(irk_module *module, const irk_node *key) {
    uint32_t hash = hash_node(key);
    bool has_rival = false;
    irk_entry entry = find_or_add_by_hash(module, key, hash, is_large(key->bytes) ? &has_rival : NULL);
    if (entry || !has_rival) {
        return entry;
    }
    return find_or_add_by_hash(module, key, (uint32_t)irk_hash_mix(hash, irk_hash_string(key->bytes)), NULL);
}

/* Returns the child's first parent, which is the key's node unless another thread is quicker; 0 if memory ran
 * out. */
static irk_entry offer_parent(irk_module *module, irk_node *child, const irk_node *key, bool *is_taken) {
    irk_module_lane *lane = enter_lane(module);
    if (!lane) {
        return 0;
    }
    irk_entry first = 0;
    irk_entry made = make_node(module, lane, key);
    *is_taken = made && atomic_compare_exchange_strong(&child->first_parent, &first, made);
    if (made && !*is_taken) {
        take_back_node(module, lane);
    }
    pthread_mutex_unlock(&lane->lock);
    return *is_taken ? made : first;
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
    irk_node *child = node_of(module, youngest);
    bool is_new = false;
    irk_entry first = atomic_load(&child->first_parent);
    first = first ? first : offer_parent(module, child, key, &is_new);
    return is_new || !first || same_content(node_of(module, first), key) ? first
                                                                         : find_or_add_in_table(module, key);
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
        entry = find_or_add(module, &wanted);
    }
    if (resolved != local) {
        irk_free(module->context, resolved);
    }
    return entry;
}
