// The driver API: functions, kernels and launches.
#include <cuda_runtime.h>

#include <cstring>

#include "runtime/api/common_calls.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/launches.h"
#include "runtime/api/modules.h"
#include "runtime/api/thread_state.h"
#include "runtime/launch/launch.h"

using namespace cocl::runtime;

namespace {

int pick(const cudaFuncAttributes& all, CUfunction_attribute attribute) {
  const std::array values{all.maxThreadsPerBlock,
                          static_cast<int>(all.sharedSizeBytes),
                          static_cast<int>(all.constSizeBytes),
                          static_cast<int>(all.localSizeBytes),
                          all.numRegs,
                          all.ptxVersion,
                          all.binaryVersion,
                          all.cacheModeCA,
                          all.maxDynamicSharedSizeBytes,
                          all.preferredShmemCarveout,
                          all.clusterDimMustBeSet,
                          all.requiredClusterWidth,
                          all.requiredClusterHeight,
                          all.requiredClusterDepth,
                          all.nonPortableClusterSizeAllowed,
                          all.clusterSchedulingPolicyPreference};
  require(static_cast<size_t>(attribute) < values.size());
  return values[attribute];
}

void launch(CUfunction function, dim3 grid, dim3 block, size_t sharedBytes, CUstream handle, void** parameters,
            void** extra, const LaunchAttributes& attributes = {}) {
  const auto stream = streamOf(handle);
  const auto submit = [&] {
    submitLaunch(*stream, makeLaunch(stream->device, functionOf(function), grid, block, sharedBytes, parameters, extra),
                 attributes);
  };
  attemptLaunch(stream->context, submit, true);
}

void setParameter(CUfunction function, int offset, const void* value, size_t bytes) {
  require(offset >= 0 && value != nullptr && offset + bytes <= cocl::image::kMaxParameterBytes);
  const auto loaded = functionHandles().get(function);
  loaded->parameters.resize(std::max(loaded->parameters.size(), offset + bytes));
  std::memcpy(loaded->parameters.data() + offset, value, bytes);
}

}  // namespace

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return driverCall([&] { at(value) = pick(functionOf(function)->attributes(currentContext()), attribute); });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return driverCall([&] {
    functionOf(function)->setAttribute(currentContext().device, static_cast<cudaFuncAttribute>(attribute), value);
  });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config) {
  return driverCall([&] {
    functionOf(function);
    checkedCacheConfig(config);
  });
}

CUresult cuFuncGetName(const char** name, CUfunction function) {
  return driverCall([&] { at(name) = functionOf(function)->kernel.name.c_str(); });
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* bytes) {
  return driverCall(
      [&] {
        functionOf(function);
        return cudaFuncGetParamInfo(function, index, offset, bytes);
      },
      Needs::Initialization);
}

// A handle is always ready to launch. What is left to do depends on the launch.
CUresult cuFuncIsLoaded(CUfunctionLoadingState* state, CUfunction function) {
  return driverCall([&] {
    functionOf(function);
    at(state) = CU_FUNCTION_LOADING_STATE_LOADED;
  });
}

CUresult cuFuncLoad(CUfunction function) {
  return driverCall([&] { functionOf(function); });
}

CUresult cuKernelGetAttribute(int* value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device) {
  return driverCall(
      [&] { at(value) = pick(kernelHandles().get(kernel)->attributes(primaryContext(deviceAt(device))), attribute); },
      Needs::Initialization);
}

CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device) {
  return driverCall(
      [&] { return cudaKernelSetAttributeForDevice(kernel, static_cast<cudaFuncAttribute>(attribute), value, device); },
      Needs::Initialization);
}

CUresult cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache config, CUdevice device) {
  return driverCall(
      [&] {
        kernelHandles().get(kernel);
        deviceAt(device);
        checkedCacheConfig(config);
      },
      Needs::Initialization);
}

CUresult cuKernelGetName(const char** name, CUkernel kernel) {
  return driverCall([&] { at(name) = kernelHandles().get(kernel)->kernel.name.c_str(); }, Needs::Initialization);
}

CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t* offset, size_t* bytes) {
  return cuFuncGetParamInfo(reinterpret_cast<CUfunction>(kernel), index, offset, bytes);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction function, void** parameters, void** extra) {
  return driverCall([&] {
    static_assert(sizeof(CUlaunchAttribute) == sizeof(cudaLaunchAttribute));
    const auto* attributes = reinterpret_cast<const cudaLaunchAttribute*>(at(config).attrs);
    launch(function, {config->gridDimX, config->gridDimY, config->gridDimZ},
           {config->blockDimX, config->blockDimY, config->blockDimZ}, config->sharedMemBytes, config->hStream,
           parameters, extra, readLaunchAttributes(spanOf(attributes, config->numAttrs)));
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                        unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream, void** parameters,
                        void** extra) {
  return driverCall([&] {
    launch(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, stream, parameters, extra);
  });
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                                   unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream,
                                   void** parameters) {
  return driverCall([&] {
    launch(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, stream, parameters, nullptr,
           {.isCooperative = true});
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int blockSize,
                                                     size_t sharedBytes) {
  return driverCall(
      [&] { at(blocks) = functionOf(function)->residentBlocks(currentContext(), blockSize, sharedBytes); });
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int* minGridSize, int* blockSize, CUfunction function,
                                                   CUoccupancyB2DSize sharedBytesOf, size_t sharedBytes,
                                                   int blockSizeLimit, unsigned flags) {
  return driverCall([&] {
    functionOf(function);
    const auto shared = [&](int size) { return sharedBytesOf != nullptr ? sharedBytesOf(size) : sharedBytes; };
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(minGridSize, blockSize, function, shared,
                                                                   blockSizeLimit, flags);
  });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* minGridSize, int* blockSize, CUfunction function,
                                          CUoccupancyB2DSize sharedBytesOf, size_t sharedBytes, int blockSizeLimit) {
  return cuOccupancyMaxPotentialBlockSizeWithFlags(minGridSize, blockSize, function, sharedBytesOf, sharedBytes,
                                                   blockSizeLimit, CU_OCCUPANCY_DEFAULT);
}

CUresult cuFuncSetBlockShape(CUfunction function, int x, int y, int z) {
  return driverCall([&] {
    require(x > 0 && y > 0 && z > 0);
    functionHandles().get(function)->block = dim3(x, y, z);
  });
}

CUresult cuFuncSetSharedSize(CUfunction function, unsigned bytes) {
  return driverCall([&] { functionHandles().get(function)->sharedBytes = bytes; });
}

CUresult cuParamSetSize(CUfunction function, unsigned bytes) {
  return driverCall([&] {
    require(bytes <= cocl::image::kMaxParameterBytes);
    functionHandles().get(function)->parameters.resize(bytes);
  });
}

CUresult cuParamSeti(CUfunction function, int offset, unsigned value) {
  return driverCall([&] { setParameter(function, offset, &value, sizeof value); });
}

CUresult cuParamSetf(CUfunction function, int offset, float value) {
  return driverCall([&] { setParameter(function, offset, &value, sizeof value); });
}

CUresult cuParamSetv(CUfunction function, int offset, void* pointer, unsigned bytes) {
  return driverCall([&] { setParameter(function, offset, pointer, bytes); });
}

CUresult cuLaunchGridAsync(CUfunction function, int gridX, int gridY, CUstream stream) {
  return driverCall([&] {
    require(gridX > 0 && gridY > 0);
    const auto loaded = functionHandles().get(function);
    size_t bytes = loaded->parameters.size();
    std::array<void*, 5> extra{CU_LAUNCH_PARAM_BUFFER_POINTER, loaded->parameters.data(), CU_LAUNCH_PARAM_BUFFER_SIZE,
                               &bytes, CU_LAUNCH_PARAM_END};
    launch(function, dim3(gridX, gridY), loaded->block, loaded->sharedBytes, stream, nullptr, extra.data());
  });
}

CUresult cuLaunchGrid(CUfunction function, int gridX, int gridY) {
  return cuLaunchGridAsync(function, gridX, gridY, nullptr);
}

CUresult cuLaunch(CUfunction function) { return cuLaunchGrid(function, 1, 1); }
