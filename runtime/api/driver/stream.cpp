// The driver API: streams, events and graphs.
#include "runtime/api/common_calls.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/handles.h"
#include "runtime/graph/capture.h"

using namespace cocl::runtime;

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return driverCall([&] { createStream(stream, flags, 0); });
}

CUresult cuStreamCreateWithPriority(CUstream* stream, unsigned flags, int priority) {
  return driverCall([&] { createStream(stream, flags, priority); });
}

CUresult cuStreamDestroy(CUstream doomed) {
  return driverCall([&] { destroyStream(doomed); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuStreamGetFlags(CUstream stream, unsigned* flags) {
  return driverCall([&] { at(flags) = streamOf(stream)->flags(); });
}

CUresult cuStreamGetPriority(CUstream stream, int* priority) {
  return driverCall([&] { at(priority) = streamOf(stream)->priority; });
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) {
  return driverCall([&] { at(context) = handleOf(&streamOf(stream)->context); }, Needs::Initialization);
}

CUresult cuStreamSynchronize(CUstream stream) {
  return driverCall([&] { streamOf(stream)->synchronize(); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuStreamQuery(CUstream stream) {
  return driverCall([&] { return readiness(streamOf(stream)->query()); }, Needs::Initialization);
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return driverCall([&] { eventHandles().get(event)->delay(*streamOf(stream), flags); }, Needs::Initialization);
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void* userData, unsigned flags) {
  return driverCall([&] { addCallback(stream, callback, userData, flags); }, Needs::Initialization);
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void* userData) {
  return driverCall([&] { streamOf(stream)->submit(makeHostCall(function, userData)); }, Needs::Initialization);
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return driverCall([&] { createEvent(event, flags); });
}

CUresult cuEventDestroy(CUevent event) {
  return driverCall([&] { eventHandles().remove(event); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return driverCall([&] { eventHandles().get(event)->record(*streamOf(stream), cudaEventRecordDefault); },
                    Needs::Initialization);
}

CUresult cuEventQuery(CUevent event) {
  return driverCall([&] { return readiness(eventHandles().get(event)->query()); }, Needs::Initialization);
}

CUresult cuEventSynchronize(CUevent event) {
  return driverCall([&] { eventHandles().get(event)->synchronize(); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return driverCall([&] { return cudaEventElapsedTime(milliseconds, start, end); }, Needs::Initialization);
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  return driverCall([&] { return cudaStreamBeginCapture(stream, static_cast<cudaStreamCaptureMode>(mode)); });
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
  return driverCall([&] { return cudaStreamEndCapture(stream, graph); });
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  return driverCall([&] { at(status) = static_cast<CUstreamCaptureStatus>(captureInfoOf(*streamOf(stream)).status); });
}

CUresult cuGraphCreate(CUgraph* graph, unsigned flags) {
  return driverCall([&] { return cudaGraphCreate(graph, flags); }, Needs::Initialization);
}

CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode* nodes, size_t* count) {
  return driverCall([&] { return cudaGraphGetNodes(graph, nodes, count); }, Needs::Initialization);
}

CUresult cuGraphDestroy(CUgraph graph) {
  return driverCall([&] { return cudaGraphDestroy(graph); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuGraphInstantiate(CUgraphExec* executable, CUgraph graph, unsigned long long flags) {
  return driverCall([&] { return cudaGraphInstantiate(executable, graph, flags); });
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* executable, CUgraph graph, unsigned long long flags) {
  return driverCall([&] { return cudaGraphInstantiate(executable, graph, flags); });
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
  return driverCall([&] { return cudaGraphLaunch(executable, stream); });
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
  return driverCall([&] { return cudaGraphExecDestroy(executable); }, Needs::Initialization, AtExit::Succeed);
}
