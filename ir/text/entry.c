#include "ir/text/entry.h"

#include "ir/text/parse/internal.h"
#include "irkit/text.h"

static irk_entry intern_as_written(irk_module *module, irk_string text, bool is_type, uint64_t identity) {
    irk_node key = {.kind = is_type ? IRK_TYPE_TEXT : IRK_ATTRIBUTE_TEXT,
                    .identity = irk_string_contains(text, IRK_LITERAL("distinct[")) ? identity : 0,
                    .bytes = text};
    return irk_intern(module, &key);
}

irk_entry irk_intern_text(irk_module *module, irk_string text, bool is_type) {
    return intern_as_written(module, text, is_type, 0);
}

typedef struct {
    bool is_type;
    bool is_quiet;
    uint64_t identity;
} entry_request;

static irk_status parse_entry(irk_module *module, irk_string text, entry_request request, irk_entry *entry) {
    irk_parser_tables tables;
    irk_parser parser = irk_parser_start(module, irk_string_drop(text, 0), &tables);
    tables.is_quiet = request.is_quiet;
    tables.distinct_scope = request.identity;
    *entry = request.is_type ? irk_parse_type(&parser).id : irk_parse_attribute(&parser).id;
    if (parser.at != parser.end) {
        irk_parser_error(&parser, parser.at, "expected the end of the %s",
                         request.is_type ? "type" : "attribute");
    }
    *entry = irk_parser_ok(&parser) ? *entry : 0;
    irk_parser_free(&parser);
    return parser.status;
}

irk_entry irk_text_entry(irk_module *module, irk_string text, bool is_type, uint64_t identity) {
    irk_entry entry = 0;
    parse_entry(module, text, (entry_request){is_type, true, identity}, &entry);
    return entry ? entry : intern_as_written(module, text, is_type, identity);
}

irk_status irk_attribute_parse(irk_module *module, irk_string text, irk_attribute *attribute) {
    return parse_entry(module, text, (entry_request){.is_type = false}, &attribute->id);
}

irk_status irk_type_parse(irk_module *module, irk_string text, irk_type *type) {
    return parse_entry(module, text, (entry_request){.is_type = true}, &type->id);
}
