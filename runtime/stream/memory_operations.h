// Stream memory operations: writing a word of memory, and holding up a stream until a word has some value.
#pragma once

#include <cuda.h>

#include <span>

#include "runtime/stream/command.h"

namespace cocl::runtime {

using MemoryOperations = std::vector<CUstreamBatchMemOpParams>;

// Action::parameters holds the MemoryOperations.
Action makeMemoryOperations(std::span<const CUstreamBatchMemOpParams> operations);

}  // namespace cocl::runtime
