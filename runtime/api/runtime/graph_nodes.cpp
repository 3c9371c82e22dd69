// The runtime API: making, reading and changing the nodes of graphs.
#include "runtime/api/common_calls.h"
#include "runtime/api/graphs.h"
#include "runtime/api/launches.h"
#include "runtime/api/registry.h"
#include "runtime/api/symbol_copies.h"
#include "runtime/api/thread_state.h"
#include "runtime/graph/special_nodes.h"
#include "runtime/launch/launch.h"
#include "runtime/texture/array.h"

using namespace cocl::runtime;

namespace {

Command launchOf(const cudaKernelNodeParams& launch) {
  const Device& device = currentContext().device;
  return makeLaunch(device, registeredFunction(launch.func), launch.gridDim, launch.blockDim, launch.sharedMemBytes,
                    launch.kernelParams, launch.extra);
}

Command copyOf(const cudaMemcpy3DParms& parameters) {
  Copy copy = makeCopy(parameters);
  copy.parameters = parameters;
  return copy;
}

Command copyOf(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return makeCopy(addressOf(to), addressOf(from), bytes, kind);
}

// For a copy that was captured, or made from other parameters.
cudaMemcpy3DParms describe(const Copy& copy) {
  const auto isOnDevice = [](const Box& box) {
    const AllocationRef allocation = addressSpace().find(box.address);
    return allocation && allocation->kind != MemoryKind::Pinned;
  };
  const auto kind = static_cast<cudaMemcpyKind>(cudaMemcpyHostToDevice * isOnDevice(copy.to) +
                                                cudaMemcpyDeviceToHost * isOnDevice(copy.from));
  const auto [width, height, depth] = copy.extent;
  return {nullptr,
          {},
          pitchedPointerOf(copy.from, copy.extent),
          nullptr,
          {},
          pitchedPointerOf(copy.to, copy.extent),
          {width, height, depth},
          kind};
}

Command snapshotOf(cudaGraph_t graph) { return ExecutableGraph(*graphHandles().get(graph)).asCommand(); }

// For the kinds of node that are nothing but their command.
Command commandFrom(const cudaGraphNodeParams& parameters) {
  switch (parameters.type) {
    case cudaGraphNodeTypeKernel: {
      const cudaKernelNodeParamsV2& launch = parameters.kernel;
      return launchOf(
          {launch.func, launch.gridDim, launch.blockDim, launch.sharedMemBytes, launch.kernelParams, launch.extra});
    }
    case cudaGraphNodeTypeMemcpy: return copyOf(parameters.memcpy.copyParams);
    case cudaGraphNodeTypeMemset: return commandOf(std::bit_cast<cudaMemsetParams>(parameters.memset));
    case cudaGraphNodeTypeHost: return makeHostCall(parameters.host.fn, parameters.host.userData);
    case cudaGraphNodeTypeEmpty: return Action{};
    case cudaGraphNodeTypeWaitEvent: return AwaitEvent{eventHandles().get(parameters.eventWait.event)};
    case cudaGraphNodeTypeEventRecord: return RecordEvent{eventHandles().get(parameters.eventRecord.event)};
    case cudaGraphNodeTypeExtSemaphoreSignal:
    case cudaGraphNodeTypeExtSemaphoreWait: unsupported("an external semaphore");
    default: fail(cudaErrorInvalidValue);
  }
}

template <class Parameters>
void addAllocationNode(const Site& site, Parameters& parameters) {
  require(parameters.poolProps.location.type == cudaMemLocationTypeDevice);
  const Device& device = deviceAt(parameters.poolProps.location.id);
  Context& context = &device == &currentContext().device ? currentContext() : primaryContext(device);
  const Action allocation = makeAllocationNode(context, parameters.bytesize, site.owner(), site.after());
  site.add(allocation);
  parameters.dptr = pointerTo(allocation.memory);
}

void addChildNode(const Site& site, cudaGraph_t child) {
  at(site.node) = addChildGraph(site.owner(), site.after(), *graphHandles().get(child)).handle();
}

void addConditionalNode(const Site& site, cudaConditionalNodeParams& parameters) {
  Node& node = addConditional(site.owner(), site.after(), parameters.handle, parameters.type, parameters.size);
  for (const auto& body : node.bodies) node.bodyHandles.push_back(body->handle());
  parameters.phGraph_out = node.bodyHandles.data();
  *site.node = node.handle();
}

}  // namespace

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                   size_t count, const cudaKernelNodeParams* launch) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(launchOf(at(launch))); });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
  return runtimeCall([&] { replaceCommand(node, launchOf(at(launch))); });
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
  return runtimeCall([&] { replaceCommand(executable, node, launchOf(at(launch))); });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* launch) {
  return runtimeCall([&] {
    const auto kept = commandAt<Launch>(node);
    at(launch) = {const_cast<void*>(stubOf(kept->function)), kept->grid,         kept->block,
                  static_cast<unsigned>(kept->sharedBytes),  parametersOf(node), nullptr};
  });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            const cudaLaunchAttributeValue* value) {
  return runtimeCall([&] {
    const auto launch = commandAt<Launch>(node);
    const std::array given{cudaLaunchAttribute{attribute, {}, at(value)}};
    const LaunchAttributes asked = readLaunchAttributes(given);
    require(asked.events.empty());
    if (asked.isCooperative) checkCooperative(currentContext(), *launch);
    if (attribute == cudaLaunchAttributeCooperative) launch->isCooperative = asked.isCooperative;
    nodeHandles().get(node)->hints[attribute] = *value;
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            cudaLaunchAttributeValue* value) {
  return runtimeCall([&] {
    const auto launch = commandAt<Launch>(node);
    require(attribute <= cudaLaunchAttributePreferredSharedMemoryCarveout);
    at(value) = nodeHandles().get(node)->hints[attribute];
    if (attribute == cudaLaunchAttributeCooperative) value->cooperative = launch->isCooperative;
  });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return runtimeCall([&] {
    commandAt<Launch>(to)->isCooperative = commandAt<Launch>(from)->isCooperative;
    nodeHandles().get(to)->hints = nodeHandles().get(from)->hints;
  });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                   size_t count, const cudaMemcpy3DParms* copy) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(copyOf(at(copy))); });
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* copy) {
  return runtimeCall([&] { replaceCommand(node, copyOf(at(copy))); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* copy) {
  return runtimeCall([&] { replaceCommand(executable, node, copyOf(at(copy))); });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                     size_t count, void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(copyOf(to, from, bytes, kind)); });
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from, size_t bytes,
                                           cudaMemcpyKind kind) {
  return runtimeCall([&] { replaceCommand(node, copyOf(to, from, bytes, kind)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
                                               const void* from, size_t bytes, cudaMemcpyKind kind) {
  return runtimeCall([&] { replaceCommand(executable, node, copyOf(to, from, bytes, kind)); });
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                           const cudaGraphNode_t* dependencies, size_t count, const void* symbol,
                                           const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(toSymbol(symbol, from, bytes, offset, kind)); });
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void* symbol, const void* from,
                                                 size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return runtimeCall([&] { replaceCommand(node, toSymbol(symbol, from, bytes, offset, kind)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                     const void* symbol, const void* from, size_t bytes, size_t offset,
                                                     cudaMemcpyKind kind) {
  return runtimeCall([&] { replaceCommand(executable, node, toSymbol(symbol, from, bytes, offset, kind)); });
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                             const cudaGraphNode_t* dependencies, size_t count, void* to,
                                             const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(fromSymbol(to, symbol, bytes, offset, kind)); });
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* to, const void* symbol, size_t bytes,
                                                   size_t offset, cudaMemcpyKind kind) {
  return runtimeCall([&] { replaceCommand(node, fromSymbol(to, symbol, bytes, offset, kind)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
                                                       const void* symbol, size_t bytes, size_t offset,
                                                       cudaMemcpyKind kind) {
  return runtimeCall([&] { replaceCommand(executable, node, fromSymbol(to, symbol, bytes, offset, kind)); });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* parameters) {
  return runtimeCall([&] {
    const auto copy = commandAt<Copy>(node);
    const auto* given = std::any_cast<cudaMemcpy3DParms>(&copy->parameters);
    at(parameters) = given != nullptr ? *given : describe(*copy);
  });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                   size_t count, const cudaMemsetParams* fill) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(commandOf(at(fill))); });
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* fill) {
  return runtimeCall([&] { replaceCommand(node, commandOf(at(fill))); });
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemsetParams* fill) {
  return runtimeCall([&] { replaceCommand(executable, node, commandOf(at(fill))); });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* parameters) {
  return runtimeCall([&] {
    const auto fill = commandAt<Fill>(node);
    at(parameters) = {
        pointerTo(fill->to.address),           fill->to.rowPitch,  fill->value, static_cast<unsigned>(fill->valueBytes),
        fill->extent.width / fill->valueBytes, fill->extent.height};
  });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                 size_t count, const cudaHostNodeParams* call) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(makeHostCall(at(call).fn, at(call).userData)); });
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* call) {
  return runtimeCall([&] { replaceCommand(node, makeHostCall(at(call).fn, at(call).userData)); });
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const cudaHostNodeParams* call) {
  return runtimeCall([&] { replaceCommand(executable, node, makeHostCall(at(call).fn, at(call).userData)); });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* parameters) {
  return runtimeCall([&] {
    const auto call = commandAt<HostCall>(node);
    at(parameters) = {call->function, call->userData};
  });
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                        size_t count, cudaEvent_t event) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(RecordEvent{eventHandles().get(event)}); });
}

cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return runtimeCall([&] { replaceCommand(node, RecordEvent{eventHandles().get(event)}); });
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node, cudaEvent_t event) {
  return runtimeCall([&] { replaceCommand(executable, node, RecordEvent{eventHandles().get(event)}); });
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return runtimeCall(
      [&] { at(event) = static_cast<cudaEvent_t>(pointerTo(commandAt<RecordEvent>(node)->event->serial)); });
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                      size_t count, cudaEvent_t event) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(AwaitEvent{eventHandles().get(event)}); });
}

cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return runtimeCall([&] { replaceCommand(node, AwaitEvent{eventHandles().get(event)}); });
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node, cudaEvent_t event) {
  return runtimeCall([&] { replaceCommand(executable, node, AwaitEvent{eventHandles().get(event)}); });
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return runtimeCall(
      [&] { at(event) = static_cast<cudaEvent_t>(pointerTo(commandAt<AwaitEvent>(node)->event->serial)); });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                  size_t count) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(Action{}); });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                       size_t count, cudaGraph_t child) {
  return runtimeCall([&] { addChildNode({node, graph, dependencies, count}, child); });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* graph) {
  return runtimeCall([&] {
    actionAt(node, cudaGraphNodeTypeGraph);
    const auto parent = nodeHandles().get(node);
    if (parent->bodies.empty()) unsupported("looking into a captured launch of a graph");
    at(graph) = publish(parent->bodies.front());
  });
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, cudaGraph_t child) {
  return runtimeCall([&] { replaceCommand(executable, node, snapshotOf(child)); });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                     size_t count, cudaMemAllocNodeParams* allocation) {
  return runtimeCall([&] { addAllocationNode({node, graph, dependencies, count}, at(allocation)); });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                    size_t count, void* pointer) {
  return runtimeCall([&] { Site{node, graph, dependencies, count}.add(makeFreeNode(addressOf(pointer))); });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, cudaMemAllocNodeParams* parameters) {
  return runtimeCall([&] {
    at(parameters) = std::any_cast<cudaMemAllocNodeParams>(actionAt(node, cudaGraphNodeTypeMemAlloc)->parameters);
  });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void* pointer) {
  return runtimeCall(
      [&] { at(static_cast<void**>(pointer)) = pointerTo(actionAt(node, cudaGraphNodeTypeMemFree)->memory); });
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* handle, cudaGraph_t graph, unsigned initial,
                                             unsigned flags) {
  return runtimeCall(
      [&] { at(handle) = createCondition(currentContext(), *graphHandles().get(graph), initial, flags); });
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                             size_t count, cudaGraphNodeParams* parameters) {
  return runtimeCall([&] {
    const Site site{node, graph, dependencies, count};
    switch (at(parameters).type) {
      case cudaGraphNodeTypeMemAlloc: return addAllocationNode(site, parameters->alloc);
      case cudaGraphNodeTypeMemFree: return site.add(makeFreeNode(addressOf(parameters->free.dptr)));
      case cudaGraphNodeTypeConditional: return addConditionalNode(site, parameters->conditional);
      case cudaGraphNodeTypeGraph: return addChildNode(site, parameters->graph.graph);
      default: return site.add(commandFrom(*parameters));
    }
  });
}

cudaError_t cudaGraphAddNode_v2(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                const cudaGraphEdgeData* /*edges*/, size_t count, cudaGraphNodeParams* parameters) {
  return cudaGraphAddNode(node, graph, dependencies, count, parameters);
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* parameters) {
  return runtimeCall([&] {
    if (at(parameters).type != cudaGraphNodeTypeGraph) return replaceCommand(node, commandFrom(*parameters));
    actionAt(node, cudaGraphNodeTypeGraph);
    setChildGraph(*nodeHandles().get(node), graphHandles().get(parameters->graph.graph)->clone());
  });
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                       cudaGraphNodeParams* parameters) {
  return runtimeCall([&] {
    const bool isChild = at(parameters).type == cudaGraphNodeTypeGraph;
    replaceCommand(executable, node, isChild ? snapshotOf(parameters->graph.graph) : commandFrom(*parameters));
  });
}
