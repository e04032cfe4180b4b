/* Reads the files that a command names. */
#include "ir/support/diagnostic.h"
#include "irkit/release.h"
#include "irkit/verify.h"
#include "tools/cli/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_SIZE = 1 << 16,
};

irk_status irk_tool_file_error(irk_tool *tool, const char *path, const char *action) {
    return irk_error(tool->context, IRK_IO, (irk_place){.file = irk_string_of(path)},
                     "cannot %s the file: %s", action, strerror(errno));
}

static bool map_file(int descriptor, irk_input *input) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size <= 0 ||
        lseek(descriptor, 0, SEEK_CUR) != 0) {
        return false;
    }
    void *data = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    input->is_mapped = data != MAP_FAILED;
    input->bytes = (irk_string){data, (size_t)facts.st_size};
    return input->is_mapped;
}

static irk_status read_stream(irk_tool *tool, int descriptor, irk_input *input) {
    irk_buffer content = {.context = tool->context};
    ssize_t size = 1;
    while (size != 0 && irk_buffer_reserve(&content, READ_SIZE)) {
        size = read(descriptor, content.data + content.size, content.capacity - content.size);
        if (size < 0 && errno != EINTR) {
            irk_status status = irk_tool_file_error(tool, input->name, "read");
            irk_buffer_free(&content);
            return status;
        }
        content.size += size > 0 ? (size_t)size : 0;
    }
    if (content.failed) {
        irk_buffer_free(&content);
        return IRK_NO_MEMORY;
    }
    input->bytes = irk_buffer_string(&content);
    return IRK_OK;
}

static void close_input(irk_tool *tool, const irk_input *input) {
    if (input->is_mapped) {
        munmap((void *)input->bytes.data, input->bytes.size);
    } else {
        irk_free(tool->context, (void *)input->bytes.data);
    }
    irk_free(tool->context, (void *)input->name);
}

irk_status irk_tool_read_file(irk_tool *tool, const char *path, irk_input *input) {
    bool is_standard = strcmp(path, "-") == 0;
    *input = (irk_input){.name = is_standard ? "<stdin>" : path};
    for (uint32_t i = 0; i < tool->inputs.count; i++) {
        if (strcmp(tool->inputs.items[i].name, input->name) == 0) {
            *input = tool->inputs.items[i];
            return IRK_OK;
        }
    }
    if (!irk_vector_reserve(tool->context, &tool->inputs, 1)) {
        return IRK_NO_MEMORY;
    }
    int descriptor = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return irk_tool_file_error(tool, path, "open");
    }
    irk_status status = map_file(descriptor, input) ? IRK_OK : read_stream(tool, descriptor, input);
    if (!is_standard) {
        close(descriptor);
    }
    if (status != IRK_OK) {
        return status;
    }
    input->name = irk_copy_string(tool->context, irk_string_of(input->name));
    if (!input->name) {
        close_input(tool, input);
        return IRK_NO_MEMORY;
    }
    tool->inputs.items[tool->inputs.count++] = *input;
    return IRK_OK;
}

irk_status irk_tool_read_module(irk_tool *tool, const char *path, irk_module **module) {
    *module = NULL;
    irk_input input;
    irk_status status = irk_tool_read_file(tool, path, &input);
    if (status != IRK_OK) {
        return status;
    }
    irk_prepare_heap(input.bytes.size);
    uint64_t release = 0;
    irk_tool_number(tool, "from-release", UINT8_MAX, &release);
    return irk_module_read(tool->context, input.bytes.data, input.bytes.size, input.name, (uint32_t)release,
                           module);
}

irk_status irk_tool_prepare_module(irk_module *module) {
    irk_status status = irk_module_raise_release(module);
    return status == IRK_OK ? irk_verify_module(module, 0) : status;
}

void irk_tool_close_inputs(irk_tool *tool) {
    for (uint32_t i = 0; i < tool->inputs.count; i++) {
        close_input(tool, &tool->inputs.items[i]);
    }
    irk_vector_free(tool->context, &tool->inputs);
}
