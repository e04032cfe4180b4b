#include "passes/driver/pattern_set.h"
#include "passes/scalar/standard.h"

irk_status irk_canonicalize(irk_op root, const irk_rewrite_options *options) {
    irk_pattern_set set = {.has_canonicalizations = true};
    return irk_apply_patterns(root, &set, options);
}

/* mlir-opt spells "no limit" as -1. */
static uint32_t limit_of(int64_t number) {
    return number < 0 || number > UINT32_MAX ? UINT32_MAX : (uint32_t)number;
}

static irk_region_simplification simplification_of(const char *name) {
    if (!name || strcmp(name, "normal") == 0) {
        return IRK_SIMPLIFY_REGIONS;
    }
    return strcmp(name, "disabled") == 0 ? IRK_KEEP_REGIONS : IRK_SIMPLIFY_AND_MERGE;
}

static irk_status run(void *user, irk_op op, const irk_pass_arguments *arguments) {
    (void)user;
    int64_t iterations = irk_pass_number(arguments, "max-iterations", 10);
    int64_t rewrites = irk_pass_number(arguments, "max-num-rewrites", -1);
    irk_rewrite_options options = {
        .max_iterations = limit_of(iterations),
        .max_rewrites = rewrites < 0 ? 0 : limit_of(rewrites),
        .regions = simplification_of(irk_pass_text(arguments, "region-simplify")),
        .is_bottom_up = !irk_pass_number(arguments, "top-down", 1),
        .must_converge = irk_pass_number(arguments, "test-convergence", 0) != 0,
    };
    /* In the options 0 means the default, and here that nothing may be done. */
    return iterations && rewrites ? irk_canonicalize(op, &options) : IRK_OK;
}

static const irk_pass_option options[] = {
    {"max-iterations", IRK_OPTION_NUMBER, NULL},
    {"max-num-rewrites", IRK_OPTION_NUMBER, NULL},
    {"region-simplify", IRK_OPTION_TEXT, "disabled|normal|aggressive"},
    {"test-convergence", IRK_OPTION_FLAG, NULL},
    {"top-down", IRK_OPTION_FLAG, NULL},
    /* These take the names of MLIR's C++ classes, so only the empty list that it prints by default is
       accepted. */
    {"disable-patterns", IRK_OPTION_TEXT, ""},
    {"enable-patterns", IRK_OPTION_TEXT, ""},
    {0},
};

const irk_pass irk_canonicalize_pass = {.name = "canonicalize", .options = options, .run = run};
