#include "runtime/program/stored_code.h"

#include <optional>
#include <tuple>

namespace cocl::runtime {
namespace {

using image::LaunchFacts;
using image::Target;

// Stored code assumes nothing about the block or the arguments, so it serves a launch that would allow it to.
bool serves(const LaunchFacts& stored, const LaunchFacts& launch) {
  return stored.spills == launch.spills && stored.flattensBlock == launch.flattensBlock &&
         stored.translatesAddresses == launch.translatesAddresses && (launch.wholeWarps || !stored.wholeWarps) &&
         (stored.guarded || !launch.guarded) && stored.stackBytes >= launch.stackBytes;
}

// Greater is better.
using Rank = std::tuple<bool, bool, bool, int64_t>;

std::optional<Rank> rankOf(const image::StoredCode& stored, const Target& device, const LaunchFacts& launch) try {
  const Target target = image::parseTarget(stored.target);
  const LaunchFacts facts = image::parseLaunchFacts(stored.facts);
  if (!device.canRun(target) || !target.avoidsQuirksOf(device) || !serves(facts, launch)) return std::nullopt;
  if (stored.code.has(image::kNeedsExactDivide) && !device.exactDivide) return std::nullopt;
  return Rank{target.library == device.library, target.threadLoops == device.threadLoops, facts.wholeWarps,
              -int64_t{facts.stackBytes}};
} catch (const std::invalid_argument&) {
  return std::nullopt;  // it is for a target of a later release
}

}  // namespace

const image::KernelCode* findStoredCode(const image::Kernel& kernel, const Target& target, const LaunchFacts& facts) {
  const image::KernelCode* best = nullptr;
  std::optional<Rank> bestRank;
  for (const image::StoredCode& stored : kernel.stored) {
    const std::optional<Rank> rank = rankOf(stored, target, facts);
    if (rank <= bestRank) continue;
    best = &stored.code;
    bestRank = rank;
  }
  return best;
}

}  // namespace cocl::runtime
