#include "translator/driver/session.h"

#include <cstring>
#include <iostream>
#include <utility>

#include "translator/driver/support/error.h"

namespace cocl::driver {

Session::Session(Options options) : options_(std::move(options)) {}

Session::~Session() {
  std::error_code ignored;
  if (!temporaryFolder_.empty()) std::filesystem::remove_all(temporaryFolder_, ignored);
}

const Path& Session::temporaryFolder() {
  if (temporaryFolder_.empty()) temporaryFolder_ = createTemporaryFolder("cocl-");
  return temporaryFolder_;
}

std::string Session::intermediateStem(const Path& input) {
  std::string stem = input.stem();
  for (int copy = 2; !stems_.insert(stem).second; ++copy) stem = input.stem().string() + "-" + std::to_string(copy);
  const Path path = (options_.keep ? options_.keepFolder : temporaryFolder()) / stem;
  if (!options_.dryRun) createParentFolders(path);
  return path;
}

Path Session::scratchFile(const std::string& name) { return temporaryFolder() / name; }

bool Session::begin(const std::string& description) const {
  if (options_.verbose) std::cerr << "#$ " + description + "\n";
  return !options_.dryRun;
}

void Session::run(const Strings& command) const {
  if (begin(shellLine(command))) requireSuccess(Process(command).wait(), command[0]);
}

void Session::warn(const std::string& message) const {
  if (!options_.quiet) std::cerr << "cocl: warning: " + message + "\n";
}

void requireSuccess(const Exit& exit, const std::string& program) {
  if (exit.signal != 0) throw Error("'" + program + "' was ended by a signal: " + strsignal(exit.signal));
  if (exit.status != 0) throw StepFailed();
}

}  // namespace cocl::driver
