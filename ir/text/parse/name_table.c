/* The rows of the names of values, blocks, aliases and resources. */
#include "ir/text/parse/internal.h"

/* A name taken apart. This has no branches, since names with and without a number mix without a pattern. */
typedef struct {
    irk_string key;
    bool is_numbered;
    uint32_t digit; /* 0 if it has none. */
} split_name;

static inline split_name split(irk_string name) {
    uint32_t digit = name.size ? (uint32_t)(name.data[name.size - 1] - '0') : UINT32_MAX;
    bool is_numbered = digit < 10;
    return (split_name){{name.data, name.size - is_numbered}, is_numbered, digit * is_numbered};
}

IRK_ALWAYS_INLINE uint32_t find_row(const irk_parser *parser, const irk_name_table *table, irk_string name) {
    split_name parts = split(name);
    uint32_t first = irk_cached_get(parser->tables->cache, &table->first_rows[parts.is_numbered], parts.key,
                                    irk_readable_end(parser, name));
    return first ? first + parts.digit : 0;
}

uint32_t irk_find_name(const irk_parser *parser, const irk_name_table *table, irk_string name) {
    return find_row(parser, table, name);
}

IRK_SELDOM uint32_t add_rows(irk_parser *parser, irk_name_table *table, irk_string name) {
    split_name parts = split(name);
    uint32_t first = table->rows.count + 1;
    if (!irk_vector_resize(parser->context, &table->rows,
                           table->rows.count + (parts.is_numbered ? 10ULL : 1ULL))) {
        return irk_parser_out_of_memory(parser);
    }
    irk_parser_remember(parser, &table->first_rows[parts.is_numbered], parts.key, first);
    return first + parts.digit;
}

uint32_t irk_add_name(irk_parser *parser, irk_name_table *table, irk_string name) {
    uint32_t row = find_row(parser, table, name);
    row = row ? row : add_rows(parser, table, name);
    return irk_parser_ok(parser) ? row : 0;
}

void irk_name_table_free(irk_context *context, irk_name_table *table) {
    irk_string_map_free(context, &table->first_rows[false]);
    irk_string_map_free(context, &table->first_rows[true]);
    irk_vector_free(context, &table->rows);
}
