// Splits PTX into tokens.
#pragma once

#include <cstdint>
#include <string_view>

namespace cocl::ptx {

struct Token {
  enum class Kind : uint8_t {
    Name,
    DotWord,  // a directive, modifier or selector; the text has no dot
    Integer,
    Single,
    Double,
    String,
    Punctuation,
    End,
  };

  Kind kind = Kind::End;
  std::string_view text;
  uint64_t bits = 0;  // of a number
  uint32_t line = 0;
  size_t offset = 0;  // of its first character in the source
};

class Lexer {
 public:
  Lexer(std::string_view source, uint32_t firstLine) : source_(source), rest_(source), line_(firstLine) {}

  // The token points into the source. After the last comes End, again and again. Throws Error.
  Token next();

 private:
  Token scan();
  [[nodiscard]] char at(size_t index) const { return index < rest_.size() ? rest_[index] : '\0'; }
  std::string_view take(size_t length);
  [[nodiscard]] size_t nameEnd(size_t index) const;
  [[nodiscard]] size_t numberLength() const;
  [[nodiscard]] size_t stringLength() const;
  void skipSpaceAndComments();

  std::string_view source_;
  std::string_view rest_;
  uint32_t line_;
};

}  // namespace cocl::ptx
