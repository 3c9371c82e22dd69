// Stream memory operations: writing a word of memory, and holding up a stream until a word has some value.
#pragma once

#include <cuda.h>

#include <span>

#include "runtime/stream/command.h"

namespace cocl::runtime {

// Only the driver API names this type of node.
inline constexpr auto kMemoryOperationsNode = static_cast<cudaGraphNodeType>(CU_GRAPH_NODE_TYPE_BATCH_MEM_OP);

using MemoryOperations = std::vector<CUstreamBatchMemOpParams>;

// Action::parameters holds the MemoryOperations.
Action makeMemoryOperations(std::span<const CUstreamBatchMemOpParams> operations);

}  // namespace cocl::runtime
