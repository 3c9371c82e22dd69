// What a stream knows of a capture in progress, during which its commands become the nodes of a graph instead of
// running. Graphs implement it.
#pragma once

#include <memory>
#include <vector>

#include "runtime/stream/command.h"

namespace cocl::runtime {

class Capture;

// What an event that was recorded during a capture stands for.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  std::vector<cudaGraphNode_t> nodes;
};

class Capture {
 public:
  virtual ~Capture() = default;

  virtual void add(Stream& stream, Command command) = 0;
  // The nodes that the stream's next command would depend on.
  virtual std::vector<cudaGraphNode_t> frontierOf(Stream& stream) = 0;
  // Makes the stream part of this capture, with its next commands after the nodes.
  virtual void join(Stream& stream, const std::vector<cudaGraphNode_t>& nodes) = 0;
  virtual void invalidate() = 0;
  virtual void leave(Stream& stream) = 0;
};

// Null unless the stream is capturing.
std::shared_ptr<const CapturePoint> capturePointOf(Stream& stream);
// Makes the stream's next commands follow the point, in its capture.
void joinCapture(Stream& stream, const CapturePoint& point);

// Invalidates the stream's capture, and throws the cause.
[[noreturn]] void invalidateCapture(Stream& stream, cudaError_t cause);
void refuseWhileCapturing(Stream& stream);
// For a stream that is going away.
void abandonCapture(Stream& stream);

}  // namespace cocl::runtime
