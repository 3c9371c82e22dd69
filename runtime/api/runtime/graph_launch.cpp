// The runtime API: executable graphs.
#include "runtime/api/common_calls.h"
#include "runtime/api/graphs.h"
#include "runtime/api/texture_references.h"

using namespace cocl::runtime;

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return runtimeCall([&] {
    require(executable != nullptr && flags < 2 * cudaGraphInstantiateFlagUseNodePriority);
    if ((flags & cudaGraphInstantiateFlagDeviceLaunch) != 0) unsupported("launching a graph from a kernel");
    *executable = executables().add(std::make_shared<Executable>(*graphHandles().get(graph), flags));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* parameters) {
  return runtimeCall([&] {
    const cudaError_t status = cudaGraphInstantiate(executable, graph, at(parameters).flags);
    parameters->errNode_out = nullptr;
    parameters->result_out = status == cudaSuccess ? cudaGraphInstantiateSuccess : cudaGraphInstantiateError;
    return status;
  });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long* flags) {
  return runtimeCall(
      [&] { at(flags) = executables().get(executable)->flags & ~uint64_t{cudaGraphInstantiateFlagUpload}; });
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
  return runtimeCall([&] { executables().remove(executable)->keepUserObjectsForLaunches(); }, AtExit::Succeed);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* result) {
  return runtimeCall([&] {
    require(result != nullptr);
    const auto subject = executables().get(executable);
    subject->keepUserObjectsForLaunches();
    *result = subject->update(*graphHandles().get(graph));
    require(result->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned enabled) {
  return runtimeCall([&] { executables().get(executable)->enable(node, enabled != 0); });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned* enabled) {
  return runtimeCall([&] { at(enabled) = executables().get(executable)->stepOf(node).enabled; });
}
