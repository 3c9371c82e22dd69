// A second OpenCL context, for background builds on a driver that stalls a context's queues while it builds in it. The
// context takes device memory, so it is made only if there is plenty, and an allocation of the program that leaves
// little waits for it to be released.
#pragma once

#include "runtime/device/device.h"

namespace cocl::runtime {

class BuildContext {
 public:
  explicit BuildContext(Device& device);

  // Null if there was no room for it.
  [[nodiscard]] cl_context get() const { return context_.get(); }

  // Call after reserving device memory. If little is left, it waits until no build context holds any.
  static void awaitRoom(Device& device);

 private:
  std::unique_lock<std::mutex> lock_;
  cl::Context context_;
};

}  // namespace cocl::runtime
