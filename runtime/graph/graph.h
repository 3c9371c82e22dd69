// Graphs of commands. An executable graph is a snapshot, in an order that respects every edge; see schedule.h for its
// launch. As in CUDA, a graph may be used by one thread at a time.
#pragma once

#include <set>
#include <span>

#include <map>
#include "runtime/graph/user_object.h"
#include "runtime/stream/stream.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {

class Graph;

struct Node {
  uintptr_t serial = 0;
  uintptr_t original = 0;  // the node that this is a clone of
  Graph* graph = nullptr;
  Command command;
  std::vector<Node*> dependencies;
  std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue> hints;  // of a kernel; kept only to be read back
  // For a node that holds graphs, which may still change: `command` is made from their snapshots at instantiation.
  std::vector<std::shared_ptr<Graph>> bodies;
  std::function<void(Stream&, std::span<const Command> bodies)> runBodies;
  // Arrays that the API has returned pointers to, so they must last as long as the node.
  std::vector<void*> parameterAddresses;
  std::vector<cudaGraph_t> bodyHandles;

  [[nodiscard]] cudaGraphNode_t handle() const { return static_cast<cudaGraphNode_t>(pointerTo(serial)); }
};

cudaGraphNodeType typeOf(const Command& command);

class Graph {
 public:
  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  const uintptr_t serial = newSerial();
  // Run at the start of each launch. They are not nodes.
  std::vector<Command> preparations;
  UserObjectReferences userObjects;

  [[nodiscard]] cudaGraph_t handle() const { return static_cast<cudaGraph_t>(pointerTo(serial)); }
  [[nodiscard]] const std::vector<std::shared_ptr<Node>>& nodes() const { return nodes_; }
  // Throws unless the node is in this graph.
  Node& nodeAt(cudaGraphNode_t handle);

  // These nodes, and all that they depend on.
  std::set<const Node*> ancestorsOf(std::span<const cudaGraphNode_t> handles);

  Node& add(Command command, std::span<const cudaGraphNode_t> dependencies);
  void remove(Node& node);
  void connect(cudaGraphNode_t from, cudaGraphNode_t to);
  void disconnect(cudaGraphNode_t from, cudaGraphNode_t to);
  [[nodiscard]] std::shared_ptr<Graph> clone() const;

 private:
  std::vector<std::shared_ptr<Node>> nodes_;
};

class ExecutableGraph {
 public:
  struct Step {
    uintptr_t node;
    Command command;
    std::vector<size_t> dependencies;  // indices of steps
    bool enabled = true;
  };

  // Throws if the graph has a cycle.
  explicit ExecutableGraph(const Graph& graph);

  [[nodiscard]] std::span<const Command> preparations() const { return preparations_; }
  [[nodiscard]] std::span<const Step> steps() const { return steps_; }
  [[nodiscard]] std::span<const size_t> order() const { return order_; }
  // Rises with each change, from 1.
  [[nodiscard]] uint64_t version() const { return version_; }

  // A command that runs the graph as it is now, a step at a time.
  [[nodiscard]] Command asCommand() const;

  [[nodiscard]] const Step& stepOf(cudaGraphNode_t node) const { return steps_[indexOf(node)]; }
  void enable(cudaGraphNode_t node, bool enabled);
  void replace(cudaGraphNode_t node, Command command);
  // Takes the commands of a graph of the same shape. Changes nothing unless the result is success.
  cudaGraphExecUpdateResultInfo update(const Graph& graph);

 private:
  [[nodiscard]] size_t indexOf(cudaGraphNode_t node) const;
  void run(Stream& stream) const;

  uint64_t version_ = 1;
  std::vector<Command> preparations_;
  UserObjectReferences userObjects_;
  std::vector<Step> steps_;  // in the order of the nodes' creation
  std::vector<size_t> order_;
};

using GraphHandles = HandleTable<Graph, cudaErrorInvalidValue>;
using NodeHandles = HandleTable<Node, cudaErrorInvalidValue>;
inline GraphHandles& graphHandles() { return immortal<GraphHandles>(); }
inline NodeHandles& nodeHandles() { return immortal<NodeHandles>(); }

// Gives the graph a handle.
inline cudaGraph_t publish(const std::shared_ptr<Graph>& graph) { return graphHandles().add(graph, graph->serial); }

}  // namespace cocl::runtime
