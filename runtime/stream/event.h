// A CUDA event: the point in a stream, or in a capture, at which it was last recorded.
#pragma once

#include "runtime/stream/stream.h"
#include "runtime/support/handle_table.h"

namespace cocl::runtime {

struct CapturePoint;

class Event : public std::enable_shared_from_this<Event> {
 public:
  Event(Context& owner, unsigned flags);

  Context& context;
  const uintptr_t serial = newSerial();

  // During a capture, a record or wait with the external flag becomes a node of the graph. Without the flag it only
  // adds dependencies. `delay` makes the stream wait for the event.
  void record(Stream& stream, unsigned flags);
  void delay(Stream& stream, unsigned flags);

  bool query();
  void synchronize();
  float millisecondsSince(Event& start);

  Mark mark();
  void markEndOf(Stream& stream);

 private:
  uint64_t nanoseconds();
  void collectResultsAt(const Mark& reached);

  const bool timed_;
  std::mutex mutex_;
  Mark mark_;
  cl::Event timestamp_;  // of the mark, if the event is timed
  std::shared_ptr<const CapturePoint> capturePoint_;
};

}  // namespace cocl::runtime
