#include "runtime/launch/reached_memory.h"

#include <cstring>

#include "runtime/memory/pager.h"
#include "runtime/program/module.h"
#include "runtime/stream/context.h"

namespace cocl::runtime {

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

MirroredMemory mirrorsReachedBy(const Launch& launch, Stream& stream) {
  MirroredMemory memory;
  if (!anyMirrorIsPossible() && !launch.function->module.hasManagedVariables()) return memory;
  std::vector<AllocationRef> reached = allocationsGivenTo(launch, stream.context);
  if (followsStoredPointers(launch)) {
    for (auto& mirror : pager::mirrorsOn(stream.device)) memory.add(nullptr, std::move(mirror));
    reached = addressSpace().withViews();
  }
  for (const AllocationRef& allocation : reached)
    memory.add(allocation.get(), viewOf(stream.device, *allocation).mirror);
  return memory;
}

}  // namespace cocl::runtime
