/* The rows of the names of values, blocks, aliases and resources. */
#include "ir/text/parse/internal.h"

static bool is_numbered(irk_string name) {
    return name.size && irk_is_digit(name.data[name.size - 1]);
}

uint32_t irk_find_name(const irk_parser *parser, const irk_name_table *table, irk_string name) {
    bool has_number = is_numbered(name);
    irk_string key = {name.data, name.size - has_number};
    uint32_t first = irk_cached_get(parser->tables->cache, has_number ? &table->tens : &table->plain, key,
                                    irk_readable_end(parser, name));
    return first && has_number ? first + irk_hex_digit(name.data[key.size]) : first;
}

static uint32_t add_rows(irk_parser *parser, irk_name_table *table, irk_string name) {
    bool has_number = is_numbered(name);
    irk_string key = {name.data, name.size - has_number};
    uint32_t first = table->rows.count + 1;
    if (!irk_vector_resize(parser->context, &table->rows, table->rows.count + (has_number ? 10ULL : 1ULL))) {
        return irk_parser_out_of_memory(parser);
    }
    irk_parser_remember(parser, has_number ? &table->tens : &table->plain, key, first);
    return has_number ? first + irk_hex_digit(name.data[key.size]) : first;
}

uint32_t irk_add_name(irk_parser *parser, irk_name_table *table, irk_string name) {
    uint32_t row = irk_find_name(parser, table, name);
    row = row ? row : add_rows(parser, table, name);
    return irk_parser_ok(parser) ? row : 0;
}

void irk_name_table_free(irk_context *context, irk_name_table *table) {
    irk_string_map_free(context, &table->plain);
    irk_string_map_free(context, &table->tens);
    irk_vector_free(context, &table->rows);
}
