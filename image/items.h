// The text form that targets and launch facts share: items joined by `+`, each a name or `name=value`.
#pragma once

#include <charconv>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cocl::image {

// Leaves out empty parts.
inline std::vector<std::string_view> splitAt(char separator, std::string_view text) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const size_t end = std::min(text.find(separator), text.size());
    if (end != 0) parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

struct Item {
  explicit Item(std::string_view whole)
      : text(whole),
        name(whole.substr(0, whole.find('='))),
        value(whole.substr(std::min(name.size() + 1, whole.size()))) {}

  [[noreturn]] void reject(std::string_view why) const {
    throw std::invalid_argument("'" + std::string(text) + "' " + std::string(why));
  }

  template <class Number>
  [[nodiscard]] Number number(std::string_view digits) const {
    Number result = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), result);
    if (error != std::errc() || end != digits.end()) reject("needs a whole number");
    return result;
  }

  std::string_view text;
  std::string_view name;
  std::string_view value;
};

inline void appendItem(std::string& text, std::string_view name, const std::string& value = "") {
  text.append(text.empty() ? "" : "+").append(name).append(value.empty() ? "" : "=").append(value);
}

}  // namespace cocl::image
