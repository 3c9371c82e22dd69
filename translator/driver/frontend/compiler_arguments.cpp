#include "translator/driver/frontend/compiler_arguments.h"

#include <algorithm>
#include <span>

#include "translator/driver/foreign_toolkit.h"
#include "translator/driver/frontend/nvrtc_environment.h"
#include "translator/driver/frontend/plugin/warning_filter.h"

namespace cocl::driver {
namespace {

using Prefixes = std::span<const std::string_view>;

// Clang takes these, but its objects would not link with gcc's. They do not change what a program computes.
constexpr std::string_view kUnlinkable[] = {"-flto", "-fuse-linker-plugin", "-ffat-lto-objects", "-gsplit-dwarf"};
// These would not link with gcc's objects either. They are dropped with a warning, since the user expects their output.
constexpr std::string_view kInstrumentation[] = {"--coverage", "-coverage", "-ftest-coverage", "-fprofile-"};
// Clang rejects these, and needs none of them.
constexpr std::string_view kGccOnly[] = {"-fno-canonical-system-headers",
                                         "-fconcepts",
                                         "-fext-numeric-literals",
                                         "-fno-gnu-unique",
                                         "-mno-avx256-split-",
                                         "-fdiagnostics-color"};

// The host compiler answers these, and reads no source.
constexpr std::string_view kQuestions[] = {"--version",    "-dumpversion", "-dumpfullversion",
                                           "-dumpmachine", "-dumpspecs",   "-print-",
                                           "--print-",     "--help",       "--target-help"};

// The host options that decide how a source reads or how types are laid out, on which both sides must agree, and those
// that turn warnings off.
constexpr std::string_view kForBothSides[] = {"-D",
                                              "-U",
                                              "-I",
                                              "-i",
                                              "-dM",
                                              "-std",
                                              "-nostdinc",
                                              "--sysroot",
                                              "--gcc-",
                                              "-pthread",
                                              "-Wp,",
                                              "-Wno-",
                                              "-w",
                                              "-march",
                                              "-mcpu",
                                              "-mavx",
                                              "-msse",
                                              "-mssse",
                                              "-mfma",
                                              "-mf16c",
                                              "-mbmi",
                                              "-mpopcnt",
                                              "-fsigned-char",
                                              "-funsigned-char",
                                              "-fshort-",
                                              "-fpack-struct",
                                              "-fno-exceptions",
                                              "-fexceptions",
                                              "-fno-rtti",
                                              "-frtti",
                                              "-fms-extensions",
                                              "-fchar8_t",
                                              "-fno-char8_t",
                                              "-fno-operator-names",
                                              "-fno-access-control",
                                              "-ftemplate-",
                                              "-fconstexpr-",
                                              "-fwrapv",
                                              "-ffile-prefix-map",
                                              "-fmacro-prefix-map",
                                              "-faligned-new"};
constexpr std::string_view kTakesNextWord[] = {"-D",         "-U",       "-I",       "-isystem",  "-iquote",
                                               "-idirafter", "-include", "-imacros", "-isysroot", "--sysroot"};

// Sources must see the OpenMP version that gcc reports, because they run on its library.
constexpr const char* kOpenMpVersion = "-fopenmp-version=45";
constexpr const char* kOpenMpMacro = "-D_OPENMP=201511";

bool startsWithAny(std::string_view option, Prefixes prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return option.starts_with(prefix); });
}

bool isOpenMpOption(const std::string& option) { return option == "-fopenmp" || option.starts_with("-fopenmp="); }

Strings optionsForDevice(const Strings& hostOptions) {
  Strings kept;
  bool isValue = false;
  for (const std::string& option : hostOptions) {
    if (isValue || startsWithAny(option, kForBothSides)) kept.push_back(option);
    isValue = !isValue && std::ranges::find(kTakesNextWord, option) != std::end(kTakesNextWord);
  }
  return kept;
}

// What nvcc defines for every source, CUDA or not.
Strings compilerMacros(const Options& options) {
  const std::string major = std::to_string(kCudaMajor);
  const std::string minor = std::to_string(kCudaMinor);
  return {options.isForNvrtc() ? "-D__CUDACC_RTC__" : "-D__NVCC__",
          "-D__COCL__",
          "-D__CUDACC_VER_MAJOR__=" + major,
          "-D__CUDACC_VER_MINOR__=" + minor,
          "-D__CUDACC_VER_BUILD__=0",
          "-D__CUDA_API_VER_MAJOR__=" + major,
          "-D__CUDA_API_VER_MINOR__=" + minor,
          "-U__CUDA_ARCH_LIST__",
          "-D__CUDA_ARCH_LIST__=" + std::to_string(options.architecture().number * 10)};
}

Strings preprocessorOptions(const Session& session) {
  const Options& options = session.options();
  Strings arguments = compilerMacros(options);
  if (options.extendedLambdas) arguments.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__=1");
  append(arguments, options.macros);
  for (const std::string& folder : options.includeFolders) arguments.push_back("-I" + folder);
  append(arguments, {"-isystem", session.installation().includeFolder()});
  for (const std::string& package : searchedForeignPackages(options))
    append(arguments, {"-isystem", session.installation().absentIncludeFolder() / package});
  for (const std::string& folder : options.systemIncludeFolders) append(arguments, {"-isystem", folder});
  for (const std::string& file : options.preIncludes) append(arguments, {"-include", file});
  return arguments;
}

Strings cudaModeOptions(const Session& session) {
  return {"-x", "cuda", "-nocudainc", "-nocudalib", "--no-offload-new-driver",
          // Without these clang looks for NVIDIA's toolkit, and picks the launch interface by its version.
          "--cuda-path=" + session.installation().hostIncludeFolder().string(), "-Xclang", "-target-sdk-version=12.0",
          // One target for all: -arch only sets __CUDA_ARCH__.
          "--cuda-gpu-arch=sm_90", "--cuda-feature=+ptx87"};
}

// Makes clang accept, without a warning, what nvcc and gcc accept.
Strings dialectOptions() {
  return {"-Wno-c++11-narrowing",
          "-Wno-c++98-compat-extra-semi",
          "-Wno-register",
          "-Wno-missing-template-arg-list-after-template-kw",
          "-Wno-reserved-user-defined-literal",
          "-Wno-non-pod-varargs",
          "-Wno-invalid-constexpr",
          "-Wno-cuda-compat",
          "-Wno-deprecated-attributes",
          "-Wno-deprecated-builtins",
          "-Wno-deprecated-literal-operator",
          "-Wno-vla-cxx-extension",
          "-Wno-unknown-pragmas",
          "-Wno-unknown-warning-option",
          "-Wno-ignored-optimization-argument",
          "-Wno-unknown-cuda-version",
          "-Wno-pass-failed",
          "-Qunused-arguments",
          "-fno-strict-return",
          "-fno-strict-aliasing",
          "-fbracket-depth=2048"};
}

Strings deviceOptions(const Options& options) {
  Strings arguments = {"--cuda-device-only", "-O3", "-gline-tables-only", "-fdebug-compilation-dir=.",
                       // nvcc tolerates passing an uninitialised value.
                       "-Xclang", "-no-enable-noundef-analysis",
                       options.fusedMultiplyAdd ? "-ffp-contract=fast" : "-ffp-contract=off"};
  append(arguments, deviceMacros(options.architecture()));
  return arguments;
}

// nvcc never shows device code to the host compiler, so that compiler's warning options do not apply to it.
Strings warningOptions(const Options& options, Side side) {
  const std::string filter = std::string("-fplugin-arg-") + kWarningFilterAction + "-";
  if (side == Side::Host) {
    Strings warnings = {filter + kDropInDeviceCode};
    // In C++, gcc's -Wconversion leaves this one out.
    const auto namesIt = [](const std::string& option) { return option.ends_with("sign-conversion"); };
    if (std::ranges::none_of(options.hostOptions, namesIt)) warnings.emplace_back("-Wno-sign-conversion");
    return warnings;
  }
  const bool onlyHostWarningsFail =
      !options.warningsAreErrors && std::ranges::count(options.hostOptions, "-Werror") > 0;
  if (onlyHostWarningsFail && options.ownWarningOptions.empty()) return {filter + kDropEverywhere};
  Strings warnings = {filter + kDropInSystemHeaders};
  append(warnings, options.ownWarningOptions);
  return warnings;
}

// The C++ flavour of a compiler, which links the C++ library: g++-12 for gcc-12.
Path cxxFlavour(const Path& compiler) {
  std::string name = compiler.filename();
  if (name.find("++") != std::string::npos) return compiler;
  if (const size_t at = name.rfind("gcc"); at != std::string::npos) {
    name.replace(at, 3, "g++");
  } else if (const size_t clang = name.rfind("clang"); clang != std::string::npos) {
    name.insert(clang + 5, "++");
  } else if (name == "cc") {
    name = "c++";
  }
  const Path flavour = compiler.parent_path() / name;
  return (compiler.has_parent_path() ? isFile(flavour) : findOnPath(name).has_value()) ? flavour : compiler;
}

// The compiler that nvcc would run.
Path namedHostCompiler(const Session& session) {
  std::string chosen = session.options().hostCompiler;
  if (chosen.empty()) chosen = environmentVariable("NVCC_CCBIN");
  if (chosen.empty()) return findOnPath("gcc") && findOnPath("g++") ? "gcc" : session.installation().clang();
  if (!isFolder(chosen)) return chosen;
  return Path(chosen) / (isFile(Path(chosen) / "gcc") ? "gcc" : "g++");
}

Path hostCompiler(const Session& session) { return cxxFlavour(namedHostCompiler(session)); }

}  // namespace

bool usesOpenMp(const Options& options) { return std::ranges::any_of(options.hostOptions, isOpenMpOption); }

std::string unitId(const Options& options, const Path& source) {
  if (options.isForNvrtc()) return digest(options.randomSeed);
  if (!options.randomSeed.empty()) return digest(options.randomSeed + "\n" + source.string());
  // One source may be compiled several times, with different macros, into one program.
  return digest(shellLine({std::filesystem::absolute(source), shellLine(options.macros),
                           shellLine(options.includeFolders), shellLine(options.preIncludes)}));
}

Strings hostOptionsForClang(const Session& session) {
  Strings kept;
  for (const std::string& option : session.options().hostOptions) {
    if (startsWithAny(option, kInstrumentation)) {
      session.warn("the host code of CUDA sources is compiled without '" + option + "'");
    } else if (isOpenMpOption(option)) {
      append(kept, {"-fopenmp=libomp", kOpenMpVersion});
    } else if (option == "-pedantic-errors") {
      kept.emplace_back("-pedantic");
    } else if (option != "-Werror" && option != "-w" && !startsWithAny(option, kUnlinkable) &&
               !startsWithAny(option, kGccOnly)) {
      kept.push_back(option);
    }
  }
  // The output of -cuda may go into a shared library, and its debug information would clash with the host compiler's.
  if (session.options().goal == Goal::HostSources) append(kept, {"-fPIC", "-g0"});
  return kept;
}

Strings clangFrontEndCommand(const Session& session, Side side, const Path& source, const Strings& hostOptions) {
  const Options& options = session.options();
  const Installation& installation = session.installation();
  Strings command = {installation.clang()};
  append(command, cudaModeOptions(session));
  // Host code that checks a kernel's result often overflows signed integers as the kernel does, and gcc lets them wrap.
  append(command, side == Side::Device ? deviceOptions(options) : Strings{"--cuda-host-only", "-fwrapv"});

  // cocl's headers need C++11.
  const std::string standard = options.standard == "c++03" ? "c++11" : options.standard;
  command.push_back("-std=" + (standard.empty() ? "gnu++17" : standard));
  command.emplace_back("-D__CUDACC__");
  if (options.fastMath) command.emplace_back("-D__USE_FAST_MATH__");
  if (options.extendedLambdas) command.push_back("-fplugin=" + installation.lambdaTraitsPlugin().string());
  if (options.relocatable) append(command, {"-D__CUDACC_RDC__", "-fgpu-rdc"});
  command.push_back(options.relocatable ? "-cuid=" + unitId(options, source) : "-fuse-cuid=none");
  if (side == Side::Device && usesOpenMp(options)) command.emplace_back(kOpenMpMacro);

  if (options.isForNvrtc()) {
    append(command, compilerMacros(options));
    append(command, nvrtcEnvironment(session));
  } else {
    append(command, {"-D__CORIANDERCC__", "-include", installation.includeFolder() / "cuda_runtime.h"});
    if (options.coriander) append(command, {"-include", installation.corianderFolder() / "environment.h"});
    append(command, preprocessorOptions(session));
    append(command, {"-isystem", installation.hostIncludeFolder()});
  }
  append(command, side == Side::Device ? optionsForDevice(hostOptions) : hostOptions);
  append(command, warningOptions(options, side));
  append(command, dialectOptions());
  append(command, options.clangOptions);
  return command;
}

Strings clangBackEndCommand(const Session& session, const Strings& hostOptions) {
  Strings command = {session.installation().clang()};
  append(command, hostOptions);
  append(command, {"-Qunused-arguments", "-w"});
  return command;
}

Strings hostCompileCommand(const Session& session, const Path& source) {
  const Options& options = session.options();
  std::string language = options.language;
  if (language.empty() && source.extension() == ".c") language = "c";
  if (language.empty() && source.extension() == ".i") language = "cpp-output";

  Strings command = {hostCompiler(session)};
  if (!language.empty()) append(command, {"-x", language});
  if (!options.standard.empty() && (language.empty() || language == "c++"))
    command.push_back("-std=" + options.standard);
  append(command, preprocessorOptions(session));
  append(command, options.hostOptions);
  if (options.warningsAreErrors) command.emplace_back("-Werror");
  return command;
}

Strings hostCompilerIncludeFolders(Session& session) {
  if (session.options().isForNvrtc()) return {};
  const Strings command = {hostCompiler(session), "-v", "-x", "c++", "-fsyntax-only", "/dev/null"};
  const Path log = session.scratchFile("include_folders.log");
  Strings folders;
  if (!session.begin(shellLine(command)) || !Process(command, log).wait().succeeded()) return folders;
  for (const std::string& line : split(readFile(log), '\n')) {
    if (line.starts_with(" /") && isFolder(line.substr(1))) folders.push_back(line.substr(1));
  }
  return folders;
}

std::optional<Strings> hostQuestionCommand(const Session& session) {
  const Options& options = session.options();
  const auto isMissing = [](const Input& input) { return input.kind == InputKind::HostSource && !isFile(input.name); };
  const bool compilesNothing = std::ranges::all_of(options.inputs, isMissing);
  const auto isQuestion = [&](const std::string& option) {
    return startsWithAny(option, kQuestions) || (option == "-v" && compilesNothing);
  };
  if (options.inputs.empty() || std::ranges::none_of(options.hostOptions, isQuestion)) return std::nullopt;
  Strings command = {namedHostCompiler(session)};
  append(command, options.hostOptions);
  return command;
}

Strings hostLinkCommand(const Session& session) {
  Strings command = {hostCompiler(session)};
  append(command, session.options().hostOptions);
  return command;
}

}  // namespace cocl::driver
