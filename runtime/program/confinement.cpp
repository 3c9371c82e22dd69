#include "runtime/program/confinement.h"

#include <algorithm>
#include <cstring>

#include "runtime/memory/address_space.h"

namespace cocl::runtime {
namespace {

constexpr size_t kShortOffsetBytes = size_t{1} << 32;

// An atomic addition that the target has no safe instruction for is a loop over an exchange, with or without a
// comparison.
bool hasExchanges(const image::KernelCode& code) { return code.source.find("xchg(") != std::string::npos; }

}  // namespace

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
    Address address = 0;
    std::memcpy(&address, &launch.parameters[argument.offset], sizeof address);
    if (address == 0) return true;
    const AllocationRef allocation = addressSpace().find(address);
    // Pinned blocks have no gap between them, so the start of one may be meant as the end of another.
    return allocation && allocation->address == address && allocation->kind != MemoryKind::Pinned &&
           allocation->block && allows(device, allocation->block->slab());
  });
}

}  // namespace cocl::runtime
