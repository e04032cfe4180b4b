/* Writes findings.json, and reads it back. */
#include "bytecode/weights/json.h"
#include "fuzz/campaign/findings.h"
#include "fuzz/campaign/lines.h"

#include <inttypes.h>

static const char *const kinds[] = {[IRK_CRASHED] = "crash",
                                    [IRK_HUNG] = "hang",
                                    [IRK_RAN_OUT_OF_MEMORY] = "out-of-memory",
                                    [IRK_GAVE_WRONG_RESULT] = "wrong-result"};

static void write_string(irk_buffer *out, const char *before, const char *text) {
    irk_buffer_format(out, "%s\"", before);
    for (; *text; text++) {
        if ((uint8_t)*text < ' ') {
            irk_buffer_format(out, "\\u%04x", *text);
        } else {
            irk_buffer_format(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
        }
    }
    irk_buffer_append_byte(out, '"');
}

static void write_finding(irk_buffer *out, const irk_stored_finding *finding) {
    write_string(out, "\n    {\n      \"signature\": ", finding->signature);
    write_string(out, ",\n      \"kind\": ", kinds[finding->outcome]);
    irk_buffer_format(out, ",\n      \"count\": %" PRIu64, finding->count);
    write_string(out, ",\n      \"file\": ", finding->file);
    irk_buffer_format(out, ",\n      \"ops\": %" PRIu64 ",\n      \"passes\": [", finding->op_count);
    for (uint32_t i = 0; i < finding->pipeline.count; i++) {
        write_string(out, i ? ", " : "", finding->pipeline.passes[i]);
    }
    write_string(out, "],\n      \"command\": ", finding->line);
    irk_buffer_format(out, ",\n      \"reduced\": %s,\n      \"flaky\": %s\n    }",
                      finding->is_reduced ? "true" : "false", finding->is_flaky ? "true" : "false");
}

irk_status irk_findings_save(const irk_findings *findings) {
    irk_buffer out = {.context = findings->context};
    irk_buffer_format(&out,
                      "{\n  \"version\": %d,\n  \"runs\": %" PRIu64 ",\n  \"refused\": %" PRIu64
                      ",\n  \"unsaved\": %" PRIu64 ",\n  \"findings\": [",
                      IRK_FINDINGS_VERSION, findings->run_count, findings->refused_count,
                      findings->unsaved_count);
    for (uint32_t i = 0; i < findings->items.count; i++) {
        irk_buffer_append_text(&out, i ? "," : "");
        write_finding(&out, findings->items.items[i]);
    }
    irk_buffer_append_text(&out, findings->items.count ? "\n  ]\n}\n" : "]\n}\n");
    irk_path path = irk_path_of("%s/" IRK_FINDINGS_FILE, findings->folder.text);
    irk_status status =
        out.failed ? IRK_NO_MEMORY : irk_replace_file(findings->context, path.text, irk_buffer_string(&out));
    irk_buffer_free(&out);
    return status;
}

typedef struct {
    irk_findings *findings;
    irk_json json;
    irk_buffer key;
    irk_buffer text;
    uint64_t version;
    bool lacks_memory;
} reader;

static bool is_key(const reader *state, const char *name) {
    return irk_string_is(irk_buffer_string(&state->key), name);
}

static const char *read_string(reader *state) {
    irk_json_read_string(&state->json, &state->text);
    const char *kept = irk_findings_keep(state->findings, irk_buffer_string(&state->text));
    state->lacks_memory |= !kept;
    return kept ? kept : "";
}

static bool read_truth(reader *state) {
    irk_json *json = &state->json;
    bool is_true = irk_json_accept(json, 't');
    const char *rest = is_true ? "rue" : "alse";
    if ((is_true || irk_json_accept(json, 'f')) &&
        irk_string_starts_with(irk_between(json->at, json->end), rest)) {
        json->at += strlen(rest);
    } else {
        irk_json_fail(json, "true or false");
    }
    return is_true;
}

static irk_outcome read_kind(reader *state) {
    const char *name = read_string(state);
    for (irk_outcome kind = IRK_CRASHED; kind < IRK_COUNT_OF(kinds); kind++) {
        if (strcmp(name, kinds[kind]) == 0) {
            return kind;
        }
    }
    irk_json_fail(&state->json, "a kind of finding");
    return IRK_CRASHED;
}

static void read_passes(reader *state, irk_pipeline *pipeline) {
    for (uint64_t count = 0; irk_json_next(&state->json, '[', &count);) {
        if (pipeline->count == IRK_MOST_PASSES) {
            irk_json_fail(&state->json, "no more passes");
            return;
        }
        pipeline->passes[pipeline->count++] = read_string(state);
    }
}

static void read_field(reader *state, irk_stored_finding *finding) {
    irk_json_read_key(&state->json, &state->key);
    if (is_key(state, "signature")) {
        finding->signature = read_string(state);
    } else if (is_key(state, "kind")) {
        finding->outcome = read_kind(state);
    } else if (is_key(state, "count")) {
        finding->count = irk_json_read_size(&state->json);
    } else if (is_key(state, "file")) {
        finding->file = read_string(state);
    } else if (is_key(state, "ops")) {
        finding->op_count = irk_json_read_size(&state->json);
    } else if (is_key(state, "passes")) {
        read_passes(state, &finding->pipeline);
    } else if (is_key(state, "command")) {
        finding->line = read_string(state);
    } else if (is_key(state, "reduced")) {
        finding->is_reduced = read_truth(state);
    } else if (is_key(state, "flaky")) {
        finding->is_flaky = read_truth(state);
    } else {
        irk_json_skip(&state->json, &state->text);
    }
}

static void read_finding(reader *state) {
    irk_stored_finding finding = {.outcome = IRK_CRASHED};
    for (uint64_t count = 0; irk_json_next(&state->json, '{', &count);) {
        read_field(state, &finding);
    }
    if (!finding.signature || !finding.file || !finding.line) {
        irk_json_fail(&state->json, "a finding with a signature, a file and a command");
    } else if (finding.file[0] == '/' || strstr(finding.file, "..")) {
        irk_json_fail(&state->json, "a finding whose file lies in the folder");
    } else if (irk_findings_find(state->findings, irk_string_of(finding.signature))) {
        irk_json_fail(&state->json, "a signature that no other finding has");
    } else {
        state->lacks_memory |= !irk_findings_list(state->findings, &finding);
    }
}

static void read_campaign(reader *state) {
    irk_findings *findings = state->findings;
    irk_json *json = &state->json;
    for (uint64_t count = 0; state->version <= IRK_FINDINGS_VERSION && irk_json_next(json, '{', &count);) {
        irk_json_read_key(json, &state->key);
        if (is_key(state, "version")) {
            state->version = irk_json_read_size(json);
        } else if (is_key(state, "runs")) {
            findings->run_count = irk_json_read_size(json);
        } else if (is_key(state, "refused")) {
            findings->refused_count = irk_json_read_size(json);
        } else if (is_key(state, "unsaved")) {
            findings->unsaved_count = irk_json_read_size(json);
        } else if (is_key(state, "findings")) {
            for (uint64_t position = 0; irk_json_next(json, '[', &position);) {
                read_finding(state);
            }
        } else {
            irk_json_skip(json, &state->text);
        }
    }
    if (irk_trimmed(irk_between(json->at, json->end)).size) {
        irk_json_fail(json, "the end of the file");
    }
}

static irk_status check(const reader *state, const char *path, const char *start) {
    irk_context *context = state->findings->context;
    irk_place place = {.file = irk_string_of(path)};
    if (state->lacks_memory || state->key.failed || state->text.failed) {
        return IRK_NO_MEMORY;
    }
    if (state->version > IRK_FINDINGS_VERSION) {
        return irk_error(context, IRK_UNSUPPORTED, place,
                         "the findings are of version %" PRIu64 ", and this irkit reads up to %d",
                         state->version, IRK_FINDINGS_VERSION);
    }
    place.has_offset = true;
    place.offset = (uint64_t)(state->json.at - start);
    if (state->json.expected || !state->version) {
        return irk_error(context, IRK_MALFORMED, place, "cannot go on from these findings: expected %s",
                         state->json.expected ? state->json.expected : "a version");
    }
    return IRK_OK;
}

irk_status irk_findings_load(irk_findings *findings, const char *path) {
    irk_buffer file = {.context = findings->context};
    reader state = {findings, .key = file, .text = file};
    irk_status status = irk_read_whole_file(path, &file);
    if (status == IRK_OK) {
        state.json = (irk_json){.at = file.data, .end = file.data + file.size};
        read_campaign(&state);
        status = check(&state, path, file.data);
    }
    irk_buffer_free(&state.key);
    irk_buffer_free(&state.text);
    irk_buffer_free(&file);
    return status;
}
