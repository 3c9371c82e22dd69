#include "runtime/support/process_state.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <span>
#include <string_view>

#include "runtime/support/error.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

constinit std::atomic<bool> forked{false};
constinit std::atomic<int> activities{0};
constinit std::atomic<void (*)()> exitHandler{nullptr};

struct SignalState {
  SignalState() {
    pthread_atfork(nullptr, nullptr, [] { forked = true; });
  }
  std::mutex mutex;
  LibraryRanges driverLibraries;  // the libraries that were loaded during an activity
  int childWaiters = 0;
  struct sigaction childAction{};  // the program's action for SIGCHLD, saved while childWaiters > 0
};

LibraryRanges loadedLibraries() {
  LibraryRanges ranges;
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t, void* all) {
        for (const ElfW(Phdr) & segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
          if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) continue;
          const uintptr_t start = library->dlpi_addr + segment.p_vaddr;
          static_cast<LibraryRanges*>(all)->emplace(start + segment.p_memsz, start);
        }
        return 0;
      },
      &ranges);
  return ranges;
}

// dladdr would tell too, but it searches all of a library's symbols, which takes milliseconds in LLVM.
bool isIn(const LibraryRanges& libraries, void (*handler)(int)) {
  const auto address = reinterpret_cast<uintptr_t>(handler);
  const auto range = libraries.upper_bound(address);
  return range != libraries.end() && range->second <= address;
}

bool discardsChildren(const struct sigaction& action) {
  return action.sa_handler == SIG_IGN || (action.sa_flags & SA_NOCLDWAIT) != 0;
}

bool isDefault(const struct sigaction& action) { return action.sa_handler == SIG_DFL && !discardsChildren(action); }

// Restores the program's action for SIGCHLD, and applies it to the children that ended while it was replaced.
void resumeChildAction(const struct sigaction& action) {
  struct sigaction current{};
  sigaction(SIGCHLD, nullptr, &current);
  if (isDefault(action) || !isDefault(current)) return;
  sigaction(SIGCHLD, &action, nullptr);
  siginfo_t ended{};
  if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == 0) return;
  while (discardsChildren(action) && waitpid(-1, nullptr, WNOHANG) > 0) {
  }
  kill(getpid(), SIGCHLD);
}

}  // namespace

DefaultFloatingPoint::DefaultFloatingPoint() {
  std::fegetenv(&before_);
  std::fesetenv(FE_DFL_ENV);
}

DefaultFloatingPoint::~DefaultFloatingPoint() { std::fesetenv(&before_); }

BlockedSignals::BlockedSignals() {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, &before_);
}

BlockedSignals::~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

DriverActivity::DriverActivity(bool waitsForChildren)
    : waitsForChildren_(waitsForChildren), libraries_(loadedLibraries()) {
  SignalState& state = immortal<SignalState>();
  const std::lock_guard lock(state.mutex);
  ++activities;
  for (int signal = 1; signal <= kLastSignal; ++signal) sigaction(signal, nullptr, &actions_[signal]);
  if (!waitsForChildren_ || state.childWaiters++ > 0) return;
  state.childAction = actions_[SIGCHLD];
  if (!isDefault(state.childAction)) std::signal(SIGCHLD, SIG_DFL);
}

DriverActivity::~DriverActivity() {
  LibraryRanges added = loadedLibraries();
  std::erase_if(added, [&](const auto& range) { return libraries_.contains(range.first); });
  SignalState& state = immortal<SignalState>();
  const std::lock_guard lock(state.mutex);
  state.driverLibraries.merge(added);
  for (int signal = 1; signal <= kLastSignal; ++signal) {
    // Another thread of the program may have set a handler too, and that one stays.
    struct sigaction current{};
    if (sigaction(signal, nullptr, &current) == 0 && current.sa_handler != actions_[signal].sa_handler &&
        isIn(state.driverLibraries, current.sa_handler))
      sigaction(signal, &actions_[signal], nullptr);
  }
  if (waitsForChildren_ && --state.childWaiters == 0) resumeChildAction(state.childAction);
  if (void (*handler)() = exitHandler) std::atexit(handler);
  --activities;
}

bool DriverActivity::any() { return activities > 0; }

bool DriverActivity::programTakesChildren() {
  SignalState& state = immortal<SignalState>();
  const std::lock_guard lock(state.mutex);
  struct sigaction current{};
  sigaction(SIGCHLD, nullptr, &current);
  return !isDefault(current) || (state.childWaiters > 0 && !isDefault(state.childAction));
}

void DriverActivity::keepFirstAtExit(void (*handler)()) { exitHandler = handler; }

bool isForkedChild() { return forked; }

bool isInsideExit() {
  std::array<void*, 16> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  return std::ranges::any_of(std::span(frames).first(depth), [](void* returnAddress) {
    // A call that never returns may be its function's last instruction, so look up the byte before the return address.
    Dl_info origin{};
    return dladdr(static_cast<char*>(returnAddress) - 1, &origin) != 0 && origin.dli_sname != nullptr &&
           std::string_view(origin.dli_sname) == "exit";
  });
}

}  // namespace cocl::runtime
