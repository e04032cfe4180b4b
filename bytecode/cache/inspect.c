/* Goes through a cache directory to count, verify and evict. Files whose names are not irkit's are left
 * alone. */
#include "bytecode/cache/directory.h"
#include "bytecode/cache/entry.h"
#include "ir/support/diagnostic.h"
#include "ir/support/vector.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    FOLDER_COUNT = 256,
    /* No live writer takes this many seconds over one entry. */
    ABANDONED_AFTER = 3600,
    /* Eviction frees this share of the limit beyond what it must, so that it does not run on every put. */
    SLACK_DIVISOR = 10,
};

typedef struct {
    char name[IRK_DIGEST_HEX_SIZE + 1];
    uint64_t size;
    struct timespec last_use;
} listed_entry;

typedef struct {
    irk_cache *cache;
    bool verifies;
    bool deletes;
    irk_cache_census census;
    IRK_VECTOR(listed_entry) entries;
    irk_buffer content;
    irk_status status;
} survey;

static bool delete_entry(survey *state, const listed_entry *entry) {
    char path[PATH_MAX];
    bool is_deleted = irk_entry_path(state->cache, entry->name, IRK_ENTRY_SUFFIX, path) && unlink(path) == 0;
    state->census.removed_count += is_deleted;
    return is_deleted || errno == ENOENT;
}

static bool is_damaged(survey *state, const listed_entry *entry) {
    char path[PATH_MAX];
    state->content.size = 0;
    if (!irk_entry_path(state->cache, entry->name, IRK_ENTRY_SUFFIX, path) ||
        !irk_read_whole_file(path, &state->content) ||
        irk_cache_entry_check(entry->name, irk_buffer_string(&state->content)) != IRK_ENTRY_DAMAGED) {
        return false;
    }
    irk_cache_warn(state->cache, irk_string_of(path), "the cache entry is damaged");
    state->census.damaged_count++;
    return true;
}

static void note_entry(survey *state, const char *file_name, const struct stat *facts) {
    listed_entry entry = {.size = (uint64_t)facts->st_size, .last_use = facts->st_mtim};
    memcpy(entry.name, file_name, IRK_DIGEST_HEX_SIZE);
    if (state->verifies && is_damaged(state, &entry) && state->deletes && delete_entry(state, &entry)) {
        return;
    }
    state->census.entry_count++;
    state->census.size += entry.size;
    if (state->content.failed || !irk_vector_push(state->cache->context, &state->entries, entry)) {
        state->status = IRK_NO_MEMORY;
    }
}

static void note_file(survey *state, int folder, const char *prefix, const char *name) {
    struct stat facts;
    if (strspn(name, "0123456789abcdef") != IRK_DIGEST_HEX_SIZE || strncmp(name, prefix, 2) != 0 ||
        fstatat(folder, name, &facts, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(facts.st_mode)) {
        return;
    }
    irk_string suffix = irk_string_of(name + IRK_DIGEST_HEX_SIZE);
    if (irk_string_is(suffix, IRK_ENTRY_SUFFIX)) {
        note_entry(state, name, &facts);
    } else if (state->deletes && irk_string_starts_with(suffix, IRK_TEMPORARY_SUFFIX) &&
               time(NULL) - facts.st_mtime > ABANDONED_AFTER) {
        state->census.removed_count += unlinkat(folder, name, 0) == 0;
    }
}

static void list_folder(survey *state, int directory, unsigned number) {
    char prefix[3];
    (void)snprintf(prefix, sizeof prefix, "%02x", number % FOLDER_COUNT);
    int descriptor = openat(directory, prefix, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    if (!folder) {
        return;
    }
    for (const struct dirent *file = readdir(folder); file && state->status == IRK_OK;
         file = readdir(folder)) {
        note_file(state, descriptor, prefix, file->d_name);
    }
    closedir(folder);
}

static int compare_last_uses(const void *left_entry, const void *right_entry) {
    const struct timespec *left = &((const listed_entry *)left_entry)->last_use;
    const struct timespec *right = &((const listed_entry *)right_entry)->last_use;
    if (left->tv_sec != right->tv_sec) {
        return left->tv_sec < right->tv_sec ? -1 : 1;
    }
    return (left->tv_nsec > right->tv_nsec) - (left->tv_nsec < right->tv_nsec);
}

static void evict(survey *state) {
    uint64_t limit = state->cache->size_limit;
    if (state->census.size > limit) {
        qsort(state->entries.items, state->entries.count, sizeof *state->entries.items, compare_last_uses);
        for (uint32_t i = 0; i < state->entries.count && state->census.size > limit - limit / SLACK_DIVISOR;
             i++) {
            if (delete_entry(state, &state->entries.items[i])) {
                state->census.entry_count--;
                state->census.size -= state->entries.items[i].size;
            }
        }
    }
    irk_ledger_reset(state->cache, state->census.size);
}

/* Returns IRK_IO, with errno set and nothing reported, if the directory cannot be opened. */
static irk_status run_survey(survey *state) {
    int directory = open(state->cache->directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0) {
        return errno == ENOENT ? IRK_OK : IRK_IO;
    }
    state->content.context = state->cache->context;
    for (unsigned number = 0; number < FOLDER_COUNT; number++) {
        list_folder(state, directory, number);
    }
    close(directory);
    if (state->deletes && state->status == IRK_OK) {
        evict(state);
    }
    irk_vector_free(state->cache->context, &state->entries);
    irk_buffer_free(&state->content);
    return state->status;
}

void irk_directory_evict(irk_cache *cache) {
    run_survey(&(survey){.cache = cache, .deletes = true});
}

irk_status irk_cache_inspect(irk_cache *cache, irk_cache_chore chore, irk_cache_census *census) {
    *census = (irk_cache_census){0};
    if (!cache->directory) {
        return irk_error(
            cache->context, IRK_UNSUPPORTED, (irk_place){0},
            "only a cache directory can be inspected: a server keeps and evicts its entries itself");
    }
    irk_place place = {.file = irk_string_of(cache->directory)};
    if (chore == IRK_CACHE_COLLECT && cache->is_read_only) {
        return irk_error(cache->context, IRK_INVALID, place, "a read-only cache cannot be collected");
    }
    survey state = {
        .cache = cache, .verifies = chore != IRK_CACHE_COUNT, .deletes = chore == IRK_CACHE_COLLECT};
    irk_status status = run_survey(&state);
    *census = state.census;
    return status == IRK_IO
               ? irk_error(cache->context, status, place, "cannot open the cache: %s", strerror(errno))
               : status;
}
