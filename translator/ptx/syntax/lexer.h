// Splits PTX into tokens.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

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
};

// The tokens point into `source`, and the last is End. Throws Error.
std::vector<Token> tokenize(std::string_view source);

}  // namespace cocl::ptx
