#include "translator/stored_code.h"

#include <algorithm>
#include <set>

namespace cocl {
namespace {

using image::ArgumentKind;
using image::LaunchFacts;

constexpr uint32_t kLeastComputeCapability = 70;
// The local memory that OpenCL promises on every device.
constexpr uint32_t kLeastLocalBytes = 32768;
// A recursive kernel is stored for CUDA's default limit, and for this one.
constexpr uint32_t kLargeStackBytes = 16384;

bool mayNeedToSpill(const image::KernelCode& code) {
  uint64_t bytes = code.arrayBytes;
  for (const image::Argument& argument : code.arguments) {
    if (argument.kind == ArgumentKind::DynamicShared) return true;
    if (argument.kind == ArgumentKind::Scratch)
      bytes += argument.offset + (uint64_t{argument.size} * image::kLargestBlock);
  }
  return bytes > kLeastLocalBytes || code.has(image::kNeedsRelaunch);
}

class CodeStore {
 public:
  CodeStore(image::Kernel& kernel, Lowering& lowering) : kernel_(kernel), lowering_(lowering) {}

  // Stores this code, and all that the runtime may ask for after seeing it; see runtime/program/plan.cpp.
  void add(const image::Target& target, const LaunchFacts& facts) {
    if (!seen_.emplace(target, facts).second) return;
    const image::KernelCode code = lowering_.lower(kernel_.name, target, facts);
    // If the code for whole warps is the same as that for any block, it need not be stored again.
    const auto isSame = [&](const image::StoredCode& stored) {
      return stored.target == toText(target) && stored.code == code;
    };
    if (facts.wholeWarps && std::ranges::any_of(kernel_.stored, isSame)) return;
    kernel_.stored.push_back({.target = toText(target), .facts = toText(facts), .code = code});

    const auto addWith = [&](auto LaunchFacts::* fact, auto value) {
      LaunchFacts other = facts;
      other.*fact = value;
      add(target, other);
    };
    if (mayNeedToSpill(code)) addWith(&LaunchFacts::spills, true);
    if (code.has(image::kRecurses)) addWith(&LaunchFacts::stackBytes, kLargeStackBytes);
    if (code.has(image::kHasBarriers) && target.quirks.needsRowsAtBarriers && !facts.wholeWarps)
      addWith(&LaunchFacts::flattensBlock, true);
    if (code.has(image::kNeedsProgramAddresses) && !code.has(image::kHidesAddresses))
      addWith(&LaunchFacts::translatesAddresses, true);
    if (code.has(image::kNeedsResidentGrid) || code.has(image::kHidesAddresses))
      add(target.portable(), {.guarded = true});
  }

 private:
  image::Kernel& kernel_;
  Lowering& lowering_;
  std::set<std::pair<image::Target, LaunchFacts>> seen_;
};

}  // namespace

image::Target offlineTargetFor(const image::Image& image, std::string_view profile) {
  image::Target target = image::offlineTarget(profile);
  if (target.ptx && target.computeCapability == 0)
    target.computeCapability = std::max(image.architecture, kLeastComputeCapability);
  return target;
}

void storeCode(image::Image& image, const image::Target& profile, Lowering& lowering) {
  // Without its vectors, a CPU's code serves every device.
  image::Target target = profile;
  target.threadVectors = false;
  for (image::Kernel& kernel : image.kernels) {
    CodeStore store(kernel, lowering);
    store.add(target, {.guarded = true});
    if (target.gainsFromWholeWarps()) store.add(target, {.wholeWarps = true, .guarded = true});
  }
}

}  // namespace cocl
