#include "translator/translate.h"

#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

#include "translator/analysis/kernel_description.h"
#include "translator/ir/packed_bitcode.h"
#include "translator/ir/unit.h"
#include "translator/pipeline.h"

namespace cocl {
namespace {

std::unique_ptr<Module> parse(const DeviceUnit& unit, LLVMContext& context, Diagnostics& diagnostics) {
  SMDiagnostic problem;
  std::unique_ptr<Module> module =
      getLazyIRModule(MemoryBuffer::getMemBuffer(unit.contents, unit.name), problem, context);
  if (!module) {
    const std::string line = problem.getLineNo() > 0 ? ":" + std::to_string(problem.getLineNo()) : "";
    diagnostics.error(unit.name + line + ": " + problem.getMessage());
    return nullptr;
  }
  if (Error error = materializeUnit(*module)) {
    diagnostics.error(unit.name + ": invalid device code: " + toString(std::move(error)));
    return nullptr;
  }
  return module;
}

std::unique_ptr<Module> link(const std::vector<DeviceUnit>& units, LLVMContext& context, Diagnostics& diagnostics) {
  std::unique_ptr<Module> whole = parse(units.front(), context, diagnostics);
  if (!whole) return nullptr;
  Linker linker(*whole);
  for (const DeviceUnit& unit : drop_begin(units)) {
    std::unique_ptr<Module> part = parse(unit, context, diagnostics);
    if (!part || linker.linkInModule(std::move(part))) return nullptr;
  }
  return whole;
}

// Nothing if it cannot be read.
std::optional<DeviceLibrary> loadLibrary(const TranslateOptions& options, StringRef name, LLVMContext& context,
                                         Diagnostics& diagnostics) {
  try {
    if (!options.customLibrary.empty()) return DeviceLibrary::load(options.customLibrary, context);
    DeviceLibrary library = DeviceLibrary::load(DeviceLibrary::pathOf(options.libraryFolder, name), context);
    library.loadOtherTargets(options.libraryFolder);
    return library;
  } catch (const LibraryError& error) {
    diagnostics.error(error.what());
    return std::nullopt;
  }
}

}  // namespace

std::optional<Translation> translate(const std::vector<DeviceUnit>& units, const TranslateOptions& options,
                                     std::ostream& out) {
  Translation result;
  image::Image& image = result.image;
  image.architecture = options.architecture;
  if (units.empty()) return result;
  Diagnostics diagnostics(out);
  LLVMContext llvm;
  diagnostics.takeErrorsOf(llvm);
  const auto library = loadLibrary(options, "", llvm, diagnostics);
  const std::unique_ptr<Module> module = link(units, llvm, diagnostics);
  if (!library || !module) return std::nullopt;

  Pipeline pipeline;
  PassContext context{.options = options, .library = *library, .diagnostics = diagnostics, .image = image};
  if (!pipeline.optimizeModule(*module, context)) return std::nullopt;
  if (options.keepLlvm) result.llvm = toText(*module);
  if (!pipeline.finishModule(*module, context)) return std::nullopt;
  image.kernels = describeKernels(*module, *library);
  if (!image.kernels.empty()) {
    image.bitcode = pack(*module);
    if (!options.customLibrary.empty()) image.deviceLibrary = pack(library->whole());
  }
  if (options.timePasses) pipeline.printTimes(out);
  return result;
}

std::optional<std::string> runPasses(const DeviceUnit& unit, const std::vector<std::string>& passes,
                                     const image::Target& target, const image::LaunchFacts& facts,
                                     const TranslateOptions& options, std::ostream& out) {
  Diagnostics diagnostics(out);
  LLVMContext llvm;
  diagnostics.takeErrorsOf(llvm);
  const auto library = loadLibrary(options, target.library, llvm, diagnostics);
  const std::unique_ptr<Module> module = parse(unit, llvm, diagnostics);
  if (!library || !module) return std::nullopt;
  image::Image image;
  PassContext context{.options = options,
                      .library = *library,
                      .diagnostics = diagnostics,
                      .image = image,
                      .target = target,
                      .facts = facts};
  Pipeline pipeline;
  for (const std::string& name : passes) {
    const Pass* pass = find_if(allPasses(), [&](const Pass& known) { return known.name == name; });
    if (pass == allPasses().end()) {
      diagnostics.error("there is no pass named '" + name + "'; --list-passes shows them");
      return std::nullopt;
    }
    if (!pipeline.run(*pass, *module, context)) return std::nullopt;
  }
  return toText(*module);
}

std::vector<PassSummary> listPasses() {
  std::vector<PassSummary> summaries;
  for (const Pass& pass : allPasses()) summaries.push_back({.name = pass.name.str(), .purpose = pass.purpose.str()});
  return summaries;
}

}  // namespace cocl
