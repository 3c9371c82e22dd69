#include "runtime/ahead/process_pool.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <system_error>

#include "image/protocol.h"
#include "runtime/support/helper_process.h"
#include "runtime/support/text.h"

namespace cocl::runtime {
namespace {

// Returns how it ended.
std::string reap(pid_t process) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : text("status ", WEXITSTATUS(status));
}

}  // namespace

size_t ProcessPool::busy() const { return std::ranges::count_if(processes_, &Process::isBusy); }

void ProcessPool::serve(const Descriptor& socket) const {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  dup2(socket.get(), STDIN_FILENO);
  closefrom(STDERR_FILENO + 1);
  while (const std::optional<std::string> job = image::receiveMessage(STDIN_FILENO)) {
    try {
      image::sendMessage(STDIN_FILENO, image::encode(true, work_(*job)));
    } catch (const std::exception& error) {
      image::sendMessage(STDIN_FILENO, image::encode(false, std::string(error.what())));
    }
  }
  std::_Exit(EXIT_SUCCESS);
}

ProcessPool::Process& ProcessPool::idleProcess() {
  if (const auto idle = std::ranges::find(processes_, false, &Process::isBusy); idle != processes_.end()) return *idle;
  auto [own, theirs] = connectedSockets(SOCK_STREAM);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) serve(theirs);
  return processes_.emplace_back(Process{.id = child, .socket = std::move(own)});
}

void ProcessPool::start(size_t tag, const std::string& job) {
  Process& process = idleProcess();
  process.isBusy = true;
  process.tag = tag;
  // If the process has gone, `wait` will say so.
  image::sendMessage(process.socket.get(), job);
}

std::vector<ProcessPool::Result> ProcessPool::wait(int watched, int milliseconds) {
  std::vector<pollfd> polled;
  polled.reserve(processes_.size() + 1);
  for (const Process& process : processes_) polled.push_back({process.isBusy ? process.socket.get() : -1, POLLIN, 0});
  polled.push_back({watched, POLLIN, 0});
  TEMP_FAILURE_RETRY(poll(polled.data(), polled.size(), milliseconds));

  std::vector<Result> results;
  for (size_t index = 0; index < processes_.size(); ++index) {
    if (polled[index].revents == 0) continue;
    Process& process = processes_[index];
    process.isBusy = false;
    Result& result = results.emplace_back(Result{.tag = process.tag, .words = {}});
    if (const std::optional<std::string> reply = image::receiveMessage(process.socket.get())) {
      image::decode(*reply, result.succeeded, result.words);
    } else {
      result.words = text("the process that ran the driver ended: ", reap(std::exchange(process.id, 0)));
    }
  }
  std::erase_if(processes_, [](const Process& process) { return process.id == 0; });
  return results;
}

void ProcessPool::dismissIdle() {
  for (Process& process : processes_) {
    if (process.isBusy) continue;
    shutdown(process.socket.get(), SHUT_WR);
    reap(process.id);
  }
  std::erase_if(processes_, [](const Process& process) { return !process.isBusy; });
}

}  // namespace cocl::runtime
