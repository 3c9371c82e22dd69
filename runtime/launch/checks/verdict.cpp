#include "runtime/launch/checks/verdict.h"

#include <sys/socket.h>

#include <functional>
#include <system_error>

#include "image/protocol.h"
#include "runtime/launch/checks/runner.h"
#include "runtime/support/error.h"
#include "runtime/support/helper_process.h"
#include "runtime/support/installation.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime::checks {
namespace {

// Each message is a verdict, and the last one counts. This one says that the sender has none.
constexpr std::string_view kNoVerdict = "?";

std::string failureOf(const Check& check, const std::string& how) {
  return text("the check of ", check.title, " ", how);
}

// The portable code is meant to give the host's values, so it need be built only to explain a difference from those.
std::string verdictOn(Device& device, const Check& check, const image::Target& target) {
  std::vector<Words> fast;
  try {
    fast = run(device, check, target);
  } catch (const Error& error) {
    // These say nothing about the fast path.
    if (error.code() == cudaErrorJitCompilerNotFound || error.code() == cudaErrorMemoryAllocation) throw;
    if (logging()) say(error.what());
    return failureOf(check, error.code() == cudaErrorInvalidPtx ? "does not build" : "does not run");
  }
  if (fast == check.allExpected() || fast == run(device, check, target.portable())) return {};
  return failureOf(check, "differs from the portable code");
}

std::string verdictHere(Device& device, Subject subject, const image::Target& target,
                        const std::function<void(const Check&)>& beforeEach) {
  for (const Check& check : suite()) {
    if (check.subject != subject) continue;
    beforeEach(check);
    if (std::string verdict = verdictOn(device, check, target); !verdict.empty()) return verdict;
  }
  return {};
}

std::string identityOf(const Device& device) {
  return text(device.capabilities().identity(), "\n", image::kTranslatorIdentity);
}

std::string verdictElsewhere(const Device& device, Subject subject, const image::Target& target) try {
  auto [own, theirs] = connectedSockets(SOCK_STREAM);
  startHelper({libraryFolder() / "cocl" / "cocl-self-test", identityOf(device), text(static_cast<int>(subject)),
               toText(target)},
              theirs);
  theirs = {};
  std::string verdict(kNoVerdict);
  while (auto message = image::receiveMessage(own.get())) verdict = std::move(*message);
  return verdict;
} catch (const std::system_error&) {
  return std::string(kNoVerdict);
}

}  // namespace

// The other process may not find the device, as when the program was started with a loader or a driver of its own.
std::string verdictOn(Device& device, Subject subject, const image::Target& target) {
  const std::string verdict = verdictElsewhere(device, subject, target);
  return verdict != kNoVerdict ? verdict : verdictHere(device, subject, target, [](const Check&) {});
}

void serveVerdict(std::span<const char* const> request) {
  require(request.size() == 3);
  alarm(kSecondsForCheck);
  const auto device = std::ranges::find(devices(), request[0], [](const auto& known) { return identityOf(*known); });
  require(device != devices().end(), cudaErrorNoDevice);
  const auto subject = static_cast<Subject>(std::stoi(request[1]));
  const auto expectTheWorst = [](const Check& check) {
    image::sendMessage(STDIN_FILENO, failureOf(check, "crashes or hangs"));
    alarm(kSecondsForCheck);
  };
  try {
    image::sendMessage(STDIN_FILENO, verdictHere(**device, subject, image::parseTarget(request[2]), expectTheWorst));
  } catch (const Error&) {
    image::sendMessage(STDIN_FILENO, std::string(kNoVerdict));
  }
}

}  // namespace cocl::runtime::checks
