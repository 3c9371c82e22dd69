#pragma once

#include "translator/ir/device_library.h"

namespace cocl {

// Makes one work-item run the whole block. The kernel holds all the waits, and none of them is a Suspend.
void loopOverThreads(Function& kernel, const DeviceLibrary& library);

// The same with a loop over warps around loops over lanes, for blocks whose x is a multiple of 32. Returns false, and
// the kernel is then of no use, unless each warp reaches its operations together and the block its barriers.
bool loopOverWarps(Function& kernel, const DeviceLibrary& library);

}  // namespace cocl
