#pragma once

#include "translator/library/primitives.h"

extern "C" {
// The table, and the warp slots after it.
extern DEVICE cocl::kernel_abi::DeviceTable __cocl_device_table[];  // NOLINT(bugprone-dynamic-static-initializers)
}
