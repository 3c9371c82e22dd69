// After a kernel faults, CUDA runs no later kernel, but OpenCL does. So a kernel that is launched while an earlier one
// may still fault first reads a guard word, and does nothing if that is set; see image::LaunchFacts::guarded.
#pragma once

#include "image/kernel_code.h"
#include "runtime/stream/stream.h"

namespace cocl::runtime {

struct GuardWord {
  const Block* block = nullptr;  // null if nothing before the launch may have faulted
  size_t offset = 0;
};

// Enqueues copies that gather all earlier faults in one word, and returns it. The caller holds the stream's
// launchMutex.
GuardWord prepareGuard(Stream& stream, const image::KernelCode& code);

}  // namespace cocl::runtime
