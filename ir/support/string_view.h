#include "irkit/string_view.h"
