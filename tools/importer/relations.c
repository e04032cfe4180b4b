/* Imports the traits that relate the types of an op's parts. */
#include "tools/importer/importer.h"

#include <stdlib.h>

/* "same", or the name of a derivation, for the transformer of a TypesMatchWith. */
static const irk_td_rewrite transformers[] = {
    {"$_self", "same"},
    {"cast<Type>($_self)", "same"},
    {"getI1SameShape($_self)", "booleans"},
    {"getUnaryOpResultType($_self)", "booleans"},
    {"cast<VectorType>($_self).cloneWith({},IntegerType::get($_ctxt,1))", "booleans"},
    {"cast<ShapedType>($_self).clone(IntegerType::get($_self.getContext(),1))", "booleans"},
    {"cast<gpu::MMAMatrixType>($_self).getElementType()", "matrix-element"},
    {"cast<@>($_self).getElementType()", "element"},
    {"getElementTypeOrSelf($_self)", "element"},
    {"cast<@>($_self).getValueType()", "parameter"},
    {"cast<FunctionType>($_self).getInputs()", "inputs"},
    {"cast<FunctionType>($_self).getResults()", "results"},
    {"SmallVector<Type,#>(cast<@>($_self).getNumElements(),cast<@>($_self).getElementType())", "elements"},
    {"pdl::RangeType::get($_self)", "pdl-range"},
    {"[&]()->VectorType{*v2xTyShape*", "doubled"},
    {"[&]()->VectorType{*autonewDimSize=vectorType.getDimSize(lastDim)/2;*", "halved"},
    {0},
};

static bool has_argument(const json_t *op, const char *field, const char *name) {
    const json_t *arguments = irk_td_arguments(op, field);
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *other = json_string_value(json_array_get(json_array_get(arguments, i), 1));
        if (other && strcmp(other, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_part(const json_t *op, const char *name) {
    return name && (has_argument(op, "arguments", name) || has_argument(op, "results", name));
}

static const char *relate(irk_importer *importer, const json_t *op, const char *source, const char *how,
                          const char *target) {
    if (!how || !has_part(op, source) || !has_part(op, target)) {
        return "";
    }
    return strcmp(how, "same") == 0 ? irk_td_format(importer, " same type %s %s\n", source, target)
                                    : irk_td_format(importer, " derive %s %s %s\n", target, how, source);
}

static const char *relate_all(irk_importer *importer, const json_t *op, const json_t *trait,
                              const char *what) {
    const json_t *names = json_object_get(trait, "values");
    const char *list = "";
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!has_part(op, name)) {
            return "";
        }
        list = irk_td_join(importer, list, " ", name);
    }
    return strchr(list, ' ') ? irk_td_format(importer, " same %s %s\n", what, list) : "";
}

/* Names the group of the value that C++ fetches as `getOperand(N)` or `getResult(N)`; NULL if it may vary. */
static const char *group_at(irk_importer *importer, const json_t *op, const char *getter) {
    const char *captures[IRK_MAX_CAPTURES];
    bool is_result = irk_td_match(importer, getter, "getResult(#)", captures);
    if (!is_result && !irk_td_match(importer, getter, "getOperand(#)", captures)) {
        return NULL;
    }
    long remaining = strtol(captures[0], NULL, 10);
    const json_t *arguments = irk_td_arguments(op, is_result ? "results" : "arguments");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const json_t *type = irk_import_constraint_of(importer, json_array_get(arguments, i));
        if (irk_td_is(type, "Variadic") || irk_td_is(type, "Optional")) {
            return NULL;
        }
        if (irk_td_is(type, "TypeConstraint") && remaining-- == 0) {
            return irk_td_format(importer, "%s:%s", is_result ? "result" : "operand", captures[0]);
        }
    }
    return NULL;
}

static const char *relate_leaf(irk_importer *importer, const json_t *op, const json_t *leaf) {
    const char *captures[IRK_MAX_CAPTURES];
    if (!irk_td_match(importer, irk_td_code(importer, leaf, "predExpr"),
                      "(getElementTypeOrSelf($_op.*)==getElementTypeOrSelf($_op.*))", captures)) {
        return "";
    }
    const char *left = group_at(importer, op, captures[0]);
    const char *right = group_at(importer, op, captures[1]);
    return left && right ? irk_td_format(importer, " same element %s %s\n", left, right) : "";
}

static const json_t *child_of(const irk_importer *importer, const json_t *predicate, size_t position) {
    return irk_td_resolve(importer, json_array_get(json_object_get(predicate, "children"), position));
}

static const char *relate_predicate(irk_importer *importer, const json_t *op, const json_t *predicate) {
    const char *lines = relate_leaf(importer, op, predicate);
    for (size_t i = 0; irk_td_is(predicate, "And") && child_of(importer, predicate, i); i++) {
        lines = irk_td_join(importer, lines, "", relate_leaf(importer, op, child_of(importer, predicate, i)));
    }
    return lines;
}

const char *irk_import_relation(irk_importer *importer, const json_t *op, const json_t *trait) {
    static const irk_td_rewrite families[] = {
        {"AllTypesMatch", "type"}, {"AllElementTypesMatch", "element"}, {"AllShapesMatch", "shape"},
        {"AllRanksMatch", "rank"}, {"AllElementCountsMatch", "count"},  {0},
    };
    for (const irk_td_rewrite *family = families; family->pattern; family++) {
        if (irk_td_is(trait, family->pattern)) {
            return relate_all(importer, op, trait, family->result);
        }
    }
    if (irk_td_is(trait, "TypesMatchWith")) {
        const char *how =
            irk_td_translate(importer, irk_td_code(importer, trait, "transformer"), transformers);
        return relate(importer, op, irk_td_text(trait, "lhs"), how, irk_td_text(trait, "rhs"));
    }
    if (irk_td_is(trait, "ShapedTypeMatchesElementCountAndTypes")) {
        return relate(importer, op, irk_td_text(trait, "shaped"), "elements", irk_td_text(trait, "elements"));
    }
    if (irk_td_is(trait, "BooleanConditionOrMatchingShape")) {
        return relate(importer, op, "result", "condition", "condition");
    }
    return relate_predicate(importer, op, irk_td_record(importer, trait, "predicate"));
}
