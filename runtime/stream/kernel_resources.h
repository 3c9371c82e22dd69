// Memory that all kernels of a context share: the heap of malloc, and the table of their device. See
// image/kernel_abi.h. Each is made when the first kernel needs it.
#pragma once

#include <memory>
#include <mutex>

#include "runtime/memory/heap.h"

namespace cocl::runtime {

class KernelResources {
 public:
  explicit KernelResources(Device& device) : device_(device) {}

  // Only the first call's `bytes` counts.
  const Block& heap(size_t bytes);
  // Call after enqueuing a kernel that takes an UnindexedHeap, which allocates without updating the heap's index.
  void markHeapIndexStale(cl_command_queue queue);
  [[nodiscard]] bool hasHeap() const;
  const Block& deviceTable();
  // No kernel may be running.
  void reset();

 private:
  Device& device_;
  mutable std::mutex mutex_;
  std::shared_ptr<Block> heap_;
  uint32_t staleness_ = 0;
  std::shared_ptr<Block> deviceTable_;
};

}  // namespace cocl::runtime
