#include "translator/driver/frontend/dialect/quotations.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace cocl::driver {
namespace {

std::vector<Location> printedLocations(const Diagnostic& diagnostic) {
  std::vector<Location> locations;
  const auto add = [&](const Message& message) {
    locations.push_back(message.location);
    locations.insert(locations.end(), message.expansions.begin(), message.expansions.end());
  };
  add(diagnostic.message);
  for (const Message& note : diagnostic.notes) add(note);
  return locations;
}

std::string heading(const Location& location, size_t column) {
  return location.file + ":" + std::to_string(location.line) + ":" + std::to_string(column) + ":";
}

// The length of the quoted lines that the text starts with. Clang puts a bar before each, and perhaps colours.
size_t quotationLength(llvm::StringRef text) {
  static const llvm::Regex kQuotedLine("^(\x1B\\[[0-9;]*m|[ 0-9])* \\|");
  llvm::StringRef rest = text;
  while (kQuotedLine.match(rest.split('\n').first)) rest = rest.split('\n').second;
  return text.size() - rest.size();
}

std::string quotation(size_t line, const Source::Origin& origin) {
  std::string indent;
  for (const char c : origin.line.substr(0, origin.column - 1)) {
    const bool continuesCharacter = (c & 0xC0) == 0x80;
    if (!continuesCharacter) indent += c == '\t' ? '\t' : ' ';
  }
  return llvm::formatv("{0,5} | {1}\n      | {2}^\n", line, origin.line, indent);
}

}  // namespace

void requote(Diagnostic& diagnostic, const std::function<std::optional<Source::Origin>(const Location&)>& originOf) {
  std::string& text = diagnostic.printed;
  size_t done = 0;
  for (const Location& location : printedLocations(diagnostic)) {
    const std::string printed = heading(location, location.column);
    const size_t start = text.find(printed, done);
    if (start == std::string::npos) continue;
    const std::optional<Source::Origin> origin = originOf(location);
    if (origin) text.replace(start, printed.size(), heading(location, origin->column));
    done = std::min(text.find('\n', start), text.size() - 1) + 1;
    const size_t length = quotationLength(llvm::StringRef(text).substr(done));
    if (origin && length > 0) text.replace(done, length, quotation(location.line, *origin));
  }
}

}  // namespace cocl::driver
