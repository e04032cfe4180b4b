/* On a large module, a quarter of the time would go into faulting the heap in one small page after another.
 * So the heap gets one stretch of huge pages, which costs nothing until it is used, and all threads allocate
 * from it. */
#include "tools/cli/tool.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    LEAST_INPUT_SIZE = 1 << 20,
    BYTES_PER_INPUT_BYTE = 48,
    LARGEST_STRETCH = 1 << 30,
    HUGE_PAGE_SIZE = 2 << 20,
    DEFAULT_MAPPING_COUNT = 65536,
    /* Blocks past this size still get mappings of their own, which can grow without being copied. */
    MAPPED_BLOCK_SIZE = 4 << 20,
    PAGE_SIZE = 4096,
    /* About what the definitions of a few dialects and a small module take. */
    FIRST_STRETCH_SIZE = 256 << 10,
};

#ifdef __GLIBC__
/* A small job is over too soon for huge pages, but one call gets it the pages that it will need. */
static void prepare_for_small_job(void) {
    mallopt(M_TRIM_THRESHOLD, MAPPED_BLOCK_SIZE);
    mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK_SIZE);
    void *stretch = aligned_alloc(PAGE_SIZE, FIRST_STRETCH_SIZE);
    if (stretch) {
        madvise(stretch, FIRST_STRETCH_SIZE, MADV_POPULATE_WRITE);
    }
    free(stretch);
}
#endif

void irk_prepare_heap(size_t input_size) {
#ifdef __GLIBC__
    static atomic_flag has_run = ATOMIC_FLAG_INIT;
    bool is_first = !atomic_flag_test_and_set(&has_run);
    if (input_size < LEAST_INPUT_SIZE) {
        if (is_first) {
            prepare_for_small_job();
        }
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

void irk_tool_finish_module(const irk_tool *tool, irk_module *module) {
    static irk_module *volatile left; /* So that a leak checker finds it. */
    bool is_large = false;
    for (uint32_t i = 0; i < tool->inputs.count; i++) {
        is_large |= tool->inputs.items[i].bytes.size >= LEAST_INPUT_SIZE;
    }
    if (is_large && tool->operands.count == 1 && !left) {
        left = module;
    } else {
        irk_module_destroy(module);
    }
}
