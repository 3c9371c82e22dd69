#include "runtime/program/specializer.h"

#include <algorithm>
#include <map>
#include <sstream>

#include "runtime/support/background.h"
#include "runtime/support/error.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"
#include "runtime/support/polling.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

constexpr size_t kMostCandidates = 8;  // how many one run may add; as many again may come from the cache
// A timed launch costs as much as three untimed ones, so samples get rarer as launches go on.
constexpr uint64_t kLaunchesPerEarlySample = 256;
constexpr uint64_t kLaunchesPerLateSample = 1024;
constexpr uint64_t kShortestKernel = 10'000;  // in nanoseconds; a shorter one costs little more than its launch
constexpr uint64_t kHotTime = 20'000'000;
constexpr uint64_t kTimeWorthAContext = 500'000'000;  // about the time to make a BuildContext and build in it
constexpr size_t kLeastHistory = 4;
constexpr size_t kMostHistory = 16;
constexpr size_t kTrialLaunches = 12;
// The times of a kernel this long vary little, and a slow build should not run often.
constexpr uint64_t kLongKernel = 200'000;
constexpr size_t kTrialLaunchesOfLongKernel = 4;
constexpr uint64_t kLaunchesBeforeVerdict = 3;
constexpr std::chrono::nanoseconds kLongestWaitForVerdict = std::chrono::milliseconds(100);
// The exit does not wait for the build of a longer source, which may take many seconds.
constexpr size_t kLongestSourceAtExit = 96 * kKiB;
constexpr double kWorthwhileRatio = 0.98;

// A trial repeats the order usual, special, special, usual, so that work that grows or shrinks favours neither.
bool triesSpecial(size_t launch) { return (launch + 1) / 2 % 2 == 1; }

double medianTime(const std::vector<cl::Event>& trial, bool special) {
  std::vector<uint64_t> times;
  for (size_t launch = 0; launch < trial.size(); ++launch) {
    if (triesSpecial(launch) == special) times.push_back(cl::nanosecondsTaken(trial[launch].get()));
  }
  std::ranges::sort(times);
  return static_cast<double>(times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

struct BackgroundBuildMutex : std::mutex {};

// Any of them may turn out at exit to have been hot.
struct LiveSpecializers {
  std::mutex mutex;
  std::map<const Specializer*, std::weak_ptr<Specializer>> all;
};

}  // namespace

std::shared_ptr<Specializer> Specializer::create(Device& device, const image::KernelCode& code,
                                                 const KernelSource& general, SourceOf sourceOf) {
  std::shared_ptr<Specializer> created(new Specializer(device, code, general, std::move(sourceOf)));
  LiveSpecializers& live = immortal<LiveSpecializers>();
  static std::once_flag postponed;
  std::call_once(postponed, [&] {
    background::postpone([&live] {
      const std::lock_guard lock(live.mutex);
      for (const auto& [address, known] : live.all) {
        background::postpone([known] {
          if (const auto specializer = known.lock()) specializer->buildForNextRun();
        });
      }
    });
  });
  const std::lock_guard lock(live.mutex);
  live.all[created.get()] = created;
  return created;
}

Specializer::Specializer(Device& device, const image::KernelCode& code, const KernelSource& general, SourceOf sourceOf)
    : device_(device),
      code_(code),
      title_(general.title),
      cacheKey_("hot builds\n" + cacheKeyOf(device, general)),
      isQuickToBuild_(general.text.size() <= kLongestSourceAtExit),
      sourceOf_(std::move(sourceOf)),
      firstBuilds_(device, code, general, sourceOf_) {
  if (settings().specialize == Specialize::Always) return;
  std::istringstream remembered(userCache().load(cacheKey_).value_or(""));
  Assumptions assumptions;
  uint64_t nanoseconds = 0;
  for (unsigned result = 0; candidates_.size() < kMostCandidates && remembered >> result >> nanoseconds >> assumptions;)
    add(assumptions, static_cast<TrialResult>(result), true).nanosecondsEach = nanoseconds;
  remembered_ = candidates_.size();
}

Specializer::~Specializer() {
  LiveSpecializers& live = immortal<LiveSpecializers>();
  const std::lock_guard lock(live.mutex);
  live.all.erase(this);
}

// A shorter kernel costs little more than its launch, however many there are.
bool Specializer::Candidate::hasTaken(uint64_t nanoseconds) const {
  return nanosecondsEach >= kShortestKernel && launches * nanosecondsEach >= nanoseconds;
}

Specializer::Choice Specializer::choose(const Launch& launch, bool generalIsBuilt) {
  TestedLaunch tested(launch, code_, separateMemory_);
  timed_ = candidateFor(tested);
  isOnTrial_ = false;
  Choice choice = timed_ != nullptr ? use(*timed_) : Choice();
  if (choice.builtKernel != nullptr || settings().specialize == Specialize::Always) return choice;
  FirstBuilds::Entry* first = firstBuilds_.choose(tested, generalIsBuilt);
  if (first != nullptr && first->builtKernel) choice.builtKernel = &*first->builtKernel;
  return choice;
}

Specializer::Candidate* Specializer::candidateFor(TestedLaunch& tested) {
  for (Candidate& candidate : candidates_) {
    if (candidate.assumptions.holdFor(tested)) return &candidate;
  }
  if (candidates_.size() == remembered_ + kMostCandidates) return nullptr;
  if (settings().specialize == Specialize::Always) return &add(Assumptions::of(tested), TrialResult::Faster, true);
  // Only a kernel's times tell whether it gains.
  if (!device_.timesAllCommands()) return nullptr;
  const Assumptions& latest = recent_.emplace_back(Assumptions::of(tested));
  if (recent_.size() < kMostHistory && static_cast<size_t>(std::ranges::count(recent_, latest)) < kLeastHistory)
    return nullptr;
  Candidate& candidate = add(usualLaunch(latest), TrialResult::Undecided, false);
  const auto isCovered = [&](Assumptions other) {
    if (other.block != candidate.assumptions.block) return false;
    other.keepCommon(candidate.assumptions);
    return other == candidate.assumptions;
  };
  // The latest launch is among them, and `use` will count it.
  candidate.launches = std::erase_if(recent_, isCovered) - 1;
  return &candidate;
}

// Chooses what a new candidate assumes. If the latest launch has recurred exactly, it assumes everything about that
// launch. Otherwise it assumes only what the recent launches with the same block have in common.
//
// In both cases it drops whatever differs from an undecided candidate that an earlier run cached and that no launch of
// this run has matched. Such a value changes between runs, as a random seed does, and assuming it would cause a new
// build in every run.
Assumptions Specializer::usualLaunch(const Assumptions& latest) const {
  Assumptions usual = latest;
  for (const Candidate& earlier : candidates_) {
    if (earlier.launches == 0 && earlier.result == TrialResult::Undecided && earlier.assumptions.block == latest.block)
      usual.keepCommon(earlier.assumptions);
  }
  if (static_cast<size_t>(std::ranges::count(recent_, latest)) >= kLeastHistory) return usual;
  for (const Assumptions& other : recent_) {
    if (other.block == latest.block) usual.keepCommon(other);
  }
  return usual;
}

Specializer::Candidate& Specializer::add(Assumptions assumptions, TrialResult result, bool isHot) {
  const std::lock_guard lock(candidatesMutex_);
  Candidate& candidate = candidates_.emplace_back();
  candidate.assumptions = std::move(assumptions);
  candidate.result = result;
  candidate.isHot = isHot;
  return candidate;
}

Specializer::Choice Specializer::use(Candidate& candidate) {
  if (candidate.result == TrialResult::NotFaster) return {};
  // Loading takes about a millisecond, and the program may queue all its launches in that time.
  if (candidate.launches++ == 0 && candidate.isHot &&
      (settings().specialize == Specialize::Always || isReady(candidate))) {
    candidate.requested = true;
    build(candidate, false);
  }
  if (!candidate.requested) return watch(candidate);
  if (!candidate.built) return {};
  return candidate.result == TrialResult::Faster ? Choice{.builtKernel = &candidate.builtKernel} : tryOut(candidate);
}

Specializer::Choice Specializer::tryOut(Candidate& candidate) {
  if (candidate.trial.empty())
    candidate.trialLaunches = candidate.nanosecondsEach >= kLongKernel ? kTrialLaunchesOfLongKernel : kTrialLaunches;
  if (candidate.trial.size() < candidate.trialLaunches) {
    isOnTrial_ = true;
    return {.builtKernel = triesSpecial(candidate.trial.size()) ? &candidate.builtKernel : nullptr, .timed = true};
  }
  // The program could queue all its launches before the trial has run. So one launch waits a while for that, with the
  // device kept busy by those that came since.
  if (++candidate.launchesAfterTrial == kLaunchesBeforeVerdict) {
    const std::chrono::nanoseconds expected(candidate.nanosecondsEach * candidate.trialLaunches);
    judge(candidate, std::min(4 * expected, kLongestWaitForVerdict));
  }
  return {.builtKernel = candidate.result == TrialResult::Faster ? &candidate.builtKernel : nullptr};
}

Specializer::Choice Specializer::watch(Candidate& candidate) {
  if (candidate.sample) readSample(candidate);
  const bool buildsAtExit = device_.capabilities().quirks.buildStallsContext;
  if (candidate.hasTaken(kHotTime) && !candidate.wasSeenHot.exchange(true)) {
    candidate.isHot = true;
    if (device_.capabilities().quirks.usesProgramsRandom) candidate.randomState = snapshotOfRandomState();
    // The job keeps this object, since the program may unload the kernel's module before it ends.
    background::postpone([self = shared_from_this()] { self->buildForNextRun(); });
  }
  if (candidate.hasTaken(buildsAtExit ? kTimeWorthAContext : kHotTime) && mayBuildInBackground(candidate)) {
    candidate.requested = true;
    background::start([self = shared_from_this(), &candidate] {
      self->remember();
      const std::lock_guard lock(immortal<BackgroundBuildMutex>());
      if (!background::ending()) self->build(candidate, true);
    });
    return {};
  }
  const uint64_t period =
      candidate.launches < kLaunchesPerLateSample ? kLaunchesPerEarlySample : kLaunchesPerLateSample;
  return {.timed = !candidate.sample && (candidate.nanosecondsEach == 0 || candidate.launches % period == 0)};
}

// Such a build sets the program's random generator aside, so it must not run beside a program that draws from it.
bool Specializer::mayBuildInBackground(Candidate& candidate) {
  candidate.waitsForExit = candidate.waitsForExit || (device_.capabilities().quirks.usesProgramsRandom &&
                                                      candidate.randomState != snapshotOfRandomState());
  return !candidate.waitsForExit;
}

void Specializer::readSample(Candidate& candidate) {
  const std::lock_guard lock(candidatesMutex_);
  if (candidate.sample && cl::isComplete(candidate.sample))
    candidate.nanosecondsEach = std::max<uint64_t>(cl::nanosecondsTaken(std::exchange(candidate.sample, {}).get()), 1);
}

bool Specializer::isReady(const Candidate& candidate) const {
  const std::optional<KernelSource> source = sourceOf_(candidate.assumptions, false);
  return source && isInCache(device_, *source);
}

void Specializer::build(Candidate& candidate, bool inBackground) {
  std::optional<KernelSource> source = sourceOf_(candidate.assumptions, true);
  if (!source) return;
  source->inBackground = inBackground;
  candidate.builtKernel = buildKernel(device_, *source);
  candidate.built = true;
}

// Other threads may still be launching, so this changes only the cache and what they read atomically.
void Specializer::buildForNextRun() {
  if (!userCache().enabled() || !isQuickToBuild_) return;
  std::vector<Assumptions> wanted;
  {
    const std::lock_guard lock(candidatesMutex_);
    for (Candidate& candidate : candidates_) {
      if (candidate.sample && cl::isComplete(candidate.sample))
        candidate.nanosecondsEach = cl::nanosecondsTaken(candidate.sample.get());
      if (candidate.built || candidate.result == TrialResult::NotFaster) continue;
      // Only the latest sample is kept, and a hot kernel's last launches may have been brief.
      if (!candidate.wasSeenHot && !candidate.hasTaken(kHotTime)) continue;
      if (std::exchange(candidate.isWantedForNextRun, true)) continue;
      candidate.isHot = true;
      wanted.push_back(candidate.assumptions);
    }
  }
  if (!wanted.empty()) remember();
  for (const Assumptions& assumptions : wanted) {
    background::postpone([self = shared_from_this(), assumptions] {
      const std::optional<KernelSource> source = self->sourceOf_(assumptions, true);
      if (source && !isInCache(self->device_, *source)) buildKernel(self->device_, *source);
    });
  }
}

void Specializer::noteTimed(cl::Event event) {
  if (!isOnTrial_) {
    const std::lock_guard lock(candidatesMutex_);
    timed_->sample = std::move(event);
    return;
  }
  timed_->trial.push_back(std::move(event));
  if (timed_->trial.size() < timed_->trialLaunches) return;
  background::start([self = shared_from_this(), &candidate = *timed_] {
    while (candidate.result == TrialResult::Undecided && !background::ending())
      self->judge(candidate, kLongestWaitForVerdict);
    self->judge(candidate, {});
    self->remember();
  });
}

void Specializer::drop(const BuiltKernel& builtKernel) {
  firstBuilds_.drop(builtKernel);
  for (Candidate& candidate : candidates_) {
    if (&candidate.builtKernel == &builtKernel) candidate.result = TrialResult::NotFaster;
  }
}

// It polls the events, since some drivers keep a core busy while a thread waits for one.
void Specializer::judge(Candidate& candidate, std::chrono::nanoseconds longestWait) {
  const auto hasRun = [&] { return std::ranges::all_of(candidate.trial, cl::isComplete); };
  if (!pollFor(longestWait, [&] { return hasRun() || background::ending(); }) || !hasRun()) return;
  const double ratio = medianTime(candidate.trial, true) / medianTime(candidate.trial, false);
  const bool faster = ratio <= kWorthwhileRatio;
  TrialResult undecided = TrialResult::Undecided;
  if (candidate.result.compare_exchange_strong(undecided, faster ? TrialResult::Faster : TrialResult::NotFaster) &&
      logging())
    say(text(faster ? "kept" : "dropped", " a specialised build of ", title_, ": it takes ", ratio, " of the time"));
}

void Specializer::remember() {
  static std::mutex storeMutex;
  const std::lock_guard storing(storeMutex);
  std::ostringstream results;
  {
    const std::lock_guard lock(candidatesMutex_);
    std::vector<const Candidate*> hot;
    for (const Candidate& candidate : candidates_) {
      if (candidate.isHot) hot.push_back(&candidate);
    }
    for (const Candidate* candidate : std::span(hot).last(std::min(hot.size(), kMostCandidates)))
      results << static_cast<unsigned>(candidate->result.load()) << ' ' << candidate->nanosecondsEach << ' '
              << candidate->assumptions << '\n';
  }
  userCache().store(cacheKey_, results.str());
}

}  // namespace cocl::runtime
