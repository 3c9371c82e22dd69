// How NVIDIA's multiprocessors share their registers out among blocks.
#pragma once

#include <cstddef>

namespace cocl::runtime {

// The most registers that each thread may use if this many blocks are to be resident on one multiprocessor.
int registersForBlocks(size_t blockThreads, size_t blocks);

// If the kernel's registers leave room for only a few threads, and a slightly lower limit would fit one more block,
// returns that limit. Otherwise returns 0.
int tighterRegisterLimit(size_t blockThreads, int registers);

}  // namespace cocl::runtime
