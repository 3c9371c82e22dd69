#include "translator/driver/frontend/diagnostics.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>
#include <utility>

#include "translator/driver/support/text.h"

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

std::string withoutColours(std::string_view line) {
  std::string plain;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '\033') {
      i = std::min(line.find('m', i), line.size());
    } else {
      plain += line[i];
    }
  }
  return plain;
}

// Removes ":NUMBER" from the end of the text and returns the number; 0 if there is none.
size_t takeNumber(std::string_view& text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return 0;
  size_t number = 0;
  if (std::from_chars(text.data() + colon + 1, text.data() + text.size(), number).ptr != text.data() + text.size())
    return 0;
  text.remove_suffix(text.size() - colon);
  return number;
}

struct Heading {
  std::optional<Severity> severity;  // none for a note
  Message message;
};

bool isQuotedSource(std::string_view line) {
  const size_t bar = line.find_first_not_of(" 0123456789");
  return bar != std::string_view::npos && bar > 0 && line[bar] == '|';
}

std::optional<Heading> parseHeading(const std::string& line) {
  constexpr std::pair<std::string_view, std::optional<Severity>> kKinds[] = {{": fatal error: ", Severity::Error},
                                                                             {": error: ", Severity::Error},
                                                                             {": warning: ", Severity::Warning},
                                                                             {": note: ", std::nullopt}};
  if (isQuotedSource(line)) return std::nullopt;
  // A message without a place starts with its kind.
  const std::string padded = ": " + line;
  const auto* kind = std::ranges::min_element(kKinds, {}, [&](const auto& entry) { return padded.find(entry.first); });
  const size_t at = padded.find(kind->first);
  if (at == std::string::npos) return std::nullopt;

  std::string_view place = std::string_view(line).substr(0, at < 2 ? 0 : at - 2);
  Heading heading{.severity = kind->second, .message = {}};
  heading.message.column = takeNumber(place);
  heading.message.line = takeNumber(place);
  heading.message.file = place;
  heading.message.text = padded.substr(at + kind->first.size());
  return heading;
}

// Such as "2 warnings generated when compiling for host."
bool isSummary(const std::string& line) {
  return !line.empty() && std::isdigit(static_cast<unsigned char>(line[0])) && !isQuotedSource(line) &&
         line.find(" generated") != std::string::npos;
}

}  // namespace

Diagnostics parseDiagnostics(std::string_view output) {
  Diagnostics diagnostics;
  std::string includeStack;  // precedes the heading that it belongs to
  for (const std::string& printed : split(output, '\n')) {
    const std::string line = withoutColours(printed);
    const std::optional<Heading> heading = parseHeading(line);
    if (!heading && isSummary(line)) continue;
    if (line.starts_with("In file included from ")) {
      includeStack += printed + "\n";
      continue;
    }
    if (heading && heading->severity) {
      diagnostics.push_back({*heading->severity, heading->message, {}, {}});
    } else if (diagnostics.empty()) {
      diagnostics.push_back({Severity::Remark, {.file = {}, .text = line}, {}, {}});
    } else if (heading) {
      diagnostics.back().notes.push_back(heading->message);
    }
    diagnostics.back().printed += std::exchange(includeStack, "") + printed + "\n";
  }
  return diagnostics;
}

void mergeDiagnostics(Diagnostics& all, const Diagnostics& more) {
  const auto known = static_cast<std::ptrdiff_t>(all.size());
  for (const Diagnostic& diagnostic : more) {
    const auto isSame = [&](const Diagnostic& other) {
      // A repair on one side moves the columns.
      const Message& message = diagnostic.message;
      return other.message.file == message.file && other.message.line == message.line &&
             other.message.text == message.text;
    };
    if (std::none_of(all.begin(), all.begin() + known, isSame)) all.push_back(diagnostic);
  }
}

bool isSharedWithGcc(const Diagnostic& diagnostic) {
  return diagnostic.severity == Severity::Warning &&
         std::ranges::any_of(kWarningsSharedWithGcc, [&](std::string_view name) {
           return diagnostic.message.text.ends_with("[-W" + std::string(name) + "]");
         });
}

std::string render(const Diagnostics& diagnostics) {
  std::string text;
  int errors = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    errors += static_cast<int>(diagnostic.severity == Severity::Error);
    if (errors <= kMaxErrorsShown) text += diagnostic.printed;
  }
  if (errors > kMaxErrorsShown)
    text += "cocl: " + std::to_string(errors - kMaxErrorsShown) + " more errors are not shown\n";
  return text;
}

}  // namespace cocl::driver
