#include "runtime/api/common_calls.h"
#include "runtime/program/code_source.h"

#include "runtime/api/thread_state.h"
#include "runtime/graph/special_nodes.h"
#include "runtime/stream/allocate.h"

namespace cocl::runtime {

void createStream(cudaStream_t* handle, unsigned flags, int priority) {
  require(handle != nullptr);
  *handle = streamHandles().add(currentContext().createStream(flags, priority));
}

void destroyStream(cudaStream_t handle) {
  const auto stream = streamHandles().remove(handle);
  stream->context.retire(stream);
}

void createEvent(cudaEvent_t* handle, unsigned flags) {
  require(handle != nullptr);
  const auto event = std::make_shared<Event>(currentContext(), flags);
  *handle = eventHandles().add(event, event->serial);
}

void freeDeviceMemory(Address address) {
  const AllocationRef allocation = addressSpace().find(address);
  if (!allocation || allocation->origin != Origin::Graph) return freeDevice(address);
  allocation->context->synchronize();
  freeGraphMemory(address);
}

void synchronizeDevice(Context& context) {
  for (const auto& stream : context.streams()) refuseWhileCapturing(*stream);
  context.synchronize();
  context.reportFailedLaunch();
}

void attemptLaunch(Context& context, Body launch, bool callerMayRetry) {
  try {
    launch();
  } catch (const Error& error) {
    // An error without an explanation is one that CUDA gives too, and CUDA does not repeat it at the next wait.
    const bool isCoclsOwn = *error.what() != '\0' || error.code() == cudaErrorMemoryAllocation;
    const bool leavesAChoice = isAboutSize(error.code()) || dynamic_cast<const InvalidKernel*>(&error) != nullptr;
    if (isCoclsOwn && !(callerMayRetry && leavesAChoice)) context.noteFailedLaunch(error.code());
    throw;
  }
}

bool isAboutSize(cudaError_t error) {
  return error == cudaErrorLaunchOutOfResources || error == cudaErrorInvalidConfiguration;
}

HostCall makeHostCall(cudaHostFn_t function, void* userData) {
  require(function != nullptr);
  return {function, userData};
}

cudaFuncCache checkedCacheConfig(unsigned config) {
  require(config <= cudaFuncCachePreferEqual);
  return static_cast<cudaFuncCache>(config);
}

void copyText(const std::string& words, char* buffer, int length) {
  require(buffer != nullptr && length > 0);
  buffer[words.copy(buffer, length - 1)] = '\0';
}

}  // namespace cocl::runtime
