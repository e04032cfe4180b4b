/* A reproducer's pipeline is text such as `module(pass{key=value other="a b"})`. */
#include "bytecode/strip/paths.h"
#include "ir/support/characters.h"

/* The end of the value that starts at `at`: the first space or closing brace outside its own brackets and
 * quotes. */
static const char *value_end(const char *at, const char *end) {
    size_t depth = 0;
    for (char quote = 0; at < end; at++) {
        if (quote || *at == '"' || *at == '\'') {
            quote = (char)(quote == *at ? 0 : (quote ? quote : *at));
        } else if (!depth && (*at == ' ' || *at == '}')) {
            break;
        } else {
            depth += (size_t)(*at == '{') - (size_t)(*at == '}');
        }
    }
    return at;
}

static bool names_file(irk_string key, irk_string value) {
    bool is_called_so = false;
    while (key.size) {
        irk_string word = irk_string_split(&key, '-');
        is_called_so |=
            irk_name_list_has("dir,directory,file,filename,files,l,libs,path,paths,toolkit", word);
    }
    bool is_switch = irk_string_is(value, "true") || irk_string_is(value, "false");
    return (is_called_so && value.size && !is_switch) || memchr(value.data, '/', value.size) ||
           memchr(value.data, '\\', value.size);
}

static void copy_without_files(irk_string pipeline, irk_buffer *out) {
    const char *end = irk_string_end(pipeline);
    for (const char *at = pipeline.data; at < end;) {
        const char *next = at;
        while (next < end && irk_continues_suffix(*next)) {
            next++;
        }
        bool is_option = next > at && next < end && *next == '=';
        const char *behind = is_option ? value_end(next + 1, end) : IRK_MAX(next, at + 1);
        if (is_option && names_file(irk_between(at, next), irk_between(next + 1, behind))) {
            behind += behind < end && *behind == ' ';
        } else {
            irk_buffer_append_string(out, irk_between(at, behind));
        }
        at = behind;
    }
}

void irk_strip_reproducer(irk_module *module) {
    for (uint32_t i = 0; i < module->external_resources.count; i++) {
        irk_resource *resource = &module->external_resources.items[i];
        if (!irk_string_is(resource->group, "mlir_reproducer") || resource->kind != IRK_RESOURCE_STRING) {
            continue;
        }
        irk_buffer stripped = {.context = module->context};
        copy_without_files(resource->value, &stripped);
        if (stripped.size != resource->value.size) {
            resource->value = irk_module_keep_string(module, irk_buffer_string(&stripped));
            module->tables_changed = true;
        }
        irk_buffer_free(&stripped);
    }
}
