#include "runtime/memory/host_views.h"

#include <algorithm>

#include "runtime/support/handle_table.h"
#include "runtime/support/page_faults.h"

namespace cocl::runtime {
namespace {

const Slab* slabOn(const Device& device, const Allocation& allocation) {
  return allocation.block && &allocation.block->slab().device == &device ? &allocation.block->slab() : nullptr;
}

bool needsView(const Device& device, const Allocation& allocation) {
  if (allocation.kind == MemoryKind::Device || device.capabilities().sharesHostMemory) return false;
  const Slab* slab = slabOn(device, allocation);
  return slab == nullptr || (!slab->buffer && !slab->sharedInPlace);
}

View makeView(Device& device, const Allocation& allocation) {
  const size_t page = page_faults::pageBytes();
  View inPlace;
  inPlace.serial = newSerial();
  inPlace.bufferAddress = allocation.address / page * page;
  // The pager keeps unmapping the pages of a paged slab, so a driver cannot use those in place.
  if (!allocation.block || !allocation.block->slab().mirror) {
    inPlace.buffer = device.wrap(inPlace.bufferAddress,
                                 roundUp(allocation.address + allocation.bytes, page) - inPlace.bufferAddress);
  }
  if (inPlace.buffer) return inPlace;
  if (allocation.bytes > freeBytes(device)) {
    fail(cudaErrorMemoryAllocation, text(device.capabilities().name, " has no room for its copy of ", allocation.bytes,
                                         " bytes of host memory that a kernel can reach"));
  }
  return View(std::make_shared<Mirror>(device, allocation.address, allocation.bytes));
}

}  // namespace

View::View(const Slab& slab)
    : buffer(slab.buffer), serial(slab.serial), bufferAddress(slab.bufferAddress), mirror(slab.mirror) {}

View::View(std::shared_ptr<Mirror> of)
    : buffer(of->copy().buffer), serial(of->copy().serial), bufferAddress(of->bufferAddress()), mirror(std::move(of)) {}

std::shared_ptr<HostViews> viewsNeededBy(const Allocation& allocation) {
  const bool needed =
      std::ranges::any_of(devices(), [&](const auto& device) { return needsView(*device, allocation); });
  return needed ? std::make_shared<HostViews>() : nullptr;
}

View viewOf(Device& device, const Allocation& allocation) {
  if (!needsView(device, allocation)) {
    const Slab* slab = slabOn(device, allocation);
    return slab != nullptr ? View(*slab) : View();
  }
  const std::lock_guard lock(allocation.views->mutex);
  View& view = allocation.views->byDevice[&device];
  if (!view.buffer) view = makeView(device, allocation);
  return view;
}

bool hasMirrorInUse(const Allocation& allocation) {
  if (!allocation.views) return false;
  const std::lock_guard lock(allocation.views->mutex);
  return std::ranges::any_of(allocation.views->byDevice,
                             [](const auto& entry) { return entry.second.mirror && entry.second.mirror->isInUse(); });
}

}  // namespace cocl::runtime
