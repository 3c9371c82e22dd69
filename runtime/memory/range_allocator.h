// Best-fit allocation of address ranges. It never touches the memory, and is not thread-safe.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "runtime/support/bytes.h"

namespace cocl::runtime {

class RangeAllocator {
 public:
  struct Range {
    Address address;
    size_t bytes;
    Address arena;  // ranges of different arenas never merge, even when they touch
  };

  // Adds a new or freed range. Returns the free range that it has become part of.
  Range add(Range range);
  std::optional<Range> take(size_t bytes);
  // Withdraws a whole free range, as `add` returned it.
  void remove(const Range& range);

 private:
  std::map<Address, Range> byAddress_;
  std::set<std::pair<size_t, Address>> bySize_;
};

}  // namespace cocl::runtime
