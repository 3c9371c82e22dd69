#include "image/ptx/lexer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <string>

#include "image/ptx/syntax.h"

namespace cocl::ptx {
namespace {

constexpr std::array<std::string_view, 8> kDigraphs = {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
constexpr std::string_view kPunctuation = "{}[]()<>,;:@!|&^~+-*/%?=";

bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isNameCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '$'; }

template <class Number, class Format>
Number parseNumber(std::string_view digits, Format format, std::string_view whole) {
  Number value{};
  const char* first = std::to_address(digits.begin());
  const auto [end, status] = std::from_chars(first, first + digits.size(), value, format);
  if (status != std::errc() || end != first + digits.size()) throw Error("bad number '" + std::string(whole) + "'");
  return value;
}

Token numberToken(std::string_view text) {
  const char prefix = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | ' ') : '\0';
  if (prefix == 'f' && text.size() == 10) {
    return {Token::Kind::Single, text, parseNumber<uint64_t>(text.substr(2), 16, text)};
  }
  if (prefix == 'd' && text.size() == 18) {
    return {Token::Kind::Double, text, parseNumber<uint64_t>(text.substr(2), 16, text)};
  }
  if (prefix != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
    return {Token::Kind::Double, text,
            std::bit_cast<uint64_t>(parseNumber<double>(text, std::chars_format::general, text))};
  }
  std::string_view digits = text.ends_with('U') ? text.substr(0, text.size() - 1) : text;
  int base = text[0] == '0' ? 8 : 10;
  if (prefix == 'x' || prefix == 'b') {
    base = prefix == 'x' ? 16 : 2;
    digits.remove_prefix(2);
  }
  return {Token::Kind::Integer, text, parseNumber<uint64_t>(digits, base, text)};
}

}  // namespace

Token Lexer::next() {
  try {
    skipSpaceAndComments();
    const size_t offset = source_.size() - rest_.size();
    Token token = scan();
    token.line = line_;
    token.offset = offset;
    return token;
  } catch (const Error& error) {
    throw Error(error.what(), line_);
  }
}

Token Lexer::scan() {
  if (rest_.empty()) return {};
  const char first = rest_[0];
  if (isDigit(first)) return numberToken(take(numberLength()));
  if (isNameCharacter(first) || (first == '%' && isNameCharacter(at(1)))) return {Token::Kind::Name, take(nameEnd(1))};
  if (first == '.' && isNameCharacter(at(1))) {
    size_t end = nameEnd(1);
    while (at(end) == ':' && at(end + 1) == ':') end = nameEnd(end + 2);
    return {Token::Kind::DotWord, take(end).substr(1)};
  }
  if (first == '"') return {Token::Kind::String, take(stringLength())};
  if (std::ranges::count(kDigraphs, rest_.substr(0, 2)) != 0) return {Token::Kind::Punctuation, take(2)};
  if (kPunctuation.find(first) != std::string_view::npos) return {Token::Kind::Punctuation, take(1)};
  if (first > ' ' && first <= '~') throw Error(std::string("unexpected character '") + first + "'");
  throw Error("unexpected byte " + std::to_string(static_cast<unsigned char>(first)));
}

std::string_view Lexer::take(size_t length) {
  const std::string_view text = rest_.substr(0, length);
  rest_.remove_prefix(text.size());
  return text;
}

size_t Lexer::nameEnd(size_t index) const {
  while (isNameCharacter(at(index))) ++index;
  return index;
}

size_t Lexer::numberLength() const {
  size_t end = nameEnd(0);
  if (isLetter(at(1)) && (at(1) | ' ') != 'e') return end;  // not decimal
  if (at(end) == '.') end = nameEnd(end + 1);
  const bool signedExponent = (at(end - 1) | ' ') == 'e' && (at(end) == '+' || at(end) == '-');
  return signedExponent ? nameEnd(end + 1) : end;
}

size_t Lexer::stringLength() const {
  for (size_t end = 1; end < rest_.size() && rest_[end] != '\n'; ++end) {
    if (rest_[end] == '"') return end + 1;
  }
  throw Error("unterminated string");
}

void Lexer::skipSpaceAndComments() {
  while (true) {
    if (isSpace(at(0))) {
      if (take(1)[0] == '\n') ++line_;
    } else if (rest_.starts_with("//")) {
      take(rest_.find('\n'));
    } else if (rest_.starts_with("/*")) {
      const size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) throw Error("unterminated comment");
      line_ += std::ranges::count(take(end + 2), '\n');
    } else {
      return;
    }
  }
}

}  // namespace cocl::ptx
