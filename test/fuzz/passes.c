#include "fuzz/campaign/passes.h"

#include "test/support/fixture.h"

enum {
    DRAW_COUNT = 2000,
};

/* In how many of the pipelines for a program of arith the pass stands. */
static uint32_t count_draws(const irk_pass_list *list, const char *word) {
    irk_module *module = test_read(IRK_LITERAL("%0 = arith.constant 1 : i8"));
    irk_choices choices = {.state = 1};
    uint32_t count = 0;
    for (uint32_t i = 0; i < DRAW_COUNT; i++) {
        irk_pipeline pipeline = irk_draw_pipeline(list, &choices, module, NULL, 3);
        for (uint32_t position = 0; position < pipeline.count; position++) {
            count += strcmp(pipeline.passes[position], word) == 0;
        }
    }
    return count;
}

static irk_pass_list read_list(const char *text) {
    irk_pass_list list = {.context = test_context()};
    cr_assert_eq(irk_pass_list_read(&list, irk_string_of(text), "list"), IRK_OK, "%s", test_diagnostics());
    return list;
}

Test(passes, those_with_something_to_do_are_drawn_most) {
    irk_pass_list list = read_list("lower ; arith -> llvm\nlate ; llvm\nforeign ; tosa\ngeneral");
    uint32_t foreign = count_draws(&list, "foreign");
    cr_assert_gt(foreign, 0);
    cr_assert_gt(count_draws(&list, "late"), 3 * foreign);
    cr_assert_gt(count_draws(&list, "lower"), 10 * foreign);
    irk_pass_list_free(&list);
}

Test(passes, those_that_fail_or_repeat_a_fault_are_drawn_less) {
    irk_pass_list list = read_list("sound\nfailing\nnest(crashing{a=1})");
    for (uint32_t i = 0; i < 50; i++) {
        irk_note_pipeline(&list, &(irk_pipeline){{"failing"}, 1}, false);
        irk_note_repeat(&list, &(irk_pipeline){{"sound", "nest(crashing{a=1})"}, 2}, "--crashing=b", 0.5);
    }
    uint32_t sound = count_draws(&list, "sound");
    cr_assert_gt(sound, 10 * count_draws(&list, "failing"));
    cr_assert_gt(sound, 10 * count_draws(&list, "nest(crashing{a=1})"));
    irk_pass_list_free(&list);
}
