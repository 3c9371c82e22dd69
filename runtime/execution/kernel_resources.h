// Memory that all kernels of a context share: the heap of malloc, and the table of their device. See image/services.h.
// Each is made when the first kernel needs it.
#pragma once

#include <memory>
#include <mutex>

#include "image/image.h"
#include "runtime/memory/heap.h"

namespace cocl::runtime {

class KernelResources {
 public:
  explicit KernelResources(Device& device) : device_(device) {}

  // `kind` is that of the kernel's argument. Only the first call's `bytes` counts.
  const Block& heap(image::ArgumentKind kind, size_t bytes);
  [[nodiscard]] bool hasHeap() const;
  const Block& deviceTable();
  // No kernel may be running.
  void reset();

 private:
  Device& device_;
  mutable std::mutex mutex_;
  std::shared_ptr<Block> heap_;
  bool heapHasUnindexedUsers_ = false;
  std::shared_ptr<Block> deviceTable_;
};

}  // namespace cocl::runtime
