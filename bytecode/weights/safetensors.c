/* Reads the header of a safetensors file. */
#include "bytecode/weights/safetensors.h"

#include "bytecode/weights/json.h"
#include "ir/support/diagnostic.h"
#include "ir/support/foreign_format.h"
#include "ir/support/size_limits.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_SHOWN_NAME_SIZE = 500,
};

typedef struct {
    irk_safetensors *file;
    irk_json json;
    irk_buffer text;
    irk_string name; /* Of the tensor under way. */
    bool has_memory;
} header_reader;

irk_status irk_safetensors_refuse(const irk_safetensors *file, irk_status status, irk_string name,
                                  const char *format, ...) {
    irk_buffer cause = {.context = file->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&cause, format, arguments);
    va_end(arguments);
    name.size = IRK_MIN(name.size, (size_t)MOST_SHOWN_NAME_SIZE);
    irk_error(file->context, status, (irk_place){.file = irk_string_of(file->name)}, "the tensor '%.*s' %s",
              IRK_SPELL(name), irk_buffer_text(&cause));
    irk_buffer_free(&cause);
    return status;
}

static irk_string keep_text(header_reader *reader) {
    const char *copy =
        irk_arena_copy(reader->file->context, &reader->file->arena, reader->text.data, reader->text.size);
    reader->has_memory = reader->has_memory && copy && !reader->text.failed;
    return copy ? (irk_string){copy, reader->text.size} : IRK_LITERAL("");
}

static irk_string read_shape(header_reader *reader) {
    reader->text.size = 0;
    irk_buffer_append_byte(&reader->text, '[');
    for (uint64_t count = 0; irk_json_next(&reader->json, '[', &count);) {
        irk_buffer_format(&reader->text, "%s%" PRIu64, count > 1 ? "," : "",
                          irk_json_read_size(&reader->json));
    }
    irk_buffer_append_byte(&reader->text, ']');
    return keep_text(reader);
}

static bool read_offsets(irk_json *json, irk_stored_tensor *tensor) {
    uint64_t count = 0;
    while (irk_json_next(json, '[', &count)) {
        tensor->start = tensor->end;
        tensor->end = irk_json_read_size(json);
    }
    return count == 2 && tensor->start <= tensor->end;
}

static void read_tensor(header_reader *reader) {
    irk_json *json = &reader->json;
    irk_stored_tensor tensor = {.name = reader->name};
    bool has_offsets = false;
    for (uint64_t count = 0; irk_json_next(json, '{', &count);) {
        irk_json_read_key(json, &reader->text);
        irk_string key = irk_buffer_string(&reader->text);
        if (irk_string_is(key, "dtype")) {
            irk_json_read_string(json, &reader->text);
            tensor.dtype = keep_text(reader);
        } else if (irk_string_is(key, "shape")) {
            tensor.shape = read_shape(reader);
        } else if (irk_string_is(key, "data_offsets")) {
            has_offsets = read_offsets(json, &tensor);
        } else {
            irk_json_skip(json, &reader->text);
        }
    }
    if (!tensor.dtype.data || !tensor.shape.data || !has_offsets) {
        irk_json_fail(json, "a dtype, a shape and two ascending data_offsets before this");
    }
    reader->has_memory =
        reader->has_memory && irk_vector_push(reader->file->context, &reader->file->tensors, tensor);
}

static irk_status read_header(irk_safetensors *file, irk_string header) {
    header_reader reader = {.file = file,
                            .json = {.at = header.data, .end = header.data + header.size},
                            .text = {.context = file->context},
                            .has_memory = true};
    for (uint64_t count = 0; reader.has_memory && irk_json_next(&reader.json, '{', &count);) {
        irk_json_read_key(&reader.json, &reader.text);
        reader.name = keep_text(&reader);
        if (irk_string_is(reader.name, "__metadata__")) {
            irk_json_skip(&reader.json, &reader.text);
        } else {
            read_tensor(&reader);
        }
        reader.name = reader.json.expected ? reader.name : (irk_string){0};
    }
    irk_json_finish(&reader.json);
    irk_buffer_free(&reader.text);
    if (!reader.has_memory || !reader.json.expected) {
        return reader.has_memory ? IRK_OK : IRK_NO_MEMORY;
    }
    irk_place place = {.file = irk_string_of(file->name),
                       .has_offset = true,
                       .offset = sizeof(uint64_t) + (uint64_t)(reader.json.at - header.data)};
    reader.name.size = IRK_MIN(reader.name.size, (size_t)MOST_SHOWN_NAME_SIZE);
    return irk_error(file->context, IRK_MALFORMED, place,
                     "the safetensors header is damaged%s%.*s%s: expected %s",
                     reader.name.size ? " at the tensor '" : "", IRK_SPELL(reader.name),
                     reader.name.size ? "'" : "", reader.json.expected);
}

static int compare_places(const void *left_tensor, const void *right_tensor) {
    const irk_stored_tensor *left = left_tensor;
    const irk_stored_tensor *right = right_tensor;
    if (left->start != right->start) {
        return left->start < right->start ? -1 : 1;
    }
    return (left->end > right->end) - (left->end < right->end);
}

static irk_status index_tensors(irk_safetensors *file) {
    if (file->tensors.count) {
        qsort(file->tensors.items, file->tensors.count, sizeof *file->tensors.items, compare_places);
    }
    uint64_t end = 0;
    for (uint32_t i = 0; i < file->tensors.count; end = file->tensors.items[i++].end) {
        const irk_stored_tensor *tensor = &file->tensors.items[i];
        if (tensor->end > file->data.size) {
            return irk_safetensors_refuse(file, IRK_TRUNCATED, tensor->name,
                                          "is cut short: the file lacks %" PRIu64 " bytes up to its end",
                                          tensor->end - file->data.size);
        }
        if (tensor->start != end) {
            return irk_safetensors_refuse(file, IRK_MALFORMED, tensor->name,
                                          "starts at %" PRIu64 ", but the data before it ends at %" PRIu64,
                                          tensor->start, end);
        }
        if (irk_safetensors_find(file, tensor->name)) {
            return irk_safetensors_refuse(file, IRK_MALFORMED, tensor->name, "is in the file twice");
        }
        if (!irk_string_map_set(file->context, &file->positions, tensor->name, i + 1)) {
            return IRK_NO_MEMORY;
        }
    }
    return end == file->data.size
               ? IRK_OK
               : irk_error(file->context, IRK_MALFORMED, (irk_place){.file = irk_string_of(file->name)},
                           "the last %" PRIu64 " bytes of the file belong to no tensor",
                           file->data.size - end);
}

irk_status irk_safetensors_read(irk_context *context, irk_string bytes, const char *name,
                                irk_safetensors *file) {
    *file = (irk_safetensors){.context = context, .name = name};
    irk_place place = {.file = irk_string_of(name)};
    uint64_t header_size = 0;
    irk_string rest = irk_string_drop(bytes, sizeof header_size);
    if (!rest.size) {
        return irk_error(context, IRK_TRUNCATED, place, "the file ends before its safetensors header");
    }
    memcpy(&header_size, bytes.data, sizeof header_size);
    if (header_size > IRK_MAX_SAFETENSORS_HEADER_SIZE && irk_foreign_format(bytes)) {
        return irk_error(context, IRK_MALFORMED, place, "the input is %s", irk_foreign_format(bytes));
    }
    if (header_size > IRK_MAX_SAFETENSORS_HEADER_SIZE) {
        return irk_error(context, IRK_LIMIT, place,
                         "the file is not safetensors, or its header of %" PRIu64
                         " bytes is past the limit of %d",
                         header_size, IRK_MAX_SAFETENSORS_HEADER_SIZE);
    }
    if (header_size > rest.size) {
        return irk_error(context, IRK_TRUNCATED, place, "the file ends inside its safetensors header");
    }
    file->data = irk_string_drop(rest, header_size);
    irk_status status = read_header(file, (irk_string){rest.data, header_size});
    return status == IRK_OK ? index_tensors(file) : status;
}

void irk_safetensors_free(irk_safetensors *file) {
    irk_vector_free(file->context, &file->tensors);
    irk_string_map_free(file->context, &file->positions);
    irk_arena_free(file->context, &file->arena);
}

irk_stored_tensor *irk_safetensors_find(const irk_safetensors *file, irk_string name) {
    uint64_t position = irk_string_map_get(&file->positions, name);
    return position ? &file->tensors.items[position - 1] : NULL;
}
