// Forked processes that each do one job at a time. A driver may build only one kernel at once in a process, and may
// crash. The process that owns the pool must have no threads, and so must not have started a driver.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/support/descriptor.h"

namespace cocl::runtime {

class ProcessPool {
 public:
  // Runs in a process of the pool, and gives the job's answer or throws.
  using Work = std::function<std::string(const std::string& job)>;

  struct Result {
    size_t tag = 0;
    bool succeeded = false;
    std::string words;  // the answer, or else why there is none
  };

  ProcessPool(size_t mostProcesses, Work work) : mostProcesses_(mostProcesses), work_(std::move(work)) {}
  ProcessPool(const ProcessPool&) = delete;
  ProcessPool& operator=(const ProcessPool&) = delete;
  ~ProcessPool() { dismissIdle(); }

  [[nodiscard]] size_t busy() const;
  [[nodiscard]] bool hasRoom() const { return busy() < mostProcesses_; }

  // There must be room. Throws std::system_error if no process can be started.
  void start(size_t tag, const std::string& job);

  // Waits until a job ends, `watched` can be read, or the time is over. A negative number leaves either out.
  std::vector<Result> wait(int watched = -1, int milliseconds = -1);

  // Ends the processes that have no job, which frees their memory.
  void dismissIdle();

 private:
  struct Process {
    pid_t id = 0;
    Descriptor socket;
    bool isBusy = false;
    size_t tag = 0;
  };

  Process& idleProcess();
  [[noreturn]] void serve(const Descriptor& socket) const;

  const size_t mostProcesses_;
  const Work work_;
  std::vector<Process> processes_;
};

}  // namespace cocl::runtime
