#include "runtime/program/translator_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <mutex>

#include "runtime/support/descriptor.h"
#include "runtime/support/immortal.h"
#include "runtime/support/installation.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

using image::Outcome;

struct Refusal : std::runtime_error {
  Refusal(Outcome kind, const std::string& cause) : std::runtime_error(cause), outcome(kind) {}
  Outcome outcome;
};

[[noreturn]] void refuseFor(int error, const std::string& action, Outcome outcome = Outcome::Failed) {
  throw Refusal(error == ENOMEM ? Outcome::OutOfMemory : outcome, text("cannot ", action, ": ", std::strerror(error)));
}

std::string translatorPath() { return libraryFolder() / "cocl" / "translator" / "cocl-translator"; }

// Neither end takes the number of a standard stream, which a program may have closed and still write to.
std::array<Descriptor, 2> connectedSockets(int type) {
  std::array<int, 2> numbers{};
  if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, numbers.data()) != 0)
    refuseFor(errno, "make a socket to the translator");
  std::array ends{Descriptor(numbers[0]), Descriptor(numbers[1])};
  for (Descriptor& end : ends) {
    if (end.get() <= STDERR_FILENO) end = Descriptor(fcntl(end.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  }
  return ends;
}

// What was preloaded into the program, such as a simulator or a profiler, has no business in the translator.
std::vector<char*> environmentWithoutPreloads() {
  std::vector<char*> variables;
  for (char** variable = environ; variable != nullptr && *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("LD_PRELOAD=")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

pid_t spawn(std::string path, int input) {
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const std::array<char*, 2> arguments{path.data(), nullptr};
  pid_t child = 0;
  const int error =
      posix_spawn(&child, path.c_str(), &actions, &attributes, arguments.data(), environmentWithoutPreloads().data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) refuseFor(error, "start the translator " + path, Outcome::BrokenInstallation);
  return child;
}

// 0 unless the descriptor is a socket.
ino_t socketIdentity(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

class TranslatorProcess {
 public:
  // Gives a socket for one request.
  Descriptor connect() {
    auto [own, theirs] = connectedSockets(SOCK_STREAM);
    const std::lock_guard lock(mutex_);
    // The program may have closed all descriptors, and then opened something else under this number.
    if (socketIdentity(control_.get()) != identity_) control_.release();
    if (image::sendDescriptor(control_.get(), theirs.get())) return std::move(own);
    start();
    if (!image::sendDescriptor(control_.get(), theirs.get()))
      throw Refusal(Outcome::Failed, "the translator ended as soon as it had started");
    return std::move(own);
  }

 private:
  void start() {
    auto [own, theirs] = connectedSockets(SOCK_SEQPACKET);
    const std::string path = translatorPath();
    const pid_t child = spawn(path, theirs.get());
    // The child hands over to a successor and ends. If the program has reaped it first, the status stays 0.
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    if (WIFSIGNALED(status))
      throw Refusal(Outcome::Failed, text("the translator ", path, " was ended at its start by signal ",
                                          WTERMSIG(status), " (", strsignal(WTERMSIG(status)), ")"));
    if (status != 0)
      throw Refusal(Outcome::BrokenInstallation,
                    text("the translator ", path, " could not start, and ended with status ", WEXITSTATUS(status)));
    if (logging()) say("started the translator " + path);
    identity_ = socketIdentity(own.get());
    control_ = std::move(own);
  }

  std::mutex mutex_;
  Descriptor control_;
  ino_t identity_ = 0;
};

}  // namespace

image::Reply askTranslator(const image::Request& request) {
  try {
    const Descriptor socket = immortal<TranslatorProcess>().connect();
    // If the worker dies while it reads, there may still be a reply that says why.
    image::sendMessage(socket.get(), image::encode(request));
    const std::optional<std::string> message = image::receiveMessage(socket.get());
    if (!message) throw Refusal(Outcome::Failed, "the translator was killed before it replied");
    image::Reply reply;
    image::decode(*message, reply);
    return reply;
  } catch (const Refusal& refusal) {
    return {.outcome = refusal.outcome, .cause = refusal.what(), .code = {}};
  } catch (const image::FormatError&) {
    return {.outcome = Outcome::Failed, .cause = "the translator's reply is damaged", .code = {}};
  }
}

}  // namespace cocl::runtime
