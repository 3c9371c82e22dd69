// The driver API: the graph calls whose parameters differ from those of the runtime API.
#include <bit>

#include "runtime/api/driver/copy.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/graphs.h"
#include "runtime/api/modules.h"
#include "runtime/api/thread_state.h"
#include "runtime/graph/special_nodes.h"
#include "runtime/launch/launch.h"
#include "runtime/stream/memory_operations.h"

using namespace cocl::runtime;

namespace {

template <class Parameters>
Command launchOf(const Parameters& launch) {
  CUfunction function = launch.func;
  const auto loaded = functionHandles().find(function);
  const Context* context = loaded ? &loaded->context : nullptr;
  if constexpr (requires { launch.kern; }) {
    if (function == nullptr) function = reinterpret_cast<CUfunction>(launch.kern);
    if (context == nullptr && launch.ctx != nullptr) context = &contextAt(launch.ctx);
  }
  return makeLaunch((context != nullptr ? *context : currentContext()).device, functionOf(function),
                    {launch.gridDimX, launch.gridDimY, launch.gridDimZ},
                    {launch.blockDimX, launch.blockDimY, launch.blockDimZ}, launch.sharedMemBytes, launch.kernelParams,
                    launch.extra);
}

template <class Parameters>
void describeLaunch(CUgraphNode node, Parameters& described) {
  const auto launch = commandAt<Launch>(node);
  described = {};
  described.func = functionHandleOf(currentContext(), launch->function);
  std::tie(described.gridDimX, described.gridDimY, described.gridDimZ) =
      std::tie(launch->grid.x, launch->grid.y, launch->grid.z);
  std::tie(described.blockDimX, described.blockDimY, described.blockDimZ) =
      std::tie(launch->block.x, launch->block.y, launch->block.z);
  described.sharedMemBytes = launch->sharedBytes;
  described.kernelParams = parametersOf(node);
  if constexpr (requires { described.kern; }) {
    described.kern = kernelHandleOf(launch->function);
    described.ctx = handleOf(&currentContext());
  }
}

Command copyNodeOf(const CUDA_MEMCPY3D& parameters) {
  Copy copy = copyOf(parameters);
  copy.parameters = parameters;
  return copy;
}

// For a copy that was captured, or made from other parameters.
CUDA_MEMCPY3D describe(const Copy& copy) {
  const cudaPitchedPtr from = pitchedPointerOf(copy.from, copy.extent);
  const cudaPitchedPtr to = pitchedPointerOf(copy.to, copy.extent);
  CUDA_MEMCPY3D described{};
  described.srcMemoryType = described.dstMemoryType = CU_MEMORYTYPE_UNIFIED;
  described.srcDevice = copy.from.address;
  described.srcPitch = from.pitch;
  described.srcHeight = from.ysize;
  described.dstDevice = copy.to.address;
  described.dstPitch = to.pitch;
  described.dstHeight = to.ysize;
  described.WidthInBytes = copy.extent.width;
  described.Height = copy.extent.height;
  described.Depth = copy.extent.depth;
  return described;
}

Command fillOf(const CUDA_MEMSET_NODE_PARAMS& fill) { return commandOf(std::bit_cast<cudaMemsetParams>(fill)); }

template <class Parameters>
Command operationsOf(const Parameters& batch) {
  require(batch.flags == 0);
  return makeMemoryOperations(spanOf(batch.paramArray, batch.count));
}

// Uses a node's parameters. For a kind whose layout is the runtime API's, `forward` gets them in that type.
template <class Use, class Forward>
CUresult withCommand(CUgraphNodeParams* parameters, const Use& use, const Forward& forward,
                     const char* name = __builtin_FUNCTION()) {
  const auto call = [&] {
    switch (at(parameters).type) {
      case CU_GRAPH_NODE_TYPE_KERNEL: use(launchOf(parameters->kernel)); return cudaSuccess;
      case CU_GRAPH_NODE_TYPE_MEMCPY: use(copyNodeOf(parameters->memcpy.copyParams)); return cudaSuccess;
      case CU_GRAPH_NODE_TYPE_BATCH_MEM_OP: use(operationsOf(parameters->memOp)); return cudaSuccess;
      default: return forward(reinterpret_cast<cudaGraphNodeParams*>(parameters));
    }
  };
  static_assert(sizeof(CUgraphNodeParams) == sizeof(cudaGraphNodeParams));
  return driverCall(call, Needs::Initialization, AtExit::Fail, name);
}

}  // namespace

CUresult cuGraphAddKernelNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                              const CUDA_KERNEL_NODE_PARAMS* parameters) {
  return driverCall([&] { Site{node, graph, dependencies, count}.add(launchOf(at(parameters))); },
                    Needs::Initialization);
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS* parameters) {
  return driverCall([&] { replaceCommand(node, launchOf(at(parameters))); }, Needs::Initialization);
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS* parameters) {
  return driverCall([&] { replaceCommand(executable, node, launchOf(at(parameters))); }, Needs::Initialization);
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS* parameters) {
  return driverCall([&] { describeLaunch(node, at(parameters)); });
}

CUresult cuGraphAddKernelNode_v1(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                                 const CUDA_KERNEL_NODE_PARAMS_v1* parameters) {
  return driverCall([&] { Site{node, graph, dependencies, count}.add(launchOf(at(parameters))); },
                    Needs::Initialization);
}

CUresult cuGraphKernelNodeSetParams_v1(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1* parameters) {
  return driverCall([&] { replaceCommand(node, launchOf(at(parameters))); }, Needs::Initialization);
}

CUresult cuGraphExecKernelNodeSetParams_v1(CUgraphExec executable, CUgraphNode node,
                                           const CUDA_KERNEL_NODE_PARAMS_v1* parameters) {
  return driverCall([&] { replaceCommand(executable, node, launchOf(at(parameters))); }, Needs::Initialization);
}

CUresult cuGraphKernelNodeGetParams_v1(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS_v1* parameters) {
  return driverCall([&] { describeLaunch(node, at(parameters)); });
}

CUresult cuGraphAddMemcpyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                              const CUDA_MEMCPY3D* copy, CUcontext /*context*/) {
  return driverCall([&] { Site{node, graph, dependencies, count}.add(copyNodeOf(at(copy))); }, Needs::Initialization);
}

CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D* parameters) {
  return driverCall([&] { replaceCommand(node, copyNodeOf(at(parameters))); }, Needs::Initialization);
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMCPY3D* copy,
                                        CUcontext /*context*/) {
  return driverCall([&] { replaceCommand(executable, node, copyNodeOf(at(copy))); }, Needs::Initialization);
}

CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D* parameters) {
  return driverCall(
      [&] {
        const auto copy = commandAt<Copy>(node);
        const auto* given = std::any_cast<CUDA_MEMCPY3D>(&copy->parameters);
        at(parameters) = given != nullptr ? *given : describe(*copy);
      },
      Needs::Initialization);
}

CUresult cuGraphAddMemsetNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                              const CUDA_MEMSET_NODE_PARAMS* fill, CUcontext /*context*/) {
  return driverCall([&] { Site{node, graph, dependencies, count}.add(fillOf(at(fill))); }, Needs::Initialization);
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS* fill,
                                        CUcontext /*context*/) {
  return driverCall([&] { replaceCommand(executable, node, fillOf(at(fill))); }, Needs::Initialization);
}

CUresult cuGraphAddBatchMemOpNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                                  const CUDA_BATCH_MEM_OP_NODE_PARAMS* parameters) {
  return driverCall([&] { Site{node, graph, dependencies, count}.add(operationsOf(at(parameters))); },
                    Needs::Initialization);
}

CUresult cuGraphBatchMemOpNodeSetParams(CUgraphNode node, const CUDA_BATCH_MEM_OP_NODE_PARAMS* parameters) {
  return driverCall([&] { replaceCommand(node, operationsOf(at(parameters))); }, Needs::Initialization);
}

CUresult cuGraphExecBatchMemOpNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                            const CUDA_BATCH_MEM_OP_NODE_PARAMS* parameters) {
  return driverCall([&] { replaceCommand(executable, node, operationsOf(at(parameters))); }, Needs::Initialization);
}

CUresult cuGraphBatchMemOpNodeGetParams(CUgraphNode node, CUDA_BATCH_MEM_OP_NODE_PARAMS* parameters) {
  return driverCall([&] {
    const auto action = actionAt(node, kMemoryOperationsNode);
    auto& operations = std::any_cast<MemoryOperations&>(action->parameters);
    at(parameters) = {handleOf(&currentContext()), static_cast<unsigned>(operations.size()), operations.data(), 0};
  });
}

CUresult cuGraphAddNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                        CUgraphNodeParams* parameters) {
  return withCommand(
      parameters, [&](Command command) { Site{node, graph, dependencies, count}.add(std::move(command)); },
      [&](cudaGraphNodeParams* twin) { return cudaGraphAddNode(node, graph, dependencies, count, twin); });
}

CUresult cuGraphAddNode_v2(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies,
                           const CUgraphEdgeData* /*edges*/, size_t count, CUgraphNodeParams* parameters) {
  return cuGraphAddNode(node, graph, dependencies, count, parameters);
}

CUresult cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams* parameters) {
  return withCommand(
      parameters, [&](Command command) { replaceCommand(node, std::move(command)); },
      [&](cudaGraphNodeParams* twin) { return cudaGraphNodeSetParams(node, twin); });
}

CUresult cuGraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraphNodeParams* parameters) {
  return withCommand(
      parameters, [&](Command command) { replaceCommand(executable, node, std::move(command)); },
      [&](cudaGraphNodeParams* twin) { return cudaGraphExecNodeSetParams(executable, node, twin); });
}

CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle* handle, CUgraph graph, CUcontext context,
                                        unsigned initial, unsigned flags) {
  return driverCall(
      [&] { at(handle) = createCondition(contextAt(context), *graphHandles().get(graph), initial, flags); },
      Needs::Initialization);
}

CUresult cuGraphInstantiate_v2(CUgraphExec* executable, CUgraph graph, CUgraphNode* errorNode, char* log,
                               size_t logBytes) {
  setIfWanted(errorNode, nullptr);
  if (logBytes > 0) setIfWanted(log, '\0');
  return cuGraphInstantiateWithFlags(executable, graph, 0);
}

CUresult cuGraphExecUpdate_v1(CUgraphExec executable, CUgraph graph, CUgraphNode* errorNode,
                              CUgraphExecUpdateResult* result) {
  CUgraphExecUpdateResultInfo outcome{CU_GRAPH_EXEC_UPDATE_ERROR, nullptr, nullptr};
  const CUresult status = cuGraphExecUpdate(executable, graph, &outcome);
  setIfWanted(errorNode, outcome.errorNode);
  setIfWanted(result, outcome.result);
  return status;
}
