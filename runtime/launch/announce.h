// Once a program has missed the cache, it tells a helper of its first launches, and the helper builds the kernels that
// are likely to follow; see ahead/helper.h. The two share nothing but the cache, so no launch ever waits for it.
#pragma once

#include "runtime/launch/launch_outline.h"
#include "runtime/program/plan.h"

namespace cocl::runtime {

// Each is sent as a file in memory, whose descriptor fits into the socket however slow the helper is.
struct Announcement {
  uint64_t module = 0;  // tells modules apart
  std::string image;    // only in a module's first announcement
  std::string kernel;
  LaunchOutline launch;
  std::string device;  // its identity
  std::string target;  // only if kernels must not be built, but translated for this
};

void fields(auto& io, image::Is<Announcement> auto& r) {
  io(r.module, r.image, r.kernel, r.launch, r.device, r.target);
}

// Call it for the first launch of each build, without a lock.
void announceFirstLaunch(Device& device, const Launch& launch, const Conditions& conditions);

}  // namespace cocl::runtime
