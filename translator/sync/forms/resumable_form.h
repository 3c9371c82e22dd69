#pragma once

#include "translator/ir/device_library.h"

namespace cocl {

// Replaces all of the kernel's calls to __cocl_sync, wherever its threads are when they make them.
void makeResumable(Function& kernel, const DeviceLibrary& library);

}  // namespace cocl
