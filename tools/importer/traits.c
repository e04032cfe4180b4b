/* Imports the traits and interfaces of an op. */
#include "tools/importer/importer.h"

enum {
    MAX_TRAIT_DEPTH = 8,
};

/* The traits that passes and the writer go by. */
static const irk_td_rewrite lasting_traits[] = {
    {"IsIsolatedFromAbove", "isolated"},
    {"IsTerminator", "terminator"},
    {"NoTerminator", "no-terminator"},
    {"SingleBlock", "single-block"},
    {"SingleBlockImplicitTerminator<*", "single-block"},
    {"HasOnlyGraphRegion", "graph-regions"},
    {"SymbolOpInterface", "symbol"},
    {"SymbolTable", "symbol-table"},
    {"IsCommutative", "commutative"},
    {"ConstantLike", "constant"},
    {"HasRecursiveMemoryEffects", "recursive-effects"},
    {"AlwaysSpeculatableImplTrait", "speculatable"},
    {"RecursivelySpeculatableImplTrait", "recursively-speculatable"},
    {"ReturnLike", "return-like"},
    {"FunctionOpInterface", "function"},
    {"CallOpInterface", "call"},
    {"LoopLikeOpInterface", "loop"},
    {"Elementwise", "elementwise"},
    {"*SameVariadicOperandSize", "same-variadic-operands"},
    {"*SameVariadicResultSize", "same-variadic-results"},
    {"TransformOpInterface", "transform"},
    {0},
};

static const irk_td_rewrite other_traits[] = {
    {"ConditionallySpeculatable", "conditionally-speculatable"},
    {"BranchOpInterface", "branch"},
    {"RegionBranchOpInterface", "region-branch"},
    {"CallableOpInterface", "callable"},
    {"SymbolUserOpInterface", "symbol-user"},
    {"CastOpInterface", "cast"},
    {"IsIdempotent", "idempotent"},
    {"IsInvolution", "involution"},
    {"InferTypeOpInterface", "infers-types"},
    {"NoRegionArguments", "no-region-arguments"},
    {"SameTypeOperands", "same-operand-types"},
    {"SameOperandsAndResultType", "same-types"},
    {"SameOperandsAndResultShape", "same-shapes"},
    {"SameOperandsAndResultElementType", "same-elements"},
    {"SameOperandsShape", "same-operand-shapes"},
    {"SameOperandsElementType", "same-operand-elements"},
    {"AffineScope", "affine-scope"},
    {"AutomaticAllocationScope", "allocation-scope"},
    {0},
};

/* The traits of one op. Words are the keys of JSON objects, so that they come out once and in order. */
typedef struct {
    irk_importer *importer;
    const json_t *op;
    irk_imported_traits result;
    json_t *lasting_words;
    json_t *other_words;
    json_t *interfaces;
} trait_walk;

const char *irk_import_effects(irk_importer *importer, const json_t *effects, const char *part) {
    static const irk_td_rewrite kinds[] = {
        {"MemoryEffects::Allocate", "allocate"},
        {"MemoryEffects::Free", "free"},
        {"MemoryEffects::Read", "read"},
        {"MemoryEffects::Write", "write"},
        {0},
    };
    const char *lines = "";
    for (size_t i = 0; i < json_array_size(effects); i++) {
        const json_t *effect = irk_td_resolve(importer, json_array_get(effects, i));
        const char *kind = irk_td_translate(importer, irk_td_code(importer, effect, "effect"), kinds);
        const char *resource = irk_td_code(importer, effect, "resource");
        resource =
            irk_td_replace(importer, irk_td_replace(importer, resource, "SideEffects::", ""), "Resource", "");
        if (kind) {
            lines = irk_td_format(
                importer, "%s effect %s%s%s\n", lines, kind, irk_td_field(importer, "on", part),
                irk_td_field(importer, "resource", strcmp(resource, "Default") ? resource : NULL));
        }
    }
    return lines;
}

/* The names of the ops that a list of C++ classes stands for; "" unless all are known. */
static const char *op_names_of(trait_walk *walk, const char *classes) {
    irk_importer *importer = walk->importer;
    const char *scope = irk_td_code(importer, walk->op, "cppNamespace");
    const char *names = "";
    for (irk_string rest = irk_string_of(classes); rest.size;) {
        irk_string item = irk_string_split(&rest, ',');
        const char *class_name = irk_td_format(importer, "%.*s", IRK_SPELL(item));
        const char *name =
            json_string_value(irk_td_find_class(importer, importer->op_names, class_name, scope));
        if (!name && strcmp(class_name, "ModuleOp") != 0) {
            return "";
        }
        names = irk_td_join(importer, names, ",", name ? name : "builtin.module");
    }
    return names;
}

static bool overrides(const json_t *trait, const char *method) {
    const json_t *methods = json_object_get(trait, "alwaysOverriddenMethods");
    for (size_t i = 0; i < json_array_size(methods); i++) {
        const char *name = json_string_value(json_array_get(methods, i));
        if (name && strcmp(name, method) == 0) {
            return true;
        }
    }
    return false;
}

/* Takes in the traits that say more than a word can. Returns false for any other. */
static bool add_structure(trait_walk *walk, const json_t *trait, const char *name) {
    irk_importer *importer = walk->importer;
    irk_imported_traits *result = &walk->result;
    const char *captures[IRK_MAX_CAPTURES];
    if (irk_td_match(importer, name, "HasParent<*>::Impl", captures)) {
        result->parents = op_names_of(walk, captures[0]);
    } else if (irk_td_match(importer, name, "SingleBlockImplicitTerminator<*>::Impl", captures)) {
        result->terminator = op_names_of(walk, captures[0]);
    } else if (strcmp(name, "AttrSizedOperandSegments") == 0) {
        result->has_operand_segments = true;
    } else if (strcmp(name, "AttrSizedResultSegments") == 0) {
        result->has_result_segments = true;
    } else if (strcmp(name, "MemoryEffectOpInterface") == 0) {
        const json_t *effects = json_object_get(trait, "effects");
        result->declares_effects = result->declares_effects || effects;
        result->codes_effects = result->codes_effects || !effects;
        const char *lines = irk_import_effects(importer, effects, NULL);
        result->effects = strstr(result->effects, lines) ? result->effects
                                                         : irk_td_join(importer, result->effects, "", lines);
    } else {
        return false;
    }
    return true;
}

static void add_native_trait(trait_walk *walk, const json_t *trait) {
    irk_importer *importer = walk->importer;
    const char *name = irk_td_replace(importer, irk_td_code(importer, trait, "trait"), "::Trait", "");
    const char *lasting = irk_td_translate(importer, name, lasting_traits);
    const char *other = irk_td_translate(importer, name, other_traits);
    bool is_structure = add_structure(walk, trait, name);
    walk->result.overrides_default_dialect |= overrides(trait, "getDefaultDialect");
    /* Without a word on it, any region of such an op may be a graph. */
    if (strcmp(name, "RegionKindInterface") == 0 &&
        !strstr(irk_td_text(walk->op, "extraClassDeclaration"), "SSACFG") &&
        !overrides(trait, "getRegionKind")) {
        lasting = "graph-regions";
    }
    if (lasting || other) {
        irk_td_set(importer, lasting ? walk->lasting_words : walk->other_words, lasting ? lasting : other,
                   "");
    } else if (!is_structure && *name && !strpbrk(name, "<,")) {
        irk_td_set(importer, walk->interfaces, irk_td_replace(importer, name, "OpTrait::", ""), "");
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
static void add_traits(trait_walk *walk, const json_t *traits, uint32_t depth) {
    irk_importer *importer = walk->importer;
    for (size_t i = 0; i < json_array_size(traits) && depth < MAX_TRAIT_DEPTH; i++) {
        const json_t *trait = irk_td_resolve(importer, json_array_get(traits, i));
        if (irk_td_is(trait, "TraitList")) {
            add_traits(walk, json_object_get(trait, "traits"), depth + 1);
        } else if (irk_td_is(trait, "PredOpTrait")) {
            const char *lines = irk_import_relation(importer, walk->op, trait);
            walk->result.relations = irk_td_join(importer, walk->result.relations, "", lines);
        } else {
            add_traits(walk, json_object_get(trait, "baseInterfaces"), depth + 1);
            add_native_trait(walk, trait);
        }
    }
}

static const char *finish_list(irk_importer *importer, json_t *words, const char *separator) {
    const char *list = "";
    const char **sorted = irk_td_sorted_keys(importer, words);
    for (size_t i = 0; sorted && sorted[i]; i++) {
        list = irk_td_join(importer, list, separator, sorted[i]);
    }
    json_decref(words);
    return list;
}

irk_imported_traits irk_import_traits(irk_importer *importer, const json_t *op) {
    trait_walk walk = {importer,
                       op,
                       {.relations = "", .effects = "", .parents = "", .terminator = ""},
                       json_object(),
                       json_object(),
                       json_object()};
    add_traits(&walk, json_object_get(op, "traits"), 0);
    if (strstr(irk_td_text(op, "extraClassDeclaration"), "verifyBody(")) {
        irk_td_set(importer, walk.other_words, "own-body-check", "");
    }
    if (json_object_get(walk.lasting_words, "speculatable") ||
        json_object_get(walk.lasting_words, "recursively-speculatable")) {
        json_object_del(walk.other_words, "conditionally-speculatable");
    }
    walk.result.lasting_words = finish_list(importer, walk.lasting_words, " ");
    walk.result.other_words = finish_list(importer, walk.other_words, " ");
    walk.result.interfaces = finish_list(importer, walk.interfaces, ",");
    return walk.result;
}
