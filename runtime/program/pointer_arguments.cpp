#include "runtime/program/pointer_arguments.h"

#include <algorithm>
#include <cstring>

#include "runtime/memory/address_space.h"

namespace cocl::runtime {
namespace {

using image::ArgumentKind;

// Only a pointer to the start of an allocation is known to be used for that allocation: the program may have offset any
// other pointer out of the allocation that it is used for. A pointer just past the end of one allocation would look
// like the start of the next, which is why the heap leaves a gap between them.
bool startsAllocation(Address address) {
  // Each launch asks this of each pointer, and the answer holds until an allocation is removed.
  struct Start {
    Address address;
    uint64_t removals;
  };
  constexpr size_t kRemembered = 61;
  thread_local std::array<Start, kRemembered> starts{};
  const uint64_t removals = addressSpace().removals();
  Start& known = starts[address / kAllocationAlignment % kRemembered];
  if (known.address == address && known.removals == removals) return true;
  const AllocationRef allocation = addressSpace().find(address);
  if (!allocation || allocation->address != address || allocation->kind == MemoryKind::Pinned ||
      (allocation->origin != Origin::Malloc && allocation->origin != Origin::Pool) || addressSpace().find(address - 1))
    return false;
  known = {address, removals};
  return true;
}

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
  std::memcpy(&value, &launch.parameters[argument.offset],
              argument.kind == ArgumentKind::Pointer ? sizeof value : argument.size);
  return value;
}

bool hasSeparateMemory(const Launch& launch, const image::KernelCode& code) {
  if (code.has(image::kSubtractsAddresses)) return false;
  std::vector<Address> addresses;
  addresses.reserve(code.arguments.size());
  for (const image::Argument& argument : code.arguments) {
    const Address address = argument.kind == ArgumentKind::Pointer ? valueOf(argument, launch) : 0;
    if (address == 0) continue;
    if (!startsAllocation(address)) return false;
    addresses.push_back(address);
  }
  std::ranges::sort(addresses);
  uint64_t leastGap = UINT64_MAX;
  for (size_t index = 1; index < addresses.size(); ++index)
    leastGap = std::min(leastGap, addresses[index] - addresses[index - 1]);
  return leastGap != 0 && std::ranges::none_of(code.arguments, [&](const image::Argument& argument) {
           return argument.isInteger() && isDistanceBetween(addresses, leastGap, magnitudeOf(argument, launch));
         });
}

}  // namespace cocl::runtime
