/* Calls the public functions at random, with handles and ids that are good, stale, foreign or of the wrong
 * kind. Nothing may crash or hang; a refused edit leaves a diagnostic; the structure stays whole; and a
 * module that verifies afterwards is written, and reads back as itself. IRKIT_MISUSE_ROUNDS makes the run
 * longer. */
#include "irkit/amdgpu.h"
#include "irkit/builder.h"
#include "irkit/compare.h"
#include "irkit/diagnostic.h"
#include "irkit/entry.h"
#include "irkit/link.h"
#include "irkit/location.h"
#include "irkit/pass.h"
#include "irkit/text.h"
#include "irkit/transform.h"
#include "irkit/verify.h"
#include "test/ir/handles/world.h"
#include "test/support/fixture.h"

#include <stdlib.h>

#define FOLDER IRK_SOURCE_DIR "/test/ir/handles"

enum {
    DEFAULT_ROUNDS = 3000,
    CALLS_PER_ROUND = 120,
    MOST_OPS = 100000,
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a type. */
#define LIST(type, element) ((type[LIST_SIZE]){element, element, element, element})
#define ROOM(type) ((type[LIST_SIZE * 4]){0})
/* NOLINTEND(bugprone-macro-parentheses) */
#define COUNT draw_below(w, LIST_SIZE)
#define FLAG (draw_below(w, 2) == 1)
#define NUMBER draw_number(w)
#define INTEGER draw_integer(w)
#define TEXT draw_text(w)
#define STRING irk_string_of(TEXT)
#define MODULE draw_module(w)
#define OP draw_op(w)
#define VALUE draw_value(w)
#define BLOCK draw_block(w)
#define REGION draw_region(w)
#define POSITION draw_position(w)
#define ATTRIBUTE draw_attribute(w)
#define LOCATION draw_location(w)
#define TYPE draw_type(w)
#define KIND draw_kind(w)
#define ACCESSOR draw_accessor(w)
#define PROPERTIES draw_properties(w)
#define RESOURCE draw_resource(w)
#define ROOT draw_root(w)
#define LIMIT (FLAG ? irk_within_op(OP) : irk_within_region(REGION))
#define TABLE (w->table)
#define TABLES (FLAG ? w->tables : NULL)
#define MAPPING (FLAG ? w->mapping : NULL)
#define INTEGERS LIST(int64_t, INTEGER)
#define STRINGS LIST(irk_string, STRING)
#define VALUES LIST(irk_value, VALUE)
#define BLOCKS LIST(irk_block, BLOCK)
#define TYPES LIST(irk_type, TYPE)
#define ATTRIBUTES LIST(irk_attribute, ATTRIBUTE)
#define NAMED LIST(irk_named_attribute, ((irk_named_attribute){STRING, ATTRIBUTE}))
#define ARGUMENTS                                                                                            \
    LIST(irk_op_argument, ((irk_op_argument){ACCESSOR, COUNT, VALUES, TYPES, BLOCKS, ATTRIBUTE}))
#define PARTS                                                                                                \
    (&(irk_op_parts){KIND, LOCATION, VALUES, COUNT, TYPES, COUNT, NAMED, COUNT, BLOCKS, COUNT / 3, COUNT / 2})
#define ADAPTOR (&(irk_adaptor){PROPERTIES, VALUES, COUNT, LIST(irk_region, REGION), COUNT, ATTRIBUTE})
#define TENSOR draw_tensor(w, &(irk_tensor){0})
#define AFFINE draw_affine(w, &(irk_affine){0}, ROOM(irk_affine_term), ROOM(irk_affine_result))
#define MAP ((irk_affine[]){irk_affine_of(MODULE, ATTRIBUTE)})

static bool discard(void *user, const void *data, size_t size) {
    (void)user;
    return data || !size;
}

static void ignore_use(void *user, irk_op op, uint32_t position) {
    (void)user;
    cr_assert(irk_op_operand(op, position).index);
}

static void ignore_reference(void *user, irk_op op, irk_attribute reference) {
    (void)user;
    cr_assert(op.index && reference.id);
}

static void ignore_table(void *user, irk_op table, bool are_all_uses_visible) {
    (void)user;
    (void)are_all_uses_visible;
    cr_assert(irk_op_is_symbol_table(table));
}

static void ignore_effect(void *user, const irk_effect *effect) {
    (void)user;
    cr_assert(effect->kind);
}

/* Passes expect a valid program, but the op that they are given may be anything. */
static irk_op draw_root(world *w) {
    irk_op op = draw_op(w);
    return !op.body || irk_verify_module(irk_op_module(op), 0) == IRK_OK ? op : (irk_op){op.body, 0};
}

static irk_symbol_list *emptied_list(world *w) {
    irk_symbol_list_free(&w->symbols);
    return &w->symbols;
}

static irk_symbol_users *list_users(irk_symbol_tables *tables, irk_op root) {
    irk_symbol_users *users = NULL;
    irk_symbol_users_create(tables, root, &users);
    return users;
}

/* clang-format off */
#define KEEPER(result) _Generic(result, irk_op: keep_op, irk_value: keep_value, irk_block: keep_block, \
    irk_region: keep_region, irk_attribute: keep_attribute, irk_type: keep_type, irk_properties: keep_properties, \
    default: keep_nothing)
/* clang-format on */

#define PROCEDURE(name, ...)                                                                                 \
    static void call_##name(world *w) {                                                                      \
        name(__VA_ARGS__);                                                                                   \
    }
#define FUNCTION(name, ...)                                                                                  \
    static void call_##name(world *w) {                                                                      \
        __auto_type result = name(__VA_ARGS__);                                                              \
        KEEPER(result)(w, &result);                                                                          \
    }
#define EDIT FUNCTION
#include "test/ir/handles/calls.h"
#undef PROCEDURE
#undef FUNCTION
#undef EDIT

typedef struct {
    const char *name;
    void (*run)(world *w);
    bool is_edit;
} call;

static const call calls[] = {
#define PROCEDURE(name, ...) {#name, call_##name, false},
#define FUNCTION PROCEDURE
#define EDIT(name, ...) {#name, call_##name, true},
#include "test/ir/handles/calls.h"
};

static void count_error(void *user, const irk_diagnostic *diagnostic) {
    ((world *)user)->error_count += irk_diagnostic_severity(diagnostic) == IRK_ERROR;
}

/* Makes stale handles by edits that are right: erased ones, and ones that a rollback has undone. */
static void age(world *w) {
    cr_assert(irk_module_checkpoint(w->module));
    for (int i = 0; i < 4; i++) {
        irk_op op = w->ops.items[draw_below(w, w->ops.count)];
        if (irk_op_module(op) == w->module && irk_op_parent(op).index) {
            cr_assert(irk_op_clone(op, irk_after(op), NULL).index);
        }
    }
    irk_attribute weights = irk_dense_resource_attribute(
        w->module, irk_vector_type(w->module, &(int64_t){1}, 1, irk_index_type(w->module)),
        irk_resource_add(w->module, irk_module_resource(w->module, 0)));
    keep_attribute(w, &weights);
    world_learn(w, w->module);
    irk_module_rollback(w->module);
    irk_op op = draw_op(w);
    irk_op copy = irk_op_parent(op).index && !irk_op_is_erased(op) ? irk_op_clone(op, irk_after(op), NULL)
                                                                   : (irk_op){0};
    world_learn(w, w->module);
    cr_assert(!copy.index || irk_op_erase(copy));
}

/* Criterion's assertions are too slow for each op of each round. */
static bool is_whole_region(irk_op op, irk_region region) {
    bool is_whole = !irk_region_is_erased(region) && irk_region_parent(region).index == op.index;
    for (irk_block block = irk_region_first_block(region); block.index; block = irk_block_next(block)) {
        is_whole &= !irk_block_is_erased(block) && irk_block_region(block).index == region.index;
        for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
            irk_value argument = irk_block_argument(block, i);
            is_whole &= !irk_value_is_erased(argument) && irk_value_position(argument) == i &&
                        irk_type_kind(irk_op_module(op), irk_value_type(argument)) != IRK_ABSENT;
        }
    }
    return is_whole;
}

static bool is_whole_op(irk_module *module, irk_op op) {
    irk_entry_kind location = irk_attribute_kind(module, irk_op_location(op));
    bool is_whole = !irk_op_is_erased(op) && irk_op_name(op).data && location >= IRK_ATTRIBUTE_TEXT &&
                    (!irk_op_next(op).index || (irk_op_previous(irk_op_next(op)).index == op.index &&
                                                irk_op_is_before(op, irk_op_next(op))));
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        is_whole &= irk_type_kind(module, irk_value_type(irk_op_result(op, i))) != IRK_ABSENT;
    }
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        is_whole &= irk_value_is_used(irk_op_operand(op, i));
    }
    for (uint32_t i = 0; i < irk_op_region_count(op); i++) {
        is_whole &= is_whole_region(op, irk_op_region(op, i));
    }
    return is_whole;
}

static bool is_whole_module(irk_module *module) {
    irk_block top = irk_module_top_block(module);
    bool is_whole = top.index && !irk_block_next(top).index;
    uint32_t count = 0;
    for (irk_op root = irk_block_first_op(top); root.index; root = irk_op_next(root)) {
        for (irk_op op = root; op.index && is_whole; op = irk_walk_next_pre_order(op, root)) {
            is_whole = ++count < MOST_OPS && is_whole_op(module, op);
        }
    }
    return is_whole;
}

/* Returns whether it was written. */
static bool check_output(world *w, uint32_t seed) {
    irk_module_print(w->module, IRK_PRINT_LOCATIONS, discard, NULL);
    bool is_valid = irk_verify_module(w->module, 0) == IRK_OK;
    irk_buffer bytes = {.context = w->context};
    bool is_written =
        irk_module_write(w->module, irk_module_format(w->module), 0, irk_buffer_sink, &bytes) == IRK_OK;
    irk_module *copy = NULL;
    bool is_equal = true;
    if (is_written) {
        cr_assert(irk_module_read(w->context, bytes.data, bytes.size, "copy", 0, &copy) == IRK_OK &&
                      irk_module_print(copy, IRK_PRINT_LOCATIONS, discard, NULL) == IRK_OK,
                  "seed %u wrote a damaged file", seed);
    }
    if (is_written && is_valid) {
        cr_assert(irk_module_compare(w->module, copy, IRK_COMPARE_LOCATIONS, NULL, NULL, &is_equal) ==
                          IRK_OK &&
                      is_equal,
                  "seed %u wrote another program", seed);
    }
    irk_module_destroy(copy);
    irk_buffer_free(&bytes);
    return is_written && is_valid;
}

static void start_round(world *w, irk_context *context, const irk_string inputs[2], uint32_t seed) {
    static const uint32_t wildness[] = {0, 3, 15, 50};
    *w = (world){
        .state = seed * 0x9E3779B97F4A7C15ULL, .context = context, .mapping = irk_mapping_create(context)};
    irk_string own = inputs[seed % 2];
    irk_string other = inputs[1 - (seed % 2)];
    cr_assert(irk_module_read(context, own.data, own.size, "own", 0, &w->module) == IRK_OK &&
              irk_module_read(context, other.data, other.size, "other", 0, &w->other) == IRK_OK);
    world_learn(w, w->other);
    world_learn(w, w->module);
    w->focus = seed % 5 ? test_find(w->module, "scf.for").body : test_find(w->module, "func.func").body;
    w->table = irk_symbol_table_create(irk_module_root(w->module));
    w->tables = irk_symbol_tables_create(context);
    w->users = list_users(w->tables, irk_module_root(w->module));
    cr_assert(w->mapping && w->table && w->tables && w->users);
    age(w);
    w->wildness = wildness[draw_below(w, IRK_COUNT_OF(wildness))];
}

/* A refused edit fails the module for good, so most rounds make few edits. */
static bool play_round(world *w, uint32_t seed) {
    uint32_t edits_left = draw_below(w, 4) ? 2 : CALLS_PER_ROUND;
    for (uint32_t i = 0; i < CALLS_PER_ROUND; i++) {
        const call *next = &calls[draw_below(w, IRK_COUNT_OF(calls))];
        if (next->is_edit && !edits_left) {
            continue;
        }
        edits_left -= next->is_edit;
        bool was_sound = irk_module_status(w->module) == IRK_OK;
        w->error_count = 0;
        next->run(w);
        if (was_sound && irk_module_status(w->module) != IRK_OK && !w->error_count) {
            cr_assert_fail("with seed %u, %s failed the module and said nothing", seed, next->name);
        }
        if (next->is_edit && irk_module_status(w->module) == IRK_OK && !is_whole_module(w->module)) {
            cr_assert_fail("with seed %u, %s broke the module", seed, next->name);
        }
    }
    return check_output(w, seed);
}

Test(misuse, no_call_crashes_or_corrupts_a_module) {
    irk_string text = test_get_file(FOLDER "/program.mlir");
    const irk_string inputs[] = {text, test_write(test_read(text))};
    const char *wanted = getenv("IRKIT_MISUSE_ROUNDS");
    uint32_t rounds = wanted ? (uint32_t)strtoul(wanted, NULL, 10) : DEFAULT_ROUNDS;
    static world w;
    irk_context *context = irk_context_create(NULL, NULL);
    irk_context_set_handler(context, count_error, &w);
    uint32_t written = 0;
    uint32_t failed = 0;
    for (uint32_t seed = 0; seed < rounds; seed++) {
        start_round(&w, context, inputs, seed);
        written += play_round(&w, seed);
        failed += irk_module_status(w.module) != IRK_OK;
        irk_symbol_list_free(&w.symbols);
        irk_symbol_users_destroy(w.users);
        irk_symbol_tables_destroy(w.tables);
        irk_symbol_table_destroy(w.table);
        irk_mapping_destroy(w.mapping);
        irk_module_destroy(w.module);
        irk_module_destroy(w.other);
    }
    irk_context_destroy(context);
    cr_assert(written > rounds / 50 && failed > rounds / 50, "%u were written and %u failed", written,
              failed);
}

static bool is_called(const char *name) {
    /* The first two are called for arguments, and the last needs a hook around it. */
    if (strstr("irk_symbol_table_create irk_symbol_users_create irk_signature_add_result", name)) {
        return true;
    }
    for (size_t i = 0; i < IRK_COUNT_OF(calls); i++) {
        if (strcmp(calls[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

Test(misuse, each_function_of_the_listed_headers_that_takes_a_handle_is_called) {
    test_result names = test_run(
        IRK_LITERAL(""),
        "cd %s/include/irkit && cat $(sed -n 's|^/\\* \\([a-z]*\\.h\\) \\*/$|\\1|p' %s/calls.h) | tr '\\n' ' "
        "' | "
        "grep -oE 'IRK_API[^;]*\\b(irk_(op|value|block|region|position|attribute|type|accessor|properties)) "
        "[a-z_]+[,)]' | "
        "sed -E 's/\\(.*//; s/.*[ *]//'",
        IRK_SOURCE_DIR, FOLDER);
    uint32_t count = 0;
    for (irk_string rest = names.out; rest.size; count++) {
        const char *name = test_keep(irk_string_split(&rest, '\n')).data;
        cr_expect(is_called(name), "%s is missing from calls.h", name);
    }
    cr_assert_gt(count, 150);
}
