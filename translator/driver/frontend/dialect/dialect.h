// Compiles what nvcc accepts and clang rejects, by repairing private copies of the files that clang complains of.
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
  // The last resort, for templates that are never instantiated or use a later function. Returns whether it is worth an
  // attempt.
  bool delayTemplates(const Diagnostics& diagnostics);

  // The options that make clang report what needs a repair, and see the repairs.
  [[nodiscard]] Strings arguments() const;
  // Whether clang gives this warning only because arguments() asked for it.
  static bool isOwnWarning(const Diagnostic& diagnostic);

  // Whether the last repairs hid real errors, which the attempt before them reported.
  static bool refutesRepairs(const Diagnostics& diagnostics);

 private:
  struct File {
    explicit File(std::string_view text) : source(text) {}
    Source source;
    Path copy;   // empty until the first repair
    Path alias;  // the name by which clang is told of the original
  };

  bool apply(std::initializer_list<std::span<const Repair>> tables, const Diagnostics& diagnostics);
  bool admitHostCalls(const Diagnostics& diagnostics);
  Token tokenAt(const Message& message);
  Complaint complaintOf(const Diagnostic& diagnostic);

  const Session& session_;
  Side side_;
  std::string stem_;
  std::map<Path, File> files_;
  int copies_ = 0;
  bool delaysTemplates_ = false;
  bool admitsHostCalls_ = false;
};

}  // namespace cocl::driver
