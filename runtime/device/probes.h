// What only a small kernel can tell about a driver. The answers are cached, and most drivers need none.
#pragma once

#include "runtime/device/capabilities.h"

namespace cocl::runtime {

// Corrects what the device reports, and adds the trait `khronos-sub-groups` if they work.
Capabilities probed(Capabilities device);

// Whether a kernel can have a local argument of this size.
bool givesLocalArgument(const Capabilities& device, size_t bytes);

}  // namespace cocl::runtime
