#include "runtime/program/translator_process.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <cstring>
#include <mutex>
#include <system_error>

#include "runtime/support/helper_process.h"
#include "runtime/support/immortal.h"
#include "runtime/support/installation.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

using image::Outcome;

constinit thread_local bool hasTranslated = false;

struct Refusal : std::runtime_error {
  Refusal(Outcome kind, const std::string& cause) : std::runtime_error(cause), outcome(kind) {}
  Outcome outcome;
};

std::string translatorPath() { return libraryFolder() / "cocl" / "translator" / "cocl-translator"; }

// Takes a step that may throw std::system_error.
auto attempt(const std::string& action, Outcome otherwise, const auto& step) try {
  return step();
} catch (const std::system_error& error) {
  const int number = error.code().value();
  throw Refusal(number == ENOMEM ? Outcome::OutOfMemory : otherwise,
                text("cannot ", action, ": ", std::strerror(number)));
}

std::array<Descriptor, 2> socketsOfType(int type) {
  return attempt("make a socket to the translator", Outcome::Failed, [&] { return connectedSockets(type); });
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
    auto [own, theirs] = socketsOfType(SOCK_STREAM);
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
    auto [own, theirs] = socketsOfType(SOCK_SEQPACKET);
    const std::string path = translatorPath();
    const int status = attempt("start the translator " + path, Outcome::BrokenInstallation,
                               [&, &socket = theirs] { return startHelper({path}, socket); });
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

bool thisThreadHasTranslated() { return hasTranslated; }

image::Reply askTranslator(const image::Request& request) {
  try {
    const Descriptor socket = immortal<TranslatorProcess>().connect();
    // If the worker dies while it reads, there may still be a reply that says why.
    image::sendMessage(socket.get(), image::encode(request));
    const std::optional<std::string> message = image::receiveMessage(socket.get());
    if (!message) throw Refusal(Outcome::Failed, "the translator was killed before it replied");
    image::Reply reply;
    image::decode(*message, reply);
    hasTranslated |= reply.outcome == Outcome::Lowered;
    return reply;
  } catch (const Refusal& refusal) {
    return {.outcome = refusal.outcome, .cause = refusal.what(), .code = {}};
  } catch (const image::FormatError&) {
    return {.outcome = Outcome::Failed, .cause = "the translator's reply is damaged", .code = {}};
  }
}

}  // namespace cocl::runtime
