// The runtime API's functions whose parameters CUDA 13 changed. runtime/exports.map must list each.
#include <cuda_runtime_api.h>

#include "runtime/libraries/cudart13/versions.h"

#undef cudaStreamGetCaptureInfo

namespace {

// CUDA 13 widened the union and put flags after it.
struct ResourceDescription {
  cudaResourceDesc asIn12;
  char restOfUnion[128 - sizeof(cudaResourceDesc::res)];
  unsigned flags;
};

cudaResourceDesc* cleared(ResourceDescription* resource) {
  if (resource == nullptr) return nullptr;
  *resource = {};
  return &resource->asIn12;
}

}  // namespace

// In CUDA 13 the plain name means what was a later version in CUDA 12.
// NOLINTBEGIN(bugprone-macro-parentheses): both lists come in their parentheses.
#define LATER_VERSION(name, later, parameters, arguments) \
  extern "C" cudaError_t later parameters;                \
  CUDA_13_FUNCTION(name) parameters { return later arguments; }
// NOLINTEND(bugprone-macro-parentheses)

LATER_VERSION(cudaGraphAddDependencies, cudaGraphAddDependencies_v2,
              (cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
               const cudaGraphEdgeData* edges, size_t count),
              (graph, from, to, edges, count))
LATER_VERSION(cudaGraphRemoveDependencies, cudaGraphRemoveDependencies_v2,
              (cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
               const cudaGraphEdgeData* edges, size_t count),
              (graph, from, to, edges, count))
LATER_VERSION(cudaGraphAddNode, cudaGraphAddNode_v2,
              (cudaGraphNode_t * node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
               const cudaGraphEdgeData* edges, size_t count, cudaGraphNodeParams* settings),
              (node, graph, dependencies, edges, count, settings))
LATER_VERSION(cudaGraphGetEdges, cudaGraphGetEdges_v2,
              (cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, cudaGraphEdgeData* edges, size_t* count),
              (graph, from, to, edges, count))
LATER_VERSION(cudaGraphNodeGetDependencies, cudaGraphNodeGetDependencies_v2,
              (cudaGraphNode_t node, cudaGraphNode_t* dependencies, cudaGraphEdgeData* edges, size_t* count),
              (node, dependencies, edges, count))
LATER_VERSION(cudaGraphNodeGetDependentNodes, cudaGraphNodeGetDependentNodes_v2,
              (cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges, size_t* count),
              (node, nodes, edges, count))
LATER_VERSION(cudaMemAdvise, cudaMemAdvise_v2,
              (const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location),
              (pointer, bytes, advice, location))

// The functions that also have a symbol for the thread's own default stream.
#define FUNCTIONS_WITH_A_STREAM(suffix)                                                                               \
  LATER_VERSION(cudaMemPrefetchAsync##suffix, cudaMemPrefetchAsync_v2##suffix,                                        \
                (const void* pointer, size_t bytes, cudaMemLocation location, unsigned flags, cudaStream_t stream),   \
                (pointer, bytes, location, flags, stream))                                                            \
  LATER_VERSION(cudaStreamGetCaptureInfo##suffix, cudaStreamGetCaptureInfo_v3##suffix,                                \
                (cudaStream_t stream, cudaStreamCaptureStatus * status, unsigned long long* id, cudaGraph_t* graph,   \
                 const cudaGraphNode_t** dependencies, const cudaGraphEdgeData** edges, size_t* count),               \
                (stream, status, id, graph, dependencies, edges, count))                                              \
  LATER_VERSION(cudaStreamUpdateCaptureDependencies##suffix, cudaStreamUpdateCaptureDependencies_v2##suffix,          \
                (cudaStream_t stream, cudaGraphNode_t * dependencies, const cudaGraphEdgeData* edges, size_t count,   \
                 unsigned flags),                                                                                     \
                (stream, dependencies, edges, count, flags))                                                          \
                                                                                                                      \
  CUDA_13_FUNCTION(cudaMemcpyBatchAsync##suffix)(void** to, void** from, size_t* sizes, size_t count,                 \
                                                 cudaMemcpyAttributes* attributes, size_t* firstCopies,               \
                                                 size_t attributeCount, cudaStream_t stream) {                        \
    size_t failed = 0;                                                                                                \
    return IN_CUDA_12(cudaMemcpyBatchAsync##suffix, cudaMemcpyBatchAsync)(                                            \
        to, from, sizes, count, attributes, firstCopies, attributeCount, &failed, stream);                            \
  }                                                                                                                   \
                                                                                                                      \
  CUDA_13_FUNCTION(cudaMemcpy3DBatchAsync##suffix)(size_t count, cudaMemcpy3DBatchOp* copies,                         \
                                                   unsigned long long flags, cudaStream_t stream) {                   \
    size_t failed = 0;                                                                                                \
    return IN_CUDA_12(cudaMemcpy3DBatchAsync##suffix, cudaMemcpy3DBatchAsync)(count, copies, &failed, flags, stream); \
  }                                                                                                                   \
                                                                                                                      \
  /* The caller expects CUDA 13's version of the driver's function, which cocl's driver of 12.8 refuses. */           \
  extern "C" decltype(cudaGetDriverEntryPointByVersion) cudaGetDriverEntryPointByVersion##suffix;                     \
  CUDA_13_FUNCTION(cudaGetDriverEntryPoint##suffix)(const char* symbol, void** function, unsigned long long flags,    \
                                                    cudaDriverEntryPointQueryResult* result) {                        \
    return cudaGetDriverEntryPointByVersion##suffix(symbol, function, 13000, flags, result);                          \
  }

FUNCTIONS_WITH_A_STREAM()
FUNCTIONS_WITH_A_STREAM(_ptsz)

CUDA_13_FUNCTION(cudaGetTextureObjectResourceDesc)(ResourceDescription* resource, cudaTextureObject_t texture) {
  return IN_CUDA_12(cudaGetTextureObjectResourceDesc, cudaGetTextureObjectResourceDesc)(cleared(resource), texture);
}

CUDA_13_FUNCTION(cudaGetSurfaceObjectResourceDesc)(ResourceDescription* resource, cudaSurfaceObject_t surface) {
  return IN_CUDA_12(cudaGetSurfaceObjectResourceDesc, cudaGetSurfaceObjectResourceDesc)(cleared(resource), surface);
}
