// Joins strings and numbers.
#pragma once

#include <string>
#include <type_traits>

namespace cocl::runtime {

template <class... Parts>
std::string text(const Parts&... parts) {
  std::string joined;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>) {
      joined += std::to_string(part);
    } else {
      joined += part;
    }
  };
  (append(parts), ...);
  return joined;
}

}  // namespace cocl::runtime
