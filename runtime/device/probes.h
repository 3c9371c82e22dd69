// What only a small kernel can tell about a driver. The answers are cached, and most drivers need none.
#pragma once

#include "runtime/device/capabilities.h"

namespace cocl::runtime {

// Corrects what the device reports, and adds the trait `khronos-sub-groups` if they work.
Capabilities probed(Capabilities device);

}  // namespace cocl::runtime
