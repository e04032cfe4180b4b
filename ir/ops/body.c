#include "ir/ops/body.h"

#include "ir/support/local_room.h"

enum {
    LOCAL_OP_COUNT = 512,
    LOCAL_BLOCK_COUNT = 64,
    /* A larger array gets a block of its own, so that it leaves no gap when it grows. */
    LARGEST_PACKED = 1024,
    /* Fewer bodies either stay in the cache, or are long enough to be read ahead without being asked for. */
    LEAST_PREFETCHED_BODY_COUNT = 64,
    MOST_PREFETCHED_SIZE = 1 << 15,
};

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
    irk_body *body = irk_module_allocate(module, sizeof *body);
    if (!body) {
        return NULL;
    }
    *body = (irk_body){
        .module = module,
        .owner = owner,
        .rows = empty_rows(),
        .is_loaded = true,
        .load_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    pthread_mutex_lock(&module->lock);
    body->index = irk_registry_count(&module->bodies);
    bool is_listed = irk_registry_append(module->context, &module->arena, &module->bodies, body);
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

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of fields and types. */
/* The arrays that every body has, each with the type of its rows, how many the stack has room for while it is
 * read, and how many a new body starts with. */
#define READ_ARRAYS(X)                                                                                       \
    X(ops, irk_op_row, LOCAL_OP_COUNT, 6)                                                                    \
    X(values, irk_value_row, 2 * LOCAL_OP_COUNT, 8)                                                          \
    X(operands, uint32_t, 4 * LOCAL_OP_COUNT, 12)                                                            \
    X(structures, irk_structure_row, LOCAL_BLOCK_COUNT, 2)                                                   \
    X(arguments, irk_argument_row, 2 * LOCAL_BLOCK_COUNT, 4)                                                 \
    X(blocks, irk_block_row, LOCAL_BLOCK_COUNT, 2)                                                           \
    X(regions, irk_region_row, LOCAL_BLOCK_COUNT, 2)                                                         \
    X(lists, uint32_t, 4 * LOCAL_BLOCK_COUNT, 4)

typedef struct {
#define DECLARE_ROOM(name, type, capacity, first_capacity) IRK_LOCAL_ROOM(type, capacity) name;
    READ_ARRAYS(DECLARE_ROOM)
} local_rows;

typedef struct {
#define DECLARE_FIRST_ROOM(name, type, capacity, first_capacity) IRK_LOCAL_ROOM(type, first_capacity) name;
    READ_ARRAYS(DECLARE_FIRST_ROOM)
} first_rows;

#define START(name, type, ...)                                                                               \
    rows->name = (__typeof__(rows->name))IRK_VECTOR_IN(local->name);                                         \
    rows->name.items[rows->name.count++] = (type){0};

static void start_locally(irk_body_rows *rows, local_rows *local) {
    READ_ARRAYS(START)
}

void irk_body_give_room(irk_body *body) {
    irk_body_rows *rows = &body->rows;
    first_rows *local = irk_module_allocate(body->module, sizeof *local);
    if (local) {
        READ_ARRAYS(START)
    }
}

static inline void prefetch_array(const void *items, size_t size) {
    for (size_t offset = 0; offset < IRK_MIN(size, (size_t)MOST_PREFETCHED_SIZE);
         offset += IRK_CACHE_LINE_SIZE) {
        irk_prefetch((const char *)items + offset);
    }
}

void irk_body_prefetch(const irk_body *body) {
#define PREFETCH(name, type, ...) prefetch_array(body->rows.name.items, body->rows.name.count * sizeof(type));
    if (irk_registry_count(&body->module->bodies) >= LEAST_PREFETCHED_BODY_COUNT) {
        READ_ARRAYS(PREFETCH)
    }
}

/* What an array takes of the packed block: nothing if it has left its room, or has only row 0. */
static size_t packed_size(const void *items, const void *room, uint32_t count, size_t row_size) {
    return items == room && count > 1 ? (count * row_size + 7) & ~(size_t)7 : 0;
}

static void *pack_array(char **next, const void *items, size_t size) {
    if (!size || !*next) {
        return (void *)&none_row;
    }
    *next += size;
    return memcpy(*next - size, items, size);
}

static bool move_large_arrays(irk_context *context, irk_body_rows *rows, const local_rows *local) {
    bool is_whole = true;
#define MOVE_IF_LARGE(name, type, ...)                                                                       \
    if (rows->name.items == local->name.items && rows->name.count * sizeof(type) > LARGEST_PACKED) {         \
        rows->name.capacity = 0;                                                                             \
        is_whole = is_whole && irk_vector_grow(context, &rows->name, sizeof(type), 0);                       \
    }
    READ_ARRAYS(MOVE_IF_LARGE)
    return is_whole;
}

static bool pack(irk_context *context, irk_body_rows *rows, const local_rows *local) {
#define SIZE_OF(name, type) packed_size(rows->name.items, local->name.items, rows->name.count, sizeof(type))
#define ADD_SIZE(name, type, ...) size += SIZE_OF(name, type);
#define MOVE(name, type, ...)                                                                                \
    if (rows->name.items == local->name.items) {                                                             \
        rows->name.items = pack_array(&next, rows->name.items, SIZE_OF(name, type));                         \
        rows->name.capacity = 0;                                                                             \
    }
    size_t size = 0;
    READ_ARRAYS(ADD_SIZE)
    rows->packed = irk_reallocate(context, NULL, size, 1);
    char *next = rows->packed;
    READ_ARRAYS(MOVE)
    return rows->packed != NULL;
}

bool irk_body_fill_packed(irk_body *body, bool (*read)(void *user), void *user) {
    local_rows local;
    start_locally(&body->rows, &local);
    irk_context *context = body->module->context;
    if (read(user) && move_large_arrays(context, &body->rows, &local) && pack(context, &body->rows, &local)) {
        return true;
    }
    irk_body_rows_free(context, &body->rows);
    return false;
}

static void free_array(irk_context *context, void *items, uint32_t capacity) {
    if (capacity) {
        irk_free(context, items);
    }
}

void irk_body_rows_free(irk_context *context, irk_body_rows *rows) {
#define FREE(name, ...) free_array(context, rows->name.items, rows->name.capacity);
    READ_ARRAYS(FREE)
    free_array(context, rows->use_orders.items, rows->use_orders.capacity);
    free_array(context, rows->uses.items, rows->uses.capacity);
    free_array(context, rows->first_uses.items, rows->first_uses.capacity);
    free_array(context, rows->order.items, rows->order.capacity);
    irk_free(context, rows->packed);
    *rows = empty_rows();
}

/* NOLINTEND(bugprone-macro-parentheses) */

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

/* Row 0 is left alone: it never changes, and may be the shared one. */
static void restore_items(void *items, size_t size, const void *earlier, size_t earlier_size,
                          size_t item_size) {
    if (size > item_size) {
        memcpy(items, earlier, earlier_size);
        memset((char *)items + earlier_size, 0, size - earlier_size);
    }
}

/* Copies an earlier array to the start of the present one, which is no shorter, and exchanges the two. */
#define RESTORE_IN_PLACE(present, restored, field)                                                           \
    do {                                                                                                     \
        size_t item_size = sizeof *(present).field.items;                                                    \
        restore_items((present).field.items, (present).field.count * item_size, (restored).field.items,      \
                      (restored).field.count * item_size, item_size);                                        \
        __typeof__((present).field) spare = (restored).field;                                                \
        (restored).field = (present).field;                                                                  \
        (present).field = spare;                                                                             \
    } while (0)

void irk_body_restore(irk_body *body, const irk_body_rows *earlier) {
    irk_body_rows present = body->rows;
    irk_body_rows restored = earlier ? *earlier : empty_rows();
    uint32_t op_count = restored.ops.count;
    uint32_t region_count = restored.regions.count;
    RESTORE_IN_PLACE(present, restored, ops);
    RESTORE_IN_PLACE(present, restored, values);
    RESTORE_IN_PLACE(present, restored, blocks);
    RESTORE_IN_PLACE(present, restored, regions);
    if (restored.first_uses.count) {
        RESTORE_IN_PLACE(present, restored, first_uses);
    }
    for (uint32_t i = op_count; i < restored.ops.count; i++) {
        restored.ops.items[i].is_erased = true;
    }
    for (uint32_t i = region_count; i < restored.regions.count; i++) {
        restored.regions.items[i].is_undone = true;
    }
    restored.packed = present.packed;
    present.packed = NULL;
    irk_body_rows_free(body->module->context, &present);
    body->rows = restored;
    body->revision++;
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
