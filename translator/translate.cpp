#include "translator/translate.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

#include "translator/analysis/kernel_description.h"
#include "translator/ir/importer.h"
#include "translator/ir/unit.h"
#include "translator/pipeline.h"
#include "translator/printer/print_kernel.h"

namespace cocl {
namespace {

// Without a handler LLVM prints its remarks and exits on an error.
void handleLlvmDiagnostic(const DiagnosticInfo* info, void* diagnostics) {
  if (info->getSeverity() != DS_Error) return;
  std::string text;
  raw_string_ostream out(text);
  DiagnosticPrinterRawOStream printer(out);
  info->print(printer);
  static_cast<Diagnostics*>(diagnostics)->error(text);
}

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

// That takes the resumable form, which only the portable profile has.
bool waitsForChildren(const image::KernelCode& code) {
  return (code.needs & image::kNeedsRelaunch) != 0 && code.takes(image::ArgumentKind::LaunchQueue);
}

// The portable code can always spill, but it emulates warps and tensor cores.
bool needsSpillingForm(const image::KernelCode& code) {
  return code.profile == image::Profile::Nvidia && !code.canSpill && code.takes(image::ArgumentKind::DynamicShared);
}

void choose(image::Profile profile, PassContext& context) {
  context.target = image::offlineTarget(image::nameOf(profile));
  context.target.quirks.losesPrivateAddresses = true;
  context.facts = image::parseLaunchFacts(image::presetOf(image::nameOf(profile)).launch);
  context.givenUp = false;
}

// Everything that one translation owns.
class Translator {
 public:
  Translator(const TranslateOptions& options, std::ostream& out) : options_(options), diagnostics_(out) {
    llvm_.setDiagnosticHandlerCallBack(handleLlvmDiagnostic, &diagnostics_);
  }

  std::optional<Translation> translate(const std::vector<DeviceUnit>& units) {
    Translation result;
    result.image.architecture = options_.architecture;
    if (units.empty()) return result;
    const auto library = DeviceLibrary::load(options_.libraryPath, llvm_, diagnostics_);
    const std::unique_ptr<Module> module = link(units);
    if (!library || !module) return std::nullopt;

    PassContext context{.options = options_, .library = *library, .diagnostics = diagnostics_, .image = result.image};
    if (!pipeline_.optimizeModule(*module, context)) return std::nullopt;
    if (options_.keepLlvm) result.llvm = toText(*module);
    if (!pipeline_.lowerModule(*module, context)) return std::nullopt;
    for (Function& kernel : make_filter_range(*module, isKernel)) {
      if (!addKernel(kernel, context)) return std::nullopt;
    }
    if (options_.timePasses) pipeline_.printTimes(diagnostics_.stream());
    return result;
  }

  std::optional<std::string> runPasses(const DeviceUnit& unit, const std::vector<std::string>& names,
                                       image::Profile profile) {
    const auto library = DeviceLibrary::load(options_.libraryPath, llvm_, diagnostics_);
    const std::unique_ptr<Module> module = parse(unit, llvm_, diagnostics_);
    if (!library || !module) return std::nullopt;
    image::Image image;
    PassContext context{.options = options_, .library = *library, .diagnostics = diagnostics_, .image = image};
    choose(profile, context);
    for (const std::string& name : names) {
      const Pass* pass = find_if(allPasses(), [&](const Pass& known) { return known.name == name; });
      if (pass == allPasses().end()) {
        diagnostics_.error("there is no pass named '" + name + "'; --list-passes shows them");
        return std::nullopt;
      }
      if (!pipeline_.run(*pass, *module, context) && !context.givenUp) return std::nullopt;
    }
    return toText(*module);
  }

 private:
  std::unique_ptr<Module> link(const std::vector<DeviceUnit>& units) {
    std::unique_ptr<Module> whole = parse(units.front(), llvm_, diagnostics_);
    if (!whole) return nullptr;
    Linker linker(*whole);
    for (const DeviceUnit& unit : drop_begin(units)) {
      std::unique_ptr<Module> part = parse(unit, llvm_, diagnostics_);
      if (!part || linker.linkInModule(std::move(part))) return nullptr;
    }
    return whole;
  }

  bool addKernel(Function& kernel, PassContext& context) {
    using enum image::Profile;
    image::Kernel description = describeKernel(kernel);
    context.lanesMeet = false;
    if (!addCode(kernel, Portable, description, context)) return false;
    const bool lanesMeet = context.lanesMeet;
    for (const image::Profile profile : {Nvidia, SubGroup, Cpu, Warps}) {
      if ((needsWholeWarps(profile) && !lanesMeet) || waitsForChildren(description.code.front())) continue;
      if (!addCode(kernel, profile, description, context)) return false;
    }
    if (needsSpillingForm(description.codeFor(Nvidia)) && !addCode(kernel, NvidiaSpill, description, context))
      return false;
    context.image.kernels.push_back(std::move(description));
    return true;
  }

  bool addCode(Function& kernel, image::Profile profile, image::Kernel& description, PassContext& context) {
    Module alone(kernel.getName(), llvm_);
    alone.setDataLayout(kernel.getDataLayout());
    alone.setTargetTriple(kernel.getParent()->getTargetTriple());
    Importer(alone).import(kernel)->setLinkage(GlobalValue::ExternalLinkage);
    description.staticSharedBytes = staticSharedBytesOf(alone);
    const bool needsHostAtomics = hasHostAtomics(alone);

    choose(profile, context);
    if (!pipeline_.lowerKernel(alone, context)) return context.givenUp;
    if (runsBlockInOneItem(profile) && !kernelOf(alone).hasFnAttribute(kThreadBytes)) return true;
    image::KernelCode code = describeCode(alone, profile, options_);
    if (needsHostAtomics) code.needs |= image::kNeedsHostAtomics;
    code.source = printKernel(alone, code);
    if (description.code.empty() || code.source != description.code.front().source)
      description.code.push_back(std::move(code));
    return true;
  }

  const TranslateOptions& options_;
  Diagnostics diagnostics_;
  LLVMContext llvm_;
  Pipeline pipeline_;
};

}  // namespace

std::optional<Translation> translate(const std::vector<DeviceUnit>& units, const TranslateOptions& options,
                                     std::ostream& diagnostics) {
  return Translator(options, diagnostics).translate(units);
}

std::optional<std::string> runPasses(const DeviceUnit& unit, const std::vector<std::string>& passes,
                                     image::Profile profile, const TranslateOptions& options,
                                     std::ostream& diagnostics) {
  return Translator(options, diagnostics).runPasses(unit, passes, profile);
}

std::vector<PassSummary> listPasses() {
  std::vector<PassSummary> summaries;
  for (const Pass& pass : allPasses()) summaries.push_back({.name = pass.name.str(), .purpose = pass.purpose.str()});
  return summaries;
}

}  // namespace cocl
