#include "fuzz/campaign/passes.h"

#include "fuzz/campaign/lines.h"
#include "fuzz/common/trial.h"
#include "ir/support/diagnostic.h"

typedef enum {
    FITTING, /* The program has a dialect that it needs. */
    GENERAL, /* It needs none. */
    ANY,
} pass_sort;

irk_string irk_pass_name(const char *word) {
    irk_string name = {word, strcspn(word, "{= )")};
    const char *nested = memrchr(name.data, '(', name.size);
    name = nested ? irk_between(nested + 1, irk_string_end(name)) : name;
    while (irk_string_starts_with(name, "-")) {
        name = irk_string_drop(name, 1);
    }
    return name;
}

static bool is_printable(irk_string line) {
    for (size_t i = 0; i < line.size; i++) {
        if (!irk_is_blank(line.data[i]) && irk_printable(line.data[i]) != line.data[i]) {
            return false;
        }
    }
    return true;
}

static bool is_dialect_list(irk_string list) {
    for (size_t i = 0; i < list.size; i++) {
        if (!irk_continues_identifier(list.data[i]) && list.data[i] != ',') {
            return false;
        }
    }
    return true;
}

static irk_status read_line(irk_pass_list *list, irk_string line, irk_place place) {
    irk_context *context = list->context;
    char *copy = irk_arena_copy(context, &list->arena, line.data, line.size);
    if (!copy) {
        return IRK_NO_MEMORY;
    }
    irk_string hint = {copy, line.size};
    irk_string word = irk_trimmed(irk_string_split(&hint, ';'));
    irk_string makes = irk_from(hint, "->");
    hint.size -= makes.size;
    irk_listed_pass pass = {copy, irk_trimmed(hint), irk_trimmed(irk_string_drop(makes, strlen("->"))),
                            .share = 1};
    if (!is_printable(line) || !word.size || !is_dialect_list(pass.needs) || !is_dialect_list(pass.makes)) {
        return irk_error(context, IRK_MALFORMED, place,
                         "expected a pass in printable ASCII, and perhaps `; DIALECT,... -> DIALECT,...`");
    }
    copy[word.size] = '\0';
    bool is_added = irk_string_map_get(&list->positions, word) ||
                    (irk_vector_push(context, &list->passes, pass) &&
                     irk_string_map_set(context, &list->positions, word, list->passes.count));
    return is_added ? IRK_OK : IRK_NO_MEMORY;
}

static irk_status share_lots(irk_pass_list *list) {
    irk_string_map counts = {0};
    bool is_counted = true;
    for (uint32_t i = 0; i < list->passes.count && is_counted; i++) {
        irk_string name = irk_pass_name(list->passes.items[i].word);
        is_counted = irk_string_map_set(list->context, &counts, name, irk_string_map_get(&counts, name) + 1);
    }
    for (uint32_t i = 0; i < list->passes.count && is_counted; i++) {
        list->passes.items[i].share /=
            (double)irk_string_map_get(&counts, irk_pass_name(list->passes.items[i].word));
    }
    irk_string_map_free(list->context, &counts);
    return is_counted ? IRK_OK : IRK_NO_MEMORY;
}

irk_status irk_pass_list_read(irk_pass_list *list, irk_string text, const char *name) {
    irk_place place = {.file = irk_string_of(name)};
    irk_status status = IRK_OK;
    for (uint32_t number = 1; text.size && status == IRK_OK; number++) {
        irk_string line = irk_trimmed(irk_string_split(&text, '\n'));
        if (line.size && *line.data != '#') {
            status = read_line(list, line, (irk_place){.file = place.file, .line = number, .column = 1});
        }
    }
    if (status == IRK_OK && !list->passes.count) {
        return irk_error(list->context, IRK_MALFORMED, place, "the list names no pass");
    }
    return status == IRK_OK ? share_lots(list) : status;
}

void irk_pass_list_free(irk_pass_list *list) {
    irk_vector_free(list->context, &list->passes);
    irk_string_map_free(list->context, &list->positions);
    irk_arena_free(list->context, &list->arena);
}

static bool is_of_sort(const irk_listed_pass *pass, pass_sort sort, const irk_string_map *dialects) {
    if (sort != FITTING) {
        return sort == ANY || !pass->needs.size;
    }
    for (irk_string rest = pass->needs; rest.size;) {
        if (irk_string_map_get(dialects, irk_string_split(&rest, ','))) {
            return true;
        }
    }
    return false;
}

/* A failure is blamed on all passes of its run, so the guilty one stands out only by its rate. No weight is
 * ever 0: a pass that is refused now may be taken in another program. */
static double weight_of(const irk_listed_pass *pass) {
    double rate = (double)(pass->passed_count + 2) / (double)(pass->run_count + 2);
    return pass->share * (0.02 + rate) / (1 + pass->repeat_seconds);
}

/* NULL if there is none of that sort. */
static const irk_listed_pass *draw(const irk_pass_list *list, irk_choices *choices, pass_sort sort,
                                   const irk_string_map *dialects) {
    const irk_listed_pass *drawn = NULL;
    double total = 0;
    for (uint32_t i = 0; i < list->passes.count; i++) {
        const irk_listed_pass *pass = &list->passes.items[i];
        if (is_of_sort(pass, sort, dialects)) {
            double weight = weight_of(pass);
            total += weight;
            drawn = (double)irk_choose(choices, UINT32_MAX) / UINT32_MAX * total < weight ? pass : drawn;
        }
    }
    return drawn;
}

const irk_listed_pass *irk_draw_pass(const irk_pass_list *list, irk_choices *choices) {
    return draw(list, choices, ANY, NULL);
}

static const irk_listed_pass *draw_next(const irk_pass_list *list, irk_choices *choices,
                                        const irk_string_map *dialects) {
    static const pass_sort sorts[] = {FITTING, FITTING, FITTING, FITTING, FITTING,
                                      FITTING, GENERAL, GENERAL, GENERAL, ANY};
    const irk_listed_pass *pass = draw(list, choices, IRK_CHOOSE_FROM(choices, sorts), dialects);
    pass = pass ? pass : draw(list, choices, GENERAL, dialects);
    return pass ? pass : irk_draw_pass(list, choices);
}

irk_pipeline irk_draw_pipeline(const irk_pass_list *list, irk_choices *choices, irk_module *module,
                               const irk_listed_pass *lead, uint32_t most) {
    irk_pipeline pipeline = {0};
    if (!list->passes.count) {
        return pipeline;
    }
    irk_string_map dialects = {0};
    IRK_WALK_MODULE(op, module) {
        irk_string_map_set(list->context, &dialects, irk_op_kind_of(op)->dialect, 1);
    }
    uint32_t count = 1 + irk_choose(choices, most);
    uint32_t lead_position = count > 1 && irk_one_in(choices, 3);
    while (pipeline.count < count) {
        const irk_listed_pass *pass =
            lead && pipeline.count == lead_position ? lead : draw_next(list, choices, &dialects);
        pipeline.passes[pipeline.count++] = pass->word;
        for (irk_string rest = is_of_sort(pass, FITTING, &dialects) || !pass->needs.size ? pass->makes
                                                                                         : IRK_LITERAL("");
             rest.size;) {
            irk_string_map_set(list->context, &dialects, irk_string_split(&rest, ','), 1);
        }
    }
    irk_string_map_free(list->context, &dialects);
    return pipeline;
}

static irk_listed_pass *find(const irk_pass_list *list, const char *word) {
    uint64_t position = irk_string_map_get(&list->positions, irk_string_of(word));
    return position ? &list->passes.items[position - 1] : NULL;
}

void irk_note_pipeline(irk_pass_list *list, const irk_pipeline *pipeline, bool has_passed) {
    for (uint32_t i = 0; i < pipeline->count; i++) {
        irk_listed_pass *pass = find(list, pipeline->passes[i]);
        if (pass) {
            pass->run_count++;
            pass->passed_count += has_passed;
        }
    }
}

void irk_note_repeat(irk_pass_list *list, const irk_pipeline *pipeline, const char *culprit, double seconds) {
    for (uint32_t i = 0; i < pipeline->count; i++) {
        irk_listed_pass *pass = find(list, pipeline->passes[i]);
        if (pass && irk_string_equal(irk_pass_name(pass->word), irk_pass_name(culprit))) {
            pass->repeat_seconds += seconds;
        }
    }
}
