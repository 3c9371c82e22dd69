// Clang's passes over one CUDA source.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "translator/driver/frontend/compiler_arguments.h"
#include "translator/driver/frontend/diagnostics.h"
#include "translator/driver/frontend/dialect/dialect.h"
#include "translator/driver/session.h"

namespace cocl::driver {

class FrontEnd {
 public:
  FrontEnd(Session& session, Path source);

  // Writes the unoptimised bitcode of each side. The sides run at the same time.
  void compile(const std::vector<Side>& sides);
  // Returns the device's view of the source, with enough of the host's for a compiler cache to notice a change.
  std::string preprocess();
  // Returns the device side as a precompiled header, which needs none of the files that went into it.
  std::string precompile();

  [[nodiscard]] const std::string& stem() const { return stem_; }
  [[nodiscard]] Path bitcode(Side side) const { return file(side, ".bc"); }
  // Each side's Make rule, if the options asked for dependencies.
  [[nodiscard]] Strings dependencyRules() const;
  // The host options that clang took.
  [[nodiscard]] const Strings& hostOptions() const { return hostOptions_; }

 private:
  enum class Action : uint8_t { Compile, Precompile, Preprocess };

  // The state of one side, kept from one attempt at compiling it to the next.
  struct Pass {
    Pass(const Session& session, Side side, const std::string& stem) : side(side), dialect(session, side, stem) {}
    Side side;
    Dialect dialect;
    Strings command;                 // of the latest attempt
    std::optional<Process> process;  // while an attempt runs
    Diagnostics diagnostics;
    Strings hostFolders;                                  // empty until a header is missing
    std::map<std::pair<std::string, size_t>, int> stops;  // how often each line had the first error
    bool succeeded = true;
  };

  [[nodiscard]] Path file(Side side, const std::string& suffix) const;
  [[nodiscard]] Path log(Side side) const;
  [[nodiscard]] Strings command(const Pass& pass, Action action) const;
  void run(const std::vector<Side>& sides, Action action);
  void start(Pass& pass, Action action);
  bool finish(Pass& pass);
  bool prepareRetry(Pass& pass);
  bool dropRejectedOptions(const Pass& pass);
  bool searchHostFolders(Pass& pass);
  void report() const;

  Session& session_;
  Path source_;
  std::string stem_;
  Strings hostOptions_;
  std::list<Pass> passes_;
};

}  // namespace cocl::driver
