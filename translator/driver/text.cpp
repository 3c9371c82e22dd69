#include "translator/driver/text.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iomanip>
#include <optional>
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

Strings splitList(std::string_view value) {
  Strings items(1);
  bool quoted = false;
  int depth = 0;
  for (size_t i = 0; i < value.size(); ++i) {
    const char c = value[i];
    if (c == '\\' && i + 1 < value.size()) {
      if (value[++i] != ',') items.back() += c;
      items.back() += value[i];
    } else if (c == ',' && !quoted && depth <= 0) {
      items.emplace_back();
    } else {
      if (c == '"') quoted = !quoted;
      if (!quoted) depth += static_cast<int>(isOneOf(c, "([{")) - static_cast<int>(isOneOf(c, ")]}"));
      items.back() += c;
    }
  }
  std::erase(items, "");
  return items;
}

Strings splitWords(std::string_view text) {
  Strings words;
  bool inWord = false;
  std::optional<char> quote;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (!quote && std::isspace(static_cast<unsigned char>(c))) {
      inWord = false;
      continue;
    }
    if (!inWord) words.emplace_back();
    inWord = true;
    if (c == '\\' && i + 1 < text.size() && (!quote || (quote == '"' && isOneOf(text[i + 1], "\"\\$`")))) {
      words.back() += text[++i];
    } else if (quote == c) {
      quote.reset();
    } else if (!quote && isOneOf(c, "\"'")) {
      quote = c;
    } else {
      words.back() += c;
    }
  }
  return words;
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
