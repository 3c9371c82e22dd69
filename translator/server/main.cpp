// cocl-translator: the process that lowers kernels for libcocl; see image/protocol.h.
//
// It forks a worker for each request. So requests run side by side, their memory goes back to the system, and one that
// crashes harms no other. It lasts until the program closes its socket, which the program's end does too.
#include <sched.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "image/protocol.h"
#include "translator/server/worker.h"

namespace cocl::server {
namespace {

using image::Outcome;

void refuse(int socket, Outcome outcome, const std::string& cause) {
  image::sendMessage(socket, image::encode(image::Reply{.outcome = outcome, .cause = cause, .code = {}}));
}

void reportFailedFork(int socket) {
  const int error = errno;
  refuse(socket, error == ENOMEM ? Outcome::OutOfMemory : Outcome::Failed,
         std::string("the translator could not start a process: ") + std::strerror(error));
}

void reportEnd(int socket, int status) {
  if (WIFSIGNALED(status)) {
    const int signal = WTERMSIG(status);
    const std::string name = "signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
    refuse(socket, Outcome::Failed,
           signal == SIGKILL
               ? "the translator was killed by " + name + ", which the system also sends when memory runs out"
               : "the translator was ended by " + name);
  } else if (WEXITSTATUS(status) == kOutOfMemory) {
    refuse(socket, Outcome::OutOfMemory, "the translator ran out of memory");
  } else if (WEXITSTATUS(status) != EXIT_SUCCESS) {
    refuse(socket, Outcome::Failed, "the translator ended with status " + std::to_string(WEXITSTATUS(status)));
  }
}

// Runs a worker, and replies in its place if it dies.
[[noreturn]] void supervise(int socket, const std::string& libraryFolder) {
  close(STDIN_FILENO);  // or libcocl could send requests to a translator that has gone
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t worker = fork();
  if (worker == 0) work(socket, libraryFolder);
  if (int status = 0; worker < 0) {
    reportFailedFork(socket);
  } else if (waitpid(worker, &status, 0) == worker) {
    reportEnd(socket, status);
  }
  std::_Exit(EXIT_SUCCESS);
}

int serve() {
  if (struct stat input{}; fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
    std::fputs("cocl-translator lowers kernels for libcocl, which starts it when it is needed.\n", stderr);
    return EXIT_FAILURE;
  }
  const std::string libraryFolder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  // A program that waits for all its children, or for the end of a pipe, must not be held up by this process. So the
  // child that libcocl started ends here, and the one that goes on keeps none of the program's files.
  if (const pid_t successor = fork(); successor != 0) std::_Exit(successor > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
  closefrom(STDERR_FILENO + 1);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  // In a session of its own it does not get the terminal's signals, which the program may survive.
  // One that has idle priority stays in its session, since Linux may share the cores out equally among sessions.
  if ((sched_getscheduler(0) == SCHED_IDLE ? setpgid(0, 0) : setsid()) < 0 || chdir("/") != 0) return EXIT_FAILURE;

  std::signal(SIGCHLD, SIG_IGN);
  while (const std::optional<int> socket = image::receiveDescriptor(STDIN_FILENO)) {
    const pid_t supervisor = fork();
    if (supervisor == 0) supervise(*socket, libraryFolder);
    if (supervisor < 0) reportFailedFork(*socket);
    close(*socket);
  }
  return kill(0, SIGKILL);  // nobody is left to take what the workers are making
}

}  // namespace
}  // namespace cocl::server

int main() { return cocl::server::serve(); }  // NOLINT(bugprone-exception-escape): libcocl reports an early end
