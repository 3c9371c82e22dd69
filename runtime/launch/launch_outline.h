// What a kernel's code depends on in a launch. The cache remembers it under the kernel's name, which outlasts a new
// compilation of the program.
#pragma once

#include <vector>

#include "image/encoding.h"

namespace cocl::runtime {

struct LaunchOutline {
  image::Size block{};
  uint64_t sharedBytes = 0;
  bool guarded = false;
  bool operator==(const LaunchOutline&) const = default;
};

void fields(auto& io, image::Is<LaunchOutline> auto& r) {
  io(r.block[0], r.block[1], r.block[2], r.sharedBytes, r.guarded);
}

void rememberLaunch(const image::Kernel& kernel, const LaunchOutline& launch);

// The last few that the kernel's bounds allow. They may have been those of another kernel of its name.
std::vector<LaunchOutline> rememberedLaunches(const image::Kernel& kernel);

// For a kernel with none: the block of its bounds, or else that of `usual`.
LaunchOutline guessLaunch(const image::Kernel& kernel, const LaunchOutline& usual);

}  // namespace cocl::runtime
