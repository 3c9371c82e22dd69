#pragma once

#include "translator/ir/device_library.h"

namespace cocl {

// Makes each thread of the kernel a whole warp, whose threadIdx is that of its first lane. Only the waits for the block
// are left. Returns the reason, having changed nothing, unless the lanes of a warp provably reach each wait together.
const char* loopOverLanes(Function& kernel, const DeviceLibrary& library);

}  // namespace cocl
