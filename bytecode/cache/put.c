/* Stores an artifact: first the chunks that each store lacks, and last the entry that names them. */
#include "bytecode/cache/put.h"

#include "bytecode/cache/chunk.h"
#include "bytecode/cache/chunker.h"
#include "bytecode/cache/directory.h"
#include "bytecode/cache/entry.h"
#include "ir/support/context.h"
#include "ir/support/map.h"

#include <inttypes.h>

typedef struct {
    irk_store *store;
    bool is_taking;
    uint64_t size; /* Of the artifact's objects there, old and new. */
} target;

typedef struct {
    irk_digest name;
    irk_buffer content;
    irk_buffer stored;
} batched_chunk;

struct irk_cache_writer {
    irk_cache *cache;
    uint32_t failed_allocations; /* The context's count at the start. */
    target directory;
    target server;
    irk_chunker chunker;
    irk_chunk_codec codec;
    irk_buffer scratch;

    uint64_t size;
    irk_buffer names;
    irk_map known;    /* The chunks so far. */
    irk_buffer added; /* The names of those that were new to the directory. */
    batched_chunk batch[IRK_BATCH_SIZE];
    size_t batch_count; /* The chunk behind these is being filled. */
};

static irk_cache_writer *create(irk_cache *cache, bool uses_server) {
    irk_context *context = cache->context;
    irk_cache_writer *writer = irk_allocate(context, 1, sizeof *writer);
    if (!writer) {
        return NULL;
    }
    writer->cache = cache;
    writer->failed_allocations = context->failed_allocations;
    writer->directory =
        (target){.store = &cache->directory, .is_taking = cache->directory.protocol && !cache->is_read_only};
    writer->server = (target){.store = &cache->server,
                              .is_taking = uses_server && cache->server.protocol && !cache->is_read_only};
    irk_chunker_start(&writer->chunker);
    writer->codec.context = writer->scratch.context = writer->names.context = writer->added.context = context;
    for (size_t i = 0; i < IRK_BATCH_SIZE; i++) {
        writer->batch[i].content.context = writer->batch[i].stored.context = context;
    }
    return writer;
}

irk_cache_writer *irk_cache_local_writer(irk_cache *cache) {
    return create(cache, false);
}

irk_status irk_cache_writer_create(irk_cache *cache, irk_cache_writer **writer) {
    *writer = create(cache, true);
    return *writer ? IRK_OK : IRK_NO_MEMORY;
}

void irk_cache_writer_destroy(irk_cache_writer *writer) {
    if (!writer) {
        return;
    }
    for (size_t i = 0; i < IRK_BATCH_SIZE; i++) {
        irk_buffer_free(&writer->batch[i].content);
        irk_buffer_free(&writer->batch[i].stored);
    }
    irk_chunk_codec_free(&writer->codec);
    irk_buffer_free(&writer->scratch);
    irk_buffer_free(&writer->names);
    irk_buffer_free(&writer->added);
    irk_map_free(writer->cache->context, &writer->known);
    irk_free(writer->cache->context, writer);
}

static bool has_memory(const irk_cache_writer *writer) {
    return writer->cache->context->failed_allocations == writer->failed_allocations;
}

static bool is_going(const irk_cache_writer *writer) {
    return (writer->directory.is_taking || writer->server.is_taking) && has_memory(writer);
}

/* The directory evicts only once the entry is there, so an artifact that cannot fit costs the others nothing.
 */
static bool keep(irk_cache_writer *writer, target *to, irk_request *requests, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to->size += requests[i].sent.size;
    }
    if (to == &writer->directory && to->size > writer->cache->size_limit) {
        return irk_store_warn(
            to->store, "the artifact is larger than the whole cache of %" PRIu64 " bytes, and is not stored",
            writer->cache->size_limit);
    }
    for (size_t i = 0; to == &writer->directory && i < count && requests[i].kind == IRK_OBJECT_CHUNK; i++) {
        irk_write_digest(&writer->added, requests[i].name);
    }
    return has_memory(writer) && irk_store_keep(to->store, requests, count);
}

/* A chunk that the store has is read, for only so does a put heal damage that no get has met. */
static bool send_batch(irk_cache_writer *writer, target *to) {
    irk_request requests[IRK_BATCH_SIZE];
    for (size_t i = 0; i < writer->batch_count; i++) {
        requests[i] = irk_chunk_request(writer->batch[i].name, &writer->batch[i].stored);
        requests[i].renews = true;
    }
    if (!irk_store_fetch(to->store, requests, writer->batch_count)) {
        return false;
    }
    size_t lacking_count = 0;
    for (size_t i = 0; i < writer->batch_count; i++) {
        batched_chunk *chunk = &writer->batch[i];
        if (requests[i].is_found &&
            irk_chunk_open(&writer->codec, chunk->name, irk_buffer_string(&chunk->stored), &writer->scratch)
                .data) {
            to->size += chunk->stored.size;
        } else {
            requests[i].sent =
                irk_chunk_pack(&writer->codec, irk_buffer_string(&chunk->content), &chunk->stored);
            requests[lacking_count++] = requests[i];
        }
    }
    return keep(writer, to, requests, lacking_count);
}

static void flush(irk_cache_writer *writer) {
    writer->directory.is_taking = writer->directory.is_taking && send_batch(writer, &writer->directory);
    writer->server.is_taking = writer->server.is_taking && send_batch(writer, &writer->server);
    while (writer->batch_count) {
        writer->batch[--writer->batch_count].content.size = 0;
    }
}

static void refuse_size(target *to) {
    to->is_taking =
        to->is_taking && irk_store_warn(to->store, "the artifact has more than %d chunks, and is not stored",
                                        IRK_MAX_CHUNK_COUNT);
}

/* A repeated chunk is named again, but sent only once. A small artifact keeps all of its own, to be stored
 * whole. */
static void end_chunk(irk_cache_writer *writer) {
    batched_chunk *chunk = &writer->batch[writer->batch_count];
    chunk->name = irk_digest_of(irk_buffer_string(&chunk->content));
    irk_write_digest(&writer->names, chunk->name);
    if (writer->names.size / IRK_DIGEST_SIZE > IRK_MAX_CHUNK_COUNT) {
        refuse_size(&writer->directory);
        refuse_size(&writer->server);
    }
    if (writer->size > IRK_MAX_CHUNK_SIZE && irk_map_get(&writer->known, irk_chunk_key(chunk->name))) {
        chunk->content.size = 0;
    } else if (irk_map_set(writer->cache->context, &writer->known, irk_chunk_key(chunk->name), 1) &&
               ++writer->batch_count == IRK_BATCH_SIZE) {
        flush(writer);
    }
}

bool irk_cache_writer_sink(void *user, const void *data, size_t size) {
    irk_cache_writer *writer = user;
    for (irk_string rest = {data, size}; rest.size && is_going(writer);) {
        size_t taken = irk_chunker_advance(&writer->chunker, rest);
        irk_buffer_append(&writer->batch[writer->batch_count].content, rest.data, taken);
        writer->size += taken;
        rest = irk_string_drop(rest, taken);
        if (!writer->chunker.size) {
            end_chunk(writer);
        }
    }
    return is_going(writer);
}

static bool seal_whole(irk_cache_writer *writer, irk_digest name, irk_buffer *entry) {
    irk_buffer *artifact = &writer->batch[0].content;
    for (size_t i = 1; i <= writer->batch_count; i++) {
        irk_buffer_append_string(artifact, irk_buffer_string(&writer->batch[i].content));
    }
    return irk_cache_entry_seal(name, IRK_ENTRY_WHOLE, irk_buffer_string(artifact), entry);
}

/* Others may have evicted what this writer wrote or found a while ago. */
static bool has_all_chunks(irk_cache_writer *writer) {
    const irk_digest *names = (const irk_digest *)writer->names.data;
    for (size_t i = 0; i < writer->names.size / IRK_DIGEST_SIZE; i++) {
        struct stat facts;
        if (!irk_directory_stat(writer->directory.store, IRK_OBJECT_CHUNK, names[i], &facts)) {
            return irk_store_warn(writer->directory.store,
                                  "a chunk was evicted while its artifact was being stored");
        }
    }
    return true;
}

static bool seal_chunked(irk_cache_writer *writer, irk_digest name, irk_buffer *entry) {
    if (writer->chunker.size) {
        end_chunk(writer);
    }
    flush(writer);
    writer->directory.is_taking = writer->directory.is_taking && has_all_chunks(writer);
    return irk_cache_entry_seal(name, IRK_ENTRY_CHUNKED, irk_buffer_string(&writer->names), entry);
}

/* An older entry in the directory would hide the one that the server took. */
static void withdraw_from_directory(irk_cache_writer *writer, irk_digest name) {
    const irk_digest *added = (const irk_digest *)writer->added.data;
    for (size_t i = 0; i < writer->added.size / IRK_DIGEST_SIZE; i++) {
        irk_directory_remove(writer->directory.store, IRK_OBJECT_CHUNK, added[i]);
    }
    if (writer->server.is_taking) {
        irk_directory_remove(writer->directory.store, IRK_OBJECT_ENTRY, name);
    }
}

irk_status irk_cache_writer_commit(irk_cache_writer *writer, irk_string key, bool *is_stored) {
    const irk_cache *cache = writer->cache;
    irk_buffer entry = {.context = cache->context};
    irk_request request = {.kind = IRK_OBJECT_ENTRY, .name = irk_digest_of(key)};
    bool is_sealed = is_going(writer) && (writer->size > IRK_MAX_CHUNK_SIZE ? seal_chunked : seal_whole)(
                                             writer, request.name, &entry);
    request.sent = irk_buffer_string(&entry);
    target *targets[] = {&writer->directory, &writer->server};
    bool is_everywhere = true;
    for (size_t i = 0; i < IRK_COUNT_OF(targets); i++) {
        targets[i]->is_taking = is_sealed && targets[i]->is_taking && keep(writer, targets[i], &request, 1);
        is_everywhere = is_everywhere && (targets[i]->is_taking || !targets[i]->store->protocol);
    }
    if (cache->directory.protocol && !writer->directory.is_taking) {
        withdraw_from_directory(writer, request.name);
    }
    irk_buffer_free(&entry);
    *is_stored = writer->directory.is_taking || writer->server.is_taking;
    if (!has_memory(writer)) {
        return IRK_NO_MEMORY;
    }
    return is_everywhere || cache->is_read_only ? IRK_OK : IRK_IO;
}

irk_status irk_cache_put(irk_cache *cache, irk_string key, irk_string artifact) {
    irk_cache_writer *writer = NULL;
    irk_status status = irk_cache_writer_create(cache, &writer);
    if (status == IRK_OK) {
        irk_cache_writer_sink(writer, artifact.data, artifact.size);
        status = irk_cache_writer_commit(writer, key, &(bool){false});
    }
    irk_cache_writer_destroy(writer);
    return status;
}
