/* The layout of a module. The tables of the file it was read from are its tables: they are never changed, and
 * what is new lives beside them until the writer numbers it. */
#ifndef IRK_IR_ENTRIES_MODULE_H
#define IRK_IR_ENTRIES_MODULE_H

#include "ir/support/context.h"
#include "ir/support/cursor.h"
#include "ir/support/lanes.h"
#include "ir/support/map.h"
#include "ir/support/registry.h"
#include "ir/support/release.h"
#include "irkit/ir.h"
#include "irkit/resource.h"

typedef struct {
    irk_string name;
    uint32_t name_index;
    bool has_version;
    irk_string version; /* Only the dialect can read it. */
} irk_file_dialect;

typedef struct {
    uint32_t dialect;
    uint32_t name_index;
    const irk_op_kind *kind;
} irk_file_op_name;

/* Where an attribute or a type starts. It ends where the next one starts. */
typedef struct {
    uint64_t offset : 47;
    uint64_t dialect : 16;
    uint64_t is_binary : 1;
} irk_file_entry;

/* All empty in a module that was not read from bytecode. */
typedef struct {
    const uint8_t *data;
    size_t size;
    irk_provenance provenance;
    /* Of the encodings that differ between its candidate releases, the releases of those that it has. */
    _Atomic(irk_releases) encodings_seen;
    IRK_VECTOR(irk_string) strings;
    IRK_VECTOR(irk_file_dialect) dialects;
    IRK_VECTOR(irk_file_op_name) op_names;

    uint32_t attribute_count;
    uint32_t type_count;
    irk_file_entry *entries;       /* The attributes, the types, and one that marks the end. */
    _Atomic(uint32_t) *decoded;    /* For each entry its node's id, or 0. */
    _Atomic(uint8_t) *plain_kinds; /* For each attribute, or NULL; see bytecode/read/entries.h. */
    irk_string entry_groups;       /* The encoded form of `entries`, for the writer to copy. */
    size_t attribute_groups_size;

    IRK_VECTOR(irk_string) blobs;     /* Properties. */
    _Atomic(uint64_t) *decoded_blobs; /* For each blob the layout it was last read with, and the result. */
} irk_file;

typedef IRK_VECTOR(irk_resource) irk_resource_vector;

/* A file, line and column that needs no node until somebody asks for one. */
typedef struct {
    irk_attribute file;
    uint32_t line;
    uint32_t column;
} irk_source_location;

/* What a thread adds to a module without waiting for others. */
typedef struct {
    char padding[IRK_CACHE_LINE_SIZE];
    pthread_mutex_t lock; /* Taken after the module's. */
    irk_arena arena;
    /* The rows of `nodes` that it may fill. Each comes with the promise of a slot in `node_table`. */
    uint32_t next_node;
    uint32_t end_node;
    uint32_t unused_slot_count;
} irk_module_lane;

/* Nodes that are asked for all the time. */
typedef enum {
    IRK_COMMON_UNKNOWN_LOCATION,
    IRK_COMMON_UNIT,
    IRK_COMMON_INDEX,
    IRK_COMMON_I1, /* These go up by 32 bits. */
    IRK_COMMON_I32,
    IRK_COMMON_I64,
    IRK_COMMON_NODE_COUNT,
} irk_common_node;

struct irk_module {
    irk_context *context;
    const char *name;
    irk_string producer;
    uint32_t format;
    irk_provenance provenance;
    uint32_t serial; /* Unique in the context. */
    irk_file file;
    void *owned_input; /* The file that irk_module_open read, or the decompressed one. */
    bool was_compressed;
    irk_string envelope;  /* JAX's flatbuffer, if the module came in one. It is written into it again. */
    irk_module *gradient; /* The next module in that flatbuffer, which this one owns. */
    const irk_module *original; /* Set in a copy, which borrows from it; see ir/ops/copy.h. */
    bool is_quiet; /* What is wrong with its ops is not reported, as in a copy to try something on. */
    /* Set while the module is edited in another form than it is stored in. It gives a copy in that form,
     * which the writer takes in its place; or NULL, after an error. */
    irk_module *(*stored_form)(irk_module *module);
    irk_string stored_version; /* For `stored_form`. */
    irk_status (*load_body)(irk_body *body);
    irk_body *top;
    struct irk_schedule_log *schedule_log; /* Optional; see irkit/amdgpu.h. */
    struct irk_raised *raised;             /* Set while the module is raised to the newest release. */
    void (*forget_raised)(irk_module *module);

    irk_resource_vector resources; /* Of dialects; a resource handle is a position here. */
    irk_resource_vector external_resources;
    irk_string_map resource_keys; /* See ir/entries/resource.c. It covers the first `keyed_resource_count`. */
    uint32_t keyed_resource_count;
    IRK_VECTOR(irk_source_location) source_locations;
    /* Something was removed whose names and weights should not be written. The writer then drops unused
     * entries where it has the codecs to, and otherwise warns. */
    bool drops_unused_entries;
    bool hides_removed; /* Where that is not possible, it refuses. */
    bool is_recast;     /* Its ops were made over, so that the tables are of little use in another release. */
    bool prefers_binary_entries; /* Only those are stable for its readers, as in a portable artifact. */
    bool tables_changed;         /* The producer or a resource differs from the file's. */

    _Atomic(irk_status) status;
    uint32_t failed_allocations; /* The context's count when the module was created. */

    /* These change under `lock`, but seldom, and may be read without it. */
    irk_registry nodes; /* A row that no lane has filled has the absent node. */
    irk_registry kinds;
    _Atomic(uint32_t) common_nodes[IRK_COMMON_NODE_COUNT]; /* 0 until it is interned. */
    /* Open addressing over pairs of a hash and an id. Any lane's lock keeps it and `nodes` from moving. */
    _Atomic(uint64_t) *node_table;
    uint32_t node_table_size;
    irk_module_lane lanes[IRK_LANE_COUNT];
    char padding[IRK_CACHE_LINE_SIZE];

    /* Guards the rest. */
    pthread_mutex_t lock;
    irk_registry bodies; /* It may be read without the lock. */
    irk_arena arena;     /* For the registries. */
    uint32_t promised_slot_count;
    uint64_t identities_created;
    irk_string_map kinds_by_name;
    irk_map kinds_by_blob;
    irk_map imported_resources;
    irk_map spellings; /* Of structured attributes, as string attributes. */
    struct irk_journal *journal;
};

/* Creates a module of the newest release and format whose top block is empty. NULL if memory ran out. */
irk_module *irk_module_create_empty(irk_context *context, const char *name);

void irk_module_set_producer(irk_module *module, irk_string producer);

/* Makes `status` the module's, unless it has failed already. Returns whether this is the first failure. */
bool irk_module_fail(irk_module *module, irk_status status);

/* Reports damage that was found late and fails the module. Only the first is reported. */
void irk_module_fail_reading(irk_module *module, const irk_read_error *error);

/* Uninitialised bytes, aligned for any type, that live as long as the module. NULL if memory ran out. */
void *irk_module_allocate(irk_module *module, size_t size);

/* Returns a NUL-terminated copy that lives as long as the module; its data is NULL if memory ran out. */
irk_string irk_module_keep_string(irk_module *module, irk_string string);

/* The release to encode for. */
static inline uint32_t irk_module_likely_release(const irk_module *module) {
    return irk_likely_of(module->provenance.candidates);
}

/* That release, and the newest one if its rows stand in for some of that one's. */
static inline irk_releases irk_module_likely_rows(const irk_module *module) {
    uint32_t likely = irk_module_likely_release(module);
    return IRK_RELEASE(likely) | IRK_RELEASE(IRK_MIN(likely, (uint32_t)IRK_NEWEST_RELEASE));
}

/* Whether builtin entries may have the forms that came after the newest release. */
static inline bool irk_file_may_be_later(const irk_file *file) {
    return !file->provenance.exact || file->provenance.exact > IRK_NEWEST_RELEASE;
}

/* A cursor over `bytes`, which lie in the module's file. */
static inline irk_cursor irk_file_cursor(const irk_file *file, irk_string bytes, irk_read_error *error) {
    size_t start = (size_t)((const uint8_t *)bytes.data - file->data);
    error->status = IRK_OK;
    return (irk_cursor){file->data, start, start + bytes.size, error};
}

#endif
