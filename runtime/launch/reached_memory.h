// The memory that a launch can reach.
#pragma once

#include "runtime/stream/mirrored_memory.h"

namespace cocl::runtime {

// The allocations that the kernel's arguments point to, and its module's variables.
std::vector<AllocationRef> allocationsGivenTo(const Launch& launch, Context& context);
bool followsStoredPointers(const Launch& launch);

// The mirrors of those allocations, or all mirrors if the kernel follows stored pointers.
MirroredMemory mirrorsReachedBy(const Launch& launch, Stream& stream);

}  // namespace cocl::runtime
