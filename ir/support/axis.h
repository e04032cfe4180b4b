/* The line of versions along which a dialect changes: MLIR's releases, or versions of its own. A version is a
 * number below 64, so that a set of them is an irk_releases. On MLIR's axis that is the release, and on any
 * other the position in the list. */
#ifndef IRK_IR_SUPPORT_AXIS_H
#define IRK_IR_SUPPORT_AXIS_H

#include "ir/support/release.h"
#include "irkit/release.h"

enum {
    IRK_MAX_VERSIONS = 64,
    IRK_LONGEST_VERSION = 24,
    IRK_NO_VERSION = IRK_MAX_VERSIONS,
};

typedef struct {
    irk_releases known;
    irk_string prefix;       /* What stands before the version in a producer, such as "StableHLO_v". */
    const irk_string *names; /* Such as "1.9.0", from the oldest on. NULL on MLIR's axis. */
} irk_axis;

extern const irk_axis irk_mlir_axis;

static inline bool irk_axis_is_own(const irk_axis *axis) {
    return axis->names != NULL;
}

/* Orders two such names by as many numbers as `listed` has, so that 1.9.3 is 1.9. */
int irk_version_compare(irk_string name, irk_string listed);

/* The newest version of an own axis that is not newer than `name`, or IRK_NO_VERSION. */
uint32_t irk_axis_floor(const irk_axis *axis, irk_string name);

/* The same, but IRK_NO_VERSION also for a name past the last one, of which nothing is known. */
uint32_t irk_axis_locate(const irk_axis *axis, irk_string name);

/* The part of a producer that is its version on an own axis; empty if it states none. */
irk_string irk_axis_stated_in(const irk_axis *axis, irk_string producer);

/* "release 21" or "version 1.9.0" */
typedef struct {
    char text[sizeof "version " + IRK_LONGEST_VERSION];
} irk_version_title;

irk_version_title irk_axis_title(const irk_axis *axis, uint32_t version);

#endif
