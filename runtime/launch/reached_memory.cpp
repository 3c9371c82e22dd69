#include "runtime/launch/reached_memory.h"

#include "runtime/memory/pager.h"
#include "runtime/program/module.h"
#include "runtime/program/pointer_arguments.h"
#include "runtime/stream/context.h"

namespace cocl::runtime {

const image::KernelCode& revealingCodeOf(const Launch& launch, const Plan& plan, const Device& device) {
  Planner& planner = launch.function->plannerOn(device);
  const std::lock_guard lock(planner.mutex);
  return planner.revealingCode(plan);
}

std::vector<AllocationRef> allocationsGivenTo(const Launch& launch, const image::KernelCode& code, Context& context) {
  std::vector<AllocationRef> given;
  for (const image::Argument& argument : code.arguments) {
    Address address = 0;
    if (argument.kind == image::ArgumentKind::Pointer) address = valueOf(argument, launch);
    if (argument.kind == image::ArgumentKind::WritableData)
      address = launch.function->module.segment(context, image::Segment::Writable);
    if (AllocationRef allocation = address != 0 ? addressSpace().findNearest(address) : nullptr)
      given.push_back(std::move(allocation));
  }
  return given;
}

MirroredMemory mirrorsReachedBy(const Launch& launch, const Plan& plan, Stream& stream) {
  MirroredMemory memory;
  if (!anyMirrorIsPossible() && !launch.function->module.hasManagedVariables()) return memory;
  const image::KernelCode& code = revealingCodeOf(launch, plan, stream.device);
  std::vector<AllocationRef> reached = allocationsGivenTo(launch, code, stream.context);
  if (code.has(image::kFollowsStoredPointers)) {
    for (auto& mirror : pager::mirrorsOn(stream.device)) memory.add(nullptr, std::move(mirror));
    reached = addressSpace().withViews();
  }
  for (const AllocationRef& allocation : reached)
    memory.add(allocation.get(), viewOf(stream.device, *allocation).mirror);
  return memory;
}

}  // namespace cocl::runtime
