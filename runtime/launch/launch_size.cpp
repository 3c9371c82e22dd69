#include "runtime/launch/launch_size.h"

#include <algorithm>
#include <cstring>

#include "runtime/memory/address_space.h"

namespace cocl::runtime {

bool isSmall(const Launch& launch, const image::KernelCode& code) {
  constexpr size_t kMostThreads = 32768;
  constexpr size_t kLargestAllocation = 32 * kMiB;
  const auto isLarge = [&](const image::Argument& argument) {
    if (argument.kind != image::ArgumentKind::Pointer) return false;
    Address address = 0;
    std::memcpy(&address, &launch.parameters[argument.offset], sizeof address);
    const AllocationRef allocation = addressSpace().find(address);
    return allocation && allocation->bytes > kLargestAllocation;
  };
  return volumeOf(launch.grid) <= kMostThreads / volumeOf(launch.block) &&
         std::ranges::none_of(code.arguments, isLarge);
}

}  // namespace cocl::runtime
