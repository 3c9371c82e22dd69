#include "runtime/graph/graph.h"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace cocl::runtime {
namespace {

Command commandOf(const Node& node) {
  if (!node.runBodies) return node.command;
  std::vector<Command> bodies;
  bodies.reserve(node.bodies.size());
  for (const auto& body : node.bodies) bodies.push_back(ExecutableGraph(*body).asCommand());
  return Action{typeOf(node.command), [run = node.runBodies, bodies](Stream& stream) { run(stream, bodies); }};
}

// Of the steps that are ready, the oldest goes first, so a captured graph runs in the order of its capture.
std::vector<size_t> sortTopologically(const std::vector<ExecutableGraph::Step>& steps) {
  std::vector<size_t> waitingFor(steps.size());
  std::vector<std::vector<size_t>> dependents(steps.size());
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
  for (size_t index = 0; index < steps.size(); ++index) {
    waitingFor[index] = steps[index].dependencies.size();
    for (const size_t dependency : steps[index].dependencies) dependents[dependency].push_back(index);
    if (waitingFor[index] == 0) ready.push(index);
  }
  std::vector<size_t> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const size_t dependent : dependents[order.back()]) {
      if (--waitingFor[dependent] == 0) ready.push(dependent);
    }
  }
  require(order.size() == steps.size());
  return order;
}

}  // namespace

cudaGraphNodeType typeOf(const Command& command) {
  if (const auto* action = std::get_if<Action>(&command)) return action->type;
  constexpr std::array kTypes{cudaGraphNodeTypeEmpty,    cudaGraphNodeTypeKernel, cudaGraphNodeTypeMemcpy,
                              cudaGraphNodeTypeMemset,   cudaGraphNodeTypeHost,   cudaGraphNodeTypeEventRecord,
                              cudaGraphNodeTypeWaitEvent};
  static_assert(kTypes.size() == std::variant_size_v<Command>);
  return kTypes[command.index()];
}

Graph::~Graph() {
  while (!nodes_.empty()) {
    nodeHandles().discard(nodes_.back()->handle());
    for (const auto& body : nodes_.back()->bodies) graphHandles().discard(body->handle());
    nodes_.pop_back();
  }
}

Node& Graph::nodeAt(cudaGraphNode_t handle) {
  Node& node = *nodeHandles().get(handle);
  require(node.graph == this);
  return node;
}

std::set<const Node*> Graph::ancestorsOf(std::span<const cudaGraphNode_t> handles) {
  std::set<const Node*> ancestors;
  std::vector<const Node*> unvisited;
  for (cudaGraphNode_t handle : handles) unvisited.push_back(&nodeAt(handle));
  while (!unvisited.empty()) {
    const Node* node = unvisited.back();
    unvisited.pop_back();
    if (ancestors.insert(node).second)
      unvisited.insert(unvisited.end(), node->dependencies.begin(), node->dependencies.end());
  }
  return ancestors;
}

Node& Graph::add(Command command, std::span<const cudaGraphNode_t> dependencies) {
  auto node = std::make_shared<Node>();
  node->serial = newSerial();
  node->graph = this;
  node->command = std::move(command);
  for (cudaGraphNode_t handle : dependencies) {
    require(std::ranges::count(dependencies, handle) == 1);
    node->dependencies.push_back(&nodeAt(handle));
  }
  nodeHandles().add(node, node->serial);
  return *nodes_.emplace_back(std::move(node));
}

void Graph::remove(Node& node) {
  const auto held = nodeHandles().remove(node.handle());
  for (const auto& body : node.bodies) graphHandles().discard(body->handle());
  for (const auto& other : nodes_) std::erase(other->dependencies, &node);
  std::erase(nodes_, held);
}

void Graph::connect(cudaGraphNode_t from, cudaGraphNode_t to) {
  std::vector<Node*>& dependencies = nodeAt(to).dependencies;
  require(from != to && std::ranges::count(dependencies, &nodeAt(from)) == 0);
  dependencies.push_back(&nodeAt(from));
}

void Graph::disconnect(cudaGraphNode_t from, cudaGraphNode_t to) {
  require(std::erase(nodeAt(to).dependencies, &nodeAt(from)) != 0);
}

std::shared_ptr<Graph> Graph::clone() const {
  auto copy = std::make_shared<Graph>();
  copy->preparations = preparations;
  copy->userObjects = userObjects;
  std::unordered_map<const Node*, Node*> clones;
  for (const auto& node : nodes_) {
    Node& cloned = copy->add(node->command, {});
    cloned.original = node->serial;
    cloned.hints = node->hints;
    cloned.runBodies = node->runBodies;
    for (const auto& body : node->bodies) cloned.bodies.push_back(body->clone());
    clones[node.get()] = &cloned;
  }
  for (const auto& node : nodes_) {
    for (const Node* dependency : node->dependencies) clones[node.get()]->dependencies.push_back(clones[dependency]);
  }
  return copy;
}

ExecutableGraph::ExecutableGraph(const Graph& graph)
    : preparations_(graph.preparations), userObjects_(graph.userObjects) {
  std::unordered_map<const Node*, size_t> indices;
  for (const auto& node : graph.nodes()) indices.emplace(node.get(), indices.size());
  for (const auto& node : graph.nodes()) {
    steps_.push_back({node->serial, commandOf(*node), {}});
    for (const Node* dependency : node->dependencies) steps_.back().dependencies.push_back(indices.at(dependency));
    std::ranges::sort(steps_.back().dependencies);
  }
  order_ = sortTopologically(steps_);
}

void ExecutableGraph::run(Stream& stream) const {
  for (const Command& preparation : preparations_) stream.run(preparation);
  for (const size_t index : order_) {
    if (steps_[index].enabled) stream.run(steps_[index].command);
  }
}

Command ExecutableGraph::asCommand() const {
  return Action{cudaGraphNodeTypeGraph,
                [snapshot = std::make_shared<ExecutableGraph>(*this)](Stream& stream) { snapshot->run(stream); }};
}

size_t ExecutableGraph::indexOf(cudaGraphNode_t node) const {
  // Serial numbers rise in the order of creation.
  const auto found = std::ranges::lower_bound(steps_, addressOf(node), {}, &Step::node);
  require(found != steps_.end() && found->node == addressOf(node));
  return found - steps_.begin();
}

void ExecutableGraph::enable(cudaGraphNode_t node, bool enabled) {
  steps_[indexOf(node)].enabled = enabled;
  ++version_;
}

void ExecutableGraph::replace(cudaGraphNode_t node, Command command) {
  Step& step = steps_[indexOf(node)];
  require(typeOf(step.command) == typeOf(command));
  step.command = std::move(command);
  ++version_;
}

cudaGraphExecUpdateResultInfo ExecutableGraph::update(const Graph& graph) {
  ExecutableGraph fresh(graph);
  if (fresh.steps_.size() != steps_.size()) return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  for (size_t index = 0; index < steps_.size(); ++index) {
    const Step& next = fresh.steps_[index];
    cudaGraphNode_t node = graph.nodes()[index]->handle();
    if (next.dependencies != steps_[index].dependencies)
      return {cudaGraphExecUpdateErrorTopologyChanged, node, nullptr};
    if (typeOf(next.command) != typeOf(steps_[index].command))
      return {cudaGraphExecUpdateErrorNodeTypeChanged, node, nullptr};
  }
  ++version_;
  preparations_ = std::move(fresh.preparations_);
  userObjects_ = std::move(fresh.userObjects_);
  for (size_t index = 0; index < steps_.size(); ++index) steps_[index].command = std::move(fresh.steps_[index].command);
  return {cudaGraphExecUpdateSuccess, nullptr, nullptr};
}

}  // namespace cocl::runtime
