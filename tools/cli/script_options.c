#include "tools/cli/script_options.h"

#include "irkit/diagnostic.h"
#include "irkit/hooks.h"

#include <errno.h>
#include <stdlib.h>

irk_string irk_script_option(const char *options, const char *name) {
    irk_string found = {"", 0};
    for (irk_string rest = irk_string_of(options ? options : ""); rest.size;) {
        irk_string value = irk_string_split(&rest, ' ');
        if (irk_string_is(irk_string_split(&value, '='), name)) {
            found = value;
        }
    }
    return found;
}

irk_string irk_script_unknown_option(const char *options) {
    for (irk_string rest = irk_string_of(options ? options : ""); rest.size;) {
        irk_string value = irk_string_split(&rest, ' ');
        irk_string name = irk_string_split(&value, '=');
        if (name.size && !irk_string_is(name, "entry-point") &&
            !irk_string_is(name, "debug-payload-root-tag") &&
            !irk_string_is(name, "debug-bind-trailing-args") &&
            !irk_string_is(name, "disable-expensive-checks")) {
            return name;
        }
    }
    return (irk_string){"", 0};
}

static irk_status find_tagged(irk_string tag, irk_op *root) {
    irk_op outermost = *root;
    root->index = 0;
    IRK_WALK_POST_ORDER(op, outermost) {
        irk_attribute own = irk_op_attribute(op, "transform.target_tag");
        if (!irk_string_equal(irk_attribute_string(irk_op_module(op), own), tag)) {
            continue;
        }
        if (root->index) {
            return irk_op_error(op, IRK_FAILED, "repeats transform.target_tag = \"%.*s\"", IRK_SPELL(tag));
        }
        *root = op;
    }
    return root->index ? IRK_OK
                       : irk_op_error(outermost, IRK_FAILED,
                                      "holds no op with transform.target_tag = \"%.*s\"", IRK_SPELL(tag));
}

static irk_status add_integers(irk_module *module, irk_string numbers, irk_script_bindings *bindings) {
    while (numbers.size) {
        irk_string number = irk_string_split(&numbers, ';');
        char *end = NULL;
        errno = 0;
        int64_t value = strtoll(number.data, &end, 10);
        if (errno || !number.size || end != number.data + number.size) {
            return irk_error(irk_module_context(module), IRK_INVALID, (irk_place){0},
                             "debug-bind-trailing-args: '%.*s' is not an integer", IRK_SPELL(number));
        }
        irk_attribute param =
            irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), value);
        (void)irk_vector_push(irk_module_context(module), &bindings->items, (irk_payload){.param = param});
    }
    return irk_module_status(module);
}

/* `name` stands for the ops of that name, `^name` for their results and `#1;2` for integers. */
static irk_status add_items(irk_module *module, irk_string wanted, irk_script_bindings *bindings) {
    if (irk_string_starts_with(wanted, "#")) {
        return add_integers(module, irk_string_drop(wanted, 1), bindings);
    }
    bool wants_results = irk_string_starts_with(wanted, "^");
    IRK_WALK_POST_ORDER(op, bindings->root) {
        bool matches = irk_string_equal(irk_op_name(op), irk_string_drop(wanted, wants_results));
        for (uint32_t i = 0; matches && i < (wants_results ? irk_op_result_count(op) : 1); i++) {
            irk_payload item =
                wants_results ? (irk_payload){.value = irk_op_result(op, i)} : (irk_payload){.op = op};
            (void)irk_vector_push(irk_module_context(module), &bindings->items, item);
        }
    }
    return irk_module_status(module);
}

irk_status irk_script_bindings_find(irk_module *module, const char *options, irk_script_bindings *bindings) {
    irk_string tag = irk_script_option(options, "debug-payload-root-tag");
    bindings->root = irk_module_root(module);
    irk_status status = tag.size ? find_tagged(tag, &bindings->root) : IRK_OK;
    for (irk_string rest = irk_script_option(options, "debug-bind-trailing-args");
         rest.size && status == IRK_OK;) {
        uint32_t first = bindings->items.count;
        status = add_items(module, irk_string_split(&rest, ','), bindings);
        if (!irk_vector_push(irk_module_context(module), &bindings->arguments,
                             (irk_payload_list){NULL, bindings->items.count - first})) {
            return IRK_NO_MEMORY;
        }
    }
    /* The items have stopped moving only now. */
    for (uint32_t i = 0, first = 0; i < bindings->arguments.count && bindings->items.count; i++) {
        bindings->arguments.items[i].items = bindings->items.items + first;
        first += bindings->arguments.items[i].count;
    }
    return status;
}

void irk_script_bindings_free(irk_context *context, irk_script_bindings *bindings) {
    irk_vector_free(context, &bindings->arguments);
    irk_vector_free(context, &bindings->items);
}
