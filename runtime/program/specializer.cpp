#include "runtime/program/specializer.h"

#include <algorithm>
#include <sstream>
#include <thread>

#include "runtime/support/background.h"
#include "runtime/support/error.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

constexpr size_t kMostCandidates = 4;  // how many one run may add; as many again may come from the cache
// A timed launch costs as much as three untimed ones, so samples get rarer as launches go on.
constexpr uint64_t kLaunchesPerEarlySample = 64;
constexpr uint64_t kLaunchesPerLateSample = 1024;
constexpr uint64_t kShortestKernel = 10'000;  // in nanoseconds; a shorter one costs little more than its launch
constexpr uint64_t kHotTime = 20'000'000;
constexpr uint64_t kTimeWorthAContext = 500'000'000;  // about the time to make a BuildContext and build in it
constexpr size_t kLeastHistory = 4;
constexpr size_t kMostHistory = 16;
constexpr size_t kTrialLaunches = 12;
constexpr double kWorthwhileRatio = 0.98;

// A trial repeats the order general, special, special, general, so that work that grows or shrinks favours neither.
bool triesSpecial(size_t launch) { return (launch + 1) / 2 % 2 == 1; }

double medianTime(const std::vector<cl::Event>& trial, bool special) {
  std::vector<uint64_t> times;
  for (size_t launch = 0; launch < trial.size(); ++launch) {
    if (triesSpecial(launch) == special) times.push_back(cl::nanosecondsTaken(trial[launch]));
  }
  std::ranges::sort(times);
  return static_cast<double>(times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

struct BackgroundBuildMutex : std::mutex {};

}  // namespace

Specializer::Specializer(Device& device, const image::KernelCode& code, const KernelSource& general, SourceOf sourceOf)
    : device_(device),
      code_(code),
      title_(general.title),
      cacheKey_("specializations\n" + cacheKeyOf(device, general)),
      sourceOf_(std::move(sourceOf)) {
  if (settings().specialize == Specialize::Always) return;
  std::istringstream remembered(userCache().load(cacheKey_).value_or(""));
  Assumptions assumptions;
  for (unsigned result = 0; candidates_.size() < kMostCandidates && remembered >> result >> assumptions;)
    add(assumptions, static_cast<TrialResult>(result));
  remembered_ = candidates_.size();
}

Specializer::Choice Specializer::choose(const Launch& launch) {
  ++launches_;
  onTrial_ = nullptr;
  const bool always = settings().specialize == Specialize::Always;
  const bool mayBecomeHot = nanosecondsEach_ >= kShortestKernel;
  if (candidates_.empty() && !mayBecomeHot && !always) return watch();

  const Assumptions facts = Assumptions::of(launch, code_);
  for (Candidate& candidate : candidates_) {
    if (candidate.assumptions.followFrom(facts)) return use(candidate);
  }
  if (candidates_.size() == remembered_ + kMostCandidates) return {};
  if (always) return use(add(facts, TrialResult::Faster));

  recent_.push_back(facts);
  if (recent_.size() > kMostHistory) recent_.pop_front();
  if (!mayBecomeHot || recent_.size() < kLeastHistory || unspecializedLaunches_ * nanosecondsEach_ < kHotTime)
    return watch();
  Candidate& candidate = add(usualLaunch(facts), TrialResult::Undecided);
  unspecializedLaunches_ = 0;
  recent_.clear();
  return use(candidate);
}

Specializer::Choice Specializer::watch() {
  if (sample_ && cl::isComplete(sample_)) nanosecondsEach_ = cl::nanosecondsTaken(std::exchange(sample_, {}));
  const bool early = ++unspecializedLaunches_ < kLaunchesPerLateSample;
  return {.timed =
              unspecializedLaunches_ % (early ? kLaunchesPerEarlySample : kLaunchesPerLateSample) == 1 && !sample_};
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
    if (!earlier.requested && earlier.result == TrialResult::Undecided && earlier.assumptions.block == latest.block)
      usual.keepCommon(earlier.assumptions);
  }
  if (static_cast<size_t>(std::ranges::count(recent_, latest)) >= kLeastHistory) return usual;
  for (const Assumptions& other : recent_) {
    if (other.block == latest.block) usual.keepCommon(other);
  }
  return usual;
}

Specializer::Candidate& Specializer::add(Assumptions assumptions, TrialResult result) {
  const std::lock_guard lock(candidatesMutex_);
  Candidate& candidate = candidates_.emplace_back();
  candidate.assumptions = std::move(assumptions);
  candidate.result = result;
  return candidate;
}

Specializer::Choice Specializer::use(Candidate& candidate) {
  if (candidate.result == TrialResult::NotFaster) return {};
  if (!std::exchange(candidate.requested, true)) request(candidate);
  if (candidate.postponed) {
    if (++candidate.launchesWhilePostponed * nanosecondsEach_ < kTimeWorthAContext) return watch();
    candidate.postponed = false;
    buildInBackground(candidate);
  }
  if (!candidate.built) return {};
  if (candidate.result == TrialResult::Faster) return {.builtKernel = &candidate.builtKernel};
  if (candidate.trial.size() == kTrialLaunches) return {};
  onTrial_ = &candidate;
  return {.builtKernel = triesSpecial(candidate.trial.size()) ? &candidate.builtKernel : nullptr, .timed = true};
}

void Specializer::request(Candidate& candidate) {
  // The first launch has to wait for a build anyway, so it may as well wait for the one known to be faster.
  if (settings().specialize == Specialize::Always || (candidate.result == TrialResult::Faster && launches_ == 1)) {
    build(candidate, false);
  } else if (device_.capabilities().quirks.buildStallsContext && !isInCache(candidate)) {
    postpone(candidate);
  } else {
    buildInBackground(candidate);
  }
}

bool Specializer::isInCache(const Candidate& candidate) const {
  const std::optional<KernelSource> source = sourceOf_(candidate.assumptions, false);
  return source && userCache().holds(cacheKeyOf(device_, *source));
}

std::optional<BuiltKernel> Specializer::buildFor(const Assumptions& assumptions, bool inBackground) {
  std::optional<KernelSource> source = sourceOf_(assumptions, true);
  if (!source) return std::nullopt;
  source->title += " for " + assumptions.described();
  source->inBackground = inBackground;
  return buildKernel(device_, *source);
}

void Specializer::build(Candidate& candidate, bool inBackground) {
  std::optional<BuiltKernel> builtKernel = buildFor(candidate.assumptions, inBackground);
  if (!builtKernel) return;
  candidate.builtKernel = std::move(*builtKernel);
  candidate.built = true;
}

void Specializer::buildInBackground(Candidate& candidate) {
  background::start([self = shared_from_this(), &candidate] {
    self->remember();
    const std::lock_guard lock(immortal<BackgroundBuildMutex>());
    if (!background::ending()) self->build(candidate, true);
  });
}

void Specializer::postpone(Candidate& candidate) {
  candidate.postponed = true;
  if (!userCache().enabled()) return;
  background::postpone([self = shared_from_this(), &candidate] {
    if (!candidate.built && self->buildFor(candidate.assumptions, false)) self->remember();
  });
}

void Specializer::noteTimed(cl::Event event) {
  if (onTrial_ == nullptr) {
    sample_ = std::move(event);
    return;
  }
  onTrial_->trial.push_back(std::move(event));
  if (onTrial_->trial.size() == kTrialLaunches)
    background::start([self = shared_from_this(), &candidate = *onTrial_] { self->judge(candidate); });
}

void Specializer::drop(const BuiltKernel& builtKernel) {
  for (Candidate& candidate : candidates_) {
    if (&candidate.builtKernel == &builtKernel) candidate.result = TrialResult::NotFaster;
  }
}

// It polls the events, since some drivers keep a core busy while a thread waits for one.
void Specializer::judge(Candidate& candidate) {
  for (bool lastLook = false; !std::ranges::all_of(candidate.trial, cl::isComplete);) {
    if (lastLook) return;
    lastLook = background::ending();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  const double ratio = medianTime(candidate.trial, true) / medianTime(candidate.trial, false);
  const bool faster = ratio <= kWorthwhileRatio;
  candidate.result = faster ? TrialResult::Faster : TrialResult::NotFaster;
  if (logging())
    say(text(faster ? "kept" : "dropped", " a specialised build of ", title_, ": it takes ", ratio, " of the time"));
  remember();
}

void Specializer::remember() {
  static std::mutex storeMutex;
  const std::lock_guard storing(storeMutex);
  std::ostringstream results;
  {
    const std::lock_guard lock(candidatesMutex_);
    for (auto at = candidates_.end() - std::min(candidates_.size(), kMostCandidates); at != candidates_.end(); ++at)
      results << static_cast<unsigned>(at->result.load()) << ' ' << at->assumptions << '\n';
  }
  userCache().store(cacheKey_, results.str());
}

}  // namespace cocl::runtime
