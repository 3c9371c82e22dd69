#include "runtime/memory/heap.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <map>

#include "runtime/device/fill.h"
#include "runtime/memory/range_allocator.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

// CUDA's granule, and the alignment of a sub-buffer on NVIDIA's driver
constexpr size_t kBlockGranule = 512;
constexpr size_t kSlabGranule = 2 * kMiB;
constexpr size_t kLargestSharedBlock = 34 * kMiB;
constexpr size_t kLargestSmallRequest = 2 * kMiB;
constexpr size_t kLeastThriftySlab = 24 * kMiB;  // rounding to kSlabGranule wastes under a tenth of this
constexpr size_t kAmpleSlab = 40 * kMiB;
constexpr size_t kIdleBytesKept = 64 * kMiB;

constexpr std::array kKinds{MemoryKind::Device, MemoryKind::Managed, MemoryKind::Pinned};

}  // namespace

class Heap {
 public:
  Heap(Device& device, MemoryKind kind) : device_(device), kind_(kind) {}

  // If memory `isShort`, a new slab is no larger than it must be.
  std::shared_ptr<Block> allocate(size_t wanted, bool isShort) {
    const bool exact = device_.capabilities().quirks.checksBufferBounds;
    // Leave a gap, so that a pointer just past a block's end is never taken for the next block's start.
    const size_t gap = kind_ == MemoryKind::Pinned || wanted == SIZE_MAX ? 0 : 1;
    const size_t bytes = exact ? wanted : roundUp(wanted + gap, kBlockGranule);
    if (exact || bytes > kLargestSharedBlock) {
      auto slab = createSlab(device_, kind_, bytes);
      return std::make_shared<Block>(*this, slab, slab->begin, bytes);
    }
    const std::lock_guard lock(mutex_);
    auto range = free_.take(bytes);
    if (!range) {
      grow(bytes, isShort);
      range = free_.take(bytes);
    }
    idle_.erase(range->arena);
    spareBytes_ -= bytes;
    return std::make_shared<Block>(*this, slabs_.at(range->arena), range->address, bytes);
  }

  void release(const Block& block) {
    const std::lock_guard lock(mutex_);
    const Slab& slab = block.slab();
    // The block had a slab to itself, which is freed with it.
    if (!slabs_.contains(slab.begin)) return;
    spareBytes_ += block.bytes();
    if (free_.add({block.address(), block.bytes(), slab.begin}).bytes < slab.bytes) return;
    idle_.insert(slab.begin);
    size_t idleBytes = 0;
    for (const Address begin : idle_) idleBytes += slabs_.at(begin)->bytes;
    if (idleBytes > kIdleBytesKept) drop(slab.begin);
  }

  void trim() {
    const std::lock_guard lock(mutex_);
    while (!idle_.empty()) drop(*idle_.begin());
  }

  [[nodiscard]] size_t spareBytes() const { return spareBytes_; }

 private:
  // The size of a new slab for blocks of `bytes`. Slabs double in size while the heap is small, so that few are needed.
  // To limit waste, a slab holds a whole number of such blocks, and the heap's unused bytes stay within a tenth of
  // those in use or within kIdleBytesKept, whichever is more.
  [[nodiscard]] size_t slabBytesFor(size_t bytes) const {
    const size_t allowed = std::max(kIdleBytesKept, (slabBytes_ - spareBytes_) / 10);
    const size_t room = std::clamp(allowed - std::min<size_t>(allowed, spareBytes_), kLeastThriftySlab, kAmpleSlab);
    const size_t most = std::clamp(slabBytes_, bytes > kLargestSmallRequest ? kLeastThriftySlab : bytes, room);
    return roundUp(std::max(most / bytes * bytes, roundUp(std::min(most, kLeastThriftySlab), bytes)), kSlabGranule);
  }

  void grow(size_t bytes, bool isShort) {
    const size_t least = roundUp(bytes, kSlabGranule);
    const size_t generous = slabBytesFor(bytes);
    const size_t room = device_.capabilities().globalBytes -
                        std::min<size_t>(device_.reservedBytes, device_.capabilities().globalBytes);
    auto slab = createSlab(device_, kind_, generous <= room / 2 && !isShort ? generous : least);
    free_.add({slab->begin, slab->bytes, slab->begin});
    slabBytes_ += slab->bytes;
    spareBytes_ += slab->bytes;
    slabs_.emplace(slab->begin, slab);
  }

  void drop(Address begin) {
    const size_t bytes = slabs_.at(begin)->bytes;
    free_.remove({begin, bytes, begin});
    slabBytes_ -= bytes;
    spareBytes_ -= bytes;
    idle_.erase(begin);
    slabs_.erase(begin);
  }

  Device& device_;
  const MemoryKind kind_;
  std::mutex mutex_;
  RangeAllocator free_;
  std::map<Address, std::shared_ptr<Slab>> slabs_;
  std::set<Address> idle_;
  size_t slabBytes_ = 0;
  std::atomic<size_t> spareBytes_{0};
};

namespace {

struct Heaps {
  Heaps() {
    for (const auto& device : devices()) {
      for (const MemoryKind kind : kKinds) all.emplace_back(*device, kind);
    }
  }
  std::deque<Heap> all;
};

Heap& heapOf(const Device& device, MemoryKind kind) {
  return immortal<Heaps>().all[device.ordinal() * kKinds.size() + static_cast<size_t>(kind)];
}

// Programs allocate until it fails to learn how much fits, so a message is printed only where cudaMemGetInfo shows
// room. The driver is asked first, since some give more than they promise.
std::string whyTooLarge(Device& device, size_t bytes) {
  const Capabilities& capabilities = device.capabilities();
  if (bytes < capabilities.largestBuffer || bytes > freeBytes(device) || capabilities.quirks.exceedsLargestBuffer ||
      capabilities.sharesHostMemory)
    return {};
  return text("the driver of ", capabilities.name, " gives one allocation less than ", capabilities.largestBuffer,
              " bytes, however much memory is free");
}

}  // namespace

Block::~Block() { heap_.release(*this); }

void Block::zero() const {
  if (slab_->hostCanAccess) {
    std::memset(pointerTo(address_), 0, bytes_);
    return;
  }
  cl_command_queue queue = slab_->device.utilityQueue();
  enqueueFill(slab_->device, queue, buffer(), bufferOffset(), bytes_, 0);
  CL_CALL(clFinish, queue);
}

void Block::write(size_t offset, const void* from, size_t count) const {
  if (count == 0) return;
  if (slab_->hostCanAccess) {
    std::memcpy(pointerTo(address_ + offset), from, count);
    return;
  }
  cl_command_queue queue = slab_->device.utilityQueue();
  CL_ENQUEUE(clEnqueueWriteBuffer, queue, buffer(), CL_FALSE, bufferOffset() + offset, count, from, 0, nullptr,
             nullptr);
  CL_CALL(clFinish, queue);
}

void Block::read(size_t offset, void* to, size_t count) const {
  if (count == 0) return;
  if (slab_->hostCanAccess) {
    std::memcpy(to, pointerTo(address_ + offset), count);
    return;
  }
  CL_ENQUEUE(clEnqueueReadBuffer, slab_->device.utilityQueue(), buffer(), CL_TRUE, bufferOffset() + offset, count, to,
             0, nullptr, nullptr);
}

std::shared_ptr<Block> allocateBlock(Device& device, MemoryKind kind, size_t bytes) {
  require(bytes <= SIZE_MAX / 2, cudaErrorMemoryAllocation);
  for (bool trimmed = false;; trimmed = true) {
    try {
      return heapOf(device, kind).allocate(bytes, trimmed);
    } catch (const Error& error) {
      if (error.code() != cudaErrorMemoryAllocation) throw;
      if (trimmed) fail(cudaErrorMemoryAllocation, whyTooLarge(device, bytes));
    }
    trimHeaps(device);
  }
}

std::shared_ptr<Block> blockOfPages(Device& device, Address address, size_t bytes) {
  const auto slab = std::make_shared<Slab>(device);
  slab->begin = slab->bufferAddress = address;
  slab->bytes = bytes;
  slab->hostCanAccess = true;
  slab->buffer = device.wrap(address, bytes);
  slab->sharedInPlace = !slab->buffer;
  return std::make_shared<Block>(heapOf(device, MemoryKind::Device), slab, address, bytes);
}

void trimHeaps(Device& device) {
  for (const MemoryKind kind : kKinds) heapOf(device, kind).trim();
}

size_t freeBytes(Device& device) {
  const size_t total = device.capabilities().globalBytes;
  const size_t reserved = std::min<size_t>(device.reservedBytes, total);
  return total - reserved + std::min(reserved, heapOf(device, MemoryKind::Device).spareBytes());
}

}  // namespace cocl::runtime
