#include "ir/text/entry.h"

#include "ir/text/parse/internal.h"
#include "irkit/text.h"

static irk_entry parse_whole(irk_parser *parser, bool is_type) {
    irk_entry entry = is_type ? irk_parse_type(parser).id : irk_parse_attribute(parser).id;
    if (parser->at != parser->end) {
        irk_parser_error(parser, parser->at, "expected the end of the %s", is_type ? "type" : "attribute");
    }
    return irk_parser_ok(parser) ? entry : 0;
}

irk_entry irk_parse_entry_text(irk_module *module, irk_string text, bool is_type, uint64_t identity) {
    irk_parser_tables tables;
    irk_parser parser = irk_parser_start(module, irk_string_drop(text, 0), &tables);
    tables.is_quiet = true;
    tables.is_of_any_release = true;
    tables.distinct_scope = identity;
    irk_attempt_start(&parser);
    irk_entry entry = parse_whole(&parser, is_type);
    if (!irk_attempt_finish(&parser, text.data) && irk_parser_ok(&parser)) {
        entry = irk_parser_text_node(&parser, text, is_type);
    }
    if (!entry && irk_module_fail(module, IRK_LIMIT)) {
        irk_error(module->context, IRK_LIMIT, (irk_place){.file = irk_string_of(module->name)},
                  "an attribute or type that is stored as text is too large or nested too deep");
    }
    irk_parser_free(&parser);
    return entry;
}

static irk_status parse_for_user(irk_module *module, irk_string text, bool is_type, irk_entry *entry) {
    irk_parser_tables tables;
    irk_parser parser = irk_parser_start(module, irk_string_drop(text, 0), &tables);
    *entry = parse_whole(&parser, is_type);
    irk_parser_free(&parser);
    return parser.status;
}

irk_status irk_attribute_parse(irk_module *module, irk_string text, irk_attribute *attribute) {
    return parse_for_user(module, text, false, &attribute->id);
}

irk_status irk_type_parse(irk_module *module, irk_string text, irk_type *type) {
    return parse_for_user(module, text, true, &type->id);
}
