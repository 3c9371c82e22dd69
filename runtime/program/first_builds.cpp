#include "runtime/program/first_builds.h"

#include <sstream>

#include "runtime/program/plan.h"
#include "runtime/support/background.h"

namespace cocl::runtime {
namespace {

constexpr size_t kMostEntries = 2;
// A longer kernel takes too long to build to risk doing so again.
constexpr size_t kLongestSource = 48 * kKiB;
// A launch of fewer threads is too brief to repay a further build.
constexpr size_t kThreadsWorthASecondBuild = size_t{1} << 15;
// Each restrict pointer adds to the cost of a launch, which is most of the cost of a smaller one.
constexpr size_t kThreadsWorthRestrict = 1024;

}  // namespace

FirstBuilds::FirstBuilds(Device& device, const image::KernelCode& code, const KernelSource& general,
                         const SourceOf& sourceOf)
    : device_(device),
      code_(code),
      sourceOf_(sourceOf),
      cacheKey_("first builds\n" + cacheKeyOf(device, general)),
      generalIsCached_(isInCache(device, general)) {
  std::istringstream remembered(userCache().load(cacheKey_).value_or(""));
  for (Assumptions assumptions; entries_.size() < kMostEntries && remembered >> assumptions;)
    entries_.emplace_back().assumptions = assumptions;
}

FirstBuilds::Entry* FirstBuilds::choose(TestedLaunch& tested, bool generalIsBuilt) {
  // The program may have asked for the general build's registers, and sized its grid by them.
  const auto serves = [&](const Entry& entry) {
    return (entry.builtKernel || !generalIsBuilt) && entry.assumptions.holdFor(tested);
  };
  const auto found = std::ranges::find_if(entries_, serves);
  Entry* entry = found != entries_.end() ? &*found : generalIsBuilt ? nullptr : add(tested);
  if (entry == nullptr || entry->isUnusable) return nullptr;
  if (!entry->builtKernel) build(*entry);
  return entry->isUnusable ? nullptr : entry;
}

FirstBuilds::Entry* FirstBuilds::add(TestedLaunch& tested) {
  if (generalIsCached_ || code_.source.size() > kLongestSource || entries_.size() == kMostEntries) return nullptr;
  const size_t threads = volumeOf(tested.launch.grid) * volumeOf(tested.launch.block);
  if (!entries_.empty() && threads < kThreadsWorthASecondBuild) return nullptr;
  Assumptions assumptions = Assumptions::of(tested);
  assumptions.keepLasting(code_);
  assumptions.separateMemory &= threads >= kThreadsWorthRestrict;
  std::ostringstream all;
  for (const Entry& earlier : entries_) {
    if (earlier.assumptions.block == assumptions.block) assumptions.keepCommon(earlier.assumptions);
    all << earlier.assumptions << '\n';
  }
  all << assumptions << '\n';
  userCache().store(cacheKey_, all.str());
  Entry& entry = entries_.emplace_back();
  entry.assumptions = std::move(assumptions);
  return &entry;
}

// If it fails, the general build is left to succeed or to tell the user why not.
void FirstBuilds::build(Entry& entry) {
  background::attempt([&] {
    if (const auto source = sourceOf_(entry.assumptions, true)) entry.builtKernel = buildKernel(device_, *source);
  });
  entry.isUnusable = !entry.builtKernel;
}

void FirstBuilds::drop(const BuiltKernel& builtKernel) {
  for (Entry& entry : entries_) entry.isUnusable |= entry.builtKernel && &*entry.builtKernel == &builtKernel;
}

}  // namespace cocl::runtime
