// What the steps of one build share: the options, the installation and the intermediate files.
#pragma once

#include <set>
#include <string>

#include "translator/driver/options/options.h"
#include "translator/driver/support/installation.h"
#include "translator/driver/support/process.h"

namespace cocl::driver {

class Session {
 public:
  explicit Session(Options options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Installation& installation() const { return installation_; }

  // The start of the names of one input's intermediate files, which no other input shares. --keep leaves them.
  std::string intermediateStem(const Path& input);
  // A file that not even --keep leaves.
  Path scratchFile(const std::string& name);

  // Prints a step under -v, and returns whether to run it, which --dryrun forbids.
  bool begin(const std::string& description) const;
  void run(const Strings& command) const;
  void warn(const std::string& message) const;

 private:
  const Path& temporaryFolder();

  DeferredSignals signals_;  // first, so that it is destroyed last
  Options options_;
  Installation installation_;
  Path temporaryFolder_;
  std::set<std::string> stems_;
};

// Throws unless the program succeeded. One that exited by itself is taken to have said why.
void requireSuccess(const Exit& exit, const std::string& program);

}  // namespace cocl::driver
