#include "runtime/graph/schedule.h"

#include <algorithm>

#include "runtime/stream/context.h"
#include "runtime/support/background.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

constexpr size_t kMostLanes = 4;
// Four times what such an edge costs.
constexpr uint64_t kNanosecondsWorthACrossing = 60'000;
constexpr uint64_t kTimedLaunch = 2;  // the first waits for builds
// A joined kernel that saves fewer in each launch of the graph would seldom repay its build.
constexpr size_t kLaunchesWorthABuild = 7;

using Row = std::span<const Command* const>;

// The commands up to the first that is null.
Row rowAt(Row commands, size_t first) {
  return {commands.begin() + static_cast<ptrdiff_t>(first), std::ranges::find(commands.subspan(first), nullptr)};
}

// Rows of the same kernels share a build, as the layers of a network do.
std::vector<const Function*> kernelsOf(Row row) {
  std::vector<const Function*> kernels;
  for (const Command* command : row) {
    const auto* launch = std::get_if<Launch>(command);
    kernels.push_back(launch != nullptr ? launch->function.get() : nullptr);
  }
  return kernels;
}

// For each command, the fewest steps that a run which starts there must have to be worth joining.
std::vector<size_t> leastStepsFrom(Row commands) {
  std::map<std::vector<const Function*>, std::vector<size_t>> starts;
  for (size_t at = 0; at < commands.size(); at += rowAt(commands, at).size() + 1)
    starts[kernelsOf(rowAt(commands, at))].push_back(at);
  std::vector<size_t> least(commands.size(), SIZE_MAX);
  for (const auto& [kernels, all] : starts) {
    for (const size_t start : all)
      std::fill_n(&least[start], kernels.size(), 1 + divideUp(kLaunchesWorthABuild, all.size()));
  }
  return least;
}

}  // namespace

Mark Schedule::run(const ExecutableGraph& graph, Stream& stream) {
  judgeLanes();
  if (version_ != graph.version() || contextId_ != stream.context.id) plan(graph, stream.context);
  const bool isTimed = laneCount_ > 1 && ++launches_ == kTimedLaunch;
  if (isTimed) sampleStart_ = stream.timestampOf(stream.mark());
  for (const Command& preparation : graph.preparations()) stream.run(preparation);
  runUnits(graph, stream);
  Mark end = stream.mark();
  if (isTimed) sampleEnd_ = stream.timestampOf(end);
  return end;
}

void Schedule::plan(const ExecutableGraph& graph, Context& context) {
  if (contextId_ != context.id) releaseLanes();
  version_ = 0;
  formUnits(graph, context);
  assignLanes(graph);
  while (lanes_.size() + 1 < laneCount_) lanes_.push_back(context.createStream(cudaStreamNonBlocking, 0));
  version_ = graph.version();
  contextId_ = context.id;
}

void Schedule::formUnits(const ExecutableGraph& graph, Context& context) {
  const std::span<const size_t> order = graph.order();
  // Null for a step that cannot be joined.
  std::vector<const Command*> small(order.size());
  for (size_t at = 0; at < order.size() && joinsKernels(context.device); ++at) {
    const ExecutableGraph::Step& step = graph.steps()[order[at]];
    if (step.enabled && mayBeJoined(step.command, context.device)) small[at] = &step.command;
  }
  units_.clear();
  const std::vector<size_t> leastSteps = leastStepsFrom(small);
  for (size_t at = 0; at < order.size();) {
    const Row row = rowAt(small, at);
    JoinedRun* run = row.size() >= leastSteps[at] ? &runs_[order[at]] : nullptr;
    const size_t count = std::max<size_t>(run != nullptr ? run->prepare(row, leastSteps[at], context) : 0, 1);
    if (run != nullptr && count >= leastSteps[at] && !run->hasFailed()) {
      units_.push_back({.steps = order.subspan(at, count), .joined = run, .awaited = {}});
    } else {
      for (size_t alone = at; alone < at + count; ++alone)
        units_.push_back({.steps = order.subspan(alone, 1), .awaited = {}});
    }
    at += count;
  }
}

// A unit takes a lane whose last unit it depends on, else an empty one, else the one that was used longest ago.
void Schedule::assignLanes(const ExecutableGraph& graph) {
  laneCount_ = 1;
  crossings_ = 0;
  if (!usesLanes_) return;
  // Units are counted from 1 here, so that 0 stands for none.
  using ByLane = std::array<size_t, kMostLanes>;
  std::vector<size_t> unitOf(graph.steps().size());
  ByLane last{};
  std::array<ByLane, kMostLanes> followed{};  // for each lane, the last unit of each other that it has waited for
  for (size_t number = 1; number <= units_.size(); ++number) {
    Unit& unit = units_[number - 1];
    ByLane needed{};
    for (const size_t step : unit.steps) {
      unitOf[step] = number;
      for (const size_t dependency : graph.steps()[step].dependencies) {
        const size_t other = unitOf[dependency];
        if (other != number) needed[units_[other - 1].lane] = std::max(needed[units_[other - 1].lane], other);
      }
    }
    unit.lane = std::ranges::min_element(last) - last.begin();
    for (size_t lane = kMostLanes; lane-- > 0;) {
      if (needed[lane] != 0 && needed[lane] == last[lane]) unit.lane = lane;
    }
    for (size_t lane = 0; lane < kMostLanes; ++lane) {
      if (lane == unit.lane || needed[lane] <= followed[unit.lane][lane]) continue;
      followed[unit.lane][lane] = needed[lane];
      unit.awaited.push_back(needed[lane] - 1);
      units_[needed[lane] - 1].isAwaited = true;
      ++crossings_;
    }
    last[unit.lane] = number;
    laneCount_ = std::max(laneCount_, unit.lane + 1);
  }
  crossings_ += laneCount_ - 1;
}

void Schedule::runUnits(const ExecutableGraph& graph, Stream& stream) {
  std::vector<std::shared_ptr<Stream>> lanes{stream.shared_from_this()};
  if (laneCount_ > 1) {
    const Mark start = stream.mark();
    for (size_t lane = 1; lane < laneCount_; ++lane) {
      lanes.push_back(lanes_[lane - 1].lock());
      require(lanes.back() != nullptr, cudaErrorContextIsDestroyed);
      lanes.back()->await(start);
    }
  }
  const auto gather = [&] {
    for (size_t lane = 1; lane < lanes.size(); ++lane) {
      stream.await(lanes[lane]->mark());
      lanes[lane]->limitBacklog();
    }
  };
  std::map<size_t, Mark> ends;
  try {
    for (size_t index = 0; index < units_.size(); ++index) {
      const Unit& unit = units_[index];
      Stream& lane = *lanes[unit.lane];
      for (const size_t other : unit.awaited) lane.await(ends[other]);
      if (unit.joined == nullptr || !unit.joined->launch(lane)) {
        for (const size_t step : unit.steps) {
          if (graph.steps()[step].enabled) lane.run(graph.steps()[step].command);
        }
        if (unit.joined != nullptr && unit.joined->hasFailed()) version_ = 0;
      }
      if (unit.isAwaited) ends[index] = lane.mark();
    }
  } catch (const Error&) {
    // What was submitted still belongs to the launch's stream.
    background::attempt(gather);
    throw;
  }
  gather();
}

void Schedule::judgeLanes() {
  if (!sampleEnd_ || !cl::isComplete(sampleEnd_) || !cl::isComplete(sampleStart_)) return;
  const auto endOf = [](const cl::Event& event) {
    return cl::info<cl_ulong>(clGetEventProfilingInfo, event.get(), CL_PROFILING_COMMAND_END);
  };
  const uint64_t nanoseconds = endOf(std::exchange(sampleEnd_, {})) - endOf(std::exchange(sampleStart_, {}));
  usesLanes_ = nanoseconds >= crossings_ * kNanosecondsWorthACrossing;
  if (logging())
    say(text("a graph's branches ", usesLanes_ ? "overlap" : "take turns", ": it takes ", nanoseconds, " ns"));
  if (!usesLanes_) version_ = 0;
}

void Schedule::releaseLanes() {
  for (const std::weak_ptr<Stream>& lane : std::exchange(lanes_, {})) {
    background::attempt([&] {
      if (const auto stream = lane.lock()) stream->context.retire(stream);
    });
  }
}

}  // namespace cocl::runtime
