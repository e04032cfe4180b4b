#include "dialects/linalg/implied_body.h"

#include "ir/entries/parameters.h"
#include "ir/ops/builder.h"

enum {
    STACK_SIZE = 16,
    LAST_RELEASE_WITH_MAXF = 17,
};

typedef struct {
    const char *name;
    uint32_t operand_count;
    /* The op for each kind of operand, or NULL. */
    const char *for_float, *for_integer, *for_bool, *for_complex;
} scalar_function;

static const scalar_function functions[] = {
    {"add", 2, "arith.addf", "arith.addi", "arith.ori", "complex.add"},
    {"mul", 2, "arith.mulf", "arith.muli", "arith.andi", "complex.mul"},
    {"sub", 2, "arith.subf", "arith.subi", NULL, "complex.sub"},
    {"div", 2, "arith.divf", "arith.divsi", NULL, "complex.div"},
    {"div_unsigned", 2, .for_integer = "arith.divui"},
    {"max_signed", 2, "arith.maximumf", "arith.maxsi", "arith.maxsi", NULL},
    {"min_signed", 2, "arith.minimumf", "arith.minsi", "arith.minsi", NULL},
    {"max_unsigned", 2, "arith.maximumf", "arith.maxui", "arith.maxui", NULL},
    {"min_unsigned", 2, "arith.minimumf", "arith.minui", "arith.minui", NULL},
    {"select", 3, "arith.select", "arith.select", "arith.select", "arith.select"},
    {"powf", 2, .for_float = "math.powf"},
    {"abs", 1, .for_float = "math.absf"},
    {"ceil", 1, .for_float = "math.ceil"},
    {"erf", 1, .for_float = "math.erf"},
    {"exp", 1, .for_float = "math.exp"},
    {"floor", 1, .for_float = "math.floor"},
    {"log", 1, .for_float = "math.log"},
    {"negf", 1, .for_float = "arith.negf"},
    {"round", 1, .for_float = "math.round"},
    {"rsqrt", 1, .for_float = "math.rsqrt"},
    {"sqrt", 1, .for_float = "math.sqrt"},
    {"tanh", 1, .for_float = "math.tanh"},
    /* These two are no one op on their operand. */
    {"square", 1, .for_float = "arith.mulf"},
    {"reciprocal", 1, .for_float = "arith.divf"},
};

typedef struct {
    irk_module *module;
    irk_op_appender appender; /* Empty to compare with the ops from `next` on. */
    irk_block block;
    irk_op next;
    bool has_failed;
    irk_value stack[STACK_SIZE];
    uint32_t depth;
} interpreter;

irk_block irk_linalg_usual_block(irk_op op, uint32_t count) {
    irk_module *module = irk_op_module(op);
    irk_block block = irk_op_entry_block(op, 0);
    bool fits = block.index && irk_block_argument_count(block) == count;
    for (uint32_t i = 0; i < count && fits; i++) {
        fits = irk_type_equal(module, irk_value_type(irk_block_argument(block, i)),
                              irk_structured_element(module, irk_op_operand_type(op, i)));
    }
    return fits ? block : (irk_block){block.body, 0};
}

/* Whether the op has these parts, and of attributes only the one that they may have, or else the defaults. */
static bool is_like(irk_op op, const char *name, const irk_op_parts *parts) {
    if (!op.index || !irk_op_is(op, name) || irk_op_operand_count(op) != parts->operand_count ||
        irk_op_result_count(op) != parts->result_count || irk_op_region_count(op) ||
        irk_op_successor_count(op) || irk_op_row_of(op)->attributes.id || irk_op_has_opaque_properties(op)) {
        return false;
    }
    irk_module *module = irk_op_module(op);
    for (uint32_t i = 0; i < parts->operand_count; i++) {
        if (irk_op_operand(op, i).index != parts->operands[i].index) {
            return false;
        }
    }
    if (parts->result_count && !irk_type_equal(module, irk_op_result_type(op, 0), parts->result_types[0])) {
        return false;
    }
    if (parts->attribute_count) {
        return irk_attribute_equal(module, irk_op_find_attribute(op, parts->attributes->name),
                                   parts->attributes->value);
    }
    const irk_node *slots = irk_op_properties(op);
    const irk_node *usual = irk_resolve(module, irk_properties_defaults(module, irk_op_kind_of(op)));
    for (uint32_t i = 0; i < slots->child_count; i++) {
        if (!irk_attribute_equal(module, irk_node_attribute(slots, i), irk_node_attribute(usual, i))) {
            return false;
        }
    }
    return true;
}

bool irk_linalg_yields(irk_op op, irk_value value) {
    return is_like(op, "linalg.yield", &(irk_op_parts){IRK_OPERANDS(value)}) && !irk_op_next(op).index;
}

/* Builds or matches the next op, and gives its result. A name of NULL means that there is no such op. */
static irk_value emit(interpreter *body, const char *name, irk_op_parts parts) {
    irk_op op = body->next;
    body->has_failed = body->has_failed || !name;
    if (!body->has_failed && body->appender.append) {
        parts.location = irk_unknown_location(body->module);
        op = body->appender.append(body->appender.user, body->block, irk_string_of(name), parts);
        body->has_failed = !op.index;
    } else if (!body->has_failed) {
        body->has_failed = !is_like(op, name, &parts);
        body->next = irk_op_next(op);
    }
    return body->has_failed ? (irk_value){body->block.body, 0} : irk_op_result(op, 0);
}

static irk_value emit_constant(interpreter *body, irk_string text) {
    irk_attribute value = {irk_text_entry(body->module, text, false, 0)};
    irk_type type = irk_attribute_type(body->module, value);
    return emit(body, type.id ? "arith.constant" : NULL,
                (irk_op_parts){IRK_RESULTS(type), IRK_ATTRIBUTES(IRK_NAMED("value", value))});
}

static irk_value emit_float(interpreter *body, const char *digits, irk_type type) {
    irk_buffer text = {.context = body->module->context};
    irk_buffer_format(&text, "%s : ", digits);
    irk_spell_entry(body->module, type.id, &text);
    body->has_failed = body->has_failed || text.failed || irk_type_kind(body->module, type) != IRK_TYPE_FLOAT;
    irk_value value =
        body->has_failed ? (irk_value){body->block.body, 0} : emit_constant(body, irk_buffer_string(&text));
    irk_buffer_free(&text);
    return value;
}

static const char *conversion(irk_module *module, irk_type from, irk_type to, bool is_unsigned) {
    irk_entry_kind source = irk_type_kind(module, from);
    irk_entry_kind target = irk_type_kind(module, to);
    bool grows = irk_type_width(module, to) > irk_type_width(module, from);
    if (source == IRK_TYPE_INDEX && target == IRK_TYPE_INTEGER) {
        return "arith.index_cast";
    }
    if (source == IRK_TYPE_FLOAT && target == IRK_TYPE_INTEGER) {
        return is_unsigned ? "arith.fptoui" : "arith.fptosi";
    }
    if (source == IRK_TYPE_INTEGER && target == IRK_TYPE_FLOAT) {
        return is_unsigned ? "arith.uitofp" : "arith.sitofp";
    }
    if (source != target || irk_type_width(module, to) == irk_type_width(module, from)) {
        return NULL;
    }
    if (source == IRK_TYPE_FLOAT) {
        return grows ? "arith.extf" : "arith.truncf";
    }
    const char *extension = is_unsigned ? "arith.extui" : "arith.extsi";
    return grows ? extension : "arith.trunci";
}

static irk_value convert_real(interpreter *body, irk_value value, irk_type to, bool is_unsigned) {
    if (irk_type_equal(body->module, irk_value_type(value), to)) {
        return value;
    }
    return emit(body, conversion(body->module, irk_value_type(value), to, is_unsigned),
                (irk_op_parts){IRK_OPERANDS(value), IRK_RESULTS(to)});
}

static irk_value convert(interpreter *body, irk_value value, irk_type to, bool is_unsigned) {
    irk_module *module = body->module;
    irk_type from = irk_value_type(value);
    if (irk_type_kind(module, to) != IRK_TYPE_COMPLEX || irk_type_equal(module, from, to)) {
        return convert_real(body, value, to, is_unsigned);
    }
    irk_type part = irk_type_element(module, to);
    irk_value real = value;
    irk_value imaginary = {0};
    if (irk_type_kind(module, from) == IRK_TYPE_COMPLEX) {
        irk_op_parts parts = {IRK_OPERANDS(value), IRK_RESULTS(irk_type_element(module, from))};
        real = emit(body, "complex.re", parts);
        imaginary = emit(body, "complex.im", parts);
    }
    real = convert_real(body, real, part, is_unsigned);
    imaginary =
        imaginary.index ? convert_real(body, imaginary, part, is_unsigned) : emit_float(body, "0.0", part);
    return emit(body, "complex.create", (irk_op_parts){IRK_OPERANDS(real, imaginary), IRK_RESULTS(to)});
}

static const char *float_op_for(irk_module *module, const scalar_function *function) {
    const char *name = function->for_float;
    if (!name || irk_module_likely_release(module) > LAST_RELEASE_WITH_MAXF) {
        return name;
    }
    if (strcmp(name, "arith.maximumf") == 0) {
        return "arith.maxf";
    }
    return strcmp(name, "arith.minimumf") == 0 ? "arith.minf" : name;
}

static const char *op_for(irk_module *module, const scalar_function *function, irk_type type) {
    switch (irk_type_kind(module, type)) {
    case IRK_TYPE_FLOAT:
        return float_op_for(module, function);
    case IRK_TYPE_INTEGER:
        return irk_type_width(module, type) == 1 ? function->for_bool : function->for_integer;
    case IRK_TYPE_COMPLEX:
        return function->for_complex;
    default:
        return NULL;
    }
}

static irk_value fail(interpreter *body) {
    body->has_failed = true;
    return (irk_value){body->block.body, 0};
}

static irk_value pop(interpreter *body) {
    return body->depth ? body->stack[--body->depth] : fail(body);
}

static void push(interpreter *body, irk_value value) {
    if (value.index && body->depth < STACK_SIZE) {
        body->stack[body->depth++] = value;
    } else {
        fail(body);
    }
}

static const scalar_function *find_function(irk_string name) {
    for (size_t i = 0; i < IRK_COUNT_OF(functions); i++) {
        if (irk_string_is(name, functions[i].name)) {
            return &functions[i];
        }
    }
    return NULL;
}

static irk_value apply(interpreter *body, irk_string word) {
    const scalar_function *function = find_function(word);
    if (!function || body->depth < function->operand_count) {
        return fail(body);
    }
    irk_value last = body->stack[body->depth - 1];
    irk_type type = irk_value_type(last);
    const char *name = op_for(body->module, function, type);
    body->depth -= function->operand_count;
    if (irk_string_is(word, "square") || irk_string_is(word, "reciprocal")) {
        irk_value left = word.data[0] == 's' ? last : emit_float(body, "1.0", type);
        return emit(body, name, (irk_op_parts){IRK_OPERANDS(left, last), IRK_RESULTS(type)});
    }
    irk_op_parts parts = {
        .operands = body->stack + body->depth, .operand_count = function->operand_count, IRK_RESULTS(type)};
    return emit(body, name, parts);
}

static irk_type output_type(const interpreter *body) {
    return irk_value_type(irk_block_argument(body->block, irk_block_argument_count(body->block) - 1));
}

static irk_value evaluate(interpreter *body, irk_string word) {
    irk_module *module = body->module;
    if (word.size && word.data[0] <= '9') {
        return word.size == 1 ? irk_block_argument(body->block, (uint32_t)(word.data[0] - '0'))
                              : emit_constant(body, word);
    }
    if (irk_string_is(word, "cast_signed") || irk_string_is(word, "cast_unsigned")) {
        return convert(body, pop(body), output_type(body), irk_string_is(word, "cast_unsigned"));
    }
    if (irk_string_is(word, "to_i32") || irk_string_is(word, "to_f64")) {
        return convert(body, pop(body), irk_type_of_text(module, word.data[3] == 'i' ? "i32" : "f64"), false);
    }
    if (irk_string_is(word, "row") || irk_string_is(word, "column")) {
        irk_attribute loop =
            irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), word.data[0] == 'c');
        return emit(
            body, "linalg.index",
            (irk_op_parts){IRK_RESULTS(irk_index_type(module)), IRK_ATTRIBUTES(IRK_NAMED("dim", loop))});
    }
    return apply(body, word);
}

static bool run(interpreter *body, irk_recipe recipe) {
    for (irk_string rest = irk_string_of(recipe.words); rest.size && !body->has_failed;) {
        irk_string word = irk_string_split(&rest, ' ');
        if (!irk_string_is(word, "inputs")) {
            word = irk_string_is(word, "cast") ? recipe.cast : word;
            push(body, evaluate(body, irk_string_starts_with(word, "$") ? recipe.choice : word));
            continue;
        }
        for (uint32_t i = 0; i + 1 < irk_block_argument_count(body->block); i++) {
            push(body, irk_block_argument(body->block, i));
        }
    }
    return !body->has_failed && body->depth == 1 &&
           irk_type_equal(body->module, irk_value_type(body->stack[0]), output_type(body));
}

irk_recipe irk_recipe_of(irk_module *module, const irk_op_definition *row, irk_attribute choice,
                         irk_attribute cast) {
    const irk_structured_fact *fact = row->facts->structured;
    const char *implied = fact->choice.kind ? row->slots[fact->choice.position].implied_value : NULL;
    if (!choice.id && implied) {
        choice = irk_attribute_of_text(module, implied);
    }
    bool is_string = irk_attribute_kind(module, choice) == IRK_ATTRIBUTE_STRING;
    return (irk_recipe){fact->recipe,
                        is_string ? irk_attribute_string(module, choice) : irk_attribute_case(module, choice),
                        cast.id ? irk_attribute_case(module, cast) : IRK_LITERAL("cast_signed")};
}

irk_recipe irk_op_recipe(irk_op op) {
    return irk_recipe_of(irk_op_module(op), irk_op_kind_of(op)->definition,
                         irk_op_part_attribute(op, irk_op_facts_of(op)->structured->choice),
                         irk_op_attribute(op, "cast"));
}

int32_t irk_recipe_input_count(const irk_structured_fact *fact, irk_recipe recipe) {
    const scalar_function *function =
        fact->input_count == IRK_ANY_INPUT_COUNT ? find_function(recipe.choice) : NULL;
    return function ? (int32_t)function->operand_count : fact->input_count;
}

bool irk_linalg_build_body(irk_block block, irk_recipe recipe, irk_op_appender appender) {
    interpreter body = {.module = block.body->module, .appender = appender, .block = block};
    if (run(&body, recipe)) {
        emit(&body, "linalg.yield", (irk_op_parts){IRK_OPERANDS(body.stack[0])});
        return !body.has_failed;
    }
    return false;
}

bool irk_linalg_has_implied_body(irk_op op) {
    interpreter body = {.module = irk_op_module(op),
                        .block = irk_linalg_usual_block(op, irk_op_operand_count(op))};
    body.next = irk_block_first_op(body.block);
    return body.block.index && run(&body, irk_op_recipe(op)) && irk_linalg_yields(body.next, body.stack[0]);
}
