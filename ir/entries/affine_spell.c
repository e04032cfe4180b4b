/* The canonical spelling of affine maps and integer sets. */
#include "ir/entries/affine.h"

#include <inttypes.h>

typedef struct {
    const irk_affine *map;
    irk_buffer *out;
    irk_affine_input_speller *spell_input;
    void *user;
} speller;

/* The recursion is bounded: expressions are at most IRK_MAX_AFFINE_DEPTH deep. */

static void spell_term(const speller *spelling, int64_t index, bool binds_tightly);

/* The magnitude of a negative constant; 0 for any other term, and for one that could not be read back. */
static int64_t negated_constant(irk_affine_term term) {
    return term.kind == IRK_AFFINE_CONSTANT && term.left < 0 && term.left != INT64_MIN ? -term.left : 0;
}

static void spell_sum(const speller *spelling, irk_affine_term sum) {
    const irk_affine_term *terms = spelling->map->terms;
    irk_affine_term right = terms[sum.right];
    int64_t factor = right.kind == IRK_AFFINE_MUL ? negated_constant(terms[right.right]) : 0;
    spell_term(spelling, sum.left, false);
    irk_buffer_append_text(spelling->out, factor || negated_constant(right) ? " - " : " + ");
    if (factor == 1) {
        spell_term(spelling, right.left, terms[right.left].kind == IRK_AFFINE_ADD);
    } else if (factor) {
        spell_term(spelling, right.left, true);
        irk_buffer_format(spelling->out, " * %" PRId64, factor);
    } else if (negated_constant(right)) {
        irk_buffer_format(spelling->out, "%" PRId64, negated_constant(right));
    } else {
        spell_term(spelling, sum.right, false);
    }
}

static void spell_binary(const speller *spelling, irk_affine_term term) {
    static const char *const operators[] = {
        [IRK_AFFINE_MUL] = " * ",
        [IRK_AFFINE_MOD] = " mod ",
        [IRK_AFFINE_FLOOR_DIV] = " floordiv ",
        [IRK_AFFINE_CEIL_DIV] = " ceildiv ",
    };
    if (term.kind == IRK_AFFINE_ADD) {
        spell_sum(spelling, term);
    } else if (term.kind == IRK_AFFINE_MUL && negated_constant(spelling->map->terms[term.right]) == 1) {
        irk_buffer_append_byte(spelling->out, '-');
        spell_term(spelling, term.left, true);
    } else {
        spell_term(spelling, term.left, true);
        irk_buffer_append_text(spelling->out, operators[term.kind]);
        spell_term(spelling, term.right, true);
    }
}

static void spell_term(const speller *spelling, int64_t index, bool binds_tightly) {
    irk_affine_term term = spelling->map->terms[index];
    if (term.kind >= IRK_AFFINE_ADD) {
        irk_buffer_append_text(spelling->out, binds_tightly ? "(" : "");
        spell_binary(spelling, term);
        irk_buffer_append_text(spelling->out, binds_tightly ? ")" : "");
    } else if (term.kind == IRK_AFFINE_CONSTANT) {
        irk_buffer_format(spelling->out, "%" PRId64, term.left);
    } else if (spelling->spell_input) {
        spelling->spell_input(spelling->user, term);
    } else {
        irk_buffer_format(spelling->out, "%c%" PRId64, term.kind == IRK_AFFINE_SYMBOL ? 's' : 'd', term.left);
    }
}

void irk_affine_spell_result(const irk_affine *map, uint32_t position, irk_buffer *out,
                             irk_affine_input_speller *spell_input, void *user) {
    spell_term(&(speller){map, out, spell_input, user}, map->results[position].term, false);
}

static void spell_inputs(irk_buffer *out, char letter, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        irk_buffer_format(out, "%s%c%u", i ? ", " : "", letter, i);
    }
}

void irk_affine_spell(const irk_affine *map, bool is_set, irk_buffer *out) {
    irk_buffer_append_text(out, is_set ? "affine_set<(" : "affine_map<(");
    spell_inputs(out, 'd', map->dimension_count);
    irk_buffer_append_text(out, map->symbol_count ? ")[" : ")");
    spell_inputs(out, 's', map->symbol_count);
    irk_buffer_append_text(out, map->symbol_count ? "]" : "");
    irk_buffer_append_text(out, is_set ? " : (" : " -> (");
    for (uint32_t i = 0; i < map->result_count; i++) {
        irk_buffer_append_text(out, i ? ", " : "");
        irk_affine_spell_result(map, i, out, NULL, NULL);
        if (is_set) {
            irk_buffer_append_text(out, map->results[i].is_equality ? " == 0" : " >= 0");
        }
    }
    irk_buffer_append_text(out, ")>");
}
