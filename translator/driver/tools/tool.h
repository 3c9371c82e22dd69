// The command line of one of the toolkit's small tools.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "translator/driver/support/text.h"

namespace cocl::driver {

struct ToolOption {
  std::string_view longName;
  std::string_view shortName;
  std::string_view valueName;  // empty for a flag, which may still be given =true or =false
  std::string_view help;
};

struct ToolArguments {
  [[nodiscard]] bool has(const std::string& longName) const { return values.contains(longName); }
  [[nodiscard]] Strings all(const std::string& longName) const;
  [[nodiscard]] std::optional<std::string> last(const std::string& longName) const;

  std::map<std::string, Strings> values;
  Strings files;
};

struct Tool {
  std::string_view name;
  std::string_view usage;
  std::span<const ToolOption> options;  // besides --help, --version and --options-file
  void (*run)(const ToolArguments& arguments);
};

// All of main. Returns the exit status.
int runTool(const Tool& tool, const Strings& words);

// An array's elements as C source: little-endian numbers of `width` bytes, the last padded with zeros.
std::string arrayElements(std::string_view bytes, size_t width);

}  // namespace cocl::driver
