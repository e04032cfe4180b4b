/* Programs grow from templates. A `$` and a letter stand for something random:
 *   $b $c $i $l $x $f $d   a value of i1, i8, i32, i64, index, f32 or f64;  $t and $u one of the statement's
 *                          integer and float type
 *   $B ... $U              a new value of that type, visible from the next line on
 *   $1 $2                  the name of that integer or float type;  $k and $r a literal of it
 *   $s                     some statements;  $[ and $] start and end a scope
 *   $n                     the number of the statement;  $( | ) one of several texts */
#include "test/support/random_program.h"

#include "ir/support/map.h"
#include "test/support/fixture.h"

enum {
    TYPE_COUNT = 7,
    FIRST_FLOAT = 5,
    MOST_VISIBLE = 4096,
    MOST_DEPTH = 3,
};

static const char type_letters[] = "bcilxfd";
static const char *const type_names[TYPE_COUNT] = {"i1", "i8", "i32", "i64", "index", "f32", "f64"};

#define FLAGS "$(|||||||overflow<nsw>|overflow<nuw>)"
#define PREDICATE "$(eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge)"
#define CONSTANT "%k$n = arith.constant $k : $1\n"
#define BOUND "$(%n0|%n1|%n2|%n3|%size)"

static const char *const simple_templates[] = {
    "$T = arith.constant $k : $1\n",
    "$U = arith.constant $r : $2\n",
    "$T = arith.$(addi|subi|muli) $t, $t " FLAGS " : $1\n",
    CONSTANT "%v$n = arith.$(addi|subi|muli) $($t, %k$n|%k$n, $t) " FLAGS
             " : $1\n%j$n = arith.constant $k : $1\n"
             "$T = arith.$(addi|subi|muli) $(%v$n, %j$n|%j$n, %v$n) " FLAGS " : $1\n",
    "$T = arith.$(andi|ori|xori|maxsi|maxui|minsi|minui|addi|subi) $t, $t : $1\n",
    CONSTANT "$T = arith.$(andi|ori|xori|maxsi|maxui|minsi|minui) $t, %k$n : $1\n",
    "%k$n = arith.constant $(1|2|3|7|-3) : i32\n$I = "
    "arith.$(divsi|divui|remsi|remui|ceildivsi|ceildivui|floordivsi) $i, %k$n : i32\n",
    "%k$n = arith.constant $(0|1|24|24|31) : i32\n%v$n = arith.$(shli|shrsi|shrui) $i, %k$n : i32\n$C = "
    "arith.trunci %v$n " FLAGS " : i32 to i8\n",
    "$T, $T = arith.$(mulsi|mului)_extended $t, $t : $1\n",
    "$C, $B = arith.addui_extended $c, $c : i8, i1\n",
    "$B = arith.cmpi " PREDICATE ", $t, $t : $1\n",
    "$B = arith.xori $b, %true : i1\n",
    "$T = arith.select $b, $t, $t : $1\n",
    "$I = arith.$(extsi|extui) $($b : i1|$c : i8) to i32\n",
    "$L = arith.$(extsi|extui) $($c : i8|$i : i32) to i64\n",
    "$($C = arith.trunci $i : i32 to i8|$I = arith.trunci $l : i64 to i32|$B = arith.trunci $i : i32 to "
    "i1)\n",
    "$($X = arith.index_cast $c : i8 to index|$C = arith.index_cast $x : index to i8|$X = arith.index_castui "
    "$l : i64 to index|"
    "$L = arith.index_castui $x : index to i64)\n",
    "$U = arith.$(addf|subf|mulf|divf|remf|maximumf|minimumf|maxnumf|minnumf) $u, $u : $2\n",
    "$($U = arith.negf $u : $2|$D = arith.extf $f : f32 to f64|$F = arith.truncf $d : f64 to f32)\n",
    "$U = arith.$(sitofp|uitofp) $($c : i8|$i : i32|$l : i64) to $2\n",
    "%v$n = arith.$(sitofp|uitofp) $($b : i1|$c : i8|$i : i32) to $2\n%k$n = arith.constant $r : $2\n"
    "$B = arith.cmpf $(oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno), %v$n, %k$n : $2\n",
    "$B = arith.cmpf $(oeq|olt|uge|une|ord), $u, $u : $2\n",
    "$I = memref.load %memory[$(%n0|%n1)] : memref<?xi32>\n",
    "memref.store $i, %memory[$(%n0|%n1)] : memref<?xi32>\n",
    "$I = func.call @observe($i, $b, $c) : (i32, i1, i8) -> i32\n",
};

static const char *const nested_templates[] = {
    "scf.if $b {\n$[$s$]}$(| else {\n$[$s$]})\n",
    "%c$n = arith.cmpi ne, $t, $t : $1\nscf.if %c$n {\nscf.if $b {\n$[$s$]}\n}\nscf.if %c$n {\n$[$s$]}\n",
    "$T, $I = scf.if $b -> ($1, i32) {\n$[$sscf.yield $t, $i : $1, i32$]\n} else {\n$[$sscf.yield $t, $i : "
    "$1, i32$]\n}\n",
    "%c$n = arith.xori $b, $b : i1\n%d$n = arith.xori %c$n, %true : i1\n"
    "$T = scf.if %c$n -> $1 {\n$[$sscf.yield $t : $1$]\n} else {\n$[$sscf.yield $t : $1$]\n}\n"
    "$T = scf.if $(%c$n|%d$n) -> $1 {\n$[$sscf.yield $t : $1$]\n} else {\n$[$sscf.yield $t : $1$]\n}\n",
    "$T, $T = scf.for $[$X = " BOUND " to " BOUND
    " step $(%n1|%n2) iter_args($T = $t, $T = $t) -> ($1, $1) {\n"
    "$sscf.yield $t, $t : $1, $1$]\n}\n",
    "%e$n, $T = scf.while $[(%i$n = %n0, $T = $t) : (index, $1) -> (index, $1) {\n$s%c$n = arith.cmpi ult, "
    "%i$n, %size : index\n"
    "%w$n = $(arith.addi $t, $t : $1|scf.if %c$n -> $1 {\n$[$sscf.yield $t : $1$]\n} else {\nscf.yield $t : "
    "$1\n})\n"
    "scf.condition(%c$n) %i$n, %w$n : index, $1$]\n} do {\n$[^after(%j$n: index, $T: $1):\n"
    "$B = arith.cmpi $(ult|uge|slt), %j$n, %size : index\n$s%next$n = arith.addi %j$n, %n1 : "
    "index\nscf.yield %next$n, $t : index, $1$]\n}\n",
    "$T = scf.index_switch $(%n1|%size|$x) -> $1 case 1 {\n$[$sscf.yield $t : $1$]\n} case 2 {\nscf.yield $t "
    ": $1\n} default {\n$[$sscf.yield $t : $1$]\n}\n",
    "$T = scf.parallel $[($X, $X) = (%n0, " BOUND ") to (" BOUND ", %n2) step (%n1, %n1) init ($t) -> $1 {\n"
    "$sscf.reduce($t : $1) {\n^r(%l$n: $1, %r$n: $1):\n%s$n = arith.subi %l$n, %r$n : $1\nscf.reduce.return "
    "%s$n : $1\n}$]\n}\n",
    "scf.parallel $[($X) = (%n0) to (" BOUND ") step (%n1) {\nscf.parallel ($X) = (%n0) to (" BOUND
    ") step (%n1) {\n$s$]}\n}\n",
    "scf.forall $[($X, $X) = (" BOUND ", 0) to (" BOUND ", $(1|2)) step (1, %n1) {\n$s$]}\n",
    "$T = scf.execute_region -> $1 {\n$[$scf.cond_br $b, ^a($t : $1), $(^a|^b|^c)($t : $1)\n"
    "$[^a($T: $1):\n$s$(cf.br ^c($t : $1)|cf.cond_br $b, ^b($t : $1), ^c($t : $1))\n$]"
    "$[^b($T: $1):\n$(|$s)cf.br ^c($t : $1)\n$]^c($T: $1):\n$sscf.yield $t : $1$]\n}\n",
    "$T = scf.execute_region -> $1 {\n$[$s%f$n = arith.andi $c, $c : i8\ncf.switch %f$n : i8, [default: ^a, "
    "0: $(^a|^b), 1: ^c($t : $1)]\n"
    "^a:\n$[$scf.switch %f$n : i8, [default: ^b, 1: ^c($t : $1), 2: ^c($t : $1)]\n$]^b:\nscf.yield $t : "
    "$1\n^c($T: $1):\n$sscf.yield $t : $1$]\n}\n",
    "$T = scf.execute_region -> $1 {\n$[cf.br ^loop(%n0, $t, $t : index, $1, $1)\n^loop(%i$n: index, $T: $1, "
    "$T: $1):\n$s"
    "%j$n = arith.addi %i$n, %n1 : index\n%c$n = arith.cmpi ult, %j$n, %size : index\n"
    "cf.cond_br %c$n, ^loop(%j$n, $t, $t : index, $1, $1), ^exit\n^exit:\nscf.yield $t : $1$]\n}\n",
};

static const char function_template[] =
    "($B: i1, $C: i8, $I: i32, $L: i64, %size: index, $F: f32, $D: f64, %memory: memref<?xi32>)"
    " -> (i1, i8, i32, i64, index, f32, f64) {\n%true = arith.constant true\n%n0 = arith.constant 0 : index\n"
    "%n1 = arith.constant 1 : index\n%n2 = arith.constant 2 : index\n%n3 = arith.constant 3 : index\n"
    "$X = arith.addi %size, %n0 : index\n$s$s$s$sreturn $b, $c, $i, $l, $x, $f, $d : i1, i8, i32, i64, "
    "index, f32, f64\n}\n";

typedef struct {
    uint32_t name;
    uint32_t type;
} named_value;

typedef struct {
    named_value items[MOST_VISIBLE];
    uint32_t count;
} value_stack;

typedef struct {
    uint64_t seed;
    irk_buffer text;
    value_stack visible;
    uint32_t names;
    uint32_t depth;
} generator;

/* New values wait for the end of their line; results wait until the scopes of their op have ended. */
typedef struct {
    uint32_t number;
    uint32_t integer_type;
    uint32_t float_type;
    named_value waiting[TEST_RANDOM_ARGUMENT_COUNT];
    uint32_t waiting_count;
    uint32_t held_count; /* Of those, the results. */
    uint32_t scopes[4];
    uint32_t scope_count;
    uint32_t open_braces;
} statement;

static uint32_t roll(uint64_t *seed, uint32_t sides) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33U) % sides;
}

/* Prefers the newest, so that ops form chains. */
static void use_value(generator *state, uint32_t type) {
    uint32_t name = 0;
    for (uint32_t i = state->visible.count; i > 0; i--) {
        name = state->visible.items[i - 1].type == type ? state->visible.items[i - 1].name : name;
        if (state->visible.items[i - 1].type == type && roll(&state->seed, 2)) {
            break;
        }
    }
    irk_buffer_format(&state->text, "%%%u", name);
}

static void end_line(generator *state, statement *current) {
    uint32_t first = current->open_braces && state->depth ? current->held_count : 0;
    while (current->waiting_count > first) {
        cr_assert(state->visible.count < MOST_VISIBLE);
        state->visible.items[state->visible.count++] = current->waiting[--current->waiting_count];
    }
    current->held_count = first;
}

static void expand(generator *state, statement *current, irk_string pattern);

static void add_statements(generator *state) {
    state->depth++;
    for (uint32_t count = roll(&state->seed, state->depth == 1 ? 12 : 5); count > 0; count--) {
        statement next = {.number = state->names++, .float_type = FIRST_FLOAT + roll(&state->seed, 2)};
        next.integer_type = roll(&state->seed, 2) ? 2 : 1 + roll(&state->seed, 4);
        bool nests = state->depth < MOST_DEPTH && !roll(&state->seed, 5);
        expand(state, &next,
               irk_string_of(nests ? nested_templates[roll(&state->seed, IRK_COUNT_OF(nested_templates))]
                                   : simple_templates[roll(&state->seed, IRK_COUNT_OF(simple_templates))]));
    }
    state->depth--;
}

/* Expands one of the texts up to the closing parenthesis, and returns their size with it. */
static size_t expand_choice(generator *state, statement *current, const char *choices) {
    size_t starts[32] = {0};
    uint32_t count = 0;
    for (size_t i = 0, depth = 1; depth; i++) {
        depth += (size_t)((choices[i] == '(') - (choices[i] == ')'));
        if (!depth || (depth == 1 && choices[i] == '|')) {
            starts[++count] = i + 1;
        }
    }
    uint32_t chosen = roll(&state->seed, IRK_MAX(count, 1U));
    expand(state, current, (irk_string){choices + starts[chosen], starts[chosen + 1] - starts[chosen] - 1});
    return starts[count];
}

static void expand_value(generator *state, statement *current, char letter) {
    char lower = (char)(letter | ' ');
    uint32_t type = lower == 't' ? current->integer_type : current->float_type;
    type = strchr(type_letters, lower) ? (uint32_t)(strchr(type_letters, lower) - type_letters) : type;
    if (letter == lower) {
        use_value(state, type);
        return;
    }
    irk_buffer_format(&state->text, "%%%u", state->names);
    current->waiting[current->waiting_count++] = (named_value){state->names++, type};
    current->held_count += !current->scope_count && !current->open_braces;
}

static void expand_letter(generator *state, statement *current, char letter) {
    switch (letter) {
    case '1':
    case '2':
        irk_buffer_append_text(&state->text,
                               type_names[letter == '1' ? current->integer_type : current->float_type]);
        break;
    case 'k':
        expand_choice(state, current, "0|0|1|1|-1|2|3|5|100|127|-128)");
        break;
    case 'r':
        expand_choice(state, current, "0.0|-0.0|1.0|-1.0|0.5|-0.5|2.5|0.1|127.5|-128.5|255.0|3.0e9|1.0e30)");
        break;
    case 'n':
        irk_buffer_format(&state->text, "_%u", current->number);
        break;
    case 's':
        add_statements(state);
        break;
    case '[':
        current->scopes[current->scope_count++] = state->visible.count;
        break;
    case ']':
        state->visible.count = current->scopes[--current->scope_count];
        break;
    default:
        expand_value(state, current, letter);
    }
}

static void expand(generator *state, statement *current, irk_string pattern) {
    for (size_t i = 0; i < pattern.size; i++) {
        char character = pattern.data[i];
        if (character == '$' && pattern.data[i + 1] == '(') {
            i += 1 + expand_choice(state, current, pattern.data + i + 2);
        } else if (character == '$') {
            expand_letter(state, current, pattern.data[++i]);
        } else {
            irk_buffer_append_byte(&state->text, (uint8_t)character);
            current->open_braces += (uint32_t)((character == '{') - (character == '}'));
        }
        if (character == '\n') {
            end_line(state, current);
        }
    }
}

const char *test_random_program(uint64_t seed, uint32_t count) {
    generator state = {.seed = irk_hash_mix(1, seed), .text.context = test_context()};
    irk_buffer_append_text(&state.text, "func.func private @observe(i32, i1, i8) -> i32\n");
    for (uint32_t i = 0; i < count; i++) {
        state.visible.count = 0;
        irk_buffer_format(&state.text, "func.func @f%u", i);
        expand(&state, &(statement){0}, irk_string_of(function_template));
    }
    const char *text = test_keep(irk_buffer_string(&state.text)).data;
    irk_buffer_free(&state.text);
    return text;
}

void test_random_arguments(uint64_t seed, int64_t *arguments) {
    static const int64_t numbers[] = {
        0, 1, 1, 2, 3, -1, -2, 7, 100, 127, -128, 300, INT32_MAX, INT32_MIN, INT64_MAX - 600};
    seed = irk_hash_mix(2, seed);
    for (uint32_t i = 0; i < TEST_RANDOM_ARGUMENT_COUNT; i++) {
        arguments[i] = numbers[roll(&seed, IRK_COUNT_OF(numbers))];
    }
    arguments[4] = roll(&seed, 4);
    arguments[TEST_RANDOM_ARGUMENT_COUNT - 1] = 2;
}
