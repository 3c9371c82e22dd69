// Every option, stated once. The parser, --help, the manual and the man page are all derived from this table.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "translator/driver/options/options.h"

namespace cocl::driver {

enum class Syntax : uint8_t {
  Flag,
  Value,       // --name VALUE or --name=VALUE
  List,        // the same, and each comma-separated item counts as one use
  Joined,      // as Value, and the short name may touch the value: -O3
  JoinedList,  // both
  Rest,        // takes all the remaining arguments
};

enum class Treatment : uint8_t { Honoured, Ignored, Refused };

struct Option {
  std::string_view longName;   // without its dashes; may be empty
  std::string_view shortName;  // likewise
  Syntax syntax;
  std::string_view valueName;  // where it has the form a|b, those are the only values allowed
  std::string_view help;       // for a refused option, the reason
  void (*apply)(Options& options, const std::string& value) = nullptr;
};

struct OptionGroup {
  std::string_view title;
  Treatment treatment;
  std::span<const Option> options;
};

std::span<const OptionGroup> optionGroups();

// The parser itself reads the files that this option names.
inline constexpr std::string_view kOptionsFileOption = "options-file";

}  // namespace cocl::driver
