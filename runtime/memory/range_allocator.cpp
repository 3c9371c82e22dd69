#include "runtime/memory/range_allocator.h"

namespace cocl::runtime {

RangeAllocator::Range RangeAllocator::add(Range range) {
  if (const auto next = byAddress_.find(range.address + range.bytes);
      next != byAddress_.end() && next->second.arena == range.arena) {
    const Range after = next->second;
    remove(after);
    range.bytes += after.bytes;
  }
  if (const auto next = byAddress_.lower_bound(range.address); next != byAddress_.begin()) {
    const Range before = std::prev(next)->second;
    if (before.arena == range.arena && before.address + before.bytes == range.address) {
      remove(before);
      range = {before.address, before.bytes + range.bytes, range.arena};
    }
  }
  byAddress_.emplace(range.address, range);
  bySize_.emplace(range.bytes, range.address);
  return range;
}

std::optional<RangeAllocator::Range> RangeAllocator::take(size_t bytes) {
  const auto best = bySize_.lower_bound({bytes, 0});
  if (best == bySize_.end()) return std::nullopt;
  const Range found = byAddress_.at(best->second);
  remove(found);
  if (found.bytes > bytes) add({found.address + bytes, found.bytes - bytes, found.arena});
  return Range{found.address, bytes, found.arena};
}

void RangeAllocator::remove(const Range& range) {
  bySize_.erase({range.bytes, range.address});
  byAddress_.erase(range.address);
}

}  // namespace cocl::runtime
