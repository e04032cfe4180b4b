/* The section of resources at the end of a file. */
#include "ir/text/print/internal.h"

/* What has been opened so far. */
typedef struct {
    irk_printer *printer;
    uint64_t longest_value;
    bool is_open;
    const char *section;
    irk_string group;
} listing;

static void open_group(listing *list, const char *section, irk_string group) {
    irk_printer *printer = list->printer;
    if (list->section == section && irk_string_equal(list->group, group)) {
        irk_print_text(printer, ",\n");
        return;
    }
    if (list->section == section) {
        irk_print_text(printer, "\n    },\n");
    } else {
        irk_print_text(printer, list->section ? "\n    }\n  },\n" : "");
        irk_buffer_format(&printer->out, "  %s: {\n", section);
    }
    irk_print_text(printer, "    ");
    irk_print_name(printer, group);
    irk_print_text(printer, ": {\n");
    list->section = section;
    list->group = group;
}

/* A string that starts as a blob does has its first digit escaped. */
static void print_string_value(irk_printer *printer, irk_string value) {
    if (!irk_string_starts_with(value, "0x")) {
        irk_print_quoted(printer, value);
        return;
    }
    irk_print_text(printer, "\"\\3");
    size_t quote = printer->out.size;
    irk_print_quoted(printer, irk_string_drop(value, 1));
    if (!printer->out.failed) {
        printer->out.data[quote] = '0';
    }
}

static void print_value(irk_printer *printer, const irk_resource *resource) {
    if (resource->kind == IRK_RESOURCE_BOOL) {
        irk_print_text(printer, resource->value.data[0] ? "true" : "false");
    } else if (resource->kind == IRK_RESOURCE_STRING) {
        print_string_value(printer, resource->value);
    } else {
        irk_print_text(printer, "\"0x");
        irk_print_hex(printer, (irk_string){(const char *)&resource->alignment, sizeof resource->alignment});
        irk_print_hex_later(printer, &resource->value);
        irk_print_char(printer, '"');
    }
}

static size_t printed_size(irk_printer *printer, const irk_resource *resource) {
    if (resource->kind == IRK_RESOURCE_BLOB) {
        return strlen("\"0x\"") + 2 * (sizeof resource->alignment + resource->value.size);
    }
    size_t start = printer->out.size;
    print_value(printer, resource);
    size_t size = printer->out.size - start;
    printer->out.size = start;
    return size;
}

/* As in mlir-opt, the section is there even if all in it is left out. */
static void print_resource(listing *list, const char *section, const irk_resource *resource) {
    irk_printer *printer = list->printer;
    if (!resource->has_value) {
        return;
    }
    irk_print_text(printer, list->is_open ? "" : "\n{-#\n");
    list->is_open = true;
    if (printed_size(printer, resource) > list->longest_value) {
        return;
    }
    open_group(list, section, resource->group);
    irk_print_text(printer, "      ");
    irk_print_name(printer, resource->key);
    irk_print_text(printer, ": ");
    print_value(printer, resource);
}

void irk_print_resources(irk_printer *printer, const irk_index_vector *used, uint64_t longest_value) {
    const irk_module *module = printer->module;
    const char *of_dialects = "dialect_resources";
    const char *external = "external_resources";
    listing list = {.printer = printer, .longest_value = longest_value};
    for (uint32_t i = 0; i < used->count; i++) {
        print_resource(&list, of_dialects, &module->resources.items[used->items[i]]);
    }
    for (uint32_t i = 0; i < module->resources.count; i++) {
        if (!irk_string_is(module->resources.items[i].group, "builtin")) {
            print_resource(&list, of_dialects, &module->resources.items[i]);
        }
    }
    for (uint32_t i = 0; i < module->external_resources.count; i++) {
        print_resource(&list, external, &module->external_resources.items[i]);
    }
    irk_print_text(printer, list.section ? "\n    }\n  }" : "");
    irk_print_text(printer, list.is_open ? "\n#-}\n" : "");
}
