// Reads a command line by nvcc's rules.
#include "translator/driver/options/options.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "translator/driver/options/option_table.h"
#include "translator/driver/options/quoting.h"
#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

struct Match {
  const Option* option;
  Treatment treatment;
  std::optional<std::string> value;  // if it is part of the same argument
};

template <class Predicate>
std::optional<Match> findOption(Predicate matches) {
  for (const OptionGroup& group : optionGroups()) {
    const auto option = std::ranges::find_if(group.options, matches);
    if (option != group.options.end()) return Match{&*option, group.treatment, std::nullopt};
  }
  return std::nullopt;
}

std::optional<Match> matchWhole(std::string_view text, std::string_view Option::* spelling) {
  const std::string_view name = text.substr(0, text.find('='));
  if (name.empty()) return std::nullopt;
  std::optional<Match> match = findOption([&](const Option& option) { return option.*spelling == name; });
  if (match && name != text) match->value = text.substr(name.size() + 1);
  return match;
}

std::optional<Match> matchJoined(std::string_view text) {
  std::optional<Match> match = findOption([&](const Option& option) {
    const bool joins = option.syntax == Syntax::Joined || option.syntax == Syntax::JoinedList;
    if (!joins || !text.starts_with(option.shortName)) return false;
    return option.valueName != "N" || std::isdigit(static_cast<unsigned char>(text[option.shortName.size()]));
  });
  if (match) match->value = text.substr(match->option->shortName.size());
  return match;
}

std::optional<Match> matchOption(std::string_view argument) {
  if (argument.starts_with("--")) return matchWhole(argument.substr(2), &Option::longName);
  const std::string_view text = argument.substr(1);
  // A whole name comes first: -lineinfo is not a library.
  if (std::optional<Match> match = matchWhole(text, &Option::shortName)) return match;
  if (std::optional<Match> match = matchJoined(text)) return match;
  return matchWhole(text, &Option::longName);
}

InputKind kindOfFile(const std::string& name, const std::string& language) {
  using enum InputKind;
  static const std::map<std::string, InputKind> kinds = {
      {".cu", Cuda},        {".c", HostSource}, {".cc", HostSource}, {".cpp", HostSource}, {".cxx", HostSource},
      {".c++", HostSource}, {".C", HostSource}, {".i", HostSource},  {".ii", HostSource},  {".s", HostSource},
      {".S", HostSource},   {".ll", DeviceIr},  {".bc", DeviceIr},   {".o", Binary},       {".obj", Binary},
      {".lo", Binary},      {".a", Binary},     {".lib", Binary},    {".so", Binary}};
  const std::string file = Path(name).filename();
  // A name may be all suffix, as .c is.
  const std::string suffix = file.substr(std::min(file.rfind('.'), file.size()));
  const auto known = kinds.find(suffix);
  if (known == kinds.end() ? file.find(".so.") != std::string::npos : known->second == Binary) return Binary;
  if (!language.empty()) return language == "cu" ? Cuda : HostSource;
  if (file.ends_with(".cu.cc")) return Cuda;
  if (known != kinds.end()) return known->second;
  if (suffix == ".ptx" || suffix == ".cubin" || suffix == ".fatbin") return Module;
  throw Error("cannot tell what '" + name + "' is from its suffix; -x cu compiles it as CUDA");
}

bool isProgramName(const Input& input) {
  const Path suffix = Path(input.name).extension();
  return input.kind == InputKind::Cuda && (suffix.empty() || suffix == ".exe" || suffix == ".out");
}

class Parser {
 public:
  void read(const Strings& arguments, int depth = 0) {
    for (auto next = arguments.begin(); next != arguments.end();) {
      const std::string& argument = *next++;
      if (argument.empty() || argument == ";") continue;  // what CMake makes of an empty list
      if (argument.starts_with('@')) {
        readOptionsFile(argument.substr(1), splitWords, depth);  // gcc's option, which nvcc lacks
      } else if (!argument.starts_with('-') || argument == kStandardInput) {
        // nvcc hands its arguments to a shell, and Meson counts on that to remove quotes.
        const bool isQuoted = argument.size() > 2 && argument.starts_with('"') && argument.ends_with('"');
        options_.inputs.push_back({InputKind::Cuda, isQuoted ? argument.substr(1, argument.size() - 2) : argument});
      } else {
        readOption(argument, next, arguments.end(), depth);
      }
    }
  }

  Options finish() && {
    if (!unknown_.empty() && !options_.forwardUnknown) {
      throw Error("unknown option '" + unknown_.front() + "'; -Xcompiler passes an option to the host compiler");
    }
    if (lastArchitecture_) options_.architectures.push_back(*lastArchitecture_);
    // CMake asks where the toolkit is by naming a file that cannot be compiled, and reads what -v prints.
    if (options_.verbose && std::erase(options_.inputs, Input{InputKind::Cuda, "__cmake_determine_cuda"}) > 0) {
      options_.dryRun = true;
    }
    // Given a program that is already built, -run only runs it.
    if (options_.run && options_.inputs.size() == 1 && isProgramName(options_.inputs.front())) {
      options_.query = Query::RunProgram;
      options_.output = options_.inputs.front().name;
      options_.inputs.clear();
    }
    for (Input& input : options_.inputs) {
      if (input.kind == InputKind::Cuda && options_.query != Query::WarmCache)
        input.kind = kindOfFile(input.name, options_.language);
      options_.coriander |= input.kind == InputKind::Library && (input.name == "clew" || input.name == "easycl");
    }
    return std::move(options_);
  }

 private:
  using Iterator = Strings::const_iterator;

  void readOption(const std::string& argument, Iterator& next, Iterator end, int depth) {
    const bool isLast = next == end;
    // Alone, these mean something else than the table's option of the same name.
    if (argument == "--profile") return apply(*matchOption("-pg")->option, argument, "", depth);
    if (argument == "-ferror-limit") return;
    if (argument == "-Werror" && (isLast || next->starts_with('-'))) return options_.hostOptions.push_back(argument);

    const std::optional<Match> match = matchOption(argument);
    if (!match) {
      unknown_.push_back(argument);
      options_.hostOptions.push_back(argument);
      return;
    }
    const Option& option = *match->option;
    if (match->treatment == Treatment::Refused) {
      throw Error("'" + argument + "' is not supported. " + std::string(option.help));
    }
    if (option.syntax == Syntax::Flag) {
      if (match->value) throw Error("'" + argument + "': this option takes no value");
      return apply(option, argument, "", depth);
    }
    if (!match->value && isLast) throw Error("'" + argument + "' needs a value: " + std::string(option.valueName));
    const std::string value = match->value ? *match->value : *next++;
    const bool isList = option.syntax == Syntax::List || option.syntax == Syntax::JoinedList;
    for (const std::string& item : isList ? splitList(value) : Strings{value}) apply(option, argument, item, depth);
    while (option.syntax == Syntax::Rest && next != end) apply(option, argument, *next++, depth);
  }

  void apply(const Option& option, const std::string& argument, const std::string& value, int depth) {
    const Strings allowed = split(option.valueName, '|');
    const bool isChoice = allowed.size() > 1 || option.valueName == "64";
    if (isChoice && std::ranges::find(allowed, value) == allowed.end()) {
      throw Error("'" + argument + "': the value '" + value + "' is not one of " + join(allowed, ", "));
    }
    if (option.longName == kOptionsFileOption) {
      // With Ninja, CMake moves a long command's options into OBJECT.rsp, still quoted for a shell.
      const std::string path = pathIn(value);
      readOptionsFile(path, path.ends_with(".o.rsp") ? splitWords : splitOptionsFile, depth);
    }
    if (option.shortName == "arch") lastArchitecture_ = architectureNamed(value);
    if (option.apply) option.apply(options_, value);
  }

  void readOptionsFile(const Path& path, Strings (*splitArguments)(std::string_view), int depth) {
    read(splitArguments(optionsFileText(path, depth)), depth + 1);
  }

  Options options_;
  Strings unknown_;
  std::optional<Architecture> lastArchitecture_;  // a later -arch replaces an earlier one, while -gencode adds one
};

}  // namespace

std::string optionsFileText(const Path& path, int depth) {
  constexpr int kDeepestOptionsFile = 32;
  if (depth == kDeepestOptionsFile) throw Error("the options file '" + path.string() + "' includes itself");
  std::string text = readFile(path);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

Options parseCommandLine(const Strings& arguments) {
  Parser parser;
  parser.read(splitFlagsVariable(environmentVariable("NVCC_PREPEND_FLAGS")));
  parser.read(arguments);
  parser.read(splitFlagsVariable(environmentVariable("NVCC_APPEND_FLAGS")));
  return std::move(parser).finish();
}

}  // namespace cocl::driver
