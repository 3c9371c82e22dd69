#include "runtime/program/stored_code.h"

#include <algorithm>
#include <tuple>

namespace cocl::runtime {
namespace {

using image::LaunchFacts;
using image::Target;

// Stored code assumes nothing about the block or the arguments, so it serves a launch that would allow it to.
bool serves(const LaunchFacts& stored, const LaunchFacts& launch) {
  return stored.spills == launch.spills && stored.flattensBlock == launch.flattensBlock &&
         stored.dynamicSharedBytes == launch.dynamicSharedBytes && stored.part == launch.part &&
         stored.translatesAddresses == launch.translatesAddresses && (launch.wholeWarps || !stored.wholeWarps) &&
         (stored.guarded || !launch.guarded) && stored.stackBytes >= launch.stackBytes;
}

// The standard features that the code turned out to need. Target::canRun covers the native ones.
bool hasWhatItNeeds(const Target& device, const Target& target, const image::KernelCode& code) {
  return (device.exactDivide || !code.has(image::kNeedsExactDivide)) && (target.foldsZeros || !device.foldsZeros) &&
         (device.deviceScope || !target.deviceScope || !code.has(image::kNeedsOpenClC2));
}

// Code that needs `double` or 64-bit atomics of a device without them is still found, and is then refused by that name.
bool suitsArithmetic(const Target& device, const image::KernelCode& code) {
  return !(device.softDouble && code.has(image::kNeedsDouble)) &&
         !(device.softAtomics64 && code.has(image::kNeedsAtomics64));
}

int standardFeaturesAlike(const Target& device, const Target& target) {
  constexpr std::array kFeatures{&Target::softDouble, &Target::softAtomics64, &Target::softFma,
                                 &Target::flushesSubnormals, &Target::deviceScope};
  return static_cast<int>(
      std::ranges::count_if(kFeatures, [&](auto feature) { return device.*feature == target.*feature; }));
}

// Greater is better.
using Rank = std::tuple<bool, int, bool, bool, bool, int64_t>;

std::optional<Rank> rankOf(const image::StoredCode& stored, const Target& device, const LaunchFacts& launch) try {
  const Target target = image::parseTarget(stored.target);
  const LaunchFacts facts = image::parseLaunchFacts(stored.facts);
  if (!device.canRun(target) || !target.avoidsQuirksOf(device) || !serves(facts, launch)) return std::nullopt;
  if (!hasWhatItNeeds(device, target, stored.code)) return std::nullopt;
  return Rank{suitsArithmetic(device, stored.code),
              standardFeaturesAlike(device, target),
              target.library == device.library,
              target.threadLoops == device.threadLoops,
              facts.wholeWarps,
              -int64_t{facts.stackBytes}};
} catch (const std::invalid_argument&) {
  return std::nullopt;  // it is for a target of a later release
}

}  // namespace

std::optional<image::KernelCode> findStoredCode(const image::Kernel& kernel, const Target& target,
                                                const LaunchFacts& facts) {
  const image::StoredCode* best = nullptr;
  std::optional<Rank> bestRank;
  for (const image::StoredCode& stored : kernel.stored) {
    const std::optional<Rank> rank = rankOf(stored, target, facts);
    if (rank <= bestRank) continue;
    best = &stored;
    bestRank = rank;
  }
  if (best == nullptr) return std::nullopt;
  return image::parseTarget(best->target).deviceScope ? best->code : withWideFences(best->code, target);
}

image::KernelCode withWideFences(image::KernelCode code, const Target& device) {
  if (!device.deviceScope || code.source.find("mem_fence(") == std::string::npos) return code;
  code.source.insert(
      0,
      "#undef mem_fence\n"
      "#define mem_fence(flags) atomic_work_item_fence(flags, memory_order_seq_cst, memory_scope_device)\n");
  code.traits |= image::kNeedsOpenClC2;
  return code;
}

}  // namespace cocl::runtime
