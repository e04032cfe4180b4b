#include "tools/cli/cache_key.h"

#include "irkit/hash.h"
#include "tools/cli/child.h"
#include "tools/cli/input.h"

#include <elf.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define BYTECODE_MAGIC "ML\xEFR"

enum {
    DIGEST_SIZE = sizeof(XXH128_hash_t),
};

static void write_number(irk_buffer *key, uint64_t number) {
    irk_buffer_append(key, &number, sizeof number);
}

/* With its size, so that no two lists of parts give one key. */
static void write_part(irk_buffer *key, irk_string part) {
    write_number(key, part.size);
    irk_buffer_append_string(key, part);
}

/* Options that cannot change the output or the diagnostics. So are those of the cache. */
static const char *const neutral_options[] = {"output", "jobs", "memory-limit", "timing"};

static bool is_neutral(const irk_option *option) {
    for (size_t i = 0; i < IRK_COUNT_OF(neutral_options); i++) {
        if (strcmp(option->name, neutral_options[i]) == 0) {
            return true;
        }
    }
    return irk_string_starts_with(irk_string_of(option->name), "cache");
}

static bool names_an_input(const irk_option *option) {
    return option->value && (strcmp(option->value, "FILE") == 0 || strcmp(option->value, "SCRIPT") == 0);
}

/* The program comes first, and its notes hold the hash that the linker took of it. */
static int write_program_notes(struct dl_phdr_info *program, size_t size, void *key) {
    (void)size;
    for (ElfW(Half) i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE) {
            write_part(key,
                       (irk_string){(const char *)(program->dlpi_addr + segment->p_vaddr), segment->p_memsz});
        }
    }
    return 1;
}

static XXH128_hash_t digest_of_input(irk_tool *tool, irk_string bytes) {
    XXH3_state_t running;
    XXH3_INITSTATE(&running);
    XXH3_128bits_reset(&running);
    for (; bytes.size; bytes = irk_string_drop(bytes, IRK_STEP_SIZE)) {
        size_t size = IRK_MIN(bytes.size, (size_t)IRK_STEP_SIZE);
        XXH3_128bits_update(&running, bytes.data, size);
        irk_tool_release_pages(tool, bytes.data, size);
    }
    return XXH3_128bits_digest(&running);
}

/* Writes the digest of one of the tool's inputs, and remembers those of all up to it. */
static void write_input_digest(irk_tool *tool, const irk_input *input, irk_job_keys *keys, irk_buffer *key) {
    irk_buffer *digests = &keys->input_digests;
    for (size_t i = 0; i < tool->inputs.count; i++) {
        if (digests->size == i * DIGEST_SIZE) {
            XXH128_hash_t digest = digest_of_input(tool, tool->inputs.items[i].bytes);
            irk_buffer_append(digests, &digest, DIGEST_SIZE);
        }
        if (tool->inputs.items[i].name == input->name && !digests->failed) {
            irk_buffer_append(key, digests->data + i * DIGEST_SIZE, DIGEST_SIZE);
        }
    }
}

/* The name of a text file reaches the output through locations. */
static irk_status write_file(irk_tool *tool, const char *path, irk_job_keys *keys, irk_buffer *content_key) {
    irk_input input;
    irk_status status = irk_tool_read_file(tool, path, &input);
    if (status == IRK_OK) {
        bool is_bytecode = irk_string_starts_with(input.bytes, BYTECODE_MAGIC);
        write_input_digest(tool, &input, keys, content_key);
        write_part(is_bytecode ? &keys->exact : content_key, irk_string_of(input.name));
    }
    return status;
}

/* Searches as posix_spawnp does. `path` has PATH_MAX bytes. */
static bool find_program(const char *name, char *path) {
    const char *folders = getenv("PATH") ? getenv("PATH") : "/bin:/usr/bin";
    for (const char *folder = folders, *end = ":"; *end; folder = end + 1) {
        end = strchrnul(folder, ':');
        struct stat facts;
        if (snprintf(path, PATH_MAX, "%.*s%s%s", (int)(end - folder), folder, end > folder ? "/" : "", name) <
                PATH_MAX &&
            stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && access(path, X_OK) == 0) {
            return true;
        }
    }
    return false;
}

static bool find_first_program(const char *const *names, char *path) {
    while (*names && !find_program(*names, path)) {
        names++;
    }
    return *names != NULL;
}

/* `--emit hsaco` runs the first linker that is installed. One that cannot be read goes by its size and
 * date. */
static irk_status write_linker(irk_tool *tool, irk_job_keys *keys) {
    const char *emission = irk_tool_value(tool, "emit");
    char path[PATH_MAX];
    struct stat facts;
    if (!emission || strcmp(emission, "hsaco") != 0 || !find_first_program(IRK_LINKERS, path)) {
        return IRK_OK;
    }
    if (access(path, R_OK) != 0 && stat(path, &facts) == 0) {
        write_number(&keys->quiet, (uint64_t)facts.st_size);
        write_number(&keys->quiet, (uint64_t)facts.st_mtime);
        return IRK_OK;
    }
    irk_input input;
    irk_status status = irk_tool_read_file(tool, path, &input);
    if (status == IRK_OK) {
        write_input_digest(tool, &input, keys, &keys->quiet);
    }
    return status;
}

static irk_status write_options(irk_tool *tool, irk_job_keys *keys) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_OK; i++) {
        const irk_argument *argument = &tool->arguments.items[i];
        if (is_neutral(argument->option)) {
            continue;
        }
        write_part(&keys->quiet, irk_string_of(argument->option->name));
        write_number(&keys->quiet, argument->value != NULL);
        if (argument->value && names_an_input(argument->option)) {
            status = write_file(tool, argument->value, keys, &keys->quiet);
        } else if (argument->value) {
            write_part(&keys->quiet, irk_string_of(argument->value));
        }
    }
    write_part(&keys->quiet, IRK_LITERAL(""));
    return status;
}

static irk_status write_content(irk_module *module, irk_key_kind kind, irk_buffer *key) {
    irk_hash hash;
    irk_status status = irk_module_fingerprint(
        module, kind == IRK_KEY_CONTENT_AND_LOCATIONS ? IRK_HASH_LOCATIONS : 0U, &hash);
    irk_buffer_append_text(key, hash.hex);
    return status;
}

irk_status irk_job_keys_start(irk_tool *tool, const irk_job *job, irk_job_keys *keys) {
    irk_buffer empty = {.context = tool->context};
    *keys = (irk_job_keys){empty, empty, empty};
    write_part(&keys->quiet, irk_string_of(irk_version()));
    dl_iterate_phdr(write_program_notes, &keys->quiet);
    write_part(&keys->quiet, irk_string_of(job->toolchain ? job->toolchain : ""));
    write_part(&keys->quiet, irk_string_of(tool->command->name));
    irk_status status = write_options(tool, keys);
    status = status == IRK_OK ? write_linker(tool, keys) : status;
    irk_buffer *input_key = job->key_kind == IRK_KEY_BYTES ? &keys->quiet : &keys->exact;
    return status == IRK_OK ? write_file(tool, tool->operands.items[0], keys, input_key) : status;
}

irk_status irk_job_keys_finish(const irk_job *job, irk_module *module, irk_job_keys *keys) {
    irk_status status =
        job->key_kind == IRK_KEY_BYTES ? IRK_OK : write_content(module, job->key_kind, &keys->quiet);
    write_part(&keys->exact, irk_buffer_string(&keys->quiet));
    return keys->quiet.failed || keys->exact.failed || keys->input_digests.failed ? IRK_NO_MEMORY : status;
}

/* The bytes are read again because a write within one tick of the clock, or through a mapping, moves no time.
 * The times are compared because a file may have been changed and changed back. */
bool irk_job_keys_still_hold(irk_tool *tool, const irk_job_keys *keys) {
    bool holds = keys->input_digests.size == (size_t)tool->inputs.count * DIGEST_SIZE &&
                 irk_tool_are_inputs_untouched(tool);
    for (size_t i = 0; i < tool->inputs.count && holds; i++) {
        XXH128_hash_t now = digest_of_input(tool, tool->inputs.items[i].bytes);
        holds = memcmp(&now, keys->input_digests.data + i * DIGEST_SIZE, DIGEST_SIZE) == 0;
    }
    return holds;
}

void irk_job_keys_free(irk_job_keys *keys) {
    irk_buffer_free(&keys->quiet);
    irk_buffer_free(&keys->exact);
    irk_buffer_free(&keys->input_digests);
}
