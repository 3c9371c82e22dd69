#include "runtime/program/plan.h"

#include <algorithm>

#include "runtime/device/attributes.h"
#include "runtime/memory/address_space.h"
#include "runtime/program/pointer_arguments.h"
#include "runtime/support/error.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

using image::KernelCode;
using image::LaunchFacts;
using image::Target;

constexpr size_t kLeastLocalBytes = 16;
constexpr size_t kReservedLocalBytes = 192;
// The most that local memory is aligned to.
constexpr size_t kSpillGranule = 128;
constexpr size_t kAssumedStackBytes = 2 * kMiB;  // of a driver's thread
constexpr size_t kDriversOwnStackBytes = 512 * kKiB;
constexpr size_t kStackGranule = 32;
// Programs rely on a relaunched kernel having this much, whatever the limit.
constexpr size_t kLeastSavedStackLimit = 4 * kKiB;

size_t volumeOf(const image::Size& size) { return size_t{size[0]} * size[1] * size[2]; }

bool canRunGroup(const Capabilities& device, const image::Size& group) {
  return volumeOf(group) <= device.groupItems && std::ranges::equal(group, device.groupAxes, std::less_equal());
}

// Whole warps, where there is room for one.
uint32_t groupLimitWithin(size_t items) { return items < kWarpSize ? items : items / kWarpSize * kWarpSize; }

struct LocalNeed {
  size_t total = 0;
  size_t largestArgument = 0;
};

LocalNeed localNeedOf(const Capabilities& device, const KernelCode& code, size_t blockThreads, size_t sharedBytes) {
  LocalNeed need{code.arrayBytes};
  for (const image::Argument& argument : code.arguments) {
    const size_t bytes = localBytesOf(argument, blockThreads, sharedBytes);
    need.total += bytes;
    need.largestArgument = std::max(need.largestArgument, bytes);
  }
  if (need.largestArgument > 0 && device.quirks.reservesLocalMemory) need.total += kReservedLocalBytes;
  return need;
}

uint32_t stackBytesOf(const KernelCode& code, size_t limit) {
  return roundUp(std::max(limit, code.has(image::kNeedsRelaunch) ? kLeastSavedStackLimit : kStackGranule),
                 kStackGranule);
}

// Where the driver keeps a block on a thread's stack, an overflow would end the process. If that stack's size is known
// this throws, since the kernel's other codes need as much.
bool fitsStack(const Capabilities& device, const CodeSource& source, const KernelCode& code, size_t blockThreads) {
  if (device.stackBytes == 0 && code.workGroup != image::WorkGroup::OneItem) return true;
  const size_t bytes = code.threadBytes * roundUp(blockThreads, kWarpSize);
  const size_t stack = device.stackBytes != 0 ? device.stackBytes : kAssumedStackBytes;
  // The driver adds its own frames, and the values that each thread holds across a barrier.
  const size_t room = stack - std::min(stack, std::max(kDriversOwnStackBytes, stack / 16));
  if (bytes > room && device.stackBytes != 0) {
    fail(cudaErrorLaunchOutOfResources, text("a block of kernel ", source.name(), " needs ", bytes,
                                             " bytes for its threads' variables and stacks, and ", device.name, " has ",
                                             room, "; `ulimit -s` can give it more"));
  }
  return bytes <= room;
}

bool hasStrayPointer(const Launch& launch, const KernelCode& code) {
  return std::ranges::any_of(code.arguments, [&](const image::Argument& argument) {
    return argument.kind == image::ArgumentKind::Pointer && !addressSpace().find(valueOf(argument, launch));
  });
}

// As in "Feature 'redux' requires .target sm_80 or higher". An old driver asks for a newer ISA in the same way.
bool asksForNewerGpu(std::string_view buildLog) {
  constexpr std::array kPhrases{"requires .target", "not supported on .target", "requires PTX ISA"};
  return std::ranges::any_of(kPhrases, [&](const char* phrase) { return buildLog.find(phrase) != buildLog.npos; });
}

}  // namespace

size_t localBytesOf(const image::Argument& argument, size_t blockThreads, size_t sharedBytes) {
  switch (argument.kind) {
    case image::ArgumentKind::DynamicShared: return std::max(kLeastLocalBytes, argument.offset + sharedBytes);
    case image::ArgumentKind::Scratch:
      return std::max(kLeastLocalBytes, argument.offset + argument.size * roundUp(blockThreads, kWarpSize));
    default: return 0;
  }
}

// The program's inline PTX may have instructions that an older GPU lacks, which only a build can tell.
const Target& Planner::target() {
  if (targetIsChecked_ || !target_->ptx || target_->computeCapability >= kComputeCapability) return *target_;
  try {
    builds.builtKernelOf(*builds.find(*target_, {}));
  } catch (const Error& error) {
    if (error.code() != cudaErrorInvalidPtx || !asksForNewerGpu(error.what())) throw;
    sayOnce(text("kernel ", builds.source().name(), " has instructions that ", builds.device().capabilities().name,
                 " lacks, so it runs its portable code, which is slower"));
    target_ = &keep(target_->portable());
  }
  targetIsChecked_ = true;
  return *target_;
}

Planner::Fit Planner::fitOf(const image::Size& block) const {
  const auto known = fits_.find(block);
  return known != fits_.end() ? known->second : Fit();
}

// Each fact that varies between launches costs a translation and a build, so it is given only where it matters.
LaunchFacts Planner::firstFacts(const Target& target, const image::Size& block) const {
  const Capabilities& device = builds.device().capabilities();
  const Fit fit = fitOf(block);
  LaunchFacts facts;
  facts.groupLimit = fit.groupLimit;
  // Loops over threads may need no large group, so there it is left to the driver to object.
  if (facts.groupLimit == 0 && !target.threadLoops && !canRunGroup(device, block))
    facts.groupLimit = groupLimitWithin(std::min(device.groupItems, device.groupAxes[0]));
  // A CPU has no registers to share out, and its driver is slow to build.
  facts.fixesBlock = fit.fixesBlock || facts.groupLimit != 0 || volumeOf(block) > device.openGroupItems ||
                     (builds.source().kernel().maxThreads != 0 && !device.isCpu());
  if (facts.fixesBlock || !target.nativeWarps) facts.block = block;
  facts.wholeWarps = target.gainsFromWholeWarps() && block[0] % kWarpSize == 0;
  return facts;
}

// What one code turns out to need decides which is asked for next. storeCode follows the same steps.
std::optional<Plan> Planner::planFor(const Target& target, const Key& key, std::string& obstacle) {
  const Capabilities& device = builds.device().capabilities();
  const size_t threads = volumeOf(key.block);
  LaunchFacts facts = firstFacts(target, key.block);
  if (facts.groupLimit != 0 && target.nativeWarps) return std::nullopt;
  Build* build = builds.find(target, facts);
  const KernelCode& first = build->code;
  if (target.quirks.limitsPrivateMemory && first.threadBytes > image::kMostThreadBytes) {
    obstacle = text("needs ", first.threadBytes, " bytes for a thread's variables, and the limit is ",
                    image::kMostThreadBytes);
    return std::nullopt;
  }
  if (first.has(image::kNeedsResidentGrid) && !key.gridIsResident) {
    obstacle = text("waits for its whole grid, and ", device.name, " is sure to run only ", device.computeUnits,
                    " blocks at once");
    return std::nullopt;
  }
  if (key.conditions.translatesAddresses && first.has(image::kHidesAddresses)) return std::nullopt;

  const LocalNeed need = localNeedOf(device, first, threads, key.sharedBytes);
  if (need.total > device.localBytes && triesLargeArrays_ && target.nativeWarps && !key.conditions.splitsGrid &&
      !first.has(image::kNeedsRelaunch) && need.total <= largestLocalArray(device) + kReservedLocalBytes)
    facts.dynamicSharedBytes = roundUp(std::max<size_t>(key.sharedBytes, 1), kKiB);
  const bool exceedsLocalMemory = need.total > device.localBytes && facts.dynamicSharedBytes == 0;
  // A kernel that is launched again must find its shared memory as it left it.
  // Code that spills is also the code that can run a grid in batches.
  facts.spills =
      exceedsLocalMemory || (first.has(image::kNeedsRelaunch) && first.usesLocalMemory()) || key.conditions.splitsGrid;
  if (first.has(image::kRecurses)) facts.stackBytes = stackBytesOf(first, key.conditions.stackLimit);
  facts.guarded = key.conditions.guarded && !first.takes(image::ArgumentKind::Guard);
  facts.translatesAddresses = key.conditions.translatesAddresses;
  facts.flattensBlock = target.quirks.needsRowsAtBarriers && first.has(image::kHasBarriers) && key.block[0] == 1 &&
                        threads > 1 && first.workGroup != image::WorkGroup::Folded;
  if (facts.flattensBlock) facts.block = key.block;
  facts.strayPointers = key.hasStrayPointers;
  facts.deviceMemory = key.confinement.deviceMemory;
  build = facts.dynamicSharedBytes != 0 ? buildWithLargeArray(target, facts) : builds.find(target, facts);
  if (build == nullptr && facts.dynamicSharedBytes != 0) return planFor(target, key, obstacle);
  if (build == nullptr) {
    obstacle =
        key.conditions.splitsGrid
            ? text("has a grid too large for ", device.name, "; compile it again with this cocl")
            : text("needs ", need.total, " bytes of local memory, and ", device.name, " has ", device.localBytes);
    return std::nullopt;
  }
  const dim3 block(key.block[0], key.block[1], key.block[2]);
  if (facts.groupLimit != 0 && runtime::volumeOf(groupOf(build->code, block)) > facts.groupLimit) {
    obstacle =
        text("has blocks of ", threads, " threads, and ", device.name, " runs it only in groups of ", facts.groupLimit,
             ". Stored code, and that of an earlier cocl, cannot be fitted to those: compile the program with "
             "this cocl, and install the translator with it");
    return std::nullopt;
  }
  if (!fitsStack(device, builds.source(), build->code, threads)) return std::nullopt;

  if (exceedsLocalMemory && !first.has(image::kNeedsRelaunch)) {
    sayOnce(text("kernel ", builds.source().name(), " needs more local memory than the ", device.localBytes,
                 " bytes of ", device.name, ", so it uses global memory, which is slower"));
  }
  const size_t slot = localNeedOf(device, build->code, threads, key.sharedBytes).largestArgument;
  facts.shortOffsets = key.confinement.shortOffsets;
  if (facts.shortOffsets) build = &withShortOffsets(*build);
  return Plan{.build = &builds.forSharedBytes(*build, key.sharedBytes),
              .specializer = builds.specializerOf(*build, target, facts),
              .target = &target,
              .conditions = key.conditions,
              .spillBytes = facts.spills ? roundUp(std::max<size_t>(slot, 1), kSpillGranule) : 0,
              .confinement = key.confinement};
}

// Only a build tells whether this driver takes the array on this GPU. If not, no later plan tries one.
Build* Planner::buildWithLargeArray(const Target& target, const LaunchFacts& facts) {
  try {
    Build* build = builds.source().kernel().printed ? nullptr : builds.find(target, facts);
    if (build != nullptr) builds.builtKernelOf(*build);
    triesLargeArrays_ = build != nullptr;
    return build;
  } catch (const Error& error) {
    if (logging()) say(error.what());
    triesLargeArrays_ = false;
    return nullptr;
  }
}

// The code is the same, so it is not translated again.
Build& Planner::withShortOffsets(const Build& build) {
  if (const auto known = shortOffsetBuilds_.find(&build); known != shortOffsetBuilds_.end()) return known->second;
  Build copy{.code = build.code, .target = build.target, .facts = build.facts, .builtKernel = {}, .rejection = {}};
  copy.facts.shortOffsets = true;
  return shortOffsetBuilds_.try_emplace(&build, std::move(copy)).first->second;
}

Plan Planner::planFor(const Key& key) {
  std::string obstacle = "has no code that can run this launch";
  std::optional<Plan> found;
  if (!fitOf(key.block).isPortable) found = planFor(target(), key, obstacle);
  if (!found) found = planFor(keep(target().portable()), key, obstacle);
  if (!found) fail(cudaErrorLaunchOutOfResources, text("kernel ", builds.source().name(), " ", obstacle));
  return *found;
}

Plan Planner::plan(const Launch& launch, const Conditions& conditions) {
  Key key{.block = sizeOf(launch.block),
          .sharedBytes = launch.sharedBytes,
          .gridIsResident = runtime::volumeOf(launch.grid) <= builds.device().capabilities().computeUnits,
          .conditions = conditions,
          .confinement = {}};
  const Device& device = builds.device();
  if (last_.general.build == nullptr || key != last_.key) {
    const Plan general = planFor(key);
    last_ = {.key = key, .general = general, .wanted = {}, .confined = {}, .stray = {}};
    if (mayConfine_ && !conditions.translatesAddresses)
      last_.wanted = Confinement::wantedBy(device.capabilities(), *general.target, builds.source(), general.code());
  }
  // Where buffers move, no offset could lead to one.
  if (last_.general.code().has(image::kGuessesPointers) && hasStrayPointer(launch, last_.general.code()) &&
      builds.device().keepsAddresses()) {
    key.hasStrayPointers = true;
    if (last_.stray.build == nullptr) last_.stray = planFor(key);
    return last_.stray;
  }
  if (!last_.wanted.assumesAnything() || !last_.wanted.allowsPointersOf(device, launch, last_.general.code()))
    return last_.general;
  if (last_.confined.build == nullptr) {
    key.confinement = last_.wanted;
    last_.confined = planFor(key);
  }
  return last_.confined;
}

bool Planner::avoid(const Refusal& refusal, const Plan& refused, dim3 block) {
  last_ = {};
  if (refusal.cause == Refusal::Cause::Memory) {
    mayConfine_ = false;
    return true;
  }
  if (refused.build->facts.dynamicSharedBytes != 0 && fixesBlock(block)) {
    triesLargeArrays_ = false;
    return true;
  }
  Fit& fit = fits_[sizeOf(block)];
  if (refusal.cause == Refusal::Cause::SubGroupWidth) {
    if (logging())
      say(text("kernel ", builds.source().name(),
               " did not get the sub-groups that it needs, so it runs its portable code"));
    fit.isPortable = true;
    return refused.target->subGroupWidth != 0;
  }
  if (!std::exchange(fit.fixesBlock, true) &&
      (refused.code().sizeAttribute.empty() || refused.build->facts.dynamicSharedBytes != 0))
    return true;
  const size_t items = runtime::volumeOf(groupOf(refused.code(), block));
  const bool driverTellsLimit = refusal.groupLimit < items;
  if (!driverTellsLimit && items <= kWarpSize) return false;
  const uint32_t limit =
      groupLimitWithin(driverTellsLimit ? refusal.groupLimit : std::max<size_t>(items / 2, kWarpSize));
  fit.groupLimit = fit.groupLimit != 0 ? std::min(fit.groupLimit, limit) : limit;
  return true;
}

void Planner::forgetRefusals(dim3 block) {
  last_ = {};
  fits_.erase(sizeOf(block));
}

void Planner::retarget(const Target& target) {
  last_ = {};
  target_ = &keep(target);
}

const KernelCode& Planner::revealingCode(const Plan& plan) {
  if (!plan.code().has(image::kHidesAddresses)) return plan.code();
  LaunchFacts facts;
  facts.strayPointers = plan.build->facts.strayPointers;
  return builds.find(target_->portable(), facts)->code;
}

bool Planner::threadsAreIndependent() { return builds.find(target(), {})->code.has(image::kMayRestrict); }

int Planner::registers() {
  const Capabilities& device = builds.device().capabilities();
  if (!device.quirks.reportsRegisters) return 0;
  const uint32_t bound = std::min(builds.source().kernel().maxThreads, image::kLargestBlock);
  Build& build = *builds.find(target(), bound != 0 ? firstFacts(target(), {bound, 1, 1}) : LaunchFacts());
  // Only its form that spills is ever built.
  if (build.code.has(image::kNeedsRelaunch) || build.code.arrayBytes > device.localBytes) return 0;
  return builds.builtKernelOf(build).registers;
}

}  // namespace cocl::runtime
