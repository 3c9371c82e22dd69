// Child processes that never outlive the driver, and signals that unwind it instead of cutting it short.
#pragma once

#include <sys/types.h>

#include <functional>

#include "translator/driver/support/files.h"
#include "translator/driver/support/text.h"

namespace cocl::driver {

// While one exists, a signal to stop makes Process::wait throw Interrupted. The destructor lets the signal act.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();
};

struct Exit {
  int status = 0;
  int signal = 0;  // 0 if the process exited by itself
  [[nodiscard]] bool succeeded() const { return status == 0 && signal == 0; }
};

// A child process. A DeferredSignals must exist for as long as it does.
class Process {
 public:
  // Runs a program, found on PATH. Its standard error goes to `errorLog`, if there is one.
  explicit Process(const Strings& command, const Path& errorLog = {});
  // Runs a function in a copy of this process, which exits with the result.
  explicit Process(const std::function<int()>& work);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  Exit wait();

 private:
  pid_t id_ = 0;
};

[[noreturn]] void replaceProcess(const Strings& command);

}  // namespace cocl::driver
