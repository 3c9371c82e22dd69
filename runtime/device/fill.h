#pragma once

#include "runtime/device/device.h"

namespace cocl::runtime {

// Fills part of a buffer with the bytes of `word`. If they are not all alike, the part must start and end where they
// repeat.
void enqueueFill(Device& device, cl_command_queue queue, cl_mem buffer, size_t offset, size_t bytes, uint32_t word);

}  // namespace cocl::runtime
