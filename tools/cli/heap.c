/* On a large module, a quarter of the time would go into faulting the heap in one small page after another.
 * So the heap gets one stretch of huge pages, which costs nothing until it is used, and all threads allocate
 * from it. */
#include "tools/cli/tool.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    LEAST_INPUT_SIZE = 1 << 20,
    BYTES_PER_INPUT_BYTE = 12,
    LARGEST_STRETCH = 1 << 30,
    HUGE_PAGE_SIZE = 2 << 20,
    DEFAULT_MAPPING_COUNT = 65536,
    /* Blocks past this size still get mappings of their own, which can grow without being copied. */
    MAPPED_BLOCK_SIZE = 4 << 20,
};

void irk_prepare_heap(size_t input_size) {
#ifdef __GLIBC__
    if (input_size < LEAST_INPUT_SIZE) {
        return;
    }
    size_t size = IRK_MIN(input_size, (size_t)LARGEST_STRETCH / BYTES_PER_INPUT_BYTE) * BYTES_PER_INPUT_BYTE;
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK_SIZE);
    mallopt(M_MMAP_MAX, 0);
    void *stretch = aligned_alloc(HUGE_PAGE_SIZE, size - size % HUGE_PAGE_SIZE);
    mallopt(M_MMAP_MAX, DEFAULT_MAPPING_COUNT);
    if (stretch) {
        madvise(stretch, size - size % HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    }
    free(stretch);
#else
    (void)input_size;
#endif
}
