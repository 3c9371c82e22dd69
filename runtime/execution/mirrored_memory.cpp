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

// The portable code says what the kernel does. Other forms may also keep their own pointers in memory.
MirroredMemory::MirroredMemory(Stream& stream, const Launch& launch) {
  if (!anyMirrorIsPossible()) return;
  Device& device = stream.device;
  const auto addView = [&](const AllocationRef& allocation) {
    if (allocation) add(allocation.get(), viewOf(device, *allocation).mirror);
  };
  const image::KernelCode& code = launch.function->kernel.codeFor(image::Profile::Portable);
  if ((code.needs & image::kNeedsStableAddresses) != 0) {
    launch.function->module.segment(stream.context, image::Segment::Writable);  // it may be managed memory
    for (auto& mirror : pager::mirrorsOn(device)) add(nullptr, std::move(mirror));
    std::ranges::for_each(addressSpace().withViews(), addView);
    return;
  }
  for (const image::Argument& argument : code.arguments) {
    Address address = 0;
    if (argument.kind == image::ArgumentKind::Pointer)
      std::memcpy(&address, &launch.parameters[argument.offset], sizeof address);
    if (argument.kind == image::ArgumentKind::WritableData)
      address = launch.function->module.segment(stream.context, image::Segment::Writable);
    if (address != 0) addView(allocationBehind(address));
  }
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

AllocationRef allocationBehind(Address address) {
  AllocationRef allocation = addressSpace().findNear(address);
  return allocation || !anyMirrorIsPossible() ? allocation : addressSpace().findNearest(address);
}

}  // namespace cocl::runtime
