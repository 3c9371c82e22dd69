#include "runtime/support/helper_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <string_view>
#include <system_error>

namespace cocl::runtime {
namespace {

// What was preloaded into the program, such as a simulator or a profiler, has no business in a helper.
std::vector<char*> environmentWithoutPreloads() {
  std::vector<char*> variables;
  for (char** variable = environ; variable != nullptr && *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("LD_PRELOAD=")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

}  // namespace

// Neither end takes the number of a standard stream, which a program may have closed and still write to.
std::array<Descriptor, 2> connectedSockets(int type) {
  std::array<int, 2> numbers{};
  if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, numbers.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  std::array ends{Descriptor(numbers[0]), Descriptor(numbers[1])};
  for (Descriptor& end : ends) {
    if (end.get() <= STDERR_FILENO) end = Descriptor(fcntl(end.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  }
  return ends;
}

int startHelper(std::vector<std::string> command, const Descriptor& socket) {
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket.get(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int error =
      posix_spawn(&child, arguments[0], &actions, &attributes, arguments.data(), environmentWithoutPreloads().data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return status;
}

}  // namespace cocl::runtime
