/* Reads the expressions of the constraint language. */
#include "ir/definitions/constraint.h"
#include "ir/definitions/records.h"

typedef struct {
    irk_record_reader *reader;
    const char *next;
    const char *end;
} expression_reader;

static bool accept(expression_reader *text, char character) {
    bool is_there =
        text->reader->lines.status == IRK_OK && text->next < text->end && *text->next == character;
    text->next += is_there;
    return is_there;
}

static void expect(expression_reader *text, char character) {
    if (!accept(text, character)) {
        irk_line_error(&text->reader->lines, text->next, "expected '%c' in the constraint", character);
    }
}

static irk_string take_until(expression_reader *text, const char *stops) {
    const char *start = text->next;
    while (text->next < text->end && !strchr(stops, *text->next)) {
        text->next++;
    }
    return (irk_string){start, (size_t)(text->next - start)};
}

static int64_t read_number(expression_reader *text) {
    bool is_negative = accept(text, '-');
    int64_t magnitude = (int64_t)irk_expect_number(&text->reader->lines, take_until(text, ",.)"), INT64_MAX);
    return is_negative ? -magnitude : magnitude;
}

/* `N`, `N..`, `..N` or `N..M`. */
static void read_range(expression_reader *text, irk_constraint *constraint) {
    int64_t bounds[2] = {INT64_MIN, INT64_MAX};
    bool has_dots = accept(text, '.');
    if (!has_dots) {
        bounds[0] = read_number(text);
        has_dots = accept(text, '.');
    }
    if (has_dots) {
        expect(text, '.');
        bounds[1] = text->next < text->end && *text->next != ')' ? read_number(text) : INT64_MAX;
    } else {
        bounds[1] = bounds[0];
    }
    constraint->count = 2;
    constraint->numbers = irk_keep_items(text->reader, bounds, 2, sizeof *bounds);
}

static void read_numbers(expression_reader *text, irk_constraint *constraint) {
    irk_number_vector numbers = {0};
    do {
        int64_t number = read_number(text);
        irk_record_push(text->reader, &numbers, number);
    } while (accept(text, ','));
    constraint->count = numbers.count;
    constraint->numbers = irk_keep_items(text->reader, numbers.items, numbers.count, sizeof *numbers.items);
    irk_vector_free(text->reader->lines.context, &numbers);
}

/* NOLINTBEGIN(misc-no-recursion): the depth is limited. */
static irk_constraint read_expression(expression_reader *text, uint32_t depth);

static void read_children(expression_reader *text, irk_constraint *constraint, uint32_t depth) {
    IRK_VECTOR(irk_constraint) children = {0};
    do {
        irk_constraint child = read_expression(text, depth + 1);
        irk_record_push(text->reader, &children, child);
    } while (constraint->test->takes == IRK_TAKES_CONSTRAINTS && accept(text, ','));
    constraint->count = children.count;
    constraint->children =
        irk_keep_items(text->reader, children.items, children.count, sizeof *children.items);
    irk_vector_free(text->reader->lines.context, &children);
}

static irk_constraint read_expression(expression_reader *text, uint32_t depth) {
    irk_line_reader *lines = &text->reader->lines;
    irk_string word = take_until(text, "(,)");
    irk_constraint constraint = {.test = irk_test_find(word)};
    if (depth == IRK_MAX_CONSTRAINT_DEPTH) {
        irk_line_error(lines, word.data, "constraints may nest no deeper than %d", IRK_MAX_CONSTRAINT_DEPTH);
    }
    if (!constraint.test) {
        irk_line_error(lines, word.data, "there is no test '%.*s'", IRK_SPELL(word));
        return constraint;
    }
    if (lines->status != IRK_OK || constraint.test->takes == IRK_TAKES_NOTHING) {
        return constraint;
    }
    expect(text, '(');
    switch (constraint.test->takes) {
    case IRK_TAKES_RANGE:
        read_range(text, &constraint);
        break;
    case IRK_TAKES_NUMBERS:
        read_numbers(text, &constraint);
        break;
    case IRK_TAKES_NAME:
        constraint.name = take_until(text, ")");
        break;
    default:
        read_children(text, &constraint, depth);
        break;
    }
    expect(text, ')');
    return constraint;
}
/* NOLINTEND(misc-no-recursion) */

const irk_constraint *irk_read_constraint(irk_record_reader *reader, irk_string text, irk_string name) {
    expression_reader expression = {reader, text.data, text.data + text.size};
    irk_constraint constraint = read_expression(&expression, 0);
    if (expression.next != expression.end) {
        irk_line_error(&reader->lines, expression.next, "expected the end of the constraint");
    }
    bool is_named = name.size && name.data[0] != '_';
    constraint.description = irk_keep_text(reader, is_named ? name : text).data;
    return irk_keep_items(reader, &constraint, 1, sizeof constraint);
}

const irk_constraint *irk_join_constraints(irk_record_reader *reader, const irk_constraint *first,
                                           const irk_constraint *second) {
    if (!first || !second) {
        return first ? first : second;
    }
    /* One flat list, so that joining many does not nest. */
    uint32_t count = first->is_joined ? first->count : 1;
    if (count == IRK_MAX_CONSTRAINT_DEPTH) {
        irk_line_error(&reader->lines, reader->lines.line.data, "a part may have no more than %u rules",
                       count);
        return first;
    }
    irk_constraint rules[IRK_MAX_CONSTRAINT_DEPTH];
    memcpy(rules, first->is_joined ? first->children : first, count * sizeof *rules);
    rules[count++] = *second;
    irk_constraint joined = {.test = irk_test_find(IRK_LITERAL("and")),
                             .children = irk_keep_items(reader, rules, count, sizeof *rules),
                             .count = count,
                             .is_joined = true,
                             .description = first->description};
    return irk_keep_items(reader, &joined, 1, sizeof joined);
}
