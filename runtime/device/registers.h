// How NVIDIA's multiprocessors share their registers out among blocks.
#pragma once

#include <cstddef>

namespace cocl::runtime {

// The most registers for each thread with which so many blocks are resident.
int registersForBlocks(size_t blockThreads, size_t blocks);

// For a kernel of which few threads are resident: a slightly lower limit that lets one more block in. Else 0.
int tighterRegisterLimit(size_t blockThreads, int registers);

}  // namespace cocl::runtime
