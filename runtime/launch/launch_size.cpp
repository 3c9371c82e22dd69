#include "runtime/launch/launch_size.h"

#include <algorithm>

#include "runtime/memory/address_space.h"
#include "runtime/program/pointer_arguments.h"

namespace cocl::runtime {

bool isSmall(const Launch& launch, const image::KernelCode& code) {
  constexpr size_t kSourceBytesForThread = 4;
  constexpr size_t kAllocationForSourceByte = 128;
  const size_t mostThreads = code.source.size() / kSourceBytesForThread;
  const size_t largestAllocation = code.source.size() * kAllocationForSourceByte;
  const auto isLarge = [&](const image::Argument& argument) {
    if (argument.kind != image::ArgumentKind::Pointer) return false;
    const AllocationRef allocation = addressSpace().find(valueOf(argument, launch));
    return allocation && allocation->bytes > largestAllocation;
  };
  return volumeOf(launch.grid) <= mostThreads / volumeOf(launch.block) && std::ranges::none_of(code.arguments, isLarge);
}

}  // namespace cocl::runtime
