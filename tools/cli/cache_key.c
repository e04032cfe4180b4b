#include "tools/cli/cache_key.h"

#include "bytecode/format/format.h"
#include "bytecode/hash/hasher.h"

#include <elf.h>
#include <link.h>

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
            irk_write_blob(
                key, (irk_string){(const char *)(program->dlpi_addr + segment->p_vaddr), segment->p_memsz});
        }
    }
    return 1;
}

/* The name of a text file reaches the output through locations. */
static irk_status write_file(irk_tool *tool, const char *path, irk_job_keys *keys, irk_buffer *content_key) {
    irk_input input;
    irk_status status = irk_tool_read_file(tool, path, &input);
    if (status == IRK_OK) {
        bool is_bytecode = irk_string_starts_with(input.bytes, IRK_MAGIC);
        irk_write_digest(content_key, irk_digest_of(input.bytes));
        irk_write_blob(is_bytecode ? &keys->exact : content_key, irk_string_of(input.name));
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
        irk_write_blob(&keys->quiet, irk_string_of(argument->option->name));
        irk_write_varint(&keys->quiet, argument->value != NULL);
        if (argument->value && names_an_input(argument->option)) {
            status = write_file(tool, argument->value, keys, &keys->quiet);
        } else if (argument->value) {
            irk_write_blob(&keys->quiet, irk_string_of(argument->value));
        }
    }
    irk_write_blob(&keys->quiet, IRK_LITERAL(""));
    return status;
}

/* The output keeps the producer and the format, which the content hash leaves out. */
static irk_status write_content(irk_module *module, irk_key_kind kind, irk_buffer *key) {
    uint32_t flags = IRK_HASH_SPELLING | (kind == IRK_KEY_CONTENT_AND_LOCATIONS ? IRK_HASH_LOCATIONS : 0U);
    irk_hasher hasher = irk_hasher_start(module, flags);
    irk_write_digest(key, irk_hash_module(&hasher));
    irk_write_blob(key, module->producer);
    irk_write_varint(key, module->format);
    irk_hasher_free(&hasher);
    return irk_module_status(module);
}

irk_status irk_job_keys_make(irk_tool *tool, const irk_job *job, irk_module *module, irk_job_keys *keys) {
    irk_write_blob(&keys->quiet, IRK_LITERAL("irkit job " IRK_VERSION));
    dl_iterate_phdr(write_program_notes, &keys->quiet);
    irk_write_blob(&keys->quiet, irk_string_of(job->toolchain ? job->toolchain : ""));
    irk_write_blob(&keys->quiet, irk_string_of(tool->command->name));
    irk_status status = write_options(tool, keys);
    bool follows_content = job->key_kind != IRK_KEY_BYTES;
    if (status == IRK_OK) {
        status =
            write_file(tool, tool->operands.items[0], keys, follows_content ? &keys->exact : &keys->quiet);
    }
    if (status == IRK_OK && follows_content) {
        status = write_content(module, job->key_kind, &keys->quiet);
    }
    irk_write_blob(&keys->exact, irk_buffer_string(&keys->quiet));
    return keys->quiet.failed || keys->exact.failed ? IRK_NO_MEMORY : status;
}
