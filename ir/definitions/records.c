#include "ir/definitions/records.h"

void *irk_keep_items(irk_record_reader *reader, const void *items, size_t count, size_t size) {
    if (reader->lines.status != IRK_OK) {
        return NULL;
    }
    void *copy =
        irk_arena_copy(reader->lines.context, &reader->library->arena, count ? items : "", count * size);
    if (!copy) {
        reader->lines.status = IRK_NO_MEMORY;
    }
    return copy;
}

irk_string irk_keep_text(irk_record_reader *reader, irk_string text) {
    const char *copy = irk_keep_items(reader, text.data, text.size, 1);
    return copy ? (irk_string){copy, text.size} : IRK_LITERAL("");
}

const char *irk_keep_value(irk_record_reader *reader, irk_field field) {
    char *copy = irk_keep_items(reader, field.value.data, field.value.size, 1);
    if (!copy) {
        return "";
    }
    size_t size = 0;
    for (size_t i = 0; i < field.value.size; i++) {
        i += copy[i] == '\\';
        copy[size++] = copy[i];
    }
    copy[size] = '\0';
    return copy;
}

/* Whether what holds in these versions is to be read. The row then holds only where that is the same. */
static bool is_wanted(irk_record_reader *reader, irk_releases versions) {
    bool is_met = (versions & reader->wanted) != 0;
    reader->holds &= is_met ? versions : ~versions;
    return is_met;
}

bool irk_record_next_line(irk_record_reader *reader, const irk_record *record) {
    const irk_definition_file *file = reader->lines.file;
    for (;;) {
        while (irk_next_line(&reader->lines)) {
            if (record->kind != IRK_OP_RECORD ||
                is_wanted(reader, irk_accept_line_versions(&reader->lines))) {
                return true;
            }
        }
        if (reader->next_amendment == file->amendments.count) {
            return false;
        }
        const irk_amendment *amendment = &file->amendments.items[reader->next_amendment++];
        if (irk_amendment_applies(amendment, record) && is_wanted(reader, amendment->releases)) {
            reader->lines.rest = amendment->text;
        }
    }
}

void irk_refuse_field(irk_record_reader *reader, irk_field field) {
    irk_line_error(&reader->lines, field.key.data, "'%.*s' has no meaning here", IRK_SPELL(field.key));
}

uint32_t irk_choice_of(irk_record_reader *reader, irk_string word, const char *const *words, size_t count,
                       const char *what) {
    for (uint32_t i = 0; i < count; i++) {
        if (irk_word_is(word, words[i])) {
            return i;
        }
    }
    irk_line_error(&reader->lines, word.data, "expected %s, not '%.*s'", what, IRK_SPELL(word));
    return 0;
}

uint32_t irk_read_choice(irk_record_reader *reader, const char *const *words, size_t count,
                         const char *what) {
    return irk_choice_of(reader, irk_expect_word(&reader->lines, what), words, count, what);
}

irk_storage irk_storage_named(irk_record_reader *reader, irk_string word) {
    static const char *const words[] = {
        [IRK_STORES_ANY] = "any",
        [IRK_STORES_UNIT] = "unit",
        [IRK_STORES_BOOL] = "bool",
        [IRK_STORES_INTEGER] = "integer",
        [IRK_STORES_FLOAT] = "float",
        [IRK_STORES_STRING] = "string",
        [IRK_STORES_SYMBOL_NAME] = "symbol-name",
        [IRK_STORES_SYMBOL_REF] = "symbol-ref",
        [IRK_STORES_TYPE] = "type",
        [IRK_STORES_ARRAY] = "array",
        [IRK_STORES_DICTIONARY] = "dictionary",
        [IRK_STORES_DENSE_ARRAY] = "dense-array",
        [IRK_STORES_ELEMENTS] = "elements",
        [IRK_STORES_AFFINE_MAP] = "affine-map",
        [IRK_STORES_DIALECT] = "dialect",
        [IRK_STORES_BLOB] = "blob",
        [IRK_STORES_ATTRIBUTE] = "attribute",
    };
    return (irk_storage)irk_choice_of(reader, word, words, IRK_COUNT_OF(words), "a kind of value");
}

irk_storage irk_read_storage(irk_record_reader *reader) {
    return irk_storage_named(reader, irk_expect_word(&reader->lines, "a kind of value"));
}

static irk_record_reader start_reader(irk_context *context, irk_library *library,
                                      const irk_definition_file *file, const irk_record *record,
                                      irk_releases wanted) {
    irk_line_reader lines = {context, file, {record->text.data, 0}, record->text, IRK_OK};
    return (irk_record_reader){
        .lines = lines, .library = library, .wanted = wanted, .holds = record->releases};
}

irk_status irk_record_parse_op(irk_context *context, irk_library *library, const irk_definition_file *file,
                               irk_record *record, uint32_t version, const irk_op_definition **row) {
    for (*row = record->parsed; *row; *row = (*row)->sibling) {
        if ((*row)->details & IRK_RELEASE(version)) {
            return IRK_OK;
        }
    }
    irk_record_reader reader = start_reader(context, library, file, record, IRK_RELEASE(version));
    *row = irk_read_op_record(&reader, record);
    record->parsed = *row ? *row : record->parsed;
    return reader.lines.status;
}

irk_status irk_record_parse(irk_context *context, irk_library *library, const irk_definition_file *file,
                            irk_record *record) {
    if (record->parsed) {
        return IRK_OK;
    }
    irk_record_reader reader = start_reader(context, library, file, record, IRK_ALL_RELEASES);
    switch (record->kind) {
    case IRK_CHANGES_RECORD:
        record->parsed = irk_read_changes_record(&reader, record);
        break;
    case IRK_ENTRY_RECORD:
        record->parsed = irk_read_entry_record(&reader, record);
        break;
    case IRK_ENUM_RECORD:
        record->parsed = irk_read_enum_record(&reader, record);
        break;
    default:
        irk_next_line(&reader.lines);
        record->parsed = irk_read_constraint(&reader, irk_rest_of_line(&reader.lines), record->name);
        break;
    }
    return reader.lines.status;
}

const void *irk_read_reference(irk_record_reader *reader, irk_record_kind kind, irk_string name) {
    irk_line_reader *lines = &reader->lines;
    irk_record *record = irk_definition_file_find(lines->file, kind, name, reader->wanted);
    if (!record) {
        irk_line_error(lines, name.data, "the file has no %s '%.*s'", irk_record_keyword(kind),
                       IRK_SPELL(name));
        return NULL;
    }
    reader->holds &= record->releases;
    if (lines->status == IRK_OK) {
        lines->status = irk_record_parse(lines->context, reader->library, lines->file, record);
    }
    return record->parsed;
}
