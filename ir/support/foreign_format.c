#include "ir/support/foreign_format.h"

#include "irkit/memory.h"
#include "irkit/string_view.h"

const char *irk_foreign_format(irk_string data) {
    static const struct {
        const char *start;
        const char *description;
    } formats[] = {
        {"\x1F\x8B", "compressed with gzip; unpack it with `gzip -d`"},
        {"\xFD\x37zXZ", "compressed with xz; unpack it with `xz -d`"},
        {"BZh", "compressed with bzip2; unpack it with `bzip2 -d`"},
        {"\x04\x22\x4D\x18", "compressed with LZ4; unpack it with `lz4 -d`"},
        {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it with `zstd -d`"},
        {"PK\x03\x04", "a zip archive; unpack it with `unzip`"},
        {"version https://git-lfs.", "a Git LFS pointer; fetch its content with `git lfs pull`"},
        {"BC\xC0\xDE", "LLVM bitcode, not MLIR"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(formats); i++) {
        if (irk_string_starts_with(data, formats[i].start)) {
            return formats[i].description;
        }
    }
    return NULL;
}
