/* Files whose names are not irkit's are left alone. */
#include "bytecode/cache/survey.h"

#include "bytecode/cache/chunk.h"
#include "bytecode/cache/directory.h"
#include "ir/support/characters.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FOLDER_COUNT = 256,
    ABANDONED_AFTER_SECONDS = 3600,
};

static irk_context *context_of(const irk_survey *survey) {
    return survey->directory->cache->context;
}

/* A time far ahead comes from a wrong clock, and must not keep a file for good. */
bool irk_is_abandoned(struct timespec last_use) {
    return llabs(time(NULL) - last_use.tv_sec) > ABANDONED_AFTER_SECONDS;
}

static bool note_object(irk_survey *survey, irk_object_kind kind, const char *hex, const struct stat *facts) {
    irk_listed_object object = {.kind = kind, .size = (uint64_t)facts->st_size, .last_use = facts->st_mtim};
    for (size_t i = 0; i < IRK_DIGEST_SIZE; i++) {
        object.name.bytes[i] = (uint8_t)(irk_hex_digit(hex[2 * i]) << 4U | irk_hex_digit(hex[2 * i + 1]));
    }
    survey->census.entry_count += kind == IRK_OBJECT_ENTRY;
    survey->census.size += object.size;
    return irk_vector_push(context_of(survey), &survey->objects, object);
}

static bool note_file(irk_survey *survey, int folder, const char *prefix, const char *name) {
    struct stat facts;
    if (strspn(name, "0123456789abcdef") != IRK_DIGEST_HEX_SIZE || strncmp(name, prefix, 2) != 0 ||
        fstatat(folder, name, &facts, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(facts.st_mode)) {
        return true;
    }
    irk_string suffix = irk_string_of(name + IRK_DIGEST_HEX_SIZE);
    bool is_entry = irk_string_is(suffix, IRK_ENTRY_SUFFIX);
    if (is_entry || irk_string_is(suffix, IRK_CHUNK_SUFFIX)) {
        return note_object(survey, is_entry ? IRK_OBJECT_ENTRY : IRK_OBJECT_CHUNK, name, &facts);
    }
    if (survey->deletes && irk_string_starts_with(suffix, IRK_TEMPORARY_SUFFIX) &&
        irk_is_abandoned(facts.st_mtim)) {
        survey->census.removed_count += unlinkat(folder, name, 0) == 0;
    }
    return true;
}

static bool list_folder(irk_survey *survey, int directory, unsigned number) {
    char prefix[3];
    (void)snprintf(prefix, sizeof prefix, "%02x", number % FOLDER_COUNT);
    int descriptor = openat(directory, prefix, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    if (!folder) {
        return true;
    }
    bool is_going = true;
    for (const struct dirent *file = readdir(folder); file && is_going; file = readdir(folder)) {
        is_going = note_file(survey, descriptor, prefix, file->d_name);
    }
    closedir(folder);
    return is_going;
}

static int compare_times(struct timespec left, struct timespec right) {
    if (left.tv_sec != right.tv_sec) {
        return left.tv_sec < right.tv_sec ? -1 : 1;
    }
    return (left.tv_nsec > right.tv_nsec) - (left.tv_nsec < right.tv_nsec);
}

static bool is_entry_named(const irk_listed_object *object, const irk_digest *name) {
    return name && object->kind == IRK_OBJECT_ENTRY && memcmp(&object->name, name, sizeof *name) == 0;
}

/* The clock of files is coarse. Within one tick, chunks were written before their entries. */
static int compare_last_uses(const void *left_object, const void *right_object, void *newest) {
    const irk_listed_object *left = left_object;
    const irk_listed_object *right = right_object;
    int order = is_entry_named(left, newest) - is_entry_named(right, newest);
    order = order ? order : compare_times(left->last_use, right->last_use);
    return order ? order : (left->kind == IRK_OBJECT_ENTRY) - (right->kind == IRK_OBJECT_ENTRY);
}

irk_status irk_survey_list(irk_survey *survey, const irk_digest *newest) {
    int directory = open(survey->directory->place, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0) {
        return IRK_IO;
    }
    bool is_going = true;
    for (unsigned number = 0; number < FOLDER_COUNT && is_going; number++) {
        is_going = list_folder(survey, directory, number);
    }
    close(directory);
    if (survey->objects.count) {
        qsort_r(survey->objects.items, survey->objects.count, sizeof *survey->objects.items,
                compare_last_uses, (void *)newest);
    }
    for (uint32_t i = 0; i < survey->objects.count && is_going; i++) {
        const irk_listed_object *object = &survey->objects.items[i];
        is_going = object->kind == IRK_OBJECT_ENTRY ||
                   irk_map_set(context_of(survey), &survey->chunks, irk_chunk_key(object->name), i + 1);
    }
    return is_going ? IRK_OK : IRK_NO_MEMORY;
}

static bool link_chunk(irk_survey *survey, irk_listed_object *entry, irk_digest name) {
    uint32_t position = (uint32_t)irk_map_get(&survey->chunks, irk_chunk_key(name));
    if (!position) {
        struct stat facts; /* It may have come after its folder was listed. */
        entry->is_damaged |= !irk_directory_stat(survey->directory, IRK_OBJECT_CHUNK, name, &facts);
        return true;
    }
    irk_listed_object *chunk = &survey->objects.items[position - 1];
    entry->is_damaged |= chunk->is_damaged;
    chunk->user_count++;
    entry->use_count++;
    return irk_vector_push(context_of(survey), &survey->uses, position - 1);
}

bool irk_survey_link(irk_survey *survey, irk_listed_object *entry) {
    irk_cache_entry_reader reader;
    irk_cache_entry_reader_start(&reader, context_of(survey), entry->name, NULL, NULL);
    irk_store_fetch(survey->directory, &reader.request, 1);
    irk_entry_state state = irk_cache_entry_reader_finish(&reader);
    bool is_going = !reader.received.failed;
    entry->is_damaged = reader.request.is_found && state == IRK_ENTRY_DAMAGED;
    entry->first_use = survey->uses.count;
    for (size_t i = 0; state == IRK_ENTRY_SOUND && i < irk_entry_chunk_count(&reader) && is_going; i++) {
        is_going = link_chunk(survey, entry, irk_entry_chunks(&reader)[i]);
    }
    irk_cache_entry_reader_free(&reader);
    return is_going;
}

/* Returns whether the object is gone now, and was not before. */
static bool delete_file(irk_survey *survey, irk_listed_object *object) {
    struct stat facts;
    if (object->is_gone) {
        return false;
    }
    if (irk_directory_stat(survey->directory, object->kind, object->name, &facts)) {
        if (compare_times(facts.st_mtim, object->last_use) != 0 ||
            !irk_directory_remove(survey->directory, object->kind, object->name)) {
            return false;
        }
        survey->census.removed_count++;
    }
    survey->census.entry_count -= object->kind == IRK_OBJECT_ENTRY;
    survey->census.size -= object->size;
    object->is_gone = true;
    return true;
}

void irk_survey_delete(irk_survey *survey, irk_listed_object *object) {
    uint32_t use_count = delete_file(survey, object) ? object->use_count : 0;
    for (uint32_t i = 0; i < use_count; i++) {
        irk_listed_object *chunk = &survey->objects.items[survey->uses.items[object->first_use + i]];
        if (--chunk->user_count == 0 && chunk->is_due) {
            delete_file(survey, chunk);
        }
    }
}

void irk_survey_free(irk_survey *survey) {
    irk_vector_free(context_of(survey), &survey->objects);
    irk_vector_free(context_of(survey), &survey->uses);
    irk_map_free(context_of(survey), &survey->chunks);
}
