// A CUDA event: the point in a stream, or in a capture, at which it was last recorded.
#pragma once

#include "runtime/stream/stream.h"

namespace cocl::runtime {

struct CapturePoint;

class Event : public std::enable_shared_from_this<Event> {
 public:
  Event(Context& owner, unsigned flags);

  Context& context;

  // An external record or wait becomes a node of a captured graph; another only shapes the graph.
  void record(Stream& stream, unsigned flags);
  void delay(Stream& stream, unsigned flags);

  bool query();
  void synchronize();
  float millisecondsSince(Event& start);

  Mark mark();
  void setMark(Mark mark);

 private:
  void collectResultsAt(const Mark& reached);

  const bool timed_;
  std::mutex mutex_;
  Mark mark_;
  std::shared_ptr<const CapturePoint> capturePoint_;
};

}  // namespace cocl::runtime
