#include "translator/driver/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

// A signal mask belongs to the whole process, so these are global too.
sigset_t deferredSignals;
sigset_t originalMask;

std::vector<char*> argumentVector(const Strings& command) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

[[noreturn]] void failToRun(const std::string& program, int cause) {
  throw Error("cannot run '" + program + "': " + std::strerror(cause));
}

}  // namespace

DeferredSignals::DeferredSignals() {
  std::signal(SIGCHLD, SIG_DFL);
  sigemptyset(&deferredSignals);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&deferredSignals, signal);
  }
  sigprocmask(SIG_BLOCK, &deferredSignals, &originalMask);
}

DeferredSignals::~DeferredSignals() { sigprocmask(SIG_SETMASK, &originalMask, nullptr); }

Process::Process(const Strings& command, const Path& errorLog) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &originalMask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!errorLog.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errorLog.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  }
  const int cause =
      posix_spawnp(&id_, command[0].c_str(), &actions, &attributes, argumentVector(command).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (cause != 0) failToRun(command[0], cause);
}

Process::Process(const std::function<int()>& work) {
  std::fflush(nullptr);
  id_ = fork();
  if (id_ < 0) failToRun("cocl", errno);
  if (id_ > 0) return;
  sigprocmask(SIG_SETMASK, &originalMask, nullptr);
  // An exception must not unwind into the parent's frames, whose destructors remove the parent's files.
  const int status = [&]() noexcept { return work(); }();
  std::fflush(nullptr);
  _exit(status);
}

Process::~Process() {
  if (id_ <= 0) return;
  kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

Exit Process::wait() {
  int status = 0;
  while (waitpid(id_, &status, WNOHANG) == 0) {
    const int signal = sigwaitinfo(&deferredSignals, nullptr);
    if (signal > 0 && signal != SIGCHLD) {
      raise(signal);  // pending again, until the DeferredSignals ends
      throw Interrupted();
    }
  }
  id_ = 0;
  if (!WIFSIGNALED(status)) return {.status = WEXITSTATUS(status)};

  // Ctrl-C reaches the child too, and the child may be the first to go.
  sigset_t pending;
  sigpending(&pending);
  if (sigismember(&pending, WTERMSIG(status))) throw Interrupted();
  return {.signal = WTERMSIG(status)};
}

void replaceProcess(const Strings& command) {
  std::fflush(nullptr);
  execvp(command[0].c_str(), argumentVector(command).data());
  failToRun(command[0], errno);
}

}  // namespace cocl::driver
