#include "runtime/graph/chain.h"

#include <optional>

#include "image/reach.h"
#include "runtime/memory/address_space.h"
#include "runtime/program/plan.h"
#include "runtime/program/pointer_arguments.h"

namespace cocl::runtime {
namespace {

using image::ArgumentKind;
using image::Reach;
using Range = Chain::Range;

// A barrier stands between the steps of a chain, which must not be taken for one of a part's own.
bool hasIndependentThreads(const image::KernelCode& part) {
  return part.has(image::kMayRestrict) && !part.has(image::kHidesAddresses);
}

std::optional<Range> rangeOf(Address address, const Reach& reach, size_t threads) {
  switch (reach.kind) {
    case Reach::Kind::Start:
      return reach.writes ? std::nullopt : std::optional(Range{address, address + reach.bytes, 0, false});
    case Reach::Kind::Own: return Range{address, address + threads * reach.bytes, reach.bytes, reach.writes};
    case Reach::Kind::Strided: {
      const AllocationRef allocation = startsAllocation(address) ? addressSpace().find(address) : nullptr;
      if (!allocation) return std::nullopt;
      return Range{address, address + allocation->bytes, reach.bytes, reach.writes};
    }
    default: return std::nullopt;
  }
}

std::optional<std::vector<Range>> rangesOf(const Launch& launch, const image::KernelCode& part) {
  const size_t threads = volumeOf(launch.grid) * volumeOf(launch.block);
  if (!hasIndependentThreads(part) || part.takes(ArgumentKind::WritableData) || threads > Reach::kMostThreads ||
      threads != size_t{launch.grid.x} * launch.block.x)
    return std::nullopt;
  std::vector<Range> ranges;
  for (const image::Argument& argument : part.arguments) {
    if (argument.kind != ArgumentKind::Pointer) continue;
    const std::optional<Range> range = rangeOf(valueOf(argument, launch), Reach::unpack(argument.size), threads);
    if (!range) return std::nullopt;
    ranges.push_back(*range);
  }
  return ranges;
}

bool needOrder(const Range& first, const Range& second) {
  const bool haveSameOwners = first.begin == second.begin && first.elementBytes == second.elementBytes;
  return (first.isWritten || second.isWritten) && first.begin < second.end && second.begin < first.end &&
         !haveSameOwners;
}

}  // namespace

bool isElementwise(const Launch& launch, const image::KernelCode& part) { return rangesOf(launch, part).has_value(); }

bool Chain::extend(const Launch* launch, const image::KernelCode* part, size_t blocks) {
  const size_t threads = launch != nullptr ? volumeOf(launch->block) : 0;
  const auto ranges = launch != nullptr && blocks > 1 ? rangesOf(*launch, *part) : std::nullopt;
  const bool fits = blocks > 1 ? ranges.has_value() : part == nullptr || hasIndependentThreads(*part);
  const auto conflicts = [&](const Range& range) {
    return std::ranges::any_of(ranges_, [&](const Range& earlier) { return needOrder(earlier, range); });
  };
  const bool follows = isOpen_ && fits && blocks == blocks_ &&
                       (!ranges || (threads == threads_ && std::ranges::none_of(*ranges, conflicts)));
  if (!follows) ranges_.clear();
  isOpen_ = fits;
  blocks_ = blocks;
  threads_ = threads;
  for (const Range& range : ranges.value_or(std::vector<Range>())) {
    if (std::ranges::count(ranges_, range) == 0) ranges_.push_back(range);
  }
  return follows;
}

}  // namespace cocl::runtime
