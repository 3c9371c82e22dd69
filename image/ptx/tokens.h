// The tokens that a parser has yet to read.
#pragma once

#include <array>
#include <string>
#include <utility>

#include "image/ptx/lexer.h"
#include "image/ptx/syntax.h"

namespace cocl::ptx {

// Of brackets of any kind. It keeps recursive parsers from overflowing the stack.
inline constexpr int kDeepestNesting = 64;

class Tokens {
 public:
  explicit Tokens(std::string_view source, uint32_t firstLine = 1)
      : lexer_(source, firstLine), ahead_{lexer_.next(), lexer_.next()} {}

  // `ahead` is 0 or 1.
  [[nodiscard]] const Token& peek(size_t ahead = 0) const { return ahead_[ahead]; }
  [[nodiscard]] bool atEnd() const { return peek().kind == Token::Kind::End; }

  [[nodiscard]] bool sees(std::string_view punctuation, size_t ahead = 0) const {
    return peek(ahead).kind == Token::Kind::Punctuation && peek(ahead).text == punctuation;
  }

  [[nodiscard]] bool seesDirective(std::string_view word) const {
    return peek().kind == Token::Kind::DotWord && peek().text == word;
  }

  // WARP_SZ is a constant.
  [[nodiscard]] bool seesName(size_t ahead = 0) const {
    return peek(ahead).kind == Token::Kind::Name && peek(ahead).text != "WARP_SZ";
  }

  Token take() {
    endOfLast_ = peek().offset + peek().text.size();
    return std::exchange(ahead_[0], std::exchange(ahead_[1], lexer_.next()));
  }

  // The offset in the source just after the last token that was taken, which was no directive.
  [[nodiscard]] size_t endOfLast() const { return endOfLast_; }

  bool accept(std::string_view punctuation) { return takeIf(sees(punctuation)); }
  bool acceptDirective(std::string_view word) { return takeIf(seesDirective(word)); }

  void expect(std::string_view punctuation) {
    if (!accept(punctuation)) failExpecting("'" + std::string(punctuation) + "'");
  }

  Token expect(Token::Kind kind, const char* what) {
    if (peek().kind != kind) failExpecting(what);
    return take();
  }

  std::string name() { return std::string(expect(Token::Kind::Name, "a name").text); }
  uint64_t count() { return expect(Token::Kind::Integer, "a number").bits; }

  [[noreturn]] void fail(const std::string& message) const { throw Error(message, peek().line); }

  [[noreturn]] void failExpecting(const std::string& what) const {
    const std::string found = (peek().kind == Token::Kind::DotWord ? "'." : "'") + std::string(peek().text) + "'";
    fail("expected " + what + " before " + (atEnd() ? "the end" : found));
  }

 private:
  bool takeIf(bool isSeen) {
    if (isSeen) take();
    return isSeen;
  }

  Lexer lexer_;
  std::array<Token, 2> ahead_;
  size_t endOfLast_ = 0;
};

}  // namespace cocl::ptx
