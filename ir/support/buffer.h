#include "irkit/buffer.h"
