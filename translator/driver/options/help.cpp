#include "translator/driver/options/help.h"

#include "translator/driver/options/option_table.h"

namespace cocl::driver {
namespace {

// Such as "--include-path, -I FOLDER,...".
std::string synopsis(const Option& option) {
  Strings names;
  if (!option.longName.empty()) names.push_back("--" + std::string(option.longName));
  if (!option.shortName.empty()) names.push_back("-" + std::string(option.shortName));
  std::string text = join(names, ", ");
  if (option.syntax != Syntax::Flag) text.append(option.longName == "profile" ? "=" : " ").append(option.valueName);
  if (option.syntax == Syntax::List || option.syntax == Syntax::JoinedList) text += ",...";
  return text;
}

std::string escape(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace

std::string helpText() {
  std::string text =
      "Usage: cocl [option...] file...\n"
      "Compiles CUDA to run on any OpenCL device. It takes nvcc's options.\n";
  for (const OptionGroup& group : optionGroups()) {
    text.append("\n").append(group.title).append(":\n");
    for (const Option& option : group.options) {
      text.append("  ").append(synopsis(option)).append("\n      ").append(option.help).append("\n");
    }
  }
  return text;
}

std::string helpMarkdown() {
  std::string text;
  for (const OptionGroup& group : optionGroups()) {
    const char* heading = group.treatment == Treatment::Honoured ? "Effect" : "Why";
    text.append("\n### ").append(group.title).append("\n\n| Option | ").append(heading).append(" |\n|---|---|\n");
    for (const Option& option : group.options) {
      text.append("| `").append(escape(synopsis(option), "|")).append("` | ");
      text.append(escape(option.help, "_")).append(" |\n");
    }
  }
  return text;
}

std::string helpMan() {
  std::string text;
  for (const OptionGroup& group : optionGroups()) {
    text.append(".SS ").append(group.title).append("\n");
    for (const Option& option : group.options) {
      text.append(".TP\n.B ").append(escape(synopsis(option), "-")).append("\n");
      text.append(escape(option.help, "-")).append("\n");
    }
  }
  return text;
}

}  // namespace cocl::driver
