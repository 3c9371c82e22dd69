// The special registers that say where a thread is.
#include "translator/library/system/thread_geometry.h"

namespace cocl {

#define THREE_REGISTERS(name, query)              \
  SPECIAL_REGISTER(name##X, #name ".x", query(0)) \
  SPECIAL_REGISTER(name##Y, #name ".y", query(1)) \
  SPECIAL_REGISTER(name##Z, #name ".z", query(2))

THREE_REGISTERS(tid, localId)
THREE_REGISTERS(ntid, localSize)
THREE_REGISTERS(ctaid, groupId)
THREE_REGISTERS(nctaid, groupCount)

namespace {

DEVICE uint32_t lane() { return __nvvm_read_ptx_sreg_laneid(); }

}  // namespace

SPECIAL_REGISTER(laneId, "laneid", threadRank() % kLanes)
SPECIAL_REGISTER(lanesInWarp, "warpsize", kLanes)
SPECIAL_REGISTER(ownLane, "lanemask.eq", 1U << lane())
SPECIAL_REGISTER(lanesBelow, "lanemask.lt", (1U << lane()) - 1)
SPECIAL_REGISTER(lanesUpTo, "lanemask.le", (2U << lane()) - 1)
SPECIAL_REGISTER(lanesAbove, "lanemask.gt", ~1U << lane())
SPECIAL_REGISTER(lanesFrom, "lanemask.ge", ~0U << lane())

}  // namespace cocl
