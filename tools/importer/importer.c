#include "tools/importer/importer.h"

static const json_t *instances_of(const irk_importer *importer, const char *class_name) {
    return json_object_get(json_object_get(importer->records, "!instanceof"), class_name);
}

/* The record at `position` among those of a class, or NULL past the last. */
static json_t *instance_at(const irk_importer *importer, const char *class_name, size_t position) {
    const char *name = json_string_value(json_array_get(instances_of(importer, class_name), position));
    return name ? json_object_get(importer->records, name) : NULL;
}

static const char *qualified(irk_importer *importer, const json_t *owner, const char *name) {
    const char *scope =
        irk_td_tidy(importer, irk_td_format(importer, "%s::", irk_td_text(owner, "cppNamespace")));
    return irk_td_join(importer, scope, "", name);
}

/* An op's class is named as its record is, from behind the first underscore. */
static void list_op_names(irk_importer *importer) {
    for (size_t i = 0; instance_at(importer, "Op", i); i++) {
        const json_t *op = instance_at(importer, "Op", i);
        const char *record_name = irk_td_text(op, "!name");
        const char *underscore = strchr(record_name, '_');
        irk_td_set(importer, importer->op_names,
                   qualified(importer, op, underscore ? underscore + 1 : record_name),
                   irk_td_format(importer, "%s.%s", irk_import_dialect_name(importer, op, "opDialect"),
                                 irk_td_text(op, "opName")));
    }
}

static void add_class(irk_importer *importer, const char *name, json_t *record) {
    if (json_object_set_nocheck(importer->classes, name, record) != 0) {
        importer->is_out_of_memory = true;
    }
}

static void list_classes(irk_importer *importer) {
    static const char *const enum_classes[] = {"EnumAttrInfo", "EnumInfo"};
    json_object_clear(importer->classes);
    for (size_t kind = 0; kind < IRK_COUNT_OF(enum_classes); kind++) {
        for (size_t i = 0; instance_at(importer, enum_classes[kind], i); i++) {
            json_t *record = instance_at(importer, enum_classes[kind], i);
            add_class(importer, qualified(importer, record, irk_td_text(record, "className")), record);
            add_class(importer, irk_td_text(record, "className"), record);
        }
    }
    for (size_t i = 0; instance_at(importer, "AttrOrTypeDef", i); i++) {
        json_t *record = instance_at(importer, "AttrOrTypeDef", i);
        const json_t *dialect = irk_td_record(importer, record, "dialect");
        add_class(importer, qualified(importer, dialect, irk_td_text(record, "cppClassName")), record);
        if (*irk_td_text(record, "storageType")) {
            add_class(importer, irk_td_code(importer, record, "storageType"), record);
        }
    }
}

static bool is_of_dialect(const irk_importer *importer, const json_t *record, const char *field) {
    return strcmp(irk_import_dialect_name(importer, record, field), importer->dialect) == 0;
}

static void import_file(irk_importer *importer) {
    list_classes(importer);
    for (size_t i = 0; instance_at(importer, "AttrOrTypeDef", i); i++) {
        const json_t *entry = instance_at(importer, "AttrOrTypeDef", i);
        if (is_of_dialect(importer, entry, "dialect")) {
            irk_import_entry(importer, entry);
        }
    }
    for (size_t i = 0; instance_at(importer, "Op", i); i++) {
        const json_t *op = instance_at(importer, "Op", i);
        if (is_of_dialect(importer, op, "opDialect")) {
            irk_import_op(importer, op);
        }
    }
}

static irk_status refuse(irk_importer *importer, const char *message) {
    return irk_error(importer->context, IRK_INVALID, (irk_place){.file = irk_string_of(importer->input)},
                     "%s", message);
}

/* Settles on the one dialect that has ops. */
static irk_status choose_dialect(irk_importer *importer) {
    for (void *entry = json_object_iter(importer->op_names); entry;
         entry = json_object_iter_next(importer->op_names, entry)) {
        const char *op_name = json_string_value(json_object_iter_value(entry));
        const char *dialect = irk_td_format(importer, "%.*s", (int)strcspn(op_name, "."), op_name);
        if (importer->dialect && strcmp(importer->dialect, dialect) != 0) {
            return refuse(importer,
                          irk_td_format(importer, "both '%s' and '%s' have ops here; choose one with --name",
                                        importer->dialect, dialect));
        }
        importer->dialect = dialect;
    }
    return importer->dialect ? IRK_OK : refuse(importer, "no op is defined here");
}

static bool has_output(const irk_importer *importer) {
    return json_object_size(importer->output[IRK_IMPORTED_OPS]) ||
           json_object_size(importer->output[IRK_IMPORTED_ENTRIES]);
}

irk_status irk_importer_run(irk_importer *importer, json_t *const *inputs, const char *const *names,
                            uint32_t count) {
    importer->classes = json_object();
    importer->op_names = json_object();
    for (size_t kind = 0; kind < IRK_IMPORTED_KIND_COUNT; kind++) {
        importer->output[kind] = json_object();
    }
    for (uint32_t i = 0; i < count; i++) {
        importer->records = inputs[i];
        importer->input = names[i];
        if (!json_is_object(json_object_get(inputs[i], "!instanceof"))) {
            return refuse(importer, "this JSON is not the output of `llvm-tblgen --dump-json`");
        }
        list_op_names(importer);
    }
    irk_status status = importer->dialect ? IRK_OK : choose_dialect(importer);
    for (uint32_t i = 0; i < count && status == IRK_OK; i++) {
        importer->records = inputs[i];
        importer->input = names[i];
        import_file(importer);
    }
    if (importer->is_out_of_memory) {
        return irk_out_of_memory(importer->context);
    }
    if (status == IRK_OK && !has_output(importer)) {
        return refuse(importer, irk_td_format(importer, "nothing of the dialect '%s' is defined here",
                                              importer->dialect));
    }
    return status;
}

irk_status irk_importer_write(irk_importer *importer, irk_string base, const char *base_name,
                              irk_buffer *out) {
    static const char *const keywords[] = {[IRK_IMPORTED_ENUMS] = "enum",
                                           [IRK_IMPORTED_RULES] = "rule",
                                           [IRK_IMPORTED_ENTRIES] = "entry",
                                           [IRK_IMPORTED_OPS] = "op"};
    IRK_VECTOR(irk_record_text) records = {0};
    bool is_whole = true;
    for (size_t kind = 0; kind < IRK_IMPORTED_KIND_COUNT; kind++) {
        json_t *texts = importer->output[kind];
        for (void *at = json_object_iter(texts); at && is_whole; at = json_object_iter_next(texts, at)) {
            irk_record_text record = {keywords[kind], json_object_iter_key(at),
                                      json_string_value(json_object_iter_value(at))};
            is_whole = irk_vector_push(importer->context, &records, record);
        }
    }
    irk_dialect_records imported = {.dialect = importer->dialect,
                                    .release = importer->release,
                                    .is_complete = importer->is_complete,
                                    .records = records.items,
                                    .record_count = records.count,
                                    .base_name = base_name,
                                    .base = base};
    irk_status status = is_whole ? irk_write_definitions(importer->context, &imported, out) : IRK_NO_MEMORY;
    irk_vector_free(importer->context, &records);
    return status;
}

void irk_importer_free(irk_importer *importer) {
    json_decref(importer->classes);
    json_decref(importer->op_names);
    for (size_t kind = 0; kind < IRK_IMPORTED_KIND_COUNT; kind++) {
        json_decref(importer->output[kind]);
    }
    irk_arena_free(importer->context, &importer->arena);
}
