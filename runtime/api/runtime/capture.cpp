// The runtime API: stream capture.
#include "runtime/graph/capture.h"
#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/thread_state.h"

using namespace cocl::runtime;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return runtimeCall([&] { beginCapture(*streamOf(stream), nullptr, {}, mode); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                          const cudaGraphEdgeData* /*edges*/, size_t count,
                                          cudaStreamCaptureMode mode) {
  return runtimeCall(
      [&] { beginCapture(*streamOf(stream), graphHandles().get(graph), spanOf(dependencies, count), mode); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return runtimeCall([&] {
    setIfWanted(graph, nullptr);
    setIfWanted(graph, endCapture(*streamOf(stream)));
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return runtimeCall([&] { at(status) = captureInfoOf(*streamOf(stream)).status; });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                                     cudaGraph_t* graph, const cudaGraphNode_t** dependencies, size_t* count) {
  return runtimeCall([&] {
    const CaptureInfo info = captureInfoOf(*streamOf(stream));
    at(status) = info.status;
    setIfWanted(id, info.id);
    setIfWanted(graph, info.graph);
    setIfWanted(dependencies, info.dependencies.data());
    setIfWanted(count, info.dependencies.size());
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* dependencies, size_t count,
                                                unsigned flags) {
  return runtimeCall([&] {
    require(flags <= cudaStreamSetCaptureDependencies);
    changeCaptureDependencies(*streamOf(stream), spanOf(dependencies, count),
                              flags == cudaStreamSetCaptureDependencies);
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return runtimeCall([&] { std::swap(at(mode), thisThread().captureMode); });
}

cudaError_t cudaStreamGetCaptureInfo_v3(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                                        cudaGraph_t* graph, const cudaGraphNode_t** dependencies,
                                        const cudaGraphEdgeData** edges, size_t* count) {
  return runtimeCall([&] {
    thread_local std::vector<cudaGraphEdgeData> plainEdges;
    plainEdges.resize(std::max(plainEdges.size(), captureInfoOf(*streamOf(stream)).dependencies.size()));
    setIfWanted(edges, plainEdges.data());
    return cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, count);
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies_v2(cudaStream_t stream, cudaGraphNode_t* dependencies,
                                                   const cudaGraphEdgeData* /*edges*/, size_t count, unsigned flags) {
  return cudaStreamUpdateCaptureDependencies(stream, dependencies, count, flags);
}
