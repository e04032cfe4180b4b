/* Mutants as bytes. A fuzzer asks for many of one input, so that stays decoded and each change is undone. */
#include "fuzz/mutate/mutation.h"
#include "ir/ops/kind_model.h"
#include "irkit/verify.h"

enum {
    /* A rollback keeps the attributes and types that were made, so the input is read anew now and then. */
    MOST_REUSES = 512,
    MOST_TRIES = 16,
    /* Keeping the input's tables is faster, but along a chain of mutants they would only grow. */
    DROPS_ENTRIES_ONE_IN = 64,
    GENERATED_OPS = 128,
    REMEMBERED_COUNT = 1 << 15,
};

struct irk_mutator {
    irk_context *context;
    irk_mutate_options options;
    irk_mutation_rules rules; /* Read at the first run, when all dialects are loaded. */
    bool has_rules;
    irk_buffer input;
    irk_module *module;    /* Of `input`; NULL if that is no valid program. */
    irk_mutation mutation; /* Of `module`, if there is one. */
    uint32_t reuses_left;
    irk_buffer output;
    /* Hashes of programs that are known to be valid, with one place for each. A fuzzer's next input is nearly
     * always an earlier input or mutant, and verifying it would take most of the time. */
    uint64_t valid[REMEMBERED_COUNT];
};

irk_mutator *irk_mutator_create_with(const irk_mutate_options *options) {
    irk_context *context = irk_context_create(NULL, NULL);
    irk_mutator *mutator = context ? irk_allocate(context, 1, sizeof *mutator) : NULL;
    if (!mutator) {
        irk_context_destroy(context);
        return NULL;
    }
    mutator->context = mutator->input.context = mutator->output.context = context;
    mutator->options = *options;
    mutator->options.dialects =
        options->dialects ? irk_copy_string(context, irk_string_of(options->dialects)) : NULL;
    if (options->dialects && !mutator->options.dialects) {
        irk_mutator_destroy(mutator);
        return NULL;
    }
    return mutator;
}

irk_mutator *irk_mutator_create(uint32_t flags) {
    return irk_mutator_create_with(&(irk_mutate_options){.flags = flags});
}

irk_context *irk_mutator_context(irk_mutator *mutator) {
    return mutator->context;
}

static void unload(irk_mutator *mutator) {
    if (mutator->module) {
        irk_mutation_free(&mutator->mutation);
    }
    irk_module_destroy(mutator->module);
    mutator->module = NULL;
}

void irk_mutator_destroy(irk_mutator *mutator) {
    if (!mutator) {
        return;
    }
    irk_context *context = mutator->context;
    unload(mutator);
    irk_kind_model_drop(context);
    irk_buffer_free(&mutator->input);
    irk_buffer_free(&mutator->output);
    irk_free(context, (char *)mutator->options.dialects);
    irk_free(context, mutator);
    irk_context_destroy(context);
}

/* NULL unless the bytes are a program with something in it. Empty text would be an empty module. */
static irk_module *read_program(irk_context *context, irk_string bytes) {
    irk_module *module = NULL;
    if (bytes.size && irk_module_read(context, bytes.data, bytes.size, "input", 0, &module) == IRK_OK &&
        !irk_walk_module(irk_block_first_op(irk_module_top_block(module))).index) {
        irk_module_destroy(module);
        return NULL;
    }
    return module;
}

static void refill(irk_buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
}

static void remember_valid(irk_mutator *mutator, irk_string program) {
    uint64_t hash = irk_hash_string(program);
    mutator->valid[hash % REMEMBERED_COUNT] = hash;
}

static bool is_known_valid(const irk_mutator *mutator, irk_string program) {
    uint64_t hash = irk_hash_string(program);
    return mutator->valid[hash % REMEMBERED_COUNT] == hash;
}

static bool check_input(irk_mutator *mutator, irk_string input) {
    irk_mutation *mutation = &mutator->mutation;
    if (!is_known_valid(mutator, input)) {
        return irk_is_valid(&mutation->checker, 0);
    }
    irk_op_checker_assume(&mutation->checker, mutation->ops.items, mutation->ops.count);
    return true;
}

static void load(irk_mutator *mutator, irk_string input) {
    bool is_sound = mutator->module && irk_module_status(mutator->module) == IRK_OK;
    if (is_sound && mutator->reuses_left && irk_string_equal(input, irk_buffer_string(&mutator->input))) {
        mutator->reuses_left--;
        return;
    }
    unload(mutator);
    irk_kind_model_prepare(mutator->context);
    refill(&mutator->input);
    irk_buffer_append_string(&mutator->input, input);
    mutator->module = read_program(mutator->context, irk_buffer_string(&mutator->input));
    mutator->reuses_left = MOST_REUSES;
    if (mutator->module) {
        mutator->mutation = irk_mutation_start(mutator->module, &mutator->rules);
        if (check_input(mutator, input)) {
            remember_valid(mutator, input);
        } else {
            unload(mutator);
        }
    }
}

static bool write_within(irk_mutator *mutator, irk_module *module, size_t most_size) {
    refill(&mutator->output);
    return irk_module_write(module, irk_module_format(module), 0, irk_buffer_sink, &mutator->output) ==
               IRK_OK &&
           mutator->output.size <= most_size;
}

/* `donor` may be NULL. */
static bool make_mutant(irk_mutator *mutator, irk_module *donor, irk_choices *choices, size_t most_size) {
    irk_module *module = mutator->module;
    for (uint32_t i = 0; i < MOST_TRIES && irk_module_checkpoint(module); i++) {
        module->drops_unused_entries = i > 0 || irk_one_in(choices, DROPS_ENTRIES_ONE_IN);
        uint64_t seed = irk_choose_word(choices, sizeof seed);
        irk_status status = irk_mutation_apply(&mutator->mutation, donor, seed);
        bool fits = status == IRK_OK && write_within(mutator, module, most_size);
        irk_module_rollback(module);
        if (fits || status != IRK_OK) {
            return fits;
        }
    }
    return false;
}

static bool make_program(irk_mutator *mutator, uint64_t seed, size_t most_size) {
    bool is_defined = mutator->options.flags & IRK_MUTATE_KEEP_MEANING;
    const char *dialects = mutator->options.dialects ? mutator->options.dialects : "all";
    irk_generate_options options = {.mode = is_defined ? IRK_GENERATE_DEFINED : IRK_GENERATE_VALID,
                                    .dialects = is_defined ? NULL : dialects,
                                    .bytes = irk_buffer_string(&mutator->input),
                                    .seed = seed};
    bool fits = false;
    for (options.op_count = GENERATED_OPS; options.op_count && !fits; options.op_count /= 2) {
        irk_module *module = NULL;
        fits = irk_generate_for_release(mutator->context, &options, mutator->options.release, &module) ==
                   IRK_OK &&
               write_within(mutator, module, most_size);
        irk_module_destroy(module);
    }
    return fits;
}

irk_string irk_mutator_run(irk_mutator *mutator, irk_string input, irk_string donor, uint64_t seed,
                           size_t most_size) {
    irk_choices choices = {.state = seed};
    mutator->has_rules = mutator->has_rules || irk_mutation_rules_read(mutator->context, &mutator->options,
                                                                       &mutator->rules) == IRK_OK;
    if (!mutator->has_rules) {
        return IRK_LITERAL("");
    }
    load(mutator, input);
    bool is_made = false;
    if (mutator->module) {
        /* The donor may be the last output, which a mutant overwrites. */
        bool splices = donor.size && !(mutator->options.flags & IRK_MUTATE_KEEP_MEANING);
        char *copy = splices ? irk_copy_string(mutator->context, donor) : NULL;
        irk_module *other = copy ? read_program(mutator->context, (irk_string){copy, donor.size}) : NULL;
        is_made = other &&
                  (is_known_valid(mutator, (irk_string){copy, donor.size}) ||
                   irk_verify_module(other, 0) == IRK_OK) &&
                  make_mutant(mutator, other, &choices, most_size);
        irk_module_destroy(other);
        irk_free(mutator->context, copy);
        is_made = is_made || make_mutant(mutator, NULL, &choices, most_size);
    } else {
        is_made = make_program(mutator, seed, most_size);
    }
    if (!is_made) {
        return IRK_LITERAL("");
    }
    remember_valid(mutator, irk_buffer_string(&mutator->output));
    return irk_buffer_string(&mutator->output);
}
