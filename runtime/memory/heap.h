// Blocks of memory, carved from slabs so that most allocations never reach the driver.
#pragma once

#include <memory>

#include "runtime/memory/slab.h"

namespace cocl::runtime {

class Heap;

// Goes back to its heap when destroyed, so no queued work may still use it then.
class Block {
 public:
  Block(Heap& heap, std::shared_ptr<Slab> slab, Address address, size_t bytes)
      : heap_(heap), slab_(std::move(slab)), address_(address), bytes_(bytes) {}
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block();

  [[nodiscard]] Slab& slab() const { return *slab_; }
  [[nodiscard]] Address address() const { return address_; }
  [[nodiscard]] size_t bytes() const { return bytes_; }
  [[nodiscard]] cl_mem buffer() const { return slab_->buffer.get(); }
  [[nodiscard]] size_t bufferOffset() const { return address_ - slab_->bufferAddress; }

  // These block until they are done, and are not ordered with the work of any stream.
  void zero() const;
  void write(size_t offset, const void* from, size_t count) const;
  void read(size_t offset, void* to, size_t count) const;

 private:
  Heap& heap_;
  std::shared_ptr<Slab> slab_;
  Address address_;
  size_t bytes_;
};

// `bytes` is not zero.
std::shared_ptr<Block> allocateBlock(Device& device, MemoryKind kind, size_t bytes);

// Device memory in pages that the caller has mapped, for a device that shares the host's memory.
std::shared_ptr<Block> blockOfPages(Device& device, Address address, size_t bytes);

// Gives the device's empty slabs back to the driver.
void trimHeaps(Device& device);

// What could still be allocated, were this process alone on the device.
size_t freeBytes(Device& device);

}  // namespace cocl::runtime
