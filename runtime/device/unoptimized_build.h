// On a driver that takes seconds to optimise a long kernel, small launches first run it without optimisation, which
// builds several times sooner. Once they have taken a part of the time that the driver would need, the kernel is built
// again, and the cache notes that for later runs. Both builds compute the same.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <span>

#include "runtime/device/device.h"

namespace cocl::runtime {

struct KernelSource;

KernelSource withoutOptimization(KernelSource source);

class UnoptimizedBuild : public std::enable_shared_from_this<UnoptimizedBuild> {
 public:
  // Null if the source should be optimised at once.
  static std::shared_ptr<UnoptimizedBuild> startFor(const Device& device, const KernelSource& source);
  // Call it when a source is built with optimisation, so that later runs find that build.
  static void noteOptimized(const Device& device, const KernelSource& source);

  UnoptimizedBuild(std::string noteKey, std::chrono::nanoseconds allowance)
      : noteKey_(std::move(noteKey)), allowance_(allowance) {}

  void noteLaunch(std::span<const cl::Event> batches);
  // Waits for the earlier launches, but no longer than they may take.
  [[nodiscard]] bool hasTimeLeft() const;

 private:
  void noteEnd(cl_event batch);

  const std::string noteKey_;
  const std::chrono::nanoseconds allowance_;
  std::atomic<int64_t> nanosecondsSpent_{0};
  std::atomic<size_t> running_{0};
};

}  // namespace cocl::runtime
