#include "runtime/device/capabilities.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "image/items.h"
#include "runtime/support/error.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// Queries of later OpenCL versions and of extensions. A driver without one answers with an error.
constexpr cl_device_info kSvmCapabilities = 0x1053;
constexpr cl_bitfield kSvmFineGrain = 1U << 1;
constexpr cl_bitfield kSvmAtomics = 1U << 3;
constexpr cl_device_info kUsmHostCapabilities = 0x4190;
constexpr cl_bitfield kUsmAccess = 1U << 0;
constexpr cl_bitfield kUsmConcurrentAtomics = 1U << 3;
constexpr cl_device_info kUuid = 0x106A;
constexpr cl_device_info kPciBusInfo = 0x410F;
constexpr cl_device_info kIntelSubGroupSizes = 0x4108;
constexpr cl_device_info kNvidiaMajor = 0x4000;
constexpr cl_device_info kNvidiaMinor = 0x4001;
constexpr cl_device_info kNvidiaWatchdog = 0x4005;

template <class T>
T ask(cl_device_id device, cl_device_info question) {
  return cl::info<T>(clGetDeviceInfo, device, question);
}

DeviceClass classOf(cl_device_id device) {
  const auto type = ask<cl_device_type>(device, CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return DeviceClass::Cpu;
  if ((type & CL_DEVICE_TYPE_GPU) == 0) return DeviceClass::Accelerator;
  return ask<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0 ? DeviceClass::IntegratedGpu
                                                                  : DeviceClass::DiscreteGpu;
}

std::string obstacleOf(cl_device_id device) {
  if (ask<cl_bool>(device, CL_DEVICE_AVAILABLE) == 0) return "it is not available";
  if (ask<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE) == 0) return "it has no compiler";
  if (ask<cl_uint>(device, CL_DEVICE_ADDRESS_BITS) != 64) return "its addresses are not 64 bits wide";
  if (ask<cl_bool>(device, CL_DEVICE_ENDIAN_LITTLE) == 0) return "it is big-endian";
  const std::string version = cl::infoText(clGetDeviceInfo, device, CL_DEVICE_VERSION);
  if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1")) return "it is older than OpenCL 1.2";
  return {};
}

// PoCL's version ends like "RELOC, SPIR, LLVM 15.0.6, SLEEF, DISTRO". One that does not say is taken to be old.
bool hasOldLlvm(const std::string& platformVersion) {
  constexpr std::string_view kLabel = "LLVM ";
  constexpr long kFirstSound = 17;
  const size_t at = platformVersion.find(kLabel);
  return at == std::string::npos || std::strtol(&platformVersion[at + kLabel.size()], nullptr, 10) < kFirstSound;
}

image::Drivers driversOf(const Capabilities& device) {
  image::Drivers drivers = 0;
  if (device.platformName == "NVIDIA CUDA") drivers = image::kNvidia;
  if (device.platformName == "Intel(R) OpenCL") drivers = image::kIntelCpu;
  if (device.platformName == "Oclgrind") drivers = image::kOclgrind;
  if (device.platformName == "rusticl") drivers = image::kRusticl;
  if (device.name.starts_with("llvmpipe")) drivers |= image::kLlvmpipe;
  if (device.platformName == "Portable Computing Language") {
    drivers = image::kPocl;
    if (hasOldLlvm(cl::infoText(clGetPlatformInfo, device.platform, CL_PLATFORM_VERSION)))
      drivers |= image::kPoclWithOldLlvm;
  }
#ifdef __x86_64__
  if (device.isCpu()) drivers |= image::kX86Cpu;
#endif
  return drivers;
}

image::Traits traitsOf(const Capabilities& device) {
  image::Traits traits{"platform=" + device.platformName, device.isCpu() ? "cpu" : "gpu"};
  const std::string extensions = cl::infoText(clGetDeviceInfo, device.id, CL_DEVICE_EXTENSIONS);
  for (const std::string_view extension : image::splitAt(' ', extensions))
    traits.insert(std::string("extension=").append(extension));
  if (device.quirks.subGroupsNeedWholeGroup) return traits;
  for (const size_t size : ask<std::array<size_t, 16>>(device.id, kIntelSubGroupSizes)) {
    if (size != 0) traits.insert("sub-group-size=" + std::to_string(size));
  }
  return traits;
}

// Two kinds of shared memory are never used: coarse-grained SVM, which must be unmapped from the host while kernels
// run, and Intel's shared USM, which is paged with SIGSEGV.
void describeSharing(Capabilities& device, bool hasUsm) {
  const Sharing allowed = settings().sharing;
  const auto svm = ask<cl_bitfield>(device.id, kSvmCapabilities);
  const auto usm = hasUsm ? ask<cl_bitfield>(device.id, kUsmHostCapabilities) : 0;
  device.hasOwnMemory =
      device.isCpu() ? allowed == Sharing::OnlyTheDrivers : device.deviceClass != DeviceClass::IntegratedGpu;
  if (allowed == Sharing::None) return;
  device.sharesHostMemory = allowed == Sharing::All && device.isCpu() && (svm & kSvmFineGrain) != 0;
  if (device.quirks.reachesMappedMemory) {
    device.sharedMemory = SharedMemory::MappedBuffer;
  } else if ((usm & kUsmAccess) != 0) {
    device.sharedMemory = SharedMemory::IntelUsm;
    device.sharesConcurrently = device.sharesHostMemory || (usm & kUsmConcurrentAtomics) != 0;
  } else if ((svm & kSvmFineGrain) != 0) {
    device.sharedMemory = SharedMemory::FineGrainedSvm;
    device.sharesConcurrently = device.sharesHostMemory || (svm & kSvmAtomics) != 0;
  }
}

}  // namespace

Capabilities::Capabilities(cl_platform_id platformId, cl_device_id deviceId)
    : platform(platformId),
      id(deviceId),
      name(cl::infoText(clGetDeviceInfo, id, CL_DEVICE_NAME)),
      platformName(cl::infoText(clGetPlatformInfo, platform, CL_PLATFORM_NAME)),
      driverVersion(cl::infoText(clGetDeviceInfo, id, CL_DRIVER_VERSION)),
      obstacle(obstacleOf(id)),
      deviceClass(classOf(id)),
      uuid(ask<decltype(uuid)>(id, kUuid)),
      computeUnits(ask<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS)),
      megahertz(ask<cl_uint>(id, CL_DEVICE_MAX_CLOCK_FREQUENCY)),
      globalBytes(ask<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE)),
      cacheBytes(ask<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)),
      localBytes(ask<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE)),
      bufferAlignment(ask<cl_uint>(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8),
      maxThreadsPerBlock(std::min(ask<size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE), kCudaMaxBlock[0])),
      maxBlock(ask<decltype(maxBlock)>(id, CL_DEVICE_MAX_WORK_ITEM_SIZES)),
      dividesExactly((ask<cl_bitfield>(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0),
      correctsErrors(ask<cl_bool>(id, CL_DEVICE_ERROR_CORRECTION_SUPPORT) != 0) {
  quirks = Quirks::of(driversOf(*this));
  traits = traitsOf(*this);
  keepsSubnormals = (ask<cl_bitfield>(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM) != 0;
  for (size_t axis = 0; axis < 3; ++axis) maxBlock[axis] = std::min(maxBlock[axis], kCudaMaxBlock[axis]);

  const auto has = [&](const char* extension) { return traits.contains(text("extension=", extension)); };
  hasDouble = has("cl_khr_fp64");
  hasAtomics64 = has("cl_khr_int64_base_atomics");
  describeSharing(*this, has("cl_intel_unified_shared_memory"));

  const auto slot = ask<std::array<cl_uint, 4>>(id, kPciBusInfo);
  pci = {slot[0], slot[1], slot[2]};
  if (has("cl_nv_device_attribute_query")) {
    nvidiaArchitecture = ask<cl_uint>(id, kNvidiaMajor) * 10 + ask<cl_uint>(id, kNvidiaMinor);
    hasWatchdog = ask<cl_bool>(id, kNvidiaWatchdog) != 0;
  }
}

image::Target Capabilities::targetFor(std::string_view profile) const {
  image::Target base;
  base.hasDouble = hasDouble;
  base.exactDivide = dividesExactly;
  base.softDouble = !hasDouble;
  base.softAtomics64 = !hasAtomics64;
  base.quirks = quirks.forTranslator();
  image::Target target = image::parseTarget(profile, base);
  if (target.ptx && target.computeCapability == 0) target.computeCapability = nvidiaArchitecture;
  return target;
}

}  // namespace cocl::runtime
