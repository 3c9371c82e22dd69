#include "runtime/program/pointer_arguments.h"

#include <algorithm>
#include <cstring>

#include "runtime/memory/address_space.h"

namespace cocl::runtime {
namespace {

using image::ArgumentKind;

// Whether a kernel could add the number to one of the sorted addresses and come to another.
bool isDistanceBetween(std::span<const Address> addresses, uint64_t leastGap, uint64_t elements) {
  for (uint64_t elementBytes = kWidestElementBytes; elementBytes > 0 && elements * elementBytes >= leastGap;
       elementBytes /= 2) {
    const auto leadsToAnother = [&](Address from) {
      return std::ranges::binary_search(addresses, from + elements * elementBytes);
    };
    if (std::ranges::any_of(addresses, leadsToAnother)) return true;
  }
  return false;
}

uint64_t magnitudeOf(const image::Argument& argument, const Launch& launch) {
  const unsigned unusedBits = 64 - 8 * argument.size;
  const int64_t value = static_cast<int64_t>(valueOf(argument, launch) << unusedBits) >> unusedBits;
  return value < 0 ? -static_cast<uint64_t>(value) : value;
}

}  // namespace

uint64_t valueOf(const image::Argument& argument, const Launch& launch) {
  uint64_t value = 0;
  const char* bytes = &launch.parameters[argument.offset];
  // Each launch comes here for each argument, and a copy of a known size needs no call.
  if (argument.kind == ArgumentKind::Pointer) {
    std::memcpy(&value, bytes, sizeof value);
  } else if (argument.size == sizeof(uint32_t)) {
    std::memcpy(&value, bytes, sizeof(uint32_t));
  } else {
    std::memcpy(&value, bytes, argument.size);
  }
  return value;
}

// A pointer just past the end of one allocation would look like the start of the next, which is why the heap leaves a
// gap between them.
bool startsAllocation(Address address) {
  const AllocationRef allocation = addressSpace().find(address);
  return allocation && allocation->address == address && allocation->kind != MemoryKind::Pinned &&
         (allocation->origin == Origin::Malloc || allocation->origin == Origin::Pool) &&
         !addressSpace().find(address - 1);
}

bool SeparateMemoryTest::holdsFor(const Launch& launch, const image::KernelCode& code) {
  if (code.has(image::kSubtractsAddresses)) return false;
  if (const uint64_t removals = addressSpace().removals(); std::exchange(removals_, removals) != removals)
    known_.clear();
  pointers_.clear();
  uint64_t largestInteger = 0;
  for (const image::Argument& argument : code.arguments) {
    if (argument.kind == ArgumentKind::Pointer) pointers_.push_back(valueOf(argument, launch));
    if (argument.isInteger()) largestInteger = std::max(largestInteger, magnitudeOf(argument, launch));
  }
  const Pointers& pointers = describe();
  if (pointers.leastGap == 0) return false;
  return largestInteger < pointers.leastGap / kWidestElementBytes ||
         std::ranges::none_of(
             code.arguments,
             [&](const image::Argument& argument) {
               return argument.isInteger() &&
                      isDistanceBetween(pointers.sorted, pointers.leastGap, magnitudeOf(argument, launch));
             });
}

const SeparateMemoryTest::Pointers& SeparateMemoryTest::describe() {
  constexpr size_t kMostKnown = 256;
  if (const auto known = known_.find(pointers_); known != known_.end()) return known->second;
  if (known_.size() == kMostKnown) known_.clear();
  Pointers& pointers = known_[pointers_] = {.sorted = pointers_, .leastGap = UINT64_MAX};
  std::erase(pointers.sorted, 0);
  std::ranges::sort(pointers.sorted);
  for (size_t index = 1; index < pointers.sorted.size(); ++index)
    pointers.leastGap = std::min(pointers.leastGap, pointers.sorted[index] - pointers.sorted[index - 1]);
  if (!std::ranges::all_of(pointers.sorted, startsAllocation)) pointers.leastGap = 0;
  return pointers;
}

}  // namespace cocl::runtime
