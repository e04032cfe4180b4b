/* A unified diff of two texts, by Myers's greedy search for a shortest edit. */
#include "bytecode/compare/comparison.h"

enum {
    CONTEXT_LINES = 3,
    /* The search keeps a square of this. Past it, all between the common ends counts as changed. */
    MAX_EDITS = 2048,
};

typedef struct {
    irk_string text;
    bool is_changed;
} line;

typedef IRK_VECTOR(line) line_vector;

static bool split_lines(irk_context *context, irk_string text, line_vector *lines) {
    bool is_whole = true;
    while (text.size && is_whole) {
        is_whole = irk_vector_push(context, lines, (line){irk_string_split(&text, '\n'), true});
    }
    return is_whole;
}

/* A stretch of both texts. Round `d` of the search holds, for each `j` up to `d`, how many left lines the
 * furthest path has passed that deleted `j` lines and inserted `d - j`. */
typedef struct {
    line *left;
    line *right;
    uint32_t left_count;
    uint32_t right_count;
    irk_index_vector rounds;
} search;

static const uint32_t *round_at(const search *state, uint32_t edits) {
    return &state->rounds.items[(size_t)edits * (edits + 1) / 2];
}

static bool ends_in_insertion(const search *state, uint32_t edits, uint32_t deleted) {
    const uint32_t *before = round_at(state, edits - 1);
    return deleted == 0 || (deleted < edits && before[deleted] > before[deleted - 1]);
}

/* Where the path stands in the left text just after its last edit. */
static uint32_t start_of(const search *state, uint32_t edits, uint32_t deleted) {
    if (!edits) {
        return 0;
    }
    const uint32_t *before = round_at(state, edits - 1);
    return ends_in_insertion(state, edits, deleted) ? before[deleted] : before[deleted - 1] + 1;
}

static void mark_common_lines(const search *state, uint32_t edits, uint32_t deleted) {
    for (;; edits--) {
        for (uint32_t at = start_of(state, edits, deleted); at < round_at(state, edits)[deleted]; at++) {
            state->left[at].is_changed = false;
            state->right[at + edits - 2 * deleted].is_changed = false;
        }
        if (!edits) {
            return;
        }
        deleted -= !ends_in_insertion(state, edits, deleted);
    }
}

static void find_common_lines(irk_context *context, search *state) {
    for (uint32_t edits = 0; edits <= MAX_EDITS; edits++) {
        for (uint32_t deleted = 0; deleted <= edits; deleted++) {
            uint32_t at = start_of(state, edits, deleted);
            uint32_t other = at + edits - 2 * deleted;
            while (at < state->left_count && other < state->right_count &&
                   irk_string_equal(state->left[at].text, state->right[other].text)) {
                at++;
                other++;
            }
            if (!irk_vector_push(context, &state->rounds, at)) {
                return;
            }
            if (at >= state->left_count && other >= state->right_count) {
                mark_common_lines(state, edits, deleted);
                return;
            }
        }
    }
}

static void mark_changes(irk_context *context, const line_vector *left, const line_vector *right) {
    search state = {
        .left = left->items, .right = right->items, .left_count = left->count, .right_count = right->count};
    while (state.left_count && state.right_count && irk_string_equal(state.left->text, state.right->text)) {
        state.left++->is_changed = false;
        state.right++->is_changed = false;
        state.left_count--;
        state.right_count--;
    }
    while (state.left_count && state.right_count &&
           irk_string_equal(state.left[state.left_count - 1].text, state.right[state.right_count - 1].text)) {
        state.left[--state.left_count].is_changed = false;
        state.right[--state.right_count].is_changed = false;
    }
    if (state.left_count && state.right_count) {
        find_common_lines(context, &state);
    }
    irk_vector_free(context, &state.rounds);
}

/* A place in both texts. */
typedef struct {
    uint32_t left;
    uint32_t right;
} cursor;

static bool is_changed(const line_vector *lines, uint32_t position) {
    return position < lines->count && lines->items[position].is_changed;
}

/* Steps over one line, and returns the mark that it has in a diff; 0 at the end. */
static char step(const line_vector *sides, cursor *at) {
    if (is_changed(&sides[0], at->left)) {
        at->left++;
        return '-';
    }
    if (is_changed(&sides[1], at->right)) {
        at->right++;
        return '+';
    }
    if (at->left == sides[0].count) {
        return 0;
    }
    at->left++;
    at->right++;
    return ' ';
}

/* The end of the hunk whose first change is at `at`, with the context behind it. */
static cursor hunk_end(const line_vector *sides, cursor at) {
    cursor end = at;
    for (uint32_t common_count = 0; common_count <= 2 * CONTEXT_LINES;) {
        char mark = step(sides, &at);
        if (!mark) {
            break;
        }
        common_count = mark == ' ' ? common_count + 1 : 0;
        end = common_count <= CONTEXT_LINES ? at : end;
    }
    return end;
}

static void write_hunk(const line_vector *sides, cursor at, cursor end, irk_string title, irk_buffer *out) {
    irk_buffer_format(out, "@@ -%u,%u +%u,%u @@ %.*s\n", at.left + (end.left > at.left), end.left - at.left,
                      at.right + (end.right > at.right), end.right - at.right, IRK_SPELL(title));
    while (at.left < end.left || at.right < end.right) {
        char mark = step(sides, &at);
        irk_buffer_append_byte(out, (uint8_t)mark);
        irk_buffer_append_string(out, mark == '+' ? sides[1].items[at.right - 1].text
                                                  : sides[0].items[at.left - 1].text);
        irk_buffer_append_byte(out, '\n');
    }
}

void irk_diff_lines(irk_string left, irk_string right, irk_string title, irk_buffer *out) {
    line_vector sides[2] = {{0}, {0}};
    if (split_lines(out->context, left, &sides[0]) && split_lines(out->context, right, &sides[1])) {
        mark_changes(out->context, &sides[0], &sides[1]);
        cursor at = {0, 0};
        cursor next = at;
        for (char mark = step(sides, &next); mark; mark = step(sides, &next)) {
            if (mark != ' ') {
                uint32_t lead = IRK_MIN(IRK_MIN(at.left, at.right), (uint32_t)CONTEXT_LINES);
                next = hunk_end(sides, at);
                write_hunk(sides, (cursor){at.left - lead, at.right - lead}, next, title, out);
            }
            at = next;
        }
    }
    irk_vector_free(out->context, &sides[0]);
    irk_vector_free(out->context, &sides[1]);
}
