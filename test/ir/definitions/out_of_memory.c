/* Fails each allocation in turn while definitions are loaded and a program is verified. */
#include "irkit/definition.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

#include <stdlib.h>

typedef struct {
    size_t allocations_left;
    size_t bytes_held;
} budget;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    budget *state = user;
    if (!new_size) {
        state->bytes_held -= old_size;
        free(block);
        return NULL;
    }
    if (state->allocations_left-- == 0) {
        return NULL;
    }
    state->bytes_held += new_size - old_size;
    return realloc(block, new_size);
}

static irk_status load_and_verify(irk_context *context) {
    static const char definitions[] =
        "irkdef 1\ndialect toy\nenum E\n 0=a\nrule R or(index,shape(2))\nop toy.a\n"
        " slot s optional dialect is=#arith.overflow\n slot e optional integer enum=E\n"
        " operand x rule=R\n result y\n same type x y\n effect read on=x\n";
    static const char program[] = "func.func @f(%i: index, %v: vector<2xf32>) {\n cf.br ^b\n^c:\n"
                                  " %1 = \"toy.a\"(%0) : (index) -> index\n return\n^b:\n"
                                  " %0 = arith.addi %i, %i : index\n"
                                  " %2 = vector.extract %v[0] : f32 from vector<2xf32>\n cf.br ^c\n}";
    irk_module *module = NULL;
    irk_status status = irk_context_load_dialect(context, definitions, sizeof definitions - 1, "toy");
    if (status == IRK_OK) {
        status = irk_module_read(context, program, sizeof program - 1, "program", 0, &module);
    }
    if (status == IRK_OK) {
        status = irk_verify_module(module, 0);
    }
    irk_module_destroy(module);
    return status;
}

Test(definition_memory, any_allocation_may_fail) {
    for (size_t failing = 1;; failing++) {
        budget state = {.allocations_left = failing};
        irk_context *context = irk_context_create(allocate, &state);
        irk_status status = load_and_verify(context);
        irk_context_destroy(context);
        cr_assert_eq(state.bytes_held, 0, "allocation %zu", failing);
        if (state.allocations_left <= failing) {
            cr_assert_eq(status, IRK_OK);
            cr_assert(failing > 50);
            break;
        }
        cr_assert_eq(status, IRK_NO_MEMORY, "allocation %zu gave %d", failing, status);
    }
}
