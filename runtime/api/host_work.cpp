#include "runtime/api/host_work.h"

#include <utility>

#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/stream/allocate.h"
#include "runtime/stream/transfer.h"
#include "runtime/support/log.h"

using namespace cocl::runtime;
using cocl::interop::HostWork;

namespace {

// Queued work keeps the memory alive. Later work of the stream shares it, since that runs later.
AllocationRef stagingFor(Stream& stream, size_t bytes) {
  AllocationRef staging = stream.hostStaging.lock();
  if (staging && staging->bytes >= bytes) return staging;
  AllocationRef listed = addressSpace().find(allocatePinned(stream.context, bytes, 0));
  staging = {listed.get(), [listed](const Allocation*) mutable { addressSpace().remove(std::exchange(listed, {})); }};
  stream.hostStaging = staging;
  return staging;
}

void runHostWork(Stream& stream, Address address, size_t bytes, const HostWork& work) {
  const std::lock_guard lock(stream.launchMutex);
  const AllocationRef staging = stagingFor(stream, bytes);
  runCopy(stream, makeCopy(staging->address, address, bytes, cudaMemcpyDeviceToHost));
  stream.call([staging, work, &context = stream.context] {
    try {
      work(pointerTo(staging->address));
    } catch (const std::exception& error) {
      sayOnce(text("a library's work on the host failed: ", error.what()));
      context.noteError(cudaErrorLaunchFailure);
    }
  });
  runCopy(stream, makeCopy(address, staging->address, bytes, cudaMemcpyHostToDevice));
  stream.call([staging] {});
}

}  // namespace

cudaError_t __coclSubmitHostWork(cudaStream_t handle, void* address, size_t bytes, HostWork work) {
  const auto submit = [&] {
    streamOf(handle)->submit(Action{cudaGraphNodeTypeGraph, [address, bytes, work = std::move(work)](Stream& stream) {
                                      runHostWork(stream, addressOf(address), bytes, work);
                                    }});
  };
  return guardedCall(submit, AtExit::Fail, "a library call");
}
