#include "translator/driver/options/help.h"

#include "image/escaped.h"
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
      text.append("| `").append(image::escaped(synopsis(option), "|")).append("` | ");
      text.append(image::escaped(option.help, "_")).append(" |\n");
    }
  }
  return text;
}

std::string helpMan() {
  std::string text;
  for (const OptionGroup& group : optionGroups()) {
    text.append(".SS ").append(group.title).append("\n");
    for (const Option& option : group.options) {
      text.append(".TP\n.B ").append(image::escaped(synopsis(option), "-")).append("\n");
      text.append(image::escaped(option.help, "-")).append("\n");
    }
  }
  return text;
}

}  // namespace cocl::driver
