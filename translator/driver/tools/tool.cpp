#include "translator/driver/tools/tool.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "translator/driver/options/options.h"
#include "translator/driver/options/quoting.h"
#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

constexpr ToolOption kCommonOptions[] = {
    {"options-file", "optf", "FILE", "Read more options from a file."},
    {"help", "h", "", "Print this list."},
    {"version", "V", "", "Print the version."},
};

std::vector<ToolOption> optionsOf(const Tool& tool) {
  std::vector<ToolOption> options(tool.options.begin(), tool.options.end());
  options.insert(options.end(), std::begin(kCommonOptions), std::end(kCommonOptions));
  return options;
}

void read(const std::vector<ToolOption>& options, const Strings& words, ToolArguments& arguments, int depth = 0) {
  for (auto next = words.begin(); next != words.end();) {
    const std::string& word = *next++;
    if (!word.starts_with('-')) {
      arguments.files.push_back(word);
      continue;
    }
    const size_t equals = word.find('=');
    const std::string name = word.substr(0, equals).substr(word.starts_with("--") ? 2 : 1);
    const auto option = std::ranges::find_if(
        options, [&](const ToolOption& known) { return known.longName == name || known.shortName == name; });
    if (option == options.end()) throw Error("unknown option '" + word + "'; --help lists the options");
    std::string value = equals == std::string::npos ? "" : word.substr(equals + 1);
    if (equals == std::string::npos && !option->valueName.empty()) {
      if (next == words.end()) throw Error("'" + word + "' needs a value: " + std::string(option->valueName));
      value = *next++;
    }
    if (option->longName == "options-file") {
      read(options, splitOptionsFile(optionsFileText(value, depth)), arguments, depth + 1);
    } else if (!option->valueName.empty() || value != "false") {
      arguments.values[std::string(option->longName)].push_back(value);
    }
  }
}

std::string helpOf(const Tool& tool) {
  std::string text = "Usage: ";
  text.append(tool.name).append(" ").append(tool.usage).append("\n\n");
  for (const ToolOption& option : optionsOf(tool)) {
    text.append("  --").append(option.longName).append(", -").append(option.shortName).append(" ");
    text.append(option.valueName).append("\n      ").append(option.help).append("\n");
  }
  return text;
}

}  // namespace

Strings ToolArguments::all(const std::string& longName) const {
  return has(longName) ? values.at(longName) : Strings();
}

std::optional<std::string> ToolArguments::last(const std::string& longName) const {
  return has(longName) ? std::optional(values.at(longName).back()) : std::nullopt;
}

int runTool(const Tool& tool, const Strings& words) {
  try {
    ToolArguments arguments;
    read(optionsOf(tool), words, arguments);
    if (arguments.has("help")) {
      std::cout << helpOf(tool);
    } else if (arguments.has("version")) {
      std::cout << tool.name << ": cocl " COCL_VERSION "\nCuda compilation tools, release " << kCudaMajor << '.'
                << kCudaMinor << ", V" << kCudaMajor << '.' << kCudaMinor << ".0\n";
    } else {
      tool.run(arguments);
    }
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::cerr << tool.name << ": error: " << error.what() << "\n";
    return EXIT_FAILURE;
  }
}

std::string arrayElements(std::string_view bytes, size_t width) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const size_t bytesPerLine = width == 1 ? 16 : width == 2 ? 24 : 32;
  std::string text;
  for (size_t start = 0; start < bytes.size(); start += width) {
    if (start > 0) text += start % bytesPerLine == 0 ? ",\n" : ",";
    text += "0x";
    for (size_t index = start + width; index-- > start;) {
      const auto byte = static_cast<unsigned char>(index < bytes.size() ? bytes[index] : 0);
      text += {kDigits[byte / 16], kDigits[byte % 16]};
    }
    if (width == sizeof(uint64_t)) text += "ULL";
  }
  return text.empty() ? text : text + "\n";
}

}  // namespace cocl::driver
