// A view is the OpenCL buffer through which one device's kernels reach an allocation: its slab's own buffer, a buffer
// that wraps the host's pages, or a mirror.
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

// The views of one host allocation, made on demand for the devices that cannot reach it directly.
struct HostViews {
  std::mutex mutex;
  std::map<const Device*, View> byDevice;
};

// Null if every device reaches the allocation by itself.
std::shared_ptr<HostViews> viewsNeededBy(const Allocation& allocation);

// The first call for a device may make a mirror.
View viewOf(Device& device, const Allocation& allocation);

// Whether queued work uses a mirror of the allocation, so that the host's bytes may be out of date.
bool hasMirrorInUse(const Allocation& allocation);

}  // namespace cocl::runtime
