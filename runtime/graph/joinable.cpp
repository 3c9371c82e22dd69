#include "runtime/graph/joinable.h"

#include "image/reach.h"
#include "runtime/graph/chain.h"
#include "runtime/launch/argument_pack.h"
#include "runtime/program/build_options.h"
#include "runtime/program/module.h"
#include "runtime/program/pointer_arguments.h"
#include "runtime/stream/transfer.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

using image::ArgumentKind;
using image::KernelCode;

// Beyond these, counting the blocks takes longer than a launch. In a chain they are not counted.
constexpr size_t kMostBlocks = 512;
constexpr size_t kMostTransferBytes = 256 * kKiB;
constexpr size_t kMostSharedBytes = 16 * kKiB;
constexpr uint32_t kUnjoinableTraits = image::kRecurses | image::kNeedsResidentGrid | image::kNeedsRelaunch |
                                       image::kNeedsHostAtomics | image::kTakesLocks;

bool isOnDevice(Address address, size_t bytes, const Device& device) {
  const AllocationRef allocation = addressSpace().find(address);
  return allocation && allocation->kind == MemoryKind::Device && allocation->holds(address, bytes) &&
         allocation->block && &allocation->block->slab().device == &device;
}

bool isRowOfWords(const Extent& extent, Address addresses) {
  return extent.height == 1 && extent.depth == 1 && extent.width != 0 && extent.width <= kMostTransferBytes &&
         (extent.width | addresses) % sizeof(uint32_t) == 0;
}

bool canBeGiven(const image::Argument& argument, const Launch& launch, const Device& device) {
  switch (argument.kind) {
    case ArgumentKind::Value:
    case ArgumentKind::Integer:
    case ArgumentKind::Bound: return argument.packedBytes() != 0;
    case ArgumentKind::Pointer:
      return valueOf(argument, launch) == 0 || isOnDevice(valueOf(argument, launch), 0, device);
    case ArgumentKind::DynamicShared: return argument.offset + launch.sharedBytes <= kMostSharedBytes;
    default: return argument.kind == ArgumentKind::Place || isProgramAddress(argument);
  }
}

// Fewer blocks may be resident in a joined kernel than in their own, which matters if they can wait for each other.
bool fitsInGroups(const KernelCode& code, const Launch& launch, const Device& device) {
  const bool cannotWait = code.has(image::kMayRestrict) || code.has(image::kMayRestrictReads);
  if (device.target().nativeWarps) return cannotWait || volumeOf(launch.grid) <= device.capabilities().computeUnits;
  // Other devices' barriers would wait for the work-items that a smaller block leaves idle.
  return cannotWait && !code.has(image::kHasBarriers) && code.workGroup == image::WorkGroup::Block;
}

}  // namespace

bool joinsKernels(const Device& device) {
  constexpr uint32_t kFirstWithScopedAtomics = 70;
  const Capabilities& has = device.capabilities();
  const bool canSignal = has.isCpu() || device.target().computeCapability >= kFirstWithScopedAtomics;
  // The timings are by kernel, and a dumped or loaded source is that of one kernel.
  return has.quirks.startsGroupsInOrder && device.target().packedArguments && canSignal &&
         settings().join.value_or(!has.isCpu()) && !settings().timings && !settings().dumpSource &&
         !settings().loadSource;
}

std::optional<JoinedTransfer> transferOf(const Command& command) {
  if (const auto* fill = std::get_if<Fill>(&command); fill != nullptr && isRowOfWords(fill->extent, fill->to.address)) {
    return JoinedTransfer{fill->to.address, 0, static_cast<uint32_t>(fill->extent.width / sizeof(uint32_t)),
                          wordOf(*fill)};
  }
  const auto* copy = std::get_if<Copy>(&command);
  if (copy == nullptr || !isRowOfWords(copy->extent, copy->to.address | copy->from.address)) return std::nullopt;
  const auto [low, high] = std::minmax(copy->to.address, copy->from.address);
  if (high - low < copy->extent.width) return std::nullopt;
  return JoinedTransfer{copy->to.address, copy->from.address,
                        static_cast<uint32_t>(copy->extent.width / sizeof(uint32_t)), 0};
}

bool mayBeJoined(const Command& command, const Device& device) {
  if (const auto* launch = std::get_if<Launch>(&command)) {
    const size_t sharedBytes = launch->sharedBytes + launch->function->kernel.staticSharedBytes;
    const bool mayBeElementwise = size_t{launch->grid.x} * launch->block.x <= image::Reach::kMostThreads &&
                                  volumeOf(launch->block) == launch->block.x && sharedBytes == 0;
    return (volumeOf(launch->grid) <= kMostBlocks || mayBeElementwise) && sharedBytes <= kMostSharedBytes &&
           !launch->isCooperative && !launch->function->kernel.printed &&
           !launch->function->module.hasManagedVariables();
  }
  const std::optional<JoinedTransfer> transfer = transferOf(command);
  if (!transfer) return false;
  const size_t bytes = transfer->words * sizeof(uint32_t);
  return isOnDevice(transfer->to, bytes, device) && (transfer->from == 0 || isOnDevice(transfer->from, bytes, device));
}

std::optional<Part> partFor(const Launch& launch, Device& device, uint32_t number) {
  Planner& planner = launch.function->plannerOn(device);
  const std::lock_guard lock(planner.mutex);
  image::LaunchFacts facts;
  facts.block = sizeOf(launch.block);
  facts.fixesBlock = true;
  facts.part = number;
  // A work-item of a joined kernel is one thread.
  image::Target target = device.target();
  target.threadVectors = false;
  const Build* build = planner.builds.find(target, facts);
  if (build == nullptr) return std::nullopt;
  const KernelCode& code = build->code;
  // A read through the cache for data that never changes could miss what an earlier step wrote.
  if (!code.has(image::kIsPart) || !code.has(image::kPacksArguments) || (code.traits & kUnjoinableTraits) != 0 ||
      code.source.find(".nc") != std::string::npos)
    return std::nullopt;
  return Part{&code, driverSourceOf(device, planner.builds.source(), code, target, facts).options};
}

bool canRunAsPart(const Launch& launch, const KernelCode& part, const Device& device) {
  const auto canGive = [&](const image::Argument& argument) { return canBeGiven(argument, launch, device); };
  return std::ranges::all_of(part.arguments, canGive) && fitsInGroups(part, launch, device) &&
         (volumeOf(launch.grid) <= kMostBlocks || isElementwise(launch, part));
}

}  // namespace cocl::runtime
