#include "runtime/execution/kernel_resources.h"

#include <algorithm>

#include "image/services.h"
#include "runtime/device/attributes.h"

namespace cocl::runtime {
namespace {

template <class Header>
std::shared_ptr<Block> createZeroedAfter(Device& device, const Header& header, size_t bytes) {
  auto block = allocateBlock(device, MemoryKind::Device, bytes);
  block->zero();
  block->write(0, &header, sizeof header);
  return block;
}

}  // namespace

const Block& KernelResources::heap(image::ArgumentKind kind, size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (!heap_) {
    services::HeapHeader header{};
    header.bytes = roundUp(std::max<size_t>(bytes, 1), kAllocationAlignment);
    heap_ = createZeroedAfter(device_, header, header.bytes + services::heapIndexBytes(header.bytes));
  }
  if (kind == image::ArgumentKind::UnindexedHeap && !heapHasUnindexedUsers_) {
    const uint32_t yes = 1;
    heap_->write(offsetof(services::HeapHeader, hasUnindexedUsers), &yes, sizeof yes);
    heapHasUnindexedUsers_ = true;
  }
  return *heap_;
}

bool KernelResources::hasHeap() const {
  const std::lock_guard lock(mutex_);
  return heap_ != nullptr;
}

const Block& KernelResources::warpSlots() {
  const std::lock_guard lock(mutex_);
  if (!warpSlots_) {
    const auto ask = [&](cudaDeviceAttr attribute) { return static_cast<uint32_t>(attributeOf(device_, attribute)); };
    const services::WarpSlots header{
        .multiprocessors = ask(cudaDevAttrMultiProcessorCount),
        .warps = static_cast<uint32_t>(roundUp(ask(cudaDevAttrMaxThreadsPerMultiProcessor), kWarpSize) / kWarpSize),
        .blocks = ask(cudaDevAttrMaxBlocksPerMultiprocessor)};
    warpSlots_ = createZeroedAfter(device_, header, sizeof header + header.words() * sizeof(uint32_t));
  }
  return *warpSlots_;
}

void KernelResources::reset() {
  const std::lock_guard lock(mutex_);
  heap_ = nullptr;
  heapHasUnindexedUsers_ = false;
  warpSlots_ = nullptr;
}

}  // namespace cocl::runtime
