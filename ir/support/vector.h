#include "irkit/vector.h"
