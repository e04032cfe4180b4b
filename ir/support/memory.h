#include "ir/support/compiler.h"
#include "irkit/memory.h"
