/* A pass of one's own, which stores float weights in a quarter or a half of the space. Each large
 * `arith.constant` of floats, dense or a resource, becomes a resource of 8-bit integers and the ops that
 * scale it back. A weight that is not finite is an error.
 *
 *     cc quantize.c -lirkit -lm && ./a.out IN OUT 'quantize{min-elements=64},cse'
 *
 * With no arguments it quantizes a program of its own, and checks the result. */
#include <irkit/builder.h>
#include <irkit/constant.h>
#include <irkit/location.h>
#include <irkit/pass.h>
#include <irkit/resource.h>
#include <irkit/verify.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_MIN_ELEMENTS = 1024,
    LARGEST_LEVEL = 127,
};

/* Whether the op is a constant worth the change; if so, `*weights` views its data where it lies. */
static bool find_weights(irk_op op, int64_t min_elements, irk_tensor *weights) {
    irk_module *module = irk_op_module(op);
    if (!irk_op_is(op, "arith.constant") ||
        !irk_attribute_tensor(module, irk_op_attribute(op, "value"), weights)) {
        return false;
    }
    return irk_type_kind(module, weights->type) == IRK_TYPE_TENSOR &&
           irk_type_kind(module, irk_type_element(module, weights->type)) == IRK_TYPE_FLOAT &&
           weights->element_size > 1 && !weights->is_splat && weights->count &&
           (int64_t)weights->count >= min_elements;
}

/* The distance between two levels, as the weights' own type holds it. */
static irk_status find_scale(irk_op op, const irk_tensor *weights, double *scale) {
    irk_module *module = irk_op_module(op);
    double largest = 0;
    for (uint64_t i = 0; i < weights->count; i++) {
        double weight = irk_tensor_float(module, weights, i);
        if (!isfinite(weight)) {
            return irk_op_error(op, IRK_FAILED, "cannot be quantized: weight #%llu is not finite",
                                (unsigned long long)i);
        }
        largest = fmax(largest, fabs(weight));
    }
    irk_type element = irk_type_element(module, weights->type);
    *scale = irk_attribute_float(module, irk_float_attribute(module, element, largest / LARGEST_LEVEL));
    return IRK_OK;
}

/* Adds a resource that is named after the old one, if there was one. */
static uint32_t add_levels(irk_op op, irk_string levels) {
    irk_module *module = irk_op_module(op);
    irk_string old =
        irk_module_resource(module, irk_attribute_resource(module, irk_op_attribute(op, "value"))).key;
    old = old.size ? old : irk_string_of("weights");
    char key[128];
    (void)snprintf(key, sizeof key, "%.*s_i8", (int)old.size, old.data);
    return irk_resource_add(module, (irk_resource){.group = irk_string_of("builtin"),
                                                   .key = irk_string_of(key),
                                                   .kind = IRK_RESOURCE_BLOB,
                                                   .has_value = true,
                                                   .alignment = 1,
                                                   .value = levels});
}

static irk_value build_constant(const irk_builder *builder, irk_type type, irk_attribute value) {
    return irk_build_value(builder, "arith.constant",
                           (irk_op_parts){IRK_RESULTS(type), IRK_ATTRIBUTES(IRK_NAMED("value", value))});
}

/* A step that fails gives none to the next and fails the module, so the run of them needs one check. */
static irk_status replace_weights(irk_op op, irk_type type, irk_string levels, double scale) {
    irk_module *module = irk_op_module(op);
    irk_builder builder = irk_builder_before(op);
    builder.location = irk_name_location(module, irk_string_of("quantized"), builder.location);
    irk_type narrow = irk_type_with_element(module, type, irk_integer_type(module, 8, IRK_SIGNLESS));
    irk_value stored = build_constant(&builder, narrow,
                                      irk_dense_resource_attribute(module, narrow, add_levels(op, levels)));
    irk_value widened =
        irk_build_value(&builder, "arith.sitofp", (irk_op_parts){IRK_OPERANDS(stored), IRK_RESULTS(type)});
    irk_value factor = build_constant(&builder, type, irk_dense_floats_attribute(module, type, &scale, 1));
    irk_value scaled = irk_build_value(&builder, "arith.mulf",
                                       (irk_op_parts){IRK_OPERANDS(widened, factor), IRK_RESULTS(type)});
    irk_op_replace(op, &scaled, 1);
    return irk_module_status(module);
}

static irk_status quantize_weights(irk_op op, const irk_tensor *weights) {
    double scale = 0;
    irk_status status = find_scale(op, weights, &scale);
    if (status != IRK_OK || scale == 0) {
        return status; /* Weights that are too small for any scale stay as they are. */
    }
    signed char *levels = malloc(weights->count);
    if (!levels) {
        return irk_op_error(op, IRK_NO_MEMORY, "cannot be quantized: there is no memory");
    }
    for (uint64_t i = 0; i < weights->count; i++) {
        double level = round(irk_tensor_float(irk_op_module(op), weights, i) / scale);
        levels[i] = (signed char)fmax(-LARGEST_LEVEL, fmin(level, LARGEST_LEVEL));
    }
    status = replace_weights(op, weights->type, (irk_string){(const char *)levels, weights->count}, scale);
    free(levels);
    return status;
}

static irk_status run_quantize(void *user, irk_op root, const irk_pass_arguments *arguments) {
    (void)user;
    if (irk_op_parent(root).index) { /* A nested pipeline runs on threads, which must not add resources. */
        return irk_op_error(root, IRK_FAILED, "cannot be quantized apart from its module");
    }
    int64_t min_elements = irk_pass_number(arguments, "min-elements", DEFAULT_MIN_ELEMENTS);
    irk_status status = IRK_OK;
    for (irk_op op = root; op.index && status == IRK_OK;) {
        irk_op next = irk_walk_next_pre_order(op, root);
        irk_tensor weights;
        if (find_weights(op, min_elements, &weights)) {
            status = quantize_weights(op, &weights);
        }
        op = next;
    }
    return status;
}

static const irk_pass_option options[] = {{.name = "min-elements", .kind = IRK_OPTION_NUMBER}, {0}};
static const irk_pass quantize = {.name = "quantize", .options = options, .run = run_quantize};

static irk_status run_pipeline(irk_context *context, irk_string input, const char *name, const char *pipeline,
                               irk_module **module) {
    irk_status status = irk_module_read(context, input.data, input.size, name, 0, module);
    status = status == IRK_OK ? irk_verify_module(*module, 0) : status;
    status = status == IRK_OK ? irk_run_pipeline(irk_module_root(*module), pipeline) : status;
    return status == IRK_OK ? irk_verify_module(*module, IRK_VERIFY_ONLY_CHANGED) : status;
}

static bool check_sample(irk_context *context) {
    static const char sample[] = "%w = arith.constant dense<[0.5, -63.5, 10.2]> : tensor<3xf32>";
    irk_module *module = NULL;
    bool is_right =
        run_pipeline(context, irk_string_of(sample), "sample", "quantize{min-elements=3}", &module) == IRK_OK;
    if (is_right) {
        irk_string levels = irk_module_resource(module, 0).value;
        is_right = levels.size == 3 && memcmp(levels.data, (signed char[]){1, -127, 20}, 3) == 0;
    }
    irk_module_destroy(module);
    return is_right;
}

static void print_diagnostic(void *user, const irk_diagnostic *diagnostic) {
    (void)user;
    (void)fprintf(stderr, "%s:%u: %s\n", irk_diagnostic_file(diagnostic), irk_diagnostic_line(diagnostic),
                  irk_diagnostic_message(diagnostic));
}

static bool write_to_file(void *file, const void *data, size_t size) {
    return fwrite(data, 1, size, file) == size;
}

/* Only a canonical write drops the old weights. */
static bool write_file(irk_module *module, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return false;
    }
    irk_status status =
        irk_module_write(module, irk_module_format(module), IRK_WRITE_CANONICAL, write_to_file, file);
    return fclose(file) == 0 && status == IRK_OK;
}

static char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    long end = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *data = end >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)end + 1) : NULL;
    *size = data ? fread(data, 1, (size_t)end, file) : 0;
    if (file) {
        (void)fclose(file);
    }
    return data;
}

static bool quantize_file(irk_context *context, const char *input, const char *output, const char *pipeline) {
    size_t size = 0;
    char *data = read_file(input, &size);
    if (!data) {
        perror(input);
        return false;
    }
    irk_module *module = NULL;
    bool is_done = run_pipeline(context, (irk_string){data, size}, input, pipeline, &module) == IRK_OK &&
                   write_file(module, output);
    irk_module_destroy(module);
    free(data);
    return is_done;
}

int main(int count, char **words) {
    if (count == 2 || count > 4) {
        (void)fprintf(stderr, "usage: %s IN OUT [PIPELINE]\n", words[0]);
        return 2;
    }
    irk_context *context = irk_context_create(NULL, NULL);
    bool is_done = context && irk_context_add_pass(context, &quantize) == IRK_OK;
    if (is_done) {
        irk_context_set_handler(context, print_diagnostic, NULL);
        is_done = count < 3 ? check_sample(context)
                            : quantize_file(context, words[1], words[2], count > 3 ? words[3] : "quantize");
    }
    irk_context_destroy(context);
    return !is_done;
}
