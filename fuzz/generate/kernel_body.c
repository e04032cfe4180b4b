/* The statements of a kernel's loops: accesses that are in bounds, and ops that are defined only where they
 * stand. */
#include "fuzz/generate/kernel.h"

#include <stdio.h>

enum {
    MOST_BRANCH_DEPTH = 2,
    MOST_STATEMENTS = 3,
    LANES = 2,
};

/* An index that lies in 0 to `most`. */
typedef struct {
    irk_name name;
    __int128_t most;
} term;

static irk_name combine(irk_kernel *kernel, const char *op, irk_name left, int64_t right) {
    irk_name constant = irk_kernel_constant(kernel, "index", right);
    return irk_kernel_value(kernel, "arith.%s %%v%u, %%v%u : index", op, left, constant);
}

/* A plain counter itself, and of another its distance from the lower bound. */
static term counter_term(irk_kernel *kernel, const irk_kernel_range *loop) {
    __int128_t distance = loop->trips ? (loop->trips - 1) * loop->step : 0;
    if (loop->is_plain) {
        return (term){loop->counter, loop->first + distance};
    }
    irk_name name =
        irk_kernel_value(kernel, "arith.subi %%v%u, %%v%u : %s", loop->counter, loop->bounds[0], loop->type);
    if (strcmp(loop->type, "index") != 0) {
        name = irk_kernel_value(kernel, "arith.index_castui %%v%u : %s to index", name, loop->type);
    }
    return (term){name, distance};
}

/* Mostly linear in the counters, since that is what a proof of independence can follow. */
static irk_name pick_index(irk_kernel *kernel, uint32_t extent, uint32_t level) {
    irk_choices *choices = kernel->choices;
    if (!kernel->loop_count || irk_one_in(choices, 10)) {
        return irk_kernel_constant(kernel, "index", irk_choose(choices, 4));
    }
    level = irk_one_in(choices, 4) ? irk_choose(choices, kernel->loop_count) : level % kernel->loop_count;
    term index = counter_term(kernel, &kernel->loops[level]);
    if (extent > 8 && irk_one_in(choices, 3)) {
        int64_t scale = 1 << irk_choose(choices, 4);
        index = (term){combine(kernel, "muli", index.name, scale), index.most * scale};
        if (level + 1 < kernel->loop_count) {
            term inner = counter_term(kernel, &kernel->loops[level + 1]);
            index =
                (term){irk_kernel_value(kernel, "arith.addi %%v%u, %%v%u : index", index.name, inner.name),
                       index.most + inner.most};
        }
    }
    if (index.most < extent && irk_one_in(choices, 10)) {
        irk_name end = irk_kernel_constant(kernel, "index", (int64_t)index.most);
        index.name = irk_kernel_value(kernel, "arith.subi %%v%u, %%v%u : index", end, index.name);
    }
    uint32_t offset = irk_choose(choices, 3);
    if (index.most + offset < extent && irk_one_in(choices, 2)) {
        return combine(kernel, "addi", index.name, offset);
    }
    return index.most < extent ? index.name : combine(kernel, "remui", index.name, extent);
}

typedef struct {
    char text[48];
} element;

/* Spells `%view[%i, %j]`, with room for `lanes` elements from there on. */
static element pick_element(irk_kernel *kernel, const irk_kernel_view *view, uint32_t lanes) {
    element place;
    irk_name row = view->rank == 2 ? pick_index(kernel, view->extent, 0) : 0;
    irk_name column = pick_index(kernel, view->extent - (lanes - 1), view->rank - 1);
    if (row) {
        (void)snprintf(place.text, sizeof place.text, "%%v%u[%%v%u, %%v%u]", view->name, row, column);
    } else {
        (void)snprintf(place.text, sizeof place.text, "%%v%u[%%v%u]", view->name, column);
    }
    return place;
}

static void add_load(irk_kernel *kernel) {
    const irk_kernel_view *view = &IRK_CHOOSE_FROM(kernel->choices, kernel->views);
    element place = pick_element(kernel, view, 1);
    irk_kernel_mix(kernel, irk_kernel_value(kernel, "memref.load %s : %s", place.text, view->type));
}

void irk_kernel_add_store(irk_kernel *kernel) {
    const irk_kernel_view *view = &IRK_CHOOSE_FROM(kernel->choices, kernel->views);
    element place = pick_element(kernel, view, 1);
    if (irk_one_in(kernel->choices, 2)) {
        irk_kernel_mix(kernel, irk_kernel_value(kernel, "memref.load %s : %s", place.text, view->type));
    }
    irk_buffer_format(&kernel->text, "memref.store %%v%u, %s : %s\n", kernel->sum, place.text, view->type);
}

static void add_vector_update(irk_kernel *kernel) {
    const irk_kernel_view *view = &IRK_CHOOSE_FROM(kernel->choices, kernel->views);
    if (!(kernel->dialects & IRK_USES_VECTOR) || !view->is_contiguous) {
        return;
    }
    element place = pick_element(kernel, view, LANES);
    bool is_transfer = irk_one_in(kernel->choices, 2);
    irk_name old =
        irk_kernel_value(kernel, "vector.%s %s%s : %s, vector<2xi64>", is_transfer ? "transfer_read" : "load",
                         place.text, is_transfer ? ", %zero {in_bounds = [true]}" : "", view->type);
    irk_name lanes = irk_kernel_value(kernel, "vector.broadcast %%v%u : i64 to vector<2xi64>", kernel->sum);
    lanes = irk_kernel_value(kernel, "arith.muli %%v%u, %%v%u : vector<2xi64>", old, lanes);
    lanes = irk_kernel_value(kernel, "arith.addi %%v%u, %%v%u : vector<2xi64>", old, lanes);
    irk_buffer_format(&kernel->text, "vector.store %%v%u, %s : %s, vector<2xi64>\n", lanes, place.text,
                      view->type);
}

/* Its operands come from outside all loops. In code that never runs the divisor is zero. */
static void add_division(irk_kernel *kernel) {
    static const char *const ops[] = {"divsi",     "divui",     "remsi",     "remui",
                                      "ceildivsi", "ceildivui", "floordivsi"};
    irk_name divisor = irk_kernel_hidden(kernel, "i64", kernel->is_dead ? 0 : 7);
    const char *op = IRK_CHOOSE_FROM(kernel->choices, ops);
    irk_kernel_mix(kernel, irk_kernel_value(kernel, "arith.%s %%v3, %%v%u : i64", op, divisor));
}

static irk_name add_poison(irk_kernel *kernel) {
    bool is_known = irk_one_in(kernel->choices, 2);
    irk_name amount = (is_known ? irk_kernel_constant : irk_kernel_hidden)(kernel, "i64", 64);
    return irk_kernel_value(kernel, "arith.shli %%v3, %%v%u : i64", amount);
}

/* Poison that a select passes over, as a value or as the condition of an inner select. */
static void add_unused_poison(irk_kernel *kernel) {
    irk_name poison = add_poison(kernel);
    if (irk_one_in(kernel->choices, 2)) {
        irk_name unknown = irk_kernel_value(kernel, "arith.trunci %%v%u : i64 to i1", poison);
        poison = irk_kernel_value(kernel, "arith.select %%v%u, %%factor, %%v3 : i64", unknown);
    }
    irk_name never = irk_kernel_hidden(kernel, "i1", 0);
    irk_kernel_mix(kernel, irk_kernel_value(kernel, "arith.select %%v%u, %%v%u, %%v3 : i64", never, poison));
}

static irk_name add_data_condition(irk_kernel *kernel) {
    return irk_kernel_value(kernel, "arith.cmpi slt, %%v%u, %%zero : i64", kernel->sum);
}

/* A branch on data, one that is never taken, or one that is always taken and says so with `fuzz.taken`. */
static void add_branch(irk_kernel *kernel) {
    enum {
        ON_DATA,
        NEVER,
        ALWAYS
    } kind = irk_choose(kernel->choices, 3);
    if (kernel->branch_depth >= MOST_BRANCH_DEPTH) {
        return;
    }
    irk_name condition = kernel->is_dead
                             ? irk_kernel_value(kernel, "arith.trunci %%v%u : i64 to i1", add_poison(kernel))
                         : kind == ON_DATA ? add_data_condition(kernel)
                                           : irk_kernel_hidden(kernel, "i1", kind == ALWAYS);
    irk_name before = kernel->sum;
    bool was_dead = kernel->is_dead;
    irk_name result = irk_kernel_value(kernel, "scf.if %%v%u -> i64 {", condition);
    kernel->branch_depth++;
    kernel->is_dead |= kind == NEVER;
    if (kind == ALWAYS) {
        /* Merged with an inner branch, it would keep its mark but not always be taken. */
        irk_kernel_mix(kernel, irk_kernel_constant(kernel, "i64", result));
    }
    irk_kernel_add_statements(kernel);
    kernel->is_dead = was_dead;
    kernel->branch_depth--;
    irk_buffer_format(&kernel->text, "scf.yield %%v%u : i64\n} else {\nscf.yield %%v%u : i64\n}%s\n",
                      kernel->sum, before, kind == ALWAYS && !was_dead ? " {fuzz.taken}" : "");
    kernel->sum = result;
}

static void add_scratch_call(irk_kernel *kernel) {
    kernel->uses_scratch = true;
    kernel->sum = irk_kernel_value(kernel, "func.call @scratch%u(%%v%u, %%zero) : (i64, i64) -> i64",
                                   kernel->number, kernel->sum);
}

void irk_kernel_add_statements(irk_kernel *kernel) {
    static void (*const kinds[])(irk_kernel *) = {
        add_load,          add_load,     add_load,   add_load,          irk_kernel_add_store, add_division,
        add_vector_update, add_division, add_branch, add_unused_poison, irk_kernel_add_nest,  add_branch,
    };
    for (uint32_t count = 1 + irk_choose(kernel->choices, MOST_STATEMENTS); count; count--) {
        (irk_one_in(kernel->choices, 24) ? add_scratch_call
                                         : IRK_CHOOSE_FROM(kernel->choices, kinds))(kernel);
    }
}
