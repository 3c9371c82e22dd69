#include "runtime/stream/kernel_resources.h"

#include <algorithm>

#include "image/kernel_abi.h"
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

kernel_abi::DeviceTable tableOf(const Device& device) {
  kernel_abi::DeviceTable table{};
  table.attributes.fill(kernel_abi::DeviceTable::kNoAttribute);
#define COCL_ATTRIBUTE(runtime, driver, value) \
  std::get<value>(table.attributes) = attributeOf(device, cudaDevAttr##runtime);
#include <cocl/device_attributes.def>
  table.ordinal = device.ordinal();
  table.deviceCount = static_cast<int32_t>(devices().size());
  table.multiprocessors = table.attributes[cudaDevAttrMultiProcessorCount];
  table.warps = roundUp(table.attributes[cudaDevAttrMaxThreadsPerMultiProcessor], kWarpSize) / kWarpSize;
  table.blocks = table.attributes[cudaDevAttrMaxBlocksPerMultiprocessor];
  return table;
}

}  // namespace

const Block& KernelResources::heap(size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (!heap_) {
    kernel_abi::HeapHeader header{};
    header.bytes = roundUp(std::max<size_t>(bytes, 1), kAllocationAlignment);
    heap_ = createZeroedAfter(device_, header, header.bytes + kernel_abi::heapIndexBytes(header.bytes));
  }
  return *heap_;
}

void KernelResources::markHeapIndexStale(cl_command_queue queue) {
  const std::lock_guard lock(mutex_);
  staleness_ = std::max(staleness_ + 1, 1U);
  CL_ENQUEUE(clEnqueueFillBuffer, queue, heap_->buffer(), &staleness_, sizeof staleness_,
             heap_->bufferOffset() + offsetof(kernel_abi::HeapHeader, staleness), sizeof staleness_, 0, nullptr,
             nullptr);
}

bool KernelResources::hasHeap() const {
  const std::lock_guard lock(mutex_);
  return heap_ != nullptr;
}

const Block& KernelResources::deviceTable() {
  const std::lock_guard lock(mutex_);
  if (!deviceTable_) {
    const kernel_abi::DeviceTable table = tableOf(device_);
    deviceTable_ = createZeroedAfter(device_, table, table.bytes());
  }
  return *deviceTable_;
}

void KernelResources::reset() {
  const std::lock_guard lock(mutex_);
  heap_ = nullptr;
  deviceTable_ = nullptr;
}

}  // namespace cocl::runtime
