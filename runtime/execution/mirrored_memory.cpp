#include "runtime/execution/mirrored_memory.h"

#include <algorithm>
#include <cstring>

#include "runtime/execution/context.h"
#include "runtime/execution/module.h"
#include "runtime/memory/pager.h"

namespace cocl::runtime {
namespace {

bool anyMirrorIsPossible() { return pager::inUse() || addressSpace().hasViews(); }

}  // namespace

MirroredMemory::MirroredMemory(Stream& stream, const Launch& launch) {
  if (!anyMirrorIsPossible() && !launch.function->module.hasManagedVariables()) return;
  std::vector<AllocationRef> reached = allocationsGivenTo(launch, stream.context);
  if (followsStoredPointers(launch)) {
    for (auto& mirror : pager::mirrorsOn(stream.device)) add(nullptr, std::move(mirror));
    reached = addressSpace().withViews();
  }
  for (const AllocationRef& allocation : reached) add(allocation.get(), viewOf(stream.device, *allocation).mirror);
}

void MirroredMemory::add(const Allocation* allocation, std::shared_ptr<Mirror> mirror, bool writes) {
  if (!mirror) return;
  if (allocation != nullptr && (!allocation->block || allocation->block->slab().mirror != mirror))
    copiesBypassMirrors_ = true;
  const auto place =
      std::ranges::lower_bound(uses_, mirror->begin(), {}, [](const MirrorUse& use) { return use.mirror->begin(); });
  if (place != uses_.end() && place->mirror == mirror) {
    place->writes |= writes;
  } else {
    uses_.insert(place, {std::move(mirror), writes});
  }
}

bool MirroredMemory::isDisplaced() const {
  return std::ranges::any_of(uses_, [](const MirrorUse& use) { return use.mirror->displacement() != 0; });
}

std::vector<uint64_t> MirroredMemory::addressMap() const {
  std::vector<uint64_t> map{0};
  for (const auto& [mirror, writes] : uses_) {
    if (mirror->displacement() == 0) continue;
    map.insert(map.end(), {mirror->begin(), mirror->begin() + mirror->bytes(), mirror->displacement()});
    ++map.front();
  }
  return map;
}

void MirroredMemory::awaitCopies(Stream& stream) const {
  if (copiesBypassMirrors_) stream.updateMirrors();
}

std::vector<AllocationRef> allocationsGivenTo(const Launch& launch, Context& context) {
  std::vector<AllocationRef> given;
  for (const image::Argument& argument : launch.function->kernel.codeFor(image::Profile::Portable).arguments) {
    Address address = 0;
    if (argument.kind == image::ArgumentKind::Pointer)
      std::memcpy(&address, &launch.parameters[argument.offset], sizeof address);
    if (argument.kind == image::ArgumentKind::WritableData)
      address = launch.function->module.segment(context, image::Segment::Writable);
    if (AllocationRef allocation = address != 0 ? allocationBehind(address) : nullptr)
      given.push_back(std::move(allocation));
  }
  return given;
}

// The portable code says what the kernel does. Other forms may also keep their own pointers in memory.
bool followsStoredPointers(const Launch& launch) {
  return (launch.function->kernel.codeFor(image::Profile::Portable).needs & image::kNeedsStableAddresses) != 0;
}

AllocationRef allocationBehind(Address address) {
  AllocationRef allocation = addressSpace().findNear(address);
  return allocation || !anyMirrorIsPossible() ? allocation : addressSpace().findNearest(address);
}

}  // namespace cocl::runtime
