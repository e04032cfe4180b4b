/* pipeline := stage ("," stage)*
 * stage    := name ("{" option* "}")? | name "(" pipeline? ")"
 * option   := name ("=" value)?, where a value ends at a space outside quotes and braces */
#include "ir/support/diagnostic.h"
#include "ir/support/size_limits.h"
#include "passes/driver/pipeline.h"

#include <errno.h>
#include <stdlib.h>

#define SPACES " \t\r\n"
#define REFUSE(pipeline, ...) irk_error((pipeline)->context, IRK_INVALID, (irk_place){0}, __VA_ARGS__)

static bool is_among(char character, const char *set) {
    return character && strchr(set, character);
}

static void skip_spaces(irk_string *rest) {
    while (rest->size && is_among(rest->data[0], SPACES)) {
        *rest = irk_string_drop(*rest, 1);
    }
}

static bool take(irk_string *rest, char wanted) {
    if (!rest->size || rest->data[0] != wanted) {
        return false;
    }
    *rest = irk_string_drop(*rest, 1);
    return true;
}

/* Takes all before the first of `ends` that stands outside quotes and braces. */
static irk_string take_until(irk_string *rest, const char *ends) {
    size_t size = 0;
    size_t depth = 0;
    char quote = 0;
    for (; size < rest->size && (quote || depth || !is_among(rest->data[size], ends)); size++) {
        char character = rest->data[size];
        if (quote) {
            quote = (char)(character == quote ? 0 : quote);
        } else if (is_among(character, "\"'")) {
            quote = character;
        } else if (character == '{' || (character == '}' && depth)) {
            depth = character == '{' ? depth + 1 : depth - 1;
        }
    }
    irk_string taken = {rest->data, size};
    *rest = irk_string_drop(*rest, size);
    return taken;
}

/* Strips quotes or braces that enclose all of a value. */
static irk_string unwrap(irk_string value) {
    if (value.size < 2 || !is_among(value.data[0], "{\"'")) {
        return value;
    }
    irk_string inner = {value.data + 1, value.size - 2};
    irk_string rest = irk_string_drop(value, 1);
    char closing[] = {(char)(value.data[0] == '{' ? '}' : value.data[0]), 0};
    return take_until(&rest, closing).size == inner.size ? inner : value;
}

static bool is_choice(const char *choices, const char *value) {
    irk_string rest = irk_string_of(choices);
    do {
        if (irk_string_is(irk_string_split(&rest, '|'), value)) {
            return true;
        }
    } while (rest.size);
    return false;
}

static bool is_number(const char *value) {
    char *end = NULL;
    errno = 0;
    (void)strtoll(value, &end, 0);
    return end != value && !*end && !errno;
}

static irk_status check_value(irk_pipeline *pipeline, const irk_pass *pass, const irk_pass_option *option,
                              const char **value) {
    const char *wanted = NULL;
    if (option->kind == IRK_OPTION_FLAG) {
        if (is_choice("|true|True|TRUE|1", *value)) {
            *value = "1";
        } else if (is_choice("false|False|FALSE|0", *value)) {
            *value = "0";
        } else {
            wanted = "true or false";
        }
    } else if (option->kind == IRK_OPTION_NUMBER) {
        wanted = is_number(*value) ? NULL : "a whole number";
    } else if (option->choices && !is_choice(option->choices, *value)) {
        wanted = *option->choices ? option->choices : "no value in irkit";
    }
    return wanted ? REFUSE(pipeline, "option '%s' of pass '%s' takes %s, not '%s'", option->name, pass->name,
                           wanted, *value)
                  : IRK_OK;
}

static irk_status parse_option(irk_pipeline *pipeline, irk_pass_arguments *arguments, irk_string *rest) {
    const irk_pass *pass = arguments->pass;
    irk_string name = take_until(rest, "=" SPACES);
    irk_string value = take(rest, '=') ? unwrap(take_until(rest, SPACES)) : IRK_LITERAL("");
    irk_suggestion suggestion = {.given = name};
    for (uint32_t i = 0; pass->options && pass->options[i].name; i++) {
        if (irk_string_is(name, pass->options[i].name)) {
            arguments->values[i] =
                irk_arena_copy(pipeline->context, &pipeline->arena, value.data, value.size);
            return arguments->values[i]
                       ? check_value(pipeline, pass, &pass->options[i], &arguments->values[i])
                       : IRK_NO_MEMORY;
        }
        irk_suggestion_consider(&suggestion, pass->options[i].name);
    }
    return REFUSE(pipeline, "pass '%s' has no option '%.*s'%s%s%s", pass->name, IRK_SPELL(name),
                  IRK_SPELL_SUGGESTION(suggestion));
}

irk_status irk_pipeline_add_pass(irk_pipeline *pipeline, irk_string name, irk_string options) {
    irk_stage stage = {.arguments.pass = irk_pass_find(pipeline->context, name),
                       .end = pipeline->stages.count + 1};
    if (!stage.arguments.pass) {
        irk_suggestion suggestion = irk_pass_suggest(pipeline->context, name);
        return REFUSE(pipeline, "there is no pass called '%.*s'%s%s%s", IRK_SPELL(name),
                      IRK_SPELL_SUGGESTION(suggestion));
    }
    size_t size = sizeof *stage.arguments.values;
    for (const irk_pass_option *option = stage.arguments.pass->options; option && option->name; option++) {
        size += sizeof *stage.arguments.values;
    }
    void *values = irk_arena_allocate(pipeline->context, &pipeline->arena, size);
    if (!values) {
        return IRK_NO_MEMORY;
    }
    stage.arguments.values = (const char **)memset(values, 0, size);
    irk_status status = IRK_OK;
    for (skip_spaces(&options); options.size && status == IRK_OK; skip_spaces(&options)) {
        status = parse_option(pipeline, &stage.arguments, &options);
    }
    return status != IRK_OK || irk_vector_push(pipeline->context, &pipeline->stages, stage) ? status
                                                                                            : IRK_NO_MEMORY;
}

static irk_status refuse_at(irk_pipeline *pipeline, const char *wanted, irk_string rest) {
    if (!rest.size) {
        return REFUSE(pipeline, "expected %s at the end of the pass pipeline", wanted);
    }
    return REFUSE(pipeline, "expected %s before '%.*s' in the pass pipeline", wanted, IRK_SPELL(rest));
}

static irk_status parse_stages(irk_pipeline *pipeline, irk_string *rest, uint32_t depth);

static irk_status parse_nested(irk_pipeline *pipeline, irk_string name, irk_string *rest, uint32_t depth) {
    if (depth == IRK_MAX_REGION_DEPTH) {
        return REFUSE(pipeline, "the pass pipeline is nested more than %d deep", IRK_MAX_REGION_DEPTH);
    }
    uint32_t position = pipeline->stages.count;
    irk_stage stage = {.anchor = irk_arena_copy(pipeline->context, &pipeline->arena, name.data, name.size)};
    if (!stage.anchor || !irk_vector_push(pipeline->context, &pipeline->stages, stage)) {
        return IRK_NO_MEMORY;
    }
    irk_status status = parse_stages(pipeline, rest, depth + 1);
    pipeline->stages.items[position].end = pipeline->stages.count;
    return status != IRK_OK || take(rest, ')') ? status : refuse_at(pipeline, "',' or ')'", *rest);
}

static irk_status parse_stage(irk_pipeline *pipeline, irk_string *rest, uint32_t depth) {
    skip_spaces(rest);
    irk_string name = take_until(rest, ",(){" SPACES);
    if (!name.size) {
        return refuse_at(pipeline, "the name of a pass or an op", *rest);
    }
    skip_spaces(rest);
    if (take(rest, '(')) {
        return parse_nested(pipeline, name, rest, depth);
    }
    irk_string options = IRK_LITERAL("");
    if (take(rest, '{')) {
        options = take_until(rest, "}");
        if (!take(rest, '}')) {
            return refuse_at(pipeline, "'}'", *rest);
        }
    }
    return irk_pipeline_add_pass(pipeline, name, options);
}

static irk_status parse_stages(irk_pipeline *pipeline, irk_string *rest, uint32_t depth) {
    skip_spaces(rest);
    irk_status status = IRK_OK;
    for (bool has_more = rest->size && rest->data[0] != ')'; has_more && status == IRK_OK;
         has_more = take(rest, ',')) {
        status = parse_stage(pipeline, rest, depth);
        skip_spaces(rest);
    }
    return status;
}

irk_status irk_pipeline_parse(irk_pipeline *pipeline, const char *text) {
    irk_string rest = irk_string_of(text);
    irk_status status = parse_stages(pipeline, &rest, 0);
    return status == IRK_OK && rest.size ? refuse_at(pipeline, "','", rest) : status;
}

void irk_pipeline_free(irk_pipeline *pipeline) {
    irk_vector_free(pipeline->context, &pipeline->stages);
    irk_arena_free(pipeline->context, &pipeline->arena);
}
