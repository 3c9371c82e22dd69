#include "translator/server/worker.h"

#include <llvm/Support/ErrorHandling.h>

#include <cstdlib>
#include <sstream>

#include "image/protocol.h"
#include "image/ptx/module_reader.h"
#include "translator/lower.h"

namespace cocl::server {
namespace {

using image::Outcome;

[[noreturn]] void finish(int socket, const image::Reply& reply) {
  image::sendMessage(socket, image::encode(reply));
  std::_Exit(EXIT_SUCCESS);
}

[[noreturn]] void refuse(int socket, Outcome outcome, const std::string& cause) {
  finish(socket, {.outcome = outcome, .cause = cause, .code = {}});
}

}  // namespace

void work(int socket, const std::string& libraryFolder) {
  std::set_new_handler([] { std::_Exit(kOutOfMemory); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { std::_Exit(kOutOfMemory); });
  llvm::install_fatal_error_handler(
      [](void* to, const char* reason, bool) {
        refuse(*static_cast<int*>(to), Outcome::Failed, std::string("LLVM gave up: ") + reason);
      },
      &socket);

  std::ostringstream errors;
  try {
    const std::string message = image::receiveMessage(socket).value_or("");
    if (!message.starts_with(image::encode(std::string(image::kTranslatorIdentity))))
      refuse(socket, Outcome::BrokenInstallation,
             "the translator in " + libraryFolder + " is not from the same build as libcocl");
    image::Request request;
    image::decode(message, request);
    TranslateOptions options;
    options.libraryFolder = libraryFolder;
    Lowering lowering = request.excerpt.symbols.empty()
                            ? Lowering(request.bitcode, request.deviceLibrary, options, errors)
                            : Lowering(std::move(request.excerpt), options, errors);
    finish(socket, {.outcome = Outcome::Lowered,
                    .cause = {},
                    .code = lowering.lower(request.kernel, image::parseTarget(request.target),
                                           image::parseLaunchFacts(request.facts))});
  } catch (const image::FormatError& error) {
    refuse(socket, Outcome::DamagedImage, error.what());
  } catch (const ptx::ModuleError& error) {
    refuse(socket, Outcome::InvalidPtx, error.what());
  } catch (const LibraryError& error) {
    refuse(socket, Outcome::BrokenInstallation, error.what());
  } catch (const std::exception& error) {
    refuse(socket, Outcome::Failed, errors.str() + error.what() + ". This is a fault in cocl; please report it");
  }
}

}  // namespace cocl::server
