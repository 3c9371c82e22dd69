// Some drivers finish building a kernel on a thread of their own, when it is first launched in a given shape. Like any
// other build, that needs a DriverActivity, which here must last until the kernel starts.
#pragma once

#include <memory>

#include "runtime/device/device.h"
#include "runtime/support/process_state.h"

namespace cocl::runtime {

class FirstLaunch {
 public:
  // Construct it just before the kernel is enqueued.
  explicit FirstLaunch(const Device& device);

  // Waits for the kernel to start. If it is behind other work, which might be waiting for the caller, a background job
  // waits instead.
  void finish(cl::Event kernel);

 private:
  const bool startsAtOnce_;
  std::shared_ptr<DriverActivity> activity_;
};

}  // namespace cocl::runtime
