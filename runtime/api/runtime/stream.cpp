// The runtime API: streams and events.
#include "runtime/api/common_calls.h"
#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/graph/capture.h"

using namespace cocl::runtime;

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return runtimeCall([&] { createStream(stream, cudaStreamDefault, 0); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return runtimeCall([&] { createStream(stream, flags, 0); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return runtimeCall([&] { createStream(stream, flags, priority); });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return runtimeCall([&] { destroyStream(stream); }, AtExit::Succeed);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return runtimeCall([&] { at(flags) = streamOf(stream)->flags(); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return runtimeCall([&] { at(priority) = streamOf(stream)->priority(); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return runtimeCall([&] { at(id) = streamOf(stream)->id; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return runtimeCall([&] { at(device) = streamOf(stream)->device.ordinal(); });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, const cudaStreamAttrValue* value) {
  return runtimeCall([&] { streamOf(stream)->setHint(attribute, at(value)); });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, cudaStreamAttrValue* value) {
  return runtimeCall([&] {
    const Stream::Hints hints = streamOf(stream)->hints();
    require(hints.contains(attribute));
    at(value) = hints.at(attribute);
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return runtimeCall([&] {
    for (const auto& [attribute, value] : streamOf(from)->hints()) streamOf(to)->setHint(attribute, value);
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->synchronize(); }, AtExit::Succeed);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return runtimeCall([&] { return readiness(streamOf(stream)->query()); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return runtimeCall([&] { eventHandles().get(event)->delay(*streamOf(stream), flags); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* userData, unsigned flags) {
  return runtimeCall([&] { addCallback(stream, callback, userData, flags); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* userData) {
  return runtimeCall([&] { streamOf(stream)->submit(makeHostCall(function, userData)); });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return runtimeCall([&] { createEvent(event, cudaEventDefault); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return runtimeCall([&] { createEvent(event, flags); });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return runtimeCall([&] { eventHandles().remove(event); }, AtExit::Succeed);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return runtimeCall([&] { eventHandles().get(event)->record(*streamOf(stream), cudaEventRecordDefault); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return runtimeCall([&] { eventHandles().get(event)->record(*streamOf(stream), flags); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return runtimeCall([&] { return readiness(eventHandles().get(event)->query()); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return runtimeCall([&] { eventHandles().get(event)->synchronize(); }, AtExit::Succeed);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return runtimeCall(
      [&] { at(milliseconds) = eventHandles().get(end)->millisecondsSince(*eventHandles().get(start)); });
}

cudaError_t cudaEventElapsedTime_v2(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return cudaEventElapsedTime(milliseconds, start, end);
}
