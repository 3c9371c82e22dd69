// A second OpenCL context, for a build that would hold up the queues of the device's own. It takes device memory, so it
// is made only where there is plenty, and gives way to the program's allocations.
#pragma once

#include "runtime/device/device.h"

namespace cocl::runtime {

class BuildContext {
 public:
  explicit BuildContext(Device& device);

  // Null if there was no room for it.
  [[nodiscard]] cl_context get() const { return context_.get(); }

  // For one who has just reserved memory. If little is left, this waits until no such context holds any.
  static void awaitRoom(Device& device);

 private:
  std::unique_lock<std::mutex> lock_;
  cl::Context context_;
};

}  // namespace cocl::runtime
