#include "fuzz/campaign/programs.h"

#include "bytecode/release/convert.h"
#include "fuzz/common/trial.h"
#include "ir/support/diagnostic.h"
#include "irkit/stablehlo.h"
#include "irkit/text.h"

enum {
    MOST_TRIES = 64,
    MOST_CHANGES = 8,
    PROBE_OP_COUNT = 8,
};

static irk_status generate(const irk_programs *programs, const char *dialects, uint32_t op_count,
                           uint64_t seed, irk_module **module) {
    irk_generate_options options = {.mode = programs->options->reference ? IRK_GENERATE_DEFINED
                                                                         : IRK_GENERATE_VALID,
                                    .op_count = op_count,
                                    .dialects = dialects,
                                    .seed = seed};
    return irk_generate_for_release(programs->context, &options, programs->options->release, module);
}

irk_status irk_programs_check(const irk_programs *programs) {
    irk_module *module = NULL;
    irk_status status = generate(programs, programs->options->dialects, 1, 0, &module);
    irk_module_destroy(module);
    return status;
}

void irk_programs_free(irk_programs *programs) {
    irk_vector_free(programs->context, &programs->seeds);
    irk_arena_free(programs->context, &programs->arena);
}

static void add_known_dialects(irk_buffer *list, irk_string dialects) {
    while (dialects.size) {
        irk_string name = irk_string_split(&dialects, ',');
        if (irk_dialect_facts_of(list->context, name).file) {
            irk_buffer_format(list, "%s%.*s", list->size ? "," : "", IRK_SPELL(name));
        }
    }
}

/* A program is mostly made for a pass, so that dialects get runs as they have passes. A small program gets
 * past more of a compiler's checks, and a large one holds more, so there are both. */
static irk_status generate_any(const irk_programs *programs, irk_choices *choices, irk_module **module,
                               const irk_listed_pass **lead) {
    static const uint32_t op_counts[] = {8, 16, 32, 32, 64, 64, 128, 256};
    static const uint32_t defined_op_counts[] = {64, 200, 400, 800};
    const irk_campaign_options *options = programs->options;
    uint64_t seed = irk_choose_word(choices, sizeof seed);
    if (options->reference) {
        return generate(programs, options->dialects, IRK_CHOOSE_FROM(choices, defined_op_counts), seed,
                        module);
    }
    irk_buffer needs = {.context = programs->context};
    const char *dialects = options->dialects;
    if (!dialects && programs->passes->passes.count && !irk_one_in(choices, 4)) {
        *lead = irk_draw_pass(programs->passes, choices);
        add_known_dialects(&needs, (*lead)->needs);
        if (needs.size && irk_one_in(choices, 2)) {
            add_known_dialects(&needs, irk_draw_pass(programs->passes, choices)->needs);
        }
    }
    if (needs.size) {
        dialects = irk_buffer_text(&needs);
    } else if (!dialects && !irk_one_in(choices, 3)) {
        dialects = "all";
    }
    irk_status status = generate(programs, dialects, IRK_CHOOSE_FROM(choices, op_counts), seed, module);
    irk_buffer_free(&needs);
    return status;
}

static irk_status open_seed(const irk_programs *programs, uint64_t position, irk_module **module) {
    irk_string seed = programs->seeds.items[position % programs->seeds.count];
    irk_status status = irk_module_read(programs->context, seed.data, seed.size, "seed", 0, module);
    return status == IRK_OK ? irk_artifact_open(*module) : status;
}

/* Half the mutants keep to the dialects of their seed, which the command is known to have. A change that
 * finds nothing to do is no failure. */
static irk_status mutate_seed(const irk_programs *programs, irk_choices *choices, irk_module **module) {
    const irk_campaign_options *options = programs->options;
    irk_status status = open_seed(programs, irk_choose(choices, programs->seeds.count), module);
    if (status == IRK_OK && !options->reference && irk_one_in(choices, 4)) {
        irk_module *donor = NULL;
        if (open_seed(programs, irk_choose(choices, programs->seeds.count), &donor) == IRK_OK) {
            irk_splice(*module, donor, irk_choose_word(choices, sizeof(uint64_t)));
        }
        irk_module_destroy(donor);
    }
    if (status == IRK_OK) {
        irk_mutate_options how = {.flags = options->reference ? IRK_MUTATE_KEEP_MEANING : 0U,
                                  .dialects = irk_one_in(choices, 2) ? "" : options->dialects,
                                  .release = options->release};
        uint32_t count = 1 + irk_choose(choices, MOST_CHANGES);
        irk_mutate_with(*module, &how, irk_choose_word(choices, sizeof(uint64_t)), count);
    }
    return status;
}

static irk_status write_program(const irk_programs *programs, irk_module *module, irk_case *made) {
    made->program.context = programs->context;
    made->program.size = 0;
    made->op_count = 0;
    made->pipeline.count = 0;
    IRK_WALK_MODULE(op, module) {
        made->op_count++;
    }
    uint32_t format = irk_format_for_release(module, programs->options->release);
    return programs->options->is_text ? irk_module_print(module, 0, irk_buffer_sink, &made->program)
                                      : irk_module_write(module, format, 0, irk_buffer_sink, &made->program);
}

static irk_status try_case(const irk_programs *programs, irk_choices *choices, irk_case *made) {
    irk_module *module = NULL;
    const irk_listed_pass *lead = NULL;
    irk_status status = programs->seeds.count && !irk_one_in(choices, 3)
                            ? mutate_seed(programs, choices, &module)
                            : generate_any(programs, choices, &module, &lead);
    status = status == IRK_OK ? write_program(programs, module, made) : status;
    if (status == IRK_OK) {
        made->pipeline =
            irk_draw_pipeline(programs->passes, choices, module, lead, programs->options->most_passes);
    }
    irk_module_destroy(module);
    return status;
}

static irk_choices choices_for(const irk_programs *programs, uint64_t number) {
    return (irk_choices){.state = irk_hash_mix(irk_hash_mix(1, programs->options->seed), number)};
}

/* A draw may name a dialect that the release lacks. Only the last try reports why it failed. */
irk_status irk_make_case(const irk_programs *programs, uint64_t number, irk_case *made) {
    irk_choices choices = choices_for(programs, number);
    irk_status status = IRK_FAILED;
    irk_silence silence = irk_silence_begin(programs->context);
    for (uint32_t i = 0; i < MOST_TRIES && status != IRK_OK && status != IRK_NO_MEMORY; i++) {
        status = try_case(programs, &choices, made);
    }
    irk_silence_end(silence);
    return status == IRK_OK || status == IRK_NO_MEMORY ? status : try_case(programs, &choices, made);
}

irk_status irk_open_case(const irk_programs *programs, irk_string program, irk_module **module) {
    const irk_campaign_options *options = programs->options;
    return irk_module_read(programs->context, program.data, program.size, "case",
                           options->is_text ? options->release : 0, module);
}

irk_status irk_vary_case(const irk_programs *programs, uint64_t number, irk_case *varied) {
    irk_choices choices = choices_for(programs, number);
    irk_module *module = NULL;
    irk_silence silence = irk_silence_begin(programs->context);
    irk_status status = irk_open_case(programs, irk_buffer_string(&varied->program), &module);
    irk_silence_end(silence);
    if (status == IRK_OK) {
        varied->pipeline =
            irk_draw_pipeline(programs->passes, &choices, module, NULL, programs->options->most_passes);
    }
    irk_module_destroy(module);
    return status == IRK_OK ? status : irk_make_case(programs, number, varied);
}

irk_status irk_make_probe(const irk_programs *programs, uint64_t number, irk_case *made) {
    const irk_campaign_options *options = programs->options;
    irk_module *module = NULL;
    irk_status status = IRK_OK;
    if (!number && !options->reference) {
        status = irk_module_create(programs->context, &module);
        status = status == IRK_OK && options->release
                     ? irk_module_convert_release(module, options->release, 0)
                     : status;
    } else if (programs->seeds.count && number % 2) {
        status = open_seed(programs, number / 2, &module);
    } else {
        status = generate(programs, options->dialects, PROBE_OP_COUNT, number, &module);
    }
    status = status == IRK_OK ? write_program(programs, module, made) : status;
    irk_module_destroy(module);
    return status;
}
