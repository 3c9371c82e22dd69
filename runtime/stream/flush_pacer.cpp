#include "runtime/stream/flush_pacer.h"

#include "runtime/support/background.h"
#include "runtime/support/error.h"
#include "runtime/support/polling.h"

namespace cocl::runtime {

void FlushPacer::flushSoon() {
  const std::lock_guard lock(mutex_);
  if (isWaiting_) return;
  if (running_ && !cl::isComplete(running_))
    isWaiting_ = background::start([self = shared_from_this()] { self->flushAfterRunningWork(); });
  if (!isWaiting_) running_ = cl::marker(queue_.get());
}

// It polls, since the process must be able to end under a kernel that never does.
void FlushPacer::flushAfterRunningWork() {
  try {
    pollUntil(std::chrono::steady_clock::time_point::max(),
              [&] { return background::ending() || cl::isComplete(running_); });
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the program learns of a kernel's failure when it waits
  }
  const std::lock_guard lock(mutex_);
  isWaiting_ = false;
  running_ = cl::marker(queue_.get());
}

}  // namespace cocl::runtime
