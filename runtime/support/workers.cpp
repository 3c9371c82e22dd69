#include "runtime/support/workers.h"

#include <system_error>

#include "runtime/support/error.h"
#include "runtime/support/log.h"
#include "runtime/support/process_state.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {

Workers::Workers(size_t count) {
  threads_.reserve(count);
  const BlockedSignals signals;
  try {
    while (threads_.size() < count) threads_.emplace_back([this] { serve(); });
  } catch (const std::system_error& error) {
    if (logging()) say(text("could not start a thread: ", error.what()));
  }
}

Workers::~Workers() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

std::future<void> Workers::start(std::function<void()> job) {
  std::packaged_task<void()> task(std::move(job));
  std::future<void> done = task.get_future();
  if (threads_.empty()) {
    task();
    return done;
  }
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(task));
  }
  changed_.notify_one();
  return done;
}

void Workers::serve() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return ending_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    std::packaged_task<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
  }
}

}  // namespace cocl::runtime
