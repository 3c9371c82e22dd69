// The one table of every allocation that the program can name, on any device and on the host.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <shared_mutex>

#include "runtime/memory/allocation_notes.h"
#include "runtime/memory/heap.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {

class Context;
class Pool;
struct HostViews;

// Which call made an allocation, and so which call may free it.
enum class Origin : uint8_t { Malloc, HostAlloc, Registered, Pool, Graph, Mapped, Runtime };

struct Allocation {
  Address address = 0;
  size_t bytes = 0;
  MemoryKind kind = MemoryKind::Device;
  Origin origin = Origin::Malloc;
  Context* context = nullptr;
  unsigned flags = 0;
  std::shared_ptr<Block> block;  // none for registered memory
  Pool* pool = nullptr;
  std::shared_ptr<HostViews> views = nullptr;  // set when it enters the table
  std::shared_ptr<AllocationNotes> notes = std::make_shared<AllocationNotes>();

  // The slab if copies must reach this memory through its OpenCL buffer, or null if they use a host pointer.
  [[nodiscard]] Slab* bufferSlab() const {
    return block && block->buffer() != nullptr && !block->slab().sharedInPlace ? &block->slab() : nullptr;
  }
  [[nodiscard]] bool holds(Address first, size_t count) const {
    return first >= address && first - address <= bytes && count <= bytes - (first - address);
  }
};

using AllocationRef = std::shared_ptr<const Allocation>;

class AddressSpace {
 public:
  // Returns false, and does nothing, if the range overlaps one in the table.
  bool tryAdd(std::shared_ptr<Allocation> allocation);
  void add(std::shared_ptr<Allocation> allocation);
  // Returns false if it was not in the table.
  bool remove(const AllocationRef& allocation);
  // Removes the device memory that starts within the range and adds these, with no moment at which neither is there.
  void replaceWithin(Address begin, size_t bytes, const std::vector<AllocationRef>& replacements);
  void removeAllOf(const Context& context);

  // The allocation that holds the address, or null.
  AllocationRef find(Address address) const;
  // The same, but also takes the address just past an allocation's end.
  AllocationRef findNear(Address address) const;
  // The allocation that holds the address, or else the nearest one. Null only if the table is empty.
  AllocationRef findNearest(Address address) const;
  // The allocations of host memory that some device can reach only through a view; see host_views.h.
  [[nodiscard]] std::vector<AllocationRef> withViews() const;
  [[nodiscard]] bool hasViews() const { return hasViews_; }
  [[nodiscard]] bool hasManagedMemory() const { return managedCount_ > 0; }
  // Counts removals, so that a caller can keep the result of a look-up for as long as this is unchanged.
  [[nodiscard]] uint64_t removals() const { return removals_; }

 private:
  void erase(Address address);

  std::atomic<uint64_t> removals_{0};
  mutable std::shared_mutex mutex_;
  std::map<Address, AllocationRef> allocations_;
  std::map<Address, AllocationRef> withViews_;
  std::atomic<bool> hasViews_{false};
  std::atomic<size_t> managedCount_{0};
};

inline AddressSpace& addressSpace() { return immortal<AddressSpace>(); }

}  // namespace cocl::runtime
