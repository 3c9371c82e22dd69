// OpenCL drivers both change and depend on the state of the process, such as signal handlers and floating-point
// settings. These scoped objects keep the program and the drivers from disturbing each other.
#pragma once

#include <array>
#include <cfenv>
#include <csignal>
#include <cstdint>
#include <map>

namespace cocl::runtime {

// While it lives, the thread has the default floating-point settings. Threads that it starts inherit them.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint();
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
  ~DefaultFloatingPoint();

 private:
  std::fenv_t before_{};
};

// While it lives, the thread blocks all signals but those of its own faults. Threads that it starts inherit that, so a
// signal that the program blocks in all its own threads stays pending for its sigwait.
class BlockedSignals {
 public:
  BlockedSignals();
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals();

 private:
  sigset_t before_{};
};

// Where the code of some libraries lies: the start of each range, by its end.
using LibraryRanges = std::map<uintptr_t, uintptr_t>;

// Lives while a driver starts or compiles. The driver's LLVM may replace signal handlers meanwhile, so the destructor
// puts the program's back.
class DriverActivity {
 public:
  // A driver that waits for a child process needs SIGCHLD's default action meanwhile.
  explicit DriverActivity(bool waitsForChildren = false);
  DriverActivity(const DriverActivity&) = delete;
  DriverActivity& operator=(const DriverActivity&) = delete;
  ~DriverActivity();

  static bool any();
  // Whether the program ignores or handles SIGCHLD, so that a driver could miss the end of its child.
  static bool programTakesChildren();
  // Sets an exit handler that must run before the driver's own. A driver's compiler keeps registering destructors for
  // the exit, and the newest run first, so the handler is registered again after each activity.
  static void keepFirstAtExit(void (*handler)());

 private:
  // LLVM leaves the real-time signals alone, and each signal costs two system calls.
  static constexpr int kLastSignal = SIGSYS;

  const bool waitsForChildren_;
  std::array<struct sigaction, kLastSignal + 1> actions_{};
  LibraryRanges libraries_;
};

// For a call in which a driver may start its threads, which inherit the caller's signal mask and floating-point
// settings.
struct DriverStart {
  BlockedSignals signals;
  DefaultFloatingPoint floatingPoint;
  DriverActivity activity;
};

// Whether this is a child that was forked after a driver had started. It has the driver's state but not its threads.
bool isForkedChild();

// Whether the calling thread is inside `exit`, as opposed to ending on its own.
bool isInsideExit();

}  // namespace cocl::runtime
