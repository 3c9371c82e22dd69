#pragma once

#include "translator/library/primitives.h"

namespace cocl {

// Leaves a record for the host to format. `items` has the layout of a C struct of the promoted arguments.
// Returns the number of items, as CUDA's printf does.
DEVICE int print(services::RecordKind kind, const char* format, const void* items);

}  // namespace cocl
