#include "translator/driver/options/quoting.h"

#include <cctype>
#include <optional>

#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

// What a shell lets a backslash escape within double quotes.
constexpr std::string_view kSpecialInQuotes = "\"\\$`";

bool isOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

bool isSpace(char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; }

// Removes the white space and continued line ends before a word, and returns whether there is one.
bool skipToWord(std::string_view& text) {
  while (!text.empty() && (isSpace(text[0]) || text.starts_with("\\\n") || text.starts_with("\\\r")))
    text.remove_prefix(1);
  return !text.empty();
}

std::string takeShellWord(std::string_view& text) {
  std::string word;
  std::optional<char> quote;
  for (; !text.empty() && (quote || !isSpace(text[0])); text.remove_prefix(1)) {
    const char c = text[0];
    if (c == '\\' && text.size() > 1 && (!quote || (quote == '"' && isOneOf(text[1], kSpecialInQuotes)))) {
      text.remove_prefix(1);
      word += text[0];
    } else if (quote == c) {
      quote.reset();
    } else if (!quote && isOneOf(c, "\"'")) {
      quote = c;
    } else {
      word += c;
    }
  }
  return word;
}

// The word is returned as it is written.
std::string_view takeNvccWord(std::string_view& text) {
  bool quoted = false;
  size_t length = 0;
  for (; length < text.size() && (quoted || !isSpace(text[length])); ++length) {
    if (text[length] == '"') quoted = !quoted;
    if (text[length] == '\\' && length + 1 < text.size()) ++length;
  }
  if (quoted) throw Error("a double quote is not closed in '" + std::string(text.substr(0, text.find('\n'))) + "'");
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

// Removes each backslash that escapes one of `escapable`, or any character if that is empty.
std::string unescape(std::string_view text, std::string_view escapable = {}) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 1 < text.size() && (escapable.empty() || isOneOf(text[i + 1], escapable))) ++i;
    result += text[i];
  }
  return result;
}

std::string withoutBareQuotes(std::string_view text) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '"' || (i > 0 && text[i - 1] == '\\')) result += text[i];
  }
  return result;
}

}  // namespace

Strings splitOptionsFile(std::string_view text) {
  Strings words;
  // nvcc has no use for a word that starts with a single quote, and Ninja writes a path with spaces as one.
  while (skipToWord(text))
    words.push_back(text[0] == '\'' ? takeShellWord(text) : withoutBareQuotes(unescape(takeNvccWord(text))));
  return words;
}

Strings splitFlagsVariable(std::string_view text) {
  Strings words;
  while (skipToWord(text))
    words.push_back(isOneOf(text[0], "\"'") ? takeShellWord(text) : std::string(takeNvccWord(text)));
  return words;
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

// nvcc puts a definition in double quotes for the shell, and escapes only the quotes in it.
std::string macroIn(std::string_view item) { return unescape(unescape(item), kSpecialInQuotes.substr(1)); }

std::string pathIn(std::string_view item) { return withoutBareQuotes(item); }

Strings wordsIn(std::string_view item) { return splitWords(unescape(item)); }

Strings splitWords(std::string_view text) {
  Strings words;
  while (skipToWord(text)) words.push_back(takeShellWord(text));
  return words;
}

}  // namespace cocl::driver
