#include "translator/driver/device_code.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Signals.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <iostream>

#include <sstream>
#include "translator/driver/support/llvm_io.h"
#include "translator/stored_code.h"

namespace cocl::driver {
namespace {

// The child's exit status for input that it has refused. Any other failure is a fault of cocl's.
constexpr int kRefused = 3;

TranslateOptions translateOptions(const Session& session, const DeviceSettings& settings) {
  const Options& options = session.options();
  return {.libraryFolder = session.installation().deviceLibraryFolder(),
          .customLibrary = options.deviceLibrary.empty() ? Installation::customDeviceLibrary() : options.deviceLibrary,
          .architecture = settings.architecture,
          .flushToZero = settings.flushToZero,
          .preciseDivision = settings.preciseDivision,
          .preciseRoot = settings.preciseRoot,
          .exposeStatics = options.goal == Goal::Image,
          .keepLlvm = options.keep || options.goal == Goal::Llvm,
          .warn = !options.quiet,
          .printAfterEachPass = options.printAfterEachPass,
          .timePasses = options.timePasses};
}

// The command-line options that reproduce these settings.
Strings settingArguments(const DeviceSettings& settings) {
  const auto truth = [](bool value) { return std::string(value ? "true" : "false"); };
  return {"-arch=compute_" + std::to_string(settings.architecture), "-ftz=" + truth(settings.flushToZero),
          "-prec-div=" + truth(settings.preciseDivision), "-prec-sqrt=" + truth(settings.preciseRoot)};
}

image::LaunchFacts launchFactsOf(const Options& options) {
  return image::parseLaunchFacts(options.launchFacts, image::parseLaunchFacts(image::presetOf(options.profile).launch));
}

std::string openClText(const image::Image& image, const Options& options, const TranslateOptions& how) {
  if (image.kernels.empty()) return "";
  Lowering lowering(image.bitcode, image.deviceLibrary, how, std::cerr);
  Strings programs;
  for (const image::Kernel& kernel : image.kernels) {
    const image::KernelCode code =
        lowering.lower(kernel.name, offlineTargetFor(image, options.profile), launchFactsOf(options));
    programs.push_back("// " + llvm::demangle(kernel.name) + (code.remark.empty() ? "" : " " + code.remark) + "\n" +
                       code.source);
  }
  return join(programs, "\n");
}

std::optional<std::string> produce(const Options& options, const std::vector<DeviceUnit>& units,
                                   const TranslateOptions& how, const std::string& stem) {
  if (options.goal == Goal::PassResult)
    return runPasses(units.front(), options.passes, image::offlineTarget(options.profile), launchFactsOf(options), how,
                     std::cerr);
  std::optional<Translation> translation = translate(units, how, std::cerr);
  if (!translation) return std::nullopt;
  image::Image& image = translation->image;
  if (!options.storedProfiles.empty() && !image.kernels.empty()) {
    Lowering lowering(image.bitcode, image.deviceLibrary, how, std::cerr);
    for (const std::string& profile : options.storedProfiles)
      storeCode(image, offlineTargetFor(image, profile), lowering);
  }
  if (options.keep) {
    writeFile(stem + ".device.ll", translation->llvm);
    writeFile(stem + ".image", image::write(image));
  }
  if (options.goal == Goal::Llvm) return translation->llvm;
  return options.goal == Goal::OpenCl ? openClText(image, options, how) : image::write(image);
}

// All that the child process does. Returns its exit status.
int produceInto(const Path& result, const Options& options, const std::vector<DeviceUnit>& units,
                const TranslateOptions& how, const std::string& stem) {
  llvm::sys::PrintStackTraceOnErrorSignal("");
  try {
    const std::optional<std::string> product = produce(options, units, how, stem);
    if (product) writeFile(result, *product);
    return product ? 0 : kRefused;
  } catch (const Error& error) {
    std::cerr << "cocl: error: " << error.what() << "\n";
    return kRefused;
  } catch (const LibraryError& error) {
    std::cerr << "cocl: error: " << error.what() << "\n";
    return kRefused;
  } catch (const std::exception& fault) {
    std::cerr << "cocl: " << fault.what() << "\n";
    return EXIT_FAILURE;
  }
}

[[noreturn]] void reportCrash(const Options& options, const std::vector<DeviceUnit>& units,
                              const DeviceSettings& settings, const Exit& exit) {
  const Path folder = createTemporaryFolder("cocl-crash-");
  const bool runsPasses = options.goal == Goal::PassResult;
  Strings command = {"cocl", runsPasses ? "--run-pass=" + join(options.passes, ",") : "--emit=opencl", "-rdc=true"};
  if (options.profile != Options().profile) command.push_back("--profile=" + options.profile);
  if (!options.launchFacts.empty()) command.push_back("--launch=" + options.launchFacts);
  for (const std::string& profile : options.storedProfiles) command.push_back("--store-code=" + profile);
  append(command, settingArguments(settings));
  for (size_t i = 0; i < units.size(); ++i) {
    command.push_back("unit" + std::to_string(i) + (units[i].contents.starts_with("BC") ? ".bc" : ".ll"));
    writeFile(folder / command.back(), units[i].contents);
  }
  writeFile(folder / "reproduce.sh", "# cocl " COCL_VERSION "\n" + shellLine(command) + "\n");
  const std::string cause = exit.signal != 0 ? strsignal(exit.signal) : "exit status " + std::to_string(exit.status);
  throw Error("internal error while translating '" + units.front().name + "' (" + cause +
              "). This is a fault in cocl. Please report it with the reproducer in " + folder.string());
}

std::optional<std::string> translateInChild(Session& session, const std::vector<DeviceUnit>& units,
                                            const DeviceSettings& settings, const std::string& stem,
                                            bool mayBeRefused) {
  // CMake takes its default architecture from the words "-arch compute_NN".
  Strings description = {"translate", "-arch", "compute_" + std::to_string(settings.architecture)};
  for (const DeviceUnit& unit : units) description.push_back(unit.name);
  if (!session.begin(shellLine(description))) return std::nullopt;

  const TranslateOptions how = translateOptions(session, settings);
  const Path result = session.scratchFile("translation");
  const auto produceInChild = [&] {
    std::ostringstream heldBack;
    std::streambuf* const errors = std::cerr.rdbuf(mayBeRefused ? heldBack.rdbuf() : std::cerr.rdbuf());
    const int status = produceInto(result, session.options(), units, how, stem);
    std::cerr.rdbuf(errors);
    if (status != kRefused) std::cerr << heldBack.str();
    return status;
  };
  const Exit exit = Process(produceInChild).wait();
  if (exit.succeeded()) return readFile(result);
  if (exit.status == kRefused && mayBeRefused) return std::nullopt;
  if (exit.status == kRefused || exit.signal == SIGKILL) requireSuccess(exit, "the translator");
  reportCrash(session.options(), units, settings, exit);
}

}  // namespace

DeviceSettings deviceSettings(const Options& options) {
  return {.architecture = options.architecture().number,
          .flushToZero = options.flushToZero.value_or(options.fastMath),
          .preciseDivision = options.preciseDivision.value_or(!options.fastMath),
          .preciseRoot = options.preciseRoot.value_or(!options.fastMath)};
}

std::string withSourceName(const DeviceUnit& unit, const std::string& name) {
  llvm::LLVMContext context;
  const auto module = orFail(llvm::parseBitcodeFile({unit.contents, unit.name}, context), unit.name);
  module->setSourceFileName(name);
  return bitcodeOf(*module);
}

std::string translateUnits(Session& session, const std::vector<DeviceUnit>& units, const DeviceSettings& settings,
                           const std::string& stem) {
  return translateInChild(session, units, settings, stem, false).value_or("");
}

std::optional<std::string> tryToTranslateUnits(Session& session, const std::vector<DeviceUnit>& units,
                                               const DeviceSettings& settings, const std::string& stem) {
  return translateInChild(session, units, settings, stem, true);
}

}  // namespace cocl::driver
