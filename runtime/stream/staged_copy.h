// Large copies between pageable memory and a device with memory of its own. They must pass through pinned memory, and
// drivers do that on one thread, which is slower than the bus. Here several threads do.
#pragma once

#include "runtime/device/device.h"

namespace cocl::runtime {

enum class Towards : uint8_t { Device, Host };

// Returns true once the copy is done. Returns false, having copied nothing, if the caller should let the driver copy.
bool copyInStages(Device& device, cl_command_queue queue, Towards towards, cl_mem buffer, size_t offset, char* host,
                  size_t bytes);

}  // namespace cocl::runtime
