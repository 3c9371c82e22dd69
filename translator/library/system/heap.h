#pragma once

#include "translator/library/primitives.h"

namespace cocl {

// Aligned to 16; null if there is no room.
DEVICE void* allocateFromHeap(uint64_t bytes);
DEVICE void returnToHeap(void* memory);

}  // namespace cocl
