/* Finds an artifact in the directory or on the server, and lets only sound bytes through. */
#include "bytecode/cache/chunk.h"
#include "bytecode/cache/entry.h"
#include "bytecode/cache/put.h"
#include "ir/support/context.h"

enum {
    /* A file system takes even blocks of this size in half the time that it needs for chunks as they come. */
    BLOCK_SIZE = 1 << 18,
};

typedef struct {
    irk_buffer stored;
    irk_buffer decoded;
    irk_string content; /* Its data is NULL until a store has given it. */
} batched_chunk;

typedef struct {
    irk_cache *cache;
    uint32_t failed_allocations; /* The context's count at the start. */
    irk_sink *sink;
    void *user;
    bool has_delivered;
    bool has_sink_failed;
    bool makes_copy; /* The artifact is the server's, and the directory is to have it. */
    irk_cache_writer *copy;
    irk_chunk_codec codec;
    irk_buffer block;
    batched_chunk batch[IRK_BATCH_SIZE];
} lookup;

static irk_status status_of(const lookup *state) {
    if (state->has_sink_failed) {
        return IRK_IO;
    }
    return state->cache->context->failed_allocations == state->failed_allocations ? IRK_OK : IRK_NO_MEMORY;
}

static irk_cache_writer *copy_of(lookup *state) {
    if (state->makes_copy && !state->copy) {
        state->copy = irk_cache_local_writer(state->cache);
    }
    return state->copy;
}

static bool deliver(void *user, const void *data, size_t size) {
    lookup *state = user;
    if (copy_of(state)) {
        irk_cache_writer_sink(state->copy, data, size);
    }
    state->has_delivered = true;
    state->has_sink_failed = !state->sink(state->user, data, size);
    return !state->has_sink_failed;
}

static bool deliver_block(lookup *state) {
    size_t size = state->block.size;
    state->block.size = 0;
    return !size || deliver(state, state->block.data, size);
}

static bool deliver_in_blocks(lookup *state, irk_string content) {
    bool is_going = true;
    while (content.size && is_going) {
        size_t size = IRK_MIN(content.size, BLOCK_SIZE - state->block.size);
        is_going = irk_buffer_sink(&state->block, content.data, size) &&
                   (state->block.size < BLOCK_SIZE || deliver_block(state));
        content = irk_string_drop(content, size);
    }
    return is_going;
}

/* Asks a store for the chunks of the batch that are still lacking. Those that it gives are added to `given`.
 * Returns their count. */
static size_t gather(lookup *state, irk_store *store, const irk_digest *names, size_t count,
                     irk_request *given) {
    size_t asked_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!state->batch[i].content.data) {
            given[asked_count] = irk_chunk_request(names[i], &state->batch[i].stored);
            given[asked_count++].user = &state->batch[i];
        }
    }
    if (!irk_store_fetch(store, given, asked_count)) {
        return 0;
    }
    size_t given_count = 0;
    for (size_t i = 0; i < asked_count; i++) {
        batched_chunk *chunk = given[i].user;
        given[i].sent = irk_buffer_string(&chunk->stored);
        if (given[i].is_found) {
            chunk->content = irk_chunk_open(&state->codec, given[i].name, given[i].sent, &chunk->decoded);
        }
        if (chunk->content.data) {
            given[given_count++] = given[i];
        }
    }
    return given_count;
}

/* Whichever store had the entry, a chunk comes from the nearest one that has it. */
static bool deliver_batch(lookup *state, const irk_digest *names, size_t count) {
    irk_cache *cache = state->cache;
    irk_request given[IRK_BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        state->batch[i].content = (irk_string){0};
    }
    size_t near_count = gather(state, &cache->directory, names, count, given);
    size_t far_count = gather(state, &cache->server, names, count, given);
    if (!state->makes_copy && !cache->is_read_only) {
        irk_store_keep(&cache->directory, given, far_count);
    }
    bool is_going = near_count + far_count == count;
    for (size_t i = 0; i < count && is_going; i++) {
        is_going = deliver_in_blocks(state, state->batch[i].content);
    }
    return is_going;
}

static bool deliver_chunks(lookup *state, const irk_digest *names, size_t count) {
    /* Without a server nothing is gained by waiting, and one chunk stays in the processor's cache. */
    size_t step = state->cache->server.protocol ? IRK_BATCH_SIZE : 1;
    state->block.size = 0;
    bool is_going = true;
    for (size_t at = 0; at < count && is_going; at += step) {
        is_going = deliver_batch(state, names + at, IRK_MIN(step, count - at));
    }
    return is_going && deliver_block(state);
}

static bool accept_entry(lookup *state, irk_store *store, irk_cache_entry_reader *reader) {
    irk_entry_state found = irk_cache_entry_reader_finish(reader);
    if (found == IRK_ENTRY_SOUND &&
        deliver_chunks(state, irk_entry_chunks(reader), irk_entry_chunk_count(reader))) {
        return true;
    }
    if (found != IRK_ENTRY_NEWER && status_of(state) == IRK_OK) {
        char hex[IRK_DIGEST_HEX_SIZE + 1];
        irk_digest_spell(reader->request.name, hex);
        irk_store_warn(store, "the cache entry %s %s, and counts as a miss", hex,
                       found == IRK_ENTRY_SOUND ? "has a chunk that is lost or damaged" : "is damaged");
    }
    return false;
}

static bool look_in(lookup *state, irk_store *store, irk_digest name) {
    irk_cache_entry_reader reader;
    irk_cache_entry_reader_start(&reader, state->cache->context, name, deliver, state);
    reader.request.renews = !state->cache->is_read_only;
    bool is_hit = irk_store_fetch(store, &reader.request, 1) && reader.request.is_found &&
                  accept_entry(state, store, &reader);
    irk_cache_entry_reader_free(&reader);
    return is_hit;
}

static bool look_up(lookup *state, irk_string key) {
    irk_cache *cache = state->cache;
    irk_digest name = irk_digest_of(key);
    if (look_in(state, &cache->directory, name)) {
        return true;
    }
    state->makes_copy = cache->directory.protocol && !cache->is_read_only;
    if (state->has_delivered || !look_in(state, &cache->server, name)) {
        return false;
    }
    if (copy_of(state)) {
        irk_cache_writer_commit(state->copy, key, &(bool){false});
    }
    return true;
}

irk_status irk_cache_get_pieces(irk_cache *cache, irk_string key, irk_sink *sink, void *user, bool *is_hit) {
    irk_context *context = cache->context;
    lookup state = {.cache = cache,
                    .failed_allocations = context->failed_allocations,
                    .sink = sink,
                    .user = user,
                    .codec = {.context = context},
                    .block = {.context = context}};
    for (size_t i = 0; i < IRK_BATCH_SIZE; i++) {
        state.batch[i].stored.context = state.batch[i].decoded.context = context;
    }
    *is_hit = look_up(&state, key);
    for (size_t i = 0; i < IRK_BATCH_SIZE; i++) {
        irk_buffer_free(&state.batch[i].stored);
        irk_buffer_free(&state.batch[i].decoded);
    }
    irk_chunk_codec_free(&state.codec);
    irk_buffer_free(&state.block);
    irk_cache_writer_destroy(state.copy);
    return *is_hit ? IRK_OK : status_of(&state);
}

irk_status irk_cache_get(irk_cache *cache, irk_string key, irk_sink *sink, void *user, bool *is_hit) {
    irk_buffer artifact = {.context = cache->context};
    irk_status status = irk_cache_get_pieces(cache, key, irk_buffer_sink, &artifact, is_hit);
    if (*is_hit && !sink(user, artifact.data, artifact.size)) {
        status = IRK_IO;
    }
    status = artifact.failed ? IRK_NO_MEMORY : status;
    irk_buffer_free(&artifact);
    return status;
}
