#pragma once

#include "translator/support/device_library.h"

namespace cocl {

// Makes one work-item run the whole block. The kernel holds all the waits, and none of them is a Suspend.
void loopOverThreads(Function& kernel, const DeviceLibrary& library);

}  // namespace cocl
