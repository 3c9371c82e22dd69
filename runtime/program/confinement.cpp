#include "runtime/program/confinement.h"

#include <algorithm>

#include "runtime/memory/address_space.h"
#include "runtime/program/pointer_arguments.h"

namespace cocl::runtime {
namespace {

constexpr size_t kShortOffsetBytes = size_t{1} << 32;

// An atomic addition that the target has no safe instruction for is a loop over an exchange, with or without a
// comparison.
bool hasExchanges(const image::KernelCode& code) { return code.source.find("xchg(") != std::string::npos; }

bool isDistanceToAnotherBuffer(const Allocation& from, uint64_t elements) {
  for (uint64_t elementBytes = 1; elementBytes <= kWidestElementBytes; elementBytes *= 2) {
    const uint64_t bytes = elements * elementBytes;
    if (bytes < from.bytes) continue;
    const AllocationRef to = addressSpace().find(from.address + bytes);
    if (to && to->address == from.address + bytes && (!to->block || &to->block->slab() != &from.block->slab()))
      return true;
  }
  return false;
}

// Programs pass the difference of two pointers as a stride, to treat two allocations as one batch.
bool passesDistanceFrom(const Allocation& from, const Launch& launch, const image::KernelCode& code) {
  for (const image::Argument& argument : code.arguments) {
    if (!argument.isInteger() && argument.kind != image::ArgumentKind::Value) continue;
    for (image::Argument word{.offset = argument.offset, .size = sizeof(uint64_t)};
         word.offset + word.size <= argument.offset + argument.size; word.offset += word.size) {
      if (isDistanceToAnotherBuffer(from, valueOf(word, launch))) return true;
    }
  }
  return false;
}

}  // namespace

bool passesDistance(const Launch& launch, const image::KernelCode& code) {
  return std::ranges::any_of(code.arguments, [&](const image::Argument& argument) {
    if (argument.kind != image::ArgumentKind::Pointer) return false;
    const AllocationRef allocation = addressSpace().find(valueOf(argument, launch));
    return allocation && allocation->block && passesDistanceFrom(*allocation, launch, code);
  });
}

Confinement Confinement::wantedBy(const Capabilities& device, const image::Target& target, const CodeSource& source,
                                  const image::KernelCode& code) {
  // The code of an old image does not say whether it turns addresses into numbers.
  if (source.kernel().printed || code.has(image::kFollowsStoredPointers) || code.has(image::kNeedsProgramAddresses) ||
      code.has(image::kSubtractsAddresses) || code.has(image::kHidesAddresses))
    return {};
  return {.deviceMemory = target.amdgcn && hasExchanges(code), .shortOffsets = device.quirks.prefersShortOffsets};
}

bool Confinement::allowsBufferOf(const Capabilities& device, size_t bytes) const {
  return !shortOffsets || bytes <= std::min<size_t>(device.largestBuffer, kShortOffsetBytes);
}

// A slab's buffer may be padded for its alignment.
bool Confinement::allows(const Device& device, const Slab& slab) const {
  return &slab.device == &device && slab.buffer && !(deviceMemory && (slab.hostCanAccess || slab.mirror)) &&
         allowsBufferOf(device.capabilities(), slab.bytes + kAllocationAlignment);
}

// Only a pointer to the start of an allocation is known to be used for that allocation: the program may have offset any
// other pointer out of the allocation that it is used for.
bool Confinement::allowsPointersOf(const Device& device, const Launch& launch, const image::KernelCode& code) const {
  return std::ranges::all_of(code.arguments, [&](const image::Argument& argument) {
    if (argument.kind != image::ArgumentKind::Pointer) return true;
    const Address address = valueOf(argument, launch);
    if (address == 0) return true;
    const AllocationRef allocation = addressSpace().find(address);
    // Pinned blocks have no gap between them, so the start of one may be meant as the end of another.
    return allocation && allocation->address == address && allocation->kind != MemoryKind::Pinned &&
           allocation->block && allows(device, allocation->block->slab()) &&
           !passesDistanceFrom(*allocation, launch, code);
  });
}

}  // namespace cocl::runtime
