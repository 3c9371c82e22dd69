#include "runtime/memory/address_space.h"

#include <vector>

namespace cocl::runtime {

bool AddressSpace::tryAdd(AllocationRef allocation) {
  const Address address = allocation->address;
  const std::lock_guard lock(mutex_);
  const auto next = allocations_.lower_bound(address);
  if (next != allocations_.end() && allocation->holds(next->first, 1)) return false;
  if (next != allocations_.begin() && std::prev(next)->second->holds(address, 1)) return false;
  allocations_.emplace_hint(next, address, std::move(allocation));
  return true;
}

void AddressSpace::add(AllocationRef allocation) {
  if (!tryAdd(std::move(allocation))) {
    fail(cudaErrorNotSupported, "two devices use the same addresses; select one of them with COCL_DEVICE");
  }
}

bool AddressSpace::remove(const AllocationRef& allocation) {
  const std::lock_guard lock(mutex_);
  const auto found = allocations_.find(allocation->address);
  if (found == allocations_.end() || found->second != allocation) return false;
  allocations_.erase(found);
  ++removals_;
  return true;
}

void AddressSpace::removeAllOf(const Context& context) {
  std::vector<AllocationRef> removed;  // released after the lock is
  const std::lock_guard lock(mutex_);
  for (const auto& [address, allocation] : allocations_) {
    if (allocation->context == &context) removed.push_back(allocation);
  }
  for (const AllocationRef& allocation : removed) allocations_.erase(allocation->address);
  ++removals_;
}

AllocationRef AddressSpace::findNear(Address address) const {
  const std::shared_lock lock(mutex_);
  const auto next = allocations_.upper_bound(address);
  if (next == allocations_.begin()) return nullptr;
  const AllocationRef& candidate = std::prev(next)->second;
  return candidate->holds(address, 0) ? candidate : nullptr;
}

AllocationRef AddressSpace::find(Address address) const {
  AllocationRef near = findNear(address);
  return near && near->holds(address, 1) ? near : nullptr;
}

}  // namespace cocl::runtime
