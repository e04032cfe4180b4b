/* Reads the files that a command names. */
#include "tools/cli/input.h"

#include "irkit/stablehlo.h"
#include "tools/cli/activity.h"
#include "tools/cli/signals.h"
#include "tools/cli/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_SIZE = 1 << 16,
    /* With one page, the kernel maps others as far away as this. */
    MAPPED_NEIGHBOURHOOD = 1 << 21,
};

struct irk_mapped_file {
    irk_watched_file file;
    struct stat facts; /* As they were when it was mapped. */
    bool is_standard;
    bool is_spoiled;
};

irk_status irk_tool_file_error(irk_tool *tool, const char *path, const char *action) {
    return irk_error(tool->context, IRK_IO, (irk_place){.file = irk_string_of(path)},
                     "cannot %s the file: %s", action, strerror(errno));
}

static bool map_file(irk_tool *tool, int descriptor, irk_input *input) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size <= 0 ||
        lseek(descriptor, 0, SEEK_CUR) != 0) {
        return false;
    }
    irk_mapped_file *mapping = irk_allocate(tool->context, 1, sizeof *mapping);
    void *data =
        mapping ? mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
    if (data == MAP_FAILED) {
        irk_free(tool->context, mapping);
        return false;
    }
    input->bytes = (irk_string){data, (size_t)facts.st_size};
    input->mapping = mapping;
    *mapping = (irk_mapped_file){.file = {.name = input->name, .mapped = input->bytes},
                                 .facts = facts,
                                 .is_standard = descriptor == STDIN_FILENO};
    irk_watch_mapping(&mapping->file);
    return true;
}

static bool is_same_time(struct timespec left, struct timespec right) {
    return left.tv_sec == right.tv_sec && left.tv_nsec == right.tv_nsec;
}

static bool was_written(const struct stat *then, const struct stat *now) {
    return now->st_size != then->st_size || !is_same_time(now->st_mtim, then->st_mtim);
}

/* False if the input's name no longer leads to the mapped file. */
static bool look_again(const irk_mapped_file *mapping, struct stat *now) {
    return (mapping->is_standard ? fstat(STDIN_FILENO, now) : stat(mapping->file.name, now)) == 0 &&
           now->st_dev == mapping->facts.st_dev && now->st_ino == mapping->facts.st_ino;
}

/* A file that was renamed over the input, or its removal, does not touch the mapped one. */
static bool has_changed(const irk_mapped_file *mapping) {
    struct stat now;
    return look_again(mapping, &now) && was_written(&mapping->facts, &now);
}

bool irk_tool_are_inputs_untouched(const irk_tool *tool) {
    for (uint32_t i = 0; i < tool->inputs.count; i++) {
        const irk_mapped_file *mapping = tool->inputs.items[i].mapping;
        struct stat now;
        if (mapping && !(look_again(mapping, &now) && is_same_time(now.st_ctim, mapping->facts.st_ctim))) {
            return false;
        }
    }
    return true;
}

/* Widens the bytes to multiples of `unit`. */
static void advise(const irk_tool *tool, const void *data, size_t size, size_t unit, int advice) {
    for (uint32_t i = 0; i < tool->inputs.count; i++) {
        irk_string bytes = tool->inputs.items[i].bytes;
        size_t offset = (uintptr_t)data - (uintptr_t)bytes.data;
        if (tool->inputs.items[i].mapping && offset < bytes.size) {
            size_t start = offset - offset % unit;
            size_t end = ((offset + size) / unit + 1) * unit;
            madvise((void *)(bytes.data + start), IRK_MIN(end, bytes.size) - start, advice);
        }
    }
}

void irk_tool_fetch_pages(const irk_tool *tool, const void *data, size_t size) {
    advise(tool, data, size, READ_SIZE, MADV_POPULATE_READ);
}

void irk_tool_release_pages(void *tool, const void *data, size_t size) {
    advise(tool, data, size, MAPPED_NEIGHBOURHOOD, MADV_DONTNEED);
}

irk_status irk_tool_check_inputs(const irk_tool *tool) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->inputs.count; i++) {
        irk_mapped_file *mapping = tool->inputs.items[i].mapping;
        if (mapping && !mapping->is_spoiled && has_changed(mapping)) {
            mapping->is_spoiled = true;
            irk_error(tool->context, IRK_IO, (irk_place){.file = irk_string_of(mapping->file.name)},
                      IRK_CHANGED_INPUT_MESSAGE);
        }
        status = mapping && mapping->is_spoiled ? IRK_IO : status;
    }
    return status;
}

static irk_status pour(irk_tool *tool, int descriptor, const char *name, irk_sink *sink, void *user) {
    char piece[READ_SIZE];
    if (descriptor == STDIN_FILENO) {
        irk_activity_stop(); /* Whoever feeds it may be showing progress, or typing. */
    }
    for (;;) {
        ssize_t size = read(descriptor, piece, sizeof piece);
        if (size < 0 && errno != EINTR) {
            return irk_tool_file_error(tool, name, "read");
        }
        if (size == 0 || (size > 0 && !sink(user, piece, (size_t)size))) {
            return IRK_OK;
        }
    }
}

static irk_status read_stream(irk_tool *tool, int descriptor, irk_input *input) {
    irk_buffer content = {.context = tool->context};
    irk_status status = irk_buffer_reserve(&content, READ_SIZE)
                            ? pour(tool, descriptor, input->name, irk_buffer_sink, &content)
                            : IRK_NO_MEMORY;
    status = content.failed ? IRK_NO_MEMORY : status;
    if (status == IRK_OK) {
        input->bytes = irk_buffer_string(&content);
    } else {
        irk_buffer_free(&content);
    }
    return status;
}

irk_status irk_tool_stream_file(irk_tool *tool, const char *path, irk_sink *sink, void *user) {
    bool is_standard = strcmp(path, "-") == 0;
    const char *name = is_standard ? "<stdin>" : path;
    int descriptor = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return irk_tool_file_error(tool, name, "open");
    }
    struct stat then;
    struct stat now;
    bool is_regular = fstat(descriptor, &then) == 0 && S_ISREG(then.st_mode);
    irk_status status = pour(tool, descriptor, name, sink, user);
    if (status == IRK_OK && is_regular && (fstat(descriptor, &now) != 0 || was_written(&then, &now))) {
        status = irk_error(tool->context, IRK_IO, (irk_place){.file = irk_string_of(name)},
                           IRK_CHANGED_INPUT_MESSAGE);
    }
    if (!is_standard) {
        close(descriptor);
    }
    return status;
}

static void close_input(irk_tool *tool, const irk_input *input) {
    if (input->mapping) {
        irk_stop_watching(&input->mapping->file);
        munmap((void *)input->bytes.data, input->bytes.size);
        irk_free(tool->context, input->mapping);
    } else {
        irk_free(tool->context, (void *)input->bytes.data);
    }
    irk_free(tool->context, (void *)input->name);
}

static irk_status open_input(irk_tool *tool, bool is_standard, irk_input *input) {
    int descriptor = is_standard ? STDIN_FILENO : open(input->name, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return irk_tool_file_error(tool, input->name, "open");
    }
    irk_status status = map_file(tool, descriptor, input) ? IRK_OK : read_stream(tool, descriptor, input);
    if (!is_standard) {
        close(descriptor);
    }
    return status;
}

irk_status irk_tool_read_file(irk_tool *tool, const char *path, irk_input *input) {
    bool is_standard = strcmp(path, "-") == 0;
    const char *name = is_standard ? "<stdin>" : path;
    for (uint32_t i = 0; i < tool->inputs.count; i++) {
        if (strcmp(tool->inputs.items[i].name, name) == 0) {
            *input = tool->inputs.items[i];
            return IRK_OK;
        }
    }
    *input = (irk_input){.name = irk_copy_string(tool->context, irk_string_of(name))};
    bool has_room = input->name && irk_vector_reserve(tool->context, &tool->inputs, 1);
    irk_status status = has_room ? open_input(tool, is_standard, input) : IRK_NO_MEMORY;
    if (status == IRK_OK) {
        tool->inputs.items[tool->inputs.count++] = *input;
    } else {
        irk_free(tool->context, (void *)input->name);
        *input = (irk_input){.name = name};
    }
    return status;
}

static uint32_t stated_release(const irk_tool *tool) {
    uint64_t release = 0;
    irk_tool_number(tool, "from-release", UINT8_MAX, &release);
    return (uint32_t)release;
}

/* As opposed to a script or a donor, which an option names. */
static bool is_operand(const irk_tool *tool, const char *path) {
    for (uint32_t i = 0; i < tool->operands.count; i++) {
        if (tool->operands.items[i] == path) {
            return true;
        }
    }
    return false;
}

static irk_status take_gradient(const irk_tool *tool, irk_module **module) {
    uint64_t order = 0;
    irk_tool_number(tool, "gradient", UINT8_MAX, &order);
    irk_status status = IRK_OK;
    for (uint64_t i = 0; i < order && status == IRK_OK; i++) {
        status = irk_module_take_gradient(module);
    }
    irk_module_unwrap(*module);
    return status;
}

irk_status irk_tool_read_module(irk_tool *tool, const char *path, irk_module **module) {
    *module = NULL;
    irk_input input;
    irk_status status = irk_tool_read_file(tool, path, &input);
    if (status != IRK_OK) {
        return status;
    }
    irk_prepare_heap(input.bytes.size);
    status = irk_module_read(tool->context, input.bytes.data, input.bytes.size, input.name,
                             stated_release(tool), module);
    if (status == IRK_OK && irk_tool_has(tool, "gradient") && is_operand(tool, path)) {
        status = take_gradient(tool, module);
    }
    return status == IRK_OK && irk_tool_has(tool, "as-stablehlo") ? irk_module_to_stablehlo(*module) : status;
}

irk_status irk_tool_visit_modules(irk_tool *tool, const char *path, irk_part_visitor *visit, void *user) {
    if (irk_tool_has(tool, "split-input-file")) {
        irk_input input;
        irk_status status = irk_tool_read_file(tool, path, &input);
        return status == IRK_OK ? irk_module_read_parts(tool->context, input.bytes.data, input.bytes.size,
                                                        input.name, stated_release(tool), visit, user)
                                : status;
    }
    irk_module *module = NULL;
    irk_status status = irk_tool_read_module(tool, path, &module);
    status = status == IRK_OK ? visit(user, module) : status;
    irk_tool_finish_module(tool, module);
    return status;
}

irk_status irk_tool_close_inputs(irk_tool *tool) {
    irk_status status = irk_tool_check_inputs(tool);
    for (uint32_t i = 0; i < tool->inputs.count; i++) {
        close_input(tool, &tool->inputs.items[i]);
    }
    irk_vector_free(tool->context, &tool->inputs);
    return status;
}
