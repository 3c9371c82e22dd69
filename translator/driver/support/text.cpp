#include "translator/driver/support/text.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iomanip>
#include <sstream>

namespace cocl::driver {
namespace {

bool isOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

std::string shellWord(const std::string& word) {
  const auto isPlain = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) || isOneOf(c, "_-+=/.,:@%"); };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

void append(Strings& list, const Strings& more) { list.insert(list.end(), more.begin(), more.end()); }

Strings split(std::string_view text, char separator) {
  Strings pieces;
  while (!text.empty()) {
    const size_t end = std::min(text.find(separator), text.size());
    if (end > 0) pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string join(const Strings& pieces, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (i > 0) text += separator;
    text += pieces[i];
  }
  return text;
}

std::string shellLine(const Strings& words) {
  Strings quoted(words.size());
  std::ranges::transform(words, quoted.begin(), shellWord);
  return join(quoted, " ");
}

std::string digest(std::string_view text) {
  std::ostringstream digits;
  digits << std::hex << std::setfill('0') << std::setw(16) << llvm::xxh3_64bits(llvm::StringRef(text));
  return digits.str();
}

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace cocl::driver
