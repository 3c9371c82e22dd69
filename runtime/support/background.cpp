#include "runtime/support/background.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "runtime/support/error.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"
#include "runtime/support/process_state.h"
#include "runtime/support/settings.h"

namespace cocl::runtime::background {
namespace {

struct Jobs {
  std::mutex mutex;
  std::condition_variable none;
  int running = 0;
  std::atomic<bool> ending{false};
  std::vector<std::function<void()>> postponed;
};

void run(std::function<void()> job) {
  attempt(job);
  job = nullptr;
  Jobs& jobs = immortal<Jobs>();
  const std::lock_guard lock(jobs.mutex);
  if (--jobs.running == 0) jobs.none.notify_all();
}

}  // namespace

void attempt(const std::function<void()>& job) {
  try {
    job();
  } catch (const std::exception& error) {
    if (logging()) say(text("gave up on work that no call needs: ", error.what()));
  }
}

bool start(std::function<void()> job) {
  Jobs& jobs = immortal<Jobs>();
  const std::lock_guard lock(jobs.mutex);
  if (jobs.ending) return false;
  try {
    const BlockedSignals signals;
    std::thread(run, std::move(job)).detach();
    ++jobs.running;
    return true;
  } catch (const std::system_error& error) {
    if (logging()) say(text("could not start a thread: ", error.what()));
    return false;
  }
}

bool ending() { return immortal<Jobs>().ending; }

void finish() {
  Jobs& jobs = immortal<Jobs>();
  std::unique_lock lock(jobs.mutex);
  jobs.ending = true;
  jobs.none.wait(lock, [&] { return jobs.running == 0; });
}

void postpone(std::function<void()> job) {
  Jobs& jobs = immortal<Jobs>();
  const std::lock_guard lock(jobs.mutex);
  jobs.postponed.push_back(std::move(job));
}

void runPostponed(std::chrono::steady_clock::duration limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  Jobs& jobs = immortal<Jobs>();
  std::unique_lock lock(jobs.mutex);
  while (!jobs.postponed.empty()) {
    const auto postponed = std::exchange(jobs.postponed, {});
    lock.unlock();
    for (const auto& job : postponed) {
      if (std::chrono::steady_clock::now() < deadline) attempt(job);
    }
    lock.lock();
  }
}

}  // namespace cocl::runtime::background
