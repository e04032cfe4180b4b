/* Deletes what was least recently used. A chunk outlives all entries that name it. One that a running put
 * needs has just been written or renewed, so its turn comes last. */
#include "bytecode/cache/directory.h"
#include "bytecode/cache/survey.h"

enum {
    /* Eviction frees this share of the limit beyond what it must, so that it does not run on every put. */
    SLACK_DIVISOR = 10,
};

/* Where the newest entry stands. Neither it nor anything newer goes for the sake of slack. */
static uint32_t newest_entry(const irk_survey *survey) {
    uint32_t end = survey->objects.count;
    while (end && survey->objects.items[end - 1].kind != IRK_OBJECT_ENTRY) {
        end--;
    }
    return end ? end - 1 : 0;
}

void irk_survey_evict(irk_survey *survey) {
    uint64_t limit = survey->directory->cache->size_limit;
    uint32_t newest = newest_entry(survey);
    uint32_t count = survey->census.size > limit ? survey->objects.count : 0;
    for (uint32_t i = 0;
         i < count && survey->census.size > (i < newest ? limit - limit / SLACK_DIVISOR : limit); i++) {
        irk_listed_object *object = &survey->objects.items[i];
        object->is_due = true;
        if (!object->user_count) {
            irk_survey_delete(survey, object);
        }
    }
    irk_ledger_reset(survey->directory, survey->census.size);
}

void irk_directory_evict(irk_store *directory, irk_digest newest) {
    irk_survey survey = {.directory = directory, .deletes = true};
    bool is_going = irk_survey_list(&survey, &newest) == IRK_OK;
    bool needs_links = survey.census.size > directory->cache->size_limit && survey.chunks.count;
    for (uint32_t i = 0; needs_links && i < survey.objects.count && is_going; i++) {
        irk_listed_object *object = &survey.objects.items[i];
        is_going = object->kind == IRK_OBJECT_CHUNK || irk_survey_link(&survey, object);
    }
    if (is_going) {
        irk_survey_evict(&survey);
    }
    irk_survey_free(&survey);
}
