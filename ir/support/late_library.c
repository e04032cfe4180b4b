#include "ir/support/late_library.h"

#include <dlfcn.h>
#include <string.h>

const char *irk_late_library_load(const char *file, const char *const *names, void *pointers) {
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        return dlerror();
    }
    for (char *pointer = pointers; *names; names++, pointer += sizeof(void *)) {
        void *function = dlsym(library, *names);
        if (!function) {
            return dlerror();
        }
        memcpy(pointer, (const void *)&function, sizeof function);
    }
    return NULL;
}
