/* MLIR releases and bytecode formats. */
#ifndef IRK_IR_SUPPORT_RELEASE_H
#define IRK_IR_SUPPORT_RELEASE_H

#include "irkit/context.h"

/* Each format is named for what it added. */
enum {
    IRK_FORMAT_DIALECT_VERSIONS = 1,
    IRK_FORMAT_LAZY_REGIONS = 2,
    IRK_FORMAT_USE_ORDERS = 3,
    IRK_FORMAT_ELIDED_LOCATIONS = 4,
    IRK_FORMAT_PROPERTIES = 5,
    IRK_FORMAT_NATIVE_SEGMENTS = 6,
    IRK_NEWEST_FORMAT = 6,
};

enum {
    IRK_OLDEST_RELEASE = 16,
    IRK_NEWEST_RELEASE = 22,
};

/* A set of releases: bit N stands for release N. */
typedef uint64_t irk_releases;

#define IRK_RELEASE(number) ((irk_releases)1 << (unsigned)(number))

#define IRK_ALL_RELEASES UINT64_MAX

/* The releases that have definitions. */
#define IRK_KNOWN_RELEASES                                                                                   \
    (IRK_RELEASE(16) | IRK_RELEASE(17) | IRK_RELEASE(19) | IRK_RELEASE(20) | IRK_RELEASE(21) |               \
     IRK_RELEASE(22))

static inline bool irk_release_is_known(uint32_t release) {
    return release <= IRK_NEWEST_RELEASE && (IRK_KNOWN_RELEASES & IRK_RELEASE(release));
}

/* The highest release of a set that is not empty. */
static inline uint32_t irk_newest_of(irk_releases releases) {
    return 63 - (uint32_t)__builtin_clzll(releases);
}

static inline uint32_t irk_oldest_of(irk_releases releases) {
    return (uint32_t)__builtin_ctzll(releases);
}

typedef struct {
    uint32_t exact;          /* 0 unless the release is named and known. */
    irk_releases candidates; /* The known releases whose definitions may apply. Never empty. */
    bool is_later; /* Of a release past the newest, whose builtin entries may have forms that the others lack.
                    */
} irk_provenance;

/* What irkit calls itself in a file that it has made for a release. */
#define IRK_PRODUCER_FORMAT "MLIR%u.0.0 irkit"

/* Tells a file's release from its producer and format. `stated`, unless 0, overrides the producer. */
irk_provenance irk_provenance_of(irk_string producer, uint32_t format, uint32_t stated);

#endif
