// Stream-ordered allocation. A freed block waits in its pool until its stream has passed the free, and meanwhile only
// that stream may have it again.
#pragma once

#include <list>

#include "runtime/stream/context.h"

namespace cocl::runtime {

class Pool : public std::enable_shared_from_this<Pool> {
 public:
  Pool(Device& owner, size_t maxBytes) : device(owner), maxBytes_(maxBytes) {}

  Device& device;
  const uintptr_t serial = newSerial();

  Address allocate(Stream& stream, size_t bytes);
  // Takes back memory from any of the device's pools, or from cudaMalloc.
  void free(Stream& stream, const AllocationRef& allocation);
  // Gives back blocks that no stream still uses, while more than this is reserved.
  void trimTo(size_t bytes);

  // `value` is an int for the reuse policies, and else a uint64_t.
  void setAttribute(cudaMemPoolAttr attribute, const void* value);
  void getAttribute(cudaMemPoolAttr attribute, void* value);

  // Only kept to be read back, since a device that can be given access has it anyway.
  void setAccess(const Device& user, cudaMemAccessFlags flags);
  cudaMemAccessFlags accessOf(const Device& user);

  // Trims each pool of the device to its release threshold, or to nothing. It is called after each wait.
  static void releaseIdle(const Device& device, bool everything = false);

 private:
  struct Idle {
    std::shared_ptr<Block> block;
    uint64_t stream;
    Mark freed;
  };
  std::shared_ptr<Block> reuse(const Stream& stream, size_t bytes);
  [[nodiscard]] size_t reserved() const { return used_ + idleBytes_; }

  const size_t maxBytes_;  // 0 for no limit
  std::atomic<size_t> used_{0};
  std::atomic<uint64_t> releaseThreshold_{0};
  std::mutex mutex_;
  std::list<Idle> idle_;
  size_t idleBytes_ = 0;
  size_t usedHigh_ = 0;
  size_t reservedHigh_ = 0;
  std::array<int, 3> reusePolicies_{1, 1, 1};
  std::map<const Device*, cudaMemAccessFlags> access_;
};

}  // namespace cocl::runtime
