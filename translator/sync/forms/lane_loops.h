#pragma once

#include "translator/ir/device_library.h"

namespace cocl {

// Rewrites the kernel so that each of its threads runs a whole warp, and has the threadIdx of that warp's first lane.
// Only the block's barriers remain as sync points. Returns null on success. If the lanes of a warp may diverge at a
// sync point, it changes nothing and returns the reason.
const char* loopOverLanes(Function& kernel, const DeviceLibrary& library);

}  // namespace cocl
