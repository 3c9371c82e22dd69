// The cocl executable: answers a query or runs a build, and turns every failure into a message and an exit status.
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "translator/driver/build.h"
#include "translator/driver/foreign_toolkit.h"
#include "translator/driver/options/help.h"
#include "translator/driver/support/error.h"
#include "translator/driver/support/installation.h"
#include "translator/driver/support/process.h"
#include "translator/driver/toolkit_environment.h"
#include "translator/translate.h"

namespace cocl::driver {
namespace {

// Build systems know nvcc by the second line, and read its version from the third. Meson takes the last capital V.
std::string versionText() {
  const std::string release = std::to_string(kCudaMajor) + "." + std::to_string(kCudaMinor);
  return "cocl " COCL_VERSION ": CUDA on OpenCL, with Clang " COCL_LLVM_MAJOR
         "\nIt stands in for nvcc: NVIDIA (R) Cuda compiler driver"
         "\nCuda compilation tools, release " +
         release + ", V" + release + ".0\n";
}

std::string architectureList(const std::string& prefix) {
  std::string text;
  for (const uint32_t number : kListedArchitectures) text += prefix + std::to_string(number) + "\n";
  return text;
}

std::string passList() {
  std::ostringstream text;
  for (const PassSummary& pass : listPasses())
    text << std::left << std::setw(28) << pass.name << ' ' << pass.purpose << '\n';
  return text.str();
}

[[noreturn]] void runProgram(const Options& options) {
  Strings command = {Path(".") / linkOutput(options)};
  append(command, options.runArguments);
  replaceProcess(command);
}

[[noreturn]] void warmCache(const Options& options) {
  Strings command = {Installation().cacheWarmer()};
  if (!options.launchFacts.empty()) command.push_back("--launch=" + options.launchFacts);
  for (const Input& input : options.inputs) {
    if (input.kind != InputKind::Cuda)
      throw Error("--warm-cache takes the paths of files, and '" + input.name + "' is none");
    command.push_back(input.name);
  }
  replaceProcess(command);
}

void buildAndRun(Options options) {
  removeForeignToolkit(options);
  build(options);
  if (options.run && options.goal == Goal::Program && !options.dryRun) runProgram(options);
}

void execute(const Options& options) {
  removeForeignToolkitFromEnvironment();
  switch (options.query) {
    case Query::None: return buildAndRun(options);
    case Query::Help: return writeFile("-", helpText());
    case Query::HelpMarkdown: return writeFile("-", helpMarkdown());
    case Query::HelpMan: return writeFile("-", helpMan());
    case Query::Version: return writeFile("-", versionText());
    case Query::ListPasses: return writeFile("-", passList());
    case Query::ListArchitectures: return writeFile("-", architectureList("compute_"));
    case Query::ListCodes: return writeFile("-", architectureList("sm_"));
    case Query::ToolkitFolder: return writeFile("-", Installation().toolkit().string() + "\n");
    case Query::Devices: replaceProcess({Installation().deviceLister()});
    case Query::SelfTest: replaceProcess({Installation().selfTest()});
    case Query::WarmCache: warmCache(options);
    case Query::RunProgram: runProgram(options);
    case Query::RunWithToolkit: pointEnvironmentAtToolkit(); replaceProcess(options.runArguments);
  }
}

}  // namespace
}  // namespace cocl::driver

int main(int argc, char** argv) {
  using namespace cocl::driver;
  try {
    Options options = parseCommandLine({argv + 1, argv + argc});
    if (Path(argv[0]).filename() == "cocl_py") options.coriander = options.namesLikeCoriander = true;
    execute(options);
    return EXIT_SUCCESS;
  } catch (const StepFailed&) {
    return EXIT_FAILURE;
  } catch (const Interrupted&) {
    return EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << "cocl: error: " << error.what() << "\n";
    return EXIT_FAILURE;
  }
}
