/* Reads an affine map in the binary form of release 23. */
#include "ir/entries/affine.h"
#include "ir/entries/builtin_codec.h"

typedef enum {
    IDENTITY,
    PERMUTATION,
    PROJECTION,
    EXPRESSIONS,
    FORM_BITS = 2,
} map_form;

enum {
    /* A few bytes can name any number of inputs, and the map's spelling lists them all. */
    MOST_INPUTS = 1024,
};

/* An operator whose operands are being read. */
typedef struct {
    irk_affine_kind kind;
    bool has_left;
    irk_affine_expression left;
} open_operator;

typedef struct {
    irk_entry_reader *entry;
    irk_affine_builder builder;
    uint64_t dimension_count;
    uint64_t symbol_count;
    IRK_VECTOR(open_operator) operators;
} map_reader;

static bool is_ok(const map_reader *reader) {
    return irk_cursor_ok(&reader->entry->cursor) && reader->builder.status == IRK_OK;
}

static irk_affine_expression read_leaf(map_reader *reader, irk_affine_kind kind) {
    irk_cursor *cursor = &reader->entry->cursor;
    if (kind == IRK_AFFINE_CONSTANT) {
        return irk_affine_leaf(&reader->builder, kind, irk_read_signed(cursor));
    }
    uint32_t position = kind == IRK_AFFINE_SYMBOL
                            ? irk_read_index(cursor, (uint32_t)reader->symbol_count, "symbol")
                            : irk_read_index(cursor, (uint32_t)reader->dimension_count, "dimension");
    return irk_affine_leaf(&reader->builder, kind, position);
}

static irk_affine_expression combine(map_reader *reader, open_operator open, irk_affine_expression right) {
    irk_affine_builder *builder = &reader->builder;
    if (open.kind != IRK_AFFINE_ADD && !irk_affine_is_symbolic(builder, right) &&
        !(open.kind == IRK_AFFINE_MUL && irk_affine_is_symbolic(builder, open.left))) {
        return irk_entry_refuse(reader->entry, "an affine map multiplies or divides by a dimension");
    }
    return irk_affine_binary(builder, open.kind, open.left, right);
}

/* An operator stands before its operands. */
static irk_affine_expression read_expression(map_reader *reader) {
    static const irk_affine_kind kinds[] = {IRK_AFFINE_DIMENSION, IRK_AFFINE_SYMBOL,  IRK_AFFINE_CONSTANT,
                                            IRK_AFFINE_ADD,       IRK_AFFINE_MUL,     IRK_AFFINE_MOD,
                                            IRK_AFFINE_FLOOR_DIV, IRK_AFFINE_CEIL_DIV};
    while (is_ok(reader)) {
        irk_affine_kind kind =
            kinds[irk_read_index(&reader->entry->cursor, IRK_COUNT_OF(kinds), "kind of affine expression")];
        if (kind >= IRK_AFFINE_ADD) {
            if (!irk_vector_push(reader->entry->module->context, &reader->operators,
                                 (open_operator){.kind = kind})) {
                reader->builder.status = IRK_NO_MEMORY;
            }
            continue;
        }
        irk_affine_expression value = read_leaf(reader, kind);
        while (is_ok(reader) && reader->operators.count && irk_vector_last(&reader->operators)->has_left) {
            value = combine(reader, irk_vector_pop(&reader->operators), value);
        }
        if (!reader->operators.count) {
            return value;
        }
        irk_vector_last(&reader->operators)->has_left = true;
        irk_vector_last(&reader->operators)->left = value;
    }
    return 0;
}

static irk_affine_expression read_result(map_reader *reader, map_form form, uint32_t position) {
    if (form == IDENTITY) {
        return irk_affine_leaf(&reader->builder, IRK_AFFINE_DIMENSION, position);
    }
    return form == EXPRESSIONS ? read_expression(reader) : read_leaf(reader, IRK_AFFINE_DIMENSION);
}

irk_entry irk_builtin_decode_affine_map(irk_entry_reader *reader) {
    uint64_t head = irk_read_varint(&reader->cursor);
    map_form form = (map_form)(head & ((1U << FORM_BITS) - 1));
    map_reader map = {.entry = reader,
                      .builder = {.module = reader->module},
                      .dimension_count = head >> FORM_BITS,
                      .symbol_count = form == EXPRESSIONS ? irk_read_varint(&reader->cursor) : 0};
    if (map.dimension_count > MOST_INPUTS || map.symbol_count > MOST_INPUTS) {
        return 0;
    }
    uint32_t count =
        form <= PERMUTATION ? (uint32_t)map.dimension_count : irk_read_count(&reader->cursor, "results");
    for (uint32_t i = 0; i < count && is_ok(&map); i++) {
        irk_affine_add_result(&map.builder, read_result(&map, form, i), false);
    }
    irk_attribute result = {0};
    if (is_ok(&map)) {
        result = irk_affine_finish(&map.builder, IRK_ATTRIBUTE_AFFINE_MAP, (uint32_t)map.dimension_count,
                                   (uint32_t)map.symbol_count);
    }
    irk_affine_builder_free(&map.builder);
    irk_vector_free(reader->module->context, &map.operators);
    return result.id;
}
