// Rebuilds a hot kernel with what its launches have in common, such as their sizes, as constants.
//
// A few launches are timed. Once the kernel has kept the device busy for a while, a specialised candidate is built in
// the background. In a trial, launches then alternate between it and the general build, and the faster one stays. The
// results are cached with the kernel, so the next run starts with the winner.
//
// Where a background build needs a BuildContext, which costs memory and slows the program, a kernel must run much
// longer to get one. Kernels that do not are built at exit, for the next run.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

#include "runtime/device/program.h"
#include "runtime/program/assumptions.h"

namespace cocl::runtime {

// The caller serialises the calls.
class Specializer : public std::enable_shared_from_this<Specializer> {
 public:
  // Returns the kernel's source under the assumptions. Returns nothing if there is none, or if it needs a translation
  // and `mayTranslate` is false. Any thread may call it, even after the kernel's module is unloaded.
  using SourceOf = std::function<std::optional<KernelSource>(const Assumptions&, bool mayTranslate)>;

  // `general` identifies the kernel in the cache.
  Specializer(Device& device, const image::KernelCode& code, const KernelSource& general, SourceOf sourceOf);

  struct Choice {
    BuiltKernel* builtKernel = nullptr;  // null for the general build
    bool timed = false;                  // if so, call noteTimed once it is launched
  };
  Choice choose(const Launch& launch);
  void noteTimed(cl::Event event);
  // For a build that the driver would not launch.
  void drop(const BuiltKernel& builtKernel);

 private:
  enum class TrialResult : uint8_t { Undecided, Faster, NotFaster };
  struct Candidate {
    Assumptions assumptions;
    std::atomic<TrialResult> result{TrialResult::Undecided};
    bool requested = false;
    bool postponed = false;
    uint64_t launchesWhilePostponed = 0;
    std::atomic<bool> built{false};
    BuiltKernel builtKernel;
    std::vector<cl::Event> trial;
  };

  Choice use(Candidate& candidate);
  void request(Candidate& candidate);
  [[nodiscard]] bool isInCache(const Candidate& candidate) const;
  std::optional<BuiltKernel> buildFor(const Assumptions& assumptions, bool inBackground);
  void build(Candidate& candidate, bool inBackground);
  void buildInBackground(Candidate& candidate);
  void postpone(Candidate& candidate);
  Choice watch();
  Candidate& add(Assumptions assumptions, TrialResult result);
  [[nodiscard]] Assumptions usualLaunch(const Assumptions& latest) const;
  void judge(Candidate& candidate);
  void remember();

  Device& device_;
  const image::KernelCode& code_;  // background jobs must not use it, since they may outlive it
  const std::string title_;
  const std::string cacheKey_;
  const SourceOf sourceOf_;

  std::mutex candidatesMutex_;  // held to add a candidate, and by background jobs to read the list
  std::deque<Candidate> candidates_;
  size_t remembered_ = 0;
  Candidate* onTrial_ = nullptr;  // the candidate whose trial the current launch is part of

  uint64_t launches_ = 0;
  uint64_t unspecializedLaunches_ = 0;  // since the last candidate was added
  cl::Event sample_;
  uint64_t nanosecondsEach_ = 0;
  std::deque<Assumptions> recent_;
};

}  // namespace cocl::runtime
