// Capturing the commands of streams into a graph.
#pragma once

#include "runtime/graph/graph.h"
#include "runtime/stream/capture.h"

namespace cocl::runtime {

// Captures into `graph`, or into a new one if that is null.
void beginCapture(Stream& stream, std::shared_ptr<Graph> graph, std::span<const cudaGraphNode_t> dependencies,
                  cudaStreamCaptureMode mode);
cudaGraph_t endCapture(Stream& stream);

struct CaptureInfo {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  uint64_t id = 0;
  cudaGraph_t graph = nullptr;
  std::span<const cudaGraphNode_t> dependencies;  // good until the stream's next command
};
CaptureInfo captureInfoOf(Stream& stream);
void changeCaptureDependencies(Stream& stream, std::span<const cudaGraphNode_t> nodes, bool replace);

// Adds an allocation node and returns its address. Returns 0 if the stream is not capturing.
Address captureAllocation(Stream& stream, size_t bytes);

}  // namespace cocl::runtime
