// What a command line asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "image/image.h"
#include "translator/driver/options/architecture.h"
#include "translator/driver/support/files.h"
#include "translator/driver/support/text.h"

namespace cocl::driver {

// The CUDA release that cocl stands in for.
inline constexpr int kCudaMajor = 12;
inline constexpr int kCudaMinor = 8;

// What to do instead of building.
enum class Query : uint8_t {
  None,
  Help,
  HelpMarkdown,
  HelpMan,
  Version,
  Devices,
  SelfTest,
  WarmCache,
  ListPasses,
  ListArchitectures,
  ListCodes,
  ToolkitFolder,
  RunWithToolkit,
  RunProgram,
};

// What to build. If several are asked for, the one named last here wins.
enum class Goal : uint8_t {
  Program,
  Archive,
  Objects,
  HostSources,
  DeviceLink,
  Image,
  OpenCl,
  Llvm,
  PassResult,
  PrecompiledHeader,
  Preprocessed,
  Dependencies,
};

enum class InputKind : uint8_t {
  Cuda,
  HostSource,
  DeviceIr,
  Module,        // PTX, a fatbin or a module image
  Binary,        // an object, archive or shared library
  Library,       // the NAME of -lNAME
  LinkerOption,  // among the inputs because its position matters
};

inline constexpr std::string_view kStandardInput = "-";

struct Input {
  InputKind kind = InputKind::Cuda;
  std::string name;
  bool operator==(const Input&) const = default;
};

struct DependencyOptions {
  bool whileCompiling = false;
  bool systemHeaders = true;
  bool phonyTargets = false;
  Path file;
  std::string target;
};

struct Options {
  Query query = Query::None;
  Goal goal = Goal::Program;
  std::vector<Input> inputs;
  std::string language;  // of -x
  Path output;
  Path outputFolder;
  std::string imageSuffix;
  bool run = false;
  Strings runArguments;  // of the built program, or the command of --run-with-toolkit

  Strings macros;  // -DNAME and -UNAME, in order
  Strings includeFolders;
  Strings systemIncludeFolders;
  Strings preIncludes;
  std::string standard;
  DependencyOptions dependencies;

  std::string hostCompiler;
  Strings hostOptions;  // written for gcc
  Strings clangOptions;
  Path nvrtcOptions;  // clang's options for a program of NVRTC; empty for any other source
  bool coriander = false;
  bool namesLikeCoriander = false;  // also leaves an output that -o does not name beside its source
  bool forwardUnknown = false;
  bool warningsAreErrors = false;
  Strings ownWarningOptions;  // those of the host options that nvcc applies to device code too
  bool quiet = false;

  std::vector<Architecture> architectures;
  bool extendedLambdas = false;
  bool relocatable = false;
  std::string randomSeed;
  bool fastMath = false;
  std::optional<bool> flushToZero;
  std::optional<bool> preciseDivision;
  std::optional<bool> preciseRoot;
  bool fusedMultiplyAdd = true;

  Strings libraryFolders;
  bool shared = false;
  bool partialLink = false;
  bool linkRuntime = true;
  bool deviceLink = false;  // -dlink, whatever the goal
  bool skipDeviceLink = false;
  std::string archiver = "ar";
  Strings archiverOptions;

  bool verbose = false;
  bool dryRun = false;
  bool keep = false;
  Path keepFolder;
  std::string profile = "portable";  // a target, in its text form
  std::string launchFacts;
  Strings storedProfiles;
  Strings passes;
  bool printAfterEachPass = false;
  bool timePasses = false;
  Path deviceLibrary;

  [[nodiscard]] bool isForNvrtc() const { return !nvrtcOptions.empty(); }
  [[nodiscard]] Architecture architecture() const { return chooseArchitecture(architectures); }
};

// Throws Error for a command line that it cannot read. Looks at no file but options files.
Options parseCommandLine(const Strings& arguments);

// Reads an options file that is named within `depth` others, and throws if they nest without end.
std::string optionsFileText(const Path& path, int depth);

}  // namespace cocl::driver
