// Stream capture: while it lasts, a stream's commands become the nodes of a graph instead of running.
#pragma once

#include "runtime/graph/graph.h"

namespace cocl::runtime {

struct CapturePoint;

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

// Returns false, and leaves the command alone, unless the stream is capturing.
bool captureCommand(Stream& stream, Command& command);
// Adds a node that allocates, and gives the address; or 0, unless the stream is capturing.
Address captureAllocation(Stream& stream, size_t bytes);
// Null unless the stream is capturing.
std::shared_ptr<const CapturePoint> capturePointOf(Stream& stream);
// Makes the stream's next commands follow the point, in its capture.
void joinCapture(Stream& stream, const CapturePoint& point);

// Spoils the stream's capture, and throws the cause.
[[noreturn]] void invalidateCapture(Stream& stream, cudaError_t cause);
// For a stream that is going away.
void abandonCapture(Stream& stream);

inline void refuseWhileCapturing(Stream& stream) {
  if (stream.capturing) invalidateCapture(stream, cudaErrorStreamCaptureUnsupported);
}

}  // namespace cocl::runtime
