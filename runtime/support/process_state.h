// Drivers change the state of the process and depend on it. These keep the program's state and theirs apart.
#pragma once

#include <array>
#include <cfenv>
#include <csignal>
#include <cstdint>
#include <set>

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

// While it lives, the thread takes only the signals of its own faults. Threads that it starts never take others, so
// a signal that the program blocks in all its threads stays pending for sigwait.
class BlockedSignals {
 public:
  BlockedSignals();
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals();

 private:
  sigset_t before_{};
};

// Spans a time in which a driver starts or compiles. At its end the program gets back the signal handlers that the
// driver's LLVM has replaced.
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
  // A compiler registers destructors for the exit as it goes, and the newest run first. So this is registered again
  // after each activity.
  static void keepFirstAtExit(void (*handler)());

 private:
  const bool waitsForChildren_;
  std::array<struct sigaction, NSIG> actions_{};
  std::set<uintptr_t> libraries_;
};

// For drivers that start their threads.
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
