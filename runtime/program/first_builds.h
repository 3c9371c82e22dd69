// The builds that a kernel gets in place of its general one.
//
// A first launch has to wait for a build anyway, so that build assumes what is true of the launch and likely to last.
// If a later launch breaks that, it gets a build for what the two have in common, and any further one gets the general
// build. The assumptions are cached, so however its launches differ from run to run, a kernel is built three times at
// most.
#pragma once

#include <deque>

#include "runtime/device/program.h"
#include "runtime/program/assumptions.h"

namespace cocl::runtime {

// Returns a kernel's source under the assumptions. Returns nothing if there is none, or if it needs a translation and
// `mayTranslate` is false. Any thread may call it, even after the kernel's module is unloaded.
using SourceOf = std::function<std::optional<KernelSource>(const Assumptions&, bool mayTranslate)>;

class FirstBuilds {
 public:
  FirstBuilds(Device& device, const image::KernelCode& code, const KernelSource& general, const SourceOf& sourceOf);

  struct Entry {
    Assumptions assumptions;
    std::optional<BuiltKernel> builtKernel;
    bool isUnusable = false;
  };
  // Returns null for the general build. No launch waits for another build if the general one is at hand.
  Entry* choose(TestedLaunch& tested, bool generalIsBuilt);
  // For a build that the driver would not launch.
  void drop(const BuiltKernel& builtKernel);

 private:
  Entry* add(TestedLaunch& tested);
  void build(Entry& entry);

  Device& device_;
  const image::KernelCode& code_;
  const SourceOf& sourceOf_;
  const std::string cacheKey_;
  const bool generalIsCached_;
  std::deque<Entry> entries_;
};

}  // namespace cocl::runtime
