/* `dense_resource<key>`, and the section at the end of a file that gives resources their values. */
#include "ir/entries/resource.h"
#include "ir/text/parse/internal.h"

static uint32_t add_resource(irk_parser *parser, irk_resource_vector *resources, irk_string group,
                             irk_string key) {
    irk_resource resource = {.group = resources->count ? irk_vector_last(resources)->group : (irk_string){0},
                             .key = irk_module_keep_string(parser->module, key)};
    if (!resource.group.data || !irk_string_equal(resource.group, group)) {
        resource.group = irk_module_keep_string(parser->module, group);
    }
    if (!resource.group.data || !resource.key.data) {
        irk_parser_out_of_memory(parser);
    }
    return irk_parser_ok(parser) && irk_parser_push(parser, resources, resource) ? resources->count - 1
                                                                                 : IRK_NO_RESOURCE;
}

static uint32_t builtin_resource(irk_parser *parser, irk_string key) {
    if (!parser->tables->file.id || !irk_parser_require_main(parser)) {
        return irk_resource_find(parser->module, IRK_LITERAL("builtin"), key);
    }
    irk_name_row *row =
        irk_name_row_at(&parser->tables->resources, irk_add_name(parser, &parser->tables->resources, key));
    if (row && !row->meaning) {
        row->meaning = add_resource(parser, &parser->module->resources, IRK_LITERAL("builtin"), key) + 1;
    }
    return row ? row->meaning - 1 : IRK_NO_RESOURCE;
}

irk_attribute irk_parse_dense_resource(irk_parser *parser, irk_type type) {
    irk_expect(parser, '<');
    const char *place = parser->at;
    int64_t position = builtin_resource(parser, irk_parse_name(parser));
    if (position == IRK_NO_RESOURCE) {
        irk_parser_error(parser, place, "there is no such resource");
    }
    irk_expect(parser, '>');
    if (!type.id && irk_expect(parser, ':')) {
        type = irk_parse_type(parser);
    }
    if (!irk_node_is_shaped(irk_type_node(parser->module, type))) {
        irk_parser_error(parser, place, "a dense resource needs a tensor, vector or memref type");
    }
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_RESOURCE,
                    .children = &type.id,
                    .child_count = 1,
                    .numbers = &position,
                    .number_count = 1};
    return (irk_attribute){irk_parser_intern(parser, &key)};
}

/* Decodes the string straight into the module's memory. A blob starts with its alignment. */
static irk_string parse_blob(irk_parser *parser, irk_resource *resource) {
    const char *place = parser->at;
    irk_string text = irk_parse_string(parser);
    irk_module *module = parser->module;
    /* The data behind the alignment starts at a multiple of 8, and a NUL follows it. */
    size_t padding = sizeof(uint64_t) - sizeof resource->alignment;
    char *room = irk_module_allocate(module, padding + (text.size / 2));
    if (!room || !irk_read_hex(parser, place, text, room + padding)) {
        return (irk_string){0};
    }
    irk_string bytes = {room + padding, (text.size / 2) - 1};
    room[padding + bytes.size] = '\0';
    if (bytes.size >= sizeof resource->alignment) {
        memcpy(&resource->alignment, bytes.data, sizeof resource->alignment);
    }
    if (__builtin_popcount(resource->alignment) != 1 || resource->alignment > IRK_MAX_ALIGNMENT) {
        irk_parser_error(parser, place,
                         "a blob starts with its alignment, a power of two up to %d, in four bytes",
                         IRK_MAX_ALIGNMENT);
    }
    return irk_string_drop(bytes, sizeof resource->alignment);
}

static void parse_value(irk_parser *parser, irk_resource *resource) {
    bool is_true = irk_accept_word(parser, "true");
    if (is_true || irk_accept_word(parser, "false")) {
        resource->kind = IRK_RESOURCE_BOOL;
        resource->value = is_true ? IRK_LITERAL("\1") : IRK_LITERAL("\0");
    } else if (irk_string_starts_with(irk_between(parser->at, parser->end), "\"0x")) {
        resource->kind = IRK_RESOURCE_BLOB;
        resource->value = parse_blob(parser, resource);
    } else {
        resource->kind = IRK_RESOURCE_STRING;
        resource->value = irk_module_keep_string(parser->module, irk_parse_string(parser));
    }
    resource->has_value = true;
    if (!resource->value.data) {
        irk_parser_out_of_memory(parser);
    }
}

static void parse_resource(irk_parser *parser, irk_resource_vector *resources, irk_string group) {
    const char *place = parser->at;
    irk_string key = irk_parse_name(parser);
    bool is_builtin = resources == &parser->module->resources && irk_string_is(group, "builtin");
    uint32_t position =
        is_builtin ? builtin_resource(parser, key) : add_resource(parser, resources, group, key);
    if (!irk_expect(parser, ':')) {
        return;
    }
    irk_resource *resource = &resources->items[position];
    if (resource->has_value) {
        irk_parser_error(parser, place, "the resource '%.*s' has a value already", IRK_SPELL(key));
    }
    parse_value(parser, resource);
    if (is_builtin && resource->kind != IRK_RESOURCE_BLOB) {
        irk_parser_error(parser, place,
                         "a resource of builtin must be a string of '0x' and hexadecimal digits");
    }
}

/* Reads `: {`, and returns whether anything stands before the `}`. */
static bool open_group(irk_parser *parser) {
    return irk_expect(parser, ':') && irk_expect(parser, '{') && irk_peek(parser) != '}';
}

static void parse_groups(irk_parser *parser, irk_resource_vector *resources) {
    for (bool has_group = open_group(parser); has_group; has_group = irk_accept(parser, ',')) {
        irk_string group = irk_parse_name(parser);
        for (bool continues = open_group(parser); continues; continues = irk_accept(parser, ',')) {
            parse_resource(parser, resources, group);
        }
        irk_expect(parser, '}');
    }
    irk_expect(parser, '}');
}

void irk_parse_file_metadata(irk_parser *parser) {
    irk_expect_word(parser, "{-#");
    for (bool continues = irk_peek(parser) != '#'; continues; continues = irk_accept(parser, ',')) {
        if (irk_accept_word(parser, "dialect_resources")) {
            parse_groups(parser, &parser->module->resources);
        } else if (irk_accept_word(parser, "external_resources")) {
            parse_groups(parser, &parser->module->external_resources);
        } else {
            irk_parser_expected(parser, "'dialect_resources' or 'external_resources'");
        }
    }
    irk_expect_word(parser, "#-}");
}
