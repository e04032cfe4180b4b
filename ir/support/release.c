#include "ir/support/release.h"

#include "irkit/string_view.h"

#include <ctype.h>

/* The N of a producer "MLIR<N>.<minor>...", or 0. */
static uint32_t major_version(irk_string producer) {
    if (!irk_string_starts_with(producer, "MLIR")) {
        return 0;
    }
    irk_string rest = irk_string_drop(producer, strlen("MLIR"));
    irk_string digits = irk_string_split(&rest, '.');
    uint32_t major = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!isdigit((unsigned char)digits.data[i]) || i >= 3) {
            return 0;
        }
        major = 10 * major + (uint32_t)(digits.data[i] - '0');
    }
    return major;
}

/* The known releases nearest to `major` from below and from above. */
static irk_releases neighbours_of(uint32_t major) {
    irk_releases below = 0;
    for (uint32_t release = IRK_OLDEST_RELEASE; release <= IRK_UPCOMING_RELEASE; release++) {
        if (irk_release_is_known(release)) {
            if (release >= major) {
                return below | IRK_RELEASE(release);
            }
            below = IRK_RELEASE(release);
        }
    }
    return below;
}

irk_provenance irk_provenance_of(irk_string producer, uint32_t format) {
    uint32_t major = major_version(producer);
    /* A development build of release N lies anywhere between N - 1 and N. */
    bool is_snapshot = irk_string_contains(producer, IRK_LITERAL("git"));
    if (irk_release_is_known(major) && !is_snapshot) {
        /* The upcoming release may still change, so only what irkit wrote for it is sure to fit its rows. */
        bool is_sure = major != IRK_UPCOMING_RELEASE || irk_string_contains(producer, IRK_LITERAL(" irkit"));
        return (irk_provenance){.exact = is_sure ? major : 0, .candidates = IRK_RELEASE(major)};
    }
    irk_releases candidates = major ? neighbours_of(major) : IRK_KNOWN_RELEASES;
    if (format > 0 && candidates != IRK_RELEASE(IRK_OLDEST_RELEASE)) {
        candidates &= ~IRK_RELEASE(IRK_OLDEST_RELEASE); /* It writes format 0 only. */
    }
    return (irk_provenance){.candidates = candidates};
}

bool irk_provenance_choose(irk_provenance *provenance, uint32_t release) {
    if (release == IRK_INTERIM_RELEASE && irk_may_be_interim(provenance->candidates)) {
        *provenance = (irk_provenance){.candidates = IRK_AROUND_INTERIM};
        return true;
    }
    if (!irk_release_is_known(release) || !(provenance->candidates & IRK_RELEASE(release))) {
        return false;
    }
    *provenance = (irk_provenance){.exact = release, .candidates = IRK_RELEASE(release)};
    return true;
}

void irk_spell_releases(irk_releases releases, irk_buffer *out) {
    for (irk_releases left = releases; left; left &= left - 1) {
        const char *separator = left & (left - 1) ? ", " : " or ";
        irk_buffer_format(out, "%s%u", left == releases ? "" : separator, irk_oldest_of(left));
    }
}
