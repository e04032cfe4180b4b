/* MLIR releases and bytecode formats. */
#ifndef IRK_IR_SUPPORT_RELEASE_H
#define IRK_IR_SUPPORT_RELEASE_H

#include "irkit/buffer.h"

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
    /* It lies between two known releases. Each of its ops is as in one of them, or has a row of its own. */
    IRK_INTERIM_RELEASE = 18,
    /* The newest one that is known in full. Hooks, passes and text with no stated release follow it. */
    IRK_NEWEST_RELEASE = 22,
    /* It is known from a development build, and for some dialects only. */
    IRK_UPCOMING_RELEASE = 23,
};

/* A set of releases: bit N stands for release N. */
typedef uint64_t irk_releases;

#define IRK_RELEASE(number) ((irk_releases)1 << (unsigned)(number))

#define IRK_ALL_RELEASES UINT64_MAX

/* The releases that have definitions. */
#define IRK_KNOWN_RELEASES                                                                                   \
    (IRK_RELEASE(16) | IRK_RELEASE(17) | IRK_RELEASE(19) | IRK_RELEASE(20) | IRK_RELEASE(21) |               \
     IRK_RELEASE(22) | IRK_RELEASE(23))
#define IRK_KNOWN_RELEASE_NAMES "16, 17, 19, 20, 21, 22 and 23"

#define IRK_AROUND_INTERIM (IRK_RELEASE(IRK_INTERIM_RELEASE - 1) | IRK_RELEASE(IRK_INTERIM_RELEASE + 1))

static inline bool irk_release_is_known(uint32_t release) {
    return release <= IRK_UPCOMING_RELEASE && (IRK_KNOWN_RELEASES & IRK_RELEASE(release));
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
} irk_provenance;

/* Whether a file with these candidates may be of the interim release. */
static inline bool irk_may_be_interim(irk_releases candidates) {
    return (candidates & IRK_AROUND_INTERIM) == IRK_AROUND_INTERIM;
}

/* The newest candidate; but the upcoming release only if the producer points to it. */
static inline uint32_t irk_likely_of(irk_releases candidates) {
    bool is_recent = irk_oldest_of(candidates) >= IRK_NEWEST_RELEASE;
    return irk_newest_of(is_recent ? candidates : candidates & ~IRK_RELEASE(IRK_UPCOMING_RELEASE));
}

/* What irkit calls itself in a file that it has made for a release. */
#define IRK_PRODUCER_FORMAT "MLIR%u.0.0 irkit"

/* Tells a file's release from its producer and format. */
irk_provenance irk_provenance_of(irk_string producer, uint32_t format);

/* Narrows it to a release that the user states. False if it is not among those that were open. */
bool irk_provenance_choose(irk_provenance *provenance, uint32_t release);

/* Appends "19", "17 or 19", "16, 17 or 19" and so on. */
void irk_spell_releases(irk_releases releases, irk_buffer *out);

#endif
