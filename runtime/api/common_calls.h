// Work that the runtime API and the driver API do alike.
#pragma once

#include <string>

#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/stream/capture.h"

namespace cocl::runtime {

void createStream(cudaStream_t* handle, unsigned flags, int priority);
void destroyStream(cudaStream_t handle);
void createEvent(cudaEvent_t* handle, unsigned flags);
// Also takes memory that a graph allocated.
void freeDeviceMemory(Address address);
void synchronizeDevice(Context& context);
// Calls `launch`. If it fails where CUDA would not have, the context's next wait fails too, since few programs check
// launches. The exception is an error about size that the caller has seen, since programs then retry with a smaller
// size. `callerMayRetry` says that the caller is sure to see it.
void attemptLaunch(Context& context, Body launch, bool callerMayRetry = false);
bool isAboutSize(cudaError_t error);
HostCall makeHostCall(cudaHostFn_t function, void* userData);
cudaFuncCache checkedCacheConfig(unsigned config);
// Copies as much of the text as fits, and a NUL.
void copyText(const std::string& words, char* buffer, int length);

template <class Status>
void addCallback(cudaStream_t handle, void (*callback)(cudaStream_t, Status, void*), void* userData, unsigned flags) {
  require(callback != nullptr && flags == 0);
  const auto stream = streamOf(handle);
  refuseWhileCapturing(*stream);
  stream->callBack([=](cudaError_t status) { callback(handle, static_cast<Status>(status), userData); });
}

inline cudaError_t readiness(bool ready) { return ready ? cudaSuccess : cudaErrorNotReady; }

}  // namespace cocl::runtime
