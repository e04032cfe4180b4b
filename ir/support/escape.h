#include "irkit/escape.h"
