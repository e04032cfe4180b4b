/* Counts, verifies and collects a cache directory. */
#include "bytecode/cache/chunk.h"
#include "bytecode/cache/directory.h"
#include "bytecode/cache/survey.h"
#include "ir/support/context.h"
#include "ir/support/diagnostic.h"

#include <errno.h>
#include <limits.h>

/* What has gone since it was listed is not damaged: eviction takes an entry before its chunks. */
static void report_damage(irk_survey *survey, irk_listed_object *object) {
    char path[PATH_MAX];
    struct stat facts;
    if (!irk_directory_stat(survey->directory, object->kind, object->name, &facts) ||
        !irk_object_path(survey->directory, object->kind, object->name, path)) {
        return;
    }
    irk_report(survey->directory->cache->context, IRK_WARNING, (irk_place){.file = irk_string_of(path)}, "%s",
               object->kind == IRK_OBJECT_CHUNK ? "the chunk is damaged"
                                                : "the cache entry is damaged, or lacks a sound chunk");
    survey->census.damaged_count++;
    if (survey->deletes) {
        irk_survey_delete(survey, object);
    }
}

static bool check_chunks(irk_survey *survey) {
    irk_context *context = survey->directory->cache->context;
    uint32_t failed_allocations = context->failed_allocations;
    irk_chunk_codec codec = {.context = context};
    irk_buffer stored = {.context = context};
    irk_buffer decoded = {.context = context};
    for (uint32_t i = 0; i < survey->objects.count && context->failed_allocations == failed_allocations;
         i++) {
        irk_listed_object *chunk = &survey->objects.items[i];
        irk_request request = irk_chunk_request(chunk->name, &stored);
        chunk->is_damaged = chunk->kind == IRK_OBJECT_CHUNK &&
                            irk_store_fetch(survey->directory, &request, 1) && request.is_found &&
                            !irk_chunk_open(&codec, chunk->name, irk_buffer_string(&stored), &decoded).data;
    }
    irk_chunk_codec_free(&codec);
    irk_buffer_free(&stored);
    irk_buffer_free(&decoded);
    return context->failed_allocations == failed_allocations;
}

static bool verify(irk_survey *survey) {
    bool is_going = check_chunks(survey);
    for (uint32_t i = 0; i < survey->objects.count && is_going; i++) {
        irk_listed_object *object = &survey->objects.items[i];
        is_going = object->kind == IRK_OBJECT_CHUNK || irk_survey_link(survey, object);
    }
    for (uint32_t i = 0; i < survey->objects.count && is_going; i++) {
        if (survey->objects.items[i].is_damaged) {
            report_damage(survey, &survey->objects.items[i]);
        }
    }
    return is_going;
}

/* A young chunk that no entry names may be that of a running put. */
static void collect(irk_survey *survey) {
    for (uint32_t i = 0; i < survey->objects.count; i++) {
        irk_listed_object *object = &survey->objects.items[i];
        if (object->kind == IRK_OBJECT_CHUNK && !object->user_count && irk_is_abandoned(object->last_use)) {
            irk_survey_delete(survey, object);
        }
    }
    irk_survey_evict(survey);
}

static irk_status do_chore(irk_survey *survey, irk_cache_chore chore) {
    irk_status status = irk_survey_list(survey, NULL);
    if (status == IRK_IO) {
        return errno == ENOENT && chore != IRK_CACHE_VERIFY
                   ? IRK_OK
                   : irk_error(survey->directory->cache->context, status,
                               (irk_place){.file = survey->directory->name}, "cannot open the cache: %s",
                               strerror(errno));
    }
    if (status == IRK_OK && chore != IRK_CACHE_COUNT && !verify(survey)) {
        status = IRK_NO_MEMORY;
    }
    if (status == IRK_OK && chore == IRK_CACHE_COLLECT) {
        collect(survey);
    }
    return status;
}

irk_status irk_cache_inspect(irk_cache *cache, irk_cache_chore chore, irk_cache_census *census) {
    *census = (irk_cache_census){0};
    if (!cache->directory.protocol) {
        return irk_error(
            cache->context, IRK_UNSUPPORTED, (irk_place){0},
            "only a cache directory can be inspected: a server keeps and evicts its entries itself");
    }
    if (chore == IRK_CACHE_COLLECT && cache->is_read_only) {
        return irk_error(cache->context, IRK_INVALID, (irk_place){.file = cache->directory.name},
                         "a read-only cache cannot be collected");
    }
    irk_survey survey = {.directory = &cache->directory, .deletes = chore == IRK_CACHE_COLLECT};
    irk_status status = do_chore(&survey, chore);
    *census = survey.census;
    irk_survey_free(&survey);
    return status;
}
