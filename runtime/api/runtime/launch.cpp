// The runtime API: kernels.
#include "runtime/launch/launch.h"
#include <ranges>
#include "runtime/api/common_calls.h"
#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/launches.h"
#include "runtime/api/modules.h"
#include "runtime/api/registry.h"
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
std::shared_ptr<Function> kernelOf(const void* kernel) {
  currentContext();
  return registeredFunction(kernel);
}

void launch(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes, cudaStream_t handle,
            const LaunchAttributes& attributes = {}) {
  const auto stream = streamOf(handle);
  require(&stream->device == &boundContext().device, cudaErrorInvalidResourceHandle);
  attemptLaunch(stream->context, [&] {
    submitLaunch(*stream, makeLaunch(stream->device, registeredFunction(kernel), grid, block, sharedBytes, arguments),
                 attributes);
  });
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
  return runtimeCall([&] { launch(kernel, grid, block, arguments, sharedBytes, stream); });
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                                        cudaStream_t stream) {
  return runtimeCall([&] { launch(kernel, grid, block, arguments, sharedBytes, stream, {.isCooperative = true}); });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
  return runtimeCall([&] {
    LaunchAttributes attributes;
    attemptLaunch(currentContext(),
                  [&] { attributes = readLaunchAttributes(spanOf(at(config).attrs, at(config).numAttrs)); });
    launch(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes, config->stream, attributes);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return runtimeCall([&] { at(attributes) = kernelOf(kernel)->attributes(currentContext()); });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return runtimeCall([&] { kernelOf(kernel)->setAttribute(currentContext().device, attribute, value); });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache config) {
  return runtimeCall([&] {
    kernelOf(kernel);
    checkedCacheConfig(config);
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig config) {
  return runtimeCall([&] {
    kernelOf(kernel);
    require(config <= cudaSharedMemBankSizeEightByte);
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t* function, const void* kernel) {
  return runtimeCall([&] { at(function) = functionHandleOf(currentContext(), kernelOf(kernel)); });
}

cudaError_t cudaGetKernel(cudaKernel_t* kernel, const void* stub) {
  return runtimeCall([&] { at(kernel) = kernelHandleOf(registeredFunction(stub)); });
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute attribute, int value, int device) {
  return runtimeCall([&] { kernelHandles().get(kernel)->setAttribute(deviceAt(device), attribute, value); });
}

cudaError_t cudaFuncGetParamInfo(const void* function, size_t index, size_t* offset, size_t* bytes) {
  return runtimeCall([&] {
    const auto found = registeredFunction(function);
    require(index < found->kernel.parameters.size());
    at(offset) = found->kernel.parameters[index].offset;
    setIfWanted(bytes, found->kernel.parameters[index].size);
  });
}

cudaError_t cudaFuncGetName(const char** name, const void* kernel) {
  return runtimeCall([&] { at(name) = kernelOf(kernel)->kernel.name.c_str(); });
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
    at(blocks) = kernelOf(kernel)->residentBlocks(currentContext(), blockSize, sharedBytes);
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* sharedBytes, const void* function, int blocks,
                                                      int blockSize) {
  return runtimeCall([&] {
    const auto kernel = kernelOf(function);
    Context& context = currentContext();
    const auto fits = [&](int bytes) { return kernel->residentBlocks(context, blockSize, bytes) >= blocks; };
    require(blocks > 0);
    const auto sizes = std::views::iota(1, kernel->maxDynamicShared(context.device) + 1);
    at(sharedBytes) = std::ranges::partition_point(sizes, fits) - sizes.begin();
  });
}

// The launch of nvcc's objects.
#pragma GCC visibility push(default)
extern "C" {
cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* stub) {
  *kernel = static_cast<cudaKernel_t>(const_cast<void*>(stub));
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                               cudaStream_t stream) {
  return cudaLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
}

cudaError_t __cudaLaunchKernel_ptsz(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                                    cudaStream_t stream) {
  return cudaLaunchKernel(kernel, grid, block, arguments, sharedBytes,
                          stream != nullptr ? stream : cudaStreamPerThread);
}
}
#pragma GCC visibility pop
