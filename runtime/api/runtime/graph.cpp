// The runtime API: graphs, their edges, and the objects that they hold.
#include <algorithm>
#include <fstream>

#include "runtime/api/entry.h"
#include "runtime/api/graphs.h"
#include "runtime/graph/dot.h"
#include "runtime/graph/special_nodes.h"

using namespace cocl::runtime;

namespace {

// Returns a list as CUDA does: only its length if `out` is null, and otherwise as much as fits, padded with nulls.
void giveList(const std::vector<cudaGraphNode_t>& list, cudaGraphNode_t* out, size_t* count) {
  const size_t room = out != nullptr ? at(count) : 0;
  for (size_t index = 0; index < room; ++index) out[index] = index < list.size() ? list[index] : nullptr;
  at(count) = out != nullptr ? std::min(room, list.size()) : list.size();
}

template <class Predicate>
std::vector<cudaGraphNode_t> nodesWhere(const Graph& graph, const Predicate& wanted) {
  std::vector<cudaGraphNode_t> found;
  for (const auto& node : graph.nodes()) {
    if (wanted(*node)) found.push_back(node->handle());
  }
  return found;
}

// Edge data only ever relaxes an edge, so cocl keeps none.
void givePlainEdges(cudaGraphEdgeData* edges, const size_t* count) {
  if (edges != nullptr && count != nullptr) std::fill_n(edges, *count, cudaGraphEdgeData{});
}

}  // namespace

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return runtimeCall([&] {
    require(graph != nullptr && flags == 0);
    *graph = publish(std::make_shared<Graph>());
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  return runtimeCall([&] {
    require(clone != nullptr);
    *clone = publish(graphHandles().get(graph)->clone());
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return runtimeCall([&] { graphHandles().remove(graph); }, AtExit::Succeed);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return runtimeCall(
      [&] { giveList(nodesWhere(*graphHandles().get(graph), [](const Node&) { return true; }), nodes, count); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return runtimeCall([&] {
    giveList(nodesWhere(*graphHandles().get(graph), [](const Node& node) { return node.dependencies.empty(); }), nodes,
             count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, size_t* count) {
  return runtimeCall([&] {
    require((from == nullptr) == (to == nullptr));
    std::vector<cudaGraphNode_t> sources;
    std::vector<cudaGraphNode_t> targets;
    const auto owner = graphHandles().get(graph);
    for (const auto& node : owner->nodes()) {
      for (const Node* dependency : node->dependencies) sources.push_back(dependency->handle());
      targets.resize(sources.size(), node->handle());
    }
    size_t room = at(count);
    giveList(sources, from, &room);
    giveList(targets, to, count);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     size_t count) {
  return runtimeCall([&] {
    for (size_t index = 0; index < count; ++index)
      graphHandles().get(graph)->connect(spanOf(from, count)[index], spanOf(to, count)[index]);
  });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                        size_t count) {
  return runtimeCall([&] {
    for (size_t index = 0; index < count; ++index)
      graphHandles().get(graph)->disconnect(spanOf(from, count)[index], spanOf(to, count)[index]);
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return runtimeCall([&] {
    const auto doomed = nodeHandles().get(node);
    doomed->graph->remove(*doomed);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return runtimeCall([&] { at(type) = typeOf(nodeHandles().get(node)->command); });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  return runtimeCall([&] {
    const auto subject = nodeHandles().get(node);
    giveList(nodesWhere(*subject->graph,
                        [&](const Node& other) { return std::ranges::count(subject->dependencies, &other) != 0; }),
             nodes, count);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  return runtimeCall([&] {
    const auto subject = nodeHandles().get(node);
    giveList(nodesWhere(*subject->graph,
                        [&](const Node& other) { return std::ranges::count(other.dependencies, subject.get()) != 0; }),
             nodes, count);
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* found, cudaGraphNode_t original, cudaGraph_t clone) {
  return runtimeCall([&] {
    const auto clones =
        nodesWhere(*graphHandles().get(clone), [&](const Node& node) { return node.original == addressOf(original); });
    require(original != nullptr && !clones.empty());
    at(found) = clones.front();
  });
}

cudaError_t cudaGraphGetEdges_v2(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                                 cudaGraphEdgeData* edges, size_t* count) {
  givePlainEdges(edges, count);
  return cudaGraphGetEdges(graph, from, to, count);
}

cudaError_t cudaGraphNodeGetDependencies_v2(cudaGraphNode_t node, cudaGraphNode_t* dependencies,
                                            cudaGraphEdgeData* edges, size_t* count) {
  givePlainEdges(edges, count);
  return cudaGraphNodeGetDependencies(node, dependencies, count);
}

cudaError_t cudaGraphNodeGetDependentNodes_v2(cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
                                              size_t* count) {
  givePlainEdges(edges, count);
  return cudaGraphNodeGetDependentNodes(node, nodes, count);
}

cudaError_t cudaGraphAddDependencies_v2(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* /*edges*/, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, count);
}

cudaError_t cudaGraphRemoveDependencies_v2(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                           const cudaGraphEdgeData* /*edges*/, size_t count) {
  return cudaGraphRemoveDependencies(graph, from, to, count);
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned /*flags*/) {
  return runtimeCall([&] {
    const std::string picture = asDot(*graphHandles().get(graph));
    require((std::ofstream(&at(path)) << picture << std::flush).good(), cudaErrorOperatingSystem);
  });
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, void* pointer, cudaHostFn_t destroy, unsigned count,
                                 unsigned flags) {
  return runtimeCall([&] {
    require(object != nullptr && flags == cudaUserObjectNoDestructorSync);
    *object = createUserObject(destroy, pointer, count);
  });
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
  return runtimeCall([&] { retainUserObject(object, count); });
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) {
  return runtimeCall([&] { releaseUserObject(object, count); }, AtExit::Succeed);
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count, unsigned flags) {
  return runtimeCall([&] {
    require(flags <= cudaGraphUserObjectMove);
    const auto holder = graphHandles().get(graph);
    if (flags == cudaGraphUserObjectMove) return releaseUserObject(object, count, &holder->userObjects);
    holder->userObjects.add(object, count);
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count) {
  return runtimeCall([&] { graphHandles().get(graph)->userObjects.drop(object, count); }, AtExit::Succeed);
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
  return runtimeCall([&] { at(static_cast<uint64_t*>(value)) = graphMemoryAttribute(deviceAt(device), attribute); });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return runtimeCall([&] { trimHeaps(deviceAt(device)); });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
  return runtimeCall([&] {
    require(attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh);
    require(at(static_cast<uint64_t*>(value)) == 0);
    resetGraphMemoryPeak(deviceAt(device));
  });
}
