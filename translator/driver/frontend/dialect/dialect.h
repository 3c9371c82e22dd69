// Compiles what nvcc accepts and clang rejects, by editing private copies of the files that have errors.
// Clang reads each copy under the name of its original, and every line keeps its number.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "translator/driver/frontend/diagnostics.h"
#include "translator/driver/frontend/dialect/repairs.h"
#include "translator/driver/session.h"

namespace cocl::driver {

// The repairs for one side of one compilation.
class Dialect {
 public:
  // The names of the copies start with `stem`.
  Dialect(const Session& session, Side side, std::string stem);

  // Returns whether anything changed, so that another attempt is needed.
  bool repair(const Diagnostics& diagnostics);
  // The last resort: clang checks a template's body only when it is instantiated, as nvcc does. Returns whether that
  // may remove the first error.
  bool delayTemplates(const Diagnostics& diagnostics);
  // The same for the host side, which then passes over device code and the templates that only that uses.
  bool skipDeviceBodies(const Diagnostics& diagnostics);

  // The options that make clang report what needs a repair, and see the repairs.
  [[nodiscard]] Strings arguments() const;
  // Whether the warning or remark is only there to trigger a repair, and so is not for the user.
  static bool isInternal(const Diagnostic& diagnostic);
  // Makes the latest attempt's diagnostics quote the user's lines and columns, not the repaired ones.
  void quoteOriginals(Diagnostics& diagnostics) const;

  // Whether a speculative repair proved wrong. The errors of the attempt before it are then the ones to report.
  static bool speculationFailed(const Diagnostics& diagnostics);

 private:
  struct File {
    explicit File(std::string_view text) : source(text) {}
    Source source;
    Path copy;   // empty until the first repair
    Path alias;  // the original's path, or a link to it if clang's option cannot hold that path
  };

  bool apply(std::initializer_list<std::span<const Repair>> tables, const Diagnostics& diagnostics);
  bool allowHostCalls(const Diagnostics& diagnostics);
  bool yieldWarpSize(const Diagnostics& diagnostics);
  Token tokenAt(const Location& location);
  std::vector<Token> placesOf(const Message& message);
  Token spelledToken(const Message& message);
  SourceDiagnostic locate(const Diagnostic& diagnostic);

  const Session& session_;
  Side side_;
  std::string stem_;
  std::map<Path, File> files_;
  int copies_ = 0;
  bool delaysTemplates_ = false;
  bool skipsDeviceBodies_ = false;
  bool allowsHostCalls_ = false;
  bool yieldsWarpSize_ = false;
};

}  // namespace cocl::driver
