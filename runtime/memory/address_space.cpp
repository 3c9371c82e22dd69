#include "runtime/memory/address_space.h"

#include <vector>

#include "runtime/memory/host_views.h"

namespace cocl::runtime {

bool AddressSpace::tryAdd(std::shared_ptr<Allocation> allocation) {
  allocation->views = viewsNeededBy(*allocation);
  const Address address = allocation->address;
  const std::lock_guard lock(mutex_);
  const auto next = allocations_.lower_bound(address);
  if (next != allocations_.end() && allocation->holds(next->first, 1)) return false;
  if (next != allocations_.begin() && std::prev(next)->second->holds(address, 1)) return false;
  if (allocation->views) {
    withViews_.emplace(address, allocation);
    hasViews_ = true;
  }
  if (allocation->kind == MemoryKind::Managed) ++managedCount_;
  allocations_.emplace_hint(next, address, std::move(allocation));
  return true;
}

void AddressSpace::add(std::shared_ptr<Allocation> allocation) {
  if (!tryAdd(std::move(allocation))) {
    fail(cudaErrorNotSupported, "two devices use the same addresses; select one of them with COCL_DEVICE");
  }
}

bool AddressSpace::remove(const AllocationRef& allocation) {
  const std::lock_guard lock(mutex_);
  const auto found = allocations_.find(allocation->address);
  if (found == allocations_.end() || found->second != allocation) return false;
  erase(allocation->address);
  return true;
}

void AddressSpace::erase(Address address) {
  if (allocations_.at(address)->kind == MemoryKind::Managed) --managedCount_;
  allocations_.erase(address);
  if (withViews_.erase(address) != 0) hasViews_ = !withViews_.empty();
  ++removals_;
}

void AddressSpace::replaceWithin(Address begin, size_t bytes, const std::vector<AllocationRef>& replacements) {
  std::vector<AllocationRef> removed;  // destroyed after the lock is released
  const std::lock_guard lock(mutex_);
  for (auto entry = allocations_.lower_bound(begin); entry != allocations_.lower_bound(begin + bytes); ++entry)
    removed.push_back(entry->second);
  for (const AllocationRef& allocation : removed) erase(allocation->address);
  for (const AllocationRef& allocation : replacements) allocations_.emplace(allocation->address, allocation);
}

void AddressSpace::removeAllOf(const Context& context) {
  std::vector<AllocationRef> removed;  // destroyed after the lock is released
  const std::lock_guard lock(mutex_);
  for (const auto& [address, allocation] : allocations_) {
    // Mapped memory belongs to no context.
    if (allocation->context == &context && allocation->origin != Origin::Mapped) removed.push_back(allocation);
  }
  for (const AllocationRef& allocation : removed) erase(allocation->address);
}

AllocationRef AddressSpace::findNear(Address address) const {
  const std::shared_lock lock(mutex_);
  const auto next = allocations_.upper_bound(address);
  if (next == allocations_.begin()) return nullptr;
  const AllocationRef& candidate = std::prev(next)->second;
  return candidate->holds(address, 0) ? candidate : nullptr;
}

AllocationRef AddressSpace::findNearest(Address address) const {
  const std::shared_lock lock(mutex_);
  const auto next = allocations_.upper_bound(address);
  if (next == allocations_.begin()) return next == allocations_.end() ? nullptr : next->second;
  const AllocationRef& before = std::prev(next)->second;
  const bool isNearer = next == allocations_.end() || before->holds(address, 0) ||
                        address - before->address - before->bytes < next->first - address;
  return isNearer ? before : next->second;
}

std::vector<AllocationRef> AddressSpace::withViews() const {
  const std::shared_lock lock(mutex_);
  std::vector<AllocationRef> all;
  all.reserve(withViews_.size());
  for (const auto& [address, allocation] : withViews_) all.push_back(allocation);
  return all;
}

AllocationRef AddressSpace::find(Address address) const {
  AllocationRef near = findNear(address);
  return near && near->holds(address, 1) ? near : nullptr;
}

}  // namespace cocl::runtime
