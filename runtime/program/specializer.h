// Chooses the build for each launch of a kernel, and rebuilds a hot kernel with all that its launches have in common.
//
// Launches that recur become a candidate, and a few of them are timed. Once they have kept the device busy for a while,
// the candidate is built in the background. In a trial, launches then alternate between it and the usual build, which
// is one of the first builds or the general one, and the faster stays. The results are cached with the kernel, so the
// next run starts with the winner.
//
// Where a background build needs a BuildContext, which costs memory and slows the program, a kernel must run much
// longer to get one. Kernels that do not are built at exit, for the next run. So are those whose launches were all in
// the queue before the first had ended.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <memory>
#include <mutex>

#include "runtime/program/first_builds.h"
#include "runtime/support/random_state.h"

namespace cocl::runtime {

// The caller serialises the calls.
class Specializer : public std::enable_shared_from_this<Specializer> {
 public:
  // `general` identifies the kernel in the cache.
  static std::shared_ptr<Specializer> create(Device& device, const image::KernelCode& code, const KernelSource& general,
                                             SourceOf sourceOf);
  Specializer(const Specializer&) = delete;
  Specializer& operator=(const Specializer&) = delete;
  ~Specializer();

  struct Choice {
    BuiltKernel* builtKernel = nullptr;  // null for the general build
    bool timed = false;                  // if so, call noteTimed once it is launched
  };
  Choice choose(const Launch& launch, bool generalIsBuilt);
  void noteTimed(cl::Event event);
  // For a build that the driver would not launch.
  void drop(const BuiltKernel& builtKernel);

 private:
  enum class TrialResult : uint8_t { Undecided, Faster, NotFaster };
  struct Candidate {
    Assumptions assumptions;
    std::atomic<TrialResult> result{TrialResult::Undecided};
    std::atomic<bool> isHot{false};  // in this run or an earlier one
    std::atomic<uint64_t> launches{0};
    std::atomic<uint64_t> nanosecondsEach{0};
    cl::Event sample;  // a timed launch that has not been read yet
    bool requested = false;
    std::atomic<bool> wasSeenHot{false};  // in this run
    RandomSnapshot randomState{};         // at that time
    bool waitsForExit = false;
    bool isWantedForNextRun = false;
    std::atomic<bool> built{false};
    BuiltKernel builtKernel;
    std::vector<cl::Event> trial;
    size_t trialLaunches = 0;
    uint64_t launchesAfterTrial = 0;

    [[nodiscard]] bool hasTaken(uint64_t nanoseconds) const;
  };

  Specializer(Device& device, const image::KernelCode& code, const KernelSource& general, SourceOf sourceOf);

  Candidate* candidateFor(TestedLaunch& tested);
  [[nodiscard]] Assumptions usualLaunch(const Assumptions& latest) const;
  Candidate& add(Assumptions assumptions, TrialResult result, bool isHot);
  Choice use(Candidate& candidate);
  Choice tryOut(Candidate& candidate);
  Choice watch(Candidate& candidate);
  bool mayBuildInBackground(Candidate& candidate);
  void readSample(Candidate& candidate);
  [[nodiscard]] bool isReady(const Candidate& candidate) const;
  void build(Candidate& candidate, bool inBackground);
  void buildForNextRun();
  void judge(Candidate& candidate, std::chrono::nanoseconds longestWait);
  void remember();

  Device& device_;
  const image::KernelCode& code_;  // background jobs must not use it, since they may outlive it
  const std::string title_;
  const std::string cacheKey_;
  const bool isQuickToBuild_;
  const SourceOf sourceOf_;
  FirstBuilds firstBuilds_;
  SeparateMemoryTest separateMemory_;

  // Held to add a candidate or to change its sample, and by other threads to read either.
  std::mutex candidatesMutex_;
  std::deque<Candidate> candidates_;
  size_t remembered_ = 0;
  Candidate* timed_ = nullptr;  // the candidate for which the current launch is timed
  bool isOnTrial_ = false;      // and whether that is for its trial
  std::deque<Assumptions> recent_;
};

}  // namespace cocl::runtime
