/* A converter: rewrites a program for an older MLIR release, or says why that release cannot express it.
 * Usage: convert IN OUT RELEASE. With no arguments it converts a program of its own. */
#include <irkit/diagnostic.h>
#include <irkit/export.h>

#include <stdio.h>
#include <stdlib.h>

static const char sample[] =
    "func.func @twice(%x: i32) -> i32 { %y = arith.addi %x, %x : i32 return %y : i32 }";

static bool write_to_file(void *file, const void *data, size_t size) {
    return fwrite(data, 1, size, file) == size;
}

static void print_diagnostic(void *file, const irk_diagnostic *diagnostic) {
    irk_diagnostic_print(diagnostic, write_to_file, file);
}

static irk_status convert(irk_context *context, const char *path, uint32_t release, irk_buffer *out) {
    irk_module *module = NULL;
    irk_status status = irk_module_open(context, path, 0, &module);
    if (status == IRK_OK) {
        status = irk_module_export(module, &(irk_export_options){.release = release}, irk_buffer_sink, out);
    }
    irk_module_destroy(module);
    return status;
}

static bool save(const char *path, irk_string bytes) {
    FILE *file = fopen(path, "wb");
    bool is_written = file && write_to_file(file, bytes.data, bytes.size);
    if (!file || fclose(file) != 0 || !is_written) {
        perror(path);
        return false;
    }
    return true;
}

static bool check_itself(irk_context *context, irk_buffer *out) {
    static const char path[] = "convert-sample.mlir";
    bool is_done = save(path, irk_string_of(sample)) && convert(context, path, 19, out) == IRK_OK;
    return remove(path) == 0 && is_done &&
           irk_string_contains(irk_buffer_string(out), irk_string_of("MLIR19"));
}

int main(int count, char **words) {
    irk_context *context = irk_context_create(NULL, NULL);
    if (!context) {
        return 1;
    }
    irk_context_set_handler(context, print_diagnostic, stderr);
    irk_buffer out = {.context = context};
    bool is_done = count != 4
                       ? check_itself(context, &out)
                       : convert(context, words[1], (uint32_t)strtoul(words[3], NULL, 10), &out) == IRK_OK &&
                             save(words[2], irk_buffer_string(&out));
    irk_buffer_free(&out);
    irk_context_destroy(context);
    return !is_done;
}
