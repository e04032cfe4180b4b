#include "irkit/tasks.h"
