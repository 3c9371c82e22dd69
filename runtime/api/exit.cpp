#include "runtime/api/exit.h"

#include <cstdlib>

#include "runtime/api/entry.h"
#include "runtime/stream/context.h"
#include "runtime/support/background.h"
#include "runtime/support/polling.h"
#include "runtime/support/process_state.h"

namespace cocl::runtime {
namespace {

constexpr auto kLongestWait = std::chrono::seconds(10);
constexpr auto kTimeForPostponedJobs = std::chrono::seconds(5);

constinit std::atomic<bool> driverHasStarted{false};
constinit std::atomic<bool> hasWaited{false};
constinit std::atomic<bool> hasGivenUp{false};
constinit std::atomic<bool> exitHasBegun{false};

// It runs several times, since destructors may launch more. A kernel that never ends is waited for only once.
void finishWork() {
  if (!driverHasStarted || exitHasBegun || isForkedChild()) return;
  const auto deadline = std::chrono::steady_clock::now() + (hasGivenUp ? std::chrono::seconds(0) : kLongestWait);
  for (Context* context : allContexts()) {
    guardedCall(
        [&] {
          for (const auto& stream : context->streams()) {
            if (!pollUntil(deadline, [&] { return stream->ownWorkIsDone(); })) hasGivenUp = true;
          }
          context->collectResults();
        },
        AtExit::Succeed, "exit");
  }
  background::finish();
  if (!pollUntil(deadline, [] { return !DriverActivity::any(); })) hasGivenUp = true;
  timings::report();
  hasWaited = true;
}

void beginExit() {
  finishWork();
  exitHasBegun = true;
}

// Only the exiting thread's thread-local objects are destroyed before all exit handlers, so only here can a build
// still begin.
struct EarlyFinish {
  ~EarlyFinish() {
    if (!driverHasStarted || isForkedChild() || !isInsideExit()) return;
    finishWork();
    if (!hasGivenUp) background::runPostponed(kTimeForPostponedJobs);
  }
};

[[gnu::constructor]] void watchLoadingThreadsExit() { watchThisThreadsExit(); }

}  // namespace

// The driver has registered its own clean-up by now, and later handlers run first.
void arrangeExit() {
  if (driverHasStarted.exchange(true)) return;
  std::atexit(beginExit);
  DriverActivity::keepFirstAtExit(finishWork);
}

void watchThisThreadsExit() { thread_local const EarlyFinish finish; }

bool exitHasWaited() { return hasWaited; }

bool exiting() { return exitHasBegun; }

}  // namespace cocl::runtime
