// The word that tells a guarded kernel whether an earlier one has failed; see image::LaunchFacts::guarded.
#pragma once

#include "image/kernel_code.h"
#include "runtime/stream/stream.h"

namespace cocl::runtime {

struct GuardWord {
  const Block* block = nullptr;  // null if nothing before the launch may have faulted
  size_t offset = 0;
};

// Enqueues what it takes for one word to tell of all earlier faults. The caller holds the stream's launchMutex.
GuardWord prepareGuard(Stream& stream, const image::KernelCode& code);

}  // namespace cocl::runtime
