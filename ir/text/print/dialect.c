/* The attributes and types of dialects: text, records and opaque bytes. */
#include "ir/entries/codec.h"
#include "ir/entries/resource.h"
#include "ir/text/entry.h"
#include "ir/text/print/internal.h"

static void print_opaque(irk_printer *printer, const irk_node *node, bool is_record) {
    irk_print_text(printer, irk_node_is_type(node) ? "!irkit.opaque<" : "#irkit.opaque<");
    irk_print_quoted(printer, irk_node_dialect(printer->module, node));
    for (uint32_t i = 0; i < node->number_count; i++) {
        irk_print_text(printer, ", ");
        irk_print_integer(printer, node->numbers[i]);
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        irk_print_text(printer, node->children[i] ? ", " : ", none");
        if (node->children[i]) {
            irk_print_entry(printer, node->children[i], IRK_TYPE_ALWAYS);
        }
    }
    if (!is_record) {
        irk_print_text(printer, ", \"0x");
        irk_print_hex(printer, node->bytes);
        irk_print_char(printer, '"');
    } else if (node->bytes.size) {
        irk_print_text(printer, ", ");
        irk_print_quoted(printer, node->bytes);
    }
    irk_print_char(printer, '>');
}

/* Each of the three stands at a keyword in a node's text, prints from there, and returns where to go on. */
static const char *print_affine_in_text(irk_printer *printer, irk_string text) {
    const char *end = irk_spelling_end(text.data, irk_string_end(text));
    irk_entry map = end ? irk_text_entry(printer->module, irk_between(text.data, end), false, 0) : 0;
    irk_entry_kind kind = irk_attribute_kind(printer->module, (irk_attribute){map});
    if (kind != IRK_ATTRIBUTE_AFFINE_MAP && kind != IRK_ATTRIBUTE_INTEGER_SET) {
        return text.data;
    }
    irk_print_entry(printer, map, IRK_TYPE_ALWAYS);
    return end;
}

/* Each entry of a file numbers its distinct attributes from 0, so they are numbered again. */
static const char *print_distinct_in_text(irk_printer *printer, const irk_node *node, irk_string text) {
    const char *at = text.data + strlen("distinct[");
    uint64_t number = 0;
    for (; at < irk_string_end(text) && irk_is_digit(*at) && number <= IRK_MAX_DISTINCT_NUMBER; at++) {
        number = 10 * number + irk_hex_digit(*at);
    }
    if (at == irk_string_end(text) || *at != ']') {
        return text.data;
    }
    irk_print_text(printer, "distinct[");
    irk_print_distinct_number(printer, irk_distinct_identity(node->identity, number));
    return at;
}

static void note_resource_in_text(irk_printer *printer, irk_string text) {
    irk_string_split(&text, '<');
    irk_string key = irk_string_split(&text, '>');
    if (key.size >= 2 && key.data[0] == '"') {
        key = (irk_string){key.data + 1, key.size - 2};
    }
    uint32_t position = irk_resource_find(printer->module, IRK_LITERAL("builtin"), key);
    if (position != IRK_NO_RESOURCE) {
        irk_print_mark(printer, IRK_MARK_RESOURCE, position);
    }
}

static const char *print_keyword_in_text(irk_printer *printer, const irk_node *node, irk_string text,
                                         bool may_alias) {
    if (may_alias &&
        (irk_string_starts_with(text, "affine_map<") || irk_string_starts_with(text, "affine_set<"))) {
        return print_affine_in_text(printer, text);
    }
    if (irk_string_starts_with(text, "distinct[")) {
        return print_distinct_in_text(printer, node, text);
    }
    if (irk_string_starts_with(text, "dense_resource<")) {
        note_resource_in_text(printer, text);
    }
    return text.data;
}

static void print_without_nul(irk_printer *printer, irk_string text) {
    while (text.size) {
        bool has_nul = memchr(text.data, '\0', text.size) != NULL;
        irk_print_string(printer, irk_string_split(&text, '\0'));
        irk_print_text(printer, has_nul ? "\\00" : "");
    }
}

/* mlir-opt keeps the text of a dialect that it does not know as it is, so aliases may stand there only in the
 * trailing type. */
static void print_text(irk_printer *printer, const irk_node *node, irk_string text, bool may_alias) {
    const char *end = irk_string_end(text);
    for (const char *at = text.data; at < end;) {
        const char *next = print_keyword_in_text(printer, node, irk_between(at, end), may_alias);
        if (next == at) {
            next = *at == '"' ? irk_quoted_end(at, end) : irk_identifier_end(at, end);
            next = next && next != at ? next : at + 1;
            print_without_nul(printer, irk_between(at, next));
        }
        at = next;
    }
}

static void print_text_node(irk_printer *printer, const irk_node *node, irk_type_policy policy) {
    irk_module *module = printer->module;
    const char *end = irk_spelling_end(node->bytes.data, irk_string_end(node->bytes));
    irk_string trailer = end ? irk_between(end, irk_string_end(node->bytes)) : IRK_LITERAL("");
    trailer.size = node->bytes.size && node->bytes.data[0] == '#' && irk_string_starts_with(trailer, " : ")
                       ? trailer.size
                       : 0;
    irk_string head = {node->bytes.data, node->bytes.size - trailer.size};
    trailer.size = policy == IRK_TYPE_NEVER ? 0 : trailer.size;
    if (!printer->tables->uses_marks) {
        irk_print_string(printer, head);
        irk_print_string(printer, trailer);
        return;
    }
    bool is_known = irk_definition_releases(module->context, irk_node_dialect(module, node)) != 0;
    print_text(printer, node, head, is_known);
    print_text(printer, node, trailer, true);
}

void irk_print_dialect_node(irk_printer *printer, const irk_node *node, irk_type_policy policy) {
    bool is_text = node->kind == IRK_ATTRIBUTE_TEXT || node->kind == IRK_TYPE_TEXT;
    bool is_record = node->kind == IRK_ATTRIBUTE_RECORD || node->kind == IRK_TYPE_RECORD;
    const irk_dialect *dialect =
        irk_dialect_find(printer->module->context, irk_node_dialect(printer->module, node));
    size_t size = printer->out.size;
    uint32_t visit_count = printer->tables->visits.count;
    if (dialect && is_record && dialect->codec && dialect->codec->print &&
        dialect->codec->print(printer, node)) {
        return;
    }
    printer->out.size = size;
    printer->tables->visits.count = visit_count;
    if (is_text) {
        print_text_node(printer, node, policy);
    } else {
        print_opaque(printer, node, is_record);
    }
}
