#include "runtime/stream/event.h"

#include "runtime/memory/mirror.h"
#include "runtime/stream/capture.h"
#include "runtime/stream/context.h"

namespace cocl::runtime {

Event::Event(Context& owner, unsigned flags) : context(owner), timed_((flags & cudaEventDisableTiming) == 0) {
  if ((flags & cudaEventInterprocess) != 0) unsupported("an interprocess event");
  require((flags & ~unsigned{cudaEventBlockingSync | cudaEventDisableTiming}) == 0);
}

void Event::record(Stream& stream, unsigned flags) {
  require(flags <= cudaEventRecordExternal);
  require(&stream.device == &context.device, cudaErrorInvalidResourceHandle);
  if (auto point = flags == cudaEventRecordExternal ? nullptr : capturePointOf(stream)) {
    const std::lock_guard lock(mutex_);
    capturePoint_ = std::move(point);
  } else {
    stream.submit(RecordEvent{shared_from_this()});
  }
}

void Event::delay(Stream& stream, unsigned flags) {
  require(flags <= cudaEventWaitExternal);
  if (flags == cudaEventWaitExternal) {
    stream.submit(AwaitEvent{shared_from_this()});
    return;
  }
  std::unique_lock lock(mutex_);
  const auto point = capturePoint_;
  const Mark awaited = mark_;
  lock.unlock();
  if (point) {
    joinCapture(stream, *point);
  } else if (!stream.isCapturing()) {
    stream.await(awaited);
  } else if (!awaited.reached()) {
    invalidateCapture(stream, cudaErrorStreamCaptureIsolation);
  }
}

bool Event::query() {
  const Mark awaited = mark();
  if (!awaited.reached()) return false;
  collectResultsAt(awaited);
  return true;
}

void Event::synchronize() {
  const Mark awaited = mark();
  awaited.wait();
  collectResultsAt(awaited);
}

// Context::collectResults skips a report buffer that later kernels are still using, so the buffers of the kernels
// before the mark are also checked for a fault.
void Event::collectResultsAt(const Mark& reached) {
  context.collectResults();
  noteFaults(reached.leases);
  context.check();
  context.reportFailedLaunch();
}

float Event::millisecondsSince(Event& start) {
  const Mark from = start.mark();
  const Mark to = mark();
  require(timed_ && start.timed_ && from.event && to.event && from.device == to.device, cudaErrorInvalidResourceHandle);
  require(from.reached() && to.reached(), cudaErrorNotReady);
  Mirror::fetchAll();  // success tells the program that the work has ended, so it may read the results
  return static_cast<float>(static_cast<double>(static_cast<int64_t>(nanoseconds() - start.nanoseconds())) * 1e-6);
}

Mark Event::mark() {
  const std::lock_guard lock(mutex_);
  require(!capturePoint_, cudaErrorCapturedEvent);
  return mark_;
}

uint64_t Event::nanoseconds() {
  std::unique_lock lock(mutex_);
  const cl::Event timestamp = timestamp_;
  lock.unlock();
  cl::wait(timestamp);
  return cl::nanosecondsAt(timestamp);
}

void Event::markEndOf(Stream& stream) {
  Mark mark = stream.mark();
  cl::Event timestamp = timed_ ? stream.timestampOf(mark) : cl::Event();
  const std::lock_guard lock(mutex_);
  mark_ = std::move(mark);
  timestamp_ = std::move(timestamp);
  capturePoint_ = nullptr;
}

}  // namespace cocl::runtime
