/* Reads the seeds of a campaign. */
#include "bytecode/release/convert.h"
#include "fuzz/campaign/files.h"
#include "fuzz/campaign/programs.h"
#include "ir/entries/module.h"
#include "irkit/stablehlo.h"
#include "irkit/verify.h"

#include <fts.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    LARGEST_SEED = 16 << 20,
    COMPLAINT_SIZE = 512,
};

typedef struct {
    irk_programs *programs;
    irk_buffer bytes;
    irk_buffer bytecode;
    char complaint[COMPLAINT_SIZE]; /* The first error in the file. */
} seed_reader;

static void note_complaint(void *user, const irk_diagnostic *diagnostic) {
    char *complaint = user;
    if (*complaint || irk_diagnostic_severity(diagnostic) != IRK_ERROR) {
        return;
    }
    uint32_t line = irk_diagnostic_line(diagnostic);
    int size = line ? snprintf(complaint, COMPLAINT_SIZE, "line %u: ", line) : 0;
    (void)snprintf(complaint + size, COMPLAINT_SIZE - (size_t)size, "%s", irk_diagnostic_message(diagnostic));
}

static irk_status add_seed(void *user, irk_module *module) {
    seed_reader *reader = user;
    irk_programs *programs = reader->programs;
    uint32_t release = programs->options->release;
    irk_status status = release ? irk_module_convert_release(module, release, 0) : IRK_OK;
    status = status == IRK_OK ? irk_artifact_open(module) : status;
    status = status == IRK_OK ? irk_verify_module(module, 0) : status;
    reader->bytecode.size = 0;
    uint32_t format = irk_format_for_release(module, release);
    status =
        status == IRK_OK ? irk_module_write(module, format, 0, irk_buffer_sink, &reader->bytecode) : status;
    if (status != IRK_OK) {
        return status;
    }
    irk_string seed = {
        irk_arena_copy(programs->context, &programs->arena, reader->bytecode.data, reader->bytecode.size),
        reader->bytecode.size};
    return seed.data && irk_vector_push(programs->context, &programs->seeds, seed) ? IRK_OK : IRK_NO_MEMORY;
}

static irk_status read_parts(seed_reader *reader, const char *path) {
    irk_context *context = reader->programs->context;
    irk_diagnostic_handler *handler = context->handler;
    void *handler_user = context->handler_user;
    irk_context_set_handler(context, note_complaint, reader->complaint);
    irk_status status = irk_read_whole_file(path, &reader->bytes);
    if (status == IRK_OK) {
        status = irk_module_read_parts(context, reader->bytes.data, reader->bytes.size, path,
                                       reader->programs->options->corpus_release, add_seed, reader);
    }
    irk_context_set_handler(context, handler, handler_user);
    return status;
}

static irk_status read_file(seed_reader *reader, const FTSENT *file) {
    irk_context *context = reader->programs->context;
    uint32_t seed_count = reader->programs->seeds.count;
    reader->complaint[0] = '\0';
    if (file->fts_info != FTS_F) {
        (void)snprintf(reader->complaint, COMPLAINT_SIZE, "%s",
                       file->fts_errno ? strerror(file->fts_errno) : "it is no regular file");
    } else if (file->fts_statp->st_size > LARGEST_SEED) {
        (void)snprintf(reader->complaint, COMPLAINT_SIZE, "it has more than %d MiB", LARGEST_SEED >> 20);
    } else if (read_parts(reader, file->fts_path) == IRK_NO_MEMORY) {
        return irk_out_of_memory(context);
    }
    if (reader->complaint[0]) {
        irk_report(context, IRK_WARNING, (irk_place){.file = irk_string_of(file->fts_path)}, "%s skipped: %s",
                   reader->programs->seeds.count > seed_count ? "a part of the seed is" : "the seed is",
                   reader->complaint);
    }
    return IRK_OK;
}

static int by_name(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static irk_status read_files(seed_reader *reader, FTS *walk) {
    irk_status status = IRK_OK;
    for (FTSENT *entry = fts_read(walk); entry && status == IRK_OK; entry = fts_read(walk)) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP && entry->fts_info != FTS_DC) {
            status = read_file(reader, entry);
        }
    }
    return status;
}

irk_status irk_read_corpus(irk_programs *programs) {
    irk_context *context = programs->context;
    const char *path = programs->options->corpus;
    struct stat facts;
    FTS *walk = stat(path, &facts) == 0
                    ? fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name)
                    : NULL;
    if (!walk) {
        return irk_file_failure(context, "open the corpus", path);
    }
    seed_reader reader = {programs, .bytes = {.context = context}, .bytecode = {.context = context}};
    irk_status status = read_files(&reader, walk);
    fts_close(walk);
    irk_buffer_free(&reader.bytes);
    irk_buffer_free(&reader.bytecode);
    if (status == IRK_OK && !programs->seeds.count) {
        return irk_error(context, IRK_INVALID, (irk_place){.file = irk_string_of(path)},
                         "the corpus holds no valid program");
    }
    return status;
}
