// cudaGetDeviceProperties, with CUDA 13's layout of its structure.
#include <cuda_runtime_api.h>

#include <cstring>

#include "runtime/libraries/cudart13/versions.h"

namespace {

// The fields of CUDA 12's structure that remain. CUDA 13 dropped eight, so most of these have moved.
// clang-format off
#define KEPT_FIELDS(X) \
  X(name) X(uuid) X(luid) X(luidDeviceNodeMask) X(totalGlobalMem) X(sharedMemPerBlock) X(regsPerBlock) X(warpSize) \
  X(memPitch) X(maxThreadsPerBlock) X(maxThreadsDim) X(maxGridSize) X(totalConstMem) X(major) X(minor) \
  X(textureAlignment) X(texturePitchAlignment) X(multiProcessorCount) X(integrated) X(canMapHostMemory) \
  X(maxTexture1D) X(maxTexture1DMipmap) X(maxTexture2D) X(maxTexture2DMipmap) X(maxTexture2DLinear) \
  X(maxTexture2DGather) X(maxTexture3D) X(maxTexture3DAlt) X(maxTextureCubemap) X(maxTexture1DLayered) \
  X(maxTexture2DLayered) X(maxTextureCubemapLayered) X(maxSurface1D) X(maxSurface2D) X(maxSurface3D) \
  X(maxSurface1DLayered) X(maxSurface2DLayered) X(maxSurfaceCubemap) X(maxSurfaceCubemapLayered) X(surfaceAlignment) \
  X(concurrentKernels) X(ECCEnabled) X(pciBusID) X(pciDeviceID) X(pciDomainID) X(tccDriver) X(asyncEngineCount) \
  X(unifiedAddressing) X(memoryBusWidth) X(l2CacheSize) X(persistingL2CacheMaxSize) X(maxThreadsPerMultiProcessor) \
  X(streamPrioritiesSupported) X(globalL1CacheSupported) X(localL1CacheSupported) X(sharedMemPerMultiprocessor) \
  X(regsPerMultiprocessor) X(managedMemory) X(isMultiGpuBoard) X(multiGpuBoardGroupID) X(hostNativeAtomicSupported) \
  X(pageableMemoryAccess) X(concurrentManagedAccess) X(computePreemptionSupported) \
  X(canUseHostPointerForRegisteredMem) X(cooperativeLaunch) X(sharedMemPerBlockOptin) \
  X(pageableMemoryAccessUsesHostPageTables) X(directManagedMemAccessFromHost) X(maxBlocksPerMultiProcessor) \
  X(accessPolicyMaxWindowSize) X(reservedSharedMemPerBlock) X(hostRegisterSupported) X(sparseCudaArraySupported) \
  X(hostRegisterReadOnlySupported) X(timelineSemaphoreInteropSupported) X(memoryPoolsSupported) \
  X(gpuDirectRDMASupported) X(gpuDirectRDMAFlushWritesOptions) X(gpuDirectRDMAWritesOrdering) \
  X(memoryPoolSupportedHandleTypes) X(deferredMappingCudaArraySupported) X(ipcEventSupported) X(clusterLaunch) \
  X(unifiedFunctionPointers)
// clang-format on

struct DeviceProperties {
#define DECLARE(field) decltype(cudaDeviceProp::field) field;  // NOLINT(bugprone-macro-parentheses)
  KEPT_FIELDS(DECLARE)
#undef DECLARE
  int deviceNumaConfig = 0;
  int deviceNumaId = -1;
  int mpsEnabled = 0;
  int hostNumaId = -1;
  unsigned gpuPciDeviceID = 0;
  unsigned gpuPciSubsystemID = 0;
  int hostNumaMultinodeIpcSupported = 0;
  int reserved[56] = {};
};
static_assert(sizeof(DeviceProperties) == 1008);

}  // namespace

CUDA_13_FUNCTION(cudaGetDeviceProperties)(DeviceProperties* properties, int device) {
  cudaDeviceProp asIn12;
  // A null pointer is passed on, so that its error becomes the thread's last one.
  const cudaError_t status = cudaGetDeviceProperties_v2(properties != nullptr ? &asIn12 : nullptr, device);
  if (status != cudaSuccess || properties == nullptr) return status;
  *properties = {};
#define COPY(field) std::memcpy(&properties->field, &asIn12.field, sizeof asIn12.field);
  KEPT_FIELDS(COPY)
#undef COPY
  return cudaSuccess;
}
