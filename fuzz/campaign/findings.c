#include "fuzz/campaign/findings.h"

#include "bytecode/hash/digest.h"
#include "fuzz/campaign/command_line.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NAME_DIGITS = 12,
    LONGEST_OUTPUT = 64 << 10,
    BLOCK_SIZE = 4096,
};

const char *irk_findings_keep(irk_findings *findings, irk_string text) {
    return irk_arena_copy(findings->context, &findings->arena, text.data, text.size);
}

irk_stored_finding *irk_findings_find(const irk_findings *findings, irk_string signature) {
    uint64_t position = irk_string_map_get(&findings->positions, signature);
    return position ? findings->items.items[position - 1] : NULL;
}

bool irk_findings_list(irk_findings *findings, const irk_stored_finding *finding) {
    irk_stored_finding *copy = irk_arena_copy(findings->context, &findings->arena, finding, sizeof *finding);
    return copy && irk_vector_push(findings->context, &findings->items, copy) &&
           irk_string_map_set(findings->context, &findings->positions, irk_string_of(copy->signature),
                              findings->items.count);
}

/* From the campaign's folder. */
static irk_path folder_of(const char *signature) {
    char hex[IRK_DIGEST_HEX_SIZE + 1];
    irk_digest_spell(irk_digest_of(irk_string_of(signature)), hex);
    return irk_path_of("findings/%.*s", NAME_DIGITS, hex);
}

static uint64_t in_blocks(uint64_t size) {
    return (size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
}

/* Room for the first case, a reduced one, the output, the folder itself and its part of findings.json. */
static uint64_t room_for(uint64_t program_size, uint64_t output_size) {
    return (2 * in_blocks(program_size)) + in_blocks(IRK_MIN(output_size, (uint64_t)LONGEST_OUTPUT)) +
           (2ULL * BLOCK_SIZE);
}

static uint64_t stored_size(const irk_findings *findings, const irk_stored_finding *finding,
                            const char *name) {
    struct stat facts;
    irk_path path = irk_path_of("%s/%s/%s", findings->folder.text, folder_of(finding->signature).text, name);
    return stat(path.text, &facts) == 0 ? (uint64_t)facts.st_size : 0;
}

static irk_status lock_folder(irk_findings *findings) {
    const char *path = findings->options->folder;
    irk_status status = irk_make_folders(findings->context, path);
    if (status != IRK_OK) {
        return status;
    }
    findings->lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (findings->lock < 0) {
        return irk_file_failure(findings->context, "open", path);
    }
    findings->is_locked =
        realpath(path, findings->folder.text) && flock(findings->lock, LOCK_EX | LOCK_NB) == 0;
    if (!findings->is_locked) {
        status = errno == EWOULDBLOCK ? irk_error(findings->context, IRK_IO, (irk_place){0},
                                                  "another campaign is running in '%s'", path)
                                      : irk_file_failure(findings->context, "lock", path);
        close(findings->lock);
    }
    return status;
}

irk_status irk_findings_open(irk_findings *findings) {
    irk_status status = lock_folder(findings);
    if (status != IRK_OK) {
        return status;
    }
    findings->scratch = irk_path_of("%s/.irkit-scratch", findings->folder.text);
    irk_remove_folder(findings->scratch.text);
    irk_path list = irk_path_of("%s/" IRK_FINDINGS_FILE, findings->options->folder);
    status = access(list.text, F_OK) == 0 ? irk_findings_load(findings, list.text) : IRK_OK;
    for (uint32_t i = 0; i < findings->items.count; i++) {
        const irk_stored_finding *finding = findings->items.items[i];
        findings->size += room_for(stored_size(findings, finding, "first.mlirbc") +
                                       stored_size(findings, finding, "first.mlir"),
                                   stored_size(findings, finding, "output.txt"));
    }
    return status;
}

void irk_findings_close(irk_findings *findings) {
    if (findings->is_locked) {
        irk_remove_folder(findings->scratch.text);
        close(findings->lock);
    }
    irk_vector_free(findings->context, &findings->items);
    irk_string_map_free(findings->context, &findings->positions);
    irk_arena_free(findings->context, &findings->arena);
}

static const char *spell_line(irk_findings *findings, const irk_pipeline *pipeline, const char *path) {
    irk_command_line line = {.context = findings->context};
    irk_buffer text = {.context = findings->context};
    bool is_made = irk_command_line_make(&line, findings->options->command, pipeline, path);
    irk_command_line_spell(&line, &text);
    const char *kept = is_made && !text.failed ? irk_findings_keep(findings, irk_buffer_string(&text)) : NULL;
    irk_buffer_free(&text);
    irk_command_line_free(&line);
    return kept;
}

/* A long output loses its middle. */
static irk_status store_output(const irk_findings *findings, const char *folder, irk_string output) {
    irk_buffer text = {.context = findings->context};
    if (output.size > LONGEST_OUTPUT) {
        irk_buffer_append(&text, output.data, (LONGEST_OUTPUT / 2) - strlen("\n...\n"));
        irk_buffer_append_text(&text, "\n...\n");
        output = irk_string_drop(output, output.size - (LONGEST_OUTPUT / 2));
    }
    irk_buffer_append_string(&text, output);
    irk_status status = irk_replace_file(findings->context, irk_path_of("%s/output.txt", folder).text,
                                         irk_buffer_string(&text));
    irk_buffer_free(&text);
    return status;
}

static irk_status store_case(irk_findings *findings, irk_stored_finding *finding, const char *name,
                             const irk_case *stored, irk_string output) {
    irk_path inner = folder_of(finding->signature);
    irk_path folder = irk_path_of("%s/%s", findings->folder.text, inner.text);
    irk_path file = irk_path_of("%s/%s.%s", inner.text, name, irk_program_suffix(findings->options->is_text));
    irk_path path = irk_path_of("%s/%s", findings->folder.text, file.text);
    irk_status status = irk_make_folders(findings->context, folder.text);
    status = status == IRK_OK
                 ? irk_replace_file(findings->context, path.text, irk_buffer_string(&stored->program))
                 : status;
    status = status == IRK_OK ? store_output(findings, folder.text, output) : status;
    const char *kept_file = irk_findings_keep(findings, irk_string_of(file.text));
    const char *line = spell_line(findings, &stored->pipeline, path.text);
    if (status != IRK_OK || !kept_file || !line) {
        return status != IRK_OK ? status : IRK_NO_MEMORY;
    }
    finding->file = kept_file;
    finding->line = line;
    finding->op_count = stored->op_count;
    finding->pipeline = stored->pipeline;
    return IRK_OK;
}

irk_status irk_findings_add(irk_findings *findings, irk_string signature, irk_outcome outcome,
                            const irk_case *found, irk_string output) {
    uint64_t room = room_for(found->program.size, output.size);
    if (findings->size + room > findings->options->folder_size_limit) {
        findings->unsaved_count++;
        return IRK_OK;
    }
    irk_stored_finding finding = {irk_findings_keep(findings, signature), outcome, .count = 1,
                                  .is_new = true};
    irk_status status =
        finding.signature ? store_case(findings, &finding, "first", found, output) : IRK_NO_MEMORY;
    if (status == IRK_OK && !irk_findings_list(findings, &finding)) {
        status = IRK_NO_MEMORY;
    }
    findings->size += room;
    return status == IRK_OK ? irk_findings_save(findings) : status;
}

/* With names in its trace the output grows. If there is no room for that, it is cut to the room that it had.
 */
irk_status irk_findings_improve(irk_findings *findings, irk_stored_finding *finding, const irk_case *better,
                                irk_string output) {
    uint64_t old_size = in_blocks(stored_size(findings, finding, "output.txt"));
    uint64_t size = in_blocks(IRK_MIN(output.size, (size_t)LONGEST_OUTPUT));
    if (size > old_size && findings->size + size - old_size > findings->options->folder_size_limit) {
        output.size = old_size;
    } else if (size > old_size) {
        findings->size += size - old_size;
    }
    return store_case(findings, finding, "reduced", better, output);
}
