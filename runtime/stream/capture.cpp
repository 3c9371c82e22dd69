#include "runtime/stream/capture.h"

#include "runtime/stream/stream.h"

namespace cocl::runtime {

std::shared_ptr<const CapturePoint> capturePointOf(Stream& stream) {
  const auto capture = stream.capture();
  return capture ? std::make_shared<CapturePoint>(CapturePoint{capture, capture->frontierOf(stream)}) : nullptr;
}

void joinCapture(Stream& stream, const CapturePoint& point) {
  const auto current = stream.capture();
  if (current && current != point.capture) invalidateCapture(stream, cudaErrorStreamCaptureMerge);
  require(stream.kind != Stream::Kind::Legacy, cudaErrorStreamCaptureImplicit);
  point.capture->join(stream, point.nodes);
}

void invalidateCapture(Stream& stream, cudaError_t cause) {
  if (const auto capture = stream.capture()) capture->invalidate();
  fail(cause);
}

void refuseWhileCapturing(Stream& stream) {
  if (stream.isCapturing()) invalidateCapture(stream, cudaErrorStreamCaptureUnsupported);
}

void abandonCapture(Stream& stream) {
  if (const auto capture = stream.capture()) capture->leave(stream);
}

}  // namespace cocl::runtime
