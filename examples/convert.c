/* A converter: rewrites a program for an older MLIR release, or says why that release cannot express it.
 * Usage: convert IN OUT RELEASE. With no arguments it converts a program of its own. */
#include <irkit/release.h>

#include <stdio.h>
#include <stdlib.h>

static const char sample[] =
    "func.func @twice(%x: i32) -> i32 { %y = arith.addi %x, %x : i32 return %y : i32 }";

static void print_diagnostic(void *user, const irk_diagnostic *diagnostic) {
    (void)user;
    (void)fprintf(stderr, "%s:%u: %s\n", irk_diagnostic_file(diagnostic), irk_diagnostic_line(diagnostic),
                  irk_diagnostic_message(diagnostic));
}

static bool write_to_file(void *file, const void *data, size_t size) {
    return fwrite(data, 1, size, file) == size;
}

static irk_status convert(irk_string input, const char *name, uint32_t release, FILE *output) {
    irk_context *context = irk_context_create(NULL, NULL);
    if (!context) {
        return IRK_NO_MEMORY;
    }
    irk_context_set_handler(context, print_diagnostic, NULL);
    irk_module *module = NULL;
    irk_status status = irk_module_read(context, input.data, input.size, name, 0, &module);
    if (status == IRK_OK) {
        status = irk_module_convert_release(module, release, 0);
    }
    if (status == IRK_OK) {
        uint32_t format = release == 16 ? 0 : irk_module_format(module);
        status = irk_module_write(module, format, 0, write_to_file, output);
    }
    irk_module_destroy(module);
    irk_context_destroy(context);
    return status;
}

static char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    long end = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *data = end >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)end + 1) : NULL;
    *size = data ? fread(data, 1, (size_t)end, file) : 0;
    if (file) {
        (void)fclose(file);
    }
    return data;
}

int main(int count, char **words) {
    if (count != 4) {
        FILE *output = tmpfile();
        return !output || convert(irk_string_of(sample), "sample", 19, output) != IRK_OK ||
               ftell(output) == 0;
    }
    size_t size = 0;
    char *data = read_file(words[1], &size);
    FILE *output = data ? fopen(words[2], "wb") : NULL;
    if (!output) {
        perror(data ? words[2] : words[1]);
        free(data);
        return 1;
    }
    irk_status status =
        convert((irk_string){data, size}, words[1], (uint32_t)strtoul(words[3], NULL, 10), output);
    free(data);
    return fclose(output) != 0 || status != IRK_OK;
}
