// Launching, as both APIs do it.
#pragma once

#include <span>

#include "runtime/stream/stream.h"

namespace cocl::runtime {

// What a launch's attributes ask for. The others are hints.
struct LaunchAttributes {
  bool isCooperative = false;
  std::vector<cudaEvent_t> events = {};  // recorded when the kernel has ended, which is as late as CUDA allows
};
// Throws for an attribute that cocl cannot honour.
LaunchAttributes readLaunchAttributes(std::span<const cudaLaunchAttribute> attributes);

void submitLaunch(Stream& stream, Launch launch, const LaunchAttributes& attributes);

}  // namespace cocl::runtime
