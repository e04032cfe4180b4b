/* Chooses how much of the input a write can keep, and hands the result to the sink. */
#include "bytecode/format/container.h"
#include "bytecode/format/exported.h"
#include "bytecode/read/entries.h"
#include "bytecode/write/trial.h"
#include "bytecode/write/writer.h"
#include "ir/support/tasks.h"
#include "irkit/release.h"

enum {
    /* Below this size, starting a thread costs more than checking the bodies. */
    LEAST_PARALLEL_SIZE = 1 << 16,
};

typedef struct {
    irk_module *module;
    uint32_t format;
    uint32_t flags;
    irk_sink *sink;
    void *user;
    const irk_patches *patches;
    const irk_op_vector
        *sample; /* If set, these ops are numbered in the place of all, and nothing is delivered. */
} request;

/* What becomes of the file's tables. */
typedef enum {
    DROP_TABLES,
    KEEP_TABLES,
    UPDATE_TABLES, /* For another release. */
} table_plan;

/* Why a plan has come to nothing. */
typedef struct {
    irk_string opaque_dialect;
    bool is_table_unfit;
} hindrance;

typedef struct {
    irk_module *module;
    uint32_t first;
} body_range;

static irk_place place_of(const irk_module *module) {
    return (irk_place){.file = irk_string_of(module->name)};
}

static void check_body(void *user, uint32_t position, uint32_t worker) {
    (void)worker;
    const body_range *range = user;
    irk_body *body = irk_registry_get(&range->module->bodies, range->first + position);
    if (!atomic_load(&body->is_loaded) && !irk_op_is_erased(body->owner) && irk_body_load(body)) {
        irk_body_unload(body);
    }
}

/* Decodes what is about to be copied, so that damage is never passed on. Each round finds the next level. */
static void check_unread_bodies(irk_module *module) {
    uint32_t thread_count = module->file.size >= LEAST_PARALLEL_SIZE ? module->context->thread_count : 1;
    body_range range = {module, 0};
    while (range.first < irk_registry_count(&module->bodies) && irk_module_status(module) == IRK_OK) {
        uint32_t end = irk_registry_count(&module->bodies);
        irk_run_small_tasks(thread_count, end - range.first, check_body, &range);
        range.first = end;
    }
}

static bool is_untouched(const irk_module *module) {
    for (uint32_t i = 0; i < irk_registry_count(&module->bodies); i++) {
        if (((const irk_body *)irk_registry_get(&module->bodies, i))->rows.is_changed) {
            return false;
        }
    }
    return module->file.data && !module->tables_changed;
}

static bool send_pieces(const request *wanted, const irk_piece *pieces, size_t count, irk_sink *sink,
                        void *user) {
    bool is_going = true;
    for (size_t i = 0; i < count && is_going; i++) {
        is_going = irk_piece_send(pieces[i], wanted->patches, sink, user);
    }
    return is_going;
}

static irk_status deliver(const request *wanted, const irk_piece *pieces, size_t count) {
    irk_status status = irk_module_status(wanted->module);
    if (status != IRK_OK) {
        return status;
    }
    if (!(wanted->flags & IRK_WRITE_COMPRESSED)) {
        return send_pieces(wanted, pieces, count, wanted->sink, wanted->user) ? IRK_OK : IRK_IO;
    }
    uint64_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += irk_piece_size(pieces[i]);
    }
    irk_compressor compressor =
        irk_compressor_start(wanted->module->context, size, wanted->sink, wanted->user);
    send_pieces(wanted, pieces, count, irk_compressor_sink, &compressor);
    return irk_compressor_finish(&compressor);
}

static bool keeps_release(const irk_module *module) {
    return !module->file.data || module->provenance.candidates == module->file.provenance.candidates;
}

static irk_writer plan_writer(const request *wanted, table_plan plan) {
    irk_module *module = wanted->module;
    bool reuses_entries = plan == UPDATE_TABLES || (plan == KEEP_TABLES && keeps_release(module));
    return (irk_writer){.module = module,
                        .context = module->context,
                        .format = wanted->format,
                        .patches = wanted->patches,
                        .allows_loss = wanted->flags & IRK_WRITE_ALLOW_LOSSY,
                        .keeps_tables = plan != DROP_TABLES,
                        .reuses_entries = reuses_entries,
                        .updates_entries = plan == UPDATE_TABLES,
                        .reuses_blobs = reuses_entries && wanted->format == module->format};
}

/* The file's entries come first, so that nothing has been reported if they turn out to be unfit. */
static bool start_writer(irk_writer *writer) {
    if (writer->keeps_tables) {
        irk_check_entries(writer->module);
    }
    if (writer->reuses_blobs && writer->module->file.data) {
        check_unread_bodies(writer->module);
    }
    if (irk_tables_start(writer) && writer->updates_entries) {
        irk_encode_added_entries(writer);
        writer->updates_entries = false;
    }
    return irk_writer_ok(writer);
}

/* Writes nothing if there is a hindrance. */
static irk_status encode(const request *wanted, table_plan plan, hindrance *met) {
    irk_module *module = wanted->module;
    irk_writer writer = plan_writer(wanted, plan);
    irk_buffer ir = {.context = module->context};
    irk_output output = {.writer = &writer};
    if (start_writer(&writer)) {
        wanted->sample ? irk_number_sample(&writer, wanted->sample) : irk_write_ir(&writer, &ir);
        irk_encode_added_entries(&writer);
        irk_number_resources(&writer);
    }
    if (irk_writer_ok(&writer)) {
        irk_write_sections(&output, irk_buffer_string(&ir));
    }
    *met = (hindrance){writer.opaque_dialect, writer.is_table_unfit};
    irk_status status = writer.status == IRK_OK ? irk_module_status(module) : writer.status;
    if (irk_writer_ok(&writer) && !wanted->sample) {
        status = deliver(wanted, output.pieces.items, output.pieces.count);
    }
    irk_vector_free(module->context, &output.pieces);
    irk_buffer_free(&ir);
    irk_tables_free(&writer);
    return status;
}

static irk_status write_preserving(const request *wanted) {
    irk_module *module = wanted->module;
    if (wanted->format == module->format && keeps_release(module) && !wanted->patches && !wanted->sample &&
        is_untouched(module)) {
        check_unread_bodies(module);
        return deliver(wanted, &(irk_piece){.bytes = {(const char *)module->file.data, module->file.size}},
                       1);
    }
    return encode(wanted, KEEP_TABLES, &(hindrance){0});
}

static irk_status write_afresh(const request *wanted) {
    irk_module *module = wanted->module;
    hindrance met;
    irk_status status = encode(wanted, DROP_TABLES, &met);
    irk_string dialect = met.opaque_dialect;
    if (status != IRK_OK || !dialect.data) {
        return status;
    }
    if (wanted->flags & IRK_WRITE_CANONICAL) {
        return irk_error(module->context, IRK_UNSUPPORTED, place_of(module),
                         "cannot drop entries from the tables, as --canonical and --strip-locations must: "
                         "irkit cannot read the binary entries or properties of the "
                         "dialect '%.*s', which refer into them",
                         IRK_SPELL(dialect));
    }
    if (module->drops_unused_entries && module->hides_removed) {
        return irk_error(
            module->context, IRK_UNSUPPORTED, place_of(module),
            "the names and data of what is removed would stay in the output's tables: irkit cannot read the "
            "binary entries or properties of the dialect '%.*s', which refer into them; load its definitions "
            "with --dialect, or accept that with --keep-tables",
            IRK_SPELL(dialect));
    }
    if (module->drops_unused_entries) {
        irk_report(
            module->context, IRK_WARNING, place_of(module),
            "the names and data of what was removed stay in the output's tables: irkit cannot read the "
            "binary entries or properties of the dialect '%.*s', which refer into them",
            IRK_SPELL(dialect));
    }
    return write_preserving(wanted);
}

static irk_status write_for_other_release(const request *wanted) {
    hindrance met;
    irk_status status = encode(wanted, UPDATE_TABLES, &met);
    return status == IRK_OK && met.is_table_unfit ? write_afresh(wanted) : status;
}

static irk_status write_module(const request *wanted) {
    irk_module *module = wanted->module;
    uint32_t conversion_flags = wanted->flags & IRK_WRITE_ALLOW_LOSSY ? IRK_CONVERT_ALLOW_LOSSY : 0U;
    if (irk_module_restore_release(module, conversion_flags) != IRK_OK) {
        return irk_module_status(module);
    }
    if ((wanted->flags & IRK_WRITE_CANONICAL) || module->drops_unused_entries) {
        return write_afresh(wanted);
    }
    if (keeps_release(module)) {
        return write_preserving(wanted);
    }
    return module->is_recast ? write_afresh(wanted) : write_for_other_release(wanted);
}

static irk_status write_stored_form(request wanted) {
    irk_module *module = wanted.module;
    if (!module->stored_form) {
        return write_module(&wanted);
    }
    wanted.module = module->stored_form(module);
    irk_status status = wanted.module ? write_module(&wanted) : irk_module_status(module);
    irk_module_destroy(wanted.module);
    return wanted.module || status != IRK_OK ? status : IRK_UNSUPPORTED;
}

static irk_status write_exported(const request *wanted) {
    irk_module *module = wanted->module;
    irk_buffer file = {.context = module->context};
    irk_buffer program = file;
    irk_exported_programs programs;
    irk_status status = irk_exported_list(module->context, module->envelope, module->name, &programs);
    irk_buffer_append_string(&file, module->envelope);
    request part = {module,
                    wanted->format,
                    wanted->flags & ~(uint32_t)IRK_WRITE_COMPRESSED,
                    irk_buffer_sink,
                    &program,
                    NULL,
                    NULL};
    for (uint32_t i = 0; part.module && status == IRK_OK; i++, part.module = part.module->gradient) {
        program.size = 0;
        status = write_stored_form(part);
        status = file.failed || program.failed ? IRK_NO_MEMORY : status;
        if (status == IRK_OK) {
            status =
                irk_exported_replace(&file, programs.items[i], irk_buffer_string(&program), module->name);
        }
    }
    irk_buffer_free(&program);
    status = status == IRK_OK ? deliver(wanted, &(irk_piece){.bytes = irk_buffer_string(&file)}, 1) : status;
    irk_buffer_free(&file);
    return status;
}

irk_status irk_module_write(irk_module *module, uint32_t format, uint32_t flags, irk_sink *sink, void *user) {
    if (format > IRK_NEWEST_FORMAT) {
        return irk_error(module->context, IRK_UNSUPPORTED, place_of(module),
                         "cannot write bytecode format %u: irkit writes 0 to %d", format, IRK_NEWEST_FORMAT);
    }
    request wanted = {module, format, flags, sink, user, NULL, NULL};
    return module->envelope.size ? write_exported(&wanted) : write_stored_form(wanted);
}

irk_status irk_module_write_patched(irk_module *module, const irk_patches *patches, irk_sink *sink,
                                    void *user) {
    return write_afresh(&(request){module, module->format, 0, sink, user, patches, NULL});
}

irk_status irk_module_try_writing(irk_module *module, uint32_t format, const irk_op_vector *sample) {
    return write_afresh(&(request){.module = module, .format = format, .sample = sample});
}
