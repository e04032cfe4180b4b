/* Translates TableGen predicates into the constraint language. */
#include "tools/importer/importer.h"

#include <ctype.h>

enum {
    /* Well within what a definition file may hold, with the levels that a leaf adds. */
    MAX_DEPTH = 20,
    MAX_LEAF_PROJECTIONS = 3,
    LONGEST_INLINE_RULE = 40,
};

static const char unknown[] = "unknown";
static const char anything[] = "";

/* The builtin classes, and the interfaces whose members are known. */
static const irk_td_rewrite classes[] = {
    {"Type", anything},
    {"Attribute", anything},
    {"IntegerType", "integer"},
    {"IndexType", "index"},
    {"FloatType", "float"},
    {"NoneType", "none"},
    {"ComplexType", "complex"},
    {"FunctionType", "function"},
    {"TupleType", "tuple"},
    {"VectorType", "vector"},
    {"FixedVectorType", "and(vector,not(scalable))"},
    {"ScalableVectorType", "scalable"},
    {"RankedTensorType", "tensor"},
    {"UnrankedTensorType", "unranked-tensor"},
    {"TensorType", "or(tensor,unranked-tensor)"},
    {"MemRefType", "memref"},
    {"UnrankedMemRefType", "unranked-memref"},
    {"BaseMemRefType", "or(memref,unranked-memref)"},
    {"ShapedType", "shaped"},
    {"ArrayAttr", "array"},
    {"DictionaryAttr", "dictionary"},
    {"StringAttr", "string"},
    {"SymbolRefAttr", "symbol-ref"},
    {"FlatSymbolRefAttr", "flat-symbol-ref"},
    {"TypeAttr", "type-attribute"},
    {"UnitAttr", "unit"},
    {"IntegerAttr", "integer-attribute"},
    {"BoolAttr", "and(integer-attribute,type(and(signless,width(1))))"},
    {"FloatAttr", "float-attribute"},
    {"DenseBoolArrayAttr", "and(dense-array,type(width(1)))"},
    {"DenseI#ArrayAttr", "and(dense-array,type(and(integer,width(%1))))"},
    {"DenseF#ArrayAttr", "and(dense-array,type(is(f%1)))"},
    {"DenseArrayAttr", "dense-array"},
    {"DenseIntElementsAttr", "and(dense-elements,type(element(or(integer,index))))"},
    {"DenseFPElementsAttr", "and(dense-elements,type(element(float)))"},
    {"ElementsAttr", "elements"},
    {"TypedAttr", "typed"},
    {"AffineMapAttr", "affine-map"},
    {"IntegerSetAttr", "integer-set"},
    {"LocationAttr", "location"},
    {"pdl::PDLType", "and(foreign,unknown)"},
    {"transform::Transform@TypeInterface", "and(foreign,unknown)"},
    {0},
};

/* Tests on `$_self`, once casts and getters are peeled off. */
static const irk_td_rewrite leaves[] = {
    {"true", anything},
    {"$_self.isSignlessInteger()", "signless"},
    {"$_self.isSignedInteger()", "signed"},
    {"$_self.isUnsignedInteger()", "unsigned"},
    {"$_self.isInteger()", "integer"},
    {"$_self.isSignlessInteger(#)", "and(signless,width(%1))"},
    {"$_self.isSignedInteger(#)", "and(signed,width(%1))"},
    {"$_self.isUnsignedInteger(#)", "and(unsigned,width(%1))"},
    {"$_self.isInteger(#)", "and(integer,width(%1))"},
    {"$_self.isSignlessIntOrIndex()", "or(signless,index)"},
    {"$_self.isSignlessIntOrIndexOrFloat()", "or(signless,index,float)"},
    {"$_self.isSignlessIntOrFloat()", "or(signless,float)"},
    {"$_self.isIntOrIndex()", "or(integer,index)"},
    {"$_self.isIntOrFloat()", "or(integer,float)"},
    {"$_self.isIndex()", "index"},
    {"$_self.isF#()", "is(f%1)"},
    {"$_self.isBF16()", "is(bf16)"},
    {"$_self.hasTrait<ValueSemantics>()", "or(vector,tensor,unranked-tensor)"},
    {"$_self.hasRank()", "ranked"},
    {"$_self.hasStaticShape()", "static"},
    {"$_self.isScalable()", "scalable"},
    {"$_self.getRank()==#", "rank(%1)"},
    {"$_self.getRank()>0", "rank(1..)"},
    {"$_self.getRank()>=#", "rank(%1..)"},
    {"$_self.getRank()<=#", "rank(..%1)"},
    {"$_self.getNumElements()==#", "count(%1)"},
    {"$_self.getShape()==ArrayRef<int64_t>({#})", "shape(%1)"},
    {"$_self.getShape()==ArrayRef<int64_t>({#,#})", "shape(%1,%2)"},
    {"$_self.size()==#", "count(%1)"},
    {"$_self.size()>=#", "count(%1..)"},
    {"$_self.size()<=#", "count(..%1)"},
    {"$_self.empty()", "count(0)"},
    {"$_self.getInt()==#", "value(%1)"},
    {"$_self.getInt()>=#", "value(%1..)"},
    {"$_self.getInt()<=#", "value(..%1)"},
    {"$_self.getValue().isStrictlyPositive()", "value(1..)"},
    {"$_self.getValue().isNegative()", "value(..-1)"},
    {"$_self.getValue().isPowerOf2()", "power-of-two"},
    {"LLVM::isCompatibleOuterType($_self)", "or(signless,vector,and(or(float,foreign),unknown))"},
    {"LLVM::isCompatibleVectorType($_self)", "and(or(vector,is(!llvm.vec)),unknown)"},
    {"LLVM::isCompatibleFloatingPointType($_self)", "and(or(float,foreign),unknown)"},
    {0},
};

static bool is_same(const char *left, const char *right) {
    return strcmp(left, right) == 0;
}

static const char *wrap(irk_importer *importer, const char *test, const char *inner) {
    if (is_same(inner, anything)) {
        return is_same(test, "not") ? unknown : anything;
    }
    return is_same(inner, unknown) ? unknown : irk_td_format(importer, "%s(%s)", test, inner);
}

/* Where the parenthesis at `open` closes, or NULL. */
static const char *closing_of(const char *open) {
    size_t depth = 0;
    for (const char *next = open; *next; next++) {
        depth += *next == '(';
        if (*next == ')' && --depth == 0) {
            return next;
        }
    }
    return NULL;
}

static const char *without_parentheses(irk_importer *importer, const char *code) {
    size_t size = strlen(code);
    while (size && *code == '(' && closing_of(code) == code + size - 1) {
        code++;
        size -= 2;
    }
    return irk_td_format(importer, "%.*s", (int)size, code);
}

static const char *without_casts(irk_importer *importer, const char *code) {
    code = irk_td_replace(importer, code, "cast<TypeAttr>($_self).getValue()", "$_self.getType()");
    const char *captures[IRK_MAX_CAPTURES];
    while (!importer->is_out_of_memory && irk_td_match(importer, code, "*cast<@>($_self)*", captures)) {
        code = irk_td_format(importer, "%s$_self%s", captures[0], captures[2]);
    }
    return code;
}

/* Takes one getter off `$_self`, if that is all the code does with it, and returns the test that applies it.
 */
static const char *peel(irk_importer *importer, const char **code) {
    static const irk_td_rewrite getters[] = {
        {"$_self.getType()", "type"}, {"$_self.getElementType()", "element"}, {0}};
    *code = without_casts(importer, *code);
    for (const irk_td_rewrite *getter = getters; getter->pattern; getter++) {
        if (strstr(*code, getter->pattern) &&
            !strstr(irk_td_replace(importer, *code, getter->pattern, ""), "$_self")) {
            *code = without_casts(importer, irk_td_replace(importer, *code, getter->pattern, "$_self"));
            return getter->result;
        }
    }
    return NULL;
}

/* The getters that lead from the subject of a constraint to the subject of a test. */
typedef struct {
    const char *tests[MAX_LEAF_PROJECTIONS];
    size_t count;
} projections;

static projections peel_all(irk_importer *importer, const char **code) {
    projections path = {0};
    while (path.count < MAX_LEAF_PROJECTIONS) {
        path.tests[path.count] = peel(importer, code);
        if (!path.tests[path.count]) {
            break;
        }
        path.count++;
    }
    return path;
}

static const char *project(irk_importer *importer, projections path, const char *inner) {
    while (path.count) {
        inner = wrap(importer, path.tests[--path.count], inner);
    }
    return inner;
}

static const char *translate_class(irk_importer *importer, const char *name) {
    const char *known = irk_td_translate(importer, name, classes);
    if (known) {
        return known;
    }
    const char *spelling = irk_import_type_name(importer, name);
    if (!spelling) {
        spelling = irk_import_entry_name(importer, json_object_get(importer->classes, name));
    }
    return spelling ? irk_td_format(importer, "is(%s)", spelling) : unknown;
}

static const char *translate_test(irk_importer *importer, const char *code) {
    const char *captures[IRK_MAX_CAPTURES];
    if (irk_td_match(importer, code, "isa<@>($_self)", captures)) {
        return translate_class(importer, captures[0]);
    }
    if (irk_td_match(importer, code, "is_contained({*},$_self.getInt())", captures) && *captures[0] &&
        strspn(captures[0], "-0123456789,") == strlen(captures[0])) {
        return irk_td_format(importer, "or(value(%s))",
                             irk_td_replace(importer, captures[0], ",", "),value("));
    }
    const char *test = irk_td_translate(importer, code, leaves);
    return test ? test : unknown;
}

static const char *translate_leaf(irk_importer *importer, const char *code) {
    code = without_parentheses(importer, code);
    bool is_negated = *code == '!' && !strpbrk(code, "=&|?");
    code = without_parentheses(importer, code + is_negated);
    projections path = peel_all(importer, &code);
    const char *test = project(importer, path, translate_test(importer, code));
    return is_negated ? wrap(importer, "not", test) : test;
}

/* NOLINTBEGIN(misc-no-recursion): the depth is limited. */
static const char *translate(irk_importer *importer, const json_t *predicate, uint32_t depth);

static const char *translate_child(irk_importer *importer, const json_t *predicate, size_t position,
                                   uint32_t depth) {
    const json_t *child = json_array_get(json_object_get(predicate, "children"), position);
    return translate(importer, irk_td_resolve(importer, child), depth + 1);
}

/* `test` is "and" or "or". Nested lists of the same test are flattened. */
static const char *translate_list(irk_importer *importer, const json_t *predicate, const char *test,
                                  uint32_t depth) {
    bool is_union = is_same(test, "or");
    const char *list = "";
    const char *previous = anything;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(predicate, "children")); i++) {
        const char *item = translate_child(importer, predicate, i, depth);
        if (is_union && (is_same(item, anything) || is_same(item, unknown))) {
            return item;
        }
        bool is_repeated = is_same(item, previous);
        previous = item;
        if (is_same(item, anything) || is_repeated) {
            continue;
        }
        const char *captures[IRK_MAX_CAPTURES];
        bool is_nested = irk_td_match(importer, item, is_union ? "or(*)" : "and(*)", captures);
        list = irk_td_join(importer, list, ",", is_nested ? captures[0] : item);
        count += is_nested ? 2 : 1;
    }
    return count > 1 ? irk_td_format(importer, "%s(%s)", test, list) : list;
}

/* A loop or a lambda in C++ around a predicate whose `$_self` is renamed to its variable. */
static const char *translate_binding(irk_importer *importer, const json_t *predicate, uint32_t depth) {
    static const irk_td_rewrite bindings[] = {
        {"[](TypeelementType){return%;}(cast<@>($_self).getElementType())", "element"},
        {"all_of(cast<ArrayAttr>($_self),[&](Attributeattr){returnattr&&(%);})", "each"},
        {0},
    };
    const char *code = irk_td_format(importer, "%s%%%s", irk_td_code(importer, predicate, "prefix"),
                                     irk_td_code(importer, predicate, "suffix"));
    const char *test = irk_td_translate(importer, code, bindings);
    const json_t *renaming =
        irk_td_resolve(importer, json_array_get(json_object_get(predicate, "children"), 0));
    if (!test || !irk_td_is(renaming, "SubstLeaves")) {
        return unknown;
    }
    return wrap(importer, test, translate_child(importer, renaming, 0, depth));
}

static const char *translate_substitution(irk_importer *importer, const json_t *predicate, uint32_t depth) {
    const char *subject = irk_td_code(importer, predicate, "replacement");
    projections path = peel_all(importer, &subject);
    if (!is_same(irk_td_text(predicate, "pattern"), "$_self") || !is_same(subject, "$_self")) {
        return unknown;
    }
    return project(importer, path, translate_child(importer, predicate, 0, depth + (uint32_t)path.count));
}

static const char *translate(irk_importer *importer, const json_t *predicate, uint32_t depth) {
    const char *kind = irk_td_text(json_object_get(predicate, "kind"), "def");
    if (depth >= MAX_DEPTH) {
        return unknown;
    }
    if (irk_td_is(predicate, "CPred")) {
        return translate_leaf(importer, irk_td_code(importer, predicate, "predExpr"));
    }
    if (is_same(kind, "PredCombinerAnd") || is_same(kind, "PredCombinerOr")) {
        return translate_list(importer, predicate, is_same(kind, "PredCombinerOr") ? "or" : "and", depth);
    }
    if (is_same(kind, "PredCombinerNot")) {
        return wrap(importer, "not", translate_child(importer, predicate, 0, depth));
    }
    if (is_same(kind, "PredCombinerSubstLeaves")) {
        return translate_substitution(importer, predicate, depth);
    }
    return is_same(kind, "PredCombinerConcat") ? translate_binding(importer, predicate, depth) : unknown;
}
/* NOLINTEND(misc-no-recursion) */

/* The name of the nearest named constraint that has the same predicate, or NULL. */
static const char *name_of(irk_importer *importer, const json_t *constraint) {
    const json_t *predicate = irk_td_record(importer, constraint, "predicate");
    for (uint32_t depth = 0; depth < MAX_DEPTH && constraint; depth++) {
        const char *name = irk_td_text(constraint, "!name");
        if (irk_td_record(importer, constraint, "predicate") != predicate) {
            break;
        }
        if (isupper((unsigned char)*name)) {
            return name;
        }
        const json_t *base = irk_td_record(importer, constraint, "baseType");
        constraint = base ? base : irk_td_record(importer, constraint, "baseAttr");
    }
    return NULL;
}

/* FNV-1a: the name of a rule must not change between versions of irkit. */
static uint32_t stable_hash(const char *text) {
    uint32_t hash = 2166136261U;
    for (const char *next = text; *next; next++) {
        hash = (hash ^ (uint8_t)*next) * 16777619U;
    }
    return hash;
}

const char *irk_import_rule(irk_importer *importer, const json_t *constraint) {
    const char *rule = translate(importer, irk_td_record(importer, constraint, "predicate"), 0);
    if (is_same(rule, anything) || is_same(rule, unknown)) {
        return NULL;
    }
    const char *name = name_of(importer, constraint);
    if (!name && strlen(rule) <= LONGEST_INLINE_RULE) {
        return rule;
    }
    name = name ? name : irk_td_format(importer, "_%08x", stable_hash(rule));
    const char *text = irk_td_format(importer, " %s\n", rule);
    const char *earlier = irk_td_text(importer->output[IRK_IMPORTED_RULES], name);
    if (*earlier && !is_same(earlier, text)) {
        return rule;
    }
    irk_td_set(importer, importer->output[IRK_IMPORTED_RULES], name, text);
    return name;
}
