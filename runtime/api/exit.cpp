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

// Waits for kernels and builds. It runs several times during an exit, since destructors may launch more kernels. After
// one wait has timed out, later calls do not wait, so a kernel that never ends delays the exit only once.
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

// The exiting thread's thread-local objects are destroyed before any exit handler runs. That is the last moment at
// which the driver's compiler is sure to be intact, so postponed builds run here.
struct EarlyFinish {
  ~EarlyFinish() {
    if (!driverHasStarted || isForkedChild() || !isInsideExit()) return;
    finishWork();
    if (!hasGivenUp) background::runPostponed(kTimeForPostponedJobs);
  }
};

[[gnu::constructor]] void watchLoadingThreadsExit() { watchThisThreadsExit(); }

}  // namespace

// Exit handlers run newest first, and the driver has registered its own by now, so these run before the driver's.
void arrangeExit() {
  if (driverHasStarted.exchange(true)) return;
  std::atexit(beginExit);
  DriverActivity::keepFirstAtExit(finishWork);
}

void watchThisThreadsExit() { thread_local const EarlyFinish finish; }

bool exitHasWaited() { return hasWaited; }

bool exiting() { return exitHasBegun; }

}  // namespace cocl::runtime
