#include "runtime/stream/print_format.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <optional>

#include "runtime/support/bytes.h"

namespace cocl::runtime {
namespace {

constexpr size_t kItemBytes = 8;
// A `*` width may be garbage from a mismatched argument, and the whole field is built in memory, so it is limited.
constexpr uint64_t kWidestField = 16 * kMiB;

class Items {
 public:
  explicit Items(std::string_view bytes) : rest_(bytes) {}

  std::optional<std::string> string() {
    const size_t length = rest_.find('\0');
    if (length == std::string_view::npos) return std::nullopt;
    std::string taken(rest_.substr(0, length));
    rest_.remove_prefix(std::min(roundUp(length + 1, kItemBytes), rest_.size()));
    return taken;
  }

  template <class T>
  std::optional<T> number() {
    if (rest_.size() < kItemBytes) return std::nullopt;
    T value{};
    rest_.copy(reinterpret_cast<char*>(&value), sizeof value);
    rest_.remove_prefix(kItemBytes);
    return value;
  }

  void skip(char conversion) {
    if (conversion == 's') {
      string();
    } else {
      number<uint64_t>();
    }
  }

 private:
  std::string_view rest_;
};

template <class T>
std::optional<std::string> printed(const std::string& specification, const std::optional<T>& value) {
  if (!value) return std::nullopt;
  const int length = std::snprintf(nullptr, 0, specification.c_str(), *value);
  if (length < 0) return std::nullopt;
  std::string result(length, '\0');
  std::snprintf(result.data(), result.size() + 1, specification.c_str(), *value);
  return result;
}

// Whether the flags, width and precision are valid in C, and give a field that is not too large.
bool isPrintable(std::string_view layout, char conversion) {
  const auto takeNumber = [&] {
    uint64_t number = 0;
    for (; !layout.empty() && layout.front() >= '0' && layout.front() <= '9'; layout.remove_prefix(1))
      number = std::min<uint64_t>(number * 10 + (layout.front() - '0'), UINT32_MAX);
    return number;
  };
  layout.remove_prefix(std::min(layout.find_first_not_of("-+ #0"), layout.size()));
  if (takeNumber() > kWidestField) return false;
  if (!layout.starts_with('.')) return layout.empty();
  layout.remove_prefix(1);
  return takeNumber() <= (conversion == 's' ? INT32_MAX : kWidestField) && layout.empty();
}

// `layout` is the flags, width and precision. The kernel's format is never passed to snprintf: the specification is
// rebuilt from parts that were checked.
std::optional<std::string> convert(std::string_view layout, std::string_view size, char conversion, Items& items) {
  std::string specification = "%";
  for (const char part : layout) {
    if (part != '*') {
      specification += part;
      continue;
    }
    const auto given = items.number<int32_t>();
    if (!given) return std::nullopt;
    if (*given < 0 && specification.ends_with('.')) {
      specification.pop_back();
    } else {
      specification += std::to_string(*given);
    }
  }
  const auto among = [&](std::string_view conversions) {
    return conversions.find(conversion) != std::string_view::npos;
  };
  if (!isPrintable(std::string_view(specification).substr(1), conversion)) {
    items.skip(conversion);
    return std::nullopt;
  }
  if (among("diouxX")) {
    if (size.find_first_of("ljzt") != std::string_view::npos) {
      return printed(specification + "ll" + conversion, items.number<unsigned long long>());
    }
    if (size == "h" || size == "hh") specification += size;
    return printed(specification + conversion, items.number<unsigned>());
  }
  if (among("aAeEfFgG")) return printed(specification + conversion, items.number<double>());
  if (conversion == 'c') return printed(specification + conversion, items.number<int>());
  if (conversion == 'p') return printed(specification + conversion, items.number<void*>());
  if (conversion == 's') {
    const auto string = items.string();
    return string ? printed(specification + conversion, std::optional(string->c_str())) : std::nullopt;
  }
  items.skip(conversion);
  return std::nullopt;
}

}  // namespace

std::string formatRecord(std::string_view record) {
  Items items(record);
  const std::string stored = items.string().value_or("");
  const std::string_view format = stored;
  std::string result;
  for (size_t at = 0; at < format.size();) {
    const size_t percent = std::min(format.find('%', at), format.size());
    result += format.substr(at, percent - at);
    const size_t size = std::min(format.find_first_not_of("-+ #0123456789.*", percent + 1), format.size());
    const size_t conversion = format.find_first_not_of("hlLjzt", size);
    if (conversion == std::string_view::npos) return result += format.substr(percent);
    at = conversion + 1;
    if (format[conversion] == '%') {
      result += '%';
      continue;
    }
    result += convert(format.substr(percent + 1, size - percent - 1), format.substr(size, conversion - size),
                      format[conversion], items)
                  .value_or(std::string(format.substr(percent, at - percent)));
  }
  return result;
}

}  // namespace cocl::runtime
