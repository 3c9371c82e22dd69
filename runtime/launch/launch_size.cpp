#include "runtime/launch/launch_size.h"

#include <algorithm>
#include <cstring>

#include "runtime/memory/address_space.h"

namespace cocl::runtime {

bool isSmall(const Launch& launch, const image::KernelCode& code) {
  constexpr size_t kSourceBytesForThread = 4;
  constexpr size_t kAllocationForSourceByte = 128;
  const size_t mostThreads = code.source.size() / kSourceBytesForThread;
  const size_t largestAllocation = code.source.size() * kAllocationForSourceByte;
  const auto isLarge = [&](const image::Argument& argument) {
    if (argument.kind != image::ArgumentKind::Pointer) return false;
    Address address = 0;
    std::memcpy(&address, &launch.parameters[argument.offset], sizeof address);
    const AllocationRef allocation = addressSpace().find(address);
    return allocation && allocation->bytes > largestAllocation;
  };
  return volumeOf(launch.grid) <= mostThreads / volumeOf(launch.block) && std::ranges::none_of(code.arguments, isLarge);
}

}  // namespace cocl::runtime
