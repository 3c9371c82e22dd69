#include "runtime/program/nvrtc_options.h"

#include <algorithm>
#include <regex>

#include "runtime/support/error.h"

namespace cocl::runtime {
namespace {

using Text = const std::string&;
using Options = NvrtcOptions;

struct Option;
using Action = void (*)(Options&, const Option&, Text value);

struct Option {
  std::string_view longName;
  std::string_view shortName;
  const char* values;  // a regular expression; null for an option that takes none
  Action apply;
};

constexpr const char* kFlag = nullptr;
constexpr const char* kTruth = "true|false";
constexpr const char* kNumber = "[0-9]+";
constexpr const char* kAnything = "";

[[noreturn]] void refuse(const std::string& cause) { throw nvrtcFailure(NVRTC_ERROR_INVALID_OPTION, cause); }

std::string namesOf(const Option& option) { return text(option.longName, " (", option.shortName, ")"); }

// For the options that ask for what cocl does anyway, or only tune NVIDIA's compiler.
void ignore(Options& /*options*/, const Option& /*option*/, Text /*value*/) {}

void passOn(Options& options, const Option& option, Text value) {
  options.forCocl.push_back(text(option.longName, option.values == kFlag ? "" : "=", value));
}

void unsupported(Options& /*options*/, const Option& option, Text value) {
  if (value != "false") refuse(text(namesOf(option), " is not supported by cocl"));
}

template <bool Options::* kMember, bool kValue = true>
void set(Options& options, const Option& /*option*/, Text /*value*/) {
  options.*kMember = kValue;
}

void setArchitecture(Options& options, const Option& option, Text value) {
  const int number = std::stoi(value.substr(value.find('_') + 1));
  if (std::ranges::count(kNvrtcArchitectures, number) == 0) refuse(text("invalid value for ", namesOf(option)));
  options.architecture = value;
}

void undefineMacro(Options& options, const Option& /*option*/, Text name) {
  if (name == "NDEBUG") options.forClang.emplace_back("-UNDEBUG");
  options.macros += "#undef " + name.substr(0, name.find_first_of("\r\n")) + "\n";
}

void defineMacro(Options& options, const Option& /*option*/, Text definition) {
  const std::string line = definition.substr(0, definition.find_first_of("\r\n"));
  const size_t equals = line.find('=');
  const std::string name = line.substr(0, equals);
  const std::string value = equals == std::string::npos ? "1" : line.substr(equals + 1);
  // The built-in header defines assert by it.
  if (name == "NDEBUG") options.forClang.emplace_back("-DNDEBUG");
  // The blank line ends a definition whose last character is a backslash.
  options.macros += text("#undef ", name.substr(0, name.find('(')), "\n#define ", name, " ", value, "\n\n");
}

void optimizeAtLinkTime(Options& options, const Option& /*option*/, Text /*value*/) {
  options.linkTimeOptimization = true;
  options.forCocl.emplace_back("-rdc=true");
}

// clang-format off
constexpr Option kOptions[] = {
    {"--gpu-architecture", "-arch", "(sm|compute)_[0-9]{2,3}a?", setArchitecture},
    {"--device-c", "-dc", kFlag, [](Options& o, const Option&, Text) { o.forCocl.emplace_back("-rdc=true"); }},
    {"--device-w", "-dw", kFlag, [](Options& o, const Option&, Text) { o.forCocl.emplace_back("-rdc=false"); }},
    {"--relocatable-device-code", "-rdc", kTruth, passOn},
    {"--extensible-whole-program", "-ewp", kFlag, [](Options& o, const Option&, Text) { o.forClang.emplace_back("-D__CUDACC_EWP__"); }},
    {"--dlink-time-opt", "-dlto", kFlag, optimizeAtLinkTime},
    {"--gen-opt-lto", "-gen-opt-lto", kFlag, ignore},
    {"--optix-ir", "-optix-ir", kFlag, unsupported},

    {"--device-debug", "-G", kFlag, passOn},
    {"--generate-line-info", "-lineinfo", kFlag, ignore},
    {"--dopt", "-dopt", "on", ignore},
    {"--Ofast-compile", "-Ofc", kAnything, ignore},
    {"--ptxas-options", "-Xptxas", kAnything, ignore},
    {"--maxrregcount", "-maxrregcount", kNumber, ignore},
    {"--ftz", "-ftz", kTruth, passOn},
    {"--prec-sqrt", "-prec-sqrt", kTruth, passOn},
    {"--prec-div", "-prec-div", kTruth, passOn},
    {"--fmad", "-fmad", kTruth, passOn},
    {"--use_fast_math", "-use_fast_math", kFlag, passOn},
    {"--extra-device-vectorization", "-extra-device-vectorization", kFlag, ignore},
    {"--modify-stack-limit", "-modify-stack-limit", kTruth, ignore},
    {"--jump-table-density", "-jtd", kNumber, ignore},
    {"--device-stack-protector", "-device-stack-protector", kTruth, unsupported},
    {"--restrict", "-restrict", kFlag, ignore},
    {"--split-compile", "-split-compile", kNumber, ignore},
    {"--fdevice-syntax-only", "-fdevice-syntax-only", kFlag, ignore},
    {"--no-cache", "-no-cache", kFlag, ignore},

    {"--define-macro", "-D", kAnything, defineMacro},
    {"--undefine-macro", "-U", kAnything, undefineMacro},
    {"--include-path", "-I", kAnything, [](Options& o, const Option&, Text v) { o.includeFolders.push_back(v); }},
    {"--pre-include", "-include", kAnything, [](Options& o, const Option&, Text v) { o.preIncludes += "#include \"" + v + "\"\n"; }},
    {"--no-source-include", "-no-source-include", kFlag, set<&Options::searchesSourceFolder, false>},

    {"--std", "-std", R"(c\+\+(03|11|14|17|20))", passOn},
    {"--builtin-move-forward", "-builtin-move-forward", kTruth,
     [](Options& o, const Option&, Text v) { o.forClang.push_back(text(v == "true" ? "-D" : "-U", "__NV_BUILTIN_MOVE_FORWARD")); }},
    {"--builtin-initializer-list", "-builtin-initializer-list", kTruth,
     [](Options& o, const Option&, Text v) { o.forClang.push_back(text(v == "true" ? "-D" : "-U", "__NV_BUILTIN_INITIALIZER_LIST")); }},
    {"--device-as-default-execution-space", "-default-device", kFlag, set<&Options::defaultDevice>},
    {"--device-int128", "-device-int128", kFlag, [](Options& o, const Option&, Text) { o.forClang.emplace_back("-D__CUDACC_RTC_INT128__"); }},
    {"--device-float128", "-device-float128", kFlag, unsupported},
    {"--minimal", "-minimal", kFlag, [](Options& o, const Option&, Text) { o.forClang.emplace_back("-D__CUDACC_RTC_MINIMAL__"); }},

    // A source includes its headers with or without a precompiled header, which only saves time.
    {"--pch", "-pch", kFlag, set<&Options::createsPrecompiledHeader>},
    {"--create-pch", "-create-pch", kAnything, set<&Options::createsPrecompiledHeader>},
    {"--use-pch", "-use-pch", kAnything, ignore},
    {"--pch-dir", "-pch-dir", kAnything, ignore},
    {"--pch-verbose", "-pch-verbose", kTruth, ignore},
    {"--pch-messages", "-pch-messages", kTruth, ignore},
    {"--instantiate-templates-in-pch", "-instantiate-templates-in-pch", kTruth, ignore},

    {"--disable-warnings", "-w", kFlag, passOn},
    {"--optimization-info", "-opt-info", "inline", ignore},
    {"--display-error-number", "-err-no", kFlag, ignore},
    {"--no-display-error-number", "-no-err-no", kFlag, ignore},
    {"--diag-error", "-diag-error", kAnything, ignore},
    {"--diag-suppress", "-diag-suppress", kAnything, ignore},
    {"--diag-warn", "-diag-warn", kAnything, ignore},
    {"--brief-diagnostics", "-brief-diag", kTruth,
     [](Options& o, const Option&, Text v) { o.forClang.emplace_back(v == "true" ? "-fno-caret-diagnostics" : "-fcaret-diagnostics"); }},
    {"--time", "-time", kAnything, [](Options& o, const Option&, Text v) { o.timeFile = v; }},
    {"--fdevice-time-trace", "-fdevice-time-trace", kAnything,
     [](Options& o, const Option&, Text v) { o.forClang.push_back(text("-ftime-trace=", v, v.ends_with(".json") ? "" : ".json")); }},
};
// clang-format on

std::string_view trimmed(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of(" \t"), word.size()));
  return word.substr(0, word.find_last_not_of(" \t") + 1);
}

// What follows the name, with its separator, if the word is this option.
std::optional<std::string_view> restAfter(std::string_view word, const Option& option) {
  for (const std::string_view name : {option.longName, option.shortName}) {
    if (!word.starts_with(name)) continue;
    const std::string_view rest = word.substr(name.size());
    const bool touchesValue = name.size() == 2 && option.values != kFlag;
    if (rest.empty() || rest[0] == '=' || rest[0] == ' ' || touchesValue) return rest;
  }
  return std::nullopt;
}

}  // namespace

NvrtcFailure nvrtcFailure(nvrtcResult result, const std::string& cause) {
  return {result, "nvrtc: error: " + cause + "\n"};
}

NvrtcOptions parseNvrtcOptions(const std::vector<std::string>& words) {
  Options options;
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = trimmed(words[index]);
    std::optional<std::string_view> rest;
    const auto* option = std::ranges::find_if(
        kOptions, [&](const Option& known) { return (rest = restAfter(word, known)).has_value(); });
    if (!rest) refuse(text("unrecognized option ", word, " found"));

    std::string value(trimmed(rest->substr(rest->starts_with('=') ? 1 : 0)));
    if (option->values == kFlag) {
      if (!rest->empty()) refuse(text(namesOf(*option), " takes no value"));
    } else {
      if (rest->empty() && ++index == words.size()) refuse(text(namesOf(*option), " needs a value"));
      if (rest->empty()) value = words[index];
      if (*option->values != '\0' && !std::regex_match(value, std::regex(option->values)))
        refuse(text("invalid value for ", namesOf(*option), ": ", value));
    }
    option->apply(options, *option, value);
  }
  return options;
}

}  // namespace cocl::runtime
