// Small commands that follow each other in a graph, and run as one launch; see joined_source.h.
#pragma once

#include "runtime/graph/joinable.h"
#include "runtime/stream/stream.h"

namespace cocl::runtime {

// The launches of one object must follow each other.
class JoinedRun {
 public:
  // Joins as many of the first commands as fit in one kernel, and returns their number. Does nothing more if those are
  // fewer than `leastSteps`. The commands must pass mayBeJoined.
  size_t prepare(std::span<const Command* const> commands, size_t leastSteps, Context& context);

  // Returns false, and does nothing, if the commands must run one by one this time.
  bool launch(Stream& stream);

  // Whether they should always do so: the driver has refused the kernel, or its steps take longer than launches, so
  // that they lose more by sharing a build than they gain.
  [[nodiscard]] bool hasFailed() const { return hasFailed_; }

 private:
  struct Kernel;
  static std::shared_ptr<Kernel> kernelFor(Device& device, const KernelSource& source);
  void judge();

  std::shared_ptr<Kernel> kernel_;
  std::vector<uint32_t> table_;
  LaunchBuffers::Growing buffer_;
  const Device* device_ = nullptr;  // that holds `buffer_`
  JoinedLayout layout_{};
  size_t steps_ = 0;
  size_t groups_ = 0;
  size_t groupItems_ = 0;
  bool followsStoredPointers_ = false;
  uint64_t launches_ = 0;
  cl::Event sample_;
  bool hasFailed_ = false;
};

}  // namespace cocl::runtime
