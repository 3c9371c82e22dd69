#include "runtime/launch/host_atomics.h"

#include <algorithm>

#include "runtime/launch/reached_memory.h"
#include "runtime/memory/pager.h"
#include "runtime/program/function.h"
#include "runtime/support/polling.h"

namespace cocl::runtime {
namespace {

// The wait has a limit, since the kernel may itself be waiting for the calling thread.
constexpr auto kLongestWait = std::chrono::seconds(10);

// Calls a member of each mirror at this point of the stream, also after a fault.
void callInStream(Stream& stream, const MirroredMemory& memory, void (Mirror::*member)()) {
  stream.callBack([uses = memory.uses(), member](cudaError_t) {
    for (const MirrorUse& use : uses) ((*use.mirror).*member)();
  });
}

}  // namespace

bool mustExcludeHost(Stream& stream, const Launch& launch, const Plan& plan) {
  if (!plan.code().has(image::kNeedsHostAtomics) || stream.device.capabilities().sharesHostMemory) return false;
  const image::KernelCode& code = revealingCodeOf(launch, plan, stream.device);
  const auto isManaged = [](const AllocationRef& allocation) { return allocation->kind == MemoryKind::Managed; };
  return std::ranges::any_of(allocationsGivenTo(launch, code, stream.context), isManaged) ||
         (code.has(image::kFollowsStoredPointers) && addressSpace().hasManagedMemory());
}

void runExcludingHost(Stream& stream, const MirroredMemory& memory, const std::function<void()>& enqueue) {
  if (pager::mirrorsOn(stream.device).empty()) {
    // Nothing can stop the host's accesses, so the launch returns only when the kernel has ended.
    enqueue();
    if (pollFor(kLongestWait, [&] { return stream.ownWorkIsDone(); })) Mirror::fetchAll();
    return;
  }
  callInStream(stream, memory, &Mirror::excludeHost);
  try {
    enqueue();
  } catch (const std::exception&) {
    callInStream(stream, memory, &Mirror::admitHost);
    throw;
  }
  callInStream(stream, memory, &Mirror::admitHost);
}

}  // namespace cocl::runtime
