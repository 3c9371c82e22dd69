// Building and changing graphs, as both APIs do it.
#pragma once

#include "runtime/graph/schedule.h"

namespace cocl::runtime {

// Where a new node goes.
struct Site {
  cudaGraphNode_t* node;
  cudaGraph_t graph;
  const cudaGraphNode_t* dependencies;
  size_t count;

  void add(Command command) const { at(node) = owner().add(std::move(command), after()).handle(); }
  [[nodiscard]] Graph& owner() const {
    require(node != nullptr);
    return *graphHandles().get(graph);
  }
  [[nodiscard]] std::span<const cudaGraphNode_t> after() const { return spanOf(dependencies, count); }
};

// What a cudaGraphExec_t names. Its launches never overlap, whatever their streams.
class Executable : public ExecutableGraph {
 public:
  Executable(const Graph& graph, uint64_t instantiationFlags) : ExecutableGraph(graph), flags(instantiationFlags) {}

  const uint64_t flags;

  void launch(Stream& stream);
  // Call before changing or destroying it. The user objects that it holds now then outlive its launches so far.
  void keepUserObjectsForLaunches();

 private:
  std::mutex mutex_;
  Schedule schedule_;
  Mark lastEnd_;
};

using ExecutableHandles = HandleTable<Executable, cudaErrorInvalidValue>;
inline ExecutableHandles& executables() { return immortal<ExecutableHandles>(); }

// The command of a node, which must be of that kind. The result keeps the node alive.
template <class Kind>
std::shared_ptr<Kind> commandAt(cudaGraphNode_t handle) {
  const auto node = nodeHandles().get(handle);
  return {node, &at(std::get_if<Kind>(&node->command))};
}
std::shared_ptr<Action> actionAt(cudaGraphNode_t handle, cudaGraphNodeType type);

// The new command must be of the same kind.
void replaceCommand(cudaGraphNode_t node, Command command);
void replaceCommand(cudaGraphExec_t executable, cudaGraphNode_t node, Command command);

// The addresses of a kernel node's parameters, which last as long as the node.
void** parametersOf(cudaGraphNode_t node);

Command commandOf(const cudaMemsetParams& fill);

// One end of a copy, for a node whose parameters were not given in the form that is asked for.
cudaPitchedPtr pitchedPointerOf(const Box& box, const Extent& extent);

}  // namespace cocl::runtime
