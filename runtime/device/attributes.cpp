#include "runtime/device/attributes.h"

#include <cuda.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <cstdio>
#include <cstring>

#include "image/launch_facts.h"
#include "runtime/support/page_faults.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

bool isAttribute(cudaDeviceAttr attribute) {
#define COCL_ATTRIBUTE(runtime, driver, value) case value:
  switch (static_cast<int>(attribute)) {
#include <cocl/device_attributes.def>
    return true;
    default: return false;
  }
}

constinit std::atomic<uint32_t> reportedCapability{kComputeCapability};

// Programs tend to use all that they are told of, and what does not fit in local memory spills to global memory. But
// they also count on what every GPU of compute capability 8 has, and stop if they are told of less.
uint64_t offeredSharedBytes(const Capabilities& device) {
  constexpr uint64_t kLeastOfCapability8 = 99 * kKiB;
  return std::clamp(device.localBytes, kLeastOfCapability8, kLargestSharedLimit);
}

// The most that can be resident on one compute unit at once. Function::residentBlocks says what surely is.
struct Residency {
  uint64_t threads;
  uint64_t blocks;
  uint64_t sharedBytes;
};

Residency residencyOf(const Capabilities& device) {
  const uint32_t architecture = device.nvidiaArchitecture;
  if (device.isCpu()) return {image::kLargestBlock, 1, kLargestSharedLimit};
  if (architecture == 0) return {image::kLargestBlock, 4, offeredSharedBytes(device)};
  if (architecture == 80) return {2048, 32, 164 * kKiB};
  if (architecture == 90 || architecture == 100 || architecture == 103) return {2048, 32, 228 * kKiB};
  if (architecture == 75) return {1024, 16, 64 * kKiB};
  if (architecture > 80) return {1536, 16, 100 * kKiB};
  return {2048, 16, architecture >= 50 ? 64 * kKiB : 48 * kKiB};
}

// Textures are sampled in software, so these are simply the limits of compute capability 8.0.
uint64_t textureLimit(cudaDeviceAttr attribute) {
  switch (attribute) {
    case cudaDevAttrMaxTexture1DLinearWidth: return 1 << 28;
    case cudaDevAttrMaxTexture2DLinearPitch: return 2097120;
    case cudaDevAttrMaxTexture1DWidth:
    case cudaDevAttrMaxTexture2DWidth:
    case cudaDevAttrMaxTexture2DLinearWidth:
    case cudaDevAttrMaxSurface2DWidth: return 131072;
    case cudaDevAttrMaxTexture2DHeight:
    case cudaDevAttrMaxSurface2DHeight: return 65536;
    case cudaDevAttrMaxTexture2DLinearHeight: return 65000;
    case cudaDevAttrMaxTexture1DLayeredWidth:
    case cudaDevAttrMaxTexture1DMipmappedWidth:
    case cudaDevAttrMaxTexture2DLayeredWidth:
    case cudaDevAttrMaxTexture2DLayeredHeight:
    case cudaDevAttrMaxTexture2DGatherWidth:
    case cudaDevAttrMaxTexture2DGatherHeight:
    case cudaDevAttrMaxTexture2DMipmappedWidth:
    case cudaDevAttrMaxTexture2DMipmappedHeight:
    case cudaDevAttrMaxTexture3DDepthAlt:
    case cudaDevAttrMaxTextureCubemapWidth:
    case cudaDevAttrMaxTextureCubemapLayeredWidth:
    case cudaDevAttrMaxSurface1DWidth:
    case cudaDevAttrMaxSurface1DLayeredWidth:
    case cudaDevAttrMaxSurface2DLayeredWidth:
    case cudaDevAttrMaxSurface2DLayeredHeight:
    case cudaDevAttrMaxSurfaceCubemapWidth:
    case cudaDevAttrMaxSurfaceCubemapLayeredWidth: return 32768;
    case cudaDevAttrMaxTexture3DWidth:
    case cudaDevAttrMaxTexture3DHeight:
    case cudaDevAttrMaxTexture3DDepth:
    case cudaDevAttrMaxSurface3DWidth:
    case cudaDevAttrMaxSurface3DHeight:
    case cudaDevAttrMaxSurface3DDepth: return 16384;
    case cudaDevAttrMaxTexture3DWidthAlt:
    case cudaDevAttrMaxTexture3DHeightAlt: return 8192;
    case cudaDevAttrMaxTexture1DLayeredLayers:
    case cudaDevAttrMaxTexture2DLayeredLayers:
    case cudaDevAttrMaxSurface1DLayeredLayers:
    case cudaDevAttrMaxSurface2DLayeredLayers: return 2048;
    case cudaDevAttrMaxTextureCubemapLayeredLayers:
    case cudaDevAttrMaxSurfaceCubemapLayeredLayers: return 2046;
    default: return 0;  // the features that cocl lacks
  }
}

uint64_t valueOf(const Capabilities& device, cudaDeviceAttr attribute) {
  switch (attribute) {
    case cudaDevAttrComputeCapabilityMajor: return reportedCapability / 10;
    case cudaDevAttrComputeCapabilityMinor: return reportedCapability % 10;
    case cudaDevAttrWarpSize: return kWarpSize;
    case cudaDevAttrMultiProcessorCount: return device.computeUnits;
    case cudaDevAttrMaxThreadsPerBlock: return image::kLargestBlock;
    case cudaDevAttrMaxBlockDimX:
    case cudaDevAttrMaxBlockDimY:
    case cudaDevAttrMaxBlockDimZ: return kCudaMaxBlock[attribute - cudaDevAttrMaxBlockDimX];
    case cudaDevAttrMaxGridDimX:
    case cudaDevAttrMaxGridDimY:
    case cudaDevAttrMaxGridDimZ: return kMaxGrid[attribute - cudaDevAttrMaxGridDimX];
    case cudaDevAttrMaxSharedMemoryPerBlock: return kDefaultSharedLimit;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return offeredSharedBytes(device);
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return residencyOf(device).sharedBytes;
    case cudaDevAttrReservedSharedMemoryPerBlock: return device.nvidiaArchitecture >= 80 ? kKiB : 0;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return residencyOf(device).threads;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return residencyOf(device).blocks;
    case cudaDevAttrMaxRegistersPerBlock:
    case cudaDevAttrMaxRegistersPerMultiprocessor: return kRegistersPerUnit;
    case cudaDevAttrTotalConstantMemory: return 64 * kKiB;
    case cudaDevAttrMaxPitch: return INT_MAX;
    case cudaDevAttrTextureAlignment:
    case cudaDevAttrSurfaceAlignment: return 256;
    case cudaDevAttrTexturePitchAlignment: return 32;
    // OpenCL does not describe the memory bus. Programs divide by these, so they are nominal rather than zero.
    case cudaDevAttrMemoryClockRate:
    case cudaDevAttrClockRate: return uint64_t{std::max(device.megahertz, 1U)} * 1000;
    case cudaDevAttrGlobalMemoryBusWidth: return 64 * uint64_t{device.computeUnits};
    case cudaDevAttrL2CacheSize:
    case cudaDevAttrMaxPersistingL2CacheSize: return device.cacheBytes;
    case cudaDevAttrMaxAccessPolicyWindowSize: return 128 * kMiB;
    case cudaDevAttrSingleToDoublePrecisionPerfRatio:
    case cudaDevAttrAsyncEngineCount: return 2;
    case cudaDevAttrKernelExecTimeout: return device.hasWatchdog;
    case cudaDevAttrEccEnabled: return device.correctsErrors;
    case cudaDevAttrIntegrated: return device.deviceClass == DeviceClass::IntegratedGpu;
    case cudaDevAttrPciDomainId: return device.pci.domain;
    case cudaDevAttrPciBusId: return device.pci.bus;
    case cudaDevAttrPciDeviceId: return device.pci.device;
    case cudaDevAttrHostNativeAtomicSupported:
    case cudaDevAttrDirectManagedMemAccessFromHost: return device.sharesHostMemory;
    case cudaDevAttrConcurrentManagedAccess: return device.sharesConcurrently && !pagesManagedMemory(device);
    case cudaDevAttrMemSyncDomainCount:
    case cudaDevAttrCanUseHostPointerForRegisteredMem:
    case cudaDevAttrCooperativeLaunch:
    case cudaDevAttrGpuOverlap:
    case cudaDevAttrConcurrentKernels:
    case cudaDevAttrCanMapHostMemory:
    case cudaDevAttrHostRegisterSupported:
    case cudaDevAttrUnifiedAddressing:
    case cudaDevAttrManagedMemory:
    case cudaDevAttrMemoryPoolsSupported:
    case cudaDevAttrStreamPrioritiesSupported:
    case cudaDevAttrGlobalL1CacheSupported:
    case cudaDevAttrLocalL1CacheSupported: return 1;
    default: return textureLimit(attribute);
  }
}

}  // namespace

void raiseComputeCapability(uint32_t architecture) {
  uint32_t reported = reportedCapability;
  while (reported < architecture && !reportedCapability.compare_exchange_weak(reported, architecture)) {
  }
}

bool pagesManagedMemory(const Capabilities& device) {
  return device.hasOwnMemory && !device.quirks.runsOnlyWhenAwaited && settings().migrateManaged &&
         page_faults::available();
}

int attributeOf(const Device& device, cudaDeviceAttr attribute) {
  require(isAttribute(attribute));
  switch (static_cast<CUdevice_attribute>(attribute)) {
    case CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED: return device.capabilities().sharesHostMemory;
    case CU_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER:
    case CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS:
    case CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR: return 1;
    case CU_DEVICE_ATTRIBUTE_NUMA_ID:
    case CU_DEVICE_ATTRIBUTE_HOST_NUMA_ID: return -1;
    default: break;
  }
  return static_cast<int>(std::min<uint64_t>(valueOf(device.capabilities(), attribute), INT_MAX));
}

cudaDeviceProp propertiesOf(const Device& device) {
  cudaDeviceProp p{};
  device.capabilities().name.copy(p.name, sizeof p.name - 1);
  p.uuid = uuidOf(device);
  p.totalGlobalMem = device.capabilities().globalBytes;
#define FIELD(field, attribute) p.field = attributeOf(device, cudaDevAttr##attribute);
#include "runtime/device/properties.def"
#undef FIELD
  return p;
}

cudaUUID_t uuidOf(const Device& device) {
  const Capabilities& capabilities = device.capabilities();
  cudaUUID_t uuid{};
  std::memcpy(uuid.bytes, capabilities.uuid.data(), sizeof uuid.bytes);
  if (capabilities.uuid == decltype(capabilities.uuid){}) {
    const size_t standIn = std::hash<std::string>{}(text(capabilities.name, device.ordinal()));
    std::memcpy(uuid.bytes, &standIn, sizeof standIn);
  }
  return uuid;
}

bool canAccessPeer(const Device& device, const Device& peer) {
  return &device != &peer && device.capabilities().sharesHostMemory && peer.capabilities().sharesHostMemory;
}

std::string busIdOf(const Device& device) {
  const PciAddress& pci = device.capabilities().pci;
  std::array<char, 32> spelled{};
  std::snprintf(spelled.data(), spelled.size(), "%04X:%02X:%02X.0", pci.domain, pci.bus, pci.device);
  return spelled.data();
}

Device& deviceWithBusId(const char* busId) {
  require(busId != nullptr);
  for (const auto& device : devices()) {
    if (strcasecmp(busIdOf(*device).c_str(), busId) == 0) return *device;
  }
  fail(cudaErrorInvalidDevice);
}

size_t largestLocalArray(const Capabilities& device) {
  return device.quirks.takesLargeLocalArrays ? residencyOf(device).sharedBytes - kKiB : device.localBytes;
}

}  // namespace cocl::runtime
