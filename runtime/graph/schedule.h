// How an executable graph's steps are put in queues. It is worked out once, and again when the graph changes.
//
// Runs of small commands are joined. The rest is shared out among a few lanes, so that branches overlap: the launch's
// stream, and streams of the schedule's own. An edge between two lanes costs about two launches, so a graph that turns
// out to be too brief for its edges keeps to one lane.
#pragma once

#include "runtime/graph/graph.h"
#include "runtime/graph/joined_run.h"

namespace cocl::runtime {

// The launches of one object must follow each other.
class Schedule {
 public:
  Schedule() = default;
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  ~Schedule() { releaseLanes(); }

  // Returns the end of the launch.
  Mark run(const ExecutableGraph& graph, Stream& stream);

 private:
  // One step, or a joined run of them.
  struct Unit {
    std::span<const size_t> steps;
    JoinedRun* joined = nullptr;
    size_t lane = 0;
    std::vector<size_t> awaited;  // units of other lanes
    bool isAwaited = false;
  };

  void plan(const ExecutableGraph& graph, Context& context);
  void formUnits(const ExecutableGraph& graph, Context& context);
  void assignLanes(const ExecutableGraph& graph);
  void runUnits(const ExecutableGraph& graph, Stream& stream);
  void judgeLanes();
  void releaseLanes();

  uint64_t version_ = 0;  // of the graph
  uint64_t contextId_ = 0;
  std::vector<Unit> units_;
  std::map<size_t, JoinedRun> runs_;  // by their first steps, so that they outlast a change of the graph
  size_t laneCount_ = 1;
  size_t crossings_ = 0;  // edges between lanes
  bool usesLanes_ = true;
  std::vector<std::weak_ptr<Stream>> lanes_;  // besides the launch's stream
  uint64_t launches_ = 0;
  cl::Event sampleStart_;
  cl::Event sampleEnd_;
};

}  // namespace cocl::runtime
