// The runtime API: stream capture and graphs.
#include <algorithm>

#include "runtime/api/common_calls.h"
#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/registry.h"
#include "runtime/api/texture_references.h"
#include "runtime/api/thread_state.h"
#include "runtime/graph/capture.h"
#include "runtime/graph/special_nodes.h"
#include "runtime/launch/launch.h"
#include "runtime/support/immortal.h"
#include "runtime/texture/array.h"

using namespace cocl::runtime;

namespace {

// What a cudaGraphExec_t names. Its launches never overlap, whatever their streams.
class Executable : public ExecutableGraph {
 public:
  using ExecutableGraph::ExecutableGraph;

  void launch(Stream& stream) {
    const std::lock_guard lock(mutex_);
    if (lastEnd_.stream.lock().get() != &stream) stream.await(lastEnd_);
    run(stream);
    lastEnd_ = stream.mark();
  }

 private:
  std::mutex mutex_;
  Mark lastEnd_;
};

using ExecutableHandles = HandleTable<Executable, cudaErrorInvalidValue>;
ExecutableHandles& executables() { return immortal<ExecutableHandles>(); }

Command commandOf(const cudaKernelNodeParams& launch) {
  const Device& device = currentContext().device;
  return makeLaunch(device, registeredFunction(launch.func), launch.gridDim, launch.blockDim, launch.sharedMemBytes,
                    launch.kernelParams, launch.extra);
}

Command commandOf(const cudaMemsetParams& fill) {
  return makeFill({addressOf(fill.dst), fill.pitch}, {multiplyAdd(fill.width, fill.elementSize), fill.height},
                  fill.value, fill.elementSize);
}

Command commandOf(const cudaMemcpy3DParms& copy) { return makeCopy(copy); }
Command commandOf(const cudaHostNodeParams& call) { return makeHostCall(call.fn, call.userData); }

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

void addAllocationNode(const Site& site, cudaMemAllocNodeParams& parameters) {
  require(parameters.poolProps.location.type == cudaMemLocationTypeDevice);
  const Device& device = deviceAt(parameters.poolProps.location.id);
  Context& context = &device == &currentContext().device ? currentContext() : primaryContext(device);
  const Action allocation = makeAllocationNode(context, parameters.bytesize, site.owner(), site.after());
  site.add(allocation);
  parameters.dptr = pointerTo(allocation.memory);
}

void addConditionalNode(const Site& site, cudaConditionalNodeParams& parameters) {
  Node& node = addConditional(site.owner(), site.after(), parameters.handle, parameters.type, parameters.size);
  for (const auto& body : node.bodies) node.bodyHandles.push_back(body->handle());
  parameters.phGraph_out = node.bodyHandles.data();
  *site.node = node.handle();
}

void replace(cudaGraphNode_t handle, Command command) {
  const auto node = nodeHandles().get(handle);
  require(typeOf(node->command) == typeOf(command));
  node->command = std::move(command);
}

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

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return runtimeCall([&] { beginCapture(*streamOf(stream), nullptr, {}, mode); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                          const cudaGraphEdgeData* /*edges*/, size_t count,
                                          cudaStreamCaptureMode mode) {
  return runtimeCall(
      [&] { beginCapture(*streamOf(stream), graphHandles().get(graph), spanOf(dependencies, count), mode); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return runtimeCall([&] {
    setIfWanted(graph, nullptr);
    setIfWanted(graph, endCapture(*streamOf(stream)));
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return runtimeCall([&] { at(status) = captureInfoOf(*streamOf(stream)).status; });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                                     cudaGraph_t* graph, const cudaGraphNode_t** dependencies, size_t* count) {
  return runtimeCall([&] {
    const CaptureInfo info = captureInfoOf(*streamOf(stream));
    at(status) = info.status;
    setIfWanted(id, info.id);
    setIfWanted(graph, info.graph);
    setIfWanted(dependencies, info.dependencies.data());
    setIfWanted(count, info.dependencies.size());
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* dependencies, size_t count,
                                                unsigned flags) {
  return runtimeCall([&] {
    require(flags <= cudaStreamSetCaptureDependencies);
    changeCaptureDependencies(*streamOf(stream), spanOf(dependencies, count),
                              flags == cudaStreamSetCaptureDependencies);
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return runtimeCall([&] { std::swap(at(mode), thisThread().captureMode); });
}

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

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                   size_t count, const cudaKernelNodeParams* launch) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(commandOf(at(launch))); });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                   size_t count, const cudaMemcpy3DParms* copy) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(commandOf(at(copy))); });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                     size_t count, void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return runtimeCall(
      [&] { Site{node, graph, dependencies, count}.add(makeCopy(addressOf(to), addressOf(from), bytes, kind)); });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                   size_t count, const cudaMemsetParams* fill) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(commandOf(at(fill))); });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                 size_t count, const cudaHostNodeParams* call) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(commandOf(at(call))); });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                       size_t count, cudaGraph_t child) {
  return runtimeCall([&] {
    const Site site{node, graph, dependencies, count};
    at(node) = addChildGraph(site.owner(), site.after(), *graphHandles().get(child)).handle();
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                  size_t count) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(Action{}); });
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                        size_t count, cudaEvent_t event) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(RecordEvent{eventHandles().get(event)}); });
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                      size_t count, cudaEvent_t event) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(AwaitEvent{eventHandles().get(event)}); });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                     size_t count, cudaMemAllocNodeParams* allocation) {
  return runtimeCall([&] { addAllocationNode({node, graph, dependencies, count}, at(allocation)); });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                    size_t count, void* pointer) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(makeFreeNode(addressOf(pointer))); });
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                             size_t count, cudaGraphNodeParams* parameters) {
  return runtimeCall([&] {
    const Site site{node, graph, dependencies, count};
    switch (at(parameters).type) {
      case cudaGraphNodeTypeKernel: {
        const cudaKernelNodeParamsV2& launch = parameters->kernel;
        return site.add(commandOf(cudaKernelNodeParams{launch.func, launch.gridDim, launch.blockDim,
                                                       launch.sharedMemBytes, launch.kernelParams, launch.extra}));
      }
      case cudaGraphNodeTypeMemcpy: return site.add(commandOf(parameters->memcpy.copyParams));
      case cudaGraphNodeTypeMemset: return site.add(commandOf(parameters->memset));
      case cudaGraphNodeTypeHost: return site.add(commandOf(parameters->host));
      case cudaGraphNodeTypeEmpty: return site.add(Action{});
      case cudaGraphNodeTypeWaitEvent: return site.add(AwaitEvent{eventHandles().get(parameters->eventWait.event)});
      case cudaGraphNodeTypeEventRecord:
        return site.add(RecordEvent{eventHandles().get(parameters->eventRecord.event)});
      case cudaGraphNodeTypeMemAlloc: return addAllocationNode(site, parameters->alloc);
      case cudaGraphNodeTypeMemFree: return site.add(makeFreeNode(addressOf(parameters->free.dptr)));
      case cudaGraphNodeTypeConditional: return addConditionalNode(site, parameters->conditional);
      case cudaGraphNodeTypeGraph:
        at(node) = addChildGraph(site.owner(), site.after(), *graphHandles().get(parameters->graph.graph)).handle();
        return;
      default: unsupported(text("a graph node of type ", static_cast<int>(parameters->type)));
    }
  });
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* handle, cudaGraph_t graph, unsigned initial,
                                             unsigned flags) {
  return runtimeCall(
      [&] { at(handle) = createCondition(currentContext(), *graphHandles().get(graph), initial, flags); });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* launch) {
  return runtimeCall([&] {
    const auto subject = nodeHandles().get(node);
    Launch& kept = at(std::get_if<Launch>(&subject->command));
    subject->parameterAddresses.clear();
    for (const auto& parameter : kept.function->kernel.parameters)
      subject->parameterAddresses.push_back(kept.parameters.data() + parameter.offset);
    at(launch) = {
        const_cast<void*>(stubOf(*kept.function)), kept.grid, kept.block, static_cast<unsigned>(kept.sharedBytes),
        subject->parameterAddresses.data(),        nullptr};
  });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
  return runtimeCall([&] { replace(node, commandOf(at(launch))); });
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* copy) {
  return runtimeCall([&] { replace(node, commandOf(at(copy))); });
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* fill) {
  return runtimeCall([&] { replace(node, commandOf(at(fill))); });
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* call) {
  return runtimeCall([&] { replace(node, commandOf(at(call))); });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return runtimeCall([&] {
    require(executable != nullptr && flags < 2 * cudaGraphInstantiateFlagUseNodePriority);
    if ((flags & cudaGraphInstantiateFlagDeviceLaunch) != 0) unsupported("launching a graph from a kernel");
    *executable = executables().add(std::make_shared<Executable>(*graphHandles().get(graph)));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  return runtimeCall([&] {
    executables().get(executable);
    streamOf(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return runtimeCall([&] {
    const auto target = streamOf(stream);
    const auto graph = executables().get(executable);
    if (target->isCapturing()) {
      target->submit(graph->asCommand());
    } else {
      attemptLaunch(target->context, [&] {
        refreshTextureReferences();
        graph->launch(*target);
      });
      target->limitBacklog();
    }
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return runtimeCall([&] { executables().remove(executable); }, AtExit::Succeed);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* result) {
  return runtimeCall([&] {
    require(result != nullptr);
    *result = executables().get(executable)->update(*graphHandles().get(graph));
    require(result->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
  });
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
  return runtimeCall([&] { executables().get(executable)->replace(node, commandOf(at(launch))); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* copy) {
  return runtimeCall([&] { executables().get(executable)->replace(node, commandOf(at(copy))); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
                                               const void* from, size_t bytes, cudaMemcpyKind kind) {
  return runtimeCall(
      [&] { executables().get(executable)->replace(node, makeCopy(addressOf(to), addressOf(from), bytes, kind)); });
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemsetParams* fill) {
  return runtimeCall([&] { executables().get(executable)->replace(node, commandOf(at(fill))); });
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const cudaHostNodeParams* call) {
  return runtimeCall([&] { executables().get(executable)->replace(node, commandOf(at(call))); });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned enabled) {
  return runtimeCall([&] { executables().get(executable)->stepOf(node).enabled = enabled != 0; });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned* enabled) {
  return runtimeCall([&] { at(enabled) = executables().get(executable)->stepOf(node).enabled; });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
  return runtimeCall([&] { at(static_cast<uint64_t*>(value)) = graphMemoryAttribute(deviceAt(device), attribute); });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return runtimeCall([&] { trimHeaps(deviceAt(device)); });
}
