// The runtime API: kernels.
#include "runtime/launch/launch.h"
#include "runtime/api/common_calls.h"
#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/registry.h"
#include "runtime/api/texture_references.h"
#include "runtime/api/thread_state.h"

using namespace cocl::runtime;

namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  size_t sharedBytes = 0;
  cudaStream_t stream = nullptr;
};

// A stack, because a launch's arguments are evaluated after its configuration, and may launch kernels themselves.
struct ConfigurationStack {
  std::array<Configuration, 16> entries;
  size_t depth = 0;
};
constinit thread_local ConfigurationStack configurations;

// Gets the context first, so that a missing device or a sticky error is what the program is told about.
std::shared_ptr<Function> functionOf(const void* kernel) {
  currentContext();
  return registeredFunction(kernel);
}

void launch(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes, cudaStream_t handle,
            bool isCooperative) {
  const auto stream = streamOf(handle);
  require(&stream->device == &boundContext().device, cudaErrorInvalidResourceHandle);
  attemptLaunch(stream->context, [&] {
    refreshTextureReferences();
    Launch made = makeLaunch(stream->device, registeredFunction(kernel), grid, block, sharedBytes, arguments);
    if (isCooperative) checkCooperative(stream->context, made);
    stream->submit(std::move(made));
  });
}

void checkLaunchAttribute(const cudaLaunchAttribute& attribute) {
  if (attribute.id == cudaLaunchAttributeProgrammaticEvent) unsupported("a programmatic event");
  const auto& cluster = attribute.val.clusterDim;
  if (attribute.id == cudaLaunchAttributeClusterDimension && (cluster.x > 1 || cluster.y > 1 || cluster.z > 1))
    unsupported("a cluster of blocks");
  if (attribute.id > cudaLaunchAttributeMemSyncDomain)
    unsupported(text("launch attribute ", static_cast<int>(attribute.id)));
}

}  // namespace

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
  if (configurations.depth == configurations.entries.size()) {
    return runtimeCall([] { unsupported("so deep a nest of launches within the arguments of launches"); });
  }
  if (stream == nullptr && thisThread().nullStreamIsPerThread) stream = cudaStreamPerThread;
  configurations.entries[configurations.depth++] = {grid, block, sharedBytes, stream};
  return cudaSuccess;
}

extern "C" [[gnu::visibility("default")]] cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block,
                                                                                 size_t* sharedBytes,
                                                                                 cudaStream_t* stream) {
  // Without a configuration, give an empty grid, so that the launch that follows fails.
  const bool missing = configurations.depth == 0;
  const Configuration popped =
      missing ? Configuration{dim3(0), dim3(0)} : configurations.entries[--configurations.depth];
  *grid = popped.grid;
  *block = popped.block;
  *sharedBytes = popped.sharedBytes;
  *stream = popped.stream;
  return missing ? cudaErrorMissingConfiguration : cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                             cudaStream_t stream) {
  return runtimeCall([&] { launch(kernel, grid, block, arguments, sharedBytes, stream, false); });
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                                        cudaStream_t stream) {
  return runtimeCall([&] { launch(kernel, grid, block, arguments, sharedBytes, stream, true); });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
  return runtimeCall([&] {
    bool isCooperative = false;
    for (const cudaLaunchAttribute& attribute : spanOf(at(config).attrs, at(config).numAttrs)) {
      checkLaunchAttribute(attribute);
      if (attribute.id == cudaLaunchAttributeCooperative) isCooperative = attribute.val.cooperative != 0;
    }
    launch(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes, config->stream,
           isCooperative);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return runtimeCall([&] { at(attributes) = functionOf(kernel)->attributes(currentContext()); });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return runtimeCall([&] { functionOf(kernel)->setAttribute(currentContext().device, attribute, value); });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache config) {
  return runtimeCall([&] {
    functionOf(kernel);
    checkedCacheConfig(config);
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig config) {
  return runtimeCall([&] {
    functionOf(kernel);
    require(config <= cudaSharedMemBankSizeEightByte);
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t* function, const void* kernel) {
  return runtimeCall([&] { at(function) = handleOf(currentContext(), functionOf(kernel)); });
}

cudaError_t cudaFuncGetName(const char** name, const void* kernel) {
  return runtimeCall([&] { at(name) = functionOf(kernel)->kernel.name.c_str(); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int blockSize,
                                                          size_t sharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, blockSize, sharedBytes,
                                                                cudaOccupancyDefault);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel, int blockSize,
                                                                   size_t sharedBytes, unsigned flags) {
  return runtimeCall([&] {
    require(flags <= cudaOccupancyDisableCachingOverride);
    at(blocks) = functionOf(kernel)->residentBlocks(currentContext(), blockSize, sharedBytes);
  });
}
