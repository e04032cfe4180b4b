/* Interning from several threads at once. */
#include "irkit/attribute.h"
#include "irkit/tasks.h"
#include "test/support/fixture.h"

enum {
    TASK_COUNT = 4,
    VALUE_COUNT = 20000
};

typedef struct {
    irk_module *module;
    irk_attribute made[TASK_COUNT][VALUE_COUNT];
} race;

/* Half of the tasks go backwards, so that some meet head on while others run side by side. */
static void make_values(void *user, uint32_t task, uint32_t worker) {
    (void)worker;
    race *state = user;
    irk_type type = irk_integer_type(state->module, 32, IRK_SIGNLESS);
    for (uint32_t step = 0; step < VALUE_COUNT; step++) {
        uint32_t value = task < TASK_COUNT / 2 ? step : VALUE_COUNT - 1 - step;
        irk_attribute number = irk_integer_attribute(state->module, type, value);
        state->made[task][value] = irk_array_attribute(state->module, &number, 1);
    }
}

Test(interning, threads_that_make_equal_values_get_one_node) {
    static race state;
    state.module = test_read(IRK_LITERAL("module {}"));
    irk_run_tasks(TASK_COUNT, TASK_COUNT, make_values, &state);
    cr_assert_eq(irk_module_status(state.module), IRK_OK);
    for (uint32_t task = 1; task < TASK_COUNT; task++) {
        cr_assert_arr_eq(state.made[task], state.made[0], sizeof state.made[0]);
    }
    make_values(&state, 0, 0);
    cr_assert_arr_eq(state.made[0], state.made[1], sizeof state.made[0]);
    cr_assert_neq(state.made[0][0].id, state.made[0][1].id);
}
