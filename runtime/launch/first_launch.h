// Some drivers finish building a kernel only when it is first launched in some shape, on a thread of their own. That is
// a driver's activity like any build, and lasts until the kernel starts.
#pragma once

#include <memory>

#include "runtime/device/device.h"
#include "runtime/support/process_state.h"

namespace cocl::runtime {

class FirstLaunch {
 public:
  // Just before the kernel is enqueued.
  explicit FirstLaunch(const Device& device);

  // Waits for the kernel to start, unless it is behind other work, which might be waiting for the caller.
  void finish(cl::Event kernel);

 private:
  const bool startsAtOnce_;
  std::shared_ptr<DriverActivity> activity_;
};

}  // namespace cocl::runtime
