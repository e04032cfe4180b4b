/* Accessors, properties, adaptors and builders, through the public API. */
#include "irkit/definition.h"
#include "irkit/effects.h"
#include "irkit/properties.h"
#include "irkit/text.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

static irk_module *module;

static const irk_op_kind *kind_of(const char *name) {
    return irk_module_op_kind(module, irk_string_of(name));
}

static irk_accessor part(const char *op, const char *name) {
    irk_accessor accessor = irk_accessor_find(module, kind_of(op), name);
    cr_assert_neq(accessor.role, IRK_NO_PART, "%s has no %s", op, name);
    return accessor;
}

static irk_attribute parse(const char *text) {
    irk_attribute attribute;
    cr_assert_eq(irk_attribute_parse(module, irk_string_of(text), &attribute), IRK_OK);
    return attribute;
}

static void assert_attribute(irk_attribute attribute, const char *text) {
    cr_assert(irk_attribute_equal(module, attribute, parse(text)), "wanted %s", text);
}

static irk_value argument(uint32_t position) {
    return irk_block_argument(irk_region_first_block(irk_op_region(test_find(module, "func.func"), 0)),
                              position);
}

static bool is_same(irk_value left, irk_value right) {
    return left.index && left.index == right.index && left.body == right.body;
}

#define BRANCHES(first_operands)                                                                             \
    "func.func @f(%c: i1, %a: i32, %b: i32, %m: memref<4xf32>, %i: index) {\n"                               \
    "  %0 = arith.addi %a, %b overflow<nsw, nuw> {note} : i32\n"                                             \
    "  %1 = memref.load %m[%i] : memref<4xf32>\n"                                                            \
    "  cf.cond_br %c, ^two(" first_operands " : i32, i32), ^one(%b : i32)\n"                                 \
    "^two(%x: i32, %y: i32):\n  return\n"                                                                    \
    "^one(%z: i32):\n  return\n}\n"

static void read_branches(void) {
    module = test_compile(BRANCHES("%a, %0"));
}

TestSuite(accessors, .init = read_branches);

Test(accessors, metadata_lists_slots_by_name) {
    const irk_op_kind *cmpf = kind_of("arith.cmpf");
    irk_accessor first = irk_accessor_at(module, cmpf, IRK_SLOT_PART, 0);
    irk_accessor second = irk_accessor_at(module, cmpf, IRK_SLOT_PART, 1);
    cr_assert_str_eq(irk_accessor_name(first), "fastmath");
    cr_assert_eq(irk_accessor_arity(first), IRK_OPTIONAL);
    assert_attribute(irk_accessor_default(first), "#arith.fastmath<none>");
    cr_assert_str_eq(irk_accessor_name(second), "predicate");
    cr_assert_eq(irk_accessor_arity(second), IRK_SINGLE);
    cr_assert_eq(irk_accessor_at(module, cmpf, IRK_SLOT_PART, 2).role, IRK_NO_PART);
    cr_assert_str_eq(irk_accessor_constraint(part("arith.cmpf", "lhs")), "FloatLike");
    cr_assert_not(irk_op_kind_is_defined(kind_of("arith.unheard_of")));
}

Test(accessors, groups_are_found_by_segment_sizes_and_by_arithmetic) {
    irk_op branch = test_find(module, "cf.cond_br");
    cr_assert(irk_op_has_kind(branch, kind_of("cf.cond_br")));
    cr_assert_not(irk_op_has_kind(branch, kind_of("cf.br")));
    cr_assert_eq(irk_get_count(branch, part("cf.cond_br", "trueDestOperands")), 2);
    cr_assert(is_same(irk_get_value(branch, part("cf.cond_br", "falseDestOperands"), 0), argument(2)));
    cr_assert_eq(irk_get_value(branch, part("cf.cond_br", "trueDestOperands"), 2).index, 0);
    cr_assert_eq(irk_block_argument_count(irk_get_successor(branch, part("cf.cond_br", "falseDest"), 0)), 1);
    cr_assert(is_same(irk_get_value(test_find(module, "memref.load"), part("memref.load", "indices"), 0),
                      argument(4)));
    cr_assert_neq(irk_get_region(test_find(module, "func.func"), part("func.func", "body"), 0).index, 0);
    cr_assert_eq(irk_get_count(branch, part("memref.load", "indices")), 0, "it is another op's accessor");
}

Test(accessors, editing_a_group_updates_the_segment_sizes) {
    irk_op branch = test_find(module, "cf.cond_br");
    irk_accessor group = part("cf.cond_br", "trueDestOperands");
    cr_assert(irk_set_operands(branch, group, NULL, 0));
    assert_attribute(irk_op_attribute(branch, "operandSegmentSizes"), "array<i32: 1, 0, 1>");
    cr_assert(irk_set_operands(branch, group, (irk_value[]){argument(2), argument(1)}, 2));
    test_assert_program(module, BRANCHES("%b, %a"));
    cr_assert_not(irk_set_operands(branch, part("cf.cond_br", "condition"), NULL, 0));
    TEST_ASSERT_CONTAINS(test_diagnostics(), "cannot have 'condition' set");
}

Test(accessors, slots_read_and_write_as_plain_values) {
    irk_op add = test_find(module, "arith.addi");
    irk_op load = test_find(module, "memref.load");
    irk_accessor flags = part("arith.addi", "overflowFlags");
    irk_accessor nontemporal = part("memref.load", "nontemporal");
    cr_assert_eq(irk_get_integer(add, flags), 3);
    cr_assert(irk_set_integer(add, flags, 2));
    assert_attribute(irk_get_attribute(add, flags), "#arith.overflow<nuw>");
    cr_assert_eq(irk_get_attribute(load, nontemporal).id, 0);
    assert_attribute(irk_get_attribute_or_default(load, nontemporal), "false");
    cr_assert(irk_set_integer(load, nontemporal, 1));
    assert_attribute(irk_op_attribute(load, "nontemporal"), "true");
    cr_assert(irk_set_attribute(load, nontemporal, (irk_attribute){0}));
    cr_assert_eq(irk_op_attribute(load, "nontemporal").id, 0);
    cr_assert_not(
        irk_set_attribute(test_find(module, "func.func"), part("func.func", "sym_name"), (irk_attribute){0}));
    TEST_ASSERT_CONTAINS(test_diagnostics(), "it is required");
}

Test(accessors, enums_of_arith_have_their_documented_values) {
    irk_accessor fastmath = part("arith.addf", "fastmath");
    assert_attribute(irk_accessor_integer(fastmath, 127), "#arith.fastmath<fast>");
    assert_attribute(irk_accessor_integer(fastmath, 2 | 32), "#arith.fastmath<nnan,contract>");
    assert_attribute(irk_accessor_text(fastmath, IRK_LITERAL("afn, reassoc")),
                     "#arith.fastmath<reassoc,afn>");
    cr_assert_eq(irk_accessor_integer(fastmath, 128).id, 0);
    assert_attribute(irk_accessor_text(part("arith.cmpi", "predicate"), IRK_LITERAL("uge")), "9 : i64");
    assert_attribute(irk_accessor_text(part("arith.cmpf", "predicate"), IRK_LITERAL("uno")), "14 : i64");
    assert_attribute(irk_accessor_text(part("arith.truncf", "roundingmode"), IRK_LITERAL("toward_zero")),
                     "3 : i32");
    assert_attribute(irk_accessor_text(part("func.call", "callee"), IRK_LITERAL("f")), "@f");
    cr_assert_eq(irk_accessor_default(part("arith.extf", "fastmath")).id, 0);
}

Test(accessors, properties_go_to_and_from_an_attribute) {
    irk_properties read = irk_op_get_properties(test_find(module, "arith.addi"));
    assert_attribute(irk_properties_to_attribute(read), "{overflowFlags = #arith.overflow<nsw, nuw>}");
    irk_properties made = irk_default_properties(module, kind_of("arith.addi"));
    cr_assert_not(irk_properties_equal(read, made));
    cr_assert_neq(irk_properties_hash(read), irk_properties_hash(made));
    irk_attribute no_location = {0};
    cr_assert_eq(irk_properties_set_from_attribute(
                     &made, parse("{other, overflowFlags = #arith.overflow<nuw, nsw>}"), no_location),
                 IRK_OK);
    cr_assert(irk_properties_equal(read, made));
    cr_assert_eq(irk_properties_hash(read), irk_properties_hash(made));
    cr_assert_eq(irk_properties_set_from_attribute(&made, parse("{overflowFlags = 1}"), no_location),
                 IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "property 'overflowFlags' must be #arith.overflow");
    cr_assert_eq(irk_properties_set_from_attribute(&made, parse("[]"), no_location), IRK_INVALID);
    cr_assert(irk_properties_equal(read, made));
    cr_assert_eq(irk_properties_to_attribute(irk_default_properties(module, kind_of("arith.cmpi"))).id, 0);
}

Test(accessors, properties_are_copied_without_the_discardable_attributes) {
    irk_op add = test_find(module, "arith.addi");
    cr_assert(irk_op_set_properties(add, irk_default_properties(module, kind_of("arith.addi"))));
    assert_attribute(irk_op_attribute(add, "overflowFlags"), "#arith.overflow<none>");
    assert_attribute(irk_op_discardable_attributes(add), "{note}");
    cr_assert_not(irk_op_set_properties(add, irk_default_properties(module, kind_of("arith.subi"))));
}

Test(accessors, inherent_attributes_go_by_name) {
    irk_properties properties = irk_default_properties(module, kind_of("arith.cmpf"));
    irk_attribute value;
    irk_attribute place = irk_file_location(module, IRK_LITERAL("here"), 4, 2);
    cr_assert(irk_properties_get(properties, IRK_LITERAL("predicate"), &value) && !value.id);
    cr_assert_not(irk_properties_get(properties, IRK_LITERAL("note"), &value));
    cr_assert_eq(irk_properties_verify(properties, place), IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(),
                         "here:4:2: error: 'arith.cmpf' op requires attribute 'predicate'");
    irk_properties_set(&properties, IRK_LITERAL("predicate"), parse("2"));
    irk_properties_set(&properties, IRK_LITERAL("note"), parse("2"));
    irk_properties_set(&properties, IRK_LITERAL("fastmath"), parse("\"wrong kind\""));
    irk_named_attribute list[2];
    cr_assert_eq(irk_properties_list(properties, list, 2), 1);
    cr_assert(irk_string_is(list[0].name, "predicate"));
    cr_assert_eq(irk_properties_verify(properties, place), IRK_OK);
    list[0].value = parse("16");
    cr_assert_eq(irk_inherent_attributes_verify(module, properties.kind, list, 1, place), IRK_INVALID);
}

Test(accessors, an_adaptor_reads_loose_parts_and_takes_the_old_name_of_segment_sizes) {
    irk_value operands[] = {argument(0), argument(1), argument(2)};
    irk_adaptor adaptor = {irk_default_properties(module, kind_of("cf.cond_br")), .operands = operands,
                           .operand_count = 3};
    irk_properties_set(&adaptor.properties, IRK_LITERAL("operand_segment_sizes"),
                       parse("array<i32: 1, 0, 2>"));
    cr_assert_eq(irk_adaptor_count(&adaptor, part("cf.cond_br", "trueDestOperands")), 0);
    cr_assert(
        is_same(irk_adaptor_operand(&adaptor, part("cf.cond_br", "falseDestOperands"), 1), argument(2)));
    irk_region regions[] = {irk_op_region(irk_module_root(module), 0),
                            irk_op_region(test_find(module, "func.func"), 0)};
    adaptor = (irk_adaptor){irk_default_properties(module, kind_of("scf.if")), .regions = regions,
                            .region_count = 2};
    cr_assert_eq(irk_adaptor_region(&adaptor, part("scf.if", "elseRegion"), 0).body, regions[1].body);
}

Test(accessors, an_adaptor_keeps_discardable_attributes_apart) {
    irk_adaptor adaptor = {.properties = irk_default_properties(module, kind_of("arith.cmpf"))};
    cr_assert_eq(irk_adaptor_find_attribute(&adaptor, IRK_LITERAL("note")).id, 0);
    irk_named_attribute loose[] = {{IRK_LITERAL("predicate"), parse("3")}, {IRK_LITERAL("note"), parse("7")}};
    cr_assert_eq(irk_adaptor_set_attributes(&adaptor, loose, 2), IRK_OK);
    assert_attribute(adaptor.discardable_attributes, "{note = 7}");
    assert_attribute(irk_properties_to_attribute(adaptor.properties),
                     "{fastmath = #arith.fastmath<none>, predicate = 3}");
    assert_attribute(irk_adaptor_find_attribute(&adaptor, IRK_LITERAL("note")), "7");
    assert_attribute(irk_adaptor_find_attribute(&adaptor, IRK_LITERAL("predicate")), "3");
}

Test(accessors, names_of_inherent_attributes_come_all_together) {
    irk_string names[2] = {0};
    cr_assert_eq(irk_inherent_attribute_names(kind_of("arith.cmpf"), names, 1), 2);
    cr_assert(irk_string_is(names[0], "fastmath") && !names[1].size);
    cr_assert_eq(irk_inherent_attribute_names(kind_of("arith.cmpf"), names, 2), 2);
    cr_assert(irk_string_is(names[1], "predicate"));
    cr_assert_eq(irk_inherent_attribute_names(kind_of("arith.unheard_of"), names, 2), 0);
}

static void assert_suggestion(const char *op, uint32_t position, const char *wanted) {
    irk_buffer name = {.context = test_context()};
    cr_assert_eq(irk_op_suggest_result_name(test_find(module, op), position, irk_buffer_sink, &name), IRK_OK);
    cr_assert_str_eq(irk_buffer_text(&name), wanted);
    irk_buffer_free(&name);
}

Test(accessors, ops_suggest_names_for_their_results) {
    module = test_compile("%0 = arith.constant -4 : i32\n"
                          "%1:2 = arith.addui_extended %0, %0 : i32, i1\n"
                          "%2 = arith.addi %0, %0 : i32\n"
                          "%3 = memref.alloc() : memref<f32>\n"
                          "%4 = \"other.op\"() : () -> i1\n");
    assert_suggestion("arith.constant", 0, "c-4_i32");
    assert_suggestion("arith.addui_extended", 0, "sum");
    assert_suggestion("arith.addui_extended", 1, "overflow");
    assert_suggestion("memref.alloc", 0, "alloc");
    assert_suggestion("arith.addi", 0, "");
    assert_suggestion("other.op", 0, "");
    cr_assert_eq(irk_op_suggest_result_name(test_find(module, "arith.addi"), 1, irk_buffer_sink, NULL),
                 IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "no result #1");
}

Test(accessors, inference_fails_on_too_few_operands_and_where_nothing_follows) {
    irk_value operands[] = {argument(1), argument(2)};
    irk_adaptor adaptor = {irk_default_properties(module, kind_of("arith.mulsi_extended")),
                           .operands = operands, .operand_count = 2};
    irk_type types[2];
    uint32_t count = 0;
    cr_assert_eq(irk_adaptor_infer_types(&adaptor, (irk_attribute){0}, types, 2, &count), IRK_OK);
    cr_assert(count == 2 && irk_type_width(module, types[1]) == 32);
    adaptor.operand_count = 1;
    cr_assert_eq(irk_adaptor_infer_types(&adaptor, (irk_attribute){0}, types, 2, &count), IRK_INVALID);
    adaptor.properties = irk_default_properties(module, kind_of("arith.extsi"));
    cr_assert_eq(irk_adaptor_infer_types(&adaptor, (irk_attribute){0}, types, 2, &count), IRK_UNSUPPORTED);
}

Test(accessors, a_builder_fills_in_segment_sizes) {
    irk_op old = test_find(module, "cf.cond_br");
    irk_value values[] = {argument(0), argument(2), argument(1)};
    irk_block blocks[] = {irk_op_successor(old, 0), irk_op_successor(old, 1)};
    irk_op_argument arguments[] = {
        {part("cf.cond_br", "falseDestOperands"), 1, .values = &values[1]},
        {part("cf.cond_br", "trueDestOperands"), 2, .values = &values[1]},
        {part("cf.cond_br", "condition"), 1, .values = values},
        {part("cf.cond_br", "trueDest"), 1, .blocks = blocks},
        {part("cf.cond_br", "falseDest"), 1, .blocks = &blocks[1]},
    };
    cr_assert(irk_op_build(irk_before(old), kind_of("cf.cond_br"), (irk_attribute){0}, arguments, 5).index);
    irk_op_erase(old);
    test_assert_program(module, BRANCHES("%b, %a"));
    cr_assert_not(
        irk_op_build(irk_at_end(blocks[0]), kind_of("cf.cond_br"), (irk_attribute){0}, arguments, 2).index);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "cannot be built with 0 elements in 'condition'");
    cr_assert_eq(irk_module_status(module), IRK_INVALID);
}

/* Ops of arith that take the same arguments of the function below, and how each is spelled behind its name.
 */
typedef struct {
    const char *names;
    const char *operands; /* A digit for each. */
    const char *slot;
    const char *value;
    const char *result; /* The types with a space between them; NULL if they are inferred. */
    const char *text;
} arith_family;

static const arith_family arith_families[] = {
    {"addi subi muli shli andi ori xori divsi divui ceildivsi ceildivui floordivsi remsi remui shrsi shrui "
     "maxsi "
     "maxui minsi minui mulsi_extended mului_extended",
     "00", .text = "%i, %i : vector<4xi32>"},
    {"addui_extended", "00", .result = "vector<4xi32> vector<4xi1>",
     .text = "%i, %i : vector<4xi32>, vector<4xi1>"},
    {"addi subi muli shli", "00", "overflowFlags", "#arith.overflow<nuw>",
     .text = "%i, %i overflow<nuw> : vector<4xi32>"},
    {"truncf", "1", "roundingmode", "2 : i32", "f16", "%f upward : f32 to f16"},
    {"trunci", "0", "overflowFlags", "#arith.overflow<nsw>", "vector<4xi8>",
     "%i overflow<nsw> : vector<4xi32> to vector<4xi8>"},
    {"addf subf mulf divf remf maximumf minimumf maxnumf minnumf", "11", .text = "%f, %f : f32"},
    {"negf", "1", "fastmath", "#arith.fastmath<nsz>", .text = "%f fastmath<nsz> : f32"},
    {"divsi divui shrsi shrui", "00", "isExact", "unit", .text = "%i, %i exact : vector<4xi32>"},
    {"cmpi", "00", "predicate", "2", .text = "slt, %i, %i : vector<4xi32>"},
    {"cmpf", "11", "predicate", "1", .text = "oeq, %f, %f : f32"},
    {"constant", "", "value", "2.5 : f16", .text = "2.5 : f16"},
    {"select", "211", .text = "%c, %f, %f : f32"},
    {"extf", "1", .result = "f64", .text = "%f : f32 to f64"},
    {"truncf", "1", .result = "f16", .text = "%f : f32 to f16"},
    {"scaling_extf", "11", .result = "f64", .text = "%f, %f : f32, f32 to f64"},
    {"scaling_truncf", "11", .result = "f16", .text = "%f, %f : f32, f32 to f16"},
    {"extsi extui", "2", .result = "i8", .text = "%c : i1 to i8"},
    {"trunci", "0", .result = "vector<4xi8>", .text = "%i : vector<4xi32> to vector<4xi8>"},
    {"sitofp uitofp", "2", .result = "f32", .text = "%c : i1 to f32"},
    {"fptosi fptoui bitcast", "1", .result = "i32", .text = "%f : f32 to i32"},
    {"index_cast index_castui", "2", .result = "index", .text = "%c : i1 to index"},
};

static void build_arith(const arith_family *family, const char *name) {
    const irk_op_kind *kind = kind_of(name);
    irk_op_argument arguments[4];
    irk_value values[3];
    irk_type results[2];
    uint32_t count = 0;
    for (; family->operands[count]; count++) {
        values[count] = argument((uint32_t)(family->operands[count] - '0'));
        arguments[count] = (irk_op_argument){irk_accessor_at(module, kind, IRK_OPERAND_PART, count), 1,
                                             .values = &values[count]};
    }
    if (family->slot) {
        arguments[count++] = (irk_op_argument){part(name, family->slot), .attribute = parse(family->value)};
    }
    irk_string rest = irk_string_of(family->result ? family->result : "");
    for (uint32_t i = 0; rest.size; i++) {
        cr_assert_eq(irk_type_parse(module, irk_string_split(&rest, ' '), &results[i]), IRK_OK);
        arguments[count++] =
            (irk_op_argument){irk_accessor_at(module, kind, IRK_RESULT_PART, i), 1, .types = &results[i]};
    }
    irk_op op = irk_op_build(irk_before(test_find(module, "func.return")), kind, (irk_attribute){0},
                             arguments, count);
    cr_assert(op.index, "%s", test_diagnostics());
    cr_assert_eq(irk_op_effect_kinds(op), 0, "%s", name);
}

#define ARITH_FUNCTION "func.func @f(%%i: vector<4xi32>, %%f: f32, %%c: i1) {\n%sreturn\n}"

static void assert_built(void *user, irk_string name) {
    ++*(uint32_t *)user;
    test_find(module, test_keep(name).data);
}

Test(accessors, arith_ops_are_built_as_mlir_opt_parses_them) {
    module = test_compile(test_format(ARITH_FUNCTION, ""));
    const char *lines = "";
    for (size_t i = 0; i < IRK_COUNT_OF(arith_families); i++) {
        for (irk_string names = irk_string_of(arith_families[i].names); names.size;) {
            irk_string name = irk_string_split(&names, ' ');
            build_arith(&arith_families[i], test_format("arith.%.*s", IRK_SPELL(name)));
            lines = test_format("%sarith.%.*s %s\n", lines, IRK_SPELL(name), arith_families[i].text);
        }
    }
    irk_named_attribute predicate = {IRK_LITERAL("predicate"), parse("1")};
    irk_op_parts parts = {kind_of("arith.cmpi"), .operands = (irk_value[]){argument(2), argument(2)},
                          .operand_count = 2, .attributes = &predicate, .attribute_count = 1};
    cr_assert(irk_op_create_inferred(irk_before(test_find(module, "func.return")), &parts).index);
    uint32_t kind_count = 0;
    cr_assert_eq(irk_context_visit_ops(test_context(), IRK_LITERAL("arith"), 22, assert_built, &kind_count),
                 IRK_OK);
    cr_assert_eq(kind_count, 51);
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
    test_assert_program(module,
                        test_format(ARITH_FUNCTION, test_format("%sarith.cmpi ne, %%c, %%c : i1\n", lines)));
}
