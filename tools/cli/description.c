#include "tools/cli/description.h"

#include "bytecode/read/reader.h"
#include "bytecode/release/convert.h"
#include "dialects/vhlo/artifact.h"
#include "ir/definitions/row.h"
#include "ir/ops/parallel.h"
#include "irkit/symbols.h"
#include "tools/cli/tool.h"

#include <stdlib.h>

enum {
    DESCRIPTION_VERSION = 1,
};

typedef struct {
    irk_string name;
    uint64_t count;
} tally;

typedef IRK_VECTOR(tally) tally_vector;

/* JSON holds only UTF-8, and a file's names may be any bytes. */
static json_t *string_of(irk_context *context, irk_string text) {
    json_t *string = json_stringn(text.data, text.size);
    if (string) {
        return string;
    }
    irk_buffer escaped = {.context = context};
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        irk_buffer_format(&escaped, byte > INT8_MAX ? "\\%02X" : "%c", byte);
    }
    string = json_stringn(irk_buffer_string(&escaped).data, escaped.size);
    irk_buffer_free(&escaped);
    return string;
}

static void add_to(irk_context *context, json_t *counts, irk_string name, uint64_t count) {
    json_t *key = string_of(context, name);
    const char *text = json_string_value(key);
    json_int_t known = json_integer_value(json_object_get(counts, text));
    json_object_set_new(counts, text, json_integer(known + (json_int_t)count));
    json_decref(key);
}

static int most_first(const void *left, const void *right) {
    const tally *first = left;
    const tally *second = right;
    if (first->count != second->count) {
        return first->count > second->count ? -1 : 1;
    }
    return irk_string_compare(first->name, second->name);
}

static void describe_ops(irk_module *module, json_t *description) {
    tally_vector kinds = {0};
    if (!irk_vector_resize(module->context, &kinds, irk_registry_count(&module->kinds))) {
        return;
    }
    json_int_t total = 0;
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        IRK_WALK_PRE_ORDER(op, root) {
            kinds.items[irk_op_row_of(op)->kind].name = irk_op_name(op);
            kinds.items[irk_op_row_of(op)->kind].count++;
            total++;
        }
    }
    qsort(kinds.items, kinds.count, sizeof *kinds.items, most_first);
    json_t *dialects = json_object();
    json_t *ops = json_object();
    for (uint32_t i = 0; i < kinds.count && kinds.items[i].count; i++) {
        irk_string rest = kinds.items[i].name;
        add_to(module->context, dialects, irk_string_split(&rest, '.'), kinds.items[i].count);
        add_to(module->context, ops, kinds.items[i].name, kinds.items[i].count);
    }
    for (uint32_t i = 0; i < module->file.dialects.count; i++) {
        add_to(module->context, dialects, module->file.dialects.items[i].name, 0);
    }
    json_object_set_new(description, "op_count", json_integer(total));
    json_object_set_new(description, "dialects", dialects);
    json_object_set_new(description, "ops", ops);
    irk_vector_free(module->context, &kinds);
}

static json_t *describe_sections(irk_module *module) {
    json_t *sizes = json_object();
    irk_sections sections;
    irk_read_error error;
    if (!module->file.data || !irk_find_sections(module, &sections, &error)) {
        return sizes;
    }
    size_t left = module->file.size;
    for (irk_section section = 0; section < IRK_SECTION_COUNT; section++) {
        if (sections.of[section].file) {
            size_t size = irk_cursor_left(&sections.of[section]);
            json_object_set_new(sizes, irk_section_name(section), json_integer((json_int_t)size));
            left -= size;
        }
    }
    json_object_set_new(sizes, "headers and padding", json_integer((json_int_t)left));
    return sizes;
}

static json_t *describe_function(irk_op function) {
    json_int_t op_count = 0;
    IRK_WALK_PRE_ORDER(op, function) {
        op_count++;
    }
    const irk_body *body = irk_op_inner_body(function);
    irk_context *context = irk_op_context(function);
    return json_pack("{s:o, s:o, s:I, s:o}", "name", string_of(context, irk_symbol_name(function)), "op",
                     string_of(context, irk_op_name(function)), "op_count", op_count, "size",
                     body && body->source.size ? json_integer((json_int_t)body->source.size) : json_null());
}

/* A function is a symbol with a body that is no table of further symbols. */
static json_t *describe_functions(irk_module *module) {
    json_t *functions = json_array();
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        for (irk_op op = root; op.index;) {
            bool is_function = irk_op_entry_block(op, 0).index &&
                               !irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE) && irk_symbol_name(op).size;
            if (is_function) {
                json_array_append_new(functions, describe_function(op));
            }
            op = is_function ? irk_walk_skip(op, root) : irk_walk_next_pre_order(op, root);
        }
    }
    return functions;
}

static json_t *list_of(irk_releases releases) {
    json_t *list = json_array();
    for (; releases; releases &= releases - 1) {
        json_array_append_new(list, json_integer(__builtin_ctzll(releases)));
    }
    return list;
}

static json_t *describe_module(irk_module *module, const irk_input *input) {
    irk_context *context = module->context;
    bool is_bytecode = module->file.data != NULL;
    json_t *description = json_pack(
        "{s:i, s:o, s:I, s:b, s:o, s:o, s:o, s:o}", "version", DESCRIPTION_VERSION, "file",
        string_of(context, irk_string_of(input->name)), "size", (json_int_t)input->bytes.size, "compressed",
        module->owned_input != NULL, "format", is_bytecode ? json_integer(module->format) : json_null(),
        "producer", is_bytecode ? string_of(context, module->producer) : json_null(), "release",
        module->provenance.exact ? json_integer(module->provenance.exact) : json_null(), "candidate_releases",
        list_of(module->provenance.candidates));
    describe_ops(module, description);
    json_object_set_new(description, "sections", describe_sections(module));
    json_object_set_new(description, "functions", describe_functions(module));
    return description;
}

static void keep_first_error(void *verdict, const irk_diagnostic *diagnostic) {
    if (irk_diagnostic_severity(diagnostic) == IRK_ERROR && !json_object_get(verdict, "reason")) {
        json_object_set_new(verdict, "reason", json_string(irk_diagnostic_message(diagnostic)));
    }
}

static bool discard(void *user, const void *data, size_t size) {
    (void)user;
    (void)data;
    (void)size;
    return true;
}

/* Finds out by converting a copy. */
static json_t *try_release(irk_tool *tool, const char *path, uint32_t release) {
    json_t *verdict = json_pack("{s:i, s:s}", "release", release, "takes", "no");
    irk_context_set_handler(tool->context, keep_first_error, verdict);
    irk_module *module = NULL;
    if (irk_tool_read_module(tool, path, &module) == IRK_OK) {
        uint32_t format = release == IRK_OLDEST_RELEASE ? 0 : irk_module_format(module);
        if (module->file.data && irk_module_release(module) == release &&
            format == irk_module_format(module)) {
            json_object_set_new(verdict, "takes", json_string("as it is"));
        } else if (irk_module_try_release(module, release) == IRK_OK &&
                   irk_module_write(module, format, 0, discard, NULL) == IRK_OK) {
            json_object_set_new(verdict, "takes", json_string("converted"));
        }
    }
    irk_module_destroy(module);
    irk_context_set_handler(tool->context, irk_tool_print_diagnostic, tool);
    return verdict;
}

static json_t *describe_releases(irk_tool *tool, const char *path) {
    json_t *verdicts = json_array();
    for (irk_releases left = IRK_KNOWN_RELEASES; left; left &= left - 1) {
        json_array_append_new(verdicts, try_release(tool, path, (uint32_t)__builtin_ctzll(left)));
    }
    return verdicts;
}

/* `*verdict` gets the reason if not. */
static bool takes_version(irk_tool *tool, const char *path, irk_string version, json_t *verdict) {
    irk_context_set_handler(tool->context, keep_first_error, verdict);
    irk_module *module = NULL;
    bool takes = irk_tool_read_module(tool, path, &module) == IRK_OK &&
                 irk_module_to_artifact(module, version, 0) == IRK_OK;
    irk_module_destroy(module);
    irk_context_set_handler(tool->context, irk_tool_print_diagnostic, tool);
    return takes;
}

/* What one version can hold, all later ones can. So a few conversions find the oldest. */
static void find_oldest_version(irk_tool *tool, const char *path, json_t *stablehlo) {
    const irk_axis *axis = irk_dialect_facts_of(tool->context, IRK_LITERAL("vhlo")).axis;
    uint32_t low = 0;
    uint32_t high = irk_newest_of(axis->known) + 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        json_t *verdict = json_object();
        if (takes_version(tool, path, axis->names[middle], verdict)) {
            json_object_set_new(stablehlo, "oldest", json_sprintf("%.*s.0", IRK_SPELL(axis->names[middle])));
            high = middle;
        } else {
            json_object_update(stablehlo, verdict);
            low = middle + 1;
        }
        json_decref(verdict);
    }
}

static json_t *describe_stablehlo(irk_module *module) {
    if (!irk_module_names_dialect(module, "vhlo,stablehlo")) {
        return json_null();
    }
    irk_string version = irk_module_version(module, IRK_LITERAL("vhlo"));
    json_int_t gradient_count = 0;
    for (const irk_module *part = module->gradient; part; part = part->gradient) {
        gradient_count++;
    }
    return json_pack("{s:o, s:n, s:n, s:o}", "version",
                     version.size ? string_of(module->context, version) : json_null(), "oldest", "reason",
                     "gradients", module->envelope.size ? json_integer(gradient_count) : json_null());
}

irk_status irk_tool_describe(irk_tool *tool, const char *path, json_t **description) {
    *description = NULL;
    irk_module *module = NULL;
    irk_input input;
    irk_status status = irk_tool_read_module(tool, path, &module);
    if (status != IRK_OK || irk_tool_read_file(tool, path, &input) != IRK_OK) {
        return status;
    }
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        irk_load_all(root);
    }
    if (irk_module_status(module) == IRK_OK) {
        *description = describe_module(module, &input);
        json_object_set_new(*description, "stablehlo", describe_stablehlo(module));
    }
    status = irk_module_status(module);
    irk_module_destroy(module);
    if (status == IRK_OK) {
        json_object_set_new(*description, "releases", describe_releases(tool, path));
    }
    if (status == IRK_OK && json_is_object(json_object_get(*description, "stablehlo"))) {
        find_oldest_version(tool, path, json_object_get(*description, "stablehlo"));
    }
    return status == IRK_OK && !*description ? irk_out_of_memory(tool->context) : status;
}
