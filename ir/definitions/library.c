/* The definition files of a context. A built-in one is indexed when its dialect is first asked for. */
#include "ir/definitions/changes.h"
#include "ir/definitions/records.h"
#include "ir/support/context.h"
#include "irkit/definition.h"

static void free_files(irk_context *context, irk_definition_file *files) {
    for (irk_definition_file *file = files; file; file = file->next) {
        irk_definition_file_free(context, file);
    }
}

static void destroy_library(irk_context *context, void *object) {
    irk_library *library = object;
    free_files(context, library->built_in);
    free_files(context, library->loaded);
    irk_vector_free(context, &library->hooks);
    irk_arena_free(context, &library->arena);
}

irk_library *irk_library_lock(irk_context *context) {
    static const char key = 0;
    irk_library *library = irk_context_attachment(context, &key, sizeof *library, destroy_library);
    if (library) {
        pthread_mutex_lock(&context->lock);
    }
    return library;
}

void irk_library_unlock(irk_context *context) {
    pthread_mutex_unlock(&context->lock);
}

static irk_definition_file *index_file(irk_context *context, irk_library *library, const char *name,
                                       irk_string text, irk_status *status) {
    irk_definition_file *file = irk_arena_allocate(context, &library->arena, sizeof *file);
    if (!file) {
        *status = IRK_NO_MEMORY;
        return NULL;
    }
    *file = (irk_definition_file){.name = name, .text = text};
    *status = irk_definition_file_index(context, file);
    if (*status != IRK_OK) {
        irk_definition_file_free(context, file);
        return NULL;
    }
    return file;
}

static irk_definition_file *first_of_dialect(irk_definition_file *files, irk_string dialect) {
    while (files && !irk_string_equal(files->dialect, dialect)) {
        files = files->next;
    }
    return files;
}

/* The files of one dialect, in the order in which they are searched. */
typedef struct {
    irk_definition_file *current;
    irk_definition_file *remaining;
} file_walk;

static void step(file_walk *walk, irk_string dialect) {
    walk->current = first_of_dialect(walk->remaining, dialect);
    walk->remaining = walk->current ? walk->current->next : NULL;
}

static file_walk walk_files(irk_context *context, irk_library *library, irk_string dialect,
                            irk_status *status) {
    file_walk walk = {first_of_dialect(library->built_in, dialect), library->loaded};
    const irk_dialect *built_in = walk.current ? NULL : irk_dialect_find(context, dialect);
    if (built_in && built_in->definitions) {
        walk.current =
            index_file(context, library, built_in->name, irk_string_of(built_in->definitions), status);
        if (!walk.current) {
            return walk;
        }
        walk.current->next = library->built_in;
        library->built_in = walk.current;
    }
    if (!walk.current) {
        step(&walk, dialect);
    }
    return walk;
}

const irk_entry_definition *irk_library_find_entry(irk_context *context, irk_library *library,
                                                   irk_string name, irk_status *status) {
    irk_string rest = irk_string_drop(name, 1);
    irk_string dialect = irk_string_split(&rest, '.');
    for (file_walk walk = walk_files(context, library, dialect, status); walk.current; step(&walk, dialect)) {
        irk_record *record = irk_definition_file_find(walk.current, IRK_ENTRY_RECORD, name, IRK_ALL_RELEASES);
        if (record) {
            *status = irk_record_parse(context, library, walk.current, record);
            return record->parsed;
        }
    }
    return NULL;
}

/* A lack of memory fails the modules of the context, so callers of what follows need no status. */
const irk_entry_definition *irk_library_entry_named(irk_context *context, irk_string name) {
    irk_library *library = irk_library_lock(context);
    if (!library) {
        return NULL;
    }
    irk_status status = IRK_OK;
    const irk_entry_definition *definition = irk_library_find_entry(context, library, name, &status);
    irk_library_unlock(context);
    return definition;
}

/* The versions of a file that go with one of an axis: itself, or all if the file has another axis. */
static irk_releases versions_for(const irk_definition_file *file, const irk_axis *axis, uint32_t version) {
    return irk_file_axis(file) == axis ? IRK_RELEASE(version) : irk_file_axis(file)->known;
}

const irk_op_definition *irk_definition_at(irk_context *context, irk_string name, const irk_axis *axis,
                                           uint32_t version) {
    irk_library *library = version < IRK_MAX_VERSIONS ? irk_library_lock(context) : NULL;
    if (!library) {
        return NULL;
    }
    irk_status status = IRK_OK;
    irk_string rest = name;
    irk_string dialect = irk_string_split(&rest, '.');
    const irk_op_definition *row = NULL;
    for (file_walk walk = walk_files(context, library, dialect, &status); walk.current;
         step(&walk, dialect)) {
        irk_releases versions = versions_for(walk.current, axis, version);
        irk_record *record = irk_definition_file_find(walk.current, IRK_OP_RECORD, name, versions);
        if (record) {
            irk_record_parse_op(context, library, walk.current, record,
                                irk_newest_of(record->releases & versions), &row);
            break;
        }
    }
    irk_library_unlock(context);
    return row;
}

const irk_op_definition *irk_definition_find(irk_context *context, irk_string name, uint32_t release) {
    return irk_release_is_known(release) ? irk_definition_at(context, name, &irk_mlir_axis, release) : NULL;
}

const irk_changes *irk_changes_find(irk_context *context, const irk_definition_file *file, uint32_t version) {
    static const irk_changes none = {0};
    irk_record *record =
        irk_definition_file_find(file, IRK_CHANGES_RECORD,
                                 irk_string_of(irk_record_keyword(IRK_CHANGES_RECORD)), IRK_RELEASE(version));
    irk_library *library = record ? irk_library_lock(context) : NULL;
    if (!library) {
        return &none;
    }
    const irk_changes *changes =
        irk_record_parse(context, library, file, record) == IRK_OK ? record->parsed : &none;
    irk_library_unlock(context);
    return changes;
}

static uint64_t code_key(bool is_type, uint64_t code) {
    return irk_pair(is_type + 1U, (uint32_t)code);
}

/* Parses all of a file's attributes and types, to learn their codes. */
static irk_status index_codes(irk_context *context, irk_library *library, irk_definition_file *file) {
    irk_line_reader lines = {.context = context, .file = file};
    for (uint32_t i = 0; i < file->records.count && !file->has_codes && lines.status == IRK_OK; i++) {
        irk_record *record = &file->records.items[i];
        if (record->kind != IRK_ENTRY_RECORD) {
            continue;
        }
        lines.status = irk_record_parse(context, library, file, record);
        const irk_entry_definition *definition = record->parsed;
        for (uint32_t j = 0; definition && j < definition->encoding_count; j++) {
            uint64_t key = code_key(irk_defines_type(definition), definition->encodings[j].code);
            if (irk_map_get(&file->codes, key) && irk_map_get(&file->codes, key) != i + 1) {
                irk_line_error(&lines, record->name.data, "the code %u is another entry's already",
                               definition->encodings[j].code);
            } else if (!irk_map_set(context, &file->codes, key, i + 1)) {
                lines.status = IRK_NO_MEMORY;
            }
        }
    }
    file->has_codes = lines.status == IRK_OK;
    return lines.status;
}

const irk_entry_definition *irk_library_entry_coded(irk_context *context, irk_string dialect, bool is_type,
                                                    uint64_t code) {
    irk_library *library = code <= UINT32_MAX ? irk_library_lock(context) : NULL;
    if (!library) {
        return NULL;
    }
    irk_status status = IRK_OK;
    const irk_entry_definition *found = NULL;
    for (file_walk walk = walk_files(context, library, dialect, &status); walk.current && !found;
         step(&walk, dialect)) {
        uint64_t position = index_codes(context, library, walk.current) == IRK_OK
                                ? irk_map_get(&walk.current->codes, code_key(is_type, code))
                                : 0;
        found = position ? walk.current->records.items[position - 1].parsed : NULL;
    }
    irk_library_unlock(context);
    return found;
}

irk_dialect_facts irk_dialect_facts_of(irk_context *context, irk_string dialect) {
    irk_dialect_facts facts = {0};
    irk_library *library = irk_library_lock(context);
    if (!library) {
        return facts;
    }
    irk_status status = IRK_OK;
    file_walk walk = walk_files(context, library, dialect, &status);
    facts.file = walk.current;
    if (facts.file && (facts.file->releases != IRK_ALL_RELEASES || irk_axis_is_own(&facts.file->own_axis))) {
        facts.axis = irk_file_axis(facts.file);
    }
    for (; walk.current; step(&walk, dialect)) {
        facts.releases |= walk.current->releases & IRK_KNOWN_RELEASES;
        facts.is_complete |= walk.current->is_complete;
    }
    irk_library_unlock(context);
    return facts;
}

typedef IRK_VECTOR(irk_string) name_vector;

static irk_status list_ops(irk_context *context, irk_library *library, irk_string dialect, uint32_t release,
                           name_vector *names) {
    irk_status status = IRK_OK;
    irk_string_map listed = {0};
    for (file_walk walk = walk_files(context, library, dialect, &status); walk.current;
         step(&walk, dialect)) {
        for (uint32_t i = 0; i < walk.current->records.count && status == IRK_OK; i++) {
            const irk_record *record = &walk.current->records.items[i];
            bool is_new = record->kind == IRK_OP_RECORD &&
                          (record->releases & versions_for(walk.current, &irk_mlir_axis, release)) &&
                          !irk_string_map_get(&listed, record->name);
            if (is_new && !(irk_vector_push(context, names, record->name) &&
                            irk_string_map_set(context, &listed, record->name, 1))) {
                status = IRK_NO_MEMORY;
            }
        }
    }
    irk_string_map_free(context, &listed);
    return status;
}

irk_status irk_context_visit_ops(irk_context *context, irk_string dialect, uint32_t release,
                                 irk_name_visitor *visitor, void *user) {
    if (!irk_release_is_known(release)) {
        return IRK_OK;
    }
    irk_library *library = irk_library_lock(context);
    if (!library) {
        return IRK_NO_MEMORY;
    }
    name_vector names = {0};
    irk_status status = list_ops(context, library, dialect, release, &names);
    irk_library_unlock(context);
    for (uint32_t i = 0; i < names.count && status == IRK_OK; i++) {
        visitor(user, names.items[i]);
    }
    irk_vector_free(context, &names);
    return status;
}

/* Reads each row of an op. Bytecode and conversion rely on a record's rows having the same parts. */
static irk_status check_op(irk_context *context, irk_library *library, const irk_definition_file *file,
                           irk_record *record, irk_format_checker *check_format) {
    irk_line_reader lines = {.context = context, .file = file};
    irk_releases known = record->releases & irk_file_axis(file)->known;
    for (irk_releases left = known ? known : record->releases; left && lines.status == IRK_OK;) {
        const irk_op_definition *row = NULL;
        uint32_t version = irk_newest_of(left);
        lines.status = irk_record_parse_op(context, library, file, record, version, &row);
        if (!row) {
            break;
        }
        left &= ~row->details;
        if (row->sibling && (irk_rows_compare(row, row->sibling) != IRK_SAME_PARTS ||
                             row->has_no_blob != row->sibling->has_no_blob)) {
            irk_line_error(&lines, record->name.data,
                           "the op has other parts in %s; give it a record for each set of parts",
                           irk_axis_title(row->axis, version).text);
        }
        if (row->format.size && file->version == IRK_DEFINITION_FORMAT) {
            check_format(&lines, row);
        }
    }
    return lines.status;
}

static irk_status load(irk_context *context, irk_library *library, irk_string text, const char *name,
                       irk_format_checker *check_format) {
    text.data = irk_arena_copy(context, &library->arena, text.size ? text.data : "", text.size);
    name = irk_arena_copy(context, &library->arena, name, strlen(name));
    irk_status status = IRK_NO_MEMORY;
    irk_definition_file *file = text.data && name ? index_file(context, library, name, text, &status) : NULL;
    if (!file) {
        return status;
    }
    status = irk_definition_file_check_amendments(context, file);
    for (uint32_t i = 0; i < file->records.count && status == IRK_OK; i++) {
        irk_record *record = &file->records.items[i];
        status = record->kind == IRK_OP_RECORD ? check_op(context, library, file, record, check_format)
                                               : irk_record_parse(context, library, file, record);
    }
    status = status == IRK_OK ? index_codes(context, library, file) : status;
    if (status != IRK_OK) {
        irk_definition_file_free(context, file);
        return status;
    }
    irk_definition_file **end = &library->loaded;
    while (*end) {
        end = &(*end)->next;
    }
    *end = file;
    return IRK_OK;
}

irk_status irk_library_load(irk_context *context, irk_string text, const char *name,
                            irk_format_checker *check_format) {
    irk_library *library = irk_library_lock(context);
    if (!library) {
        return IRK_NO_MEMORY;
    }
    irk_status status = load(context, library, text, name, check_format);
    irk_library_unlock(context);
    return status;
}
