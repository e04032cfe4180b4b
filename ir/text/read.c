/* A whole file: its encoding, aliases, resources and the module around its ops. */
#include "ir/text/read.h"

#include "ir/text/parse/internal.h"

/* Reads aliases and resources, and returns whether an op follows them. */
static bool reach_next_op(irk_parser *parser) {
    while (parser->at < parser->end) {
        if (irk_at_alias(parser)) {
            irk_parse_alias(parser);
        } else if (irk_at_file_metadata(parser)) {
            irk_parse_file_metadata(parser);
        } else {
            return true;
        }
    }
    return false;
}

static bool at_module(const irk_parser *parser) {
    irk_string word = irk_peek_identifier(parser);
    return irk_string_is(word, "module") || irk_string_is(word, "builtin.module") ||
           irk_string_starts_with(irk_between(parser->at, parser->end), "\"builtin.module\"");
}

static void parse_into_module(irk_parser *parser) {
    irk_module *module = parser->module;
    irk_op_parts parts = {.kind = irk_module_op_kind(module, IRK_LITERAL("builtin.module")),
                          .location = irk_source_location_add(module, parser->tables->file, 0, 0),
                          .region_count = 1};
    irk_region region = irk_op_region(irk_op_create(irk_at_end(irk_module_top_block(module)), &parts), 0);
    irk_name_scope outer = irk_scope_open(parser, region, IRK_LITERAL("builtin"));
    parser->tables->scope.block = irk_block_create(region, (irk_block){0});
    irk_parser_made(parser, parser->tables->scope.block.index);
    irk_parse_ops_in_parallel(parser, true);
    while (reach_next_op(parser)) {
        irk_parse_op(parser);
    }
    irk_scope_close(parser, outer);
}

/* A file's ops go into an implicit module unless they are one module. Moving ops there afterwards would copy
 * them, so a file that starts with a module is taken to hold no more. If it does, `*retry` is where the
 * second op stands, and the file must be read again. */
static void parse_file(irk_parser *parser, const char **retry) {
    irk_block top = irk_module_top_block(parser->module);
    irk_name_scope outer = irk_scope_open(parser, irk_block_region(top), IRK_LITERAL("builtin"));
    parser->tables->scope.block = top;
    if (reach_next_op(parser) && !*retry && at_module(parser)) {
        irk_parse_op(parser);
        if (reach_next_op(parser)) {
            *retry = parser->at;
            return;
        }
    } else {
        parse_into_module(parser);
    }
    *retry = NULL;
    irk_scope_close(parser, outer);
    irk_settle_locations(parser);
}

/* A whole input, or a part of one. */
typedef struct {
    irk_context *context;
    const char *name;
    irk_string text;
    uint32_t first_line;
    uint32_t release; /* 0 if none is stated. */
    bool is_trial;    /* It is read only to see whether it is of that release. */
} source;

/* Before it has ops, so that their names lead to that release's rows. */
static void give_release(irk_module *module, uint32_t release) {
    irk_buffer producer = {.context = module->context};
    irk_buffer_format(&producer, IRK_PRODUCER_FORMAT, release);
    module->producer = irk_module_keep_string(module, irk_buffer_string(&producer));
    module->format = release == IRK_OLDEST_RELEASE ? 0 : IRK_NEWEST_FORMAT;
    module->provenance = irk_provenance_of(module->producer, module->format);
    irk_buffer_free(&producer);
}

static irk_status read_once(const source *input, const char **retry, irk_diagnostic_queue *errors,
                            irk_module **module) {
    *module = irk_module_create_empty(input->context, input->name);
    if (!*module) {
        return IRK_NO_MEMORY;
    }
    if (input->release && input->release != IRK_NEWEST_RELEASE) {
        give_release(*module, input->release);
    }
    irk_parser_tables tables;
    irk_parser parser = irk_parser_start(*module, input->text, &tables);
    tables.lines.line = input->first_line;
    tables.held_errors = errors;
    tables.is_trial = input->is_trial;
    tables.file = irk_string_attribute(*module, irk_string_of((*module)->name));
    irk_parser_add_cache(&parser);
    parse_file(&parser, retry);
    irk_status status = irk_parser_ok(&parser) ? irk_module_status(*module) : parser.status;
    irk_parser_free(&parser);
    if (status != IRK_OK || *retry) {
        irk_module_destroy(*module);
        *module = NULL;
    }
    return status;
}

static irk_status read_holding_errors(const source *input, irk_diagnostic_queue *errors,
                                      irk_module **module) {
    const char *retry = NULL;
    irk_status status = read_once(input, &retry, errors, module);
    return status == IRK_OK && retry ? read_once(input, &retry, errors, module) : status;
}

/* An older release passes over the generic ops of a dialect that irkit does not know there. */
static bool has_unchecked_ops(irk_module *module) {
    for (uint32_t i = 1; i < irk_registry_count(&module->kinds); i++) {
        const irk_op_kind *kind = irk_op_kind_at(module, i);
        irk_releases defined = irk_definition_releases(module->context, kind->dialect);
        if (!kind->definition && defined && !(defined & module->provenance.candidates)) {
            return true;
        }
    }
    return false;
}

static bool parses_as(source input, uint32_t release) {
    input.release = release;
    input.is_trial = true;
    irk_diagnostic_queue errors = {0};
    irk_module *module = NULL;
    bool parses = read_holding_errors(&input, &errors, &module) == IRK_OK && !has_unchecked_ops(module);
    irk_module_destroy(module);
    irk_diagnostic_destroy(irk_diagnostic_queue_take(&errors));
    return parses;
}

static void suggest_release(const source *input, irk_diagnostic *error) {
    irk_releases fitting = 0;
    for (irk_releases left = IRK_KNOWN_RELEASES & ~IRK_RELEASE(IRK_NEWEST_RELEASE); left; left &= left - 1) {
        fitting |= parses_as(*input, irk_oldest_of(left)) ? IRK_RELEASE(irk_oldest_of(left)) : 0;
    }
    if (fitting) {
        irk_buffer list = {.context = input->context};
        irk_spell_releases(fitting, &list);
        irk_diagnostic_add_note(error, (irk_place){0},
                                "the text parses as that of release %s; if it is, give --from-release %u",
                                irk_buffer_text(&list), irk_likely_of(fitting));
        irk_buffer_free(&list);
    }
}

static irk_status read_source(const source *input, irk_module **module) {
    irk_diagnostic_queue errors = {0};
    irk_status status = read_holding_errors(input, &errors, module);
    irk_diagnostic *error = irk_diagnostic_queue_take(&errors);
    if (error && status == IRK_MALFORMED && !input->release) {
        suggest_release(input, error);
    }
    if (error) {
        irk_diagnostic_emit(error);
    }
    return status;
}

/* Names an encoding with units wider than a byte, by its byte order mark or by the zeros in ASCII. */
static const char *wide_encoding(irk_string text) {
    const uint8_t *bytes = (const uint8_t *)text.data;
    if (text.size >= 4 && ((!bytes[0] && !bytes[1] && bytes[3]) || (bytes[0] && !bytes[2] && !bytes[3]))) {
        return "UTF-32";
    }
    bool has_mark = irk_string_starts_with(text, "\xFF\xFE") || irk_string_starts_with(text, "\xFE\xFF");
    return has_mark || (text.size >= 2 && !bytes[0] != !bytes[1]) ? "UTF-16" : NULL;
}

/* Steps over a byte order mark. */
static irk_status check_source(source *input) {
    irk_place start = {.file = irk_string_of(input->name ? input->name : ""), .line = 1, .column = 1};
    if (input->release && !irk_release_is_known(input->release)) {
        return irk_error(input->context, IRK_UNSUPPORTED, (irk_place){.file = start.file},
                         "cannot read the text of MLIR release %u: irkit reads " IRK_KNOWN_RELEASE_NAMES "%s",
                         input->release,
                         input->release == IRK_INTERIM_RELEASE
                             ? "; most of its ops are spelled as in 19, and the others as in 17"
                             : "");
    }
    const char *encoding = wide_encoding(input->text);
    if (encoding) {
        return irk_error(input->context, IRK_MALFORMED, start,
                         "the input seems to be %s text; save it as UTF-8", encoding);
    }
    input->text = irk_string_drop(input->text, irk_string_starts_with(input->text, "\xEF\xBB\xBF") ? 3 : 0);
    if (!input->text.size) {
        irk_report(input->context, IRK_WARNING, start,
                   "the input is empty, so it stands for an empty module");
    }
    return IRK_OK;
}

irk_status irk_text_read(irk_context *context, irk_string text, const char *name, uint32_t release,
                         irk_module **module) {
    *module = NULL;
    source whole = {context, name, text, 1, release, false};
    irk_status status = check_source(&whole);
    return status == IRK_OK ? read_source(&whole, module) : status;
}

/* A part starts with its marker, so the rest of that line is a comment, as in `// -----// IR Dump ...`. */
static const char *find_part_end(const char *start, const char *end, bool is_first) {
    const char *from = is_first ? start : memchr(start, '\n', (size_t)(end - start));
    const char *marker =
        from ? memmem(from, (size_t)(end - from), IRK_PART_MARKER, strlen(IRK_PART_MARKER)) : NULL;
    return marker ? marker : end;
}

irk_status irk_text_read_parts(irk_context *context, irk_string text, const char *name, uint32_t release,
                               irk_part_visitor *visit, void *user) {
    source part = {context, name, text, 1, release, false};
    irk_status first_failure = check_source(&part);
    if (first_failure != IRK_OK) {
        return first_failure;
    }
    const char *start = part.text.data;
    const char *end = irk_string_end(part.text);
    for (bool is_first = true; is_first || start < end; is_first = false) {
        part.text = irk_between(start, find_part_end(start, end, is_first));
        irk_module *module = NULL;
        irk_status status = read_source(&part, &module);
        status = status == IRK_OK ? visit(user, module) : status;
        irk_module_destroy(module);
        first_failure = first_failure == IRK_OK ? status : first_failure;
        part.first_line += irk_count_newlines(part.text);
        start = irk_string_end(part.text);
    }
    return first_failure;
}
