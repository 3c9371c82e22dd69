// How a device's kernels reach an allocation.
#pragma once

#include "runtime/memory/address_space.h"
#include "runtime/memory/mirror.h"

namespace cocl::runtime {

struct View {
  View() = default;
  explicit View(const Slab& slab);
  explicit View(std::shared_ptr<Mirror> of);

  cl::Buffer buffer;  // without one, kernels get the bare address
  uint64_t serial = 0;
  Address bufferAddress = 0;  // the program's address for the buffer's first byte
  std::shared_ptr<Mirror> mirror;
};

// What was made for devices that could not reach a host allocation by themselves.
struct HostViews {
  std::mutex mutex;
  std::map<const Device*, View> byDevice;
};

// Null if every device reaches the allocation by itself.
std::shared_ptr<HostViews> viewsNeededBy(const Allocation& allocation);

// The first call for a device may make a mirror.
View viewOf(Device& device, const Allocation& allocation);

// Whether the host's copy of the allocation must be kept in step with a mirror that queued work uses.
bool hasMirrorInUse(const Allocation& allocation);

}  // namespace cocl::runtime
