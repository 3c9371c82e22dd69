// Backslash escapes, for the text that the driver and the runtime hand to other programs.
#pragma once

#include <string>
#include <string_view>

namespace cocl::image {

// Puts a backslash before each of the `special` characters.
inline std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

}  // namespace cocl::image
