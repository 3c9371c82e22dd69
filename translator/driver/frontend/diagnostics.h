// Clang's diagnostics, and which of them the user is shown.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "translator/driver/frontend/plugin/protocol.h"

namespace cocl::driver {

enum class DiagnosticId : uint8_t {
  Other,
#define COCL_DIAGNOSTIC(name) name,
#include "translator/driver/frontend/plugin/diagnostic_ids.def"
};

// The line is 0 if the diagnostic has no location.
struct Location {
  std::string file;  // as clang prints it, so #line applies
  size_t line = 0;
  size_t column = 0;
  std::string realFile;  // where the text is, whatever #line says
  size_t realLine = 0;
  bool operator==(const Location&) const = default;
};

// A diagnostic without its notes, or one note.
struct Message {
  using Argument = std::variant<int64_t, std::string>;

  // diagnostic_ids.def says which argument is at which index.
  [[nodiscard]] int64_t number(size_t index) const { return std::get<int64_t>(arguments.at(index)); }
  [[nodiscard]] ExecutionSpace space(size_t index) const { return static_cast<ExecutionSpace>(number(index)); }
  [[nodiscard]] const std::string& name(size_t index) const { return std::get<std::string>(arguments.at(index)); }
  [[nodiscard]] bool mentions(const std::string& name) const;

  DiagnosticId id = DiagnosticId::Other;
  std::vector<Argument> arguments;
  Location location;
  std::vector<Location> expansions;  // in the definitions of the macros that it arose in, the outermost first
  std::vector<Location> macros;      // the same, with those that clang does not print
  std::string text;                  // for people: clang may reword it in any release
};

enum class Severity : uint8_t { Remark, Warning, Error };

struct Diagnostic {
  [[nodiscard]] bool isError() const { return severity == Severity::Error; }
  [[nodiscard]] bool hasNote(DiagnosticId id) const;

  Severity severity = Severity::Remark;
  std::string warningOption;  // the NAME of -WNAME
  Message message;
  std::vector<Message> notes;
  std::string printed;  // all that clang prints for it and its notes, colours included
};

using Diagnostics = std::vector<Diagnostic>;

// Adds those that are not there yet, since the device side and the host side report mostly the same.
void mergeDiagnostics(Diagnostics& all, const Diagnostics& more);

// Whether gcc or nvcc would give this warning too. Only these fail a build under -Werror, because a project that was
// written for nvcc has never been checked against clang's other warnings.
bool isSharedWithGcc(const Diagnostic& diagnostic);

// The text to show, which ends after the twentieth error.
std::string render(const Diagnostics& diagnostics);

}  // namespace cocl::driver
