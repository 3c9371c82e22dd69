#include "runtime/program/kernel_builds.h"

#include "runtime/program/build_options.h"
#include "runtime/support/error.h"
#include "runtime/support/files.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// For COCL_DUMP_CL and COCL_LOAD_CL.
void saveOrLoad(KernelSource& source, const std::string& name) {
  if (!settings().dumpSource && !settings().loadSource) return;
  static std::atomic<int> kernelsNumbered{0};
  const std::string path = text(settings().temporaryDirectory, "/", kernelsNumbered++, ".cl");
  if (!settings().loadSource)
    return sayOnce(text(replaceFile(path, source.text) ? "wrote " : "could not write ", name, " to ", path));
  auto loaded = readFile(path);
  if (!loaded) fail(cudaErrorFileNotFound, text("COCL_LOAD_CL is set, but ", path, " cannot be read"));
  sayOnce(text("read ", name, " from ", path));
  source.text = std::move(*loaded);
}

// Those run only until their verdict is cached, so the program's kernels must not be numbered after them.
bool isBuiltInCheck(const CodeSource& source) { return source.kernel().name.starts_with(kCheckPrefix); }

void mentionSlowArithmetic(const Capabilities& device, const image::KernelCode& code) {
  if (code.has(image::kEmulatesDouble))
    sayOnce(text("double is computed in software on ", device.name, ", which is exact but slow"));
  if (code.has(image::kTakesLocks)) sayOnce(text("64-bit atomics take locks on ", device.name, ", which is slow"));
}

// Without the bulk, for a background build that may outlive the code.
image::KernelCode launchOf(const image::KernelCode& code) {
  image::KernelCode launch;
  launch.arguments = code.arguments;
  launch.traits = code.traits;
  launch.workGroup = code.workGroup;
  launch.groupItems = code.groupItems;
  return launch;
}

bool maySpecialize(const Device& device, const image::KernelCode& code, const image::LaunchFacts& facts) {
  // A CPU would build on the cores that run the kernel, and PoCL finishes a build only at its first launch.
  const Specialize wanted = settings().specialize;
  if (wanted == Specialize::Never || (wanted == Specialize::OnGpus && device.capabilities().isCpu())) return false;
  // The files are numbered by first use, which must not depend on how long kernels take.
  if (settings().dumpSource || settings().loadSource) return false;
  if (hasFrozenLocalArguments(device.capabilities(), code, facts)) return false;
  return !facts.spills && !facts.translatesAddresses && !facts.flattensBlock && !code.has(image::kNeedsRelaunch) &&
         !code.has(image::kRecurses);
}

}  // namespace

Build* KernelBuilds::find(const image::Target& target, const image::LaunchFacts& facts) {
  if (const auto known = buildsByKey_.find({target, facts}); known != buildsByKey_.end()) return known->second;
  const Key general{target, withoutOptionalBlock(facts)};
  if (const auto known = buildsByKey_.find(general); known != buildsByKey_.end() && servesAnyBlock(known->second->code))
    return known->second;
  std::optional<image::KernelCode> code = source_.codeFor(target, facts);
  if (!code) return nullptr;
  Build& build = add(std::move(*code), target, facts);
  return buildsByKey_[servesAnyBlock(build.code) ? general : Key{target, facts}] = &build;
}

// Different facts often lead to the same code, which the driver should build only once.
Build& KernelBuilds::add(image::KernelCode code, const image::Target& target, const image::LaunchFacts& facts) {
  for (Build& build : builds_) {
    if (build.code == code && withoutOptionalBlock(build.facts).block == withoutOptionalBlock(facts).block)
      return build;
  }
  if (logging() && !code.remark.empty()) say(text("kernel ", source_.name(), " ", code.remark));
  return builds_.emplace_back(
      Build{.code = std::move(code), .target = target, .facts = facts, .builtKernel = {}, .rejection = {}});
}

Build& KernelBuilds::forSharedBytes(Build& build, size_t sharedBytes) {
  if (!hasFrozenLocalArguments(device_.capabilities(), build.code, build.facts)) return build;
  if (const auto known = copies_.find({&build, sharedBytes}); known != copies_.end()) return known->second;
  return copies_
      .try_emplace(
          {&build, sharedBytes},
          Build{.code = build.code, .target = build.target, .facts = build.facts, .builtKernel = {}, .rejection = {}})
      .first->second;
}

BuiltKernel& KernelBuilds::builtKernelOf(Build& build, bool launchIsSmall) {
  if (build.builtKernel &&
      (!build.builtKernel->unoptimized || (launchIsSmall && build.builtKernel->unoptimized->hasTimeLeft())))
    return *build.builtKernel;
  if (!build.rejection.empty()) fail(cudaErrorInvalidPtx, build.rejection);
  try {
    KernelSource source = driverSourceOf(device_, source_, build.code, build.target, build.facts);
    // A driver's treatment of barriers is known only for optimised code. A kernel's file must have a single number,
    // and the code of an old image is laid out in its own way.
    source.isForSmallLaunch = launchIsSmall && !build.builtKernel && !build.code.has(image::kHasBarriers) &&
                              !settings().dumpSource && !settings().loadSource && !source_.kernel().printed;
    if (!isBuiltInCheck(source_)) {
      saveOrLoad(source, source_.name());
      mentionSlowArithmetic(device_.capabilities(), build.code);
    }
    return build.builtKernel.emplace(buildKernel(device_, source));
  } catch (const Error& error) {
    if (error.code() == cudaErrorInvalidPtx) build.rejection = error.what();
    throw;
  }
}

Specializer* KernelBuilds::specializerOf(const Build& general, const image::Target& target,
                                         const image::LaunchFacts& facts) {
  if (!maySpecialize(device_, general.code, facts) || isBuiltInCheck(source_)) return nullptr;
  std::shared_ptr<Specializer>& specializer = specializers_[{target, facts}];
  if (specializer) return specializer.get();
  const auto specialSource = [&device = device_, source = source_, target, facts, usual = launchOf(general.code)](
                                 const Assumptions& assumptions, bool mayTranslate) -> std::optional<KernelSource> {
    const image::LaunchFacts special = assumptions.addedTo(facts, usual);
    const auto code = mayTranslate ? source.codeFor(target, special) : source.readyCodeFor(target, special);
    // Code that fixes no block has ignored the assumptions: it was stored, or the translator declined them. And
    // launches bind the general code's arguments to either build, and give either its work-group.
    if (!code || code->block[0] == 0 || code->arguments != usual.arguments || code->workGroup != usual.workGroup ||
        code->groupItems != usual.groupItems || code->has(image::kPacksArguments) != usual.has(image::kPacksArguments))
      return std::nullopt;
    KernelSource result = driverSourceOf(device, source, *code, target, special);
    result.title += " for " + toText(special);
    return result;
  };
  specializer = Specializer::create(device_, general.code,
                                    driverSourceOf(device_, source_, general.code, target, facts), specialSource);
  return specializer.get();
}

}  // namespace cocl::runtime
