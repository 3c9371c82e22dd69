#include "translator/driver/frontend/diagnostics.h"

#include <algorithm>

namespace cocl::driver {
namespace {

constexpr int kMaxErrorsShown = 20;

constexpr std::string_view kWarningsSharedWithGcc[] = {"#warnings",
                                                       "deprecated-declarations",
                                                       "division-by-zero",
                                                       "format",
                                                       "macro-redefined",
                                                       "reorder-ctor",
                                                       "return-stack-address",
                                                       "return-type",
                                                       "shadow",
                                                       "sign-compare",
                                                       "switch",
                                                       "uninitialized",
                                                       "unused-but-set-variable",
                                                       "unused-label",
                                                       "unused-parameter",
                                                       "unused-result",
                                                       "unused-variable"};

}  // namespace

bool Message::mentions(const std::string& name) const {
  return std::ranges::find(arguments, Argument(name)) != arguments.end();
}

bool Diagnostic::hasNote(DiagnosticId id) const { return std::ranges::find(notes, id, &Message::id) != notes.end(); }

void mergeDiagnostics(Diagnostics& all, const Diagnostics& more) {
  const auto known = static_cast<std::ptrdiff_t>(all.size());
  for (const Diagnostic& diagnostic : more) {
    const auto isSame = [&](const Diagnostic& other) {
      // The columns are not compared, since a repair may have moved them on one side only.
      const Message& message = diagnostic.message;
      return other.message.location.file == message.location.file &&
             other.message.location.line == message.location.line && other.message.text == message.text;
    };
    if (std::none_of(all.begin(), all.begin() + known, isSame)) all.push_back(diagnostic);
  }
}

bool isSharedWithGcc(const Diagnostic& diagnostic) {
  return diagnostic.severity == Severity::Warning &&
         std::ranges::count(kWarningsSharedWithGcc, diagnostic.warningOption) > 0;
}

std::string render(const Diagnostics& diagnostics) {
  std::string text;
  int errors = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    errors += static_cast<int>(diagnostic.isError());
    if (errors <= kMaxErrorsShown) text += diagnostic.printed;
  }
  if (errors > kMaxErrorsShown)
    text += "cocl: " + std::to_string(errors - kMaxErrorsShown) + " more errors are not shown\n";
  return text;
}

}  // namespace cocl::driver
