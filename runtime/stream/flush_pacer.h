// Flushes a queue for a driver with Quirks::drainsAtFlush. Work that finds the queue idle starts at once. What arrives
// while earlier work runs is flushed in one piece when that has ended, so the GPU drains once for a run of launches.
#pragma once

#include <memory>
#include <mutex>

#include "runtime/device/opencl.h"

namespace cocl::runtime {

class FlushPacer : public std::enable_shared_from_this<FlushPacer> {
 public:
  explicit FlushPacer(cl::Queue queue) : queue_(std::move(queue)) {}

  // Sees to it that all which is in the queue will run, without a further call.
  void flushSoon();

 private:
  void flushAfterRunningWork();

  const cl::Queue queue_;
  std::mutex mutex_;
  cl::Event running_;  // a marker at the end of the work that this has flushed
  bool isWaiting_ = false;
};

}  // namespace cocl::runtime
