#include "translator/driver/options/option_table.h"

#include <algorithm>
#include <cctype>

#include "image/launch_facts.h"
#include "image/target.h"
#include "translator/driver/options/quoting.h"
#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

// Returns the value if `parse` takes it.
std::string checked(const std::string& option, const std::string& value, const auto& parse) {
  try {
    parse(value);
  } catch (const std::invalid_argument& error) {
    throw Error("in the value of " + option + ", " + error.what());
  }
  return value;
}

using enum Syntax;
using Text = const std::string&;

template <auto Member, auto kValue = true>
void set(Options& options, Text /*value*/) {
  options.*Member = kValue;
}

template <auto Member>
void store(Options& options, Text value) {
  options.*Member = value;
}

template <auto Member>
void storeTruth(Options& options, Text value) {
  options.*Member = value == "true";
}

template <auto Member>
void add(Options& options, Text value) {
  (options.*Member).push_back(value);
}

template <auto Member>
void storePath(Options& options, Text value) {
  options.*Member = pathIn(value);
}

template <auto Member>
void addPath(Options& options, Text value) {
  (options.*Member).push_back(pathIn(value));
}

// nvcc hands these values to a shell, so users quote them and put several words in one.
template <auto Member>
void addWords(Options& options, Text value) {
  append(options.*Member, wordsIn(value));
}

template <Goal kGoal>
void aim(Options& options, Text /*value*/ = {}) {
  options.goal = std::max(options.goal, kGoal);
}

template <Query kQuery>
constexpr auto ask = set<&Options::query, kQuery>;

void aimAtImage(Options& options, const char* suffix) {
  aim<Goal::Image>(options);
  options.imageSuffix = suffix;
}

// A string that can be a template argument.
template <size_t kSize>
struct Literal {
  char text[kSize] = {};
  constexpr Literal(const char (&from)[kSize]) { std::copy_n(from, kSize, text); }
};

// Passes an option to the host compiler, with the value, if any, appended.
template <Literal kOption>
void tellHost(Options& options, Text value) {
  options.hostOptions.push_back(kOption.text + value);
}

template <Literal kMacro>
void define(Options& options, Text /*value*/ = {}) {
  options.macros.push_back(std::string("-D") + kMacro.text + "=1");
}

void defineMacro(Options& options, Text value) {
  // Coriander's CMake functions double the prefix.
  options.macros.push_back((value.starts_with("-D") ? "" : "-D") + macroIn(value));
}

void addIncludeFolders(Options& options, Text value) {
  // Coriander's CMake functions pass -Ia;-Ib as one argument.
  for (Text folder : split(pathIn(value), ';'))
    options.includeFolders.push_back(folder.substr(folder.starts_with("-I") ? 2 : 0));
}

void addLinkerOptions(Options& options, Text value) {
  for (Text word : wordsIn(value)) {
    for (Text item : split(word, ',')) options.inputs.push_back({InputKind::LinkerOption, item});
  }
}

void addCodeSpecification(Options& options, Text specification) {
  std::string unquoted = specification;
  std::erase_if(unquoted, [](char c) { return c == '"' || c == '\\'; });
  const Strings items = splitList(unquoted);
  const auto item = std::ranges::find_if(items, [](Text text) { return text.starts_with("arch="); });
  if (item == items.end()) throw Error("'-gencode " + specification + "' has no arch=compute_NN");
  options.architectures.push_back(architectureNamed(item->substr(item->find('=') + 1)));
}

void setOptimization(Options& options, Text level) {
  const bool isNumber = !level.empty() && std::ranges::all_of(level, [](unsigned char c) { return std::isdigit(c); });
  if (!isNumber && level != "s" && level != "g" && level != "z" && level != "fast") {
    throw Error("unknown optimisation level '" + level + "'; expected 0, 1, 2 or 3");
  }
  options.hostOptions.push_back("-O" + level);
}

void warnOnBothSides(Options& options, Text option) {
  options.hostOptions.push_back(option);
  options.ownWarningOptions.push_back(option);
}

void makeWarningsErrors(Options& options, Text kind) {
  if (kind == "all-warnings") options.warningsAreErrors = true;
  if (kind == "reorder" || kind == "deprecated-declarations") warnOnBothSides(options, "-Werror=" + kind);
}

template <bool kWhileCompiling, bool kSystemHeaders>
void listDependencies(Options& options, Text /*value*/) {
  if (!kWhileCompiling) aim<Goal::Dependencies>(options);
  options.dependencies.whileCompiling = kWhileCompiling;
  options.dependencies.systemHeaders = kSystemHeaders;
}

// clang-format off
constexpr Option kGoals[] = {
    {"link", "link", Flag, "", "Compile and link. This is the default.", aim<Goal::Program>},
    {"compile", "c", Flag, "", "Compile each source to an object.", aim<Goal::Objects>},
    {"device-c", "dc", Flag, "", "The same as -c -rdc=true.",
     [](Options& o, Text) { aim<Goal::Objects>(o); o.relocatable = true; }},
    {"device-w", "dw", Flag, "", "The same as -c -rdc=false.",
     [](Options& o, Text) { aim<Goal::Objects>(o); o.relocatable = false; }},
    {"device-link", "dlink", Flag, "", "Link relocatable device code into one object for the host's linker.",
     [](Options& o, Text) { aim<Goal::DeviceLink>(o); o.deviceLink = o.relocatable = true; }},
    {"lib", "lib", Flag, "", "Compile, and put the objects in an archive.", aim<Goal::Archive>},
    {"shared", "shared", Flag, "", "Link a shared library.", set<&Options::shared>},
    {"relocatable-link", "r", Flag, "", "Link the inputs into one object.", set<&Options::partialLink>},
    {"run", "run", Flag, "", "Link a program and run it.", set<&Options::run>},
    {"run-args", "run-args", List, "ARGUMENT", "Pass arguments to the program of -run.", addWords<&Options::runArguments>},
    {"ptx", "ptx", Flag, "", "Write the module image, which cuModuleLoad takes, as NAME.ptx. It is not PTX.",
     [](Options& o, Text) { aimAtImage(o, ".ptx"); }},
    {"cubin", "cubin", Flag, "", "Write the module image as NAME.cubin.", [](Options& o, Text) { aimAtImage(o, ".cubin"); }},
    {"fatbin", "fatbin", Flag, "", "Write the module image as NAME.fatbin.",
     [](Options& o, Text) { aimAtImage(o, ".fatbin"); }},
    {"cuda", "cuda", Flag, "", "Write each CUDA source as NAME.cu.cpp.ii, which a C++ compiler turns into its object. The file holds compiled code.",
     aim<Goal::HostSources>},
    {"preprocess", "E", Flag, "", "Preprocess. As with nvcc, __CUDA_ARCH__ is defined.", aim<Goal::Preprocessed>},
    {"output-file", "o", Joined, "FILE", "Name the output. Missing folders are created.", storePath<&Options::output>},
    {"output-directory", "odir", Value, "FOLDER", "Put outputs that -o does not name here.", storePath<&Options::outputFolder>},
};

constexpr Option kSource[] = {
    {"x", "x", Joined, "c|c++|cu", "Take every source as this language, whatever its suffix.", store<&Options::language>},
    {"std", "std", Value, "c++03|c++11|c++14|c++17|c++20|c++23", "Choose the C++ standard. The default is c++17.",
     store<&Options::standard>},
    {"define-macro", "D", JoinedList, "NAME[=VALUE]", "Define a macro.", defineMacro},
    {"undefine-macro", "U", JoinedList, "NAME", "Undefine a macro.", [](Options& o, Text v) { o.macros.push_back("-U" + v); }},
    {"include-path", "I", JoinedList, "FOLDER", "Search a folder for headers.", addIncludeFolders},
    {"system-include", "isystem", JoinedList, "FOLDER", "Search a folder for system headers.",
     addPath<&Options::systemIncludeFolders>},
    {"pre-include", "include", List, "FILE", "Include a file before the source.", addPath<&Options::preIncludes>},
    {"extended-lambda", "extended-lambda", Flag, "", "Define __CUDACC_EXTENDED_LAMBDA__, and let the __nv_is_extended_* traits be true. Device lambdas always work.",
     set<&Options::extendedLambdas>},
    {"expt-extended-lambda", "expt-extended-lambda", Flag, "", "The same as --extended-lambda.",
     set<&Options::extendedLambdas>},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Flag, "",
     "Define __CUDACC_RELAXED_CONSTEXPR__. Device code may always call constexpr functions.",
     define<"__CUDACC_RELAXED_CONSTEXPR__">},
    {"default-stream", "default-stream", Value, "legacy|null|per-thread", "Choose what stream 0 means.",
     [](Options& o, Text v) { if (v == "per-thread") define<"CUDA_API_PER_THREAD_DEFAULT_STREAM">(o); }},
    {"ftemplate-depth", "ftemplate-depth", Value, "N", "Limit the depth of template instantiation.",
     tellHost<"-ftemplate-depth=">},
    {"no-exceptions", "noeh", Flag, "", "Compile host code without exceptions.", tellHost<"-fno-exceptions">},
};

constexpr Option kDependencies[] = {
    {"generate-dependencies", "M", Flag, "", "Write a Make rule that lists the headers of each source.",
     listDependencies<false, true>},
    {"generate-nonsystem-dependencies", "MM", Flag, "", "The same as -M, without system headers.",
     listDependencies<false, false>},
    {"generate-dependencies-with-compile", "MD", Flag, "", "Write the rule of -M while compiling.",
     listDependencies<true, true>},
    {"generate-nonsystem-dependencies-with-compile", "MMD", Flag, "", "Write the rule of -MM while compiling.",
     listDependencies<true, false>},
    {"dependency-output", "MF", Joined, "FILE", "Write the rule to this file.", [](Options& o, Text v) { o.dependencies.file = v; }},
    {"dependency-target-name", "MT", Joined, "TARGET", "Name the rule's target.",
     [](Options& o, Text v) { o.dependencies.target = v; }},
    {"generate-dependency-targets", "MP", Flag, "", "Add an empty rule for each header.",
     [](Options& o, Text) { o.dependencies.phonyTargets = true; }},
};

constexpr Option kDeviceCode[] = {
    {"gpu-architecture", "arch", Value, "ARCH", "Set __CUDA_ARCH__. The last one counts. The code runs on every device."},
    {"generate-code", "gencode", Value, "SPECIFICATION", "Add the architecture of its arch= part. Of several, one is compiled.",
     addCodeSpecification},
    {"relocatable-device-code", "rdc", Value, "true|false", "Let device code refer to other files.",
     storeTruth<&Options::relocatable>},
    {"use_fast_math", "use_fast_math", Flag, "",
     "Use the fast math intrinsics, and default to -ftz=true -prec-div=false -prec-sqrt=false.", set<&Options::fastMath>},
    {"ftz", "ftz", Value, "true|false", "Flush single-precision denormals to zero.", storeTruth<&Options::flushToZero>},
    {"prec-div", "prec-div", Value, "true|false", "Round single-precision division correctly.",
     storeTruth<&Options::preciseDivision>},
    {"prec-sqrt", "prec-sqrt", Value, "true|false", "Round single-precision square roots correctly.",
     storeTruth<&Options::preciseRoot>},
    {"fmad", "fmad", Value, "true|false", "Let a multiplication and an addition fuse.", storeTruth<&Options::fusedMultiplyAdd>},
    {"device-debug", "G", Flag, "", "Define __CUDACC_DEBUG__. Device code is still optimised.", define<"__CUDACC_DEBUG__">},
    {"frandom-seed", "frandom-seed", Value, "TEXT", "Derive the names private to a file from this, not from its full path.",
     store<&Options::randomSeed>},
};

constexpr Option kHostCode[] = {
    {"optimize", "O", Joined, "LEVEL", "Optimise host code. Device code is always optimised.", setOptimization},
    {"debug", "g", Flag, "", "Add debug information to host code.", tellHost<"-g">},
    {"", "pg", Flag, "", "Instrument host code for gprof.", tellHost<"-pg">},
    {"compiler-bindir", "ccbin", Value, "PATH", "Name the compiler, or its folder, that links and compiles C and C++ files.",
     storePath<&Options::hostCompiler>},
    {"compiler-options", "Xcompiler", List, "OPTION", "Pass options to the host compiler.", addWords<&Options::hostOptions>},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", Flag, "",
     "Pass unknown options to the host compiler.", set<&Options::forwardUnknown>},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", Flag, "", "The same.", set<&Options::forwardUnknown>},
    {"forward-unknown-opts", "forward-unknown-opts", Flag, "", "The same.", set<&Options::forwardUnknown>},
};

constexpr Option kLinking[] = {
    {"library", "l", JoinedList, "NAME", "Link a library.",
     [](Options& o, Text v) { o.inputs.push_back({InputKind::Library, v}); }},
    {"library-path", "L", JoinedList, "FOLDER", "Search a folder for libraries.", addPath<&Options::libraryFolders>},
    {"linker-options", "Xlinker", List, "OPTION", "Pass options to the linker.", addLinkerOptions},
    {"cudart", "cudart", Value, "none|shared|static", "Link the runtime or not. Both kinds are libcocl.so.",
     [](Options& o, Text v) { o.linkRuntime = v != "none"; }},
    {"no-device-link", "nodlink", Flag, "", "Link without linking device code first.", set<&Options::skipDeviceLink>},
    {"archiver-binary", "arbin", Value, "PATH", "Name the archiver of -lib.", store<&Options::archiver>},
    {"archive-options", "Xarchive", List, "OPTION", "Pass options to the archiver.", addWords<&Options::archiverOptions>},
};

constexpr Option kWarnings[] = {
    {"disable-warnings", "w", Flag, "", "Print no warnings.", [](Options& o, Text v) { o.quiet = true; tellHost<"-w">(o, v); }},
    {"Werror", "Werror", List, "KIND", "Make warnings errors: all-warnings, reorder or deprecated-declarations. Other kinds are ignored.",
     makeWarningsErrors},
    {"Wreorder", "Wreorder", Flag, "", "Warn of member initialisers out of order.", [](Options& o, Text) { warnOnBothSides(o, "-Wreorder"); }},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations", Flag, "", "Do not warn of deprecated names.",
     tellHost<"-Wno-deprecated-declarations">},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", Value, "N", "Limit the instantiation notes of one error.",
     tellHost<"-ftemplate-backtrace-limit=">},
};

constexpr Option kDriver[] = {
    {"help", "h", Flag, "", "Print this list.", ask<Query::Help>},
    {"help-as", "", Value, "markdown|man", "Print this list for the manual.",
     [](Options& o, Text v) { o.query = v == "man" ? Query::HelpMan : Query::HelpMarkdown; }},
    {"version", "V", Flag, "", "Print cocl's version, and the CUDA release that it stands in for.", ask<Query::Version>},
    {"verbose", "v", Flag, "", "Print each step.", set<&Options::verbose>},
    {"dryrun", "dryrun", Flag, "", "Print each step and run none.", [](Options& o, Text) { o.verbose = o.dryRun = true; }},
    {"keep", "keep", Flag, "", "Leave every intermediate file in the current folder.", set<&Options::keep>},
    {"save-temps", "save-temps", Flag, "", "The same as --keep.", set<&Options::keep>},
    {"keep-dir", "keep-dir", Value, "FOLDER", "Name the folder of --keep.", store<&Options::keepFolder>},
    {kOptionsFileOption, "optf", List, "FILE", "Read more options from a file. @FILE does so with the shell's quoting."},
    {"list-gpu-arch", "arch-ls", Flag, "", "List the compute_NN names that set __CUDA_ARCH__.", ask<Query::ListArchitectures>},
    {"list-gpu-code", "code-ls", Flag, "", "List them as sm_NN.", ask<Query::ListCodes>},
};

constexpr Option kOwn[] = {
    {"devices", "", Flag, "", "List the OpenCL devices.", ask<Query::Devices>},
    {"self-test", "", Flag, "", "Check the selected devices, and print a report for a bug.", ask<Query::SelfTest>},
    {"warm-cache", "", Flag, "", "Build the kernels of the programs and libraries that are named into the cache, without running them.", ask<Query::WarmCache>},
    {"print-toolkit-dir", "", Flag, "", "Print the folder that is laid out like a CUDA toolkit.", ask<Query::ToolkitFolder>},
    {"run-with-toolkit", "", Rest, "COMMAND...", "Run a command that will find cocl as nvcc.",
     [](Options& o, Text v) { o.query = Query::RunWithToolkit; o.runArguments.push_back(v); }},
    {"emit", "", Value, "opencl|llvm", "Print the device code as OpenCL C, or as optimised LLVM IR.",
     [](Options& o, Text v) { v == "llvm" ? aim<Goal::Llvm>(o) : aim<Goal::OpenCl>(o); }},
    {"store-code", "", List, "PROFILE", "Also store OpenCL C for these profiles, so that the program can run without the translator.",
     [](Options& o, Text v) { o.storedProfiles.push_back(checked("--store-code", v, image::offlineTarget)); }},
    {"profile", "", Value, "PROFILE", "Choose the target of --emit=opencl and --run-pass, such as portable, nvidia or warps. Without a value it is -pg.",
     [](Options& o, Text v) { o.profile = checked("--profile", v, image::offlineTarget); }},
    {"launch", "", Value, "FACTS", "Say what --emit=opencl, --run-pass and --warm-cache know about the launch, such as block=256+fixes-block+spills.",
     [](Options& o, Text v) { o.launchFacts = checked("--launch", v, [](Text text) { return image::parseLaunchFacts(text); }); }},
    {"list-passes", "", Flag, "", "List the translator's passes.", ask<Query::ListPasses>},
    {"run-pass", "", List, "PASS", "Run only these passes on a .ll or .bc file, and print the IR.",
     [](Options& o, Text v) { aim<Goal::PassResult>(o); o.passes.push_back(v); }},
    {"print-after-each-pass", "", Flag, "", "Print the IR after each pass.", set<&Options::printAfterEachPass>},
    {"time-passes", "", Flag, "", "Print the time that each pass takes.", set<&Options::timePasses>},
    {"device-library", "", Value, "FILE", "Use this device library, not the installed one.", store<&Options::deviceLibrary>},
    {"clang-options", "", List, "OPTION", "Pass options to both of clang's passes over a CUDA source.",
     addWords<&Options::clangOptions>},
    {"nvrtc", "", Value, "FILE", "Compile in NVRTC's environment, with the options for clang in this file. NVRTC runs cocl so.",
     store<&Options::nvrtcOptions>},
    {"precompile", "", Flag, "", "Write the device side of a source as clang's precompiled header, for NVRTC.",
     aim<Goal::PrecompiledHeader>},
};

constexpr Option kCoriander[] = {
    {"coriander", "", Flag, "", "Build a program that was written for Coriander. cocl_py, cocl.cmake, -lclew and -leasycl imply this.",
     set<&Options::coriander>},
    {"", "fPIC", Flag, "", "Make position-independent host code.", tellHost<"-fPIC">},
    {"", "iquote", Joined, "FOLDER", "Search a folder for headers named in quotes.", tellHost<"-iquote">},
    {"", "?", Flag, "", "The same as --help.", ask<Query::Help>},
};

constexpr Option kIgnored[] = {
    {"gpu-code", "code", Value, "CODE", "One image serves every device."},
    {"generate-line-info", "lineinfo", Flag, "", "The translator always knows the lines, and OpenCL has no use for them."},
    {"machine", "m", Value, "64", "Code is always 64-bit."},
    {"m64", "m64", Flag, "", "Code is always 64-bit."},
    {"no-align-double", "", Flag, "", "It applies to 32-bit code."},
    {"cudadevrt", "cudadevrt", Value, "none|static", "There is no separate device runtime."},
    {"ptxas-options", "Xptxas", Value, "OPTIONS", "cocl runs no ptxas."},
    {"nvlink-options", "Xnvlink", Value, "OPTIONS", "There is no nvlink."},
    {"fatbin-options", "Xfatbin", Value, "OPTIONS", "An image has one format."},
    {"cudafe-options", "Xcudafe", Value, "OPTIONS", "There is no cudafe."},
    {"cicc-options", "Xcicc", Value, "OPTIONS", "There is no cicc."},
    {"maxrregcount", "maxrregcount", Value, "N", "The OpenCL driver allocates registers."},
    {"resource-usage", "res-usage", Flag, "", "The OpenCL driver allocates registers."},
    {"restrict", "restrict", Flag, "", "It only permits an optimisation."},
    {"extra-device-vectorization", "extra-device-vectorization", Flag, "", "It only tunes NVIDIA's optimiser."},
    {"jump-table-density", "jtd", Value, "N", "It only tunes NVIDIA's optimiser."},
    {"Ofast-compile", "Ofc", Value, "LEVEL", "It only tunes NVIDIA's optimiser."},
    {"optimization-info", "opt-info", Value, "KIND", "It reports on NVIDIA's optimiser."},
    {"dopt", "dopt", Value, "KIND", "Device code is always optimised."},
    {"dlink-time-opt", "dlto", Flag, "", "A device link always optimises across files."},
    {"lto", "lto", Flag, "", "A device link always optimises across files."},
    {"gen-opt-lto", "gen-opt-lto", Flag, "", "A device link always optimises across files."},
    {"extensible-whole-program", "ewp", Flag, "", "There is no separate device runtime."},
    {"entries", "e", Value, "NAMES", "Every kernel is kept, and built only when it is launched."},
    {"keep-device-functions", "keep-device-functions", Flag, "", "No PTX is written."},
    {"source-in-ptx", "src-in-ptx", Flag, "", "No PTX is written."},
    {"relocatable-ptx", "reloc-ptx", Flag, "", "No PTX is written."},
    {"no-compress", "no-compress", Flag, "", "An image has one format."},
    {"compress-mode", "compress-mode", Value, "MODE", "An image has one format."},
    {"threads", "t", Joined, "N", "There is one architecture to compile for."},
    {"split-compile", "split-compile", Value, "N", "It only affects nvcc's speed."},
    {"split-compile-extended", "split-compile-extended", Value, "N", "It only affects nvcc's speed."},
    {"jobserver", "jobserver", Flag, "", "It only affects nvcc's speed."},
    {"fdevice-syntax-only", "fdevice-syntax-only", Flag, "", "It only affects nvcc's speed."},
    {"objdir-as-tempdir", "objtemp", Flag, "", "No output depends on the name of a temporary file."},
    {"static-global-template-stub", "static-global-template-stub", Value, "true|false", "Every copy of a kernel is registered."},
    {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", Value, "true|false",
     "All libraries share one runtime."},
    {"host-linker-script", "hls", Value, "KIND", "Objects need no linker script."},
    {"augment-host-linker-script", "aug-hls", Flag, "", "Objects need no linker script."},
    {"no-host-device-initializer-list", "nohdinitlist", Flag, "", "It only rejects more programs."},
    {"no-host-device-move-forward", "nohdmoveforward", Flag, "", "It only rejects more programs."},
    {"allow-unsupported-compiler", "allow-unsupported-compiler", Flag, "", "Any host compiler is allowed."},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", Flag, "", "cocl has no such warning."},
    {"Wdefault-stream-launch", "Wdefault-stream-launch", Flag, "", "cocl has no such warning."},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds", Flag, "", "cocl has no such warning."},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this", Flag, "", "cocl has no such warning."},
    {"display-error-number", "err-no", Flag, "", "Diagnostics have no numbers."},
    {"no-display-error-number", "no-err-no", Flag, "", "Diagnostics have no numbers."},
    {"diag-error", "diag-error", Value, "NUMBERS", "Diagnostics have no numbers."},
    {"diag-suppress", "diag-suppress", Value, "NUMBERS", "Diagnostics have no numbers."},
    {"diag-warn", "diag-warn", Value, "NUMBERS", "Diagnostics have no numbers."},
    {"brief-diagnostics", "brief-diag", Value, "true|false", "Diagnostics have one form."},
    {"dont-use-profile", "noprof", Flag, "", "cocl finds its own files."},
    {"libdevice-directory", "ldir", Value, "FOLDER", "cocl finds its own files."},
    {"target-directory", "target-dir", Value, "NAME", "cocl finds its own files."},
    {"use-local-env", "use-local-env", Flag, "", "It applies to Windows."},
    {"force-cl-env-setup", "force-cl-env-setup", Flag, "", "It applies to Windows."},
    {"input-drive-prefix", "idp", Value, "PREFIX", "It applies to Windows."},
    {"dependency-drive-prefix", "ddp", Value, "PREFIX", "It applies to Windows."},
    {"drive-prefix", "dp", Value, "PREFIX", "It applies to Windows."},
    {"clang-home", "", Value, "FOLDER", "Coriander's. cocl finds its own files."},
    {"cocl-bin", "", Value, "FOLDER", "Coriander's. cocl finds its own files."},
    {"cocl-lib", "", Value, "FOLDER", "Coriander's. cocl finds its own files."},
    {"cocl-include", "", Value, "FOLDER", "Coriander's. cocl finds its own files."},
    {"devicell-opt", "", Value, "PASS", "Coriander's. Device code is always optimised."},
    {"", "ferror-limit", Value, "N", "Coriander's. The first 20 errors are shown."},
    {"", "fno-canonical-system-headers", Flag, "", "Coriander's. The paths of headers stay as they were given."},
};

constexpr Option kRefused[] = {
    {"optix-ir", "optix-ir", Flag, "", "OptiX runs only NVIDIA's code."},
    {"ltoir", "ltoir", Flag, "", "cocl does not write NVIDIA's IR; -dc keeps device code for a later link."},
    {"m32", "m32", Flag, "", "Code is always 64-bit."},
    {"clean-targets", "clean", Flag, "", "cocl does not delete outputs."},
    {"time", "time", Value, "FILE", "cocl writes no timing table; --time-passes times the translator."},
    {"fdevice-time-trace", "fdevice-time-trace", Value, "FILE", "cocl writes no trace; --time-passes times the translator."},
    {"sanitize", "sanitize", Value, "TOOL", "cocl does not instrument kernels; run the program under Oclgrind."},
    {"device-stack-protector", "device-stack-protector", Value, "BOOL", "OpenCL has no stack protector."},
    {"compile-as-tools-patch", "astoolspatch", Flag, "", "NVIDIA's tools run only NVIDIA's code."},
    {"qpp-config", "qpp-config", Value, "CONFIGURATION", "cocl does not compile for QNX."},
};
// clang-format on

constexpr OptionGroup kGroups[] = {
    {"What to build", Treatment::Honoured, kGoals},
    {"Reading the source", Treatment::Honoured, kSource},
    {"Header dependencies", Treatment::Honoured, kDependencies},
    {"Device code", Treatment::Honoured, kDeviceCode},
    {"Host code", Treatment::Honoured, kHostCode},
    {"Linking", Treatment::Honoured, kLinking},
    {"Warnings", Treatment::Honoured, kWarnings},
    {"The driver", Treatment::Honoured, kDriver},
    {"cocl's own", Treatment::Honoured, kOwn},
    {"Coriander's", Treatment::Honoured, kCoriander},
    {"Accepted and ignored", Treatment::Ignored, kIgnored},
    {"Refused", Treatment::Refused, kRefused},
};

}  // namespace

std::span<const OptionGroup> optionGroups() { return kGroups; }

}  // namespace cocl::driver
