// Where a thread is in its block.
#pragma once

#include "translator/library/primitives.h"

namespace cocl {

DEVICE uint32_t localId(uint32_t dimension) PURE_BUILTIN(LocalId, u32);
DEVICE uint32_t localSize(uint32_t dimension) PURE_BUILTIN(LocalSize, u32);
DEVICE uint32_t groupId(uint32_t dimension) PURE_BUILTIN(GroupId, u32);
DEVICE uint32_t groupCount(uint32_t dimension) PURE_BUILTIN(GroupCount, u32);
DEVICE void workGroupBarrier() EFFECT_BUILTIN(Barrier, void);

DEVICE inline uint32_t threadRank() { return (((localId(2) * localSize(1)) + localId(1)) * localSize(0)) + localId(0); }
DEVICE inline uint32_t blockRank() {
  return (((groupId(2) * groupCount(1)) + groupId(1)) * groupCount(0)) + groupId(0);
}
DEVICE inline uint32_t threadsInBlock() { return localSize(0) * localSize(1) * localSize(2); }

}  // namespace cocl
